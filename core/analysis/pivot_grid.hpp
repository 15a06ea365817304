// A pivot as a table of text, with the best values marked.
#pragma once

#include "analysis/grid.hpp"
#include "analysis/pivot.hpp"

namespace edgewise {

struct GridStyle {
    int decimals = 3;
    /// Groups methods by family: the best of each is bold, and the best of all is shaded too.
    bool families = true;
    bool meanRank = true;
    bool time = false;
};

/// After the names come each panel's columns, and then its margins. A chart of tests gives their table instead.
Grid gridOf(const Pivot& pivot, const GridStyle& style = {});

/// A sentence to add to the caption where bold and shading can be seen, as a Table's has it.
std::string keyToMarks(const Grid& grid);

/// What a cell shows, or the word for why it shows nothing.
GridCell gridCell(const Pivot& pivot, CellIndex index, int decimals);

} // namespace edgewise
