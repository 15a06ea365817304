// The files that a network or a set of vectors was read from.
#pragma once

#include "experiment/inputs.hpp"

namespace edgewise {

/// Throws an InputError if writing there would replace one of them, or a project.
void spareSourceFiles(const Dataset& dataset, const std::filesystem::path& target);

/// Of their sizes and times, so it is cheap.
Key stampOfFiles(const NetworkSource& source);

/// Reads them again, and gives null if they are as they were. Files that are gone or cannot be read count as unchanged,
/// since the copy is then all there is.
std::shared_ptr<const Dataset> changedOnDisk(const Dataset& dataset, const RunContext& context = RunContext());
std::shared_ptr<const Embedding> changedOnDisk(const Embedding& embedding);

} // namespace edgewise
