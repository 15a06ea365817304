// HeaRT (Li et al. 2023): a test edge (a, b) is ranked among pairs (a, x) and (x, b), where the x are those that
// resource allocation or personalised PageRank ranks highest. They depend on one end only, so they are found once
// per node.
#include "graph/page_rank.hpp"
#include "sampling/hard_non_edges.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

namespace edgewise {
namespace {

constexpr double teleport = 0.15;
constexpr double tolerance = 2e-6;

class PartnerFinder {
public:
    PartnerFinder(const Split& split, NonEdgeRequest request, std::size_t count, Random& random)
        : graph_(trainingGraph(split)), hidden_(graph_.nodeCount(), split.test.edges),
          trainedOn_(graph_.nodeCount(), split.train.nonEdges), request_(request), count_(count), random_(random),
          pageRank_(graph_, teleport, tolerance), allocated_(graph_.nodeCount()),
          barredFor_(graph_.nodeCount(), absentNode), deck_(graph_.nodeCount()) {
        std::iota(deck_.begin(), deck_.end(), 0);
        std::erase_if(deck_, [&](Node u) { return graph_.degree(u) + hidden_.degree(u) == 0; });
    }

    /// Once per node.
    std::vector<Node> partnersOf(Node u) {
        for (const Graph* known : {&graph_, &hidden_, &trainedOn_}) {
            for (const Node v : known->neighbours(u)) {
                barredFor_[v] = u;
            }
        }
        const std::vector<NodeScore> byAllocation = best(u, resourceAllocation(u));
        const std::vector<NodeScore> byPageRank = best(u, pageRank_.from(u));
        std::vector<Node> partners;
        const auto take = [&](Node v) {
            if (partners.size() < count_ && isFree(u, v)) {
                barredFor_[v] = u;
                partners.push_back(v);
            }
        };
        for (std::size_t rank = 0; rank < count_; ++rank) {
            for (const auto* list : {&byAllocation, &byPageRank}) {
                if (rank < list->size()) {
                    take((*list)[rank].node);
                }
            }
        }
        for (std::size_t i = 0; i < deck_.size() && partners.size() < count_; ++i) {
            std::swap(deck_[i], deck_[i + random_.below(deck_.size() - i)]);
            take(deck_[i]);
        }
        return partners;
    }

private:
    [[nodiscard]] bool isFree(Node u, Node v) const { return barredFor_[v] != u && request_.allows({u, v}); }

    std::vector<NodeScore> resourceAllocation(Node u) {
        std::vector<NodeScore> scores;
        for (const Node via : graph_.neighbours(u)) {
            const double share = 1.0 / graph_.degree(via);
            for (const Node v : graph_.neighbours(via)) {
                if (allocated_[v] == 0) {
                    scores.push_back({v, 0});
                }
                allocated_[v] += share;
            }
        }
        for (auto& [node, score] : scores) {
            std::swap(score, allocated_[node]);
        }
        return scores;
    }

    /// Ties are broken by chance, so that the numbering of the nodes plays no part.
    std::vector<NodeScore> best(Node u, std::vector<NodeScore> scores) {
        std::erase_if(scores, [&](const NodeScore& other) { return !isFree(u, other.node); });
        const auto lot = [salt = random_()](Node v) { return Random(Key{salt + v})(); };
        const auto kept = static_cast<std::ptrdiff_t>(std::min(count_, scores.size()));
        std::ranges::partial_sort(scores, scores.begin() + kept, [&](const NodeScore& a, const NodeScore& b) {
            return a.score != b.score ? a.score > b.score : lot(a.node) < lot(b.node);
        });
        scores.resize(kept);
        return scores;
    }

    const Graph graph_;
    const Graph hidden_;
    const Graph trainedOn_;
    NonEdgeRequest request_;
    std::size_t count_;
    Random& random_;
    PersonalisedPageRank pageRank_;
    std::vector<double> allocated_;
    std::vector<Node> barredFor_;
    std::vector<Node> deck_;
};

void addNotes(Split& split, bool bipartite, HeartSettings settings) {
    split.notes.emplace_back(
        bipartite ? "HeaRT's negatives are chosen against personalised PageRank (resource allocation is zero between "
                    "the sides of a bipartite network), so it and methods like it are at a disadvantage."
                  : "HeaRT's negatives are chosen against resource allocation and personalised PageRank, so these two "
                    "and methods like them are at a disadvantage.");
    if (split.rivals.size() < split.test.edges.size()) {
        split.notes.push_back(fmt::format(
            "HeaRT ranks {} of the {}{}.", grouped(split.rivals.size()), counted(split.test.edges.size(), "test edge"),
            split.rivals.size() == settings.mostTestEdges ? ", drawn at random"
                                                          : "; the ends of the others have no unlinked pair left"));
    }
    const std::size_t usual = 2 * settings.negativesPerEnd;
    if (std::ranges::any_of(split.rivals, [&](const auto& own) { return own.size() < usual; })) {
        split.notes.push_back(fmt::format("The network is too small for {} negatives per test edge. An end that is "
                                          "short of them is paired with every node it can be, likely or not.",
                                          usual));
    }
}

} // namespace

Split withHeartNonEdges(Split split, NonEdgeRequest request, Random& random, HeartSettings settings) {
    PartnerFinder finder(split, request, settings.negativesPerEnd, random);
    std::map<Node, std::vector<Node>> partners;
    std::vector<Pair>& edges = split.test.edges;
    std::vector<Pair>& nonEdges = split.test.nonEdges;
    nonEdges.clear();
    std::size_t ranked = 0;
    for (std::size_t i = 0; i < edges.size() && ranked < settings.mostTestEdges; ++i) {
        for (const Node u : {edges[i].u, edges[i].v}) {
            if (!partners.contains(u)) {
                for (const Node v : partners[u] = finder.partnersOf(u)) {
                    nonEdges.push_back(ordered({u, v}));
                }
            }
        }
        if (!partners[edges[i].u].empty() || !partners[edges[i].v].empty()) {
            std::swap(edges[ranked++], edges[i]);
        }
    }
    if (ranked == 0) {
        throw InputError("no end of a test edge has an unlinked pair left to be ranked against; lower the non-edge "
                         "ratio or use uniform negatives");
    }
    std::sort(nonEdges.begin(), nonEdges.end());
    nonEdges.erase(std::unique(nonEdges.begin(), nonEdges.end()), nonEdges.end());

    const std::vector<Pair> sorted = nonEdges;
    std::vector<int> places(sorted.size());
    std::iota(places.begin(), places.end(), 0);
    random.shuffle(places);
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        nonEdges[places[i]] = sorted[i];
    }
    for (const Pair edge : std::span(edges).first(ranked)) {
        std::vector<int>& own = split.rivals.emplace_back();
        for (const Node u : {edge.u, edge.v}) {
            for (const Node v : partners[u]) {
                own.push_back(places[std::lower_bound(sorted.begin(), sorted.end(), ordered({u, v})) - sorted.begin()]);
            }
        }
    }
    addNotes(split, request.rightStart > 0, settings);
    return split;
}

} // namespace edgewise
