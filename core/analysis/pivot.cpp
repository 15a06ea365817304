#include "analysis/pivot.hpp"

#include "analysis/caption.hpp"
#include "analysis/class_summary.hpp"
#include "analysis/combining.hpp"
#include "analysis/headings.hpp"
#include "analysis/standings.hpp"
#include "analysis/strata.hpp"
#include "analysis/view_notes.hpp"
#include "experiment/offered_views.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace edgewise {
namespace {

std::string listOf(std::vector<std::string> parts) {
    std::erase(parts, "");
    return joined(parts, ", ");
}

/// Curves come with the metric that sums them up, and can only be averaged.
View effective(View view, const ResultTable& table) {
    if (view.chart == Chart::Roc || view.chart == Chart::PrecisionRecall) {
        view.values = {view.chart == Chart::Roc ? "auc" : "average_precision"};
        view.combine = Combine::Mean;
        view.scale = Scale::Linear;
    }
    if (!classValueOf(view).empty()) {
        view.combine = Combine::Mean;
        view.scale = Scale::Linear;
    }
    std::ranges::replace_if(view.values, isClassValue, "macro_f1");
    if (view.chart != Chart::Roc) {
        view.values = shownValues(table, view);
    }
    if (showsStrata(view.chart)) {
        view.values = strataIds(table, view);
        view.scale = view.scale == Scale::Log ? Scale::Linear : view.scale;
    }
    if (showsTests(view.chart)) {
        view.combine = Combine::Mean;
    }
    if (showsTests(view.chart) || view.chart == Chart::Ranking) {
        view.scale = Scale::Linear;
    }
    return view;
}

PivotPanel panelFor(const std::string& value, const View& view) {
    using Kind = Quantity::Kind;
    PivotPanel panel;
    panel.quantity = quantityNamed(value);
    const Kind kind = panel.quantity.kind;
    panel.combine = kind == Kind::Operator ? Combine::MostFrequent : view.combine;
    const bool cost = kind == Kind::Seconds || kind == Kind::Megabytes;
    const bool positive = panel.combine != Combine::Difference && panel.combine != Combine::Rank &&
                          kind != Kind::Operator && kind != Kind::Number;
    const bool suits = view.scale == Scale::Error
                           ? kind == Kind::Score && panel.quantity.direction > 0 && panel.combine == Combine::Mean
                           : positive && (cost || view.values.size() == 1);
    panel.scale = suits ? view.scale : Scale::Linear;
    return panel;
}

Cell cellOf(const std::vector<CellEntry>& entries, const ResultTable& table) {
    Cell cell;
    for (const CellEntry& entry : entries) {
        if (!entry.setting->standIn) {
            cell.single = cell.rows.empty();
            cell.rows.insert(cell.rows.end(), entry.setting->rows.begin(), entry.setting->rows.end());
        }
    }
    for (const std::size_t row : cell.rows) {
        cell.raised = cell.raised || table.rows[row].axes.requestedFraction;
        if (table.rows[row].status == Status::Ok) {
            ++cell.ok;
        } else if (table.rows[row].status == Status::Pending) {
            ++cell.pending;
        } else if (!cell.trouble) {
            cell.trouble = row;
        }
    }
    return cell;
}

/// Returns false if there would be too many.
bool fillCells(Pivot& pivot, const Arrangement& plan) {
    const ResultTable& table = *pivot.table;
    HeadingSet rows = headingsOf(plan.rows, plan, table, pivot.view);
    HeadingSet columns = headingsOf(plan.columns, plan, table, pivot.view);
    const HeadingSet panels = headingsOf(plan.panels, plan, table, pivot.view);
    const std::size_t perValue = rows.headings.size() * columns.headings.size() * panels.headings.size();
    if (perValue * pivot.view.values.size() > mostCells) {
        return false;
    }
    pivot.rows = std::move(rows.headings);
    pivot.columns = std::move(columns.headings);

    std::map<std::vector<std::uint32_t>, std::size_t> members;
    std::vector<std::vector<CellEntry>> entries(perValue);
    for (std::size_t index = 0; index < plan.settings.size(); ++index) {
        const Setting& setting = plan.settings[index];
        const std::size_t member =
            members.try_emplace(levelsOn(setting.position, plan.combined), members.size()).first->second;
        entries[pivot.offset({rows.ofSetting[index], columns.ofSetting[index], panels.ofSetting[index]})].push_back(
            {member, &setting});
    }
    for (std::vector<CellEntry>& list : entries) {
        std::stable_sort(list.begin(), list.end(),
                         [](const CellEntry& a, const CellEntry& b) { return a.member < b.member; });
    }
    for (const std::string& value : pivot.view.values) {
        const std::size_t first = pivot.panels.size();
        PivotPanel panel = panelFor(value, pivot.view);
        panel.valueTitle = valueTitleOf(panel, pivot, plan);
        for (const Heading& heading : panels.headings) {
            panel.heading = heading;
            pivot.panels.push_back(panel);
        }
        for (const std::vector<CellEntry>& list : entries) {
            pivot.cells.push_back(cellOf(list, table));
        }
        combine(pivot, first, panels.headings.size(), entries, plan);
    }
    return true;
}

} // namespace

std::string Heading::label() const {
    return variant.empty() ? title : title + " (" + variant + ")";
}

int PivotPanel::direction() const {
    return combine == Combine::Rank || combine == Combine::Deviation ? -1 : quantity.direction;
}

double PivotPanel::shown(double value) const {
    return scale == Scale::Error ? errorScale(value) : value;
}

std::string PivotPanel::text(double value, int decimals) const {
    if (combine == Combine::Rank) {
        return fmt::format("{:.{}f}", value, value == std::round(value) ? 0 : std::max(decimals - 2, 1));
    }
    if (scale == Scale::Error) {
        return fmt::format("{:.{}f}", shown(value), decimals - 1);
    }
    if (combine != Combine::Difference) {
        return quantity.text(value, decimals);
    }
    const std::string size = quantity.text(std::abs(value), decimals);
    return size.find_first_of("123456789") == std::string::npos ? size : (value < 0 ? "−" : "+") + size;
}

std::string Cell::marks() const {
    return std::string(raised ? "†" : "") + (partial ? "‡" : "");
}

std::string Pivot::label(CellIndex index) const {
    return listOf({rows[index.row].label(), columns[index.column].label(), panels[index.panel].heading.label()});
}

std::string Pivot::panelTitle(std::size_t panel) const {
    return listOf({view.values.size() > 1 ? panels[panel].valueTitle : "", panels[panel].heading.label()});
}

std::string Pivot::columnLabel(std::size_t column, std::size_t panel) const {
    return listOf({panelTitle(panel), columns[column].label()});
}

bool hasColumns(Chart chart) {
    return chart != Chart::TradeOff && !showsStrata(chart);
}

bool showsTests(Chart chart) {
    return chart == Chart::Differences || chart == Chart::CriticalDifference;
}

bool isPlaced(const View& view, std::string_view axis) {
    return view.rows == axis || view.panels == axis || (hasColumns(view.chart) && view.columns == axis) ||
           (view.combine == Combine::Difference && view.contrast.axis == axis);
}

Pivot pivot(TablePointer table, const View& view) {
    Pivot result;
    result.table = std::move(table);
    result.view = effective(view, *result.table);
    const Arrangement plan = arrange(*result.table, result.view);
    result.rowAxis = plan.rows.main;
    result.columnAxis = plan.columns.main;
    if (result.view.combine == Combine::Difference && (!plan.contrast || view.contrast.from == view.contrast.to)) {
        result.caption = "A difference needs two settings of one axis.";
    } else if (plan.settings.empty()) {
        result.caption = plan.omittedMethods.empty() ? "No result in this project belongs to this view yet."
                                                     : "This view does not apply to any method that has results.";
    } else if (result.view.values.empty()) {
        result.caption = "Only finished results of link prediction are broken down by degree and distance.";
    } else if (!fillCells(result, plan)) {
        result.caption = fmt::format("This view would have over {} cells. Filter the results, or combine an axis.",
                                     grouped(mostCells));
    } else {
        if (showsStrata(view.chart)) {
            foldStrata(result);
        }
        orderRows(result);
        const bool anyNumbers = std::any_of(result.panels.begin(), result.panels.end(), [](const PivotPanel& panel) {
            return panel.quantity.kind != Quantity::Kind::Operator;
        });
        const bool alike = plan.present[Axis::Task].size() < 2 && plan.present[Axis::Protocol].size() < 2;
        const bool several = result.columns.size() > 1 + supersededColumns(result, 0).size();
        if (plan.columns.axes == std::vector{Axis::Network} && several && anyNumbers && alike &&
            classValueOf(view).empty()) {
            result.margins = marginsOf(result);
        }
        result.caption = captionOf(result, plan);
        std::ranges::copy(notesOf(result, plan), std::back_inserter(result.notes));
        if (const std::string value = classValueOf(view); !value.empty()) {
            unfoldClasses(result, value);
            if (value == classF1Value && !view.orderColumn.empty() && !result.rows.empty()) {
                orderRows(result);
            }
        }
    }
    return result;
}

} // namespace edgewise
