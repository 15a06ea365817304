// Scores from the leading eigenpairs of the adjacency matrix A, and of its regularised form (D + t)^-1/2 A (D + t)^-1/2
// with t the mean degree (Qin and Rohe 2013), whose eigenvectors show communities and not hubs.
#include "methods/stack/pair_features.hpp"
#include "numerics/eigensolver.hpp"
#include "numerics/parallel.hpp"
#include "numerics/weights.hpp"

#include <array>

namespace edgewise {
namespace {

using Eigen::Index;

constexpr Index fullRank = 128;
constexpr std::array<Index, 3> ranks{8, 32, fullRank};
constexpr int iterations = 6;

struct Spectrum {
    /// By falling magnitude, padded with zeros to `fullRank`.
    Eigen::Array<float, 1, fullRank> values;
    Matrix vectors;
};

/// Orthonormal columns with the same span, and columns of zeros if that has fewer dimensions.
Matrix orthonormal(const Matrix& basis) {
    const Eigenpairs gram = allEigenpairs(Matrix(basis.transpose() * basis).cast<double>());
    const Eigen::ArrayXd lengths = gram.values;
    const Eigen::VectorXd scale = (lengths > 1e-6 * lengths.maxCoeff()).select(lengths.rsqrt(), 0);
    return basis * Matrix((gram.vectors * scale.asDiagonal()).cast<float>());
}

/// By a fixed number of subspace iterations: the leading pairs are accurate, and the last ones only rough.
Spectrum leadingSpectrum(const Graph& graph, std::span<const float> scale, const RunContext& context) {
    const SparseInput matrix = scaledAdjacency(graph, scale);
    const auto times = [&](const Matrix& x) {
        Matrix product(x.rows(), fullRank);
        matrix.multiply(x.data(), fullRank, product.data());
        return product;
    };
    Random random = context.random("spectrum");
    Matrix basis = uniformMatrix(graph.nodeCount(), fullRank, 1, random);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        context.progress(static_cast<double>(iteration) / iterations);
        basis = orthonormal(times(basis));
    }
    const Eigenpairs all = allEigenpairs(Matrix(basis.transpose() * times(basis)).cast<double>());
    const Eigenpairs sorted = all.select(greatestPlaces(all.values.cwiseAbs(), fullRank));
    return {sorted.values.transpose().cast<float>(), basis * Matrix(sorted.vectors.cast<float>())};
}

class Spectra {
public:
    Spectra(const Graph& graph, const RunContext& context) {
        std::vector<float> scale(graph.nodeCount(), 1);
        plain_ = leadingSpectrum(graph, scale, context.step(0, 0.5));
        const double meanDegree = 2 * static_cast<double>(graph.edgeCount()) / graph.nodeCount();
        for (Node u = 0; u < graph.nodeCount(); ++u) {
            scale[u] = static_cast<float>(1 / std::sqrt(graph.degree(u) + meanDegree));
        }
        regularised_ = leadingSpectrum(graph, scale, context.step(0.5, 1));
        // The sum over l >= 2 of (beta lambda)^l, with beta at half its limit.
        const Row decayed = plain_.values * (0.5F / plain_.values.abs().maxCoeff());
        katz_ = decayed.square() / (1 - decayed);
        communities_ = regularised_.values.max(0).square().square();
    }

    Matrix operator()(std::span<const Pair> pairs, const RunContext& context) const {
        Matrix table(pairs.size(), 1 + 3 * ranks.size());
        const auto describe = [&](Chunk chunk) {
            for (auto i = static_cast<Index>(chunk.first); i < static_cast<Index>(chunk.last); ++i) {
                const auto [u, v] = pairs[i];
                const Row product = plain_.vectors.row(u).array() * plain_.vectors.row(v).array();
                const Row x = regularised_.vectors.row(u);
                const Row y = regularised_.vectors.row(v);
                Index column = 0;
                table(i, column++) = (product * katz_).sum();
                for (const Index rank : ranks) {
                    table(i, column++) = (product * plain_.values).head(rank).sum();
                    table(i, column++) = (x * y * regularised_.values).head(rank).sum();
                    const float lengths = std::sqrt((x * x * communities_).head(rank).sum()) *
                                          std::sqrt((y * y * communities_).head(rank).sum());
                    table(i, column++) = lengths > 0 ? (x * y * communities_).head(rank).sum() / lengths : 0;
                }
            }
        };
        forEachChunk({.items = pairs.size(), .chunkSize = 4096, .threads = context.threads()}, context,
                     [&] { return describe; });
        return table;
    }

private:
    using Row = decltype(Spectrum::values);

    Spectrum plain_;
    Spectrum regularised_;
    /// A weight for each eigenpair.
    Row katz_;
    Row communities_;
};

} // namespace

FeatureGroup spectralFeatures(const Graph& graph, const RunContext& context) {
    std::vector<std::string> names{"Katz, of rank 128"};
    for (const Index rank : ranks) {
        for (const char* name :
             {"Adjacency of rank ", "Regularised adjacency of rank ", "Spectral embedding's cosine, rank "}) {
            names.push_back(name + std::to_string(rank));
        }
    }
    Spectra describe(graph, context);
    return {std::move(names), std::move(describe)};
}

} // namespace edgewise
