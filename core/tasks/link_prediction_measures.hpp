// All that is measured of a prediction on one split.
#pragma once

#include "tasks/link_prediction.hpp"

namespace edgewise {

/// Asking for more would take gigabytes.
inline constexpr std::size_t mostProbes = 10'000'000;

/// Readies the split for per-node retrieval: draws up to `nodes` of the nodes that have a test edge, fewer if their
/// candidates would be over mostProbes, and lists each with all its non-neighbours. Returns a note that says so.
std::string addProbes(PreparedSplit& split, std::size_t nodes, Key key);

struct LinkMeasures {
    Measures measures;
    /// By the lesser training degree of a test edge's ends, in powers of two.
    std::vector<Stratum> byDegree;
    /// By their distance in the training graph: 2, 3, or 4 for all that are farther.
    std::vector<Stratum> byDistance;
};

LinkMeasures measureLinks(const PreparedSplit& split, const Prediction& prediction, std::span<const int> precisionAt);

} // namespace edgewise
