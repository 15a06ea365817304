// Studies in the window.
#include "ui/user.hpp"

#include "experiment/experiment_file.hpp"
#include "experiment/study_plan.hpp"

#include <QComboBox>
#include <QLabel>

#include <algorithm>

using namespace edgewise;
using namespace edgewise::test;

namespace {

const std::string mine = R"(
title = "<b>Mine"
network = ["builtin:karate", { builtin = "small-world", name = "cliques", nodes = 40 }]
method = ["jaccard", "katz"]
repeats = 1
[[figure]]
id = "Plain"
[[figure]]
id = "Splits"
splitter = ["spanning-tree", "random"]
panels = "splitter"
)";

bool hasView(const std::vector<View>& views, const std::string& name) {
    return std::ranges::count(views, name, &View::name) == 1;
}

} // namespace

class StudyDialogTest : public QObject {
    Q_OBJECT

private slots:
    void thePaperSaysWhatIsMissingAndCostsTheUsersOwnNetwork() {
        User user;
        user.click("Run the paper");
        user.waitForText(" jobs, roughly");
        user.find<QComboBox>("Study").setCurrentText("The paper");
        user.waitForText("Add or tick a network");
        user.find("Missing GR-QC");

        user.click("Add networks");
        user.chooseFile(user.folder.write("cliques.txt", cliqueChain(20)));
        user.waitForText("Left out: it needs a network whose edges have times");
        user.click("All or none");
        user.waitForText("Tick a figure");
        user.click("Fig. 6");
        user.waitForText("207 jobs"); // 23 methods, 3 splitters and 3 repeats
    }

    void aStudyFileRunsFigureByFigureBesideTheProjectsOwnWork() {
        User user;
        ui::Workspace& workspace = user.window.workspace();
        user.addNetwork(user.folder.write("cliques.txt", cliqueChain(20)));
        const Experiment before = workspace.experiment();
        const Key ownNetwork = workspace.network("cliques")->key;

        user.window.open({user.folder.write("mine.toml", mine)});
        user.click("Splits");
        user.waitForText("4 jobs");
        user.click("Run");
        QVERIFY(user.finishRun().endsWith(": 4 results."));
        QVERIFY(hasView(workspace.views(), "Plain") && !hasView(workspace.views(), "Splits"));
        QCOMPARE(workspace.experiment(), before);
        QCOMPARE(workspace.network("cliques")->key, ownNetwork);
        QCOMPARE(workspace.network("cliques (2)")->network.graph.nodeCount(), 40U);

        user.chooseMenu("Run a study");
        QTRY_COMPARE(user.find<QComboBox>("Study").currentText(), "As last run: <b>Mine");
        user.waitForText("Nothing is left to compute");
        user.click("Splits");
        user.waitForText("4 jobs");
        user.click("Run");
        QVERIFY(user.finishRun().endsWith(": 8 results."));

        bool saved = false;
        workspace.saveAs(user.folder.path("p.edgewise"), [&] { saved = true; });
        QTRY_VERIFY(saved);
        const Project project(user.folder.path("p.edgewise"), Project::Access::Read);
        QVERIFY(hasView(project.views(), "Plain") && hasView(project.views(), "Splits"));
        const Study again = parseStudy(reproducingToml(project), "report", user.folder.path());
        const Plan plan = makePlan(again, loadInputs(again));
        QCOMPARE(plan.rows().size(), 8U);
        QCOMPARE(costOf(plan, soundRows(project.rows(), plan.experiment)).jobs, 0U);
    }
};

EDGEWISE_TEST(StudyDialogTest)
#include "study_dialog_test.moc"
