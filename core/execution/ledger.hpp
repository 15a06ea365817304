// The coordinator's record of a run: which rows are done, and keeping the project in step.
#pragma once

#include "execution/runner.hpp"
#include "execution/worker.hpp"

#include <map>
#include <set>

namespace edgewise {

/// Copies what came of a grid point into `trial`, which is one of `row`'s.
void fillInTrial(ResultRow& row, Trial& trial, const ResultRow& tried);

class Ledger {
public:
    /// Stores the plan's inputs, and reports the rows that are skipped or can be reused. `project` may be null.
    Ledger(const Plan& plan, Project* project, const RunOptions& options);

    [[nodiscard]] bool isPending(const ResultRow& row) const;
    /// Whether the job has anything left to do.
    [[nodiscard]] bool isNeeded(const Job& job) const;
    /// Whether every trial that it waits for has ended.
    [[nodiscard]] bool isReady(const Job& job) const;
    /// The job with only the rows that are still pending, and their trials filled in. Grid points that share work
    /// stay together, since that work could round differently for a part of them.
    [[nodiscard]] Job remainder(const Job& job) const;

    /// Puts what the job's worker will read into the shared folder, unless it is there.
    void supply(const Job& job, const Exchange& exchange);
    /// Stores a result of the job, with its split, and then reports it. A failure never replaces a sound stored result.
    void record(const Job& job, Result result, const Exchange& exchange);
    /// If a worker has left it, and the project lacks it.
    void storeSplit(const Job& job, const Exchange& exchange);

    [[nodiscard]] const std::vector<ResultRow>& rows() const { return rows_; }

private:
    void reuseStoredRows();
    void awaitTrials();
    void report(const ResultRow& row);

    const Plan& plan_;
    Project* project_;
    const RunOptions& options_;
    std::vector<ResultRow> rows_;
    std::map<Key, std::size_t> positions_;
    /// Sound stored rows that are being computed again.
    std::map<Key, ResultRow> superseded_;
    /// Those that pending rows need.
    std::map<Key, ResultRow> trials_;
    std::set<Key> storedSplits_;
};

} // namespace edgewise
