#include "harness/harness.hpp"

#include "experiment/encoding.hpp"
#include "experiment/run_job.hpp"
#include "experiment/split_plan.hpp"
#include "support/text.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

Experiment onKarate(std::vector<MethodChoice> methods) {
    return {.networks = {networkSource("builtin:karate")}, .methods = std::move(methods)};
}

Plan planOf(const Experiment& experiment) {
    return makePlan(experiment, loadInputs(experiment));
}

std::string whyNot(const Experiment& experiment) {
    return refusal([&] { planOf(experiment); });
}

std::set<Key> keysOf(const Experiment& experiment) {
    std::set<Key> keys;
    for (const ResultRow& row : planOf(experiment).rows()) {
        keys.insert(row.key);
    }
    return keys;
}

std::vector<Result> runFirstJob(const Plan& plan) {
    const Job& job = plan.jobs.front();
    const Dataset& dataset = *plan.inputs.datasets.back();
    std::vector<Result> results;
    runJob(job, dataset.network, {makeSplit(dataset, job.rows.front().axes), 0.25},
           job.embeddingKey ? plan.inputs.embeddings.front().get() : nullptr, RunContext(),
           [&](const Result& result) { results.push_back(result); });
    return results;
}

std::string karateVectors(const std::string& value) {
    std::string text;
    for (int node = 34; node >= 1; --node) {
        text += std::to_string(node) + " " + std::to_string(node % 5) + " " + value + "\n";
    }
    return text;
}

} // namespace

class PlanTest : public QObject {
    Q_OBJECT
private slots:
    void axesMultiplyOnlyWhereTheyApply() {
        Experiment experiment = onKarate({{"jaccard"}, {"ne-heuristics"}, {"node2vec"}, {"Jaccard"}});
        experiment.dimensions = {4, 8};
        experiment.operators = {"best", "hadamard", "Hadamard"};
        experiment.classifiers = {"lr", "lr-cv"};
        const Plan plan = planOf(experiment);
        QCOMPARE(plan.jobs.size(), 3U * (1 + 1 + 2));
        QCOMPARE(plan.rows().size(), 3U * (1 + 2 + 2 * 2 * 2));
        QCOMPARE(keysOf(experiment).size(), plan.rows().size());
    }

    void methodsShareSplitsAndOtherWorkChangesNoKey() {
        Experiment wider = onKarate({{"katz"}, {"node2vec", {{"p", "1.0"}}}});
        wider.networks.insert(wider.networks.begin(), networkSource("builtin:communities"));
        wider.repeats = 5;
        const std::set<Key> all = keysOf(wider);
        for (const Key key : keysOf(onKarate({{"node2vec"}}))) {
            QVERIFY(all.contains(key));
        }
        std::set<Key> splits;
        for (const Job& job : planOf(wider).jobs) {
            splits.insert(job.splitKey);
        }
        QCOMPARE(splits.size(), 2U * 5);
    }

    void whateverChangesAResultChangesItsKey() {
        const std::vector<std::function<void(Experiment&)>> changes{
            [](Experiment&) {},
            [](Experiment& e) { e.seed = 7; },
            [](Experiment& e) { e.splitters = {"random"}; },
            [](Experiment& e) { e.trainFractions = {0.7}; },
            [](Experiment& e) { e.negativeRatio = 2; },
            [](Experiment& e) { e.closedWorld = true; },
            [](Experiment& e) { e.dimensions = {8}; },
            [](Experiment& e) { e.operators = {"average"}; },
            [](Experiment& e) { e.classifiers = {"lr"}; },
            [](Experiment& e) { e.validationFraction = 0.8; },
            [](Experiment& e) { e.lockFree = true; },
            [](Experiment& e) { e.methods[0].parameters["q"] = "2"; }};
        std::set<Key> keys;
        for (const auto& change : changes) {
            Experiment experiment = onKarate({{"node2vec"}});
            change(experiment);
            keys.merge(keysOf(experiment));
        }
        QCOMPARE(keys.size(), 3 * changes.size());
    }

    void whatCannotRunIsRefusedBeforeAnyWork() {
        VERIFY_CONTAINS(whyNot(onKarate({})), "has no method");
        VERIFY_CONTAINS(whyNot(onKarate({{"comon-neighbours"}})), "did you mean 'common-neighbours'");
        VERIFY_CONTAINS(whyNot(onKarate({{"katz", {{"beta", "-1"}}}})), "katz.beta must be a number");
        Experiment experiment = onKarate({{"jaccard"}});
        experiment.trainFractions = {0.8, 0.1}; // a tree takes 33 of the 78 edges
        VERIFY_CONTAINS(whyNot(experiment), "Karate club: a train fraction of 0.1 is too low");
        VERIFY_CONTAINS(whyNot(experiment), "at least 0.42");
        experiment.trainFractions = {0.42};
        QCOMPARE(whyNot(experiment), "(accepted)");
        experiment.methods.push_back({"node2vec"});
        VERIFY_CONTAINS(whyNot(experiment), "validation split");
        experiment.networks.push_back(experiment.networks.front());
        VERIFY_CONTAINS(whyNot(experiment), "are the same network");
    }

    void vectorsAreSkippedOnOtherNetworksAndRefusedIfTheyFitNone() {
        const Folder folder;
        Experiment experiment{.networks = {networkSource("builtin:communities")},
                              .embeddings = {folder.write("mine.emb", karateVectors("1")).string()}};
        VERIFY_CONTAINS(whyNot(experiment), "mine.emb has no vector for");
        experiment.networks.push_back(networkSource("builtin:karate"));
        const Plan plan = planOf(experiment);
        QCOMPARE(plan.jobs.size(), 3U);
        QCOMPARE(plan.skipped.size(), 3U);
        const ResultRow row = runFirstJob(plan).front().row;
        QCOMPARE(row.axes.method, "mine");
        QCOMPARE(row.status, Status::Ok);
        VERIFY_CONTAINS(row.notes.at(0), "have seen the test edges");
        VERIFY_CONTAINS(row.notes.at(1), "on 3 different splits");
    }

    void bestGivesExactlyWhatNamingTheWinnerGives() {
        Experiment experiment = onKarate({{"node2vec", {{"dimension", "8"}}}});
        experiment.operators = {"best", "average", "hadamard", "weighted-l1", "weighted-l2"};
        experiment.classifiers = {"decision-tree"};
        const std::vector<Result> results = runFirstJob(planOf(experiment));
        const ResultRow& best = results.front().row;
        QCOMPARE(best.validationAuc.size(), 4U);
        for (const auto& [id, auc] : best.validationAuc) {
            QVERIFY(auc <= best.validationAuc.at(best.chosenOperator));
        }
        const auto named = std::find_if(results.begin(), results.end(), [&](const Result& result) {
            return result.row.axes.pairOperator == best.chosenOperator;
        });
        QCOMPARE(named->testScores, results.front().testScores);
        QCOMPARE(named->row.seconds.embed, best.seconds.embed);
        QCOMPARE(named->row.seconds.validation, 0.0);
    }

    void oneFailingEvaluationCostsOnlyItsRow() {
        const Folder folder; // products of these overflow single precision, but differences do not
        Experiment experiment = onKarate({});
        experiment.embeddings = {folder.write("big.emb", karateVectors("1e30")).string()};
        experiment.operators = {"hadamard", "weighted-l1"};
        const std::vector<Result> results = runFirstJob(planOf(experiment));
        QCOMPARE(results.at(0).row.status, Status::Failed);
        VERIFY_CONTAINS(results.at(0).row.message, "not finite");
        QCOMPARE(results.at(1).row.status, Status::Ok);
    }

    void everyStageIsTimedAndTheClassifierOfHeuristicsCounts() {
        const Result result = runFirstJob(planOf(onKarate({{"ne-heuristics"}}))).front();
        const StageSeconds& seconds = result.row.seconds;
        QCOMPARE(seconds.split, 0.25);
        QVERIFY(seconds.embed > 0 && seconds.classify > 0 && seconds.metrics > 0 && result.row.peakMegabytes > 0);
        QCOMPARE(seconds.total(), seconds.embed + seconds.classify + seconds.metrics);
        QCOMPARE(result.row.counts, (SplitCounts{34, 0, 63, 15, 15}));
        QCOMPARE(decode<Result>(encode(result)), result);
    }

    void lostNodesAreReportedBesideTheResult() {
        Experiment experiment = onKarate({{"jaccard"}});
        experiment.splitters = {"random"};
        experiment.trainFractions = {0.4}; // 32 edges cannot connect 34 nodes
        const ResultRow row = runFirstJob(planOf(experiment)).front().row;
        QVERIFY(row.counts.nodesLost > 0);
        VERIFY_CONTAINS(row.notes.at(0), "The split lost " + std::to_string(row.counts.nodesLost));
    }

    void whatMakesAScoreMeanLessIsNoted() {
        const auto notesOn = [](const Experiment& experiment) {
            return joined(runFirstJob(planOf(experiment)).front().row.notes, " ");
        };
        QCOMPARE(notesOn(onKarate({{"jaccard"}})), "");
        VERIFY_CONTAINS(notesOn(onKarate({{"arope", {{"weights", "0"}, {"dimension", "4"}}}})), "has the same score");

        // A ring of 30 where each knows the next seven: 210 edges, and 225 other pairs.
        const Folder folder;
        const auto ringWithTimes = [&](int times) {
            std::string text = "source,target,time\n";
            for (int i = 0; i < 210; ++i) {
                text += joined({std::to_string(i % 30), std::to_string((i % 30 + i / 30 + 1) % 30),
                                std::to_string(i * times / 210)},
                               ",") +
                        '\n';
            }
            Experiment experiment = onKarate({{"jaccard"}});
            experiment.networks = {networkSource(folder.write("ring.csv", text).string())};
            experiment.splitters = {"timestamp"};
            experiment.closedWorld = true;
            return experiment;
        };
        QCOMPARE(notesOn(ringWithTimes(210)), "");
        VERIFY_CONTAINS(notesOn(ringWithTimes(2)), "100% of the test edges have the same time");
        Experiment open = ringWithTimes(210);
        open.closedWorld = false; // 168 of the 267 unlinked pairs are then trained on
        VERIFY_CONTAINS(notesOn(open), "among the training non-edges");
    }

    void oneMessageGivesAllThatASparseNetworkNeeds() {
        Experiment experiment = onKarate({{"le"}});
        experiment.trainFractions = {0.3};
        experiment.validationFraction = 0.3;
        VERIFY_CONTAINS(whyNot(experiment), "do not tune, and use a train fraction of at least 0.42");
    }

    void filesOfOneNameGetDifferentNames() {
        const Folder folder;
        const Experiment experiment{.networks = {networkSource(folder.write("a/edges.csv", "1,2\n").string()),
                                                 networkSource(folder.write("b/edges.csv", "1,3\n").string())}};
        const Inputs inputs = loadInputs(experiment);
        QCOMPARE(inputs.datasets[0]->source.name, "edges");
        QCOMPARE(inputs.datasets[1]->source.name, "edges (2)");
    }
};

EDGEWISE_TEST(PlanTest)
#include "plan_test.moc"
