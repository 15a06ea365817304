#include "execution/local_worker.hpp"

#include "experiment/encoding.hpp"
#include "external/command.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <csignal>

namespace edgewise {
namespace {

/// A longer log loses its middle.
constexpr std::size_t logHeadBytes = 4000;
constexpr std::size_t logBytes = 32'000;

std::vector<std::string> handOver(const Exchange& exchange, const Job& job, int threads) {
    writeExchanged(exchange.job(job.key), encode(job));
    return {"worker", exchange.folder.string(), job.key.hex(), "--threads", std::to_string(threads)};
}

std::string causeOfDeath(ExitStatus status, const std::string& lastWords) {
    if (status.signal == SIGKILL) {
        return "the worker was killed (signal 9), which the system does when memory runs out";
    }
    return fmt::format("the worker {} ({}){}{}", status.signal != 0 ? "crashed" : "ended without a result",
                       status.text(), lastWords.empty() ? "" : ": ", lastWords);
}

} // namespace

LocalWorker::LocalWorker(const std::filesystem::path& program, Exchange exchange, const Job& job, int threads,
                         Limits limits)
    : exchange_(std::move(exchange)), jobKey_(job.key), awaited_(job.rows), threads_(threads), limits_(limits),
      process_(program, handOver(exchange_, job, threads), {}, Subprocess::Input::Lines), unspoilt_(!job.program) {
    if (job.program) {
        sinceWeighed_.emplace();
    }
}

void LocalWorker::take(const Job& job) {
    writeExchanged(exchange_.job(job.key), encode(job));
    jobKey_ = job.key;
    awaited_ = job.rows;
    secondsBefore_ = process_.activeSeconds();
    fraction_ = 0;
    peakMegabytes_ = 0;
    lastWords_.clear();
    process_.writeLine(job.key.hex());
}

std::vector<Result> LocalWorker::collect() {
    std::vector<Result> results;
    const std::optional<ExitStatus> exit = process_.exitStatus();
    peakMegabytes_ = std::max(peakMegabytes_, process_.peakMegabytes());
    if (sinceWeighed_ && sinceWeighed_->elapsed().wall > 0.2) {
        sinceWeighed_.emplace();
        peakMegabytes_ = std::max(peakMegabytes_, process_.groupPeakMegabytes());
    }
    for (const std::string& line : process_.readLines()) {
        read(line, results);
    }
    if (limits_.megabytes > 0 && peakMegabytes_ > limits_.megabytes) {
        abandon(
            Status::Failed,
            fmt::format("stopped at {:.0f} MB, over the memory limit of {:.0f} MB", peakMegabytes_, limits_.megabytes),
            results);
    } else if (exit) {
        unspoilt_ = false;
        abandon(Status::Failed, causeOfDeath(*exit, lastWords_), results);
    } else if (limits_.seconds > 0 && seconds() > limits_.seconds) {
        const std::string done = sinceWeighed_ ? "" : fmt::format(", about {:.0f}% done", 100 * fraction_);
        abandon(Status::Timeout, fmt::format("stopped at the time limit of {} s{}", limits_.seconds, done), results);
    }
    for (Result& result : results) {
        result.row.log += log_;
        unspoilt_ = unspoilt_ && result.row.status == Status::Ok;
    }
    return results;
}

void LocalWorker::read(std::string_view line, std::vector<Result>& results) {
    if (line.starts_with(progressTag)) {
        fraction_ = parseReal(line.substr(progressTag.size())).value_or(fraction_);
    } else if (line.starts_with(resultTag)) {
        const std::filesystem::path path = exchange_.result(jobKey_, Key::fromHex(line.substr(resultTag.size())));
        auto result = decode<Result>(readFile(path));
        std::filesystem::remove(path);
        // A job quicker than our polling is held to the memory limit all the same.
        peakMegabytes_ = std::max(peakMegabytes_, result.row.peakMegabytes);
        if (limits_.megabytes <= 0 || result.row.peakMegabytes <= limits_.megabytes) {
            std::erase_if(awaited_, [&](const ResultRow& row) { return row.key == result.row.key; });
            results.push_back(std::move(result));
        }
    } else if (line.starts_with(programLogTag)) {
        keepInLog(line.substr(programLogTag.size()));
    } else if (!trimmed(line).empty()) {
        lastWords_ = trimmed(line).substr(0, 500);
    }
}

void LocalWorker::keepInLog(std::string_view line) {
    log_.append(line) += '\n';
    if (log_.size() > logBytes) {
        const std::size_t from = log_.rfind('\n', logHeadBytes) + 1;
        log_.replace(from, log_.find('\n', log_.size() - logBytes / 2) - from, "[lines left out]");
    }
}

void LocalWorker::abandon(Status status, const std::string& reason, std::vector<Result>& results) {
    for (ResultRow& row : awaited_) {
        row.status = status;
        row.message = reason;
        row.threads = threads_;
        row.peakMegabytes = peakMegabytes_;
        results.push_back({.row = std::move(row)});
    }
    awaited_.clear();
}

} // namespace edgewise
