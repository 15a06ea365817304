// GraRep (Cao, Lu and Xu 2015), as OpenNE computes it. For each walk length l = 1..K, take the truncated SVD of
// Y_ij = max(0, ln(n [P^l]_ji)); the block for l is U sqrt(Sigma) with rows of unit length.
#include "methods/adjacency.hpp"
#include "methods/factorization/spectral.hpp"
#include "numerics/parallel.hpp"
#include "support/error.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>

namespace edgewise {
namespace {

using Eigen::Index;

struct Entry {
    Node row = 0;
    float value = 0;
};

/// The positive entries of one column of Y.
using Column = std::vector<Entry>;

/// Makes columns of Y, a panel at a time. Column j follows from where a walk from j may be after `length` steps.
class ColumnMaker {
public:
    ColumnMaker(const Graph& graph, int length)
        : graph_(graph), length_(length), inverseDegrees_(degreePowers(graph, -1)),
          chances_(graph.nodeCount(), panelWidth), shares_(graph.nodeCount(), panelWidth) {}

    /// For the start nodes first, first + stride, and so on.
    void make(Node first, Node stride, std::span<Column> columns) {
        // The first steps reach few nodes, so following each walk beats a product over all edges.
        const int followed = std::min(length_, 2);
        chances_.setZero();
        for (Node j = 0; j < columns.size(); ++j) {
            follow(first + j * stride, graph_.nodeCount(), followed, j);
        }
        for (int step = followed; step < length_; ++step) {
            shares_ = inverseDegrees_.asDiagonal() * chances_;
            sumNeighbours(graph_, shares_, chances_);
        }
        for (Node i = 0; i < graph_.nodeCount(); ++i) {
            for (Node j = 0; j < columns.size(); ++j) {
                if (const double ratio = chances_(i, j); ratio > 1 + 1e-12) {
                    found_[j].push_back({i, static_cast<float>(std::log(ratio))});
                }
            }
        }
        for (Node j = 0; j < columns.size(); ++j) {
            columns[j] = found_[j]; // a copy has no spare capacity
            found_[j].clear();
        }
    }

private:
    void follow(Node u, double chance, int steps, Index column) {
        const double share = chance * inverseDegrees_[u];
        for (const Node v : graph_.neighbours(u)) {
            if (steps == 1) {
                chances_(v, column) += share;
            } else {
                follow(v, share, steps - 1, column);
            }
        }
    }

    const Graph& graph_;
    int length_;
    Eigen::VectorXd inverseDegrees_;
    /// Times n.
    Panel chances_;
    Panel shares_;
    std::array<Column, panelWidth> found_;
};

/// Judges by a sample of columns, so as to refuse before any long work.
void refuseIfTooLarge(const Graph& graph, int length) {
    constexpr double mostGigabytes = 16;
    const double gigabytesPerEntryOfEachColumn = 1e-9 * sizeof(Entry) * graph.nodeCount();
    if (gigabytesPerEntryOfEachColumn * graph.nodeCount() <= mostGigabytes) {
        return;
    }
    std::array<Column, panelWidth> sample;
    ColumnMaker(graph, length).make(0, graph.nodeCount() / Node{panelWidth}, sample);
    double gigabytes = 0;
    for (const Column& column : sample) {
        gigabytes += gigabytesPerEntryOfEachColumn * static_cast<double>(column.size()) / panelWidth;
    }
    if (gigabytes > mostGigabytes) {
        throw ComputeError(fmt::format("GraRep's table of {}-step walks would take about {:.0f} GB on this network, "
                                       "and the limit is {} GB; use fewer steps",
                                       length, gigabytes, mostGigabytes));
    }
}

/// Y Y^T is the sum of c c^T over the columns c, so a product reads each column from memory once.
SymmetricOperator timesTranspose(const std::vector<Column>& columns, int threads) {
    const Index size = std::ssize(columns);
    return {size, [&columns, size, threads](const double* x, double* y) {
                constexpr Index parts = 8; // fixed, so that the order of the sums is too
                Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(size, parts);
#pragma omp parallel for num_threads(threads) schedule(dynamic)
                for (Index part = 0; part < parts; ++part) {
                    double* const sum = sums.col(part).data();
                    for (Index j = part; j < size; j += parts) {
                        const double along =
                            std::transform_reduce(columns[j].begin(), columns[j].end(), 0.0, std::plus(),
                                                  [x](Entry entry) { return entry.value * x[entry.row]; });
                        for (const auto [row, value] : columns[j]) {
                            sum[row] += value * along;
                        }
                    }
                }
                Eigen::VectorXd::Map(y, size) = sums.rowwise().sum();
            }};
}

/// Y's left singular vectors, with the squares of its singular values.
Eigenpairs factorise(const Graph& graph, int length, Index rank, const RunContext& context) {
    std::vector<Column> columns(graph.nodeCount());
    forEachChunk({.items = columns.size(), .chunkSize = panelWidth, .threads = context.threads()}, context.step(0, 0.3),
                 [&] {
                     return [&, maker = ColumnMaker(graph, length)](Chunk chunk) mutable {
                         maker.make(static_cast<Node>(chunk.first), 1,
                                    std::span(columns).subspan(chunk.first, chunk.last - chunk.first));
                     };
                 });
    Eigenpairs pairs = leadingEigenpairs(timesTranspose(columns, context.threads()), rank,
                                         EigenvalueOrder::LargestMagnitude, context.step(0.3, 1));
    // Signs that do not depend on the rank asked for.
    Random random(Key{}.with("orientation"));
    Eigen::VectorXd side(graph.nodeCount());
    std::generate(side.begin(), side.end(), [&] { return random.uniform(-1, 1); });
    for (auto vector : pairs.vectors.colwise()) {
        vector *= std::copysign(1.0, vector.dot(side));
    }
    return pairs;
}

/// Whether the first `rank` of them are what a search for just so many would find. Ties leave that open.
bool serves(const Eigenpairs& known, Index rank) {
    const Eigen::ArrayXd values = known.values;
    return values.size() == rank ||
           (values.size() > rank && (values.head(rank) - values.segment(1, rank)).minCoeff() > 1e-7 * values[0]);
}

/// U sqrt(Sigma) with rows of unit length. What is zero but for rounding stays zero. A lone column is not scaled,
/// which would leave only its signs.
Matrix block(const Eigenpairs& pairs, Index rank) {
    const Eigen::ArrayXd squares = pairs.values.head(rank);
    const Eigen::VectorXd weights = (squares > 1e-12 * squares[0]).select(squares.abs().sqrt().sqrt(), 0);
    const Eigen::MatrixXd rows = pairs.vectors.leftCols(rank) * weights.asDiagonal();
    if (rank == 1) {
        return rows.cast<float>();
    }
    const Eigen::ArrayXd lengths = rows.rowwise().norm();
    const Eigen::VectorXd scales = (lengths > 1e-9 * lengths.maxCoeff()).select(lengths.inverse(), 0);
    return (scales.asDiagonal() * rows).cast<float>();
}

Matrix embedGraRep(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    const Graph& graph = network.graph;
    const int steps = std::min(parameters.integer("steps"), parameters.integer("dimension"));
    if (steps < parameters.integer("steps")) {
        context.note(fmt::format("The steps were reduced from {} to {}, since each needs a dimension of its own.",
                                 parameters.integer("steps"), steps));
    }
    const Index rank = std::min<Index>(parameters.integer("dimension") / steps, graph.nodeCount());
    const Index dimension = suppliedDimension(
        parameters, rank * steps,
        "as GraRep's blocks, one per step, are equally long and none is longer than the number of nodes", context);
    refuseIfTooLarge(graph, steps);

    Matrix embedding(graph.nodeCount(), dimension);
    auto& known = sharedFor<std::map<int, Eigenpairs>>(graph, context);
    const auto shareUpTo = [&](double length) { return length * length / (steps * steps); };
    for (int length = 1; length <= steps; ++length) {
        if (!serves(known[length], rank)) {
            known[length] = factorise(graph, length, rank, context.step(shareUpTo(length - 1), shareUpTo(length)));
        }
        embedding.middleCols((length - 1) * rank, rank) = block(known[length], rank);
    }
    context.progress(1);
    return embedding;
}

double graRepSeconds(GraphSize size, const Parameters& parameters) {
    const double steps = parameters.integer("steps");
    const double products = std::max(steps - 2, 0.0) * (steps - 1) / 2;
    return size.nodes *
           (3e-8 * size.nodes * (steps - 0.9) + 4e-10 * size.edges * products + 5e-7 * parameters.integer("dimension"));
}

} // namespace

Method graRepMethod() {
    const Parameter steps{.id = "steps",
                          .title = "Steps",
                          .explanation =
                              "The longest walk, K. Each length up to it gets an equal share of the dimension.",
                          .defaultValue = "4",
                          .minimum = 1,
                          .maximum = 32,
                          .grid = {"2", "4", "8"},
                          .sharesWork = true};
    return {.descriptor = {.id = "grarep",
                           .title = "GraRep",
                           .family = "Factorisation",
                           .explanation = "Works out where a random walk from each node is likely to be after one "
                                          "step, after two, and so on. Each of those tables is compressed to a few "
                                          "numbers per node, and the pieces are put side by side.",
                           .citation = "Cao, Lu and Xu, GraRep: Learning Graph Representations with Global Structural "
                                       "Information, CIKM 2015",
                           .parameters = {dimensionParameter(), steps},
                           .revision = 2},
            .compute = embedGraRep,
            .roughSeconds = graRepSeconds};
}

} // namespace edgewise
