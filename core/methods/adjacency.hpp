// The adjacency matrix, for the solvers in numerics.
#pragma once

#include "graph/graph.hpp"
#include "numerics/block_eigensolver.hpp"

namespace edgewise {

/// It refers to the graph, which must outlive it.
inline SymmetricOperator adjacencyOperator(const Graph& graph) {
    return {graph.nodeCount(), [&graph](const double* x, double* y) {
                for (Node u = 0; u < graph.nodeCount(); ++u) {
                    double sum = 0;
                    for (const Node v : graph.neighbours(u)) {
                        sum += x[v];
                    }
                    y[u] = sum;
                }
            }};
}

/// Sets y = A x, for row-major matrices of one shape that do not overlap.
template <typename Rows>
void sumNeighbours(const Graph& graph, const Rows& x, Rows& y) {
    Eigen::Matrix<typename Rows::Scalar, 1, Rows::ColsAtCompileTime> sum(x.cols());
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        sum.setZero();
        for (const Node v : graph.neighbours(u)) {
            sum += x.row(v);
        }
        y.row(u) = sum;
    }
}

/// The same, on the widest vectors that the processor has.
void sumNeighbours(const Graph& graph, const Panel& x, Panel& y);

/// Sets y = x - L A R x, for the diagonal matrices L and R. y may be x.
void subtractNeighbours(const Graph& graph, const Eigen::VectorXd& left, const Eigen::VectorXd& right, const Panel& x,
                        Panel& y);

/// Each node's degree to the given power; 0 for an isolated node, whatever the power.
inline Eigen::VectorXd degreePowers(const Graph& graph, double power) {
    Eigen::VectorXd powers(graph.nodeCount());
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        powers[u] = graph.degree(u) == 0 ? 0 : std::pow(graph.degree(u), power);
    }
    return powers;
}

} // namespace edgewise
