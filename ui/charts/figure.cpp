#include "charts/figure.hpp"

#include "analysis/strata.hpp"
#include "charts/bars_figure.hpp"
#include "charts/comparison_figure.hpp"
#include "charts/heatmap_figure.hpp"
#include "charts/plot_figure.hpp"
#include "charts/table_figure.hpp"
#include "common/strings.hpp"
#include "models/result_table_model.hpp"
#include "support/text.hpp"

namespace edgewise::ui {
namespace {

QString exactValue(const PivotPanel& panel, const Cell& cell) {
    const Reading& reading = *cell.reading;
    const bool inSeconds = panel.quantity.kind == Quantity::Kind::Seconds && panel.combine != Combine::Rank;
    const auto exact = [&](double value) {
        return inSeconds ? QString::number(value, 'g', 5) + " s" : qt(panel.quantity.text(value, 6));
    };
    QString text = qt(panel.scale == Scale::Error ? panel.quantity.title : panel.valueTitle) + ' ';
    text += panel.combine == Combine::Rank ? qt(panel.text(reading.value, 4)) : exact(reading.value);
    if (reading.spread) {
        text += QStringLiteral(" ± ") +
                (panel.combine == Combine::Rank ? fixed(*reading.spread, 2) : exact(*reading.spread));
    }
    text += panel.combine == Combine::MostFrequent
                ? QObject::tr(" (%1 of %2)").arg(reading.agreeing).arg(reading.count)
                : " (" + qt(counted(cell.ok, cell.single ? "repeat" : "result")) + ')';
    return panel.scale == Scale::Error
               ? text + '\n' + qt(panel.valueTitle) + " = " + fixed(panel.shown(reading.value), 4)
               : text;
}

} // namespace

QString Figure::tipAt(QPoint point, const QRect& visible) const {
    const auto index = cellAt(point, visible);
    return index ? describe(*index) : QString();
}

QString Figure::describe(CellIndex index) const {
    const Cell& cell = pivot().cell(index);
    const PivotPanel& panel = pivot().panels[index.panel];
    QStringList lines{qt(pivot().label(index))};
    if (cell.reading) {
        lines << exactValue(panel, cell);
    } else if (cell.ok > 0 || cell.rows.empty()) {
        lines << (cell.rows.empty() ? QObject::tr("Not run")
                                    : QObject::tr("%1 is not defined here").arg(qt(panel.valueTitle)));
    }
    if (cell.partial) {
        lines << QObject::tr("‡ It lacks results that other cells have");
    }
    if (cell.raised) {
        lines << QObject::tr("† The train fraction had to be raised");
    }
    if (cell.pending > 0) {
        lines << QObject::tr("%1 to come").arg(qt(counted(cell.pending, "repeat")));
    }
    if (cell.trouble) {
        const ResultRow& row = pivot().table->rows[*cell.trouble];
        lines << QObject::tr("Repeat %1 %2: %3")
                     .arg(QString::number(row.axes.repeat + 1), statusText(row.status), qt(row.message));
    }
    return lines.join('\n').trimmed();
}

bool hasAxes(Chart chart) {
    return chart == Chart::Lines || chart == Chart::TradeOff || showsCurves(chart) || showsStrata(chart);
}

std::shared_ptr<Figure> makeFigure(const ViewDataPointer& data) {
    const Chart chart = data->view.chart;
    if (data->isEmpty() || chart == Chart::Results) {
        return nullptr;
    }
    if (hasAxes(chart)) {
        return std::make_shared<PlotFigure>(data);
    }
    if (chart == Chart::Ranking) {
        return rankingFigure(data);
    }
    if (showsTests(chart)) {
        return chart == Chart::Differences ? differencesFigure(data) : criticalDifferenceFigure(data);
    }
    const bool categorical =
        !data->pivot.panels.empty() && data->pivot.panels.front().quantity.kind == Quantity::Kind::Operator;
    if (chart == Chart::Heatmap || (chart == Chart::Bars && categorical)) {
        return std::make_shared<HeatmapFigure>(data);
    }
    return chart == Chart::Bars ? std::shared_ptr<Figure>(std::make_shared<BarsFigure>(data))
                                : std::make_shared<TableFigure>(data);
}

} // namespace edgewise::ui
