// One node on each row, followed by its neighbours. In Cytoscape's SIF, a kind of interaction stands between them.
#include "formats/neighbour_layout.hpp"
#include "formats/times.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <set>

namespace edgewise::formats {
namespace {

/// What the rows say for and against being an adjacency list. Extras are the fields after the second.
struct Evidence {
    std::set<std::size_t> widths;
    /// Each row starts with a node of its own.
    bool distinctHeads = true;
    /// The extras are spelled like the first column: whole numbers of a like size, or text.
    bool extrasLikeNames = false;
    /// The extras vary as neighbours do and, where the whole file was seen, are nodes elsewhere.
    bool extrasAreNodes = false;
};

Evidence weigh(SampleRows rows, bool complete) {
    Evidence evidence;
    std::set<std::string_view> heads;
    std::set<std::string_view> nodes;
    std::size_t longestName = 0;
    for (const SampleRow& row : rows) {
        evidence.widths.insert(row.fields.size());
        evidence.distinctHeads = heads.insert(row.field(0)).second && evidence.distinctHeads;
        nodes.insert({row.field(0), row.field(1)});
        longestName = std::max({longestName, row.field(0).size(), row.field(1).size()});
    }
    const bool numbered = mostly(rows, 0, isDigits);
    std::set<std::string_view> distinct;
    std::size_t extras = 0;
    std::size_t alike = 0;
    std::size_t known = 0;
    for (const SampleRow& row : rows) {
        for (std::size_t column = 2; column < row.fields.size(); ++column) {
            const std::string_view field = row.fields[column];
            const bool likeName = numbered ? isDigits(field) && field.size() <= longestName + 2
                                           : !field.empty() && !field.starts_with('{') && !isNumber(field) &&
                                                 !isDate(field) && !meansMissing(field);
            ++extras;
            alike += likeName ? 1 : 0;
            known += nodes.contains(field) && field != row.fields[0] && field != row.fields[1] ? 1 : 0;
            distinct.insert(field);
        }
    }
    evidence.extrasLikeNames = 10 * alike > 9 * extras;
    evidence.extrasAreNodes =
        3 * distinct.size() > std::min(rows.size(), extras) && (!complete || 10 * known > 9 * extras);
    return evidence;
}

bool recognises(const Input& input) {
    const std::string& name = input.source.name;
    const Header header = findHeader(input);
    const SampleRows rows = header.body;
    const auto& headings = header.headings;
    const auto heads = [&](Role role) {
        return std::any_of(headings.begin(), headings.end(),
                           [&](const auto& word) { return roleOfHeading(word) == role; });
    };
    if (!rows.empty() && !neighbourLayout(input, header).isPlain()) {
        return true;
    }
    if (rows.empty() || heads(Role::Target) || heads(Role::Weight) || heads(Role::Time)) {
        return false;
    }
    if (name.ends_with(".adj") || name.find("adjlist") != std::string::npos ||
        name.find("adj_list") != std::string::npos ||
        mostly(rows, 0, [](std::string_view head) { return head.ends_with(':'); })) {
        return true;
    }
    const Evidence evidence = weigh(rows, input.sample.complete);
    if (!evidence.extrasLikeNames || (headings.size() > 2 && *evidence.widths.rbegin() <= headings.size())) {
        return false;
    }
    const bool numbered = mostly(rows, 0, isDigits);
    const bool blanks = input.sample.dialect.separator == ' ';
    if (evidence.distinctHeads && evidence.widths.size() > 2 && (numbered || !blanks || evidence.extrasAreNodes)) {
        return true;
    }
    if ((evidence.distinctHeads && evidence.extrasAreNodes) || evidence.widths.size() > (blanks && !numbered ? 1 : 3)) {
        const auto wide = std::find_if(rows.begin(), rows.end(), [](const auto& row) { return row.fields.size() > 2; });
        input.source.refuse("the fields after the second could be more neighbours or facts about one edge; " +
                                setOption("file-format", "adjacency-list or edge-list") +
                                (blanks && !numbered ? ", or put quotes round names that hold spaces" : ""),
                            wide->line);
    }
    return false;
}

void read(const Input& input, Draft& draft) {
    draft.report.format = "adjacency list, " + describe(input.sample.dialect);
    const Header header = findHeader(input);
    const NeighbourLayout layout = neighbourLayout(input, header);
    // Without a header, a lone name at the top is a node that has no neighbours.
    const std::size_t headerLine = header.line;
    const std::size_t firstLine = header.body.empty() ? 0 : header.body[0].line;
    forEachRow(input, input.sample.dialect, draft, [&](const Rows& row) {
        if (row.line() <= headerLine || (row.line() < firstLine && row.fields().size() > 1)) {
            draft.skip(row.line() == headerLine ? "the header" : "a title", row.line());
            return;
        }
        layout.addRow(row, draft);
    });
}

/// If tabs separate anywhere, then spaces are part of names.
void readSif(const Input& input, Draft& draft) {
    draft.report.format = "Cytoscape SIF";
    const bool tabbed = input.source.content.substr(0, lineLimit).find('\t') != std::string_view::npos;
    forEachRow(input, {.separator = tabbed ? '\t' : ' ', .comments = input.sample.dialect.comments}, draft,
               [&](const Rows& row) {
                   if (row.fields().size() == 2) {
                       row.refuse("expected a node, an interaction and other nodes; or " +
                                  setOption("file-format", "edge-list"));
                   }
                   draft.nodes.number(row.name(0));
                   for (std::size_t column = 2; column < row.fields().size(); ++column) {
                       draft.add(row.name(0), row.name(column));
                   }
               });
}

} // namespace

Format sifFormat() {
    return {.id = "sif",
            .recognises = [](const Input& input) { return input.source.name.ends_with(".sif"); },
            .read = readSif};
}

Format adjacencyListFormat() {
    return {.id = "adjacency-list", .recognises = recognises, .read = read};
}

} // namespace edgewise::formats
