// The largest part of a table in which methods can be compared like for like.
#pragma once

#include "analysis/pivot.hpp"

namespace edgewise {

struct Contest {
    /// Methods by networks. Every cell has a value from all the repeats of its network.
    Pivot pivot;
    /// Of each row, over the columns.
    std::vector<double> means;
    std::vector<double> seconds;
    /// The rows, best first.
    std::vector<std::size_t> order;
    /// What had to be left out.
    std::vector<std::string> otherMethods;
    std::vector<std::string> otherNetworks;

    /// Of the first result in a row.
    [[nodiscard]] const Axes& axesOf(std::size_t row) const;
};

/// The indices of results that agree in task, protocol and every setting of the split. The group with the most
/// finished results comes first.
std::vector<std::vector<std::size_t>> groupsBySetting(const ResultTable& table);

/// Among these results, on one metric. Nothing unless two methods are left.
std::optional<Contest> contestAmong(const TablePointer& table, const std::vector<std::size_t>& rows,
                                    const std::string& metric);

} // namespace edgewise
