// One task of a job array: on its node it gives each of its jobs to a worker, and its log says how far it came.
#pragma once

#include "execution/local_worker.hpp"
#include "execution/slurm/shared_folder.hpp"

namespace edgewise {

/// Runs its arguments with the task's index after them. No user's text is part of it.
std::string taskScript();

struct TaskSettings {
    int threads = 1;
    Limits limits;
    double lateFileSeconds = 0;
};

/// Passes over rows that have an outcome, so a requeued task goes on where it was, and over a tuned method's final job
/// if its trials have not all come back.
void runTask(const SharedFolder& shared, const std::string& array, std::size_t index, const TaskSettings& settings);

struct TaskLog {
    bool exists = false;
    /// It has its last line, so nothing more is on its way from the node.
    bool isComplete = false;
    /// Tickets of jobs.
    std::vector<Key> started;
    std::set<Key> finished;
    /// How the task ended, as one of Slurm's states; empty if the log does not say.
    std::string state;
    /// What Slurm and the shell wrote.
    std::vector<std::string> remarks;
};

TaskLog readTaskLog(const std::filesystem::path& path);

} // namespace edgewise
