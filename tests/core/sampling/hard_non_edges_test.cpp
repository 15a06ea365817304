#include "harness/graphs.hpp"
#include "harness/harness.hpp"

#include "graph/distances.hpp"
#include "graph/page_rank.hpp"
#include "sampling/hard_non_edges.hpp"
#include "sampling/make_split.hpp"

#include <map>
#include <numeric>
#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// Each of 30 left nodes is linked to five of 30 right ones.
Network bipartite() {
    std::vector<Pair> edges;
    for (Node u = 0; u < 30; ++u) {
        for (const Node step : {0U, 1U, 3U, 7U, 12U}) {
            edges.push_back({u, 30 + (u + step) % 30});
        }
    }
    Network network = numberedNetwork(Graph(60, edges));
    for (Node u = 0; u < 60; ++u) {
        network.names[u].insert(0, u < 30 ? "left:" : "right:");
    }
    return network;
}

/// By the power series.
std::vector<double> exactPageRank(const Graph& graph, Node source) {
    std::vector<double> sum(graph.nodeCount());
    std::vector<double> walk = sum;
    walk[source] = 1;
    for (int step = 0; step < 120; ++step) {
        std::vector<double> next(walk.size());
        for (Node u = 0; u < graph.nodeCount(); ++u) {
            sum[u] += 0.15 * walk[u];
            for (const Node v : graph.neighbours(u)) {
                next[v] += 0.85 * walk[u] / graph.degree(u);
            }
        }
        walk = next;
    }
    return sum;
}

std::vector<double> resourceAllocation(const Graph& graph, Node source) {
    std::vector<double> scores(graph.nodeCount());
    for (Node v = 0; v < graph.nodeCount(); ++v) {
        for (const Node via : graph.neighbours(v)) {
            scores[v] += graph.hasEdge(source, via) ? 1.0 / graph.degree(via) : 0;
        }
    }
    return scores;
}

std::string notesOf(const Split& split) {
    return std::accumulate(split.notes.begin(), split.notes.end(), std::string());
}

} // namespace

class HardNonEdgesTest : public QObject {
    Q_OBJECT
private slots:
    void everyKindGivesASoundSplitOfTheSameEdges() {
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            const Network network =
                seed % 4 == 0 ? bipartite() : numberedNetwork(randomConnected(40, 70 + 10 * seed, seed));
            for (const NonEdgeSampler& sampler : nonEdgeSamplers()) {
                const SplitSettings settings{.splitter = seed % 3 == 0 ? "random" : "spanning-tree",
                                             .negatives = sampler.descriptor.id,
                                             .nonEdges = {.closedWorld = seed % 2 == 1}};
                const Split split = makeSplit(network, settings, Key{seed}); // which checks for overlaps
                QCOMPARE(split, makeSplit(network, settings, Key{seed}));
                QCOMPARE(split.train.edges, makeSplit(network, {.splitter = settings.splitter}, Key{seed}).train.edges);
                for (const auto* list : {&split.train.nonEdges, &split.test.nonEdges}) {
                    for (const auto [u, v] : *list) {
                        QVERIFY(u < v && (seed % 4 != 0 || (u < 30 && v >= 30)));
                        QVERIFY(seed % 2 == 0 || !network.graph.hasEdge(u, v));
                    }
                }
            }
        }
    }

    void degreeCorrectedEndsAreDrawnInProportionToTheirDegree() {
        // Two hubs share 200 leaves, of degree 2. The pair of hubs has the weight 200 * 200, and the pairs of leaves
        // 4 * 19,900 in all. It is among the first two pairs drawn with the chance p + (1 - p) p, or very nearly.
        EdgeSplit edges{.test = {{2, 3}}};
        for (Node leaf = 2; leaf < 202; ++leaf) {
            edges.train.insert(edges.train.end(), {{0, leaf}, {1, leaf}});
        }
        double inTraining = 0;
        double inTest = 0;
        for (std::uint64_t seed = 0; seed < 3000; ++seed) {
            Random random(Key{}.with(seed));
            const Split split = withDegreeCorrectedNonEdges(edges, {.ratio = 0.001}, random);
            inTraining += split.train.nonEdges.at(0) == Pair{0, 1} ? 1 : 0;
            inTest += split.test.nonEdges.at(0) == Pair{0, 1} ? 1 : 0;
        }
        const double p = 40'000.0 / (40'000 + 4 * 19'900);
        VERIFY_NEAR((inTraining + inTest) / 3000, p + (1 - p) * p, 0.03); // the standard error is 0.009
    }

    void twoHopPairsAreAtDistanceTwoOrAcrossSidesAtThree() {
        for (const Network& network : {numberedNetwork(randomConnected(200, 600, 1)), bipartite()}) {
            const Split split = makeSplit(network, {.negatives = "two-hop"}, Key{3});
            const bool sided = network.graph.nodeCount() == 60;
            const Graph training = trainingGraph(split);
            QCOMPARE(split.train.nonEdges.size(), split.train.edges.size());
            QCOMPARE(split.test.nonEdges.size(), split.test.edges.size());
            for (const auto* list : {&split.train.nonEdges, &split.test.nonEdges}) {
                for (const auto [u, v] : *list) {
                    QCOMPARE(distancesFrom(training, u)[v], sided ? 3U : 2U);
                }
            }
            QCOMPARE(notesOf(split).find("three hops apart") != std::string::npos, sided);
        }
    }

    void everyTwoHopPairIsEquallyLikelyHoweverManyPathsJoinIt() {
        // In a square with a tail, 0-2 and 1-3 have two paths each, and 0-4, 2-4 and 3-5 one.
        const EdgeSplit edges{{{0, 1}, {1, 2}, {2, 3}, {0, 3}, {3, 4}, {4, 5}}, {{1, 5}}};
        std::map<Pair, double> counts;
        for (std::uint64_t seed = 0; seed < 4000; ++seed) {
            Random random(Key{}.with(seed));
            ++counts[withTwoHopNonEdges(edges, {.ratio = 0.1}, random).test.nonEdges.at(0)];
        }
        QCOMPARE(counts.size(), 5U);
        for (const auto& [pair, count] : counts) {
            VERIFY_NEAR(count / 4000, 0.2, 0.025);
        }
    }

    void tooFewPairsGiveANoteAndNoneARefusal() {
        // The training path has 18 pairs at distance 2, and 20 are wanted.
        const Split split = makeSplit(numberedNetwork(ring(20)), {.trainFraction = 0.95, .negatives = "two-hop"}, {});
        QCOMPARE(split.train.nonEdges.size() + split.test.nonEdges.size(), 18U);
        VERIFY_CONTAINS(notesOf(split), "too few unlinked pairs two hops apart");
        Random random(Key{1});
        const EdgeSplit triangle{{{0, 1}, {1, 2}}, {{0, 2}}};
        VERIFY_CONTAINS(refusal([&] { withTwoHopNonEdges(triangle, {}, random); }), "use uniform negatives");
        VERIFY_CONTAINS(refusal([&] { withDegreeCorrectedNonEdges(triangle, {}, random); }), "use uniform negatives");
        VERIFY_CONTAINS(refusal([&] { withHeartNonEdges({{triangle.train}, {triangle.test}}, {}, random); }),
                        "use uniform negatives");
    }

    void pushedPageRankIsWithinItsToleranceOfTheSeries() {
        const Graph graph = randomConnected(150, 500, 2);
        PersonalisedPageRank pageRank(graph, 0.15, 1e-5);
        for (const Node source : {0U, 77U, 0U}) {
            std::vector<double> missing = exactPageRank(graph, source);
            for (const auto [node, score] : pageRank.from(source)) {
                missing[node] -= score;
            }
            for (Node u = 0; u < graph.nodeCount(); ++u) {
                QVERIFY(missing[u] > -1e-6 && missing[u] < 1e-5 * graph.degree(u));
            }
        }
    }

    void heartPairsEachEndWithTheBestOfBothHeuristics() {
        const Network network = numberedNetwork(randomConnected(150, 700, 5));
        const Split uniform = makeSplit(network, {}, Key{1});
        Random random(Key{2});
        const Split split = withHeartNonEdges(uniform, {}, random, {.negativesPerEnd = 10, .mostTestEdges = 25});
        QCOMPARE(split.train, uniform.train);
        QCOMPARE(split.rivals.size(), 25U);
        VERIFY_CONTAINS(notesOf(split), "ranks 25 of the 140 test edges, drawn at random");
        VERIFY_CONTAINS(notesOf(split), "chosen against resource allocation and personalised PageRank");
        const Graph training = trainingGraph(split);
        const Graph trainedOn(150, split.train.nonEdges);
        for (std::size_t edge = 0; edge < split.rivals.size(); ++edge) {
            for (const Node u : {split.test.edges[edge].u, split.test.edges[edge].v}) {
                std::set<Node> partners;
                for (const int place : split.rivals[edge]) {
                    if (const Pair pair = split.test.nonEdges[place]; pair.u == u || pair.v == u) {
                        partners.insert(pair.u + pair.v - u);
                    }
                }
                QCOMPARE(partners.size(), 10U);
                const auto isFree = [&](Node v) {
                    return v != u && !network.graph.hasEdge(u, v) && !trainedOn.hasEdge(u, v);
                };
                const auto rankIn = [&](const std::vector<double>& scores, Node v, double margin) {
                    std::size_t rank = 0;
                    for (Node other = 0; other < 150; ++other) {
                        rank += isFree(other) && scores[other] > scores[v] + margin ? 1 : 0;
                    }
                    return rank;
                };
                const std::vector<double> byAllocation = resourceAllocation(training, u);
                const std::vector<double> byPageRank = exactPageRank(training, u);
                // Ties and the push's tolerance leave some room: no partner may surely rank behind one left out.
                std::size_t worstIn = 0;
                std::size_t bestOut = 150;
                for (Node v = 0; v < 150; ++v) {
                    const double margin = partners.contains(v) ? 5e-5 : -5e-5;
                    const std::size_t rank = std::min(rankIn(byAllocation, v, margin), rankIn(byPageRank, v, margin));
                    worstIn = partners.contains(v) ? std::max(worstIn, rank) : worstIn;
                    bestOut = !partners.contains(v) && isFree(v) ? std::min(bestOut, rank - 1) : bestOut;
                }
                QVERIFY(worstIn <= bestOut);
            }
        }
    }

    void heartFillsUpAtRandomAndSaysWhenTheNetworkIsTooSmall() {
        // Nothing reaches beyond a long ring's neighbourhood, so most partners are random.
        const SplitSettings settings{.trainFraction = 0.999, .negatives = "heart"};
        const Split wide = makeSplit(numberedNetwork(ring(1000)), settings, {});
        QCOMPARE(wide.rivals.at(0).size(), 500U);
        QCOMPARE(wide.notes.size(), 1U);
        VERIFY_CONTAINS(notesOf(makeSplit(bipartite(), {.negatives = "heart"}, {})), "too small for 500 negatives");
    }
};

EDGEWISE_TEST(HardNonEdgesTest)
#include "hard_non_edges_test.moc"
