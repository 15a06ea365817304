#include "methods/stack/pair_features.hpp"

#include <numeric>

namespace edgewise {

SparseInput scaledAdjacency(const Graph& graph, std::span<const float> scale) {
    SparseInput matrix;
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        matrix.addRow({}, 0);
        for (const Node v : graph.neighbours(u)) {
            matrix.addToLastRow({v, scale[u] * scale[v]});
        }
    }
    return matrix;
}

FeatureGroup timeFeatures(const Network& network) {
    const Graph& graph = network.graph;
    const std::vector<Pair> edges = graph.edges();
    std::vector<double> times = network.times;
    std::ranges::sort(times);
    // An edge's age is the share of all edges that came after it, which needs no unit of time.
    Matrix ofNode(graph.nodeCount(), 3);
    ofNode.rowwise() = Eigen::RowVector3f(1, 0, 0);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto later = times.end() - std::ranges::upper_bound(times, network.times[i]);
        const float age = static_cast<float>(later) / static_cast<float>(edges.size());
        for (const Node end : {edges[i].u, edges[i].v}) {
            ofNode(end, 0) = std::min(ofNode(end, 0), age);
            ofNode(end, 1) = std::max(ofNode(end, 1), age);
            ofNode(end, 2) += std::exp(-10 * age);
        }
    }
    return {{"Age of the latest edge, lesser end", "Age of the first edge, lesser end", "Recent edges, lesser end",
             "Age of the latest edge, greater end", "Age of the first edge, greater end", "Recent edges, greater end",
             "Product of recent edges"},
            [&graph, ofNode](std::span<const Pair> pairs, const RunContext&) {
                Matrix table(pairs.size(), 7);
                for (Eigen::Index i = 0; i < table.rows(); ++i) {
                    const auto [u, v] = lesserFirst(graph, pairs[i]);
                    table.row(i) << ofNode.row(u), ofNode.row(v), ofNode(u, 2) * ofNode(v, 2);
                }
                return table;
            }};
}

FeatureGroup pairFeatures(const Network& network, bool withWalks, const RunContext& context) {
    std::vector<FeatureGroup> groups;
    groups.push_back(neighbourhoodFeatures(network.graph, context.step(0, 0.3)));
    groups.push_back(spectralFeatures(network.graph, context.step(0.3, 0.7)));
    groups.push_back(latentFeatures(network.graph, context.step(0.7, 1)));
    if (withWalks) {
        groups.push_back(walkFeatures(network.graph));
    }
    if (!network.times.empty()) {
        groups.push_back(timeFeatures(network));
    }
    FeatureGroup all;
    for (const FeatureGroup& group : groups) {
        all.names.insert(all.names.end(), group.names.begin(), group.names.end());
    }
    all.describe = [groups = std::move(groups), columns = all.names.size()](std::span<const Pair> pairs,
                                                                            const RunContext& step) {
        Matrix table(pairs.size(), columns);
        Eigen::Index column = 0;
        const auto done = [&](Eigen::Index filled) {
            return static_cast<double>(filled) / static_cast<double>(columns);
        };
        for (const FeatureGroup& group : groups) {
            const Eigen::Index width = std::ssize(group.names);
            table.middleCols(column, width) = group.describe(pairs, step.step(done(column), done(column + width)));
            column += width;
        }
        return table;
    };
    return all;
}

} // namespace edgewise
