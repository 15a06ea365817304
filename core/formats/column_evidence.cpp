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
      width_(std::max({std::size_t{2}, header.headings.size(), usualWidth(header.body)})) {
    if (width_ > 2 && !input.sample.complete) {
        laterRows_ = rowsThroughout(input.source, input.sample.dialect);
    }
}

std::string_view ColumnEvidence::heading(std::size_t column) const {
    return column < header_.headings.size() ? std::string_view(header_.headings[column]) : std::string_view();
}

std::string ColumnEvidence::title(std::size_t column) const {
    return heading(column).empty() ? std::to_string(column + 1) : shown(heading(column));
}

Role ColumnEvidence::role(std::size_t column) const {
    return column < header_.headings.size() ? roleOfHeading(header_.headings[column]) : Role::Unknown;
}

bool ColumnEvidence::isEnd(std::size_t column, Role end) const {
    return role(column) == end && !holdsTimes(column);
}

bool ColumnEvidence::isHeadedAsNodes(std::size_t column) const {
    return role(column) == Role::Nodes || isEnd(column, Role::Source) || isEnd(column, Role::Target);
}

bool ColumnEvidence::couldHoldNodes(std::size_t column) const {
    return (width_ == 2 || !holdsTimes(column)) &&
           (isHeadedAsNodes(column) || (role(column) == Role::Unknown && !holdsNoNodes(column)));
}

bool ColumnEvidence::holdsTimes(std::size_t column) const {
    return mostly(body_, column, isDate) || mostly(body_, column, isTimeOfDay);
}

bool ColumnEvidence::holdsFractions(std::size_t column) const {
    return mostly(body_, column, isFraction);
}

bool ColumnEvidence::holdsYearsOrUnixTimes(std::size_t column) const {
    return std::ranges::all_of(body_, [&](const SampleRow& row) {
        const double year = cellNumber(row.field(column)).value_or(0);
        return (year >= 1800 && year <= 2100) || isUnixTime(row.field(column));
    });
}

bool ColumnEvidence::neverExceeds(std::size_t first, std::size_t second) const {
    const auto exceeds = [&](const SampleRow& row) {
        const auto end = cellNumber(row.field(second));
        return end && cellNumber(row.field(first)) > end;
    };
    return mostly(body_, first, isNumber) && mostly(body_, second, isNumber) && std::ranges::none_of(body_, exceeds);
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
    const bool textFollows = !mostly(body_, 1, isNumber) && !mostly(body_, 2, isNumber) && sharesNames(body_, 1, 2);
    return mostly(body_, 0, isDate) || (mostly(body_, 0, isFraction) && !mostly(body_, 1, isFraction)) ||
           (mostly(body_, 0, isNumber) && textFollows) ||
           (mostly(body_, 0, isUnixTime) && !mostly(body_, 1, isUnixTime) && sharesNames(body_, 1, 2));
}

bool ColumnEvidence::isOneLabel(std::size_t column) const {
    const std::string_view label = body_[0].field(column);
    return body_.size() > 2 && !isNumber(label) &&
           std::all_of(body_.begin(), body_.end(), [&](const SampleRow& row) { return row.field(column) == label; });
}

NameSet ColumnEvidence::namesThroughout(std::size_t column) const {
    NameSet names = namesIn(body_, column);
    names.merge(namesIn(laterRows_, column));
    return names;
}

bool ColumnEvidence::onlyCounts(std::size_t from, std::size_t to) const {
    std::string third = header_.headings[to];
    std::ranges::replace(third, '2', '3');
    return (third != header_.headings[to] && std::ranges::count(header_.headings, third) > 0) ||
           !sharesNames(body_, from, to);
}

bool ColumnEvidence::suitsBetter(std::size_t kept, std::size_t dropped, std::size_t other) const {
    const NameSet droppedNames = namesIn(body_, dropped);
    return formOnePool(body_, kept, other) && 2 * countCommon(droppedNames, namesIn(body_, kept)) < droppedNames.size();
}

bool ColumnEvidence::hasFewValues(std::size_t column, std::size_t a, std::size_t b) const {
    return 4 * namesThroughout(column).size() <= std::min(namesThroughout(a).size(), namesThroughout(b).size());
}

bool ColumnEvidence::groupsRows(std::size_t column, std::size_t a, std::size_t b) const {
    const auto countPairs = [&](std::size_t first, std::size_t second) {
        std::set<std::pair<std::string_view, std::string_view>> pairs;
        for (const SampleRow& row : body_) {
            pairs.emplace(row.field(first), row.field(second));
        }
        return pairs.size();
    };
    const NameSet first = namesThroughout(a);
    const NameSet second = namesThroughout(b);
    const std::size_t common = countCommon(first, second);
    return common >= 5 && 4 * common >= std::max(first.size(), second.size()) && hasFewValues(column, a, b) &&
           4 * countPairs(column, a) <= 3 * countPairs(a, b);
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
    if ((!mostly(body_, 2, isNumber) || isOneLabel(1)) && sharesNames(body_, 0, 2) && !sharesNames(body_, 0, 1)) {
        input_.source.refuse("the names in column 1 come again in column 3 but not in column 2; " +
                                 setOption("target-column", "3 or 2"),
                             body_[0].line);
    }
    if (isOneLabel(0) && sharesNames(body_, 1, 2)) {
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
