#include "analysis/summary_table.hpp"

#include "analysis/pivot_grid.hpp"
#include "analysis/view_notes.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

/// One line per distinct message, with the cells that it concerns.
std::vector<std::string> footnotesOf(const Pivot& layout) {
    std::vector<std::string> order;
    std::map<std::string, std::vector<std::string>> places;
    const auto add = [&](const std::string& message, const std::string& place) {
        std::vector<std::string>& list = places[message];
        if (list.empty()) {
            order.push_back(message);
        }
        if (list.empty() || list.back() != place) {
            list.push_back(place);
        }
    };
    for (std::size_t offset = 0; offset < layout.cells.size(); ++offset) {
        const CellIndex at = layout.indexAt(offset);
        const std::string place = layout.rows[at.row].label() + " on " + layout.columns[at.column].label();
        for (const std::size_t index : layout.cell(at).rows) {
            const ResultRow& row = layout.table->rows[index];
            if (!row.message.empty()) {
                add(fmt::format("{}: {}", statusName(row.status), row.message), place);
            }
            for (const std::string& note : row.notes) {
                add(note, place);
            }
        }
    }
    for (std::string& message : order) {
        const std::vector<std::string>& list = places[message];
        message = fmt::format("{}{}: {}", list.front(),
                              list.size() > 1 ? " and " + counted(list.size() - 1, "other") : "", message);
    }
    return order;
}

} // namespace

std::string summaryTable(std::span<const ResultRow> table, std::string_view value, Markup markup) {
    View view;
    view.values = {std::string(value)};
    const Pivot layout = pivot(std::make_shared<ResultTable>(tabulate({table.begin(), table.end()})), view);
    Grid grid = gridOf(layout, {.decimals = 4, .families = false, .meanRank = false, .time = true});
    grid.caption =
        quantityNamed(value).title + ": mean and standard deviation over repeats. Time is the mean per split.";
    std::erase(grid.footnotes, heartWarning); // the rows' own notes say it
    const std::vector<std::string> messages = footnotesOf(layout);
    grid.footnotes.insert(grid.footnotes.end(), messages.begin(), messages.end());
    return render(grid, markup);
}

} // namespace edgewise
