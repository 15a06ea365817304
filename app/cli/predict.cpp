#include "command.hpp"
#include "component_option.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/presets.hpp"
#include "prediction/evidence.hpp"
#include "prediction/node_search.hpp"
#include "prediction/trust.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::cli {
namespace {

constexpr std::size_t featuresNamed = 5;

std::size_t topCount(const Arguments& arguments) {
    const Parameter top{.id = "top", .minimum = 1};
    return std::stoul(checkedValue(top, arguments.one("--top", arguments.has("--node") ? "10" : "100"), "--top"));
}

void noteFeatures(const std::vector<FeatureShare>& importance) {
    std::vector<std::string> parts;
    for (const auto& [name, share] : std::span(importance).first(std::min(importance.size(), featuresNamed))) {
        parts.push_back(fmt::format("{} ({:.0f}%)", name, 100 * share));
    }
    if (!parts.empty()) {
        printNote(fmt::format("What mattered most: {}.", joined(parts, "; ")));
    }
}

ExitCode run(const Arguments& arguments) {
    if (arguments.has("--pairs") && (arguments.has("--node") || arguments.has("--top"))) {
        throw InputError("--pairs scores every pair of its file, so it takes neither --node nor --top");
    }
    const std::size_t top = topCount(arguments);
    PredictionRequest request;
    Experiment experiment;
    experiment.methods = {methodChoice(arguments.one("--method", request.method.id))};
    applySetFlags(experiment.methods, arguments);
    noteUnusedSetFlags(experiment.methods, arguments);
    applyExperimentFlags(experiment, arguments);
    request.method = experiment.methods.front();
    request.pairOperator = arguments.one("--operator", request.pairOperator);
    request.classifier = arguments.one("--classifier", request.classifier);

    if (networkSource(arguments.one("NETWORK")).kind == SourceKind::SplitFolder) {
        throw InputError("a split folder is for evaluation; give the network itself");
    }
    const auto dataset = loadNetworkArgument(arguments);
    noteImport(*dataset);
    std::optional<Node> node;
    if (arguments.has("--node")) {
        node = NodeSearch(*dataset).require(arguments.one("--node"));
    }
    GivenPairs given;
    if (arguments.has("--pairs")) {
        given = readGivenPairs(arguments.one("--pairs"), *dataset, RunContext());
        request.extraPairs = given.pairs;
    }

    ProgressBar bar;
    const std::string& title = findDescriptor(ComponentKind::Method, request.method.id).title;
    const RunContext context(
        dataset->key.with(experiment.seed),
        {.threads = threadCount(arguments), .onProgress = [&](double fraction) { bar.show(fraction, title); }});
    const MissingLinks links = findMissingLinks(*dataset, request, context);
    bar.clear();

    const bool evidence = arguments.has("--evidence");
    if (arguments.has("--pairs")) {
        printResult(givenPairsCsv(*dataset, links, given, evidence));
        printNote("The column rank is each pair's place in the network's own list of missing links, on which the "
                  "following rests.");
        if (!given.refused.empty()) {
            printNote(fmt::format("{} could not be scored; the column note says why.",
                                  counted(given.refused.size(), "pair")));
        }
    } else {
        const std::vector<RankedLink> listed = topLinks(links, top, node);
        printResult(linksCsv(*dataset, listed, evidence));
        if (listed.size() < top) {
            printNote(fmt::format("The list ends after {}.", counted(listed.size(), "candidate")));
        }
    }
    for (const auto& sentences : {given.notes, links.notes, trustStatements(links, top, node)}) {
        std::ranges::for_each(sentences, printNote);
    }
    noteFeatures(links.importance);
    return done;
}

} // namespace

Command predictCommand() {
    return Command{.name = "predict",
                   .help = "List a network's likeliest missing links, and say how far to trust the list",
                   .example = "edgewise-cli predict friends.csv --top 20",
                   .options = {networkArgument(),
                               {"--top", "K", "how many links to list [100; 10 with --node]"},
                               {"--node", "NAME", "list only this node's links"},
                               {"--pairs", "FILE", "score the pairs in this file instead"},
                               {"--evidence", "", "add each pair's shared neighbours", Arity::Flag},
                               naming(ComponentKind::Method, {"--method", "ID", "see 'list methods' [stack]"}),
                               naming(ComponentKind::Operator,
                                      {"--operator", "ID", "for a method that gives node vectors [hadamard]"}),
                               naming(ComponentKind::Classifier,
                                      {"--classifier", "ID", "for a method that gives vectors or features [lr-cv]"}),
                               setFlag(),
                               threadsFlag()},
                   .run = run}
        .with(experimentFlags({"seed"}))
        .with(importFlags());
}

} // namespace edgewise::cli
