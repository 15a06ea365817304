// Sorting of plain numbers by Highway's vector quicksort, which is several times as fast as std::sort.
#pragma once

#include <cstdint>
#include <span>

namespace edgewise {

/// All must be finite: Highway 1.0 pads with the lowest finite number. The order of 0 and -0 is arbitrary.
void sortDescending(std::span<double> numbers);
void sortAscending(std::span<std::uint64_t> numbers);

} // namespace edgewise
