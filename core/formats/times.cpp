#include "formats/times.hpp"

#include "formats/rows.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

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

/// Without a weekday, and with the year before the clock: "Thu Oct 03 12:00:00 +0000 2019" gives "oct 03 2019 12:...".
std::string plainDate(std::string_view value) {
    std::string date = lowerCased(value);
    for (const std::string_view mark : {"年", "月", "日"}) {
        if (const std::size_t at = date.find(mark); at != std::string::npos) {
            date.replace(at, mark.size(), " ");
        }
    }
    constexpr std::array<std::string_view, 7> days{"monday", "tuesday",  "wednesday", "thursday",
                                                   "friday", "saturday", "sunday"};
    Scanner text{date};
    const std::string_view word = text.word();
    if (word.size() < 3 || std::ranges::none_of(days, [&](std::string_view day) { return day.starts_with(word); })) {
        return date;
    }
    text.run("., ");
    std::vector<std::string> parts = pieces(text.rest, " ");
    if (parts.size() > 3 && parts[2].find(':') != std::string::npos) {
        std::rotate(parts.begin() + 2, parts.end() - 1, parts.end());
    }
    return joined(parts, " ");
}

constexpr std::size_t dayFirst = 0;
constexpr std::size_t monthFirst = 1;
constexpr std::size_t yearFirst = 2;
constexpr std::array<std::string_view, 3> firstParts{"day", "month", "year"};

struct Readings {
    /// By what comes first. They are equal for a date that leaves no choice.
    std::array<std::optional<double>, 3> times;
    /// With points, the day comes first unless it cannot.
    bool dotted = false;

    [[nodiscard]] bool any() const { return times[dayFirst] || times[monthFirst] || times[yearFirst]; }
};

Readings readDate(std::string_view value) {
    const std::string lower = plainDate(value);
    Scanner text{lower};
    std::array<std::string_view, 3> parts;
    bool dotted = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        dotted = i > 0 && text.run("-/., ").starts_with('.');
        parts[i] = text.digits();
        parts[i] = parts[i].empty() ? text.word() : parts[i];
    }
    const auto clock = clockSeconds(text);
    const auto inAnyOrder = [&](std::string_view year, int month, int day) {
        const auto time = unixSeconds(year, month, day, clock);
        return Readings{.times = {time, time, time}};
    };
    const int first = smallNumber(parts[0]);
    const int second = smallNumber(parts[1]);
    if (first >= 0 && parts[0].size() == 4) {
        const bool wholeMonth = lower.size() == 7 && lower[4] == '-' && parts[2].empty();
        return inAnyOrder(parts[0], std::max(second, monthNumber(parts[1])), wholeMonth ? 1 : smallNumber(parts[2]));
    }
    if (first < 0) {
        return inAnyOrder(parts[2], monthNumber(parts[0]), second);
    }
    if (second < 0) {
        return inAnyOrder(parts[2], monthNumber(parts[1]), first);
    }
    Readings readings{.dotted = dotted};
    readings.times[dayFirst] = unixSeconds(parts[2], second, first, clock);
    if (!dotted || parts[2].size() == 4) {
        readings.times[monthFirst] = unixSeconds(parts[2], first, second, clock);
    }
    if (parts[0].size() == 2 && parts[2].size() <= 2 && (!dotted || parts[1].size() + parts[2].size() == 4)) {
        readings.times[yearFirst] = unixSeconds(parts[0], second, smallNumber(parts[2]), clock);
    }
    return readings;
}

/// "03.2021", which is also a number.
bool isDottedMonth(std::string_view value) {
    if (value.size() != 7 || value[2] != '.') {
        return false;
    }
    const int month = smallNumber(value.substr(0, 2));
    const int year = smallNumber(value.substr(3));
    return month >= 1 && month <= 12 && year >= 1900 && year < 2100;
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
    return readDate(text).any();
}

void TimeColumn::add(std::string_view value, std::size_t line) {
    if (unreadable_) {
        return;
    }
    if (const auto number = dates_ ? std::nullopt : readNumber(value)) {
        times_.push_back(*number);
        months_ = months_ && isDottedMonth(value);
    } else {
        addDate(value, line);
    }
}

void TimeColumn::addDate(std::string_view value, std::size_t line) {
    const auto doubt = [&](std::string_view cause) {
        return Doubt{.line = line, .cause = fmt::format("{} {}", shown(value), cause)};
    };
    const Readings date = readDate(value);
    const auto& times = date.times;
    if (!date.any() || (!dates_ && !times_.empty())) {
        unreadable_ = doubt(fmt::format("is not a time{}; correct it, or {}",
                                        date.any() || readNumber(value) ? " like those above it" : "",
                                        setOption("time-column", "another column or none")));
        return;
    }
    dates_ = true;
    if (!parting_) {
        if (times[dayFirst] == times[monthFirst] && times[dayFirst] == times[yearFirst]) {
            times_.push_back(*times[dayFirst]);
            return;
        }
        parting_ = doubt("could have the year first or last");
    }
    for (std::size_t order = 0; order < readings_.size(); ++order) {
        Reading& reading = readings_[order];
        if (!reading.misfit && times[order]) {
            reading.times.push_back(*times[order]);
        } else if (!reading.misfit) {
            reading.misfit = doubt(fmt::format("is not a date with the {} first", firstParts[order]));
        }
    }
    if (!ambiguous_ && !date.dotted && times[dayFirst] && times[monthFirst] && times[dayFirst] != times[monthFirst]) {
        ambiguous_ =
            doubt("could have the day or the month first; " + setOption("date-order", "day-first or month-first"));
    }
}

std::size_t TimeColumn::chosen() const {
    if (order_ != DateOrder::Unknown) {
        return order_ == DateOrder::DayFirst ? dayFirst : order_ == DateOrder::MonthFirst ? monthFirst : yearFirst;
    }
    return !readings_[dayFirst].misfit ? dayFirst : !readings_[monthFirst].misfit ? monthFirst : yearFirst;
}

/// Most dates with a short year last can be read backwards too, but their days then spread over thirty years.
bool TimeColumn::suggestsYearFirst() const {
    const auto span = [&](std::size_t order) {
        const auto [first, last] = std::ranges::minmax(readings_[order].times);
        return last - first;
    };
    return parting_ && !readings_[yearFirst].misfit && 2 * span(yearFirst) < span(chosen());
}

std::optional<TimeColumn::Doubt> TimeColumn::doubt() const {
    if (unreadable_) {
        return unreadable_;
    }
    const auto* fitting = std::ranges::find_if(readings_, [](const Reading& reading) { return !reading.misfit; });
    const auto& notDayFirst = readings_[dayFirst].misfit;
    const auto& notMonthFirst = readings_[monthFirst].misfit;
    if (fitting == readings_.end()) {
        return Doubt{.line = notDayFirst->line,
                     .cause = fmt::format("{}, and on {} {} {}; write all dates in one order", notDayFirst->cause,
                                          unit_, notMonthFirst->line, notMonthFirst->cause)};
    }
    const std::string firstFit = fmt::format("{}-first", firstParts[fitting - readings_.begin()]);
    const auto withAdvice = [](const Doubt& found, const std::string& orders) {
        return Doubt{.line = found.line, .cause = found.cause + "; " + setOption("date-order", orders)};
    };
    if (order_ != DateOrder::Unknown) {
        const auto& misfit = readings_[chosen()].misfit;
        return misfit ? std::optional(withAdvice(*misfit, firstFit)) : std::nullopt;
    }
    const bool open = ambiguous_ && !notDayFirst && !notMonthFirst;
    if (suggestsYearFirst()) {
        return withAdvice(*parting_, open ? "year-first, day-first or month-first" : "year-first or " + firstFit);
    }
    return open ? ambiguous_ : std::nullopt;
}

std::vector<double> TimeColumn::take() {
    if (!dates_ && months_) {
        for (double& time : times_) {
            const auto digits = std::lround(time * 10000);
            time = *unixSeconds(std::to_string(digits % 10000), static_cast<int>(digits / 10000), 1, 0);
        }
    }
    std::vector<double>& rest = readings_[chosen()].times;
    if (times_.empty()) {
        return std::move(rest);
    }
    times_.insert(times_.end(), rest.begin(), rest.end());
    return std::move(times_);
}

} // namespace edgewise::formats
