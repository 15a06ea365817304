// Every metric is read from one table: for each distinct score, how many edges and non-edges reach it. The table has no
// order within a tie, so no metric can depend on one.
#include "metrics/measures.hpp"

#include "support/sorting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace edgewise {
namespace {

constexpr std::size_t curvePoints = 500;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// How many edges and non-edges score `score` or more.
struct Level {
    double score = infinity;
    double edges = 0;
    double nonEdges = 0;

    [[nodiscard]] double pairs() const { return edges + nonEdges; }
};

/// By falling score. The first level is empty, and the last holds every pair.
using Ranking = std::vector<Level>;

/// Ends with minus infinity, which saves the merge its bounds checks.
std::vector<double> descending(const std::vector<double>& scores) {
    if (scores.empty() || !std::all_of(scores.begin(), scores.end(), [](double s) { return std::isfinite(s); })) {
        throw std::invalid_argument("metrics need finite scores of both edges and non-edges");
    }
    std::vector<double> sorted(scores.size() + 1, -infinity);
    std::ranges::copy(scores, sorted.begin());
    sortDescending(sorted);
    return sorted;
}

Ranking rank(const Scores& scores) {
    const std::vector<double> edges = descending(scores.edges);
    const std::vector<double> nonEdges = descending(scores.nonEdges);
    Ranking levels(1);
    levels.reserve(edges.size() + nonEdges.size());
    std::size_t i = 0;
    std::size_t j = 0;
    while (i + j < scores.edges.size() + scores.nonEdges.size()) {
        const double score = std::max(edges[i], nonEdges[j]);
        const bool isEdge = edges[i] == score;
        i += isEdge ? 1 : 0;
        j += isEdge ? 0 : 1;
        if (score != levels.back().score) {
            levels.emplace_back();
        }
        levels.back() = {score, static_cast<double>(i), static_cast<double>(j)};
    }
    return levels;
}

double areaUnderRoc(const Ranking& levels) {
    double area = 0;
    for (std::size_t i = 1; i < levels.size(); ++i) {
        area += (levels[i].nonEdges - levels[i - 1].nonEdges) * (levels[i].edges + levels[i - 1].edges) / 2;
    }
    return area / (levels.back().edges * levels.back().nonEdges);
}

double averagePrecision(const Ranking& levels) {
    double sum = 0;
    for (std::size_t i = 1; i < levels.size(); ++i) {
        sum += (levels[i].edges - levels[i - 1].edges) * levels[i].edges / levels[i].pairs();
    }
    return sum / levels.back().edges;
}

/// A tie that straddles k gives the places that it fills its own share of edges.
double precisionAmongTop(const Ranking& levels, double k) {
    const auto tie = std::partition_point(levels.begin(), levels.end(), [&](const Level& l) { return l.pairs() < k; });
    const Level& above = *(tie - 1);
    return std::lerp(above.edges, tie->edges, (k - above.pairs()) / (tie->pairs() - above.pairs())) / k;
}

/// Pairs at or above the result are called edges. Of equally accurate cuts the highest is taken. If calling every pair
/// the same is more accurate than any cut, the threshold is the lowest score, or just above the highest.
double mostAccurateThreshold(const Ranking& levels) {
    const auto gain = [](const Level& level) { return level.edges - level.nonEdges; };
    const auto best = std::max_element(levels.begin() + 1, levels.end(),
                                       [&](const Level& a, const Level& b) { return gain(a) < gain(b); });
    if (gain(*best) < 0) {
        return std::nextafter(levels[1].score, infinity);
    }
    if (best + 1 == levels.end()) {
        return best->score;
    }
    const double below = (best + 1)->score;
    return std::max(std::midpoint(below, best->score), std::nextafter(below, infinity));
}

void addDecisionMetrics(const Ranking& levels, double threshold, Metrics& metrics) {
    const Level& called =
        *(std::partition_point(levels.begin(), levels.end(), [&](const Level& l) { return l.score >= threshold; }) - 1);
    const Level& all = levels.back();
    if (called.pairs() > 0) {
        metrics["precision"] = called.edges / called.pairs();
    }
    metrics["recall"] = called.edges / all.edges;
    metrics["f1"] = 2 * called.edges / (called.pairs() + all.edges);
    metrics["accuracy"] = (called.edges + all.nonEdges - called.nonEdges) / all.pairs();
    metrics["fallout"] = called.nonEdges / all.nonEdges;
    metrics["miss"] = (all.edges - called.edges) / all.edges;
    metrics["threshold"] = threshold;
}

CurvePoint point(double x, double y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

Curve rocCurve(const Ranking& levels) {
    Curve curve;
    curve.reserve(levels.size());
    for (const Level& level : levels) {
        curve.push_back(point(level.nonEdges / levels.back().nonEdges, level.edges / levels.back().edges));
    }
    return thinned(curve, curvePoints);
}

/// Through a tie the counts grow in proportion, so precision follows a hyperbola: a straight line would flatter the
/// method (Davis and Goadrich 2006).
Curve precisionRecallCurve(const Ranking& levels) {
    const double allEdges = levels.back().edges;
    Curve curve{point(0, levels[1].edges / levels[1].pairs())};
    curve.reserve(levels.size());
    for (std::size_t i = 1; i < levels.size(); ++i) {
        const Level& from = levels[i - 1];
        const double gained = levels[i].edges - from.edges;
        const int steps = static_cast<int>(std::clamp(std::ceil(curvePoints * gained / allEdges), 1.0, gained + 1));
        for (int step = 1; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            const double edges = from.edges + share * gained;
            curve.push_back(point(edges / allEdges, edges / std::lerp(from.pairs(), levels[i].pairs(), share)));
        }
    }
    return thinned(curve, curvePoints);
}

} // namespace

double areaUnderRoc(const Scores& scores) {
    return areaUnderRoc(rank(scores));
}

Measures measure(const Scores& train, const Scores& test, std::span<const int> precisionAt) {
    const double threshold = mostAccurateThreshold(rank(train));
    const Ranking levels = rank(test);
    Metrics metrics{{"auc", areaUnderRoc(levels)}, {"average_precision", averagePrecision(levels)}};
    for (const int k : precisionAt) {
        if (k >= 1 && k <= levels.back().pairs()) {
            metrics["precision_at_" + std::to_string(k)] = precisionAmongTop(levels, k);
        }
    }
    addDecisionMetrics(levels, threshold, metrics);
    return {.metrics = std::move(metrics), .roc = rocCurve(levels), .precisionRecall = precisionRecallCurve(levels)};
}

} // namespace edgewise
