// The two sides of a bipartite network. They are marked in the nodes' names, so that they outlast every export.
#pragma once

#include "graph/network.hpp"

namespace edgewise {

inline constexpr std::string_view leftMark = "left:";
inline constexpr std::string_view rightMark = "right:";

/// The first node of the right side; all before it are on the left. 0 unless every name has a mark and every edge
/// joins the two sides.
inline Node rightSideStart(const Network& network) {
    const auto& names = network.names;
    const auto right = std::ranges::find_if_not(names, [](const auto& name) { return name.starts_with(leftMark); });
    if (right == names.end() ||
        !std::all_of(right, names.end(), [](auto& name) { return name.starts_with(rightMark); })) {
        return 0;
    }
    const auto start = static_cast<Node>(right - names.begin());
    for (Node u = 0; u < network.graph.nodeCount(); ++u) {
        const auto others = network.graph.neighbours(u);
        if (!others.empty() && (u < start ? others.front() < start : others.back() >= start)) {
            return 0;
        }
    }
    return start;
}

} // namespace edgewise
