// Clicks and types at random in the real window, off screen, and prints each action. It fails if the window crashes
// or hangs.
#include "clicker/clicker.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QDialog>
#include <QThread>
#include <fmt/core.h>

#include <condition_variable>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

/// Ends the program unless beat() is called within two minutes: ample for any one action on a busy machine.
class Watchdog {
public:
    void beat() { alive_ = true; }

private:
    void watch(const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        while (!stop.stop_requested()) {
            if (!alive_.exchange(false)) {
                qFatal("the window hangs");
            }
            std::condition_variable_any().wait_for(lock, stop, std::chrono::minutes(2), [] { return false; });
        }
    }

    std::atomic<bool> alive_ = true;
    std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

class Session : public QObject {
public:
    Session(const Sandbox& sandbox, std::uint64_t seed, int actions, QDeadlineTimer deadline, Watchdog& watchdog)
        : sandbox_(sandbox), clicker_(seed, sandbox), wanted_(actions), deadline_(deadline), watchdog_(watchdog) {
        openWindow();
        schedule(0);
    }

    [[nodiscard]] int actions() const { return done_; }

private:
    void schedule(int milliseconds) { QTimer::singleShot(milliseconds, this, &Session::tick); }

    void openWindow() {
        window_.reset();
        window_ = std::make_unique<MainWindow>();
        window_->runner().options().threads = 1;
        window_->resize(1280, 720);
        window_->show();
        window_->open({sandbox_.project()});
    }

    /// Most actions wait a little for the background work of the last, which also makes a seed easier to repeat.
    [[nodiscard]] bool isSettling() const {
        const int busy =
            QThreadPool::globalInstance()->activeThreadCount() + window_->workspace().diskThread()->activeThreadCount();
        return busy > 0 && done_ % 4 != 0 && !patience_.hasExpired();
    }

    void tick() {
        // A step that has not returned is either passing on events, or waits in a loop of its own for an answer.
        const int level = QThread::currentThread()->loopLevel();
        if (level <= stepLevel_ || (steps_.empty() && isSettling())) {
            schedule(2);
            return;
        }
        if (steps_.empty() && (done_ == wanted_ || deadline_.hasExpired())) {
            finish(level);
            return;
        }
        if (steps_.empty()) {
            if (!window_->isVisible() && level == 1) {
                openWindow();
            }
            Action action = clicker_.next(*window_);
            fmt::print("{} {}\n", ++done_, action.description.toStdString());
            std::fflush(stdout);
            steps_ = std::move(action.steps);
        }
        const auto step = std::move(steps_.front());
        steps_.pop_front();
        schedule(steps_.empty() ? 2 : 0);
        watchdog_.beat();
        const int outer = std::exchange(stepLevel_, level);
        step();
        stepLevel_ = outer;
        patience_.setRemainingTime(150);
    }

    /// The window must still be able to stop its run and close its project.
    void finish(int level) {
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            dialog->reject();
        } else if (level == 1) {
            window_->runner().cancel([this] { window_->workspace().close([] { QApplication::exit(); }); });
            return;
        }
        schedule(2);
    }

    const Sandbox& sandbox_;
    Clicker clicker_;
    int wanted_;
    QDeadlineTimer deadline_;
    Watchdog& watchdog_;
    std::unique_ptr<MainWindow> window_;
    Steps steps_;
    QDeadlineTimer patience_;
    int stepLevel_ = 0;
    int done_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    Sandbox sandbox;
    QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setQuitOnLastWindowClosed(false);
    application.installEventFilter(&sandbox);
    setUpApplication();

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"seed", "Of the choices. Default: 1.", "N", "1"},
                       {"actions", "Stop after so many. Default: no limit.", "N", "-1"},
                       {"seconds", "Stop after so long. Default: 300.", "N", "300"}});
    parser.process(application);

    const Project otherProgram(sandbox.takenProject(), Project::Access::Write);
    Watchdog watchdog;
    {
        Session session(sandbox, parser.value("seed").toULongLong(), parser.value("actions").toInt(),
                        QDeadlineTimer(1000 * parser.value("seconds").toLongLong()), watchdog);
        QApplication::exec();
        fmt::print("Seed {}: {} actions\n", parser.value("seed").toStdString(), session.actions());
    }
    waitForBackgroundWork();
}
