// A table of links with type columns, and an optional table of nodes. Both have headings.
#include "formats/typed_rows.hpp"
#include "formats/unicode.hpp"
#include "formats/unused_options.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::formats {
namespace {

Source decoded(const SecondFile& file, const Options& options, const RunContext& context) {
    Source source = openSource(file.path, {.member = file.part, .sheet = file.part, .context = context});
    decodeText(source, options.encoding, setOption("encoding", "the file's own, or save it as UTF-8"));
    return source;
}

/// The columns of one end of a link.
struct End {
    std::size_t name = noColumn;
    std::size_t type = noColumn;
};

/// `list` is the name of the table of nodes, if there is one.
Node nodeAt(const TypedRows& table, End end, const std::string& list, bool perType, TypedDraft& draft) {
    const std::string name = table.nodeName(end.name, end.type, perType);
    const Place place = table.place();
    if (list.empty() && !draft.hasNode(name)) {
        return draft.addNode(name, draft.nodeType(table.text(end.type), place), {}, place);
    }
    const Node node = draft.node(name, list, place);
    const TypedGraph& graph = draft.network.graph;
    if (const std::string& known = graph.nodeTypes[graph.typeOf[node]].name;
        end.type != noColumn && table.text(end.type) != known) {
        if (list.empty() && isDigits(name)) {
            throw IdsPerType();
        }
        place.refuse(
            fmt::format("the node {} has the type {} here, but {} elsewhere; nodes of two types need two names",
                        shown(name), shown(table.text(end.type)), shown(known)));
    }
    return node;
}

/// "paper-author", whichever way the link runs, if that is how the first such link ran.
std::string nameByEnds(const TypedGraph& graph, Pair ends) {
    const TypeId head = graph.typeOf[ends.u];
    const TypeId tail = graph.typeOf[ends.v];
    const auto reverse = std::ranges::find_if(
        graph.linkTypes, [&](const LinkType& type) { return type.headType == tail && type.tailType == head; });
    return reverse != graph.linkTypes.end() ? reverse->name
                                            : graph.nodeTypes[head].name + '-' + graph.nodeTypes[tail].name;
}

/// The column that the option edge-column names, if it names one.
std::size_t markColumn(const TypedRows& table, const std::string& wanted) {
    if (wanted.empty() || lowerCased(wanted) == "none") {
        return noColumn;
    }
    const std::size_t found = table.column({wanted});
    table.require(found, wanted);
    return found;
}

void readTables(const std::filesystem::path& path, const Settings& options, bool perType, TypedDraft& draft,
                const RunContext& context) {
    const Options parsed = parseOptions(options);
    const Parameters checked(importOptions(), options);
    const std::string list(trimmed(checked.text("node-table")));
    if (!list.empty()) {
        readNodeTable(decoded(secondFile(path, list), parsed, context), parsed, perType, draft);
    }
    const Words sourceWords{parsed.sourceColumn, "source", "head", "from", "src", "source id", "node1"};
    const Words targetWords{parsed.targetColumn, "target", "tail", "to", "dst", "target id", "node2"};
    TypedRows table(decoded({path, parsed.sheet.empty() ? parsed.member : parsed.sheet}, parsed, context), parsed,
                    {sourceWords, targetWords});
    const End head{table.column(sourceWords), table.column({"source type", "head type", "from type", "src type"})};
    const End tail{table.column(targetWords), table.column({"target type", "tail type", "to type", "dst type"})};
    const std::size_t type = table.column({"type", "link type", "edge type", "relation"});
    const std::size_t weight = table.column({"weight"});
    const std::size_t mark = markColumn(table, parsed.edgeColumn);
    const auto likelyMark =
        static_cast<std::size_t>(std::ranges::find_if(table.headings, headsMark) - table.headings.begin());
    if (list.empty() || perType) {
        const std::string why = perType ? ", since nodes of two types have the same id"
                                        : ", or a table of nodes in the import option node-table";
        table.require(head.type, "source_type" + why);
        table.require(tail.type, "target_type" + why);
    }
    std::size_t zeros = 0;
    const TypedGraph& graph = draft.network.graph;
    std::size_t lacking = 0;
    for (std::size_t count = 0; table.next(); ++count) {
        if (count % 65'536 == 0) {
            checkCounts(graph.nodeCount(), count, table.source);
            context.progress(1 - static_cast<double>(table.rows.rest().size()) /
                                     static_cast<double>(table.source.content.size()));
        }
        if (table.rows.field(head.name).empty() && table.rows.field(tail.name).empty()) {
            table.account.skip("no node names", table.rows.line());
            continue;
        }
        if (meansZero(table.rows.field(mark))) {
            table.account.skip("marked as no edge", table.rows.line());
            continue;
        }
        zeros += meansZero(table.rows.field(likelyMark)) ? 1 : 0;
        const Node u = nodeAt(table, head, list, perType, draft);
        const Node v = nodeAt(table, tail, list, perType, draft);
        const std::string name = type != noColumn ? table.text(type) : nameByEnds(graph, {u, v});
        const bool unweighted = table.rows.field(weight).empty() || meansMissing(table.rows.field(weight));
        lacking += unweighted && weight != noColumn ? 1 : 0;
        draft.addLinkEitherWay({u, v}, draft.linkType(name, table.place()), unweighted ? "" : table.number(weight),
                               table.place());
    }
    draft.report.lines = table.rows.lastLine();
    draft.report.skipped = table.account.report.skipped;
    draft.report.format = list.empty() ? "table of typed links" : "table of typed links, with the nodes of " + list;
    if (!parsed.labels.empty()) {
        draft.addLabelFile(path, parsed);
    }
    draft.settle(table.source);
    noteLookalikes(draft.network.names, draft.report.notes);
    std::vector<std::string> types(graph.linkTypes.size());
    std::ranges::transform(graph.linkTypes, types.begin(), &LinkType::name);
    noteLookalikes(types, draft.report.notes);
    if (lacking > 0) {
        draft.report.notes.push_back(
            fmt::format("The weight 1 was given to {} without one.", counted(lacking, "link")));
    }
    if (zeros > 0 && parsed.edgeColumn.empty()) {
        draft.report.notes.push_back(fmt::format(
            "The links include {} marked 0 in column {}; the import option edge-column leaves such rows out.",
            counted(zeros, "row"), likelyMark + 1));
    }
    chooseTargetsOf(path, draft.network, checked);
    noteUnusedInTypedTable(options, table.source, draft.report);
}

} // namespace

void readTypedTable(const std::filesystem::path& path, const Settings& options, TypedDraft& draft,
                    const RunContext& context) {
    try {
        readTables(path, options, false, draft, context);
    } catch (const IdsPerType&) {
        draft = TypedDraft();
        draft.report.notes.emplace_back("Nodes of different types have the same ids, so each is named TYPE:ID.");
        readTables(path, options, true, draft, context);
    }
}

} // namespace edgewise::formats
