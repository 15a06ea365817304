#include "core/analysis/rows.hpp"
#include "harness/harness.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

ResultRow classified(const std::string& method, const std::string& network, int repeat, ClassReport report) {
    ResultRow row = result(method, network, 0, repeat);
    row.axes.task = nodeClassificationTask;
    row.metrics = {{"macro_f1", 0.5}};
    row.classes = std::move(report);
    return row;
}

/// N has one label per node, and M several.
std::vector<ResultRow> someRows() {
    return {classified("pte", "N", 0, {{{"a", 0.75, 4}, {"b", 0.5, 2}}, {{3, 1}, {1, 1}}}),
            classified("pte", "N", 1, {{{"a", 1, 4}, {"b", 1, 2}}, {{4, 0}, {0, 2}}}),
            classified("pte", "M", 0, {{{"c", 0.25, 9}}, {}})};
}

View showing(const std::string& value, Chart chart = Chart::Heatmap) {
    View view;
    view.chart = chart;
    view.values = {value};
    return view;
}

std::size_t placeOf(const std::vector<Heading>& headings, const std::string& label) {
    return std::ranges::find(headings, label, &Heading::label) - headings.begin();
}

} // namespace

class ClassesTest : public QObject {
    Q_OBJECT

private slots:
    void eachClassOfEachNetworkGetsItsMeanF1() {
        const Pivot table = pivotOf(someRows(), showing("class_f1"));
        QCOMPARE(table.columns.size(), 3U);
        QCOMPARE(valueAt(table, {0, placeOf(table.columns, "a (N)")}), 0.875);
        QCOMPARE(valueAt(table, {0, placeOf(table.columns, "b (N)")}), 0.75);
        QCOMPARE(valueAt(table, {0, placeOf(table.columns, "c (M)")}), 0.25);
        QVERIFY2(table.caption.starts_with("F1"), table.caption.c_str());
    }

    void theConfusionIsTheShareOfEachTrueClass() {
        std::vector<ResultRow> rows = someRows();
        rows.pop_back();
        const Pivot table = pivotOf(rows, showing("confusion"));
        QCOMPARE(labels(table.rows), Names({"a (pte)", "b (pte)"}));
        QCOMPARE(labels(table.columns), Names({"a", "b"}));
        QCOMPARE(valueAt(table, {0, 1}), 0.125);
        QCOMPARE(valueAt(table, {1, 0}), 0.25);
        QCOMPARE(valueAt(table, {1, 1}), 0.75);
    }

    void whatHasNoClassesSaysSoAndOtherChartsShowTheMacroF1() {
        VERIFY_CONTAINS(pivotOf({someRows().back()}, showing("confusion")).caption, "one label per node");
        QVERIFY(pivotOf({result("jaccard", "N", 0.9)}, showing("class_f1")).rows.empty());
        QCOMPARE(pivotOf(someRows(), showing("class_f1", Chart::Lines)).panels.at(0).quantity.id, "macro_f1");
    }
};

EDGEWISE_TEST(ClassesTest)
#include "classes_test.moc"
