// Says in words what a pivot combines, fixes and leaves out.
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

std::string captionOf(const Pivot& pivot, const Arrangement& plan);
std::vector<std::string> notesOf(const Pivot& pivot, const Arrangement& plan);

/// "Rank by AUC", "AUC, tuned minus untuned".
std::string valueTitleOf(const PivotPanel& panel, const Pivot& pivot, const Arrangement& plan);

/// "a", "a and b", "a, b and c", "a, b and 5 others".
std::string someOf(std::vector<std::string> names);

} // namespace edgewise
