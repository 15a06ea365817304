// The pairs worth scoring, where there are too many to score them all.
#pragma once

#include "experiment/inputs.hpp"
#include "support/run_context.hpp"

namespace edgewise {

inline constexpr std::size_t candidateBudget = 1'000'000;

/// The pairs that could be linked: a node that can be a head, with one that can be a tail.
struct Scope {
    /// By node. They are the same, or share no node.
    std::vector<bool> heads;
    std::vector<bool> tails;
    /// A sentence for the user, if there is anything to say.
    std::string note;

    [[nodiscard]] bool allows(Pair pair) const {
        return pair.u != pair.v && ((heads[pair.u] && tails[pair.v]) || (heads[pair.v] && tails[pair.u]));
    }
};

/// All pairs; those across a bipartite network; or those with the end types of a typed network's target link type.
Scope scopeOf(const Dataset& dataset);

struct Candidates {
    /// Non-edges within the scope, ordered and ascending.
    std::vector<Pair> pairs;
    /// How many non-edges there are to choose from.
    std::size_t possible = 0;
};

/// Every non-edge if there are at most `budget`. Otherwise each node proposes its share of about that many, and at
/// least ten: two thirds by resource allocation among the nodes two steps away, and the rest by paths of length three.
Candidates candidatesOf(const Graph& graph, const Scope& scope, const RunContext& context,
                        std::size_t budget = candidateBudget);

} // namespace edgewise
