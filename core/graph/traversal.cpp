#include "graph/traversal.hpp"

// This must precede the graph algorithms, whose overloads of get() would hide the one that it needs.
#include <boost/pending/disjoint_sets.hpp>

#include "graph/boost_adaptor.hpp"

#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/loop_erased_random_walk.hpp>

#include <numeric>

namespace edgewise {
namespace {

struct TreeRecorder : boost::default_dfs_visitor {
    std::vector<Pair>* edges = nullptr;

    void tree_edge(Pair arc, const Graph& /*graph*/) const { edges->push_back(ordered(arc)); }
};

} // namespace

std::vector<bool> Components::largest() const {
    const auto chosen = static_cast<Node>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
    std::vector<bool> inside(ofNode.size());
    std::transform(ofNode.begin(), ofNode.end(), inside.begin(), [&](Node component) { return component == chosen; });
    return inside;
}

Components components(const Graph& graph) {
    Components found{.ofNode = std::vector<Node>(graph.nodeCount())};
    // Union-find goes through the edges in their stored order, where a search would miss the cache at every node.
    std::vector<Node> parents(graph.nodeCount());
    std::vector<std::uint8_t> ranks(graph.nodeCount());
    std::iota(parents.begin(), parents.end(), 0);
    boost::disjoint_sets parts(ranks.data(), parents.data());
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        for (const Node v : graph.neighbours(u)) {
            if (u < v) {
                parts.union_set(u, v);
            }
        }
    }
    std::vector<Node> numbers(graph.nodeCount(), absentNode);
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        Node& number = numbers[parts.find_set(u)];
        if (number == absentNode) {
            number = static_cast<Node>(found.sizes.size());
            found.sizes.push_back(0);
        }
        found.ofNode[u] = number;
        ++found.sizes[number];
    }
    return found;
}

Network mainComponent(const Network& network) {
    const std::vector<bool> kept = components(network.graph).largest();
    Network main = subnetwork(network, kept, network.graph.edges()).network;
    main.labels.classes = network.labels.classes;
    for (std::size_t u = 0; u < network.labels.ofNode.size(); ++u) {
        if (kept[u]) {
            main.labels.ofNode.push_back(network.labels.ofNode[u]);
        }
    }
    return main;
}

std::vector<Pair> uniformSpanningForest(const Graph& graph, Random& random) {
    // Any root gives the same distribution; walks find the node of highest degree soonest.
    const Components parts = components(graph);
    std::vector<Node> roots(parts.sizes.size(), absentNode);
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        Node& root = roots[parts.ofNode[u]];
        root = root == absentNode || graph.degree(u) > graph.degree(root) ? u : root;
    }
    std::vector<boost::default_color_type> colours(graph.nodeCount(), boost::white_color);
    for (const Node root : roots) {
        colours[root] = boost::black_color;
    }

    const auto randomArc = [&](Node u, const Graph& /*graph*/) {
        return Pair{u, graph.neighbours(u)[random.below(graph.degree(u))]};
    };
    std::vector<Pair> forest;
    std::vector<Node> path;
    for (Node start = 0; start < graph.nodeCount(); ++start) {
        if (colours[start] != boost::black_color) {
            boost::loop_erased_random_walk(graph, start, randomArc, colours.data(), path);
            for (std::size_t i = 0; i + 1 < path.size(); ++i) {
                colours[path[i]] = boost::black_color;
                forest.push_back(ordered({path[i], path[i + 1]}));
            }
        }
    }
    return forest;
}

std::vector<Pair> depthFirstForest(const Graph& graph, Node root) {
    std::vector<Pair> forest;
    std::vector<boost::default_color_type> colours(graph.nodeCount());
    boost::depth_first_search(graph, TreeRecorder{{}, &forest}, colours.data(), root);
    return forest;
}

std::vector<bool> joiningEdges(Node nodeCount, const std::vector<Pair>& edges) {
    boost::disjoint_sets_with_storage<> parts(nodeCount);
    std::vector<bool> joins(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto a = parts.find_set(edges[i].u);
        const auto b = parts.find_set(edges[i].v);
        if (a != b) {
            parts.link(a, b);
            joins[i] = true;
        }
    }
    return joins;
}

} // namespace edgewise
