// A forest plot for each column: every row's difference from the reference, with its confidence interval.
#include "analysis/differences.hpp"
#include "charts/comparison_figure.hpp"
#include "charts/value_axis.hpp"
#include "common/strings.hpp"
#include "common/theme.hpp"

#include <algorithm>

namespace edgewise::ui {
namespace {

constexpr int titleHeight = 24;
constexpr int axisHeight = 24;
constexpr int keyHeight = 20;
constexpr int narrowestPlot = 140;
constexpr int plotGap = 24;

struct Forest {
    std::size_t column = 0;
    std::size_t panel = 0;
    std::size_t reference = 0;
    /// By row.
    std::vector<Difference> differences;
    ValueAxis axis;
    QRect area;
    /// It is the first of its line, and has the rows' names to its left.
    bool named = false;
};

void paintDot(QPainter& painter, QPointF at, const QColor& colour, bool filled) {
    painter.setPen(QPen(colour, 1.6));
    painter.setBrush(filled ? colour : theme().surface);
    painter.drawEllipse(at, 4, 4);
}

void paintDiamond(QPainter& painter, QPointF at) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().text);
    painter.drawPolygon(QPolygonF(QList<QPointF>{{0, -6}, {6, 0}, {0, 6}, {-6, 0}}).translated(at));
}

class DifferencesFigure : public ComparisonFigure {
public:
    explicit DifferencesFigure(const ViewDataPointer& data) : ComparisonFigure(data) {
        for (std::size_t panel = 0; panel < pivot().panels.size(); ++panel) {
            for (std::size_t column = 0; column < pivot().columns.size(); ++column) {
                if (const auto reference = referenceRow(pivot(), column, panel)) {
                    forests_.push_back(forestOf({*reference, column, panel}));
                }
            }
        }
    }

    QSize arrange(QSize available) override {
        nameWidth_ = nameWidth(available, 0.3);
        const int room = std::max(available.width() - nameWidth_, narrowestPlot + plotGap);
        const auto count = static_cast<int>(forests_.size());
        const auto columns = static_cast<int>(pivot().columns.size());
        const int most = std::min(room / (narrowestPlot + plotGap), columns > 1 ? std::min(columns, count) : count);
        const int lines = (count + most - 1) / most;
        const int across = (count + lines - 1) / lines;
        const auto rows = static_cast<int>(pivot().rows.size());
        top_ = pivot().panels.size() > 1 && columns > 1 ? titleHeight + 16 : titleHeight;
        const int spare = (available.height() - keyHeight) / lines - top_ - axisHeight;
        rowHeight_ = available.height() == 0 ? 19 : std::clamp(spare / rows, 17, 36);
        const int lineHeight = top_ + rows * rowHeight_ + axisHeight;
        spots_.clear();
        for (int place = 0; place < count; ++place) {
            Forest& forest = forests_[place];
            forest.named = place % across == 0;
            forest.area = {nameWidth_ + place % across * (room / across) + plotGap / 2,
                           keyHeight + place / across * lineHeight + top_, room / across - plotGap, rows * rowHeight_};
            for (std::size_t row = 0; row < pivot().rows.size(); ++row) {
                if (const CellIndex index{row, forest.column, forest.panel}; !pivot().cell(index).rows.empty()) {
                    spots_[index] = rowRect(forest, row);
                }
            }
        }
        size_ = {nameWidth_ + room, lines * lineHeight + keyHeight};
        return size_;
    }

    void paint(QPainter& painter, const QRect& visible, const Highlights& highlights) const override {
        painter.setRenderHint(QPainter::Antialiasing);
        for (const Forest& forest : forests_) {
            if (!forest.area.marginsAdded({size_.width(), top_, plotGap, axisHeight}).intersects(visible)) {
                continue;
            }
            for (std::size_t row = 0; row < pivot().rows.size(); ++row) {
                const bool chosen = highlights.selected.contains({row, forest.column, forest.panel});
                if (chosen || row % 2 == 0) {
                    painter.fillRect(rowRect(forest, row), chosen ? theme().accentSoft : theme().window);
                }
            }
            paintFrame(painter, forest);
            for (std::size_t row = 0; row < pivot().rows.size(); ++row) {
                paintRow(painter, forest, row);
            }
        }
        paintKey(painter);
    }

    [[nodiscard]] QString tipAt(QPoint point, const QRect& visible) const override {
        const auto index = cellAt(point, visible);
        for (const Forest& forest : forests_) {
            if (index && forest.area.contains(point) && index->row != forest.reference &&
                pivot().cell(*index).reading) {
                return describe(*index) + QObject::tr("\nMinus %1: %2")
                                              .arg(qt(pivot().rows[forest.reference].label()),
                                                   qt(differenceText(forest.differences[index->row],
                                                                     pivot().panels[forest.panel].quantity)));
            }
        }
        return Figure::tipAt(point, visible);
    }

private:
    [[nodiscard]] Forest forestOf(CellIndex reference) const {
        Forest forest{.column = reference.column, .panel = reference.panel, .reference = reference.row};
        std::vector<double> reach{0};
        for (std::size_t row = 0; row < pivot().rows.size(); ++row) {
            const Difference& difference = forest.differences.emplace_back(
                differenceOf(*pivot().table, pivot().cell({row, forest.column, forest.panel}), pivot().cell(reference),
                             pivot().panels[forest.panel].quantity));
            reach.push_back(difference.test ? difference.test->low : difference.mean.value_or(0));
            reach.push_back(difference.test ? difference.test->high : 0);
        }
        const auto [lowest, highest] = std::ranges::minmax(reach);
        forest.axis = lowest < highest ? ValueAxis{.lowest = lowest, .highest = highest}.part(-0.07, 1.07)
                                       : ValueAxis{.lowest = -1, .highest = 1};
        return forest;
    }

    [[nodiscard]] QRect rowRect(const Forest& forest, std::size_t row) const {
        return {forest.area.left(), forest.area.top() + static_cast<int>(row) * rowHeight_, forest.area.width(),
                rowHeight_};
    }

    static double xOf(const Forest& forest, double value) {
        return forest.area.left() + forest.axis.share(value) * forest.area.width();
    }

    void paintFrame(QPainter& painter, const Forest& forest) const {
        const QRectF area = forest.area;
        const QRectF title(area.left() - 8, area.top() - titleHeight, area.width() + 16, titleHeight - 2);
        painter.setFont(scaledFont(0.85));
        painter.setPen(theme().muted);
        if (top_ > titleHeight) {
            write(painter, title.translated(0, -15), Qt::AlignHCenter, qt(pivot().panelTitle(forest.panel)));
        }
        for (const AxisTick& tick : forest.axis.ticks(forest.area.width() / 42)) {
            const double x = xOf(forest, tick.value);
            painter.fillRect(QRectF(x - 0.5, area.top(), 1, area.height() + 3),
                             tick.value == 0 ? theme().muted : theme().line);
            write(painter, {x - 40, area.bottom() + 3, 80, 16}, Qt::AlignHCenter, tick.label);
        }
        painter.setFont(scaledFont(0.95, QFont::DemiBold));
        painter.setPen(theme().text);
        write(painter, title, Qt::AlignHCenter,
              qt(top_ > titleHeight ? pivot().columns[forest.column].label()
                                    : pivot().columnLabel(forest.column, forest.panel)));
    }

    void paintRow(QPainter& painter, const Forest& forest, std::size_t row) const {
        const QRectF rect = rowRect(forest, row);
        const double y = rect.center().y();
        if (forest.named) {
            painter.setFont(nameFont());
            painter.setPen(theme().text);
            write(painter, {0, rect.top(), 1.0 * nameWidth_, rect.height()}, Qt::AlignLeft,
                  qt(pivot().rows[row].label()));
        }
        const Difference& difference = forest.differences[row];
        if (row == forest.reference) {
            paintDiamond(painter, {xOf(forest, 0), y});
        } else if (difference.mean) {
            if (difference.test) {
                painter.setPen(QPen(colourOf(row), 2, Qt::SolidLine, Qt::RoundCap));
                painter.drawLine(QLineF(xOf(forest, difference.test->low), y, xOf(forest, difference.test->high), y));
            }
            paintDot(painter, {xOf(forest, *difference.mean), y}, colourOf(row), difference.isSignificant());
        }
    }

    void paintKey(QPainter& painter) const {
        painter.setFont(scaledFont(0.85));
        QPointF at(8, keyHeight / 2.0);
        const auto explain = [&](const QString& text) {
            const double width = QFontMetricsF(painter.font()).horizontalAdvance(text) + 4;
            painter.setPen(theme().muted);
            write(painter, {at.x() + 10, at.y() - 8, width, 16}, Qt::AlignLeft, text);
            at.rx() += width + 30;
        };
        paintDiamond(painter, at);
        explain(pivot().view.reference.empty() ? QObject::tr("The best") : QObject::tr("The reference"));
        paintDot(painter, at, theme().muted, true);
        explain(QObject::tr("Differs from it (p < 0.05)"));
        paintDot(painter, at, theme().muted, false);
        explain(QObject::tr("Not shown to differ"));
    }

    std::vector<Forest> forests_;
    int nameWidth_ = 0;
    int top_ = 0;
    int rowHeight_ = 0;
    QSize size_;
};

} // namespace

std::shared_ptr<Figure> differencesFigure(const ViewDataPointer& data) {
    return std::make_shared<DifferencesFigure>(data);
}

} // namespace edgewise::ui
