// Delimited text, one row at a time.
#pragma once

#include "formats/source.hpp"

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace edgewise::formats {

struct Dialect {
    /// A space stands for any run of spaces and tabs.
    char separator = ' ';
    /// Whether # and % start comments.
    bool comments = true;
};

enum class RowKind { Empty, Comment, Data };

class Rows {
public:
    /// The source must be decoded, and must outlive this object.
    Rows(const Source& source, Dialect dialect);
    ~Rows();
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;

    /// Moves to the next row; false at the end of the text.
    bool next();
    /// The same, passing over comments and empty rows.
    bool nextData();

    [[nodiscard]] RowKind kind() const { return kind_; }
    /// Trimmed and unquoted, without the empty ones at the row's end. They last until the next move.
    [[nodiscard]] std::span<const std::string_view> fields() const { return fields_; }
    /// Empty beyond the row's end.
    [[nodiscard]] std::string_view field(std::size_t column) const {
        return column < fields_.size() ? fields_[column] : std::string_view();
    }
    /// The field as a node's name. An empty one, or one whose quote is never closed, is refused.
    [[nodiscard]] std::string_view name(std::size_t column) const;
    [[nodiscard]] bool isQuoted(std::size_t column) const;
    /// The row as it stands in the file.
    [[nodiscard]] std::string_view text() const { return row_; }

    /// The row's first and last line; they differ when a quoted field holds a line break.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::size_t lastLine() const { return lastLine_; }
    /// The text after this row.
    [[nodiscard]] std::string_view rest() const { return text_.substr(position_); }

    [[noreturn]] void refuse(std::string_view cause) const { source_.refuse(cause, line_); }

private:
    class Unquoter;

    [[nodiscard]] std::size_t lineEnd(std::size_t from) const;
    std::size_t split(std::size_t at, std::size_t end);
    std::optional<std::size_t> takeQuoted(std::size_t at);

    const Source& source_;
    std::string_view text_;
    Dialect dialect_;
    std::unique_ptr<Unquoter> unquoter_;

    std::size_t position_ = 0;
    std::size_t released_ = 0;
    std::size_t line_ = 0;
    std::size_t lastLine_ = 0;
    RowKind kind_ = RowKind::Empty;
    std::string_view row_;
    std::vector<std::string_view> fields_;
    /// The text of quoted fields, by column. A deque grows without moving what `fields_` points to.
    std::deque<std::string> unquoted_;
    std::optional<std::size_t> unclosedColumn_;
};

/// The separator that a spreadsheet's opening "sep=" line declares.
std::optional<char> declaredSeparator(std::string_view text);

/// A name as a field that Rows reads back unchanged in any dialect.
std::string quotedIfNeeded(std::string_view name);

/// Always in quotes.
std::string quotedField(std::string_view text);

/// As quotedIfNeeded(), and with an apostrophe before what a spreadsheet would run as a formula.
std::string csvField(std::string_view name);
/// Without that apostrophe.
std::string_view unguarded(std::string_view field);

/// Calls `take` with each line and its number, for text that has no quoted fields. Returns how many there were.
std::size_t forEachLine(const Source& source, const RunContext& context,
                        const std::function<void(std::string_view, std::size_t)>& take);

/// A finite number, written with a decimal point or a decimal comma.
std::optional<double> cellNumber(std::string_view field);

} // namespace edgewise::formats
