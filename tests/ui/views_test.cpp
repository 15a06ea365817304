// Building, saving and exporting views.
#include "charts/colours.hpp"
#include "charts/plot_figure.hpp"
#include "common/strings.hpp"
#include "common/theme.hpp"
#include "export/exporting.hpp"
#include "support/files.hpp"
#include "ui/user.hpp"

#include <QApplication>
#include <QClipboard>
#include <QProcess>
#include <QTreeWidget>
#include <QXmlStreamReader>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

const std::string awkward = "=SUM(A1) <b> 50%_a&b";

/// On the first network Katz has an AUC of 0.7 under one splitter and 0.6 under the other; Jaccard has 0.1 more, and
/// the second network adds 0.15. Each ROC curve bends once.
std::filesystem::path writeProject(const Folder& folder) {
    Project project(folder.path("made.edgewise"), Project::Access::Write);
    for (int code = 0; code < 8; ++code) {
        const std::string network = (code & 4) != 0 ? "B" : awkward;
        const std::string method = (code & 2) != 0 ? "jaccard" : "katz";
        const double auc = 0.7 - 0.1 * (code & 1) + 0.05 * (code & 2) + 0.0375 * (code & 4);
        Result result;
        result.row.key = Key{}.with(code);
        result.row.axes = {.network = network,
                           .networkKey = Key{}.with(network),
                           .splitter = (code & 1) != 0 ? "random" : "spanning-tree",
                           .trainFraction = 0.8,
                           .method = method,
                           .methodTitle = method,
                           .family = "Heuristics"};
        result.row.status = Status::Ok;
        result.row.metrics = {{"auc", auc}, {"average_precision", auc}};
        result.row.byDegree = result.row.byDistance = {{2, 50, auc}};
        result.row.seconds.embed = code + 1;
        result.curves.roc = result.curves.precisionRecall = {{0, 0}, {float(1 - auc), float(auc)}, {1, 1}};
        project.store(result);
    }
    return project.path();
}

ViewSources sourcesIn(const Folder& folder) {
    const auto project = std::make_shared<const Project>(writeProject(folder), Project::Access::Read);
    return {makeSnapshot(project->rows()), {}, [project]() -> const auto& { return project; }};
}

/// Empty if it is not well-formed.
QString textIn(const QByteArray& svg) {
    QXmlStreamReader reader(svg);
    reader.readNextStartElement();
    const QString text = reader.readElementText(QXmlStreamReader::IncludeChildElements).simplified();
    return reader.hasError() ? QString() : text;
}

} // namespace

class ViewsTest : public QObject {
    Q_OBJECT

private slots:
    void aViewIsBuiltSavedReopenedAndExported() {
        const Folder folder;
        const auto path = writeProject(folder);
        {
            User user;
            user.window.open({path});
            user.choose("Combine", "Difference");
            user.choose("Order", "By name");
            VERIFY_NEAR(user.heatmap().value({0, 0}).value(), 0.1, 1e-12);
            user.waitForText("AUC, Spanning tree minus Random");
            user.choose("Chart", "Bars");
            user.click("Zoom in");
            user.chooseMenu("Save as a new view");
            user.type("Text", "R&D <b>");
            user.click("OK");
            QTRY_COMPARE(user.window.workspace().views().size(), standardViews().size() + 1);
            QVERIFY(user.window.workspace().views().front() == standardViews().front());
            user.window.close();
            QTRY_VERIFY(!user.window.isVisible());
        }
        User user;
        user.window.open({path});
        user.figure();
        user.chooseTab("R&&D <b>");
        QCOMPARE(user.figure().pivot().panels.size(), 2U);
        QCOMPARE(user.window.workspace().views().back().zoom, 1.2);
        user.click("Export");
        user.choose("Format", "PNG picture");
        user.type("Width", "wide");
        user.waitForText("The width must be a number");
        user.type("Width", "101,6 mm");
        user.type("Height", "50.8");
        user.type("Resolution", "100");
        user.waitForText("400 × 200 pixels");
        user.click("Save");
        user.chooseFile(folder.path("gain.png"));
        user.waitForText("Saved gain.png");
        QCOMPARE(QImage(pathText(folder.path("gain.png"))).size(), QSize(400, 200));

        user.click("Export");
        user.choose("Format", "Markdown table");
        user.click("Copy");
        user.waitForText("Copied");
        QVERIFY(QApplication::clipboard()->text().contains("+0.100"));
    }

    void filtersAndCombinedAxesAreTickedAndCanBeReverted() {
        User user;
        user.window.open({writeProject(user.folder)});
        const auto tick = [&](const QString& list, const QString& title, Qt::CheckState state) {
            user.click(list);
            auto& ticks = user.find<QTreeWidget>("Ticks");
            ticks.findItems(title, Qt::MatchRecursive).at(0)->setCheckState(0, state);
            QApplication::processEvents();
            ticks.window()->close();
        };
        QCOMPARE(user.figure().pivot().columns.size(), 4U);
        tick("Filter", "Random", Qt::Unchecked);
        QCOMPARE(user.figure().pivot().columns.size(), 2U);
        tick("Over", "Network", Qt::Checked);
        VERIFY_NEAR(user.heatmap().value({0, 0}).value(), 0.875, 1e-12);
        user.waitForText("mean over 2 networks");
        user.click("Revert");
        QCOMPARE(user.figure().pivot().columns.size(), 4U);
    }

    void anUnsavedViewIsThereAgainAndExportingAsksBeforeReplacing() {
        const Folder folder;
        const auto path = writeProject(folder);
        {
            User user;
            user.window.open({path});
            user.choose("Rows", "Splitter");
            user.window.close();
            QTRY_VERIFY(!user.window.isVisible());
        }
        User user;
        user.window.open({path});
        QCOMPARE(user.figure().pivot().rows.at(0).title, "Spanning tree");
        QCOMPARE(overlayOf(pivot(user.figure().pivot().table, {.rows = "family"}), {{}}, Chart::Roc).rows, "family");
        const auto mine = user.folder.write("roc.tex", "mine");
        user.click("Export");
        user.click("Every view to a folder");
        user.chooseFile(user.folder.path());
        user.waitForText("Replace 1 file");
        QCOMPARE(readFile(mine), "mine");
        user.click("Replace");
        user.waitForText("Saved every view");
        VERIFY_CONTAINS(readFile(mine), "\\toprule");
    }

    void aHeadingSortsAndSelectedCellsOverlayTheirCurves() {
        User user;
        user.window.open({writeProject(user.folder)});
        for (const char* first : {"jaccard", "katz"}) {
            const QPoint heading(user.figure().cellRect({0, 0}).center().x(), 30);
            QTest::mouseClick(user.find<FigureView>("Figure").viewport(), Qt::LeftButton, {}, heading);
            QCOMPARE(user.figure().pivot().rows[0].title, first);
        }
        user.clickCell({0, 0});
        user.clickCell({1, 3}, Qt::ControlModifier);
        user.waitForText("2 cells");
        user.click("Open these curves as a view");
        user.click("OK");
        const PlotContent& content = dynamic_cast<const PlotFigure&>(user.figure()).content();
        QCOMPARE(content.legend.size(), 2U);
        QCOMPARE(content.legend[content.order[0]].value + ' ' + content.legend[content.order[1]].value, "0.850 0.700");
    }

    void everyChartExportsLightWithNamesAsText() {
        const Folder folder;
        const ViewSources sources = sourcesIn(folder);
        applyTheme(true);
        const auto restore = qScopeGuard([] { applyTheme(false); });
        for (const Chart chart : {Chart::Heatmap, Chart::Bars, Chart::Lines, Chart::Table, Chart::TradeOff, Chart::Roc,
                                  Chart::PrecisionRecall}) {
            const View view{.title = awkward + '\x01', .chart = chart, .columns = "splitter", .panels = "network"};
            const ViewDataPointer data = viewData(sources, view, RunContext());
            const QByteArray svg = exported(sources, data, ExportFormat::Svg, {.width = 200, .height = 90});
            QVERIFY2(textIn(svg).count(qt(awkward)) >= 2 && textIn(svg).contains("jaccard"), qPrintable(textIn(svg)));
            QVERIFY(svg.contains(R"(width="200.00mm" height="90.00mm")"));
            QVERIFY(!svg.contains(theme().text.name().toLatin1()));
            QVERIFY(exported(sources, data, ExportFormat::Pdf, {.width = 127, .height = 254})
                        .contains("/MediaBox [0 0 360.000000 720.000000]"));
        }
    }

    void aFailedExportSaysWhyAndLeavesTheOldFile() {
        const Folder folder;
        const ViewSources sources = sourcesIn(folder);
        const auto old = folder.write("heatmap.png", "old");
        const std::vector<View> views{
            {.name = "Heatmap"}, {.name = "../heatmap"}, {.name = "None", .filters = {{"method", {}}}}};
        const FolderExport outcome =
            exportAll(sources, views, "t", folder.path(), {.width = 5000, .dotsPerInch = 2400}, RunContext());
        QCOMPARE(outcome.failures.size(), 2U);
        VERIFY_CONTAINS(outcome.failures[0], "heatmap.png: The picture would have");
        VERIFY_CONTAINS(outcome.skipped.at(0), "None: No result");
        QCOMPARE(readFile(old), "old");
        QVERIFY(std::filesystem::exists(folder.path("heatmap_2.svg")));
        VERIFY_CONTAINS(refusal([&] { exportAll(sources, views, "t", old, {}, RunContext()); }),
                        "cannot make this folder");
    }

    void theProgramExportsWithoutADisplay() {
        const Folder folder;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("QT_QPA_PLATFORM");
        QProcess program;
        program.setProcessEnvironment(environment);
        const auto exportFrom = [&](const std::filesystem::path& project) {
            program.start(pathText(builtProgram("edgewise")),
                          {pathText(project), "--export", pathText(folder.path("out"))});
            return program.waitForFinished() ? program.exitCode() : -1;
        };
        QCOMPARE(exportFrom(folder.path("missing.edgewise")), 2);
        QCOMPARE(exportFrom(writeProject(folder)), 0);
        VERIFY_CONTAINS(readFile(folder.path("out/runtime.tex")), "50\\%\\_a\\&b");
        const std::string report = readFile(folder.path("out/report.html"));
        QCOMPARE(qt(report).count("<svg "), 9); // eight standard views, and the one behind the finding
        QVERIFY(!qt(report).contains(qt(awkward)) && !qt(report).contains("src="));
    }

    void aDifferenceIsColouredFromZero() {
        const Folder folder;
        const View view{.combine = Combine::Difference, .contrast = {"splitter", "spanning-tree", "random"}};
        const HeatmapFigure figure(viewData(sourcesIn(folder), view, RunContext()));
        QCOMPARE(figure.colourOf(0, 0), divergingColour(0.5));
        QVERIFY(figure.colourOf(figure.value({}).value(), 0).red() >
                figure.colourOf(figure.value({}).value(), 0).blue());
    }

    void axesHaveRoundEndsAndLinesAreCutToThem() {
        const ValueAxis linear = axisAround({0.512, 0.97}, false);
        QVERIFY(qFuzzyCompare(linear.lowest, 0.5) && qFuzzyCompare(linear.highest, 1));
        QCOMPARE(linear.ticks(5).at(2).label, "0.7");
        ValueAxis times = axisAround({0, 0.004, 30}, true);
        times.unit = "s";
        QCOMPARE(times.ticks(9).front().label + ", " + times.ticks(9).back().label, "1 ms, 100 s");
        VERIFY_NEAR(times.share(0.1), 0.4, 1e-12);
        const std::vector<QPolygonF> pieces =
            clipped(QList<QPointF>{{-2, 1}, {2, 1}, {2, 9}, {4, 9}, {4, 3}}, {0, 0, 5, 5});
        QCOMPARE(pieces.size(), 2U);
        QCOMPARE(pieces[0], QPolygonF(QList<QPointF>{{0, 1}, {2, 1}, {2, 5}}));
        QCOMPARE(pieces[1], QPolygonF(QList<QPointF>{{4, 5}, {4, 3}}));
    }
};

EDGEWISE_TEST(ViewsTest)
#include "views_test.moc"
