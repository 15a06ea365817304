#include "execution/slurm/task.hpp"

#include "execution/ledger.hpp"
#include "experiment/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <thread>

namespace edgewise {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view startedTag = "edgewise-started ";
constexpr std::string_view finishedTag = "edgewise-finished ";
constexpr std::string_view endedTag = "edgewise-ended ";

void note(std::string_view tag, Key ticket) {
    fmt::print("{}{}\n", tag, ticket.hex());
    std::fflush(stdout);
}

class Task {
public:
    Task(const SharedFolder& shared, const fs::path& folder, const TaskSettings& settings)
        : shared_(shared), own_{folder}, settings_(settings) {}

    /// Whether the file is there, or comes while it could still be on its way.
    [[nodiscard]] bool arrives(const fs::path& file) const {
        std::error_code ignored;
        while (!fs::exists(file, ignored)) {
            if (sinceStart_.elapsed().wall > settings_.lateFileSeconds) {
                return false;
            }
            std::this_thread::sleep_for(250ms);
            const fs::directory_iterator refresh(shared_.folder, ignored); // NFS forgets an absence on opening a folder
        }
        return true;
    }

    void require(const fs::path& file) const {
        if (!arrives(file)) {
            throw InputError(file.string() + " does not show on this node");
        }
    }

    void run(Key ticket) {
        require(shared_.order(ticket));
        auto job = decode<Job>(readFile(shared_.order(ticket)));
        const auto isDone = [&](const ResultRow& row) { return shared_.readOutcome(ticketOf(job, row)).has_value(); };
        if (std::ranges::all_of(job.rows, isDone)) {
            return;
        }
        if (!job.tunes) { // grid points that share work stay together
            std::erase_if(job.rows, isDone);
        }
        if (!std::ranges::all_of(job.rows, [this](ResultRow& row) { return gatherTrials(row); })) {
            return;
        }
        note(startedTag, ticket);
        supply(job);
        work(job);
        fs::remove_all(own_.folder);
        note(finishedTag, ticket);
    }

private:
    bool gatherTrials(ResultRow& row) const {
        for (Trial& trial : row.trials) {
            if (trial.status != Status::Pending) {
                continue;
            }
            const Key ticket = ticketOf(trial, row);
            const auto tried = arrives(shared_.outcome(ticket)) ? shared_.readOutcome(ticket) : std::nullopt;
            if (!tried) {
                return false;
            }
            fillInTrial(row, trial, tried->row);
        }
        return true;
    }

    /// The worker gets a folder of its own, so that no two machines write the same file.
    void supply(const Job& job) const {
        fs::remove_all(own_.folder);
        fs::create_directory(own_.folder);
        std::vector<fs::path> inputs{shared_.network(job.rows.front().axes.networkKey)};
        if (job.embeddingKey) {
            inputs.push_back(shared_.embedding(*job.embeddingKey));
        }
        if (fs::exists(shared_.split(job.storedSplitKey))) {
            inputs.push_back(shared_.split(job.storedSplitKey));
        }
        for (const fs::path& input : inputs) {
            require(input);
            fs::create_symlink(input, own_.folder / input.filename());
        }
    }

    void work(const Job& job) const {
        LocalWorker worker(programFolder() / "edgewise-cli", own_, job, settings_.threads, settings_.limits);
        while (!worker.finished()) {
            Subprocess::waitForAny({&worker.process()}, 50ms);
            const std::vector<Result> results = worker.collect();
            if (std::ranges::any_of(results, [](const Result& result) { return result.row.status != Status::Ok; })) {
                // Slurm signals a task's processes one by one. If it ended the worker, it is about to end us too, and
                // the job has not failed.
                std::this_thread::sleep_for(1s);
            }
            for (const Result& result : results) {
                if (fs::exists(own_.split(job.storedSplitKey)) && !fs::exists(shared_.split(job.storedSplitKey))) {
                    fs::rename(own_.split(job.storedSplitKey), shared_.split(job.storedSplitKey));
                }
                writeExchanged(shared_.outcome(ticketOf(job, result.row)), encode(result));
            }
        }
    }

    const SharedFolder& shared_;
    Exchange own_;
    TaskSettings settings_;
    Stopwatch sinceStart_;
};

/// Slurm forgets a task minutes after its end, and not every cluster keeps accounts, but slurmstepd's words stay.
std::string stateIn(const std::string& log) {
    struct Sign {
        std::string_view words;
        const char* state;
    };
    constexpr std::array<Sign, 9> signs{{{"DUE TO TIME LIMIT", "TIMEOUT"},
                                         {"DUE TO PREEMPTION", "PREEMPTED"},
                                         {"DUE TO NODE FAILURE", "NODE_FAIL"},
                                         {"DUE TO JOB REQUEUE", "REQUEUED"},
                                         {"Exceeded job memory limit", "OUT_OF_MEMORY"},
                                         {"exceeded memory limit", "OUT_OF_MEMORY"},
                                         {"oom-kill", "OUT_OF_MEMORY"},
                                         {"oom_kill", "OUT_OF_MEMORY"},
                                         {" CANCELLED AT ", "CANCELLED"}}};
    const auto* sign =
        std::ranges::find_if(signs, [&](const Sign& known) { return log.find(known.words) != std::string::npos; });
    return sign != signs.end() ? sign->state : "";
}

} // namespace

std::string taskScript() {
    return fmt::format(
        "#!/bin/sh\n\"$@\" \"${{SLURM_ARRAY_TASK_ID:-0}}\"\nstatus=$?\necho \"{}$status\"\nexit $status\n", endedTag);
}

void runTask(const SharedFolder& shared, const std::string& array, std::size_t index, const TaskSettings& settings) {
    Task task(shared, shared.folder / fmt::format("work-{}-{}", array, index), settings);
    task.require(shared.list(array));
    const Batches batches = shared.batchesOf(array);
    if (index >= batches.size()) {
        throw InputError(fmt::format("{} has no task {}", shared.list(array).string(), index));
    }
    for (const Key ticket : batches[index]) {
        task.run(ticket);
    }
}

TaskLog readTaskLog(const fs::path& path) {
    TaskLog log;
    std::string text;
    try {
        text = readFile(path);
    } catch (const InputError&) {
        return log;
    }
    log.exists = true;
    log.state = stateIn(text);
    for (const std::string& line : pieces(text.substr(0, text.rfind('\n') + 1), "\n")) {
        const auto ticketAfter = [&](std::string_view tag) {
            const bool isOne = line.starts_with(tag) && line.size() == tag.size() + Key().hex().size() &&
                               line.find_first_not_of("0123456789abcdef", tag.size()) == std::string::npos;
            return isOne ? std::optional(Key::fromHex(line.substr(tag.size()))) : std::nullopt;
        };
        if (const auto started = ticketAfter(startedTag)) {
            log.started.push_back(*started);
        } else if (const auto finished = ticketAfter(finishedTag)) {
            log.finished.insert(*finished);
        } else if (!line.starts_with(endedTag)) {
            log.remarks.push_back(printable(line).substr(0, 300));
        } else if (log.state.empty()) {
            log.state = line.substr(endedTag.size()) == "0" ? "COMPLETED" : "FAILED";
        }
    }
    log.isComplete = !log.state.empty();
    return log;
}

} // namespace edgewise
