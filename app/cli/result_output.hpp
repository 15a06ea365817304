// Printing result rows in the format asked for.
#pragma once

#include "command.hpp"

#include "experiment/plan.hpp"

namespace edgewise::cli {

std::vector<Option> outputFlags();

/// The checked --metric; auc if there is none.
std::string metricOf(const Arguments& arguments);

/// Makes sure that a --metric precision_at_K or retrieval_at_K is measured.
Experiment withShownMetric(Experiment experiment, const Arguments& arguments);

/// Checks the flags now, so that a slip is not found after hours of work.
std::function<void(const std::vector<ResultRow>&)> resultPrinter(const Arguments& arguments);

/// One table for each view of a study. Returns false, having printed nothing, if the flags ask for something else.
bool printFigures(const Plan& plan, const std::vector<ResultRow>& rows, const Arguments& arguments);

} // namespace edgewise::cli
