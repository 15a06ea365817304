// What the headings and the sampled values say about an edge list's columns. It chooses none of them.
#pragma once

#include "formats/column_values.hpp"
#include "formats/header.hpp"
#include "formats/vocabulary.hpp"

namespace edgewise::formats {

class ColumnEvidence {
public:
    ColumnEvidence(const Input& input, const Header& header);

    /// How many columns a row usually has; two at least.
    [[nodiscard]] std::size_t width() const { return width_; }
    /// Empty if it has none.
    [[nodiscard]] std::string_view heading(std::size_t column) const;
    /// For a message: the heading in quotes, else the number.
    [[nodiscard]] std::string title(std::size_t column) const;
    [[nodiscard]] Role role(std::size_t column) const;
    /// "start" and "end" head dates as often as nodes.
    [[nodiscard]] bool isEnd(std::size_t column, Role end) const;
    [[nodiscard]] bool isHeadedAsNodes(std::size_t column) const;
    [[nodiscard]] bool couldHoldNodes(std::size_t column) const;
    [[nodiscard]] bool holdsTimes(std::size_t column) const;
    [[nodiscard]] bool holdsFractions(std::size_t column) const;
    [[nodiscard]] bool holdsYearsOrUnixTimes(std::size_t column) const;
    /// Whether both hold numbers, and the first is in no row the greater.
    [[nodiscard]] bool neverExceeds(std::size_t first, std::size_t second) const;
    /// V1 and V2 say nothing if V3 follows, and two numbered columns with nothing in common are seldom ends.
    [[nodiscard]] bool onlyCounts(std::size_t from, std::size_t to) const;
    /// Whether `other` holds much the same names as `kept`, though not row by row, while `dropped` holds others.
    [[nodiscard]] bool suitsBetter(std::size_t kept, std::size_t dropped, std::size_t other) const;
    /// Compared with both other columns, and all through the file, whose first rows may be those of a few nodes.
    [[nodiscard]] bool hasFewValues(std::size_t column, std::size_t a, std::size_t b) const;
    /// Whether the column seems to be a layer or a wave, which only groups the edges between `a` and `b`.
    [[nodiscard]] bool groupsRows(std::size_t column, std::size_t a, std::size_t b) const;
    /// With no header to go by, the first two columns are taken unless their values speak against it.
    void questionGuess(Draft& draft) const;

private:
    /// Judged by its values alone.
    [[nodiscard]] bool holdsNoNodes(std::size_t column) const;
    [[nodiscard]] bool isOneLabel(std::size_t column) const;
    /// In the first rows and in some from all through the file.
    [[nodiscard]] NameSet namesThroughout(std::size_t column) const;

    const Input& input_;
    const Header& header_;
    SampleRows body_;
    std::size_t width_;
    std::vector<SampleRow> laterRows_;
};

} // namespace edgewise::formats
