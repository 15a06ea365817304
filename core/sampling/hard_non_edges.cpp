#include "sampling/hard_non_edges.hpp"

#include "support/error.hpp"

#include <fmt/core.h>

#include <cmath>
#include <unordered_set>

namespace edgewise {
namespace {

/// Distinct, ordered pairs that are not training edges: `count` of them, or all that there are. Every prefix is a fair
/// sample.
using DrawPairs = std::vector<Pair> (*)(const Graph& training, std::size_t count, NonEdgeRequest, Random&);

/// A pair's turn comes after an exponential wait at the rate of its weight (Efraimidis and Spirakis 2006).
std::vector<Pair> allByDegree(const Graph& graph, NonEdgeRequest request, Random& random) {
    struct Turn {
        double time;
        Pair pair;
    };
    std::vector<Turn> turns;
    for (Node u = 0; u < (request.rightStart > 0 ? request.rightStart : graph.nodeCount()); ++u) {
        for (Node v = std::max(u + 1, request.rightStart); v < graph.nodeCount(); ++v) {
            if (const double rate = 1.0 * graph.degree(u) * graph.degree(v); rate > 0 && !graph.hasEdge(u, v)) {
                turns.push_back({-std::log1p(-random.uniform()) / rate, {u, v}});
            }
        }
    }
    std::ranges::sort(turns, {}, &Turn::time);
    std::vector<Pair> pairs(turns.size());
    std::ranges::transform(turns, pairs.begin(), &Turn::pair);
    return pairs;
}

std::vector<Pair> drawByDegree(const Graph& graph, std::size_t count, NonEdgeRequest request, Random& random) {
    const std::vector<Pair> edges = graph.edges();
    const auto end = [&](bool second) {
        const Pair edge = edges[random.below(edges.size())];
        return (request.rightStart > 0 ? second : random.below(2) == 1) ? edge.v : edge.u;
    };
    std::vector<Pair> drawn;
    std::unordered_set<std::uint64_t> seen(count);
    for (std::size_t tries = 0; drawn.size() < count; ++tries) {
        // So many rejections mean that the graph is small or dense, and can be listed.
        if (tries > 50 * count) {
            return allByDegree(graph, request, random);
        }
        const Pair pair = ordered({end(false), end(true)});
        if (pair.u != pair.v && !graph.hasEdge(pair.u, pair.v) &&
            seen.insert(std::uint64_t{pair.u} << 32 | pair.v).second) {
            drawn.push_back(pair);
        }
    }
    return drawn;
}

/// Lists every such pair once, and keeps a uniform sample in a reservoir.
std::vector<Pair> drawNearby(const Graph& graph, std::size_t count, NonEdgeRequest request, Random& random) {
    const bool bipartite = request.rightStart > 0;
    std::vector<Pair> drawn;
    std::size_t listed = 0;
    std::vector<Node> seenFrom(graph.nodeCount(), absentNode);
    std::vector<Node> ring;
    std::vector<Node> inner;
    for (Node u = 0; u < (bipartite ? request.rightStart : graph.nodeCount()); ++u) {
        seenFrom[u] = u;
        ring = {u};
        for (int hopsLeft = bipartite ? 3 : 2; hopsLeft > 0; --hopsLeft) {
            inner.swap(ring);
            ring.clear();
            for (const Node via : inner) {
                const auto others = graph.neighbours(via);
                for (auto v = hopsLeft == 1 ? std::ranges::upper_bound(others, u) : others.begin(); v != others.end();
                     ++v) {
                    if (seenFrom[*v] != u) {
                        seenFrom[*v] = u;
                        ring.push_back(*v);
                    }
                }
            }
        }
        for (const Node v : ring) {
            if (++listed <= count) {
                drawn.push_back({u, v});
            } else if (const std::size_t place = random.below(listed); place < count) {
                drawn[place] = {u, v};
            }
        }
    }
    random.shuffle(drawn);
    return drawn;
}

/// Deals each drawn pair to training or to the test by chance, so that neither gets the likelier pairs.
Split dealt(EdgeSplit edges, NonEdgeRequest request, Random& random, DrawPairs draw, std::string_view kind) {
    Split split{.train = {.edges = std::move(edges.train)}, .test = {.edges = std::move(edges.test)}};
    const Graph graph = trainingGraph(split);
    const Graph hidden(graph.nodeCount(), split.test.edges);
    const std::size_t forTest = request.countFor(split.test.edges.size());
    const std::size_t wanted = request.countFor(split.train.edges.size()) + forTest;
    std::vector<Pair>& train = split.train.nonEdges;
    std::vector<Pair>& test = split.test.nonEdges;
    for (const Pair pair : draw(graph, wanted + hidden.edgeCount(), request, random)) {
        const std::size_t missing = wanted - train.size() - test.size();
        if (missing == 0) {
            break;
        }
        const bool toTest = test.empty() || (!train.empty() && random.below(missing) < forTest - test.size());
        if (!hidden.hasEdge(pair.u, pair.v) || (!toTest && !request.closedWorld)) {
            (toTest ? test : train).push_back(pair);
        }
    }
    if (train.empty()) {
        throw InputError(fmt::format("the training graph has too few unlinked pairs {} to train and to test on; use "
                                     "uniform negatives",
                                     kind));
    }
    if (train.size() + test.size() < wanted) {
        split.notes.push_back(fmt::format("The training graph has too few unlinked pairs {}, so there are fewer "
                                          "non-edges per edge than asked. That raises precision and MRR, but not AUC.",
                                          kind));
    }
    random.shuffle(train);
    random.shuffle(test);
    return split;
}

} // namespace

Graph trainingGraph(const Split& split) {
    Node last = 0;
    for (const auto* list : {&split.train.edges, &split.test.edges}) {
        for (const Pair edge : *list) {
            last = std::max(last, edge.v);
        }
    }
    return {last + 1, split.train.edges};
}

Split withDegreeCorrectedNonEdges(EdgeSplit edges, NonEdgeRequest request, Random& random) {
    return dealt(std::move(edges), request, random, drawByDegree, "of nodes with edges");
}

Split withTwoHopNonEdges(EdgeSplit edges, NonEdgeRequest request, Random& random) {
    const bool bipartite = request.rightStart > 0;
    Split split =
        dealt(std::move(edges), request, random, drawNearby, bipartite ? "three hops apart" : "two hops apart");
    if (bipartite) {
        split.notes.emplace_back("Two hops never cross the sides of a bipartite network, so the non-edges are three "
                                 "hops apart: the nearest that could be linked.");
    }
    return split;
}

} // namespace edgewise
