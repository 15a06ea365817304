// What competes in an experiment: each method at each of its settings, and each file of vectors.
#pragma once

#include "experiment/catalogue.hpp"
#include "experiment/inputs.hpp"
#include "experiment/result.hpp"

namespace edgewise {

struct Contender {
    /// Exactly one of these two is set.
    const Descriptor* method = nullptr;
    const Embedding* embedding = nullptr;
    /// Of a user's own method, whose descriptor is kept here.
    std::optional<Program> program;
    std::shared_ptr<const Descriptor> ownDescriptor;
    MethodOutput output = MethodOutput::NodeVectors;
    Parameters parameters;
    /// Empty unless it is tuned.
    Settings grid;
    Key key;

    [[nodiscard]] bool suits(std::string_view task) const;
};

/// Each distinct one once, in the experiment's order. A method without a grid is never tuned. With `typed`, a method
/// that has a typed form takes it.
std::vector<Contender> contendersOf(const Experiment& experiment, const Inputs& inputs, bool typed = false);

/// The untuned contender at one point of a tuned one's grid.
Contender atPoint(const Contender& tuned, const Settings& point);

/// How long the method takes on one core. Nothing is known of a user's program, so that is a guess.
double methodSeconds(const Contender& contender, double nodes, double edges);

/// Of an untuned method. With a split's key it seeds the method's run.
Key methodKey(std::string_view id, const Parameters& parameters);

/// A pending row with the axes of the split and the contender, and a note if its budget is reduced.
ResultRow rowOf(const Axes& split, const Contender& contender, bool lockFree);

/// Why the file of vectors does not fit the network; empty if it does.
std::string mismatch(const Embedding& embedding, const Dataset& dataset);

} // namespace edgewise
