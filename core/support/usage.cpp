#include "support/usage.hpp"

#include "support/text.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <fstream>

namespace edgewise {
namespace {

std::atomic<std::int64_t> pausedMilliseconds = 0;

/// Reads a line such as "VmHWM:   5120 kB".
double megabytesIn(const std::string& path, std::string_view field) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(field)) {
            return parseReal(pieces(line, " \t").at(1)).value() / 1024;
        }
    }
    return 0;
}

double secondsOn(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// Of the child processes that have ended, such as a user's program.
rusage childUsage() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage;
}

double cpuSeconds() {
    const rusage children = childUsage();
    return secondsOn(CLOCK_PROCESS_CPUTIME_ID) +
           static_cast<double>(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           static_cast<double>(children.ru_utime.tv_usec + children.ru_stime.tv_usec) * 1e-6;
}

Elapsed now() {
    // A pause between the two readings would be discounted from the wrong side of this moment, so read again.
    while (true) {
        const std::int64_t paused = pausedMilliseconds;
        const double wall = secondsOn(CLOCK_MONOTONIC);
        if (paused == pausedMilliseconds) {
            return {.wall = wall - static_cast<double>(paused) / 1000, .cpu = cpuSeconds()};
        }
    }
}

Elapsed between(Elapsed start, Elapsed end) {
    return {.wall = std::max(0.0, end.wall - start.wall), .cpu = end.cpu - start.cpu};
}

} // namespace

int coreCount() {
    return omp_get_num_procs();
}

double availableMegabytes() {
    return megabytesIn("/proc/meminfo", "MemAvailable:");
}

double peakMegabytes(int processId) {
    return megabytesIn(fmt::format("/proc/{}/status", processId), "VmHWM:");
}

double ownPeakMegabytes() {
    return std::max(peakMegabytes(getpid()), static_cast<double>(childUsage().ru_maxrss) / 1024);
}

void resetOwnPeak() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5; // see proc(5)
}

Stopwatch::Stopwatch() : start_(now()) {}

Elapsed Stopwatch::elapsed() const {
    return between(start_, now());
}

Elapsed Stopwatch::lap() {
    const Elapsed previous = start_;
    start_ = now();
    return between(previous, start_);
}

void discountPause(int milliseconds) {
    pausedMilliseconds += milliseconds;
}

} // namespace edgewise
