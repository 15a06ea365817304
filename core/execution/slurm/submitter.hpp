// Turns jobs into job arrays, within the cluster's limits.
#pragma once

#include "execution/ledger.hpp"
#include "execution/slurm/client.hpp"
#include "execution/slurm/shared_folder.hpp"
#include "support/usage.hpp"

namespace edgewise {

/// One task that is with Slurm.
struct SubmittedTask {
    /// As last seen. The id and the state are empty while Slurm does not list it.
    QueuedTask queued;
    /// Those still awaited, as indices into Plan::jobs.
    std::vector<std::size_t> jobs;
    std::optional<Stopwatch> sinceEnded;
};

class Submitter {
public:
    Submitter(const Plan& plan, Ledger& ledger, const RunOptions& options, const SharedFolder& shared,
              SlurmClient& slurm);

    /// Submits as many of the jobs as Slurm takes now, to start after the arrays with these ids, and adds their tasks
    /// to `tasks`. An InputError if Slurm refuses for a reason that waiting does not mend.
    void submit(const std::vector<std::size_t>& jobs, const std::vector<std::string>& after,
                std::vector<SubmittedTask>& tasks);
    /// From now on the job shares no task.
    void keepAlone(std::size_t job) { alone_.insert(job); }

private:
    using Batch = std::vector<std::size_t>;

    [[nodiscard]] std::vector<Batch> batched(const std::vector<std::size_t>& jobs) const;
    ArrayRequest prepare(std::span<const Batch> batches);

    const Plan& plan_;
    Ledger& ledger_;
    const RunOptions& options_;
    const SlurmOptions& cluster_;
    const SharedFolder& shared_;
    SlurmClient& slurm_;
    std::set<std::size_t> alone_;
    /// How many tasks we had when Slurm would not take one more.
    std::optional<std::size_t> tasksWhenFull_;
    bool hasToldOfLimit_ = false;
};

} // namespace edgewise
