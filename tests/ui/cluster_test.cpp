// A run on a cluster, from the window.
#include "harness/stand_in_slurm.hpp"
#include "ui/user.hpp"

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

class ClusterTest : public QObject {
    Q_OBJECT

private slots:
    void aRunIsLeftOnTheClusterAndCollectedAfterReopening() {
        const StandInSlurm slurm;
        const Folder folder;
        {
            User user;
            user.openExperiment("network = 'builtin:karate'\nmethod = 'jaccard'\n");
            user.click("Where jobs run");
            user.choose("Jobs run", "On a Slurm cluster");
            user.type("time", "soon");
            user.waitForText("Slurm's time is minutes");
            user.type("time", "45");
            user.click("Close");
            user.waitForText("Save the project first");
            user.chooseMenu("Save project");
            user.chooseFile(folder.path("p.edgewise"));
            user.click("Run");
            user.waitForText("0 running, 1 waiting");
            QCOMPARE(slurm.option(slurm.tasks().at(0), "--time"), "45");
            user.click("Disconnect");
            user.waitForText("3 still on the cluster");
            user.click("Collect");
            user.waitForText("0 running, 1 waiting");
            user.window.close();
            user.click("Leave them running");
            user.waitUntil([&] { return !user.window.isVisible(); }, "the window to close");
        }
        slurm.runAll();
        User user;
        user.window.open({folder.path("p.edgewise")});
        user.waitUntil([&] { return !user.window.workspace().inputs().datasets.empty(); }, "the project");
        user.chooseMenu("Run the experiment");
        QVERIFY(user.finishRun().endsWith(": 3 results."));
        QCOMPARE(slurm.callsOf("sbatch"), 1);
        QVERIFY(!std::filesystem::exists(folder.path("p.edgewise-jobs")));
    }
};

EDGEWISE_TEST(ClusterTest)
#include "cluster_test.moc"
