// The words that people put in tables. Case, spaces and punctuation are ignored.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace edgewise::formats {

enum class Role {
    Unknown,
    Source,
    Target,
    /// Nodes, with no hint of which end: "protein", "user_id".
    Nodes,
    Time,
    Weight,
    /// A row's number or id.
    Index,
    /// Some other fact about an edge.
    Attribute,
};

Role roleOfHeading(std::string_view heading);

/// What the attribute or column with a node's class is usually called, in lower case and the likeliest first.
const std::vector<std::string>& classWords();

/// "NA", "null", "#N/A".
bool meansMissing(std::string_view value);
/// "Total", "Sum:".
bool meansTotal(std::string_view value);

} // namespace edgewise::formats
