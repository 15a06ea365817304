// Turning a study into one plan, and telling what it will cost.
#pragma once

#include "datasets/public_networks.hpp"
#include "experiment/plan.hpp"

#include <set>

namespace edgewise {

/// One dataset for each of networksOf(study), in that order, and every file of vectors.
Inputs loadInputs(const Study& study, const Inputs& known = {}, const RunContext& context = RunContext());

/// The wanted figures, with a view for each. One that no network suits is left out with a note, unless that leaves
/// none. `inputs` comes from loadInputs(study). A study without figures is planned as its experiment.
Plan makePlan(const Study& study, const Inputs& inputs);

/// The study's expected networks that are not among the inputs.
std::vector<ExpectedNetwork> missingNetworks(const Study& study, const Inputs& inputs);

/// The catalogue's network with the same counts.
std::optional<PublicNetwork> catalogued(const ExpectedNetwork& expected);

/// Those in the user's cache that the study expects; or the typed ones, if it expects none and its task is typed.
std::vector<NetworkSource> fetchedNetworksFor(const Study& study);

struct Cost {
    std::size_t jobs = 0;
    /// Rough, and on one core.
    double seconds = 0;
    double longestJobSeconds = 0;

    [[nodiscard]] double secondsOn(int cores) const { return std::max(seconds / cores, longestJobSeconds); }
};

/// Of the jobs that have results other than `done` to give.
Cost costOf(const Plan& plan, const std::set<Key>& done = {});

/// Whether the row and all its grid points succeeded, and it has these measures.
bool isComplete(const ResultRow& stored, const std::vector<int>& precisionAt, int retrievalNodes);

/// The keys of the rows that a run with this experiment's measures would not compute again.
std::set<Key> soundRows(const std::vector<ResultRow>& rows, const Experiment& experiment);

struct FigureCost {
    /// As if it were run alone.
    Cost cost;
    /// Why it cannot run; empty if it can.
    std::string refusal;
};

/// For every figure, wanted or not.
std::vector<FigureCost> figureCosts(const Study& study, const Inputs& inputs, const std::set<Key>& done);

} // namespace edgewise
