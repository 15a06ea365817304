// From settings to a checked split, and knowing beforehand whether there can be one.
#pragma once

#include "sampling/non_edge_sampler.hpp"

#include <optional>

namespace edgewise {

struct SplitSettings {
    std::string splitter = "spanning-tree";
    double trainFraction = 0.8;
    std::string negatives = "uniform";
    NonEdgeRequest nonEdges;
};

/// The same key gives the same split. Every list is in random order, and the whole has passed checkSplit().
Split makeSplit(const Network& network, const SplitSettings& settings, Key key);

struct NetworkShape {
    std::size_t nodes = 0;
    std::size_t edges = 0;
    std::size_t components = 1;
    bool hasTimes = false;
    /// 0 unless the network is bipartite.
    std::size_t leftNodes = 0;
};

/// Counts only the nodes that have an edge.
NetworkShape shapeOf(const Network& network);

/// Throws an InputError, with a value that would work if there is one, unless the network can be split so. With a
/// `validationFraction`, its training graph must bear a second split at that fraction.
void checkSplittable(NetworkShape shape, const SplitSettings& settings, std::optional<double> validationFraction = {});

/// The settings' train fraction, or if that is too low for the network, the lowest that works.
double raisedFraction(NetworkShape shape, const SplitSettings& settings, std::optional<double> validationFraction);

} // namespace edgewise
