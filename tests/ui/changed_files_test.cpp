#include "ui/user.hpp"

using namespace edgewise;
using namespace edgewise::test;

class ChangedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aRunAsksAboutAChangedFileAndRenamingKeepsItsVersionsTogether() {
        User user;
        user.addNetwork(user.folder.write("net.csv", cliqueChain(4)));
        user.click("Choose methods");
        user.click("Run");
        user.finishRun();
        const auto edges = [&] { return user.window.workspace().inputs().datasets.at(0)->network.graph.edgeCount(); };
        const std::size_t before = edges();
        const std::size_t rows = user.rows().size();

        const auto runAfterChange = [&](int count, const QString& answer) {
            user.folder.write("net.csv", cliqueChain(count));
            user.window.runner().start();
            user.waitForText("Read the changed files again?");
            user.click(answer);
            user.waitUntil([&] { return user.window.runner().isRunning(); }, "the run");
            user.finishRun();
        };
        runAfterChange(5, "Use the project's copy");
        QCOMPARE(edges(), before);
        runAfterChange(6, "Read again");
        QVERIFY(edges() > before);
        user.waitUntil([&] { return user.rows().size() == 2 * rows; }, "the results of both versions");

        user.window.workspace().renameNetwork(user.window.workspace().network("net"), "teams");
        const auto isRenamed = [](const ResultRow& row) { return row.axes.network == "teams"; };
        user.waitUntil([&] { return std::ranges::all_of(user.rows(), isRenamed); }, "the new name on every result");
    }

    void aNameWithADotGetsItsEnding() {
        User user;
        user.addNetwork(user.folder.write("net.csv", cliqueChain(4)));
        user.chooseMenu("Save project");
        user.chooseFile(user.folder.path("run-0.8"));
        user.waitUntil([&] { return !user.window.workspace().path().empty(); }, "the saved project");
        QCOMPARE(user.window.workspace().path().filename().string(), "run-0.8.edgewise");
    }
};

EDGEWISE_TEST(ChangedFilesTest)
#include "changed_files_test.moc"
