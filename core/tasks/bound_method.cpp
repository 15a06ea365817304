#include "tasks/bound_method.hpp"

#include "support/error.hpp"

#include <unordered_map>

namespace edgewise {

BoundMethod bindMethod(const Method& method, const Parameters& parameters, const Rehearsal& rehearsal) {
    if (const ScoreRehearsed score = method.scoreRehearsed) {
        return BoundScore([=](const TrainingNetwork& training, std::span<const Pair> pairs, const RunContext& context) {
            return score(training, pairs, parameters, rehearsal, context);
        });
    }
    const auto onPairs = [&parameters](auto compute) {
        return [=](const TrainingNetwork& training, std::span<const Pair> pairs, const RunContext& context) {
            return compute(training, pairs, parameters, context);
        };
    };
    if (const auto* describe = std::get_if<DescribePairs>(&method.compute)) {
        return BoundDescribe(onPairs(*describe));
    }
    if (const auto* score = std::get_if<ScorePairs>(&method.compute)) {
        return BoundScore(onPairs(*score));
    }
    return BoundEmbed([embed = std::get<Embed>(method.compute), parameters](const TrainingNetwork& training,
                                                                            const RunContext& context) {
        return embed(training, parameters, context);
    });
}

Embed vectorsOf(const Method& method) {
    return std::holds_alternative<Embed>(method.compute) ? std::get<Embed>(method.compute) : method.exportVectors;
}

BoundEmbed bindVectors(const std::vector<std::string>& names, Matrix vectors) {
    std::unordered_map<std::string, Eigen::Index> rowOf;
    for (const std::string& name : names) {
        rowOf.emplace(name, std::ssize(rowOf));
    }
    return
        [rowOf = std::move(rowOf), vectors = std::move(vectors)](const TrainingNetwork& training, const RunContext&) {
            Matrix chosen(training.graph.nodeCount(), vectors.cols());
            for (Node u = 0; u < training.graph.nodeCount(); ++u) {
                chosen.row(u) = vectors.row(rowOf.at(training.names[u]));
            }
            return chosen;
        };
}

Matrix checkedEmbedding(const BoundEmbed& embed, const TrainingNetwork& training, const RunContext& context) {
    keepBlasOnOneThread();
    Matrix vectors = embed(training, context);
    if (vectors.rows() != training.graph.nodeCount() || vectors.cols() == 0) {
        throw ComputeError("the method did not give one vector per node");
    }
    if (!vectors.allFinite()) {
        throw ComputeError("training diverged: the vectors hold values that are not finite");
    }
    return vectors;
}

} // namespace edgewise
