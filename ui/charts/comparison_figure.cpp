#include "charts/comparison_figure.hpp"

#include "charts/colours.hpp"
#include "common/strings.hpp"
#include "common/theme.hpp"

#include <algorithm>

namespace edgewise::ui {

std::optional<CellIndex> ComparisonFigure::cellAt(QPoint point, const QRect& /*visible*/) const {
    const auto found = std::ranges::find_if(spots_, [&](const auto& spot) { return spot.second.contains(point); });
    return found == spots_.end() ? std::nullopt : std::optional(found->first);
}

QRect ComparisonFigure::cellRect(CellIndex index) const {
    return spots_.contains(index) ? spots_.at(index) : QRect();
}

std::optional<CellIndex> ComparisonFigure::step(CellIndex from, QPoint direction) const {
    const QPoint start = cellRect(from).center();
    std::optional<CellIndex> nearest;
    int least = 0;
    for (const auto& [index, rect] : spots_) {
        const QPoint way = rect.center() - start;
        const int ahead = QPoint::dotProduct(way, direction);
        const int detour = ahead + 4 * (way.manhattanLength() - ahead);
        if (ahead > 0 && (!nearest || detour < least)) {
            nearest = index;
            least = detour;
        }
    }
    return nearest;
}

QFont ComparisonFigure::nameFont() {
    return scaledFont(0.95);
}

void ComparisonFigure::write(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text) {
    painter.drawText(rect, int(alignment | Qt::AlignVCenter) | Qt::TextDontClip,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideMiddle, rect.width()));
}

void ComparisonFigure::writeTitle(QPainter& painter, const QRectF& rect, const QString& text) {
    painter.setPen(theme().text);
    painter.setFont(scaledFont(1, QFont::DemiBold));
    write(painter, {rect.topLeft(), QSizeF(rect.width(), 20)}, Qt::AlignLeft, text);
}

int ComparisonFigure::nameWidth(QSize available, double share) const {
    const QFontMetrics metrics(nameFont());
    int widest = 0;
    for (const Heading& row : pivot().rows) {
        widest = std::max(widest, metrics.horizontalAdvance(qt(row.label())) + 6);
    }
    return std::min(widest, available.height() == 0 ? 520 : std::max(120, qRound(share * available.width())));
}

QColor ComparisonFigure::colourOf(std::size_t row) const {
    const std::string& method = pivot().rows[row].id;
    return method.empty() ? seriesColour(row) : methodColour(method);
}

} // namespace edgewise::ui
