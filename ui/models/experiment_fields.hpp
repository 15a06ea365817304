// An experiment's plain settings, described like a component's parameters so that the same form can show them.
#pragma once

#include "execution/runner.hpp"

namespace edgewise::ui {

enum class FieldGroup { Splits, Sample, Repeats, Vectors, More };

const Descriptor& experimentFields(FieldGroup group);
Settings fieldValues(const Experiment& experiment, const RunOptions& options);

/// Changes that one setting and no other. A bad value is an InputError that says what is allowed.
void setField(Experiment& experiment, RunOptions& options, const std::string& id, const std::string& text);

} // namespace edgewise::ui
