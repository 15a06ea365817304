// A column of times: numbers, or dates that become Unix seconds.
#pragma once

#include "formats/options.hpp"

#include <array>

namespace edgewise::formats {

/// In any order of day, month and year.
bool isDate(std::string_view text);

/// Seconds or milliseconds from 1973 to 2099, a range that weights seldom reach.
bool isUnixTime(std::string_view text);

class TimeColumn {
public:
    struct Doubt {
        std::size_t line = 0;
        /// With what to do about it.
        std::string cause;
    };

    /// `unit` is what messages call the place of a value.
    explicit TimeColumn(DateOrder order, std::string_view unit = "line") : order_(order), unit_(unit) {}

    void add(std::string_view value, std::size_t line);
    /// Why the column cannot be used, if so.
    [[nodiscard]] std::optional<Doubt> doubt() const;
    /// One time per value, provided that there is no doubt.
    std::vector<double> take();

private:
    /// The column as one order of day, month and year has it.
    struct Reading {
        /// Those after `times_`.
        std::vector<double> times;
        std::optional<Doubt> misfit;
    };

    void addDate(std::string_view value, std::size_t line);
    /// The place in `readings_` of the order that was asked for, else of the first that fits.
    [[nodiscard]] std::size_t chosen() const;
    [[nodiscard]] bool suggestsYearFirst() const;

    DateOrder order_;
    std::string_view unit_;
    /// Numbers, or the dates down to the first that depends on the order.
    std::vector<double> times_;
    /// With the day, the month and the year first.
    std::array<Reading, 3> readings_;
    bool dates_ = false;
    /// Whether every number is written as a month, like 03.2021.
    bool months_ = true;
    std::optional<Doubt> unreadable_;
    /// The first date that depends on the order, and the first that leaves day and month open.
    std::optional<Doubt> parting_;
    std::optional<Doubt> ambiguous_;
};

} // namespace edgewise::formats
