// AROPE (Zhang et al. 2018): the best rank-d approximation of F(A) = w_1 A + w_2 A^2 + ..., which has A's eigenvectors
// and the eigenvalues F(lambda).
#include "methods/adjacency.hpp"
#include "methods/factorization/spectral.hpp"
#include "methods/method.hpp"
#include "numerics/parallel.hpp"
#include "support/error.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

using Eigen::Index;

/// A's eigenpairs by falling |lambda|, until `dimension` positive ones are among them or only zeros are left. With
/// weights that are not negative |F(-x)| <= F(x), and F rises with x, so no later one has a greater |F|.
Eigenpairs candidates(const Graph& graph, Index dimension, const RunContext& context) {
    RunContext attempt = context;
    for (Index count = 2 * dimension;; count *= 2, attempt = context.step(1, 1)) {
        Eigenpairs found =
            leadingEigenpairs(adjacencyOperator(graph), count, EigenvalueOrder::LargestMagnitude, attempt);
        const double zero = 1e-9 * std::abs(found.values[0]);
        if ((found.values.array() > zero).count() >= dimension || found.values.size() == graph.nodeCount() ||
            std::abs(found.values[count - 1]) <= zero) {
            return found;
        }
    }
}

/// The eigenpairs of F(A) that are kept.
Eigenpairs factorise(const Graph& graph, const Parameters& parameters, const RunContext& context) {
    const Index dimension = suppliedDimension(parameters, graph.nodeCount(), "the number of nodes", context);
    Eigenpairs& known = sharedFor<std::map<Index, Eigenpairs>>(graph, context)[dimension];
    if (known.values.size() == 0) {
        known = candidates(graph, dimension, context);
    }
    Eigenpairs pairs = known;
    const std::vector<double> weights = parameters.reals("weights");
    Eigen::ArrayXd reweighted = Eigen::ArrayXd::Zero(pairs.values.size());
    for (std::size_t power = weights.size(); power > 0; --power) { // Horner's rule
        reweighted = (reweighted + weights[power - 1]) * pairs.values.array();
    }
    if (!(reweighted.abs() < std::numeric_limits<float>::max()).all()) {
        throw ComputeError("AROPE's weighted walk counts are too large to hold; use fewer or smaller weights");
    }
    pairs.values = reweighted;
    return pairs.select(greatestPlaces(pairs.values.cwiseAbs(), dimension));
}

std::vector<double> scoreArope(const TrainingNetwork& network, std::span<const Pair> pairs,
                               const Parameters& parameters, const RunContext& context) {
    const Eigenpairs kept = factorise(network.graph, parameters, context.step(0, 0.98));
    const Eigen::MatrixXd ofNode = kept.vectors.transpose();
    std::vector<double> scores(pairs.size());
    forEachChunk({.items = pairs.size(), .chunkSize = 4096, .threads = context.threads()}, context.step(0.98, 1), [&] {
        return [&](Chunk chunk) {
            for (std::size_t i = chunk.first; i < chunk.last; ++i) {
                scores[i] = ofNode.col(pairs[i].u).cwiseProduct(ofNode.col(pairs[i].v)).dot(kept.values);
            }
        };
    });
    return scores;
}

Matrix exportArope(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    const Eigenpairs kept = factorise(network.graph, parameters, context);
    if (const auto negative = (kept.values.array() < 0).count(); negative > 0) {
        context.note(
            fmt::format("AROPE scores a pair by adding some products of coordinates and subtracting others. The "
                        "vectors lose those signs ({} of {} are negative), so a dot product may differ from the "
                        "score.",
                        negative, kept.values.size()));
    }
    context.progress(1);
    return (kept.vectors * kept.values.cwiseAbs().cwiseSqrt().asDiagonal()).cast<float>();
}

double aropeSeconds(GraphSize size, const Parameters& parameters) {
    const double dimension = std::min<double>(parameters.integer("dimension"), size.nodes);
    return 1.7e-8 * size.nodes * (dimension + 20) * (dimension + 20) + 2e-8 * size.edges * (dimension + 20);
}

} // namespace

Method aropeMethod() {
    return {.descriptor = {.id = "arope",
                           .title = "AROPE",
                           .family = "Factorisation",
                           .explanation =
                               "Adds up the short walks between two nodes, with a weight for each length, "
                               "and keeps only the strongest patterns (eigenvectors) in that table of counts. "
                               "A pair's score is its entry in the simplified table.",
                           .citation = "Zhang, Cui, Wang, Pei, Yao and Zhu, Arbitrary-Order Proximity Preserved "
                                       "Network Embedding, KDD 2018",
                           .parameters = {dimensionParameter(),
                                          {.id = "weights",
                                           .title = "Weights",
                                           .explanation = "What a walk of one step, of two steps and so on is worth.",
                                           .type = ParameterType::RealList,
                                           .defaultValue = "1 0.1 0.01 0.001",
                                           .minimum = 0,
                                           .maximum = 1e6,
                                           .grid = {"1 0.1 0.01 0.001", "1 0 0 0", "0 1 0 0", "0 0 1 0", "0 0 0 1",
                                                    "1 0.5 0.05 0.005"},
                                           .sharesWork = true}}},
            .compute = scoreArope,
            .roughSeconds = aropeSeconds,
            .exportVectors = exportArope};
}

} // namespace edgewise
