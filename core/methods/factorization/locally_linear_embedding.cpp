// Locally Linear Embedding (Roweis and Saul 2000) with the weights P = D^-1 A: the smoothest eigenvectors of
// M = (I - P)^T (I - P), after the constant one.
#include "methods/adjacency.hpp"
#include "methods/factorization/spectral.hpp"
#include "support/error.hpp"

namespace edgewise {
namespace {

/// No entry of M exceeds in size that of N = (I + P)^T (I + P), and no eigenvalue of N exceeds the greatest
/// (N x)_i / x_i of a positive x (Collatz and Wielandt). The power method makes that tight.
double eigenvalueBound(const Graph& graph, const Eigen::VectorXd& inverseDegrees) {
    Eigen::VectorXd x = Eigen::VectorXd::Ones(graph.nodeCount());
    Eigen::VectorXd sums(x.size());
    double bound = 0;
    for (int step = 0; step < 20; ++step) {
        sumNeighbours(graph, x, sums);
        const Eigen::VectorXd half = x + inverseDegrees.cwiseProduct(sums);
        sumNeighbours<Eigen::VectorXd>(graph, inverseDegrees.cwiseProduct(half), sums);
        bound = (half + sums).cwiseQuotient(x).maxCoeff();
        x = (half + sums) / bound;
    }
    return bound;
}

/// A hub with many leaves gives M an eigenvalue far above the others, and the solver's work grows as the root of the
/// largest. Moving the largest few down to just above the least of them changes none of the small ones.
SemidefiniteOperator withoutOutliers(const SemidefiniteOperator& whole, const SymmetricOperator& onVectors,
                                     const RunContext& context) {
    Eigenpairs top;
    try {
        top = leadingEigenpairs(onVectors, panelWidth, EigenvalueOrder::Largest, context);
    } catch (const ComputeError&) {
        return whole; // they are crowded, and so no outliers
    }
    const double level = 1.02 * top.values.minCoeff();
    if (3 * level > top.values[0]) { // too little to pay for the longer product
        return {.size = whole.size, .bound = 1.001 * top.values[0], .multiply = whole.multiply};
    }
    const auto moved = [multiply = whole.multiply, vectors = Panel(top.vectors),
                        moves = Eigen::VectorXd(top.values.array() - level)](const Panel& x, Panel& y) {
        multiply(x, y);
        const Panel along = moves.asDiagonal() * (vectors.transpose() * x);
        y.noalias() -= vectors * along;
    };
    return {.size = whole.size, .bound = level, .multiply = moved};
}

Matrix embedLocallyLinear(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    const Graph& graph = network.graph;
    const Eigen::Index size = graph.nodeCount();
    const Eigen::VectorXd inverseDegrees = degreePowers(graph, -1);
    SemidefiniteOperator matrix{.size = size, .bound = eigenvalueBound(graph, inverseDegrees)};
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(size);
    matrix.multiply = [&](const Panel& x, Panel& y) {
        subtractNeighbours(graph, inverseDegrees, ones, x, y);
        subtractNeighbours(graph, ones, inverseDegrees, y, y);
    };
    const auto onVectors = [&, adjacency = adjacencyOperator(graph)](const double* x, double* y) {
        auto product = Eigen::VectorXd::Map(y, size);
        adjacency.multiply(x, y);
        const Eigen::VectorXd error = Eigen::VectorXd::Map(x, size) - inverseDegrees.cwiseProduct(product);
        adjacency.multiply(inverseDegrees.cwiseProduct(error).eval().data(), y);
        product = error - product;
    };
    // A regular graph has no eigenvalue above 4. With few nodes, the largest could be among those that are wanted.
    if (matrix.bound > 8 && size > 4 * (parameters.integer("dimension") + panelWidth)) {
        matrix = withoutOutliers(matrix, {size, onVectors}, context.step(0, 0.05));
    }
    return smoothestVectors(matrix, degreePowers(graph, 0), parameters, context.step(0.05, 1));
}

double locallyLinearSeconds(GraphSize size, const Parameters& parameters) {
    const double block = std::min<double>(parameters.integer("dimension") + 20, size.nodes);
    return block * (4e-9 * size.nodes * block + 4e-6 * size.nodes + 4e-7 * size.edges);
}

} // namespace

Method locallyLinearEmbeddingMethod() {
    return {.descriptor = {.id = "lle",
                           .title = "LLE",
                           .family = "Factorisation",
                           .explanation = "Locally Linear Embedding places each node as near as it can to the average "
                                          "position of its neighbours. The coordinates must stay spread out and "
                                          "unrelated to each other, which makes them eigenvectors.",
                           .citation = "Roweis and Saul, Nonlinear Dimensionality Reduction by Locally Linear "
                                       "Embedding, Science 2000",
                           .parameters = {dimensionParameter()}},
            .compute = embedLocallyLinear,
            .roughSeconds = locallyLinearSeconds};
}

} // namespace edgewise
