#include "charts/plot_content.hpp"

#include "analysis/standings.hpp"
#include "analysis/strata.hpp"
#include "charts/colours.hpp"
#include "common/strings.hpp"
#include "common/theme.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace edgewise::ui {
namespace {

/// The variants of a method share its colour. They differ in their dashes, as do methods whose colours are close.
class Pens {
public:
    QPen next(const std::string& method) {
        constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
        const QColor colour = method.empty() ? seriesColour(used_.size()) : methodColour(method);
        const auto isClose = [&](const QColor& other) {
            return std::hypot(colour.red() - other.red(), colour.green() - other.green(),
                              colour.blue() - other.blue()) < 45;
        };
        const auto use = static_cast<std::size_t>(std::ranges::count_if(used_, isClose));
        used_.push_back(colour);
        return {colour, 1.7, dashes[use % dashes.size()], Qt::FlatCap, Qt::BevelJoin};
    }

private:
    std::vector<QColor> used_;
};

Trace guide(QPolygonF line) {
    Trace trace;
    trace.pen = QPen(theme().muted, 1, Qt::DashLine);
    trace.line = std::move(line);
    return trace;
}

/// Leaves room for markers that lie at its ends.
ValueAxis padded(const ValueAxis& axis) {
    return axis.part(-0.03, 1.03);
}

Marker markerOf(const Pivot& pivot, CellIndex index, double x) {
    const PivotPanel& panel = pivot.panels[index.panel];
    const Cell& cell = pivot.cell(index);
    const double value = cell.reading->value;
    const double spread = pivot.view.chart != Chart::TradeOff ? cell.reading->spread.value_or(0) : 0;
    return {index,
            {x, panel.shown(value)},
            panel.shown(value - spread),
            panel.shown(value + spread),
            qt(cell.marks()),
            !cell.comparable};
}

ValueAxis columnAxis(const Pivot& pivot) {
    const auto& columns = pivot.columns;
    const bool numbers = columns.size() > 1 && std::all_of(columns.begin(), columns.end(), [](const Heading& column) {
                             return column.number && column.variant.empty();
                         });
    ValueAxis axis;
    axis.title = pivot.columnAxis ? qt(nameOf(*pivot.columnAxis).title) : "";
    if (showsStrata(pivot.view.chart)) {
        axis.title = pivot.view.chart == Chart::ByDegree ? QObject::tr("Lesser degree of the ends")
                                                         : QObject::tr("Distance of the ends");
    }
    for (const Heading& column : columns) {
        axis.named.push_back(numbers ? AxisTick{*column.number, QString::number(*column.number)}
                                     : AxisTick{static_cast<double>(axis.named.size()), qt(column.label())});
    }
    axis.lowest = axis.named.front().value - (numbers ? 0 : 0.4);
    axis.highest = axis.named.back().value + (numbers ? 0 : 0.4);
    axis.logarithmic = numbers && axis.lowest > 0 && (axis.highest / axis.lowest >= 8 || showsStrata(pivot.view.chart));
    return padded(axis);
}

void addLines(PlotContent& content, const Pivot& pivot) {
    const ValueAxis x = columnAxis(pivot);
    const std::vector<ValueAxis> ys = axesOf(pivot, Reach::Spreads);
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        content.panels[panel].x = x;
        content.panels[panel].y = padded(ys[panel]);
        for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
            // A line is not drawn across a column that has no value.
            bool joined = false;
            for (std::size_t column = 0; column < pivot.columns.size(); ++column) {
                auto& traces = content.panels[panel].traces;
                const bool present = pivot.cell({row, column, panel}).reading.has_value();
                if (present && !joined) {
                    traces.push_back({.key = row, .pen = content.legend[row].pen});
                }
                if (present) {
                    traces.back().markers.push_back(markerOf(pivot, {row, column, panel}, x.named[column].value));
                    traces.back().line << traces.back().markers.back().at;
                }
                joined = present;
            }
        }
    }
}

void addTradeOff(PlotContent& content, const Pivot& pivot) {
    std::vector<double> times;
    times.reserve(pivot.cells.size());
    for (const Cell& cell : pivot.cells) {
        times.push_back(cell.seconds.value_or(0));
    }
    ValueAxis x = padded(axisAround(times, true));
    x.title = QObject::tr("Time per repeat, log scale");
    x.unit = "s";
    const std::vector<ValueAxis> ys = axesOf(pivot, Reach::Values);
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        const auto markerFor = [&](std::size_t row) {
            return markerOf(pivot, {row, 0, panel}, pivot.cell({row, 0, panel}).seconds.value_or(0));
        };
        const std::vector<std::size_t> front = paretoFront(pivot, panel);
        QPolygonF steps;
        for (const std::size_t row : front) {
            const QPointF at = markerFor(row).at;
            steps << QPointF(at.x(), steps.isEmpty() ? at.y() : steps.back().y()) << at;
        }
        if (!steps.isEmpty()) {
            steps << QPointF(x.highest, steps.back().y());
        }
        PlotPanel& plot = content.panels[panel];
        plot = {plot.title, x, padded(ys[panel]), {guide(steps)}};
        // Labels are placed in this order, so those of the front get room first.
        std::vector<std::size_t> rows(pivot.rows.size());
        std::iota(rows.begin(), rows.end(), 0);
        std::stable_partition(rows.begin(), rows.end(),
                              [&](std::size_t row) { return std::count(front.begin(), front.end(), row) > 0; });
        for (const std::size_t row : rows) {
            if (pivot.cell({row, 0, panel}).reading) {
                Marker marker = markerFor(row);
                const Heading& heading = pivot.rows[row];
                const bool alone = std::ranges::count(pivot.rows, heading.title, &Heading::title) == 1;
                marker.label.prepend(qt(alone ? heading.title : heading.label()));
                plot.traces.push_back({.key = row, .pen = content.legend[row].pen, .markers = {marker}});
            }
        }
    }
}

void addCurves(PlotContent& content, const ViewData& data) {
    const Pivot& pivot = data.pivot;
    const bool roc = data.view.chart == Chart::Roc;
    for (PlotPanel& plot : content.panels) {
        plot.x = plot.y = ValueAxis().part(-0.01, 1.01);
        plot.x.title = roc ? QObject::tr("False positive rate") : QObject::tr("Recall");
        plot.y.title = roc ? QObject::tr("True positive rate") : QObject::tr("Precision");
        plot.traces.assign(roc ? 1 : 0, guide(QList<QPointF>{{0, 0}, {1, 1}}));
    }
    Pens pens;
    std::vector<double> areas;
    for (std::size_t pair = 0; pair < pivot.rows.size() * pivot.columns.size(); ++pair) {
        const std::size_t key = content.legend.size();
        for (CellIndex index = pivot.indexAt(pair); index.panel < pivot.panels.size(); ++index.panel) {
            const auto& reading = pivot.cell(index).reading;
            if (!reading || data.curves[pivot.offset(index)].empty()) {
                continue;
            }
            if (key == content.legend.size()) {
                const Heading& row = pivot.rows[index.row];
                const Heading& column = pivot.columns[index.column];
                QStringList names{qt(row.label()),
                                  pivot.columns.size() > 1 || row.title.empty() ? qt(column.label()) : ""};
                names.removeAll("");
                const bool alone = pivot.panels.size() == 1;
                content.legend.push_back({names.join(", "),
                                          alone ? fixed(reading->value, 3) + qt(pivot.cell(index).marks()) : "",
                                          pens.next(row.id + column.id), index});
                areas.push_back(
                    alone && data.view.order == Order::Catalogue && pivot.cell(index).comparable ? reading->value : 0);
            }
            Trace& trace = content.panels[index.panel].traces.emplace_back();
            trace = {.key = key, .pen = content.legend[key].pen, .cell = index};
            for (const CurvePoint point : data.curves[pivot.offset(index)]) {
                trace.line << QPointF(point.x, point.y);
            }
        }
    }
    content.order.resize(areas.size());
    std::iota(content.order.begin(), content.order.end(), 0);
    std::stable_sort(content.order.begin(), content.order.end(),
                     [&](std::size_t a, std::size_t b) { return areas[a] > areas[b]; });
}

} // namespace

PlotContent plotContent(const ViewData& data) {
    const Pivot& pivot = data.pivot;
    PlotContent content;
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        content.panels.emplace_back().title = qt(pivot.panelTitle(panel));
    }
    if (showsCurves(data.view.chart)) {
        addCurves(content, data);
        return content;
    }
    Pens pens;
    for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
        content.legend.push_back({qt(data.grid.rows[row].front().text), {}, pens.next(pivot.rows[row].id), {row}});
        content.order.push_back(row);
    }
    (data.view.chart == Chart::TradeOff ? addTradeOff : addLines)(content, pivot);
    return content;
}

} // namespace edgewise::ui
