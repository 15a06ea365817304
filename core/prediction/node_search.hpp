// Finding the nodes that a user names.
#pragma once

#include "experiment/inputs.hpp"

#include <unordered_map>

namespace edgewise {

class NodeSearch {
public:
    /// The dataset must outlive it.
    explicit NodeSearch(const Dataset& dataset);

    /// The node of that name. Failing that, the only one whose name differs by letter case, by spaces for dashes
    /// or underscores, or by the mark of its side.
    [[nodiscard]] std::optional<Node> find(std::string_view name) const;
    /// Up to five names that contain this one or are spelt almost the same, nearest first.
    [[nodiscard]] std::vector<std::string> nearMatches(std::string_view name) const;
    /// Says that there is no such node, and offers the near matches.
    [[nodiscard]] std::string absenceOf(std::string_view name) const;
    /// As find(), but no match is an InputError.
    [[nodiscard]] Node require(std::string_view name) const;

private:
    const Dataset& dataset_;
    std::unordered_multimap<std::string, Node> byFoldedName_;
};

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
