#include "metrics/ranks.hpp"

#include "support/sorting.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace edgewise {
namespace {

constexpr int curveSteps = 499;

double real(std::size_t count) {
    return static_cast<double>(count);
}

/// 1 + 1/2 + ... + 1/n. The series is exact to 1e-13 where it takes over.
double harmonic(std::size_t n) {
    const double x = real(n);
    if (n >= 64) {
        return std::log(x) + std::numbers::egamma + 1 / (2 * x) - 1 / (12 * x * x) + 1 / (120 * x * x * x * x);
    }
    double sum = 0;
    for (std::size_t i = n; i > 0; --i) {
        sum += 1 / real(i);
    }
    return sum;
}

template <typename Value>
double meanOver(std::span<const Standing> standings, const Value& value) {
    double sum = 0;
    for (const Standing& standing : standings) {
        sum += std::invoke(value, standing);
    }
    return sum / real(standings.size());
}

/// An edge's own curve rises from 0 to 1 across the rivals that it ties with.
Curve meanRoc(std::span<const Standing> standings) {
    Curve curve{{0, 0}};
    for (int step = 0; step <= curveSteps; ++step) {
        const double rate = 1.0 * step / curveSteps;
        const double found = meanOver(standings, [&](const Standing& own) {
            const double past = rate * real(own.rivals) - real(own.above);
            return past >= real(own.tied) ? 1 : (past <= 0 ? 0 : past / real(own.tied));
        });
        curve.push_back({static_cast<float>(rate), static_cast<float>(found)});
    }
    return thinned(curve, curveSteps + 1);
}

} // namespace

double Standing::auc() const {
    return 1 - (real(above) + real(tied) / 2) / real(rivals);
}

double Standing::reciprocalRank() const {
    return tied == 0 ? 1 / real(above + 1) : (harmonic(above + tied + 1) - harmonic(above)) / real(tied + 1);
}

double Standing::hit(std::size_t k) const {
    return std::clamp((real(k) - real(above)) / real(tied + 1), 0.0, 1.0);
}

std::vector<Standing> standingsOf(const Scores& scores, std::span<const std::vector<int>> rivals) {
    std::vector<Standing> standings;
    if (rivals.empty()) {
        std::vector<double> sorted = scores.nonEdges;
        sortDescending(sorted);
        for (const double score : scores.edges) {
            const auto tie = std::ranges::equal_range(sorted, score, std::greater());
            standings.push_back({static_cast<std::size_t>(tie.begin() - sorted.begin()), tie.size(), sorted.size()});
        }
    }
    for (std::size_t edge = 0; edge < rivals.size(); ++edge) {
        Standing standing{.rivals = rivals[edge].size()};
        for (const int place : rivals[edge]) {
            standing.above += scores.nonEdges[place] > scores.edges[edge] ? 1 : 0;
            standing.tied += scores.nonEdges[place] == scores.edges[edge] ? 1 : 0;
        }
        standings.push_back(standing);
    }
    return standings;
}

Metrics rankMetrics(std::span<const Standing> standings) {
    Metrics metrics{{"mrr", meanOver(standings, &Standing::reciprocalRank)}};
    for (const std::size_t k : hitsCutoffs) {
        if (std::ranges::any_of(standings, [&](const Standing& own) { return own.rivals >= k; })) {
            metrics["hits_at_" + std::to_string(k)] =
                meanOver(standings, [&](const Standing& own) { return own.hit(k); });
        }
    }
    return metrics;
}

Measures measureEach(std::span<const Standing> standings) {
    Measures measures;
    measures.metrics["auc"] = meanOver(standings, &Standing::auc);
    measures.metrics["average_precision"] =
        meanOver(standings, [](const Standing& own) { return 1 / real(1 + own.above + own.tied); });
    measures.roc = meanRoc(standings);
    return measures;
}

std::vector<Stratum> stratified(std::span<const Standing> standings, std::span<const std::size_t> lowest) {
    std::map<std::size_t, Stratum> sums;
    for (std::size_t edge = 0; edge < standings.size(); ++edge) {
        Stratum& sum = sums[lowest[edge]];
        ++sum.edges;
        sum.auc += standings[edge].auc();
    }
    std::vector<Stratum> strata;
    strata.reserve(sums.size());
    for (const auto& [start, sum] : sums) {
        strata.push_back({start, sum.edges, sum.auc / real(sum.edges)});
    }
    return strata;
}

double retrievedShare(const Scores& candidates, std::size_t k) {
    std::vector<double> all = candidates.nonEdges;
    all.insert(all.end(), candidates.edges.begin(), candidates.edges.end());
    k = std::min(k, all.size());
    std::ranges::nth_element(all, all.begin() + static_cast<std::ptrdiff_t>(k - 1), std::greater());
    const double last = all[k - 1];
    const auto above = [&](const std::vector<double>& scores) {
        return static_cast<double>(std::ranges::count_if(scores, [&](double score) { return score > last; }));
    };
    const auto tied = [&](const std::vector<double>& scores) {
        return static_cast<double>(std::ranges::count(scores, last));
    };
    const double found = above(candidates.edges) + (real(k) - above(all)) * tied(candidates.edges) / tied(all);
    return found / real(std::min(k, candidates.edges.size()));
}

} // namespace edgewise
