#include "harness/harness.hpp"
#include "metrics/measures.hpp"
#include "support/random.hpp"

#include <algorithm>

using namespace edgewise;

namespace {

Measures measured(const Scores& scores, const std::vector<int>& precisionAt = {}) {
    return measure(scores, scores, precisionAt);
}

/// Normal scores, rounded to multiples of `grain`.
Scores randomScores(Random& random, std::size_t edges, std::size_t nonEdges, double shift, double grain) {
    Scores scores{std::vector<double>(edges), std::vector<double>(nonEdges)};
    std::generate(scores.edges.begin(), scores.edges.end(),
                  [&] { return std::round((random.normal() + shift) / grain); });
    std::generate(scores.nonEdges.begin(), scores.nonEdges.end(), [&] { return std::round(random.normal() / grain); });
    return scores;
}

double reaching(const std::vector<double>& scores, double level) {
    return static_cast<double>(std::count_if(scores.begin(), scores.end(), [&](double s) { return s >= level; }));
}

double area(const Curve& curve) {
    double sum = 0;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        sum += (double{curve[i].x} - curve[i - 1].x) * (double{curve[i].y} + curve[i - 1].y) / 2;
    }
    return sum;
}

} // namespace

class MeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void rankingMetricsMatchAHandCalculation() {
        // From the top: an edge; an edge tied with two non-edges; an edge; a non-edge.
        const Measures found = measured({{9, 5, 2}, {5, 5, 1}}, {1, 2, 4, 6, 7});
        QCOMPARE(found.metrics.at("auc"), 6.0 / 9);
        QCOMPARE(found.metrics.at("average_precision"), (1 + 2.0 / 4 + 3.0 / 5) / 3);
        QCOMPARE(found.metrics.at("precision_at_1"), 1.0);
        QCOMPARE(found.metrics.at("precision_at_2"), (1 + 1.0 / 3) / 2);
        QCOMPARE(found.metrics.at("precision_at_4"), 0.5);
        QCOMPARE(found.metrics.at("precision_at_6"), 0.5);
        QVERIFY(!found.metrics.contains("precision_at_7"));
        const float third = 1.0F / 3;
        QCOMPARE(found.roc, (Curve{{0, 0}, {0, third}, {2 * third, 2 * third}, {2 * third, 1}, {1, 1}}));
    }

    void aConstantScorerGetsChanceLevel() {
        const Measures found = measured({std::vector(100, 7.0), std::vector(300, 7.0)}, {1, 100});
        QCOMPARE(found.metrics.at("auc"), 0.5);
        QCOMPARE(found.metrics.at("average_precision"), 0.25);
        QCOMPARE(found.metrics.at("precision_at_1"), 0.25);
        QCOMPARE(found.metrics.at("precision_at_100"), 0.25);
        QCOMPARE(found.metrics.at("recall"), found.metrics.at("fallout"));
        QCOMPARE(found.roc, (Curve{{0, 0}, {1, 1}}));
        QCOMPARE(found.precisionRecall, (Curve{{0, 0.25}, {1, 0.25}}));
    }

    void decisionsUseTheTrainingThreshold() {
        // 3 true positives, 1 false negative, 2 false positives and 4 true negatives.
        const Metrics found = measure({{6, 8}, {0, 2}}, {{3, 4, 5, 9}, {0, 1, 1, 3.9, 4, 7}}, {}).metrics;
        QCOMPARE(found.at("threshold"), 4.0);
        QCOMPARE(found.at("precision"), 3.0 / 5);
        QCOMPARE(found.at("recall"), 3.0 / 4);
        QCOMPARE(found.at("f1"), 2.0 / 3);
        QCOMPARE(found.at("accuracy"), 7.0 / 10);
        QCOMPARE(found.at("fallout"), 2.0 / 6);
        QCOMPARE(found.at("miss"), 1.0 / 4);
    }

    void precisionIsLeftOutWhenNothingIsCalledAnEdge() {
        const Metrics found = measured({{1}, {2, 3}}).metrics;
        QVERIFY(!found.contains("precision"));
        QCOMPARE(found.at("accuracy"), 2.0 / 3);
        QCOMPARE(found.at("f1"), 0.0);
    }

    void theThresholdPartsAnyTwoScores() {
        const double most = std::numeric_limits<double>::max();
        for (const Scores& scores :
             {Scores{{std::nextafter(1.0, 2.0)}, {1}}, Scores{{most}, {-most}}, Scores{{most}, {most / 2}}}) {
            QCOMPARE(measured(scores).metrics.at("accuracy"), 1.0);
        }
    }

    void missingOrUnorderedScoresAreRefused() {
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, areaUnderRoc({{1, std::nan("")}, {0}}));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, areaUnderRoc({{1}, {}}));
    }

    void metricsMatchTheirDefinitionsOnRandomTies() {
        Random random(Key{1});
        for (int trial = 0; trial < 200; ++trial) {
            const std::size_t size = 1 + random.below(30);
            const Scores scores = randomScores(random, size, 1 + random.below(30), random.normal(), 0.5);
            const auto edges = static_cast<double>(scores.edges.size());
            const auto nonEdges = static_cast<double>(scores.nonEdges.size());
            double auc = 0;
            double precision = 0;
            double mostCorrect = nonEdges;
            for (const double score : scores.edges) {
                for (const double other : scores.nonEdges) {
                    auc += ((score > other ? 0.5 : 0) + (score >= other ? 0.5 : 0)) / (edges * nonEdges);
                }
                const double right = reaching(scores.edges, score);
                const double wrong = reaching(scores.nonEdges, score);
                precision += right / (right + wrong) / edges;
                mostCorrect = std::max(mostCorrect, right + nonEdges - wrong);
            }
            const Measures found = measured(scores);
            VERIFY_NEAR(areaUnderRoc(scores), auc, 1e-12);
            VERIFY_NEAR(area(found.roc), auc, 1e-6);
            VERIFY_NEAR(found.metrics.at("average_precision"), precision, 1e-12);
            VERIFY_NEAR(found.metrics.at("accuracy"), mostCorrect / (edges + nonEdges), 1e-12);
        }
    }

    void precisionFollowsAHyperbolaThroughATie() {
        // After 100 sure edges, each further edge brings 9 non-edges.
        Scores scores{std::vector(100, 1.0), std::vector(900, 0.0)};
        scores.edges.resize(200, 0.0);
        const Curve curve = measured(scores).precisionRecall;
        VERIFY_NEAR(area(curve), 0.5 + (10 + 9 * std::log(11.0)) / 200, 1e-3);
    }

    void thinnedCurvesKeepTheirShapeAndTheCorner() {
        Random random(Key{2});
        const Scores scores = randomScores(random, 40000, 40000, 3.5, 1e-9);
        const Measures found = measured(scores);
        for (const Curve& curve : {found.roc, found.precisionRecall}) {
            QVERIFY(curve.size() <= 500);
            QVERIFY(std::is_sorted(curve.begin(), curve.end(), [](auto a, auto b) { return a.x < b.x; }));
            QCOMPARE(curve.front().x, 0.0F);
            QCOMPARE(curve.back().x, 1.0F);
        }
        VERIFY_NEAR(area(found.roc), found.metrics.at("auc"), 1e-4);
        VERIFY_NEAR(area(found.precisionRecall), found.metrics.at("average_precision"), 1e-4);
        QVERIFY(std::count_if(found.roc.begin(), found.roc.end(), [](auto p) { return p.x < 0.1 && p.y > 0.9; }) > 200);
    }

    void everyMetricIsDescribed() {
        for (const auto& [id, value] : measured({{1}, {0}}, {1}).metrics) {
            QCOMPARE(std::ranges::count(metricDescriptors(), id == "precision_at_1" ? "precision_at_k" : id,
                                        &Descriptor::id),
                     1);
        }
    }
};

EDGEWISE_TEST(MeasuresTest)
#include "measures_test.moc"
