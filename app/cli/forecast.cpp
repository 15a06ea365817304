#include "forecast.hpp"

#include "terminal.hpp"

#include "experiment/own_methods.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace edgewise::cli {
namespace {

std::string sizeText(std::size_t nodes, std::size_t edges) {
    return fmt::format("{}, {}", counted(nodes, "node"), counted(edges, "edge"));
}

std::string costText(const Cost& cost, int cores) {
    return cost.jobs == 0
               ? "nothing to compute"
               : fmt::format("{}, roughly {}", counted(cost.jobs, "job"), readableSeconds(cost.secondsOn(cores)));
}

std::string totalText(const Plan& plan, const std::set<Key>& done, int cores) {
    const Cost cost = costOf(plan, done);
    const std::size_t stored = plan.jobs.size() - cost.jobs;
    return fmt::format("In all: {}{}{}.", costText(cost, cores), cost.jobs > 0 ? " on " + counted(cores, "core") : "",
                       stored > 0 ? fmt::format("; the project has the results of {}", counted(stored, "job")) : "");
}

std::string entry(std::string_view name, std::string_view text) {
    return fmt::format("  {:<24} {}\n", printable(name), printable(text));
}

std::string onlyFor(const ExpectedNetwork& expected) {
    return expected.figures.empty() ? "" : fmt::format(" (for {})", joined(expected.figures, ", "));
}

std::string networkList(const Study& study, const Inputs& inputs) {
    std::string text = inputs.datasets.empty() ? "" : "Networks\n";
    for (const auto& dataset : inputs.datasets) {
        const Graph& graph = dataset->network.graph;
        const ExpectedNetwork* expected = expectedAs(study, graph.nodeCount(), graph.edgeCount());
        text += entry(dataset->source.name,
                      sizeText(graph.nodeCount(), graph.edgeCount()) +
                          (expected != nullptr ? ": recognised as " + expected->name + onlyFor(*expected) : ""));
    }
    const std::vector<ExpectedNetwork> missing = missingNetworks(study, inputs);
    text += missing.empty() ? "" : "Missing\n";
    for (const ExpectedNetwork& network : missing) {
        text += entry(network.name, sizeText(network.nodes, network.edges) + onlyFor(network));
        if (const auto listed = catalogued(network)) {
            text += entry("", "edgewise-cli fetch " + listed->id);
        }
        text += network.source.empty() ? "" : entry("", network.source);
    }
    return text;
}

} // namespace

std::string commandList(const Plan& plan) {
    std::string text;
    for (const PlannedCommand& command : commandsOf(plan)) {
        std::string name = command.method;
        for (const std::string& line : pieces(command.text(), "\n")) {
            text += entry(std::exchange(name, {}), line);
        }
    }
    return text.empty() ? text : "Commands\n" + text;
}

void printForecast(const Study& study, const Inputs& inputs, const std::set<Key>& done, int cores) {
    std::string text = networkList(study, inputs) + (study.figures.empty() ? "" : "Figures, each as if run alone\n");
    const std::vector<FigureCost> costs = figureCosts(study, inputs, done);
    for (std::size_t i = 0; i < costs.size(); ++i) {
        if (const Figure& figure = study.figures[i]; figure.wanted) {
            text += entry(figure.id, costs[i].refusal.empty() ? costText(costs[i].cost, cores) : costs[i].refusal);
        }
    }
    printResult(text);
    if (!inputs.datasets.empty()) {
        const Plan plan = makePlan(study, inputs);
        printResult(commandList(plan) + totalText(plan, done, cores) + '\n');
    }
}

void noteStudy(const Plan& plan, const std::set<Key>& done, int cores) {
    std::vector<std::string> missing;
    for (const ExpectedNetwork& network : missingNetworks(*plan.study, plan.inputs)) {
        missing.push_back(network.name);
    }
    if (!missing.empty()) {
        printNote(fmt::format("Missing from the study's networks: {}. --dry-run says where to get them.",
                              joined(missing, ", ")));
    }
    for (const std::string& note : plan.notes) {
        printNote(note + '.');
    }
    printNote(totalText(plan, done, cores));
}

} // namespace edgewise::cli
