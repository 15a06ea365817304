// Weighted logistic regression on the pairs' scores, each on a roughly logarithmic scale. Trees are flat beyond their
// last split, whereas this model goes on rising, and it needs few examples.
#pragma once

#include "numerics/matrix.hpp"
#include "support/run_context.hpp"

#include <span>
#include <vector>

namespace edgewise {

class SmoothModel {
public:
    /// Each row of `features` has a label, 1 or 0, and a weight.
    SmoothModel(const Matrix& features, std::span<const float> labels, std::span<const float> weights,
                const RunContext& context);

    /// The log-odds of each row.
    [[nodiscard]] std::vector<float> margins(const Matrix& features) const;
    /// By column: twice the loss that the model removed, shared out by the sizes of the coefficients.
    [[nodiscard]] const std::vector<double>& gains() const { return gains_; }

private:
    using Row = Eigen::Array<float, 1, Eigen::Dynamic>;

    /// A score x enters as (asinh(x / unit) - centre) / spread.
    Row units_;
    Row centres_;
    Row spreads_;
    Row coefficients_;
    float intercept_ = 0;
    std::vector<double> gains_;
};

} // namespace edgewise
