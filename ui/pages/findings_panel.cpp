#include "pages/findings_panel.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"

#include <QSettings>

namespace edgewise::ui {
namespace {

constexpr const char* openSetting = "findingsOpen";

} // namespace

FindingsPanel::FindingsPanel()
    : toggle_(button(
          tr("Findings"), "down",
          [this] {
              QSettings().setValue(openSetting, body_->isHidden());
              unfold(body_->isHidden());
          },
          "fold")),
      scope_(paragraph({}, "caption")), lines_(column({}, 0)), body_(holder(lines_)) {
    setObjectName("FindingsPanel");
    setAccessibleName(tr("Findings"));
    setProperty("role", "notice");
    setLayout(column({row({toggle_, {scope_, 1}}, 8), body_}, 0));
    layout()->setContentsMargins(8, 4, 8, 5);
    lines_->setContentsMargins(25, 0, 0, 0);
    unfold(QSettings().value(openSetting, true).toBool());
    hide();
}

void FindingsPanel::unfold(bool open) {
    body_->setVisible(open);
    toggle_->setIcon(icon(open ? "down" : "right"));
    toggle_->setToolTip(open ? tr("Hide the findings") : tr("Show the findings"));
}

void FindingsPanel::showTable(const TablePointer& table) {
    if (table != table_) {
        table_ = table;
        tasks_.replace([table](const RunContext&) { return findingsOf(table); },
                       [this](Findings findings) { present(std::move(findings)); },
                       [this](const QString&) { present({}); });
    }
}

void FindingsPanel::present(Findings findings) {
    if (findings == findings_) {
        return;
    }
    findings_ = std::move(findings);
    clearLayout(lines_);
    scope_->setText(qt(findings_.scope));
    for (const Finding& finding : findings_.list) {
        QLabel* sentence = paragraph(qt(finding.text));
        sentence->setTextInteractionFlags(Qt::TextSelectableByMouse);
        QPushButton* link =
            button(qt(finding.view.name), {}, [this, view = finding.view] { emit viewWanted(view); }, "inline");
        link->setToolTip(tr("Show the numbers behind this sentence"));
        link->setCursor(Qt::PointingHandCursor);
        lines_->addLayout(row({{sentence, 1}, link}, 8));
    }
    setVisible(!findings_.list.empty());
}

} // namespace edgewise::ui
