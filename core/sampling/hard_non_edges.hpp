// Non-edges that are harder to tell from edges than uniform ones. Each is a NonEdgeSampler's `complete`.
#pragma once

#include "sampling/non_edge_sampler.hpp"

namespace edgewise {

/// These two draw for training and test alike. If too few such pairs exist, both get fewer, and the split says so.
Split withDegreeCorrectedNonEdges(EdgeSplit edges, NonEdgeRequest request, Random& random);
/// At distance 2 in the training graph; between the sides of a bipartite network, at distance 3.
Split withTwoHopNonEdges(EdgeSplit edges, NonEdgeRequest request, Random& random);

struct HeartSettings {
    std::size_t negativesPerEnd = 250;
    std::size_t mostTestEdges = 2000;
};

/// Replaces a split's test non-edges by each test edge's own.
Split withHeartNonEdges(Split split, NonEdgeRequest request, Random& random, HeartSettings settings = {});

/// On the nodes up to the highest that has a training or a test edge.
Graph trainingGraph(const Split& split);

} // namespace edgewise
