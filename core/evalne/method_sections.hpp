// The three sections of an EvalNE file that name methods: its baselines, OpenNE's commands and other commands.
#pragma once

#include "evalne/translation.hpp"

namespace edgewise {

/// The task and the networks must have been read.
void readMethodSections(Translation& ini);

} // namespace edgewise
