// What a table of results says, in a few plain sentences. They compare only results of one task and one kind of split,
// and only methods that finished every repeat on the same networks.
#pragma once

#include "analysis/result_table.hpp"

namespace edgewise {

struct Finding {
    /// Plain text.
    std::string text;
    /// Shows the numbers that it rests on.
    View view;

    bool operator==(const Finding&) const = default;
};

struct Findings {
    /// None while results are pending, or if no two methods can be compared.
    std::vector<Finding> list;
    /// Which part of the table they speak of, in sentences. Empty if it is the whole.
    std::string scope;

    bool operator==(const Findings&) const = default;
};

Findings findingsOf(const TablePointer& table);

/// The place among `views` of one that shows the same, whatever it is called. If there is none, the view is added
/// under a name of its own.
std::size_t placeAmong(std::vector<View>& views, View view);

} // namespace edgewise
