// What planning and running the typed tasks have in common: their names, and which splits a row has.
#pragma once

#include "experiment/inputs.hpp"
#include "experiment/result.hpp"
#include "sampling/label_split.hpp"

namespace edgewise {

struct TypedMethod;

inline constexpr std::string_view hneProtocol = "hne";
/// The non-links of typed link prediction. It has no others, so an experiment need not name them.
inline constexpr std::string_view typedNegatives = "typed-two-hop";
inline constexpr std::string_view unsupervisedMode = "unsupervised";
inline constexpr std::string_view attributedMode = "attributed";
inline constexpr std::string_view semiSupervisedMode = "semi-supervised";

/// Every typed task has both. They are not in the catalogue, since they cannot be left out.
inline constexpr std::string_view baselineFamily = "baselines";
inline constexpr std::string_view chanceBaseline = "chance";
inline constexpr std::string_view degreeBaseline = "degree";

std::vector<Descriptor> taskDescriptors();
std::vector<Descriptor> protocolDescriptors();
std::vector<Descriptor> modeDescriptors();

/// Null if there is none.
const TypedMethod* typedMethodNamed(std::string_view id);

bool isTypedTask(std::string_view task);
bool hasTypedTask(const Experiment& experiment);

/// The repeats that the typed tasks' protocols ask for: five, or one if `hne`, which has its own five folds, is alone.
int usualTypedRepeats(const Experiment& experiment);

/// The labels of the typed network, or else of the untyped one, less the classes that the protocol cannot split.
UsableLabels labelsFor(const Dataset& dataset, std::string_view protocol);

/// Seeds the row's split of the labels or of the links. All methods and modes share it.
Key typedSplitKey(const Axes& axes, std::string_view task);

/// The one split of the labels: drawn under `leak-free`, and the network's own under `hne`.
NodeSplit labelSplit(const Dataset& dataset, const NodeLabels& labels, const Axes& axes);

/// Names all that the row's method is shown. Rows of one method with equal keys share one embedding.
Key trainingKey(const Dataset& dataset, const Axes& axes);

} // namespace edgewise
