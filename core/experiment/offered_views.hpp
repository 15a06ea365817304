// Views that a project gains when it runs an experiment that calls for them.
#pragma once

#include "experiment/plan.hpp"

namespace edgewise {

/// How the ranking of the methods changes with the kind of non-edges.
View negativesView();

/// Adds a study's own views; or for an experiment with several kinds of non-edges, the view above if it is missing;
/// and likewise for reconstruction, a table of precision at each k.
void addViewsOf(const Plan& plan, std::vector<View>& views);

} // namespace edgewise
