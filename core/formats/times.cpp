#include "formats/times.hpp"

#include "formats/rows.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace edgewise::formats {
namespace {

/// Takes pieces off the front of a lower-case text.
struct Scanner {
    std::string_view rest;

    std::string_view run(std::string_view characters) {
        const std::string_view found = rest.substr(0, rest.find_first_not_of(characters));
        rest.remove_prefix(found.size());
        return found;
    }
    std::string_view digits() { return run("0123456789"); }
    std::string_view word() { return run("abcdefghijklmnopqrstuvwxyz"); }
    bool take(std::string_view piece) {
        const bool found = rest.starts_with(piece);
        rest.remove_prefix(found ? piece.size() : 0);
        return found;
    }
};

/// -1 unless there are one to four digits.
int smallNumber(std::string_view digits) {
    return digits.size() > 4 ? -1 : static_cast<int>(parseInteger(digits).value_or(-1));
}

int monthNumber(std::string_view word) {
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    const auto* found = std::find_if(months.begin(), months.end(), [&](std::string_view month) {
        return word.size() >= 3 && month.starts_with(word);
    });
    return found == months.end() ? -1 : static_cast<int>(found - months.begin()) + 1;
}

/// Seconds from midnight UTC for "t10:30:15.5+01:00", " 2:30 pm" or nothing. A time without a zone is taken as UTC.
std::optional<double> clockSeconds(Scanner text) {
    text.run("t, ");
    if (text.rest.empty()) {
        return 0;
    }
    int hour = smallNumber(text.digits());
    const int minute = text.take(":") ? smallNumber(text.digits()) : -1;
    const double second = text.take(":") ? cellNumber(text.run("0123456789.,")).value_or(-1) : 0;
    if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second < 0 || second >= 61) {
        return std::nullopt;
    }
    text.run(" ");
    if (const bool afternoon = text.take("pm"); afternoon || text.take("am")) {
        hour = hour % 12 + (afternoon ? 12 : 0);
    }
    text.run(" ");
    const std::string_view zone = text.word();
    int offset = 0;
    if (const bool behind = text.take("-"); behind || text.take("+")) {
        const std::string_view digits = text.digits();
        const int hours = smallNumber(digits.substr(0, 2));
        const int minutes = digits.size() > 2 ? smallNumber(digits.substr(2))
                            : text.take(":")  ? smallNumber(text.digits())
                                              : 0;
        if (hours < 0 || hours > 14 || minutes < 0 || minutes > 59) {
            return std::nullopt;
        }
        offset = (behind ? -1 : 1) * (60 * hours + minutes);
    }
    const bool understood = text.rest.empty() && (zone.empty() || zone == "z" || zone == "utc" || zone == "gmt");
    return understood ? std::optional(60.0 * (60 * hour + minute - offset) + second) : std::nullopt;
}

std::optional<double> unixSeconds(std::string_view yearDigits, int month, int day, std::optional<double> clock) {
    int year = smallNumber(yearDigits);
    if (!clock || year < 0 || yearDigits.size() % 2 != 0 || month < 1 || month > 12 || day < 1 || day > 31) {
        return std::nullopt;
    }
    if (yearDigits.size() == 2) {
        year += year < 69 ? 2000 : 1900; // as POSIX reads two digits
    }
    const auto date = std::chrono::year(year) / month / day;
    const auto days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
    return date.ok() ? std::optional(86400 * days + *clock) : std::nullopt;
}

/// The two are equal for a date that leaves no choice.
struct Readings {
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
};

Readings readDate(std::string_view value) {
    const std::string lower = lowerCased(value);
    Scanner text{lower};
    std::array<std::string_view, 3> parts;
    bool dotted = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        dotted = i > 0 && text.run("-/., ").starts_with('.');
        parts[i] = text.digits();
        parts[i] = parts[i].empty() ? text.word() : parts[i];
    }
    const auto clock = clockSeconds(text);
    const auto either = [&](std::string_view year, int month, int day) {
        const auto time = unixSeconds(year, month, day, clock);
        return Readings{time, time};
    };
    const int first = smallNumber(parts[0]);
    const int second = smallNumber(parts[1]);
    if (first >= 0 && parts[0].size() == 4) {
        const bool wholeMonth = lower.size() == 7 && lower[4] == '-' && parts[2].empty();
        return either(parts[0], std::max(second, monthNumber(parts[1])), wholeMonth ? 1 : smallNumber(parts[2]));
    }
    if (first < 0) {
        return either(parts[2], monthNumber(parts[0]), second);
    }
    if (second < 0 || dotted) {
        return either(parts[2], std::max(second, monthNumber(parts[1])), first);
    }
    return {unixSeconds(parts[2], second, first, clock), unixSeconds(parts[2], first, second, clock)};
}

/// Also "1,600,000,000", with any mark between its thousands, as a spreadsheet may show it.
std::optional<double> readNumber(std::string_view value) {
    if (const auto number = cellNumber(value)) {
        return number;
    }
    const std::vector<std::string> groups = pieces(value, ",.' \u00A0\u202F");
    const bool grouped = groups.size() > 2 && std::all_of(groups.begin() + 1, groups.end(),
                                                          [](const auto& group) { return group.size() == 3; });
    return grouped ? parseReal(joined(groups, "")) : std::nullopt;
}

} // namespace

bool isUnixTime(std::string_view text) {
    const double number = readNumber(text).value_or(0);
    return (number >= 1e8 && number < 4.1e9) || (number >= 1e11 && number < 4.1e12);
}

bool isDate(std::string_view text) {
    const Readings readings = readDate(text);
    return readings.dayFirst || readings.monthFirst;
}

void TimeColumn::add(std::string_view value, std::size_t line) {
    if (unreadable_) {
        return;
    }
    const auto record = [&](std::optional<Doubt>& doubt, std::string_view cause) {
        if (!doubt) {
            doubt = Doubt{.line = line, .cause = fmt::format("{} {}", shown(value), cause)};
        }
    };
    const auto number = readNumber(value);
    if (number && monthFirstTimes_.empty()) {
        times_.push_back(*number);
        return;
    }
    const auto [dayFirst, monthFirst] = readDate(value);
    if ((!dayFirst && !monthFirst) || times_.size() != monthFirstTimes_.size()) {
        record(unreadable_, fmt::format("is not a time{}; correct it, or {}",
                                        number || dayFirst || monthFirst ? " like those above it" : "",
                                        setOption("time-column", "another column or none")));
        return;
    }
    if (!dayFirst) {
        record(notDayFirst_, "is not a date with the day first");
    } else if (!monthFirst) {
        record(notMonthFirst_, "is not a date with the month first");
    } else if (*dayFirst != *monthFirst && !ambiguous_) {
        record(ambiguous_,
               "could have the day or the month first; " + setOption("date-order", "day-first or month-first"));
    }
    times_.push_back(dayFirst.value_or(0));
    monthFirstTimes_.push_back(monthFirst.value_or(0));
}

std::optional<TimeColumn::Doubt> TimeColumn::doubt() const {
    if (unreadable_) {
        return unreadable_;
    }
    if (notDayFirst_ && notMonthFirst_) {
        return Doubt{.line = notDayFirst_->line,
                     .cause = fmt::format("{}, and on {} {} {}; write all dates in one order", notDayFirst_->cause,
                                          unit_, notMonthFirst_->line, notMonthFirst_->cause)};
    }
    if (order_ == DateOrder::Unknown) {
        return notDayFirst_ || notMonthFirst_ ? std::nullopt : ambiguous_;
    }
    std::optional<Doubt> misfit = order_ == DateOrder::DayFirst ? notDayFirst_ : notMonthFirst_;
    if (misfit) {
        misfit->cause += "; " + setOption("date-order", order_ == DateOrder::DayFirst ? "month-first" : "day-first");
    }
    return misfit;
}

std::vector<double> TimeColumn::take() {
    const bool monthFirst = notDayFirst_ || (order_ == DateOrder::MonthFirst && !monthFirstTimes_.empty());
    return std::move(monthFirst ? monthFirstTimes_ : times_);
}

} // namespace edgewise::formats
