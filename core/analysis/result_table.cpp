#include "analysis/result_table.hpp"

#include "analysis/versions.hpp"
#include "experiment/catalogue.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>
#include <unordered_map>

namespace edgewise {
namespace {

std::vector<std::string> metricsOf(const std::vector<ResultRow>& rows) {
    std::set<std::string> present;
    for (const ResultRow& row : rows) {
        for (const auto& [id, value] : row.metrics) {
            present.insert(id);
        }
    }
    // A descriptor whose id ends in "_k" stands for one metric per number; the shorter number is the smaller.
    const auto rank = [](const std::string& id) {
        const auto& known = descriptors(ComponentKind::Metric);
        const std::string pattern = id.substr(0, id.find_last_not_of("0123456789") + 1) + 'k';
        const auto found = std::find_if(known.begin(), known.end(), [&](const Descriptor& descriptor) {
            return descriptor.id == id || descriptor.id == pattern;
        });
        return std::tuple(found - known.begin(), id.size(), id);
    };
    std::vector<std::string> ids(present.begin(), present.end());
    std::sort(ids.begin(), ids.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return ids;
}

/// Tuning and lock-free training apply to every row of a method that has used them, whether or not it usually can.
std::set<std::string> methodsSwitchedOn(Axis axis, const std::vector<ResultRow>& rows) {
    std::set<std::string> methods;
    for (std::size_t row = 0; (axis == Axis::Tune || axis == Axis::LockFree) && row < rows.size(); ++row) {
        if (levelId(axis, rows[row].axes) == "true") {
            methods.insert(rows[row].axes.method);
        }
    }
    return methods;
}

void placeOn(Axis axis, ResultTable& table) {
    std::unordered_map<std::string, std::uint32_t> known;
    // The last row of each level, since a network goes by the last name that it was given.
    std::vector<std::size_t> examples;
    const std::set<std::string> switchedOn = methodsSwitchedOn(axis, table.rows);
    const std::vector<std::string> marks = versionMarks(axis, table.rows);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const Axes& axes = table.rows[row].axes;
        std::uint32_t& level = table.positions[row][axis] = noLevel;
        auto id = levelId(axis, axes);
        id = !id && switchedOn.contains(axes.method) ? "false" : id;
        if (id) {
            id->append(axis == Axis::Method ? axes.family : ""); // a file of vectors may be named like a method
            id->append(marks[row]);
            level = known.try_emplace(std::move(*id), static_cast<std::uint32_t>(known.size())).first->second;
            examples.resize(known.size());
            examples[level] = row;
        }
    }
    std::vector<double> ranks(examples.size());
    std::transform(examples.begin(), examples.end(), ranks.begin(),
                   [&](std::size_t row) { return rankOfLevel(axis, table.rows[row].axes); });
    std::vector<std::uint32_t> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return ranks[a] < ranks[b]; });
    std::vector<std::uint32_t> places(order.size());
    for (std::uint32_t place = 0; place < order.size(); ++place) {
        places[order[place]] = place;
        const std::size_t example = examples[order[place]];
        Level& level = table.levels[axis].emplace_back(levelOf(axis, table.rows[example].axes));
        if (const std::string& mark = marks[example]; !mark.empty()) {
            axis == Axis::Network ? level.id += ':' + mark : level.title += " (revision " + mark + ')';
        }
    }
    for (Coordinates& position : table.positions) {
        position[axis] = position[axis] == noLevel ? noLevel : places[position[axis]];
    }
}

} // namespace

ResultTable tabulate(std::vector<ResultRow> rows) {
    ResultTable table;
    table.rows = std::move(rows);
    table.positions.resize(table.rows.size());
    for (const AxisName& name : axisNames()) {
        placeOn(name.axis, table);
    }
    titleNetworkVersions(table);
    table.metrics = metricsOf(table.rows);
    return table;
}

std::vector<std::size_t> keptRows(const ResultTable& table, const View& view) {
    std::vector<std::size_t> kept(table.rows.size());
    std::iota(kept.begin(), kept.end(), 0);
    if (const std::set only(view.only.begin(), view.only.end()); !only.empty()) {
        std::erase_if(kept, [&](std::size_t row) { return !only.contains(table.rows[row].key); });
    }
    for (const auto& [id, levels] : view.filters) {
        const auto axis = axisNamed(id);
        if (!axis) {
            continue;
        }
        const std::set<std::string, std::less<>> wanted(levels.begin(), levels.end());
        std::vector<bool> passes;
        for (const Level& level : table.levels[*axis]) {
            // A network's bare key stands for all of its sets of labels.
            passes.push_back(wanted.contains(level.id) ||
                             (axis == Axis::Network && wanted.contains(level.id.substr(0, level.id.find(':')))));
        }
        const bool own = axis == Axis::Dimension && wanted.contains(ownDimension);
        std::erase_if(kept, [&](std::size_t row) {
            const std::uint32_t level = table.positions[row][*axis];
            return level != noLevel && !passes[level] && !(own && hasOwnDimension(table.rows[row].axes));
        });
    }
    return kept;
}

std::vector<std::string> shownValues(const ResultTable& table, const View& view) {
    if (!view.values.empty() && view.values != View().values) {
        return view.values;
    }
    const std::vector<std::size_t> kept = keptRows(table, view);
    const auto hasAuc = [&](std::size_t row) { return table.rows[row].axes.task != nodeClassificationTask; };
    return {kept.empty() || std::ranges::any_of(kept, hasAuc) ? "auc" : headlineMetric(table.rows[kept.front()].axes)};
}

} // namespace edgewise
