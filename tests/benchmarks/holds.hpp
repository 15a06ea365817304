// How long the window's thread goes without answering.
#pragma once

#include <QCoreApplication>
#include <QThread>
#include <QThreadPool>

#include <algorithm>
#include <ctime>
#include <functional>

namespace edgewise::test {

inline double milliseconds(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return (static_cast<double>(now.tv_sec) * 1e3) + (static_cast<double>(now.tv_nsec) / 1e6);
}

/// The longest so far, in milliseconds. All the events that are waiting at one time count as one hold.
struct Holds {
    /// The thread's own time, in which other programs do not count.
    double processor = 0;
    double wall = 0;

    void time(const std::function<void()>& work) {
        const double processorBefore = milliseconds(CLOCK_THREAD_CPUTIME_ID);
        const double wallBefore = milliseconds(CLOCK_MONOTONIC);
        work();
        processor = std::max(processor, milliseconds(CLOCK_THREAD_CPUTIME_ID) - processorBefore);
        wall = std::max(wall, milliseconds(CLOCK_MONOTONIC) - wallBefore);
    }

    void passEvents() {
        QThread::msleep(2);
        time([] {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        });
    }

    /// Until `ready` has held for a while, with no background work left.
    void settle(const std::function<bool()>& ready) {
        for (int calm = 0; calm < 20;
             calm = ready() && QThreadPool::globalInstance()->activeThreadCount() == 0 ? calm + 1 : 0) {
            passEvents();
        }
    }
};

} // namespace edgewise::test
