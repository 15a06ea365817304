#include "sampling/non_edge_sampler.hpp"

#include "graph/pair_order.hpp"
#include "sampling/hard_non_edges.hpp"
#include "support/error.hpp"

#include <fmt/core.h>

#include <cmath>

namespace edgewise {
namespace {

/// Pairs that may not be drawn, kept sorted.
class Excluded {
public:
    void add(std::vector<Pair> more) {
        sortPairs(more);
        std::vector<Pair> merged(pairs_.size() + more.size());
        merged.erase(std::set_union(pairs_.begin(), pairs_.end(), more.begin(), more.end(), merged.begin()),
                     merged.end());
        pairs_ = std::move(merged);
    }

    /// Leaves the sorted, distinct candidates that are not excluded.
    void filter(std::vector<Pair>& candidates) const {
        sortPairs(candidates);
        candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
        std::vector<Pair> left(candidates.size());
        left.erase(
            std::set_difference(candidates.begin(), candidates.end(), pairs_.begin(), pairs_.end(), left.begin()),
            left.end());
        candidates = std::move(left);
    }

    [[nodiscard]] std::size_t size() const { return pairs_.size(); }

private:
    std::vector<Pair> pairs_;
};

std::vector<Node> touchedNodes(const EdgeSplit& edges) {
    std::vector<bool> touched;
    for (const auto* list : {&edges.train, &edges.test}) {
        for (const Pair edge : *list) {
            touched.resize(std::max<std::size_t>(touched.size(), edge.v + 1));
            touched[edge.u] = true;
            touched[edge.v] = true;
        }
    }
    std::vector<Node> nodes;
    for (Node u = 0; u < touched.size(); ++u) {
        if (touched[u]) {
            nodes.push_back(u);
        }
    }
    return nodes;
}

/// The nodes that each end of a pair may be: twice the same, or the two sides of a bipartite network.
struct Ends {
    std::span<const Node> first;
    std::span<const Node> second;

    [[nodiscard]] std::size_t pairs() const {
        return first.data() == second.data() ? pairCount(first.size()) : first.size() * second.size();
    }
};

Ends endsAmong(std::span<const Node> nodes, Node rightStart) {
    const std::size_t left = std::ranges::lower_bound(nodes, rightStart) - nodes.begin();
    return {left == 0 ? nodes : nodes.first(left), nodes.subspan(left)};
}

std::vector<Pair> allPairs(Ends ends) {
    std::vector<Pair> pairs;
    for (const Node u : ends.first) {
        for (const Node v : ends.second) {
            if (u < v) {
                pairs.push_back({u, v});
            }
        }
    }
    return pairs;
}

/// Draws a uniform subset of the pairs that are not excluded, and then excludes it.
std::vector<Pair> drawUniformly(Ends ends, std::size_t count, Excluded& excluded, Random& random) {
    const std::size_t possible = ends.pairs();
    if (excluded.size() + count > possible) {
        throw InputError(fmt::format("the split needs {} non-edges where only {} are left; lower the non-edge ratio",
                                     count, possible - excluded.size()));
    }
    // Rejection would stall on a dense graph, but there listing every pair costs little more than the edges did.
    const bool dense = possible <= 2 * (excluded.size() + count);
    std::vector<Pair> drawn;
    while (drawn.size() < count) {
        const std::size_t missing = count - drawn.size();
        std::vector<Pair> batch = dense ? allPairs(ends) : std::vector<Pair>();
        while (!dense && batch.size() < missing + missing / 8 + 16) {
            const Pair pair =
                ordered({ends.first[random.below(ends.first.size())], ends.second[random.below(ends.second.size())]});
            if (pair.u != pair.v) {
                batch.push_back(pair);
            }
        }
        excluded.filter(batch);
        random.shuffle(batch);
        batch.resize(std::min(batch.size(), missing));
        drawn.insert(drawn.end(), batch.begin(), batch.end());
        excluded.add(std::move(batch));
    }
    return drawn;
}

Split withUniformNonEdges(EdgeSplit edges, NonEdgeRequest request, Random& random) {
    const std::vector<Node> nodes = touchedNodes(edges);
    const Ends ends = endsAmong(nodes, request.rightStart);
    Split split{.train = {.edges = std::move(edges.train)}, .test = {.edges = std::move(edges.test)}};
    Excluded excluded;
    excluded.add(split.train.edges);
    if (request.closedWorld) {
        excluded.add(split.test.edges);
    }
    split.train.nonEdges = drawUniformly(ends, request.countFor(split.train.edges.size()), excluded, random);
    excluded.add(split.test.edges);
    split.test.nonEdges = drawUniformly(ends, request.countFor(split.test.edges.size()), excluded, random);
    return split;
}

} // namespace

std::size_t NonEdgeRequest::countFor(std::size_t edgeCount) const {
    return std::max<std::size_t>(1, std::llround(ratio * static_cast<double>(edgeCount)));
}

const std::vector<NonEdgeSampler>& nonEdgeSamplers() {
    static const std::vector<NonEdgeSampler> all{
        {.descriptor = {.id = "uniform",
                        .title = "Uniform",
                        .explanation = "Every unlinked pair of nodes is equally likely to be drawn. Most such pairs "
                                       "are far apart, which makes this the easiest test, and the usual one."},
         .complete = withUniformNonEdges},
        {.descriptor = {.id = "degree-corrected",
                        .title = "Degree-corrected",
                        .explanation =
                            "Both ends are drawn in proportion to their degree in the training graph, as an edge's "
                            "ends are. A method then gains little from knowing which nodes are popular.",
                        .citation = "Aiyappa et al., ICML 2025"},
         .complete = withDegreeCorrectedNonEdges},
        {.descriptor =
             {.id = "two-hop",
              .title = "Two-hop",
              .explanation =
                  "Unlinked pairs that share a neighbour in the training graph (in a bipartite network, that are three "
                  "hops apart). It leaves out the far-apart pairs, which any method rejects."},
         .complete = withTwoHopNonEdges},
        {.descriptor =
             {.id = std::string(heartNegatives),
              .title = "HeaRT",
              .explanation =
                  "Each test edge is ranked among 500 pairs of its own, which share an end with it and look likely to "
                  "resource allocation or personalised PageRank. It is the hardest test, and biased against those two.",
              .citation = "Li et al., NeurIPS 2023"},
         .complete =
             [](EdgeSplit edges, NonEdgeRequest request, Random& random) {
                 return withHeartNonEdges(withUniformNonEdges(std::move(edges), request, random), request, random);
             }},
    };
    return all;
}

} // namespace edgewise
