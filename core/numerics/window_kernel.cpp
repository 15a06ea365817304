#include "numerics/window_kernel.hpp"

#include "numerics/skip_gram_kernel.hpp"

#include <bit>

// Vectors whose length is known only at run time cannot be kept in arrays; those processors use NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/window_kernel.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/highway.h>

#include "numerics/step_gains.hpp"

HWY_BEFORE_NAMESPACE();
namespace edgewise::HWY_NAMESPACE {
namespace {

constexpr std::size_t mostOutputs = 64;
/// The defaults get code of their own, in which the loops have known lengths.
constexpr std::size_t usualWidth = 128;
constexpr std::size_t usualOutputs = 6;

/// The lanes of sums[k] add up to the product of x and rows[k].
HWY_INLINE void findProducts(const float* x, float* const* rows, std::size_t count, std::size_t width, Narrow* sums) {
    constexpr std::size_t longest = 8; // only x is held
    forEachStrip<longest>(width, [&]<std::size_t vectors>(std::size_t start) HWY_ATTR {
        const Strip<vectors> part(x + start);
#pragma GCC unroll 6
        for (std::size_t k = 0; k < count; ++k) {
            const Narrow sum = folded(wide, part.times(rows[k] + start));
            sums[k] = start == 0 ? sum : hn::Add(sums[k], sum);
        }
    });
}

/// The same with a running sum for each row, which is quicker where x is too long for the registers.
HWY_INLINE void findUsualProducts(const float* x, float* const* rows, Narrow* sums) {
    Wide products[usualOutputs];
    for (Wide& product : products) {
        product = hn::Zero(wide);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < usualWidth; i += wideLanes) {
        const Wide part = hn::Load(wide, x + i);
        for (std::size_t k = 0; k < usualOutputs; ++k) {
            products[k] = hn::MulAdd(part, hn::Load(wide, rows[k] + i), products[k]);
        }
    }
    for (std::size_t k = 0; k < usualOutputs; ++k) {
        sums[k] = folded(wide, products[k]);
    }
}

// The softmax. Storing a row costs more than computing with it, so a block of distinct inputs takes its steps in one
// pass over the outputs. The steps of an earlier input w have then not been taken when x needs its products, which x.(y
// + g w) = x.y + g (x.w) makes up for.

/// Two vectors of each input, and of its sum, fit in the registers. With only one, each sum would wait for its last
/// step.
constexpr std::size_t largestBlock = wideLanes == 16 ? 4 : 3;

struct BlockGains {
    alignas(sizeof(Narrow)) float of[largestBlock][mostOutputs];
};

template <std::size_t inputs>
HWY_INLINE void takeSharedSteps(float* const* block, std::span<float* const> outputs, const BlockGains& gains,
                                std::size_t width) {
    forEachStrip<2>(width, [&]<std::size_t length>(std::size_t start) HWY_ATTR {
        Strip<length> x[inputs];
        Strip<length> sums[inputs];
        for (std::size_t j = 0; j < inputs; ++j) {
            sums[j] = x[j] = Strip<length>(block[j] + start);
        }
        for (std::size_t k = 0; k < outputs.size(); ++k) {
            float* const row = outputs[k] + start;
            Strip<length> y(row);
            for (std::size_t j = 0; j < inputs; ++j) {
                const Wide g = hn::Set(wide, gains.of[j][k]);
                sums[j].add(g, y);
                y.add(g, x[j]);
            }
            y.store(row);
        }
        for (std::size_t j = 0; j < inputs; ++j) {
            sums[j].store(block[j] + start);
        }
    });
}

HWY_INLINE void softmaxOfWidth(const WalkWindow window, std::span<float* const> outputs, std::uint64_t labels) {
    const std::size_t count = outputs.size();
    // The outputs, and then the block's inputs so far.
    float* rows[mostOutputs + largestBlock];
    float** const block = std::copy(outputs.begin(), outputs.end(), rows);
    Narrow sums[mostOutputs + std::max(largestBlock, narrowLanes)];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < narrowLanes; ++k) {
        sums[count + k] = hn::Zero(narrow);
    }
    BlockGains found;
    for (auto next = window.inputs.begin(); next != window.inputs.end();) {
        std::size_t size = 0;
        for (; size < largestBlock && next != window.inputs.end() && std::count(block, block + size, *next) == 0;
             ++size) {
            block[size] = *next++;
            findProducts(block[size], rows, count + size, window.width, sums);
            Narrow overlaps[largestBlock];
            for (std::size_t earlier = 0; earlier < size; ++earlier) {
                overlaps[earlier] = hn::SumOfLanes(narrow, sums[count + earlier]);
            }
            for (std::size_t k = 0; k < count; k += narrowLanes) {
                Narrow z = laneSums<narrowLanes>(sums + k);
                for (std::size_t earlier = 0; earlier < size; ++earlier) {
                    z = hn::MulAdd(hn::Load(narrow, &found.of[earlier][k]), overlaps[earlier], z);
                }
                hn::Store(gains(z, labels >> k, window.rate, Saturation::Skip), narrow, &found.of[size][k]);
            }
        }
        switch (size) {
        case 1:
            takeSharedSteps<1>(block, outputs, found, window.width);
            break;
        case 2:
            takeSharedSteps<2>(block, outputs, found, window.width);
            break;
        case 3:
            takeSharedSteps<3>(block, outputs, found, window.width);
            break;
        default:
            takeSharedSteps<largestBlock>(block, outputs, found, window.width);
        }
    }
}

void softmax(const WalkWindow& window, std::span<float* const> outputs, std::uint64_t labels) {
    if (window.width == usualWidth) {
        softmaxOfWidth({window.inputs, window.rate, usualWidth}, outputs, labels);
    } else {
        softmaxOfWidth(window, outputs, labels);
    }
}

// Negative sampling. About half of its steps are saturated, and their rows are neither read again nor stored.

HWY_INLINE bool areDistinct(float* const* rows, std::size_t count) {
#pragma GCC unroll 6
    for (std::size_t k = 1; k < count; ++k) {
#pragma GCC unroll 6
        for (std::size_t earlier = 0; earlier < k; ++earlier) {
            if (rows[k] == rows[earlier]) {
                return false;
            }
        }
    }
    return true;
}

/// With AVX2, GCC would load the vector again for each use, and the steps are limited by their loads.
HWY_INLINE Wide loadOnce(const float* from) {
#if HWY_TARGET == HWY_AVX2
    __m256 held = hn::Load(wide, from).raw;
    asm("" : "+x"(held));
    return {held};
#else
    return hn::Load(wide, from);
#endif
}

/// sum += g y;   y += g x
template <std::size_t vectors>
HWY_INLINE void takeStep(Wide g, const Strip<vectors>& x, Strip<vectors>& sum, float* row) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < vectors; ++i) {
        const Wide y = loadOnce(row + i * wideLanes);
        sum.vectors[i] = hn::MulAdd(g, y, sum.vectors[i]);
        hn::Store(hn::MulAdd(g, x.vectors[i], y), wide, row + i * wideLanes);
    }
}

/// The centre's row, where it lies.
struct StoredCentre {
    float* row;

    [[nodiscard]] HWY_INLINE Narrow times(const float* x, std::size_t width) const {
        Narrow sum = hn::Zero(narrow);
        findProducts(x, &row, 1, width, &sum);
        return sum;
    }
    template <std::size_t vectors>
    HWY_INLINE void step(Wide g, const Strip<vectors>& x, Strip<vectors>& sum, std::size_t start) const {
        takeStep(g, x, sum, row + start);
    }
    void load() {}
    void store() const {}
};

/// One that stays in registers from input to input.
struct HeldCentre {
    static constexpr std::size_t vectors = longestStrip;

    float* row;
    Strip<vectors> held;

    [[nodiscard]] HWY_INLINE Narrow times(const float* x, std::size_t /*width*/) const {
        return folded(wide, held.times(x));
    }
    template <std::size_t length>
    HWY_INLINE void step(Wide g, const Strip<length>& x, Strip<length>& sum, std::size_t /*start*/) {
        if constexpr (length == vectors) {
            sum.add(g, held);
            held.add(g, x);
        }
    }
    HWY_INLINE void load() { held = Strip<vectors>(row); }
    HWY_INLINE void store() const { held.store(row); }
};

/// For steps that affect each other.
void updateInOrder(const WalkWindow& window, float* input, std::span<float*> rows, float* scratch) {
    const auto end = std::remove(rows.begin() + 1, rows.end(), rows.front());
    const SkipGramUpdate update{.input = input,
                                .outputs = rows.data(),
                                .labels = 1,
                                .rate = window.rate,
                                .outputCount = static_cast<std::uint32_t>(end - rows.begin())};
    applySkipGramUpdates({&update, 1}, window.width, scratch);
}

/// Leaves each step's g in `found`, and returns the set of the negatives whose g is not 0.
template <std::size_t capacity>
HWY_INLINE std::uint64_t findGains(const Narrow* sums, std::size_t count, float rate, float* found) {
    std::uint64_t moving = 0;
    for (std::size_t k = 0; k < count; k += narrowLanes) {
        const Narrow g = gains(laneSumsFrom<capacity>(sums, k), k == 0 ? 1 : 0, rate, Saturation::Skip);
        hn::Store(g, narrow, found + k);
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(narrow, hn::Ne(g, hn::Zero(narrow)), bits.data());
        moving |= std::uint64_t{bits[0]} << k;
    }
    return moving & ~std::uint64_t{0} >> (mostOutputs - count) & ~std::uint64_t{1};
}

template <std::size_t capacity, typename Centre>
HWY_INLINE void sampledOfSize(const WalkWindow window, std::size_t count, Centre centre, Negatives& negatives,
                              float* scratch) {
    Narrow sums[capacity];
    std::fill_n(sums, std::min(capacity, count + narrowLanes), hn::Zero(narrow));
    alignas(sizeof(Narrow)) float found[capacity + narrowLanes];
    centre.load();
    for (std::size_t j = 0; j < window.inputs.size(); ++j) {
        float* const input = window.inputs[j];
        float** const rows = negatives.current().data();
        rows[0] = centre.row;
        if (!areDistinct(rows, count)) [[unlikely]] {
            centre.store();
            updateInOrder(window, input, {rows, count}, scratch);
            centre.load();
            negatives.drawAhead(count - 1, window.width);
            continue;
        }
        if constexpr (capacity == usualOutputs && std::is_same_v<Centre, StoredCentre>) {
            findUsualProducts(input, rows, sums);
        } else {
            sums[0] = centre.times(input, window.width);
            findProducts(input, rows + 1, count - 1, window.width, sums + 1);
        }
        const std::uint64_t moving = findGains<capacity>(sums, count, window.rate, found);

        // From x.y to g is a long chain of dependent operations, and this fills the wait.
        prefetchRow(window.inputs[j + 1 < window.inputs.size() ? j + 1 : 0], window.width);
        const Negatives::Rows& later = negatives.drawAhead(count - 1, window.width);

        forEachStrip(window.width, [&]<std::size_t vectors>(std::size_t start) HWY_ATTR {
#pragma GCC unroll 6
            for (std::size_t k = 1; k < count; ++k) {
                prefetchRow(later[k] + start, vectors * wideLanes);
            }
            const Strip<vectors> x(input + start);
            Strip<vectors> sum = x;
            centre.step(hn::Set(wide, found[0]), x, sum, start);
            for (std::uint64_t left = moving; left != 0; left &= left - 1) {
                const int k = std::countr_zero(left);
                takeStep(hn::Set(wide, found[k]), x, sum, rows[k] + start);
            }
            sum.store(input + start);
        });
    }
    centre.store();
}

void sampled(const WalkWindow& window, float* centre, Negatives& negatives, float* scratch) {
    using UsualCentre = std::conditional_t<HeldCentre::vectors * wideLanes == usualWidth, HeldCentre, StoredCentre>;
    const std::size_t count = 1 + negatives.count();
    if (window.width == usualWidth && count == usualOutputs) {
        sampledOfSize<usualOutputs>({window.inputs, window.rate, usualWidth}, usualOutputs, UsualCentre{centre},
                                    negatives, scratch);
    } else {
        sampledOfSize<mostOutputs>(window, count, StoredCentre{centre}, negatives, scratch);
    }
}

} // namespace
} // namespace edgewise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgewise {

HWY_EXPORT(softmax);
HWY_EXPORT(sampled);

void applySoftmaxWindow(const WalkWindow& window, std::span<float* const> outputs, std::uint64_t labels) {
    HWY_DYNAMIC_DISPATCH(softmax)(window, outputs, labels);
}

void applySampledWindow(const WalkWindow& window, float* centre, Negatives& negatives, float* scratch) {
    HWY_DYNAMIC_DISPATCH(sampled)(window, centre, negatives, scratch);
}

} // namespace edgewise
#endif
