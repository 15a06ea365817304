#include "methods/adjacency.hpp"

#include "numerics/row_kernels.hpp"

#include <memory>

namespace edgewise {
namespace {

static_assert(panelWidth == summedRowWidth);

/// Calls use(u, sum) with each row of A x. A row of x that starts on a cache line fills two and not three, which is
/// worth the copy that evaluating the expression makes.
template <typename Expression, typename Use>
void forEachSum(const Graph& graph, const Expression& x, const Use& use) {
    constexpr std::size_t line = 64;
    Eigen::VectorXd room(x.size() + line);
    void* start = room.data();
    std::size_t bytes = room.size() * sizeof(double);
    auto* const rows = static_cast<double*>(std::align(line, sizeof(double), start, bytes));
    Panel::Map(rows, x.rows(), panelWidth) = x;
    Eigen::Matrix<double, 1, panelWidth> sum;
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        sumRows(rows, graph.neighbours(u), sum.data());
        use(u, sum);
    }
}

} // namespace

void sumNeighbours(const Graph& graph, const Panel& x, Panel& y) {
    forEachSum(graph, x, [&](Node u, const auto& sum) { y.row(u) = sum; });
}

void subtractNeighbours(const Graph& graph, const Eigen::VectorXd& left, const Eigen::VectorXd& right, const Panel& x,
                        Panel& y) {
    forEachSum(graph, right.asDiagonal() * x, [&](Node u, const auto& sum) { y.row(u) = x.row(u) - left[u] * sum; });
}

} // namespace edgewise
