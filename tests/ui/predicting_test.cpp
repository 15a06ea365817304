#include "ui/user.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QTableView>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// Eight teams of eight in a ring. All team-mates know each other, but for Ada and the one whose name is markup.
std::string teams() {
    const auto name = [](int team, int member) {
        const std::vector<std::string> first{"\"Lovelace, Ada\"", "=<b>Bo&co"};
        return team == 0 && member < 2 ? first[member]
                                       : "Team " + std::to_string(team) + " member " + std::to_string(member);
    };
    std::string text = "From,To\n";
    for (int team = 0; team < 8; ++team) {
        text += name(team, 7) + ',' + name((team + 1) % 8, 6) + '\n';
        for (int a = 0; a < 8; ++a) {
            for (int b = team == 0 ? std::max(2, a + 1) : a + 1; b < 8; ++b) {
                text += name(team, a) + ',' + name(team, b) + '\n';
            }
        }
    }
    return text;
}

} // namespace

class PredictingTest : public QObject {
    Q_OBJECT

private slots:
    void aCsvWithTextNamesEndsInExportedPredictions() {
        User user;
        user.addNetwork(user.folder.write("teams.csv", teams()));
        user.window.showPage(ui::Page::Predict);
        user.click("Predict");
        const QAbstractItemModel& links = *user.find<QTableView>("Links").model();
        const auto cell = [&](int line, int column) { return links.index(line, column).data().toString(); };
        QCOMPARE(links.rowCount(), 100);
        QCOMPARE(cell(0, 1) + '|' + cell(0, 2) + '|' + cell(0, 4), "=<b>Bo&co|Lovelace, Ada|6");
        VERIFY_CONTAINS(user.find<QLabel>("Trust").text().toStdString(), "With 23 known edges hidden");
        user.waitForText("not a probability");
        user.waitForText("What mattered");
        VERIFY_CONTAINS(user.find("Neighbourhood").accessibleDescription().toStdString(),
                        "=<b>Bo&co – Team 0 member 2 – Lovelace, Ada");

        user.type("Node", "lovelase, ada");
        user.waitForText("Did you mean");
        QCOMPARE(links.rowCount(), 0);
        user.click("Lovelace, Ada");
        user.choose("How many links to list", "Top 5");
        user.waitUntil([&] { return links.rowCount() == 5; }, "Ada's links");
        user.click("Export links");
        const auto out = user.folder.path("out.csv");
        user.chooseFile(out);
        user.waitUntil([&] { return std::filesystem::exists(out); }, "the export");
        const std::vector<std::string> lines = pieces(readFile(out), "\n");
        QCOMPARE(lines.size(), 6U);
        QCOMPARE(lines[0], "source,target,score,shared_neighbours,shared_names");
        QVERIFY(lines[1].starts_with("\"Lovelace, Ada\",\"'=<b>Bo&co\","));

        user.choose("Method to predict with", "Common neighbours");
        user.click("Score my pairs");
        user.chooseFile(user.folder.write("mine.csv",
                                          "from,to\nTeam 3 member 0,Team 3 member 1\nTeam 3 member 7,Team 4 member 0\n"
                                          "Team 3 member 0,Ada\n"));
        user.waitUntil([&] { return links.rowCount() == 3; }, "the given pairs");
        QCOMPARE(cell(0, 3), "1");
        QCOMPARE(cell(1, 4), "already linked");
        QCOMPARE(cell(2, 4), "unknown node: Ada");
        user.waitForText("did you mean 'Lovelace, Ada'");
    }

    void aTypedNetworksNodesAreShownAndFoundByTheirNames() {
        User user;
        std::filesystem::create_directory(user.folder.path("papers"));
        user.folder.write("papers/node.dat", "0\tAda\t0\n1\tBo\t0\n2\tEngines\t1\n3\tLooms\t1\n4\tNature\t2\n");
        user.folder.write("papers/link.dat", "2\t0\t0\t1\n2\t1\t0\t1\n3\t1\t0\t1\n2\t4\t1\t1\n3\t4\t1\t1\n");
        user.addNetwork(user.folder.path("papers"));
        user.window.showPage(ui::Page::Predict);
        user.choose("Method to predict with", "Common neighbours");
        user.click("Predict");
        const QAbstractItemModel& links = *user.find<QTableView>("Links").model();
        const auto cell = [&](int column) { return links.index(0, column).data().toString(); };
        QCOMPARE(cell(1) + '|' + cell(2), "Looms (3)|Ada (0)");
        user.type("Node", "nature");
        user.waitForText("target-link");
        QCOMPARE(links.rowCount(), 0);
        user.type("Node", "ada");
        user.waitUntil([&] { return links.rowCount() == 1; }, "Ada's links");
    }
};

EDGEWISE_TEST(PredictingTest)
#include "predicting_test.moc"
