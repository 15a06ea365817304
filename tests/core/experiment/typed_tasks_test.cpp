#include "harness/harness.hpp"

#include "experiment/encoding.hpp"
#include "experiment/typed_job.hpp"
#include "experiment/typed_tasks.hpp"
#include "experiment/typed_training.hpp"
#include "sampling/typed_link_split.hpp"
#include "tasks/node_classification.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

const std::string classes(nodeClassificationTask);
const std::string links(typedLinkTask);

Experiment experimentOn(const std::string& network, std::vector<std::string> tasks) {
    Experiment experiment;
    experiment.networks = {networkSource("builtin:" + network)};
    experiment.methods = {{.id = "grarep", .parameters = {{"dimension", "8"}}}};
    experiment.tasks = std::move(tasks);
    return experiment;
}

std::vector<ResultRow> resultsOf(const Plan& plan) {
    std::vector<ResultRow> rows;
    for (const Job& job : plan.jobs) {
        runTypedJob(job, *plan.inputs.datasets.front(), nullptr, RunContext(),
                    [&](const Result& result) { rows.push_back(result.row); });
    }
    return rows;
}

double meanOf(const std::vector<ResultRow>& rows, const std::string& method, const std::string& metric) {
    double sum = 0;
    double count = 0;
    for (const ResultRow& row : rows) {
        if (row.axes.method == method && row.metrics.contains(metric)) {
            sum += row.metrics.at(metric);
            ++count;
        }
    }
    return sum / count;
}

/// The bibliography with citations stored both ways, and a reverse type for authorship.
Dataset mirrored(int seed, TypeId target) {
    Dataset dataset = *loadDataset(networkSource("builtin:bibliography,seed=" + std::to_string(seed)));
    TypedNetwork typed = *dataset.typed;
    const auto reversed = [](const std::vector<Link>& from, std::set<Pair> pairs) {
        std::ranges::for_each(from, [&](const Link& link) { pairs.insert({link.tail, link.head}); });
        std::vector<Link> made(pairs.size());
        std::ranges::transform(pairs, made.begin(), [](Pair pair) { return Link{pair.u, pair.v}; });
        return made;
    };
    auto& types = typed.graph.linkTypes;
    std::set<Pair> cited;
    std::ranges::for_each(types[3].links, [&](const Link& link) { cited.insert({link.head, link.tail}); });
    types[3].links = reversed(types[3].links, cited);
    types.push_back({"wrote", 1, 0, reversed(types[0].links, {})});
    typed.targetLinkType = target;
    dataset.typed = std::make_shared<const TypedNetwork>(typed);
    return dataset;
}

} // namespace

class TypedTasksTest : public QObject {
    Q_OBJECT

private slots:
    void measuresAgreeWithHandCalculation() {
        // Class 0: 1 hit, 1 miss. Class 1: 2 hits, 1 false alarm. Class 2 does not occur.
        const auto counts = countByClass({{0}, {0}, {1}, {1}}, {{0}, {1}, {1}, {1}}, 3);
        QCOMPARE(macroF1(counts), (2.0 / 3 + 4.0 / 5) / 2);
        QCOMPARE(microF1(counts), 0.75);
        // The links have the ranks 1 and 2 or 3 among the first head's non-links, and 2 among the second's.
        const std::vector<Scores> heads{{{3, 1}, {2, 1}}, {{-1}, {0}}};
        QCOMPARE(meanReciprocalRank(heads), (1 + (1.0 / 2 + 1.0 / 3) / 2 + 0.5) / 3);
        QCOMPARE(bestLinkReciprocalRank(heads), 0.75);
        QCOMPARE(balancedAccuracy({{3, 1, -1, 2}, {0, 1}}), (0.75 + 0.5) / 2);
    }

    void theGeneratorGivesWhatIsAskedAndSurvivesStorage() {
        const auto dataset = loadDataset(networkSource("builtin:bibliography,nodes=777,links=5001,attributes=3"));
        QCOMPARE(dataset->typed->graph.nodeCount(), 777U);
        QCOMPARE(dataset->typed->graph.linkCount(), 5001U);
        QCOMPARE(attributeCount(dataset->typed->graph), 3 * 777U);
        QCOMPARE(dataset->report.duplicates + dataset->report.selfLoops, 0U);
        QVERIFY(*decode<Dataset>(encode(*dataset)).typed == *dataset->typed);
    }

    void noMethodSeesATestLink() {
        for (int seed = 0; seed < 6; ++seed) {
            const Dataset dataset = mirrored(seed, seed % 2 == 0 ? 0 : 3);
            const TypedGraph& whole = dataset.typed->graph;
            const LinkType& target = whole.linkTypes[dataset.typed->targetLinkType];
            const TypedStage stage =
                stageFor(dataset, {.repeat = seed, .task = links, .protocol = "leak-free"}, RunContext());
            const Graph seen = mergedGraph(stage.training.graph);
            const Graph all = mergedGraph(whole);
            const Split& pairs = stage.pairs;
            QCOMPARE(untypedTraining(dataset, stage.training).graph, seen);
            VERIFY_NEAR(pairs.test.edges.size(), 0.2 * static_cast<double>(linkedPairCount(target)), 0.5);
            QCOMPARE(seen.edgeCount() + pairs.test.edges.size(), all.edgeCount());
            for (const auto [u, v] : pairs.test.edges) {
                QVERIFY(!seen.hasEdge(u, v) && all.hasEdge(u, v));
            }
            QCOMPARE(pairs.test.nonEdges.size(), pairs.test.edges.size());
            QCOMPARE(pairs.train.nonEdges.size(), pairs.train.edges.size());
            std::set<Pair> drawn;
            std::size_t near = 0;
            for (const auto* list : {&pairs.train.nonEdges, &pairs.test.nonEdges}) {
                for (const Pair pair : *list) {
                    QVERIFY(pair.u != pair.v && drawn.insert(ordered(pair)).second);
                    QVERIFY(!(list == &pairs.test.nonEdges ? all : seen).hasEdge(pair.u, pair.v));
                    QVERIFY(whole.typeOf[pair.u] == target.headType && whole.typeOf[pair.v] == target.tailType);
                    near +=
                        std::ranges::any_of(seen.neighbours(pair.u), [&](Node w) { return seen.hasEdge(w, pair.v); })
                            ? 1
                            : 0;
                }
            }
            QVERIFY(10 * near > 9 * drawn.size());
        }
    }

    void noMethodSeesATestLabelOrUnaskedAttributes() {
        const auto dataset = loadDataset(networkSource("builtin:bibliography"));
        for (const Descriptor& mode : modeDescriptors()) {
            const Axes axes{.task = classes, .protocol = "leak-free", .mode = mode.id};
            const TypedTraining training = stageFor(*dataset, axes, RunContext()).training;
            const NodeSplit split = labelSplit(*dataset, dataset->typed->labels, axes);
            QCOMPARE(classSizes(labelsOfNodes(dataset->typed->labels, split.test)), std::vector<std::size_t>(4, 12));
            QCOMPARE(std::ranges::find_first_of(split.train, split.test), split.train.end());
            QCOMPARE(labelledNodes(training.labels), mode.id == semiSupervisedMode ? split.train : std::vector<Node>());
            QCOMPARE(attributeCount(training.graph) > 0, mode.id == attributedMode);
            QVERIFY(untypedTraining(*dataset, training).labels == NodeLabels());
        }
    }

    void rowsShareAnEmbeddingOnlyIfTheMethodSeesTheSame() {
        const Dataset dataset = mirrored(1, 0);
        std::map<Key, TypedTraining> shown;
        for (const std::string& task : {classes, links}) {
            for (const Descriptor& mode : modeDescriptors()) {
                for (int repeat = 0; repeat < 2; ++repeat) {
                    const Axes axes{.repeat = repeat, .task = task, .protocol = "leak-free", .mode = mode.id};
                    const TypedTraining own = stageFor(dataset, axes, RunContext()).training;
                    const TypedTraining& first = shown.try_emplace(trainingKey(dataset, axes), own).first->second;
                    QVERIFY(first.graph == own.graph && first.labels == own.labels);
                }
            }
        }
        QCOMPARE(shown.size(), 12U - 2);
        QCOMPARE(trainingKey(dataset, {.task = classes, .protocol = "hne"}),
                 trainingKey(dataset, {.task = links, .protocol = "hne"}));
    }

    void plantedFieldsAreLearnedAndChanceIsNot() {
        const Experiment experiment = experimentOn("bibliography,mixing=0.2", {classes, links});
        const Plan plan = makePlan(experiment, loadInputs(experiment));
        QCOMPARE(plan.jobs.size(), 3 * (1 + 3U));
        const std::vector<ResultRow> rows = resultsOf(plan);
        QCOMPARE(rows.size(), 3 * 2 * 3U);
        for (const ResultRow& row : rows) {
            QVERIFY2(row.status == Status::Ok, row.message.c_str());
            QCOMPARE(row.axes.typeBlind, row.axes.method == "grarep");
            QCOMPARE(row.classes.confusion.size(), row.axes.task == classes ? 4U : 0U);
            QVERIFY(decode<ResultRow>(encode(row)) == row);
        }
        QVERIFY(meanOf(rows, "grarep", "macro_f1") > 0.8);
        VERIFY_NEAR(meanOf(rows, "chance", "macro_f1"), 0.25, 0.1);
        VERIFY_NEAR(meanOf(rows, "chance", "auc"), 0.5, 0.06);
    }

    void theDegreeBaselineLearnsWhichWayDegreePoints() {
        const Experiment experiment = experimentOn("bibliography,nodes=3000,links=9000", {links});
        const Plan plan = makePlan(experiment, loadInputs(experiment));
        const Dataset& dataset = *plan.inputs.datasets.front();
        int checked = 0;
        for (const Job& job : plan.jobs) {
            if (job.rows.front().axes.method != degreeBaseline) {
                continue;
            }
            const TypedStage stage = stageFor(dataset, job.rows.front().axes, RunContext());
            const Graph graph = mergedGraph(stage.training.graph);
            const LabelledPairs& test = stage.pairs.test;
            double wins = 0;
            for (const Pair link : test.edges) {
                for (const Pair other : test.nonEdges) {
                    const auto order = graph.degree(link.v) <=> graph.degree(other.v);
                    wins += order > 0 ? 1 : order == 0 ? 0.5 : 0;
                }
            }
            const double auc = wins / static_cast<double>(test.edges.size() * test.nonEdges.size());
            VERIFY_NEAR(resultsOf({.inputs = plan.inputs, .jobs = {job}}).at(0).metrics.at("auc"),
                        std::max(auc, 1 - auc), 1e-9);
            ++checked;
        }
        QCOMPARE(checked, experiment.repeats);
    }

    void everyChoiceOfMetaPathsIsTestedOnTheSameSplits() {
        const auto rowWith = [](const std::string& options) {
            const Experiment experiment = experimentOn("bibliography" + options, {links});
            return makePlan(experiment, loadInputs(experiment)).rows().front();
        };
        const ResultRow usual = rowWith("");
        const ResultRow chosen = rowWith(",meta-paths=paper-author-paper");
        QVERIFY(usual.key != chosen.key);
        QCOMPARE(chosen.axes.targets.at("meta-paths"), "paper-author-paper");
        QVERIFY(typedSplitKey(usual.axes, links) == typedSplitKey(chosen.axes, links));
    }

    void severalLabelsGetTheirOwnScores() {
        // Features that spell out class 0 and say nothing of class 1, which a quarter of the nodes have.
        NodeLabels labels{.classes = {"all but a fifth", "a quarter"}};
        Matrix vectors(100, 1);
        for (int u = 0; u < 100; ++u) {
            vectors(u, 0) = u < 80 ? 1 : -1;
            labels.ofNode.push_back(u < 80 ? (u < 5 ? std::vector{0, 1} : std::vector{0}) : std::vector{1});
        }
        const Classification found = classifyNodesAsHne(vectors, labels, nullptr, RunContext());
        const double second = found.classes.scores[1].f1;
        VERIFY_NEAR(found.classes.scores[0].f1, 1, 1e-12);
        VERIFY_NEAR(second, 2 * 20.0 / (2 * 20 + 5), 0.03);
        QCOMPARE(found.metrics.at("hne_micro_f1"), (80 + 25 * second) / 105);
        QVERIFY(!found.metrics.contains("micro_f1") && found.classes.confusion.empty());
        // Of the test nodes 0 and 99, the first has both labels and is given one.
        NodeSplit split{.test = {0, 99}};
        for (Node u = 1; u < 99; ++u) {
            split.train.push_back(u);
        }
        QCOMPARE(classifyNodes(vectors, labels, {split}, RunContext()).metrics.at("micro_f1"), 0.8);
    }

    void anUntypedNetworksLabelsCanBePredicted() {
        const Experiment experiment = experimentOn("communities,communities=3", {classes});
        const std::vector<ResultRow> rows = resultsOf(makePlan(experiment, loadInputs(experiment)));
        QVERIFY(meanOf(rows, "grarep", "macro_f1") > 0.9);
        QVERIFY(!rows.front().axes.typeBlind);
    }

    void whatCannotRunIsRefusedByName() {
        const auto message = [](const std::string& network, const std::function<void(Experiment&)>& change) {
            Experiment experiment = experimentOn(network, {classes});
            change(experiment);
            return refusal([&] { makePlan(experiment, loadInputs(experiment)); });
        };
        VERIFY_CONTAINS(message("small-world", [](Experiment&) {}), "Small world: its nodes have no labels");
        VERIFY_CONTAINS(message("karate", [](Experiment& own) { own.tasks = {links}; }), "it has no types");
        VERIFY_CONTAINS(message("karate", [](Experiment& own) { own.methods = {{"katz"}}; }), "katz scores pairs");
        VERIFY_CONTAINS(message("bibliography,attributes=0", [](Experiment& own) { own.modes = {"attributed"}; }),
                        "no attributes");
        VERIFY_CONTAINS(message("bibliography", [](Experiment& own) { own.memoryLimitMegabytes = 0.1; }),
                        "would need roughly");
        VERIFY_CONTAINS(message("bibliography",
                                [](Experiment& own) {
                                    own.tasks = {links};
                                    own.protocols = {"hne"};
                                }),
                        "link.dat.test");
        const Folder folder;
        const std::string vectors = folder.write("emb.dat", "size=2\n0\t1 2\n2\t3 4\n").string();
        VERIFY_CONTAINS(message("bibliography", [&](Experiment& own) { own.embeddings = {vectors}; }),
                        "no vector for 238 nodes of Bibliography (synthetic) that the task needs, such as '1'");
        VERIFY_CONTAINS(refusal([] { usableLabels({{"a", "rare"}, {{0}, {0}, {1}}}, 2); }),
                        "the class 'rare' has only 1 node");
    }
};

EDGEWISE_TEST(TypedTasksTest)
#include "typed_tasks_test.moc"
