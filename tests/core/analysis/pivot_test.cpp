#include "analysis/mean_curve.hpp"
#include "analysis/standings.hpp"
#include "core/analysis/rows.hpp"
#include "harness/harness.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

#include <numeric>
#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

ResultRow tuned(ResultRow row) {
    row.axes.parameters.erase("p");
    row.axes.grid = {{"p", "1, 2"}};
    return row;
}

template <typename Value, typename Given>
ResultRow with(ResultRow row, Value Axes::* axis, const Given& value) {
    row.axes.*axis = value;
    return row;
}

std::string notesOf(const Pivot& layout) {
    return joined(layout.notes, "\n");
}

/// On A and B: x has 0.9 and 0.5, y 0.8 and 0.7, z 0.8 and 0.6. w has 0.99 on A alone.
std::vector<ResultRow> unequal() {
    return {result("x", "A", 0.9), result("x", "B", 0.5), result("y", "A", 0.8), result("y", "B", 0.7),
            result("z", "A", 0.8), result("z", "B", 0.6), result("w", "A", 0.99)};
}

/// Four methods on three networks, with every setting of five more axes.
std::vector<ResultRow> randomTable(Random& random) {
    std::vector<ResultRow> rows;
    for (int code = 0; code < 4 * 3 * 32; ++code) {
        const std::array methods{"katz", "gf", "node2vec", "le"};
        ResultRow row =
            result(methods[code / 32 % 4], std::string(1, char('A' + code / 128)), random.uniform(), code & 1);
        row.axes.splitter = (code & 2) != 0 ? "random" : "spanning-tree";
        row.axes.trainFraction = (code & 4) != 0 ? 0.5 : 0.8;
        if (row.axes.dimension) {
            row.axes.dimension = (code & 8) != 0 ? 8 : 128;
            row.axes.classifier = (code & 16) != 0 ? "lr" : "lr-cv";
        }
        if ((row.axes.dimension || code % 32 < 8) && random.uniform() < 0.9) {
            rows.push_back(row);
        }
    }
    return rows;
}

} // namespace

class PivotTest : public QObject {
    Q_OBJECT
private slots:
    void tasksAndProtocolsAreNeverAveragedTogether() {
        const auto typed = [](const char* network, std::string_view task, const char* protocol, double score) {
            ResultRow row = result("gf", network, score);
            row.axes.task = task;
            row.axes.protocol = protocol;
            row.axes.mode = "unsupervised";
            row.axes.typeBlind = true;
            row.metrics = {{task == typedLinkTask ? "auc" : "macro_f1", score}};
            return row;
        };
        const std::vector mixed{typed("A", typedLinkTask, "leak-free", 0.6), typed("B", typedLinkTask, "hne", 0.8)};
        QVERIFY(pivotOf(mixed).margins.empty());
        const Pivot combined = pivotOf(mixed, {.columns = "", .over = {"protocol"}});
        QCOMPARE(valueAt(combined, {0, 0}), 0.6);
        QCOMPARE(valueAt(combined, {0, 1}), 0.8);

        const Pivot classes = pivotOf({typed("A", nodeClassificationTask, "hne", 0.3)});
        QCOMPARE(valueAt(classes, {0, 0}), 0.3);
        QCOMPARE(classes.panels[0].quantity.id, "macro_f1");
        QCOMPARE(classes.rows[0].variant, "type-blind");

        const std::vector both{mixed[0], typed("A", nodeClassificationTask, "leak-free", 0.3)};
        QCOMPARE(labels(pivotOf(both).columns), Names{"A"});
        VERIFY_CONTAINS(pivotOf(both).notes.back(), "Node classification has no AUC");
        QCOMPARE(pivotOf(both, {.values = {"seconds"}}).columns.size(), 2U);
        QCOMPARE(pivotOf(both, {.chart = Chart::Results}).columns.size(), 2U);
    }

    void aCellSummarisesItsFinishedRepeats() {
        std::vector table{result("node2vec", "B", 0.9, 2), result("node2vec", "B", 0.7, 0),
                          result("node2vec", "B", 0.8, 1), result("node2vec", "B", 0, 3),
                          result("node2vec", "B", 0, 4),   result("katz", "A", 0.6),
                          result("node2vec", "A", 0.5)};
        table[3].status = Status::Timeout;
        table[4].status = Status::Pending;
        const Pivot layout = pivotOf(table);
        QCOMPARE(labels(layout.rows), (Names{"katz", "node2vec"}));
        QCOMPARE(labels(layout.columns), (Names{"B", "A"}));
        const Cell& cell = layout.cell({1, 0});
        QCOMPARE(cell.rows, (std::vector<std::size_t>{1, 2, 0, 3, 4}));
        QVERIFY(cell.ok == 3 && cell.pending == 1 && cell.trouble == 3U);
        VERIFY_NEAR(cell.reading->value, 0.8, 1e-12);
        VERIFY_NEAR(*cell.reading->spread, 0.1, 1e-12);
        VERIFY_NEAR(*layout.margin(1, 0).mean, 0.65, 1e-12);
        QVERIFY(!layout.margin(0, 0).mean);
        VERIFY_NEAR(valueAt(pivotOf(table, {.combine = Combine::Sum}), {1, 0}), 2.4, 1e-12);
        VERIFY_NEAR(valueAt(pivotOf(table, {.combine = Combine::Deviation}), {1, 0}), 0.1, 1e-12);
    }

    void differentSettingsAreNeverAveragedAndAreNamed() {
        std::vector table(4, with(result("node2vec", "A", 0.5), &Axes::parameters, Settings{{"p", "1"}, {"q", "1"}}));
        table[1].axes.parameters["p"] = "0.5";
        table[2].axes.splitter = "random";
        table[3].axes.repeat = 1;
        const Pivot layout = pivotOf(table);
        QCOMPARE(labels(layout.rows), (Names{"node2vec (p = 1)", "node2vec (p = 0.5)"}));
        QCOMPARE(labels(layout.columns), (Names{"A (Spanning tree)", "A (Random)"}));
        QCOMPARE(layout.cell({0, 0}).rows, (std::vector<std::size_t>{0, 3}));
        QVERIFY(layout.cell({1, 1}).rows.empty());
        QCOMPARE(labels(pivotOf(table, {.columns = ""}).columns), (Names{"Spanning tree", "Random"}));
    }

    void eachNetworkCountsOnceHoweverManyRepeatsItHas() {
        const Pivot layout =
            pivotOf({result("x", "A", 0.5), result("x", "A", 0.7, 1), result("x", "B", 0.9)}, {.columns = ""});
        VERIFY_NEAR(valueAt(layout, {}), 0.75, 1e-12);
        VERIFY_NEAR(*layout.cell({}).reading->spread, 0.15 * std::sqrt(2), 1e-12);
        VERIFY_CONTAINS(layout.caption, "mean over 2 networks, each the mean of up to 2 repeats");
    }

    void onlyMethodsWithEveryNetworkAreRankedOverThem() {
        const Pivot ranks = pivotOf(unequal(), {.columns = "", .combine = Combine::Rank});
        QCOMPARE(valueAt(ranks, {0}), (1 + 3) / 2.0);
        QCOMPARE(valueAt(ranks, {1}), (2.5 + 1) / 2);
        QCOMPARE(valueAt(ranks, {2}), (2.5 + 2) / 2);
        QVERIFY(!ranks.cell({3}).reading);
        VERIFY_CONTAINS(notesOf(ranks), "only some of 2 networks, so not ranked against those that have all: w.");

        const Pivot each = pivotOf(unequal(), {.combine = Combine::Rank});
        QCOMPARE(valueAt(each, {0, 0}), 2);
        QCOMPARE(each.margin(0, 0).mean, 2);
        QCOMPARE(pivotOf(unequal()).margin(1, 0).rank, 1.75);
        VERIFY_CONTAINS(notesOf(each), "for want of a result on some: w.");
    }

    void rowsAreOrderedAndThoseThatLackANetworkComeLast() {
        QCOMPARE(labels(pivotOf(unequal(), {.columns = "", .order = Order::BestFirst}).rows).front(), "y");
        QCOMPARE(labels(pivotOf(unequal(), {.order = Order::WorstFirst}).rows).back(), "w");
        QCOMPARE(labels(pivotOf(unequal(), {.order = Order::Name}).rows), (Names{"w", "x", "y", "z"}));
        const Pivot byB = pivotOf(unequal(), {.order = Order::BestFirst, .orderColumn = "B"});
        QCOMPARE(labels(byB.rows), (Names{"y", "z", "x", "w"}));
        QCOMPARE(valueAt(byB, {2, 0}), 0.9);
    }

    void theGainFromTuningIsTakenRepeatByRepeat() {
        const auto usual = [](double auc, int repeat) {
            return with(result("node2vec", "A", auc, repeat), &Axes::parameters, Settings{{"p", "1"}});
        };
        const Pivot layout = pivotOf({usual(0.5, 0), usual(0.7, 1), usual(0.1, 2), tuned(usual(0.6, 0)),
                                      tuned(usual(1, 1)), result("jaccard", "A", 0.5)},
                                     {.combine = Combine::Difference, .contrast = {"tune", "false", "true"}});
        QCOMPARE(labels(layout.rows), Names{"node2vec"});
        VERIFY_NEAR(valueAt(layout, {}), 0.2, 1e-12);
        VERIFY_NEAR(*layout.cell({}).reading->spread, 0.1 * std::sqrt(2), 1e-12);
        QCOMPARE(layout.panels[0].valueTitle, "AUC, tuned minus untuned");
        QCOMPARE(layout.panels[0].text(-0.25, 3), "−0.250");
        VERIFY_CONTAINS(notesOf(layout), "Left out, as this does not apply to them: jaccard.");
    }

    void theOperatorShownIsTheOneChosenMostOften() {
        std::vector table{result("gf", "A", 0), result("gf", "A", 0, 1), result("gf", "A", 0, 2),
                          result("katz", "A", 0)};
        table[0].chosenOperator = "average";
        table[1].chosenOperator = table[2].chosenOperator = "hadamard";
        const Pivot layout = pivotOf(table, {.values = {"chosen_operator"}});
        QCOMPARE(labels(layout.rows), Names{"gf"});
        QCOMPARE(layout.panels[0].text(valueAt(layout, {}), 3), "Hadamard");
        QVERIFY(layout.cell({}).reading->agreeing == 2 && layout.cell({}).reading->count == 3);
    }

    void aResultWithoutADimensionStandsInEveryPanel() {
        const std::vector table{result("katz", "A", 0.9), with(result("gf", "A", 0.99), &Axes::dimension, 8),
                                result("gf", "A", 0.999), with(result("gf", "A", 0), &Axes::dimension, 64)};
        const Pivot layout =
            pivotOf(table, {.panels = "dimension", .filters = {{"dimension", {"8", "own"}}}, .scale = Scale::Error});
        QCOMPARE(layout.panels.size(), 2U);
        QCOMPARE(layout.panelTitle(0), "d = 8");
        for (const std::size_t panel : {0, 1}) {
            VERIFY_NEAR(layout.panels[panel].shown(valueAt(layout, {0, 0, panel})), 1, 1e-9);
            VERIFY_NEAR(layout.panels[panel].shown(valueAt(layout, {1, 0, panel})), 2 + panel, 1e-9);
        }
        VERIFY_CONTAINS(notesOf(layout), "katz");
        VERIFY_NEAR(errorScale(1), 6, 1e-12);
    }

    void aRaisedFractionStandsUnderTheOneAskedForAndIsMarked() {
        std::vector table{with(result("x", "A", 0.6), &Axes::trainFraction, 0.2),
                          with(result("x", "B", 0.7), &Axes::trainFraction, 0.35)};
        table[1].axes.requestedFraction = 0.2;
        const Pivot layout = pivotOf(table, {.panels = "train-fraction"});
        QCOMPARE(layout.panels.size(), 1U);
        QCOMPARE(layout.cell({0, 0}).marks() + '|' + layout.cell({0, 1}).marks(), "|†");
        VERIFY_CONTAINS(notesOf(layout), "B has 0.35 for 0.2");
    }

    void theDeviationOverClassifiersIsOfTheirMeans() {
        const auto by = [](const char* classifier, double auc, int repeat) {
            return with(result("gf", "A", auc, repeat), &Axes::classifier, classifier);
        };
        const std::vector table{by("lr", 0.5, 0), by("lr", 0.7, 1), by("lr-cv", 0.7, 0), by("decision-tree", 0.8, 0),
                                result("katz", "A", 0.25)};
        const Pivot layout = pivotOf(table, {.combine = Combine::Deviation, .over = {"classifier"}});
        QCOMPARE(labels(layout.rows), Names{"gf"});
        VERIFY_NEAR(valueAt(layout, {}), 0.1, 1e-12);
        VERIFY_CONTAINS(layout.caption, "standard deviation over 3 classifiers");
        const Pivot sum = pivotOf(table, {.combine = Combine::Sum, .over = {"classifier"}});
        QCOMPARE(valueAt(sum, {0}), 0.25);
        QVERIFY(!sum.cell({0}).partial);
    }

    void severalValuesGetPanelsAndOnlyTimesTheLogScale() {
        std::vector table{result("x", "A", 0.6), result("y", "A", 0.8),
                          with(result("x", "A", 0.5), &Axes::splitter, "random")};
        table[0].seconds.split = table[1].seconds.split = 2;
        table[2].counts.nodesLost = 7;
        const Pivot layout = pivotOf(table, {.rows = "network",
                                             .columns = "splitter",
                                             .values = {"split_seconds", "nodes_lost", "auc"},
                                             .scale = Scale::Log});
        QCOMPARE(valueAt(layout, {0, 0, 0}), 2);
        QCOMPARE(valueAt(layout, {0, 1, 1}), 7);
        VERIFY_NEAR(valueAt(layout, {0, 0, 2}), 0.7, 1e-12);
        QVERIFY(layout.panels[0].scale == Scale::Log && layout.panels[2].scale == Scale::Linear);
        QVERIFY(layout.cell({0, 1, 2}).partial && !layout.cell({0, 0, 2}).partial);
    }

    void aNetworkWithSeveralColumnsGivesNoMean() {
        std::vector table = unequal();
        table.push_back(with(result("x", "A", 0.1), &Axes::trainFraction, 0.5));
        QVERIFY(pivotOf(table).margins.empty());
        VERIFY_NEAR(*pivotOf(table, {.panels = "train-fraction"}).margin(0, 1).mean, 0.7, 1e-12);
    }

    void aDimensionIsAlwaysNamedUnlessItIsTheDefault() {
        std::vector table{with(result("hope", "A", 0.5), &Axes::dimension, 2)};
        VERIFY_CONTAINS(pivotOf(table).caption, "d = 2");
        table.push_back(result("le", "A", 0.5));
        QCOMPARE(labels(pivotOf(table).rows), (Names{"hope (d = 2)", "le"}));
        table.push_back(result("hope", "A", 0.5));
        QCOMPARE(labels(pivotOf(table).rows), (Names{"hope (d = 2)", "hope (d = 128)", "le"}));
    }

    void whatMethodsShareHasTheSpreadOfItsRepeats() {
        std::vector table{result("x", "A", 0), result("y", "A", 0), result("y", "A", 0, 1)};
        table[2].counts.nodesLost = 4;
        const Pivot layout = pivotOf(table, {.rows = "", .values = {"nodes_lost"}});
        QCOMPARE(valueAt(layout, {}), 2);
        VERIFY_NEAR(*layout.cell({}).reading->spread, std::sqrt(8), 1e-12);
    }

    void aMeanWaitsForEveryNetworkAndNamesOneThatGaveNothing() {
        std::vector table{result("x", "A", 0.5), result("x", "B", 0)};
        table[1].status = Status::Pending;
        QVERIFY(!pivotOf(table).margin(0, 0).mean);
        table[1].status = Status::Failed;
        QCOMPARE(pivotOf(table).margin(0, 0).mean, 0.5);
        VERIFY_CONTAINS(notesOf(pivotOf(table)), "no value at all: B.");
    }

    void aPlotNamesWhatFailed() {
        std::vector table = unequal();
        table[1].status = Status::Timeout;
        VERIFY_CONTAINS(notesOf(pivotOf(table, {.chart = Chart::Lines})), "timed out or was skipped: x, B.");
    }

    void theFrontHoldsWhatNothingBeatsInBoth() {
        std::vector table{result("slow", "A", 0.9), result("poor", "A", 0.6), result("quick", "A", 0.7),
                          result("good", "A", 0.9), result("quickest", "A", 0.1)};
        const std::array seconds{9.0, 3.0, 2.0, 5.0, 1.0};
        for (std::size_t row = 0; row < table.size(); ++row) {
            table[row].seconds.embed = seconds[row];
        }
        QCOMPARE(paretoFront(pivotOf(table, {.chart = Chart::TradeOff}), 0), (std::vector<std::size_t>{4, 2, 3}));
    }

    void aViewWithNothingToShowSaysWhy() {
        VERIFY_CONTAINS(pivotOf(unequal(), {.filters = {{"method", {"q"}}}}).caption, "No result");
        VERIFY_CONTAINS(pivotOf(unequal(), {.combine = Combine::Difference}).caption, "needs two settings");
        std::vector<ResultRow> diagonal;
        diagonal.reserve(1001);
        for (int index = 0; index < 1001; ++index) {
            diagonal.push_back(result(std::to_string(index), std::to_string(index), 0));
        }
        VERIFY_CONTAINS(pivotOf(diagonal).caption, "over 1,000,000 cells");
    }

    void noRandomViewLosesAResultOrMixesWhatItDoesNotName() {
        Random random(Key{7});
        const Names axes{"",          "method",     "family", "network", "splitter", "train-fraction",
                         "dimension", "classifier", "repeat"};
        const auto any = [&] { return axes[random.below(axes.size())]; };
        for (int trial = 0; trial < 200; ++trial) {
            const Pivot layout =
                pivotOf(randomTable(random), {.rows = any(), .columns = any(), .panels = any(), .over = {any()}});
            std::set<std::size_t> seen;
            std::set<std::string> names;
            for (std::size_t offset = 0; offset < layout.cells.size(); ++offset) {
                const std::vector<std::size_t>& rows = layout.cells[offset].rows;
                seen.insert(rows.begin(), rows.end());
                QVERIFY(names.insert(layout.label(layout.indexAt(offset))).second);
                for (const AxisName& name : axisNames()) {
                    std::set<std::uint32_t> levels{noLevel};
                    for (const std::size_t row : rows) {
                        levels.insert(layout.table->positions[row][name.axis]);
                    }
                    if (levels.size() > 2 && name.axis != Axis::Family) {
                        VERIFY_CONTAINS(layout.caption, name.plural);
                    }
                }
            }
            QCOMPARE(seen.size(), layout.table->rows.size());
        }
    }

    void ranksAlwaysSumToATriangularNumber() {
        Random random(Key{8});
        for (std::size_t count = 1; count < 30; ++count) {
            std::vector<double> values(count);
            std::generate(values.begin(), values.end(), [&] { return static_cast<double>(random.below(5)); });
            const std::vector<double> ranks = ranksOf(values);
            QCOMPARE(std::accumulate(ranks.begin(), ranks.end(), 0.0), static_cast<double>(count * (count + 1)) / 2);
        }
    }

    void curvesAreAveragedVerticallyAndKeepTheirSteps() {
        const std::vector<Curve> curves{{{0, 0}, {1, 1}}, {{0, 0}, {0, 0.5F}, {0.5F, 0.5F}, {0.5F, 1}, {1, 1}}};
        QCOMPARE(meanCurve(curves), (Curve{{0, 0}, {0, 0.25F}, {0.5F, 0.5F}, {0.5F, 0.75F}, {1, 1}}));
    }
};

EDGEWISE_TEST(PivotTest)
#include "pivot_test.moc"
