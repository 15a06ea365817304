#include "formats/row_check.hpp"

#include "formats/times.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <limits>

namespace edgewise::formats {

RowCheck::RowCheck(const Input& input, const Header& header, const Columns& columns)
    : columns_(columns), width_(columns.width), next_(std::max(columns.source, columns.target) + 1) {
    const SampleRows body = header.body;
    if (!input.options.fileFormat.empty()) {
        width_ = std::numeric_limits<std::size_t>::max();
        return;
    }
    const auto endsLine = [&](const SampleRow& row) {
        return row.fields.size() == next_ && row.fields.back().ends_with(';') && !row.fields[0].ends_with(';');
    };
    if (body.size() > 2 && std::ranges::all_of(body, endsLine)) {
        input.source.refuse("every line ends in a semicolon, which would be part of a name; remove them, or " +
                                setOption("file-format", "edge-list"),
                            body[0].line);
    }
    const std::size_t headings = header.headings.size();
    if (next_ < headings && roleOfHeading(header.headings[next_]) == Role::Weight && !mostly(body, next_, isNumber) &&
        mostly(body, next_ + width_ - headings, isNumber)) {
        width_ = headings; // most rows are shifted
        kind_ = Kind::Numbers;
    } else if (next_ < width_) {
        kind_ = mostly(body, next_, isNumber) ? Kind::Numbers : mostly(body, next_, isDate) ? Kind::Dates : Kind::Text;
    }
    for (const SampleRow& row : body) {
        if (row.fields.size() <= width_) {
            values_.insert(row.field(next_));
            names_.insert({row.field(columns.source), row.field(columns.target)});
        }
    }
    names_.erase("");
}

void RowCheck::checkWideRow(const Rows& row, Draft& draft) const {
    const std::size_t fields = row.fields().size();
    draft.weighted = draft.weighted || (width_ == 2 && fields == 3 && isNumber(row.field(2)));
    if (isShifted(row)) {
        row.refuse(
            fmt::format("found {} where {} are expected; put quotes round a name that holds the separator, or {}",
                        counted(fields, "field"), width_,
                        setOption("file-format", width_ == 2 ? "edge-list or adjacency-list" : "edge-list")));
    }
}

bool RowCheck::isShifted(const Rows& row) const {
    const std::string_view value = row.field(next_);
    const std::size_t extra = row.fields().size() - width_;
    if (width_ == 2) { // a third field is harmless only if it cannot be a node or the rest of a name
        const bool weight = extra == 1 && isNumber(value);
        const bool remark = isDigits(row.field(0)) && isDigits(row.field(1)) && !isNumber(value);
        return !weight && !remark && !value.starts_with('{');
    }
    const bool pushesName = names_.contains(value) || names_.contains(row.field(next_ + extra - 1));
    if (kind_ == Kind::Absent) {
        return pushesName && !(isNumber(value) && isNumber(row.field(next_ - 1)) && isNumber(row.field(next_ - 2)));
    }
    return !value.empty() && !fitsNext(value) && !meansMissing(value) && fitsNext(row.field(next_ + extra)) &&
           (kind_ != Kind::Text || pushesName);
}

bool RowCheck::fitsNext(std::string_view value) const {
    return kind_ == Kind::Numbers ? isNumber(value) : kind_ == Kind::Dates ? isDate(value) : values_.contains(value);
}

} // namespace edgewise::formats
