#include "harness/graphs.hpp"
#include "harness/harness.hpp"

#include "graph/traversal.hpp"
#include "sampling/make_split.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

Network timed(Node nodes, std::size_t edges, std::uint64_t seed) {
    Network network = numberedNetwork(randomConnected(nodes, edges, seed));
    network.times.resize(edges);
    std::iota(network.times.begin(), network.times.end(), 0);
    Random(Key{seed}).shuffle(network.times);
    return network;
}

std::set<Pair> setOf(const std::vector<Pair>& pairs) {
    return {pairs.begin(), pairs.end()};
}

std::size_t overlap(const std::vector<Pair>& a, const std::vector<Pair>& b) {
    const std::set<Pair> inB = setOf(b);
    return std::count_if(a.begin(), a.end(), [&](Pair pair) { return inB.contains(pair); });
}

/// The definition, at quadratic cost: remove edges newest first, unless the graph would fall apart.
std::set<Pair> newestRemovable(const Network& network, std::size_t count) {
    std::map<double, Pair, std::greater<>> newestFirst;
    std::vector<Pair> left = network.graph.edges();
    for (std::size_t i = 0; i < left.size(); ++i) {
        newestFirst[network.times[i]] = left[i];
    }
    std::set<Pair> removed;
    for (const auto& [time, edge] : newestFirst) {
        std::vector<Pair> without = left;
        std::erase(without, edge);
        if (removed.size() < count && components(Graph(network.graph.nodeCount(), without)).sizes.size() == 1) {
            left = without;
            removed.insert(edge);
        }
    }
    return removed;
}

std::string whyNot(NetworkShape shape, const SplitSettings& settings, std::optional<double> validation = {}) {
    return refusal([&] { checkSplittable(shape, settings, validation); });
}

} // namespace

class MakeSplitTest : public QObject {
    Q_OBJECT
private slots:
    void nonEdgesOfABipartiteNetworkJoinItsSides() {
        const auto sided = [](Node side, Node reach) {
            std::vector<Pair> edges;
            Network network;
            for (Node u = 0; u < 2 * side; ++u) {
                network.names.push_back((u < side ? "left:" : "right:") + std::to_string(u));
                for (Node step = 0; u < side && step < reach; ++step) {
                    edges.push_back({u, side + (u + step) % side});
                }
            }
            network.graph = Graph(2 * side, edges);
            return network;
        };
        for (const Node side : {8, 60}) { // listed, and drawn by rejection
            const Split split = makeSplit(sided(side, 3), {}, Key{});
            QCOMPARE(split.train.nonEdges.size() + split.test.nonEdges.size(), 3 * side);
            for (const auto* list : {&split.train.nonEdges, &split.test.nonEdges}) {
                QVERIFY(std::ranges::all_of(*list, [&](Pair pair) { return pair.u < side && pair.v >= side; }));
            }
        }
        VERIFY_CONTAINS(whyNot(shapeOf(sided(5, 5)), {}), "complete bipartite graph");
        VERIFY_CONTAINS(whyNot(shapeOf(sided(5, 4)), {}), "the network has only 5");
    }

    void noSplitterLeavesATestEdgeInTraining() {
        for (const Splitter& splitter : splitters()) {
            for (std::uint64_t seed = 0; seed < 20; ++seed) {
                const Network network = timed(40, 90 + seed, seed);
                const Split split = makeSplit(network, {.splitter = splitter.descriptor.id}, Key{seed});
                const std::vector<Pair> edges = network.graph.edges();
                QCOMPARE(overlap(split.test.edges, split.train.edges), 0U);
                QCOMPARE(overlap(split.test.edges, edges), split.test.edges.size());
                QCOMPARE(overlap(split.train.edges, edges), split.train.edges.size());
                QCOMPARE(overlap(split.test.nonEdges, edges) + overlap(split.test.nonEdges, split.train.nonEdges), 0U);

                const std::vector<bool> inTraining = components(Graph(40, split.train.edges)).largest();
                for (const auto* list :
                     {&split.train.edges, &split.train.nonEdges, &split.test.edges, &split.test.nonEdges}) {
                    QCOMPARE(setOf(*list).size(), list->size());
                    QVERIFY(std::all_of(list->begin(), list->end(), [&](Pair pair) {
                        return pair.u < pair.v && inTraining[pair.u] && inTraining[pair.v];
                    }));
                }
                if (splitter.keepsEveryNode) {
                    QCOMPARE(std::count(inTraining.begin(), inTraining.end(), true), 40);
                    QCOMPARE(split.train.edges.size() + split.test.edges.size(), edges.size());
                }
            }
        }
    }

    void trainingGetsTheCeilingExceptByDepthFirst() {
        const Network network = timed(30, 101, 1);
        QCOMPARE(makeSplit(network, {}, {}).train.edges.size(), 81U);
        QCOMPARE(makeSplit(network, {.splitter = "timestamp"}, {}).train.edges.size(), 81U);
        QCOMPARE(makeSplit(network, {.splitter = "depth-first"}, {}).train.edges.size(), 80U);
        QCOMPARE(splitters().front().trainCount(100, 0.07), 7U);
        QCOMPARE(findComponent(splitters(), "", "depth-first").trainCount(100, 0.29), 29U);
    }

    void theKeyDecidesTheSplit() {
        const Network network = timed(40, 120, 1);
        QCOMPARE(makeSplit(network, {}, Key{1}), makeSplit(network, {}, Key{1}));
        QVERIFY(setOf(makeSplit(network, {}, Key{1}).test.edges) != setOf(makeSplit(network, {}, Key{2}).test.edges));
    }

    void timestampHidesTheNewestEdgesThatKeepTheGraphConnected() {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            const Network network = timed(30, 60, seed);
            QCOMPARE(setOf(makeSplit(network, {.splitter = "timestamp"}, Key{seed}).test.edges),
                     newestRemovable(network, 12));
        }
    }

    void nonEdgesCoverAllNodesAlikeInTrainingAndTest() {
        // The smaller end of a uniform pair of n nodes has mean (n - 2) / 3.
        const Network network = timed(2000, 10000, 1);
        for (const char* splitter : {"spanning-tree", "depth-first", "timestamp"}) {
            const Split split = makeSplit(network, {.splitter = splitter}, Key{1});
            for (const auto* list : {&split.train.nonEdges, &split.test.nonEdges}) {
                const double sum = std::accumulate(list->begin(), list->begin() + 2000, 0.0,
                                                   [](double total, Pair pair) { return total + pair.u; });
                VERIFY_NEAR(sum / 2000, 666, 45);
            }
        }
    }

    void onlyTheOpenWorldLetsATestEdgeBeATrainingNonEdge() {
        // 300 of 780 pairs are edges, so each of the 60 test edges is drawn with probability 240 / 540.
        const Network network = timed(40, 300, 1);
        for (const char* splitter : {"spanning-tree", "depth-first"}) {
            std::size_t open = 0;
            for (std::uint64_t seed = 0; seed < 50; ++seed) {
                const Split split = makeSplit(network, {.splitter = splitter}, Key{seed});
                open += overlap(split.train.nonEdges, split.test.edges);
                const Split closed =
                    makeSplit(network, {.splitter = splitter, .nonEdges = {.closedWorld = true}}, Key{seed});
                QCOMPARE(overlap(closed.train.nonEdges, closed.test.edges), 0U);
            }
            VERIFY_NEAR(static_cast<double>(open) / 50, 60 * 240 / 540.0, 2);
        }
    }

    void aFractionalRatioIsRounded() {
        const Split split = makeSplit(timed(40, 101, 1), {.nonEdges = {.ratio = 0.3}}, {});
        QCOMPARE(split.train.nonEdges.size(), 24U);
        QCOMPARE(split.test.nonEdges.size(), 6U);
    }

    void everyLastNonEdgeCanBeDrawn() {
        const Split split = makeSplit(timed(20, 95, 1), {.nonEdges = {.closedWorld = true}}, {});
        QCOMPARE(split.train.nonEdges.size() + split.test.nonEdges.size(), 95U);
    }

    void whatCannotBeSplitIsRefusedWithAValueThatWorks() {
        const NetworkShape sparse{.nodes = 4158, .edges = 13422};
        VERIFY_CONTAINS(whyNot({.nodes = 10, .edges = 9}, {}), "is a tree");
        VERIFY_CONTAINS(whyNot({.nodes = 20, .edges = 190}, {}), "complete graph");
        VERIFY_CONTAINS(whyNot({.nodes = 20, .edges = 150}, {}), "a ratio of at most 0.2");
        VERIFY_CONTAINS(whyNot(sparse, {.splitter = "timestamp"}), "needs a time");
        VERIFY_CONTAINS(whyNot(sparse, {.trainFraction = 0.2}), "at least 0.31");      // 4157 / 13422
        VERIFY_CONTAINS(whyNot(sparse, {.trainFraction = 0.2}, 0.9), "at least 0.35"); // and / 0.9
        VERIFY_CONTAINS(whyNot({.nodes = 10, .edges = 20}, {.trainFraction = 0.99}), "at most 0.95");
        VERIFY_CONTAINS(whyNot({.nodes = 100, .edges = 102}, {.trainFraction = 0.98}, 0.9), "name one operator");
        QCOMPARE(whyNot(sparse, {.splitter = "random", .trainFraction = 0.2}), "(accepted)");
    }

    void aSuggestedValueIsAccepted() {
        Random random(Key{5});
        int suggestions = 0;
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            const Node nodes = 8 + random.below(30U);
            const Network network = timed(nodes, nodes + random.below(pairCount(nodes) - nodes - 2), seed);
            SplitSettings settings{.trainFraction = random.uniform(0.01, 0.999)};
            for (int round = 0; round < 4; ++round) { // mending one value may bring up the other
                const std::string message = whyNot(shapeOf(network), settings);
                if (message != "(accepted)") {
                    const double value = std::stod(message.substr(message.rfind(' ')));
                    (message.starts_with("a non-edge ratio") ? settings.nonEdges.ratio : settings.trainFraction) =
                        value;
                    ++suggestions;
                }
            }
            QVERIFY(!makeSplit(network, settings, Key{seed}).test.edges.empty());
        }
        QVERIFY(suggestions > 50);
    }

    void anOverlapIsFoundInEitherDirection() {
        const std::vector<std::string> names{"a", "b", "c", "d", "e"};
        const Split sound{{{{0, 1}, {1, 2}}, {{0, 2}}}, {{{0, 2}}, {{3, 4}}}};
        QCOMPARE(refusal([&] { checkSplit(sound, names); }), "(accepted)");
        Split leaky = sound;
        leaky.test.edges.push_back({2, 1});
        VERIFY_CONTAINS(refusal([&] { checkSplit(leaky, names); }), "test edges overlap the training edges");
        VERIFY_CONTAINS(refusal([&] { checkSplit(leaky, names); }), "(b, c)");
        Split shared = sound;
        shared.train.nonEdges.push_back({3, 4});
        VERIFY_CONTAINS(refusal([&] { checkSplit(shared, names); }), "test non-edges overlap the training non-edges");
    }
};

EDGEWISE_TEST(MakeSplitTest)
#include "make_split_test.moc"
