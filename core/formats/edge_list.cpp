// One edge on each row: two node names, and perhaps a time and other columns.
#include "formats/neighbour_layout.hpp"
#include "formats/row_check.hpp"
#include "formats/times.hpp"
#include "formats/vocabulary.hpp"
#include "graph/sides.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <array>

namespace edgewise::formats {
namespace {

/// Holds pairs back until there are enough for NameTable::numberAll().
class PairQueue {
public:
    explicit PairQueue(Draft& draft) : draft_(draft) {}

    void add(std::string_view u, std::string_view v) {
        sides_[0].emplace_back(u);
        sides_[1].emplace_back(v);
        if (sides_[0].size() == 128) {
            flush();
        }
    }

    void flush() {
        std::array<std::vector<Node>, 2> numbers;
        draft_.nodes.numberAll(sides_[0], numbers[0]);
        (draft_.bipartite ? draft_.rightNodes : draft_.nodes).numberAll(sides_[1], numbers[1]);
        for (std::size_t i = 0; i < numbers[0].size(); ++i) {
            draft_.pairs.push_back({numbers[0][i], numbers[1][i]});
        }
        sides_[0].clear();
        sides_[1].clear();
    }

private:
    Draft& draft_;
    std::array<std::vector<std::string>, 2> sides_;
};

/// As when one column has 7 and the other 7.0.
bool mergeWhenRespelled(std::vector<std::string> names) {
    const std::size_t count = names.size();
    return respellWholeNumbers(names) && numberedInOrder(std::move(names)).names.size() < count;
}

class EdgeListReader {
public:
    EdgeListReader(const Input& input, Draft& draft)
        : input_(input), draft_(draft), queue_(draft), header_(findHeader(input)), times_(input.options.dateOrder) {}

    void read() {
        if (header_.body.empty()) {
            return;
        }
        columns_ = chooseColumns(input_, header_, draft_);
        draft_.report.format = fmt::format(
            "edge list, {}, nodes in columns {} and {}{}", describe(input_.sample.dialect), columns_.source + 1,
            columns_.target + 1, columns_.time ? fmt::format(", times in column {}", *columns_.time + 1) : "");
        const RowCheck rowCheck(input_, header_, columns_);
        forEachRow(input_, input_.sample.dialect, draft_, [&](const Rows& row) {
            if (const std::string_view reason = reasonToSkip(row); !reason.empty()) {
                draft_.skip(reason, row.line());
            } else {
                rowCheck.check(row, draft_);
                take(row);
            }
        });
        queue_.flush();
        settleTimes();
        questionComments();
        questionZeros();
        if (!draft_.bipartite && !questionTypes()) {
            questionSides();
        }
        if (header_.headings.empty() && !input_.options.header) {
            questionCounts();
            questionFirstRow();
        }
        if (findListMark(header_.body, columns_.source, columns_.target, false)) {
            draft_.report.notes.push_back(
                fmt::format("Some cells of column {} seem to list several nodes, but each was "
                            "read as one name; give every edge a row of its own.",
                            columns_.target + 1));
        }
    }

private:
    bool isKnown(std::string_view name) {
        queue_.flush();
        return draft_.nodes.contains(name);
    }

    [[nodiscard]] std::string_view reasonToSkip(const Rows& row) {
        if (row.line() < header_.body[0].line) {
            return row.line() < header_.line || header_.line == 0 ? "a title" : "the header";
        }
        const std::string_view u = row.field(columns_.source);
        const std::string_view v = row.field(columns_.target);
        const auto& headings = header_.headings;
        if (std::max(columns_.source, columns_.target) < headings.size() &&
            u.substr(u.starts_with("\uFEFF") ? 3 : 0) == headings[columns_.source] && v == headings[columns_.target] &&
            !isDigits(u) && !isKnown(u)) {
            return "the header"; // again, where files were joined
        }
        if (isTotal(row, u, v)) {
            return "a totals row";
        }
        if (!input_.options.edgeColumn.empty() && isMarkedZero(row)) {
            return "marked as no edge";
        }
        return u.empty() && v.empty() && row.fields().size() > 1 ? "no node names" : "";
    }

    [[nodiscard]] bool isMarkedZero(const Rows& row) const {
        const std::string_view mark = columns_.mark ? row.field(*columns_.mark) : std::string_view();
        return meansZero(mark) || (columns_.marksBySign && mark.starts_with('-') && cellNumber(mark) == -1);
    }

    /// "Total" is a node like any other where it is linked to a name or has been met before.
    [[nodiscard]] bool isTotal(const Rows& row, std::string_view u, std::string_view v) {
        if (!u.empty() && !v.empty() && (row.rest().size() > 200 || row.isQuoted(0))) {
            return false;
        }
        const auto fields = row.fields();
        const std::string_view label =
            *std::find_if(fields.begin(), fields.end(), [](auto field) { return !field.empty(); });
        const auto isSum = [&](std::string_view field) { return field.empty() || field == label || isNumber(field); };
        return meansTotal(label) && isSum(u) && isSum(v) && !isKnown(label);
    }

    void take(const Rows& row) {
        if (row.fields().size() == 1) {
            row.refuse(fmt::format("expected two node names, found only {}; complete or remove this line, or {}",
                                   shown(row.name(0)), setOption("separator", "the one that the file uses")));
        }
        const std::string_view u = row.name(columns_.source);
        const std::string_view v = row.name(columns_.target);
        queue_.add(u, v);
        if (isMarkedZero(row) && zeros_++ == 0) {
            zeroMark_ = meansZero(row.field(*columns_.mark)) ? "0" : "-1";
        }
        if (markedLine_ == 0 && v.size() > 1 && v.starts_with('#') && !meansMissing(v) &&
            !row.isQuoted(columns_.target)) {
            markedLine_ = row.line();
        }
        if (row.lastLine() > row.line() && !quotesNoted_) {
            questionQuotedLines(row);
        }
        if (columns_.time) {
            times_.add(timeOf(row), row.line());
        }
    }

    /// Two stray quotes make one field of all the lines between them.
    void questionQuotedLines(const Rows& row) {
        const Source lines{.content = row.text().substr(row.text().find_first_of("\r\n"))};
        Rows inner(lines, input_.sample.dialect);
        for (int tries = 0; tries < 20 && !quotesNoted_ && inner.nextData(); ++tries) {
            quotesNoted_ = inner.fields().size() >= columns_.width && isKnown(inner.field(columns_.source)) &&
                           isKnown(inner.field(columns_.target));
        }
        if (quotesNoted_) {
            draft_.report.notes.push_back(fmt::format("Lines {} to {} were read as one row, since quotes join them; if "
                                                      "they are several edges, remove those quotes.",
                                                      row.line(), row.lastLine()));
        }
    }

    /// Where blanks separate, a date's time of day is in the fields after it.
    [[nodiscard]] std::string_view timeOf(const Rows& row) {
        const std::size_t column = *columns_.time;
        if (input_.sample.dialect.separator != ' ' || row.field(column + 1).find(':') == std::string_view::npos) {
            return row.field(column);
        }
        joinedTime_ = fmt::format("{} {} {}", row.field(column), row.field(column + 1), row.field(column + 2));
        // A zone has at least five characters, as in -0500; a shorter number is a column of its own.
        if (!isDate(joinedTime_) || (row.field(column + 2).size() < 5 && isNumber(row.field(column + 2)))) {
            joinedTime_.resize(joinedTime_.size() - row.field(column + 2).size());
        }
        return trimmed(joinedTime_);
    }

    void settleTimes() {
        const auto doubt = times_.doubt();
        if (!doubt) {
            draft_.times = times_.take();
        } else if (!input_.options.timeColumn.empty()) {
            input_.source.refuse(doubt->cause, doubt->line);
        } else {
            draft_.report.notes.push_back(fmt::format("The times in column {} were set aside: on line {}, {}.",
                                                      *columns_.time + 1, doubt->line, doubt->cause));
        }
    }

    /// In a network of hashtags, the lines taken for comments are edges.
    void questionComments() {
        const auto& skipped = draft_.report.skipped;
        if (input_.options.comments || std::none_of(skipped.begin(), skipped.end(),
                                                    [](const auto& lines) { return lines.reason == "comments"; })) {
            return;
        }
        const std::string_view text = input_.source.content.substr(0, Bytes::held);
        std::size_t tries = 30; // finding a line's number takes a pass over the text above it
        for (std::size_t at = 0; tries > 0 && (at = text.find('#', at)) != std::string_view::npos; ++at) {
            const bool startsLine = at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r';
            const std::string_view line = startsLine ? text.substr(at, text.find_first_of("\r\n", at) - at) : "";
            if (line.size() < 2 || line[1] == ' ' || line[1] == '#' ||
                line.find(input_.sample.dialect.separator) == std::string_view::npos) {
                continue;
            }
            --tries;
            const std::size_t number = input_.source.lineAt(at);
            if (markedLine_ != 0 && number != header_.line) {
                input_.source.refuse(
                    fmt::format("this could be a comment or an edge, since a name on line {} also starts with #; {}",
                                markedLine_, setOption("comments", "no or yes")),
                    number);
            }
            if (number > header_.body[0].line) {
                draft_.report.notes.push_back(fmt::format("Line {} was taken for a comment; if names start with #, {}.",
                                                          number, setOption("comments", "no")));
                return;
            }
        }
    }

    [[nodiscard]] std::string_view heading(std::size_t column) const {
        return column < header_.headings.size() ? std::string_view(header_.headings[column]) : std::string_view();
    }

    /// Among ones, a zero usually marks a non-edge. Among other weights, it may be a value like any other.
    void questionZeros() {
        if (zeros_ == 0 || !columns_.mark) {
            return;
        }
        const std::size_t column = *columns_.mark;
        const std::string number = std::to_string(column + 1);
        draft_.report.notes.push_back(fmt::format("{} marked {} in column {} {}; {}.", counted(zeros_, "row"),
                                                  zeroMark_, heading(column).empty() ? number : shown(heading(column)),
                                                  zeros_ == 1 ? "was read as an edge" : "were read as edges",
                                                  columns_.marksBySign || isBinary(header_.body, column)
                                                      ? "to leave such rows out, " + setOption("edge-column", number)
                                                      : "the import option edge-column leaves such rows out"));
    }

    /// Whether the table has the columns of a typed one.
    bool questionTypes() {
        const auto typesOf = [&](Role end) {
            return std::ranges::any_of(header_.headings, [&](std::string_view text) {
                return lowerCased(text).ends_with("type") && roleOfHeading(text.substr(0, text.size() - 4)) == end;
            });
        };
        const bool typed = typesOf(Role::Source) && typesOf(Role::Target);
        if (typed) {
            draft_.report.notes.push_back(
                fmt::format("The types of the nodes were set aside; to keep them, {}.", setOption("typed", "true")));
        }
        return typed;
    }

    /// Two kinds of node show in columns with no name in common, or in headings above ids that both count from 1.
    void questionSides() {
        const std::vector<std::string>& names = draft_.nodes.names();
        std::vector<bool> isSource(names.size());
        std::vector<bool> isTarget(names.size());
        for (const Pair pair : draft_.pairs) {
            isSource[pair.u] = true;
            isTarget[pair.v] = true;
        }
        const auto sources = std::count(isSource.begin(), isSource.end(), true);
        const auto targets = std::count(isTarget.begin(), isTarget.end(), true);
        const auto shared = sources + targets - std::ssize(names);
        const auto fewer = std::min(sources, targets);
        const std::string advice = setOption("bipartite", "true");
        if (shared == 0) {
            // Pairs that are fewer than their nodes are often apart by chance.
            if (fewer > 1 && draft_.pairs.size() >= std::max<std::size_t>(10, names.size()) &&
                !names[0].starts_with(leftMark) && !names[0].starts_with(rightMark) && !mergeWhenRespelled(names)) {
                draft_.report.notes.push_back(fmt::format("No name occurs in both columns of nodes; if they hold two "
                                                          "kinds, {}, so that non-edges join only those.",
                                                          advice));
            }
            return;
        }
        const std::string_view first = heading(columns_.source);
        const std::string_view second = heading(columns_.target);
        const bool familiar = roleOfHeading(first) == Role::Nodes && roleOfHeading(second) == Role::Nodes;
        const bool nested = 10 * shared >= 9 * fewer && 4 * fewer <= 3 * std::max(sources, targets);
        if ((familiar || nested) && headTwoKinds(first, second) && mostly(header_.body, columns_.source, isDigits)) {
            draft_.report.notes.push_back(
                fmt::format("Equal ids under {} and {} were read as one node; if they are different things, {}.",
                            shown(first), shown(second), advice));
        }
    }

    /// Some files open with their numbers of nodes and edges, which look just like an edge.
    void questionCounts() const {
        const SampleRow& first = header_.body[0];
        const auto nodes = static_cast<std::int64_t>(draft_.nodes.names().size());
        const auto edges = static_cast<std::int64_t>(draft_.pairs.size()) - 1;
        const std::int64_t claimed = parseInteger(first.field(0)).value_or(0);
        if (first.fields.size() == 2 && edges >= 10 && parseInteger(first.field(1)) == edges && claimed >= nodes - 2 &&
            claimed <= 2 * nodes) {
            input_.source.refuse("this could be an edge, or the numbers of nodes and edges; " +
                                     setOption("header", "no or yes"),
                                 first.line);
        }
    }

    /// Why the first row may be a header, or nothing.
    [[nodiscard]] std::string_view headerSign() const {
        const std::vector<Pair>& pairs = draft_.pairs;
        const SampleRow& first = header_.body[0];
        if (pairs.size() < 3 || header_.body.size() < 2) {
            return {};
        }
        if (countsColumns(first, 0) && input_.sample.dialect.separator != ' ') {
            // Files that do start with this edge are sorted, or number their nodes as they come.
            const SampleRow& second = header_.body[1];
            const bool fits = std::min(cellNumber(second.field(0)), cellNumber(second.field(1))) <= 2;
            const auto isFirst = [&](Pair pair) { return ordered(pair) == ordered(pairs[0]); };
            return fits || std::any_of(pairs.begin() + 1, pairs.end(), isFirst) ? "" : "pandas heads columns like that";
        }
        if (areOpposites(first.field(0), first.field(1))) {
            return "its names are usual headings";
        }
        // A header in unfamiliar words reads as an edge between two nodes that have no other.
        const auto touchesFirst = [&](Pair pair) {
            return pair.u == pairs[0].u || pair.u == pairs[0].v || pair.v == pairs[0].u || pair.v == pairs[0].v;
        };
        const bool apart = !draft_.bipartite && !isNumber(draft_.nodes.names()[0]) &&
                           std::none_of(pairs.begin() + 1, pairs.end(), touchesFirst);
        return apart ? "its names occur nowhere else" : "";
    }

    void questionFirstRow() {
        if (const std::string_view sign = headerSign(); !sign.empty()) {
            draft_.report.notes.push_back(fmt::format("Line {} was read as an edge, but {}; if it is a header, {}.",
                                                      header_.body[0].line, sign, setOption("header", "yes")));
        }
    }

    const Input& input_;
    Draft& draft_;
    PairQueue queue_;
    Header header_;
    Columns columns_;
    TimeColumn times_;
    std::string joinedTime_;
    /// The first line with an unquoted name that starts with #.
    std::size_t markedLine_ = 0;
    /// Rows that were read as edges though marked 0.
    std::size_t zeros_ = 0;
    std::string_view zeroMark_;
    bool quotesNoted_ = false;
};

} // namespace

Format edgeListFormat() {
    return {.id = "edge-list",
            .recognises = [](const Input&) { return true; },
            .read = [](const Input& input, Draft& draft) { EdgeListReader(input, draft).read(); }};
}

} // namespace edgewise::formats
