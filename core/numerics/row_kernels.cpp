// Highway compiles this file once for each instruction set, by including it again.
#include "numerics/row_kernels.hpp"

// Vectors whose size is unknown at compile time cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/row_kernels.cpp"
#include <hwy/foreach_target.h>
// The headers below must follow that one.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edgewise::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::CappedTag<float, 16>;
using Medium = hn::CappedTag<float, 8>;
using Single = hn::CappedTag<float, 1>;

/// This and the next two handle the whole vectors from `j` on, and return where they end.
template <typename Tag>
HWY_INLINE std::size_t addScaled(Tag tag, std::size_t j, std::size_t width, float factor, const float* from,
                                 float* to) {
    for (; j + hn::Lanes(tag) <= width; j += hn::Lanes(tag)) {
        hn::StoreU(hn::MulAdd(hn::Set(tag, factor), hn::LoadU(tag, from + j), hn::LoadU(tag, to + j)), tag, to + j);
    }
    return j;
}

template <typename Tag>
HWY_INLINE std::size_t addDot(Tag tag, std::size_t j, std::size_t width, const float* left, const float* right,
                              float& dot) {
    if (j + hn::Lanes(tag) > width) {
        return j;
    }
    auto sum = hn::Zero(tag);
    for (; j + hn::Lanes(tag) <= width; j += hn::Lanes(tag)) {
        sum = hn::MulAdd(hn::LoadU(tag, left + j), hn::LoadU(tag, right + j), sum);
    }
    dot += hn::GetLane(hn::SumOfLanes(tag, sum));
    return j;
}

template <typename Tag>
HWY_INLINE std::size_t storeExponentials(Tag tag, std::size_t j, std::span<float> x) {
    for (; j + hn::Lanes(tag) <= x.size(); j += hn::Lanes(tag)) {
        hn::StoreU(hn::Exp(tag, hn::Max(hn::LoadU(tag, &x[j]), hn::Set(tag, -30))), tag, &x[j]);
    }
    return j;
}

/// Calls visit(index, first, second) for each head of each pair. Its arguments are copies, which stores cannot alias.
template <typename Visit>
HWY_INLINE void forEachHead(std::size_t heads, PairSide first, PairSide second, Visit visit) {
    for (std::size_t i = 0; i < first.rows.size(); ++i) {
        float* a = first.data + first.rows[i] * first.rowStride;
        float* b = second.data + second.rows[i] * second.rowStride;
        for (std::size_t h = 0; h < heads; ++h, a += first.headStride, b += second.headStride) {
            visit(i * heads + h, a, b);
        }
    }
}

void scaledRows(HeadShape shape, const PairSide& to, const PairSide& from, const float* factors) {
    forEachHead(shape.heads, to, from, [=](std::size_t index, float* sum, const float* term) HWY_ATTR {
        const float factor = factors[index];
        if (factor != 0) {
            std::size_t j = addScaled(Wide(), 0, shape.width, factor, term, sum);
            j = addScaled(Medium(), j, shape.width, factor, term, sum);
            j = addScaled(hn::CappedTag<float, 2>(), j, shape.width, factor, term, sum);
            addScaled(Single(), j, shape.width, factor, term, sum);
        }
    });
}

void rowDots(HeadShape shape, const PairSide& left, const PairSide& right, float* dots) {
    forEachHead(shape.heads, left, right, [=](std::size_t index, const float* a, const float* b) HWY_ATTR {
        float dot = 0;
        std::size_t j = addDot(Wide(), 0, shape.width, a, b, dot);
        for (j = addDot(Medium(), j, shape.width, a, b, dot); j < shape.width; ++j) {
            dot += a[j] * b[j];
        }
        dots[index] += dot;
    });
}

void rowSum(const double* table, RowList rows, double* sum) {
    const hn::CappedTag<double, 8> doubles;
    constexpr std::size_t lanes = hn::MaxLanes(doubles);
    constexpr std::size_t vectors = summedRowWidth / lanes;
    hn::Vec<decltype(doubles)> sums[vectors];
#pragma GCC unroll 16 // or GCC keeps the sums in memory, and clears that slowly
    for (auto& vector : sums) {
        vector = hn::Zero(doubles);
    }
    const auto part = [&](std::size_t k, std::size_t i)
                          HWY_ATTR { return hn::LoadU(doubles, table + rows[k] * summedRowWidth + i * lanes); };
    // Two rows at a time halve the chain of additions.
    for (std::size_t k = 0; k + 1 < rows.size(); k += 2) {
        for (std::size_t i = 0; i < vectors; ++i) {
            sums[i] = hn::Add(sums[i], hn::Add(part(k, i), part(k + 1, i)));
        }
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < vectors; ++i) {
        hn::StoreU(rows.size() % 2 == 0 ? sums[i] : hn::Add(sums[i], part(rows.size() - 1, i)), doubles,
                   sum + i * lanes);
    }
}

void exponentials(std::span<float> x) {
    storeExponentials(Single(), storeExponentials(Wide(), 0, x), x);
}

} // namespace
} // namespace edgewise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgewise {

HWY_EXPORT(scaledRows);
HWY_EXPORT(rowDots);
HWY_EXPORT(rowSum);
HWY_EXPORT(exponentials);

void sumRows(const double* table, RowList rows, double* sum) {
    HWY_DYNAMIC_DISPATCH(rowSum)(table, rows, sum);
}

void addScaledRows(HeadShape shape, const PairSide& to, const PairSide& from, const float* factors) {
    HWY_DYNAMIC_DISPATCH(scaledRows)(shape, to, from, factors);
}

void addRowDots(HeadShape shape, const PairSide& left, const PairSide& right, float* dots) {
    HWY_DYNAMIC_DISPATCH(rowDots)(shape, left, right, dots);
}

void exponentiate(std::span<float> x) {
    HWY_DYNAMIC_DISPATCH(exponentials)(x);
}

} // namespace edgewise
#endif
