#include "execution/slurm/cluster_run.hpp"

#include "execution/slurm/submitter.hpp"
#include "execution/slurm/verdict.hpp"
#include "experiment/encoding.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <thread>
#include <utility>

namespace edgewise {
namespace {

constexpr std::size_t mostLosses = 3;

/// Pending for a reason that may last for ever, as when the partition does not allow so much time.
bool isStuck(const QueuedTask& task) {
    static const std::set<std::string> usual{"",           "None",      "Priority", "Resources",
                                             "Dependency", "BeginTime", "Cleaning", "Prolog"};
    return task.state == "PENDING" && !usual.contains(task.reason);
}

class ClusterRun {
public:
    ClusterRun(const Plan& plan, std::vector<std::size_t> jobs, const std::filesystem::path& folder, Ledger& ledger,
               const RunOptions& options, const RunControl& control)
        : plan_(plan), ledger_(ledger), options_(options), cluster_(options.slurm.value()), control_(control),
          slurm_(cluster_, control.cancelled), shared_{{folder}}, claim_(shared_),
          submitter_(plan, ledger, options, shared_, slurm_), open_(std::move(jobs)), roughTotal_(roughOpen()) {
        takeOver();
    }

    void run() {
        try {
            for (const Stopwatch sinceStart;;) {
                const bool isLeaving = control_.disconnected;
                look();
                if (open_.empty()) {
                    break;
                }
                // A task that has just ended is judged first, or nobody would be there to submit its jobs again.
                if (isLeaving &&
                    std::ranges::none_of(tasks_, [](const auto& task) { return task.sinceEnded.has_value(); })) {
                    leave();
                    if (!control_.cancelled) {
                        return;
                    }
                }
                wait(std::clamp(sinceStart.elapsed().wall / 5, cluster_.pollSeconds, 30 * cluster_.pollSeconds),
                     isLeaving);
            }
        } catch (const Cancelled&) {
            report(false);
        }
        const std::set<Key> replaced = shared_.ordersReplacedBy(plan_.jobs);
        cancelUnfinished(replaced);
        collect();
        for (const Job& job : plan_.jobs) {
            ledger_.storeSplit(job, shared_); // it may have shown later than the results
        }
        shared_.discard(plan_.jobs, replaced);
        if (!shared_.arrays().empty()) {
            options_.tell(fmt::format("{} still holds jobs of another experiment, which a run of that one collects.",
                                      shared_.folder.string()));
        }
    }

private:
    /// A job belongs to the last array that lists it.
    void takeOver() {
        const auto files = shared_.files();
        std::map<Key, std::size_t> unclaimed;
        for (const std::size_t job : open_) {
            if (const Key ticket = ticketOf(plan_.jobs[job]); files.contains(shared_.order(ticket))) {
                unclaimed[ticket] = job;
            }
        }
        const std::vector<std::string> arrays = shared_.arrays();
        for (const std::string& array : std::views::reverse(arrays)) {
            const Batches batches = shared_.batchesOf(array);
            for (std::size_t index = 0; index < batches.size(); ++index) {
                SubmittedTask task{.queued = {.array = array, .index = index}};
                for (const Key ticket : batches[index]) {
                    if (const auto entry = unclaimed.extract(ticket)) {
                        task.jobs.push_back(entry.mapped());
                    }
                }
                if (!task.jobs.empty()) {
                    tasks_.push_back(std::move(task));
                }
            }
        }
    }

    /// The queue is read before the folder, so that a task which has ended has written all that it will.
    void look() {
        collect();
        const bool answered = askSlurm();
        collect();
        if (answered) {
            for (SubmittedTask& task : tasks_) {
                judge(task);
            }
            forgetFinished();
            submitter_.submit(unsubmitted(true), {}, tasks_);
        }
        report(false);
    }

    /// A controller that is restarting does not end a run that has begun.
    bool askSlurm() {
        std::set<std::string> arrays;
        for (const SubmittedTask& task : tasks_) {
            arrays.insert(task.queued.array);
        }
        std::map<std::pair<std::string, std::size_t>, QueuedTask> listed;
        try {
            for (const QueuedTask& task : slurm_.tasksOf({arrays.begin(), arrays.end()})) {
                listed[{task.array, task.index}] = task;
            }
        } catch (const InputError& error) {
            if (!hasBegun_ || control_.disconnected) {
                throw InputError(
                    fmt::format("{}. Submitted jobs go on, and running again collects them", error.what()));
            }
            tellOnce(fmt::format("Slurm does not answer, and will be asked again. {}", error.what()));
            return false;
        }
        hasBegun_ = true;
        for (SubmittedTask& task : tasks_) {
            QueuedTask& known = task.queued;
            auto entry = listed.find({known.array, known.index});
            entry = entry != listed.end() ? entry : listed.find({known.array, QueuedTask::anyOther});
            if (entry != listed.end() || !known.hasEnded()) { // an end is remembered for longer than Slurm does
                const QueuedTask seen = entry != listed.end() ? entry->second : QueuedTask();
                known.id = seen.id;
                known.state = seen.state;
                known.reason = seen.reason;
            }
            if (isStuck(known)) {
                tellOnce(fmt::format("Slurm job {} waits: {}.", known.id, known.reason));
            }
        }
        return true;
    }

    void collect() {
        const auto files = shared_.files();
        for (const std::size_t index : open_) {
            const Job& job = plan_.jobs[index];
            for (const ResultRow& row : job.rows) {
                if (const Key ticket = ticketOf(job, row);
                    ledger_.isPending(row) && files.contains(shared_.outcome(ticket))) {
                    if (auto result = shared_.readOutcome(ticket); result && result->row.key == row.key) {
                        result->row.axes.network = row.axes.network; // it may have been renamed since
                        ledger_.record(job, std::move(*result), shared_);
                    }
                }
            }
        }
        forgetFinished();
    }

    void forgetFinished() {
        const auto isDone = [this](std::size_t job) { return !ledger_.isNeeded(plan_.jobs[job]); };
        std::erase_if(open_, isDone);
        for (SubmittedTask& task : tasks_) {
            std::erase_if(task.jobs, isDone);
        }
        std::erase_if(tasks_, [](const SubmittedTask& task) { return task.jobs.empty(); });
    }

    /// Takes the jobs from a task that has ended without their results, once those cannot be on their way.
    void judge(SubmittedTask& task) {
        if (!task.queued.state.empty() && !task.queued.hasEnded()) {
            task.sinceEnded.reset();
            return;
        }
        const double waited = (task.sinceEnded ? *task.sinceEnded : task.sinceEnded.emplace()).elapsed().wall;
        const TaskLog log = readTaskLog(shared_.log(task.queued.array, task.queued.index));
        const auto isComing = [&](std::size_t job) { return log.finished.contains(ticketOf(plan_.jobs[job])); };
        if ((!log.isComplete || std::ranges::any_of(task.jobs, isComing)) && waited < cluster_.lateFileSeconds) {
            return;
        }
        for (const std::size_t job : std::exchange(task.jobs, {})) {
            using enum Verdict::Next;
            const Key ticket = ticketOf(plan_.jobs[job]);
            const Verdict verdict = verdictOn(ticket, task.queued.state, log);
            if (verdict.next == ResubmitAlone) {
                submitter_.keepAlone(job);
            } else if (verdict.next == GiveUp ||
                       (verdict.next == ResubmitWarily && shared_.countLoss(ticket, task.queued.array) >= mostLosses)) {
                giveUp(plan_.jobs[job], verdict, log);
            }
        }
    }

    /// The failure goes into the folder too, so that the next visit does not take it for a job to try again.
    void giveUp(const Job& job, const Verdict& verdict, const TaskLog& log) {
        for (const ResultRow& row : job.rows) {
            if (ledger_.isPending(row)) {
                Result result{.row = row};
                result.row.status = verdict.status;
                result.row.message = verdict.message;
                result.row.log = joined(log.remarks, "\n");
                result.row.trials.clear();
                ledger_.record(job, result, shared_);
                writeExchanged(shared_.outcome(ticketOf(job, row)), encode(result));
            }
        }
    }

    /// Those that are ready, or those that wait for trials.
    [[nodiscard]] std::vector<std::size_t> unsubmitted(bool ready) const {
        std::set<std::size_t> submitted;
        for (const SubmittedTask& task : tasks_) {
            submitted.insert(task.jobs.begin(), task.jobs.end());
        }
        std::vector<std::size_t> jobs = open_;
        std::erase_if(jobs, [&](std::size_t job) {
            return submitted.contains(job) || ledger_.isReady(plan_.jobs[job]) != ready;
        });
        return jobs;
    }

    /// Nobody will be here when the trials end, so Slurm is to start the final jobs then.
    void leave() {
        std::set<std::string> trials;
        for (const SubmittedTask& task : tasks_) {
            if (std::ranges::any_of(task.jobs, [this](std::size_t job) { return plan_.jobs[job].tunes.has_value(); })) {
                trials.insert(task.queued.id);
            }
        }
        if (unsubmitted(true).empty() && !trials.contains("")) {
            submitter_.submit(unsubmitted(false), {trials.begin(), trials.end()}, tasks_);
        }
        if (const std::size_t left = unsubmitted(true).size() + unsubmitted(false).size(); left > 0) {
            options_.tell(fmt::format("{} could not be submitted yet; the next run does that.", counted(left, "job")));
        }
    }

    /// Not those of `tasks_` alone: sbatch may have been interrupted, or a job have got its results from elsewhere.
    /// The arrays of `tickets` are cancelled as well.
    void cancelUnfinished(std::set<Key> tickets) const {
        const auto files = shared_.files();
        for (const Job& job : plan_.jobs) {
            const auto isBack = [&](const ResultRow& row) {
                return files.contains(shared_.outcome(ticketOf(job, row)));
            };
            if (files.contains(shared_.order(ticketOf(job))) &&
                (ledger_.isNeeded(job) || std::ranges::none_of(job.rows, isBack))) {
                tickets.insert(ticketOf(job));
            }
        }
        const auto isOurs = [&](const std::vector<Key>& batch) {
            return std::ranges::any_of(batch, [&](Key ticket) { return tickets.contains(ticket); });
        };
        std::vector<std::string> arrays = shared_.arrays();
        std::erase_if(arrays,
                      [&](const auto& array) { return std::ranges::none_of(shared_.batchesOf(array), isOurs); });
        try {
            slurm_.cancel(arrays);
        } catch (const InputError& error) {
            throw InputError(fmt::format("the jobs were not cancelled, since {}. Run again to collect or cancel them",
                                         error.what()));
        }
    }

    void wait(double seconds, bool isLeaving) const {
        const Stopwatch watch;
        while (!control_.cancelled && (isLeaving || !control_.disconnected) && watch.elapsed().wall < seconds) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            if (control_.paused) {
                report(true);
            }
        }
        if (control_.cancelled) {
            throw Cancelled();
        }
    }

    [[nodiscard]] double roughOpen() const {
        double seconds = 0;
        for (const std::size_t job : open_) {
            seconds += plan_.jobs[job].roughSeconds;
        }
        return seconds;
    }

    void report(bool paused) const {
        if (!options_.onProgress) {
            return;
        }
        const auto inState = [this](std::string_view state) {
            return grouped(std::ranges::count_if(tasks_, [&](const auto& task) { return task.queued.state == state; }));
        };
        RunProgress progress{.jobsDone = plan_.jobs.size() - open_.size(),
                             .jobCount = plan_.jobs.size(),
                             .fraction = open_.empty() ? 1 : 1 - roughOpen() / roughTotal_,
                             .paused = paused};
        progress.queue = fmt::format("Slurm tasks: {} running, {} waiting", inState("RUNNING"), inState("PENDING"));
        if (const auto stuck = std::ranges::find_if(tasks_, isStuck, &SubmittedTask::queued); stuck != tasks_.end()) {
            progress.queue += " (" + stuck->queued.reason.substr(0, 30) + ')';
        }
        options_.onProgress(progress);
    }

    void tellOnce(const std::string& notice) {
        if (told_.insert(notice).second) {
            options_.tell(notice);
        }
    }

    const Plan& plan_;
    Ledger& ledger_;
    const RunOptions& options_;
    const SlurmOptions& cluster_;
    const RunControl& control_;
    SlurmClient slurm_;
    SharedFolder shared_;
    FolderClaim claim_;
    Submitter submitter_;
    /// The jobs that lack results, submitted or not.
    std::vector<std::size_t> open_;
    double roughTotal_;
    std::vector<SubmittedTask> tasks_;
    std::set<std::string> told_;
    bool hasBegun_ = false;
};

} // namespace

std::filesystem::path folderLeftBy(const Project& project) {
    const SharedFolder former{{project.clusterFolder()}};
    return !former.folder.empty() && former.isInUse() ? former.folder : "";
}

void runOnCluster(const Plan& plan, const std::vector<std::size_t>& jobs, Project& project, Ledger& ledger,
                  const RunOptions& options, const RunControl& control) {
    const std::filesystem::path& named = options.slurm.value().folder;
    SharedFolder shared{{std::filesystem::absolute((named.empty() ? project.path().parent_path() : named) /
                                                   (project.path().filename().string() + "-jobs"))}};
    std::error_code ignored;
    if (const auto left = folderLeftBy(project);
        !left.empty() && !std::filesystem::equivalent(left, shared.folder, ignored)) {
        const bool goesThere = named.empty() || std::filesystem::equivalent(named, left.parent_path(), ignored);
        options.tell(
            fmt::format("This project has jobs in {}, {}.", left.string(),
                        goesThere ? "so the run goes on there" : "which a run in another folder leaves alone"));
        shared.folder = goesThere ? left : shared.folder;
    }
    if (jobs.empty() && !shared.isInUse()) {
        return;
    }
    {
        ClusterRun run(plan, jobs, shared.folder, ledger, options, control);
        project.storeClusterFolder(shared.folder); // only now, as it might have been refused
        run.run();
    }
    if (!shared.isInUse()) {
        project.storeClusterFolder({});
    }
}

} // namespace edgewise
