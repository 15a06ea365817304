#include "app/cli/cli.hpp"
#include "harness/stand_in_slurm.hpp"
#include "harness/web_server.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

#include <csignal>
#include <numbers>
#include <span>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// A ring of 30 named people, each knowing the next three; one line is reversed, one a loop, and one pair is apart.
void writeFriends(const Folder& folder) {
    std::string text = "from;to\n";
    for (int i = 0; i < 90; ++i) {
        text += "Zoë, " + std::to_string(i / 3) + ";Zoë, " + std::to_string((i / 3 + i % 3 + 1) % 30) + "\n";
    }
    folder.write("friends.csv", text + "Zoë, 1;Zoë, 0\nx;x\nx;y\n");
}

constexpr const char* endless =
    "run --network builtin:karate --method jaccard,deepwalk --repeats 1 "
    "--set deepwalk.walks=1000 --set deepwalk.epochs=1000 --format json --project p.edgewise";

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT
private slots:
    void differencesAreTestedAndFindingsFollowTheTable() {
        const Folder folder;
        const QString run = "run --network builtin:communities,nodes=150 --method katz,preferential-attachment "
                            "--negatives uniform,heart --project p.edgewise";
        const Outcome first = call(folder, run);
        VERIFY_CONTAINS(first.err, "- Katz leads with AUC 0.");
        VERIFY_CONTAINS(first.out, "chosen against resource allocation");
        QVERIFY(first.out.find("leads with") == std::string::npos);

        // Stored results stand unless they lack what is asked for.
        const Outcome stored = call(folder, run + " --format json");
        QCOMPARE(call(folder, run + " --format json").column("seconds"), stored.column("seconds"));
        const Outcome more = call(folder, run + " --format json --retrieval-nodes 20");
        QVERIFY(stored.column("retrieval_at_100").at(0).isNull() &&
                more.column("retrieval_at_100").at(0).toDouble() > 0);
        QCOMPARE(more.column("mrr"), stored.column("mrr"));

        const QVariantList aucs = stored.column("auc");
        double gain = 0;
        for (int repeat = 0; repeat < 3; ++repeat) {
            gain += (aucs.at(repeat).toDouble() - aucs.at(6 + repeat).toDouble()) / 3;
        }
        const Outcome compared = call(folder, "compare p.edgewise katz preferential-attachment");
        VERIFY_CONTAINS(compared.out, '+' + QString::number(gain, 'f', 4).toStdString());
        VERIFY_CONTAINS(call(folder, "compare p.edgewise").out, "Too few networks");
        VERIFY_CONTAINS(call(folder, "compare p.edgewise kats").err, "katz");
        VERIFY_CONTAINS(call(folder, "split builtin:karate --negatives heart --out s").err,
                        "a split folder cannot say");
    }

    void exportedScoresAreThoseOfThePairsThatTheyName() {
        const Folder folder;
        writeFriends(folder);
        QCOMPARE(call(folder, "export friends.csv --out main.graphml").status, 0);
        QCOMPARE(call(folder, "inspect main.graphml --json").json()["key"],
                 call(folder, "inspect friends.csv --json").json()["key"]);
        VERIFY_CONTAINS(call(folder, "export friends.csv --out friends.csv").err, "read from this file");

        call(folder, "split builtin:karate --repeats 1 --out split");
        call(folder, "run --network builtin:karate --method preferential-attachment --repeats 1 --project p.edgewise");
        QCOMPARE(call(folder, "scores p.edgewise --out scores").status, 0);
        std::map<std::string, int> degrees;
        for (const std::string& name : pieces(readFile(folder.path("split/trE_0.csv")), ",\n")) {
            ++degrees[name];
        }
        const std::string hidden = '\n' + readFile(folder.path("split/teE_0.csv"));
        const auto lines = pieces(readFile(std::filesystem::directory_iterator(folder.path("scores"))->path()), "\n");
        QCOMPARE(lines.size(), 31); // 15 of the 78 edges, and as many non-edges
        for (const std::string& line : std::span(lines).subspan(1)) {
            const std::vector<std::string> cells = pieces(line, ",");
            QCOMPARE(cells[2] == "1", hidden.find('\n' + cells[0] + ',' + cells[1] + '\n') != std::string::npos);
            QCOMPARE(cells[3], std::to_string(degrees[cells[0]] * degrees[cells[1]]));
        }
    }

    void theDemoPrintsAFullTable() {
        const Outcome outcome = call(Folder(), "demo --format json");
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.column("status").size() > 50);
        QCOMPARE(outcome.column("status").count("ok"), outcome.column("status").size());
    }

    void aStudyRunsFigureByFigureAndItsProjectGoesOnWithIt() {
        const Folder folder;
        const QString start = "run paper --network builtin:karate --method jaccard --repeats 1 --project p.edgewise ";
        const Outcome forecast = call(folder, start + "--dry-run");
        QCOMPARE(forecast.status, 0);
        for (const char* part :
             {"Missing\n  StudentDB", "it needs a network whose edges have times", "In all: 5 jobs"}) {
            VERIFY_CONTAINS(forecast.out, part); // three train fractions, and two more splitters
        }
        QVERIFY(!std::filesystem::exists(folder.path("p.edgewise")));

        const Outcome fractions = call(folder, start + "--figure fig-5 --format json");
        VERIFY_CONTAINS(fractions.err, "Missing from the study's networks: StudentDB, Facebook");
        QCOMPARE(fractions.column("requested_train_fraction"), (QVariantList{0.2, 0.5, 0.8}));
        QCOMPARE(fractions.column("train_fraction"), (QVariantList{0.42, 0.5, 0.8}));

        const Outcome splitters = call(folder, "run --project p.edgewise --figure fig-6 --format json");
        VERIFY_CONTAINS(splitters.err, "In all: 2 jobs");
        QCOMPARE(splitters.column("splitter"), (QVariantList{"spanning-tree", "depth-first", "random"}));
        QCOMPARE(call(folder, "run --project p.edgewise --format json").column("auc").size(), 5);
        const std::string tables = call(folder, "run --project p.edgewise --figure table-2,fig-6").out;
        for (const char* part : {"Table II: The networks", "4.59", "Fig. 6: ", "Depth-first tree"}) {
            VERIFY_CONTAINS(tables, part); // 2 * 78 / 34 is the mean degree
        }
        VERIFY_CONTAINS(call(folder, "run paper --project p.edgewise --dry-run").out, "Karate club");

        VERIFY_CONTAINS(call(folder, start + "--figure fig-7").err, "edges have times");
        VERIFY_CONTAINS(call(folder, "run paper --figure fig4").err, "fig-4");
        VERIFY_CONTAINS(call(folder, "run demo --figure fig-4").err, "no figures");
        QCOMPARE(call(folder, "run paper").status, 2);
        VERIFY_CONTAINS(call(folder, "run paper --dry-run").out, "GR-QC");
    }

    void everyListHasDescriptors() {
        for (const QString what :
             {"methods", "splitters", "negatives", "operators", "classifiers", "metrics", "networks", "studies"}) {
            const Outcome outcome = call(Folder(), "list " + what + " --json");
            QVERIFY(!outcome.column("id").isEmpty());
            QVERIFY2(!outcome.column("explanation").contains(""), qPrintable(what));
            VERIFY_CONTAINS(call(Folder(), "list " + what + " --verbose").out,
                            outcome.column("id").last().toString().toStdString());
        }
    }

    void inspectAccountsForTheFileAndARunStatesTheLoss() {
        const Folder folder;
        writeFriends(folder);
        const QJsonDocument report = call(folder, "inspect friends.csv --json").json();
        QCOMPARE(report["nodes"], 32);
        QCOMPARE(report["edges"], 91);
        QCOMPARE(report["main_component"], QJsonValue(QJsonObject{{"nodes", 30}, {"edges", 90}}));
        QCOMPARE(report["import"]["reversals"], 1);
        QCOMPARE(report["import"]["self_loops"], 1);
        VERIFY_NEAR(report["statistics"]["clustering"].toDouble(), 0.6, 1e-12); // 3(k - 2) / 4(k - 1) at k = 6
        VERIFY_CONTAINS(call(folder, "run --network friends.csv --method katz").err, "30 of 32 nodes");
    }

    void aWrittenSplitGivesTheNumbersOfTheRunAndTakesVectorsByName() {
        const Folder folder;
        writeFriends(folder);
        QCOMPARE(call(folder, "split friends.csv --out splits --seed 5").status, 0);
        const QVariantList direct =
            call(folder, "run --network friends.csv --seed 5 --method katz,ne-heuristics --format json").column("auc");
        QCOMPARE(direct.size(), 6);
        QCOMPARE(call(folder, "run --split-dir splits --method katz,ne-heuristics --format json").column("auc"),
                 direct);
        VERIFY_CONTAINS(call(folder, "split friends.csv --out splits --repeats 1").err, "trE_1.csv is left");

        VERIFY_CONTAINS(call(folder, "embed friends.csv --method arope --out ./friends.csv").err,
                        "read from this file");
        QCOMPARE(call(folder, "embed splits/trE_0.csv --method node2vec --dimension 4 --out mine.emb").status, 0);
        QVERIFY(readFile(folder.path("mine.emb")).starts_with("30 4\n\"Zoë, 0\" "));
        const Outcome outcome = call(folder, "run --split-dir splits --embedding mine.emb --format json");
        QCOMPARE(outcome.column("method"), QVariantList(3, "mine"));
        QCOMPARE(outcome.column("status"), QVariantList(3, "ok"));

        // With the ring laid on a circle, every edge is shorter than every non-edge.
        std::string circle;
        for (int i = 29; i >= 0; --i) {
            const double angle = i * std::numbers::pi / 15;
            circle += "Zoë, " + std::to_string(i) + "\t" + shortest(std::cos(angle)) + "\t" +
                      shortest(std::sin(angle)) + "\n";
        }
        folder.write("circle.tsv", circle);
        const Outcome exact = call(folder, "run --split-dir splits --embedding circle.tsv --format json");
        VERIFY_NEAR(exact.column("auc").value(0).toDouble(), 1, 0.02);
    }

    void optionsOverrideAnExperimentAndAProjectRunsWithoutItsFiles() {
        const Folder folder;
        writeFriends(folder);
        folder.write("e.toml",
                     "network = 'friends.csv'\nrepeats = 5\nmethod = ['jaccard', {id = 'katz', beta = 0.1}]\n");
        const Outcome first = call(folder, "run e.toml --repeats 1 --method katz --project p.edgewise --format json");
        QCOMPARE(first.column("parameters"), QVariantList{"beta=0.1"});
        QCOMPARE(call(folder, "results p.edgewise --format json").out, first.out);
        std::filesystem::remove(folder.path("friends.csv"));
        QCOMPARE(call(folder, "run --project p.edgewise --repeats 2 --format json").column("status"),
                 (QVariantList{"ok", "ok"}));
    }

    void aSetParameterLeavesTheFilesGrid() {
        const Folder folder;
        folder.write("e.toml",
                     "network = 'builtin:karate'\ntune = true\nmethod = [{id = 'katz', grid = {beta = [0.01, 0.02]}}]");
        QCOMPARE(call(folder, "run e.toml --repeats 1 --format json").column("grid"), QVariantList{"beta=0.01, 0.02"});
        QCOMPARE(call(folder, "run e.toml --repeats 1 --set katz.beta=0.03 --format json").column("parameters"),
                 QVariantList{"beta=0.03"});
    }

    void everyCommandHasHelpWithAnExample() {
        for (const QString command : {"demo", "run", "results", "inspect", "split", "embed", "list"}) {
            const Outcome outcome = call(Folder(), command + " --help");
            QCOMPARE(outcome.status, 0);
            VERIFY_CONTAINS(outcome.out, "Example:\n  edgewise-cli " + command.toStdString());
        }
    }

    void badInputExitsWithTwoAndNamesTheCause_data() {
        QTest::addColumn<QString>("cause");
        const std::string run = "run --network builtin:karate --project p.edgewise --method ";
        QTest::newRow("run --network absent.txt --method katz") << "absent.txt";
        QTest::newRow((run + "cats").c_str()) << "unknown method 'cats'";
        QTest::newRow((run + "katz --train-fraction 1.5").c_str()) << "train-fraction must be";
        QTest::newRow((run + "katz --train-fraction 0.1").c_str()) << "at least 0.42";
        QTest::newRow((run + "katz --set katz.gamma=1").c_str()) << "beta";
        QTest::newRow((run + "katz --set beta").c_str()) << "ID.NAME=VALUE";
        QTest::newRow((run + "katz --format xml").c_str()) << "format must be one of";
        QTest::newRow((run + "katz --threads 0").c_str()) << "threads must be";
        QTest::newRow((run + "katz --colour red").c_str()) << "--colour";
        QTest::newRow("embed builtin:karate --method katz --out x") << "has no node vectors";
        QTest::newRow("results absent.edgewise") << "no such project";
        QTest::newRow("run --project absent.edgewise") << "no such project";
        QTest::newRow("inspcet") << "did you mean 'inspect'";
    }

    void badInputExitsWithTwoAndNamesTheCause() {
        QFETCH(const QString, cause);
        const Folder folder;
        const Outcome outcome = call(folder, QTest::currentDataTag());
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, cause.toStdString());
        QVERIFY(outcome.out.empty() && std::filesystem::is_empty(folder.path()));
    }

    void aFailedJobStaysInTheTableAndTheStatusIsOne() {
        const Outcome outcome = call(Folder(), QString(endless) + " --time-limit 3");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.column("status"), (QVariantList{"ok", "timeout"}));
        VERIFY_CONTAINS(outcome.err, "time limit");
    }

    void anInterruptKeepsWhatWasFinished() {
        const Folder folder;
        Cli cli(folder, endless);
        QTRY_COMPARE_WITH_TIMEOUT(call(folder, "results p.edgewise --format json").column("status").size(), 1, 60000);
        ::kill(static_cast<pid_t>(cli.processId()), SIGTERM);
        const Outcome outcome = finish(cli);
        QCOMPARE(outcome.status, 130);
        QCOMPARE(outcome.column("status"), (QVariantList{"ok", "skipped"}));
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    }

    void aClusterRunIsLeftByAHangUpAndCollectedByTheSameCommand() {
        const Folder folder;
        const StandInSlurm slurm;
        const QString unsaved = "run --network builtin:karate --method jaccard --format json ";
        VERIFY_CONTAINS(call(folder, unsaved + "--detach").err, "--detach needs --backend slurm");
        VERIFY_CONTAINS(call(folder, unsaved + "--backend slurm").err, "--backend slurm needs --project");
        const QString run = unsaved + "--project p.edgewise ";
        Cli cli(folder, run + "--backend slurm --slurm-memory 4G");
        QTRY_COMPARE_WITH_TIMEOUT(slurm.tasks().size(), 1U, 60'000);
        ::kill(static_cast<pid_t>(cli.processId()), SIGHUP);
        QCOMPARE(finish(cli).status, 3);
        QCOMPARE(slurm.option(slurm.tasks().at(0), "--mem"), "4G");
        QCOMPARE(call(folder, run + "--backend slurm --detach").status, 3);
        std::filesystem::copy(folder.path("p.edgewise"), folder.path("copy.edgewise"));
        const Outcome local = call(folder, unsaved + "--project copy.edgewise");
        VERIFY_CONTAINS(local.err, "only a run on Slurm collects them");
        slurm.runAll();
        const Outcome collected = call(folder, run + "--backend slurm --detach");
        QCOMPARE(collected.status, 0);
        QCOMPARE(collected.column("auc"), local.column("auc"));
        QCOMPARE(slurm.callsOf("sbatch"), 1);
    }

    void anEvalneFileRunsItsCommandsOnlyWhenAllowed() {
        const Folder folder;
        writeFriends(folder);
        // Preferential attachment, from EvalNE's six placeholders.
        folder.write(
            "mine.sh",
            R"(wc -l < "$2"; awk -F'[ ,]' 'NR == FNR { d[$1]++; next } { print d[$1] * d[$2] }' "$1" "$3" > "$5")");
        std::filesystem::create_directory(folder.path("setups"));
        folder.write("setups/conf.ini",
                     "[GENERAL]\nTASK = lp\nLP_NUM_EDGE_SPLITS = 1\n[NETWORKS]\nNAMES = Friends\n"
                     "INPATHS = friends.csv\n[BASELINES]\nLP_BASELINES = preferential_attachment\n"
                     "[OTHER METHODS]\nNAMES_OTHER = mine\nEMBTYPE_OTHER = e2e\nWRITE_DIR_OTHER = True\n"
                     "METHODS_OTHER = sh mine.sh {} {} {} {} {} {}\n[REPORT]\nMAXIMIZE = recall\n");
        const Outcome refused = call(folder, "run setups/conf.ini");
        QCOMPARE(refused.status, 2);
        for (const char* part : {"MAXIMIZE = recall: not supported", "sh mine.sh {graph}", "--allow-commands"}) {
            VERIFY_CONTAINS(refused.err, part);
        }
        const Outcome allowed = call(folder, "run setups/conf.ini --allow-commands --format json --project p.edgewise");
        QCOMPARE(allowed.status, 0);
        QCOMPARE(allowed.column("auc").at(1), allowed.column("auc").at(0));
        QVERIFY(allowed.column("log").at(1).toString().endsWith("\n144\n")); // 72 training edges, and as many others
        QCOMPARE(call(folder, "run --project p.edgewise").status, 2);
        QCOMPARE(call(folder, "run --project p.edgewise --method mine --set mine.dimension=4 --allow-commands").status,
                 0);
    }

    void aFetchedNetworkGoesByItsIdAndServesAStudy() {
        const WebServer server({{"/square", {.body = "0 1\n1 2\n2 3\n3 0\n0 2\n"}}});
        const OwnCatalogue catalogue("[[dataset]]\nid = 'square'\nnodes = 4\nedges = 5\nfile = 's.txt'\naddress = '" +
                                     server.origin + "/square'");
        const Folder folder;
        VERIFY_CONTAINS(call(folder, "run --network square --method jaccard").err, "edgewise-cli fetch square");
        QCOMPARE(call(folder, "list datasets --json").column("id"), QVariantList{"square"});
        QCOMPARE(server.requests, 0);
        QCOMPARE(call(folder, "fetch square").status, 0);
        VERIFY_CONTAINS(call(folder, "fetch square").out, "cache/edgewise/datasets/square/s.txt");
        QCOMPARE(server.requests, 1);
        QCOMPARE(call(folder, "inspect square --json").json()["edges"].toInt(), 5);
        folder.write("study.toml", "method = 'jaccard'\ntask = 'reconstruction'\n[[figure]]\nid = 'a'\n"
                                   "[[expected]]\nname = 'Square'\nnodes = 4\nedges = 5\n");
        QCOMPARE(call(folder, "run study.toml --repeats 1 --format json").column("test_edges"), QVariantList{5});
    }

    void workersPauseAndEndWithTheirCoordinator() {
        const Folder folder;
        Cli cli(folder, endless);
        QTRY_COMPARE_WITH_TIMEOUT(call(folder, "results p.edgewise --format json").column("status").size(), 1, 60000);
        const std::string id = std::to_string(cli.processId());
        const auto workers = [&] {
            std::vector<std::string> children = pieces(readFile("/proc/" + id + "/task/" + id + "/children"), " ");
            std::erase_if(children, [](const std::string& child) {
                return readFile("/proc/" + child + "/cmdline").find("worker") == std::string::npos;
            });
            return children;
        };
        QTRY_COMPARE(workers().size(), 1U);
        const std::filesystem::path program = "/proc/" + workers().front() + "/exe";
        QVERIFY(std::filesystem::exists(program));
        const auto isStopped = [](const std::string& process) {
            return readFile("/proc/" + process + "/status").find("(stopped)") != std::string::npos;
        };
        ::kill(static_cast<pid_t>(cli.processId()), SIGTSTP);
        QTRY_VERIFY(isStopped(id) && isStopped(workers().front()));
        ::kill(static_cast<pid_t>(cli.processId()), SIGCONT);
        QTRY_VERIFY(!isStopped(id) && !isStopped(workers().front()));
        cli.kill();
        cli.waitForFinished();
        QTRY_VERIFY(!std::filesystem::exists(program));
    }
};

EDGEWISE_TEST(CommandsTest)
#include "commands_test.moc"
