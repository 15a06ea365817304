// A typed graph with what the user knows about it, and what is to be predicted.
#pragma once

#include "graph/network.hpp"
#include "graph/typed_graph.hpp"
#include "support/descriptor.hpp"

namespace edgewise {

/// No method is given one, since it holds every label and the test links.
struct TypedNetwork {
    TypedGraph graph;
    /// One per node, all different.
    std::vector<std::string> names;
    /// Only nodes of the target type have any.
    NodeLabels labels;
    /// Those that could be the target type, because they came with labels.
    std::vector<TypeId> labelledTypes;
    TypeId targetType = 0;
    TypeId targetLinkType = 0;
    /// Empty: each method takes its own.
    std::vector<MetaPath> metaPaths;

    /// The test sets that came with the network, each distinct and ascending. A pair is a head and a tail of the
    /// target link type, and is not among the graph's links.
    std::vector<Pair> testLinks;
    std::vector<Pair> testNonLinks;
    std::vector<Node> testNodes;

    /// What people call the nodes, where the files give that beside their ids: none, or one per node. They may be empty
    /// or come twice, and no key depends on them.
    std::vector<std::string> titles;

    bool operator==(const TypedNetwork&) const = default;
};

Key contentKey(const TypedNetwork& network);
Key keyWithoutMetaPaths(const TypedNetwork& network);
Key contentKey(const NodeLabels& labels);

/// Without types, directions, weights and self-loops.
Graph mergedGraph(const TypedGraph& graph);

/// By node type.
std::vector<std::size_t> nodeCounts(const TypedGraph& graph);
/// Summed over all nodes.
std::size_t attributeCount(const TypedGraph& graph);

/// `target-link`, `label-type` and `meta-paths`: options of every source of typed networks.
std::vector<Parameter> targetParameters();

/// Sets the targets that the options name, and drops the labels of other node types. What the schema does not allow is
/// an InputError.
void chooseTargets(TypedNetwork& network, const Parameters& options);

/// From the target type to each type that is linked to it, and back.
std::vector<MetaPath> proposedMetaPaths(const TypedNetwork& network);

/// As the option takes them: "paper-author-paper, paper-venue-paper".
std::string metaPathText(const TypedGraph& graph, const std::vector<MetaPath>& paths);

} // namespace edgewise
