#include "execution/slurm/client.hpp"

#include "support/error.hpp"
#include "support/subprocess.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <ranges>
#include <set>

namespace edgewise {
namespace {

/// sbatch retries by itself for two minutes when the queue is full.
constexpr double patienceSeconds = 180;

const std::atomic<bool> never = false;

struct Reply {
    bool succeeded = false;
    std::vector<std::string> lines;

    [[nodiscard]] std::string text() const { return printable(joined(lines, " ")).substr(0, 600); }
    [[nodiscard]] bool mentions(std::initializer_list<std::string_view> phrases) const {
        const std::string all = joined(lines, "\n");
        return std::ranges::any_of(phrases,
                                   [&](std::string_view phrase) { return all.find(phrase) != std::string::npos; });
    }
};

bool isOnPath(const char* program) {
    const char* path = std::getenv("PATH");
    return std::ranges::any_of(pieces(path != nullptr ? path : "", ":"), [&](const std::string& folder) {
        return access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0;
    });
}

/// Arguments for env(1) that unset the user's defaults which would hide our tasks, divert their output, or hold sbatch.
std::vector<std::string> withoutMisleadingDefaults() {
    std::vector<std::string> arguments;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string name(*entry, std::strcspn(*entry, "="));
        if (name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") || name == "SBATCH_WAIT" ||
            name == "SBATCH_ERROR" || name == "SBATCH_CLUSTERS" || name == "SBATCH_ARRAY_INX") {
            arguments.push_back("--unset=" + name);
        }
    }
    return arguments;
}

Reply call(const std::vector<std::string>& command, const std::atomic<bool>& cancelled) {
    std::vector<std::string> arguments = withoutMisleadingDefaults();
    arguments.insert(arguments.end(), command.begin(), command.end());
    Subprocess process("/usr/bin/env", arguments);
    Reply reply;
    while (process.activeSeconds() < patienceSeconds) {
        if (cancelled) {
            throw Cancelled();
        }
        Subprocess::waitForAny({&process}, std::chrono::milliseconds(20));
        const std::optional<ExitStatus> exit = process.exitStatus();
        std::ranges::move(process.readLines(exit.has_value()), std::back_inserter(reply.lines));
        if (exit) {
            reply.succeeded = exit->code == 0 && exit->signal == 0;
            if (!reply.succeeded && reply.lines.empty()) {
                reply.lines.push_back(exit->text());
            }
            return reply;
        }
    }
    reply.lines.emplace_back("It timed out.");
    return reply;
}

std::vector<std::string> outputOf(const std::vector<std::string>& command, const std::atomic<bool>& cancelled) {
    Reply reply = call(command, cancelled);
    if (!reply.succeeded) {
        throw InputError(fmt::format("{} failed: {}", command.front(), reply.text()));
    }
    return std::move(reply.lines);
}

std::vector<QueuedTask> queuedTasks(const std::vector<std::string>& arrays, const std::atomic<bool>& cancelled) {
    std::vector<QueuedTask> tasks;
    if (arrays.empty()) {
        return tasks;
    }
    for (const std::string& line :
         outputOf({"squeue", "--noheader", "--all", "--array", "--states=all", fmt::format("--user={}", getuid()),
                   "--name=" + joined(arrays, ","), "--format=%j|%F|%K|%T|%r"},
                  cancelled)) {
        const std::vector<std::string> fields = pieces(line, "|");
        if (fields.size() >= 4 && parseInteger(fields[1])) { // and not a warning
            const auto index = parseInteger(fields[2]);      // or "N/A"
            tasks.push_back({.array = fields[0],
                             .id = fields[1],
                             .index = index ? static_cast<std::size_t>(*index) : QueuedTask::anyOther,
                             .state = fields[3],
                             .reason = fields.size() > 4 ? printable(fields[4]) : ""});
        }
    }
    return tasks;
}

/// Slurm reads the whole path of a log as a pattern, even the working folder before a relative one.
std::string asPattern(const std::filesystem::path& path) {
    std::string pattern;
    for (const char c : path.string()) {
        pattern.append(c == '%' ? 2 : 1, c);
    }
    return pattern;
}

Submission::Answer answerIn(const Reply& refusal) {
    using enum Submission::Answer;
    if (refusal.mentions({"SubmitJob", "queue full", "Resource temporarily unavailable"})) {
        return QueueFull;
    }
    if (refusal.mentions({"job submit limit"})) {
        return OverLimit;
    }
    return refusal.mentions({"timed out", "Unable to contact", "Zero Bytes"}) ? Unknown : Refused;
}

} // namespace

bool QueuedTask::hasEnded() const {
    static const std::set<std::string> last{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                                            "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
    return last.contains(state);
}

SlurmClient::SlurmClient(SlurmOptions options, const std::atomic<bool>& cancelled)
    : options_(std::move(options)), cancelled_(cancelled) {
    for (const char* program : {"sbatch", "squeue", "scancel", "scontrol"}) {
        if (!isOnPath(program)) {
            throw InputError(fmt::format("Slurm's {} is not on the PATH. Run Edgewise on one of the cluster's login "
                                         "nodes, or run the jobs on this computer",
                                         program));
        }
    }
}

std::size_t SlurmClient::largestArray() {
    if (!knowsLimit_) {
        std::int64_t limit = 1001; // Slurm's default
        std::optional<std::int64_t> mostTasks;
        for (const std::string& line : outputOf({"scontrol", "show", "config"}, cancelled_)) {
            const std::vector<std::string> words = pieces(line, " =,");
            for (std::size_t i = 0; i + 1 < words.size(); ++i) {
                if (words[i] == "MaxArraySize") {
                    limit = parseInteger(words[i + 1]).value_or(limit);
                } else if (lowerCased(words[i]) == "max_array_tasks") {
                    mostTasks = parseInteger(words[i + 1]);
                }
            }
        }
        arrayLimit_ = static_cast<std::size_t>(std::max<std::int64_t>(0, std::min(limit, mostTasks.value_or(limit))));
        knowsLimit_ = true;
    }
    return std::max<std::size_t>(arrayLimit_, 1);
}

Submission SlurmClient::submit(const ArrayRequest& request) {
    largestArray();
    std::vector<std::string> command{"sbatch",
                                     "--parsable",
                                     "--requeue",
                                     "--ntasks=1",
                                     "--open-mode=truncate",
                                     "--job-name=" + request.name,
                                     "--chdir=" + request.folder.string(),
                                     "--output=" + asPattern(request.folder / request.logPrefix) +
                                         (arrayLimit_ > 0 ? "%a" : "0"),
                                     fmt::format("--cpus-per-task={}", options_.cores)};
    const auto add = [&](const char* flag, const std::string& value) {
        if (!value.empty()) {
            command.push_back(flag + value);
        }
    };
    add("--array=0-", arrayLimit_ > 0 ? std::to_string(request.tasks - 1) : "");
    add("--partition=", options_.partition);
    add("--account=", options_.account);
    add("--time=", options_.time);
    add("--mem=", options_.memory);
    add("--dependency=afterany:", joined(request.after, ":"));
    command.insert(command.end(), request.command.begin(), request.command.end());

    const Reply reply = call(command, cancelled_);
    if (!reply.succeeded) {
        return {answerIn(reply), reply.text()};
    }
    for (const std::string& line : std::views::reverse(reply.lines)) { // a site may add words of its own
        if (std::string id = line.substr(0, line.find(';')); parseInteger(id)) {
            return {Submission::Answer::Accepted, std::move(id)};
        }
    }
    return {Submission::Answer::Unknown, "it gave no job id. " + reply.text()};
}

std::vector<QueuedTask> SlurmClient::tasksOf(const std::vector<std::string>& arrays) const {
    return queuedTasks(arrays, cancelled_);
}

void SlurmClient::cancel(const std::vector<std::string>& arrays) const {
    std::set<std::string> ids;
    for (const QueuedTask& task : queuedTasks(arrays, never)) {
        if (!task.hasEnded()) {
            ids.insert(task.id);
        }
    }
    if (!ids.empty()) {
        std::vector<std::string> command{"scancel", "--quiet"};
        command.insert(command.end(), ids.begin(), ids.end());
        outputOf(command, never);
    }
}

} // namespace edgewise
