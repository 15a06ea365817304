// A small logistic embedding: the log-odds of an edge are b_u + b_v + the sum over i of s_i x_ui x_vi. A quarter of the
// signs s are negative, for nodes that link because they differ, as a noun does with its adjectives.
#include "methods/stack/pair_features.hpp"
#include "numerics/weights.hpp"

namespace edgewise {
namespace {

constexpr int dimension = 32;
constexpr int epochs = 30;
constexpr float firstRate = 0.1F;
using Row = Eigen::Array<float, 1, dimension>;

class LatentModel {
public:
    LatentModel(const Graph& graph, const RunContext& context) : biases_(graph.nodeCount()) {
        signs_ << Eigen::ArrayXf::Ones(dimension * 3 / 4).transpose(), -Eigen::ArrayXf::Ones(dimension / 4).transpose();
        Random random = context.random("latent");
        vectors_ = uniformMatrix(graph.nodeCount(), dimension, 0.1, random);
        std::vector<Pair> edges = graph.edges();
        std::vector<float> decays;
        decays.reserve(graph.nodeCount());
        for (Node u = 0; u < graph.nodeCount(); ++u) {
            // A node is visited in proportion to its degree, so this is nearly the same prior on every vector.
            decays.push_back(1 / (1 + static_cast<float>(graph.degree(u))) + 0.003F);
        }
        for (int epoch = 0; epoch < epochs; ++epoch) {
            context.progress(static_cast<double>(epoch) / epochs);
            const float rate = firstRate * static_cast<float>(epochs - epoch) / static_cast<float>(epochs);
            const auto learn = [&](Pair pair, float label) {
                const auto [u, v] = pair;
                const Row x = vectors_.row(u);
                const Row y = vectors_.row(v);
                const float step =
                    rate * (label - 1 / (1 + std::exp(-biases_[u] - biases_[v] - (x * y * signs_).sum())));
                Row::Map(&vectors_(u, 0)) = x * (1 - rate * decays[u]) + step * signs_ * y;
                Row::Map(&vectors_(v, 0)) = y * (1 - rate * decays[v]) + step * signs_ * x;
                biases_[u] += step / 4;
                biases_[v] += step / 4;
            };
            random.shuffle(edges);
            for (const Pair edge : edges) {
                learn(edge, 1);
                learn({edge.u, random.below(graph.nodeCount())}, 0);
                learn({edge.v, random.below(graph.nodeCount())}, 0);
            }
        }
    }

    Matrix operator()(std::span<const Pair> pairs, const RunContext& /*context*/) const {
        Matrix table(pairs.size(), 2);
        for (Eigen::Index i = 0; i < table.rows(); ++i) {
            const auto [u, v] = pairs[i];
            const float affinity = (Row(vectors_.row(u)) * Row(vectors_.row(v)) * signs_).sum();
            table.row(i) << affinity, affinity + biases_[u] + biases_[v];
        }
        return table;
    }

private:
    Row signs_;
    Matrix vectors_;
    std::vector<float> biases_;
};

} // namespace

FeatureGroup latentFeatures(const Graph& graph, const RunContext& context) {
    LatentModel describe(graph, context);
    return {{"Logistic embedding's affinity", "Logistic embedding's log-odds"}, std::move(describe)};
}

} // namespace edgewise
