// Telling beforehand what a run will do and cost. `done` holds the results that it can reuse.
#pragma once

#include "experiment/study_plan.hpp"

namespace edgewise::cli {

/// The output of --dry-run: the networks, those that are missing, and the cost of each figure and of all.
void printForecast(const Study& study, const Inputs& inputs, const std::set<Key>& done, int cores);

/// The same in a few lines, as a study starts.
void noteStudy(const Plan& plan, const std::set<Key>& done, int cores);

/// The commands of the plan's own methods, under a heading; empty if it has none.
std::string commandList(const Plan& plan);

} // namespace edgewise::cli
