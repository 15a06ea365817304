// The expected values are SciPy 1.10's. Where ranks tie, its exact p-values come from permutation_test.
#include "core/analysis/rows.hpp"
#include "harness/harness.hpp"

#include "analysis/differences.hpp"
#include "analysis/pivot_grid.hpp"
#include "analysis/rank_test.hpp"
#include "support/text.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

using Numbers = std::vector<double>;

const Numbers gains{0.012, 0.018, 0.007, 0.021, 0.015};

/// On one network, a beats b by the gains.
std::vector<ResultRow> twoMethods() {
    std::vector<ResultRow> rows;
    for (int repeat = 0; repeat < 5; ++repeat) {
        const double base = 0.6 + 0.05 * repeat;
        rows.insert(rows.end(), {result("a", "N", base + gains[repeat], repeat), result("b", "N", base, repeat)});
    }
    for (ResultRow& row : rows) {
        row.counts = {.trainEdges = 800, .testEdges = 200};
    }
    return rows;
}

Difference firstLessSecond(std::vector<ResultRow> rows) {
    const Pivot both = pivotOf(std::move(rows));
    return differenceOf(*both.table, both.cell({0}), both.cell({1}), quantityNamed("auc"));
}

std::vector<ResultRow> fourMethods(int networks) {
    std::vector<ResultRow> rows;
    for (int n = 0; n < networks; ++n) {
        const std::string name = "N" + std::to_string(n);
        rows.insert(rows.end(),
                    {result("a", name, (90 + n * 5 % 7) / 128.0), result("b", name, (90 + n * 3 % 8) / 128.0),
                     result("c", name, (84 + n * 7 % 9) / 128.0), result("d", name, (70 + n) / 128.0)});
    }
    return rows;
}

} // namespace

class SignificanceTest : public QObject {
    Q_OBJECT
private slots:
    void theCorrectionWidensStudentsInterval() {
        VERIFY_NEAR(correctedTTest(gains, 0)->p, 0.0038093874116963233, 1e-12); // ttest_1samp
        const PairedTest test = *correctedTTest(gains, 0.25);
        VERIFY_NEAR(test.p, 0.015853869243010736, 1e-12);
        VERIFY_NEAR(test.low, 0.004518407057344492, 1e-9);
        VERIFY_NEAR(test.high, 0.024681592942655504, 1e-9);
        for (const Numbers& steady : {Numbers{}, {0.1}, {0, 0, 0}, {0.3 - 0.2, 0.2 - 0.1}}) {
            QVERIFY(!correctedTTest(steady, 0.25));
        }
    }

    void friedmansTestAllowsForTies() {
        const FriedmanTest test =
            friedmanTest({{9, 8, 7, 9, 6, 8}, {7, 8, 5, 6, 6, 5}, {4, 3, 7, 2, 6, 7}, {1, 2, 3, 4, 5, 6}});
        VERIFY_NEAR(test.chiSquared, 10.944444444444454, 1e-12);
        VERIFY_NEAR(test.p, 0.012030110019416656, 1e-12);
        VERIFY_NEAR(test.meanRanks[1], 2.41666667, 1e-8);
        QCOMPARE(friedmanTest({{1, 2}, {1, 2}}).p, 1.0);
    }

    void wilcoxonsTestAllowsForTiesAndZeros() {
        QCOMPARE(wilcoxonTest(Numbers{6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75}), 0.041259765625);
        QCOMPARE(wilcoxonTest(Numbers{2, 0, -1, 3, 3, 1, 0, 4, -2, 5, 3, 2}), 0.025390625);
        QCOMPARE(wilcoxonTest(Numbers{0, 0}), 1.0);
        QCOMPARE(wilcoxonTest(Numbers{1, -1}), 1.0);
        Numbers many(70);
        for (int i = 0; i < 70; ++i) {
            many[i] = i * 7 % 13 - 5;
        }
        VERIFY_NEAR(wilcoxonTest(many), 0.08121875941356056, 1e-12);
    }

    void holmsValuesNeverFallAndNeverPassOne() {
        const Numbers adjusted = holmAdjusted(Numbers{0.04, 0.01, 0.6, 0.035, 0.7});
        const Numbers byHand{4 * 0.035, 5 * 0.01, 1, 4 * 0.035, 1};
        QCOMPARE(adjusted, byHand);
        for (const std::size_t tests : {1U, 3U, 28U, 253U}) {
            const auto best = [&](std::size_t networks) {
                return static_cast<double>(tests) * wilcoxonTest(Numbers(networks, 1));
            };
            QVERIFY(best(networksNeeded(tests)) < 0.05 && best(networksNeeded(tests) - 1) >= 0.05);
        }
        QCOMPARE(pText(0.04996), "p = 0.049");
    }

    void methodsArePairedSplitBySplit() {
        std::vector<ResultRow> rows = twoMethods();
        std::swap(rows[0], rows[8]);
        const Difference difference = firstLessSecond(rows);
        VERIFY_NEAR(difference.test->p, 0.015853869243010736, 1e-9);
        QCOMPARE(differenceText(difference, quantityNamed("auc")),
                 "+0.0146 (95% interval +0.0045 to +0.0247; p = 0.016; 5 splits)");
        rows[1].status = Status::Failed;
        QCOMPARE(firstLessSecond(rows).splits, 4U);
        VERIFY_NEAR(*firstLessSecond(rows).mean, (0.018 + 0.007 + 0.021 + 0.015) / 4, 1e-12);

        const Grid grid = gridOf(pivotOf(twoMethods(), {.chart = Chart::Differences, .reference = "b"}));
        QCOMPARE(grid.rows.size(), 1U);
        QCOMPARE(grid.header[2], "Minus b");
        VERIFY_NEAR(*grid.rows[0][2].number, 0.0146, 1e-12);
        VERIFY_NEAR(*gridOf(pivotOf(twoMethods(), {.chart = Chart::Differences})).rows[0][2].number, -0.0146, 1e-12);
    }

    void vectorsThatMayHaveSeenTheTestAreNeverTheBest() {
        std::vector<ResultRow> rows = twoMethods();
        for (ResultRow& row : rows) {
            row.axes.family = row.axes.method == "a" ? "Ready-made vectors" : row.axes.family;
        }
        QCOMPARE(referenceRow(pivotOf(rows), 0, 0), 1U);
        VERIFY_CONTAINS(pivotOf(rows).notes.at(0), "the scores of a may be too high");
        for (ResultRow& row : rows) {
            row.axes.splitter = givenSplitter;
        }
        QCOMPARE(referenceRow(pivotOf(rows), 0, 0), 0U);
        QVERIFY(pivotOf(rows).notes.empty());
    }

    void retrievalOverDifferentNodesIsNotCompared() {
        std::vector<ResultRow> rows = twoMethods();
        for (ResultRow& row : rows) {
            row.metrics["retrieval_at_10"] = row.metrics.at("auc");
            row.metrics["recall"] = row.axes.method == "a" ? 0 : 0.5;
            row.retrievalNodes = row.axes.method == "a" ? 5 : 100;
        }
        const Pivot both = pivotOf(rows, {.values = {"retrieval_at_10"}});
        QVERIFY(!differenceOf(*both.table, both.cell({0}), both.cell({1}), both.panels[0].quantity).mean);
        VERIFY_CONTAINS(both.notes.at(0), "from 5 to 100 nodes");
        QVERIFY(firstLessSecond(rows).test);
        VERIFY_CONTAINS(pivotOf(rows, {.values = {"recall"}}).notes.at(0), "reaches the threshold of a.");
    }

    void theTypedTasksTestOneFifthAgainstFour() {
        for (const std::string_view task : {nodeClassificationTask, typedLinkTask}) {
            std::vector<ResultRow> rows = twoMethods();
            for (ResultRow& row : rows) {
                row.axes.task = task;
                row.axes.protocol = "leak-free";
                row.counts = {};
            }
            const Difference difference = firstLessSecond(rows);
            QVERIFY(difference.test);
            VERIFY_NEAR(difference.test->p, 0.015853869243010736, 1e-9);
        }
    }

    void whereTheTestDoesNotHoldThereIsNoneAndAReason() {
        const auto objectionAfter = [](const std::function<void(ResultRow&)>& change) {
            std::vector<ResultRow> rows = twoMethods();
            std::ranges::for_each(rows, change);
            const Pivot both = pivotOf(rows, {.columns = "", .over = {"seed"}});
            const Difference difference =
                differenceOf(*both.table, both.cell({0}), both.cell({1}), quantityNamed("auc"));
            return difference.test ? "(tested)" : difference.objection;
        };
        VERIFY_CONTAINS(
            objectionAfter([](ResultRow& row) { row.status = row.axes.repeat > 0 ? Status::Failed : Status::Ok; }),
            "one repeat");
        VERIFY_CONTAINS(objectionAfter([](ResultRow& row) { row.axes.splitter = "timestamp"; }), "split by time");
        VERIFY_CONTAINS(objectionAfter([](ResultRow& row) { row.axes.task = reconstructionTask; }), "hides nothing");
        VERIFY_CONTAINS(objectionAfter([](ResultRow& row) {
                            row.axes.task = typedLinkTask;
                            row.axes.protocol = "hne";
                        }),
                        "the same links or nodes");
        VERIFY_CONTAINS(objectionAfter([](ResultRow& row) { row.axes.seed = row.axes.method == "a" ? 1 : 2; }),
                        "no split in common");
        VERIFY_CONTAINS(objectionAfter([](ResultRow& row) { row.axes.seed = row.axes.repeat; }), "cannot be paired");
    }

    void groupsJoinWhatTheTestsCannotTellApart() {
        const Pivot ranked = pivotOf(fourMethods(12), {.chart = Chart::CriticalDifference});
        const RankTest test = rankTestOf(ranked, 0);
        VERIFY_NEAR(test.friedman->chiSquared, 32.89565217391305, 1e-10);
        QCOMPARE(ranked.rows[test.ranking[0].row].title, "b");
        QCOMPARE(test.ranking[0].meanRank, 1.5);
        QCOMPARE(test.ranking[0].p, (Numbers{1, 0.78125, 6 * 0.00048828125, 6 * 0.00048828125}));
        QCOMPARE(test.groups, (std::vector<RankGroup>{{0, 1}}));
        QVERIFY(gridOf(ranked).footnotes.empty());
    }

    void fewNetworksAreSaidToBeTooFewAndSettingsAreNotCountedAsNetworks() {
        std::vector<ResultRow> rows = fourMethods(5);
        for (ResultRow row : fourMethods(5)) {
            row.axes.negatives = "two-hop";
            rows.push_back(row);
        }
        rows.push_back(result("e", "N0", 0.99));
        const Pivot ranked = pivotOf(rows, {.chart = Chart::CriticalDifference});
        QCOMPARE(ranked.panels.size(), 2U);
        QCOMPARE(rankTestOf(ranked, 1).networks, 5U);
        QCOMPARE(rankTestOf(ranked, 0).groups, (std::vector<RankGroup>{{0, 3}}));
        const std::string notes = joined(gridOf(ranked).footnotes, " ");
        VERIFY_CONTAINS(notes, "To tell 4 methods apart takes at least 8.");
        VERIFY_CONTAINS(notes, "Not ranked, for want of a result on some network: e.");
        VERIFY_CONTAINS(gridOf(pivotOf(rows, {.chart = Chart::CriticalDifference, .columns = "negatives"})).caption,
                        "put the networks in the columns");
    }

    void strataBecomeColumns() {
        std::vector rows{result("a", "N", 0.8, 0), result("a", "N", 0.8, 1), result("b", "N", 0.8),
                         result("a", "M", 0.8)};
        rows[0].byDegree = {{1, 40, 0.6}, {4, 50, 0.9}};
        rows[1].byDegree = {{1, 40, 0.7}};
        rows[2].byDegree = {{4, 50, 0.5}};
        rows[3].byDegree = {{16, 3, 1}};
        const Pivot strata = pivotOf(rows, {.chart = Chart::ByDegree, .columns = "", .panels = "network"});
        QCOMPARE(labels(strata.columns), (Names{"degree 1", "degree 4–7", "degree 16–31"}));
        QCOMPARE(valueAt(strata, {0, 0, 0}), 0.65);
        QCOMPARE(valueAt(strata, {0, 1, 0}), 0.9);
        QCOMPARE(valueAt(strata, {1, 1, 0}), 0.5);
        QVERIFY(!strata.cell({0, 2, 0}).reading && strata.cell({0, 1, 0}).comparable);
        QVERIFY(valueAt(strata, {0, 2, 1}) == 1 && !strata.cell({0, 2, 1}).comparable);
        VERIFY_CONTAINS(pivotOf(rows, {.chart = Chart::ByDistance}).caption,
                        "Only finished results of link prediction");
    }
};

EDGEWISE_TEST(SignificanceTest)
#include "significance_test.moc"
