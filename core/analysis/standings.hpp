// Which rows of a pivot do best. Only those that rest on the same networks are ever compared.
#pragma once

#include "analysis/pivot.hpp"

namespace edgewise {

/// The columns, ascending, of networks that have a later version in the same panel.
std::vector<std::size_t> supersededColumns(const Pivot& pivot, std::size_t panel);

/// The rows that have a value in each of the columns in which any row has one, or will. Superseded columns do not
/// count.
struct Field {
    std::vector<std::size_t> rows;
    std::vector<std::size_t> columns;
};

Field fieldOf(const Pivot& pivot, std::size_t panel);

/// Each row's place in a column: one more than the rows that beat it, or 0 if it cannot be compared.
std::vector<std::size_t> placesIn(const Pivot& pivot, std::size_t column, std::size_t panel);

/// One for each row of each panel.
std::vector<Margin> marginsOf(const Pivot& pivot);

/// Puts the rows into the order that the view asks for. Those that cannot be compared come last.
void orderRows(Pivot& pivot);

/// The rows of a panel that no other beats in both value and time, quickest first.
std::vector<std::size_t> paretoFront(const Pivot& pivot, std::size_t panel);

} // namespace edgewise
