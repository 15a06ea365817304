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
std::vector<std::size_t> ascendingPlaces(std::span<const Pair> pairs, Node nodeCount) {
    std::vector<std::size_t> places(pairs.size());
    std::vector<std::size_t> sorted(pairs.size());
    std::iota(places.begin(), places.end(), 0);
    for (const Node Pair::* end : {&Pair::v, &Pair::u}) {
        std::vector<std::size_t> next(std::size_t{nodeCount} + 1);
        for (const Pair& pair : pairs) {
            ++next[pair.*end + 1];
        }
        std::partial_sum(next.begin(), next.end(), next.begin());
        for (const std::size_t place : places) {
            sorted[next[pairs[place].*end]++] = place;
        }
        places.swap(sorted);
    }
    return places;
}

} // namespace edgewise
