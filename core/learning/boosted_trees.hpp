// Gradient-boosted decision trees, by XGBoost (Chen and Guestrin 2016).
#pragma once

#include "numerics/matrix.hpp"
#include "support/run_context.hpp"

#include <memory>
#include <span>
#include <vector>

namespace edgewise {

struct BoostingSettings {
    int trees = 100;
    int depth = 6;
    double rate = 0.1;
};

class BoostedTrees {
public:
    /// Minimises the logistic loss. Each row of `features` has a label, 1 or 0.
    BoostedTrees(const Matrix& features, std::span<const float> labels, BoostingSettings settings,
                 const RunContext& context);

    /// The log-odds of each row, for classes mixed as in training.
    [[nodiscard]] std::vector<double> margins(const Matrix& features, const RunContext& context) const;
    /// Each column's share of the loss that all splits removed. All zero if no tree has a split.
    [[nodiscard]] std::vector<double> gainShares() const;

private:
    std::unique_ptr<void, int (*)(void*)> booster_;
    Eigen::Index columns_;
};

} // namespace edgewise
