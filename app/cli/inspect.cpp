#include "command.hpp"
#include "json_output.hpp"
#include "shared_options.hpp"

#include "graph/statistics.hpp"
#include "graph/typed_network.hpp"
#include "sampling/label_split.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::cli {
namespace {

Json schemaJson(const TypedNetwork& typed) {
    const TypedGraph& graph = typed.graph;
    Json schema = {{"links", graph.linkCount()},
                   {"target_link", graph.linkTypes[typed.targetLinkType].name},
                   {"label_type", graph.nodeTypes[typed.targetType].name},
                   {"labelled_nodes", labelledNodes(typed.labels).size()},
                   {"classes", typed.labels.classes},
                   {"test_links", typed.testLinks.size()},
                   {"test_non_links", typed.testNonLinks.size()},
                   {"test_nodes", typed.testNodes.size()},
                   {"meta_paths", metaPathText(graph, typed.metaPaths)},
                   {"proposed_meta_paths", metaPathText(graph, proposedMetaPaths(typed))}};
    const std::vector<std::size_t> counts = nodeCounts(graph);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        schema["node_types"].push_back({{"name", graph.nodeTypes[i].name},
                                        {"nodes", counts[i]},
                                        {"attributes", graph.nodeTypes[i].attributeCount}});
    }
    for (const LinkType& type : graph.linkTypes) {
        schema["link_types"].push_back({{"name", type.name},
                                        {"head", graph.nodeTypes[type.headType].name},
                                        {"tail", graph.nodeTypes[type.tailType].name},
                                        {"links", type.links.size()}});
    }
    return schema;
}

std::string schemaText(const TypedNetwork& typed) {
    const TypedGraph& graph = typed.graph;
    std::string text = "\nNode types:\n";
    const auto line = [&](std::size_t count, const std::string& what) {
        text += fmt::format("{:>12}  {}\n", grouped(count), printable(what));
    };
    const std::vector<std::size_t> counts = nodeCounts(graph);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const NodeType& type = graph.nodeTypes[i];
        line(counts[i], fmt::format("{}{}", type.name,
                                    type.attributeCount > 0 ? ", " + counted(type.attributeCount, "attribute") : ""));
    }
    text += "Link types:\n";
    for (std::size_t i = 0; i < graph.linkTypes.size(); ++i) {
        const LinkType& type = graph.linkTypes[i];
        line(type.links.size(),
             fmt::format("{}: {} to {}{}", type.name, graph.nodeTypes[type.headType].name,
                         graph.nodeTypes[type.tailType].name, i == typed.targetLinkType ? " (the target)" : ""));
    }
    text += "Labels and given tests:\n";
    line(labelledNodes(typed.labels).size(),
         fmt::format("labelled nodes of the type {}; classes: {}", graph.nodeTypes[typed.targetType].name,
                     typed.labels.classes.size()));
    line(typed.testNodes.size(), "of them for the test");
    line(typed.testLinks.size(), "test links");
    line(typed.testNonLinks.size(), "test non-links");
    const bool chosen = !typed.metaPaths.empty();
    return text +
           printable(fmt::format("{}: {}", chosen ? "Meta-paths" : "Proposed meta-paths",
                                 metaPathText(graph, chosen ? typed.metaPaths : proposedMetaPaths(typed)))) +
           '\n';
}

Json asJson(const Dataset& dataset, const GraphStatistics& numbers) {
    const ImportReport& report = dataset.report;
    Json skipped = Json::array();
    for (const SkippedLines& lines : report.skipped) {
        skipped.push_back({{"reason", lines.reason}, {"count", lines.count}, {"first_line", lines.firstLine}});
    }
    return {{"name", dataset.source.name},
            {"nodes", report.nodes},
            {"edges", report.edges},
            {"main_component", {{"nodes", report.mainNodes}, {"edges", report.mainEdges}}},
            {"components", report.components},
            {"has_times", !dataset.network.times.empty()},
            {"schema", dataset.typed ? schemaJson(*dataset.typed) : Json()},
            {"key", dataset.key.hex()},
            {"statistics",
             {{"mean_degree", numbers.meanDegree},
              {"maximum_degree", numbers.maximumDegree},
              {"density", numbers.density},
              {"clustering", numbers.clustering},
              {"triangles", numbers.triangles},
              {"diameter", numbers.diameter},
              {"diameter_is_exact", numbers.diameterIsExact}}},
            {"import",
             {{"format", report.format},
              {"lines", report.lines},
              {"skipped", skipped},
              {"pairs", report.pairs},
              {"duplicates", report.duplicates},
              {"reversals", report.reversals},
              {"self_loops", report.selfLoops},
              {"notes", report.notes}}}};
}

std::string asText(const Dataset& dataset, const GraphStatistics& numbers) {
    const ImportReport& report = dataset.report;
    std::string text = printable(dataset.source.name + ": " + report.format) + "\n\n";
    const auto line = [&](const std::string& value, const std::string& what) {
        text += fmt::format("{:>12}  {}\n", value, printable(what));
    };
    if (report.lines > 0) {
        line(grouped(report.lines), "lines");
    }
    for (const SkippedLines& lines : report.skipped) {
        line(grouped(lines.count), fmt::format("skipped: {} (from line {})", lines.reason, lines.firstLine));
    }
    line(grouped(report.pairs), "pairs read");
    line(grouped(report.duplicates), "duplicates merged");
    line(grouped(report.reversals), "reversals merged");
    line(grouped(report.selfLoops), "self-loops dropped");
    line(grouped(report.edges),
         fmt::format("edges, among {} in {}", counted(report.nodes, "node"), counted(report.components, "component")));

    const Graph& graph = dataset.network.graph;
    if (dataset.typed) {
        text += schemaText(*dataset.typed) + "\nThe main component without types, which only link-prediction uses:\n";
    } else {
        text += graph.nodeCount() < report.nodes ? "\nThe main component, which is what is evaluated:\n" : "\n";
    }
    line(grouped(graph.nodeCount()), "nodes");
    line(grouped(graph.edgeCount()), dataset.network.times.empty() ? "edges" : "edges, each with a time");
    line(fmt::format("{:.2f}", numbers.meanDegree), "mean degree");
    line(grouped(numbers.maximumDegree), "largest degree");
    line(fmt::format("{:.3g}", numbers.density), "density");
    line(fmt::format("{:.4f}", numbers.clustering), "mean clustering");
    line(grouped(numbers.triangles), "triangles");
    line(grouped(numbers.diameter), numbers.diameterIsExact ? "diameter" : "diameter, at least");
    for (const std::string& note : report.notes) {
        text += fmt::format("{}- {}\n", &note == &report.notes.front() ? "\n" : "", printable(note));
    }
    return text;
}

ExitCode run(const Arguments& arguments) {
    const RunContext context({}, {.threads = threadCount(arguments)});
    const auto dataset = loadNetworkArgument(arguments);
    const GraphStatistics numbers = statistics(dataset->network.graph, context);
    if (arguments.has("--json")) {
        printJson(asJson(*dataset, numbers));
    } else {
        printResult(asText(*dataset, numbers));
    }
    return done;
}

} // namespace

Command inspectCommand() {
    return Command{.name = "inspect",
                   .help = "Show how a network file is read, and the network's statistics",
                   .example = "edgewise-cli inspect friends.csv",
                   .options = {networkArgument(), {"--json", "", "print JSON", Arity::Flag}, threadsFlag()},
                   .run = run}
        .with(importFlags());
}

} // namespace edgewise::cli
