#include "analysis/caption.hpp"

#include "analysis/combining.hpp"
#include "analysis/standings.hpp"
#include "analysis/strata.hpp"
#include "sampling/non_edge_sampler.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

std::string listed(std::vector<std::string> parts) {
    if (parts.size() < 2) {
        return parts.empty() ? "" : parts.front();
    }
    const std::string last = parts.back();
    parts.pop_back();
    return joined(parts, ", ") + " and " + last;
}

std::string methodNames(const std::set<std::uint32_t>& methods, const ResultTable& table) {
    std::vector<std::string> names;
    names.reserve(methods.size());
    for (const std::uint32_t method : methods) {
        names.push_back(table.levels[Axis::Method][method].title);
    }
    return someOf(names);
}

/// "5 networks and 3 classifiers".
std::string combinedAxes(const Arrangement& plan) {
    std::vector<std::string> parts;
    for (const Axis axis : plan.combined) {
        const bool byFamily =
            plan.rows.main == Axis::Family || plan.columns.main == Axis::Family || plan.panels.main == Axis::Family;
        if (axis == Axis::Method && byFamily) {
            parts.emplace_back("each family's methods");
            continue;
        }
        const bool methodsOwn = axis == Axis::Parameters || axis == Axis::Grid;
        parts.push_back((methodsOwn ? "their" : grouped(plan.present[axis].size())) + ' ' + nameOf(axis).plural);
    }
    return listed(parts);
}

std::string howCombined(const Pivot& pivot, const Arrangement& plan) {
    const auto [fewest, most] =
        std::minmax_element(plan.settings.begin(), plan.settings.end(),
                            [](const auto& a, const auto& b) { return a.rows.size() < b.rows.size(); });
    const std::string repeats =
        (fewest->rows.size() < most->rows.size() ? "up to " : "") + counted(most->rows.size(), "repeat");
    const Combine how = pivot.panels.front().combine;
    std::string over = plan.combined.empty() ? repeats : combinedAxes(plan);
    if (!plan.combined.empty()) {
        over += how == Combine::MostFrequent ? " with " + repeats + " each" : ", each the mean of " + repeats;
    }
    const Chart chart = pivot.view.chart;
    const bool spread =
        (chart == Chart::Bars || chart == Chart::Lines || chart == Chart::Table || showsStrata(chart)) &&
        std::any_of(pivot.cells.begin(), pivot.cells.end(),
                    [](const Cell& cell) { return cell.reading && cell.reading->spread; });
    switch (how) {
    case Combine::Rank:
        return plan.combined.empty() ? fmt::format("1 is best, by the mean over {}", over)
                                     : fmt::format("1 is best; mean rank over {}", over);
    case Combine::Deviation:
        return "standard deviation over " + over;
    case Combine::Sum:
        return "sum over " + over;
    case Combine::MostFrequent:
        return "most frequent over " + over;
    case Combine::Mean:
    case Combine::Difference:
        break;
    }
    return (spread ? "mean and standard deviation over " : "mean over ") + over;
}

/// The settings that all results share, where the reader could not take them for granted.
std::string fixedSettings(const Pivot& pivot, const Arrangement& plan) {
    static const std::set always{Axis::Method,   Axis::Dimension,  Axis::Network,  Axis::Splitter, Axis::TrainFraction,
                                 Axis::Operator, Axis::Classifier, Axis::Protocol, Axis::Mode,     Axis::PairFraction};
    std::vector<std::string> parts;
    for (const AxisName& name : axisNames()) {
        const Axis axis = name.axis;
        const bool placed = plan.rows.main == axis || plan.columns.main == axis || plan.panels.main == axis;
        const bool narrowed = pivot.view.filters.contains(name.id) && pivot.table->levels[axis].size() > 1;
        const bool unusual = axis == Axis::Negatives && plan.present[axis].size() == 1 &&
                             pivot.table->levels[axis][*plan.present[axis].begin()].id != "uniform";
        if (plan.present[axis].size() == 1 && !placed && plan.contrast != axis &&
            (narrowed || unusual || always.contains(axis))) {
            const Level& level = pivot.table->levels[axis][*plan.present[axis].begin()];
            const bool bare = axis == Axis::Splitter || axis == Axis::Operator || axis == Axis::Classifier ||
                              axis == Axis::Negatives || axis == Axis::Protocol || axis == Axis::Mode ||
                              axis == Axis::Task;
            parts.push_back(bare ? lowerCased(name.title) + ": " + level.title : level.title);
        }
    }
    return joined(parts, "; ");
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

void noteClassesLeftOut(const Pivot& pivot, const Arrangement& plan, std::vector<std::string>& notes) {
    const auto classifies = [&](std::size_t row) { return pivot.table->rows[row].axes.task == nodeClassificationTask; };
    const auto shows = [&](const Setting& setting) { return classifies(setting.rows.front()); };
    if (std::ranges::none_of(plan.settings, shows) &&
        std::ranges::any_of(keptRows(*pivot.table, pivot.view), classifies)) {
        notes.emplace_back("Node classification has no AUC, and is shown by macro-F1 in views of its own.");
    }
}

/// What a chart does with the values, where the reader could not tell.
std::string keyTo(const Pivot& pivot) {
    const std::string& reference = pivot.view.reference;
    const auto named = std::ranges::find(pivot.rows, reference, &Heading::id);
    switch (pivot.view.chart) {
    case Chart::TradeOff:
        return " The dashed line is the Pareto front: nothing is both better and quicker than a point on it.";
    case Chart::ByDegree:
        return " Test edges are grouped by the lesser training degree of their ends (1, 2–3, 4–7 and so on), and each "
               "group is ranked against all non-edges.";
    case Chart::ByDistance:
        return " Test edges are grouped by how far apart their ends are in the training graph, and each group is "
               "ranked against all non-edges.";
    case Chart::Ranking:
        return " The best of each column is on top; the order is not tested.";
    case Chart::Differences:
        return fmt::format(" Each minus {}, with the 95% interval of the corrected resampled t-test, not adjusted for "
                           "the number of tests.",
                           reference.empty() ? "the best of its column"
                                             : (named != pivot.rows.end() ? named->title : printable(reference)));
    case Chart::CriticalDifference:
        return " Ranks are averaged over the networks. A group joins methods that Wilcoxon's test, with Holm's "
               "adjustment, does not tell apart at 5%.";
    default:
        return "";
    }
}

} // namespace

std::string someOf(std::vector<std::string> names) {
    if (const std::size_t count = names.size(); count > 3) {
        names.resize(2);
        names.push_back(counted(count - 2, "other"));
    }
    const bool commas = std::any_of(names.begin(), names.end(),
                                    [](const std::string& name) { return name.find(',') != std::string::npos; });
    return commas ? joined(names, "; ") : listed(names);
}

std::string countedOnce(const std::vector<std::string>& leftOut) {
    return fmt::format("Each network counts once, in its latest version, which leaves out {}.", someOf(leftOut));
}

std::string valueTitleOf(const PivotPanel& panel, const Pivot& pivot, const Arrangement& plan) {
    const std::string& title = panel.quantity.title;
    const auto levelTitle = [&](const std::string& id) {
        const auto& levels = pivot.table->levels[*plan.contrast];
        const auto found =
            std::find_if(levels.begin(), levels.end(), [&](const Level& level) { return level.id == id; });
        return found == levels.end() ? id : found->title;
    };
    switch (panel.combine) {
    case Combine::Deviation:
        return title + ", s.d.";
    case Combine::Sum:
        return title + ", total";
    case Combine::Rank:
        return title + ", rank";
    case Combine::Difference:
        return fmt::format("{}, {} minus {}", title, levelTitle(pivot.view.contrast.to),
                           levelTitle(pivot.view.contrast.from));
    case Combine::Mean:
    case Combine::MostFrequent:
        break;
    }
    return panel.scale == Scale::Error ? fmt::format("−log₁₀(1 − {})", title) : title;
}

std::string captionOf(const Pivot& pivot, const Arrangement& plan) {
    std::vector<std::string> titles;
    for (const PivotPanel& panel : pivot.panels) {
        const bool inTitle = panel.combine == Combine::Difference || panel.combine == Combine::Rank;
        const std::string& title = inTitle ? panel.valueTitle : panel.quantity.title;
        if (std::count(titles.begin(), titles.end(), title) == 0) {
            titles.push_back(title);
        }
    }
    std::string caption = fmt::format("{}: {}.", listed(titles), howCombined(pivot, plan));
    if (pivot.view.chart == Chart::Roc || pivot.view.chart == Chart::PrecisionRecall) {
        caption = "Curves and " + caption;
    }
    caption += keyTo(pivot);
    const std::string fixed = fixedSettings(pivot, plan);
    return fixed.empty() ? caption : fmt::format("{} Throughout: {}.", caption, fixed);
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
