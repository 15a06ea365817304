#include "evaluate.hpp"

#include "backend_flags.hpp"
#include "forecast.hpp"
#include "result_output.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

#include "execution/runner.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

namespace edgewise::cli {
namespace {

RunControl control;

/// Workers have process groups of their own, so the terminal's signals reach them only through the runner.
/// A cluster's jobs are cancelled by Ctrl-C alone, and outlast a lost connection.
void relaySignals(bool onCluster) {
    void (*const cancel)(int) = [](int) { control.cancelled = true; };
    void (*const disconnect)(int) = [](int) { control.disconnected = true; };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, onCluster && number != SIGINT ? disconnect : cancel) == SIG_IGN) {
            std::signal(number, SIG_IGN); // as under nohup
        }
    }
    std::signal(SIGTSTP, [](int) { control.paused = true; });
}

void showProgress(ProgressBar& bar, const RunProgress& progress) {
    if (progress.paused) {
        bar.clear();
        std::raise(SIGSTOP);
        control.paused = false;
    }
    std::string text = fmt::format("{} of {}", progress.jobsDone, counted(progress.jobCount, "job"));
    if (!progress.queue.empty()) {
        text += ". " + progress.queue;
    } else if (progress.secondsLeft && *progress.secondsLeft >= 1) {
        text += fmt::format(", about {} left", readableSeconds(*progress.secondsLeft));
    }
    bar.show(progress.fraction, text);
}

void printLogEnd(const std::string& log) {
    const std::vector<std::string> lines = pieces(log, "\n");
    for (const std::string& line : std::span(lines).last(std::min<std::size_t>(lines.size(), 12))) {
        printNote("  | " + line);
    }
}

std::set<Key> resultsToReuse(const Study& study, const Arguments& arguments) {
    std::error_code ignored;
    const std::string path = arguments.one("--project");
    return arguments.has("--recompute") || !std::filesystem::exists(path, ignored)
               ? std::set<Key>()
               : soundRows(Project(path, Project::Access::Read).rows(), study.experiment);
}

} // namespace

std::vector<Option> evaluationFlags() {
    std::vector<Option> flags = outputFlags();
    flags.push_back({"--project", "FILE", "store results there as they finish, and skip those that it has"});
    flags.push_back({"--recompute", "", "do not reuse the project's results", Arity::Flag});
    flags.push_back({"--dry-run", "", "say what would run and roughly how long it would take, and stop", Arity::Flag});
    flags.push_back({"--allow-commands", "", "let the experiment run its own programs as methods", Arity::Flag});
    flags.push_back(threadsFlag());
    std::ranges::copy(backendFlags(), std::back_inserter(flags));
    return flags;
}

ExitCode evaluate(Study study, const Inputs& known, const Arguments& arguments) {
    const auto print = resultPrinter(arguments);
    RunOptions options{.threads = threadCount(arguments), .recompute = arguments.has("--recompute")};
    options.allowCommands = arguments.has("--allow-commands");
    options.slurm = chosenCluster(arguments);
    options.threads = options.slurm ? 1 : options.threads; // a forecast then gives the time on one core
    study.experiment = withShownMetric(study.experiment, arguments);
    const Inputs inputs = loadInputs(study, known);
    for (const auto& dataset : inputs.datasets) {
        noteImport(*dataset); // first, since it may explain a refusal
    }
    if (arguments.has("--dry-run")) {
        printForecast(study, inputs, resultsToReuse(study, arguments), options.threads);
        return done;
    }
    const Plan plan = makePlan(study, inputs);
    if (const std::string commands = commandList(plan); !commands.empty() && !options.allowCommands) {
        fmt::print(stderr, "{}", commands);
        throw InputError("these commands would run with all your rights; if you trust them, add --allow-commands");
    }
    const auto project = arguments.has("--project")
                             ? std::make_unique<Project>(arguments.one("--project"), Project::Access::Write)
                             : nullptr;
    if (plan.study) {
        noteStudy(plan, project && !options.recompute ? soundRows(project->rows(), study.experiment) : std::set<Key>(),
                  options.threads);
    }

    ProgressBar bar;
    std::size_t failures = 0;
    std::set<std::string> logged;
    options.onProgress = [&](const RunProgress& progress) { showProgress(bar, progress); };
    options.onRow = [&](const ResultRow& row) {
        if (row.status == Status::Failed || row.status == Status::Timeout) {
            ++failures;
            bar.clear();
            printNote(fmt::format("{} on {}, repeat {}: {}", row.axes.method, row.axes.network, row.axes.repeat,
                                  row.message));
            if (!row.log.empty() && logged.insert(row.axes.method).second) {
                printLogEnd(row.log);
            }
        }
    };
    options.onNotice = [&](const std::string& notice) {
        bar.clear();
        printNote(notice);
    };
    control.disconnected = arguments.has("--detach");
    relaySignals(options.slurm.has_value());
    std::vector<ResultRow> rows = runPlan(plan, project.get(), options, control);
    bar.clear();

    const bool hasLeft = control.disconnected && !control.cancelled;
    std::size_t unfinished = 0;
    for (ResultRow& row : rows) {
        if (row.status == Status::Pending) {
            row.status = Status::Skipped;
            row.message = hasLeft ? "still on the cluster" : "cancelled";
            ++unfinished;
        }
    }
    // Published figures stand beside all that the project has, and not only this run's results.
    if (!printFigures(plan, plan.study && project && unfinished == 0 ? project->rows() : rows, arguments)) {
        print(rows);
    }
    if (unfinished > 0 && hasLeft) {
        printNote(fmt::format("Still on the cluster: {} of {}. The same command collects them.", grouped(unfinished),
                              counted(rows.size(), "row")));
        return stillOnCluster;
    }
    if (unfinished > 0) {
        printNote(fmt::format("Cancelled with {} of {} unfinished.{}", grouped(unfinished), counted(rows.size(), "row"),
                              !project ? ""
                              : options.recompute
                                  ? " Without --recompute, the same command does only what has no stored result."
                                  : " The same command resumes the run."));
        return interrupted;
    }
    return failures > 0 ? someJobsFailed : done;
}

} // namespace edgewise::cli
