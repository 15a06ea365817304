// A user's program, an EvalNE configuration, reconstruction and the catalogue, in the window.
#include "harness/web_server.hpp"
#include "ui/user.hpp"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// Scores every pair alike, and leaves a mark.
constexpr const char* constant = R"(touch ran; echo "<b>value $4</b>"; sed "s/.*/$4/" "$2" > "$3")";

} // namespace

class BringYourOwnTest : public QObject {
    Q_OBJECT

private slots:
    void aProgramIsRegisteredTriedAndRun() {
        User user;
        user.folder.write("mine.sh", constant);
        user.openExperiment("network = 'builtin:karate'\nrepeats = 1\n");
        user.click("Add your own method");
        user.type("Name", "mine");
        user.type("Folder", user.folder.path().c_str());
        user.find<QPlainTextEdit>("Command").setPlainText("sh mine.sh {graph} {pairs} {output} {value}");
        user.waitForText("is given no pairs");
        QTest::keyClick(&user.find("output"), Qt::Key_End);
        user.waitForText("{value} has no value");
        user.type("Value of value", "nan");
        user.click("Try it");
        user.waitForText("line 1: expected a finite number");
        user.type("Value of value", "7");
        user.click("Try it");
        user.waitForText("It works: AUC 0.500");
        user.click("Add");

        const Experiment& experiment = user.window.workspace().experiment();
        QTreeWidgetItem* item = user.find<QTreeWidget>("Methods").currentItem();
        item->setCheckState(0, Qt::Unchecked);
        QVERIFY(experiment.methods.empty() && experiment.spareMethods.size() == 1);
        item->setCheckState(0, Qt::Checked);
        QCOMPARE(experiment.methods.at(0).parameters.at("value"), "7");
        user.click("Run");
        user.click("Run them");
        user.finishRun();
        user.clickCell({0, 0});
        user.click("The program's log");
        QVERIFY(user.find<QPlainTextEdit>("Log").toPlainText().contains("<b>value 7</b>"));
    }

    void anOpenedCommandIsShownAndRunsOnlyOnceAgreedTo() {
        User user;
        user.folder.write("mine.sh", constant);
        const std::string toml =
            "network = 'builtin:karate'\nrepeats = 1\n[[method]]\nid = 'mine'\noutput = 'pair-scores'\n"
            "command = 'sh mine.sh {graph} {pairs} {output} {value}'\nvalue = 3\n";
        user.openExperiment(toml);
        user.click("Run");
        QVERIFY(user.find<QPlainTextEdit>("Commands").toPlainText().contains("{output} {value}\n{value} = 3\nin /"));
        QTest::keyClick(user.find("Cancel").window(), Qt::Key_Return);
        auto& methods = user.find<QTreeWidget>("Methods");
        methods.setCurrentItem(methods.topLevelItem(0)->child(0));
        user.click("Edit or try");
        user.click("Try it");
        user.find("Commands");
        user.click("Cancel");
        user.click("Cancel");
        QVERIFY(!user.window.runner().isRunning() && !std::filesystem::exists(user.folder.path("ran")));

        user.click("Run");
        user.click("Run them");
        user.finishRun();
        QVERIFY(std::filesystem::exists(user.folder.path("ran")));
        user.startRun();
        user.finishRun();
        user.openExperiment(toml);
        user.click("Run");
        user.find("Run them");
    }

    void anEvalneFileIsReviewedAndReconstructs() {
        User user;
        user.folder.write("chain.txt", cliqueChain(4));
        const std::string ini =
            "[GENERAL]\nTASK = nr\nNR_EDGE_SAMP_FRAC = 1\nEMBED_DIM = 4\nLP_MODEL = LogisticRegression\n"
            "[BASELINES]\nLP_BASELINES = common_neighbours\n"
            "[OPENNE METHODS]\nNAMES_OPNE = lap\nMETHODS_OPNE = python -m openne --method lap\n"
            "[NETWORKS]\nNAMES = Chain\nINPATHS = chain.txt\nDIRECTED = ";
        user.window.open({user.folder.write("directed.ini", ini + "True")});
        user.waitForText("Directed networks are not supported");
        user.click("Cancel");
        user.window.open({user.folder.write("conf.ini", ini + "False")});
        user.click("Replace lap");
        user.click("Open");
        user.find("pair-fraction");
        user.startRun();
        user.finishRun();
        QCOMPARE(user.rows().size(), 2U);
        // The cliques' 60 edges come first. Then 30 non-edges have a common neighbour, and of the other 186 pairs,
        // which share the last 10 places, 3 are edges.
        user.choose("Value", "Precision at 100");
        user.clickCell({0, 0});
        user.waitForText("Precision at 100, from");
        QCOMPARE(user.find<QLabel>("Reading").text(), QString::number((60 + 10 * 3.0 / 186) / 100, 'f', 4));
        user.chooseTab("ROC");
        user.figure();
        user.chooseTab("Precision at k");
        QCOMPARE(user.window.workspace().views().at(1).values.size(), 3U);
        user.window.showPage(ui::Page::Experiment);
        user.choose("Task", "Link prediction");
        user.find("train-fraction");
    }

    void theCatalogueDownloadsCancelsAndTakesACopy() {
        const WebServer server(
            {{"/four", {.body = cliqueChain(4)}}, {"/slow", {.body = "0 1\n", .missing = 2'000'000, .stalls = true}}});
        const auto entry = [&](const std::string& id, int cliques, const std::string& path) {
            return QString("[[dataset]]\nid = '%1'\nnodes = %2\nedges = %3\nfile = 'edges.txt'\naddress = '%4'\n")
                .arg(id.c_str())
                .arg(6 * cliques)
                .arg(16 * cliques - 1)
                .arg(path.empty() ? "" : (server.origin + path).c_str())
                .toStdString();
        };
        const OwnCatalogue catalogue(entry("four", 4, "/four") + entry("slow", 2, "/slow") + entry("gone", 3, "/gone") +
                                     entry("five", 5, ""));
        User user;
        user.click("Get a network");
        user.waitForText("24 nodes, 63 edges");
        QCOMPARE(server.requests, 0);
        user.click("Download four");
        user.waitForText("In this project");
        user.click("Download gone");
        user.waitForText("HTTP 404");
        user.click("Download slow");
        user.waitForText("0.0 of 2.0 MB");
        user.click("Cancel slow");
        user.click("Locate five");
        user.chooseFile(user.folder.write("five.txt", cliqueChain(5)));
        QTRY_COMPARE_WITH_TIMEOUT(user.window.workspace().experiment().networks.size(), 2U, 30'000);
        QTRY_COMPARE(catalogue.entriesInCache(), 2);
        user.click("Close");

        user.window.open({user.folder.write("study.toml", "method = 'jaccard'\n[[figure]]\nid = 'a'\n[[expected]]\n"
                                                          "name = 'Three'\nnodes = 18\nedges = 47\n")});
        user.click("Get Three");
        user.click("Download gone");
        user.click("Locate gone");
        user.chooseFile(user.folder.write("three.txt", cliqueChain(3)));
        QTRY_COMPARE_WITH_TIMEOUT(catalogue.entriesInCache(), 3, 30'000);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.workspace().inputs().datasets.size(), 3U, 30'000);
        user.click("Close");
        user.waitForText("Recognised as Three");
    }
};

EDGEWISE_TEST(BringYourOwnTest)
#include "bring_your_own_test.moc"
