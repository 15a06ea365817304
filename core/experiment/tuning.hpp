// Grid search: which points a method is tried at, and which of them wins.
#pragma once

#include "experiment/experiment.hpp"
#include "experiment/result.hpp"

namespace edgewise {

inline constexpr std::size_t maximumGridPoints = 1000;

/// The values in a grid's entry. A comma between brackets belongs to its value, as in "[1,0], [0,1]".
std::vector<std::string> gridValues(std::string_view text);

/// The values to try for each parameter, in one spelling: the choice's own, or else the benchmark's unless the choice
/// fixes that parameter. A value out of range is an InputError.
Settings gridOf(const Descriptor& method, const MethodChoice& choice);

/// Checks the values, and makes them the choice's own grid for those parameters.
void setGrid(MethodChoice& choice, const Settings& grid);

/// The cross product, in the order of the method's parameters, the last varying fastest.
std::vector<Settings> gridPoints(const Descriptor& method, const Settings& grid);

/// Fills in a tuned row's choices from its finished trials: the highest validation AUC, with ties going to the earlier
/// point and then the earlier operator. Failed points are passed over with a note; a ComputeError if all failed.
void chooseWinner(ResultRow& row);

} // namespace edgewise
