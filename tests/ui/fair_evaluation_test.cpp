// From ticking harder non-edges to the findings, the tests behind them, and their export.
#include "common/strings.hpp"
#include "export/exporting.hpp"
#include "models/view_reader.hpp"
#include "support/files.hpp"
#include "ui/user.hpp"

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

class FairEvaluationTest : public QObject {
    Q_OBJECT

private slots:
    void harderNonEdgesAreRunAndTheFindingsLeadToTheirViews() {
        User user;
        user.openExperiment("network = [{ builtin = 'communities', nodes = 150, name = '<b>A&B' }]\n"
                            "method = ['adamic-adar', 'preferential-attachment', 'katz']\n");
        user.click("Two-hop");
        user.click("HeaRT");
        user.waitForText("27 jobs");
        user.startRun();
        user.finishRun();
        user.waitForText("leads with AUC");
        user.waitForText("For Uniform non-edges.");

        const std::size_t tabs = user.window.workspace().views().size();
        QCOMPARE(tabs, standardViews().size() + 1);
        user.click("Non-edges");
        QCOMPARE(user.figure().data().view.chart, Chart::Ranking);
        QCOMPARE(user.figure().pivot().columns.back().title, "HeaRT");
        QCOMPARE(user.window.workspace().views().size(), tabs);
        user.waitForText("chosen against resource allocation and personalised PageRank");
        const auto auc = [&](std::size_t row) { return user.figure().pivot().cell({row, 1}).reading->value; };
        QCOMPARE(user.figure().cellRect({0, 1}).top() < user.figure().cellRect({1, 1}).top(), auc(0) > auc(1));
        user.clickCell({0, 0});
        user.clickCell({1, 0}, Qt::ControlModifier);
        user.waitForText("AUC of Adamic-Adar minus Preferential attachment: +0.");
        user.waitForText("95% interval");

        user.click("The lead");
        QCOMPARE(user.figure().pivot().columns.at(0).title, "<b>A&B");
        user.choose("Against", "Against Preferential attachment");
        const ui::Figure& forest = user.figure();
        VERIFY_CONTAINS(forest.tipAt(forest.cellRect({0, 0}).center(), {}).toStdString(),
                        "Minus Preferential attachment: +0.");
        user.waitForText("With 3 repeats only a large difference can be significant");
        user.chooseTab("Ranks");
        user.waitForText("Too few networks");
        user.chooseTab("By distance");
        QCOMPARE(user.figure().pivot().columns.at(0).title, "2 hops");

        user.click("Findings");
        QVERIFY(!user.textOf(user.window).contains("leads with AUC"));
        user.click("Findings");

        const FolderExport outcome = exportAll(sourcesOf(user.window.workspace()), user.window.workspace().views(), "T",
                                               user.folder.path("out"), {}, RunContext());
        QVERIFY(outcome.failures.empty() && outcome.skipped.empty());
        for (const std::string name : {"non-edges", "differences", "ranks", "by-degree", "by-distance"}) {
            VERIFY_CONTAINS(readFile(user.folder.path("out/" + name + ".svg")), "Katz");
        }
        VERIFY_CONTAINS(readFile(user.folder.path("out/report.html")), "<h2>Findings</h2>");
    }
};

EDGEWISE_TEST(FairEvaluationTest)
#include "fair_evaluation_test.moc"
