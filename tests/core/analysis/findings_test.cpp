#include "core/analysis/rows.hpp"
#include "harness/harness.hpp"

#include "analysis/findings.hpp"
#include "analysis/report.hpp"
#include "experiment/typed_tasks.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

class Table {
public:
    /// Three repeats, which lie `wobble` below, at and above the AUC.
    Table& add(const std::string& method, const std::string& network, double auc, double wobble = 0,
               double seconds = 1) {
        for (int repeat = 0; repeat < 3; ++repeat) {
            ResultRow& row = rows.emplace_back(result(method, network, auc + wobble * (repeat - 1), repeat));
            row.key = Key{}.with(rows.size());
            row.axes.negatives = negatives;
            row.counts = {.trainEdges = 800, .testEdges = 200};
            row.seconds.embed = seconds;
        }
        return *this;
    }

    [[nodiscard]] TablePointer table() const { return std::make_shared<ResultTable>(tabulate(rows)); }
    [[nodiscard]] Findings findings() const { return findingsOf(table()); }
    [[nodiscard]] std::string text(std::size_t place) const { return findings().list.at(place).text; }

    std::vector<ResultRow> rows;
    std::string negatives = "uniform";
};

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT
private slots:
    void theLeaderTheEmbeddingsAndDegreeEachGetASentence() {
        Table table;
        table.add("ne-heuristics", "N", 0.9, 0.001, 2).add("node2vec", "N", 0.85, 0, 50).add("hope", "N", 0.7);
        table.add("preferential-attachment", "N", 0.8);
        QCOMPARE(table.text(0), "ne-heuristics leads with AUC 0.900, against 0.850 for node2vec. The gap is "
                                "significant (p < 0.001, 3 repeats).");
        QCOMPARE(table.text(1), "No embedding beats ne-heuristics. The best, node2vec, scores 0.850 against 0.900, at "
                                "25 times the cost.");
        QCOMPARE(table.text(2), "Degree alone explains most of the score: preferential-attachment scores 0.800, which "
                                "is 75% of the leader's gain over guessing.");
        QCOMPARE(table.findings().scope, "");
        for (const Finding& finding : table.findings().list) {
            QCOMPARE(valueAt(pivot(table.table(), finding.view), {0, 0}), 0.9);
        }
    }

    void degreeIsNotJudgedByAMeanThatHidesADisagreementOrByAGainOfNothing() {
        Table mixed;
        mixed.add("jaccard", "N", 0.9).add("jaccard", "M", 0.9);
        mixed.add("preferential-attachment", "N", 0.3).add("preferential-attachment", "M", 0.69);
        VERIFY_CONTAINS(mixed.text(1), "better than guessing on 1 of 2 networks");
        Table noise;
        noise.add("jaccard", "N", 0.516).add("preferential-attachment", "N", 0.515);
        QCOMPARE(noise.text(1), "No method does much better than guessing, which scores 0.500.");
    }

    void aGapIsCalledSignificantOnlyWhereTheTestSaysSo() {
        Table table;
        table.add("node2vec", "N", 0.9002, 0.02).add("ne-heuristics", "N", 0.9, 0, 4);
        VERIFY_CONTAINS(table.text(0),
                        "0.9002, against 0.9000 for ne-heuristics. The gap is not significant (p = 0.99");
        VERIFY_CONTAINS(table.text(1),
                        "is ahead of ne-heuristics: 0.9002 against 0.9000, in 25% of the time. The gap is not");
        table.add("node2vec", "M", 0.9, 0.001).add("ne-heuristics", "M", 0.7);
        table.add("node2vec", "L", 0.8, 0.001).add("ne-heuristics", "L", 0.9);
        VERIFY_CONTAINS(table.text(0), "significant on 1 of 3 networks, and significantly reversed on 1.");
        std::erase_if(table.rows, [](const ResultRow& row) { return row.axes.repeat > 0; });
        VERIFY_CONTAINS(table.text(0), "The gap is untested: one repeat is too few for a test.");
        QCOMPARE(Table().add("a", "N", 0.8).add("b", "N", 0.8).text(0), "a and b tie for the best AUC, 0.800.");
    }

    void aMeanDoesNotHideAWinOnOneNetwork() {
        Table table;
        table.add("hope", "N", 0.91)
            .add("ne-heuristics", "N", 0.9)
            .add("hope", "M", 0.6)
            .add("ne-heuristics", "M", 0.9);
        VERIFY_CONTAINS(table.text(1), "on average, though one does on 1 of 2 networks.");
    }

    void whatIsIncompleteOrTestedOtherwiseCannotLead() {
        Table table;
        table.add("a", "N", 0.8)
            .add("a", "M", 0.6)
            .add("b", "N", 0.7)
            .add("b", "M", 0.6)
            .add("c", "N", 0.6)
            .add("c", "M", 0.6);
        table.add("easy network only", "N", 0.99);
        table.add("failed once", "N", 0.99).add("failed once", "M", 0.99).rows.back().status = Status::Failed;
        table.add("vectors", "N", 0.99).add("vectors", "M", 0.99);
        table.add("other split", "N", 0.99).add("other split", "M", 0.99);
        for (ResultRow& row : table.rows) {
            row.axes.family = row.axes.method == "vectors" ? "Ready-made vectors" : row.axes.family;
            row.axes.trainFraction = row.axes.method == "other split" ? 0.9 : 0.8;
        }
        VERIFY_CONTAINS(table.text(0), "a leads with mean AUC 0.700, against 0.650 for b.");
        QCOMPARE(table.findings().scope, "For train 0.8. Left out for missing results: easy network only and failed "
                                         "once. Ready-made vectors are left out, as they may have seen test edges.");
        QCOMPARE(labels(pivot(table.table(), table.findings().list[0].view).rows), (Names{"a", "b", "c"}));
        table.rows.back().status = Status::Pending;
        QVERIFY(table.findings().list.empty());
        QVERIFY(Table().add("a", "N", 0.8).add("b", "M", 0.7).findings().list.empty());
        QVERIFY(Table().findings().list.empty());
    }

    void theRankingIsFollowedAcrossNegativesOnTheSameNetworks() {
        Table table;
        table.add("a", "N", 0.9).add("b", "N", 0.8).add("c", "N", 0.7);
        table.negatives = "two-hop";
        table.add("a", "N", 0.8).add("b", "N", 0.7).add("c", "N", 0.6);
        QCOMPARE(table.text(1), "The ranking is the same under all 2 kinds of non-edges.");
        table.negatives = "heart";
        table.add("a", "N", 0.5).add("b", "N", 0.7).add("c", "N", 0.6);
        QCOMPARE(table.text(1), "The ranking changes with the non-edges: b leads under HeaRT, and a goes from 1st "
                                "(Uniform) to 3rd (HeaRT).");
        QCOMPARE(table.findings().scope, "For Uniform non-edges.");
        const std::vector<std::string> notes = pivot(table.table(), table.findings().list[1].view).notes;
        VERIFY_CONTAINS(notes.at(0), "by its distance alone");
        VERIFY_CONTAINS(notes.at(1), "chosen against");
        table.add("a", "M", 0.1).add("b", "M", 0.2).add("c", "M", 0.9);
        QCOMPARE(table.findings().list.size(), 1U);
    }

    void baselinesAloneMakeNoFinding() {
        const auto typed = [](std::string_view task, const char* protocol, Table table) {
            for (ResultRow& row : table.rows) {
                const std::string& id = row.axes.method;
                row.axes.task = task;
                row.axes.protocol = protocol;
                row.axes.family = id == "emb"   ? "Ready-made vectors"
                                  : id == "pte" ? row.axes.family
                                                : std::string(baselineFamily);
                const double score = row.metrics.at("auc");
                row.metrics = {{"auc", 1 - score}, {headlineMetric(row.axes), score}};
            }
            return table;
        };
        const Table baselines = Table().add("degree", "N", 0.6).add("chance", "N", 0.5);
        const Table vectors = Table(baselines).add("emb", "N", 0.9);
        VERIFY_CONTAINS(typed(nodeClassificationTask, "leak-free", vectors).text(0), "emb leads with Macro-F1 0.900");
        VERIFY_CONTAINS(typed(typedLinkTask, "hne", vectors).text(0),
                        "emb leads with Balanced accuracy (HNE AUC) 0.900");
        QVERIFY(typed(typedLinkTask, "leak-free", vectors).findings().list.empty());

        const Table skipped = Table(baselines).add("pte", "N", 0.9).add("degree", "M", 0.6).add("chance", "M", 0.5);
        VERIFY_CONTAINS(typed(nodeClassificationTask, "leak-free", skipped).text(0), "pte leads");
        VERIFY_CONTAINS(typed(nodeClassificationTask, "leak-free", skipped).findings().scope, "For N. Left out");
    }

    void aTypedTaskIsJudgedByItsOwnMetricAndBaselines() {
        Table table;
        table.add("esim", "N", 0.9, 0.01).add("degree", "N", 0.4).add("chance", "N", 0.3);
        for (ResultRow& row : table.rows) {
            row.axes.task = nodeClassificationTask;
            row.axes.family = row.axes.method == "esim" ? row.axes.family : baselineFamily;
            row.metrics = {{"macro_f1", row.metrics.at("auc")}};
        }
        QCOMPARE(
            table.text(0),
            "esim leads with Macro-F1 0.900, against 0.400 for degree. The gap is significant (p < 0.001, 3 repeats).");
        VERIFY_CONTAINS(table.text(1),
                        "does not explain most of the score: the degree baseline scores 0.400, which is 16%");
    }

    void theReportKeepsNamesAsTextAndLinksEachSentence() {
        Table table;
        table.add("<b>&", "N", 0.9).add("b", "N", 0.8);
        const Report report{
            .sections = {{.title = "One"}, {.title = "Two"}}, .findings = table.findings(), .findingSections = {1}};
        VERIFY_CONTAINS(toHtml(report, *table.table()), "<li>&lt;b&gt;&amp; leads");
        VERIFY_CONTAINS(toHtml(report, *table.table()), "<a href=\"#view-2\">Two</a></li>");

        std::vector<View> views{{.name = "Mine"}, {.name = "Bars", .chart = Chart::Lines}};
        QCOMPARE(placeAmong(views, {.name = "Other", .order = Order::Name}), 0U);
        QCOMPARE(placeAmong(views, {.name = "Bars", .chart = Chart::Bars}), 2U);
        QCOMPARE(views.back().name, "Bars (2)");
    }
};

EDGEWISE_TEST(FindingsTest)
#include "findings_test.moc"
