#include "analysis/significance.hpp"

#include "analysis/quantity.hpp"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace edgewise {
namespace {

constexpr std::size_t mostExact = 50;

/// The chance that the ranks with a plus sign sum to `sum` or less. Ranks are doubled, which makes them whole.
double exactLowerTail(const std::vector<double>& ranks, double sum) {
    std::vector<double> chances(static_cast<std::size_t>(2 * sum) + 1);
    chances[0] = 1;
    for (const double rank : ranks) {
        const auto step = static_cast<std::size_t>(2 * rank);
        for (std::size_t total = chances.size(); total-- > 0;) {
            chances[total] = (chances[total] + (total >= step ? chances[total - step] : 0)) / 2;
        }
    }
    return std::accumulate(chances.begin(), chances.end(), 0.0);
}

} // namespace

std::optional<PairedTest> correctedTTest(std::span<const double> differences, double testPerTrain) {
    const auto summary = summarise(differences);
    if (!summary || summary->deviation.value_or(0) <= 1e-12 * std::abs(summary->mean)) {
        return std::nullopt;
    }
    const auto repeats = static_cast<double>(summary->count);
    const double error = *summary->deviation * std::sqrt(1 / repeats + testPerTrain);
    const boost::math::students_t student(repeats - 1);
    const double reach = error * quantile(student, 1 - significanceLevel / 2);
    return PairedTest{summary->mean - reach, summary->mean + reach, 2 * cdf(student, -std::abs(summary->mean) / error)};
}

FriedmanTest friedmanTest(const std::vector<std::vector<double>>& values) {
    const auto k = static_cast<double>(values.size());
    const auto n = static_cast<double>(values.front().size());
    const double middle = (k + 1) / 2;
    FriedmanTest test;
    test.meanRanks.resize(values.size());
    double within = 0;
    std::vector<double> block(values.size());
    for (std::size_t network = 0; network < values.front().size(); ++network) {
        std::ranges::transform(values, block.begin(), [&](const auto& own) { return own[network]; });
        const std::vector<double> ranks = ranksOf(block);
        for (std::size_t method = 0; method < ranks.size(); ++method) {
            test.meanRanks[method] += ranks[method];
            within += std::pow(ranks[method] - middle, 2);
        }
    }
    double between = 0;
    for (double& rank : test.meanRanks) {
        between += std::pow(rank - n * middle, 2);
        rank /= n;
    }
    if (within > 0) {
        test.chiSquared = (k - 1) * between / within;
        test.p = cdf(complement(boost::math::chi_squared(k - 1), test.chiSquared));
    }
    return test;
}

double wilcoxonTest(std::span<const double> differences) {
    std::vector<double> signs(differences.begin(), differences.end());
    std::erase(signs, 0.0);
    std::vector<double> sizes(signs.size());
    std::ranges::transform(signs, sizes.begin(), [](double difference) { return -std::abs(difference); });
    const std::vector<double> ranks = ranksOf(sizes);
    double plus = 0;
    double minus = 0;
    double squares = 0;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        (signs[i] > 0 ? plus : minus) += ranks[i];
        squares += ranks[i] * ranks[i];
    }
    return ranks.size() <= mostExact ? std::min(1.0, 2 * exactLowerTail(ranks, std::min(plus, minus)))
                                     : std::erfc(std::abs(plus - minus) / std::sqrt(2 * squares));
}

std::vector<double> holmAdjusted(std::span<const double> p) {
    std::vector<std::size_t> order(p.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t test) { return p[test]; });
    std::vector<double> adjusted(p.size());
    double highest = 0;
    for (std::size_t place = 0; place < order.size(); ++place) {
        highest = std::clamp(static_cast<double>(p.size() - place) * p[order[place]], highest, 1.0);
        adjusted[order[place]] = highest;
    }
    return adjusted;
}

std::size_t networksNeeded(std::size_t tests) {
    // Winning on all n gives p = 2 / 2^n.
    return static_cast<std::size_t>(std::log2(2 * static_cast<double>(tests) / significanceLevel)) + 1;
}

std::string pText(double p) {
    if (p < 0.001) {
        return "p < 0.001";
    }
    return fmt::format("p = {:.{}f}", p < significanceLevel ? std::min(p, 0.049) : p, p < 0.1 ? 3 : 2);
}

} // namespace edgewise
