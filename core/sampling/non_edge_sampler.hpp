// Ways to draw the pairs that stand for "no link". One sampler serves every splitter.
#pragma once

#include "sampling/split.hpp"
#include "sampling/splitter.hpp"

namespace edgewise {

struct NonEdgeRequest {
    /// Non-edges per edge.
    double ratio = 1;
    /// In the closed world a training non-edge is never a test edge. In the open world it may be, as it would in use.
    bool closedWorld = false;
    /// Of a bipartite network, the first node of its right side, and else 0. makeSplit() fills it in.
    Node rightStart = 0;

    /// Whether the two could be linked. On a bipartite network, a non-edge must join the two sides.
    [[nodiscard]] bool allows(Pair pair) const {
        return rightStart == 0 ? pair.u != pair.v : (pair.u < rightStart) != (pair.v < rightStart);
    }

    /// Rounded to the nearest, and at least one.
    [[nodiscard]] std::size_t countFor(std::size_t edgeCount) const;
};

struct NonEdgeSampler {
    Descriptor descriptor;
    /// Adds non-edges, in random order, among the nodes that the edges touch. The graph must have enough.
    Split (*complete)(EdgeSplit edges, NonEdgeRequest, Random&) = nullptr;
};

const std::vector<NonEdgeSampler>& nonEdgeSamplers();

/// The sampler that gives each test edge its own non-edges. Training and validation use uniform ones.
inline constexpr std::string_view heartNegatives = "heart";

/// n(n-1)/2.
constexpr std::size_t pairCount(std::size_t nodes) {
    return nodes * (nodes - 1) / 2;
}

} // namespace edgewise
