// Figures that compare the rows of a pivot: by their places, by paired tests, and by tests of their ranks.
#pragma once

#include "charts/figure.hpp"

namespace edgewise::ui {

/// Its cells lie wherever arrange() puts them, and the arrow keys go to the nearest.
class ComparisonFigure : public Figure {
public:
    using Figure::Figure;

    [[nodiscard]] std::optional<CellIndex> cellAt(QPoint point, const QRect& visible) const override;
    [[nodiscard]] QRect cellRect(CellIndex index) const override;
    [[nodiscard]] std::optional<CellIndex> step(CellIndex from, QPoint direction) const override;

protected:
    static QFont nameFont();
    /// Elided to the rectangle, and centred in its height.
    static void write(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text);
    /// In bold, in the top left corner of the rectangle.
    static void writeTitle(QPainter& painter, const QRectF& rect, const QString& text);

    /// Of the longest row label, but at most this share of the width unless the height is free, as on paper.
    [[nodiscard]] int nameWidth(QSize available, double share) const;
    [[nodiscard]] QColor colourOf(std::size_t row) const;

    std::map<CellIndex, QRect> spots_;
};

std::shared_ptr<Figure> rankingFigure(const ViewDataPointer& data);
std::shared_ptr<Figure> differencesFigure(const ViewDataPointer& data);
std::shared_ptr<Figure> criticalDifferenceFigure(const ViewDataPointer& data);

} // namespace edgewise::ui
