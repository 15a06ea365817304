// Runs a plan's jobs in worker processes on this machine or a Slurm cluster, and stores each result as it arrives.
#pragma once

#include "execution/slurm/options.hpp"
#include "experiment/plan.hpp"
#include "project/project.hpp"

#include <atomic>
#include <filesystem>
#include <functional>

namespace edgewise {

/// May be set from any thread, or from a signal handler. The runner obeys within some 20 ms.
struct RunControl {
    std::atomic<bool> cancelled = false;
    /// A cluster's jobs go on meanwhile.
    std::atomic<bool> paused = false;
    /// Ends a run on a cluster once all that can be is submitted, and leaves its jobs for a later run to collect.
    std::atomic<bool> disconnected = false;
};

struct RunningJob {
    /// Index into Plan::jobs.
    std::size_t job = 0;
    double fraction = 0;
    double seconds = 0;
};

struct RunProgress {
    /// Jobs whose results were already stored count as done.
    std::size_t jobsDone = 0;
    std::size_t jobCount = 0;
    /// Of the work that this run has to do.
    double fraction = 0;
    /// Nothing until there is enough to go by.
    std::optional<double> secondsLeft;
    std::vector<RunningJob> running;
    /// How far each row that is under way has come, with its tuning, by the row's key.
    std::map<Key, double> rowFractions;
    /// The workers stand still.
    bool paused = false;
    /// On a cluster, in place of the time left and of what is under way: "Slurm tasks: 3 running, 9 waiting".
    std::string queue;
};

struct RunOptions {
    /// edgewise-cli. Empty: the one beside the running program.
    std::filesystem::path workerProgram;
    /// Cores to use in all. 0: every core.
    int threads = 0;
    /// A worker whose job took less also gets the next one, which saves starting a process and reading the network.
    double quickJobSeconds = 1;
    /// Ignores stored results.
    bool recompute = false;
    /// The user has agreed to the commands of the plan's own methods. Without that, a plan that has any is refused.
    bool allowCommands = false;
    /// Set to run on a cluster. `threads` is then not used.
    std::optional<SlurmOptions> slurm;
    /// All are called on the runner's thread. A row is reported once it is stored, reused ones first.
    std::function<void(const ResultRow&)> onRow;
    std::function<void(const RunProgress&)> onProgress;
    /// Whole sentences about the cluster: what was submitted, and why it waits.
    std::function<void(const std::string&)> onNotice;

    void tell(const std::string& notice) const {
        if (onNotice) {
            onNotice(notice);
        }
    }
};

std::filesystem::path workerProgramOf(const RunOptions& options);

/// Stores the plan's inputs, design and views, then runs what the project lacks; failed rows are tried again. `project`
/// may be null, except on a cluster. Blocks until all is done or cancelled, and returns the plan's rows: Pending if
/// cancelled or disconnected first.
std::vector<ResultRow> runPlan(const Plan& plan, Project* project, const RunOptions& options,
                               const RunControl& control);

} // namespace edgewise
