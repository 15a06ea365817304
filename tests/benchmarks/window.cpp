// Prints how long the window takes to open, and the longest that it goes without answering while a real run keeps
// every core busy. It works off screen, unless QT_QPA_PLATFORM says otherwise.
#include "benchmarks/holds.hpp"
#include "common/theme.hpp"
#include "experiment/experiment_file.hpp"
#include "pages/results_page.hpp"
#include "support/files.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <QListWidget>
#include <QProcess>
#include <QTabBar>
#include <fmt/core.h>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

void printLine(const std::string& name, const Holds& holds) {
    fmt::print("{:<44}{:>10.0f}{:>14.0f}\n", name, holds.wall, holds.processor);
    std::fflush(stdout);
}

/// Prints the clocks once the first paint event has been dealt with, and ends the program.
class FirstPaint : public QObject {
public:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint && !std::exchange(painted_, true)) {
            QTimer::singleShot(0, this, [] {
                fmt::print("{} {}", milliseconds(CLOCK_MONOTONIC), milliseconds(CLOCK_THREAD_CPUTIME_ID));
                QApplication::exit();
            });
        }
        return false;
    }

private:
    bool painted_ = false;
};

/// The slowest of five, each in a new process that does what `edgewise` does.
void measureOpening() {
    Holds slowest;
    for (int round = 0; round < 5; ++round) {
        QProcess program;
        const double start = milliseconds(CLOCK_MONOTONIC);
        program.start(QApplication::applicationFilePath(), {"open"});
        program.waitForFinished();
        const QList<QByteArray> clocks = program.readAllStandardOutput().split(' ');
        if (clocks.size() != 2) {
            qFatal("the window did not open");
        }
        slowest.wall = std::max(slowest.wall, clocks[0].toDouble() - start);
        slowest.processor = std::max(slowest.processor, clocks[1].toDouble());
    }
    printLine("From process start to the first paint", slowest);
}

void measureRun(MainWindow& window) {
    auto& results = *window.findChild<ResultsPage*>();
    const auto measure = [&](const std::string& name, const std::vector<std::function<void()>>& actions) {
        Holds holds;
        for (const auto& action : actions) {
            holds.time(action);
            for (const QDeadlineTimer dwell(700); !dwell.hasExpired() || (results.isVisible() && !results.isFresh());) {
                holds.passEvents();
            }
        }
        if (!window.runner().isRunning()) {
            qFatal("the run has ended too soon");
        }
        printLine(name, holds);
    };
    Experiment experiment = study("demo");
    experiment.repeats = 100;
    const auto start = [&] {
        window.workspace().replaceExperiment(experiment);
        window.runner().start();
    };
    const auto isOk = [](const ResultRow& row) { return row.status == Status::Ok; };
    Holds starting;
    starting.time(start);
    while (std::ranges::count_if(window.workspace().results().snapshot()->rows, isOk) < 200) {
        starting.passEvents();
    }
    printLine(
        fmt::format("Hold: starting {} jobs on {} cores", window.runner().plan().jobs.size(), window.runner().cores()),
        starting);

    std::vector<std::function<void()>> pages;
    const auto visit = [&](const QString& name, const std::function<void()>& show) {
        measure("Hold: " + name.toStdString(), {pages.emplace_back(show)});
    };
    const auto& pageList = *window.findChild<QListWidget*>("pages");
    for (const Page page : {Page::Start, Page::Networks, Page::Experiment, Page::Predict, Page::Learn}) {
        visit("the page " + pageList.item(int(page))->text(), [&, page] { window.showPage(page); });
    }
    auto& lessons = *window.findChild<QTabBar*>("Lessons");
    for (int lesson = 1; lesson < lessons.count(); ++lesson) {
        visit(QString("lesson %1").arg(lesson + 1), [&, lesson] { lessons.setCurrentIndex(lesson); });
    }
    visit("the page Results", [&] { window.showPage(Page::Results); });

    for (const View& view : std::vector(window.workspace().views())) {
        measure("Hold: the view " + view.name, {[&] { results.showView(view.name); }});
    }
    results.showView(window.workspace().views().front().name);

    std::vector<std::function<void()>> themes;
    for (const auto& showPage : pages) {
        themes.insert(themes.end(), {showPage, [] { applyTheme(!theme().dark); }});
    }
    measure("Hold: a theme switch on each page", themes);
}

} // namespace

int main(int argc, char** argv) {
    const TemporaryFolder home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
        qputenv(variable, home.path().c_str());
    }
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("XDG_RUNTIME_DIR", home.path().c_str());
    }
    const QApplication application(argc, argv);
    setUpApplication();
    const bool onlyOpening = argc > 1;
    if (!onlyOpening) {
        fmt::print("{:<44}{:>10}{:>14}\n", "", "Wall (ms)", "Thread (ms)");
        measureOpening();
    }
    {
        FirstPaint firstPaint;
        MainWindow window;
        window.resize(1280, 720);
        window.show();
        if (onlyOpening) {
            window.installEventFilter(&firstPaint);
            QApplication::exec();
        } else {
            Holds().settle([] { return true; });
            measureRun(window);
        }
    }
    waitForBackgroundWork();
}
