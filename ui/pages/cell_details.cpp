#include "pages/cell_details.hpp"

#include "analysis/differences.hpp"
#include "analysis/strata.hpp"
#include "common/strings.hpp"
#include "dialogs/class_dialog.hpp"
#include "dialogs/program_dialog.hpp"
#include "dialogs/result_dialogs.hpp"
#include "models/result_table_model.hpp"
#include "pages/cell_curves.hpp"
#include "pages/cell_facts.hpp"
#include "support/text.hpp"

#include <QScrollArea>

#include <algorithm>
#include <bit>
#include <set>

namespace edgewise::ui {
namespace {

Key fingerprint(const Pivot& pivot, const std::vector<CellIndex>& cells) {
    Key key = Key{}.with(theme().dark ? 1 : 0);
    for (const CellIndex index : cells) {
        key = key.with(pivot.label(index)).with(pivot.panels[index.panel].valueTitle);
        for (const std::size_t place : pivot.cell(index).rows) {
            const ResultRow& row = pivot.table->rows[place];
            key = key.with(row.key.value + static_cast<std::uint64_t>(row.status) +
                           std::bit_cast<std::uint64_t>(row.seconds.total()));
        }
    }
    return key;
}

void addPairedTest(QBoxLayout* layout, const Pivot& pivot, CellIndex first, CellIndex second) {
    const Quantity& quantity = pivot.panels[first.panel].quantity;
    if (quantity.id != pivot.panels[second.panel].quantity.id || quantity.kind == Quantity::Kind::Operator ||
        showsStrata(pivot.view.chart) || pivot.view.combine == Combine::Difference) {
        return;
    }
    const Difference difference = differenceOf(*pivot.table, pivot.cell(first), pivot.cell(second), quantity);
    const bool byRow = first.column == second.column && first.panel == second.panel;
    const auto name = [&](CellIndex index) { return qt(byRow ? pivot.rows[index.row].label() : pivot.label(index)); };
    QString text = QObject::tr("No paired test: %1.").arg(qt(difference.objection));
    if (difference.mean) {
        text = QObject::tr("%1 of %2 minus %3: %4.")
                   .arg(qt(quantity.title), name(first), name(second), qt(differenceText(difference, quantity)));
    }
    if (difference.test) {
        text += ' ' + (difference.isSignificant() ? QObject::tr("The difference is significant.")
                                                  : QObject::tr("It could be chance."));
    }
    QLabel* verdict = paragraph(text, "note");
    verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layout->addWidget(verdict);
}

} // namespace

CellDetails::CellDetails(Workspace& workspace)
    : workspace_(workspace), top_(column({}, 6)), curves_(new CellCurves(workspace)), sections_(column({}, 16)) {
    setObjectName("Details");
    setAccessibleName(tr("Details of the selected results"));
    setProperty("role", "card");
    setFixedWidth(300);
    QScrollArea* area = scrolling(column({top_, curves_, sections_, {}}, 8), 13);
    area->setFocusPolicy(Qt::TabFocus);
    area->setAccessibleName(accessibleName());
    setLayout(column({area}));
    layout()->setContentsMargins(3, 3, 3, 3);
    connect(curves_, &CellCurves::viewWanted, this, &CellDetails::viewWanted);
    hide();
}

void CellDetails::showCells(const Pivot& pivot, const std::vector<CellIndex>& cells) {
    if (isHidden()) {
        findChild<QScrollArea*>()->ensureVisible(0, 0);
    }
    setVisible(!cells.empty());
    if (const Key wanted = fingerprint(pivot, cells); std::exchange(shown_, wanted) == wanted || cells.empty()) {
        return;
    }
    clearLayout(top_);
    clearLayout(sections_);
    curves_->setVisible(std::any_of(cells.begin(), cells.end(), [&](CellIndex index) {
        return pivot.cell(index).ok > 0 &&
               pivot.table->rows[pivot.cell(index).rows.front()].axes.task != nodeClassificationTask;
    }));
    curves_->showCells(pivot, cells);
    if (cells.size() > 1) {
        addTitle(qt(counted(cells.size(), "cell")), tr("Their curves, overlaid"));
        if (cells.size() == 2) {
            addPairedTest(top_, pivot, cells[0], cells[1]);
        }
        return;
    }
    const Cell& cell = pivot.cell(cells.front());
    addHeadline(pivot, cells.front());
    addMessages(*pivot.table, cell);
    addActions(*pivot.table, cell);
    for (const FactSection& section : factsOf(*pivot.table, cell)) {
        sections_->addLayout(column({label(section.title, "heading"), factList(section.facts)}, 6));
    }
}

void CellDetails::addTitle(const QString& title, const QString& subtitle) {
    QPushButton* close = iconButton(tr("Close the details"), "close", [this] { emit dismissed(); });
    constexpr int room = 222;
    QBoxLayout* names = column({label(wrapped(title, scaledFont(1.25, QFont::DemiBold), room), "subtitle")}, 0);
    if (!subtitle.isEmpty()) {
        names->addWidget(label(wrapped(subtitle, font(), room), "muted"));
    }
    QBoxLayout* header = row({{names, 1}, close}, 4);
    header->setAlignment(close, Qt::AlignTop);
    top_->addLayout(header);
}

void CellDetails::addHeadline(const Pivot& pivot, CellIndex index) {
    const PivotPanel& panel = pivot.panels[index.panel];
    QStringList names{qt(pivot.rows[index.row].label()), qt(pivot.columns[index.column].label()),
                      qt(panel.heading.label())};
    names.removeAll("");
    addTitle(names.value(0, tr("All results")), names.mid(1).join(", "));
    const Cell& cell = pivot.cell(index);
    if (!cell.reading) {
        return;
    }
    PivotPanel plain = panel;
    plain.scale = Scale::Linear;
    const auto spread = panel.combine == Combine::Rank ? std::nullopt : cell.reading->spread;
    QLabel* score = label(
        qt(plain.text(cell.reading->value, 4) + (spread ? " ± " + panel.quantity.text(*spread, 4) : "")), "title");
    score->setObjectName("Reading");
    const QString what = qt(panel.scale == Scale::Error ? panel.quantity.title : panel.valueTitle);
    const QString meaning = cell.single && spread ? tr("%1, mean ± s.d. of %2") : tr("%1, from %2");
    top_->addLayout(column(
        {score, paragraph(meaning.arg(what, qt(counted(cell.ok, cell.single ? "repeat" : "result"))), "caption")}, 0));
}

void CellDetails::addMessages(const ResultTable& table, const Cell& cell) {
    const std::size_t most = cell.single ? 20 : 3;
    std::set<std::string> said;
    for (const std::size_t index : cell.rows) {
        const ResultRow& row = table.rows[index];
        if (!row.message.empty() && said.size() < most && said.insert(row.message).second) {
            QLabel* reason = paragraph(capitalised(statusText(row.status)) + ": " + qt(row.message), "problem");
            reason->setTextInteractionFlags(Qt::TextSelectableByMouse);
            top_->addWidget(reason);
        }
        for (const std::string& note : row.notes) {
            if (cell.single && said.size() < most && said.insert(note).second) {
                top_->addWidget(paragraph(qt(note), "note"));
            }
        }
    }
}

void CellDetails::addActions(const ResultTable& table, const Cell& cell) {
    std::vector<ResultRow> logged;
    for (const std::size_t index : cell.rows) {
        if (cell.single && !table.rows[index].log.empty()) {
            logged.push_back(table.rows[index]);
        }
    }
    if (!logged.empty()) {
        top_->addWidget(button(tr("The program's log…"), {}, [this, logged] { showLogs(this, logged); }));
    }
    if (!cell.single || cell.ok == 0) {
        return;
    }
    std::vector<ResultRow> repeats;
    for (const std::size_t index : cell.rows) {
        if (table.rows[index].status == Status::Ok) {
            repeats.push_back(table.rows[index]);
        }
    }
    if (repeats.front().axes.task == nodeClassificationTask) {
        top_->addWidget(button(tr("Classes…"), {}, [this, repeats] { showClasses(this, repeats); }));
        return;
    }
    QBoxLayout* actions =
        row({button(tr("Scores…"), {}, [this, repeats] { showScores(this, workspace_, repeats); })}, 8);
    if (hasVectors(repeats.front())) {
        actions->addWidget(button(tr("Embedding…"), {}, [this, repeats] { showEmbedding(this, workspace_, repeats); }));
    }
    top_->addLayout(actions);
}

} // namespace edgewise::ui
