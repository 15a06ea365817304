#include "benchmarks/limits.hpp"

#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "benchmarks/limits.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edgewise::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);

double arithmetic() {
    constexpr int rounds = 2'000'000;
    constexpr int chains = 12;
    volatile float unknown = 0.5F;
    const auto half = hn::Set(floats, unknown);
    hn::Vec<decltype(floats)> sums[chains];
    for (auto& sum : sums) {
        sum = hn::Set(floats, unknown);
    }
    for (int round = 0; round < rounds; ++round) {
        for (auto& sum : sums) {
            sum = hn::MulAdd(sum, half, half);
        }
    }
    for (const auto& sum : sums) {
        unknown = hn::GetLane(hn::SumOfLanes(floats, sum));
    }
    return 2.0 * lanes * chains * rounds;
}

void change(VectorTable& table, std::span<const std::uint32_t> rows) {
    const std::size_t width = table.width();
    for (std::size_t k = 0; k < rows.size(); ++k) {
        prefetchRow(table.row(rows[std::min(k + 12, rows.size() - 1)]), width);
        float* const row = table.row(rows[k]);
        for (std::size_t i = 0; i < width; i += lanes) {
            hn::Store(hn::Add(hn::Load(floats, row + i), hn::Set(floats, 1)), floats, row + i);
        }
    }
}

float read(const VectorTable& table, std::size_t rows) {
    const float* const values = table.row(0);
    auto sum = hn::Zero(floats);
    for (std::size_t i = 0; i < rows * table.width(); i += VectorTable::floatsPerLine) {
        sum = hn::Add(sum, hn::Load(floats, values + i));
    }
    return hn::GetLane(hn::SumOfLanes(floats, sum));
}

} // namespace
} // namespace edgewise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgewise {

HWY_EXPORT(arithmetic);
HWY_EXPORT(change);
HWY_EXPORT(read);

double multiplyAndAdd() {
    return HWY_DYNAMIC_DISPATCH(arithmetic)();
}

void changeRows(VectorTable& table, std::span<const std::uint32_t> rows) {
    HWY_DYNAMIC_DISPATCH(change)(table, rows);
}

float readRows(const VectorTable& table, std::size_t rows) {
    return HWY_DYNAMIC_DISPATCH(read)(table, rows);
}

} // namespace edgewise
#endif
