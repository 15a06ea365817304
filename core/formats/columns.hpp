// Which columns of an edge list hold the nodes and the times.
#pragma once

#include "formats/header.hpp"

namespace edgewise::formats {

/// Counted from 0.
struct Columns {
    std::size_t source = 0;
    std::size_t target = 1;
    std::optional<std::size_t> time;
    /// Where a zero may mean that the row is no edge. Such rows are left out only if the options name the column.
    std::optional<std::size_t> mark;
    /// Whether that column has 1 and -1, so that -1 says what 0 does elsewhere.
    bool marksBySign = false;
    /// How many a row usually has.
    std::size_t width = 2;
};

/// Whether the column says only yes and no, as 1 and 0 or in words.
bool isBinary(SampleRows rows, std::size_t column);

/// Also tells the draft what the other columns and a KONECT header say.
Columns chooseColumns(const Input& input, const Header& header, Draft& draft);

} // namespace edgewise::formats
