#include "experiment/embedding_map.hpp"

#include "experiment/run_job.hpp"
#include "methods/registry.hpp"
#include "numerics/principal_plane.hpp"
#include "support/error.hpp"
#include "tasks/bound_method.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

/// A file of vectors may have a method's name, so its rows are known by the start of its key, their one parameter.
constexpr const char* fileContent = "content";

const Dataset& datasetOf(const Axes& axes, const Inputs& inputs) {
    const Dataset* found = nullptr;
    for (const auto& dataset : inputs.datasets) {
        if (dataset->key == axes.networkKey && (found == nullptr || dataset->source.name == axes.network)) {
            found = dataset.get();
        }
    }
    if (found == nullptr) {
        throw InputError(fmt::format("the project no longer holds {} as it was evaluated; add it again", axes.network));
    }
    return *found;
}

const Embedding* fileOf(const Axes& axes, const Inputs& inputs) {
    if (!axes.parameters.contains(fileContent)) {
        return nullptr;
    }
    for (const auto& embedding : inputs.embeddings) {
        if (embedding->key.hex().starts_with(axes.parameters.at(fileContent))) {
            return embedding.get();
        }
    }
    throw InputError(
        fmt::format("the project no longer holds the vectors {} as they were evaluated; add them again", axes.method));
}

/// A part of a network keeps the order of its nodes.
NodeLabels labelsOfPart(const Network& whole, const std::vector<std::string>& names) {
    NodeLabels labels{.classes = whole.labels.classes};
    for (std::size_t u = 0; u < whole.labels.ofNode.size() && labels.ofNode.size() < names.size(); ++u) {
        if (whole.names[u] == names[labels.ofNode.size()]) {
            labels.ofNode.push_back(whole.labels.ofNode[u]);
        }
    }
    return labels;
}

} // namespace

bool hasNodeVectors(const ResultRow& row) {
    const auto embeds = [&](const Method& method) {
        return method.descriptor.id == row.axes.method && vectorsOf(method) != nullptr;
    };
    return row.status == Status::Ok && row.command.empty() && !row.axes.hasTypedTask() &&
           (row.axes.parameters.contains(fileContent) || std::any_of(methods().begin(), methods().end(), embeds));
}

EmbeddingMap mapEmbedding(const ResultRow& row, const Inputs& inputs, const RunContext& context) {
    if (!hasNodeVectors(row)) {
        throw InputError(fmt::format("this result of {} has no node vectors", row.axes.methodTitle));
    }
    const Dataset& dataset = datasetOf(row.axes, inputs);
    Replay again = replay(row, dataset, fileOf(row.axes, inputs), context.step(0, 0.97));
    const Node nodes = again.training.graph.nodeCount();
    const PrincipalPlane plane =
        principalPlane(Eigen::Map<const Matrix>(again.values.data(), nodes, static_cast<Eigen::Index>(again.dimension)),
                       context.step(0.97, 1));

    EmbeddingMap map{
        .network = std::move(again.training), .shares = plane.shares, .dimension = again.dimension, .auc = again.auc};
    map.network.labels = labelsOfPart(dataset.network, map.network.names);
    for (Node u = 0; u < nodes; ++u) {
        map.points.push_back({plane.points(u, 0), plane.points(u, 1)});
    }
    return map;
}

} // namespace edgewise
