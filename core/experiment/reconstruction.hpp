// Network reconstruction: a method sees the whole graph, and must rank its edges first among a sample of all pairs.
#pragma once

#include "experiment/inputs.hpp"
#include "experiment/result.hpp"

namespace edgewise {

/// About as many are ranked when no fraction is given.
inline constexpr std::size_t usualRankedPairs = 250'000;
/// Precision is always measured at this k, since it is the task's headline.
inline constexpr int headlineCutoff = 100;

/// One per repeat. A sample that would be too large, or hold hardly an edge, is an InputError with a share that works.
std::vector<Axes> planSamples(const Experiment& experiment, const Dataset& dataset);

/// How many pairs a sample holds, on average.
double rankedPairs(const Axes& axes, const Graph& graph);

/// Every edge is a training edge, and the sample is the test. Each pair that could be an edge is in it with the same
/// probability.
Split drawSample(const Network& network, double pairFraction, Key key);

} // namespace edgewise
