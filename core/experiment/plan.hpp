// Turning an experiment into jobs. Whatever cannot run is refused here, before any work starts.
#pragma once

#include "experiment/inputs.hpp"
#include "experiment/result.hpp"
#include "experiment/studies.hpp"

namespace edgewise {

/// One run of a method on one split, with every evaluation that shares it. A tuned method has a job per grid point (or
/// group of points that share work), and then a final job that waits for them.
struct Job {
    Key splitKey;
    /// What the split is stored under: its key with the revisions of the components that made it.
    Key storedSplitKey;
    /// The split's key with the method and its parameters.
    Key key;
    /// Of the ready-made vectors that stand in for a method.
    std::optional<Key> embeddingKey;
    /// Of a user's own method.
    std::optional<Program> program;
    std::vector<int> precisionAt;
    /// Set if its rows are trials, scored on the validation split: the key of the final job that they serve.
    std::optional<Key> tunes;
    /// Pending. They differ only in operator, classifier and requested fraction, and, among trials, in parameters
    /// that share work.
    std::vector<ResultRow> rows;
    /// On one core; within a factor of three or so.
    double roughSeconds = 0;
};

struct Plan {
    Experiment experiment;
    Inputs inputs;
    std::vector<Job> jobs;
    /// Rows that need no job: vectors that belong to another of the experiment's networks.
    std::vector<ResultRow> skipped;
    /// For a study with figures: it, with the very networks that each runs on; their views; and what was left out.
    std::optional<Study> study;
    std::vector<View> views;
    std::vector<std::string> notes;

    /// Every row but the trials, skipped ones last.
    [[nodiscard]] std::vector<ResultRow> rows() const;
};

inline constexpr std::size_t maximumRows = 200'000;

/// `inputs` comes from loadInputs(experiment). Throws an InputError with the cause and, where there is one, the value
/// that would work.
Plan makePlan(const Experiment& experiment, const Inputs& inputs);

} // namespace edgewise
