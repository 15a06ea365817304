// A method with its parameters fixed, or ready-made vectors in its place.
#pragma once

#include "methods/method.hpp"

#include <functional>

namespace edgewise {

using BoundEmbed = std::function<Matrix(const TrainingNetwork&, const RunContext&)>;
using BoundDescribe = std::function<Matrix(const TrainingNetwork&, std::span<const Pair>, const RunContext&)>;
using BoundScore = std::function<std::vector<double>(const TrainingNetwork&, std::span<const Pair>, const RunContext&)>;
using BoundMethod = std::variant<BoundEmbed, BoundDescribe, BoundScore>;

BoundMethod bindMethod(const Method& method, const Parameters& parameters, const Rehearsal& rehearsal = {});

/// What gives the method's node vectors, even if it scores pairs itself; null if it has none.
Embed vectorsOf(const Method& method);

/// Gives each node the row of `vectors` that has its name. Every node must have one.
BoundEmbed bindVectors(const std::vector<std::string>& names, Matrix vectors);

/// Runs the method, and throws a ComputeError unless it gave finite vectors for all nodes.
Matrix checkedEmbedding(const BoundEmbed& embed, const TrainingNetwork& training, const RunContext& context);

} // namespace edgewise
