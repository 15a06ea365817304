// Loops that do nothing but arithmetic, or nothing but move data: what no kernel on this core can outrun.
#pragma once

#include "numerics/vector_table.hpp"

#include <span>

namespace edgewise {

/// Returns the number of operations, two for each lane of each multiply-add.
double multiplyAndAdd();
/// Adds to each of the listed rows, fetching ahead.
void changeRows(VectorTable& table, std::span<const std::uint32_t> rows);
/// Reads so many rows in order, and returns their sum.
float readRows(const VectorTable& table, std::size_t rows);

} // namespace edgewise
