// Child processes. Each runs without a shell in a process group of its own, so that signals reach its children too.
#pragma once

#include "support/usage.hpp"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace edgewise {

struct ExitStatus {
    int code = 0;
    /// The signal that ended it, or 0.
    int signal = 0;

    /// "exit status 3", "signal 11, Segmentation fault".
    [[nodiscard]] std::string text() const;
};

class Subprocess {
public:
    /// A program that is not ours. It joins this process's group in place of one of its own, and cannot be paused
    /// alone.
    struct Guest {
        std::filesystem::path folder;
        /// NAME=VALUE, in place of any inherited value.
        std::vector<std::string> variables;
    };

    enum class Input : std::uint8_t { Empty, Lines };

    /// Standard output and error share one pipe. An InputError if the program cannot be started.
    Subprocess(const std::filesystem::path& program, const std::vector<std::string>& arguments,
               const std::optional<Guest>& guest = {}, Input input = Input::Empty);
    /// Kills the whole group, or the guest.
    ~Subprocess();
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;

    /// Never waits. Ask before readLines(), so that the last lines of a process that has ended are not missed.
    [[nodiscard]] std::optional<ExitStatus> exitStatus() const;
    /// The whole lines written since the last call. Never waits. With `ended`, an unfinished one too.
    std::vector<std::string> readLines(bool ended = false);

    /// To its standard input, which must be Lines. A process that has ended misses it.
    void writeLine(const std::string& line) const;

    void setPaused(bool paused);
    /// Since the start, pauses left out.
    [[nodiscard]] double activeSeconds() const;
    [[nodiscard]] double peakMegabytes() const;
    /// Of the largest process in its group. It looks at every process of the machine, so ask seldom.
    [[nodiscard]] double groupPeakMegabytes() const;

    /// Returns when one of them has written or ended, or after `timeout`.
    static void waitForAny(const std::vector<const Subprocess*>& processes, std::chrono::milliseconds timeout);

private:
    int id_ = 0;
    int input_ = -1;
    int output_ = -1;
    bool isGuest_ = false;
    std::string unfinishedLine_;
    Stopwatch sinceStart_;
    std::optional<Stopwatch> sincePause_;
    double pausedSeconds_ = 0;
};

/// For the child to call first: it then ends with the thread that started it, and its stopwatches skip pauses.
void attachToParent();

/// For an attached child that starts guests: its whole group then ends with the parent, even while it is paused.
void attachGroupToParent();

/// The folder of the running program.
std::filesystem::path programFolder();

} // namespace edgewise
