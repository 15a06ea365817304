#include "formats/sample.hpp"

#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace edgewise::formats {
namespace {

constexpr std::string_view separators = "\t;,|";
constexpr std::size_t sampledRows = 1000;
constexpr std::size_t sampledFields = 200'000;

SampleRow sampled(const Rows& row) {
    const auto halfQuoted = [&](std::size_t column) {
        const std::string_view field = row.field(column);
        return !row.isQuoted(column) && std::count(field.begin(), field.end(), '"') % 2 == 1;
    };
    SampleRow copy{.line = row.line(), .startsQuoted = row.isQuoted(0), .cutsQuotes = halfQuoted(0) || halfQuoted(1)};
    copy.fields.assign(row.fields().begin(), row.fields().end());
    return copy;
}

/// Whether blanks divide the row, and the separator merely occurs in a value: "a b 0,5", "1 2<tab>7", "a b {'x': 1,
/// ...".
bool splitsAtBlanks(const SampleRow& row, char separator) {
    const std::vector<std::string> words = pieces(row.field(0).substr(0, row.startsQuoted ? 0 : 200), " \t");
    if (words.size() > 2 && words[2].starts_with('{')) {
        return true;
    }
    if (separator == ',') {
        return words.size() > 2 && isDigits(words.back()) && row.fields.size() == 2 && isDigits(row.fields[1]);
    }
    return separator == '\t' && words.size() > 1 && std::all_of(words.begin(), words.end(), isNumber) &&
           (row.fields.size() == 1 || isNumber(row.fields[1]));
}

/// Tabs are rarer in values than semicolons, and those rarer than commas: "a;b;0,5" is not split at its comma.
bool holdsRarerSeparator(const SampleRow& row, char separator) {
    const std::string_view rarer = separators.substr(0, separators.find(separator));
    return !row.startsQuoted && row.field(0).find_first_of(rarer) != std::string_view::npos;
}

std::size_t splitRows(SampleRows rows, char separator) {
    return std::count_if(rows.begin(), rows.end(), [&](const SampleRow& row) {
        return row.fields.size() > 1 && !row.cutsQuotes &&
               (separator == ' ' || (!splitsAtBlanks(row, separator) && !holdsRarerSeparator(row, separator)));
    });
}

/// Whether the tabs are not the whole story: numbers also stand apart by spaces, or runs of tabs line up the columns.
bool tabsAreBlanks(SampleRows rows) {
    std::set<std::size_t> widths;
    std::set<std::size_t> filled;
    bool spaces = false;
    for (const SampleRow& row : rows) {
        if (splitsAtBlanks(row, '\t')) {
            return true;
        }
        widths.insert(row.fields.size());
        filled.insert(row.fields.size() - std::count(row.fields.begin(), row.fields.end(), ""));
        spaces = spaces || joined(row.fields, "").find(' ') != std::string::npos;
    }
    return widths.size() > 1 && filled == std::set<std::size_t>{2} && !spaces;
}

/// Titles come first, so the later rows speak for the data.
SampleRows laterHalf(const Sample& sample) {
    return SampleRows(sample.rows).subspan(sample.rows.size() / 2);
}

} // namespace

Sample takeSample(const Source& source, Dialect dialect) {
    Sample sample{.dialect = dialect};
    std::size_t fields = 0;
    for (Rows rows(source, dialect); rows.next();) {
        if (rows.kind() == RowKind::Comment && sample.rows.empty() && sample.comments.size() < sampledRows) {
            sample.comments.push_back({.line = rows.line(), .fields = {std::string(trimmed(rows.text()))}});
        } else if (rows.kind() == RowKind::Data) {
            if (sample.rows.size() == sampledRows || (fields > sampledFields && sample.rows.size() > 3)) {
                sample.complete = false;
                break;
            }
            sample.rows.push_back(sampled(rows));
            fields += rows.fields().size();
        }
    }
    return sample;
}

Sample takeSample(const Source& source, bool comments) {
    if (const auto declared = source.separator ? source.separator : declaredSeparator(source.content)) {
        return takeSample(source, {.separator = *declared, .comments = comments});
    }
    // Names hold spaces more often than the other marks, so spaces separate only where nothing else does.
    Sample best = takeSample(source, {.separator = ' ', .comments = comments});
    const auto share = [](const Sample& sample) {
        const SampleRows rows = laterHalf(sample);
        return static_cast<double>(splitRows(rows, sample.dialect.separator)) /
               static_cast<double>(std::max<std::size_t>(1, rows.size()));
    };
    const double shareByBlanks = share(best);
    std::size_t mostSplit = 0;
    for (const char separator : separators) {
        Sample candidate = takeSample(source, {.separator = separator, .comments = comments});
        const std::size_t split = splitRows(candidate.rows, separator);
        if (split > mostSplit && 2 * share(candidate) >= shareByBlanks &&
            (separator != '\t' || !tabsAreBlanks(candidate.rows))) {
            mostSplit = split;
            best = std::move(candidate);
        }
    }
    return best;
}

Sample sampleWithOptions(const Source& source, const Options& options) {
    const bool comments = options.comments.value_or(true);
    return options.separator && !source.separator
               ? takeSample(source, {.separator = *options.separator, .comments = comments})
               : takeSample(source, comments);
}

std::vector<SampleRow> rowsThroughout(const Source& source, Dialect dialect) {
    constexpr std::size_t steps = 200;
    constexpr std::size_t rowsPerStep = 5;
    std::vector<SampleRow> found;
    for (std::size_t step = 1; step < steps; ++step) {
        std::string_view text = source.content.substr(source.content.size() / steps * step, 4096);
        text = text.substr(0, text.find_last_of("\r\n") + 1);
        const Source lines{.content = text.substr(std::min(text.find_first_of("\r\n"), text.size()))};
        Rows rows(lines, dialect);
        for (std::size_t taken = 0; taken < rowsPerStep && rows.nextData(); ++taken) {
            found.emplace_back().fields.assign(rows.fields().begin(), rows.fields().end());
        }
    }
    return found;
}

std::string describe(Dialect dialect) {
    const std::map<char, std::string> names{{' ', "space"}, {'\t', "tab"}, {',', "comma"}, {';', "semicolon"}};
    const auto found = names.find(dialect.separator);
    return (found == names.end() ? fmt::format("{:?}", dialect.separator) : found->second) + "-separated";
}

std::size_t commonest(const std::vector<std::size_t>& counts) {
    std::map<std::size_t, std::size_t> frequency;
    std::size_t best = 0;
    for (const std::size_t count : counts) {
        const std::size_t seen = ++frequency[count];
        best = seen >= frequency[best] ? count : best;
    }
    return best;
}

std::size_t usualWidth(SampleRows rows) {
    std::vector<std::size_t> widths;
    for (const SampleRow& row : rows) {
        widths.push_back(row.fields.size());
    }
    return commonest(widths);
}

bool mostly(SampleRows rows, std::size_t column, const std::function<bool(std::string_view)>& test) {
    int balance = 0;
    for (const SampleRow& row : rows) {
        if (const std::string_view value = row.field(column); !value.empty() && !meansMissing(value)) {
            balance += test(value) ? 1 : -1;
        }
    }
    return balance > 0;
}

bool isNumber(std::string_view field) {
    return cellNumber(field).has_value();
}

bool isDigits(std::string_view field) {
    return !field.empty() && field.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace edgewise::formats
