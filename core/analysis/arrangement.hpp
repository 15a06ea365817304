// Gives every axis its part in a view, so that none with several levels is averaged away unasked.
#pragma once

#include "analysis/pivot.hpp"

#include <set>

namespace edgewise {

/// Rows, columns or panels.
struct Placement {
    /// The one that the view names.
    std::optional<Axis> main;
    /// It, and the axes without a part of their own whose levels must be kept apart here.
    std::vector<Axis> axes;
};

/// The repeats of one way of running one method on one network.
struct Setting {
    /// On the axes that have a part; noLevel on the others.
    Coordinates position;
    std::vector<std::size_t> rows;
    /// A combined axis does not apply to it, and it stands in for a further level of that axis.
    bool standIn = false;
};

struct Arrangement {
    Placement rows;
    Placement columns;
    Placement panels;
    std::vector<Axis> combined;
    std::optional<Axis> contrast;
    /// Whether the view gives the axis no part.
    PerAxis<bool> free;
    /// The levels among the results that are shown.
    PerAxis<std::set<std::uint32_t>> present;
    std::vector<Setting> settings;

    /// The methods to which a placed axis does not apply, so that they stand under each of its levels.
    PerAxis<std::set<std::uint32_t>> repeatedMethods;
    /// The methods that have nothing to show: no operator to choose, or no two levels to compare.
    std::set<std::uint32_t> omittedMethods;
};

/// Whether the view shows only the AUC or a curve, which node classification does not have.
bool needsRankedPairs(const View& view);

Arrangement arrange(const ResultTable& table, const View& view);

/// The levels on these axes, in their order.
std::vector<std::uint32_t> levelsOn(const Coordinates& position, const std::vector<Axis>& axes);

} // namespace edgewise
