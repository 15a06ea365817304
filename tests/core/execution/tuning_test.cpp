#include "harness/harness.hpp"

#include "execution/runner.hpp"
#include "experiment/experiment_file.hpp"
#include "experiment/presets.hpp"
#include "experiment/tuning.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

Experiment described(const std::string& toml) {
    return parseStudy("network = 'builtin:karate'\nrepeats = 1\ndimension = 4\n" + toml, "e.toml").experiment;
}

Plan planOf(const Experiment& experiment) {
    return makePlan(experiment, loadInputs(experiment));
}

std::vector<ResultRow> run(const Experiment& experiment, Project* project = nullptr) {
    return runPlan(planOf(experiment), project, {.workerProgram = builtProgram("edgewise-cli")}, {});
}

constexpr const char* sixPoints =
    "tune = true\nmethod = [{id = 'node2vec', window = 3, grid = {p = [0.25, 4], q = [0.25, 1, 4]}}]\n";

} // namespace

class TuningTest : public QObject {
    Q_OBJECT
private slots:
    void theDefaultGridIsTheBenchmarksAndASetParameterLeavesIt() {
        const auto trials = [](const std::string& method) {
            return planOf(described("tune = true\nmethod = [" + method + "]")).rows().at(0).trials.size();
        };
        QCOMPARE(trials("'node2vec'"), 27U);
        QCOMPARE(trials("{id = 'node2vec', p = 1}"), 9U);
        QCOMPARE(trials("{id = 'node2vec', grid = {p = [], walks = [1, 2, 2.0]}}"), 18U);
        QCOMPARE(trials("{id = 'arope', grid = {weights = [[1, 0], [0, 1]]}}"), 2U);
        QCOMPARE(trials("'jaccard'"), 0U);
    }

    void pointsThatShareWorkShareAJobAndHeuristicsRunOnce() {
        const Plan plan = planOf(described("tune = [false, true]\nmethod = ['jaccard', 'arope', 'deepwalk']"));
        QCOMPARE(plan.rows().size(), 1U + 2 + 2);
        QCOMPARE(plan.jobs.size(), 1U + (1 + 1 + 1) + (1 + 3 + 1));
    }

    void aBadGridIsRefusedAndAGoodOneSurvivesToml() {
        const auto whyNot = [](const std::string& grid) {
            return refusal([&] { described("method = [{id = 'node2vec', grid = {" + grid + "}}]"); });
        };
        VERIFY_CONTAINS(whyNot("window = [5, 0]"), "node2vec.window must be a whole number from 1");
        VERIFY_CONTAINS(whyNot("widow = [5]"), "did you mean 'window'");
        VERIFY_CONTAINS(whyNot("dimension = [8, 16]"), "is not tuned");
        const Experiment experiment = described("tune = [true, false]\nmethod = [{id = 'arope', grid = {weights = [[1, "
                                                "0.5], [2]]}}, {id = 'node2vec', grid = {p = [], q = [3]}}]");
        QCOMPARE(parseStudy(toToml(experiment), "e.toml").experiment, experiment);
    }

    void tiesGoToTheEarlierPointThenTheEarlierOperatorAndFailuresArePassedOver() {
        ResultRow row;
        row.trials = {
            {.point = {{"p", "1"}}, .status = Status::Timeout, .message = "too slow"},
            {.point = {{"p", "2"}}, .status = Status::Ok, .aucByOperator = {{"average", 0.7}}},
            {.point = {{"p", "3"}}, .status = Status::Ok, .aucByOperator = {{"weighted-l1", 0.9}, {"hadamard", 0.9}}},
            {.point = {{"p", "4"}}, .status = Status::Ok, .aucByOperator = {{"average", 0.9}}}};
        chooseWinner(row);
        QCOMPARE(row.chosenParameters.at("p"), "3");
        QCOMPARE(row.chosenOperator, "hadamard");
        VERIFY_CONTAINS(row.notes.at(0), "1 of 4 grid points");
        row.trials.resize(1);
        QVERIFY_THROWS_EXCEPTION(ComputeError, chooseWinner(row));
    }

    void theWinnerIsRetrainedAndGivesWhatSettingItByHandGives() {
        const ResultRow tuned = run(described(sixPoints)).at(0);
        QCOMPARE(tuned.status, Status::Ok);
        QCOMPARE(tuned.trials.size(), 6U);
        double seconds = 0;
        for (const Trial& trial : tuned.trials) {
            QCOMPARE(trial.aucByOperator.size(), 4U);
            for (const auto& [id, auc] : trial.aucByOperator) {
                QVERIFY(auc <= tuned.validationAuc.at(tuned.chosenOperator));
            }
            seconds += trial.seconds;
        }
        QCOMPARE(tuned.seconds.validation, seconds);

        Experiment byHand = described("method = [{id = 'node2vec', window = 3}]");
        byHand.methods[0].parameters.insert(tuned.chosenParameters.begin(), tuned.chosenParameters.end());
        const ResultRow plain = run(byHand).at(0);
        QCOMPARE(plain.validationAuc, tuned.validationAuc);
        QCOMPARE(plain.metrics, tuned.metrics);
    }

    void aMethodThatScoresPairsIsTunedWithoutAnOperator() {
        const ResultRow row = run(described("tune = true\nmethod = 'arope'")).at(0);
        QCOMPARE(row.status, Status::Ok);
        QVERIFY(row.chosenOperator.empty() && row.chosenParameters.contains("weights"));
        QCOMPARE(row.trials.at(5).aucByOperator.size(), 1U);
    }

    void interruptedTuningResumesFromItsStoredPoints() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        RunControl control;
        const auto onProgress = [&](const RunProgress& progress) { control.cancelled = progress.jobsDone == 2; };
        runPlan(planOf(described(sixPoints)), &project,
                {.workerProgram = builtProgram("edgewise-cli"), .threads = 1, .onProgress = onProgress}, control);
        const std::vector<ResultRow> kept = project.trials();
        QCOMPARE(kept.size(), 2U);
        QVERIFY(project.rows().empty());

        const ResultRow resumed = run(described(sixPoints), &project).at(0);
        QCOMPARE(resumed.trials[0].seconds + resumed.trials[1].seconds,
                 kept[0].seconds.validation + kept[1].seconds.validation);
        QCOMPARE(resumed.metrics, run(described(sixPoints)).at(0).metrics);
        QCOMPARE(project.rows(), std::vector{resumed});
    }

    void aResultChosenWithoutSomePointsIsNotFinal() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        ResultRow row = run(described(sixPoints), &project).at(0);
        row.trials[0].status = Status::Timeout;
        project.update(row);
        QCOMPARE(run(described(sixPoints), &project).at(0).trials[0].status, Status::Ok);
    }

    void quickIsMarkedAsReducedAndTheBenchmarkSetupsUndoIt() {
        Experiment experiment = described("method = ['jaccard', {id = 'deepwalk', window = 2}, 'node2vec:openne']");
        applySetup(experiment, "quick");
        std::vector<ResultRow> rows = planOf(experiment).rows();
        QVERIFY(!rows.at(0).axes.reducedBudget && rows.at(1).axes.reducedBudget);
        VERIFY_CONTAINS(rows[1].notes.at(0), "(default 5)");

        applySetup(experiment, "benchmark-tuned");
        rows = planOf(experiment).rows();
        QCOMPARE(rows.size(), 9U);
        QVERIFY(!rows[3].axes.reducedBudget && rows[3].axes.preset.empty() && rows[3].trials.size() == 3);
        QCOMPARE(rows[6].axes.preset, "openne");
        QCOMPARE(rows[6].axes.parameters.at("epochs"), "5");
        VERIFY_CONTAINS(refusal([] { methodChoice("node2vec:opene"); }), "did you mean 'openne'");
    }
};

EDGEWISE_TEST(TuningTest)
#include "tuning_test.moc"
