// The AUC of each stratum of test edges, as the columns of a pivot.
#pragma once

#include "analysis/pivot.hpp"

namespace edgewise {

bool showsStrata(Chart chart);

/// A quantity's id for each stratum that the view's rows have, in ascending order.
std::vector<std::string> strataIds(const ResultTable& table, const View& view);
/// The row's stratum that such an id names; null if it has none, or if the id is of another kind.
const Stratum* stratumNamed(const ResultRow& row, std::string_view id);

/// Turns a pivot whose values are such ids, each with panels of its own, into one with a column for each.
void foldStrata(Pivot& pivot);

} // namespace edgewise
