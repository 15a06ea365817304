// EvalNE's external commands as methods of the user's own, and the built-in methods that could stand in for them.
#pragma once

#include "experiment/experiment.hpp"

namespace edgewise {

/// With a name in each of the positional placeholders of a method of this type: "ne", "ee" or "e2e".
std::string withNamedPlaceholders(std::string_view command, std::string_view type);

/// Appends each flag of a line such as "--p 0.5 1 --q 1 2" to the command, as a parameter with that grid.
void addGridLine(MethodChoice& method, std::string_view line);

struct BuiltInOffer {
    /// The id of the method that it would replace.
    std::string replaces;
    MethodChoice method;
    /// The command's arguments that it has no parameter for.
    std::vector<std::string> dropped;
    /// The id of an earlier method with the very same offer, if there is one.
    std::string sameAs;
};

/// Nothing unless the command's program, script or --method names a built-in method.
std::optional<BuiltInOffer> builtInFor(const MethodChoice& own);

/// With an empty grid for every parameter that has none of its own, so that tuning leaves those alone.
MethodChoice withoutBenchmarkGrid(MethodChoice method);

} // namespace edgewise
