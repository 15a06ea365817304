// A table of numbers in which every cell but a zero or an empty one is an edge. Its rows and columns may have names.
#include "formats/column_values.hpp"
#include "formats/format.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

namespace edgewise::formats {
namespace {

std::optional<double> entry(std::string_view cell) {
    if (cell.empty() || cell == "0") {
        return 0;
    }
    if (const auto number = cellNumber(cell)) {
        return number;
    }
    const std::string word = lowerCased(cell);
    return word == "true" ? 1 : word == "false" || meansMissing(word) ? std::optional(0.0) : std::nullopt;
}

bool isText(std::string_view cell) {
    return !entry(cell);
}

struct Layout {
    /// The sampled rows below any titles.
    SampleRows rows;
    bool header = false;
    /// 1 if rows start with their names, else 0.
    std::size_t firstColumn = 0;
    /// In the whole file, without the header.
    std::size_t rowCount = 0;
    std::vector<std::string> columnNames;
    /// The heading of a last column that adds up the others, and so of such a row; or empty.
    std::string totals;

    [[nodiscard]] bool isTotalsRow(std::string_view name) const {
        return meansTotal(name) || (!totals.empty() && name == totals);
    }
    [[nodiscard]] SampleRows body() const { return rows.subspan(header ? 1 : 0); }
};

std::size_t widest(SampleRows rows) {
    std::size_t width = 0;
    for (const SampleRow& row : rows) {
        width = std::max(width, row.fields.size());
    }
    return width;
}

/// A title starts with text and is narrower than any header could be.
SampleRows belowTitles(SampleRows rows) {
    const std::size_t width = widest(rows);
    const auto isTitle = [&](const SampleRow& row) {
        return isText(row.fields[0]) &&
               (row.fields.size() == 1 || (row.fields.size() + 1 < width && isText(row.fields.back())));
    };
    while (rows.size() > 1 && isTitle(rows[0])) {
        rows = rows.subspan(1);
    }
    return rows;
}

/// pandas calls its margins "All", which only the sums tell from a node.
bool endsWithTotals(SampleRows rows) {
    const std::string& heading = rows[0].fields.back();
    const std::size_t last = widest(rows) - 1;
    const auto addsUp = [&](const SampleRow& row) {
        double sum = 0;
        for (std::size_t column = 1; column < last; ++column) {
            sum += entry(row.field(column)).value_or(0);
        }
        return std::abs(entry(row.field(last)).value_or(0) - sum) <= 1e-3 * std::abs(sum);
    };
    return last > 2 && (meansTotal(heading) || heading == "All") && std::ranges::all_of(rows.subspan(1), addsUp);
}

/// Rows with names of their own above columns of another kind, such as users and films. Where an edge list would have
/// its nodes, this has many zeros; or else it has a blank corner, and more unfamiliar headings than an edge list has.
bool isIncidence(SampleRows rows) {
    const std::vector<std::string>& top = rows[0].fields;
    const SampleRows body = rows.subspan(1);
    if (top.size() < 4 || body.size() < 3 || !(top[0].empty() || isText(top[0])) || !allDiffer(body, 0)) {
        return false;
    }
    std::vector<std::size_t> filled(top.size());
    for (const SampleRow& row : body) {
        for (std::size_t column = 1; column < row.fields.size(); ++column) {
            const auto value = entry(row.fields[column]);
            if (!value || column >= top.size()) {
                return false;
            }
            filled[column] += *value == 0 ? 0 : 1;
        }
    }
    const bool sparse = 2 * std::reduce(filled.begin(), filled.end()) <= body.size() * (top.size() - 1) &&
                        4 * std::max(filled[1], filled[2]) <= 3 * body.size();
    const auto isUnfamiliar = [](const std::string& heading) { return roleOfHeading(heading) == Role::Unknown; };
    return sparse || (top[0].empty() && top.size() > 6 && mostly(body, 0, isText) &&
                      std::all_of(top.begin() + 1, top.end(), isUnfamiliar));
}

Layout layOut(const Input& input) {
    Layout layout{.rows = belowTitles(input.sample.rows)};
    std::vector<std::string> top = layout.rows[0].fields;
    if (input.options.header != false && endsWithTotals(layout.rows)) {
        layout.totals = top.back();
        top.pop_back();
    }
    std::size_t height = 0;
    std::vector<std::string> firstCells;
    const bool textRows = mostly(layout.rows.subspan(1), 0, isText);
    for (Rows rows(input.source, input.sample.dialect); rows.nextData();) {
        if (rows.line() >= layout.rows[0].line && !layout.isTotalsRow(rows.field(0))) {
            ++height;
            firstCells.emplace_back(rows.field(0));
        }
    }
    const std::size_t width = widest(layout.rows) - (layout.totals.empty() ? 0 : 1);

    // Names may be numbers, so the shape has to tell: a header's cells all differ, and it has a corner or lacks one.
    const bool distinct = std::set(top.begin(), top.end()).size() == top.size();
    const bool withoutCorner = distinct && top.size() + 1 == width && height == width;
    const bool withCorner =
        distinct && (top[0].empty() || (isText(top[0]) && !textRows && (height == width || isIncidence(layout.rows))));
    const bool oneRowOver = distinct && height == width + 1;
    layout.header = input.options.header.value_or(std::any_of(top.begin() + 1, top.end(), isText) || withoutCorner ||
                                                  withCorner || oneRowOver);
    layout.rowCount = height - std::min<std::size_t>(height, layout.header ? 1 : 0);
    layout.firstColumn = textRows || (layout.header && (withoutCorner || withCorner)) ? 1 : 0;

    if (layout.header) {
        layout.columnNames.assign(top.begin() + (layout.firstColumn == 1 && top.size() == width ? 1 : 0), top.end());
    } else if (textRows && !input.options.bipartite && height + 1 == width) {
        layout.columnNames = firstCells;
    } else {
        for (std::size_t column = 0; column + layout.firstColumn < width; ++column) {
            layout.columnNames.push_back(std::to_string(column));
        }
    }
    for (std::string& name : layout.columnNames) {
        name = std::string(unguarded(name));
    }
    // R puts an X before a heading that is a number.
    const NameSet rowNames(firstCells.begin(), firstCells.end());
    const auto isPrefixed = [&](std::string_view name) {
        return name.starts_with('X') && isDigits(name.substr(1)) && rowNames.contains(name.substr(1));
    };
    if (layout.firstColumn == 1 && !input.options.bipartite && layout.columnNames.size() == layout.rowCount &&
        std::ranges::all_of(layout.columnNames, isPrefixed)) {
        for (std::string& name : layout.columnNames) {
            name.erase(0, 1);
        }
    }
    return layout;
}

/// Of the cells below the first row and right of the first column, where a matrix has nothing but numbers.
struct Census {
    std::size_t cells = 0;
    std::size_t words = 0;
    std::size_t zeros = 0;
    std::size_t ones = 0;
};

Census takeCensus(SampleRows rows) {
    Census census;
    for (const SampleRow& row : rows.subspan(1)) {
        for (std::size_t column = 1; column < row.fields.size(); ++column) {
            const auto value = entry(row.fields[column]);
            ++census.cells;
            census.words += value ? 0 : 1;
            census.zeros += value == 0 ? 1 : 0;
            census.ones += value == 1 ? 1 : 0;
        }
    }
    return census;
}

/// The column whose values are the names in the first row, if there is one.
std::optional<std::size_t> columnOfHeadings(SampleRows rows) {
    const std::set<std::string_view> headings(rows[0].fields.begin(), rows[0].fields.end());
    const std::vector<std::string>& second = rows[1].fields;
    const std::size_t column = std::find_if(second.begin(), second.end(), isText) - second.begin();
    std::set<std::string_view> seen;
    const auto isHeading = [&](std::string_view name) { return headings.contains(name) && seen.insert(name).second; };
    const std::size_t candidate = column < second.size() ? column : 0;
    const bool oneColumnOfText = std::count_if(second.begin(), second.end(), isText) <= 1;
    const bool topIsText = std::all_of(rows[0].fields.begin() + 1, rows[0].fields.end(),
                                       [](const auto& cell) { return cell.empty() || isText(cell); });
    return oneColumnOfText && (candidate == 0 || topIsText) && mostly(rows.subspan(1), candidate, isHeading)
               ? std::optional(candidate)
               : std::nullopt;
}

/// Weights alone can look like an edge list with many columns, so these need a telling diagonal, size or symmetry.
bool hasMatrixShape(const Layout& layout, const Census& census) {
    const SampleRows body = layout.body();
    const std::size_t size = layout.columnNames.size();
    bool hollow = true;
    bool symmetric = true;
    for (std::size_t i = 0; i < body.size(); ++i) {
        if (body[i].fields.size() != size + layout.firstColumn) {
            return false;
        }
        hollow = hollow && i < size && entry(body[i].field(layout.firstColumn + i)) == 0;
        symmetric = symmetric && body[i].field(layout.firstColumn) == body[0].field(layout.firstColumn + i);
    }
    const bool square = size == layout.rowCount;
    return (size > 2 && hollow) || (size > 3 && square && symmetric) ||
           (size > 5 && (square || 2 * census.zeros > census.cells));
}

bool recognises(const Input& input) {
    const SampleRows rows = belowTitles(input.sample.rows);
    if (rows.size() < 3 || widest(rows.first(2)) < 3) {
        return false;
    }
    const std::vector<std::string>& top = rows[0].fields;
    const bool namesAnEnd =
        std::any_of(top.begin(), top.end(), [](const auto& word) { return roleOfHeading(word) == Role::Target; });
    const auto isNumberedOn = [](const std::string& heading, const std::string& next) {
        return roleOfHeading(heading) == Role::Target && continuesSeries(heading, next); // "film2", then "film3"
    };
    if (isIncidence(rows) && (!namesAnEnd || std::ranges::adjacent_find(top, isNumberedOn) != top.end())) {
        return true;
    }
    const Census census = takeCensus(rows);
    if (!input.sample.complete && widest(rows) < 100) { // too tall to be square
        return !namesAnEnd && widest(rows) > 3 && census.zeros > 0 && census.zeros + census.ones == census.cells;
    }
    const auto namesColumn = columnOfHeadings(rows);
    if (namesColumn > 0) {
        input.source.refuse(
            fmt::format(
                "this looks like an adjacency matrix with its names in column {}; make that the first column, or {}",
                *namesColumn + 1, setOption("file-format", "edge-list")),
            rows[0].line);
    }
    if (5 * census.words > census.cells || (namesAnEnd && !namesColumn)) {
        return false;
    }
    const Layout layout = layOut(input);
    if (namesColumn && layout.header && layout.firstColumn == 1 && (!isNumber(top[0]) || census.zeros > 0)) {
        return true;
    }
    const auto isBit = [](std::string_view cell) { return entry(cell) == 0 || entry(cell) == 1; };
    const bool onlyBits = census.zeros > 0 && census.zeros + census.ones + census.words == census.cells;
    return (onlyBits && (widest(rows) > 3 || mostly(layout.body(), 0, isBit))) || hasMatrixShape(layout, census);
}

void read(const Input& input, Draft& draft) {
    if (input.sample.rows.empty()) {
        return;
    }
    const Dialect dialect = input.sample.dialect;
    const Layout layout = layOut(input);
    const std::vector<std::string>& columns = layout.columnNames;
    const std::size_t topLine = layout.rows[0].line;
    const bool namedRows = layout.firstColumn == 1;
    draft.report.format = fmt::format("adjacency matrix, {}{}", describe(dialect),
                                      layout.header || namedRows ? "" : ", nodes numbered from 0");
    draft.declareMatrix(layout.rowCount, columns.size(), input.source, topLine);
    std::set<std::string> unmatched;
    for (const std::string& name : columns) {
        if (name.empty() || !unmatched.insert(normalizedName(name)).second) {
            input.source.refuse(fmt::format("each column needs a name of its own, which {} is not", shown(name)),
                                topLine);
        }
    }
    // Spreadsheets leave zeros blank, and a row then ends early; a matrix that writes its zeros has no short rows.
    const bool writesZeros =
        dialect.separator == ' ' || std::any_of(layout.body().begin(), layout.body().end(),
                                                [](const SampleRow& row) { return row.fields.back() == "0"; });
    // Among numbers, an x may as well mean that a value is missing.
    const Census census = takeCensus(layout.rows);
    const bool crosses = census.zeros + census.words == census.cells;
    std::size_t index = 0;
    forEachRow(input, dialect, draft, [&](const Rows& row) {
        if (row.line() < topLine || (row.line() == topLine && layout.header)) {
            return draft.skip(row.line() < topLine ? "a title" : "the header", row.line());
        }
        if (layout.isTotalsRow(row.field(0))) {
            return draft.skip("a totals row", row.line());
        }
        std::size_t cells = row.fields().size() - layout.firstColumn;
        cells -= !layout.totals.empty() && cells == columns.size() + 1 ? 1 : 0;
        const bool endsBlank = dialect.separator != ' ' && row.text().ends_with(dialect.separator);
        if (cells > columns.size() || (cells < columns.size() && writesZeros && !endsBlank)) {
            row.refuse(fmt::format("expected {} in this row of the matrix, found {}", counted(columns.size(), "value"),
                                   cells));
        }
        const std::string name = namedRows         ? std::string(row.name(0))
                                 : draft.bipartite ? std::to_string(index)
                                                   : columns[index];
        ++index;
        if (!draft.bipartite && unmatched.erase(normalizedName(name)) == 0) {
            row.refuse(fmt::format("the row {} has no column of its own; if rows and columns are different nodes, {}",
                                   shown(name), setOption("bipartite", "true")));
        }
        for (std::size_t column = 0; column < cells; ++column) {
            const std::string_view cell = row.field(layout.firstColumn + column);
            const auto value = crosses && (cell == "x" || cell == "X") ? 1 : entry(cell);
            if (!value) {
                row.refuse(fmt::format("{} in the matrix is not a number", shown(cell)));
            }
            draft.addEntry(name, columns[column], *value);
        }
    });
}

} // namespace

Format adjacencyMatrixFormat() {
    return {.id = "adjacency-matrix", .recognises = recognises, .read = read};
}

} // namespace edgewise::formats
