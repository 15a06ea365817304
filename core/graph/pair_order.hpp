// Puts long lists of pairs in ascending order quickly.
#pragma once

#include "graph/graph.hpp"

namespace edgewise {

void sortPairs(std::vector<Pair>& pairs);

struct PlacedPair {
    Pair pair;
    /// Where it stood in the list.
    std::size_t place = 0;
};

/// Equal pairs keep their order.
std::vector<PlacedPair> sortedWithPlaces(std::span<const Pair> pairs, Node nodeCount);

} // namespace edgewise
