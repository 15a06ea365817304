#include "models/view_data.hpp"

#include "analysis/fixed_grids.hpp"
#include "analysis/mean_curve.hpp"
#include "analysis/pivot_grid.hpp"
#include "analysis/strata.hpp"

#include <algorithm>

namespace edgewise::ui {
namespace {

/// More could not be told apart, and would take long to read.
constexpr std::size_t mostCurves = 1000;
constexpr std::size_t mostResultsBehindCurves = 20'000;
constexpr std::size_t mostResultsListed = 2000;

std::vector<Curve> curvesOf(const Pivot& pivot, const Project& project, const RunContext& context) {
    std::vector<Curve> means;
    means.reserve(pivot.cells.size());
    for (const Cell& cell : pivot.cells) {
        std::vector<Curve> repeats;
        for (const std::size_t place : cell.rows) {
            context.progress(0);
            const ResultRow& row = pivot.table->rows[place];
            if (auto stored = row.status == Status::Ok ? project.curves(row.key) : std::nullopt) {
                repeats.push_back(std::move(pivot.view.chart == Chart::Roc ? stored->roc : stored->precisionRecall));
            }
        }
        means.push_back(thinned(meanCurve(repeats), pivot.panels.size() > 1 ? 100 : 500));
    }
    return means;
}

/// Empty if the chart can show the pivot.
std::string objectionTo(const Pivot& pivot) {
    std::size_t filled = 0;
    std::size_t results = 0;
    for (const Cell& cell : pivot.cells) {
        filled += cell.ok > 0 ? 1 : 0;
        results += cell.ok;
    }
    const Chart chart = pivot.view.chart;
    const bool plots = chart == Chart::Lines || chart == Chart::TradeOff || chart == Chart::Ranking ||
                       showsTests(chart) || showsStrata(chart);
    if (plots && std::any_of(pivot.panels.begin(), pivot.panels.end(),
                             [](const PivotPanel& panel) { return panel.quantity.kind == Quantity::Kind::Operator; })) {
        return "The chosen operator is not a number. Show it as a heatmap or a table.";
    }
    if (showsCurves(chart) && results > 0 &&
        shownValues(*pivot.table, {.filters = pivot.view.filters, .only = pivot.view.only}) != View().values) {
        return "Node classification has no curves. Select a cell of the heatmap to see its classes.";
    }
    if (showsCurves(chart) ? filled > mostCurves || results > mostResultsBehindCurves
                           : plots && filled > 10 * mostCurves) {
        return "There is too much here to draw. Filter the results.";
    }
    return {};
}

} // namespace

bool showsCurves(Chart chart) {
    return chart == Chart::Roc || chart == Chart::PrecisionRecall;
}

bool showsPivot(Chart chart) {
    return chart != Chart::Results && chart != Chart::Networks && chart != Chart::Published;
}

ViewDataPointer viewData(const ViewSources& sources, const View& view, const RunContext& context) {
    ViewData data;
    data.view = view;
    if (view.chart == Chart::Results) {
        View byMethod;
        byMethod.chart = Chart::Results;
        byMethod.filters = view.filters;
        byMethod.only = view.only;
        data.pivot = pivot(sources.table, byMethod);
        data.grid = resultsGrid(data.pivot, mostResultsListed);
    } else if (view.chart == Chart::Networks) {
        data.grid = networksGrid(sources.inputs, view, context);
    } else if (view.chart == Chart::Published) {
        data.grid = publishedGrid(*sources.table, sources.inputs, view);
    } else {
        data.pivot = pivot(sources.table, view);
        data.grid.caption = objectionTo(data.pivot);
        if (data.grid.caption.empty()) {
            data.grid = gridOf(data.pivot);
        }
        if (showsCurves(view.chart) && !data.isEmpty()) {
            data.curves = curvesOf(data.pivot, *sources.project(), context);
        }
    }
    return shareLarge(std::move(data));
}

View overlayOf(const Pivot& pivot, const std::vector<CellIndex>& cells, Chart chart) {
    View overlay;
    overlay.chart = chart;
    overlay.rows = isPlaced(pivot.view, "method") ? "method" : (isPlaced(pivot.view, "family") ? "family" : "");
    overlay.panels = isPlaced(pivot.view, "repeat") ? "repeat" : "";
    overlay.columns = isPlaced(pivot.view, "network") ? "network" : "";
    overlay.over = pivot.view.over;
    for (const CellIndex index : cells) {
        for (const std::size_t row : pivot.cell(index).rows) {
            overlay.only.push_back(pivot.table->rows[row].key);
        }
    }
    return overlay;
}

} // namespace edgewise::ui
