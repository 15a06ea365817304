// The coordinator of a run on a Slurm cluster.
#pragma once

#include "execution/ledger.hpp"

namespace edgewise {

/// Takes over the jobs that an earlier run left in the shared folder, submits the others of `jobs` in their order, and
/// records results until all have come, or the run is cancelled or disconnected.
void runOnCluster(const Plan& plan, const std::vector<std::size_t>& jobs, Project& project, Ledger& ledger,
                  const RunOptions& options, const RunControl& control);

/// Where a run of this project, under whatever name it then had, has left jobs. Empty if none did.
std::filesystem::path folderLeftBy(const Project& project);

} // namespace edgewise
