// Where each edge stands among the non-edges that it competes with, and the metrics that follow from that. Each is its
// expected value over all orders of a tie, so equal scores for all pairs give exactly what guessing gives.
#pragma once

#include "metrics/measures.hpp"

#include <array>

namespace edgewise {

struct Standing {
    /// How many of the edge's rivals score higher, and how many the same.
    std::size_t above = 0;
    std::size_t tied = 0;
    std::size_t rivals = 0;

    [[nodiscard]] double auc() const;
    [[nodiscard]] double reciprocalRank() const;
    /// The chance that its rank is k or better.
    [[nodiscard]] double hit(std::size_t k) const;
};

inline constexpr std::array<std::size_t, 3> hitsCutoffs{1, 10, 100};
inline constexpr std::array<std::size_t, 2> retrievalCutoffs{10, 100};

/// The ids that a descriptor stands for. Precision may have any k, and is given with 100.
std::vector<std::string> metricIdsOf(const Descriptor& metric);

/// Of every edge among all non-edges; or with `rivals`, of the first edges, each among the non-edges at these places.
std::vector<Standing> standingsOf(const Scores& scores, std::span<const std::vector<int>> rivals = {});

/// mrr, and hits_at_k for each k that some edge could miss.
Metrics rankMetrics(std::span<const Standing> standings);

/// For edges with rivals of their own: the means of each edge's AUC, average precision and ROC curve.
Measures measureEach(std::span<const Standing> standings);

/// `lowest` names each edge's stratum. They come in ascending order, and their weighted mean is the AUC.
std::vector<Stratum> stratified(std::span<const Standing> standings, std::span<const std::size_t> lowest);

/// The edges among the k highest scores, as a share of the most that there could be. There may be no non-edges.
double retrievedShare(const Scores& candidates, std::size_t k);

} // namespace edgewise
