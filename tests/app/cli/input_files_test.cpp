// What becomes of the user's files, and of results when those files change.
#include "app/cli/cli.hpp"

#include "support/files.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// A ring of 30, each linked to the next three.
std::string ring() {
    std::string text;
    for (int i = 0; i < 90; ++i) {
        text += std::to_string(i / 3) + ',' + std::to_string((i / 3 + i % 3 + 1) % 30) + '\n';
    }
    return text;
}

std::string classesByRuns(int length) {
    std::string text = "node,class\n";
    for (int node = 0; node < 30; ++node) {
        text += std::to_string(node) + (node / length % 2 == 0 ? ",even\n" : ",odd\n");
    }
    return text;
}

} // namespace

class InputFilesTest : public QObject {
    Q_OBJECT

private slots:
    void noOutputReplacesAnInputOrAProject() {
        const Folder folder;
        folder.write("ring.csv", ring());
        folder.write("classes.csv", classesByRuns(15));
        std::filesystem::create_directory(folder.path("typed"));
        folder.write("typed/node.dat", "0\ta\t0\n1\tb\t1\n2\tc\t1\n");
        folder.write("typed/link.dat", "0\t1\t0\t1\n0\t2\t0\t1\n");
        QCOMPARE(call(folder, "split ring.csv --out splits --repeats 1").status, 0);
        QCOMPARE(call(folder, "run --network ring.csv --method jaccard --project p.edgewise").status, 0);
        const std::vector<std::pair<const char*, const char*>> attempts{
            {"export ring.csv --labels classes.csv --out classes.csv", "classes.csv"},
            {"embed ring.csv --labels classes.csv --method le --out classes.csv", "classes.csv"},
            {"embed ring.csv --method le --out p.edgewise", "p.edgewise"},
            {"embed typed --method transe --out typed/link.dat", "typed/link.dat"},
            {"split splits/trE_0.csv --out splits --repeats 1", "splits/trE_0.csv"}};
        for (const auto& [words, file] : attempts) {
            const std::string before = readFile(folder.path(file));
            const Outcome outcome = call(folder, words);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, "choose another");
            QCOMPARE(readFile(folder.path(file)), before);
        }
        QCOMPARE(call(folder, "embed typed --method transe --out typed/emb.dat").status, 0);
    }

    void aProjectSaysWhenItsNetworkHasChanged() {
        const Folder folder;
        folder.write("ring.csv", ring());
        const QVariantList first =
            call(folder, "run --network ring.csv --method jaccard --project p.edgewise --format json").column("auc");
        QVERIFY(call(folder, "run --project p.edgewise").err.find("has changed") == std::string::npos);
        folder.write("ring.csv", ring() + "0,15\n");
        const Outcome again = call(folder, "run --project p.edgewise --format json");
        VERIFY_CONTAINS(again.err, "ring.csv has changed since the project stored it");
        QCOMPARE(again.column("auc"), first);

        const auto latestAfterRun = [&] {
            const std::string version =
                call(folder, "run --network ring.csv --method jaccard --project p.edgewise --format json")
                    .column("network_version")
                    .at(0)
                    .toString()
                    .toStdString();
            VERIFY_CONTAINS(call(folder, "results p.edgewise").out, "ring (latest version " + version);
        };
        latestAfterRun();
        folder.write("ring.csv", ring());
        latestAfterRun();
    }

    void aFolderThatRepeatsItsTestEdgesIsNotTested() {
        const Folder folder;
        QCOMPARE(call(folder, "split builtin:karate --out splits").status, 0);
        const QString run = "run --split-dir splits --method jaccard,katz";
        VERIFY_CONTAINS(call(folder, run).err, "significant");
        for (const std::string list : {"trE_", "negTrE_", "teE_", "negTeE_"}) {
            folder.write("splits/" + list + "2.csv", readFile(folder.path("splits/" + list + "0.csv")));
        }
        VERIFY_CONTAINS(call(folder, run).err, "untested: the folder's repeats hide the same edges");
    }

    void twoFilesOfLabelsGetAColumnEach() {
        const Folder folder;
        folder.write("ring.csv", ring());
        folder.write("halves.csv", classesByRuns(15));
        folder.write("turns.csv", classesByRuns(1));
        const QString run = "run --network ring.csv --task node-classification --method le --dimension 2 "
                            "--project p.edgewise --labels ";
        QCOMPARE(call(folder, run + "halves.csv").status, 0);
        QCOMPARE(call(folder, run + "turns.csv").status, 0);
        const std::string table = call(folder, "results p.edgewise").out;
        VERIFY_CONTAINS(table, "ring (halves.csv)");
        VERIFY_CONTAINS(table, "ring (turns.csv)");
    }

    void filesOfVectorsWithOneNameGoByTheirFolders() {
        const Folder folder;
        for (const QString method : {"gf", "le"}) {
            std::filesystem::create_directories(folder.path(method.toStdString() + "/data"));
            QCOMPARE(call(folder, "embed builtin:karate --dimension 4 --method " + method + " --out " + method +
                                      "/data/emb.dat")
                         .status,
                     0);
        }
        QCOMPARE(call(folder, "run --network builtin:karate --repeats 1 --embedding gf/data/emb.dat --embedding "
                              "le/data/emb.dat --format json")
                     .column("method"),
                 (QVariantList{"gf/data/emb", "le/data/emb"}));
    }

    void theNonLinksOfTypedLinkPredictionMayBeNamed() {
        const Folder folder;
        const QString run = "run --network builtin:bibliography --method le --repeats 1 --negatives typed-two-hop";
        QCOMPARE(call(folder, run + " --task typed-link-prediction --format json").column("negatives"),
                 QVariantList(3, "typed-two-hop"));
        VERIFY_CONTAINS(call(folder, run).err, "are those of the task typed-link-prediction");
    }
};

EDGEWISE_TEST(InputFilesTest)
#include "input_files_test.moc"
