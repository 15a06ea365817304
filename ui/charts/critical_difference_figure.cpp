// Demšar's diagram: the rows on an axis of mean ranks, with a bar under each group that the tests do not tell apart.
#include "analysis/rank_test.hpp"
#include "charts/comparison_figure.hpp"
#include "common/strings.hpp"
#include "common/theme.hpp"

#include <algorithm>
#include <cmath>

namespace edgewise::ui {
namespace {

constexpr int axisTop = 66;
constexpr int barStep = 9;
constexpr int rankWidth = 44;

struct Diagram {
    std::size_t panel = 0;
    /// One that every ranked row has a value in. Its cells stand for the rows.
    std::size_t column = 0;
    RankTest test;
    /// Of each group. Those that do not overlap share one.
    std::vector<int> levels;
    QRect rect;

    /// The entries that are named on the left.
    [[nodiscard]] std::size_t half() const { return (test.ranking.size() + 1) / 2; }
    [[nodiscard]] int namesTop() const {
        return axisTop + 16 + (levels.empty() ? 0 : std::ranges::max(levels) + 1) * barStep;
    }
};

std::vector<int> levelsOf(const RankTest& test) {
    std::vector<int> levels;
    std::vector<double> ends;
    const double clearance = 0.03 * static_cast<double>(test.ranking.size());
    for (const RankGroup& group : test.groups) {
        const auto level = std::ranges::find_if(
                               ends, [&](double end) { return end + clearance < test.ranking[group.first].meanRank; }) -
                           ends.begin();
        ends.resize(std::max<std::size_t>(ends.size(), level + 1));
        ends[level] = test.ranking[group.last].meanRank;
        levels.push_back(static_cast<int>(level));
    }
    return levels;
}

class CriticalDifferenceFigure : public ComparisonFigure {
public:
    explicit CriticalDifferenceFigure(const ViewDataPointer& data) : ComparisonFigure(data) {
        for (std::size_t panel = 0; panel < pivot().panels.size(); ++panel) {
            Diagram diagram;
            diagram.panel = panel;
            diagram.test = rankTestOf(pivot(), panel);
            if (!diagram.test.ranking.empty()) {
                while (!pivot().cell({diagram.test.ranking.front().row, diagram.column, panel}).reading) {
                    ++diagram.column;
                }
                diagram.levels = levelsOf(diagram.test);
                diagrams_.push_back(std::move(diagram));
            }
        }
    }

    QSize arrange(QSize available) override {
        nameWidth_ = nameWidth(available, 0.24);
        const int width = std::max(available.width(), 2 * (nameWidth_ + rankWidth) + 220);
        int fixedHeight = 0;
        int lines = 0;
        for (const Diagram& diagram : diagrams_) {
            fixedHeight += diagram.namesTop() + 8;
            lines += static_cast<int>(diagram.half());
        }
        rowHeight_ = available.height() == 0 ? 20 : std::clamp((available.height() - fixedHeight) / lines, 18, 40);
        spots_.clear();
        int top = 0;
        for (Diagram& diagram : diagrams_) {
            diagram.rect = {0, top, width, diagram.namesTop() + static_cast<int>(diagram.half()) * rowHeight_ + 8};
            const auto& ranking = diagram.test.ranking;
            for (std::size_t place = 0; place < ranking.size(); ++place) {
                const bool left = place < diagram.half();
                const auto line = static_cast<int>(left ? place : ranking.size() - 1 - place);
                spots_[cellOf(diagram, place)] = {left ? 0 : width - nameWidth_ - rankWidth,
                                                  top + diagram.namesTop() + line * rowHeight_, nameWidth_ + rankWidth,
                                                  rowHeight_};
            }
            top += diagram.rect.height();
        }
        return {width, top};
    }

    void paint(QPainter& painter, const QRect& visible, const Highlights& highlights) const override {
        painter.setRenderHint(QPainter::Antialiasing);
        for (const Diagram& diagram : diagrams_) {
            if (!diagram.rect.intersects(visible)) {
                continue;
            }
            paintAxis(painter, diagram);
            const auto& ranking = diagram.test.ranking;
            for (std::size_t place = 0; place < ranking.size(); ++place) {
                paintEntry(painter, diagram, place, highlights.selected.contains(cellOf(diagram, place)));
            }
            painter.setPen(QPen(theme().text, 4, Qt::SolidLine, Qt::RoundCap));
            for (std::size_t group = 0; group < diagram.levels.size(); ++group) {
                const auto [first, last] = diagram.test.groups[group];
                const double y = diagram.rect.top() + axisTop + 16 + diagram.levels[group] * barStep;
                painter.drawLine(
                    QLineF(xOf(diagram, ranking[first].meanRank) - 4, y, xOf(diagram, ranking[last].meanRank) + 4, y));
            }
        }
    }

    [[nodiscard]] QString tipAt(QPoint point, const QRect& visible) const override {
        const auto index = cellAt(point, visible);
        if (!index) {
            return {};
        }
        const RankTest& test = std::ranges::find(diagrams_, index->panel, &Diagram::panel)->test;
        const auto entry = std::ranges::find(test.ranking, index->row, &RankedRow::row);
        QString tip =
            QObject::tr("%1\nMean rank %2").arg(qt(pivot().rows[index->row].label()), fixed(entry->meanRank, 4));
        if (test.friedman && entry != test.ranking.begin()) {
            tip += QObject::tr("\nAgainst %1: %2, adjusted")
                       .arg(qt(pivot().rows[test.ranking.front().row].label()), qt(pText(entry->p.front())));
        }
        return tip;
    }

private:
    static CellIndex cellOf(const Diagram& diagram, std::size_t place) {
        return {diagram.test.ranking[place].row, diagram.column, diagram.panel};
    }

    [[nodiscard]] double xOf(const Diagram& diagram, double rank) const {
        const double side = nameWidth_ + rankWidth + 12;
        return std::lerp(side, diagram.rect.width() - side,
                         (rank - 1) / static_cast<double>(diagram.test.ranking.size() - 1));
    }

    void paintAxis(QPainter& painter, const Diagram& diagram) const {
        const QRectF rect = diagram.rect;
        writeTitle(painter, rect.adjusted(0, 4, 0, 0), qt(pivot().panelTitle(diagram.panel)));
        painter.setPen(theme().muted);
        painter.setFont(scaledFont(0.92));
        write(painter, {0, rect.top() + 22, rect.width(), 18}, Qt::AlignHCenter,
              QObject::tr("Mean rank; 1 is best. %1.").arg(qt(diagram.test.verdict())));
        const auto count = static_cast<int>(diagram.test.ranking.size());
        const double y = rect.top() + axisTop;
        const auto every = static_cast<int>(std::ceil(24 / (xOf(diagram, 2) - xOf(diagram, 1))));
        painter.setFont(scaledFont(0.85));
        painter.drawLine(QLineF(xOf(diagram, 1), y, xOf(diagram, count), y));
        for (int rank = 1; rank <= count; rank += every) {
            const double x = xOf(diagram, rank);
            painter.drawLine(QLineF(x, y - 6, x, y));
            write(painter, {x - 15, y - 23, 30, 16}, Qt::AlignHCenter, QString::number(rank));
        }
    }

    void paintEntry(QPainter& painter, const Diagram& diagram, std::size_t place, bool chosen) const {
        const RankedRow& entry = diagram.test.ranking[place];
        const QRectF spot = cellRect(cellOf(diagram, place));
        const bool left = place < diagram.half();
        if (chosen) {
            painter.fillRect(spot, theme().accentSoft);
        }
        const QPointF onAxis(xOf(diagram, entry.meanRank), diagram.rect.top() + axisTop);
        const double y = spot.center().y();
        painter.setPen(QPen(colourOf(entry.row), chosen ? 3 : 1.7, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawPolyline(
            QPolygonF(QList<QPointF>{onAxis, {onAxis.x(), y}, {left ? spot.right() : spot.left(), y}}));
        painter.setPen(QPen(theme().surface, 1));
        painter.setBrush(colourOf(entry.row));
        painter.drawEllipse(onAxis, 4.5, 4.5);
        painter.setFont(nameFont());
        painter.setPen(theme().text);
        write(painter, spot.adjusted(left ? 0 : rankWidth, 0, left ? -rankWidth : 0, 0),
              left ? Qt::AlignRight : Qt::AlignLeft, qt(pivot().rows[entry.row].label()));
        painter.setPen(theme().muted);
        write(painter, spot.adjusted(left ? nameWidth_ : 0, 0, left ? 0 : -nameWidth_, 0), Qt::AlignHCenter,
              fixed(entry.meanRank, 2));
    }

    std::vector<Diagram> diagrams_;
    int nameWidth_ = 0;
    int rowHeight_ = 0;
};

} // namespace

std::shared_ptr<Figure> criticalDifferenceFigure(const ViewDataPointer& data) {
    return std::make_shared<CriticalDifferenceFigure>(data);
}

} // namespace edgewise::ui
