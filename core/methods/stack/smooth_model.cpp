#include "methods/stack/smooth_model.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace edgewise {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The scores say much the same, and this penalty makes the model rest on many of them.
constexpr double ridge = 30;
constexpr int mostSteps = 30;
constexpr int mostHalvings = 20;
constexpr double tolerance = 1e-6;

/// Half the median size of the values that are not zero.
float unitOf(const Matrix& features, Index column) {
    std::vector<float> sizes;
    for (const float value : features.col(column)) {
        if (value != 0) {
            sizes.push_back(std::abs(value));
        }
    }
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle);
    return sizes.empty() ? 1 : std::max(*middle / 2, 1e-20F);
}

struct Fit {
    /// The last is the intercept.
    VectorXd coefficients;
    /// How far the penalised loss fell.
    double progress = 0;
};

/// By Newton's method, from the best intercept. The last column of `x` holds ones.
Fit fitLogistic(const MatrixXd& x, const ArrayXd& y, const ArrayXd& weights, const RunContext& context) {
    const auto lossAt = [&](const VectorXd& beta) {
        const ArrayXd margins = x * beta;
        return (weights * (margins.max(0) + (-margins.abs()).exp().log1p() - y * margins)).sum() +
               ridge / 2 * beta.head(beta.size() - 1).squaredNorm();
    };
    VectorXd penalties = VectorXd::Constant(x.cols(), ridge);
    penalties.tail(1).setZero();
    VectorXd beta = VectorXd::Zero(x.cols());
    // The halves keep it finite if a class is absent.
    beta.tail(1).setConstant(std::log(((weights * y).sum() + 0.5) / ((weights * (1 - y)).sum() + 0.5)));
    const double firstLoss = lossAt(beta);
    double loss = firstLoss;
    for (int step = 0; step < mostSteps; ++step) {
        context.progress(static_cast<double>(step) / mostSteps);
        const ArrayXd p = 1 / (1 + (-(x * beta).array()).exp());
        const VectorXd gradient = x.transpose() * VectorXd(weights * (p - y)) + penalties.cwiseProduct(beta);
        const MatrixXd scaled = x.array().colwise() * ArrayXd((weights * p * (1 - p)).sqrt());
        MatrixXd hessian = scaled.transpose() * scaled;
        hessian.diagonal() += penalties;
        VectorXd change = hessian.ldlt().solve(gradient);
        double lower = lossAt(beta - change);
        for (int halving = 0; halving < mostHalvings && lower >= loss; ++halving) {
            change /= 2;
            lower = lossAt(beta - change);
        }
        if (!std::isfinite(lower) || loss - lower < tolerance * (1 + loss)) {
            break;
        }
        beta -= change;
        loss = lower;
    }
    return {.coefficients = beta, .progress = firstLoss - loss};
}

} // namespace

SmoothModel::SmoothModel(const Matrix& features, std::span<const float> labels, std::span<const float> weights,
                         const RunContext& context)
    : units_(features.cols()), centres_(features.cols()), spreads_(features.cols()) {
    const Index columns = features.cols();
    MatrixXd x = MatrixXd::Ones(features.rows(), columns + 1);
    for (Index j = 0; j < columns; ++j) {
        units_[j] = unitOf(features, j);
        const ArrayXd values = (features.col(j).array() / units_[j]).asinh().cast<double>();
        centres_[j] = static_cast<float>(values.mean());
        // A score that hardly varies is not blown up.
        spreads_[j] = static_cast<float>(std::max(0.01, std::sqrt((values - centres_[j]).square().mean())));
        x.col(j) = (values - centres_[j]) / spreads_[j];
    }
    const auto asDoubles = [](std::span<const float> values) -> ArrayXd {
        return Eigen::ArrayXf::Map(values.data(), std::ssize(values)).cast<double>();
    };
    const Fit fit = fitLogistic(x, asDoubles(labels), asDoubles(weights), context);
    coefficients_ = fit.coefficients.head(columns).transpose().cast<float>();
    intercept_ = static_cast<float>(fit.coefficients[columns]);
    const double total = coefficients_.abs().sum();
    for (const float coefficient : coefficients_) {
        gains_.push_back(total > 0 ? 2 * fit.progress * std::abs(coefficient) / total : 0);
    }
}

std::vector<float> SmoothModel::margins(const Matrix& features) const {
    std::vector<float> all(features.rows());
    for (Index i = 0; i < features.rows(); ++i) {
        all[i] =
            intercept_ + (((features.row(i).array() / units_).asinh() - centres_) / spreads_ * coefficients_).sum();
    }
    return all;
}

} // namespace edgewise
