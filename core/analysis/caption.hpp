// Says in words what a pivot combines and fixes.
#pragma once

#include "analysis/arrangement.hpp"

namespace edgewise {

std::string captionOf(const Pivot& pivot, const Arrangement& plan);

/// "Rank by AUC", "AUC, tuned minus untuned".
std::string valueTitleOf(const PivotPanel& panel, const Pivot& pivot, const Arrangement& plan);

/// "5 networks and 3 classifiers".
std::string combinedAxes(const Arrangement& plan);

/// "a", "a and b", "a, b and c", "a, b and 5 others".
std::string someOf(std::vector<std::string> names);

} // namespace edgewise
