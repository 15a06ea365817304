#include "harness/harness.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/encoding.hpp"
#include "experiment/experiment_file.hpp"
#include "experiment/history.hpp"
#include "experiment/presets.hpp"
#include "experiment/study_plan.hpp"
#include "support/random.hpp"

#include <algorithm>

using namespace edgewise;
using namespace edgewise::test;

namespace {

using Texts = std::vector<std::string>;

Study studyOf(const std::string& toml) {
    return parseStudy(toml, "s.toml");
}

Plan planOf(const Study& study) {
    return makePlan(study, loadInputs(study));
}

Plan planOf(const std::string& toml) {
    return planOf(studyOf(toml));
}

std::string whyNot(const std::string& figure) {
    return refusal([&] { planOf("network = 'builtin:karate'\nmethod = 'jaccard'\n[[figure]]\n" + figure); });
}

std::set<Key> keysOf(const Plan& plan) {
    std::set<Key> keys;
    for (const ResultRow& row : plan.rows()) {
        keys.insert(row.key);
    }
    return keys;
}

const std::string twoFigures = R"(
network = ["builtin:karate", { builtin = "preferential-attachment", name = "Grown", nodes = 40 }]
method = ["jaccard", { id = "deepwalk", walks = 3 }]
dimension = 4
repeats = 2
[[figure]]
id = "a"
[[figure]]
id = "b"
name = "<b> 50%_a&b"
classifier = ["lr", "lr-cv"]
method = "deepwalk"
combine = "deviation"
over = "classifier"
)";

Experiment randomExperiment(Random& random) {
    const auto pick = [&](const Texts& choices) { return choices[random.below(choices.size())] + '\n'; };
    std::string toml;
    for (const Texts& choices : std::vector<Texts>{
             {"network = 'builtin:karate'", "network = ['builtin:karate', 'builtin:small-world,nodes=30']"},
             {"method = 'grarep'", "method = ['jaccard', 'arope', 'grarep']", "method = { id = 'grarep', steps = 2 }"},
             {"", "dimension = 8", "dimension = [8, 128]"},
             {"", "tune = true", "tune = [false, true]"},
             {"", "classifier = ['lr', 'lr-cv']"},
             {"", "train-fraction = [0.1, 0.2, 0.8]\nraise-fraction = true"},
             {"", "", "validation-fraction = 0.85", "lock-free = true"},
             {"repeats = 1", "repeats = 2"}}) {
        toml += pick(choices);
    }
    return parseStudy(toml, "e.toml").experiment;
}

} // namespace

class StudyTest : public QObject {
    Q_OBJECT

private slots:
    void aFigureKeepsWhatItDoesNotOverride() {
        const Study study = studyOf(twoFigures);
        QCOMPARE(study.figures[0].experiment, study.experiment);
        QCOMPARE(study.figures[0].view, View{.name = "a"});
        Experiment expected = study.experiment;
        expected.classifiers = {"lr", "lr-cv"};
        expected.methods = {{.id = "deepwalk", .parameters = {{"walks", "3"}}}};
        QCOMPARE(study.figures[1].experiment, expected);
    }

    void figuresShareResultsAndEmbeddings() {
        // 2 networks and 2 repeats. On each split: Jaccard, and one DeepWalk job that serves both classifiers.
        const Plan plan = planOf(twoFigures);
        QCOMPARE(plan.jobs.size(), 4U * 2);
        QCOMPARE(plan.rows().size(), 4U * 3);

        Experiment whole = studyOf(twoFigures).experiment;
        whole.classifiers = {"lr-cv", "lr"};
        const Plan direct = makePlan(whole, loadInputs(whole));
        QCOMPARE(plan.rows(), direct.rows());
        VERIFY_NEAR(costOf(plan).seconds, costOf(direct).seconds, 1e-9);
    }

    void aViewIsFilteredToItsOwnFigure() {
        const Plan plan = planOf(twoFigures);
        const auto& first = plan.views.at(0).filters;
        const auto& second = plan.views.at(1).filters;
        QCOMPARE(first.at("classifier"), Texts{"lr-cv"});
        QCOMPARE(first.at("method"), (Texts{"jaccard", "deepwalk"}));
        QCOMPARE(second.at("classifier"), (Texts{"lr", "lr-cv"}));
        QCOMPARE(second.at("method"), Texts{"deepwalk"});
        QCOMPARE(second.at("dimension"), Texts{"4"});
        QCOMPARE(second.at("tune"), Texts{"false"});
        QCOMPARE(second.at("train-fraction"), Texts{"0.8"});
        QCOMPARE(second.at("network"), (Texts{plan.inputs.datasets[0]->key.hex(), plan.inputs.datasets[1]->key.hex()}));
    }

    void costLeavesOutWhatIsStored() {
        Study study = studyOf(twoFigures);
        const Plan both = planOf(study);
        chooseFigures(study, {"B"});
        QCOMPARE(costOf(both, keysOf(planOf(study))).jobs, 4U); // Jaccard's
        QCOMPARE(costOf(both, keysOf(both)).seconds, 0);
        VERIFY_CONTAINS(refusal([&] { chooseFigures(study, {"c"}); }), "figure");
    }

    void aSplitByTimeTakesOnlyNetworksWithTimes() {
        const std::string timed = "[[figure]]\nid = 'time'\nsplitter = ['spanning-tree', 'timestamp']\n";
        Study study = studyOf(twoFigures + timed);
        chooseFigures(study, {"time"});
        const std::vector<ResultRow> rows = planOf(study).rows();
        QCOMPARE(rows.size(), 2U * 2 * 2);
        QVERIFY(std::ranges::all_of(rows, [](const ResultRow& row) { return row.axes.network == "Grown"; }));

        const Plan without = planOf(twoFigures + timed + "network = 'Karate club'");
        QCOMPARE(without.views.size(), 2U);
        QCOMPARE(without.notes, Texts{"time is left out: it needs a network whose edges have times"});
        VERIFY_CONTAINS(whyNot("id = 'a'\nsplitter = 'timestamp'"), "edges have times");
    }

    void anExpectedNetworkIsKnownByItsSizeAndCanBeKeptForSomeFigures() {
        const Study study = studyOf(twoFigures + "[[expected]]\nname = 'Club'\nnodes = 34\nedges = 78\nfigure = 'b'\n"
                                                 "[[expected]]\nname = 'Other'\nnodes = 34\nedges = 79\n");
        const Plan plan = planOf(study);
        QCOMPARE(missingNetworks(study, plan.inputs), std::vector{study.expected[1]});
        QCOMPARE(plan.views[0].filters.at("network").size(), 1U);
        QCOMPARE(plan.views[1].filters.at("network").size(), 2U);
    }

    void aFaultyFigureIsRefusedWithItsLineAndCause() {
        VERIFY_CONTAINS(whyNot("name = 'x'"), "line 3: a figure needs an id");
        VERIFY_CONTAINS(whyNot("id = 'a'\nchart = 'pie'"), "line 5: chart must be one of heatmap");
        VERIFY_CONTAINS(whyNot("id = 'a'\npanel = 'dimension'"), "panels");
        VERIFY_CONTAINS(whyNot("id = 'a'\nrows = 'colour'"), "rows must be one of method");
        VERIFY_CONTAINS(whyNot("id = 'a'\nvalue = 'roc'"), "value must be one of auc");
        VERIFY_CONTAINS(whyNot("id = 'a'\nrows = 'seed'\npanels = 'seed'"), "seed can be only one of");
        VERIFY_CONTAINS(whyNot("id = 'a'\ncombine = 'difference'"), "needs both");
        VERIFY_CONTAINS(whyNot("id = 'a'\ntime-limit = 5"), "holds for the whole study");
        VERIFY_CONTAINS(whyNot("id = 'a'\n[[figure]]\nid = 'A'"), "two figures have the id");
        VERIFY_CONTAINS(whyNot("id = 'a'\ntrain-fraction = 0.2"), "a: Karate club: a train fraction of 0.2 is too low");
        VERIFY_CONTAINS(whyNot("id = 'a'\n[[expected]]\nname = 'x'"), "name, nodes and edges");
        VERIFY_CONTAINS(whyNot("id = 'a'\ncombine = 'difference'\ncontrast = { axis = 'tune', from = 0, to = 'x' }"),
                        "a contrast's tune");
    }

    void aSparseNetworkGetsTheLowestFractionThatWorks() {
        // A tree on 34 nodes has 33 of the 78 edges: ceil(0.42 * 78) = 33. A validation split keeps ceil(0.9 t) of t
        // training edges, which takes t = 36 = ceil(0.45 * 78).
        const std::string toml = "network = 'builtin:karate'\nrepeats = 1\ntrain-fraction = [0.1, 0.2, 0.5]\n"
                                 "raise-fraction = true\n";
        const Plan plan = planOf(toml + "method = 'jaccard'");
        const std::vector<ResultRow> rows = plan.rows();
        QCOMPARE(plan.jobs.size(), 2U);
        QCOMPARE(keysOf(plan).size(), 3U);
        QCOMPARE(rows[0].axes.trainFraction, 0.42);
        QCOMPARE(rows[0].axes.requestedFraction, std::optional(0.1));
        QCOMPARE(rows[1].axes.requestedFraction, std::optional(0.2));
        VERIFY_CONTAINS(rows[1].notes.at(0), "too sparse for a train fraction of 0.2");
        QCOMPARE(rows[2].axes.trainFraction, 0.5);
        QVERIFY(!rows[2].axes.requestedFraction && rows[2].notes.empty());
        QCOMPARE(planOf(toml + "method = 'le'").rows()[0].axes.trainFraction, 0.45);
        QCOMPARE(planOf(toml + "method = 'jaccard'\nsplitter = 'random'").rows()[0].axes.trainFraction, 0.1);
    }

    void onlyABudgetInUseMarksAResultAsReduced() {
        const auto isReduced = [](const MethodChoice& choice, bool quick) {
            Experiment experiment{.networks = {networkSource("builtin:karate")}};
            experiment.methods = {choice};
            if (quick) {
                applySetup(experiment, "quick");
            }
            return makePlan(experiment, loadInputs(experiment)).rows().front().axes.reducedBudget;
        };
        QVERIFY(!isReduced(methodChoice("line:openne"), true));
        QVERIFY(isReduced({.id = "line", .parameters = {{"trainer", "adam"}, {"epochs", "4"}}}, false));
        for (const Descriptor& method : descriptors(ComponentKind::Method)) {
            for (const Parameter& budget : method.parameters) {
                if (suitsTask(method.id, linkPredictionTask) && !budget.quickValue.empty() &&
                    budget.defaultValue != "1") {
                    const std::string less = std::to_string(std::stoi(budget.defaultValue) - 1);
                    const bool unused = method.id == "line" && budget.id == "epochs";
                    QVERIFY2(isReduced({method.id, {{budget.id, less}}}, false) != unused, method.id.c_str());
                }
            }
        }
    }

    void thePaperAndItsQuickFormHaveTheSameFigures() {
        const Study& paper = builtInStudy("paper");
        const Study& quick = builtInStudy("paper-quick");
        QCOMPARE(paper.figures.size(), 12U);
        QCOMPARE(paper.experiment.methods.size(), 6U + 17);
        QVERIFY(std::ranges::equal(paper.experiment.methods, quick.experiment.methods, {}, &MethodChoice::id,
                                   &MethodChoice::id));
        for (std::size_t i = 0; i < paper.figures.size(); ++i) {
            View view = quick.figures.at(i).view;
            view.title = paper.figures[i].view.title;
            QCOMPARE(view, paper.figures[i].view);
            QCOMPARE(quick.figures[i].experiment.methods.size(), paper.figures[i].experiment.methods.size());
        }
        const Plan plan = planOf(quick);
        QCOMPARE(plan.views.size(), quick.figures.size());
        QVERIFY(std::ranges::any_of(plan.rows(),
                                    [](const ResultRow& row) { return row.axes.requestedFraction.has_value(); }));
    }

    void thePaperKnowsThePublishedNetworks() {
        SKIP_WITHOUT_REFERENCE_DATA();
        Study study = builtInStudy("paper");
        chooseFigures(study, {"fig-5"});
        for (const char* file : {"homogeneous/ca-GrQc.txt", "temporal/CollegeMsg.txt.gz"}) {
            study.figures[6].experiment.networks.push_back(networkSource(referenceFile("data").append(file).string()));
        }
        const Plan plan = planOf(study);
        QCOMPARE(missingNetworks(study, plan.inputs).size(), 7U);
        std::set<double> fractions;
        for (const ResultRow& row : plan.rows()) {
            QCOMPARE(row.axes.network, "ca-GrQc");
            fractions.insert(row.axes.trainFraction);
        }
        QCOMPARE(fractions, (std::set{0.35, 0.5, 0.8})); // as in the paper
    }

    void aStudyReadsBackFromItsTextAndItsBytes() {
        for (const Study& study : {studyOf(twoFigures), builtInStudy("paper"), builtInStudy("paper-quick")}) {
            QCOMPARE(studyOf(toToml(study)).figures, study.figures);
            const Study stored = decode<std::vector<Study>>(encode(std::vector{study})).at(0);
            QCOMPARE(stored.figures, study.figures);
            QCOMPARE(stored.expected, study.expected);
        }
    }

    void runsOfOneStudyAddUpAndAWiderExperimentReplacesANarrowerOne() {
        std::vector<Study> runs;
        for (const char* id : {"a", "b"}) {
            Study study = studyOf(twoFigures);
            chooseFigures(study, {id});
            addRun(runs, study);
        }
        QCOMPARE(runs.size(), 1U);
        QVERIFY(std::ranges::all_of(runs[0].figures, &Figure::wanted));
        addRun(runs, studyOf("method = 'katz'\nrepeats = 1"));
        addRun(runs, studyOf("method = ['katz', 'le']"));
        QCOMPARE(runs.size(), 2U);
        addRun(runs, studyOf("method = ['katz', 'le']\nseed = 1"));
        QCOMPARE(runs.size(), 3U);
    }

    void anyRunsWrittenAsOneStudyPlanTheSameResultsEachOnce() {
        for (std::uint64_t seed = 0; seed < 25; ++seed) {
            Random random(Key{seed});
            std::vector<Study> runs;
            std::set<Key> expected;
            for (int i = 0; i < 4; ++i) {
                const Experiment experiment = randomExperiment(random);
                const Plan plan = makePlan(experiment, loadInputs(experiment));
                expected.merge(keysOf(plan));
                addRun(runs, {.experiment = plan.experiment});
            }
            const Plan plan = planOf(toToml(asOneStudy(runs, {})));
            QCOMPARE(keysOf(plan), expected);
            QCOMPARE(plan.rows().size(), expected.size());

            std::set<Key> jobs;
            std::set<std::pair<Key, Key>> tried;
            for (const Job& job : plan.jobs) {
                QVERIFY(jobs.insert(job.key).second);
                for (const ResultRow& row : job.rows) {
                    tried.emplace(job.tunes.value_or(Key()), row.key);
                }
            }
            for (const Job& job : plan.jobs) {
                for (const ResultRow& row : job.rows) {
                    QVERIFY(std::ranges::all_of(
                        row.trials, [&](const Trial& trial) { return tried.contains({job.key, trial.key}); }));
                }
            }
        }
    }
};

EDGEWISE_TEST(StudyTest)
#include "study_test.moc"
