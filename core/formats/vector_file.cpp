#include "formats/vector_file.hpp"

#include "formats/names.hpp"
#include "formats/sample.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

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
    return best;
}

struct Layout {
    Dialect dialect;
    std::size_t dimension = 0;
    std::optional<std::size_t> count;
    std::size_t countLine = 0;
    std::size_t firstLine = 0;
};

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
        if (!isHeading(rows[0]) && !title) {
            break;
        }
    }
    if (rows.empty()) {
        source.refuse("holds no vectors; each line should have a node's name and then its numbers");
    }
    layout.firstLine = rows[0].line;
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
    if (!layout.count &&
        mostly(rows, 0, [](std::string_view name) { return std::fmod(cellNumber(name).value_or(0), 1) != 0; })) {
        source.refuse("the rows have no names; start each with its node's name", layout.firstLine);
    }
    return layout;
}

/// All that comes before the numbers. Where blanks separate, a name may span several fields.
std::string rowName(const Rows& row, const Layout& layout) {
    const auto fields = row.fields();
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

/// In emb.dat the first line has no tab, and the next has one, before numbers that spaces separate.
void dropParameterLine(Source& source) {
    const std::string_view text = source.content;
    const std::size_t first = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view second =
        text.substr(first, text.find_first_of("\r\n", text.find_first_not_of("\r\n", first)) - first);
    if (source.name.ends_with(".dat") && text.substr(0, first).find('\t') == std::string_view::npos &&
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
        for (const std::string_view field : row.fields().last(layout.dimension)) {
            vectors.values.push_back(component(row, field));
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
