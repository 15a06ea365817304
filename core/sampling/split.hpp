// A network's pairs, divided into those to learn from and those to be tested on.
#pragma once

#include "graph/network.hpp"

namespace edgewise {

/// Ordered pairs. Their order in each list decides the folds of cross-validation, so it is part of the split.
struct LabelledPairs {
    std::vector<Pair> edges;
    std::vector<Pair> nonEdges;

    bool operator==(const LabelledPairs&) const = default;
};

struct Split {
    LabelledPairs train;
    LabelledPairs test;
    /// Empty if every test edge is ranked among all test non-edges. Otherwise only the first test edges are ranked,
    /// each among its own: these are their places in `test.nonEdges`.
    std::vector<std::vector<int>> rivals;
    /// How the drawing departed from what was asked, and what a reader of the scores must know.
    std::vector<std::string> notes;

    bool operator==(const Split&) const = default;
};

/// Throws an InputError, naming the pair, if a list is empty, repeats a pair or holds a self-loop, or if two lists
/// share a pair. One overlap is allowed: in the open world a training non-edge may be a test edge.
void checkSplit(const Split& split, const std::vector<std::string>& names);

} // namespace edgewise
