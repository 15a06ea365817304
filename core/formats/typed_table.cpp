// A table of links with type columns, and an optional table of nodes. Both have headings.
#include "formats/format.hpp"
#include "formats/typed_draft.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <set>

namespace edgewise::formats {
namespace {

constexpr std::size_t noColumn = std::numeric_limits<std::size_t>::max();

Source decoded(const SecondFile& file, const Options& options, const RunContext& context) {
    Source source = openSource(file.path, {.member = file.part, .sheet = file.part, .context = context});
    decodeText(source, options.encoding, setOption("encoding", "the file's own, or save it as UTF-8"));
    return source;
}

/// "Source Type" gives "sourcetype".
std::string folded(std::string_view heading) {
    std::string text = lowerCased(normalizedName(heading));
    std::erase_if(text, [](char c) { return std::string_view(" _-.#%").find(c) != std::string_view::npos; });
    return text;
}

/// "1,200" or "-12.345", whose mark may part thousands or decimals.
bool isGrouped(std::string_view field) {
    field.remove_prefix(field.starts_with('-') ? 1 : 0);
    const std::size_t mark = field.size() - 4;
    return field.size() >= 5 && field.size() <= 7 && field[0] != '0' && (field[mark] == ',' || field[mark] == '.') &&
           isDigits(field.substr(0, mark)) && isDigits(field.substr(mark + 1));
}

std::set<char> decimalMarksIn(SampleRows rows) {
    std::set<char> marks;
    for (const SampleRow& row : rows) {
        for (const std::string& field : row.fields) {
            if (const std::size_t mark = field.find_first_of(",.");
                mark != std::string::npos && isNumber(field) && !isGrouped(field) && !field.ends_with(".0")) {
                marks.insert(field[mark]);
            }
        }
    }
    return marks;
}

/// Headings that mean the same: the one that an option names, or none, and then the usual ones.
using Words = std::vector<std::string_view>;

class Table {
public:
    /// The header is the first row near the top that has a heading of each group. It may be written as a comment.
    Table(Source text, const Options& options, const std::vector<Words>& needed)
        : source(std::move(text)), sample_(sampleWithOptions(source, options)), rows(source, sample_.dialect) {
        Rows top(source, {.separator = sample_.dialect.separator, .comments = false});
        const auto found = [&](const Words& words) { return column(words) != noColumn; };
        for (int tries = 0; tries < 30 && top.nextData(); ++tries) {
            headings.clear();
            std::ranges::transform(top.fields(), std::back_inserter(headings), folded);
            if (std::ranges::all_of(needed, found)) {
                headingLine_ = top.line();
                break;
            }
        }
        if (sample_.rows.empty()) {
            source.refuse("is empty");
        }
        if (headingLine_ == 0) {
            source.refuse(
                fmt::format("a typed table needs a column headed {}, and one headed {}", needed[0][1], needed[1][1]),
                sample_.rows[0].line);
        }
        const auto first = std::ranges::find_if(sample_.rows, [&](const auto& row) { return row.line > headingLine_; });
        if (first != sample_.rows.end() && first->startsQuoted && first->field(0) == "1" &&
            first->fields.size() == headings.size() + 1) {
            headings.emplace(headings.begin()); // R writes no heading at all above its row names
        }
    }

    /// The first column with one of these headings, which are tried in turn.
    [[nodiscard]] std::size_t column(const Words& names) const {
        for (const std::string_view name : names) {
            if (const auto found = std::ranges::find(headings, folded(name));
                found != headings.end() && !name.empty()) {
                return found - headings.begin();
            }
            if (const std::size_t number = parseInteger(name).value_or(0); number > 0 && number <= headings.size()) {
                return number - 1;
            }
        }
        return noColumn;
    }

    [[nodiscard]] bool holdsNumbers(std::size_t index) {
        if (numeric_.empty()) {
            const auto first =
                std::ranges::find_if(sample_.rows, [&](const auto& row) { return row.line > headingLine_; });
            const SampleRows body(first, sample_.rows.end());
            for (std::size_t i = 0; i < headings.size(); ++i) {
                numeric_.push_back(!mostly(body, i, std::not_fn(isNumber)));
            }
        }
        return numeric_[index];
    }

    /// Whether the mark in 1,200 or 1.200 parts thousands is told by the table's other numbers.
    [[nodiscard]] std::string number(std::size_t index) {
        const std::string_view field = rows.field(index);
        std::string digits(field);
        if (!isGrouped(digits)) {
            return digits;
        }
        if (!decimalMarks_) {
            decimalMarks_ = decimalMarksIn(sample_.rows);
        }
        const char mark = digits[digits.size() - 4];
        if (mark == ',' && decimalMarks_->empty()) {
            rows.refuse(fmt::format("the comma in {} could mark decimals or thousands; write it with a decimal point",
                                    shown(field)));
        }
        if (!decimalMarks_->empty() && !decimalMarks_->contains(mark)) {
            std::erase(digits, mark);
        }
        return digits;
    }

    void require(std::size_t found, std::string_view heading) const {
        if (found == noColumn) {
            source.refuse(fmt::format("a typed table needs a column headed {}", heading), headingLine_);
        }
    }

    /// A row wider than the headings has had its columns shifted, as by a comma in a name.
    bool next() {
        while (rows.next()) {
            const std::string_view reason = reasonToSkip();
            if (!reason.empty()) {
                account.skip(reason, rows.line());
            }
            if (rows.lastLine() > rows.line()) {
                account.skip("the rest of a quoted field", rows.line() + 1, rows.lastLine() - rows.line());
            }
            if (reason.empty() && rows.fields().size() > headings.size()) {
                rows.refuse(fmt::format("has {}, but there are {}; put quotes around a value that holds the separator",
                                        counted(rows.fields().size(), "field"), counted(headings.size(), "heading")));
            }
            if (reason.empty()) {
                return true;
            }
        }
        return false;
    }

    /// A data frame writes the id 7 as 7.0 in any column that has a gap.
    [[nodiscard]] static std::string spelled(std::string_view field) {
        const bool padded = field.ends_with(".0") && isDigits(field.substr(0, field.size() - 2));
        return normalizedName(padded ? field.substr(0, field.size() - 2) : unguarded(field));
    }
    [[nodiscard]] std::string name(std::size_t index) const {
        std::string found = rows.name(index).empty() ? "" : text(index);
        if (found.empty()) {
            rows.refuse("a node's name is nothing but white space; give it a name");
        }
        return found;
    }
    [[nodiscard]] Place place() const { return {source, rows.line()}; }
    [[nodiscard]] std::string text(std::size_t index) const { return spelled(rows.field(index)); }

    Source source;

private:
    [[nodiscard]] std::string_view reasonToSkip() const {
        if (rows.line() == headingLine_) {
            return "the header";
        }
        if (rows.kind() != RowKind::Data) {
            return rows.kind() == RowKind::Comment ? "comments" : "empty";
        }
        if (rows.line() < headingLine_) {
            return "a title";
        }
        const auto fields = rows.fields();
        const auto isSum = [](std::string_view field) { return field.empty() || isNumber(field); };
        if (fields.size() == headings.size() && !isDigits(fields[0]) && !fields[0].empty() &&
            std::ranges::equal(fields, headings, {}, folded)) {
            return "the header"; // again, where files were joined
        }
        return meansTotal(fields[0]) && rows.field(1).empty() && std::ranges::all_of(fields.subspan(1), isSum)
                   ? "a totals row"
                   : "";
    }

    Sample sample_;
    std::vector<bool> numeric_;
    std::optional<std::set<char>> decimalMarks_;
    std::size_t headingLine_ = 0;

public:
    Rows rows;
    std::vector<std::string> headings;
    /// For the lines that were skipped.
    Draft account;
};

const Words idWords{"", "id", "node", "node id", "name"};
const Words typeWords{"", "type", "node type", "kind"};

/// Thrown where one number is the id of nodes of two types. The tables are then read again, with types in the names.
struct IdsPerType : std::exception {};

std::string nodeName(const Table& table, std::size_t id, std::size_t type, bool perType) {
    return perType ? table.text(type) + ':' + table.name(id) : table.name(id);
}

void readNodes(Table& table, bool perType, TypedDraft& draft) {
    const std::size_t id = table.column(idWords);
    const std::size_t type = table.column(typeWords);
    const std::size_t label = table.column({"label", "labels", "class", "classes"});
    const std::size_t name = table.column({"name"});
    const auto isTaken = [&](std::size_t column) {
        return column == id || column == type || column == label || column == name || table.headings[column].empty();
    };
    std::vector<float> attributes;
    while (table.next()) {
        attributes.clear();
        for (std::size_t column = 0; column < table.headings.size(); ++column) {
            const std::string_view value = table.rows.field(column);
            if (!isTaken(column) && !value.empty() && !meansMissing(value) && table.holdsNumbers(column)) {
                attributes.push_back(finiteNumber(table.number(column), table.place()));
            }
        }
        const TypeId own = draft.nodeType(table.text(type), table.place());
        const std::string called = nodeName(table, id, type, perType);
        if (isDigits(called) && draft.hasNode(called) &&
            draft.network.graph.typeOf[draft.node(called, "", table.place())] != own) {
            throw IdsPerType();
        }
        const Node node = draft.addNode(called, own, attributes, table.place());
        draft.addTitle(table.text(name), table.name(id));
        for (const std::string& className : pieces(table.text(label), ",;|")) {
            if (!meansMissing(className)) {
                draft.addLabel(node, className);
            }
        }
    }
    std::vector<std::string> unused;
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        if (!isTaken(column) && !table.holdsNumbers(column)) {
            unused.push_back(table.headings[column]);
        }
    }
    if (!unused.empty()) {
        draft.report.notes.push_back(
            fmt::format("The table of nodes has text, which makes no attribute, under {}.", shownList(unused)));
    }
}

/// The columns of one end of a link.
struct End {
    std::size_t name = noColumn;
    std::size_t type = noColumn;
};

/// `list` is the name of the table of nodes, if there is one.
Node nodeAt(const Table& table, End end, const std::string& list, bool perType, TypedDraft& draft) {
    const std::string name = nodeName(table, end.name, end.type, perType);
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

/// The column that the option edge-column names, if it names one.
std::size_t markColumn(const Table& table, const std::string& wanted) {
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
        Table nodes(decoded(secondFile(path, list), parsed, context), {.comments = parsed.comments},
                    {idWords, typeWords});
        readNodes(nodes, perType, draft);
    }
    const Words sourceWords{parsed.sourceColumn, "source", "head", "from", "src", "source id", "node1"};
    const Words targetWords{parsed.targetColumn, "target", "tail", "to", "dst", "target id", "node2"};
    Table table(decoded({path, parsed.sheet.empty() ? parsed.member : parsed.sheet}, parsed, context), parsed,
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
        const std::string name =
            type != noColumn ? table.text(type)
                             : graph.nodeTypes[graph.typeOf[u]].name + '-' + graph.nodeTypes[graph.typeOf[v]].name;
        const bool unweighted = table.rows.field(weight).empty() || meansMissing(table.rows.field(weight));
        lacking += unweighted && weight != noColumn ? 1 : 0;
        draft.addLink({u, v}, draft.linkType(name, table.place()), unweighted ? "" : table.number(weight),
                      table.place());
    }
    draft.report.lines = table.rows.lastLine();
    draft.report.skipped = table.account.report.skipped;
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
    draft.report.format = list.empty() ? "table of typed links" : "table of typed links, with the nodes of " + list;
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
