// The pairs that a user wants scored.
#pragma once

#include "experiment/inputs.hpp"

namespace edgewise {

struct GivenPairs {
    std::vector<Pair> pairs;
    /// The pairs that cannot be scored, each with the reason.
    struct Refused {
        std::string source;
        std::string target;
        std::string reason;
    };
    std::vector<Refused> refused;
    std::vector<std::string> notes;
};

/// From a file in any of the formats of networks; each row is kept or refused. An InputError if it names no node of
/// this network.
GivenPairs readGivenPairs(const std::filesystem::path& path, const Dataset& dataset, const RunContext& context);

} // namespace edgewise
