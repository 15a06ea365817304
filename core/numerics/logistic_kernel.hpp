// The inner loops of logistic regression, on the widest vectors that the processor has.
#pragma once

#include <cstddef>
#include <span>

namespace edgewise {

/// Features are stored in strips of this many rows, each strip column by column, so that vectors run along rows and
/// are full however few columns there are.
inline constexpr std::size_t stripRows = 32;
/// A tile's strips are used for margins and again for gradients while they are in cache.
inline constexpr std::size_t tileRows = 4 * stripRows;
/// So many models' sums fit in registers together.
inline constexpr std::size_t modelsPerPass = 5;

/// Whole tiles of rows.
struct LogisticRows {
    const float* strips = nullptr;
    /// Per row: 1 or -1 for its class, 0 for padding.
    const float* signs = nullptr;
    /// Per row: the number of its fold.
    const float* folds = nullptr;
    std::size_t rows = 0;
    /// An even number.
    std::size_t columns = 0;
};

struct LogisticModel {
    /// One per column.
    const float* weights = nullptr;
    /// The rows of this fold do not count.
    float heldOutFold = -1;
    /// Receives the gradient of the summed log-loss, one value per column, and then that sum itself.
    double* sums = nullptr;
    /// Receives p(1 - p) for each row, or 0 if the row does not count.
    float* curvatures = nullptr;
};

/// Fills the strips of a tile from at most so many consecutive rows: a column of ones, the features less `centre`, and
/// zeros to make the rows and the columns up.
void layOutTile(const float* rows, std::size_t count, std::span<const float> centre, float* tile);

/// Evaluates 1 to modelsPerPass models in one pass over the rows. It adds in single precision: give it a few thousand
/// rows at a time. A model's results do not depend on the others.
void evaluateLogistic(const LogisticRows& rows, std::span<const LogisticModel> models);

/// The dot product of `weights` with each of the consecutive rows at `rows`, in double precision. Equal rows give
/// equal results wherever they stand, which BLAS does not promise and fair ties need.
void rowProducts(const float* rows, std::span<const double> weights, std::span<double> products);

} // namespace edgewise
