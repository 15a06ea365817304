// Logistic regression: minimises w.w / 2 + C * (the sum of log-losses), with an intercept that is not penalised.
#pragma once

#include "learning/linear_model.hpp"

namespace edgewise {

LinearModel fitLogistic(const ExampleSource& examples, double c, const RunContext& context);

struct CrossValidatedLogistic {
    /// Ten values from 1e-4 to 1e4, evenly spaced in their logarithm.
    std::vector<double> cs;
    /// For each C, the mean AUC of the held-out folds. Empty if a class has one example, and so cannot be cut.
    std::vector<double> meanAucs;
    /// The smallest C with the best mean AUC; without folds, 1.
    double chosenC = 1;
    /// Fitted to all examples.
    LinearModel model;
};

/// Each class is cut into five consecutive blocks, or as many as the smaller class has examples.
CrossValidatedLogistic crossValidateLogistic(const ExampleSource& examples, const RunContext& context);

} // namespace edgewise
