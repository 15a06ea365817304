// Puts long lists of pairs in ascending order, without comparing them one by one.
#pragma once

#include "graph/graph.hpp"

namespace edgewise {

void sortPairs(std::vector<Pair>& pairs);

/// The places of the pairs in ascending order of the pairs. Equal ones keep their order.
std::vector<std::size_t> ascendingPlaces(std::span<const Pair> pairs, Node nodeCount);

} // namespace edgewise
