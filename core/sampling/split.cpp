#include "sampling/split.hpp"

#include "graph/pair_order.hpp"
#include "support/error.hpp"

#include <fmt/core.h>

#include <iterator>

namespace edgewise {
namespace {

struct SortedList {
    std::string_view what;
    std::vector<Pair> pairs;
};

std::string spelled(Pair pair, const std::vector<std::string>& names) {
    return fmt::format("({}, {})", names[pair.u], names[pair.v]);
}

SortedList checkedList(std::string_view what, std::vector<Pair> pairs, const std::vector<std::string>& names) {
    if (pairs.empty()) {
        throw InputError(fmt::format("the split has no {}", what));
    }
    for (Pair& pair : pairs) {
        if (pair.u == pair.v) {
            throw InputError(fmt::format("the {} hold the self-loop {}", what, spelled(pair, names)));
        }
        pair = ordered(pair);
    }
    sortPairs(pairs);
    if (const auto repeated = std::adjacent_find(pairs.begin(), pairs.end()); repeated != pairs.end()) {
        throw InputError(fmt::format("the {} hold the pair {} twice", what, spelled(*repeated, names)));
    }
    return {what, std::move(pairs)};
}

void checkDisjoint(const SortedList& a, const SortedList& b, const std::vector<std::string>& names) {
    std::vector<Pair> shared;
    std::set_intersection(a.pairs.begin(), a.pairs.end(), b.pairs.begin(), b.pairs.end(), std::back_inserter(shared));
    if (!shared.empty()) {
        throw InputError(fmt::format("the {} overlap the {}: {} of {} are in both, such as {}; scores on this split "
                                     "would mislead, so make a new one",
                                     a.what, b.what, shared.size(), a.pairs.size(), spelled(shared.front(), names)));
    }
}

} // namespace

void checkSplit(const Split& split, const std::vector<std::string>& names) {
    const SortedList trainEdges = checkedList("training edges", split.train.edges, names);
    const SortedList testEdges = checkedList("test edges", split.test.edges, names);
    const SortedList trainNonEdges = checkedList("training non-edges", split.train.nonEdges, names);
    const SortedList testNonEdges = checkedList("test non-edges", split.test.nonEdges, names);
    checkDisjoint(testEdges, trainEdges, names);
    checkDisjoint(trainNonEdges, trainEdges, names);
    checkDisjoint(testNonEdges, trainEdges, names);
    checkDisjoint(testNonEdges, testEdges, names);
    checkDisjoint(testNonEdges, trainNonEdges, names);
}

} // namespace edgewise
