// The files that a network or a set of vectors was read from.
#pragma once

#include "experiment/inputs.hpp"

namespace edgewise {

/// Throws an InputError if writing there would replace one of them, or a project.
void spareSourceFiles(const Dataset& dataset, const std::filesystem::path& target);

/// Reads them again. Files that are gone or cannot be read count as unchanged, since the copy is then all there is.
bool hasChangedOnDisk(const Dataset& dataset);
bool hasChangedOnDisk(const Embedding& embedding);

} // namespace edgewise
