// The measures of node classification and of typed link prediction.
#pragma once

#include "metrics/class_report.hpp"
#include "metrics/measures.hpp"

namespace edgewise {

/// For each node, indices of classes.
using ClassLists = std::vector<std::vector<int>>;

struct ClassCounts {
    std::size_t hits = 0;
    std::size_t falseAlarms = 0;
    std::size_t misses = 0;

    /// Whether the class is among the truth or the predictions.
    [[nodiscard]] bool occurs() const { return hits + falseAlarms + misses > 0; }
    /// 0 if it does not occur.
    [[nodiscard]] double f1() const;
};

std::vector<ClassCounts> countByClass(const ClassLists& truth, const ClassLists& predicted, std::size_t classes);
/// The mean over the classes that occur.
double macroF1(std::span<const ClassCounts> counts);
/// From the pooled counts.
double microF1(std::span<const ClassCounts> counts);

/// The mean over all links of 1 / its rank among itself and the non-links of its head. Each order of a tie counts
/// alike. A head without non-links is left out; if all are, the result is NaN.
double meanReciprocalRank(std::span<const Scores> heads);

/// HNE's: the mean over heads with a link of 1 / the rank of the best one, which wins any tie.
double bestLinkReciprocalRank(std::span<const Scores> heads);

/// HNE's AUC: the mean of the shares of links above 0 and of non-links not above it.
double balancedAccuracy(const Scores& scores);

const std::vector<Descriptor>& typedMetricDescriptors();

} // namespace edgewise
