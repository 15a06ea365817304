// What this machine has, and what a process uses of it. Megabytes are 2^20 bytes.
#pragma once

namespace edgewise {

/// The cores that this process may run on.
int coreCount();
double availableMegabytes();

/// The most memory that the process has held in RAM; 0 once it has ended.
double peakMegabytes(int processId);
double ownPeakMegabytes();
/// Hands freed memory back to the system, and lets this process's peak start again from what it still holds.
void resetOwnPeak();

struct Elapsed {
    double wall = 0;
    double cpu = 0;

    Elapsed& operator+=(Elapsed other) {
        wall += other.wall;
        cpu += other.cpu;
        return *this;
    }
};

/// Its wall time leaves out what was passed to discountPause().
class Stopwatch {
public:
    Stopwatch();

    [[nodiscard]] Elapsed elapsed() const;
    /// Reads the stopwatch and starts it again.
    Elapsed lap();

private:
    Elapsed start_;
};

/// Tells all stopwatches that the process stood still for this long. Safe in a signal handler.
void discountPause(int milliseconds);

} // namespace edgewise
