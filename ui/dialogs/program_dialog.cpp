#include "dialogs/program_dialog.hpp"

#include "common/focus_order.hpp"
#include "common/strings.hpp"
#include "common/tasks.hpp"
#include "common/widgets.hpp"
#include "dialogs/parameter_form.hpp"
#include "dialogs/prompts.hpp"
#include "execution/runner.hpp"
#include "experiment/own_methods.hpp"
#include "external/command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <QDialog>
#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>

namespace edgewise::ui {
namespace {

QPlainTextEdit* codeBox(const QString& name, const QString& text, bool readOnly) {
    auto* box = new QPlainTextEdit(text);
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setReadOnly(readOnly);
    box->setTabChangesFocus(true);
    return box;
}

QLineEdit* lineEdit(const QString& name, const std::string& text, const QString& hint = {}) {
    auto* line = new QLineEdit(qt(text));
    line->setObjectName(name);
    line->setAccessibleName(name);
    line->setPlaceholderText(hint);
    return line;
}

QDialog* textDialog(QWidget* parent, const QString& title, QLayout* content, const QSize& size) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    setPageLayout(dialog, content);
    dialog->resize(size);
    return dialog;
}

/// Through the very runner and worker of a real run.
ResultRow tryOnce(const MethodChoice& method, const RunContext& context) {
    RunControl control;
    RunOptions options;
    options.threads = 1;
    options.allowCommands = true;
    options.onProgress = [&](const RunProgress&) { control.cancelled = context.stopRequested(); };
    return runPlan(trialPlan(method), nullptr, options, control).at(0);
}

class ProgramDialog : public QDialog {
public:
    ProgramDialog(QWidget* parent, MethodChoice method, std::vector<std::string> taken,
                  const std::function<void(const MethodChoice&)>& then)
        : QDialog(parent->window()), method_(std::move(method)), taken_(std::move(taken)), values_(column({}, 0)),
          problem_(paragraph({}, "caption")), verdict_(paragraph()), failure_(paragraph({}, "problem")),
          log_(codeBox(tr("Log"), {}, true)), try_(button(tr("Try it"), "run", [this] { askToTry(); })),
          stop_(button(tr("Stop"), "cancel", [this] { forgetTrial(); })),
          save_(button(method_.program ? tr("Save") : tr("Add"), {}, [this] { accept(); }, "primary")) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Your own method"));
        agreed_ = !method_.program;
        if (!method_.program) {
            method_.program = Program{.folder = QSettings().value("folder", QDir::homePath()).toString().toStdString()};
        }
        log_->setPlaceholderText(tr("What it prints appears here."));
        failure_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        QFrame* trial = card(column(
            {row({{label(tr("On a tiny graph"), "heading"), 1}, try_, stop_}, 8), verdict_, failure_, {log_, 1}}, 8));
        trial->setFixedWidth(380);
        setPageLayout(this, column({{row({{scrollingCard(makeFields()), 1}, trial}), 1},
                                    row({{problem_, 1}, button(tr("Cancel"), {}, [this] { reject(); }), save_}, 8)}));
        save_->setDefault(true);
        connect(this, &QDialog::accepted, parent, [this, then] { then(chosen()); });
        resize(1020, 640);
        showValues();
        check();
    }

protected:
    bool focusNextPrevChild(bool next) override {
        orderFocusByLayout(*this);
        return QDialog::focusNextPrevChild(next);
    }

private:
    template <typename Take>
    QLineEdit* edited(QLineEdit* line, const Take& take) {
        connect(line, &QLineEdit::textChanged, this, [this, take](const QString& text) {
            take(text.trimmed().toStdString());
            check();
        });
        return line;
    }

    QLayout* makeFields() {
        Program& program = *method_.program;
        QLineEdit* name = edited(lineEdit(tr("Name"), method_.id, tr("as in results")),
                                 [this](const std::string& text) { method_.id = text; });
        QLineEdit* folder = edited(lineEdit(tr("Folder"), program.folder), [&program](const std::string& text) {
            program.folder = text.empty() ? text : fullPath(text);
        });
        QPushButton* browse = iconButton(tr("Choose the folder"), "folder", [this, folder] {
            chooseFolder(this, tr("The folder to run in"),
                         [folder](const auto& path) { folder->setText(pathText(path)); });
        });
        QPlainTextEdit* command = codeBox(tr("Command"), qt(program.command), false);
        command->setPlaceholderText("python3 mine.py {graph} {output} --dim {dimension} --seed {seed} --rate {rate}");
        command->setFixedHeight(64);
        connect(command, &QPlainTextEdit::textChanged, this, [this, command] {
            method_.program->command = command->toPlainText().trimmed().toStdString();
            showValues();
            check();
        });
        auto* options = new ParameterForm(programOptions(), program.options, ParameterForm::Explanations::InTooltips);
        connect(options, &ParameterForm::edited, this, [this, options] {
            method_.program->options = options->settings();
            check();
        });
        QLineEdit* files =
            edited(lineEdit(tr("Its other files"), joined(program.files, ", "), tr("such as src, model.cfg")),
                   [&program](const std::string& text) { program.files = pieces(text, ","); });
        files->setToolTip(plainTip(tr("Stored results are computed again when these files or folders change, or a file "
                                      "that the command names. Left empty, the scripts beside its script count.")));
        const auto titled = [](const QString& title, Part field) {
            return column({label(title, "heading"), field}, 4);
        };
        return column(
            {row({{titled(tr("Name"), name), 2}, {titled(tr("Runs in"), row({{folder, 1}, browse}, 2)), 5}}),
             titled(tr("Command"), command),
             paragraph(
                 tr("It reads edges from {graph}, with nodes numbered from 0, and writes rows of numbers to "
                    "{output}: one for each node, or for each line of {pairs}. It may also be given {dimension}, "
                    "{seed}, {nodes}, {threads} and {scratch}. Any other {name} is a parameter. No shell is used."),
                 "caption"),
             values_,
             options,
             row({label(tr("Its other files")), {files, 1}}),
             {}},
            10);
    }

    /// Nothing while the command is half typed.
    [[nodiscard]] std::optional<std::vector<std::string>> parameters() const {
        try {
            return parameterNames(method_.program->command);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    void showValues() {
        auto names = parameters().value_or(shown_);
        std::erase(names, "dimension");
        if (std::exchange(shown_, names) == names) {
            return;
        }
        clearLayout(values_);
        if (names.empty()) {
            return;
        }
        auto* grid = new QGridLayout;
        grid->setContentsMargins(0, 0, 0, 6);
        grid->setVerticalSpacing(4);
        grid->setColumnStretch(1, 1);
        grid->setColumnStretch(2, 2);
        grid->addWidget(label(tr("Parameter"), "heading"), 0, 0);
        grid->addWidget(label(tr("Value"), "heading"), 0, 1);
        grid->addWidget(label(tr("Values that tuning tries"), "heading"), 0, 2);
        for (const std::string& name : names) {
            const int line = grid->rowCount();
            const auto into = [name](Settings& settings) {
                return [name, &settings](const std::string& text) { settings[name] = text; };
            };
            grid->addWidget(label(qt(name)), line, 0);
            grid->addWidget(
                edited(lineEdit(tr("Value of %1").arg(qt(name)), method_.parameters[name]), into(method_.parameters)),
                line, 1);
            grid->addWidget(
                edited(lineEdit(tr("Grid of %1").arg(qt(name)), method_.grid[name], tr("such as 0.1, 1, 10")),
                       into(method_.grid)),
                line, 2);
        }
        values_->addWidget(holder(grid));
    }

    /// Without empty values, and those of placeholders that the command no longer has.
    [[nodiscard]] MethodChoice chosen() const {
        MethodChoice method = method_;
        const std::vector<std::string> names = parameters().value_or(shown_);
        for (Settings* settings : {&method.parameters, &method.grid}) {
            std::erase_if(*settings, [&](const auto& entry) {
                return entry.second.empty() || std::ranges::count(names, entry.first) == 0;
            });
        }
        return method;
    }

    void check() {
        QString problem;
        try {
            checkOwnMethod(chosen());
            if (std::ranges::any_of(taken_, [this](const std::string& id) { return sameId(id, method_.id); })) {
                problem = tr("another of your methods has this name");
            }
        } catch (const InputError& error) {
            problem = qt(error.what());
        }
        problem_->setText(problem.isEmpty() ? problem : capitalised(problem) + '.');
        save_->setEnabled(problem.isEmpty());
        try_->setEnabled(problem.isEmpty());
        forgetTrial();
    }

    void showTrial(const QString& verdict, const QString& failure = {}) {
        verdict_->setText(verdict);
        verdict_->setHidden(verdict.isEmpty());
        failure_->setText(capitalised(failure));
        failure_->setHidden(failure.isEmpty());
        try_->setHidden(tasks_.busy());
        stop_->setHidden(!tasks_.busy());
    }

    void forgetTrial() {
        tasks_.abandon();
        showTrial(tr("Runs the command once on the karate club, 34 nodes, and checks what it writes."));
    }

    /// A command that was not typed here may have come with a file, and may be longer than its field shows.
    void askToTry() {
        if (agreed_) {
            tryIt();
            return;
        }
        const MethodChoice method = chosen();
        Settings values = Parameters(descriptorOf(method), method.parameters).values();
        values.erase("dimension");
        askToRunCommands(this, qt(PlannedCommand{method.id, *method.program, values}.text()), [this] {
            agreed_ = true;
            tryIt();
        });
    }

    void tryIt() {
        log_->clear();
        tasks_.replace([method = chosen()](const RunContext& context) { return tryOnce(method, context); },
                       [this](const ResultRow& result) {
                           log_->setPlainText(qt(result.log));
                           log_->moveCursor(QTextCursor::End);
                           if (result.status != Status::Ok) {
                               showTrial({}, qt(result.message));
                               return;
                           }
                           showTrial(tr("It works: AUC %1 on %2, in %3. %4")
                                         .arg(fixed(result.metrics.at("auc"), 3),
                                              qt(counted(result.counts.testEdges, "hidden edge")),
                                              qt(readableSeconds(result.seconds.embed)),
                                              qt(joined(result.notes, " "))));
                       },
                       [this](const QString& message) { showTrial({}, message); });
        showTrial(tr("Running…"));
    }

    MethodChoice method_;
    std::vector<std::string> taken_;
    /// The parameters that have fields.
    std::vector<std::string> shown_;
    bool agreed_ = false;
    QBoxLayout* values_;
    QLabel* problem_;
    QLabel* verdict_;
    QLabel* failure_;
    QPlainTextEdit* log_;
    QPushButton* try_;
    QPushButton* stop_;
    QPushButton* save_;
    Tasks tasks_;
};

} // namespace

void editOwnMethod(QWidget* parent, const MethodChoice& method, const std::vector<std::string>& taken,
                   const std::function<void(const MethodChoice&)>& then) {
    (new ProgramDialog(parent, method, taken, then))->open();
}

void askToRunCommands(QWidget* parent, const QString& commands, const std::function<void()>& then) {
    QBoxLayout* buttons = row({Part()}, 8);
    QDialog* dialog = textDialog(
        parent, QStringLiteral("Edgewise"),
        column({label(QObject::tr("Run these commands?"), "subtitle"),
                paragraph(QObject::tr("A command can do anything that you can on this computer, so run only those that "
                                      "you trust. Your answer is not saved.")),
                {codeBox(QObject::tr("Commands"), commands, true), 1},
                buttons}),
        {680, 360});
    QPushButton* cancel = button(QObject::tr("Cancel"), {}, [dialog] { dialog->reject(); });
    buttons->addWidget(cancel);
    buttons->addWidget(button(QObject::tr("Run them"), "run", [dialog, then] {
        dialog->accept();
        then();
    }));
    cancel->setDefault(true);
    cancel->setFocus();
    dialog->open();
}

void showLogs(QWidget* parent, const std::vector<ResultRow>& rows) {
    QStringList parts;
    for (const ResultRow& result : rows) {
        parts << QObject::tr("── %1, repeat %2 ──\n")
                         .arg(qt(result.axes.network), QString::number(result.axes.repeat + 1)) +
                     qt(result.log);
    }
    QBoxLayout* buttons = row({Part()}, 8);
    QDialog* dialog = textDialog(parent, QObject::tr("Log"),
                                 column({label(qt(rows.front().axes.methodTitle), "subtitle"),
                                         paragraph(qt(rows.front().command), "caption"),
                                         {codeBox(QObject::tr("Log"), parts.join('\n'), true), 1},
                                         buttons}),
                                 {860, 540});
    buttons->addWidget(button(QObject::tr("Close"), {}, [dialog] { dialog->accept(); }));
    dialog->open();
}

} // namespace edgewise::ui
