// What lies within three steps of a pair.
#include "methods/stack/pair_features.hpp"
#include "numerics/parallel.hpp"

#include <numeric>

namespace edgewise {
namespace {

/// What a middle node of degree k adds to a path of two steps: 1, 1/ln k, 1/k and 1/sqrt(k).
using Weights = Eigen::Array4f;

/// Sums over the paths of two steps from one node to every other.
class TwoSteps {
public:
    TwoSteps(const Graph& graph, const std::vector<Weights>& weights)
        : graph_(graph), weights_(weights), sums_(graph.nodeCount(), Weights::Zero()) {}

    void startAt(Node u) {
        if (u == start_) {
            return;
        }
        if (visits_ > sums_.size()) {
            std::ranges::fill(sums_, Weights::Zero());
        } else if (start_ != absentNode) {
            forEachPath([&](Node /*middle*/, Node end) { sums_[end].setZero(); });
        }
        start_ = u;
        visits_ = 0;
        forEachPath([&](Node middle, Node end) {
            sums_[end] += weights_[middle];
            ++visits_;
        });
        sums_[u].setZero();
    }

    const Weights& operator[](Node end) const { return sums_[end]; }

private:
    void forEachPath(const auto& visit) const {
        for (const Node middle : graph_.neighbours(start_)) {
            for (const Node end : graph_.neighbours(middle)) {
                visit(middle, end);
            }
        }
    }

    const Graph& graph_;
    const std::vector<Weights>& weights_;
    std::vector<Weights> sums_;
    Node start_ = absentNode;
    std::size_t visits_ = 0;
};

/// A pair seen from one of its ends. The similarities are between that end and the other's neighbours.
struct Outlook {
    Weights common = Weights::Zero();
    float paths = 0;
    float normalisedPaths = 0;
    float allocatedPaths = 0;
    float meanCosine = 0;
    float bestJaccard = 0;
    float shareInReach = 0;
};

class Neighbourhoods {
public:
    Neighbourhoods(const Graph& graph, const RunContext& context) : graph_(graph), ofNode_(graph.nodeCount(), 4) {
        for (Node u = 0; u < graph.nodeCount(); ++u) {
            const float k = std::max(degree(u), 1.0F);
            weights_.emplace_back(1, k > 1 ? 1 / std::log(k) : 0, 1 / k, 1 / std::sqrt(k));
        }
        const std::vector<double> triangles = trianglesAt(context);
        for (Node u = 0; u < graph.nodeCount(); ++u) {
            float logDegrees = 0;
            float inverseDegrees = 0;
            for (const Node v : graph.neighbours(u)) {
                logDegrees += std::log(degree(v));
                inverseDegrees += 1 / degree(v);
            }
            const float k = degree(u);
            ofNode_.row(u) << k, k > 1 ? 2 * static_cast<float>(triangles[u]) / (k * (k - 1)) : -1,
                logDegrees * weights_[u][2], inverseDegrees;
        }
    }

    Matrix operator()(std::span<const Pair> pairs, const RunContext& context) const {
        const std::vector<Outlook> outlooks = lookFromBothEnds(pairs, context);
        Matrix table(pairs.size(), 25);
        for (Eigen::Index i = 0; i < table.rows(); ++i) {
            const auto [u, v] = lesserFirst(graph_, pairs[i]);
            const Outlook& lesser = outlooks[2 * i + (u == pairs[i].u ? 0 : 1)];
            const Outlook& greater = outlooks[2 * i + (u == pairs[i].u ? 1 : 0)];
            const float common = lesser.common[0];
            const auto commonOver = [&](float denominator) { return common > 0 ? common / denominator : 0; };
            const float product = degree(u) * degree(v);
            table.row(i) << common, lesser.common[1], lesser.common[2], commonOver(degree(u) + degree(v) - common),
                commonOver(product), commonOver(degree(u)), product, lesser.paths, lesser.normalisedPaths,
                lesser.allocatedPaths, lesser.paths / std::max(product, 1.0F), lesser.meanCosine, lesser.bestJaccard,
                lesser.shareInReach, greater.meanCosine, greater.bestJaccard, greater.shareInReach, ofNode_.row(u),
                ofNode_.row(v);
        }
        return table;
    }

private:
    [[nodiscard]] float degree(Node u) const { return static_cast<float>(graph_.degree(u)); }

    /// Each triangle is found once, from its node of highest degree.
    [[nodiscard]] std::vector<double> trianglesAt(const RunContext& context) const {
        const auto below = [&](Node a, Node b) {
            return std::pair(graph_.degree(a), a) < std::pair(graph_.degree(b), b);
        };
        std::vector<double> triangles(graph_.nodeCount());
        std::vector<Node> markedBy(graph_.nodeCount(), absentNode);
        for (Node u = 0; u < graph_.nodeCount(); ++u) {
            if (u % 1024 == 0) {
                context.progress(static_cast<double>(u) / graph_.nodeCount());
            }
            for (const Node v : graph_.neighbours(u)) {
                if (!below(v, u)) {
                    continue;
                }
                for (const Node w : graph_.neighbours(v)) {
                    if (markedBy[w] == u) {
                        ++triangles[u];
                        ++triangles[v];
                        ++triangles[w];
                    }
                }
                markedBy[v] = u;
            }
        }
        return triangles;
    }

    /// For pair i, the outlook of its first end is at 2i, and that of its second at 2i + 1.
    [[nodiscard]] std::vector<Outlook> lookFromBothEnds(std::span<const Pair> pairs, const RunContext& context) const {
        const auto seenFrom = [&](std::size_t place) {
            const Pair pair = pairs[place / 2];
            return place % 2 == 0 ? pair : Pair{pair.v, pair.u};
        };
        std::vector<std::pair<Node, std::size_t>> order(2 * pairs.size());
        for (std::size_t place = 0; place < order.size(); ++place) {
            order[place] = {seenFrom(place).u, place};
        }
        std::ranges::sort(order);
        std::vector<Outlook> outlooks(order.size());
        forEachChunk({.items = order.size(), .chunkSize = 4096, .threads = context.threads()}, context, [&] {
            return [&, steps = TwoSteps(graph_, weights_)](Chunk chunk) mutable {
                for (std::size_t i = chunk.first; i < chunk.last; ++i) {
                    outlooks[order[i].second] = look(seenFrom(order[i].second), steps);
                }
            };
        });
        return outlooks;
    }

    Outlook look(Pair pair, TwoSteps& steps) const {
        const auto [u, v] = pair;
        steps.startAt(u);
        Weights paths = Weights::Zero();
        Weights normalised = Weights::Zero();
        Outlook outlook{.common = steps[v]};
        for (const Node x : graph_.neighbours(v)) {
            const float common = steps[x][0];
            paths += steps[x];
            normalised += steps[x] * weights_[x][3];
            outlook.allocatedPaths += steps[x][2] * weights_[x][2];
            outlook.bestJaccard = std::max(outlook.bestJaccard, common / (degree(u) + degree(x) - common));
            outlook.shareInReach += std::min(common, 1.0F);
        }
        outlook.paths = paths[0];
        outlook.normalisedPaths = normalised[3];
        outlook.meanCosine = normalised[0] * weights_[u][3] * weights_[v][2];
        outlook.shareInReach *= weights_[v][2];
        return outlook;
    }

    const Graph& graph_;
    std::vector<Weights> weights_;
    Matrix ofNode_;
};

} // namespace

FeatureGroup neighbourhoodFeatures(const Graph& graph, const RunContext& context) {
    std::vector<std::string> names{"Common neighbours",
                                   "Adamic-Adar",
                                   "Resource allocation",
                                   "Jaccard",
                                   "Leicht-Holme-Newman",
                                   "Topological overlap",
                                   "Preferential attachment",
                                   "Paths of length 3",
                                   "Paths of length 3, by root degrees",
                                   "Paths of length 3, by degrees",
                                   "Density between the neighbourhoods"};
    for (const auto& each :
         {std::vector<std::string>{"Mean likeness to the other's neighbours", "Best likeness to the other's neighbours",
                                   "Other's neighbours within two steps"},
          std::vector<std::string>{"Degree", "Clustering", "Neighbours' mean log degree",
                                   "Neighbours' inverse degrees"}}) {
        for (const char* end : {", lesser end", ", greater end"}) {
            for (const std::string& name : each) {
                names.push_back(name + end);
            }
        }
    }
    Neighbourhoods describe(graph, context);
    return {std::move(names), std::move(describe)};
}

} // namespace edgewise
