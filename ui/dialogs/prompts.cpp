#include "dialogs/prompts.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"

#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>

namespace edgewise::ui {
namespace {

QDialog* makeDialog(QWidget* parent, QLayout* content, QLayout* buttons) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QStringLiteral("Edgewise"));
    setPageLayout(dialog, column({content, {}, buttons}, 18));
    dialog->setMinimumWidth(480);
    dialog->resize(480, dialog->heightForWidth(480));
    return dialog;
}

void showMessage(QWidget* parent, const QString& summary, const QString& detail, const std::vector<Answer>& answers) {
    QLabel* text = paragraph(detail);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QBoxLayout* buttons = row({Part()}, 8);
    QDialog* dialog = makeDialog(parent, column({paragraph(summary, "subtitle"), text}, 8), buttons);
    dialog->setObjectName("Message");
    dialog->setAccessibleName(summary);
    QPushButton* preferred =
        button(answers.empty() ? QObject::tr("Close") : QObject::tr("Cancel"), {}, [dialog] { dialog->reject(); });
    buttons->addWidget(preferred);
    const int afterCancel = buttons->count();
    for (const Answer& answer : answers) {
        const auto choose = [dialog, action = answer.action] {
            dialog->accept();
            action();
        };
        QPushButton* choice = button(answer.text, {}, choose, answer.destructive ? "" : "primary");
        buttons->insertWidget(afterCancel, choice);
        preferred = answer.destructive ? preferred : choice;
    }
    preferred->setDefault(true);
    preferred->setFocus();
    dialog->resize(dialog->width(), dialog->heightForWidth(dialog->width()));
    dialog->open();
}

/// Qt adds none to a name with a dot, such as "run-0.8". Unless it is `required`, any other word will do.
QString withSuffix(const QString& file, const QString& suffix, bool required) {
    const QString given = QFileInfo(file).suffix();
    const bool fits = required ? given.compare(suffix, Qt::CaseInsensitive) == 0
                               : !given.isEmpty() && std::ranges::all_of(given, [](QChar c) { return c.isLetter(); });
    return fits || suffix.isEmpty() ? file : file + '.' + suffix;
}

QFileDialog* fileDialog(QWidget* parent, FileKind kind, const OnPath& then) {
    auto* dialog = new QFileDialog(parent->window(), {}, QSettings().value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(820, 500);
    dialog->setViewMode(QFileDialog::List);
    if (const QString suffix = suffixOf(kind); !suffix.isEmpty()) {
        const QString name = kind == FileKind::Project ? QObject::tr("Projects") : QObject::tr("Experiments");
        dialog->setNameFilters({name + " (*." + suffix + ')', QObject::tr("All files (*)")});
        dialog->setDefaultSuffix(suffix);
    }
    QObject::connect(dialog, &QFileDialog::accepted, parent, [parent, dialog, kind, then] {
        for (const QString& file : dialog->selectedFiles()) {
            QSettings().setValue("folder", QFileInfo(file).absolutePath());
            const QString whole = dialog->acceptMode() == QFileDialog::AcceptSave
                                      ? withSuffix(file, dialog->defaultSuffix(), !suffixOf(kind).isEmpty())
                                      : file;
            const auto take = [then, whole] { then(toPath(whole)); };
            if (whole != file && QFileInfo::exists(whole)) {
                ask(parent, QObject::tr("Replace the file?"), QObject::tr("%1 exists already.").arg(whole),
                    {{QObject::tr("Replace"), take, true}});
            } else {
                take();
            }
        }
    });
    return dialog;
}

} // namespace

void ask(QWidget* parent, const QString& question, const QString& detail, const std::vector<Answer>& answers) {
    showMessage(parent, question, detail, answers);
}

void tell(QWidget* parent, const QString& summary, const QString& detail) {
    showMessage(parent, summary, detail, {});
}

void askForText(QWidget* parent, const QString& title, const QString& text,
                const std::function<QString(const QString&)>& objection,
                const std::function<void(const QString&)>& then) {
    auto* field = new QLineEdit(text);
    field->setObjectName("Text");
    field->setAccessibleName(title);
    field->selectAll();
    QLabel* remark = paragraph({}, "caption");
    QBoxLayout* buttons = row({Part()}, 8);
    QDialog* dialog = makeDialog(parent, column({label(title, "subtitle"), field, remark}, 8), buttons);
    QPushButton* accept = button(QObject::tr("OK"), {}, [dialog] { dialog->accept(); }, "primary");
    buttons->addWidget(button(QObject::tr("Cancel"), {}, [dialog] { dialog->reject(); }));
    buttons->addWidget(accept);
    accept->setDefault(true);
    QObject::connect(field, &QLineEdit::textChanged, dialog, [=](const QString& typed) {
        remark->setText(objection(typed.trimmed()));
        accept->setEnabled(remark->text().isEmpty());
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [field, then] { then(field->text().trimmed()); });
    dialog->open();
}

QString suffixOf(FileKind kind) {
    return kind == FileKind::Project ? "edgewise" : kind == FileKind::Experiment ? "toml" : "";
}

void chooseToOpen(QWidget* parent, FileKind kind, const OnPath& then) {
    struct Request {
        QString title;
        QFileDialog::FileMode mode;
    };
    const std::map<FileKind, Request> requests{
        {FileKind::Networks, {QObject::tr("Open networks"), QFileDialog::ExistingFiles}},
        {FileKind::SplitFolder,
         {QObject::tr("Open a typed network's folder, or a split folder"), QFileDialog::Directory}},
        {FileKind::Vectors, {QObject::tr("Open node vectors"), QFileDialog::ExistingFiles}},
        {FileKind::Pairs, {QObject::tr("Open a list of pairs to score"), QFileDialog::ExistingFile}},
        {FileKind::Experiment, {QObject::tr("Open an experiment"), QFileDialog::ExistingFile}},
        {FileKind::Project, {QObject::tr("Open a project"), QFileDialog::ExistingFile}}};
    QFileDialog* dialog = fileDialog(parent, kind, then);
    dialog->setWindowTitle(requests.at(kind).title);
    dialog->setFileMode(requests.at(kind).mode);
    if (kind == FileKind::Experiment) {
        dialog->setNameFilters(
            {QObject::tr("Experiments and EvalNE configurations (*.toml *.ini)"), QObject::tr("All files (*)")});
    }
    dialog->open();
}

void chooseToExport(QWidget* parent, const QString& kind, const QString& fileName, const OnPath& then) {
    QFileDialog* dialog = fileDialog(parent, FileKind::Networks, then);
    dialog->setWindowTitle(QObject::tr("Export"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(fileName).suffix());
    dialog->setNameFilter(kind + " (*." + dialog->defaultSuffix() + ')');
    dialog->selectFile(fileName);
    dialog->open();
}

void chooseFolder(QWidget* parent, const QString& title, const OnPath& then) {
    QFileDialog* dialog = fileDialog(parent, FileKind::Networks, then);
    dialog->setWindowTitle(title);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void chooseToSave(QWidget* parent, FileKind kind, const QString& name, const OnPath& then) {
    QFileDialog* dialog = fileDialog(parent, kind, then);
    dialog->setWindowTitle(kind == FileKind::Project ? QObject::tr("Save the project")
                                                     : QObject::tr("Save the experiment"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(name + '.' + suffixOf(kind));
    dialog->open();
}

} // namespace edgewise::ui
