// Ranking the links that a network may lack, and trying the same procedure on edges hidden from it.
#pragma once

#include "experiment/inputs.hpp"
#include "experiment/result.hpp"

namespace edgewise {

inline constexpr std::string_view defaultPredictor = "stack";

struct PredictionRequest {
    MethodChoice method{.id = std::string(defaultPredictor)};
    /// For the methods that need them.
    std::string pairOperator = "hadamard";
    std::string classifier = "lr-cv";
    /// Scored beside the candidates, unless they are edges.
    std::vector<Pair> extraPairs;
};

struct RankedLink {
    Pair pair;
    double score = 0;
};

/// The procedure, run on the network without some of its edges.
struct DryRun {
    /// Ordered and ascending.
    std::vector<Pair> hidden;
    /// Best first.
    std::vector<RankedLink> ranking;
    std::size_t possiblePairs = 0;
};

struct MissingLinks {
    /// Best first, with ties in a random order. None is an edge.
    std::vector<RankedLink> ranking;
    /// Whether each pair of `ranking` runs from the head to the tail of a link type that joins two types of nodes.
    bool directed = false;
    /// Best first too, each in the direction given. They are in `ranking` only if they are candidates.
    std::vector<RankedLink> extras;
    /// All non-edges, of which `ranking` may hold only the candidates.
    std::size_t possiblePairs = 0;
    /// Nothing if no edge could be hidden; a note then says why.
    std::optional<DryRun> dryRun;
    /// Largest first, from a method that reports them.
    std::vector<FeatureShare> importance;
    std::vector<std::string> notes;
};

/// The built-in methods that can predict links, in the order in which they are shown.
std::vector<Descriptor> predictors();

/// Runs the method twice: for the dry run, and on the whole network.
MissingLinks findMissingLinks(const Dataset& dataset, const PredictionRequest& request, const RunContext& context);

/// The first `count` links of the ranking, or of those at one node. That is each pair's first, unless they are
/// directed.
std::vector<RankedLink> topLinks(const MissingLinks& links, std::size_t count, std::optional<Node> node = {});

} // namespace edgewise
