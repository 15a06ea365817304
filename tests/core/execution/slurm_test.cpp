// Real tasks and workers under stand-ins for Slurm's commands. tests/cluster/check.sh has the real Slurm.
#include "harness/stand_in_slurm.hpp"
#include "rows.hpp"

#include "execution/runner.hpp"
#include "execution/slurm/shared_folder.hpp"

#include <thread>

using namespace edgewise;
using namespace edgewise::test;

namespace {

namespace fs = std::filesystem;

const std::string threeJobs = "method = 'jaccard'";
const std::string tuned =
    "repeats = 1\ntune = true\nmethod = [{id = 'node2vec', grid = {walks = [2], window = [3], p = [1], q = [0.5, 2]}}]";

std::vector<ResultRow> locally(const Plan& plan) {
    return untimed(runPlan(plan, nullptr, {.workerProgram = builtProgram("edgewise-cli"), .allowCommands = true}, {}));
}

Plan hopeWithTwoClassifiers() {
    const Plan narrow = karatePlan("repeats = 1\nmethod = 'hope'");
    Experiment experiment = narrow.experiment;
    experiment.classifiers.emplace_back("linear-svm");
    return makePlan(experiment, narrow.inputs);
}

struct Bench {
    explicit Bench(const std::string& config = "MaxArraySize = 1001") : slurm(config) {
        options.workerProgram = builtProgram("edgewise-cli");
        options.onNotice = [this](const std::string& notice) { notices += notice + '\n'; };
        cluster().pollSeconds = 0.001;
    }

    SlurmOptions& cluster() { return options.slurm ? *options.slurm : options.slurm.emplace(); }
    [[nodiscard]] SharedFolder shared() const { return {{folder.path("p.edgewise-jobs")}}; }

    /// After each look at the queue, `step` plays the cluster's part. By default it runs all that is pending.
    std::vector<ResultRow> attend(const Plan& plan, const std::function<void(int look)>& step = {}) {
        int looks = 0;
        control.disconnected = control.cancelled = false;
        options.onProgress = [&](const RunProgress&) {
            control.cancelled = control.cancelled || looks > 200; // a fault must not hang the test
            step ? step(looks) : slurm.runAll();
            ++looks;
        };
        return runPlan(plan, &project, options, control);
    }

    std::vector<ResultRow> visit(const Plan& plan) {
        options.onProgress = {};
        control.disconnected = true;
        return runPlan(plan, &project, options, control);
    }

    /// Runs a task of three jobs, and then leaves things as if it had been stopped in the one at `place`.
    void interrupt(const Plan& plan, std::size_t place, const std::string& state, const std::string& lastLine) const {
        const auto task = slurm.tasks().at(0);
        slurm.run(task);
        std::vector<std::string> lines = pieces(readFile(slurm.logOf(task)), "\n");
        lines.resize(2 * place + 1);
        writeFile(slurm.logOf(task), joined(lines, "\n") + '\n' + lastLine + '\n');
        for (const Job& job : std::span(plan.jobs).subspan(place)) {
            fs::remove(shared().outcome(ticketOf(job, job.rows.front())));
        }
        slurm.end(task, state);
    }

    StandInSlurm slurm;
    Folder folder;
    Project project{folder.path("p.edgewise"), Project::Access::Write};
    RunOptions options;
    RunControl control;
    std::string notices;
};

const std::string timeLine =
    "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2024-01-01T00:00:00 DUE TO TIME LIMIT ***";

} // namespace

class SlurmTest : public QObject {
    Q_OBJECT
private slots:
    void timesAreReadAsSbatchReadsThem() {
        QCOMPARE(slurmSeconds("90"), 5400.0);
        QCOMPARE(slurmSeconds("2:30"), 180.0);
        QCOMPARE(slurmSeconds("1:30:00"), 5400.0);
        QCOMPARE(slurmSeconds("2-1"), 49 * 3600.0);
        QCOMPARE(slurmSeconds("1-0:30"), 24.5 * 3600);
        QCOMPARE(slurmSeconds("1-1:1:60"), 90'120.0);
        for (const char* bad : {"1h", "-5", "1:", "1:2:3:4", "1:2-3", "1.5", "99999999999"}) {
            VERIFY_CONTAINS(refusal([&] { slurmOptions({{"time", bad}}); }), "minutes, H:MM:SS or DAYS-HOURS");
        }
        VERIFY_CONTAINS(refusal([] { slurmOptions({{"memory", "1.5G"}}); }), "such as 16G");
        VERIFY_CONTAINS(refusal([] { slurmOptions({{"partition", "a\n#SBATCH"}}); }), "a name without spaces");
    }

    void shortJobsShareATaskAndGiveTheResultsOfALocalRun() {
        Bench bench;
        const std::string odd = "a 'b' $(c) %j;";
        fs::create_directory(bench.folder.path(odd));
        bench.cluster() = slurmOptions({{"partition", "$(x);y"},
                                        {"account", "lab"},
                                        {"time", "1-0"},
                                        {"memory", "2G"},
                                        {"cores", "2"},
                                        {"folder", bench.folder.path(odd).string()}});
        bench.cluster().pollSeconds = 0.001;
        const Plan plan = karatePlan("repeats = 2\nmethod = ['jaccard', 'node2vec']");
        const auto rows = bench.attend(plan);
        QCOMPARE(untimed(rows), locally(plan));
        QCOMPARE(rows[0].threads, 2);
        QCOMPARE(bench.project.rows(), rows);
        QVERIFY(bench.project.split(plan.jobs[0].storedSplitKey).has_value());
        QVERIFY(fs::is_empty(bench.folder.path(odd)));

        QCOMPARE(bench.slurm.tasks("").size(), 1U);
        const auto asked = [&](const char* flag) { return bench.slurm.option(bench.slurm.tasks("").at(0), flag); };
        QCOMPARE(joined({asked("--partition"), asked("--account"), asked("--time"), asked("--mem")}, " "),
                 "$(x);y lab 1-0 2G");
        QCOMPARE(bench.slurm.callsOf("scancel"), 0);
    }

    void aTaskIsFilledToAFifthOfItsTime() {
        Bench bench;
        Plan plan = karatePlan("repeats = 6\n" + threeJobs);
        for (Job& job : plan.jobs) {
            job.roughSeconds = 50;
        }
        bench.cluster().time = "10";
        bench.visit(plan);
        QCOMPARE(bench.slurm.tasks().size(), 3U);
    }

    void arraysKeepWithinTheClustersSize_data() {
        QTest::addColumn<QString>("config");
        QTest::addColumn<QString>("firstArray");
        QTest::addColumn<int>("arrays");
        QTest::newRow("size") << "MaxArraySize = 2" << "0-1" << 3;
        QTest::newRow("tasks") << "MaxArraySize = 9\nSchedulerParameters = defer,max_array_tasks=3" << "0-2" << 2;
        QTest::newRow("no arrays") << "MaxArraySize = 0" << "" << 5;
    }
    void arraysKeepWithinTheClustersSize() {
        QFETCH(const QString, config);
        Bench bench(config.toStdString());
        bench.cluster().batchSeconds = 0;
        QCOMPARE(countOf(bench.attend(karatePlan("repeats = 5\n" + threeJobs)), Status::Ok), 5);
        QTEST(QString::fromStdString(bench.slurm.option(bench.slurm.tasks("").at(0), "--array")), "firstArray");
        QTEST(static_cast<int>(bench.slurm.callsOf("sbatch")), "arrays");
    }

    void aSubmitLimitHoldsJobsBackWithoutPesteringSlurm() {
        Bench bench;
        bench.cluster().batchSeconds = 0;
        bench.slurm.set("limit", "3");
        std::vector<std::ptrdiff_t> calls;
        const auto rows = bench.attend(karatePlan("repeats = 8\n" + threeJobs), [&](int look) {
            calls.push_back(bench.slurm.callsOf("sbatch"));
            if (look == 5) {
                QCOMPARE(bench.slurm.callsOf("squeue"), 5); // one a look, for all arrays
                QCOMPARE(bench.slurm.tasks().size(), 3U);
            } else if (look > 5) {
                bench.slurm.runAll();
            }
        });
        QCOMPARE(countOf(rows, Status::Ok), 8);
        QCOMPARE(bench.slurm.tasks("").size(), 8U);
        QCOMPARE(calls.at(5), calls.at(0));
        VERIFY_CONTAINS(bench.notices, "QOSMaxSubmitJobPerUserLimit");
    }

    void aStoppedTaskCostsOnlyTheJobThatIsToBlame_data() {
        QTest::addColumn<int>("place");
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("lastLine");
        QTest::addColumn<QString>("statuses");
        QTest::addColumn<QString>("message");
        QTest::addColumn<int>("tasks");
        const QString time = QString::fromStdString(timeLine);
        QTest::newRow("time") << 0 << "TIMEOUT" << time << "timeout ok ok" << "at its time limit" << 2;
        QTest::newRow("time, forgotten") << 0 << "" << time << "timeout ok ok" << "at its time limit" << 2;
        QTest::newRow("shared time") << 1 << "TIMEOUT" << time << "ok ok ok" << "" << 3;
        QTest::newRow("memory") << 1 << "OUT_OF_MEMORY" << "" << "ok failed ok" << "at its memory limit" << 2;
        QTest::newRow("memory, forgotten") << 1 << "" << "Detected 1 oom_kill event" << "ok failed ok" << "memory" << 2;
        QTest::newRow("sampled") << 1 << "FAILED" << "exceeded memory limit" << "ok failed ok" << "more memory" << 2;
        QTest::newRow("pre-empted") << 1 << "PREEMPTED" << "" << "ok ok ok" << "" << 2;
        QTest::newRow("node failure") << 1 << "NODE_FAIL" << "" << "ok ok ok" << "" << 2;
        QTest::newRow("cancelled") << 1 << "CANCELLED" << "" << "ok failed failed" << "cancelled in Slurm" << 1;
        QTest::newRow("failed") << 1 << "FAILED" << "Illegal instruction" << "ok failed failed" << "Illegal instr" << 1;
    }
    void aStoppedTaskCostsOnlyTheJobThatIsToBlame() {
        QFETCH(const int, place);
        QFETCH(const QString, state);
        QFETCH(const QString, lastLine);
        QFETCH(const QString, message);
        Bench bench;
        bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        bench.interrupt(plan, place, state.toStdString(), lastLine.toStdString());
        const auto rows = bench.attend(plan);
        QStringList statuses;
        for (const ResultRow& row : rows) {
            statuses << QString::fromStdString(std::string(statusName(row.status)));
        }
        QTEST(statuses.join(' '), "statuses");
        VERIFY_CONTAINS(rows[place].message, message.toStdString());
        QTEST(static_cast<int>(bench.slurm.tasks("").size()) + (state.isEmpty() ? 1 : 0), "tasks");
        QCOMPARE(countOf(bench.attend(plan), Status::Ok), 3);
    }

    void aFailureIsNotTriedAgainUntilTheRunHasEnded() {
        Bench bench;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        bench.interrupt(plan, 0, "TIMEOUT", timeLine);
        bench.visit(plan);
        QCOMPARE(bench.visit(plan)[0].status, Status::Timeout);
        QCOMPARE(bench.slurm.callsOf("sbatch"), 2);
    }

    void aJobThatKeepsGettingLostIsGivenUp() {
        Bench bench;
        bench.cluster().lateFileSeconds = 0;
        const auto rows = bench.attend(karatePlan(threeJobs), [&](int) {
            for (const auto& task : bench.slurm.tasks()) {
                bench.slurm.end(task, "NODE_FAIL");
            }
        });
        VERIFY_CONTAINS(rows[0].message, "lost the job each time that it was submitted, last with the state NODE_FAIL");
        QCOMPARE(bench.slurm.callsOf("sbatch"), 3);
    }

    void lossesAreCountedAcrossVisits() {
        Bench bench;
        bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(threeJobs);
        for (int visit = 0; visit < 3; ++visit) {
            QCOMPARE(countOf(bench.visit(plan), Status::Pending), 3);
            bench.slurm.end(bench.slurm.tasks().at(0), "NODE_FAIL");
        }
        QCOMPARE(countOf(bench.visit(plan), Status::Failed), 3);
        QCOMPARE(bench.slurm.callsOf("sbatch"), 3);
    }

    void aProjectFindsItsJobsUnderAnotherNameAndWithoutTheFolderBeingNamed() {
        Bench bench;
        const Folder scratch;
        bench.cluster().folder = scratch.path();
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        bench.project.saveAs(bench.folder.path("renamed.edgewise"));
        bench.cluster().folder.clear();
        QCOMPARE(untimed(bench.attend(plan)), locally(plan));
        QCOMPARE(bench.slurm.callsOf("sbatch"), 1);
        QVERIFY(fs::is_empty(scratch.path()));
        QVERIFY(bench.project.clusterFolder().empty());
    }

    void jobsThatAWiderExperimentHasReplacedAreNotLeftBehind() {
        Bench bench;
        bench.visit(karatePlan("repeats = 1\nmethod = 'hope'"));
        const Plan wider = hopeWithTwoClassifiers();
        QCOMPARE(untimed(bench.attend(wider)), locally(wider));
        QVERIFY(!fs::exists(bench.shared().folder));
    }

    void replacedJobsDoNotTakeTheirArraysOtherJobsWithThem() {
        Bench bench;
        const Plan first = karatePlan("repeats = 1\nmethod = ['hope', 'le']");
        bench.visit(first);
        bench.attend(hopeWithTwoClassifiers(), [&](int look) {
            if (look == 0) {
                bench.slurm.run(bench.slurm.tasks().back());
            }
        });
        QCOMPARE(bench.slurm.callsOf("scancel"), 0);
        QCOMPARE(untimed(bench.attend(first)), locally(first));
    }

    void aFolderThatIsNamedWinsOverTheOneRemembered() {
        Bench bench;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        const FolderClaim original(bench.shared());
        bench.project.saveAs(bench.folder.path("copy.edgewise"));
        VERIFY_CONTAINS(refusal([&] { bench.visit(plan); }), "Choose another shared folder");
        const Folder another;
        bench.cluster().folder = another.path();
        bench.visit(plan);
        QCOMPARE(bench.project.clusterFolder(), another.path("copy.edgewise-jobs"));
    }

    void tasksCancelledBeforeTheirStartShareALineThatSaysNothingOfTheOthers() {
        Bench bench;
        bench.cluster().batchSeconds = bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        const auto tasks = bench.slurm.tasks();
        bench.slurm.end(tasks.at(1), "");
        bench.slurm.end(tasks.at(2), "");
        bench.slurm.end({tasks[0].name, tasks[0].id, "N/A"}, "CANCELLED");
        const auto rows = bench.visit(plan);
        QCOMPARE(rows[0].status, Status::Pending);
        VERIFY_CONTAINS(rows[2].message, "cancelled in Slurm");
    }

    void aRequeuedTaskGoesOnWhereItWas() {
        Bench bench;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        bench.interrupt(plan, 1, "PENDING", "");
        const ResultRow first = bench.shared().readOutcome(ticketOf(plan.jobs[0], plan.jobs[0].rows[0])).value().row;
        bench.slurm.runAll();
        const auto rows = bench.visit(plan);
        QCOMPARE(countOf(rows, Status::Ok), 3);
        QCOMPARE(rows[0], first); // down to its timings
    }

    void aTunedRunFinishesWithNobodyConnected() {
        Bench bench;
        const Variable hiding("SQUEUE_PARTITION", "another");
        bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(tuned);
        QCOMPARE(countOf(bench.visit(plan), Status::Pending), 1);
        bench.visit(plan);
        const auto tasks = bench.slurm.tasks();
        QCOMPARE(tasks.size(), 2U);
        QCOMPARE(bench.slurm.option(tasks[1], "--dependency"), "afterany:" + tasks[0].id);
        bench.slurm.runAll();
        QCOMPARE(untimed(bench.visit(plan)), locally(plan));
        QCOMPARE(bench.project.trials().size(), 2U);
        QCOMPARE(bench.slurm.callsOf("sbatch"), 2);
    }

    void aFinalJobDoesNotChooseWithoutItsPreemptedTrials() {
        Bench bench;
        bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(tuned);
        bench.visit(plan);
        bench.slurm.end(bench.slurm.tasks().at(0), "PREEMPTED");
        bench.slurm.runAll();
        QCOMPARE(untimed(bench.attend(plan)), locally(plan));
    }

    void anExperimentThatChangedMeanwhileSubmitsOnlyWhatIsNewAndSparesTheRest() {
        Bench bench;
        bench.visit(karatePlan(threeJobs));
        bench.visit(karatePlan("method = ['jaccard', 'cosine']"));
        QCOMPARE(bench.notices, "Submitted 3 jobs in 1 task as Slurm job 100.\n"
                                "Submitted 3 jobs in 1 task as Slurm job 101.\n");
        QCOMPARE(countOf(bench.attend(karatePlan("method = 'cosine'")), Status::Ok), 3);
        VERIFY_CONTAINS(bench.notices, "jobs of another experiment");
        QCOMPARE(countOf(bench.visit(karatePlan(threeJobs)), Status::Ok), 3);
        QVERIFY(!fs::exists(bench.shared().folder));
    }

    void filesThatShowLateAreWaitedFor() {
        Bench bench;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        const fs::path hidden = bench.folder.path("hidden");
        const fs::path network = bench.shared().network(plan.inputs.datasets[0]->key);
        fs::rename(network, hidden);
        std::jthread fileServer([&, log = bench.slurm.logOf(bench.slurm.tasks().at(0))] {
            while (!fs::exists(log) || fs::is_empty(log)) {
                QTest::qSleep(10);
            }
            QTest::qSleep(100);
            fs::rename(hidden, network);
        });
        bench.slurm.runAll();
        fileServer.join();

        const fs::path outcome = bench.shared().outcome(ticketOf(plan.jobs[1], plan.jobs[1].rows[0]));
        const std::string whole = readFile(outcome);
        fs::remove(outcome);
        const auto rows = bench.attend(plan, [&](int look) {
            if (look == 2 || look == 4) {
                writeFile(outcome, look == 2 ? whole.substr(0, 100) : whole);
            }
        });
        QCOMPARE(countOf(rows, Status::Ok), 3);
        QCOMPARE(bench.slurm.callsOf("sbatch"), 1);
    }

    void cancellingCancelsTheArraysAndKeepsWhatHasFinished() {
        Bench bench;
        bench.cluster().batchSeconds = 0;
        const auto rows = bench.attend(karatePlan(threeJobs), [&](int look) {
            if (look == 0) {
                bench.slurm.run(bench.slurm.tasks().at(0));
                bench.control.cancelled = true;
            }
        });
        QCOMPARE(countOf(rows, Status::Pending), 2);
        QCOMPARE(bench.project.rows().size(), 1U);
        QCOMPARE(bench.slurm.tasks("CANCELLED").size(), 2U);
        QVERIFY(!fs::exists(bench.shared().folder));
    }

    void aSilentControllerNeitherEndsTheRunNorDoublesItsJobs() {
        Bench bench;
        bench.slurm.set("mute");
        const auto rows = bench.attend(karatePlan(threeJobs), [&](int look) {
            bench.slurm.breakDown("squeue", look < 3 ? "Unable to contact slurm controller" : "");
            if (look > 4) {
                bench.slurm.runAll();
            }
        });
        QCOMPARE(countOf(rows, Status::Ok), 3);
        QCOMPARE(bench.slurm.callsOf("sbatch"), 1);
        VERIFY_CONTAINS(bench.notices, "Unable to contact");
    }

    void whatStandsInTheWayIsNamed() {
        Bench bench;
        const Plan plan = karatePlan(threeJobs);
        const auto problem = [&] { return refusal([&] { bench.visit(plan); }); };
        {
            const Variable path("PATH", bench.folder.path().string());
            VERIFY_CONTAINS(problem(), "Slurm's sbatch is not on the PATH");
        }
        bench.slurm.breakDown("sbatch", "sbatch: error: Invalid account");
        VERIFY_CONTAINS(problem(), "Slurm refused the jobs: sbatch: error: Invalid account");
        QVERIFY(!fs::exists(bench.shared().folder));
        {
            const FolderClaim other(bench.shared());
            VERIFY_CONTAINS(problem(), "another Edgewise is using it");
        }
        const fs::path thesis = bench.folder.write("p.edgewise-jobs/thesis.tex", "mine");
        VERIFY_CONTAINS(problem(), "files that are not Edgewise's");
        QCOMPARE(readFile(thesis), "mine");
        bench.cluster().folder = bench.folder.path("a\\b");
        VERIFY_CONTAINS(problem(), "a path with a backslash");
        bench.cluster().folder = "/proc";
        VERIFY_CONTAINS(problem(), "Choose another shared folder");
    }

    void aProgramNeedsConsentAndIsHeldToTheExperimentsLimits() {
        Bench bench;
        const Plan plan = karatePlan("repeats = 2\ntime-limit = 0.5\nmethod = [{id = 'mine', command = "
                                     "'sh -c \"sleep 600\" {graph} {output}'}]",
                                     bench.folder.path());
        VERIFY_CONTAINS(refusal([&] { bench.visit(plan); }), "has not been allowed");
        QCOMPARE(bench.slurm.callsOf("sbatch"), 0);
        bench.options.allowCommands = true;
        VERIFY_CONTAINS(bench.attend(plan)[1].message, "time limit of 0.5 s");
        QCOMPARE(bench.slurm.tasks("").size(), 2U);
    }
};

EDGEWISE_TEST(SlurmTest)
#include "slurm_test.moc"
