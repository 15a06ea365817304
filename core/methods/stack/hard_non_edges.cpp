#include "methods/stack/hard_non_edges.hpp"

#include "graph/sides.hpp"
#include "methods/stack/pair_features.hpp"

#include <array>
#include <numeric>

namespace edgewise {
namespace {

constexpr double uniformShare = 0.25;
/// Pairs are described so many at a time, which bounds the memory.
constexpr std::size_t blockSize = 250'000;
constexpr std::array<std::string_view, 2> guides{"Resource allocation", "Paths of length 3, by root degrees"};

std::vector<Pair> ascending(std::span<const Pair> pairs) {
    std::vector<Pair> sorted(pairs.begin(), pairs.end());
    std::ranges::sort(sorted);
    return sorted;
}

/// A row per pair, and a column per guide.
Matrix guideScores(const Graph& graph, std::span<const Pair> pairs, const RunContext& context) {
    const FeatureGroup group = neighbourhoodFeatures(graph, context.step(0, 0.1));
    std::array<Eigen::Index, guides.size()> columns{};
    std::ranges::transform(guides, columns.begin(),
                           [&](auto name) { return std::ranges::find(group.names, name) - group.names.begin(); });
    const auto at = [&](std::size_t place) {
        return std::lerp(0.1, 1.0, static_cast<double>(place) / static_cast<double>(pairs.size()));
    };
    Matrix scores(pairs.size(), guides.size());
    for (std::size_t first = 0; first < pairs.size(); first += blockSize) {
        const auto block = pairs.subspan(first, std::min(blockSize, pairs.size() - first));
        scores.middleRows(static_cast<Eigen::Index>(first), std::ssize(block)) =
            group.describe(block, context.step(at(first), at(first + block.size())))(Eigen::all, columns);
    }
    return scores;
}

std::vector<double> chancesOf(const Graph& graph, std::span<const Pair> pairs, const RunContext& context) {
    const Matrix scores = guideScores(graph, pairs, context);
    // The first ranks are about equally likely, so that no pair comes often enough to be learned by heart.
    const double firstRank = static_cast<double>(graph.edgeCount()) / 4;
    std::vector<double> chances(pairs.size());
    std::vector<Eigen::Index> order(pairs.size());
    std::iota(order.begin(), order.end(), 0);
    Random random = context.random("ties");
    for (Eigen::Index guide = 0; guide < scores.cols(); ++guide) {
        random.shuffle(order);
        std::ranges::stable_sort(order, std::greater(), [&](Eigen::Index row) { return scores(row, guide); });
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            chances[order[rank]] += 1 / (firstRank + static_cast<double>(rank));
        }
    }
    const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
    for (double& chance : chances) {
        chance /= total;
    }
    return chances;
}

double nonEdgeCount(const Network& network) {
    const std::size_t nodes = network.graph.nodeCount();
    const std::size_t left = rightSideStart(network);
    return static_cast<double>((left > 0 ? left * (nodes - left) : nodes * (nodes - 1) / 2) -
                               network.graph.edgeCount());
}

} // namespace

HardNonEdges::HardNonEdges(const Network& network, std::span<const Pair> pool, const RunContext& context)
    : pool_(ascending(pool)), chances_(chancesOf(network.graph, pool_, context)), table_(chances_),
      edges_(static_cast<double>(network.graph.edgeCount())), nonEdges_(nonEdgeCount(network)) {}

void HardNonEdges::mixInto(std::vector<Pair>& uniform, Random random) const {
    for (Pair& pair : uniform) {
        if (random.uniform() >= uniformShare) {
            pair = pool_[table_.draw(random)];
        }
    }
}

std::vector<float> HardNonEdges::weightsOf(std::span<const Pair> pairs, std::span<const float> labels) const {
    const auto inverseChance = [&](Pair pair) {
        const auto found = std::ranges::lower_bound(pool_, pair);
        const double inPool = found != pool_.end() && *found == pair ? chances_[found - pool_.begin()] : 0;
        return 1 / (uniformShare / nonEdges_ + (1 - uniformShare) * inPool);
    };
    double total = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        total += labels[i] > 0 ? 0 : inverseChance(pairs[i]);
    }
    // The loss attends to where the odds are even. The more the non-edges weigh, the nearer the top that is.
    const double perEdge = std::clamp(nonEdges_ / edges_ / 4, 30.0, 300.0);
    const double wanted = perEdge * static_cast<double>(std::ranges::count(labels, 1.0F));
    std::vector<float> weights(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        weights[i] = labels[i] > 0 ? 1 : static_cast<float>(inverseChance(pairs[i]) * wanted / total);
    }
    return weights;
}

} // namespace edgewise
