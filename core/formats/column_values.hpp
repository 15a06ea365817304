// How the sampled values of columns relate to each other, whatever their headings.
#pragma once

#include "formats/sample.hpp"

#include <set>

namespace edgewise::formats {

/// They point into the rows.
using NameSet = std::set<std::string_view>;

/// Without the empty one.
NameSet namesIn(SampleRows rows, std::size_t column);
std::size_t countCommon(const NameSet& a, const NameSet& b);

/// Whether every row has a value of its own.
bool allDiffer(SampleRows rows, std::size_t column);
bool sharesNames(SampleRows rows, std::size_t a, std::size_t b);
/// They share names, and `b` has not just the few values of a weight or a class.
bool lookLikeEnds(SampleRows rows, std::size_t a, std::size_t b);
/// Stronger: they hold much the same names, though not row by row.
bool formOnePool(SampleRows rows, std::size_t a, std::size_t b);

} // namespace edgewise::formats
