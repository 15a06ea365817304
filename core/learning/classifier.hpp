// Binary classifiers that score pairs from their features.
#pragma once

#include "learning/examples.hpp"
#include "support/descriptor.hpp"
#include "support/run_context.hpp"

#include <functional>
#include <vector>

namespace edgewise {

struct FittedClassifier {
    /// One score per row, higher for a likelier edge. Linear models give their margin, never a hard label.
    std::function<std::vector<double>(const Matrix& features)> score;
    /// What fitting chose or found, for the user to see: {"C", "21.5"}.
    Settings details;
};

struct Classifier {
    Descriptor descriptor;
    FittedClassifier (*fit)(const ExampleSource&, const RunContext&) = nullptr;
    /// Roughly how long fitting takes on one core.
    double (*roughSeconds)(double rows, double features) = nullptr;
};

/// lr, lr-cv, decision-tree, linear-svm.
const std::vector<Classifier>& classifiers();

} // namespace edgewise
