#include "ui/user.hpp"

#include "dialogs/result_dialogs.hpp"
#include "formats/network_file.hpp"
#include "formats/split_folder.hpp"
#include "support/files.hpp"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableWidget>

using namespace edgewise;
using namespace edgewise::test;

namespace {

QString roleOf(User& user, int column) {
    return user.find<QComboBox>(QString("Role of column %1").arg(column)).currentText();
}

ui::DatasetPointer added(User& user, const std::string& name) {
    user.click("Add");
    user.waitUntil([&] { return user.window.workspace().network(name) != nullptr; }, "the network");
    return user.window.workspace().network(name);
}

void exportAs(User& user, const QString& command, const std::filesystem::path& path) {
    emit user.find<QPushButton>("Export").menu()->aboutToShow();
    user.chooseMenu(command);
    user.chooseFile(path);
    user.waitForText("Wrote");
    user.click("Close");
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void aRefusedFileIsSettledWithTheOptionThatItNames() {
        User user;
        user.window.open({user.folder.write("names.csv", "Ren\xe9,Ana\nAna,Bo\nBo,Ren\xe9\n")});
        user.waitForText("Line 1: the text is not UTF-8");
        QCOMPARE(QApplication::activeModalWidget()->focusWidget(), &user.find("encoding"));
        user.choose("encoding", "windows-1252");
        user.waitForText("3 nodes and 3 edges");
        QCOMPARE(user.find<QTableWidget>("Preview").item(1, 1)->text(), "René");
        QCOMPARE(added(user, "names")->network.names.back(), "René");
    }

    void aDoubleClickAnswersADialogOnce() {
        User user;
        user.window.open({user.folder.write("first.txt", ""), user.folder.write("second.txt", "")});
        user.waitUntil([&] { return !user.window.workspace().isLoading(); }, "both files");
        for (const char* name : {"first.txt", "second.txt"}) {
            user.waitForText(name);
            auto& cancel = user.find<QPushButton>("Cancel");
            QSignalSpy answers(static_cast<QDialog*>(cancel.window()), &QDialog::finished);
            QTest::mouseDClick(cancel.window()->windowHandle(), Qt::LeftButton, {},
                               cancel.mapTo(cancel.window(), cancel.rect().center()));
            QCOMPARE(answers.size(), 1);
        }
        QVERIFY(QApplication::activeModalWidget() == nullptr);
    }

    void datesInDoubtAreAskedAbout() {
        User user;
        user.window.open({user.folder.write("met.csv", "from,to,date\na,b,01/02/2024\nb,c,02/01/2024\n")});
        user.waitForText("could have the day or the month first");
        QVERIFY(user.window.workspace().inputs().datasets.empty());
        user.choose("date-order", "day-first");
        const std::vector<double> times = added(user, "met")->network.times;
        QCOMPARE(times.at(0) - times.at(1), 30 * 86400.0);
    }

    void rolesAndIdSpacesChangeTheCounts() {
        User user;
        user.addNetwork(user.folder.write("rated.csv", "source,target,x\n1,2,1\n2,3,1\n3,1,7\n"));
        user.click("Import options");
        user.waitForText("3 nodes and 3 edges");
        QCOMPARE(roleOf(user, 1) + roleOf(user, 2) + roleOf(user, 3), "SourceTargetNot used");
        user.choose("Role of column 3", "Target");
        user.waitForText("4 nodes and 2 edges");
        QCOMPARE(roleOf(user, 2), "Not used");
        user.click("bipartite");
        user.waitForText("5 nodes and 3 edges");
        user.choose("Role of column 2", "Time");
        user.click("Apply");
        QTRY_COMPARE(
            user.window.workspace().experiment().networks.at(0).options,
            (Settings{{"bipartite", "true"}, {"source-column", "1"}, {"target-column", "3"}, {"time-column", "2"}}));
        QCOMPARE(user.window.workspace().network("rated")->network.times, (std::vector{2.0, 3.0}));
    }

    void everyExportCarriesTheNodesOwnNames() {
        User user;
        user.addNetwork(user.folder.write("net.txt", cliqueChain(3) + "0 =SUM(A1)\n1 =SUM(A1)\n"));
        const Network network = user.window.workspace().network("net")->network;
        exportAs(user, "Network as CSV", user.folder.path("out.csv"));
        QVERIFY(readNetwork(user.folder.path("out.csv")).network == network);
        std::filesystem::create_directory(user.folder.path("splits"));
        exportAs(user, "The experiment's splits", user.folder.path("splits"));
        QVERIFY(readSplitFolder(user.folder.path("splits")).imported.network == network);
        exportAs(user, "HOPE", user.folder.path("out.emb"));
        QCOMPARE(readVectors(user.folder.path("out.emb")).names, network.names);

        Experiment experiment = user.window.workspace().experiment();
        experiment.methods = {{.id = "jaccard"}};
        experiment.repeats = 1;
        user.window.workspace().replaceExperiment(experiment);
        user.startRun();
        user.finishRun();
        user.waitUntil([&] { return user.rows().size() == 1 && user.rows()[0].status == Status::Ok; }, "the result");
        ui::showScores(&user.window, user.window.workspace(), user.rows());
        user.click("Export");
        user.chooseFile(user.folder.path("scores.csv"));
        user.waitForText("Wrote the scores of 18 test pairs"); // a fifth of 49 edges, and as many non-edges
        QVERIFY(readFile(user.folder.path("scores.csv")).starts_with("source,target,is_edge,score\n"));
    }
};

EDGEWISE_TEST(ImportTest)
#include "import_test.moc"
