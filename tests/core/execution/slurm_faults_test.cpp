// A cluster that stops tasks, loses them, or answers late.
#include "slurm_bench.hpp"

#include <thread>

using namespace edgewise;
using namespace edgewise::test;

namespace {

namespace fs = std::filesystem;

const std::string timeLine =
    "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2024-01-01T00:00:00 DUE TO TIME LIMIT ***";

} // namespace

class SlurmFaultsTest : public QObject {
    Q_OBJECT
private slots:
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
        SlurmBench bench;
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
        SlurmBench bench;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        bench.interrupt(plan, 0, "TIMEOUT", timeLine);
        bench.visit(plan);
        QCOMPARE(bench.visit(plan)[0].status, Status::Timeout);
        QCOMPARE(bench.slurm.callsOf("sbatch"), 2);
    }

    void aJobThatKeepsGettingLostIsGivenUp() {
        SlurmBench bench;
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
        SlurmBench bench;
        bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(threeJobs);
        for (int visit = 0; visit < 3; ++visit) {
            QCOMPARE(countOf(bench.visit(plan), Status::Pending), 3);
            bench.slurm.end(bench.slurm.tasks().at(0), "NODE_FAIL");
        }
        QCOMPARE(countOf(bench.visit(plan), Status::Failed), 3);
        QCOMPARE(bench.slurm.callsOf("sbatch"), 3);
    }

    void tasksCancelledBeforeTheirStartShareALineThatSaysNothingOfTheOthers() {
        SlurmBench bench;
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
        SlurmBench bench;
        const Plan plan = karatePlan(threeJobs);
        bench.visit(plan);
        bench.interrupt(plan, 1, "PENDING", "");
        const ResultRow first = bench.shared().readOutcome(ticketOf(plan.jobs[0], plan.jobs[0].rows[0])).value().row;
        bench.slurm.runAll();
        const auto rows = bench.visit(plan);
        QCOMPARE(countOf(rows, Status::Ok), 3);
        QCOMPARE(rows[0], first); // down to its timings
    }

    void aFinalJobDoesNotChooseWithoutItsPreemptedTrials() {
        SlurmBench bench;
        bench.cluster().lateFileSeconds = 0;
        const Plan plan = karatePlan(tunedJobs);
        bench.visit(plan);
        bench.slurm.end(bench.slurm.tasks().at(0), "PREEMPTED");
        bench.slurm.runAll();
        QCOMPARE(untimed(bench.attend(plan)), locally(plan));
    }

    void filesThatShowLateAreWaitedFor() {
        SlurmBench bench;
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

    void aSilentControllerNeitherEndsTheRunNorDoublesItsJobs() {
        SlurmBench bench;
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
};

EDGEWISE_TEST(SlurmFaultsTest)
#include "slurm_faults_test.moc"
