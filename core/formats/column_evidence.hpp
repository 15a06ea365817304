// What the headings and the sampled values say about an edge list's columns. It chooses none of them.
#pragma once

#include "formats/header.hpp"
#include "formats/vocabulary.hpp"

#include <set>

namespace edgewise::formats {

class ColumnEvidence {
public:
    ColumnEvidence(const Input& input, const Header& header);

    /// How many columns a row usually has; two at least.
    [[nodiscard]] std::size_t width() const { return width_; }
    [[nodiscard]] Role role(std::size_t column) const;
    [[nodiscard]] bool holdsTimes(std::size_t column) const;
    [[nodiscard]] bool holdsFractions(std::size_t column) const;
    /// Judged by its values alone.
    [[nodiscard]] bool holdsNoNodes(std::size_t column) const;
    [[nodiscard]] bool isOneLabel(std::size_t column) const;
    [[nodiscard]] std::set<std::string_view> namesIn(std::size_t column) const;
    [[nodiscard]] bool sharesNames(std::size_t a, std::size_t b) const;
    /// V1 and V2 say nothing if V3 follows, and two numbered columns with nothing in common are seldom ends.
    [[nodiscard]] bool onlyCounts(std::size_t from, std::size_t to) const;
    /// Whether `other` holds much the same names as `kept`, though not row by row, while `dropped` holds others.
    [[nodiscard]] bool suitsBetter(std::size_t kept, std::size_t dropped, std::size_t other) const;
    /// With no header to go by, the first two columns are taken unless their values speak against it.
    void questionGuess(Draft& draft) const;

private:
    const Input& input_;
    const Header& header_;
    SampleRows body_;
    std::size_t width_;
};

} // namespace edgewise::formats
