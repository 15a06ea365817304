// A full disk, a read-only folder and a second writer, as the command line meets them.
#include "app/cli/cli.hpp"
#include "harness/hardships.hpp"

#include "project/project.hpp"
#include "support/files.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

constexpr const char* twenty = "run --network builtin:karate --method jaccard --repeats 20 --format json --project ";
constexpr const char* advice = "copy the project there and give the copy to --project";

} // namespace

class HardshipTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { obeyPermissions(); }

    void aRunThatFillsTheDiskGoesOnInACopyToTheSameNumbers() {
        const Folder folder;
        const Outcome unbroken = call(folder, QString(twenty) + "whole.edgewise");
        {
            const FullDisk full(std::filesystem::file_size(folder.path("whole.edgewise")) - 20'000);
            const Outcome broken = call(folder, QString(twenty) + "p.edgewise");
            QCOMPARE(broken.status, 2);
            VERIFY_CONTAINS(broken.err, "p.edgewise: cannot write: the disk");
            VERIFY_CONTAINS(broken.err, advice);
            QCOMPARE(broken.out, "");
        }
        const QVariantList kept = call(folder, "results p.edgewise --format json").column("seconds");
        QVERIFY(!kept.empty() && kept.size() < 20);
        std::filesystem::copy(folder.path("p.edgewise"), folder.path("copy.edgewise"));
        const Outcome resumed = call(folder, QString(twenty) + "copy.edgewise");
        QCOMPARE(resumed.column("auc"), unbroken.column("auc"));
        for (const QVariant& seconds : kept) {
            QVERIFY(resumed.column("seconds").contains(seconds));
        }
    }

    void aProjectThatCannotBeWrittenSaysWhyAndCanBeRead() {
        const Folder folder;
        std::filesystem::create_directory(folder.path("in"));
        call(folder, "run --network builtin:karate --method jaccard --project in/p.edgewise");
        const std::string before = readFile(folder.path("in/p.edgewise"));
        const auto verifyOnlyRead = [&](const std::string& cause) {
            const Outcome refused = call(folder, QString(twenty) + "in/p.edgewise");
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, "in/p.edgewise: cannot write: " + cause);
            VERIFY_CONTAINS(refused.err, advice);
            QCOMPARE(call(folder, "results in/p.edgewise --format json").column("auc").size(), 3);
            QVERIFY(readFile(folder.path("in/p.edgewise")) == before);
        };
        {
            const Project writer(folder.path("in/p.edgewise"), Project::Access::Write);
            verifyOnlyRead("another Edgewise has it open for writing");
        }
        const ReadOnly protection(folder.path("in"));
        verifyOnlyRead("its folder is read-only");
    }

    void anExportOnAFullDiskFailsAndLeavesNoFile() {
        const Folder folder;
        call(folder, "run --network builtin:communities --method jaccard --project p.edgewise");
        std::filesystem::create_directory(folder.path("out"));
        const FullDisk full(500);
        for (const char* words :
             {"export builtin:communities --out out/n.csv", "export builtin:bibliography --out out/t.csv",
              "split builtin:communities --train-fraction 0.3 --out out", "scores p.edgewise --out out",
              "embed builtin:karate --method arope --dimension 8 --out out/v.emb"}) {
            const Outcome outcome = call(folder, words);
            VERIFY_CONTAINS(outcome.err, "cannot write");
            QVERIFY(outcome.status != 0);
            QVERIFY(std::filesystem::is_empty(folder.path("out")));
        }
    }
};

EDGEWISE_TEST(HardshipTest)
#include "hardship_test.moc"
