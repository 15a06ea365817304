// The first rows of a text file, from which its layout is worked out.
#pragma once

#include "formats/options.hpp"
#include "formats/rows.hpp"

#include <functional>

namespace edgewise::formats {

struct SampleRow {
    std::size_t line = 0;
    std::vector<std::string> fields;
    bool startsQuoted = false;
    /// Whether one of the first two fields has half a pair of quotes, as when the separator is the wrong one.
    bool cutsQuotes = false;

    /// Empty beyond the row's end.
    [[nodiscard]] std::string_view field(std::size_t column) const {
        return column < fields.size() ? std::string_view(fields[column]) : std::string_view();
    }
};

using SampleRows = std::span<const SampleRow>;

struct Sample {
    Dialect dialect;
    std::vector<SampleRow> rows;
    /// The comments above the first row, each whole in one field.
    std::vector<SampleRow> comments;
    /// Whether these are all the rows of the file.
    bool complete = true;
};

Sample takeSample(const Source& source, Dialect dialect);

/// With the separator that the file declares or that splits its rows best.
Sample takeSample(const Source& source, bool comments);

/// With the separator and the comments that the options name, if they do.
Sample sampleWithOptions(const Source& source, const Options& options);

/// Some hundred rows from even steps through the file. They have no line numbers.
std::vector<SampleRow> rowsThroughout(const Source& source, Dialect dialect);

/// "tab-separated".
std::string describe(Dialect dialect);

/// The most frequent of some counts; the later one on a tie. 0 if there are none.
std::size_t commonest(const std::vector<std::size_t>& counts);
std::size_t usualWidth(SampleRows rows);

/// Whether more than half of the column's values pass the test. Empty cells and those such as "NA" have no say.
bool mostly(SampleRows rows, std::size_t column, const std::function<bool(std::string_view)>& test);

bool isNumber(std::string_view field);
/// Digits alone, of any length.
bool isDigits(std::string_view field);

} // namespace edgewise::formats
