// Exact probabilities of short random walks, from many nodes at once. With S = D^-1/2 A D^-1/2, a walk of t steps from
// u ends at v with probability S^t(u, v) sqrt(d_v / d_u).
#include "methods/stack/pair_features.hpp"
#include "numerics/parallel.hpp"

namespace edgewise {
namespace {

constexpr std::size_t startsAtOnce = 32;
constexpr int longestWalk = 10;
constexpr float teleport = 0.15F;

enum Column { Two, Three, Four, Five, Eight, PageRank, PageRankFromLesser, PageRankFromGreater, Distance, Columns };

class Walks {
public:
    explicit Walks(const Graph& graph) : graph_(graph) {
        for (Node u = 0; u < graph.nodeCount(); ++u) {
            inverseRoot_.push_back(1 / std::sqrt(static_cast<float>(std::max(graph.degree(u), 1U))));
        }
        step_ = scaledAdjacency(graph, inverseRoot_);
    }

    Matrix operator()(std::span<const Pair> pairs, const RunContext& context) const {
        // Where each run of pairs with one first node begins.
        std::vector<std::size_t> runs;
        for (std::size_t i = 0; i <= pairs.size(); ++i) {
            if (i == 0 || i == pairs.size() || pairs[i].u != pairs[i - 1].u) {
                runs.push_back(i);
            }
        }
        Matrix table = Matrix::Zero(std::ssize(pairs), Columns);
        forEachChunk({.items = runs.size() - 1, .chunkSize = startsAtOnce, .threads = context.threads()}, context, [&] {
            return [&, now = Matrix(graph_.nodeCount(), startsAtOnce),
                    next = Matrix(graph_.nodeCount(), startsAtOnce)](Chunk chunk) mutable {
                now.setZero();
                for (std::size_t run = chunk.first; run < chunk.last; ++run) {
                    now.data()[pairs[runs[run]].u * startsAtOnce + run - chunk.first] = 1;
                }
                for (int length = 1; length <= longestWalk; ++length) {
                    step_.multiply(now.data(), startsAtOnce, next.data());
                    now.swap(next);
                    const float weight = teleport * std::pow(1 - teleport, static_cast<float>(length));
                    for (std::size_t run = chunk.first; run < chunk.last; ++run) {
                        for (std::size_t i = runs[run]; i < runs[run + 1]; ++i) {
                            record(pairs[i], length, weight, now.data()[pairs[i].v * startsAtOnce + run - chunk.first],
                                   table.data() + i * Columns);
                        }
                    }
                }
            };
        });
        return table;
    }

private:
    /// `entry` is S^length(u, v), and `weight` the chance that PageRank's walk has that length.
    void record(Pair pair, int length, float weight, float entry, float* row) const {
        // How many times likelier the walk is to end at v than a very long one is. It is the same from either end.
        const float lift =
            entry * inverseRoot_[pair.u] * inverseRoot_[pair.v] * 2 * static_cast<float>(graph_.edgeCount());
        row[Two] += length == 2 ? lift : 0;
        row[Three] += length == 3 ? lift : 0;
        row[Four] += length == 4 ? lift : 0;
        row[Five] += length == 5 ? lift : 0;
        row[Eight] += length == 8 || length == 9 ? lift / 2 : 0;
        row[PageRank] += weight * lift;
        if (row[Distance] == 0 && (entry > 0 || length == longestWalk)) {
            row[Distance] = static_cast<float>(entry > 0 ? length : length + 1);
        }
        const auto [lesser, greater] = lesserFirst(graph_, pair);
        row[PageRankFromLesser] += weight * entry * inverseRoot_[lesser] / inverseRoot_[greater];
        row[PageRankFromGreater] += weight * entry * inverseRoot_[greater] / inverseRoot_[lesser];
    }

    const Graph& graph_;
    std::vector<float> inverseRoot_;
    SparseInput step_;
};

} // namespace

FeatureGroup walkFeatures(const Graph& graph) {
    Walks describe(graph);
    return {{"Walks of 2 steps", "Walks of 3 steps", "Walks of 4 steps", "Walks of 5 steps", "Walks of 8 or 9 steps",
             "Personalised PageRank, over degree", "Personalised PageRank, from the lesser end",
             "Personalised PageRank, from the greater end", "Distance"},
            std::move(describe)};
}

} // namespace edgewise
