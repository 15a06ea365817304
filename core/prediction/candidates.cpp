#include "prediction/candidates.hpp"

#include "graph/sides.hpp"
#include "graph/typed_network.hpp"
#include "numerics/parallel.hpp"
#include "prediction/titles.hpp"
#include "sampling/non_edge_sampler.hpp"

namespace edgewise {
namespace {

constexpr std::size_t fewestPerNode = 10;
/// Paths of length three are followed through so many of the nodes two steps away, those most like the start.
constexpr std::size_t mostRelays = 100;

/// Sums per node, of which few are not zero.
class Tally {
public:
    explicit Tally(Node nodeCount) : sums_(nodeCount) {}

    void add(Node node, float amount) {
        if (sums_[node] == 0) {
            touched_.push_back(node);
        }
        sums_[node] += amount;
    }

    float operator[](Node node) const { return sums_[node]; }

    /// Up to `count` nodes of the highest merit above zero.
    std::vector<Node> best(std::size_t count, const auto& merit) const {
        std::vector<std::pair<float, Node>> ranked;
        for (const Node node : touched_) {
            if (const float value = merit(node); value > 0) {
                ranked.emplace_back(-value, node);
            }
        }
        std::vector<Node> nodes(std::min(count, ranked.size()));
        std::nth_element(ranked.begin(), ranked.begin() + std::ssize(nodes), ranked.end());
        std::transform(ranked.begin(), ranked.begin() + std::ssize(nodes), nodes.begin(),
                       [](auto entry) { return entry.second; });
        return nodes;
    }

    void clear() {
        for (const Node node : touched_) {
            sums_[node] = 0;
        }
        touched_.clear();
    }

private:
    std::vector<float> sums_;
    std::vector<Node> touched_;
};

class Proposer {
public:
    Proposer(const Graph& graph, const Scope& scope)
        : graph_(graph), scope_(scope), twoSteps_(graph.nodeCount()), threeSteps_(graph.nodeCount()),
          takenBy_(graph.nodeCount(), absentNode) {}

    std::vector<Node> propose(Node u, std::size_t count) {
        twoSteps_.clear();
        threeSteps_.clear();
        for (const Node middle : graph_.neighbours(u)) {
            takenBy_[middle] = u;
            spread(twoSteps_, middle, 1 / degree(middle));
        }
        const auto open = [&](const Tally& tally) {
            return [&](Node v) { return takenBy_[v] != u && scope_.allows({u, v}) ? tally[v] : 0; };
        };
        std::vector<Node> near = twoSteps_.best(2 * count / 3, open(twoSteps_));
        for (const Node v : near) {
            takenBy_[v] = u;
        }
        const auto likeness = [&](Node v) { return v == u ? 0 : twoSteps_[v] / std::sqrt(degree(v)); };
        for (const Node relay : twoSteps_.best(mostRelays, likeness)) {
            spread(threeSteps_, relay, likeness(relay));
        }
        std::ranges::copy(threeSteps_.best(count - near.size(), open(threeSteps_)), std::back_inserter(near));
        return near;
    }

private:
    [[nodiscard]] float degree(Node u) const { return static_cast<float>(graph_.degree(u)); }

    void spread(Tally& tally, Node from, float amount) const {
        for (const Node to : graph_.neighbours(from)) {
            tally.add(to, amount);
        }
    }

    const Graph& graph_;
    const Scope& scope_;
    Tally twoSteps_;
    Tally threeSteps_;
    std::vector<Node> takenBy_;
};

} // namespace

Scope scopeOf(const Dataset& dataset) {
    const Network& network = dataset.network;
    const Node nodes = network.graph.nodeCount();
    Scope scope{std::vector(nodes, true), std::vector(nodes, true)};
    if (dataset.typed) {
        const TypedGraph& typed = dataset.typed->graph;
        const LinkType& target = typed.linkTypes[dataset.typed->targetLinkType];
        const std::vector<Node> typedNodes = typedNodesOf(dataset);
        for (Node u = 0; u < nodes; ++u) {
            scope.heads[u] = typed.typeOf[typedNodes[u]] == target.headType;
            scope.tails[u] = typed.typeOf[typedNodes[u]] == target.tailType;
        }
        scope.note = "Only pairs of the types " + typed.nodeTypes[target.headType].name + " and " +
                     typed.nodeTypes[target.tailType].name +
                     ", which the target link type joins, were ranked. The method does not see the types.";
    } else if (const Node rightStart = rightSideStart(network); rightStart > 0) {
        std::fill(scope.heads.begin() + rightStart, scope.heads.end(), false);
        std::fill_n(scope.tails.begin(), rightStart, false);
    }
    return scope;
}

Candidates candidatesOf(const Graph& graph, const Scope& scope, const RunContext& context, std::size_t budget) {
    std::vector<Node> heads;
    std::vector<Node> tails;
    std::size_t members = 0;
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        heads.insert(heads.end(), scope.heads[u] ? 1 : 0, u);
        tails.insert(tails.end(), scope.tails[u] ? 1 : 0, u);
        members += scope.heads[u] || scope.tails[u] ? 1 : 0;
    }
    const bool oneSet = heads == tails;
    Candidates candidates;
    candidates.possible = (oneSet ? pairCount(members) : heads.size() * tails.size()) -
                          std::ranges::count_if(graph.edges(), [&](Pair edge) { return scope.allows(edge); });
    if (candidates.possible <= budget) {
        for (const Node u : heads) {
            for (const Node v : tails) {
                if ((!oneSet || u < v) && !graph.hasEdge(u, v)) {
                    candidates.pairs.push_back(ordered({u, v}));
                }
            }
        }
        std::ranges::sort(candidates.pairs);
        return candidates;
    }
    const std::size_t nodes = graph.nodeCount();
    // Half of the budget is shared evenly, and half by degree, since busy nodes have the most missing links.
    const auto shareOf = [&](Node u) {
        return std::max(fewestPerNode, budget / (2 * members) + budget * graph.degree(u) / (4 * graph.edgeCount()));
    };
    std::vector<std::vector<Node>> proposed(nodes);
    forEachChunk({.items = nodes, .chunkSize = 64, .threads = context.threads()}, context, [&] {
        return [&, proposer = Proposer(graph, scope)](Chunk chunk) mutable {
            for (auto u = static_cast<Node>(chunk.first); u < chunk.last; ++u) {
                if (scope.heads[u] || scope.tails[u]) {
                    proposed[u] = proposer.propose(u, shareOf(u));
                }
            }
        };
    });
    for (Node u = 0; u < nodes; ++u) {
        for (const Node v : proposed[u]) {
            candidates.pairs.push_back(ordered({u, v}));
        }
    }
    std::ranges::sort(candidates.pairs);
    candidates.pairs.erase(std::unique(candidates.pairs.begin(), candidates.pairs.end()), candidates.pairs.end());
    return candidates;
}

} // namespace edgewise
