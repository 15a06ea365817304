// Real programs, through real workers.
#include "harness/harness.hpp"

#include "execution/runner.hpp"
#include "experiment/experiment_file.hpp"
#include "experiment/own_methods.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <QProcess>

#include <csignal>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// Preferential attachment, which is built in too.
constexpr const char* degreeProduct =
    R"(awk 'NR == FNR { d[$1]++; d[$2]++; next } { print d[$1] * d[$2] }' "$1" "$2" > "$3")";
constexpr const char* scoring = "command = 'sh mine.sh {graph} {pairs} {output}'\noutput = 'pair-scores'\n";
/// A child that outlasts any test, and takes no notice of a hang-up.
constexpr const char* hanging = "trap '' HUP; echo begun; sleep 600 & echo $! > id; mv id child; wait";

RunOptions allowed() {
    return {.workerProgram = builtProgram("edgewise-cli"), .allowCommands = true};
}

struct Bench {
    Folder folder;

    std::filesystem::path write(const std::string& script, const std::string& keys,
                                const std::string& above = "") const {
        folder.write("mine.sh", script);
        return folder.write("own.toml", "network = 'builtin:karate'\nrepeats = 1\nclassifier = 'lr'\n" + above +
                                            "\n[[method]]\nid = 'mine'\n" + keys);
    }

    [[nodiscard]] Plan plan(const std::string& script, const std::string& keys = scoring,
                            const std::string& above = "") const {
        const Experiment experiment = readStudy(write(script, keys, above)).experiment;
        return makePlan(experiment, loadInputs(experiment));
    }

    /// The letter that the kernel gives the hanging child: T stopped, S asleep; X once it has ended, ? before it began.
    [[nodiscard]] char childState() const {
        if (!std::filesystem::exists(folder.path("child"))) {
            return '?';
        }
        std::string status = ") X";
        refusal([&] { status = readFile("/proc/" + pieces(readFile(folder.path("child")), "\n").at(0) + "/stat"); });
        const char state = status[status.rfind(')') + 2];
        return state == 'Z' ? 'X' : state;
    }
};

std::vector<ResultRow> run(const Plan& plan, Project* project = nullptr) {
    return runPlan(plan, project, allowed(), {});
}

} // namespace

class OwnMethodTest : public QObject {
    Q_OBJECT
private slots:
    void theExampleIsCommonNeighboursAtZeroAndIsTuned() {
        const std::filesystem::path path = QFINDTESTDATA("../examples/local_path.toml").toStdString();
        Experiment experiment = readStudy(path).experiment;
        QCOMPARE(parseStudy(toToml(experiment, path.parent_path()), "saved", path.parent_path()).experiment,
                 experiment);
        experiment.networks.resize(1);
        experiment.methods.resize(2);
        experiment.repeats = 1;
        experiment.tune = {false, true};
        const auto rows = run(makePlan(experiment, loadInputs(experiment)));
        QCOMPARE(rows.at(0).axes.parameters.at("epsilon"), "0");
        QCOMPARE(rows.at(0).metrics, rows.at(2).metrics);
        VERIFY_CONTAINS(rows.at(0).log, "34 nodes, epsilon = 0\n");
        QCOMPARE(rows.at(1).status, Status::Ok);
        QCOMPARE(rows.at(1).trials.size(), 3U);
        QVERIFY(rows.at(1).trials[0].aucByOperator != rows.at(1).trials[2].aucByOperator);
    }

    void nothingRunsWithoutConsent() {
        const Bench bench;
        const Plan plan = bench.plan("touch ran");
        VERIFY_CONTAINS(refusal([&] { runPlan(plan, nullptr, {builtProgram("edgewise-cli")}, {}); }),
                        "not been allowed");
        VERIFY_CONTAINS(refusal([&] { return bench.plan("touch ran", scoring, "allow-commands = true"); }),
                        "unknown setting");
        QVERIFY(!std::filesystem::exists(bench.folder.path("ran")));
    }

    void pairsAreShuffledAndTheirAnswersPutBack() {
        const Bench bench;
        const std::string script =
            std::string("cp \"$1\" graph; cp \"$2\" pairs; dirname \"$3\" > private\n") + degreeProduct;
        const auto rows = run(bench.plan(script, std::string(scoring) + "[[method]]\nid = 'preferential-attachment'"));
        QCOMPARE(rows.at(0).metrics, rows.at(1).metrics);
        QCOMPARE(pieces(readFile(bench.folder.path("graph")), "\n").size(), rows[0].counts.trainEdges);
        std::vector<int> firsts;
        for (const std::string& line : pieces(readFile(bench.folder.path("pairs")), "\n")) {
            firsts.push_back(std::stoi(line));
        }
        QVERIFY(firsts.size() > 140 && !std::ranges::is_sorted(firsts));
        QVERIFY(!std::filesystem::exists(pieces(readFile(bench.folder.path("private")), "\n").at(0)));

        // A classifier of one feature ranks as the feature does.
        const auto features =
            run(bench.plan(script, "command = 'sh mine.sh {graph} {pairs} {output}'\noutput = 'pair-features'"));
        QCOMPARE(features.at(0).axes.classifier, "lr");
        VERIFY_NEAR(features.at(0).metrics.at("auc"), rows[0].metrics.at("auc"), 1e-12);
    }

    void vectorsServeEveryTask() {
        const Bench bench;
        const char* degrees =
            R"(awk -F, '{ d[$1] += $3 } END { for (u in d) print u, d[u] }' "$1" > "$2"; echo "seed $3")";
        const char* keys =
            "command = 'sh mine.sh {graph} {output} {seed}'\nseparator = 'comma'\nboth-directions = true\n"
            "weight-column = true\n[[method]]\nid = 'preferential-attachment'";
        const Plan plan =
            bench.plan(degrees, keys,
                       "operator = 'hadamard'\ntask = ['link-prediction', 'reconstruction', 'node-classification']");
        const auto rows = run(plan);
        VERIFY_NEAR(rows.at(0).metrics.at("auc"), rows.at(1).metrics.at("auc"), 1e-12);
        VERIFY_NEAR(rows.at(2).metrics.at("auc"), rows.at(3).metrics.at("auc"), 1e-12);
        QVERIFY(rows.at(4).axes.method == "mine" && rows.at(4).metrics.contains("macro_f1"));
        const auto seedOf = [](const ResultRow& row) { return row.log.substr(row.log.rfind("seed ")); };
        QCOMPARE(seedOf(run(plan).at(0)), seedOf(rows[0]));
        QVERIFY(seedOf(rows[2]) != seedOf(rows[0]));
    }

    void aFailureSaysWhyAndKeepsTheLog() {
        const Bench bench;
        for (const auto& [script, cause] :
             {std::pair("echo first; printf '10%%\\r\\377 broke' >&2; exit 3", "ended with exit status 3: � broke"),
              {"echo first; kill -TERM $$", "signal 15"},
              {"echo first", "without writing the file {output}"},
              {"echo first; echo 1 > \"$3\"", "its output: 1 row for 1"},
              {"echo first; seq 100000; echo edgewise-result 0; exit 1", "exit status 1: edgewise-result 0"}}) {
            const ResultRow row = run(bench.plan(script)).at(0);
            QCOMPARE(row.status, Status::Failed);
            VERIFY_CONTAINS(row.message, cause);
            VERIFY_CONTAINS(row.log, "\nfirst\n");
            QVERIFY(row.log.size() < 40'000);
        }
        const ResultRow tuned =
            run(bench.plan("echo \"tried $4\"; exit 1",
                           "command = 'sh mine.sh {graph} {pairs} {output} {w}'\noutput = 'pair-scores'\n"
                           "grid.w = ['[1,0]', 'a b']",
                           "tune = true"))
                .at(0);
        VERIFY_CONTAINS(tuned.log, "tried [1,0]");
        VERIFY_CONTAINS(tuned.trials.at(1).message, "tried a b");
    }

    void whatCannotRunIsRefusedBeforehand() {
        const Bench bench;
        const auto refused = [&](const char* keys) { return refusal([&] { return bench.plan("", keys); }); };
        VERIFY_CONTAINS(refused("command = 'no-such-program {graph} {output}'"), "mine: there is no program");
        VERIFY_CONTAINS(refused("command = 'sh other.sh {graph} {output}'"), "other.sh does not exist");
        VERIFY_CONTAINS(refused("command = './mine.sh {graph} {output}'"), "is not executable");
        VERIFY_CONTAINS(refused("command = 'sh mine.sh {graph} {output} {rate}'"), "{rate} has no value");
        VERIFY_CONTAINS(refused("command = 'sh mine.sh {graph} {output}'\nrate = 1"), "no parameter {rate}");
        VERIFY_CONTAINS(
            refused("command = 'sh {graph} {output}'\n[[method]]\nid = 'mine'\ncommand = 'cp {graph} {output}'"),
            "two different programs");
        VERIFY_CONTAINS(objectionToName("Node2Vec"), "built-in");
    }

    void aStoredResultLastsUntilTheProgramChanges() {
        const Bench bench;
        Project project(bench.folder.path("p.edgewise"), Project::Access::Write);
        const Plan plan = bench.plan(degreeProduct);
        const auto first = run(plan, &project);
        QCOMPARE(run(plan, &project), first); // down to its timings
        QCOMPARE(project.experiment()->methods, plan.experiment.methods);
        bench.folder.write("mine.sh", R"(sed 's/.*/1/' "$2" > "$3")");
        QCOMPARE(run(plan, &project).at(0).metrics.at("auc"), 0.5);
        QCOMPARE(project.rows().size(), 1U);
        bench.folder.write("mine.sh", "exit 1");
        QVERIFY(run(plan, &project).at(0).status == Status::Failed);
        QCOMPARE(project.rows().at(0).metrics.at("auc"), 0.5);
    }

    void theTimeLimitStopsItsChildrenAndKeepsTheLog() {
        const Bench bench;
        const ResultRow row = run(bench.plan(hanging, scoring, "time-limit = 3")).at(0);
        QCOMPARE(row.status, Status::Timeout);
        VERIFY_CONTAINS(row.log, "begun");
        QTRY_COMPARE(bench.childState(), 'X');
    }

    void theMemoryLimitHoldsForTheProgram() {
        const Bench bench;
        const char* greedy = "python3 -c 'import time; held = b\"x\" * (400 << 20); time.sleep(600)'";
        VERIFY_CONTAINS(run(bench.plan(greedy, scoring, "memory-limit = 200")).at(0).message, "over the memory limit");
    }

    void pauseAndCancelReachItsChildren() {
        const Bench bench;
        RunControl control;
        RunOptions options = allowed();
        options.onProgress = [&](const RunProgress&) {
            control.paused = bench.childState() != '?';
            control.cancelled = bench.childState() == 'T';
        };
        QCOMPARE(runPlan(bench.plan(hanging, scoring, "time-limit = 60"), nullptr, options, control).at(0).status,
                 Status::Pending);
        QTRY_COMPARE(bench.childState(), 'X');
    }

    void itsChildrenEndWithTheCoordinatorEvenWhenPaused() {
        for (const bool paused : {false, true}) {
            const Bench bench;
            QProcess cli;
            cli.setEnvironment(QProcess::systemEnvironment() << QString("TMPDIR=") + bench.folder.path().c_str());
            cli.start(builtProgram("edgewise-cli").c_str(),
                      {"run", bench.write(hanging, scoring).c_str(), "--allow-commands"});
            QTRY_COMPARE_WITH_TIMEOUT(bench.childState(), 'S', 60'000);
            if (paused) {
                kill(static_cast<pid_t>(cli.processId()), SIGTSTP);
                QTRY_COMPARE(bench.childState(), 'T');
            }
            cli.kill();
            cli.waitForFinished();
            QTRY_COMPARE(bench.childState(), 'X');
        }
    }
};

EDGEWISE_TEST(OwnMethodTest)
#include "own_method_test.moc"
