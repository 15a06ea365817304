#include "formats/rows.hpp"

#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace edgewise::formats {
namespace {

bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

bool isLineBreak(char c) {
    return c == '\n' || c == '\r';
}

/// A spreadsheet's "#N/A" is a value.
bool isComment(std::string_view line) {
    return (line.starts_with('#') || line.starts_with('%')) &&
           !meansMissing(line.substr(0, line.find_first_of(" \t,;|")));
}

/// A line drawn under a header or above a total, the fence round text copied from Markdown, or DOS's end of file.
bool isRule(std::string_view line) {
    return line == "\x1A" || line.starts_with("```") ||
           ((line.starts_with("---") || line.starts_with("===")) &&
            line.find_first_not_of("-=+|,; \t") == std::string_view::npos);
}

std::size_t endOfLine(const Source& source, std::size_t from, std::size_t line) {
    const std::string_view ahead = source.content.substr(from, lineLimit + 1);
    const std::size_t length =
        std::find_if(ahead.begin(), ahead.end(), [](char c) { return isLineBreak(c); }) - ahead.begin();
    if (length > lineLimit) {
        source.refuse(fmt::format("the line is longer than the limit of {} bytes", grouped(lineLimit)), line);
    }
    return from + length;
}

/// Whether the text between two quotes, the first of them in this column, runs over lines that are rows of their own.
/// Prose has a blank after its commas, and seldom a tab.
bool spansRows(std::string_view quoted, std::size_t column, char separator) {
    std::size_t rows = 0;
    for (std::size_t at = quoted.find_first_of("\r\n"); at < quoted.size();) {
        const std::size_t end = std::min(quoted.find_first_of("\r\n", ++at), quoted.size());
        const std::string_view line = quoted.substr(at, end - at);
        at = end;
        if (line.empty() || (end == quoted.size() && column < 2)) {
            continue;
        }
        std::size_t separators = 0;
        for (std::size_t i = 0; i < line.size(); ++i) {
            separators += line[i] == separator && (separator == '\t' || !line.substr(i + 1).starts_with(' ')) ? 1 : 0;
        }
        if (separators < std::max<std::size_t>(column, 2)) {
            return false;
        }
        ++rows;
    }
    return separator != ' ' && rows >= (separator == '\t' ? 1 : 2);
}

/// Apostrophes may come first, so that a name which starts with the guard gets one too.
bool isLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

} // namespace

/// libcsv, given one field at a time, so that a stray quote spoils that field alone.
class Rows::Unquoter {
public:
    struct Outcome {
        bool wellFormed = false;
        /// Where the field's separator is or, failing that, where reading stopped.
        std::size_t end = 0;
    };

    explicit Unquoter(char separator) : stops_{separator, separator == ' ' ? '\t' : separator, '\r', '\n'} {
        csv_init(&parser_, CSV_STRICT);
        csv_set_delim(&parser_, separator);
        csv_set_blk_size(&parser_, 1 << 16);
        if (separator == ' ') {
            csv_set_term_func(&parser_, [](unsigned char c) { return c == '\t' || c == '\r' || c == '\n' ? 1 : 0; });
        }
    }
    ~Unquoter() { csv_free(&parser_); }
    Unquoter(const Unquoter&) = delete;
    Unquoter& operator=(const Unquoter&) = delete;

    /// `text` starts at the opening quote.
    Outcome read(std::string_view text, std::string& field) {
        field_ = &field;
        for (std::size_t at = 0; at <= text.size();) {
            const std::size_t stop = std::min(text.find_first_of(stops_, at), text.size());
            if (!feed(text.substr(at, stop - at)) || !feed(stop < text.size() ? text.substr(stop, 1) : "\n")) {
                return abandon(stop);
            }
            if (field_ == nullptr) {
                return {.wellFormed = true, .end = stop};
            }
            at = stop + 1;
        }
        return abandon(std::string_view::npos);
    }

private:
    bool feed(std::string_view piece) {
        const auto onField = [](void* bytes, std::size_t size, void* self) {
            std::exchange(static_cast<Unquoter*>(self)->field_, nullptr)->assign(static_cast<char*>(bytes), size);
        };
        return csv_parse(&parser_, piece.data(), piece.size(), onField, nullptr, this) == piece.size();
    }

    Outcome abandon(std::size_t end) {
        csv_fini(&parser_, nullptr, nullptr, nullptr);
        return {.end = end};
    }

    csv_parser parser_{};
    std::string stops_;
    std::string* field_ = nullptr;
};

Rows::Rows(const Source& source, Dialect dialect)
    : source_(source), text_(source.content), dialect_(dialect),
      unquoter_(std::make_unique<Unquoter>(dialect.separator)) {}

Rows::~Rows() = default;

bool Rows::next() {
    if (position_ >= text_.size()) {
        return false;
    }
    if (position_ - released_ > lineLimit) {
        released_ = position_;
        source_.release();
    }
    line_ = ++lastLine_;
    fields_.clear();
    unclosedColumn_.reset();
    std::size_t end = lineEnd(position_);
    const std::string_view content = trimmed(text_.substr(position_, end - position_));
    if ((dialect_.comments && isComment(content)) || (line_ == 1 && declaredSeparator(text_))) {
        kind_ = RowKind::Comment;
    } else {
        if (!isRule(content)) {
            end = split(position_, end);
        }
        while (!fields_.empty() && fields_.back().empty()) {
            fields_.pop_back();
        }
        kind_ = fields_.empty() ? RowKind::Empty : RowKind::Data;
    }
    row_ = text_.substr(position_, end - position_);
    position_ = std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size());
    return true;
}

bool Rows::nextData() {
    while (next()) {
        if (kind_ == RowKind::Data) {
            return true;
        }
    }
    return false;
}

std::string_view Rows::name(std::size_t column) const {
    if (unclosedColumn_ == column) {
        refuse(fmt::format("the quote that opens {} is never closed", shown(field(column))));
    }
    if (field(column).empty()) {
        refuse(fmt::format("expected a node name in column {} of {}; complete or remove this line", column + 1,
                           shown(row_)));
    }
    return unguarded(fields_[column]);
}

bool Rows::isQuoted(std::size_t column) const {
    return column < unquoted_.size() && !field(column).empty() &&
           field(column).data() == trimmed(unquoted_[column]).data();
}

std::size_t Rows::lineEnd(std::size_t from) const {
    return endOfLine(source_, from, line_);
}

/// Returns the row's end, which lies beyond `end` if a quoted field holds a line break.
std::size_t Rows::split(std::size_t at, std::size_t end) {
    const char separator = dialect_.separator;
    const bool byBlanks = separator == ' ';
    while (true) {
        while (at < end && isBlank(text_[at]) && (byBlanks || text_[at] != separator)) {
            ++at;
        }
        if (at >= end) {
            return end;
        }
        const char first = text_[at];
        if (first == '#' && byBlanks && dialect_.comments &&
            (fields_.size() >= 2 || text_.substr(at).starts_with("# "))) {
            return end;
        }
        if (first == '{' && fields_.size() >= 2 && text_[end - 1] == '}') {
            fields_.push_back(text_.substr(at, end - at)); // NetworkX's dictionary of attributes
            return end;
        }
        if (const auto stop = first == '"' ? takeQuoted(at) : std::nullopt) {
            end = *stop > end ? lineEnd(*stop) : end;
            at = *stop + 1;
            continue;
        }
        const std::size_t start = at;
        while (at < end && text_[at] != separator && (!byBlanks || text_[at] != '\t')) {
            ++at;
        }
        fields_.push_back(trimmed(text_.substr(start, at++ - start)));
    }
}

/// Nothing if the quotes do not enclose a whole field, or enclose other rows; they are then part of its text.
std::optional<std::size_t> Rows::takeQuoted(std::size_t at) {
    const std::size_t column = fields_.size();
    unquoted_.resize(std::max(unquoted_.size(), column + 1));
    const std::string_view ahead = text_.substr(at, lineLimit);
    const auto outcome = unquoter_->read(ahead, unquoted_[column]);
    const std::string_view read = ahead.substr(0, outcome.end);
    std::size_t breaks = 0;
    for (std::size_t i = 0; i < read.size(); ++i) {
        breaks += isLineBreak(read[i]) && !read.substr(i).starts_with("\r\n") ? 1 : 0;
    }
    if (!outcome.wellFormed || (breaks > 0 && spansRows(read, column, dialect_.separator))) {
        if (!unclosedColumn_ && (breaks > 0 || outcome.end == std::string_view::npos)) {
            unclosedColumn_ = column;
        }
        return std::nullopt;
    }
    lastLine_ += breaks;
    fields_.push_back(trimmed(unquoted_[column]));
    return at + outcome.end;
}

std::optional<char> declaredSeparator(std::string_view text) {
    text = text.substr(0, text.substr(0, 1000).find_first_of("\r\n")).substr(0, 1000);
    text.remove_prefix(text.starts_with('"') ? 1 : 0);
    const bool declared = text.size() > 4 && lowerCased(text.substr(0, 4)) == "sep=" &&
                          text.find_first_not_of("\",; \t", 5) == std::string_view::npos;
    return declared ? std::optional(text[4]) : std::nullopt;
}

std::string quotedIfNeeded(std::string_view name) {
    const std::string text = (unguarded(name) == name ? "" : "'") + std::string(name);
    const bool plain = name.find_first_of(" \t\r\n,;|\"#%{=`") == std::string_view::npos && !name.starts_with("---");
    return plain && !meansTotal(name) ? text : quotedField(text);
}

std::string quotedField(std::string_view text) {
    std::string quoted(2 * text.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), text.data(), text.size()));
    return quoted;
}

std::string csvField(std::string_view name) {
    return isLikeFormula(name) && !parseReal(name) ? quotedField('\'' + std::string(name)) : quotedIfNeeded(name);
}

std::string_view unguarded(std::string_view field) {
    return field.substr(field.starts_with('\'') && isLikeFormula(field) ? 1 : 0);
}

std::size_t forEachLine(const Source& source, const RunContext& context,
                        const std::function<void(std::string_view, std::size_t)>& take) {
    const std::string_view text = source.content;
    std::size_t line = 0;
    for (std::size_t start = 0, reported = 0; start < text.size();) {
        const std::size_t end = endOfLine(source, start, ++line);
        take(text.substr(start, end - start), line);
        start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        if (end - reported > 1 << 22) {
            reported = end;
            source.release();
            context.progress(static_cast<double>(end) / static_cast<double>(text.size()));
        }
    }
    return line;
}

std::optional<double> cellNumber(std::string_view field) {
    const std::size_t comma = field.find(',');
    return comma == std::string_view::npos ? parseReal(field) : parseReal(std::string(field).replace(comma, 1, "."));
}

} // namespace edgewise::formats
