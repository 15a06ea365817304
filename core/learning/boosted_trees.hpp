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
    /// The least sum of weighted curvatures, w p (1 - p), in a leaf.
    double leastInLeaf = 1;
    /// The penalty on the squares of the leaves' values.
    double ridge = 1;
};

class BoostedTrees {
public:
    /// Minimises the logistic loss. Each row of `features` has a label, 1 or 0. It may also have a weight, and an
    /// offset: the log-odds by another model, which the trees then correct.
    BoostedTrees(const Matrix& features, std::span<const float> labels, BoostingSettings settings,
                 const RunContext& context, std::span<const float> weights = {}, std::span<const float> offsets = {});

    /// The log-odds of each row, for classes mixed as in training, without its offset.
    [[nodiscard]] std::vector<double> margins(const Matrix& features, const RunContext& context) const;
    /// By column: about twice the loss that its splits removed.
    [[nodiscard]] std::vector<double> gains() const;

private:
    std::unique_ptr<void, int (*)(void*)> booster_;
    Eigen::Index columns_;
};

} // namespace edgewise
