#include "analysis/strata.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace edgewise {
namespace {

constexpr std::string_view degreePrefix = "auc_degree_";
constexpr std::string_view distancePrefix = "auc_distance_";
constexpr std::size_t farthest = 4;
constexpr std::size_t ampleEdges = 30;

std::size_t lowestIn(std::string_view id) {
    return static_cast<std::size_t>(parseInteger(id.substr(id.rfind('_') + 1)).value_or(0));
}

Heading headingOf(std::string_view id) {
    const std::size_t lowest = lowestIn(id);
    Heading heading;
    if (id.starts_with(distancePrefix)) {
        heading.title = fmt::format("{}{} hops", lowest, lowest == farthest ? "+" : "");
    } else {
        heading.title =
            lowest < 2 ? fmt::format("degree {}", lowest) : fmt::format("degree {}–{}", lowest, 2 * lowest - 1);
        heading.number = static_cast<double>(lowest);
    }
    return heading;
}

} // namespace

bool showsStrata(Chart chart) {
    return chart == Chart::ByDegree || chart == Chart::ByDistance;
}

std::vector<std::string> strataIds(const ResultTable& table, const View& view) {
    const bool byDegree = view.chart == Chart::ByDegree;
    std::set<std::size_t> present;
    for (const std::size_t row : keptRows(table, view)) {
        for (const Stratum& stratum : byDegree ? table.rows[row].byDegree : table.rows[row].byDistance) {
            present.insert(stratum.lowest);
        }
    }
    std::vector<std::string> ids(present.size());
    std::ranges::transform(present, ids.begin(), [&](std::size_t lowest) {
        return fmt::format("{}{}", byDegree ? degreePrefix : distancePrefix, lowest);
    });
    return ids;
}

const Stratum* stratumNamed(const ResultRow& row, std::string_view id) {
    if (!id.starts_with(degreePrefix) && !id.starts_with(distancePrefix)) {
        return nullptr;
    }
    const std::vector<Stratum>& strata = id.starts_with(degreePrefix) ? row.byDegree : row.byDistance;
    const auto found = std::ranges::find(strata, lowestIn(id), &Stratum::lowest);
    return found == strata.end() ? nullptr : &*found;
}

void foldStrata(Pivot& pivot) {
    const std::vector<std::string> ids = std::exchange(pivot.view.values, {"auc"});
    const std::vector<Cell> unfolded = pivot.cells;
    pivot.panels.resize(pivot.panels.size() / ids.size());
    for (PivotPanel& panel : pivot.panels) {
        panel.quantity = quantityNamed("auc");
    }
    pivot.columns.resize(ids.size());
    std::ranges::transform(ids, pivot.columns.begin(), headingOf);
    bool anyThin = false;
    for (std::size_t offset = 0; offset < pivot.cells.size(); ++offset) {
        const auto [row, column, panel] = pivot.indexAt(offset);
        Cell& cell = pivot.cells[offset] = unfolded[(column * pivot.panels.size() + panel) * pivot.rows.size() + row];
        std::size_t edges = 0;
        for (const std::size_t result : cell.rows) {
            const Stratum* stratum = stratumNamed(pivot.table->rows[result], ids[column]);
            edges += stratum != nullptr ? stratum->edges : 0;
        }
        if (!cell.reading && cell.ok > 0) {
            cell = {};
        } else if (cell.reading && edges < ampleEdges) {
            cell.comparable = false;
            anyThin = true;
        }
    }
    if (anyThin) {
        pivot.notes.push_back(fmt::format("A hollow point rests on fewer than {} test edges in all.", ampleEdges));
    }
}

} // namespace edgewise
