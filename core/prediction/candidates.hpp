// The pairs worth scoring, where there are too many to score them all.
#pragma once

#include "graph/network.hpp"
#include "support/run_context.hpp"

namespace edgewise {

inline constexpr std::size_t candidateBudget = 1'000'000;

struct Candidates {
    /// Non-edges, ordered and ascending. On a bipartite network they join the two sides.
    std::vector<Pair> pairs;
    /// How many non-edges there are to choose from.
    std::size_t possible = 0;
};

/// Every non-edge if there are at most `budget`. Otherwise each node proposes its share of about that many, and at
/// least ten: two thirds by resource allocation among the nodes two steps away, and the rest by paths of length three.
Candidates candidatesOf(const Network& network, const RunContext& context, std::size_t budget = candidateBudget);

} // namespace edgewise
