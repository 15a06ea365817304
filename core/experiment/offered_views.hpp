// Views that a project gains when it runs an experiment that calls for them.
#pragma once

#include "experiment/plan.hpp"

namespace edgewise {

/// Values that a view breaks down by class.
inline constexpr std::string_view classF1Value = "class_f1";
inline constexpr std::string_view confusionValue = "confusion";

inline bool isClassValue(std::string_view value) {
    return value == classF1Value || value == confusionValue;
}

/// How the ranking of the methods changes with the kind of non-edges.
View negativesView();

/// Adds a study's own views. An experiment adds those that it calls for, where they are missing: the view above if it
/// has several kinds of non-edges, and those of its tasks.
void addViewsOf(const Plan& plan, std::vector<View>& views);

} // namespace edgewise
