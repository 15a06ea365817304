#include "formats/header.hpp"

#include "formats/column_values.hpp"
#include "formats/times.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

namespace edgewise::formats {
namespace {

/// How far down a header is looked for.
constexpr std::size_t longestPreamble = 30;

bool isValue(std::string_view field) {
    return isNumber(field) || isDate(field);
}

std::size_t countRole(const SampleRow& row, Role role) {
    return std::count_if(row.fields.begin(), row.fields.end(),
                         [&](const std::string& field) { return roleOfHeading(field) == role; });
}

/// A node's name tends to come again, and a heading does not, except where files were joined.
bool recurs(const SampleRow& row, std::size_t column, SampleRows below) {
    const std::string_view name = row.field(column);
    return !name.empty() && std::any_of(below.begin(), below.end(), [&](const SampleRow& other) {
        return (other.field(0) == name || other.field(1) == name) && other.fields != row.fields;
    });
}

bool namesRecur(const SampleRow& row, SampleRows below) {
    return recurs(row, 0, below) || recurs(row, 1, below);
}

/// "node1,node2" is an edge in a file that goes on with "node3,node4".
bool startsSeries(const SampleRow& row, SampleRows below) {
    const std::string_view first = row.field(0);
    const std::string_view stem = first.substr(0, first.size() - 1);
    return first.ends_with('1') && mostly(below, 0, [&](std::string_view name) { return name.starts_with(stem); });
}

/// "Pupil,Choice 1,Choice 2", above names that are not spelled like that.
bool numbersItsHeadings(const SampleRow& row, SampleRows below) {
    const auto fields = std::span(row.fields).first(std::min<std::size_t>(row.fields.size(), 20));
    const auto first = std::ranges::adjacent_find(fields, continuesSeries);
    if (first == fields.begin() || first == fields.end() || !first->ends_with('1')) {
        return false;
    }
    const std::string_view stem = std::string_view(*first).substr(0, first->size() - 1);
    const std::size_t column = first - fields.begin();
    return std::ranges::none_of(below, [&](const SampleRow& other) { return other.field(column).starts_with(stem); });
}

/// Whether the row names both ends of an edge, or a column that the user asked for by name.
bool namesColumns(const SampleRow& row, const Options& options) {
    for (const std::string& wanted :
         {options.sourceColumn, options.targetColumn, options.timeColumn, options.edgeColumn}) {
        const auto matches = [&](const std::string& field) { return caseFolded(field) == caseFolded(wanted); };
        if (!wanted.empty() && !isDigits(wanted) && wanted != "none" &&
            std::any_of(row.fields.begin(), row.fields.end(), matches)) {
            return true;
        }
    }
    const auto first = std::span(row.fields).first(std::min<std::size_t>(row.fields.size(), 20));
    const auto startsPair = [&](const std::string& source) {
        return !isDigits(source) && std::ranges::any_of(first, [&](const std::string& target) {
            return pairing(source, target) == Pairing::Named;
        });
    };
    return (countRole(row, Role::Source) > 0 && countRole(row, Role::Target) > 0) ||
           areOpposites(row.field(0), row.field(1)) ||
           (std::ranges::none_of(row.fields, isValue) && std::ranges::any_of(first, startsPair));
}

/// In fewer rows, the nodes of a column often differ by chance.
constexpr std::size_t tellingRows = 20;

bool couldLackRowNames(const SampleRow& header, SampleRows body) {
    return header.fields.size() + 1 == usualWidth(body) && allDiffer(body, 0);
}

/// R writes no heading at all above its row names, which have gaps in a subset. The children in a tree all differ too.
bool lacksRowNames(const SampleRow& header, SampleRows body, char separator) {
    if (!couldLackRowNames(header, body)) {
        return false;
    }
    const bool quoted = header.startsQuoted && std::ranges::all_of(body, &SampleRow::startsQuoted);
    if (countsRows(body, 0) || (quoted && separator == ' ')) {
        return true;
    }
    const bool linked = sharesNames(body, 0, 1);
    return body.size() >= tellingRows ? !linked || lookLikeEnds(body, 1, 2)
                                      : !linked && header.fields.size() > 1 && sharesNames(body, 1, 2);
}

/// Where blanks separate, a title has several fields too.
bool fitsAbove(const SampleRow& row, SampleRows below, char separator) {
    const bool headings = row.startsQuoted || pairing(row.field(0), row.field(1)) != Pairing::None;
    return separator != ' ' || row.fields.size() == usualWidth(below) ||
           (headings && lacksRowNames(row, below, separator));
}

/// As formulas name the ends of an edge, above names that are no single letters.
bool lettersItsEnds(const SampleRow& row, SampleRows below) {
    const std::string ends = lowerCased(row.fields[0] + ' ' + row.fields[1]);
    const auto isLetter = [](std::string_view name) { return name.size() == 1; };
    return (ends == "u v" || ends == "i j") && !mostly(below, 0, isLetter);
}

/// A title, a header or a row of units, told from the data by its words or by having text where numbers belong.
bool precedesData(const SampleRow& row, SampleRows below, char separator) {
    if (below.empty()) {
        return countRole(row, Role::Unknown) == 0;
    }
    const std::size_t width = usualWidth(below);
    if (row.fields.size() == 1) {
        return width > 1 && (!recurs(row, 0, below) || isDigits(row.fields[0]));
    }
    if (row.fields[0].empty() && (countsRows(below, 0) || (countsColumns(row, 1) && mostly(below, 0, isDigits)))) {
        return true; // a data frame's index has no heading
    }
    if (isValue(row.fields[0]) || recurs(row, 0, below)) {
        return false;
    }
    const bool standsApart = below[0].line > row.line + 1 && row.fields.size() != width;
    if (row.fields[0].ends_with(':') || (separator == ' ' && standsApart)) {
        return !below[0].field(0).ends_with(':') || !below.back().field(0).ends_with(':');
    }
    if (mostly(below, 0, isDigits) && !isDigits(row.fields[1])) {
        return !recurs(row, 1, below);
    }
    if (namesRecur(row, below) || std::any_of(row.fields.begin(), row.fields.end(), isValue)) {
        return false;
    }
    for (std::size_t column = 0; column < std::min(width, row.fields.size()); ++column) {
        if (!row.fields[column].empty() && !meansMissing(row.fields[column]) && mostly(below, column, isValue)) {
            return true;
        }
    }
    return (2 * countRole(row, Role::Unknown) < row.fields.size() && !startsSeries(row, below)) ||
           numbersItsHeadings(row, below) || lettersItsEnds(row, below);
}

/// "Interactor A" and "Interactor B", or "person" and "friend". Two such words could also be an edge's names.
bool hintsAtEnds(const SampleRow& row, SampleRows below) {
    const auto first = std::span(row.fields).first(std::min<std::size_t>(row.fields.size(), 20));
    const auto numbered = [](const std::string& a, const std::string& b) { return pairing(a, b) == Pairing::Numbered; };
    return first.size() > 2 && std::ranges::none_of(first, isValue) && !namesRecur(row, below) &&
           (countRole(row, Role::Nodes) > 1 || std::ranges::adjacent_find(first, numbered) != first.end());
}

/// The last comment above the data, if it reads as their header.
std::optional<SampleRow> commentedHeader(const Input& input, SampleRows body) {
    if (input.sample.comments.empty()) {
        return std::nullopt;
    }
    const SampleRow& comment = input.sample.comments.back();
    const std::string& text = comment.fields[0];
    const Source line{.content = std::string_view(text).substr(std::min(text.find_first_not_of("#% "), text.size()))};
    for (const char separator : {input.sample.dialect.separator, ' '}) {
        for (SampleRow row : takeSample(line, {.separator = separator}).rows) {
            // Prose can hold "from" and "to" as well, but among more words that head no column.
            const bool terse = separator != ' ' || 2 * countRole(row, Role::Unknown) < row.fields.size();
            if (row.fields.size() == usualWidth(body) && terse &&
                (namesColumns(row, input.options) || (separator != ' ' && hintsAtEnds(row, body)))) {
                row.line = comment.line;
                return row;
            }
        }
    }
    return std::nullopt;
}

/// A title such as "Flights from Oslo to Lima" names both ends too, so the last such row is the header.
std::optional<std::size_t> rowThatNamesColumns(SampleRows rows, const Options& options) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < std::min(rows.size(), longestPreamble); ++i) {
        const SampleRow& row = rows[i];
        const SampleRows below = rows.subspan(i + 1);
        const bool exported = i == 0 && row.field(0) == "source" && row.field(1) == "target"; // whatever the names
        const bool isEdge = startsSeries(row, below) || (!exported && recurs(row, 0, below) && recurs(row, 1, below));
        if (namesColumns(row, options) && !isEdge) {
            found = i;
        } else if (found || (row.fields.size() > 1 && (recurs(row, 0, below) || isValue(row.fields[0])))) {
            break;
        }
    }
    return found;
}

} // namespace

Header findHeader(const Input& input) {
    const SampleRows rows = input.sample.rows;
    if (input.options.header == false) {
        return {.body = rows};
    }
    std::optional<SampleRow> header;
    std::size_t start = 0;
    if (const auto named = rowThatNamesColumns(rows, input.options)) {
        header = rows[*named];
        start = *named + 1;
    }
    for (; start < std::min(rows.size(), longestPreamble); ++start) {
        const SampleRow& row = rows[start];
        const SampleRows below = rows.subspan(start + 1);
        // Below a header that names the nodes, only a row of units above numbered nodes can still precede the data.
        const bool named = header && namesColumns(*header, input.options);
        if ((named && (row.fields.size() == 1 || !mostly(below, 0, isDigits) || !mostly(below, 1, isDigits))) ||
            !precedesData(row, below, input.sample.dialect.separator)) {
            break;
        }
        const bool fits = fitsAbove(row, below, input.sample.dialect.separator);
        if (!named && row.fields.size() > 1 && fits && !row.fields[0].ends_with(':')) {
            header = row;
        }
    }
    if (!header) {
        header = commentedHeader(input, rows.subspan(start));
    }
    if (!header && input.options.header == true && start < rows.size()) {
        header = rows[start++];
    }
    Header found{.body = rows.subspan(start)};
    if (header) {
        found.headings = header->fields;
        found.line = header->line;
        if (lacksRowNames(*header, found.body, input.sample.dialect.separator)) {
            found.headings.emplace(found.headings.begin());
        } else {
            found.mayLackRowNames = found.body.size() >= tellingRows && couldLackRowNames(*header, found.body);
        }
    }
    return found;
}

bool countsColumns(const SampleRow& row, std::size_t first) {
    std::size_t expected = 0;
    return row.fields.size() >= first + 2 &&
           std::all_of(row.fields.begin() + first, row.fields.end(),
                       [&](const auto& field) { return field == std::to_string(expected++); });
}

bool countsRows(SampleRows rows, std::size_t column) {
    const std::int64_t first = rows.empty() ? -1 : parseInteger(rows[0].field(column)).value_or(-1);
    std::int64_t expected = first;
    return (first == 0 || first == 1) && std::all_of(rows.begin(), rows.end(), [&](const SampleRow& row) {
               return parseInteger(row.field(column)) == expected++;
           });
}

} // namespace edgewise::formats
