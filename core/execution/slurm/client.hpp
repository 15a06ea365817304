// Slurm's own commands. They are started without a shell, and a failure is an InputError that quotes them.
#pragma once

#include "execution/slurm/options.hpp"

#include <atomic>

namespace edgewise {

/// One element of a job array, as squeue shows it.
struct QueuedTask {
    /// The array's name, and its number in Slurm.
    std::string array;
    std::string id;
    std::size_t index = 0;
    /// Such as "PENDING", and why.
    std::string state;
    std::string reason;

    /// The index of a job that is no array, and of the one line for all tasks that were cancelled before their start.
    static constexpr std::size_t anyOther = -1;

    [[nodiscard]] bool hasEnded() const;
};

struct ArrayRequest {
    std::string name;
    std::size_t tasks = 1;
    /// The tasks start in `folder`, and each writes its output to `logPrefix` followed by its index.
    std::filesystem::path folder;
    std::string logPrefix;
    /// The script and its arguments.
    std::vector<std::string> command;
    /// Ids of arrays that must end first, in whatever way.
    std::vector<std::string> after;
};

struct Submission {
    enum class Answer {
        Accepted,
        /// The user or the cluster has as many jobs as are allowed.
        QueueFull,
        /// A limit of the account, which may or may not be that on the number of jobs.
        OverLimit,
        /// The controller did not answer, so it may have the array or not.
        Unknown,
        Refused
    };

    Answer answer = Answer::Refused;
    /// The array's id if it was accepted, and else what sbatch said.
    std::string text;
};

class SlurmClient {
public:
    /// An InputError if the commands are not on the PATH. Once `cancelled` is set, all but cancel() throw Cancelled.
    SlurmClient(SlurmOptions options, const std::atomic<bool>& cancelled);

    /// The most tasks that one request may have. The cluster is asked once.
    std::size_t largestArray();
    Submission submit(const ArrayRequest& request);
    /// Ended tasks too, for the few minutes that Slurm remembers them.
    [[nodiscard]] std::vector<QueuedTask> tasksOf(const std::vector<std::string>& arrays) const;
    void cancel(const std::vector<std::string>& arrays) const;

private:
    SlurmOptions options_;
    const std::atomic<bool>& cancelled_;
    bool knowsLimit_ = false;
    /// 0: the cluster has no arrays.
    std::size_t arrayLimit_ = 0;
};

} // namespace edgewise
