#include "harness/harness.hpp"
#include "learning/linear_svm.hpp"
#include "learning/logistic_loss.hpp"
#include "learning/logistic_regression.hpp"
#include "learning/pair_operator.hpp"
#include "metrics/measures.hpp"

#include <hwy/targets.h>

#include <map>
#include <set>

using namespace edgewise;
using Eigen::Index;
using Eigen::VectorXd;

namespace {

/// Data that another program can rebuild from its formula.
Examples formulaExamples() {
    Examples examples{Matrix(83, 3), 37};
    for (int i = 0; i < 83; ++i) {
        for (int j = 0; j < 3; ++j) {
            examples.features(i, j) =
                static_cast<float>(std::sin((i * i + 1.0) * (j + 1)) * (j + 1) + (i < 37 ? 0.4 : 0));
        }
    }
    return examples;
}

/// Standard normal features, with the edges moved by `shift` in every column.
Examples normalExamples(Index edges, Index nonEdges, Index columns, double shift) {
    Random random(Key{7});
    Examples examples{Matrix(edges + nonEdges, columns), edges};
    for (Index i = 0; i < examples.features.size(); ++i) {
        examples.features.data()[i] = static_cast<float>(random.normal() + (i < edges * columns ? shift : 0));
    }
    return examples;
}

const std::map<std::string, Examples>& awkwardExamples() {
    static const auto cases = [] {
        std::map<std::string, Examples> all;
        const Examples plain = normalExamples(1100, 1900, 6, 0.4);
        const auto variant = [&](const std::string& name) -> Matrix& { return (all[name] = plain).features; };
        variant("plain");
        variant("tiny") *= 1e-5F;
        variant("huge") *= 1e8F;
        variant("far from zero").array() += 1000;
        variant("all constant").setConstant(3);
        variant("a zero column").col(1).setZero();
        variant("a constant column").col(1).setConstant(1e6F);
        variant("a million beside fractions").col(0) = (plain.features.col(0).array() * 3 + 6).exp();
        variant("heavy tails") = plain.features.array().pow(7) * 1e-3F;
        variant("duplicate columns").leftCols(2) = 1e5F * plain.features.col(0).replicate(1, 2);
        variant("collinear columns").col(0) = plain.features.col(1) + 3 * plain.features.col(2);
        all["separable"] = normalExamples(300, 300, 4, 10);
        all["separable and large"] = {all["separable"].features * 1e4F, 300};
        all["more columns than rows"] = normalExamples(20, 25, 1500, 0.05);
        const Matrix latent = normalExamples(70, 70, 8, 0.2).features;
        all["wide and of low rank"] = {(latent * normalExamples(4, 4, 700, 0).features).array().square(), 70};
        all["square"] = normalExamples(60, 60, 120, 0.1);
        all["rare edges"] = normalExamples(6, 3000, 3, 1);
        all["one of each"] = normalExamples(1, 1, 2, 1);
        return all;
    }();
    return cases;
}

/// With `edgeMultiple` 5, only those whose folds are plain fifths.
void addAwkwardRows(Index edgeMultiple = 1) {
    QTest::addColumn<QString>("name");
    for (const auto& entry : awkwardExamples()) {
        if (entry.second.edgeCount % edgeMultiple == 0) {
            QTest::newRow(entry.first.c_str()) << QString::fromStdString(entry.first);
        }
    }
}

void addClassifierRows() {
    QTest::addColumn<QString>("id");
    for (const Classifier& classifier : classifiers()) {
        QTest::newRow(classifier.descriptor.id.c_str()) << QString::fromStdString(classifier.descriptor.id);
    }
}

FittedClassifier fit(const QString& id, const Examples& examples, RunSettings settings = {}, std::uint64_t seed = 0) {
    return findComponent(classifiers(), "classifier", id.toStdString())
        .fit(examples, RunContext(Key{seed}, std::move(settings)));
}

/// The gradient of the objective is a sum that cancels at the optimum. This is the largest ratio, over its components,
/// of that sum to the sum of its terms' sizes. `slope` is the derivative of C times the loss by sign * margin.
double gradientImbalance(const Examples& examples, const LinearModel& model, double interceptPenalty,
                         const std::function<double(double)>& slope) {
    VectorXd sums(model.weights.size() + 1);
    sums << model.weights, interceptPenalty * model.intercept;
    VectorXd sizes = sums.cwiseAbs().array() + 1e-10;
    for (Index i = 0; i < examples.features.rows(); ++i) {
        const double sign = i < examples.edgeCount ? 1 : -1;
        VectorXd x(sums.size());
        x << examples.features.row(i).transpose().cast<double>(), 1;
        x *= sign * slope(sign * (x.head(model.weights.size()).dot(model.weights) + model.intercept));
        sums += x;
        sizes += x.cwiseAbs();
    }
    return sums.cwiseAbs().cwiseQuotient(sizes).maxCoeff();
}

double logisticImbalance(const Examples& examples, const LinearModel& model, double c) {
    return gradientImbalance(examples, model, 0, [c](double z) { return -c / (1 + std::exp(z)); });
}

struct Notes {
    std::string text;
    RunContext context = RunContext().noting([this](const std::string& note) { text += note; });
};

} // namespace

class ClassifierTest : public QObject {
    Q_OBJECT

private slots:
    void operatorsCombineComponentByComponent() {
        const Matrix vectors{{1, -2}, {9, 9}, {4, 6}};
        const std::vector<Pair> pairs{{0, 2}, {2, 0}};
        const std::map<std::string, Matrix> expected{{"average", Matrix{{2.5, 2}}},
                                                     {"hadamard", Matrix{{4, -12}}},
                                                     {"weighted-l1", Matrix{{3, 8}}},
                                                     {"weighted-l2", Matrix{{9, 64}}}};
        QCOMPARE(pairOperators().size(), expected.size());
        for (const PairOperator& pairOperator : pairOperators()) {
            QVERIFY(pairOperator.apply(vectors, pairs) == expected.at(pairOperator.descriptor.id).replicate(2, 1));
        }
    }

    // The three sets of figures below are from scikit-learn, at a tolerance of 1e-12 or less.
    void logisticRegressionMatchesScikitLearnOnEveryInstructionSet() {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const LinearModel model = fitLogistic(formulaExamples(), 1, RunContext());
            const double margin = scoringByMargin({VectorXd::LinSpaced(19, 1, 19), 2}).score(Matrix::Ones(1, 19))[0];
            hwy::SetSupportedTargetsForTest(0);
            VERIFY_NEAR((model.weights - Eigen::Vector3d(0.65607865, 0.28449830, 0.17900933)).norm(), 0, 2e-6);
            VERIFY_NEAR(model.intercept, -0.57356942, 2e-6);
            QCOMPARE(margin, 192.0);
        }
    }

    void featuresThatAreMadeAgainGiveTheSameLossAsThoseThatAreKept() {
        const Examples examples = normalExamples(6000, 7001, 21, 0.5);
        const auto evaluated = [&](std::size_t keptBytes, int threads) {
            const LogisticLoss loss(examples, 5, threads, keptBytes);
            LossAtPoint point{.coefficients = VectorXd::LinSpaced(22, -0.2, 0.3), .heldOutFold = 2};
            loss.evaluate(std::array{&point});
            return std::tuple(point.loss, point.gradient, loss.hessian(point, 500));
        };
        const auto allKept = evaluated(LogisticLoss::usualKeptBytes, 1);
        QVERIFY(evaluated(0, 1) == allKept);
        QVERIFY(evaluated(400'000, 2) == allKept);
    }

    void logisticRegressionAsksForAFewRowsAtATime() {
        const Examples examples = normalExamples(6000, 7000, 3, 0.5);
        std::size_t most = 0;
        const ExampleSource watched(13'000, 6000, [&](std::span<const Index> rows) {
            most = std::max(most, rows.size());
            return ExampleSource(examples).features(rows);
        });
        QVERIFY(crossValidateLogistic(watched, RunContext()).model.weights.minCoeff() > 0);
        QVERIFY(most <= 256);
    }

    void crossValidationMatchesScikitLearn() {
        const std::vector<double> expected{0.693809524, 0.696984127, 0.70015873,  0.689047619, 0.711746032,
                                           0.691349206, 0.691666667, 0.688809524, 0.688809524, 0.688809524};
        const CrossValidatedLogistic found = crossValidateLogistic(formulaExamples(), RunContext());
        QCOMPARE(found.meanAucs.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            VERIFY_NEAR(found.meanAucs[i], expected[i], 1e-8);
        }
        QCOMPARE(fit("lr-cv", formulaExamples()).details.at("C"), "0.359381");
    }

    void linearSvmMatchesScikitLearn() {
        const LinearModel model = fitLinearSvm(formulaExamples(), RunContext());
        VERIFY_NEAR((model.weights - Eigen::Vector3d(0.31378476, 0.12413349, 0.07783216)).norm(), 0, 1e-6);
        VERIFY_NEAR(model.intercept, -0.25700338, 1e-6);
    }

    void logisticGradientVanishes_data() { addAwkwardRows(); }
    void logisticGradientVanishes() {
        QFETCH(QString, name);
        const Examples& examples = awkwardExamples().at(name.toStdString());
        Notes notes;
        for (const double c : {1e-4, 1.0, 1e4}) {
            VERIFY_NEAR(logisticImbalance(examples, fitLogistic(examples, c, notes.context), c), 0, 1e-4);
        }
        const CrossValidatedLogistic found = crossValidateLogistic(examples, notes.context);
        VERIFY_NEAR(logisticImbalance(examples, found.model, found.chosenC), 0, 1e-4);
        QVERIFY(notes.text.find("converged") == std::string::npos);
    }

    void svmGradientVanishes_data() { addAwkwardRows(); }
    void svmGradientVanishes() {
        QFETCH(QString, name);
        const Examples& examples = awkwardExamples().at(name.toStdString());
        const auto slope = [](double z) { return -2 * std::max(0.0, 1 - z); };
        VERIFY_NEAR(gradientImbalance(examples, fitLinearSvm(examples, RunContext()), 1, slope), 0, 1e-3);
    }

    void foldsSharingPassesScoreAsIfFittedAlone_data() { addAwkwardRows(5); }
    void foldsSharingPassesScoreAsIfFittedAlone() {
        QFETCH(QString, name);
        const Examples& examples = awkwardExamples().at(name.toStdString());
        const Index rows = examples.features.rows();
        const Index edges = examples.edgeCount;
        const CrossValidatedLogistic found = crossValidateLogistic(examples, RunContext());
        for (const std::size_t i : {0, 5, 9}) {
            double mean = 0;
            for (Index fold = 0; fold < 5; ++fold) {
                std::vector<Index> kept;
                for (Index row = 0; row < rows; ++row) {
                    if ((row < edges ? row * 5 / edges : (row - edges) * 5 / (rows - edges)) != fold) {
                        kept.push_back(row);
                    }
                }
                const Examples rest{examples.features(kept, Eigen::all), edges / 5 * 4};
                const auto score = scoringByMargin({fitLogistic(rest, found.cs[i], RunContext()).weights}).score;
                const Index others = (rows - edges) / 5;
                mean += areaUnderRoc({score(examples.features.middleRows(fold * edges / 5, edges / 5)),
                                      score(examples.features.middleRows(edges + fold * others, others))}) /
                        5;
            }
            VERIFY_NEAR(found.meanAucs[i], mean, 2e-5);
        }
    }

    void contradictoryDuplicatesDoNotKeepTheSolverBusy() {
        // Large features of low rank make rounding, not the tolerance, the limit of accuracy.
        const Matrix distinct = awkwardExamples().at("wide and of low rank").features * 100;
        Examples examples{Matrix(150, distinct.cols()), 75};
        examples.features << distinct, distinct.topRows(10);
        std::set<double> passes;
        fit("lr-cv", examples, {.onProgress = [&](double fraction) { passes.insert(fraction); }});
        QVERIFY(passes.size() < 400);
    }

    void equalAucsChooseTheSmallestC() {
        QCOMPARE(fit("lr-cv", awkwardExamples().at("separable")).details.at("C"), "0.0001");
    }

    void aSmallClassGetsFewerFoldsAndANote() {
        Notes three;
        QCOMPARE(crossValidateLogistic(normalExamples(20, 3, 2, 9), three.context).meanAucs.at(0), 1.0);
        QCOMPARE(three.text, "Cross-validation used 3 folds, not 5: there are only 3 training non-edges.");
        Notes one;
        QCOMPARE(crossValidateLogistic(normalExamples(1, 20, 2, 9), one.context).chosenC, 1.0);
        QCOMPARE(one.text, "One training edge is too few to cross-validate, so C is 1.");
    }

    void aTreeCutsMidwayAndScoresByTheShareOfEdges() {
        // Edges at 1, 5, 5 and 9; non-edges at 3 and 5.
        const FittedClassifier tree = fit("decision-tree", {Matrix{{1}, {5}, {5}, {9}, {3}, {5}}, 4});
        const std::vector<double> expected{1, 1, 0, 0, 2.0 / 3, 2.0 / 3, 1};
        QCOMPARE(tree.score(Matrix{{-50}, {2}, {2.1F}, {4}, {4.1F}, {7}, {7.1F}}), expected);
        QCOMPARE(tree.details.at("leaves"), "4");
    }

    void aTreeLearnsExclusiveOrThoughNoFirstCutGains() {
        const Examples examples{Matrix{{0, 1}, {1, 0}, {0, 0}, {1, 1}}, 2};
        QCOMPARE(fit("decision-tree", examples).score(examples.features), (std::vector<double>{1, 1, 0, 0}));
    }

    void aTreePartsNeighbouringFloats() {
        const Examples examples{Matrix{{std::nextafter(1e-9F, 1.0F)}, {1e-9F}}, 1};
        QCOMPARE(fit("decision-tree", examples).score(examples.features), (std::vector<double>{1, 0}));
    }

    void tiedCutsAreEquallyLikely() {
        const Examples twins{Matrix{{1, 1}, {0, 0}}, 1};
        double firstColumn = 0;
        for (std::uint64_t seed = 0; seed < 400; ++seed) {
            firstColumn += fit("decision-tree", twins, {}, seed).score(Matrix{{1, 0}})[0];
        }
        VERIFY_NEAR(firstColumn, 200, 40);
    }

    void aTreeAsDeepAsItsRowsFitsThem() {
        Examples alternating{Matrix(6000, 1), 3000};
        for (int i = 0; i < 6000; ++i) {
            alternating.features(i, 0) = static_cast<float>(i % 3000 * 2 + (i < 3000 ? 0 : 1));
        }
        const FittedClassifier tree = fit("decision-tree", alternating);
        std::vector<double> labels(3000, 1);
        labels.resize(6000);
        QCOMPARE(tree.score(alternating.features), labels);
        QCOMPARE(tree.details.at("depth"), "5999");
    }

    void threadsDoNotChangeScores_data() { addClassifierRows(); }
    void threadsDoNotChangeScores() {
        QFETCH(QString, id);
        const Examples examples = normalExamples(6000, 7000, 12, 0.5);
        QVERIFY(fit(id, examples).score(examples.features) ==
                fit(id, examples, {.threads = 3}).score(examples.features));
    }

    void equalRowsGetEqualScores_data() { addClassifierRows(); }
    void equalRowsGetEqualScores() {
        QFETCH(QString, id);
        const Examples examples = normalExamples(50, 50, 21, 0.3);
        const std::vector<double> scores = fit(id, examples).score(examples.features.row(0).replicate(23, 1));
        QVERIFY(scores == std::vector(23, scores[0]));
    }

    void progressRisesToOneAndCanBeCancelled_data() { addClassifierRows(); }
    void progressRisesToOneAndCanBeCancelled() {
        QFETCH(QString, id);
        std::vector<double> reports;
        fit(id, formulaExamples(), {.onProgress = [&](double fraction) { reports.push_back(fraction); }});
        QVERIFY(std::is_sorted(reports.begin(), reports.end()));
        QCOMPARE(reports.back(), 1.0);

        std::stop_source source;
        const auto stopMidway = [&](double fraction) {
            return fraction > 0.2 && fraction < 1 && source.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 fit(id, formulaExamples(), {.stop = source.get_token(), .onProgress = stopMidway}));
    }
};

EDGEWISE_TEST(ClassifierTest)
#include "classifier_test.moc"
