// Draws from a fixed discrete distribution in constant time (Walker 1977, built as in Vose 1991).
#pragma once

#include "support/random.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace edgewise {

class AliasTable {
public:
    /// No weight is negative, and at least one is positive.
    explicit AliasTable(std::span<const double> weights);

    /// An index, with probability proportional to its weight. `random()` gives 64 bits, of which the high ones matter.
    template <typename Generator>
    std::uint32_t draw(Generator& random) const {
        // The whole part of the product picks a slot, and its fraction is still uniform.
        __extension__ using Wide = unsigned __int128;
        const Wide product = Wide{random()} * slots_.size();
        const auto index = static_cast<std::uint32_t>(product >> 64);
        const auto fraction = static_cast<std::uint32_t>(static_cast<std::uint64_t>(product) >> 32);
        const Slot& slot = slots_[index];
        // The difference's sign is the mask. GCC makes a comparison into a branch, which would be mispredicted.
        const auto mask = static_cast<std::uint32_t>((std::uint64_t{fraction} - slot.threshold) >> 32);
        return slot.alias ^ ((index ^ slot.alias) & mask);
    }

private:
    struct Slot {
        /// The chance of the slot's own index, in units of 2^-32.
        std::uint32_t threshold = 0;
        std::uint32_t alias = 0;
    };
    std::vector<Slot> slots_;
};

} // namespace edgewise
