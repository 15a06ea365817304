#include "analysis/pivot_grid.hpp"

#include "analysis/differences.hpp"
#include "analysis/rank_test.hpp"
#include "analysis/ready_made.hpp"
#include "analysis/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace edgewise {
namespace {

/// Values that read the same are equally good.
void markBest(Grid& grid, const std::vector<bool>& rivals, int direction) {
    const auto mark = [&](std::size_t first, std::size_t last, bool GridCell::* flag) {
        const GridCell* best = nullptr;
        for (std::size_t row = first; row < last; ++row) {
            const GridCell& cell = grid.rows[row].back();
            if (rivals[row] && cell.number &&
                (best == nullptr || direction * *cell.number > direction * *best->number)) {
                best = &cell;
            }
        }
        for (std::size_t row = first; row < last && best != nullptr; ++row) {
            grid.rows[row].back().*flag = rivals[row] && grid.rows[row].back().text == best->text;
        }
    };
    if (direction == 0 || grid.rows.size() < 2) {
        return;
    }
    for (std::size_t first = 0, last = 1; last <= grid.rows.size(); ++last) {
        if (last == grid.rows.size() || grid.startsRowGroup(last)) {
            mark(std::exchange(first, last), last, &GridCell::best);
        }
    }
    if (!grid.rowGroups.empty()) {
        mark(0, grid.rows.size(), &GridCell::shaded);
    }
}

GridCell numberCell(std::optional<double> number, const std::function<std::string(double)>& text) {
    GridCell cell;
    cell.number = number;
    cell.text = number ? text(*number) : cell.text;
    return cell;
}

void addPanel(Grid& grid, const Pivot& pivot, std::size_t panel, const std::vector<Margin>& margins,
              const GridStyle& style) {
    const PivotPanel& shown = pivot.panels[panel];
    std::vector<bool> fair(pivot.rows.size(), true);
    for (std::size_t row = 0; row < fair.size(); ++row) {
        for (std::size_t column = 0; column < pivot.columns.size(); ++column) {
            fair[row] = fair[row] && !mayHaveSeenTestEdges(pivot, {row, column, panel});
        }
    }
    std::vector<bool> rivals = fair;
    const auto add = [&](std::string title, int direction, const std::function<GridCell(std::size_t)>& cellAt) {
        std::string group = pivot.panelTitle(panel);
        if (title.empty()) {
            title = group.empty() ? shown.valueTitle : std::exchange(group, "");
        }
        grid.header.push_back(title);
        grid.columnGroups.push_back(group);
        for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
            grid.rows[row].push_back(cellAt(row));
        }
        markBest(grid, rivals, pivot.rowAxis == Axis::Network ? 0 : direction);
        rivals = fair;
    };
    const auto marginOf = [&](std::size_t row) -> const Margin& { return margins[panel * pivot.rows.size() + row]; };
    for (std::size_t column = 0; column < pivot.columns.size(); ++column) {
        const auto places =
            pivot.view.chart == Chart::Ranking ? placesIn(pivot, column, panel) : std::vector<std::size_t>();
        add(pivot.columns[column].label(), shown.direction(), [&](std::size_t row) {
            rivals[row] = pivot.cell({row, column, panel}).comparable && fair[row];
            GridCell cell = gridCell(pivot, {row, column, panel}, style.decimals);
            if (!places.empty() && places[row] > 0) {
                cell.remark += fmt::format("{}(place {})", cell.remark.empty() ? "" : " ", places[row]);
            }
            return cell;
        });
    }
    if (!pivot.margins.empty() && shown.quantity.kind != Quantity::Kind::Operator) {
        add("Mean", shown.direction(), [&](std::size_t row) {
            GridCell cell =
                numberCell(marginOf(row).mean, [&](double mean) { return shown.text(mean, style.decimals); });
            cell.number = cell.number ? std::optional(shown.shown(*cell.number)) : std::nullopt;
            return cell;
        });
        if (style.meanRank && shown.combine == Combine::Mean && shown.direction() != 0) {
            add("Mean rank", -1, [&](std::size_t row) {
                return numberCell(marginOf(row).rank, [](double rank) { return fmt::format("{:.1f}", rank); });
            });
        }
    }
    if (style.time) {
        add("Time", 0, [&, time = quantityNamed("seconds")](std::size_t row) {
            return numberCell(marginOf(row).seconds, [&](double seconds) { return time.text(seconds, 0); });
        });
    }
}

} // namespace

GridCell gridCell(const Pivot& pivot, CellIndex index, int decimals) {
    const Cell& cell = pivot.cell(index);
    const PivotPanel& panel = pivot.panels[index.panel];
    GridCell shown;
    if (!cell.reading) {
        if (cell.trouble) {
            shown.text = statusName(pivot.table->rows[*cell.trouble].status);
        } else if (cell.ok > 0 && panel.combine == Combine::Mean) {
            shown.text = "undefined";
        }
        shown.remark = cell.marks();
        return shown;
    }
    const Reading& reading = *cell.reading;
    shown.text = panel.text(reading.value, decimals);
    if (panel.quantity.kind != Quantity::Kind::Operator) {
        shown.number = panel.shown(reading.value);
    }
    if (reading.spread && panel.scale != Scale::Error) {
        shown.deviation = reading.spread;
        shown.spread = panel.combine == Combine::Rank ? panel.text(*reading.spread, decimals)
                                                      : panel.quantity.text(*reading.spread, decimals);
    }
    if (panel.combine == Combine::MostFrequent && reading.agreeing < reading.count) {
        shown.remark = fmt::format("({} of {})", reading.agreeing, reading.count);
    } else if (cell.ok < cell.rows.size()) {
        shown.remark = fmt::format("({} of {})", cell.ok, cell.rows.size());
    }
    shown.remark += cell.marks();
    return shown;
}

std::string keyToMarks(const Grid& grid) {
    if (grid.any(&GridCell::shaded)) {
        return " The best of each family is bold, and the best of all is highlighted.";
    }
    return grid.any(&GridCell::best) ? " The best of each column is bold." : "";
}

Grid gridOf(const Pivot& pivot, const GridStyle& style) {
    if (showsTests(pivot.view.chart)) {
        return pivot.view.chart == Chart::Differences ? differencesGrid(pivot) : rankTestGrid(pivot);
    }
    Grid grid;
    grid.header = {pivot.rowAxis ? nameOf(*pivot.rowAxis).title : ""};
    grid.columnGroups = {""};
    for (const Heading& heading : pivot.rows) {
        grid.rows.emplace_back(1).front().text = heading.title.empty() ? "All" : heading.label();
        if (style.families && pivot.hasFamilies()) {
            grid.rowGroups.push_back(heading.family);
        }
    }
    const std::vector<Margin> margins = marginsOf(pivot);
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        addPanel(grid, pivot, panel, margins, style);
    }
    if (std::all_of(grid.columnGroups.begin(), grid.columnGroups.end(),
                    [](const std::string& group) { return group.empty(); })) {
        grid.columnGroups.clear();
    }
    grid.caption = pivot.caption;
    if (!pivot.panels.empty() && pivot.panels.front().scale == Scale::Error) {
        grid.caption += " Shown as " + pivot.panels.front().valueTitle + '.';
    }
    grid.caption += pivot.view.chart == Chart::Table ? keyToMarks(grid) : "";
    grid.footnotes = pivot.notes;
    return grid;
}

} // namespace edgewise
