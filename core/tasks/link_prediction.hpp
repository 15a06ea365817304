// The stages of predicting links on one split: represent the pairs, then score them.
#pragma once

#include "learning/classifier.hpp"
#include "learning/pair_operator.hpp"
#include "metrics/measures.hpp"
#include "sampling/split.hpp"
#include "tasks/bound_method.hpp"

namespace edgewise {

/// A split renumbered to the nodes that it mentions, with the network that methods may see.
struct PreparedSplit {
    TrainingNetwork training;
    Split pairs;
    /// Further ordered pairs to be scored, in runs of one node's candidates each, and where each run ends.
    std::vector<Pair> probes;
    std::vector<std::size_t> probeEnds;
};

PreparedSplit prepare(const Network& network, Split split);

struct NodeVectors {
    Matrix vectors;
};

/// Of the training pairs and of the test pairs, edges first.
struct PairFeatures {
    Examples train;
    Examples test;
    Matrix probes;
};

struct Prediction {
    Scores train;
    Scores test;
    Settings classifierDetails;
    std::vector<double> probes;
};

/// What a method makes of a split. One serves every operator and classifier.
using Representation = std::variant<NodeVectors, PairFeatures, Prediction>;

/// Output of the wrong shape, or that is not finite, is a ComputeError.
Representation represent(const BoundMethod& method, const PreparedSplit& split, const RunContext& context);

/// Node vectors need the operator and the classifier, and pair features the classifier; the rest may be null.
/// `probes` are those of the split that was represented.
Prediction predict(const Representation& representation, const Split& pairs, const PairOperator* pairOperator,
                   const Classifier* classifier, const RunContext& context, std::span<const Pair> probes = {});

struct OperatorChoice {
    /// The one with the highest AUC; the first, on a tie.
    const PairOperator* best = nullptr;
    Metrics aucByOperator;
};

/// Tries every operator on a validation split, whose training network gave the vectors.
OperatorChoice chooseOperator(const Representation& vectors, const Split& validation, const Classifier& classifier,
                              const RunContext& context);

} // namespace edgewise
