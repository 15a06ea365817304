#include "harness/graphs.hpp"
#include "harness/harness.hpp"

#include "graph/distances.hpp"
#include "methods/registry.hpp"
#include "metrics/ranks.hpp"
#include "metrics/typed_measures.hpp"
#include "sampling/make_split.hpp"
#include "tasks/link_prediction_measures.hpp"

#include <bit>
#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

LinkMeasures measured(const PreparedSplit& split, const BoundMethod& method) {
    const Prediction prediction = predict(represent(method, split, RunContext()), split.pairs, &pairOperators()[1],
                                          classifiers().data(), RunContext(), split.probes);
    return measureLinks(split, prediction, std::vector{100});
}

BoundScore scoring(const std::function<double(Pair)>& score) {
    return [score](const TrainingNetwork&, std::span<const Pair> pairs, const RunContext&) {
        std::vector<double> scores(pairs.size());
        std::ranges::transform(pairs, scores.begin(), score);
        return scores;
    };
}

/// The mean over the edges of what `chance` gives for the number of non-edges that each competes with.
double overEdges(const Split& split, const std::function<double(double)>& chance) {
    double sum = 0;
    for (const auto& own : split.rivals) {
        sum += chance(static_cast<double>(own.size())) / static_cast<double>(split.rivals.size());
    }
    return split.rivals.empty() ? chance(static_cast<double>(split.test.nonEdges.size())) : sum;
}

/// What putting the pairs in a random order gives, on average.
Metrics chanceOn(const PreparedSplit& prepared) {
    const Split& split = prepared.pairs;
    const auto edges = static_cast<double>(split.rivals.empty() ? split.test.edges.size() : 1);
    const double share = overEdges(split, [&](double rivals) { return edges / (edges + rivals); });
    Metrics chance{{"auc", 0.5}, {"average_precision", share}};
    chance["mrr"] = overEdges(split, [](double rivals) {
        double sum = 0;
        for (int rank = 1; rank <= rivals + 1; ++rank) {
            sum += 1.0 / rank;
        }
        return sum / (rivals + 1);
    });
    const Graph& graph = prepared.training.graph;
    const Graph hidden(graph.nodeCount(), split.test.edges);
    for (const int k : {1, 10, 100}) {
        chance["hits_at_" + std::to_string(k)] =
            overEdges(split, [&](double rivals) { return std::min(k / (rivals + 1), 1.0); });
        double sum = 0;
        double nodes = 0;
        for (Node u = 0; u < graph.nodeCount(); ++u) {
            if (const double own = hidden.degree(u); own > 0) {
                sum += k * own / (graph.nodeCount() - 1 - graph.degree(u)) / std::min<double>(k, own);
                ++nodes;
            }
        }
        chance["retrieval_at_" + std::to_string(k)] = sum / nodes;
    }
    // Every pair reaches the threshold, so edges and non-edges are called edges alike.
    chance.insert({{"precision_at_100", share},
                   {"precision", share},
                   {"accuracy", share},
                   {"recall", 1},
                   {"fallout", 1},
                   {"miss", 0},
                   {"f1", 2 * share / (1 + share)},
                   {"threshold", 7}});
    return chance;
}

} // namespace

class LinkPredictionMeasuresTest : public QObject {
    Q_OBJECT
private slots:
    void aConstantScorerGetsChanceOnEveryMetricUnderEveryKindOfNegatives() {
        const Network network = numberedNetwork(randomConnected(150, 900, 1));
        std::set<std::string> seen;
        for (const NonEdgeSampler& sampler : nonEdgeSamplers()) {
            PreparedSplit split = prepare(network, makeSplit(network, {.negatives = sampler.descriptor.id}, Key{1}));
            VERIFY_CONTAINS(addProbes(split, 1000, Key{2}), "every node that has a test edge");
            const LinkMeasures found = measured(split, scoring([](Pair) { return 7; }));
            const Metrics chance = chanceOn(split);
            for (const auto& [id, value] : found.measures.metrics) {
                QVERIFY2(chance.contains(id) && std::abs(value - chance.at(id)) < 1e-12, id.c_str());
                seen.insert(id);
            }
            for (const auto* strata : {&found.byDegree, &found.byDistance}) {
                QVERIFY(std::ranges::all_of(*strata, [](const Stratum& own) { return own.auc == 0.5; }));
            }
            for (const CurvePoint point : found.measures.roc) {
                VERIFY_NEAR(point.y, point.x, 1e-6);
            }
        }
        for (const Descriptor& metric : metricDescriptors()) {
            for (const std::string& id : metricIdsOf(metric)) {
                QVERIFY2(seen.contains(id), id.c_str());
            }
        }
        QCOMPARE(meanReciprocalRank(std::vector<Scores>{{{7}, {7, 7}}}), (1 + 1.0 / 2 + 1.0 / 3) / 3);
    }

    void ranksAreAveragedOverTheOrdersOfATie() {
        // The edges have the ranks 1; 2, 3 or 4; and 5.
        const Scores scores{{9, 5, 0}, {6, 5, 5, 1}};
        const Metrics shared = rankMetrics(standingsOf(scores));
        QCOMPARE(shared.at("mrr"), (1 + (1.0 / 2 + 1.0 / 3 + 1.0 / 4) / 3 + 1.0 / 5) / 3);
        QCOMPARE(shared.at("hits_at_1"), 1.0 / 3);
        QVERIFY(!shared.contains("hits_at_10")); // with four non-edges it could only be 1
        QCOMPARE(standingsOf(scores)[1].hit(3), 2.0 / 3);

        // Among their own, the first two have the ranks 1, and 1 or 2. The third is not ranked.
        const std::vector<Standing> own = standingsOf(scores, std::vector<std::vector<int>>{{0}, {2, 3}});
        QCOMPARE(rankMetrics(own).at("mrr"), (1 + 0.75) / 2);
        QCOMPARE(measureEach(own).metrics.at("auc"), (1 + 0.75) / 2);
        QCOMPARE(measureEach(own).metrics.at("average_precision"), (1 + 0.5) / 2);
    }

    void retrievalDividesByTheMostThatCouldBeFound() {
        const Scores candidates{{9, 5, 0}, {6, 5, 5, 1}};
        QCOMPARE(retrievedShare(candidates, 1), 1.0);
        QCOMPARE(retrievedShare(candidates, 2), 0.5);
        QCOMPARE(retrievedShare(candidates, 4), (1 + 2.0 / 3) / 3);
        QCOMPARE(retrievedShare(candidates, 100), 1.0);
    }

    void retrievalSeesWhatTheAucMisses() {
        // The scorer knows the test edges, but prefers every pair that the split does not mention.
        const Network network = numberedNetwork(randomConnected(200, 800, 1));
        PreparedSplit split = prepare(network, makeSplit(network, {}, Key{1}));
        VERIFY_CONTAINS(addProbes(split, 20, Key{2}), "20 nodes drawn at random");
        const Graph drawn(200, split.pairs.test.nonEdges);
        const auto with = [&](double other) {
            return measured(split, scoring([&](Pair pair) {
                                return network.graph.hasEdge(pair.u, pair.v)
                                           ? 1
                                           : (drawn.hasEdge(pair.u, pair.v) ? 0 : other);
                            }))
                .measures.metrics;
        };
        QCOMPARE(with(2).at("auc"), 1.0);
        QCOMPARE(with(2).at("retrieval_at_10"), 0.0);
        QCOMPARE(with(0).at("retrieval_at_10"), 1.0);
    }

    void probesGetTheScoresThatTheSameTestPairsGetAndChangeNothingElse() {
        const Network network = numberedNetwork(randomConnected(120, 700, 1));
        const PreparedSplit plain = prepare(network, makeSplit(network, {}, Key{1}));
        PreparedSplit probed = plain;
        addProbes(probed, 120, Key{2});
        for (const char* id : {"jaccard", "ne-heuristics", "arope", "le"}) {
            const Method& method = findComponent(methods(), "method", id);
            const Settings small = method.descriptor.parameter("dimension") ? Settings{{"dimension", "8"}} : Settings{};
            const auto run = [&](const PreparedSplit& split) {
                return predict(represent(bindMethod(method, Parameters(method.descriptor, small)), split, RunContext()),
                               split.pairs, &pairOperators()[1], classifiers().data(), RunContext(), split.probes);
            };
            const Prediction prediction = run(probed);
            QVERIFY(prediction.test == run(plain).test);
            for (std::size_t edge = 0; edge < plain.pairs.test.edges.size(); ++edge) {
                const auto probe = std::ranges::find(probed.probes, plain.pairs.test.edges[edge]);
                QCOMPARE(prediction.probes.at(probe - probed.probes.begin()), prediction.test.edges[edge]);
            }
        }
    }

    void eachStratumIsTheAucOfItsEdgesAgainstAllNonEdges() {
        const Network network = numberedNetwork(randomConnected(300, 900, 4));
        const PreparedSplit split = prepare(network, makeSplit(network, {}, Key{1}));
        const Graph& graph = split.training.graph;
        const auto score = [](Pair pair) { return (7 * pair.u + 3 * pair.v) % 11; };
        const LinkMeasures found = measured(split, scoring(score));
        QCOMPARE(found.byDistance.size(), 3U);
        for (const bool byDegree : {true, false}) {
            std::map<std::size_t, Scores> expected;
            for (const auto [u, v] : split.pairs.test.edges) {
                const Node lowest = byDegree ? std::bit_floor(std::min(graph.degree(u), graph.degree(v)))
                                             : std::min(distancesFrom(graph, u)[v], 4U);
                expected[lowest].edges.push_back(score({u, v}));
            }
            const std::vector<Stratum>& strata = byDegree ? found.byDegree : found.byDistance;
            QCOMPARE(strata.size(), expected.size());
            for (const Stratum& stratum : strata) {
                Scores& own = expected.at(stratum.lowest);
                std::ranges::transform(split.pairs.test.nonEdges, std::back_inserter(own.nonEdges), score);
                QCOMPARE(stratum.edges, own.edges.size());
                VERIFY_NEAR(stratum.auc, areaUnderRoc(own), 1e-12);
            }
        }
    }
};

EDGEWISE_TEST(LinkPredictionMeasuresTest)
#include "link_prediction_measures_test.moc"
