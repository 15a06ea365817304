#include "experiment/split_plan.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/reconstruction.hpp"
#include "graph/sides.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace edgewise {
namespace {

SplitSettings settingsOf(const Axes& axes) {
    return {.splitter = axes.splitter,
            .trainFraction = axes.trainFraction,
            .negatives = axes.negatives,
            .nonEdges = {.ratio = axes.negativeRatio, .closedWorld = axes.closedWorld}};
}

double share(std::size_t part, std::size_t whole) {
    return std::max(1e-4, std::round(static_cast<double>(part) / static_cast<double>(whole) * 1e4) / 1e4);
}

/// Random splits would train on a test edge of the first repeat as often as on any edge.
bool repeatsTestEdges(const Dataset& dataset, double trainFraction) {
    const Graph first(dataset.network.graph.nodeCount(), dataset.fixedSplits.front().test.edges);
    const std::vector<Pair>& last = dataset.fixedSplits.back().test.edges;
    const auto fresh = std::ranges::count_if(last, [&](Pair edge) { return !first.hasEdge(edge.u, edge.v); });
    return dataset.fixedSplits.size() > 1 && share(fresh, last.size()) < trainFraction / 10;
}

std::vector<Axes> givenSplits(const Experiment& experiment, const Dataset& dataset, Axes axes, bool validated) {
    // The folder does not say how it was made. Its first repeat speaks for all, so that they stay one cell.
    const Split& first = dataset.fixedSplits.front();
    axes.splitter = axes.negatives = givenSplitter;
    axes.trainFraction = share(first.train.edges.size(), first.train.edges.size() + first.test.edges.size());
    axes.negativeRatio = share(first.train.nonEdges.size(), first.train.edges.size());
    axes.repeatsTestEdges = repeatsTestEdges(dataset, axes.trainFraction);

    std::vector<Axes> splits;
    for (const Split& split : dataset.fixedSplits) {
        try {
            if (validated) {
                Network training{.names = dataset.network.names};
                training.graph = Graph(dataset.network.graph.nodeCount(), split.train.edges);
                checkSplittable(shapeOf(training), validationSettings(axes, experiment.validationFraction));
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("its training graph cannot be split again for validation ({}); change the "
                                         "validation fraction, or name one operator in place of best and do not tune",
                                         error.what()));
        }
        splits.push_back(axes);
        ++axes.repeat;
    }
    return splits;
}

std::vector<Axes> drawnSplits(const Experiment& experiment, const Dataset& dataset, Axes axes, bool validated) {
    const NetworkShape shape{.nodes = dataset.network.graph.nodeCount(),
                             .edges = dataset.network.graph.edgeCount(),
                             .hasTimes = !dataset.network.times.empty(),
                             .leftNodes = rightSideStart(dataset.network)};
    const auto validationFraction = validated ? std::optional(experiment.validationFraction) : std::nullopt;
    axes.negativeRatio = experiment.negativeRatio;
    std::vector<Axes> splits;
    for (const std::string& splitter : experiment.splitters) {
        for (const double trainFraction : experiment.trainFractions) {
            for (const std::string& negatives : experiment.negatives) {
                axes.splitter = splitter;
                axes.trainFraction = trainFraction;
                axes.negatives = negatives;
                if (experiment.raiseFraction) {
                    axes.trainFraction = raisedFraction(shape, settingsOf(axes), validationFraction);
                }
                axes.requestedFraction =
                    axes.trainFraction == trainFraction ? std::nullopt : std::optional(trainFraction);
                checkSplittable(shape, settingsOf(axes), validationFraction);
                for (axes.repeat = 0; axes.repeat < experiment.repeats; ++axes.repeat) {
                    splits.push_back(axes);
                }
            }
        }
    }
    return splits;
}

} // namespace

std::vector<Axes> planSplits(const Experiment& experiment, const Dataset& dataset, bool validated) {
    const Axes axes{.network = dataset.source.name,
                    .networkKey = dataset.key,
                    .closedWorld = experiment.closedWorld,
                    .seed = experiment.seed};
    try {
        return dataset.fixedSplits.empty() ? drawnSplits(experiment, dataset, axes, validated)
                                           : givenSplits(experiment, dataset, axes, validated);
    } catch (const InputError& error) {
        const bool reduced = dataset.report.mainNodes < dataset.report.nodes;
        throw InputError(
            fmt::format("{}{}: {}", dataset.source.name, reduced ? " (main component)" : "", error.what()));
    }
}

Key splitKey(const Axes& axes) {
    if (axes.task == reconstructionTask) {
        return axes.networkKey.with(axes.task)
            .with(shortest(axes.pairFraction))
            .with(axes.seed)
            .with(static_cast<std::uint64_t>(axes.repeat));
    }
    return axes.networkKey.with(axes.splitter)
        .with(shortest(axes.trainFraction))
        .with(axes.negatives)
        .with(shortest(axes.negativeRatio))
        .with(axes.closedWorld ? "closed" : "open")
        .with(axes.seed)
        .with(static_cast<std::uint64_t>(axes.repeat));
}

int splitRevision(const Axes& axes) {
    if (axes.task == reconstructionTask) {
        return findDescriptor(ComponentKind::Task, axes.task).revision;
    }
    const SplitSettings settings = axes.splitter == givenSplitter ? SplitSettings() : settingsOf(axes);
    return findDescriptor(ComponentKind::Splitter, settings.splitter).revision +
           findDescriptor(ComponentKind::Negatives, settings.negatives).revision;
}

Split makeSplit(const Dataset& dataset, const Axes& axes) {
    if (axes.task == reconstructionTask) {
        return drawSample(dataset.network, axes.pairFraction, splitKey(axes));
    }
    Axes seeding = axes; // every kind of negatives gets the same edges
    seeding.negatives = SplitSettings().negatives;
    return dataset.fixedSplits.empty() ? makeSplit(dataset.network, settingsOf(axes), splitKey(seeding))
                                       : dataset.fixedSplits.at(axes.repeat);
}

SplitSettings validationSettings(const Axes& axes, double fraction) {
    SplitSettings settings = settingsOf(axes);
    if (axes.splitter == givenSplitter) {
        settings = {.nonEdges = settings.nonEdges};
    }
    if (settings.negatives == heartNegatives) {
        settings.negatives = SplitSettings().negatives;
    }
    settings.trainFraction = fraction;
    return settings;
}

} // namespace edgewise
