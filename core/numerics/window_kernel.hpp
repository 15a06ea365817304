// The updates of skip_gram_kernel.hpp for a whole window of a walk: several inputs in turn, with one centre. The
// results are those of one update after another, with saturated steps skipped. All rows belong to VectorTables of one
// width.
#pragma once

#include "numerics/alias_table.hpp"
#include "numerics/vector_table.hpp"

#include <span>

namespace edgewise {

struct WalkWindow {
    /// A row may occur more than once. None is an output.
    std::span<float* const> inputs;
    float rate = 0;
    std::size_t width = 0;
};

/// Every input has the same distinct outputs, at most 64. Bit k of `labels` belongs to output k.
void applySoftmaxWindow(const WalkWindow& window, std::span<float* const> outputs, std::uint64_t labels);

/// A linear congruential generator, with a multiplier of Steele and Vigna (2022). Only its high bits are good, but it
/// takes two instructions where Random takes ten.
struct QuickRandom {
    std::uint64_t state = 0;

    std::uint64_t operator()() { return state = state * 0xd1342543de82ef95 + 1; }
};

/// The negatives of one update after another. They are drawn ahead, so that their rows can be fetched meanwhile.
class Negatives {
public:
    static constexpr std::size_t most = 63;
    static constexpr std::size_t ahead = 2;

    /// A place for the centre, and then the negatives.
    using Rows = std::array<float*, 1 + most>;

    /// `noise` draws rows of `outputs`, and must outlive this object.
    Negatives(const AliasTable& noise, VectorTable& outputs, std::size_t count, QuickRandom random)
        : noise_(noise), firstRow_(outputs.row(0)), count_(count), random_(random) {
        for (std::size_t update = 0; update < ahead; ++update) {
            drawAhead(count, outputs.width());
        }
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] Rows& current() { return ring_[(drawn_ - ahead) % ring_.size()]; }

    /// Moves on by one update, and returns the newest. What was current stays valid until the next call. The count and
    /// the table's width are given again, as the caller may know them at compile time.
    const Rows& drawAhead(std::size_t count, std::size_t width) {
        Rows& rows = ring_[drawn_++ % ring_.size()];
        QuickRandom random = random_; // a copy stays in a register
        for (std::size_t k = 1; k <= count; ++k) {
            rows[k] = firstRow_ + noise_.draw(random) * width;
        }
        random_ = random;
        return rows;
    }

private:
    const AliasTable& noise_;
    float* firstRow_;
    std::size_t count_;
    QuickRandom random_;
    std::size_t drawn_ = 0;
    std::array<Rows, 2 * ahead> ring_{};
};

/// Each input has the centre with label 1, then negatives of its own with label 0. One that is the centre is dropped.
/// `scratch` is one more row.
void applySampledWindow(const WalkWindow& window, float* centre, Negatives& negatives, float* scratch);

} // namespace edgewise
