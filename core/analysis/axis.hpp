// The axes of the result table: the ways in which two results can have been asked for differently.
#pragma once

#include "experiment/result.hpp"

#include <array>
#include <optional>

namespace edgewise {

/// The settings of a method follow Method, and those of a split follow Network.
enum class Axis {
    Method,
    Family,
    Mode,
    Dimension,
    Tune,
    Operator,
    Classifier,
    Parameters,
    Grid,
    Validation,
    LockFree,
    Network,
    Task,
    Protocol,
    Splitter,
    TrainFraction,
    Negatives,
    NegativeRatio,
    World,
    PairFraction,
    Seed,
    Repeat
};

inline constexpr std::size_t axisCount = static_cast<std::size_t>(Axis::Repeat) + 1;

template <typename Value>
struct PerAxis {
    std::array<Value, axisCount> values{};

    Value& operator[](Axis axis) { return values[static_cast<std::size_t>(axis)]; }
    const Value& operator[](Axis axis) const { return values[static_cast<std::size_t>(axis)]; }
    auto operator<=>(const PerAxis&) const = default;
};

struct AxisName {
    Axis axis;
    /// In views, so it never changes.
    std::string id;
    std::string title;
    /// "3 train fractions".
    std::string plural;
};

const std::vector<AxisName>& axisNames();
const AxisName& nameOf(Axis axis);
std::optional<Axis> axisNamed(std::string_view id);

/// Method or Network: the axis that this one is a setting of.
constexpr Axis ownerOf(Axis axis) {
    return axis < Axis::Network ? Axis::Method : Axis::Network;
}

/// One value of an axis.
struct Level {
    /// As views name it.
    std::string id;
    /// Clear without the axis's name: "d = 32".
    std::string title;
    /// Set on axes of numbers.
    std::optional<double> number;
    /// Of networks: what its versions are all called, without what tells them apart in the title.
    std::string name;
};

/// Nothing where the axis does not apply, as a dimension does not to a heuristic.
std::optional<std::string> levelId(Axis axis, const Axes& axes);
/// For an axis that applies.
Level levelOf(Axis axis, const Axes& axes);
/// Levels are listed by this, and then as they first appear.
double rankOfLevel(Axis axis, const Axes& axes);

/// Whether the dimension is the method's default, or not for the user to choose.
bool hasOwnDimension(const Axes& axes);

/// The metric that stands for the result where none is named: the AUC, or macro-F1 where there is none.
std::string headlineMetric(const Axes& axes);

/// Null for a file of vectors, even one that is named like a method.
const Descriptor* builtInMethod(const Axes& axes);

} // namespace edgewise
