// The rows of a table of typed links or of nodes, whose columns go by their headings.
#pragma once

#include "formats/draft.hpp"
#include "formats/sample.hpp"
#include "formats/typed_draft.hpp"

#include <limits>
#include <set>

namespace edgewise::formats {

inline constexpr std::size_t noColumn = std::numeric_limits<std::size_t>::max();

/// Headings that mean the same: the one that an option names, or none, and then the usual ones.
using Words = std::vector<std::string_view>;

class TypedRows {
public:
    /// The header is the first row near the top that has a heading of each group. It may be written as a comment.
    TypedRows(Source text, const Options& options, const std::vector<Words>& needed, std::string_view advice = "");

    /// The first column with one of these headings, which are tried in turn.
    [[nodiscard]] std::size_t column(const Words& names) const;
    void require(std::size_t found, std::string_view heading) const;
    /// The first rows below the header.
    [[nodiscard]] SampleRows body() const;

    /// A row wider than the headings has had its columns shifted, as by a comma in a name.
    bool next();

    /// Whether the mark in 1,200 or 1.200 parts thousands is told by the table's other numbers.
    [[nodiscard]] std::string number(std::size_t index);
    [[nodiscard]] std::string name(std::size_t index) const;
    /// With its type before it, if ids are numbered `perType`.
    [[nodiscard]] std::string nodeName(std::size_t id, std::size_t type, bool perType) const;
    [[nodiscard]] std::string text(std::size_t index) const;
    [[nodiscard]] Place place() const { return {source, rows.line()}; }

    Source source;

private:
    [[nodiscard]] std::string_view reasonToSkip() const;

    Sample sample_;
    std::optional<std::set<char>> decimalMarks_;
    std::size_t headingLine_ = 0;

public:
    Rows rows;
    /// In lower case, and without blanks and punctuation.
    std::vector<std::string> headings;
    /// For the lines that were skipped.
    Draft account;
};

/// Thrown where one number is the id of nodes of two types. The tables are then read again, with types in the names.
struct IdsPerType : std::exception {};

/// Adds the nodes of a table with their attributes and, unless the options name a file of labels, their classes.
void readNodeTable(Source source, const Options& options, bool perType, TypedDraft& draft);

} // namespace edgewise::formats
