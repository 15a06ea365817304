#include "execution/slurm/submitter.hpp"

#include "execution/slurm/task.hpp"
#include "experiment/encoding.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace edgewise {
namespace {

/// Starting a worker from a file server takes longer than the estimates allow for.
constexpr std::size_t mostJobsPerTask = 200;

} // namespace

Submitter::Submitter(const Plan& plan, Ledger& ledger, const RunOptions& options, const SharedFolder& shared,
                     SlurmClient& slurm)
    : plan_(plan), ledger_(ledger), options_(options), cluster_(options.slurm.value()), shared_(shared), slurm_(slurm) {
}

std::vector<Submitter::Batch> Submitter::batched(const std::vector<std::size_t>& jobs) const {
    // Estimates may be out by a factor of three, and a node may be slow.
    const double allowed = slurmSeconds(cluster_.time);
    const double room = allowed > 0 ? std::min(cluster_.batchSeconds, allowed / 5) : cluster_.batchSeconds;
    std::vector<Batch> batches;
    std::size_t open = 0;
    double filled = room;
    for (const std::size_t index : jobs) {
        const Job& job = plan_.jobs[index];
        if (job.program || job.roughSeconds >= room || alone_.contains(index)) { // a program's time is unknown
            batches.push_back({index});
            continue;
        }
        if (filled >= room || filled + job.roughSeconds > room || batches[open].size() == mostJobsPerTask) {
            open = batches.size();
            batches.emplace_back();
            filled = 0;
        }
        batches[open].push_back(index);
        filled += job.roughSeconds;
    }
    return batches;
}

ArrayRequest Submitter::prepare(std::span<const Batch> batches) {
    Batches tickets;
    for (const Batch& batch : batches) {
        tickets.emplace_back();
        for (const std::size_t index : batch) {
            const Job& job = plan_.jobs[index];
            ledger_.supply(job, shared_);
            writeExchanged(shared_.order(ticketOf(job)), encode(ledger_.remainder(job)));
            tickets.back().push_back(ticketOf(job));
        }
    }
    const std::filesystem::path script = shared_.folder / "task.sh";
    writeExchanged(script, taskScript());

    // The list is written before sbatch is called, so that no array can be with Slurm and unknown to the next run.
    ArrayRequest request;
    request.name = shared_.addArray(tickets);
    request.tasks = batches.size();
    request.folder = shared_.folder;
    request.logPrefix = SharedFolder::logPrefix(request.name);
    request.command = {script.string(),
                       std::filesystem::absolute(workerProgramOf(options_)).string(),
                       "task",
                       "--threads=" + std::to_string(cluster_.cores),
                       "--time-limit=" + shortest(plan_.experiment.timeLimitSeconds),
                       "--memory-limit=" + shortest(plan_.experiment.memoryLimitMegabytes),
                       "--patience=" + shortest(cluster_.lateFileSeconds),
                       shared_.folder.string(),
                       request.name};
    return request;
}

void Submitter::submit(const std::vector<std::size_t>& jobs, const std::vector<std::string>& after,
                       std::vector<SubmittedTask>& tasks) {
    using enum Submission::Answer;
    if (jobs.empty() || (tasksWhenFull_ && !tasks.empty() && tasks.size() >= *tasksWhenFull_)) {
        return;
    }
    const std::vector<Batch> all = batched(jobs);
    // No command tells every user how many more jobs they may submit. So an array that is too many is halved, and once
    // tasks have ended, the next starts from their number.
    std::size_t size = slurm_.largestArray();
    if (const auto before = std::exchange(tasksWhenFull_, {})) {
        size = *before > tasks.size() ? *before - tasks.size() : 1;
    }
    bool wasRefused = false;
    for (std::span<const Batch> left = all; !left.empty();) {
        size = std::min({size, left.size(), slurm_.largestArray()});
        ArrayRequest request = prepare(left.first(size));
        request.after = after;
        const Submission submission = slurm_.submit(request);
        if (submission.answer == Accepted || submission.answer == Unknown) {
            const std::string id = submission.answer == Accepted ? submission.text : "";
            std::size_t count = 0;
            for (std::size_t i = 0; i < size; ++i) {
                tasks.push_back({.queued = {request.name, id, i, id.empty() ? "" : "PENDING"}, .jobs = left[i]});
                count += left[i].size();
            }
            if (id.empty()) {
                options_.tell("It is unclear whether Slurm has the jobs; if not, they are submitted again. sbatch: " +
                              submission.text);
                return;
            }
            options_.tell(
                fmt::format("Submitted {} in {} as Slurm job {}.", counted(count, "job"), counted(size, "task"), id));
            left = left.subspan(size);
            size *= wasRefused ? 1 : 2;
            continue;
        }
        std::filesystem::remove(shared_.list(request.name));
        if (submission.answer == Refused || (submission.answer == OverLimit && size == 1 && tasks.empty())) {
            throw InputError(
                fmt::format("Slurm refused the jobs: {}{}", submission.text,
                            tasks.empty() ? "" : ". Those submitted before go on, and running again collects them"));
        }
        if (size == 1) {
            tasksWhenFull_ = tasks.size();
            if (!std::exchange(hasToldOfLimit_, true)) {
                options_.tell("Slurm takes no more jobs for now, so the rest wait here. " + submission.text);
            }
            return;
        }
        wasRefused = true;
        size /= 2;
    }
}

} // namespace edgewise
