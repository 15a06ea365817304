#include "learning/classifier.hpp"

#include "learning/decision_tree.hpp"
#include "learning/linear_svm.hpp"
#include "learning/logistic_regression.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

FittedClassifier plainLogistic(const ExampleSource& examples, const RunContext& context) {
    return scoringByMargin(fitLogistic(examples, 1, context));
}

FittedClassifier crossValidatedLogistic(const ExampleSource& examples, const RunContext& context) {
    CrossValidatedLogistic found = crossValidateLogistic(examples, context);
    return scoringByMargin(std::move(found.model), {{"C", fmt::format("{:g}", found.chosenC)}});
}

FittedClassifier decisionTree(const ExampleSource& examples, const RunContext& context) {
    return fitDecisionTree(examples.all(), context);
}

FittedClassifier linearSvm(const ExampleSource& examples, const RunContext& context) {
    return scoringByMargin(fitLinearSvm(examples.all(), context));
}

/// Passes over all the features, and dense algebra on a sample of the rows.
double roughLinearSeconds(double rows, double features, double perValue, double perProduct) {
    const double columns = std::min(features, rows);
    return perValue * rows * (columns + 15) + perProduct * columns * columns * std::min(rows, 3000 + 12 * columns);
}

} // namespace

const std::vector<Classifier>& classifiers() {
    static const std::vector<Classifier> all{
        {{.id = "lr",
          .title = "Logistic regression",
          .family = "linear",
          .explanation = "Scores a pair by a weighted sum of its features, with the weights that make the training "
                         "labels most likely. A penalty of fixed strength (C = 1) keeps the weights small.",
          .citation = "Cox 1958"},
         plainLogistic,
         [](double rows, double features) { return roughLinearSeconds(rows, features, 1e-8, 5e-11); }},
        {{.id = "lr-cv",
          .title = "Cross-validated logistic regression",
          .family = "linear",
          .explanation = "Logistic regression that tries ten strengths of its penalty, judging each on five held-out "
                         "parts of the training pairs. It therefore suits features of any scale.",
          .citation = "Cox 1958; Stone 1974"},
         crossValidatedLogistic,
         [](double rows, double features) { return roughLinearSeconds(rows, features, 5e-8, 1.2e-9); }},
        {{.id = "decision-tree",
          .title = "Decision tree",
          .family = "tree",
          .explanation =
              "Asks one yes-or-no question about a feature after another, until the training pairs that "
              "remain are all edges or all non-edges. Its scores are nearly all 0 or 1, so it ranks coarsely.",
          .citation = "Breiman, Friedman, Olshen and Stone 1984"},
         decisionTree,
         [](double rows, double features) { return 1.3e-7 * rows * (features + 3); }},
        {{.id = "linear-svm",
          .title = "Linear SVM",
          .family = "linear",
          .explanation = "Looks for the plane that separates edges from non-edges by the widest margin, at a price "
                         "for each pair that intrudes. A pair's score says how far it lies on the side of the edges.",
          .citation = "Cortes and Vapnik 1995; Fan, Chang, Hsieh, Wang and Lin 2008"},
         linearSvm,
         [](double rows, double features) { return roughLinearSeconds(rows, features, 1.5e-7, 3e-10); }},
    };
    return all;
}

} // namespace edgewise
