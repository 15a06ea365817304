// The notes under a view: what it leaves out, and what a reader of its scores must know.
#pragma once

#include "analysis/arrangement.hpp"

namespace edgewise {

inline constexpr std::string_view heartWarning =
    "HeaRT's non-edges are chosen against resource allocation and personalised PageRank.";

inline constexpr std::string_view twoHopNegatives = "two-hop";
inline constexpr std::string_view twoHopWarning = "Every two-hop non-edge is at one distance, so a trained method can "
                                                  "tell a farther test edge by its distance alone.";

/// Of earlier versions of networks, by their titles.
std::string countedOnce(const std::vector<std::string>& leftOut);

std::vector<std::string> notesOf(const Pivot& pivot, const Arrangement& plan);

} // namespace edgewise
