// The scalar scores of a pair that the stack learns from. None depends on how the nodes are numbered, or on the signs
// and rotations of a basis, so those of different graphs can be compared.
#pragma once

#include "graph/network.hpp"
#include "numerics/matrix.hpp"
#include "numerics/sparse_input.hpp"
#include "support/run_context.hpp"

namespace edgewise {

/// A few columns of the table of features.
struct FeatureGroup {
    std::vector<std::string> names;
    /// A row per pair. It is quickest when pairs with the same first node are adjacent.
    std::function<Matrix(std::span<const Pair>, const RunContext&)> describe;
};

/// The groups refer to the network, which must outlive them.
FeatureGroup neighbourhoodFeatures(const Graph& graph, const RunContext& context);
FeatureGroup walkFeatures(const Graph& graph);
FeatureGroup spectralFeatures(const Graph& graph, const RunContext& context);
FeatureGroup latentFeatures(const Graph& graph, const RunContext& context);
FeatureGroup timeFeatures(const Network& network);

/// All groups side by side.
FeatureGroup pairFeatures(const Network& network, bool withWalks, const RunContext& context);

/// The pair with its end of lower degree first, so that a feature of one end has a column of its own.
inline Pair lesserFirst(const Graph& graph, Pair pair) {
    return graph.degree(pair.v) < graph.degree(pair.u) ? Pair{pair.v, pair.u} : pair;
}

/// The adjacency matrix, with the entry of each edge (u, v) being scale[u] * scale[v].
SparseInput scaledAdjacency(const Graph& graph, std::span<const float> scale);

} // namespace edgewise
