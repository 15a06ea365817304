// Highway compiles this file once for each instruction set, by including it again.
#include "numerics/logistic_kernel.hpp"

#include <array>
#include <vector>

// Vectors whose size is unknown at compile time cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/logistic_kernel.cpp"
#include <hwy/foreach_target.h>
// The headers below must follow that one.
#include <hwy/aligned_allocator.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edgewise::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, stripRows / 2>;
using Vector = hn::Vec<Floats>;
constexpr Floats floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);

/// One value per model and per row of a tile.
template <std::size_t Models>
using TileValues = std::array<std::array<float, tileRows>, Models>;

/// Brings the next tile into the second-level cache at an even pace, so that memory works while this one is in use.
/// The margins fetch its first half, and the gradients its second.
HWY_INLINE void fetchPart(const float* half, std::size_t valuesDone) {
    __builtin_prefetch(half + valuesDone / 2, 0, 2);
}

/// `weights` holds the models' weights for column 0, then those for column 1, and so on.
template <std::size_t Models>
void findMargins(const float* tile, const float* nextTile, std::size_t columns, const float* weights,
                 TileValues<Models>& margins) {
    for (std::size_t row = 0; row < tileRows; row += 2 * lanes) {
        const float* x = tile + (row / stripRows) * stripRows * columns + row % stripRows;
        Vector low[Models];
        Vector high[Models];
        for (std::size_t k = 0; k < Models; ++k) {
            low[k] = high[k] = hn::Zero(floats);
        }
        for (std::size_t j = 0; j < columns; ++j, x += stripRows) {
            fetchPart(nextTile, row * columns + 2 * j * lanes);
            const Vector xLow = hn::LoadU(floats, x);
            const Vector xHigh = hn::LoadU(floats, x + lanes);
            for (std::size_t k = 0; k < Models; ++k) {
                const Vector weight = hn::Set(floats, weights[j * Models + k]);
                low[k] = hn::MulAdd(weight, xLow, low[k]);
                high[k] = hn::MulAdd(weight, xHigh, high[k]);
            }
        }
        for (std::size_t k = 0; k < Models; ++k) {
            hn::StoreU(low[k], floats, &margins[k][row]);
            hn::StoreU(high[k], floats, &margins[k][row + lanes]);
        }
    }
}

/// Replaces each margin by the derivative of its row's loss, and returns the tile's loss. With z = sign * margin, that
/// loss is max(-z, 0) + log(1 + exp(-|z|)). The logarithms are merged into one, of the product.
double marginsToResiduals(const LogisticRows& rows, std::size_t first, const LogisticModel& model, float* values) {
    const Vector zero = hn::Zero(floats);
    const Vector one = hn::Set(floats, 1);
    // Further out, a row's loss is below 1e-21, and products would reach the slow subnormal numbers.
    const Vector farthest = hn::Set(floats, 50);
    Vector linear = zero;
    Vector productLessOne = zero;
    Vector logarithms = zero;
    for (std::size_t i = 0; i < tileRows; i += lanes) {
        const auto heldOut = hn::Eq(hn::LoadU(floats, rows.folds + first + i), hn::Set(floats, model.heldOutFold));
        const Vector sign = hn::IfThenZeroElse(heldOut, hn::LoadU(floats, rows.signs + first + i));
        const Vector z = hn::Mul(sign, hn::LoadU(floats, values + i));
        const Vector odds = hn::Mul(hn::Abs(sign), hn::Exp(floats, hn::Neg(hn::Min(hn::Abs(z), farthest))));
        const Vector larger = hn::Div(one, hn::Add(one, odds));
        const Vector smaller = hn::Mul(odds, larger);
        hn::StoreU(hn::Mul(hn::Neg(sign), hn::IfThenElse(hn::Lt(z, zero), larger, smaller)), floats, values + i);
        hn::StoreU(hn::Mul(smaller, larger), floats, model.curvatures + first + i);
        linear = hn::Sub(linear, hn::Min(z, zero));
        productLessOne = hn::MulAdd(productLessOne, odds, hn::Add(productLessOne, odds));
        // Each factor is at most 2, so the product must be emptied before it has 128 of them.
        if ((i + lanes) % std::min(tileRows, 32 * lanes) == 0) {
            logarithms = hn::Add(logarithms, hn::Log1p(floats, productLessOne));
            productLessOne = zero;
        }
    }
    return hn::GetLane(hn::SumOfLanes(floats, hn::Add(linear, logarithms)));
}

/// `sums` holds one vector per column and model.
template <std::size_t Models>
void addGradients(const float* tile, const float* nextTile, std::size_t columns, const TileValues<Models>& residuals,
                  float* sums) {
    for (std::size_t j = 0; j < columns; j += 2, sums += 2 * Models * lanes) {
        Vector left[Models];
        Vector right[Models];
        for (std::size_t k = 0; k < Models; ++k) {
            left[k] = hn::Load(floats, sums + k * lanes);
            right[k] = hn::Load(floats, sums + (Models + k) * lanes);
        }
#pragma GCC unroll 1
        for (std::size_t row = 0; row < tileRows; row += lanes) {
            const float* x = tile + ((row / stripRows) * columns + j) * stripRows + row % stripRows;
            fetchPart(nextTile + tileRows * columns / 2, j * tileRows + 2 * row);
            const Vector xLeft = hn::LoadU(floats, x);
            const Vector xRight = hn::LoadU(floats, x + stripRows);
            for (std::size_t k = 0; k < Models; ++k) {
                const Vector residual = hn::LoadU(floats, &residuals[k][row]);
                left[k] = hn::MulAdd(residual, xLeft, left[k]);
                right[k] = hn::MulAdd(residual, xRight, right[k]);
            }
        }
        for (std::size_t k = 0; k < Models; ++k) {
            hn::Store(left[k], floats, sums + k * lanes);
            hn::Store(right[k], floats, sums + (Models + k) * lanes);
        }
    }
}

template <std::size_t Models>
void evaluateTogether(const LogisticRows& rows, std::span<const LogisticModel> models) {
    if constexpr (Models > 1) {
        if (models.size() < Models) {
            evaluateTogether<Models - 1>(rows, models);
            return;
        }
    }
    const std::size_t columns = rows.columns;
    std::vector<float> weights(columns * Models);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = models[i % Models].weights[i / Models];
    }
    const auto sums = hwy::AllocateAligned<float>(weights.size() * lanes);
    std::fill_n(sums.get(), weights.size() * lanes, 0.0F);
    std::array<double, Models> losses{};
    HWY_ALIGN TileValues<Models> values;

    for (std::size_t first = 0; first < rows.rows; first += tileRows) {
        const float* tile = rows.strips + first * columns;
        const float* nextTile = first + tileRows < rows.rows ? tile + tileRows * columns : tile;
        findMargins<Models>(tile, nextTile, columns, weights.data(), values);
        for (std::size_t k = 0; k < Models; ++k) {
            losses[k] += marginsToResiduals(rows, first, models[k], values[k].data());
        }
        addGradients<Models>(tile, nextTile, columns, values, sums.get());
    }

    for (std::size_t k = 0; k < Models; ++k) {
        for (std::size_t j = 0; j < columns; ++j) {
            models[k].sums[j] = hn::GetLane(hn::SumOfLanes(floats, hn::Load(floats, &sums[(j * Models + k) * lanes])));
        }
        models[k].sums[columns] = losses[k];
    }
}

void evaluate(const LogisticRows& rows, std::span<const LogisticModel> models) {
    evaluateTogether<modelsPerPass>(rows, models);
}

/// Transposes a square of as many rows as a vector has lanes, less the centre, into a strip. Taking the even lanes
/// apart from the odd ones does it, once for each bit of a lane's number.
template <typename Tag>
HWY_INLINE void transposeSquare(Tag tag, const float* rows, std::size_t stride, const float* centre, float* strip) {
    constexpr std::size_t size = hn::MaxLanes(Tag());
    hn::Vec<Tag> square[size];
    for (std::size_t i = 0; i < size; ++i) {
        square[i] = hn::Sub(hn::LoadU(tag, rows + i * stride), hn::LoadU(tag, centre));
    }
    if constexpr (size > 1) {
        for (std::size_t bit = 1; bit < size; bit *= 2) {
            hn::Vec<Tag> parted[size];
            for (std::size_t i = 0; i < size / 2; ++i) {
                parted[i] = ConcatEven(tag, square[2 * i + 1], square[2 * i]);
                parted[size / 2 + i] = ConcatOdd(tag, square[2 * i + 1], square[2 * i]);
            }
            for (std::size_t i = 0; i < size; ++i) {
                square[i] = parted[i];
            }
        }
    }
    for (std::size_t j = 0; j < size; ++j) {
        hn::StoreU(square[j], tag, strip + j * stripRows);
    }
}

void layOut(const float* rows, std::size_t count, std::span<const float> centre, float* tile) {
    const std::size_t features = centre.size();
    const std::size_t columns = (features + 2) / 2 * 2;
    for (std::size_t first = 0; first < tileRows; first += lanes) {
        float* const strip = tile + (first / stripRows) * stripRows * columns + first % stripRows;
        const std::size_t squared = first + lanes <= count ? features / lanes * lanes : 0;
        for (std::size_t j = 0; j < squared; j += lanes) {
            transposeSquare(floats, rows + first * features + j, features, &centre[j], strip + (1 + j) * stripRows);
        }
        for (std::size_t i = 0; i < lanes; ++i) {
            const bool real = first + i < count;
            strip[i] = real ? 1 : 0;
            for (std::size_t j = squared; j + 1 < columns; ++j) {
                strip[(1 + j) * stripRows + i] =
                    real && j < features ? rows[(first + i) * features + j] - centre[j] : 0;
            }
        }
    }
}

void multiplyRows(const float* rows, std::span<const double> weights, std::span<double> products) {
    const hn::ScalableTag<double> doubles;
    const hn::Rebind<float, decltype(doubles)> halves;
    const std::size_t width = hn::Lanes(doubles);
    for (double& product : products) {
        auto even = hn::Zero(doubles);
        auto odd = hn::Zero(doubles);
        std::size_t j = 0;
        for (; j + 2 * width <= weights.size(); j += 2 * width) {
            const std::size_t k = j + width;
            even =
                hn::MulAdd(hn::PromoteTo(doubles, hn::LoadU(halves, rows + j)), hn::LoadU(doubles, &weights[j]), even);
            odd = hn::MulAdd(hn::PromoteTo(doubles, hn::LoadU(halves, rows + k)), hn::LoadU(doubles, &weights[k]), odd);
        }
        double sum = hn::GetLane(hn::SumOfLanes(doubles, hn::Add(even, odd)));
        for (; j < weights.size(); ++j) {
            sum += rows[j] * weights[j];
        }
        product = sum;
        rows += weights.size();
    }
}

} // namespace
} // namespace edgewise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgewise {

HWY_EXPORT(evaluate);
HWY_EXPORT(layOut);
HWY_EXPORT(multiplyRows);

void layOutTile(const float* rows, std::size_t count, std::span<const float> centre, float* tile) {
    HWY_DYNAMIC_DISPATCH(layOut)(rows, count, centre, tile);
}

void evaluateLogistic(const LogisticRows& rows, std::span<const LogisticModel> models) {
    HWY_DYNAMIC_DISPATCH(evaluate)(rows, models);
}

void rowProducts(const float* rows, std::span<const double> weights, std::span<double> products) {
    HWY_DYNAMIC_DISPATCH(multiplyRows)(rows, weights, products);
}

} // namespace edgewise
#endif
