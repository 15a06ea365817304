#include "numerics/skip_gram_kernel.hpp"

#include "numerics/vector_table.hpp"

#include <algorithm>
#include <functional>

// Vectors whose length is known only at run time cannot be kept in arrays; those processors use NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/skip_gram_kernel.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "numerics/step_gains.hpp"

HWY_BEFORE_NAMESPACE();
namespace edgewise::HWY_NAMESPACE {
namespace {

/// Consecutive steps of one update. They add their share of e to `sumBefore` and leave that in `sumAfter`.
struct Group {
    const float* input;
    float* const* outputs;
    std::uint64_t labels;
    float rate;
    Saturation saturation;
    const float* sumBefore;
    float* sumAfter;
    /// Null, or as many rows as there are outputs, to be fetched meanwhile.
    float* const* upcoming;
};

/// The outputs are distinct, so no step affects another and all can be taken at once.
template <std::size_t count>
HWY_INLINE void stepTogether(const Group group, std::size_t width) {
    float* outputs[count];
    Wide products[count];
    for (std::size_t k = 0; k < count; ++k) {
        outputs[k] = group.outputs[k];
        products[k] = hn::Zero(wide);
    }
    for (std::size_t i = 0; i < width; i += wideLanes) {
        const Wide x = hn::Load(wide, group.input + i);
        for (std::size_t k = 0; k < count; ++k) {
            products[k] = hn::MulAdd(x, hn::Load(wide, outputs[k] + i), products[k]);
        }
    }

    Narrow sums[count];
    for (std::size_t k = 0; k < count; ++k) {
        sums[k] = folded(wide, products[k]);
    }
    alignas(sizeof(Narrow)) float gain[count + narrowLanes];
    for (std::size_t k = 0; k < count; k += narrowLanes) {
        hn::Store(gains(laneSumsFrom<count>(sums, k), group.labels >> k, group.rate, group.saturation), narrow,
                  gain + k);
    }
    Wide g[count];
    for (std::size_t k = 0; k < count; ++k) {
        g[k] = hn::Set(wide, gain[k]);
    }

    for (std::size_t line = 0; line < width; line += floatsPerLine) {
        for (std::size_t k = 0; k < count && group.upcoming != nullptr; ++k) {
            hwy::Prefetch(group.upcoming[k] + line);
        }
        for (std::size_t offset = 0; offset < floatsPerLine; offset += wideLanes) {
            const std::size_t i = line + offset;
            const Wide x = hn::Load(wide, group.input + i);
            Wide sum = hn::Load(wide, group.sumBefore + i);
            for (std::size_t k = 0; k < count; ++k) {
                const Wide y = hn::Load(wide, outputs[k] + i);
                sum = hn::MulAdd(g[k], y, sum);
                hn::Store(hn::MulAdd(g[k], x, y), wide, outputs[k] + i);
            }
            hn::Store(sum, wide, group.sumAfter + i);
        }
    }
}

template <std::size_t count>
HWY_INLINE bool areDistinct(float* const* rows) {
    if constexpr (count == 1) {
        return true;
    } else {
        for (std::size_t k = 1; k < count; ++k) {
            if (rows[k] == rows[0]) {
                return false;
            }
        }
        return areDistinct<count - 1>(rows + 1);
    }
}

/// Takes as many steps from `first` on as can go together, up to `count`, and says how many. x + e grows in the scratch
/// row, so that x stays as it was until the last of them.
template <std::size_t count>
HWY_INLINE std::size_t takeSteps(const SkipGramUpdate& update, std::size_t first, const SkipGramUpdate& next,
                                 std::size_t width, float* scratch) {
    const std::size_t left = update.outputCount - first;
    if constexpr (count > 1) {
        if (left < count || !(update.distinct || areDistinct<count>(update.outputs + first))) {
            return takeSteps<count - 1>(update, first, next, width, scratch);
        }
    }
    const bool fetch = next.outputs != update.outputs && next.outputCount >= count;
    stepTogether<count>({.input = update.input,
                         .outputs = update.outputs + first,
                         .labels = update.labels >> first,
                         .rate = update.rate,
                         .saturation = update.saturation,
                         .sumBefore = first == 0 ? update.input : scratch,
                         .sumAfter = left == count ? update.input : scratch,
                         .upcoming = fetch ? next.outputs + next.outputCount - count : nullptr},
                        width);
    return count;
}

/// A step on the input itself changes the x that later steps see, so e grows apart from it in the scratch row.
void stepOneByOne(const SkipGramUpdate& update, std::size_t width, float* scratch) {
    std::fill_n(scratch, width, 0.0F);
    for (std::size_t k = 0; k < update.outputCount; ++k) {
        stepTogether<1>({.input = update.input,
                         .outputs = update.outputs + k,
                         .labels = update.labels >> k,
                         .rate = update.rate,
                         .saturation = update.saturation,
                         .sumBefore = scratch,
                         .sumAfter = scratch,
                         .upcoming = nullptr},
                        width);
    }
    std::transform(scratch, scratch + width, update.input, update.input, std::plus<>());
}

void applyUpdates(std::span<const SkipGramUpdate> updates, std::size_t width, float* scratch) {
    constexpr std::size_t largestGroup = 12; // more would not fit in sixteen registers
    for (std::size_t index = 0; index < updates.size(); ++index) {
        const SkipGramUpdate& next = updates[std::min(index + 1, updates.size() - 1)];
        prefetchRow(next.input, width);
        if (updates[index].inputIsAnOutput) {
            stepOneByOne(updates[index], width, scratch);
            continue;
        }
        for (std::size_t taken = 0; taken < updates[index].outputCount;) {
            taken += takeSteps<largestGroup>(updates[index], taken, next, width, scratch);
        }
    }
}

} // namespace
} // namespace edgewise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgewise {

HWY_EXPORT(applyUpdates);

void applySkipGramUpdates(std::span<const SkipGramUpdate> updates, std::size_t width, float* scratch) {
    HWY_DYNAMIC_DISPATCH(applyUpdates)(updates, width, scratch);
}

} // namespace edgewise
#endif
