#include "window/project_status.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"

namespace edgewise::ui {

ProjectStatus::ProjectStatus(QWidget* window, Workspace& workspace, Documents& documents)
    : window_(window), workspace_(workspace), name_(paragraph({}, "heading")), state_(paragraph({}, "caption")),
      heading_(paragraph({}, "heading")), cause_(paragraph()),
      reopen_(button(tr("Reopen"), {}, [&documents] { documents.reopen(); })) {
    reopen_->setToolTip(tr("Reads the latest results, and opens the project for writing if that is possible now."));
    QPushButton* copy = button(tr("Save as…"), {}, [&documents] { documents.saveAs(); });
    notice_ = card(column({column({heading_, cause_}, 2), copy, reopen_}, 6), 8);
    notice_->setProperty("role", "notice");
    QBoxLayout* names = column({name_, state_}, 0);
    names->setContentsMargins(8, 0, 0, 0);
    setLayout(column({notice_, names}, 8));

    connect(&workspace, &Workspace::pathChanged, this, &ProjectStatus::showState);
    connect(&workspace, &Workspace::hindranceChanged, this, &ProjectStatus::showState);
    connect(&documents, &Documents::saved, this, [this] {
        state_->setText(tr("Saved just now"));
        QTimer::singleShot(2000, this, &ProjectStatus::showState);
    });
    showState();
}

void ProjectStatus::showState() {
    const Hindrance& hindrance = workspace_.hindrance();
    const bool untitled = workspace_.path().empty();
    const QString name = untitled ? tr("Untitled") : pathText(workspace_.path().stem());
    QString title = hindrance.readOnly ? tr("%1 (read-only)").arg(name) : name;
    window_->setWindowTitle(title.replace("[*]", "[*][*]")); // Qt's mark for a modified document, escaped
    name_->setText(wrapped(name, scaledFont(1, QFont::DemiBold), 124));
    name_->setToolTip(plainTip(pathText(workspace_.path())));
    state_->setText(!hindrance.cause.empty() ? tr("Edits are not saved")
                    : untitled               ? tr("Not saved yet")
                                             : tr("Saves as you work"));
    heading_->setText(hindrance.readOnly ? tr("Read-only") : tr("Cannot be written"));
    cause_->setText(capitalised(qt(hindrance.cause)) + '.');
    reopen_->setVisible(hindrance.readOnly);
    notice_->setHidden(hindrance.cause.empty());
}

} // namespace edgewise::ui
