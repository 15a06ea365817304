// What logistic regression and the linear SVM both produce.
#pragma once

#include "learning/classifier.hpp"

namespace edgewise {

/// The margin of features x is weights . x + intercept.
struct LinearModel {
    Eigen::VectorXd weights;
    double intercept = 0;
};

/// Whether there are so many more features than rows that fitInRowSpan() saves work.
constexpr bool isWide(Eigen::Index rows, Eigen::Index columns) {
    return 4 * columns > 5 * rows;
}

/// Calls `fit` on the examples or, if they are wide, on their coordinates in an orthonormal basis of the rows' span.
/// The problem is the same, since penalised weights gain nothing by leaving that span.
LinearModel fitInRowSpan(const Examples& examples, const std::function<LinearModel(const Examples&)>& fit);

FittedClassifier scoringByMargin(LinearModel model, Settings details = {});

} // namespace edgewise
