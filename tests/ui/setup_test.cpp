// Networks, the experiment's controls, and refusals.
#include "charts/network_drawing.hpp"
#include "common/strings.hpp"
#include "experiment/catalogue.hpp"
#include "experiment/experiment_file.hpp"
#include "ui/user.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QTextDocumentFragment>
#include <QTreeWidget>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

QTreeWidgetItem& selectMethod(User& user, std::string_view id) {
    auto& tree = user.find<QTreeWidget>("Methods");
    const QString title = qt(findDescriptor(ComponentKind::Method, id).title);
    tree.setCurrentItem(tree.findItems(title, Qt::MatchStartsWith | Qt::MatchRecursive).at(0));
    return *tree.currentItem();
}

void toggleMethod(User& user, std::string_view id) {
    selectMethod(user, id);
    QTest::keyClick(&user.find("Methods"), Qt::Key_Space);
    QCoreApplication::processEvents();
}

} // namespace

class SetupTest : public QObject {
    Q_OBJECT

private slots:
    void theImportReportAccountsForEveryLine() {
        User user;
        // 31 edges, and then a repeat, a reversal, a self-loop and a component of its own.
        user.addNetwork(user.folder.write("a.txt", "# a comment\n" + cliqueChain(2) + "0 1\n1 0\n3 3\n90 91\n"));
        user.waitForText("Lines\n36\n");
        user.waitForText("−1\nPairs\n35\nRepeated\n−1\nRepeated in reverse\n−1\nSelf-loops\n−1\n"
                         "In 1 other component\n−1\nEdges kept\n31\nNodes kept\n12 of 14");
        user.waitForText("40\nTriangles\n3\nDiameter");
        QTRY_VERIFY(static_cast<NetworkDrawing&>(user.find("Drawing")).isDrawn());
    }

    void droppedFilesOfOneNameBecomeTwoNetworks() {
        User user;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(pathText(user.folder.write("a/edges.txt", cliqueChain(3)))),
                      QUrl::fromLocalFile(pathText(user.folder.write("b/edges.txt", cliqueChain(4))))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window, &enter);
        QApplication::sendEvent(&user.window, &drop);
        QTRY_COMPARE(user.find<QListWidget>("Networks").count(), 2);
        QCOMPARE(user.window.workspace().network("edges (2)")->network.graph.nodeCount(), 24U);
        QCOMPARE(user.window.workspace().experiment().networks.size(), 2U);
    }

    void aGeneratedNetworkTakesItsParametersAndCanBeChanged() {
        User user;
        user.window.showPage(Page::Networks);
        user.click("Add a built-in network");
        auto& list = user.find<QListWidget>("Built-in networks");
        const QString title = qt(findDescriptor(ComponentKind::Network, "small-world").title);
        list.setCurrentItem(list.findItems(title, Qt::MatchExactly).at(0));
        user.type("nodes", "many");
        user.click("Add");
        QVERIFY(user.find<QLabel>("Refusal").text().contains("'many'"));
        user.type("nodes", "77");
        user.click("Add");
        user.waitForText("77\nNodes");
        user.click("Import options");
        user.type("nodes", "88");
        user.click("Apply");
        user.waitForText("88\nNodes");
        QCOMPARE(user.window.workspace().inputs().datasets.size(), 1U);
        QCOMPARE(user.window.workspace().experiment().networks.at(0).options.at("nodes"), "88");
    }

    void aRefusalIsShownVerbatimAndTheSetUpIsKept() {
        User user;
        user.addNetwork(user.folder.write("a.txt", cliqueChain(5)));
        user.click("Choose methods");
        user.type("seed", "7");
        user.type("train-fraction", "0.1");
        const Experiment wanted = user.window.workspace().experiment();
        const QString message = qt(refusal([&] { makePlan(wanted, loadInputs(wanted)); }));
        QTRY_COMPARE(user.find<QLabel>("Refusal").text(), message);
        QVERIFY(!user.window.findChild<QPushButton*>("Run")->isEnabled());
        user.chooseMenu("Run the experiment");
        QVERIFY(!user.window.runner().isRunning());
        QVERIFY(user.window.workspace().experiment() == wanted);

        user.type("train-fraction", "0,8");
        user.waitForText("commas separate the values");
        QCOMPARE(user.find<QLineEdit>("train-fraction").text(), "0,8");
        user.type("train-fraction", "0.7, 0.8");
        user.find("Run");
        QCOMPARE(user.window.workspace().experiment().trainFractions, (std::vector{0.7, 0.8}));
        QCOMPARE(user.window.workspace().experiment().seed, 7U);
    }

    void parametersOutlastUntickingUntilTheyAreReset() {
        User user;
        user.openExperiment("network = 'builtin:karate'\nmethod = 'common-neighbours'\n");
        const auto& methods = user.window.workspace().experiment().methods;
        const QTreeWidgetItem& item = selectMethod(user, "node2vec");
        user.type("p", "0.5");
        QTRY_COMPARE(item.checkState(0), Qt::Checked);
        toggleMethod(user, "node2vec");
        QCOMPARE(methods.size(), 1U);
        toggleMethod(user, "node2vec");
        QVERIFY(methods.back() == (MethodChoice{"node2vec", {{"p", "0.5"}}}));
        user.click("Reset");
        QVERIFY(methods.back() == MethodChoice{"node2vec"});
    }

    void tickingAFamilyTicksItsMethods() {
        User user;
        user.openExperiment("network = 'builtin:karate'\nmethod = 'katz'\n");
        const QTreeWidgetItem& method = selectMethod(user, "node2vec");
        user.find<QTreeWidget>("Methods").setCurrentItem(method.parent());
        QTest::keyClick(&user.find("Methods"), Qt::Key_Space);
        QCOMPARE(int(user.window.workspace().experiment().methods.size()), 1 + method.parent()->childCount());

        user.window.open({user.folder.path("opened.toml")});
        user.click("Replace");
        QCOMPARE(user.window.workspace().experiment().methods.size(), 1U);
    }

    void readyMadeVectorsAreRunAsAMethod() {
        User user;
        user.addNetwork(user.folder.write("cliques.txt", cliqueChain(6)));
        user.click("Choose methods");
        user.type("repeats", "1");
        std::string vectors;
        for (int node = 0; node < 36; ++node) {
            vectors += std::to_string(node) + ' ' + std::to_string(node / 6) + " 1\n";
        }
        user.click("Add ready-made vectors");
        user.chooseFile(user.folder.write("mine.emb", vectors));
        QTRY_COMPARE(user.window.workspace().experiment().embeddings.size(), 1U);
        user.startRun();
        user.finishRun();
        const auto& methods = user.heatmap().pivot().rows;
        QCOMPARE(methods.back().title, "mine");
        QVERIFY(user.heatmap().value({methods.size() - 1, 0}).value() > 0.9);
    }

    void tabFollowsTheLayoutThroughRebuiltLists() {
        User user;
        user.openExperiment("network = 'builtin:karate'\nmethod = 'katz'\n");
        user.find(qt(findDescriptor(ComponentKind::Network, "karate").title));
        user.find("More settings").setFocus();
        for (const QString& next : {qt(findDescriptor(ComponentKind::Network, "karate").title), QString("Add networks"),
                                    qt(descriptors(ComponentKind::Splitter).front().title)}) {
            QTest::keyClick(user.window.focusWidget(), Qt::Key_Tab);
            QCOMPARE(user.window.focusWidget()->objectName(), next);
        }
    }

    void anOpenedExperimentSurvivesOtherEditsUnchanged() {
        User user;
        const std::string toml = "network = ['builtin:karate', 'missing.txt']\nseed = 123456789012\nworld = 'closed'\n"
                                 "method = [{id = 'node2vec', p = 0.25}, 'katz', {id = 'node2vec', p = 4}]\n";
        user.openExperiment(toml);
        QVERIFY(user.find<QLabel>("Refusal").text().contains("missing.txt"));
        selectMethod(user, "node2vec");
        QCOMPARE(user.find<QComboBox>("Variant").count(), 2);
        toggleMethod(user, "arope");
        toggleMethod(user, "arope");
        user.type("repeats", "5");
        user.click("Save as TOML");
        user.chooseFile(user.folder.path("saved.toml"));
        QTRY_VERIFY(std::filesystem::exists(user.folder.path("saved.toml")));
        QVERIFY(readStudy(user.folder.path("saved.toml")).experiment ==
                parseStudy(toml + "repeats = 5\n", "expected", user.folder.path()).experiment);
    }

    void markupInANameStaysText() {
        const QString name = "<b>x</b> a&b %1";
        User user;
        user.openExperiment("network = 'builtin:karate'\nmethod = 'common-neighbours'\n");
        user.startRun();
        user.finishRun();
        user.clickCell({0, 0});
        user.window.showPage(Page::Networks);
        user.click("Rename");
        user.type("Text", name);
        user.click("OK");
        user.waitForText(name);
        user.window.showPage(Page::Experiment);
        QCOMPARE(user.find<QCheckBox>(name).text(), "<b>x</b> a&&b %1");
        user.window.showPage(Page::Results);
        user.figure();
        user.waitForText(name);
        QVERIFY(user.heatmap().describe({0, 0}).contains(name));
        user.window.showPage(Page::Networks);
        const QString tip = user.find<QListWidget>("Networks").item(0)->toolTip();
        QVERIFY(Qt::mightBeRichText(tip) && QTextDocumentFragment::fromHtml(tip).toPlainText().startsWith(name));
        user.click("Remove");
        user.waitForText("Remove " + name);
        for (const QLabel* label : user.window.findChildren<QLabel*>()) {
            QVERIFY2(label->textFormat() == Qt::PlainText || !label->text().contains(name), qPrintable(label->text()));
        }
    }

    void everyPageFitsASmallScreenAndNamesItsControls() {
        User user;
        user.openExperiment("network = 'builtin:karate'\nmethod = 'node2vec'\n");
        QVERIFY(user.window.minimumSizeHint().boundedTo({1280, 690}) == user.window.minimumSizeHint());
        for (const Page page : {Page::Start, Page::Networks, Page::Experiment, Page::Results}) {
            user.window.showPage(page);
            for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
                if (widget->isVisible() && widget->focusProxy() == nullptr &&
                    (widget->focusPolicy() & Qt::TabFocus) != 0) {
                    QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
                }
            }
        }
    }
};

EDGEWISE_TEST(SetupTest)
#include "setup_test.moc"
