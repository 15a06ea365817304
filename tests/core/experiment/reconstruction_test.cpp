#include "harness/graphs.hpp"
#include "harness/harness.hpp"

#include "experiment/experiment_file.hpp"
#include "experiment/reconstruction.hpp"
#include "experiment/run_job.hpp"
#include "experiment/split_plan.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

std::vector<ResultRow> reconstruct(const std::string& edges, const std::string& keys) {
    const Folder folder;
    folder.write("edges.txt", edges);
    const Experiment experiment =
        parseStudy("task = 'reconstruction'\nnetwork = 'edges.txt'\nrepeats = 1\n" + keys, "test", folder.path())
            .experiment;
    const Plan plan = makePlan(experiment, loadInputs(experiment));
    const Dataset& dataset = *plan.inputs.datasets.front();
    std::vector<ResultRow> rows;
    for (const Job& job : plan.jobs) {
        runJob(job, dataset.network, {makeSplit(dataset, job.rows.front().axes)}, nullptr, RunContext(),
               [&](const Result& result) { rows.push_back(result.row); });
    }
    return rows;
}

/// Degrees 2, 3, 4, 3, 2.
const std::string five = "0 1\n0 2\n1 2\n1 3\n2 3\n2 4\n3 4\n";

} // namespace

class ReconstructionTest : public QObject {
    Q_OBJECT
private slots:
    /// The products of degrees: edges 12, 12, 9, 8, 8, 6, 6; non-edges 6, 6, 4. So half of the tie at 6 are edges.
    void precisionTakesTheExpectedValueOfATie() {
        const ResultRow row =
            reconstruct(five, "method = 'preferential-attachment'\nprecision-at = [5, 6, 8, 10]").at(0);
        QCOMPARE(row.metrics.at("precision_at_5"), 1.0);
        QCOMPARE(row.metrics.at("precision_at_6"), 5.5 / 6);
        QCOMPARE(row.metrics.at("precision_at_8"), 6.5 / 8);
        QCOMPARE(row.metrics.at("precision_at_10"), 0.7);
        QCOMPARE(row.metrics.at("auc"), 19.0 / 21);
        QCOMPARE(row.counts, (SplitCounts{.nodes = 5, .trainEdges = 7, .testEdges = 7, .testNonEdges = 3}));
    }

    void aMethodThatSplitsItsOwnGraphRunsThoughTheTaskHasNoSplitter() {
        const ResultRow row = reconstruct(five, "method = 'stack'").at(0);
        QVERIFY2(row.status == Status::Ok && !row.importance.empty(), row.message.c_str());
    }

    void theBestOperatorIsTheBestOnTheSampleItself() {
        std::string edges;
        for (const Pair edge : randomConnected(30, 70, 1).edges()) {
            edges += std::to_string(edge.u) + ' ' + std::to_string(edge.v) + '\n';
        }
        const auto rows =
            reconstruct(edges, "method = 'hope'\ndimension = 8\nclassifier = 'lr'\n"
                               "operator = ['best', 'average', 'hadamard', 'weighted-l1', 'weighted-l2']");
        double best = 0;
        for (const ResultRow& row : std::span(rows).subspan(1)) {
            VERIFY_NEAR(rows[0].validationAuc.at(row.axes.pairOperator), row.metrics.at("auc"), 1e-9);
            best = std::max(best, row.metrics.at("auc"));
        }
        QCOMPARE(rows[0].metrics.at("auc"), best);
        QVERIFY(rows[0].metrics.contains("precision_at_100"));
    }

    void everyPairIsSampledEquallyOftenAndLabelledByTheGraph() {
        const Network network = numberedNetwork(randomConnected(16, 50, 2));
        constexpr int rounds = 2000;
        std::map<Pair, int> taken;
        for (std::uint64_t round = 0; round < rounds; ++round) {
            const Split split = drawSample(network, 0.3, Key{}.with(round));
            std::set<Pair> distinct;
            for (const bool isEdge : {true, false}) {
                for (const Pair pair : isEdge ? split.test.edges : split.test.nonEdges) {
                    QVERIFY(pair.u < pair.v && network.graph.hasEdge(pair.u, pair.v) == isEdge &&
                            distinct.insert(pair).second);
                    ++taken[pair];
                }
            }
        }
        QCOMPARE(taken.size(), 120U);
        for (const auto& [pair, count] : taken) {
            VERIFY_NEAR(count, 0.3 * rounds, 4.5 * std::sqrt(0.3 * 0.7 * rounds));
        }
    }

    void aLargeNetworkIsSampledUnasked() {
        const Split split = drawSample(numberedNetwork(randomConnected(2000, 8000, 3)), 0, Key{});
        VERIFY_NEAR(split.test.edges.size() + split.test.nonEdges.size(), usualRankedPairs, 2000);
        VERIFY_CONTAINS(split.notes.at(0), "12.5% of all pairs");
    }

    void aBipartiteNetworkRanksOnlyPairsAcross() {
        const Network network{.graph = Graph(4, {{0, 2}, {0, 3}, {1, 3}}),
                              .names = {"left:a", "left:b", "right:a", "right:b"}};
        QCOMPARE(drawSample(network, 1, Key{}).test.nonEdges, (std::vector<Pair>{{1, 2}}));
    }

    void aHopelessSampleIsRefusedBeforehand() {
        VERIFY_CONTAINS(refusal([] { reconstruct(five, "method = 'jaccard'\npair-fraction = 0.1"); }), "hardly any");
        VERIFY_CONTAINS(refusal([] { reconstruct("0 1\n1 2\n0 2\n", "method = 'jaccard'"); }), "every pair is an edge");
    }
};

EDGEWISE_TEST(ReconstructionTest)
#include "reconstruction_test.moc"
