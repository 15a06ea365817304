// The summed log-loss of a set of examples, with its first and second derivatives.
#pragma once

#include "learning/linear_model.hpp"
#include "numerics/logistic_kernel.hpp"
#include "numerics/vector_table.hpp"

namespace edgewise {

/// Rows `first` up to, but not including, `last`.
struct RowRange {
    Eigen::Index first = 0;
    Eigen::Index last = 0;

    [[nodiscard]] Eigen::Index size() const { return last - first; }
};

/// Block `index` of `count` consecutive blocks. Each is as large as its share of `rows` would be if all rows, from
/// row 0, were dealt out in turn. That evens out the folds, as scikit-learn's StratifiedKFold does.
RowRange block(RowRange rows, int index, int count);

inline constexpr int noFold = -1;

/// The loss at one point. Coefficient 0 is the intercept for centred features, and the others are the weights.
struct LossAtPoint {
    Eigen::VectorXd coefficients;
    /// The rows of this fold do not count.
    int heldOutFold = noFold;

    double loss = 0;
    Eigen::VectorXd gradient;
    /// p(1 - p) for each row.
    std::vector<float> curvatures;
};

/// Keeps the features in the kernel's layout, up to a limit; the rest are made again in each pass, with the same
/// results. Each column is centred, which a free intercept makes up for exactly, so that single precision is spent on
/// differences between rows.
class LogisticLoss {
public:
    static constexpr std::size_t usualKeptBytes = std::size_t{1} << 30;

    /// Each class is cut into `folds` blocks. What the examples refer to must outlive this object.
    LogisticLoss(ExampleSource examples, int folds, int threads, std::size_t keptBytes = usualKeptBytes);

    [[nodiscard]] Eigen::Index rows() const { return examples_.rows(); }
    [[nodiscard]] Eigen::Index coefficientCount() const { return examples_.columns() + 1; }

    /// The best coefficients that have no weights.
    [[nodiscard]] Eigen::VectorXd interceptOnly() const;
    [[nodiscard]] LinearModel model(const Eigen::VectorXd& coefficients) const;

    /// Fills in the loss, gradient and curvatures of up to modelsPerPass points, in one pass over the features.
    void evaluate(std::span<LossAtPoint* const> points) const;

    /// The lower triangle of the Hessian, estimated from at most `sampleSize` rows. Exact if that is all of them.
    [[nodiscard]] Eigen::MatrixXd hessian(const LossAtPoint& point, Eigen::Index sampleSize) const;

private:
    /// Calls visit(chunk, strips) for every chunk of rows, from several threads.
    void forEachRowChunk(const std::function<void(std::size_t chunk, const float* strips)>& visit) const;
    void layOut(std::size_t chunk, float* strips) const;
    [[nodiscard]] std::size_t chunkCount() const;
    [[nodiscard]] std::size_t rowsIn(std::size_t chunk) const;

    ExampleSource examples_;
    int threads_;
    std::size_t paddedRows_;
    std::size_t paddedColumns_;
    Eigen::RowVectorXf centre_;
    std::size_t keptChunks_;
    /// A row for each kept strip.
    VectorTable kept_;
    std::vector<float> signs_;
    std::vector<float> folds_;
    /// How far each row lies from the centre: its squared length once each column has a mean square of 1.
    Eigen::VectorXf leverages_;
};

} // namespace edgewise
