#include "harness/graphs.hpp"
#include "harness/harness.hpp"

#include <numeric>

#include "graph/pair_order.hpp"
#include "graph/traversal.hpp"

using namespace edgewise;
using namespace edgewise::test;

class TraversalTest : public QObject {
    Q_OBJECT
private slots:
    void pairsAreOrderedAsAStableSortOrdersThem() {
        Random random(Key{9});
        std::vector<Pair> pairs(500);
        std::ranges::generate(pairs, [&] { return Pair{random.below(20U), random.below(20U)}; });
        std::vector<std::size_t> places(pairs.size());
        std::iota(places.begin(), places.end(), 0);
        std::ranges::stable_sort(places, {}, [&](std::size_t place) { return pairs[place]; });
        QVERIFY(std::ranges::equal(sortedWithPlaces(pairs, 20), places, [&](PlacedPair found, std::size_t place) {
            return found.place == place && found.pair == pairs[place];
        }));

        pairs.insert(pairs.end(), {{4'000'000'000, 1}, {1, 4'000'000'000}});
        std::vector<Pair> expected = pairs;
        std::ranges::sort(expected);
        sortPairs(pairs);
        QVERIFY(pairs == expected);
    }

    void aGraphIsTheSameWhateverTheOrderOfItsEdges() {
        const Graph graph(4, {{3, 1}, {0, 2}, {1, 0}});
        QCOMPARE(graph.edges(), (std::vector<Pair>{{0, 1}, {0, 2}, {1, 3}}));
        QVERIFY(graph.hasEdge(3, 1) && !graph.hasEdge(2, 3));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, Graph(2, {{0, 1}, {1, 0}}));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, Graph(2, {{1, 1}}));
    }

    void theMainComponentKeepsItsNamesAndTimes() {
        const Network network{Graph(6, {{0, 3}, {1, 2}, {1, 5}, {2, 5}}), {"a", "b", "c", "d", "e", "f"}, {1, 2, 3, 4}};
        QCOMPARE(components(network.graph).sizes, (std::vector<Node>{2, 3, 1}));
        QCOMPARE(mainComponent(network), (Network{complete(3), {"b", "c", "f"}, {2, 3, 4}}));
    }

    void wilsonDrawsEverySpanningTreeEquallyOften() {
        // A fan with a path of four has Fibonacci's F(8) = 21 spanning trees.
        Random random(Key{3});
        std::map<std::vector<Pair>, int> counts;
        for (int i = 0; i < 42000; ++i) {
            std::vector<Pair> tree = uniformSpanningForest(fiveNodes(), random);
            std::sort(tree.begin(), tree.end());
            ++counts[tree];
        }
        QCOMPARE(counts.size(), 21U);
        for (const auto& [tree, count] : counts) {
            VERIFY_NEAR(count, 2000, 200);
        }
    }

    void depthFirstSearchFollowsTheSmallestNeighbour() {
        QCOMPARE(depthFirstForest(fiveNodes(), 4), (std::vector<Pair>{{2, 4}, {0, 2}, {0, 1}, {1, 3}}));
    }

    void forestsSpanEveryComponent() {
        const Graph graph(7, {{0, 1}, {1, 2}, {0, 2}, {4, 5}, {5, 6}, {4, 6}});
        Random random(Key{4});
        for (const auto& forest : {uniformSpanningForest(graph, random), depthFirstForest(graph, 5)}) {
            QCOMPARE(forest.size(), 4U);
            QCOMPARE(components(Graph(7, forest)).ofNode, components(graph).ofNode);
        }
    }

    void aLongPathDoesNotOverflowTheStack() { QCOMPARE(depthFirstForest(ring(500000), 0).size(), 499999U); }
};

EDGEWISE_TEST(TraversalTest)
#include "traversal_test.moc"
