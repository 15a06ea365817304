#include "formats/neighbour_layout.hpp"

#include "formats/column_values.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

namespace edgewise::formats {
namespace {

bool isEnclosed(std::string_view text, char opening, char closing) {
    return text.size() > 1 && text.front() == opening && text.back() == closing;
}

/// Of "a, b" or of Python's "['a', 'b']".
std::vector<std::string> listedNames(std::string_view cell, char mark) {
    const bool bracketed = isEnclosed(cell, '[', ']');
    std::vector<std::string> names = pieces(bracketed ? cell.substr(1, cell.size() - 2) : cell, {&mark, 1});
    for (std::string& name : names) {
        if (bracketed && name.size() > 2 && (isEnclosed(name, '\'', '\'') || isEnclosed(name, '"', '"'))) {
            name = name.substr(1, name.size() - 2);
        }
    }
    return names;
}

/// Whether the rows are like "0: 5, 6, 7". Times of day and titles have colons too, but are not followed by nodes.
bool hasColonHeads(SampleRows rows) {
    NameSet heads;
    NameSet neighbours;
    std::set<std::size_t> widths;
    bool spaced = true;
    for (const SampleRow& row : rows) {
        const std::string_view field = row.field(0);
        const std::size_t colon = field.find(':');
        if (colon == 0 || colon == std::string_view::npos || !heads.insert(trimmed(field.substr(0, colon))).second) {
            return false;
        }
        spaced = spaced && (colon + 1 == field.size() || field[colon + 1] == ' ');
        neighbours.insert(trimmed(field.substr(colon + 1)));
        widths.insert(row.fields.size());
    }
    neighbours.erase("");
    const bool numbered = std::ranges::all_of(heads, isDigits) && std::ranges::all_of(neighbours, isDigits);
    return !neighbours.empty() && (spaced || widths.size() > 2) &&
           (numbered || 2 * countCommon(neighbours, heads) >= neighbours.size());
}

/// A questionnaire, as in "Name,Friend 1,Friend 2,Friend 3": numbered columns hold the names of another column.
std::optional<NeighbourLayout> nominations(const Input& input, const Header& header) {
    const auto headings = std::span(header.headings).first(std::min<std::size_t>(header.headings.size(), 1000));
    const SampleRows rows = header.body;
    NeighbourLayout layout;
    layout.first = std::ranges::adjacent_find(headings, continuesSeries) - headings.begin();
    const auto isTarget = [](const std::string& heading) { return roleOfHeading(heading) == Role::Target; };
    if (layout.first == headings.size() || std::ranges::any_of(headings.first(layout.first), isTarget)) {
        return std::nullopt;
    }
    NameSet named = namesIn(rows, layout.first);
    for (layout.end = layout.first + 1;
         layout.end < headings.size() && continuesSeries(headings[layout.end - 1], headings[layout.end]);
         ++layout.end) {
        named.merge(namesIn(rows, layout.end));
    }
    const bool peers = headsPeer(headings[layout.first]);
    const bool several = layout.end - layout.first > 2;
    if (std::ranges::any_of(headings.subspan(layout.end), isTarget)) {
        return std::nullopt;
    }
    for (; layout.node < std::min(headings.size(), layout.end + 20); ++layout.node) {
        if (layout.node >= layout.first && (layout.node < layout.end || !several)) {
            continue; // two numbered columns at the front are an edge's ends
        }
        const NameSet nodes = namesIn(rows, layout.node);
        const std::size_t common = countCommon(nodes, named);
        // The numbers of an edge list's rows include those of its nodes.
        const bool numbered = mostly(rows, layout.node, isNumber);
        const bool fits = peers && several ? 4 * common > std::min(nodes.size(), named.size())
                          : numbered       ? peers && 3 * common > 2 * std::max(nodes.size(), named.size())
                                           : 2 * common > std::max(nodes.size(), named.size());
        const bool ownRows =
            peers && layout.node < layout.first ? 4 * nodes.size() > rows.size() : allDiffer(rows, layout.node);
        if (!fits || !ownRows || (headings[layout.node].empty() && layout.node + 1 < layout.first)) {
            continue;
        }
        if (numbered && !several && input.options.fileFormat.empty()) {
            input.source.refuse(shown(headings[layout.node]) +
                                    " could number the edges, or be a node with two neighbours; " +
                                    setOption("file-format", "edge-list or adjacency-list"),
                                header.line);
        }
        return layout;
    }
    return std::nullopt;
}

} // namespace

bool NeighbourLayout::isPlain() const {
    return end == NeighbourLayout().end && !listMark && !afterColon;
}

void NeighbourLayout::addRow(const Rows& row, Draft& draft) const {
    std::string_view name = row.name(node);
    std::string_view joinedNeighbour;
    if (const std::size_t colon = afterColon ? name.find(':', 1) : std::string_view::npos;
        colon != std::string_view::npos) {
        joinedNeighbour = trimmed(name.substr(colon + 1));
        name = trimmed(name.substr(0, colon));
    }
    name.remove_suffix(name.size() > 1 && name.ends_with(':') ? 1 : 0);
    draft.nodes.number(name);
    if (!joinedNeighbour.empty()) {
        draft.add(name, joinedNeighbour);
    }
    const bool mayBeUnanswered = !isPlain();
    for (std::size_t column = first; column < std::min(end, row.fields().size()); ++column) {
        const std::string_view field = row.field(column);
        if (field.empty() || field == ":" || (mayBeUnanswered && meansMissing(field) && !draft.nodes.contains(field))) {
            continue;
        }
        if (listMark) {
            for (const std::string& neighbour : listedNames(row.name(column), *listMark)) {
                draft.add(name, neighbour);
            }
        } else {
            draft.add(name, row.name(column));
        }
    }
}

NeighbourLayout neighbourLayout(const Input& input, const Header& header) {
    const SampleRows rows = header.body;
    if (const auto layout = nominations(input, header)) {
        return *layout;
    }
    if (input.sample.dialect.separator != ' ' && hasColonHeads(rows)) {
        return {.afterColon = true};
    }
    const bool narrow = std::ranges::all_of(rows, [](const SampleRow& row) { return row.fields.size() <= 2; });
    return {.listMark = narrow ? findListMark(rows, 0, 1, allDiffer(rows, 0)) : std::nullopt};
}

std::optional<char> findListMark(SampleRows rows, std::size_t nodes, std::size_t lists, bool anyNumbers) {
    const NameSet names = namesIn(rows, nodes);
    for (const char mark : {';', ','}) {
        std::size_t parts = 0;
        std::size_t known = 0;
        std::size_t longest = 0;
        bool numbered = anyNumbers && mostly(rows, nodes, isDigits);
        for (const SampleRow& row : rows) {
            const std::string_view cell = row.field(lists);
            if (cell.find(mark) == std::string_view::npos || names.contains(cell)) {
                continue;
            }
            const std::vector<std::string> listed = listedNames(cell, mark);
            parts += listed.size();
            known += std::ranges::count_if(listed, [&](const std::string& name) { return names.contains(name); });
            longest = std::max(longest, listed.size());
            numbered = numbered && std::ranges::all_of(listed, isDigits);
        }
        // Two numbers round a comma are rather one number with a decimal comma.
        const bool decimals = mark == ',' && longest == 2 && mostly(rows, lists, isNumber);
        if (parts >= 4 && longest > 1 && !decimals && (3 * known > 2 * parts || (numbered && longest > 2))) {
            return mark;
        }
    }
    return std::nullopt;
}

} // namespace edgewise::formats
