#include "formats/draft.hpp"

#include "formats/label_file.hpp"
#include "formats/sample.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "graph/sides.hpp"
#include "graph/traversal.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <numeric>

namespace edgewise::formats {
namespace {

/// The names of `nodes`, then those of `rightNodes`.
std::vector<std::string> spelledNames(Draft& draft, const Source& source) {
    std::vector<std::string> names;
    for (const NameTable* table : {&draft.nodes, &draft.rightNodes}) {
        for (const std::string& written : table->names()) {
            if (names.emplace_back(normalizedName(written)).empty()) {
                source.refuse("a node's name is nothing but white space; give it a name",
                              source.lineAt(std::min(source.content.find(written), source.content.size())));
            }
        }
    }
    if (respellWholeNumbers(names)) {
        draft.report.notes.emplace_back("Ids written like 7.0 or 7E+00 were read as whole numbers.");
    }
    for (std::size_t i = 0; draft.bipartite && i < names.size(); ++i) {
        names[i].insert(0, i < draft.nodes.names().size() ? leftMark : rightMark);
    }
    return names;
}

/// Says so if ids have lost digits; else empty.
std::string roundingOf(const Draft& draft) {
    for (const NameTable* table : {&draft.nodes, &draft.rightNodes}) {
        if (const auto found = std::ranges::find_if(table->names(), isRoundedId); found != table->names().end()) {
            return fmt::format("{} is a long id that has lost its last digits, so different nodes may have merged; "
                               "save the file again from its origin, with the ids as text",
                               shown(*found));
        }
    }
    return {};
}

/// Only where blanks separate does # start a remark after the fields.
void noteRemarks(const std::vector<std::string>& names, std::vector<std::string>& notes) {
    std::size_t tries = 0;
    for (const std::string& name : names) {
        const std::size_t mark = name.find(" # ");
        if (mark != std::string::npos && !isDigits(name.substr(mark + 3)) && tries++ < 10 &&
            std::ranges::find(names, name.substr(0, mark)) != names.end()) {
            notes.push_back(fmt::format("{} was read as a node beside {}; if # starts a remark, give it a line or a "
                                        "column of its own.",
                                        shown(name), shown(name.substr(0, mark))));
            return;
        }
    }
}

/// The names are in order, so those that are no numbers come last.
void noteDoubtfulNames(const std::vector<std::string>& names, std::vector<std::string>& notes) {
    const auto text =
        std::partition_point(names.begin(), names.end(), [](const auto& name) { return parseReal(name).has_value(); });
    if (text == names.end()) {
        return;
    }
    if (const auto missing = std::find_if(text, names.end(), meansMissing); missing != names.end()) {
        notes.push_back(fmt::format("{} was read as a node, but may stand for a missing value.", shown(*missing)));
    } else if (4 * (names.end() - text) <= text - names.begin()) {
        notes.push_back(fmt::format("{} was read as a node, though most names are numbers.", shown(*text)));
    }
    noteLookalikes(names, notes);
    noteRemarks(names, notes);
}

NodeLabels labelsOf(const std::vector<Membership>& memberships, Node nodeCount) {
    if (memberships.empty()) {
        return {};
    }
    NameTable seen;
    for (const Membership& membership : memberships) {
        seen.number(membership.className);
    }
    std::vector<std::string> spelled = seen.names();
    respellWholeNumbers(spelled);
    Numbering classes = numberedInOrder(std::move(spelled));
    NodeLabels labels{.classes = std::move(classes.names)};
    labels.ofNode.resize(nodeCount);
    for (const auto& [node, className] : memberships) {
        labels.ofNode[node].push_back(static_cast<int>(classes.places[seen.number(className)]));
    }
    for (std::vector<int>& own : labels.ofNode) {
        std::ranges::sort(own);
        own.erase(std::unique(own.begin(), own.end()), own.end());
    }
    return labels;
}

[[noreturn]] void refuseEdgeless(const ImportReport& report, const Source& source) {
    if (report.selfLoops > 0) {
        source.refuse("holds no edges, only self-loops");
    }
    const bool commented = std::any_of(report.skipped.begin(), report.skipped.end(),
                                       [](const SkippedLines& lines) { return lines.reason == "comments"; });
    source.refuse(commented ? "holds no edges; if its names start with # or %, " + setOption("comments", "no")
                            : "holds no edges");
}

void noteSetAside(const Draft& draft, ImportReport& report) {
    if (draft.bipartite) {
        report.notes.emplace_back("The network is bipartite: its two sides are named left:ID and right:ID.");
    }
    if (draft.weighted) {
        report.notes.emplace_back("Weights were set aside: every edge counts the same.");
    }
    if (draft.directed || (report.reversals > 0 && report.reversals < report.edges)) {
        report.notes.emplace_back("Directions were set aside: an edge joins its two nodes both ways.");
    }
}

} // namespace

void Draft::addEntry(std::string_view row, std::string_view column, double value) {
    if (value != 0) {
        weighted = weighted || value != 1;
        add(row, column);
    }
}

void Draft::declareMatrix(std::size_t rows, std::size_t columns, const Source& source, std::size_t line) {
    if (std::max(rows, columns) > nodeLimit) {
        source.refuse(fmt::format("the matrix declares {}, more than the limit of {}",
                                  counted(std::max(rows, columns), "node"), grouped(nodeLimit)),
                      line);
    }
    if (rows != columns && !bipartite) {
        source.refuse(fmt::format("the matrix has {} and {}, but an adjacency matrix is square; if rows and columns "
                                  "are different nodes, {}",
                                  counted(rows, "row"), counted(columns, "column"), setOption("bipartite", "true")),
                      line);
    }
    declaredNodes = bipartite ? rows + columns : rows;
}

void Draft::skip(std::string_view reason, std::size_t line, std::size_t count) {
    for (SkippedLines& skipped : report.skipped) {
        if (skipped.reason == reason) {
            skipped.count += count;
            return;
        }
    }
    report.skipped.push_back({.reason = std::string(reason), .count = count, .firstLine = line});
}

Network simplified(std::vector<std::string> names, std::vector<Pair> pairs, const std::vector<double>& times,
                   ImportReport& report) {
    // A counting sort by the smaller node leaves only short runs to sort by the larger one.
    struct Mention {
        /// The larger node, doubled, plus 1 if the file lists it first.
        std::uint32_t end = 0;
        std::uint32_t pair = 0;
    };
    std::vector<std::uint32_t> bounds(names.size() + 1);
    for (const Pair pair : pairs) {
        ++bounds[ordered(pair).u];
    }
    std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
    std::vector<Mention> mentions(pairs.size());
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        const auto [u, v] = ordered(pairs[i]);
        mentions[--bounds[u]] = {.end = 2 * v + (u == pairs[i].u ? 0 : 1), .pair = i};
    }

    Network network;
    report.pairs = pairs.size();
    std::vector<Pair> edges = std::move(pairs); // for its memory
    edges.clear();
    for (Node u = 0; u < names.size(); ++u) {
        const std::span run(mentions.data() + bounds[u], mentions.data() + bounds[u + 1]);
        std::sort(run.begin(), run.end(), [](Mention a, Mention b) { return a.end < b.end; });
        for (std::size_t i = 0; i < run.size(); ++i) {
            const Pair edge{u, run[i].end / 2};
            if (edge.v == u) {
                ++report.selfLoops;
                continue;
            }
            if (edges.empty() || edges.back() != edge) {
                edges.push_back(edge);
            } else {
                ++(run[i].end == run[i - 1].end ? report.duplicates : report.reversals);
            }
            if (!times.empty()) {
                network.times.resize(edges.size(), times[run[i].pair]);
                network.times.back() = std::min(network.times.back(), times[run[i].pair]);
            }
        }
    }
    mentions = std::vector<Mention>();
    network.graph = Graph(static_cast<Node>(names.size()), edges);
    network.names = std::move(names);
    return network;
}

void measure(const Graph& graph, ImportReport& report) {
    report.nodes = graph.nodeCount();
    report.edges = graph.edgeCount();
    if (report.nodes == 0) {
        return;
    }
    const Components parts = components(graph);
    report.components = parts.sizes.size();
    const std::vector<bool> inMain = parts.largest();
    std::size_t ends = 0;
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        report.mainNodes += inMain[u] ? 1 : 0;
        ends += inMain[u] ? graph.degree(u) : 0;
    }
    report.mainEdges = ends / 2;
}

void noteLookalikes(const std::vector<std::string>& names, std::vector<std::string>& notes) {
    NameTable folded;
    std::vector<const std::string*> firstSpellings;
    std::size_t twins = 0;
    std::string example;
    for (const std::string& name : names) {
        const Node group = folded.number(caseFolded(name.substr(0, name.find_last_not_of('.') + 1)));
        if (group == firstSpellings.size()) {
            firstSpellings.push_back(&name);
        } else if (twins++ == 0) {
            example = fmt::format("{} and {}", shown(*firstSpellings[group]), shown(name));
        }
    }
    if (twins > 0) {
        notes.push_back(
            fmt::format("Names that differ only by case, letter form or a final point were kept apart: {}{}.", example,
                        twins > 1 ? fmt::format(", and {} more", grouped(twins - 1)) : ""));
    }
}

void checkCounts(std::size_t nodes, std::size_t pairs, const Source& source) {
    if (nodes > nodeLimit || pairs > pairLimit) {
        source.refuse(fmt::format("has more than the limit of {}",
                                  nodes > nodeLimit ? counted(nodeLimit, "node") : counted(pairLimit, "pair")));
    }
}

void Draft::checkSize(const Source& source) const {
    checkCounts(nodes.names().size() + rightNodes.names().size(), pairs.size(), source);
}

ImportedNetwork finish(Draft draft, const Source& source, const Options& options, const RunContext& context) {
    draft.checkSize(source);
    source.release();
    const std::string rounding = roundingOf(draft);
    Numbering numbering = numberedInOrder(spelledNames(draft, source));
    const std::size_t rightStart = draft.bipartite ? draft.nodes.names().size() : 0;
    for (Pair& pair : draft.pairs) {
        pair = {numbering.places[pair.u], numbering.places[rightStart + pair.v]};
    }
    for (Membership& membership : draft.memberships) {
        membership.node = numbering.places[membership.node];
    }
    draft.nodes = draft.rightNodes = NameTable();
    ImportReport report = std::move(draft.report);
    noteDoubtfulNames(numbering.names, report.notes);
    context.progress(0.3);

    Network network = simplified(std::move(numbering.names), std::move(draft.pairs), draft.times, report);
    if (!rounding.empty()) {
        if (report.selfLoops + report.duplicates > 0) { // what merged nodes leave behind
            source.refuse(rounding);
        }
        report.notes.push_back(rounding + ".");
    }
    if (network.graph.edgeCount() == 0) {
        refuseEdgeless(report, source);
    }
    if (!options.labels.empty()) {
        draft.memberships = readLabelFile(source, options, network.names, report);
    }
    network.labels = labelsOf(draft.memberships, network.graph.nodeCount());
    context.progress(0.7);
    measure(network.graph, report);
    if (report.components > 1) {
        network = mainComponent(network);
    }
    const std::size_t unmentioned = draft.declaredNodes - std::min(draft.declaredNodes, report.nodes);
    report.nodes += unmentioned;
    report.components += unmentioned;
    if (draft.columnsGuessed && report.pairs >= 10 && 2 * report.mainEdges < report.edges) {
        report.notes.push_back(fmt::format("The columns of nodes were guessed, and the main component holds only {} of "
                                           "the {}; if other columns hold the nodes, set the import options "
                                           "source-column and target-column.",
                                           grouped(report.mainEdges), counted(report.edges, "edge")));
    }
    noteSetAside(draft, report);
    context.progress(1);
    return {.network = std::move(network), .report = std::move(report)};
}

} // namespace edgewise::formats
