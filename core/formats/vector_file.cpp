#include "formats/vector_file.hpp"

#include "formats/header.hpp"
#include "formats/label_layout.hpp"
#include "formats/names.hpp"
#include "formats/sample.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <set>

namespace edgewise {
namespace {

using namespace formats;

/// NaN and infinity count, so that they are refused as values and not taken for part of a name.
bool standsForNumber(std::string_view field) {
    const std::string word = lowerCased(field.substr(field.starts_with('-') ? 1 : 0, 9));
    return isNumber(field) || word == "nan" || word == "inf" || word == "infinity";
}

/// How many numbers end the row, leaving one field for the name.
std::size_t trailingNumbers(const SampleRow& row) {
    return std::find_if_not(row.fields.rbegin(), row.fields.rend() - 1, standsForNumber) - row.fields.rbegin();
}

/// With the separator that uncovers the most numbers, since names may hold any of them.
Sample sampleVectors(const Source& source) {
    Sample best;
    double most = -1;
    for (const char separator : {'\t', ';', ' ', ','}) {
        Sample sample = takeSample(source, {.separator = separator, .comments = false});
        double numbers = 0;
        for (const SampleRow& row : sample.rows) {
            numbers += static_cast<double>(trailingNumbers(row)) / static_cast<double>(sample.rows.size());
        }
        // Where tabs or semicolons set numbers apart, what spaces would add is part of a name such as "Apollo 11".
        if (numbers > most && (separator != ' ' || most < 0.5)) {
            most = numbers;
            best = std::move(sample);
        }
    }
    return most > 0 ? best : takeSample(source, false); // the names may come last
}

struct Layout {
    Dialect dialect;
    std::size_t dimension = 0;
    std::optional<std::size_t> count;
    std::size_t countLine = 0;
    std::size_t firstLine = 0;
    /// Of a table that has more than a name and then numbers: how many columns there are, and which matter.
    std::size_t width = 0;
    std::size_t nameColumn = 0;
    std::vector<std::size_t> valueColumns;
};

bool headsNames(std::string_view heading) {
    return roleOfHeading(heading) == Role::Nodes || lowerCased(heading) == "id";
}

bool isFraction(std::string_view field) {
    return std::fmod(cellNumber(field).value_or(0), 1) != 0;
}

/// A data frame's 0, 1, 2, ... among the headings of its index and its other columns.
bool numbersColumns(const SampleRow& row) {
    std::vector<std::string> numbers = row.fields;
    std::erase_if(numbers, std::not_fn(standsForNumber));
    std::int64_t next = !numbers.empty() && numbers[0] == "1" ? 1 : 0;
    return (row.fields[0].empty() || (numbers.size() > 1 && std::ranges::any_of(row.fields, headsNames))) &&
           std::ranges::all_of(numbers, [&](const std::string& field) { return field == std::to_string(next++); });
}

/// Whether the column has a different name or whole number in each row.
bool couldName(SampleRows rows, std::size_t column) {
    std::set<std::string_view> seen;
    return std::ranges::all_of(rows, [&](const SampleRow& row) {
        const std::string_view field = row.field(column);
        return !field.empty() && !isFraction(field) && seen.insert(field).second;
    });
}

/// Finds the names beside a data frame's index, and leaves out that index and any column of classes.
void chooseColumns(std::vector<std::string> headings, SampleRows rows, Layout& layout) {
    const std::size_t width = usualWidth(rows);
    if (headings.size() + 1 == width) {
        headings.emplace(headings.begin()); // R writes no heading at all above its row names
    }
    if (headings.size() != width || width < 3) {
        return;
    }
    const bool isIndex =
        roleOfHeading(headings[0]) != Role::Nodes &&
        (countsRows(rows, 0) || (roleOfHeading(headings[0]) == Role::Index && !headsNames(headings[0])));
    const auto holdsNames = [&](std::size_t column) {
        const bool unknown = column == 1 && headings[0].empty() && countsRows(rows, 0) && rows.size() >= 10 &&
                             mostly(rows, 2, isFraction);
        return (headsNames(headings[column]) && !mostly(rows, column, isFraction)) ||
               (unknown && couldName(rows, column));
    };
    std::size_t names = 0;
    for (std::size_t column = 1; column < width && names == 0 && (isIndex || !couldName(rows, 0)); ++column) {
        names = holdsNames(column) && (!headsNames(headings[0]) || lowerCased(headings[column]).starts_with("node"))
                    ? column
                    : 0;
    }
    std::vector<std::size_t> values;
    for (std::size_t column = isIndex || names == 0 ? 1 : 0; column < width; ++column) {
        const bool describes =
            (headsClasses(headings[column]) || headsNames(headings[column])) &&
            std::ranges::none_of(rows, [&](const SampleRow& row) { return isFraction(row.field(column)); });
        if (column != names && !describes) {
            values.push_back(column);
        }
    }
    if (!values.empty() && (names != 0 || values.size() + 1 < width)) {
        layout.width = width;
        layout.nameColumn = names;
        layout.dimension = values.size();
        layout.valueColumns = std::move(values);
    }
}

/// Words above the numbers, or a data frame's 0, 1, 2, ... after a heading for the names.
bool isHeading(const SampleRow& row) {
    const auto values = std::span(row.fields).subspan(1);
    const auto isWord = [](const std::string& field) { return !standsForNumber(field); };
    const Role role = roleOfHeading(row.fields[0]);
    std::int64_t next = row.field(1) == "1" ? 1 : 0;
    return std::all_of(values.begin(), values.end(), isWord) ||
           ((row.fields[0].empty() || (values.size() > 1 && (role == Role::Index || role == Role::Nodes))) &&
            std::all_of(values.begin(), values.end(),
                        [&](const std::string& field) { return field == std::to_string(next++); }));
}

Layout layOut(const Source& source) {
    const Sample sample = sampleVectors(source);
    Layout layout{.dialect = sample.dialect};
    SampleRows rows = sample.rows;
    std::vector<std::string> headings;
    for (; !rows.empty(); rows = rows.subspan(1)) {
        const std::vector<std::string> words = pieces(joined(rows[0].fields, " "), " ");
        if (!layout.count && !rows[0].fields[0].empty() && words.size() == 2 && isDigits(words[0]) &&
            isDigits(words[1])) {
            const std::size_t count = parseInteger(words[0]).value_or(0);
            // Among vectors of one number, only a true count tells this line from a vector.
            if (rows.size() == 1 || usualWidth(rows.subspan(1)) > 2 ||
                (words[1] == "1" && (sample.complete ? count == rows.size() - 1 : count >= rows.size()))) {
                layout.count = count;
                layout.countLine = rows[0].line;
                layout.dimension = parseInteger(words[1]).value_or(0);
                continue;
            }
        }
        const bool remark = rows[0].fields[0] == "#" || trailingNumbers(rows[0]) == 0;
        const bool title = remark && !layout.count && rows.size() > 1 && rows[0].fields.size() != rows[1].fields.size();
        // Where blanks separate, a name of several words could pass for headings.
        if (isHeading(rows[0]) || (layout.dialect.separator != ' ' && numbersColumns(rows[0]))) {
            headings = rows[0].fields;
        } else if (!title) {
            break;
        }
    }
    if (rows.empty()) {
        source.refuse("holds no vectors; each line should have a node's name and then its numbers");
    }
    layout.firstLine = rows[0].line;
    if (!layout.count && !headings.empty()) {
        chooseColumns(headings, rows, layout);
        if (layout.width > 0) {
            return layout;
        }
    }
    if (!layout.count) {
        std::vector<std::size_t> counts;
        for (const SampleRow& row : rows) {
            counts.push_back(layout.dialect.separator == ' ' ? trailingNumbers(row) : row.fields.size() - 1);
        }
        std::reverse(counts.begin(), counts.end()); // the earlier row wins a tie
        layout.dimension = commonest(counts);
    }
    if (layout.dimension == 0) {
        source.refuse("expected a node's name and then at least one number", layout.firstLine);
    }
    if (!layout.count && mostly(rows, 0, isFraction)) {
        source.refuse("the rows have no names; start each with its node's name", layout.firstLine);
    }
    for (const std::size_t column : {std::size_t{1}, layout.dimension}) {
        if (!layout.count && rows.size() >= 10 && rows[0].fields.size() == layout.dimension + 1 &&
            countsRows(rows, 0) && couldName(rows, column) && mostly(rows, column == 1 ? 2 : 1, isFraction)) {
            source.refuse(
                fmt::format("columns 1 and {} could both name the nodes; remove the other, or add a header in "
                            "which their column is called node",
                            column + 1),
                layout.firstLine);
        }
    }
    return layout;
}

/// Without a column of its own, all that comes before the numbers. Where blanks separate, a name may span several
/// fields.
std::string rowName(const Rows& row, const Layout& layout) {
    const auto fields = row.fields();
    if (layout.width > 0) {
        if (fields.size() > layout.width || fields.size() <= layout.valueColumns.back()) {
            row.refuse(
                fmt::format("expected {}, as in the header, found {}", counted(layout.width, "field"), fields.size()));
        }
        return normalizedName(row.name(layout.nameColumn));
    }
    const std::size_t words = fields.size() - std::min(fields.size(), layout.dimension);
    const auto isValue = [&](std::string_view word) {
        return standsForNumber(word) && (!isDigits(word) || isNumber(fields[0]));
    };
    if (words == 0 || (words > 1 && (layout.dialect.separator != ' ' || isValue(fields[words - 1])))) {
        row.refuse(fmt::format("expected a name and {}, found {} after {}", counted(layout.dimension, "number"),
                               fields.size() - 1, shown(fields[0])));
    }
    std::string name(row.name(0));
    for (std::size_t word = 1; word < words; ++word) {
        name.append(" ").append(fields[word]);
    }
    return normalizedName(name);
}

float component(const Rows& row, std::string_view field) {
    // Going by way of a double would round twice, so that is left for "+1", "0,5" and what is too small for a float.
    float value = 0;
    const auto [end, status] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (status != std::errc() || end != field.data() + field.size()) {
        value = static_cast<float>(cellNumber(field).value_or(std::nan("")));
    }
    if (!std::isfinite(value)) {
        row.refuse(fmt::format("expected a finite number, found {}", shown(field)));
    }
    return value;
}

/// In emb.dat the first line has no tab, and the next has one, before numbers that spaces separate. Under
/// another ending, it is kept if it could be a count or a vector.
void dropParameterLine(Source& source) {
    const std::string_view text = source.content;
    const std::size_t first = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view second =
        text.substr(first, text.find_first_of("\r\n", text.find_first_not_of("\r\n", first)) - first);
    const std::vector<std::string> words = pieces(text.substr(0, first), " ");
    const bool isText = words.size() < 2 || !std::all_of(words.begin() + 1, words.end(), standsForNumber);
    if ((source.name.ends_with(".dat") || isText) && text.substr(0, first).find('\t') == std::string_view::npos &&
        std::ranges::count(second, '\t') == 1) {
        source.content.remove_prefix(first);
    }
}

std::string vectorLines(const NamedVectors& vectors, char afterName) {
    std::string text;
    for (std::size_t row = 0; row < vectors.names.size(); ++row) {
        fmt::format_to(std::back_inserter(text), "{}{}{}\n", quotedIfNeeded(vectors.names[row]), afterName,
                       fmt::join(std::span(vectors.values).subspan(row * vectors.dimension, vectors.dimension), " "));
    }
    return text;
}

} // namespace

NamedVectors readVectors(const std::filesystem::path& path) {
    Source source = openSource(path);
    decodeText(source);
    dropParameterLine(source);
    const Layout layout = layOut(source);
    NamedVectors vectors{.dimension = layout.dimension};
    NameTable names;
    std::vector<std::size_t> lines;
    for (Rows row(source, layout.dialect); row.nextData();) {
        // Words such as hashtags have vectors too, so a comment is a line with # that does not end in a number.
        if (row.line() < layout.firstLine || (row.text().starts_with('#') && !standsForNumber(row.fields().back()))) {
            continue;
        }
        const std::string name = rowName(row, layout);
        if (const Node node = names.number(name); node < lines.size()) {
            row.refuse(fmt::format("{} already has a vector on line {}; remove one of them", shown(name), lines[node]));
        }
        lines.push_back(row.line());
        for (std::size_t i = 0; i < layout.dimension; ++i) {
            const std::size_t column =
                layout.width > 0 ? layout.valueColumns[i] : row.fields().size() - layout.dimension + i;
            vectors.values.push_back(component(row, row.field(column)));
        }
    }
    if (layout.count && *layout.count != lines.size()) {
        source.refuse(fmt::format("this line promises {}, but the file holds {}", counted(*layout.count, "vector"),
                                  grouped(lines.size())),
                      layout.countLine);
    }
    vectors.names = names.names();
    if (respellWholeNumbers(vectors.names) && numberedInOrder(vectors.names).names.size() < lines.size()) {
        vectors.names = names.names(); // 7 and 7.0 both have a vector, so they are two nodes
    }
    return vectors;
}

void writeVectors(const std::filesystem::path& path, const NamedVectors& vectors) {
    writeFile(path, fmt::format("{} {}\n", vectors.names.size(), vectors.dimension) + vectorLines(vectors, ' '));
}

void writeHneVectors(const std::filesystem::path& path, const NamedVectors& vectors, const std::string& parameters) {
    writeFile(path, printable(parameters) + '\n' + vectorLines(vectors, '\t'));
}

} // namespace edgewise
