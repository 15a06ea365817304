#include "numerics/contrastive_kernel.hpp"

// Vectors whose length is known only at run time cannot be kept in arrays; those processors use NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/contrastive_kernel.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "numerics/step_gains.hpp"

HWY_BEFORE_NAMESPACE();
namespace edgewise::HWY_NAMESPACE {
namespace {

constexpr std::size_t together = std::min<std::size_t>(narrowLanes, 4);

/// The lanes sum to x.y. The row `upcoming` is fetched meanwhile.
HWY_INLINE Narrow product(const float* x, const float* y, const float* upcoming, std::size_t width) {
    Wide sum = hn::Zero(wide);
    for (std::size_t line = 0; line < width; line += floatsPerLine) {
        hwy::Prefetch(upcoming + line);
        for (std::size_t offset = 0; offset < floatsPerLine; offset += wideLanes) {
            sum = hn::MulAdd(hn::Load(wide, x + line + offset), hn::Load(wide, y + line + offset), sum);
        }
    }
    return folded(wide, sum);
}

/// Takes a step, and in the same pass forms product() of the new x and `following`.
HWY_INLINE Narrow step(float* x, float* y, float gain, const float* following, const float* upcoming,
                       std::size_t width) {
    const Wide g = hn::Set(wide, gain);
    // If they are one row, the first half of the step has scaled x as well.
    const Wide scale = hn::Set(wide, 1 + gain * static_cast<float>(x == y));
    Wide sum = hn::Zero(wide);
    for (std::size_t line = 0; line < width; line += floatsPerLine) {
        hwy::Prefetch(upcoming + line);
        Wide ofLine = hn::Zero(wide);
        for (std::size_t offset = 0; offset < floatsPerLine; offset += wideLanes) {
            const std::size_t i = line + offset;
            const Wide oldX = hn::Load(wide, x + i);
            const Wide newY = hn::MulAdd(g, oldX, hn::Load(wide, y + i));
            const Wide newX = hn::MulAdd(g, newY, hn::Mul(scale, oldX));
            hn::Store(newY, wide, y + i);
            hn::Store(newX, wide, x + i);
            ofLine = hn::MulAdd(newX, hn::Load(wide, following + i), ofLine);
        }
        sum = hn::Add(sum, ofLine);
    }
    return folded(wide, sum);
}

/// Each step of a sample waits for the one before, so `count` samples that share no row advance side by side.
template <std::size_t count>
HWY_INLINE void applyTogether(const std::uint32_t* samples, const std::uint32_t* upcoming, const ContrastiveRule rule,
                              VectorTable& table) {
    const std::size_t length = rule.rowsPerSample();
    const std::size_t width = table.width();
    float* const firstRow = table.row(0);
    const auto row = [=](const std::uint32_t* list, std::size_t sample, std::size_t place) {
        return firstRow + list[sample * length + place] * width;
    };

    Narrow products[count];
    for (std::size_t k = 0; k < count; ++k) {
        products[k] = product(row(samples, k, 0), row(samples, k, 1), row(upcoming, k, 0), width);
    }
    for (std::size_t place = 1; place < length; ++place) {
        const bool positive = place == 1;
        const Narrow z =
            hn::Sub(laneSums<count>(products), hn::Set(narrow, positive ? rule.positiveBias : rule.negativeBias));
        alignas(sizeof(Narrow)) float gain[narrowLanes];
        hn::Store(gains(z, positive ? ~std::uint64_t{0} : 0, rule.rate, Saturation::Clamp), narrow, gain);
        const std::size_t following = std::min(place + 1, length - 1);
        for (std::size_t k = 0; k < count; ++k) {
            products[k] = step(row(samples, k, 0), row(samples, k, place), gain[k], row(samples, k, following),
                               row(upcoming, k, place), width);
        }
    }
}

/// Tells whether the samples of a group share a row. Now and then it says so wrongly, which only costs time.
class OverlapTest {
public:
    bool overlap(const std::uint32_t* samples, std::size_t length) {
        const std::uint8_t first = next_;
        bool found = false;
        for (std::uint8_t k = 0; k < together; ++k, ++next_) {
            for (std::size_t place = 0; place < length; ++place) {
                std::uint8_t& user = lastUser_[samples[k * length + place] % lastUser_.size()];
                found |= static_cast<std::uint8_t>(user - first) < k;
                user = next_;
            }
        }
        if (next_ == 0) {
            *this = {};
        }
        return found;
    }

private:
    std::array<std::uint8_t, 8192> lastUser_{};
    /// Samples are numbered from here, so that a 0 above means none.
    std::uint8_t next_ = together;
};

void applySamples(std::span<const std::uint32_t> rows, const ContrastiveRule& rule, VectorTable& table) {
    const std::size_t length = rule.rowsPerSample();
    const std::size_t groupLength = together * length;
    OverlapTest test;
    for (std::size_t first = 0; first < rows.size(); first += groupLength) {
        const std::uint32_t* const group = &rows[first];
        const std::size_t left = rows.size() - first;
        const std::uint32_t* const upcoming = left >= 2 * groupLength ? group + groupLength : group;
        if (left >= groupLength && !test.overlap(group, length)) {
            applyTogether<together>(group, upcoming, rule, table);
        } else {
            for (std::size_t offset = 0; offset < std::min(left, groupLength); offset += length) {
                applyTogether<1>(group + offset, upcoming + offset, rule, table);
            }
        }
    }
}

} // namespace
} // namespace edgewise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgewise {

HWY_EXPORT(applySamples);

void applyContrastiveSamples(std::span<const std::uint32_t> rows, const ContrastiveRule& rule, VectorTable& table) {
    HWY_DYNAMIC_DISPATCH(applySamples)(rows, rule, table);
}

} // namespace edgewise
#endif
