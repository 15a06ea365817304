#include "ui/user.hpp"

#include "common/strings.hpp"
#include "graph/typed_network.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// Forty papers in two classes. Each has two of its class's five authors, and its class's venue.
std::filesystem::path writeFolder(const Folder& folder) {
    std::string nodes;
    std::string links;
    std::string labels;
    const auto line = [](int first, const std::string& second, int third, const std::string& rest) {
        return std::to_string(first) + '\t' + second + '\t' + std::to_string(third) + rest + '\n';
    };
    for (int node = 0; node < 52; ++node) {
        nodes += line(node, "name", node < 40 ? 0 : (node < 50 ? 1 : 2), "");
    }
    for (int paper = 0; paper < 40; ++paper) {
        const int field = paper % 2;
        for (const int author : {paper % 5, (paper + 1) % 5}) {
            links += line(paper, std::to_string(40 + 5 * field + author), 0, "\t1");
        }
        links += line(paper, std::to_string(50 + field), 1, "\t1");
        labels += line(paper, "name", 0, '\t' + std::to_string(field));
    }
    std::filesystem::create_directory(folder.path("papers"));
    folder.write("papers/node.dat", nodes);
    folder.write("papers/link.dat", links);
    folder.write("papers/label.dat", labels);
    folder.write("papers/info.dat", "node.dat\n0\tpaper\n1\tauthor\n2\tvenue\nlink.dat\n0\t0\t1\tby\n1\t0\t2\t<b>in\n");
    return folder.path("papers");
}

} // namespace

class TypedTest : public QObject {
    Q_OBJECT

private slots:
    void aTypedFolderEndsInAHeatmapOfMacroF1() {
        User user;
        user.addNetwork(writeFolder(user.folder));
        const QString schema = user.find("Schema").accessibleDescription();
        QCOMPARE(schema, "paper: 40 nodes\nauthor: 10 nodes\nvenue: 2 nodes\nby: 80 links\n<b>in: 40 links");

        const auto typed = [&] { return user.window.workspace().network("papers")->typed; };
        user.type("Meta-paths", "author-venue");
        QTest::keyClick(&user.find("Meta-paths"), Qt::Key_Return);
        user.waitForText("no link type joins author and venue");
        user.click("Propose");
        user.waitUntil([&] { return typed()->metaPaths.size() == 2; }, "the proposed meta-paths");
        QCOMPARE(user.find<QLineEdit>("Meta-paths").text(), "paper-author-paper, paper-venue-paper");
        user.choose("Target link type", "<b>in (40 links)");
        user.waitUntil([&] { return typed()->targetLinkType == 1; }, "the other target");

        user.click("Choose methods");
        user.waitForText("This task sets a network's types aside");
        user.choose("Task", "Node classification");
        auto& methods = user.find<QTreeWidget>("Methods");
        QCOMPARE(methods.topLevelItem(0)->text(0), "Typed proximity");
        QVERIFY(methods.findItems("Katz", Qt::MatchStartsWith | Qt::MatchRecursive).empty());
        methods.findItems("PTE", Qt::MatchExactly | Qt::MatchRecursive).at(0)->setCheckState(0, Qt::Checked);
        user.waitForText("3 jobs");
        user.click("Run");
        QVERIFY(user.finishRun().endsWith(": 15 results."));

        const Pivot table = user.heatmap().pivot();
        QCOMPARE(table.panels.at(0).quantity.id, "macro_f1");
        QCOMPARE(table.rows.size(), 3U);
        QCOMPARE(table.rows[0].id, "pte");
        QCOMPARE(user.heatmap().value({0, 0}).value(), 1.0);
        QVERIFY(user.heatmap().value({1, 0}).value() < 0.8);
        user.chooseTab("Confusion");
        QCOMPARE(user.heatmap().pivot().rows.at(1).label(), "1 (PTE)");
        QCOMPARE(user.heatmap().value({1, 0}).value(), 0.0);
        user.chooseTab("Heatmap");
        user.clickCell({0, 0});
        user.waitForText("Macro-F1 of each repeat");
        user.click("Classes");
        QCOMPARE(user.find("Classes").accessibleDescription(), "0: F1 1.000\n1: F1 1.000");
    }

    void methodsComeBackWithTheirSettingsWhenTheirTaskDoes() {
        User user;
        user.addNetwork(writeFolder(user.folder) / "link.dat");
        QVERIFY(user.window.workspace().network("papers")->typed);
        user.click("Choose methods");
        Experiment experiment = user.window.workspace().experiment();
        experiment.methods = {{.id = "katz", .parameters = {{"beta", "0.02"}}}, {.id = "katz"}};
        user.window.workspace().replaceExperiment(experiment);
        user.choose("Task", "Node classification");
        QVERIFY(user.window.workspace().experiment().methods.empty());
        user.choose("Task", "Link prediction");
        QVERIFY(user.window.workspace().experiment().methods == experiment.methods);
        QVERIFY(user.window.workspace().experiment().spareMethods.empty());
    }
};

EDGEWISE_TEST(TypedTest)
#include "typed_test.moc"
