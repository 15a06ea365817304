// Which methods differ over several networks (Demšar 2006; Benavoli, Corani and Mangili 2016): Friedman's test on
// their ranks, then Wilcoxon's test of each pair with Holm's adjustment.
#pragma once

#include "analysis/grid.hpp"
#include "analysis/pivot.hpp"
#include "analysis/significance.hpp"

namespace edgewise {

struct RankedRow {
    std::size_t row = 0;
    double meanRank = 0;
    /// The adjusted p-value against each entry of the ranking.
    std::vector<double> p;
};

/// The entries first..last of a ranking, no two of which are shown to differ.
struct RankGroup {
    std::size_t first = 0;
    std::size_t last = 0;

    bool operator==(const RankGroup&) const = default;
};

struct RankTest {
    /// The rows that have a value in every column that has any, best first. Empty if they are fewer than two.
    std::vector<RankedRow> ranking;
    std::size_t networks = 0;
    /// Nothing for a single network.
    std::optional<FriedmanTest> friedman;
    /// Those of two or more that lie within no other. One holds all unless Friedman's test is significant.
    std::vector<RankGroup> groups;

    /// "Friedman's test over 6 networks: χ² = 31.2, p < 0.001".
    [[nodiscard]] std::string verdict() const;
};

RankTest rankTestOf(const Pivot& pivot, std::size_t panel);

/// Each row's mean rank, its test against the best, and its groups.
Grid rankTestGrid(const Pivot& pivot);

} // namespace edgewise
