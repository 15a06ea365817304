// How far a list of missing links can be trusted, judged by its dry run.
#pragma once

#include "prediction/missing_links.hpp"

namespace edgewise {

struct Trust {
    /// Of the dry run's list, or of its lists at all nodes that had an edge hidden.
    std::size_t listed = 0;
    std::size_t found = 0;
    /// The most that any list of this length could have found, and what a random one would on average.
    std::size_t attainable = 0;
    double byChance = 0;
    /// The share of the hidden edges that were candidates.
    double coverage = 0;

    [[nodiscard]] double precision() const {
        return listed == 0 ? 0 : static_cast<double>(found) / static_cast<double>(listed);
    }
};

/// Of the top `count` overall, or of each node's top `count`.
Trust trustIn(const DryRun& dryRun, std::size_t count, bool perNode);

/// Whole sentences on the list of the top `count`, overall or of one node: the precision if there was a dry run, any
/// tie at the list's end, the choice of candidates, and what a score means.
std::vector<std::string> trustStatements(const MissingLinks& links, std::size_t count, std::optional<Node> node);

} // namespace edgewise
