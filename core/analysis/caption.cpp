#include "analysis/caption.hpp"

#include "analysis/strata.hpp"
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

} // namespace edgewise
