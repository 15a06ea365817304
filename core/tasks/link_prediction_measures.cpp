#include "tasks/link_prediction_measures.hpp"

#include "graph/pair_order.hpp"
#include "graph/sides.hpp"
#include "metrics/ranks.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <bit>
#include <numeric>

namespace edgewise {
namespace {

/// For pairs that are not edges. Each is searched from its end of lesser degree, and the other's neighbours are marked
/// once for all its pairs.
std::vector<std::size_t> distancesUpToFour(const Graph& graph, std::span<const Pair> pairs) {
    std::vector<Pair> largerFirst(pairs.size());
    std::ranges::transform(pairs, largerFirst.begin(), [&](Pair pair) {
        return graph.degree(pair.u) > graph.degree(pair.v) ? pair : Pair{pair.v, pair.u};
    });
    std::vector<std::size_t> distances(pairs.size());
    std::vector<Node> nextTo(graph.nodeCount(), absentNode);
    Node target = absentNode;
    const auto twoAway = [&](Node u) {
        return std::ranges::any_of(graph.neighbours(u), [&](Node via) { return nextTo[via] == target; });
    };
    for (const auto [pair, i] : sortedWithPlaces(largerFirst, graph.nodeCount())) {
        const auto [larger, start] = pair;
        if (target != larger) {
            target = larger;
            for (const Node via : graph.neighbours(target)) {
                nextTo[via] = target;
            }
        }
        distances[i] = twoAway(start) ? 2 : (std::ranges::any_of(graph.neighbours(start), twoAway) ? 3 : 4);
    }
    return distances;
}

void addRetrieval(const PreparedSplit& split, const std::vector<double>& scores, Metrics& metrics) {
    if (split.probes.empty()) {
        return;
    }
    const Graph hidden(split.training.graph.nodeCount(), split.pairs.test.edges);
    const std::vector<std::size_t>& ends = split.probeEnds;
    for (std::size_t node = 0, probe = 0; node < ends.size(); ++node) {
        Scores own;
        for (; probe < ends[node]; ++probe) {
            const Pair pair = split.probes[probe];
            (hidden.hasEdge(pair.u, pair.v) ? own.edges : own.nonEdges).push_back(scores[probe]);
        }
        for (const std::size_t k : retrievalCutoffs) {
            metrics[fmt::format("retrieval_at_{}", k)] += retrievedShare(own, k);
        }
    }
    for (const std::size_t k : retrievalCutoffs) {
        metrics[fmt::format("retrieval_at_{}", k)] /= static_cast<double>(ends.size());
    }
}

} // namespace

std::string addProbes(PreparedSplit& split, std::size_t nodes, Key key) {
    const Graph& graph = split.training.graph;
    const Graph hidden(graph.nodeCount(), split.pairs.test.edges);
    std::vector<Node> tested(graph.nodeCount());
    std::iota(tested.begin(), tested.end(), 0);
    std::erase_if(tested, [&](Node u) { return hidden.degree(u) == 0; });
    Random(key).shuffle(tested);
    const std::size_t affordable = std::max<std::size_t>(1, mostProbes / graph.nodeCount());
    const std::size_t count = std::min({nodes, tested.size(), affordable});
    // A split from a folder can hide an edge within one side.
    const Node right = rightSideStart(split.training);
    for (const Node u : std::span(tested).first(count)) {
        for (Node v = 0; v < graph.nodeCount(); ++v) {
            const bool possible = right == 0 ? u != v : (u < right) != (v < right) || hidden.hasEdge(u, v);
            if (possible && !graph.hasEdge(u, v)) {
                split.probes.push_back(ordered({u, v}));
            }
        }
        split.probeEnds.push_back(split.probes.size());
    }
    const std::string covered =
        count == tested.size()
            ? "every node that has a test edge"
            : fmt::format("{} drawn at random from those with a test edge{}", counted(count, "node"),
                          count < nodes ? fmt::format(", to stay within {} pairs", grouped(mostProbes)) : "");
    return fmt::format("Per-node retrieval covers {}. The times include scoring for it.", covered);
}

LinkMeasures measureLinks(const PreparedSplit& split, const Prediction& prediction, std::span<const int> precisionAt) {
    const std::vector<Standing> standings = standingsOf(prediction.test, split.pairs.rivals);
    LinkMeasures found;
    found.measures =
        split.pairs.rivals.empty() ? measure(prediction.train, prediction.test, precisionAt) : measureEach(standings);
    found.measures.metrics.merge(rankMetrics(standings));
    addRetrieval(split, prediction.probes, found.measures.metrics);

    const Graph& graph = split.training.graph;
    const auto edges = std::span(split.pairs.test.edges).first(standings.size());
    std::vector<std::size_t> degrees(edges.size());
    std::ranges::transform(edges, degrees.begin(), [&](Pair edge) {
        return std::bit_floor(std::min(graph.degree(edge.u), graph.degree(edge.v)));
    });
    found.byDegree = stratified(standings, degrees);
    found.byDistance = stratified(standings, distancesUpToFour(graph, edges));
    return found;
}

} // namespace edgewise
