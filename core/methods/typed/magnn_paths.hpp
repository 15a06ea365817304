// What MAGNN takes from the schema alone: its meta-paths, and the turns along them.
#pragma once

#include "methods/typed/typed_method.hpp"

namespace edgewise {

/// The given meta-paths, or else all of one and two steps along links as they are stored. A node type T at which none
/// ends gets U-T and T-U-T for each type U that it has links with.
std::vector<MetaPath> magnnPaths(const TypedTraining& training);

/// For each meta-path, how often the vector at each position (a row) is turned by the angles of each pair of different
/// node types that some step joins (a column).
std::vector<Matrix> turnsAlong(const std::vector<MetaPath>& paths);

} // namespace edgewise
