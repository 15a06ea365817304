#include "analysis/contest.hpp"

#include "analysis/standings.hpp"
#include "experiment/typed_tasks.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace edgewise {
namespace {

/// For each row, the columns in which it has a value from as many repeats as any row has.
std::vector<std::vector<std::size_t>> completeColumns(const Pivot& all) {
    std::vector<std::vector<std::size_t>> complete(all.rows.size());
    for (std::size_t column = 0; column < all.columns.size(); ++column) {
        std::vector<std::vector<int>> repeats(all.rows.size());
        for (std::size_t row = 0; row < all.rows.size(); ++row) {
            for (const std::size_t result : all.cell({row, column}).rows) {
                if (all.panels.front().quantity.of(all.table->rows[result])) {
                    repeats[row].push_back(all.table->rows[result].axes.repeat);
                }
            }
        }
        const std::vector<int> most = std::ranges::max(repeats, {}, &std::vector<int>::size);
        for (std::size_t row = 0; row < all.rows.size(); ++row) {
            if (!most.empty() && repeats[row] == most) {
                complete[row].push_back(column);
            }
        }
    }
    return complete;
}

/// Of the sets of networks that some method has completed, the one that keeps the most cells. Baselines run everywhere
/// and unasked, so they make no field of their own.
Field largestField(const Pivot& all) {
    const std::vector<std::vector<std::size_t>> complete = completeColumns(all);
    const auto size = [&](const Field& field) {
        const auto isMethod = [&](std::size_t row) { return all.rows[row].family != baselineFamily; };
        return std::ranges::count_if(field.rows, isMethod) * std::ssize(field.columns);
    };
    Field best;
    for (const std::vector<std::size_t>& columns : std::set(complete.begin(), complete.end())) {
        Field field{.columns = columns};
        for (std::size_t row = 0; row < complete.size(); ++row) {
            if (std::ranges::includes(complete[row], columns)) {
                field.rows.push_back(row);
            }
        }
        if (field.rows.size() > 1 && size(field) > size(best)) {
            best = std::move(field);
        }
    }
    return best;
}

std::vector<std::string> labelsBut(const std::vector<Heading>& headings, const std::vector<std::size_t>& kept) {
    std::vector<std::string> labels;
    for (std::size_t place = 0; place < headings.size(); ++place) {
        if (!std::ranges::binary_search(kept, place)) {
            labels.push_back(headings[place].label());
        }
    }
    return labels;
}

} // namespace

const Axes& Contest::axesOf(std::size_t row) const {
    return pivot.table->rows[pivot.cell({row}).rows.front()].axes;
}

std::vector<std::vector<std::size_t>> groupsBySetting(const ResultTable& table) {
    std::map<Coordinates, std::vector<std::size_t>> bySetting;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        Coordinates setting = table.positions[row];
        for (const AxisName& name : axisNames()) {
            setting[name.axis] = name.axis <= Axis::Network || name.axis == Axis::Repeat ? 0 : setting[name.axis];
        }
        bySetting[setting].push_back(row);
    }
    // Of equal groups, one with an AUC comes first, since that is what the first view shows.
    std::multimap<std::pair<std::ptrdiff_t, bool>, std::vector<std::size_t>, std::greater<>> bySize;
    for (auto& [setting, rows] : bySetting) {
        const auto finished =
            std::ranges::count(rows, Status::Ok, [&](std::size_t row) { return table.rows[row].status; });
        const bool hasAuc = table.rows[rows.front()].axes.task != nodeClassificationTask;
        bySize.emplace(std::pair(finished, hasAuc), std::move(rows));
    }
    std::vector<std::vector<std::size_t>> groups;
    groups.reserve(bySize.size());
    for (auto& [size, rows] : bySize) {
        groups.push_back(std::move(rows));
    }
    return groups;
}

std::optional<Contest> contestAmong(const TablePointer& table, const std::vector<std::size_t>& rows,
                                    const std::string& metric) {
    View view;
    view.values = {metric};
    for (const std::size_t row : rows) {
        view.only.push_back(table->rows[row].key);
    }
    const Pivot all = pivot(table, view);
    const Field field = largestField(all);
    if (field.rows.empty()) {
        return std::nullopt;
    }
    view.only.clear();
    for (const std::size_t row : field.rows) {
        for (const std::size_t column : field.columns) {
            for (const std::size_t result : all.cell({row, column}).rows) {
                view.only.push_back(table->rows[result].key);
            }
        }
    }
    if (view.only.size() == table->rows.size()) {
        view.only.clear();
    }
    Contest contest;
    contest.pivot = pivot(table, view);
    contest.otherMethods = labelsBut(all.rows, field.rows);
    contest.otherNetworks = labelsBut(all.columns, field.columns);
    const auto& cells = contest.pivot.cells;
    if (!std::ranges::all_of(cells, [](const Cell& cell) { return cell.reading && cell.single; })) {
        return std::nullopt;
    }
    contest.means.resize(contest.pivot.rows.size());
    contest.seconds = contest.means;
    const auto networks = static_cast<double>(contest.pivot.columns.size());
    for (std::size_t offset = 0; offset < cells.size(); ++offset) {
        contest.means[contest.pivot.indexAt(offset).row] += cells[offset].reading->value / networks;
        contest.seconds[contest.pivot.indexAt(offset).row] += cells[offset].seconds.value_or(0) / networks;
    }
    contest.order.resize(contest.means.size());
    std::iota(contest.order.begin(), contest.order.end(), 0);
    std::ranges::stable_sort(contest.order, std::greater(), [&](std::size_t row) { return contest.means[row]; });
    return contest;
}

} // namespace edgewise
