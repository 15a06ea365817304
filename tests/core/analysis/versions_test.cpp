#include "core/analysis/rows.hpp"
#include "harness/harness.hpp"

#include "analysis/findings.hpp"
#include "analysis/long_table.hpp"
#include "analysis/rank_test.hpp"
#include "external/command.hpp"
#include "support/text.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// The methods a and b on one reading of a network.
void addVersion(std::vector<ResultRow>& rows, const std::string& network, std::uint64_t key, double a, double b) {
    for (ResultRow row : {result("a", network, a), result("b", network, b)}) {
        row.axes.networkKey = {key << 40};
        row.key = Key{}.with(rows.size());
        rows.push_back(row);
    }
}

ResultRow classified(const std::string& file, std::uint64_t labelsKey, double f1) {
    ResultRow row = result("gf", "N", 0);
    row.axes.task = nodeClassificationTask;
    row.axes.targets = {{"labels", file}};
    row.axes.labelsKey = Key{labelsKey << 40};
    row.metrics = {{"macro_f1", f1}};
    return row;
}

} // namespace

class VersionsTest : public QObject {
    Q_OBJECT

private slots:
    void aChangedNetworkCountsOnceInMeansRanksAndFindings() {
        std::vector<ResultRow> rows;
        addVersion(rows, "N", 0xf1, 0.99, 0.5);
        addVersion(rows, "M", 0xe2, 0.6, 0.7);
        addVersion(rows, "N", 0xd3, 0.7, 0.8);
        const Pivot all = pivotOf(rows);
        QCOMPARE(labels(all.columns), (Names{"N (earlier version 0000f1)", "M", "N (latest version 0000d3)"}));
        VERIFY_NEAR(*all.margin(0, 0).mean, 0.65, 1e-12);
        VERIFY_CONTAINS(joined(all.notes, " "), "leaves out N (earlier version 0000f1).");
        QCOMPARE(rankTestOf(pivotOf(rows, {.chart = Chart::CriticalDifference}), 0).networks, 2U);
        const Findings findings = findingsOf(all.table);
        VERIFY_CONTAINS(findings.list.at(0).text, "b leads with mean AUC 0.750, against 0.650 for a.");
        VERIFY_CONTAINS(findings.scope, "leaves out N (earlier version 0000f1).");
        VERIFY_CONTAINS(toJson(rows), R"("network_version": "0000f1")");
    }

    void versionsAreNamedByTheTargetsInWhichTheyDiffer() {
        std::vector<ResultRow> rows;
        addVersion(rows, "N", 1, 0.6, 0.7);
        addVersion(rows, "N", 2, 0.6, 0.7);
        for (ResultRow& row : rows) {
            row.axes.task = typedLinkTask;
            row.axes.targets = {{"label-type", "gene"}, {"target-link", &row < &rows[2] ? "causes" : "treats"}};
        }
        const Pivot both = pivotOf(rows);
        QCOMPARE(labels(both.columns), (Names{"N (causes)", "N (treats)"}));
        VERIFY_CONTAINS(joined(both.notes, " "), "The links predicted are 'causes' in N and 'treats' in N.");
        VERIFY_CONTAINS(toJson(rows), R"("target_link": "treats")");
    }

    void setsOfLabelsAreNeverPooled() {
        std::vector rows{classified("one.csv", 1, 0.7)};
        QCOMPARE(labels(pivotOf(rows).columns), Names{"N"});
        rows.insert(rows.end(), {classified("two.csv", 2, 0.3), classified("two.csv", 3, 0.4)});
        const Pivot all = pivotOf(rows, {.filters = {{"network", {rows[0].axes.networkKey.hex()}}}});
        QCOMPARE(labels(all.columns),
                 (Names{"N (one.csv)", "N (two.csv, earlier version 000002)", "N (two.csv, latest version 000003)"}));
        QCOMPARE(valueAt(all, {0, 0}), 0.7);
        QCOMPARE(valueAt(all, {0, 1}), 0.3);
    }

    void aMethodWithoutAGridOfItsOwnIsNotPooledWithItsTunedForm() {
        std::vector rows{result("gf", "N", 0.5), result("gf", "N", 0.7)};
        rows[1].axes.grid = {{"rate", "0.1,0.2"}};
        const Pivot both = pivotOf(rows);
        QCOMPARE(labels(both.rows), (Names{"gf (tuned)", "gf"}));
        QCOMPARE(valueAt(both, {0, 0}), 0.7);
        QCOMPARE(valueAt(both, {1, 0}), 0.5);
    }

    void versionsOfAProgramAreNeverPooled() {
        std::vector rows{result("mine", "N", 0.2, 0), result("mine", "N", 0.7, 1), result("mine", "M", 0.6, 1)};
        for (ResultRow& row : rows) {
            row.axes.family = ownFamily;
            row.revision = 500'000;
        }
        rows[2].revision += 3; // as another kind of split adds
        QCOMPARE(labels(pivotOf(rows).rows), Names{"mine"});
        rows[0].revision = 900'000;
        const Pivot both = pivotOf(rows);
        QCOMPARE(labels(both.rows), (Names{"mine (revision 900000)", "mine (revision 500000)"}));
        QCOMPARE(valueAt(both, {0, 0}), 0.2);
        QCOMPARE(valueAt(both, {1, 0}), 0.7);
        QCOMPARE(valueAt(both, {1, 1}), 0.6);
    }
};

EDGEWISE_TEST(VersionsTest)
#include "versions_test.moc"
