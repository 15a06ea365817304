// What joins the two ends of a predicted link, and the list of such links as a table.
#pragma once

#include "prediction/given_pairs.hpp"
#include "prediction/missing_links.hpp"

namespace edgewise {

/// Those of lowest degree first, since they say the most.
std::vector<Node> sharedNeighbours(const Graph& graph, Pair pair);

/// Up to `most` edges (x, y) that make a path u, x, y, v through no shared neighbour; no two have a node in common.
std::vector<Pair> bridgesBetween(const Graph& graph, Pair pair, std::size_t most);

/// CSV: source, target, score, and with `evidence` also shared_neighbours and shared_names (the first ten). If the
/// nodes have titles, source_name and target_name come last.
std::string linksCsv(const Dataset& dataset, const std::vector<RankedLink>& links, bool evidence);

/// The place that a pair of this score takes among the candidates, from 1; in a tie, the middle.
std::size_t placeOf(double score, const std::vector<RankedLink>& ranking);

/// As linksCsv(), with rank and note before any titles. The pairs that were not scored come last.
std::string givenPairsCsv(const Dataset& dataset, const MissingLinks& links, const GivenPairs& given, bool evidence);

} // namespace edgewise
