#include "result_output.hpp"

#include "terminal.hpp"

#include "analysis/findings.hpp"
#include "analysis/fixed_grids.hpp"
#include "analysis/long_table.hpp"
#include "analysis/pivot_grid.hpp"
#include "analysis/summary_table.hpp"
#include "experiment/catalogue.hpp"
#include "metrics/ranks.hpp"
#include "support/text.hpp"

namespace edgewise::cli {
namespace {

constexpr std::string_view precisionAt = "precision_at_";
constexpr int usualRetrievalNodes = 100;
const std::vector<std::string> formatIds{"table", "csv", "json", "markdown", "latex"};

std::string formatOf(const Arguments& arguments) {
    const Parameter formats{.type = ParameterType::Choice, .choices = formatIds};
    return checkedValue(formats, arguments.one("--format", "table"), "format");
}

/// Nothing for the formats that list every repeat.
std::optional<Markup> markupOf(const std::string& format) {
    const std::map<std::string, Markup> summaries{
        {"table", Markup::Plain}, {"markdown", Markup::Markdown}, {"latex", Markup::Latex}};
    return summaries.contains(format) ? std::optional(summaries.at(format)) : std::nullopt;
}

Grid gridOf(const View& view, const TablePointer& table, const Inputs& inputs) {
    if (view.chart == Chart::Networks) {
        return networksGrid(inputs, view, RunContext());
    }
    if (view.chart == Chart::Published) {
        return publishedGrid(*table, inputs, view);
    }
    return gridOf(pivot(table, view), {.time = view.chart == Chart::TradeOff});
}

void printFindings(const TablePointer& table) {
    const Findings findings = findingsOf(table);
    if (!findings.list.empty()) {
        printNote("");
        printNote(findings.scope.empty() ? "Findings:" : "Findings. " + findings.scope);
    }
    for (const Finding& finding : findings.list) {
        printNote("- " + finding.text);
    }
}

/// One table per task and protocol. Without a metric, each shows its own.
std::string summaries(const std::vector<ResultRow>& rows, const std::string& metric, Markup markup) {
    std::map<std::string, std::vector<ResultRow>> groups;
    for (const ResultRow& row : rows) {
        groups[row.axes.hasTypedTask()               ? row.axes.task + ", protocol " + row.axes.protocol
               : row.axes.task == reconstructionTask ? row.axes.task
                                                     : ""]
            .push_back(row);
    }
    std::vector<std::string> tables;
    for (const auto& [name, group] : groups) {
        const std::string own = headlineMetric(group.front().axes);
        const std::string heading = name.empty() ? "" : (markup == Markup::Latex ? "% " : "") + name + ":\n\n";
        tables.push_back(heading + summaryTable(group, metric.empty() ? own : metric, markup));
    }
    return rows.empty() ? summaryTable(rows, metric.empty() ? "auc" : metric, markup) : joined(tables, "\n");
}

} // namespace

std::string metricOf(const Arguments& arguments) {
    std::string typed = arguments.one("--metric", "auc");
    if (typed.starts_with(precisionAt) && parseInteger(typed.substr(precisionAt.size()))) {
        return typed;
    }
    Parameter metric{.type = ParameterType::Choice, .choices = {"seconds", "embed_seconds", "peak_megabytes"}};
    for (const Descriptor& descriptor : descriptors(ComponentKind::Metric)) {
        std::ranges::copy(metricIdsOf(descriptor), std::back_inserter(metric.choices));
    }
    return checkedValue(metric, typed, "metric");
}

std::vector<Option> outputFlags() {
    return {{.name = "--format",
             .value = "ID",
             .help = "table, markdown, latex (a summary); csv, json (every repeat) [table]",
             .choices = formatIds},
            {"--metric", "ID", "what a summary shows; see 'list metrics', or seconds [the task's own]"}};
}

Experiment withShownMetric(Experiment experiment, const Arguments& arguments) {
    if (const std::string metric = metricOf(arguments); metric.starts_with(precisionAt)) {
        experiment.precisionAt.push_back(
            std::stoi(checkedValue({.minimum = 1}, metric.substr(precisionAt.size()), "k")));
    } else if (metric.starts_with("retrieval_at_") && experiment.retrievalNodes == 0) {
        experiment.retrievalNodes = usualRetrievalNodes;
    }
    return experiment;
}

std::function<void(const std::vector<ResultRow>&)> resultPrinter(const Arguments& arguments) {
    return [format = formatOf(arguments),
            metric = arguments.has("--metric") ? metricOf(arguments) : ""](const std::vector<ResultRow>& rows) {
        if (const auto markup = markupOf(format)) {
            printResult(summaries(rows, metric, *markup));
            printFindings(std::make_shared<ResultTable>(tabulate(rows)));
        } else {
            printResult(format == "csv" ? toCsv(rows) : toJson(rows));
        }
    };
}

bool printFigures(const Plan& plan, const std::vector<ResultRow>& rows, const Arguments& arguments) {
    const auto markup = markupOf(formatOf(arguments));
    if (plan.views.empty() || !markup || arguments.has("--metric")) {
        return false;
    }
    const TablePointer table = std::make_shared<ResultTable>(tabulate(rows));
    for (const View& view : plan.views) {
        Grid grid = gridOf(view, table, plan.inputs);
        grid.caption = view.name + (view.title.empty() ? "" : ": " + view.title) + ". " + grid.caption;
        printResult((&view == plan.views.data() ? "" : "\n") + render(grid, *markup));
    }
    printFindings(table);
    return true;
}

} // namespace edgewise::cli
