// Personalised PageRank by pushing (Andersen, Chung and Lang 2006). The work for one source is at most
// 1 / (teleport * tolerance) steps, however large the graph.
#pragma once

#include "graph/graph.hpp"

namespace edgewise {

struct NodeScore {
    Node node = 0;
    double score = 0;
};

/// Keeps its scratch space from one source to the next.
class PersonalisedPageRank {
public:
    PersonalisedPageRank(const Graph& graph, double teleport, double tolerance);

    /// Where a walk from the source ends if it stops before each step with probability `teleport`: the nodes that
    /// were reached, in no order. Each score is too low by at most tolerance * the node's degree.
    std::vector<NodeScore> from(Node source);

private:
    struct State {
        /// Probability that has not been passed on yet. Negative until the node is reached.
        float residual = -1;
        float limit = 0;
    };

    const Graph& graph_;
    float teleport_;
    std::vector<State> states_;
    std::vector<float> pushed_;
    std::vector<Node> queue_;
    std::vector<Node> next_;
};

} // namespace edgewise
