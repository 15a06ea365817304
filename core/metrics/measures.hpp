// Everything that is measured from the scores of edges and non-edges. A higher score means "more likely an edge".
#pragma once

#include "metrics/curve.hpp"
#include "support/descriptor.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace edgewise {

/// Neither list is empty, and all scores are finite.
struct Scores {
    std::vector<double> edges;
    std::vector<double> nonEdges;

    bool operator==(const Scores&) const = default;
};

/// Values by metric id, which is also the column's name in tables: "auc", "average_precision", "precision_at_100".
using Metrics = std::map<std::string, double, std::less<>>;

/// The test edges with a degree or a distance from `lowest` up to the next stratum's, and their AUC against all
/// non-edges.
struct Stratum {
    std::size_t lowest = 0;
    std::size_t edges = 0;
    double auc = 0;

    bool operator==(const Stratum&) const = default;
};

struct Measures {
    Metrics metrics;
    /// False positive rate against true positive rate, thinned to at most 500 points.
    Curve roc;
    /// Recall against precision, thinned likewise.
    Curve precisionRecall;
};

/// P(an edge outscores a non-edge) + P(they tie) / 2.
double areaUnderRoc(const Scores& scores);

/// Measures the test scores. Precision, recall, F1, accuracy, fallout and miss are taken at the `threshold` that is
/// most accurate on the training scores. What is undefined (a k above the number of pairs, a zero denominator) is left
/// out.
Measures measure(const Scores& train, const Scores& test, std::span<const int> precisionAt);

/// In the order of table columns. "precision_at_k" stands for one metric per k.
const std::vector<Descriptor>& metricDescriptors();

} // namespace edgewise
