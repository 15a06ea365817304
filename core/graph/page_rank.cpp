#include "graph/page_rank.hpp"

#include <utility>

namespace edgewise {

PersonalisedPageRank::PersonalisedPageRank(const Graph& graph, double teleport, double tolerance)
    : graph_(graph), teleport_(static_cast<float>(teleport)), states_(graph.nodeCount()), pushed_(graph.nodeCount()),
      queue_(graph.nodeCount() + 1), next_(graph.nodeCount() + 1) {
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        states_[u].limit = static_cast<float>(tolerance * graph.degree(u));
    }
}

std::vector<NodeScore> PersonalisedPageRank::from(Node source) {
    std::vector<NodeScore> reached{{source, 0}};
    states_[source].residual = 1;
    queue_[0] = source;
    for (std::size_t waiting = 1; waiting > 0; queue_.swap(next_)) {
        for (const Node u : std::span(queue_).first(std::exchange(waiting, 0))) {
            const float mass = std::exchange(states_[u].residual, 0.0F);
            const float share = (1 - teleport_) * mass / static_cast<float>(graph_.degree(u));
            pushed_[u] += mass;
            for (const Node v : graph_.neighbours(u)) {
                State& state = states_[v];
                if (state.residual < 0) {
                    state.residual = 0;
                    reached.push_back({v, 0});
                }
                // A node joins the queue as it crosses its limit. That is hard to predict, so it takes no branch.
                const int wasBelow = static_cast<int>(state.residual < state.limit);
                state.residual += share;
                next_[waiting] = v;
                waiting += wasBelow & static_cast<int>(state.residual >= state.limit);
            }
        }
    }
    for (auto& [node, score] : reached) {
        score = teleport_ * (std::exchange(pushed_[node], 0.0F) + std::exchange(states_[node].residual, -1.0F));
    }
    return reached;
}

} // namespace edgewise
