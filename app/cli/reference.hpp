// The manual page and the shell's completion, made from the commands' own definitions while Edgewise is built.
#pragma once

#include "command.hpp"

namespace edgewise::cli {

inline constexpr const char* exitStatuses =
    "0 done, 1 some jobs failed, 2 bad input or usage, 3 still on a cluster, 130 interrupted.";

/// In roff, for man.
std::string manualPage(const std::vector<Command>& commands);
std::string bashCompletion(const std::vector<Command>& commands);

} // namespace edgewise::cli
