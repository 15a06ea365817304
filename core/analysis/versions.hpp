// A network or a user's program that changed between runs: its versions are never pooled, and never count twice.
#pragma once

#include "analysis/result_table.hpp"

namespace edgewise {

/// For each row, what its level's id lacks to tell versions apart. Empty where there is only one.
std::vector<std::string> versionMarks(Axis axis, const std::vector<ResultRow>& rows);

/// Gives the networks that share a name different titles: by their targets if those differ, and else by their keys.
void titleNetworkVersions(ResultTable& table);

/// "345e99", and with labels that the network's own key leaves out, "345e99-8b58b0".
std::string networkVersion(const Axes& axes);

/// Those of these levels of the network axis that have a later version among them.
std::vector<std::uint32_t> earlierVersions(const ResultTable& table, std::vector<std::uint32_t> networks);

} // namespace edgewise
