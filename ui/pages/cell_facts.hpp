// What is known about the results in one cell, as lists of names and values.
#pragma once

#include "analysis/pivot.hpp"
#include "common/widgets.hpp"

namespace edgewise::ui {

struct FactSection {
    QString title;
    std::vector<Fact> facts;
};

/// The features that mattered most, each with its share. Those of one name are averaged over `repeats`.
std::vector<Fact> featureFacts(const std::vector<FeatureShare>& shares, std::size_t repeats = 1);

/// For a cell that holds results.
std::vector<FactSection> factsOf(const ResultTable& table, const Cell& cell);

} // namespace edgewise::ui
