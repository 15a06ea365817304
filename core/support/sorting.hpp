// Sorting of plain numbers by Highway's vector quicksort, which is several times as fast as std::sort.
#pragma once

#include <cstdint>
#include <span>

namespace edgewise {

/// None may be NaN.
void sortDescending(std::span<double> numbers);
void sortAscending(std::span<std::uint64_t> numbers);

} // namespace edgewise
