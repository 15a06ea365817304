#include "rows.hpp"

#include "execution/runner.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/usage.hpp"

#include <fmt/core.h>

#include <csignal>

using namespace edgewise;
using namespace edgewise::test;

namespace {

Plan planOf(std::vector<MethodChoice> methods, const std::function<void(Experiment&)>& change = [](Experiment&) {}) {
    Experiment experiment{
        .networks = {networkSource("builtin:karate")}, .methods = std::move(methods), .dimensions = {8}};
    change(experiment);
    return makePlan(experiment, loadInputs(experiment));
}

RunOptions withWorker(const std::filesystem::path& program = builtProgram("edgewise-cli")) {
    return {.workerProgram = program};
}

/// Workers that run the shell commands before they become the real program.
RunOptions startingWith(const Folder& folder, const std::string& commands) {
    const auto script = folder.write(
        "worker", fmt::format("#!/bin/sh\n{}\nexec '{}' \"$@\"\n", commands, builtProgram("edgewise-cli").string()));
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    return withWorker(script);
}

/// Every job gets a new worker, and that of this job runs the shell commands first.
RunOptions misbehavingOn(const Job& job, const Folder& folder, const std::string& commands) {
    RunOptions options = startingWith(folder, fmt::format("if [ \"$3\" = {} ]; then {}; fi", job.key.hex(), commands));
    options.quickJobSeconds = 0;
    return options;
}

/// One core, on which every job counts as quick. Each worker adds its process id to the file "ids".
RunOptions keepingWorkers(const Folder& folder) {
    RunOptions options = startingWith(folder, fmt::format("echo $$ >> '{}'", folder.path("ids").string()));
    options.threads = 1;
    options.quickJobSeconds = 1000;
    return options;
}

std::vector<std::string> workersStarted(const Folder& folder) {
    return pieces(readFile(folder.path("ids")), "\n");
}

std::vector<Metrics> metricsOf(const std::vector<ResultRow>& rows) {
    std::vector<Metrics> all(rows.size());
    std::transform(rows.begin(), rows.end(), all.begin(), [](const ResultRow& row) { return row.metrics; });
    return all;
}

/// The letter that the kernel gives the process whose id is in the file: T stopped, Z dead, X gone.
char stateOf(const std::filesystem::path& idFile) {
    std::string status = ") X";
    refusal([&] { status = readFile(fmt::format("/proc/{}/stat", std::stoi(readFile(idFile)))); });
    return status[status.rfind(')') + 2];
}

} // namespace

class RunnerTest : public QObject {
    Q_OBJECT
private slots:
    void resultsDependNeitherOnThreadsNorOnOtherMethods() {
        RunOptions options = withWorker();
        options.threads = 1;
        const auto together = runPlan(planOf({{"node2vec"}, {"ne-heuristics"}}), nullptr, options, {});
        options.threads = 6;
        const auto alone = runPlan(planOf({{"node2vec"}}), nullptr, options, {});
        QCOMPARE(countOf(together, Status::Ok), 6);
        QCOMPARE(alone.front().threads, 2);
        QCOMPARE(metricsOf(alone), metricsOf({together.begin(), together.begin() + 3}));
        QVERIFY(alone[0].metrics != alone[1].metrics);
    }

    void quickJobsShareAWorkerAndGiveWhatTheyGiveApart() {
        const Folder folder;
        const Plan plan = planOf({{"jaccard"}, {"node2vec"}, {"hope"}, {"ne-heuristics"}}, [](Experiment& e) {
            e.networks.push_back(networkSource("builtin:communities,nodes=150"));
            e.classifiers = {"linear-svm"};
            e.repeats = 2;
        });
        const auto shared = runPlan(plan, nullptr, keepingWorkers(folder), {});
        QCOMPARE(workersStarted(folder).size(), 1U);
        QCOMPARE(countOf(shared, Status::Ok), 16);

        RunOptions apart = keepingWorkers(folder);
        apart.quickJobSeconds = 0;
        QCOMPARE(metricsOf(runPlan(plan, nullptr, apart, {})), metricsOf(shared));
        QCOMPARE(workersStarted(folder).size(), 17U);
    }

    void aKeptWorkerThatDiesCostsOneCell() {
        const Folder folder;
        RunOptions options = keepingWorkers(folder);
        bool killed = false;
        options.onRow = [&](const ResultRow&) {
            if (!std::exchange(killed, true)) {
                kill(std::stoi(workersStarted(folder).front()), SIGKILL);
            }
        };
        const auto rows = runPlan(planOf({{"jaccard"}}), nullptr, options, {});
        QCOMPARE(countOf(rows, Status::Ok), 2);
        VERIFY_CONTAINS(rows[1].message, "was killed");
        QCOMPARE(workersStarted(folder).size(), 2U);
    }

    void aKeptWorkerHasTheWholeTimeLimitForEachJob() {
        const Folder folder;
        RunOptions options = keepingWorkers(folder);
        bool waited = false;
        options.onRow = [&](const ResultRow&) { QTest::qSleep(std::exchange(waited, true) ? 0 : 3100); };
        const Plan plan = planOf({{"node2vec", {{"walks", "2"}}}}, [](Experiment& e) { e.timeLimitSeconds = 3; });
        QCOMPARE(countOf(runPlan(plan, nullptr, options, {}), Status::Ok), 3);
        QCOMPARE(workersStarted(folder).size(), 1U);
    }

    void aMishapCostsOneCellSaysWhyAndIsTriedAgain_data() {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<QString>("reason");
        QTest::newRow("crash") << "ulimit -c 0; echo it broke >&2; kill -SEGV $$"
                               << "crashed (signal 11, Segmentation fault): it broke";
        QTest::newRow("killed for memory") << "kill -KILL $$" << "when memory runs out";
        QTest::newRow("over its memory")
            << "exec python3 -c 'import time; held = b\"x\" * 400_000_000; time.sleep(600)'"
            << "over the memory limit of 300 MB";
        QTest::newRow("full folder") << "trap '' XFSZ; ulimit -f 0" << "cannot write: File too large. Make room there";
    }
    void aMishapCostsOneCellSaysWhyAndIsTriedAgain() {
        QFETCH(const QString, commands);
        QFETCH(const QString, reason);
        const Folder folder;
        const Plan plan = planOf({{"jaccard"}}, [](Experiment& e) { e.memoryLimitMegabytes = 300; });
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        const auto rows = runPlan(plan, &project, misbehavingOn(plan.jobs[1], folder, commands.toStdString()), {});
        QCOMPARE(countOf(rows, Status::Ok), 2);
        QCOMPARE(rows[1].status, Status::Failed);
        VERIFY_CONTAINS(rows[1].message, reason.toStdString());
        QCOMPARE(project.rows(), rows);

        const auto again = runPlan(plan, &project, withWorker(), {});
        QCOMPARE(again[1].status, Status::Ok);
        QCOMPARE(again[0], rows[0]); // down to its timings, so it was not run again
    }

    void aHangCostsOneCellAndIsTriedAgain() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        const auto first = runPlan(planOf({{"cosine"}}), &project, withWorker(), {});
        Plan plan = planOf({{"cosine"}}, [](Experiment& e) { e.repeats = 4; });
        plan.experiment.timeLimitSeconds = 0.2;
        const auto rows = runPlan(plan, &project, misbehavingOn(plan.jobs[3], folder, "kill -STOP $$"), {});
        QCOMPARE(rows[3].status, Status::Timeout);
        QCOMPARE(project.rows(), rows);
        plan.experiment.timeLimitSeconds = 0;
        const auto again = runPlan(plan, &project, withWorker(), {});
        QCOMPARE(again[3].status, Status::Ok);
        QCOMPARE(std::vector(again.begin(), again.begin() + 3), first);
    }

    void aTemporaryFolderThatCannotBeWrittenIsNamedAndNothingIsLost() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        const auto stored = runPlan(planOf({{"jaccard"}}), &project, withWorker(), {});
        const Plan plan = planOf({{"jaccard"}, {"cosine"}});
        for (const std::string& place : {std::string("/proc"), folder.path("absent").string()}) {
            const Variable temporary("TMPDIR", place);
            const std::string problem = refusal([&] { runPlan(plan, &project, withWorker(), {}); });
            VERIFY_CONTAINS(problem, place + ": cannot create a temporary folder");
            VERIFY_CONTAINS(problem, "Name another place in TMPDIR");
        }
        QCOMPARE(project.rows(), stored);
        QCOMPARE(countOf(runPlan(plan, &project, withWorker(), {}), Status::Ok), 6);
    }

    void computingAgainLosesNothing() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        runPlan(planOf({{"jaccard"}}), &project, withWorker(), {});
        const auto rows =
            runPlan(planOf({{"jaccard"}}, [](Experiment& e) { e.precisionAt = {5}; }), &project, withWorker(), {});
        QVERIFY(rows[0].metrics.contains("precision_at_5") && rows[0].metrics.contains("precision_at_10"));
        RunOptions options = withWorker();
        options.recompute = true;
        const Plan starved = planOf({{"jaccard"}}, [](Experiment& e) { e.memoryLimitMegabytes = 2; });
        QCOMPARE(countOf(runPlan(starved, &project, options, {}), Status::Failed), 3);
        QCOMPARE(project.rows(), rows);
    }

    void aWorkerThatEndsQuietlyHasFailed() {
        const Folder folder;
        const Plan plan = planOf({{"jaccard"}});
        const auto rows = runPlan(plan, nullptr, misbehavingOn(plan.jobs[0], folder, "exit 0"), {});
        VERIFY_CONTAINS(rows[0].message, "ended without a result");
        VERIFY_CONTAINS(refusal([&] { runPlan(plan, nullptr, withWorker(folder.path("absent")), {}); }),
                        "cannot start");
    }

    void theTimeLimitStopsTheWholeProcessGroup() {
        const Folder folder;
        const Plan plan = planOf({{"jaccard"}}, [](Experiment& e) {
            e.repeats = 1;
            e.timeLimitSeconds = 1;
        });
        const std::string hang = fmt::format("sleep 600 & echo $! > '{}'; wait", folder.path("child").string());
        const auto rows = runPlan(plan, nullptr, misbehavingOn(plan.jobs[0], folder, hang), {});
        QCOMPARE(rows[0].status, Status::Timeout);
        VERIFY_CONTAINS(rows[0].message, "time limit of 1 s");
        QTRY_VERIFY(stateOf(folder.path("child")) == 'X' || stateOf(folder.path("child")) == 'Z');
    }

    void theMemoryLimitFailsTheJob() {
        const Plan plan = planOf({{"jaccard"}}, [](Experiment& e) { e.memoryLimitMegabytes = 2; });
        const auto rows = runPlan(plan, nullptr, withWorker(), {});
        QCOMPARE(countOf(rows, Status::Failed), 3);
        VERIFY_CONTAINS(rows[0].message, "over the memory limit of 2 MB");
    }

    void aCancelledRunResumesToTheSameNumbers() {
        const Folder folder;
        const Plan plan = planOf({{"jaccard"}, {"node2vec"}});
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        RunControl control;
        RunOptions options = withWorker();
        options.threads = 1;
        options.onRow = [&](const ResultRow&) { control.cancelled = true; };
        QCOMPARE(countOf(runPlan(plan, &project, options, control), Status::Pending), 5);
        QCOMPARE(project.rows().size(), 1U);
        QVERIFY(project.split(plan.jobs[0].storedSplitKey).has_value());
        QCOMPARE(metricsOf(runPlan(plan, &project, withWorker(), {})),
                 metricsOf(runPlan(plan, nullptr, withWorker(), {})));
    }

    void aPauseStopsTheWorkerAndIsChargedToNoStage() {
        const Folder folder;
        const Plan plan = planOf({{"deepwalk", {{"walks", "3000"}, {"epochs", "1"}}}}, [](Experiment& e) {
            e.repeats = 1;
            e.operators = {"average"};
        });
        RunOptions options =
            misbehavingOn(plan.jobs[0], folder, fmt::format("echo $$ > '{}'", folder.path("id").string()));
        RunControl control;
        double pausedSeconds = 0;
        char pausedState = 0;
        options.onProgress = [&](const RunProgress& progress) {
            if (progress.paused && !progress.running.empty()) {
                const Stopwatch pause;
                QTest::qSleep(700);
                pausedState = stateOf(folder.path("id"));
                pausedSeconds = pause.elapsed().wall;
            }
            control.paused = pausedState == 0 && progress.fraction > 0;
        };
        const Stopwatch whole;
        const ResultRow row = runPlan(plan, nullptr, options, control).front();
        QCOMPARE(pausedState, 'T');
        QCOMPARE(row.status, Status::Ok);
        QVERIFY(row.seconds.total() + pausedSeconds <= whole.elapsed().wall);
    }

    void aStoredRowIsReusedOnlyWhileItStillAnswers() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), Project::Access::Write);
        const auto embedSeconds = [&](const Plan& plan, bool recompute = false) {
            RunOptions options = withWorker();
            options.recompute = recompute;
            return runPlan(plan, &project, options, {}).front().seconds.embed;
        };
        const auto plant = [&](int revisionShift) {
            ResultRow row = project.rows().front();
            row.seconds.embed = -1;
            row.revision += revisionShift;
            project.update(row);
        };
        const Plan plan = planOf({{"jaccard"}});
        embedSeconds(plan);
        plant(0);
        QCOMPARE(embedSeconds(planOf({{"jaccard"}}, [](Experiment& e) { e.networks[0].name = "Club"; })), -1.0);
        QCOMPARE(project.rows().front().axes.network, "Club");
        QVERIFY(embedSeconds(plan, true) >= 0);
        plant(-1);
        QVERIFY(embedSeconds(plan) >= 0);
        plant(0);
        QVERIFY(embedSeconds(planOf({{"jaccard"}}, [](Experiment& e) { e.precisionAt = {5}; })) >= 0);
    }
};

EDGEWISE_TEST(RunnerTest)
#include "runner_test.moc"
