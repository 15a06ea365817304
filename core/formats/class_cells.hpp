// The cells of a table that list a node's classes.
#pragma once

#include <string>
#include <vector>

namespace edgewise::formats {

/// The classes in each cell of one column, without values such as "NA". Semicolons and bars separate them, and so do
/// the commas of "a,b", "1, 2" and "['a', 'b']". A comma and a blank do only if that makes no more classes of the whole
/// column: "Action, Comedy" is one of many mixtures of a few genres, but "Toys, Kids & Baby" is a name.
std::vector<std::vector<std::string>> classesInCells(const std::vector<std::string>& cells);

} // namespace edgewise::formats
