// Where jobs run: on this machine, or on a Slurm cluster.
#pragma once

#include "command.hpp"

#include "execution/slurm/options.hpp"

#include <optional>

namespace edgewise::cli {

std::vector<Option> backendFlags();

/// Nothing for a run on this machine.
std::optional<SlurmOptions> chosenCluster(const Arguments& arguments);

} // namespace edgewise::cli
