// The commands that write a network and scores. Splits and vectors have commands of their own.
#include "command.hpp"
#include "component_option.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

#include "project/exporting.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise::cli {
namespace {

ExitCode writeNetwork(const Arguments& arguments) {
    const auto dataset = loadNetworkArgument(arguments);
    noteImport(*dataset);
    printNote(exportNetwork(*dataset, fullPath(arguments.one("--out"))));
    return done;
}

/// Numbered as the rows of `results --format csv`, which tell apart what the name does not.
std::string scoreFileName(const ResultRow& row, std::size_t number) {
    std::string name = fmt::format("{:04}-{}-{}-{}.csv", number, row.axes.network.substr(0, 60),
                                   row.axes.method.substr(0, 60), row.axes.repeat);
    std::ranges::replace_if(
        name,
        [](char c) { return c <= ' ' || c > 'z' || std::string_view("/\\:*?\"<>").find(c) != std::string_view::npos; },
        '_');
    return name;
}

ExitCode writeScores(const Arguments& arguments) {
    const Project project(arguments.one("PROJECT"), Project::Access::Read);
    const std::vector<ResultRow> rows = project.rows();
    const auto isWanted = [&](const ResultRow& row) {
        return hasPairScores(row) && sameId(arguments.one("--method", row.axes.method), row.axes.method) &&
               arguments.one("--network", row.axes.network) == row.axes.network;
    };
    if (std::ranges::none_of(rows, isWanted)) {
        throw InputError("the project holds no such result of link prediction; 'results' lists what it holds");
    }
    const Inputs inputs = project.inputs();
    const std::filesystem::path folder = fullPath(arguments.one("--out"));
    std::filesystem::create_directories(folder);
    ExitCode outcome = done;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string name = scoreFileName(rows[i], i + 1);
        try {
            if (isWanted(rows[i])) {
                printNote(name + ": " + exportScores(project, inputs, rows[i], folder / name));
            }
        } catch (const InputError& error) {
            printError(name + ": " + error.what());
            outcome = someJobsFailed;
        }
    }
    printNote("Each file's number is that of its row in 'results --format csv', which has its settings.");
    return outcome;
}

} // namespace

Command exportCommand() {
    return Command{.name = "export",
                   .help = "Write a network as it is evaluated, as CSV or GraphML",
                   .example = "edgewise-cli export friends.xlsx --out friends.csv",
                   .options = {networkArgument(), {"--out", "FILE", "a .csv or .graphml file", Arity::Required}},
                   .run = writeNetwork}
        .with(importFlags());
}

Command scoresCommand() {
    return {.name = "scores",
            .help = "Write the score of each test pair, one CSV file per stored result",
            .example = "edgewise-cli scores f.edgewise --method node2vec --out scores",
            .options = {{"PROJECT", "", "a project file", Arity::Required},
                        {"--out", "DIR", "where the files go", Arity::Required},
                        naming(ComponentKind::Method, {"--method", "ID", "only this method's results"}),
                        {"--network", "NAME", "only those on this network"}},
            .run = writeScores};
}

} // namespace edgewise::cli
