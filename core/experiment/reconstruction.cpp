#include "experiment/reconstruction.hpp"

#include "graph/sides.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace edgewise {
namespace {

constexpr double mostRankedPairs = 50e6;
constexpr double fewestExpectedEdges = 5;

double possiblePairs(Node nodes, Node rightStart) {
    return rightStart > 0 ? static_cast<double>(rightStart) * (nodes - rightStart) : 0.5 * nodes * (nodes - 1);
}

double shareOf(double requested, double pairs) {
    return requested > 0 ? requested : std::min(1.0, usualRankedPairs / pairs);
}

} // namespace

std::vector<Axes> planSamples(const Experiment& experiment, const Dataset& dataset) {
    const Graph& graph = dataset.network.graph;
    const double pairs = possiblePairs(graph.nodeCount(), rightSideStart(dataset.network));
    const auto edges = static_cast<double>(graph.edgeCount());
    const double share = shareOf(experiment.pairFraction, pairs);
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("{}: {}", dataset.source.name, cause));
    };
    if (edges == pairs) {
        refuse("every pair is an edge, so there is nothing to tell apart");
    }
    if (share * pairs > mostRankedPairs) {
        refuse(fmt::format("that is {} to rank, and the limit is {}; set pair-fraction to {:.2g} or less",
                           counted(static_cast<std::size_t>(share * pairs), "pair"),
                           grouped(static_cast<std::size_t>(mostRankedPairs)), 0.95 * mostRankedPairs / pairs));
    }
    if (const double rarer = std::min(edges, pairs - edges); share < 1 && share * rarer < fewestExpectedEdges) {
        refuse(fmt::format(
            "a sample of {:.2g} of its pairs would hold hardly any {}; set pair-fraction to {:.2g} or more", share,
            rarer == edges ? "edges" : "non-edges", std::min(1.0, 1.06 * fewestExpectedEdges / rarer)));
    }
    std::vector<Axes> samples(experiment.repeats);
    for (int repeat = 0; repeat < experiment.repeats; ++repeat) {
        Axes& axes = samples[repeat];
        axes.network = dataset.source.name;
        axes.networkKey = dataset.key;
        axes.trainFraction = 1;
        axes.seed = experiment.seed;
        axes.repeat = repeat;
        axes.task = reconstructionTask;
        axes.pairFraction = experiment.pairFraction;
    }
    return samples;
}

double rankedPairs(const Axes& axes, const Graph& graph) {
    const double pairs = possiblePairs(graph.nodeCount(), 0);
    return pairs * shareOf(axes.pairFraction, pairs);
}

Split drawSample(const Network& network, double pairFraction, Key key) {
    const Graph& graph = network.graph;
    const Node nodes = graph.nodeCount();
    const Node right = rightSideStart(network);
    const double pairs = possiblePairs(nodes, right);
    const double share = shareOf(pairFraction, pairs);
    Random random(key);
    // The gaps between the pairs taken are geometric, so the cost is that of the sample and not of all pairs.
    const auto gap = [&] { return share < 1 ? std::floor(std::log1p(-random.uniform()) / std::log1p(-share)) : 0; };

    Split split;
    split.train.edges = graph.edges();
    double ahead = gap();
    for (Node u = 0; u < (right > 0 ? right : nodes); ++u) {
        const Node first = right > 0 ? right : u + 1;
        while (ahead < nodes - first) {
            const Node v = first + static_cast<Node>(ahead);
            (graph.hasEdge(u, v) ? split.test.edges : split.test.nonEdges).push_back({u, v});
            ahead += 1 + gap();
        }
        ahead -= nodes - first;
    }
    if (split.test.edges.empty() || split.test.nonEdges.empty()) {
        throw InputError(fmt::format("the sample of pairs holds no {}; raise pair-fraction",
                                     split.test.edges.empty() ? "edge" : "non-edge"));
    }
    random.shuffle(split.test.edges);
    random.shuffle(split.test.nonEdges);
    if (share < 1) {
        split.notes = {fmt::format("A sample of {:.3g}% of all pairs is ranked. Precision at k depends on that share.",
                                   100 * share)};
    }
    return split;
}

} // namespace edgewise
