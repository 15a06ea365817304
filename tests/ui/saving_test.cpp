// Projects: saving, reopening, closing and recovering.
#include "common/strings.hpp"
#include "ui/user.hpp"

#include <QDirIterator>
#include <QLineEdit>
#include <QProcess>
#include <QThreadPool>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

void runOnAFile(User& user) {
    user.addNetwork(user.folder.write("cliques.txt", cliqueChain(8)));
    user.click("Choose methods");
    user.type("repeats", "1");
    user.startRun();
    user.finishRun();
}

void waitForClose(User& user) {
    user.waitUntil([&] { return !user.window.isVisible(); }, "the window to close");
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        for (const AbandonedProject& project : abandonedProjects()) {
            ProjectFile(project.path).close();
        }
    }

    void aSavedProjectReopensAndRunsWithoutItsFiles() {
        const Folder kept;
        std::vector<ResultRow> rows;
        Experiment experiment;
        {
            User user;
            runOnAFile(user);
            user.chooseMenu("Save project");
            user.chooseFile(kept.path("study"));
            QTRY_COMPARE(user.window.windowTitle(), "study");
            user.window.showPage(Page::Experiment);
            user.type("seed", "9"); // after saving, and still kept
            rows = user.rows();
            experiment = user.window.workspace().experiment();
            user.window.close();
            waitForClose(user);
        }
        QVERIFY(abandonedProjects().empty());

        User user;
        user.click("study.edgewise");
        QVERIFY(user.heatmap().value({0, 0}));
        QVERIFY(user.rows() == rows);
        QVERIFY(user.window.workspace().experiment() == experiment);
        user.window.showPage(Page::Experiment);
        QCOMPARE(user.find<QLineEdit>("seed").text(), "9");
        user.startRun();
        QVERIFY(user.finishRun().startsWith("Finished"));
        QCOMPARE(user.rows().size(), 2 * rows.size());
    }

    void closingAsksBeforeUntitledWorkIsLost() {
        User user;
        user.addNetwork(user.folder.write("cliques.txt", cliqueChain(3)));
        user.window.close();
        user.click("Cancel");
        QVERIFY(user.window.isVisible());
        user.window.close();
        user.click("Discard");
        waitForClose(user);
        QVERIFY(abandonedProjects().empty());
    }

    void closingAsksDuringARun() {
        User user;
        user.openExperiment("network = 'builtin:communities'\nmethod = {id = 'deepwalk', walks = 500, epochs = 100}\n");
        user.startRun();
        user.window.close();
        user.click("Cancel");
        QVERIFY(user.window.isVisible() && user.window.runner().isRunning());
        user.window.close();
        user.click("Stop the run");
        user.click("Save");
        QVERIFY(!user.window.runner().isRunning());
        user.chooseFile(user.folder.path("stopped.edgewise"));
        waitForClose(user);
        QCOMPARE(Project(user.folder.path("stopped.edgewise"), Project::Access::Read).inputs().datasets.size(), 1U);
    }

    void anUntitledProjectIsOfferedAgainAfterACrash() {
        std::vector<ResultRow> rows;
        {
            User user;
            runOnAFile(user);
            rows = user.rows();
            QVERIFY(abandonedProjects().empty()); // it is in use
        } // never closed
        User user;
        user.click("Recover");
        QVERIFY(user.heatmap().value({0, 0}));
        QVERIFY(user.rows() == rows);
        QVERIFY(user.window.workspace().path().empty());
    }

    void anotherWindowsProjectIsOfferedOnlyOnceThatHasBeenKilled() {
        const Folder folder;
        QProcess other;
        other.start(pathText(builtProgram("edgewise")), {pathText(folder.write("theirs.txt", cliqueChain(3)))});
        std::filesystem::path theirs;
        const auto holdsTheNetwork = [&] {
            QDirIterator files(qEnvironmentVariable("XDG_DATA_HOME"), {"*.edgewise"}, QDir::Files,
                               QDirIterator::Subdirectories);
            theirs = toPath(files.next());
            std::size_t networks = 0;
            refusal([&] { networks = Project(theirs, Project::Access::Read).inputs().datasets.size(); });
            return networks == 1;
        };
        QTRY_VERIFY_WITH_TIMEOUT(holdsTheNetwork(), 120'000);
        QVERIFY(abandonedProjects().empty());
        VERIFY_CONTAINS(refusal([&] { ProjectFile(theirs).close(); }), "open for writing");
        other.kill();
        other.waitForFinished();

        User user;
        user.click("Recover");
        user.waitUntil([&] { return bool(user.window.workspace().network("theirs")); }, "their network");
    }

    void aFileThatIsNoProjectLeavesTheOpenOneAlone() {
        User user;
        user.addNetwork(user.folder.write("cliques.txt", cliqueChain(3)));
        for (const auto& path :
             {user.folder.write("text.edgewise", "not a project"), user.folder.path("gone.edgewise")}) {
            user.window.open({path});
            user.click("Discard");
            user.waitForText(pathText(path));
            user.click("Close");
            QVERIFY(user.window.workspace().network("cliques"));
        }
        QVERIFY(!std::filesystem::exists(user.folder.path("gone.edgewise")));
    }

    void renamingAndClearingReachTheFile() {
        User user;
        runOnAFile(user);
        const auto path = user.folder.path("kept.edgewise");
        Workspace& workspace = user.window.workspace();
        const auto stored = [&] {
            bool flushed = false;
            workspace.flush([&] { flushed = true; });
            user.waitUntil([&] { return flushed; }, "the disk");
            return Project(path, Project::Access::Read).rows();
        };
        workspace.saveAs(path);
        workspace.renameNetwork(workspace.network("cliques"), "friends");
        QTRY_COMPARE(user.rows().back().axes.network, "friends");
        QVERIFY(stored() == user.rows());
        user.chooseMenu("Clear results");
        user.click("Clear");
        user.waitForText("No results yet");
        QVERIFY(stored().empty());
    }

    void aStaleAnswerIsDroppedAndAStreamKeepsItsNewest() {
        std::vector<int> answers;
        const auto note = [&](int answer) { answers.push_back(answer); };
        QThreadPool pool;
        Tasks tasks(&pool);
        tasks.replace([](const RunContext&) { return 1; }, note);
        pool.waitForDone(); // the answer is on its way
        tasks.replace([](const RunContext&) { return 2; }, note);
        tasks.follow([](const RunContext&) { return 3; }, note);
        tasks.follow([](const RunContext&) { return 4; }, note);
        QTRY_COMPARE(answers, (std::vector{2, 4}));
    }
};

EDGEWISE_TEST(SavingTest)
#include "saving_test.moc"
