#include "command.hpp"
#include "result_output.hpp"
#include "terminal.hpp"

#include "analysis/markup.hpp"
#include "analysis/pivot_grid.hpp"
#include "project/project.hpp"
#include "support/error.hpp"

#include <algorithm>

namespace edgewise::cli {
namespace {

const std::vector<std::string> formatIds{"table", "csv", "markdown", "latex"};

Markup markupOf(const Arguments& arguments) {
    const std::map<std::string, Markup> markups{
        {"table", Markup::Plain}, {"csv", Markup::Csv}, {"markdown", Markup::Markdown}, {"latex", Markup::Latex}};
    const Parameter formats{.type = ParameterType::Choice, .choices = formatIds};
    return markups.at(checkedValue(formats, arguments.one("--format", "table"), "format"));
}

std::string methodNamed(const ResultTable& table, const std::string& typed) {
    std::vector<std::string> known;
    for (const Level& method : table.levels[Axis::Method]) {
        if (sameId(method.id, typed) || sameId(method.title, typed)) {
            return method.id;
        }
        known.push_back(method.id);
    }
    refuseUnknown("method in this project", typed, known);
}

ExitCode run(const Arguments& arguments) {
    const Markup markup = markupOf(arguments);
    View view;
    view.values = {metricOf(arguments)};
    const TablePointer table =
        std::make_shared<ResultTable>(tabulate(Project(arguments.one("PROJECT"), Project::Access::Read).rows()));
    const auto headlineOf = [](const ResultRow& row) { return headlineMetric(row.axes); };
    if (!arguments.has("--metric") && !table->rows.empty() &&
        std::ranges::count(table->rows, headlineOf(table->rows.front()), headlineOf) == std::ssize(table->rows)) {
        view.values = {headlineOf(table->rows.front())};
    }
    view.chart = arguments.has("METHOD") ? Chart::Differences : Chart::CriticalDifference;
    if (arguments.has("METHOD")) {
        view.reference = methodNamed(*table, arguments.one("METHOD"));
    }
    if (arguments.has("OTHER")) {
        view.filters["method"] = {view.reference, methodNamed(*table, arguments.one("OTHER"))};
        view.reference = view.filters["method"].back();
    }
    if (arguments.has("--metric") &&
        !std::ranges::any_of(table->rows, [quantity = quantityNamed(view.values.front())](const ResultRow& row) {
            return quantity.of(row).has_value();
        })) {
        throw InputError("no result in this project has " + view.values.front());
    }
    const Grid grid = gridOf(pivot(table, view));
    if (grid.rows.empty()) {
        throw InputError(grid.caption);
    }
    printResult(render(grid, markup));
    if (markup == Markup::Csv) {
        std::ranges::for_each(grid.footnotes, printNote);
    }
    return done;
}

} // namespace

Command compareCommand() {
    return {.name = "compare",
            .help = "Test whether the differences between a project's methods are real",
            .example = "edgewise-cli compare f.edgewise node2vec ne-heuristics",
            .options = {{"PROJECT", "", "a project file; alone, all methods are ranked and tested over its networks",
                         Arity::Required},
                        {"METHOD", "", "alone, every other method is tested against it on each network"},
                        {"OTHER", "", "METHOD minus this one is tested on each network"},
                        {.name = "--format",
                         .value = "ID",
                         .help = "table, csv, markdown, latex [table]",
                         .choices = formatIds},
                        {"--metric", "ID", "what is compared; see 'list metrics' [the task's own]"}},
            .run = run};
}

} // namespace edgewise::cli
