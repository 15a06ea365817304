// What the kernels of sampled gradient steps share. Only their source files include it, once per instruction set.
#if defined(EDGEWISE_STEP_GAINS) == defined(HWY_TARGET_TOGGLE)
#ifdef EDGEWISE_STEP_GAINS
#undef EDGEWISE_STEP_GAINS
#else
#define EDGEWISE_STEP_GAINS
#endif

#include "numerics/skip_gram_kernel.hpp"
#include "numerics/vector_table.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edgewise::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr std::size_t floatsPerLine = VectorTable::floatsPerLine;

/// Runs along a row.
inline constexpr hn::CappedTag<float, floatsPerLine> wide;
using Wide = hn::Vec<decltype(wide)>;
inline constexpr std::size_t wideLanes = hn::MaxLanes(wide);

/// Has a lane for each of a few steps.
inline constexpr hn::CappedTag<float, 8> narrow;
using Narrow = hn::Vec<decltype(narrow)>;
inline constexpr std::size_t narrowLanes = hn::MaxLanes(narrow);

/// Adds halves until the vector is narrow.
template <typename Tag>
HWY_INLINE Narrow folded(Tag, hn::Vec<Tag> vector) {
    if constexpr (hn::MaxLanes(Tag()) == narrowLanes) {
        return vector;
    } else {
        const hn::Half<Tag> half;
        return folded(half, hn::Add(LowerHalf(half, vector), UpperHalf(half, vector)));
    }
}

/// Lane k is the sum of the lanes of vectors[k], for k < count. Only the last level crosses the blocks of four lanes,
/// since that is slow.
template <std::size_t count, std::size_t lanes = narrowLanes, typename Vector>
HWY_INLINE Vector laneSums(const Vector* vectors) {
    if constexpr (lanes == 1) {
        return *vectors;
    } else {
        constexpr std::size_t half = lanes / 2;
        const Vector low = laneSums<std::min(count, half), half>(vectors);
        Vector high = low;
        if constexpr (count > half) {
            high = laneSums<count - half, half>(vectors + half);
        }
        if constexpr (half == 4) {
            return hn::Add(ConcatLowerLower(narrow, high, low), ConcatUpperUpper(narrow, high, low));
        } else {
            const hn::Repartition<hwy::UnsignedFromSize<half * sizeof(float)>, hn::DFromV<Vector>> groups;
            const auto first = BitCast(groups, low);
            const auto second = BitCast(groups, high);
            return hn::Add(BitCast(narrow, InterleaveLower(groups, first, second)),
                           BitCast(narrow, InterleaveUpper(groups, first, second)));
        }
    }
}

/// The same for as many of `count` vectors, from a multiple of the lanes on, as there are lanes.
template <std::size_t count>
HWY_INLINE Narrow laneSumsFrom(const Narrow* vectors, std::size_t first) {
    constexpr std::size_t rest = (count - 1) % narrowLanes + 1;
    return first + rest < count ? laneSums<std::min(count, narrowLanes)>(vectors + first)
                                : laneSums<rest>(vectors + first);
}

/// Lane k is true if bit k is set.
HWY_INLINE hn::Mask<decltype(narrow)> lanesOf(std::uint64_t bits) {
    const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits)};
    return hn::LoadMaskBits(narrow, bytes.data());
}

/// A stretch of a row, held in registers.
template <std::size_t count>
struct Strip {
    Wide vectors[count];

    Strip() = default;

    HWY_INLINE explicit Strip(const float* row) {
        for (std::size_t i = 0; i < count; ++i) {
            vectors[i] = hn::Load(wide, row + i * wideLanes);
        }
    }

    HWY_INLINE void store(float* row) const {
        for (std::size_t i = 0; i < count; ++i) {
            hn::Store(vectors[i], wide, row + i * wideLanes);
        }
    }

    HWY_INLINE void add(Wide factor, const Strip& other) {
        for (std::size_t i = 0; i < count; ++i) {
            vectors[i] = hn::MulAdd(factor, other.vectors[i], vectors[i]);
        }
    }

    /// The lanes sum to the dot product.
    [[nodiscard]] HWY_INLINE Wide times(const float* row) const {
        Wide sum = hn::Mul(vectors[0], hn::Load(wide, row));
        for (std::size_t i = 1; i < count; ++i) {
            sum = hn::MulAdd(vectors[i], hn::Load(wide, row + i * wideLanes), sum);
        }
        return sum;
    }
};

/// Three strips and a few more vectors fit in the registers: AVX-512 has 32, and the older sets 16.
inline constexpr std::size_t longestStrip = wideLanes == 16 ? 8 : 4;

/// Calls visit<vectors>(start) for strips that make up a row, as long as they can be.
template <std::size_t vectors = longestStrip, typename Visit>
HWY_INLINE void forEachStrip(std::size_t width, const Visit& visit, std::size_t start = 0) {
#pragma GCC unroll 4
    for (; start + vectors * wideLanes <= width; start += vectors * wideLanes) {
        visit.template operator()<vectors>(start);
    }
    if constexpr (vectors * wideLanes > floatsPerLine) {
        if (start < width) {
            forEachStrip<vectors / 2>(width, visit, start);
        }
    }
}

/// The g of each step. sigmoid(z) = (1 + tanh(z/2)) / 2, and for |z| < 6 Lambert's continued fraction for tanh, cut
/// after seven terms, gives it to within 1e-6.
HWY_INLINE Narrow gains(Narrow z, std::uint64_t labels, float rate, Saturation saturation) {
    const auto constant = [](float value) HWY_ATTR { return hn::Set(narrow, value); };
    const Narrow z2 = hn::Mul(z, z);
    const Narrow z4 = hn::Mul(z2, z2);
    const Narrow numerator = hn::MulAdd(hn::MulAdd(z2, constant(1), constant(1512)), z4,
                                        hn::MulAdd(z2, constant(277200), constant(8648640)));
    const Narrow denominator = hn::MulAdd(hn::MulAdd(z2, constant(112), constant(50400)), z4,
                                          hn::MulAdd(z2, constant(3991680), constant(34594560)));
    const Narrow aboveHalf = hn::Div(hn::Mul(z, numerator), denominator);

    const Narrow target = hn::IfThenElse(lanesOf(labels), constant(rate / 2), constant(-rate / 2));
    const Narrow beyond =
        saturation == Saturation::Skip ? hn::Zero(narrow) : hn::Sub(target, hn::CopySignToAbs(constant(rate / 2), z));
    return hn::IfThenElse(hn::Lt(z2, constant(36)), hn::NegMulAdd(aboveHalf, constant(rate), target), beyond);
}

} // namespace edgewise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
