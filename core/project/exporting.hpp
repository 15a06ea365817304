// What both programs export for use elsewhere. Each function returns a sentence on what it wrote.
#pragma once

#include "project/project.hpp"

namespace edgewise {

/// The network as it is evaluated. The path's ending chooses CSV or GraphML.
std::string exportNetwork(const Dataset& dataset, const std::filesystem::path& path);

/// Every repeat of the experiment's first kind of split. A folder that already holds a split is refused.
std::string exportSplits(const Experiment& experiment, const Dataset& dataset, const std::filesystem::path& folder,
                         const RunContext& context);

/// Whether the row scored the test pairs of a split.
bool hasPairScores(const ResultRow& row);

/// The stored scores of the row's test pairs, highest first. `inputs` are the project's.
std::string exportScores(const Project& project, const Inputs& inputs, const ResultRow& row,
                         const std::filesystem::path& path);

} // namespace edgewise
