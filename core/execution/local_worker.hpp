// A worker process on this machine and its current job, as the coordinator sees it.
#pragma once

#include "execution/worker.hpp"
#include "experiment/plan.hpp"
#include "support/subprocess.hpp"

namespace edgewise {

struct Limits {
    /// 0: none.
    double seconds = 0;
    double megabytes = 0;
};

/// Destroying it kills the process.
class LocalWorker {
public:
    LocalWorker(const std::filesystem::path& program, Exchange exchange, const Job& job, int threads, Limits limits);

    /// The results that have arrived since the last call; never waits. If the process has died or passed a limit,
    /// they include its remaining rows, each with the reason.
    std::vector<Result> collect();
    /// Every row has been collected.
    [[nodiscard]] bool finished() const { return awaited_.empty(); }

    /// Its job has ended with every row a success, and ran no user's program.
    [[nodiscard]] bool isSpare() const { return finished() && unspoilt_; }
    /// Gives a spare worker another job, with limits that count afresh. That job must run no user's program.
    void take(const Job& job);

    /// Spent on the job, pauses left out.
    [[nodiscard]] double seconds() const { return process_.activeSeconds() - secondsBefore_; }
    [[nodiscard]] double fraction() const { return fraction_; }
    [[nodiscard]] int threads() const { return threads_; }
    Subprocess& process() { return process_; }
    [[nodiscard]] const Subprocess& process() const { return process_; }

private:
    void read(std::string_view line, std::vector<Result>& results);
    void keepInLog(std::string_view line);
    void abandon(Status status, const std::string& reason, std::vector<Result>& results);

    Exchange exchange_;
    Key jobKey_;
    std::vector<ResultRow> awaited_;
    int threads_;
    Limits limits_;
    Subprocess process_;
    bool unspoilt_;
    double secondsBefore_ = 0;
    double fraction_ = 0;
    double peakMegabytes_ = 0;
    std::string lastWords_;
    /// Set if the job runs a user's program: since its memory was last looked at.
    std::optional<Stopwatch> sinceWeighed_;
    std::string log_;
};

} // namespace edgewise
