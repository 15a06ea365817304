#include "formats/column_evidence.hpp"

#include "formats/times.hpp"

#include <algorithm>
#include <cmath>

namespace edgewise::formats {
namespace {

bool isFraction(std::string_view field) {
    const double number = cellNumber(field).value_or(0);
    return number != std::floor(number);
}

bool isTimeOfDay(std::string_view field) {
    return field.find(':') != std::string_view::npos && isDate("2000-01-01 " + std::string(field));
}

} // namespace

ColumnEvidence::ColumnEvidence(const Input& input, const Header& header)
    : input_(input), header_(header), body_(header.body),
      width_(std::max({std::size_t{2}, header.headings.size(), usualWidth(header.body)})) {}

Role ColumnEvidence::role(std::size_t column) const {
    return column < header_.headings.size() ? roleOfHeading(header_.headings[column]) : Role::Unknown;
}

bool ColumnEvidence::holdsTimes(std::size_t column) const {
    return mostly(body_, column, isDate) || mostly(body_, column, isTimeOfDay);
}

bool ColumnEvidence::holdsFractions(std::size_t column) const {
    return mostly(body_, column, isFraction);
}

bool ColumnEvidence::holdsNoNodes(std::size_t column) const {
    const auto isEmptyOrArrow = [&](const SampleRow& row) {
        return row.field(column).find_first_not_of("-<=>") == std::string_view::npos;
    };
    if (std::all_of(body_.begin(), body_.end(), isEmptyOrArrow)) {
        return true;
    }
    if (column > 0 || width_ < 3) {
        return column > 1 &&
               (mostly(body_, column, isDate) ||
                (mostly(body_, column, isUnixTime) && !mostly(body_, 0, isUnixTime) && !mostly(body_, 1, isUnixTime)));
    }
    const bool textFollows = !mostly(body_, 1, isNumber) && !mostly(body_, 2, isNumber) && sharesNames(1, 2);
    return mostly(body_, 0, isDate) || (mostly(body_, 0, isFraction) && !mostly(body_, 1, isFraction)) ||
           (mostly(body_, 0, isNumber) && textFollows) ||
           (mostly(body_, 0, isUnixTime) && !mostly(body_, 1, isUnixTime) && sharesNames(1, 2));
}

bool ColumnEvidence::isOneLabel(std::size_t column) const {
    const std::string_view label = body_[0].field(column);
    return body_.size() > 2 && !isNumber(label) &&
           std::all_of(body_.begin(), body_.end(), [&](const SampleRow& row) { return row.field(column) == label; });
}

std::set<std::string_view> ColumnEvidence::namesIn(std::size_t column) const {
    std::set<std::string_view> names;
    for (const SampleRow& row : body_) {
        names.insert(row.field(column));
    }
    names.erase("");
    return names;
}

bool ColumnEvidence::sharesNames(std::size_t a, std::size_t b) const {
    const std::set<std::string_view> names = namesIn(a);
    return std::any_of(body_.begin(), body_.end(), [&](const SampleRow& row) { return names.contains(row.field(b)); });
}

bool ColumnEvidence::onlyCounts(std::size_t from, std::size_t to) const {
    std::string third = header_.headings[to];
    std::ranges::replace(third, '2', '3');
    return (third != header_.headings[to] && std::ranges::count(header_.headings, third) > 0) || !sharesNames(from, to);
}

bool ColumnEvidence::suitsBetter(std::size_t kept, std::size_t dropped, std::size_t other) const {
    const auto keptNames = namesIn(kept);
    const auto shared = [&](const std::set<std::string_view>& names) {
        return static_cast<std::size_t>(
            std::count_if(names.begin(), names.end(), [&](std::string_view name) { return keptNames.contains(name); }));
    };
    const auto otherNames = namesIn(other);
    const auto droppedNames = namesIn(dropped);
    const auto repeats = std::count_if(body_.begin(), body_.end(),
                                       [&](const SampleRow& row) { return row.field(kept) == row.field(other); });
    const std::size_t common = shared(otherNames);
    return common >= 5 && 2 * common >= keptNames.size() + otherNames.size() - common &&
           2 * repeats < std::ssize(body_) && 2 * shared(droppedNames) < droppedNames.size();
}

void ColumnEvidence::questionGuess(Draft& draft) const {
    const auto opensBracket = [](std::string_view name) {
        return (name.starts_with('(') || name.starts_with('[')) && name.find_first_of(")]") == std::string_view::npos;
    };
    if (mostly(body_, 0, opensBracket)) {
        input_.source.refuse("a separator stands between brackets; remove brackets round a pair, and put quotes "
                             "round a name that holds the separator",
                             body_[0].line);
    }
    if (width_ == 2 || role(0) != Role::Unknown || role(1) != Role::Unknown) {
        return;
    }
    if ((!mostly(body_, 2, isNumber) || isOneLabel(1)) && sharesNames(0, 2) && !sharesNames(0, 1)) {
        input_.source.refuse("the names in column 1 come again in column 3 but not in column 2; " +
                                 setOption("target-column", "3 or 2"),
                             body_[0].line);
    }
    if (isOneLabel(0) && sharesNames(1, 2)) {
        input_.source.refuse("column 1 never changes, and columns 2 and 3 share names; " +
                                 setOption("source-column", "2 and target-column to 3, or to 1"),
                             body_[0].line);
    }
    if (body_.size() >= 10 && countsRows(body_, 0) && mostly(body_, 2, isDigits)) {
        draft.report.notes.emplace_back("Column 1 was read as nodes, but it counts 1 up on every row; if it only "
                                        "numbers the rows, set the import options source-column to 2 and "
                                        "target-column to 3.");
    }
}

} // namespace edgewise::formats
