// A view says which results to show and how. It holds no numbers, so it follows the project as results come in.
#pragma once

#include "support/key.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace edgewise {

enum class Chart {
    Heatmap,
    Bars,
    Lines,
    Table,
    TradeOff,
    Roc,
    PrecisionRecall,
    /// Each row's place in each column, joined by lines.
    Ranking,
    /// The columns of these two are the strata of the test edges.
    ByDegree,
    ByDistance,
    /// Paired tests of each row against one, and mean ranks over the columns with their tests.
    Differences,
    CriticalDifference,
    /// These three are fixed tables: one line per repeat, the networks' statistics, and published figures beside ours.
    Results,
    Networks,
    Published
};
enum class Combine { Mean, Deviation, Sum, Rank, MostFrequent, Difference };
/// Error is -log10(1 - value).
enum class Scale { Linear, Log, Error };
enum class Order { Catalogue, Name, BestFirst, WorstFirst };

template <typename Value>
struct Named {
    Value value;
    /// In files, so it never changes.
    std::string id;
    std::string title;
};

/// For each of the four enums above, in its order.
template <typename Value>
const std::vector<Named<Value>>& namesOf();

template <typename Value>
const Named<Value>& nameOf(Value value) {
    return namesOf<Value>()[static_cast<std::size_t>(value)];
}

/// A difference is the value at `to` less the value at `from`, which are two levels of one axis.
struct Contrast {
    std::string axis;
    std::string from;
    std::string to;

    bool operator==(const Contrast&) const = default;
};

/// The part of a plot that is on show, in shares of its full axes from the lower left corner.
struct PlotWindow {
    double left = 0;
    double bottom = 0;
    double right = 1;
    double top = 1;

    bool operator==(const PlotWindow&) const = default;
};

/// In a filter on the dimension: whichever is each method's default.
inline constexpr std::string_view ownDimension = "own";

/// An axis is named by its experiment key ("method", "network", "splitter", "train-fraction", "dimension", "tune",
/// "operator", "classifier", "seed" and so on), "grid" or "repeat". A level is named by its value in an experiment
/// file, and a network by the hex of its key.
struct View {
    /// Short, and unlike any other in the project.
    std::string name;
    /// Stands above the figure. May be empty.
    std::string title;
    Chart chart = Chart::Heatmap;

    /// Axes; each may be empty.
    std::string rows = "method";
    std::string columns = "network";
    std::string panels;
    /// The levels kept of each axis. A result that the axis does not apply to, as a dimension to a heuristic, is kept.
    std::map<std::string, std::vector<std::string>> filters;
    /// If any are given, only the results with these keys.
    std::vector<Key> only;

    /// Metric ids, or the other columns of the result table. Each further value gets panels of its own.
    std::vector<std::string> values{"auc"};
    Combine combine = Combine::Mean;
    /// Axes to combine over. Methods and networks are combined whenever they have no place above; on any other axis,
    /// results that differ get headings of their own unless it is listed here.
    std::vector<std::string> over;
    Contrast contrast;
    /// The label or method id of the row that the others are tested against. Empty: the best in each column.
    std::string reference;
    Scale scale = Scale::Linear;

    Order order = Order::Catalogue;
    /// The label of the column that the rows are ordered by. Empty: all columns.
    std::string orderColumn;
    double zoom = 1;
    PlotWindow window;

    bool operator==(const View&) const = default;
};

/// Each takes the place of the view with its name, or else comes last.
void mergeViews(std::vector<View>& views, const std::vector<View>& added);

/// What every project starts with.
std::vector<View> standardViews();

} // namespace edgewise
