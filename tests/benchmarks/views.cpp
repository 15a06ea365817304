// Shows each kind of view of 100,800 made-up results in the real window. Prints how long each takes to appear, and the
// longest that the window went without answering meanwhile.
#include "benchmarks/holds.hpp"
#include "experiment/catalogue.hpp"
#include "pages/results_page.hpp"
#include "support/files.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <fmt/core.h>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

/// 28 methods, 60 networks, 3 train fractions, 2 splitters and 10 repeats.
std::vector<ResultRow> manyResults() {
    Random random(Key{1});
    std::vector<ResultRow> rows(100'800);
    for (int index = 0; index < std::ssize(rows); ++index) {
        const Descriptor& method = descriptors(ComponentKind::Method)[index % 28];
        const std::string network = "Network " + std::to_string(index / 28 % 60 + 1);
        ResultRow& row = rows[index];
        row.key = Key{}.with(index);
        row.axes = {.network = network,
                    .networkKey = Key{}.with(network),
                    .splitter = index / 5040 % 2 == 0 ? "random" : "spanning-tree",
                    .trainFraction = std::array{0.2, 0.5, 0.8}[index / 1680 % 3],
                    .negatives = "uniform",
                    .repeat = index / 10'080,
                    .method = method.id,
                    .methodTitle = method.title,
                    .family = method.family};
        row.axes.parameters = Parameters(method).values();
        row.status = Status::Ok;
        row.metrics = {
            {"auc", random.uniform(0.5, 1)}, {"average_precision", random.uniform()}, {"f1", random.uniform()}};
        row.seconds.embed = random.uniform(0.1, 100);
    }
    return rows;
}

void measure(const std::string& name, const ResultsPage& page, const std::function<void()>& action) {
    const double start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    Holds holds;
    holds.time(action);
    holds.settle([&] { return page.isFresh(); });
    fmt::print("{:<20}{:>10.0f}{:>18.0f}\n", name, milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start, holds.processor);
}

} // namespace

int main(int argc, char** argv) {
    const TemporaryFolder home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().c_str());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    setUpApplication();
    const std::vector<View> views{
        {.name = "Heatmap"},
        {.name = "Heatmap in panels", .panels = "train-fraction", .order = Order::BestFirst},
        {.name = "Mean rank",
         .chart = Chart::Bars,
         .columns = "splitter",
         .panels = "train-fraction",
         .combine = Combine::Rank},
        {.name = "Lines", .chart = Chart::Lines, .columns = "train-fraction", .panels = "splitter"},
        {.name = "Table", .chart = Chart::Table},
        {.name = "Against time", .chart = Chart::TradeOff, .over = {"splitter", "train-fraction"}},
        {.name = "Every result", .chart = Chart::Results}};
    {
        MainWindow window;
        window.resize(1280, 720);
        window.show();
        window.showPage(Page::Results);
        auto& page = *window.findChild<ResultsPage*>();
        window.workspace().setViews(views);
        window.workspace().results().reset(makeSnapshot(manyResults()));
        fmt::print("{:<20}{:>10}{:>18}\n", "View", "Work (ms)", "Longest hold (ms)");
        for (const View& view : views) {
            measure(view.name, page, [&] { page.showView(view.name); });
        }
    }
    waitForBackgroundWork();
}
