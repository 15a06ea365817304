#include "experiment/typed_training.hpp"

#include "experiment/typed_tasks.hpp"
#include "methods/registry.hpp"
#include "sampling/typed_link_split.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tasks/bound_method.hpp"

#include <fmt/core.h>

#include <cmath>

namespace edgewise {
namespace {

void noteSplit(const TypedLinkSplit& split, const RunContext& context) {
    const auto [two, three, anywhere] = split.nonLinksByReach;
    const auto percent = [all = static_cast<double>(two + three + anywhere)](std::size_t count) {
        return 100 * static_cast<double>(count) / all;
    };
    if (percent(three + anywhere) >= 1) {
        std::vector<std::string> shares;
        if (three > 0) {
            shares.push_back(fmt::format("{:.0f}% are three hops from it", std::ceil(percent(three))));
        }
        if (anywhere > 0) {
            shares.push_back(
                fmt::format("{:.0f}% are drawn from all nodes of the tail type", std::ceil(percent(anywhere))));
        }
        context.note(
            fmt::format("For want of nodes two hops from the head, of the non-links {}.", joined(shares, ", and ")));
    }
    if (split.sampled) {
        context.note(fmt::format("The SVM is fitted and tested on a sample of the heads, with about {}.",
                                 counted(mostClassifiedLinks, "link")));
    }
}

} // namespace

TypedStage stageFor(const Dataset& dataset, const Axes& axes, const RunContext& context) {
    TypedStage stage;
    if (!dataset.typed) {
        return stage;
    }
    const TypedNetwork& network = *dataset.typed;
    TypedTraining& training = stage.training;
    if (axes.task == typedLinkTask && axes.protocol != hneProtocol) {
        TypedLinkSplit split = splitTypedLinks(network, context.step(0, 1, typedSplitKey(axes, axes.task)));
        noteSplit(split, context);
        training.graph = std::move(split.training);
        stage.pairs = std::move(split.pairs);
    } else {
        training.graph = network.graph;
    }
    for (NodeType& type : training.graph.nodeTypes) {
        if (axes.mode != attributedMode) {
            type = {.name = type.name};
        }
    }
    training.targetType = network.targetType;
    training.targetLinkType = network.targetLinkType;
    training.metaPaths = network.metaPaths;
    training.reverseLinks = axes.protocol != hneProtocol;
    if (axes.mode == semiSupervisedMode) {
        const NodeLabels labels = labelsFor(dataset, axes.protocol).labels;
        training.labels = labelsOfNodes(labels, labelSplit(dataset, labels, axes).train);
        training.multiLabel = isMultiLabel(labels);
    }
    return stage;
}

TrainingNetwork untypedTraining(const Dataset& dataset, const TypedTraining& training) {
    TrainingNetwork network;
    network.graph = dataset.typed ? mergedGraph(training.graph) : dataset.network.graph;
    network.names = dataset.typed ? dataset.typed->names : dataset.network.names;
    return network;
}

Matrix embedStage(const Dataset& dataset, const TypedTraining& training, std::string_view methodId,
                  const Settings& parameters, const RunContext& context) {
    if (const TypedMethod* typed = typedMethodNamed(methodId); typed != nullptr && dataset.typed) {
        const Parameters checked(typed->descriptor, parameters);
        TrainingNetwork nodesOnly;
        nodesOnly.graph = Graph(training.graph.nodeCount(), {});
        const auto embed = [&](const TrainingNetwork&, const RunContext& own) {
            return typed->embed(training, checked, own);
        };
        return checkedEmbedding(embed, nodesOnly, context);
    }
    const Method& method = findComponent(methods(), "method", methodId);
    const BoundMethod bound = bindMethod({.compute = vectorsOf(method)}, Parameters(method.descriptor, parameters));
    return checkedEmbedding(std::get<BoundEmbed>(bound), untypedTraining(dataset, training), context);
}

} // namespace edgewise
