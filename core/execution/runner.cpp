#include "execution/runner.hpp"

#include "execution/ledger.hpp"
#include "execution/local_worker.hpp"
#include "execution/slurm/cluster_run.hpp"
#include "execution/work_folder.hpp"
#include "experiment/own_methods.hpp"
#include "support/error.hpp"

#include <deque>
#include <list>
#include <tuple>

namespace edgewise {
namespace {

constexpr std::chrono::milliseconds pollInterval{20};

/// The job whose rows this one works towards.
Key resultsJob(const Job& job) {
    return job.tunes.value_or(job.key);
}

/// Quick jobs come first, so that a figure starts to fill at once. The others go repeat by repeat, so that every cell
/// soon has a value, and longest first, so that little is left for one core at the end.
std::deque<std::size_t> queueOf(const Plan& plan, const Ledger& ledger) {
    std::deque<std::size_t> queue;
    for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
        if (ledger.isNeeded(plan.jobs[i])) {
            queue.push_back(i);
        }
    }
    std::map<Key, double> withTrials;
    for (const std::size_t i : queue) {
        withTrials[resultsJob(plan.jobs[i])] += plan.jobs[i].roughSeconds;
    }
    const auto rank = [&](std::size_t i) {
        const double seconds = withTrials.at(resultsJob(plan.jobs[i]));
        const bool slow = seconds > 1;
        return std::tuple(slow, plan.jobs[i].rows.front().axes.repeat, slow ? -seconds : 0);
    };
    std::stable_sort(queue.begin(), queue.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
    return queue;
}

class LocalRun {
public:
    LocalRun(const Plan& plan, Ledger& ledger, const RunOptions& options)
        : plan_(plan), ledger_(ledger), queue_(queueOf(plan, ledger)), program_(workerProgramOf(options)),
          cores_(options.threads > 0 ? options.threads : coreCount()), quickJobSeconds_(options.quickJobSeconds),
          limits_{.seconds = plan.experiment.timeLimitSeconds, .megabytes = plan.experiment.memoryLimitMegabytes} {
        if (limits_.megabytes <= 0) {
            limits_.megabytes = 0.9 * availableMegabytes();
        }
        for (const std::size_t job : queue_) {
            roughTotal_ += plan.jobs[job].roughSeconds;
            ++splitUsers_[plan.jobs[job].storedSplitKey];
            Share& share = shares_[resultsJob(plan.jobs[job])];
            share.total += plan.jobs[job].roughSeconds;
            share.job = plan.jobs[job].tunes ? share.job : job;
        }
    }

    [[nodiscard]] bool finished() const { return queue_.empty() && running_.empty(); }

    /// Starts what there is room for, waits briefly for news, and records it.
    void advance(bool paused) {
        if (!paused) {
            launch();
        }
        spare_.clear();
        std::vector<const Subprocess*> processes;
        for (Running& entry : running_) {
            entry.worker->process().setPaused(paused);
            processes.push_back(&entry.worker->process());
        }
        Subprocess::waitForAny(processes, pollInterval);
        running_.remove_if([this](Running& entry) { return collect(entry); });
    }

    [[nodiscard]] RunProgress progress(bool paused) const {
        RunProgress progress{.jobsDone = plan_.jobs.size() - queue_.size() - running_.size(),
                             .jobCount = plan_.jobs.size(),
                             .paused = paused};
        double rough = roughDone_;
        double spent = secondsSpent_;
        std::map<Key, double> underWay = roughTuned_;
        for (const Running& entry : running_) {
            const RunningJob job{entry.job, entry.worker->fraction(), entry.worker->seconds()};
            rough += job.fraction * plan_.jobs[job.job].roughSeconds;
            spent += job.seconds;
            progress.running.push_back(job);
            underWay[resultsJob(plan_.jobs[job.job])] += job.fraction * plan_.jobs[job.job].roughSeconds;
        }
        for (const auto& [key, done] : underWay) {
            for (const ResultRow& row : plan_.jobs[shares_.at(key).job].rows) {
                progress.rowFractions[row.key] = done / shares_.at(key).total;
            }
        }
        progress.fraction = finished() ? 1 : std::min(1.0, rough / roughTotal_);
        if (spent > 1 && !finished()) {
            // The estimates are scaled by how they have fared, trusting that more as more of the work is done.
            const double prior = 0.02 * roughTotal_;
            const auto lanes = std::min<std::size_t>(cores_, queue_.size() + running_.size());
            progress.secondsLeft =
                std::max(0.0, roughTotal_ - rough) * (spent + prior) / (rough + prior) / static_cast<double>(lanes);
        }
        return progress;
    }

private:
    /// A job whose rows are results, and the rough seconds of it and its trials.
    struct Share {
        std::size_t job = 0;
        double total = 0;
    };

    struct Running {
        std::size_t job = 0;
        std::unique_ptr<LocalWorker> worker;
    };

    /// Cores go first to separate jobs; a job gets several only when fewer jobs than cores are left.
    void launch() {
        int idle = cores_;
        for (const Running& entry : running_) {
            idle -= entry.worker->threads();
        }
        for (auto next = queue_.begin(); idle > 0 && next != queue_.end();) {
            const Job& planned = plan_.jobs[*next];
            if (!ledger_.isReady(planned)) {
                ++next;
                continue;
            }
            const int threads = std::max(1, idle / static_cast<int>(queue_.size()));
            const Job job = ledger_.remainder(planned);
            ledger_.supply(job, exchange_);
            running_.push_back({*next, workerWith(job, threads)});
            next = queue_.erase(next);
            idle -= threads;
        }
    }

    std::unique_ptr<LocalWorker> workerWith(const Job& job, int threads) {
        if (spare_.empty() || spare_.back()->threads() != threads || job.program) {
            return std::make_unique<LocalWorker>(program_, exchange_, job, threads, limits_);
        }
        std::unique_ptr<LocalWorker> worker = std::move(spare_.back());
        spare_.pop_back();
        worker->take(job);
        return worker;
    }

    /// Returns whether the job has ended.
    bool collect(Running& entry) {
        const Job& job = plan_.jobs[entry.job];
        for (Result& result : entry.worker->collect()) {
            ledger_.record(job, std::move(result), exchange_);
        }
        if (!entry.worker->finished()) {
            return false;
        }
        roughDone_ += job.roughSeconds;
        if (job.tunes) {
            roughTuned_[*job.tunes] += job.roughSeconds;
        } else {
            roughTuned_.erase(job.key);
        }
        secondsSpent_ += entry.worker->seconds();
        std::filesystem::remove(exchange_.job(job.key));
        if (entry.worker->isSpare() && entry.worker->seconds() < quickJobSeconds_) {
            spare_.push_back(std::move(entry.worker));
        }
        entry.worker.reset(); // first, so that nothing is left to write into the folder
        std::error_code ignored;
        std::filesystem::remove_all(exchange_.scratch(job.key), ignored);
        if (--splitUsers_[job.storedSplitKey] == 0) {
            std::filesystem::remove(exchange_.split(job.storedSplitKey));
        }
        return true;
    }

    const Plan& plan_;
    Ledger& ledger_;
    std::deque<std::size_t> queue_;
    std::filesystem::path program_;
    int cores_;
    double quickJobSeconds_;
    Limits limits_;
    WorkFolder folder_;
    Exchange exchange_{folder_.path()};
    std::map<Key, int> splitUsers_;
    std::map<Key, Share> shares_;
    /// The finished trials of each final job that has not ended.
    std::map<Key, double> roughTuned_;
    std::list<Running> running_;
    /// Kept only until the next jobs are launched.
    std::vector<std::unique_ptr<LocalWorker>> spare_;
    double roughTotal_ = 0;
    double roughDone_ = 0;
    double secondsSpent_ = 0;
};

void runLocally(const Plan& plan, Ledger& ledger, const RunOptions& options, const RunControl& control) {
    LocalRun run(plan, ledger, options);
    const auto report = [&](bool paused) {
        if (options.onProgress) {
            options.onProgress(run.progress(paused));
        }
    };
    report(false);
    while (!run.finished() && !control.cancelled) {
        const bool paused = control.paused;
        run.advance(paused);
        report(paused);
    }
}

std::vector<ResultRow> runJobs(const Plan& plan, Project* project, const RunOptions& options,
                               const RunControl& control) {
    if (options.slurm && project == nullptr) {
        throw InputError("a run on a cluster needs a project, to collect its results in");
    }
    Ledger ledger(plan, project, options);
    if (options.slurm) {
        const std::deque<std::size_t> queue = queueOf(plan, ledger);
        runOnCluster(plan, {queue.begin(), queue.end()}, *project, ledger, options, control);
    } else {
        if (const auto left = project != nullptr ? folderLeftBy(*project) : ""; !left.empty()) {
            options.tell(left.string() + " holds jobs that went to a cluster; only a run on Slurm collects them.");
        }
        runLocally(plan, ledger, options, control);
    }
    return ledger.rows();
}

} // namespace

std::filesystem::path workerProgramOf(const RunOptions& options) {
    return options.workerProgram.empty() ? programFolder() / "edgewise-cli" : options.workerProgram;
}

std::vector<ResultRow> runPlan(const Plan& plan, Project* project, const RunOptions& options,
                               const RunControl& control) {
    const std::vector<PlannedCommand> commands = commandsOf(plan);
    if (commands.empty()) {
        return runJobs(plan, project, options, control);
    }
    if (!options.allowCommands) {
        throw InputError(commands.front().method + " runs a command, and that has not been allowed");
    }
    return runJobs(withProgramRevisions(plan), project, options, control);
}

} // namespace edgewise
