// What a link-prediction method is. It sees the training network and nothing else, and is asked about unlabelled pairs.
#pragma once

#include "graph/network.hpp"
#include "numerics/matrix.hpp"
#include "support/descriptor.hpp"
#include "support/run_context.hpp"

#include <variant>

namespace edgewise {

/// One row per node. A pair operator and a classifier follow.
using Embed = Matrix (*)(const TrainingNetwork&, const Parameters&, const RunContext&);

/// One row per pair. A classifier follows. Pairs are distinct, ordered and ascending, which hides their labels.
using DescribePairs = Matrix (*)(const TrainingNetwork&, std::span<const Pair>, const Parameters&, const RunContext&);

/// One score per pair, ranked as it is. Pairs come as for DescribePairs.
using ScorePairs = std::vector<double> (*)(const TrainingNetwork&, std::span<const Pair>, const Parameters&,
                                           const RunContext&);

struct GraphSize {
    double nodes = 0;
    double edges = 0;
};

inline GraphSize sizeOf(const Graph& graph) {
    return {static_cast<double>(graph.nodeCount()), static_cast<double>(graph.edgeCount())};
}

/// How the test was made, for a method that trains by staging such tests on its own graph. It names no test pair.
struct Rehearsal {
    std::string splitter = "spanning-tree";
    std::string negatives = "uniform";
    /// Non-edges of the graph that are hard to tell from its edges, to be learned from beside those negatives.
    std::span<const Pair> hardNonEdges;
    /// Is told each feature's share in what the method learned.
    std::function<void(const std::string& feature, double share)> onFeature;
};

using ScoreRehearsed = std::vector<double> (*)(const TrainingNetwork&, std::span<const Pair>, const Parameters&,
                                               const Rehearsal&, const RunContext&);

/// The training graph has at least one edge. It is connected unless the user supplied the split.
struct Method {
    /// A method with a dimension has the parameter made by dimensionParameter().
    Descriptor descriptor;
    std::variant<Embed, DescribePairs, ScorePairs> compute;
    /// Roughly how long `compute` takes on one core, to order jobs and weigh their progress.
    double (*roughSeconds)(GraphSize, const Parameters&) = nullptr;
    /// For a method that scores pairs itself but also has node vectors to export.
    Embed exportVectors = nullptr;
    /// If set, `compute` is this with the default Rehearsal.
    ScoreRehearsed scoreRehearsed = nullptr;
};

inline Parameter dimensionParameter(int defaultDimension = 128) {
    return {.id = "dimension",
            .title = "Dimension",
            .explanation = "How many numbers describe each node.",
            .defaultValue = std::to_string(defaultDimension),
            .minimum = 1,
            .maximum = 4096};
}

} // namespace edgewise
