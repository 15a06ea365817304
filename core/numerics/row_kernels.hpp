// Sums and dot products over listed pairs of rows, on the widest vectors that the processor has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace edgewise {

using RowList = std::span<const std::uint32_t>;

/// One side of a list of pairs. Head h of pair i begins at data + rows[i] * rowStride + h * headStride.
struct PairSide {
    float* data = nullptr;
    RowList rows;
    std::size_t rowStride = 0;
    /// 0 if all heads share the same numbers.
    std::size_t headStride = 0;
};

struct HeadShape {
    std::size_t heads = 1;
    std::size_t width = 0;
};

/// For each pair i and head h, in order: to += factors[i * heads + h] * from.
void addScaledRows(HeadShape shape, const PairSide& to, const PairSide& from, const float* factors);

/// For each pair i and head h: dots[i * heads + h] += left . right.
void addRowDots(HeadShape shape, const PairSide& left, const PairSide& right, float* dots);

inline constexpr std::size_t summedRowWidth = 16;

/// Sets `sum` to the sum of the listed rows of a table of that width.
void sumRows(const double* table, RowList rows, double* sum);

/// x = exp(x), for x <= 0. It stops falling at exp(-30), so that products stay clear of the slow subnormal numbers.
void exponentiate(std::span<float> x);

} // namespace edgewise
