#include "analysis/view_notes.hpp"

#include "analysis/caption.hpp"
#include "analysis/combining.hpp"
#include "analysis/ready_made.hpp"
#include "analysis/standings.hpp"
#include "sampling/non_edge_sampler.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

std::string methodNames(const std::set<std::uint32_t>& methods, const ResultTable& table) {
    std::vector<std::string> names;
    names.reserve(methods.size());
    for (const std::uint32_t method : methods) {
        names.push_back(table.levels[Axis::Method][method].title);
    }
    return someOf(names);
}

void noteRaisedFractions(const Pivot& pivot, const Arrangement& plan, std::vector<std::string>& notes) {
    std::set<std::string> cases;
    for (const Setting& setting : plan.settings) {
        if (const Axes& axes = pivot.table->rows[setting.rows.front()].axes; axes.requestedFraction) {
            cases.insert(fmt::format("{} has {} for {}", axes.network, axes.trainFraction, *axes.requestedFraction));
        }
    }
    if (!cases.empty()) {
        notes.push_back(fmt::format("† Too sparse for this train fraction, so the lowest that works is used: {}.",
                                    someOf({cases.begin(), cases.end()})));
    }
}

void noteUnequalSets(const Pivot& pivot, const Arrangement& plan, std::vector<std::string>& notes) {
    std::vector<std::string> partial;
    bool unranked = false;
    for (std::size_t offset = 0; offset < pivot.cells.size(); ++offset) {
        if (const Cell& cell = pivot.cells[offset]; cell.partial) {
            partial.push_back(pivot.label(pivot.indexAt(offset)));
            unranked = unranked || !cell.comparable;
        }
    }
    if (!partial.empty()) {
        notes.push_back(fmt::format("‡ Results for only some of {}{}: {}.", combinedAxes(plan),
                                    unranked ? ", so not ranked against those that have all" : "", someOf(partial)));
    }
    std::vector<std::string> incomplete;
    const bool showsMargins = pivot.view.chart == Chart::Heatmap || pivot.view.chart == Chart::Table;
    for (std::size_t row = 0; showsMargins && !pivot.margins.empty() && row < pivot.rows.size(); ++row) {
        for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
            const auto cells = std::span(pivot.cells).subspan(pivot.offset({row, 0, panel}), pivot.columns.size());
            if (!pivot.margin(row, panel).mean &&
                std::any_of(cells.begin(), cells.end(), [](const Cell& cell) { return cell.reading.has_value(); }) &&
                std::none_of(cells.begin(), cells.end(), [](const Cell& cell) { return cell.pending > 0; })) {
                incomplete.push_back(pivot.rows[row].label());
                break;
            }
        }
    }
    if (!incomplete.empty()) {
        notes.push_back(
            fmt::format("No mean or rank over the networks, for want of a result on some: {}.", someOf(incomplete)));
    }
}

void noteEmptyColumns(const Pivot& pivot, std::vector<std::string>& notes) {
    const bool showsMargins =
        !pivot.margins.empty() && (pivot.view.chart == Chart::Heatmap || pivot.view.chart == Chart::Table);
    std::vector<std::string> empty;
    for (std::size_t panel = 0; showsMargins && panel < pivot.panels.size(); ++panel) {
        for (std::size_t column = 0; column < pivot.columns.size(); ++column) {
            bool any = false;
            for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
                any = any || pivot.cell({row, column, panel}).reading || pivot.cell({row, column, panel}).pending > 0;
            }
            empty.insert(empty.end(), any ? 0 : 1, pivot.columnLabel(column, panel));
        }
    }
    if (!empty.empty()) {
        notes.push_back(fmt::format("The mean leaves out what has no value at all: {}.", someOf(empty)));
    }
}

/// A grid shows each failure in its cell, but a plot would just lack the point or curve.
void noteMissingPoints(const Pivot& pivot, std::vector<std::string>& notes) {
    const Chart chart = pivot.view.chart;
    std::vector<std::string> missing;
    for (std::size_t offset = 0;
         chart != Chart::Heatmap && chart != Chart::Table && chart != Chart::Bars && offset < pivot.cells.size();
         ++offset) {
        if (pivot.cells[offset].trouble && !pivot.cells[offset].reading) {
            missing.push_back(pivot.label(pivot.indexAt(offset)));
        }
    }
    if (!missing.empty()) {
        notes.push_back(fmt::format("Not drawn, as it failed, timed out or was skipped: {}.", someOf(missing)));
    }
}

void noteSupersededColumns(const Pivot& pivot, std::vector<std::string>& notes) {
    const Chart chart = pivot.view.chart;
    const bool sumsUp = chart == Chart::CriticalDifference ||
                        (!pivot.margins.empty() && (chart == Chart::Heatmap || chart == Chart::Table));
    std::set<std::string> titles;
    for (std::size_t panel = 0; sumsUp && panel < pivot.panels.size(); ++panel) {
        for (const std::size_t column : supersededColumns(pivot, panel)) {
            titles.insert(pivot.columns[column].label());
        }
    }
    if (!titles.empty()) {
        notes.push_back(countedOnce({titles.begin(), titles.end()}));
    }
}

void noteTargets(const Pivot& pivot, const Arrangement& plan, std::vector<std::string>& notes) {
    std::set<std::string> targets;
    for (const Setting& setting : plan.settings) {
        const Axes& axes = pivot.table->rows[setting.rows.front()].axes;
        if (axes.task == typedLinkTask && axes.targets.contains("target-link")) {
            targets.insert(printable(fmt::format("'{}' in {}", axes.targets.at("target-link"), axes.network)));
        }
    }
    if (!targets.empty()) {
        const auto isLow = [](const Cell& cell) { return cell.reading && cell.reading->value < 0.45; };
        const bool low = pivot.view.values == View().values && pivot.panels.front().combine == Combine::Mean &&
                         std::ranges::any_of(pivot.cells, isLow);
        notes.push_back(fmt::format("The links predicted are {}.{}", someOf({targets.begin(), targets.end()}),
                                    low ? " Non-links are drawn near their heads, so an AUC can be below 0.5." : ""));
    }
}

void noteOddMeasures(const Pivot& pivot, const Arrangement& plan, std::vector<std::string>& notes) {
    static const std::set<std::string> byThreshold{"precision", "recall", "f1", "accuracy", "fallout", "miss"};
    const std::vector<std::string>& values = pivot.view.values;
    const bool thresholded = std::ranges::any_of(values, [](const auto& id) { return byThreshold.contains(id); });
    const bool retrieves = std::ranges::any_of(values, [](const auto& id) { return id.starts_with("retrieval_at_"); });
    if (!thresholded && !retrieves) {
        return;
    }
    std::set<std::uint32_t> findNothing;
    std::set<int> retrievalNodes;
    for (const Setting& setting : plan.settings) {
        for (const std::size_t index : setting.rows) {
            const ResultRow& row = pivot.table->rows[index];
            if (thresholded && row.metrics.contains("recall") && row.metrics.at("recall") == 0) {
                findNothing.insert(pivot.table->positions[index][Axis::Method]);
            }
            if (retrieves && row.retrievalNodes > 0) {
                retrievalNodes.insert(row.retrievalNodes);
            }
        }
    }
    if (!findNothing.empty()) {
        notes.push_back(fmt::format("No test edge reaches the threshold of {}. It is set on training edges, whose "
                                    "scores can count the edge itself.",
                                    methodNames(findNothing, *pivot.table)));
    }
    if (retrievalNodes.size() > 1) {
        notes.push_back(fmt::format("Retrieval covered from {} to {} nodes; run these again with one number to compare "
                                    "them.",
                                    *retrievalNodes.begin(), *retrievalNodes.rbegin()));
    }
}

void noteUnfairRivals(const Pivot& pivot, const Arrangement& plan, std::vector<std::string>& notes) {
    std::set<std::uint32_t> readyMade;
    for (const Setting& setting : plan.settings) {
        if (mayHaveSeenTestEdges(pivot.table->rows[setting.rows.front()].axes)) {
            readyMade.insert(pivot.table->positions[setting.rows.front()][Axis::Method]);
        }
    }
    if (!readyMade.empty()) {
        notes.push_back(fmt::format("Ready-made vectors may have seen the test edges, so the scores of {} may be too "
                                    "high, and are never marked best.",
                                    methodNames(readyMade, *pivot.table)));
    }
    const auto hasValue = [](const Cell& cell) { return cell.reading || cell.pending > 0; };
    if (plan.contrast == Axis::Method && !plan.combined.empty() && std::ranges::none_of(pivot.cells, hasValue)) {
        notes.emplace_back("A difference pairs one variant of each method; keep just those with the filter.");
    }
}

void noteClassesLeftOut(const Pivot& pivot, const Arrangement& plan, std::vector<std::string>& notes) {
    const auto classifies = [&](std::size_t row) { return pivot.table->rows[row].axes.task == nodeClassificationTask; };
    const auto shows = [&](const Setting& setting) { return classifies(setting.rows.front()); };
    if (std::ranges::none_of(plan.settings, shows) &&
        std::ranges::any_of(keptRows(*pivot.table, pivot.view), classifies)) {
        notes.emplace_back("Node classification has no AUC, and is shown by macro-F1 in views of its own.");
    }
}

} // namespace

std::string countedOnce(const std::vector<std::string>& leftOut) {
    return fmt::format("Each network counts once, in its latest version, which leaves out {}.", someOf(leftOut));
}

std::vector<std::string> notesOf(const Pivot& pivot, const Arrangement& plan) {
    const ResultTable& table = *pivot.table;
    std::vector<std::string> notes;
    noteRaisedFractions(pivot, plan, notes);
    noteUnequalSets(pivot, plan, notes);
    noteEmptyColumns(pivot, notes);
    noteMissingPoints(pivot, notes);
    noteSupersededColumns(pivot, notes);
    noteTargets(pivot, plan, notes);
    noteUnfairRivals(pivot, plan, notes);
    noteOddMeasures(pivot, plan, notes);
    if (needsRankedPairs(pivot.view)) {
        noteClassesLeftOut(pivot, plan, notes);
    }
    if (std::any_of(pivot.panels.begin(), pivot.panels.end(),
                    [&](const PivotPanel& panel) { return isShared(panel.quantity, plan); })) {
        notes.emplace_back(
            "All methods share each split, so its time and lost nodes are combined over the repeats alone.");
    }
    for (const AxisName& name : axisNames()) {
        if (!plan.repeatedMethods[name.axis].empty()) {
            notes.push_back(fmt::format("{} does not apply to {}, whose results are repeated.", name.title,
                                        methodNames(plan.repeatedMethods[name.axis], table)));
        }
    }
    if (!plan.omittedMethods.empty()) {
        notes.push_back(
            fmt::format("Left out, as this does not apply to them: {}.", methodNames(plan.omittedMethods, table)));
    }
    const auto hasNegatives = [&](std::string_view kind) {
        return std::ranges::any_of(plan.settings, [&](const Setting& setting) {
            return table.rows[setting.rows.front()].axes.negatives == kind;
        });
    };
    if (hasNegatives(twoHopNegatives)) {
        notes.emplace_back(twoHopWarning);
    }
    if (hasNegatives(heartNegatives)) {
        notes.emplace_back(heartWarning);
        if (pivot.view.chart == Chart::PrecisionRecall) {
            notes.emplace_back("HeaRT has no such curve, since it ranks each edge on its own.");
        }
    }
    const bool namesMethods =
        plan.rows.main == Axis::Method || plan.columns.main == Axis::Method || plan.panels.main == Axis::Method;
    if (!namesMethods && std::any_of(plan.settings.begin(), plan.settings.end(), [&](const Setting& setting) {
            return table.rows[setting.rows.front()].axes.reducedBudget;
        })) {
        notes.emplace_back("Some methods ran on a reduced budget.");
    }
    return notes;
}

} // namespace edgewise
