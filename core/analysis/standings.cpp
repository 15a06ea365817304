#include "analysis/standings.hpp"

#include "analysis/versions.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <numeric>

namespace edgewise {
namespace {

std::optional<double> comparableValue(const Cell& cell) {
    return cell.reading && cell.comparable ? std::optional(cell.reading->value) : std::nullopt;
}

int signOf(const PivotPanel& panel) {
    return panel.direction() < 0 ? -1 : 1;
}

/// Larger is better.
std::vector<std::optional<double>> meritsOf(const Pivot& pivot) {
    std::vector<std::optional<double>> merits(pivot.rows.size());
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        for (std::size_t column = 0; column < pivot.columns.size(); ++column) {
            if (!pivot.view.orderColumn.empty() && pivot.columnLabel(column, panel) == pivot.view.orderColumn) {
                for (std::size_t row = 0; row < merits.size(); ++row) {
                    const auto value = comparableValue(pivot.cell({row, column, panel}));
                    merits[row] = value ? std::optional(signOf(pivot.panels[panel]) * *value) : std::nullopt;
                }
                return merits;
            }
        }
    }
    // Otherwise by the mean over all panels of the first value.
    const std::vector<Margin> margins = marginsOf(pivot);
    std::fill(merits.begin(), merits.end(), 0);
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        const auto own = std::span(margins).subspan(panel * merits.size(), merits.size());
        const bool counts =
            pivot.panels[panel].quantity.id == pivot.panels[0].quantity.id &&
            std::any_of(own.begin(), own.end(), [](const Margin& margin) { return margin.mean.has_value(); });
        for (std::size_t row = 0; counts && row < merits.size(); ++row) {
            merits[row] = merits[row] && own[row].mean
                              ? std::optional(*merits[row] + signOf(pivot.panels[panel]) * *own[row].mean)
                              : std::nullopt;
        }
    }
    return merits;
}

} // namespace

std::vector<std::size_t> supersededColumns(const Pivot& pivot, std::size_t panel) {
    std::map<std::size_t, std::uint32_t> networkOf;
    std::vector<std::uint32_t> networks;
    for (std::size_t column = 0; pivot.columnAxis == Axis::Network && column < pivot.columns.size(); ++column) {
        for (std::size_t row = 0; row < pivot.rows.size() && !networkOf.contains(column); ++row) {
            if (const Cell& cell = pivot.cell({row, column, panel}); !cell.rows.empty()) {
                networks.push_back(networkOf[column] = pivot.table->positions[cell.rows.front()][Axis::Network]);
            }
        }
    }
    const std::vector<std::uint32_t> earlier = earlierVersions(*pivot.table, networks);
    std::vector<std::size_t> columns;
    for (const auto& [column, network] : networkOf) {
        columns.insert(columns.end(), std::ranges::count(earlier, network) > 0 ? 1 : 0, column);
    }
    return columns;
}

Field fieldOf(const Pivot& pivot, std::size_t panel) {
    Field field;
    const std::vector<std::size_t> superseded = supersededColumns(pivot, panel);
    std::vector<std::size_t> filled(pivot.rows.size());
    for (std::size_t column = 0; column < pivot.columns.size(); ++column) {
        if (std::ranges::binary_search(superseded, column)) {
            continue;
        }
        bool any = false;
        for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
            const Cell& cell = pivot.cell({row, column, panel});
            filled[row] += comparableValue(cell) ? 1 : 0;
            any = any || cell.reading || cell.pending > 0;
        }
        field.columns.insert(field.columns.end(), any ? 1 : 0, column);
    }
    for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
        field.rows.insert(field.rows.end(), filled[row] > 0 && filled[row] == field.columns.size() ? 1 : 0, row);
    }
    return field;
}

std::vector<std::size_t> placesIn(const Pivot& pivot, std::size_t column, std::size_t panel) {
    const auto merit = [&](std::size_t row) {
        const auto value = comparableValue(pivot.cell({row, column, panel}));
        return value ? std::optional(signOf(pivot.panels[panel]) * *value) : std::nullopt;
    };
    std::vector<std::size_t> places(pivot.rows.size());
    for (std::size_t row = 0; row < places.size(); ++row) {
        for (std::size_t other = 0; merit(row) && other < places.size(); ++other) {
            places[row] += other == row || merit(other) > merit(row) ? 1 : 0;
        }
    }
    return places;
}

std::vector<Margin> marginsOf(const Pivot& pivot) {
    std::vector<Margin> margins(pivot.rows.size() * pivot.panels.size());
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        const Field field = fieldOf(pivot, panel);
        const auto share = 1 / static_cast<double>(std::max<std::size_t>(field.columns.size(), 1));
        for (const std::size_t column : field.columns) {
            std::vector<double> values;
            values.reserve(field.rows.size());
            for (const std::size_t row : field.rows) {
                values.push_back(signOf(pivot.panels[panel]) * pivot.cell({row, column, panel}).reading->value);
            }
            const std::vector<double> ranks = ranksOf(values);
            for (std::size_t place = 0; place < field.rows.size(); ++place) {
                const Cell& cell = pivot.cell({field.rows[place], column, panel});
                Margin& margin = margins[panel * pivot.rows.size() + field.rows[place]];
                // A rank in a cell may count rivals that lack another network, so it is not what is averaged.
                const bool ranked = pivot.panels[panel].combine == Combine::Rank;
                margin.mean = margin.mean.value_or(0) + share * (ranked ? ranks[place] : cell.reading->value);
                margin.rank = margin.rank.value_or(0) + share * ranks[place];
                margin.seconds = margin.seconds.value_or(0) + share * cell.seconds.value_or(0);
            }
        }
    }
    return margins;
}

void orderRows(Pivot& pivot) {
    if (pivot.view.order == Order::Catalogue) {
        return;
    }
    std::vector<std::size_t> order(pivot.rows.size());
    std::iota(order.begin(), order.end(), 0);
    const std::vector<std::optional<double>> merits = meritsOf(pivot);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        if (pivot.view.order == Order::Name) {
            return lowerCased(pivot.rows[a].label()) < lowerCased(pivot.rows[b].label());
        }
        if (!merits[a] || !merits[b]) {
            return merits[a] && !merits[b];
        }
        return pivot.view.order == Order::BestFirst ? *merits[a] > *merits[b] : *merits[a] < *merits[b];
    });
    std::vector<Cell> cells(pivot.cells.size());
    for (std::size_t offset = 0; offset < cells.size(); ++offset) {
        CellIndex source = pivot.indexAt(offset);
        source.row = order[source.row];
        cells[offset] = std::move(pivot.cells[pivot.offset(source)]);
    }
    pivot.cells = std::move(cells);
    const std::vector<Heading> rows = pivot.rows;
    std::transform(order.begin(), order.end(), pivot.rows.begin(), [&](std::size_t row) { return rows[row]; });
}

std::vector<std::size_t> paretoFront(const Pivot& pivot, std::size_t panel) {
    const auto seconds = [&](std::size_t row) { return *pivot.cell({row, 0, panel}).seconds; };
    const auto merit = [&](std::size_t row) {
        return signOf(pivot.panels[panel]) * pivot.cell({row, 0, panel}).reading->value;
    };
    std::vector<std::size_t> rows = fieldOf(pivot, panel).rows;
    std::stable_sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
        return seconds(a) != seconds(b) ? seconds(a) < seconds(b) : merit(a) > merit(b);
    });
    std::vector<std::size_t> front;
    for (const std::size_t row : rows) {
        if (front.empty() || merit(row) > merit(front.back()) ||
            (merit(row) == merit(front.back()) && seconds(row) == seconds(front.back()))) {
            front.push_back(row);
        }
    }
    return front;
}

} // namespace edgewise
