#include "models/view_edits.hpp"

#include <algorithm>
#include <utility>

namespace edgewise::ui {

std::vector<Axis> variedAxes(const ResultTable& table) {
    std::vector<Axis> axes;
    for (const AxisName& name : axisNames()) {
        if (table.levels[name.axis].size() > 1) {
            axes.push_back(name.axis);
        }
    }
    return axes;
}

void setChart(View& view, Chart chart) {
    const bool inCells = chart == Chart::Heatmap || chart == Chart::Table || chart == Chart::Lines || showsTests(chart);
    if (chart != Chart::Ranking && (inCells ? view.panels : view.columns) == "network" &&
        (inCells ? view.columns : view.panels).empty()) {
        view.columns.swap(view.panels);
    }
    view.chart = chart;
    view.window = {};
}

void placeAxis(View& view, std::string View::* place, const std::string& axis) {
    for (const auto other : {&View::rows, &View::columns, &View::panels}) {
        if (other != place && !axis.empty() && view.*other == axis) {
            view.*other = view.*place;
        }
    }
    view.*place = axis;
    std::erase(view.over, axis);
    if (view.filters.contains(axis) && view.filters.at(axis).size() == 1) {
        view.filters.erase(axis);
    }
    if (view.combine == Combine::Difference && view.contrast.axis == axis) {
        view.combine = Combine::Mean;
    }
}

void setContrastAxis(View& view, Axis axis, const ResultTable& table) {
    const std::string& id = nameOf(axis).id;
    view.contrast = {id, table.levels[axis].at(1).id, table.levels[axis].at(0).id};
    view.filters.erase(id);
    std::erase(view.over, id);
    for (std::string* place : {&view.rows, &view.columns, &view.panels}) {
        *place = *place == id ? "" : *place;
    }
}

void setCombine(View& view, Combine combine, const ResultTable& table) {
    if (std::exchange(view.combine, combine) == Combine::Difference && combine != Combine::Difference) {
        setCombinedAxes(view, std::vector(view.over), table); // gives the methods or networks their place back
    }
    const std::vector<Axis> varied = variedAxes(table);
    for (const Axis axis : {Axis::Tune, Axis::Splitter, Axis::Classifier, Axis::Operator, Axis::TrainFraction,
                            Axis::Negatives, Axis::Method, Axis::Network}) {
        if (combine == Combine::Difference && std::count(varied.begin(), varied.end(), axis) > 0) {
            setContrastAxis(view, axis, table);
            return;
        }
    }
}

void setCombinedAxes(View& view, const std::vector<std::string>& axes, const ResultTable& table) {
    view.over = axes;
    const auto combined = [&](const std::string& axis) { return std::count(axes.begin(), axes.end(), axis) > 0; };
    std::vector places{&view.rows, &view.columns, &view.panels};
    for (std::string* place : places) {
        *place = combined(*place) ? "" : *place;
    }
    std::erase(places, hasColumns(view.chart) ? nullptr : &view.columns);
    for (const Axis axis : {Axis::Method, Axis::Network}) {
        const std::string& id = nameOf(axis).id;
        std::erase(view.over, id);
        const auto free =
            std::find_if(places.begin(), places.end(), [](const std::string* place) { return place->empty(); });
        if (table.levels[axis].size() > 1 && !combined(id) && !isPlaced(view, id) && free != places.end()) {
            placeAxis(view,
                      *free == &view.rows ? &View::rows : (*free == &view.columns ? &View::columns : &View::panels),
                      id);
        }
    }
}

void sortByHeading(View& view, const std::string& column) {
    const bool again = view.orderColumn == column;
    view.order = again && view.order == Order::BestFirst
                     ? Order::WorstFirst
                     : (again && view.order == Order::WorstFirst ? Order::Catalogue : Order::BestFirst);
    view.orderColumn = view.order == Order::Catalogue ? "" : column;
}

} // namespace edgewise::ui
