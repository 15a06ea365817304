// The classes of node classification: several repeats together, and as the columns of a pivot.
#pragma once

#include "analysis/pivot.hpp"

#include <span>

namespace edgewise {

/// Mean F1 scores, and summed supports and confusion. The rows are repeats of one setting; failed ones are left out.
ClassReport pooledClasses(std::span<const ResultRow> repeats);

/// The value that a view breaks down by class, "class_f1" or "confusion"; empty if it does not. Only a heatmap, bars or
/// a table of that one value can.
std::string classValueOf(const View& view);

/// Splits each column of a pivot of the macro-F1 into one per class; for the confusion, each row too.
void unfoldClasses(Pivot& pivot, const std::string& value);

} // namespace edgewise
