// Tests of whether a difference between methods is real. All are two-sided.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace edgewise {

inline constexpr double significanceLevel = 0.05;

struct PairedTest {
    /// The 95% confidence interval of the mean difference.
    double low = 0;
    double high = 0;
    double p = 1;
};

/// The corrected resampled t-test (Nadeau and Bengio 2003) of J differences d on shared splits:
/// t = mean(d) / sqrt((1/J + testPerTrain) var(d)), on J - 1 degrees of freedom. Nothing if d has no variance to go by.
std::optional<PairedTest> correctedTTest(std::span<const double> differences, double testPerTrain);

struct FriedmanTest {
    /// 1 is the largest value.
    std::vector<double> meanRanks;
    /// Corrected for ties, on k - 1 degrees of freedom.
    double chiSquared = 0;
    double p = 1;
};

/// For each of k >= 2 methods, its values on the same networks.
FriedmanTest friedmanTest(const std::vector<std::vector<double>>& values);

/// The p-value of Wilcoxon's signed-rank test. Zeros are dropped and ties share their mean rank. It is exact, ties
/// included, for up to 50 differences, and comes from the normal distribution beyond.
double wilcoxonTest(std::span<const double> differences);

/// Holm's step-down adjustment, in the order given.
std::vector<double> holmAdjusted(std::span<const double> p);

/// The fewest networks on which any of this many Wilcoxon tests can be significant after Holm's adjustment.
std::size_t networksNeeded(std::size_t tests);

/// "p = 0.012", "p < 0.001". A value below the level never reads as the level.
std::string pText(double p);

} // namespace edgewise
