#include "formats/typed_rows.hpp"

#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::formats {
namespace {

/// "Source Type" gives "sourcetype".
std::string folded(std::string_view heading) {
    std::string text = lowerCased(normalizedName(heading));
    std::erase_if(text, [](char c) { return std::string_view(" _-.#%").find(c) != std::string_view::npos; });
    return text;
}

/// "1,200" or "-12.345", whose mark may part thousands or decimals.
bool isGrouped(std::string_view field) {
    field.remove_prefix(field.starts_with('-') ? 1 : 0);
    const std::size_t mark = field.size() - 4;
    return field.size() >= 5 && field.size() <= 7 && field[0] != '0' && (field[mark] == ',' || field[mark] == '.') &&
           isDigits(field.substr(0, mark)) && isDigits(field.substr(mark + 1));
}

std::set<char> decimalMarksIn(SampleRows rows) {
    std::set<char> marks;
    for (const SampleRow& row : rows) {
        for (const std::string& field : row.fields) {
            if (const std::size_t mark = field.find_first_of(",.");
                mark != std::string::npos && isNumber(field) && !isGrouped(field) && !field.ends_with(".0")) {
                marks.insert(field[mark]);
            }
        }
    }
    return marks;
}

} // namespace

TypedRows::TypedRows(Source text, const Options& options, const std::vector<Words>& needed, std::string_view advice)
    : source(std::move(text)), sample_(sampleWithOptions(source, options)), rows(source, sample_.dialect) {
    Rows top(source, {.separator = sample_.dialect.separator, .comments = false});
    const auto found = [&](const Words& words) { return column(words) != noColumn; };
    for (int tries = 0; tries < 30 && top.nextData(); ++tries) {
        headings.clear();
        std::ranges::transform(top.fields(), std::back_inserter(headings), folded);
        if (std::ranges::all_of(needed, found)) {
            headingLine_ = top.line();
            break;
        }
    }
    if (sample_.rows.empty()) {
        source.refuse("is empty");
    }
    if (headingLine_ == 0) {
        source.refuse(fmt::format("a typed table needs a column headed {}, and one headed {}{}", needed[0][1],
                                  needed[1][1], advice),
                      sample_.rows[0].line);
    }
    if (const SampleRows below = body(); !below.empty() && below[0].startsQuoted && below[0].field(0) == "1" &&
                                         below[0].fields.size() == headings.size() + 1) {
        headings.emplace(headings.begin()); // R writes no heading at all above its row names
    }
}

std::size_t TypedRows::column(const Words& names) const {
    for (const std::string_view name : names) {
        if (const auto found = std::ranges::find(headings, folded(name)); found != headings.end() && !name.empty()) {
            return found - headings.begin();
        }
        if (const std::size_t number = parseInteger(name).value_or(0); number > 0 && number <= headings.size()) {
            return number - 1;
        }
    }
    return noColumn;
}

void TypedRows::require(std::size_t found, std::string_view heading) const {
    if (found == noColumn) {
        source.refuse(fmt::format("a typed table needs a column headed {}", heading), headingLine_);
    }
}

SampleRows TypedRows::body() const {
    return {std::ranges::find_if(sample_.rows, [&](const auto& row) { return row.line > headingLine_; }),
            sample_.rows.end()};
}

bool TypedRows::next() {
    while (rows.next()) {
        const std::string_view reason = reasonToSkip();
        if (!reason.empty()) {
            account.skip(reason, rows.line());
        }
        if (rows.lastLine() > rows.line()) {
            account.skip("the rest of a quoted field", rows.line() + 1, rows.lastLine() - rows.line());
        }
        if (reason.empty() && rows.fields().size() > headings.size()) {
            rows.refuse(fmt::format("has {}, but there are {}; put quotes around a value that holds the separator",
                                    counted(rows.fields().size(), "field"), counted(headings.size(), "heading")));
        }
        if (reason.empty()) {
            return true;
        }
    }
    return false;
}

std::string TypedRows::number(std::size_t index) {
    const std::string_view field = rows.field(index);
    std::string digits(field);
    if (!isGrouped(digits)) {
        return digits;
    }
    if (!decimalMarks_) {
        decimalMarks_ = decimalMarksIn(sample_.rows);
    }
    const char mark = digits[digits.size() - 4];
    if (mark == ',' && decimalMarks_->empty()) {
        rows.refuse(fmt::format("the comma in {} could mark decimals or thousands; write it with a decimal point",
                                shown(field)));
    }
    if (!decimalMarks_->empty() && !decimalMarks_->contains(mark)) {
        std::erase(digits, mark);
    }
    return digits;
}

std::string TypedRows::name(std::size_t index) const {
    std::string found = rows.name(index).empty() ? "" : text(index);
    if (found.empty()) {
        rows.refuse("a node's name is nothing but white space; give it a name");
    }
    return found;
}

std::string TypedRows::nodeName(std::size_t id, std::size_t type, bool perType) const {
    return perType ? text(type) + ':' + name(id) : name(id);
}

std::string TypedRows::text(std::size_t index) const {
    // A data frame writes the id 7 as 7.0 in any column that has a gap.
    const std::string_view field = rows.field(index);
    const bool padded = field.ends_with(".0") && isDigits(field.substr(0, field.size() - 2));
    return normalizedName(padded ? field.substr(0, field.size() - 2) : unguarded(field));
}

std::string_view TypedRows::reasonToSkip() const {
    if (rows.line() == headingLine_) {
        return "the header";
    }
    if (rows.kind() != RowKind::Data) {
        return rows.kind() == RowKind::Comment ? "comments" : "empty";
    }
    if (rows.line() < headingLine_) {
        return "a title";
    }
    const auto fields = rows.fields();
    const auto isSum = [](std::string_view field) { return field.empty() || isNumber(field); };
    if (fields.size() == headings.size() && !isDigits(fields[0]) && !fields[0].empty() &&
        std::ranges::equal(fields, headings, {}, folded)) {
        return "the header"; // again, where files were joined
    }
    return meansTotal(fields[0]) && rows.field(1).empty() && std::ranges::all_of(fields.subspan(1), isSum)
               ? "a totals row"
               : "";
}

} // namespace edgewise::formats
