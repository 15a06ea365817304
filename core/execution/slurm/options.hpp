// What a run asks of a Slurm cluster.
#pragma once

#include "support/descriptor.hpp"

#include <filesystem>

namespace edgewise {

struct SlurmOptions {
    /// As sbatch takes them; the last two are per task. Empty: the cluster's default.
    std::string partition;
    std::string account;
    std::string time;
    std::string memory;
    int cores = 1;
    /// Where the run makes the folder that it shares with the nodes. Empty: beside the project.
    std::filesystem::path folder;

    /// Short jobs are joined into tasks of about this length.
    double batchSeconds = 300;
    /// The first wait between two looks at the queue. It grows to thirty times this.
    double pollSeconds = 2;
    /// How long a file may take to show on another machine. NFS keeps a folder's listing for up to a minute.
    double lateFileSeconds = 90;
};

/// The options that users set, for flags and forms.
const Descriptor& slurmFields();

/// From values of slurmFields(). A bad one is an InputError that says what is allowed.
SlurmOptions slurmOptions(const Settings& settings);

/// Of a time in one of sbatch's six forms, rounded up to minutes as Slurm does. 0: empty, or no limit.
double slurmSeconds(const std::string& time);

} // namespace edgewise
