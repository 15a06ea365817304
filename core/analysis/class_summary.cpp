#include "analysis/class_summary.hpp"

#include "experiment/offered_views.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

/// One class of a row or a column. A row that is not split has no name.
struct Slice {
    std::size_t source = 0;
    std::optional<std::string> name;
};

/// In the order in which the results name them.
std::vector<Slice> slicesOf(const Pivot& pivot, std::size_t CellIndex::* side) {
    std::map<std::size_t, std::vector<std::string>> names;
    for (std::size_t offset = 0; offset < pivot.cells.size(); ++offset) {
        std::vector<std::string>& known = names[pivot.indexAt(offset).*side];
        for (const std::size_t row : pivot.cells[offset].rows) {
            for (const ClassScore& score : pivot.table->rows[row].classes.scores) {
                known.insert(known.end(), std::ranges::count(known, score.name) == 0 ? 1 : 0, score.name);
            }
        }
    }
    std::vector<Slice> slices;
    for (const auto& [source, known] : names) {
        for (const std::string& name : known) {
            slices.push_back({source, name});
        }
    }
    return slices;
}

/// The F1 of the column's class; or, if the row has a class too, the share of it that was taken for the column's.
std::optional<double> valueIn(const ClassReport& report, const Slice& row, const Slice& column) {
    const auto place = [&](const Slice& slice) {
        return static_cast<std::size_t>(std::ranges::find(report.scores, slice.name, &ClassScore::name) -
                                        report.scores.begin());
    };
    const std::size_t predicted = place(column);
    const std::size_t truth = row.name ? place(row) : predicted;
    if (std::max(predicted, truth) == report.scores.size()) {
        return std::nullopt;
    }
    if (!row.name) {
        return report.scores[predicted].f1;
    }
    if (report.confusion.empty() || report.scores[truth].support == 0) {
        return std::nullopt;
    }
    return static_cast<double>(report.confusion[truth][predicted]) / static_cast<double>(report.scores[truth].support);
}

Cell sliced(Cell cell, const ResultTable& table, const Slice& row, const Slice& column) {
    std::vector<double> values;
    for (const std::size_t result : cell.rows) {
        if (const auto value = valueIn(table.rows[result].classes, row, column)) {
            values.push_back(*value);
        }
    }
    if (const auto summary = summarise(values)) {
        cell.reading = Reading{summary->mean, summary->deviation, summary->count};
    } else if (cell.ok > 0) {
        cell = {};
    }
    return cell;
}

} // namespace

ClassReport pooledClasses(std::span<const ResultRow> repeats) {
    ClassReport pooled;
    double count = 0;
    for (const ResultRow& row : repeats) {
        const ClassReport& own = row.classes;
        if (pooled.scores.empty()) {
            pooled = own;
            count = 1;
        } else if (std::ranges::equal(own.scores, pooled.scores, {}, &ClassScore::name, &ClassScore::name) &&
                   own.confusion.size() == pooled.confusion.size()) {
            ++count;
            for (std::size_t i = 0; i < own.scores.size(); ++i) {
                pooled.scores[i].f1 += (own.scores[i].f1 - pooled.scores[i].f1) / count;
                pooled.scores[i].support += own.scores[i].support;
            }
            for (std::size_t i = 0; i < own.confusion.size(); ++i) {
                std::ranges::transform(pooled.confusion[i], own.confusion[i], pooled.confusion[i].begin(), std::plus());
            }
        }
    }
    return pooled;
}

std::string classValueOf(const View& view) {
    const bool suits = view.chart == Chart::Heatmap || view.chart == Chart::Bars || view.chart == Chart::Table;
    return suits && view.values.size() == 1 && isClassValue(view.values.front()) ? view.values.front() : "";
}

void unfoldClasses(Pivot& pivot, const std::string& value) {
    const bool confusion = value == confusionValue;
    const Pivot whole = pivot;
    const std::vector<Slice> columns = slicesOf(whole, &CellIndex::column);
    std::vector<Slice> rows = confusion ? slicesOf(whole, &CellIndex::row) : std::vector<Slice>();
    for (std::size_t row = 0; !confusion && row < whole.rows.size(); ++row) {
        rows.push_back({.source = row});
    }
    pivot = {.table = whole.table, .view = whole.view, .rowAxis = whole.rowAxis, .notes = whole.notes};
    pivot.view.values = {value};
    if (rows.size() * columns.size() * whole.panels.size() > mostCells) {
        pivot.caption = fmt::format("This view would have over {} cells. Filter the results.", grouped(mostCells));
        return;
    }
    for (std::size_t panel = 0; panel < whole.panels.size(); ++panel) {
        for (const Slice& row : rows) {
            for (const Slice& column : columns) {
                pivot.cells.push_back(
                    sliced(whole.cell({row.source, column.source, panel}), *whole.table, row, column));
            }
        }
    }
    if (std::ranges::none_of(pivot.cells, [](const Cell& cell) { return cell.ok > 0; })) {
        pivot.cells.clear();
        pivot.caption =
            confusion ? "Only finished results of node classification with one label per node have a confusion matrix."
                      : "Only finished results of node classification have classes.";
        return;
    }
    for (const Slice& row : rows) {
        const Heading& source = whole.rows[row.source];
        pivot.rows.push_back(confusion ? Heading{*row.name, source.label(), source.id, source.label()} : source);
    }
    for (const Slice& column : columns) {
        pivot.columns.push_back(
            {.title = *column.name, .variant = whole.columns.size() > 1 ? whole.columns[column.source].label() : ""});
    }
    pivot.panels = whole.panels;
    for (PivotPanel& panel : pivot.panels) {
        panel.quantity = quantityNamed(value);
        panel.quantity.title = panel.valueTitle = confusion ? "Share of the true class" : "F1";
    }
    const std::string& title = whole.panels.front().valueTitle;
    pivot.caption = whole.caption;
    if (pivot.caption.starts_with(title)) {
        pivot.caption.replace(0, title.size(), pivot.panels.front().valueTitle);
    }
    const std::string only = whole.columns.size() == 1 ? whole.columns.front().label() : "";
    const std::string classes = only.empty() ? "classes" : "classes of " + only;
    pivot.caption += confusion ? " Rows are the true " + classes + ", and columns the predicted ones."
                               : " Columns are the " + classes + '.';
}

} // namespace edgewise
