// A column of times: numbers, or dates that become Unix seconds.
#pragma once

#include "formats/options.hpp"

namespace edgewise::formats {

/// In either order of day and month.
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
    DateOrder order_;
    std::string_view unit_;
    /// Numbers, or dates read day first.
    std::vector<double> times_;
    /// Dates read month first.
    std::vector<double> monthFirstTimes_;
    std::optional<Doubt> unreadable_;
    std::optional<Doubt> notDayFirst_;
    std::optional<Doubt> notMonthFirst_;
    std::optional<Doubt> ambiguous_;
};

} // namespace edgewise::formats
