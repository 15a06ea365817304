// A typed folder's files number its types. Users see them by name, and may give either.
#pragma once

#include "formats/typed_info.hpp"
#include "graph/typed_graph.hpp"
#include "support/descriptor.hpp"

namespace edgewise::formats {

/// What the files call each type of the graph. These need not run from 0, or be without gaps.
struct TypeNumbers {
    std::vector<std::string> ofNodes;
    std::vector<std::string> ofLinks;
};

std::string named(const TypedInfo::Names& names, const std::string& number, const std::string& otherwise);

/// Replaces the numbers that are the types' names so far by distinct names, and returns the numbers.
TypeNumbers nameTypes(TypedGraph& graph, const TypedInfo& info);

/// The import options as chooseTargets() takes them, to which a number is a type's place in the graph.
Parameters withPlacesForNumbers(const Settings& options, const TypedGraph& graph, const TypeNumbers& numbers,
                                const Source& folder);

} // namespace edgewise::formats
