// Whether a project's jobs go to a Slurm cluster, and with what settings. It belongs to this computer and not to the
// project, so it is kept among the window's settings.
#pragma once

#include "support/descriptor.hpp"

#include <filesystem>

namespace edgewise::ui {

struct ClusterChoice {
    bool isChosen = false;
    /// Of slurmFields(), as typed.
    Settings settings;
};

/// A project that has not used a cluster runs here, and is offered the settings last used.
ClusterChoice rememberedCluster(const std::filesystem::path& project);
void rememberCluster(const std::filesystem::path& project, const ClusterChoice& choice);

} // namespace edgewise::ui
