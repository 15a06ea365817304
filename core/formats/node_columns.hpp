// Which two columns of an edge list hold the ends of its edges.
#pragma once

#include "formats/column_evidence.hpp"

namespace edgewise::formats {

/// Counted from 0.
using Column = std::optional<std::size_t>;

struct Ends {
    std::size_t source = 0;
    std::size_t target = 1;
    /// Whether neither an option nor a heading named them.
    bool guessed = false;
};

struct EndsWanted {
    /// Those that the options name.
    Column source;
    Column target;
    /// Columns that have another use.
    std::set<std::size_t> taken;
    /// Whether the file or the user has said how the two columns relate, so that their names need not be shared.
    bool declared = false;
};

/// Headings propose the ends, and the values may overrule them, with a note or a refusal.
Ends chooseEnds(const Input& input, const Header& header, const ColumnEvidence& evidence, EndsWanted wanted,
                Draft& draft);

} // namespace edgewise::formats
