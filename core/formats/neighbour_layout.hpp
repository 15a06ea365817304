// Where a row of an adjacency list has its node and that node's neighbours.
#pragma once

#include "formats/header.hpp"

#include <limits>

namespace edgewise::formats {

struct NeighbourLayout {
    /// Columns, counted from 0. The neighbours stand from `first` up to, but not including, `end`.
    std::size_t node = 0;
    std::size_t first = 1;
    std::size_t end = std::numeric_limits<std::size_t>::max();
    /// What stands between the neighbours, if one field holds them all.
    std::optional<char> listMark;
    /// Whether the first neighbour shares the node's field, as in "0: 5, 6, 7".
    bool afterColon = false;

    /// Whether the node comes first, and every other field is one neighbour.
    [[nodiscard]] bool isPlain() const;
    void addRow(const Rows& row, Draft& draft) const;
};

/// Plain unless the sample shows another. A table that could as well be an edge list is refused.
NeighbourLayout neighbourLayout(const Input& input, const Header& header);

/// The comma or semicolon at which the cells of `lists` fall into names such as `nodes` has, if they do. Where the rows
/// are only the first of a file, few of those names may have come yet, and `anyNumbers` lets numbers pass for them.
std::optional<char> findListMark(SampleRows rows, std::size_t nodes, std::size_t lists, bool anyNumbers);

} // namespace edgewise::formats
