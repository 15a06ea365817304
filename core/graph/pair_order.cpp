#include "graph/pair_order.hpp"

#include "support/sorting.hpp"

#include <numeric>

namespace edgewise {

void sortPairs(std::vector<Pair>& pairs) {
    std::vector<std::uint64_t> keys(pairs.size());
    std::ranges::transform(pairs, keys.begin(), [](Pair pair) { return std::uint64_t{pair.u} << 32 | pair.v; });
    sortAscending(keys);
    std::ranges::transform(keys, pairs.begin(), [](std::uint64_t key) {
        return Pair{static_cast<Node>(key >> 32), static_cast<Node>(key)};
    });
}

// A counting sort by the second node, and then a stable one by the first.
std::vector<PlacedPair> sortedWithPlaces(std::span<const Pair> pairs, Node nodeCount) {
    std::vector<std::size_t> nextOfU(std::size_t{nodeCount} + 1);
    std::vector<std::size_t> nextOfV(nextOfU);
    for (const auto [u, v] : pairs) {
        ++nextOfU[u + 1];
        ++nextOfV[v + 1];
    }
    std::partial_sum(nextOfU.begin(), nextOfU.end(), nextOfU.begin());
    std::partial_sum(nextOfV.begin(), nextOfV.end(), nextOfV.begin());
    std::vector<PlacedPair> byV(pairs.size());
    for (std::size_t place = 0; place < pairs.size(); ++place) {
        byV[nextOfV[pairs[place].v]++] = {pairs[place], place};
    }
    std::vector<PlacedPair> sorted(pairs.size());
    for (const PlacedPair& entry : byV) {
        sorted[nextOfU[entry.pair.u]++] = entry;
    }
    return sorted;
}

} // namespace edgewise
