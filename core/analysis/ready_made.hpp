// Vectors that were trained elsewhere, on pairs that are not known.
#pragma once

#include "analysis/pivot.hpp"

namespace edgewise {

inline constexpr std::string_view readyMadeFamily = "Ready-made vectors";

/// They cannot have been kept from test links that were drawn only later.
bool mayHaveSeenTestEdges(const Axes& axes);
bool mayHaveSeenTestEdges(const Pivot& pivot, CellIndex index);

} // namespace edgewise
