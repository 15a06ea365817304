// Submitting to a cluster, leaving it, and coming back.
#include "slurm_bench.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

namespace fs = std::filesystem;

Plan hopeWithTwoClassifiers() {
    const Plan narrow = karatePlan("repeats = 1\nmethod = 'hope'");
    Experiment experiment = narrow.experiment;
    experiment.classifiers.emplace_back("linear-svm");
    return makePlan(experiment, narrow.inputs);
}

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
        SlurmBench bench;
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
        SlurmBench bench;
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
        SlurmBench bench(config.toStdString());
        bench.cluster().batchSeconds = 0;
        QCOMPARE(countOf(bench.attend(karatePlan("repeats = 5\n" + threeJobs)), Status::Ok), 5);
        QTEST(QString::fromStdString(bench.slurm.option(bench.slurm.tasks("").at(0), "--array")), "firstArray");
        QTEST(static_cast<int>(bench.slurm.callsOf("sbatch")), "arrays");
    }

    void aSubmitLimitHoldsJobsBackWithoutPesteringSlurm() {
        SlurmBench bench;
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

    void aProjectFindsItsJobsUnderAnotherNameAndWithoutTheFolderBeingNamed() {
        SlurmBench bench;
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
        SlurmBench bench;
        bench.visit(karatePlan("repeats = 1\nmethod = 'hope'"));
        const Plan wider = hopeWithTwoClassifiers();
        QCOMPARE(untimed(bench.attend(wider)), locally(wider));
        QVERIFY(!fs::exists(bench.shared().folder));
    }

    void replacedJobsDoNotTakeTheirArraysOtherJobsWithThem() {
        SlurmBench bench;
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
        SlurmBench bench;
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

    void aTunedRunFinishesWithNobodyConnected() {
        SlurmBench bench;
        const Variable hiding("SQUEUE_PARTITION", "another");
        bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(tunedJobs);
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

    void anExperimentThatChangedMeanwhileSubmitsOnlyWhatIsNewAndSparesTheRest() {
        SlurmBench bench;
        bench.visit(karatePlan(threeJobs));
        bench.visit(karatePlan("method = ['jaccard', 'cosine']"));
        QCOMPARE(bench.notices, "Submitted 3 jobs in 1 task as Slurm job 100.\n"
                                "Submitted 3 jobs in 1 task as Slurm job 101.\n");
        QCOMPARE(countOf(bench.attend(karatePlan("method = 'cosine'")), Status::Ok), 3);
        VERIFY_CONTAINS(bench.notices, "jobs of another experiment");
        QCOMPARE(countOf(bench.visit(karatePlan(threeJobs)), Status::Ok), 3);
        QVERIFY(!fs::exists(bench.shared().folder));
    }

    void cancellingCancelsTheArraysAndKeepsWhatHasFinished() {
        SlurmBench bench;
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

    void whatStandsInTheWayIsNamed() {
        SlurmBench bench;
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
        SlurmBench bench;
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
