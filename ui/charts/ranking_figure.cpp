// A bump chart: each column lists the rows from the best down, and a ribbon follows each row from column to column.
#include "analysis/standings.hpp"
#include "charts/colours.hpp"
#include "charts/comparison_figure.hpp"
#include "common/strings.hpp"
#include "common/theme.hpp"

#include <QPainterPath>

#include <algorithm>

namespace edgewise::ui {
namespace {

constexpr int headerHeight = 24;
constexpr int titleHeight = 24;
constexpr int placeWidth = 24;
constexpr int pillWidth = 54;
constexpr int nameGap = 6;

class RankingFigure : public ComparisonFigure {
public:
    explicit RankingFigure(const ViewDataPointer& data) : ComparisonFigure(data) {
        for (std::size_t panel = 0; panel < pivot().panels.size(); ++panel) {
            for (std::size_t column = 0; column < pivot().columns.size(); ++column) {
                places_.push_back(placesIn(pivot(), column, panel));
            }
        }
    }

    QSize arrange(QSize available) override {
        const auto rows = static_cast<int>(pivot().rows.size());
        const auto columns = static_cast<int>(pivot().columns.size());
        const auto panels = static_cast<int>(pivot().panels.size());
        nameWidth_ = nameWidth(available, 0.22);
        const int side = placeWidth + nameWidth_ + nameGap + pillWidth / 2;
        columnStep_ = std::clamp((available.width() - 2 * side) / std::max(columns - 1, 1), 96, 320);
        const int width = 2 * side + columnStep_ * (columns - 1);
        left_ = std::max(0, available.width() - width) / 2 + side;
        top_ = headerHeight + (panels > 1 ? titleHeight : 0);
        rowHeight_ = available.height() == 0 ? 24 : std::clamp((available.height() / panels - top_) / rows, 19, 40);
        panelSize_ = {std::max(width, available.width()), top_ + rows * rowHeight_ + (panels > 1 ? 12 : 0)};
        placeCells();
        return {panelSize_.width(), panels * panelSize_.height()};
    }

    void paint(QPainter& painter, const QRect& visible, const Highlights& highlights) const override {
        painter.setRenderHint(QPainter::Antialiasing);
        std::set<std::size_t> chosen;
        for (const CellIndex index : highlights.selected) {
            chosen.insert(index.row);
        }
        for (std::size_t panel = 0; panel < pivot().panels.size(); ++panel) {
            if (const QRect rect = panelRect(panel); rect.intersects(visible)) {
                paintHeadings(painter, panel);
                for (const auto part : {&RankingFigure::paintRibbon, &RankingFigure::paintPills}) {
                    for (std::size_t row = 0; row < pivot().rows.size(); ++row) {
                        (this->*part)(painter, row, panel, !chosen.empty() && !chosen.contains(row));
                    }
                }
            }
        }
    }

    [[nodiscard]] QString tipAt(QPoint point, const QRect& visible) const override {
        const auto index = cellAt(point, visible);
        return index ? describe(*index) + QObject::tr("\nPlace %1").arg(placeOf(*index)) : QString();
    }

private:
    [[nodiscard]] std::size_t placeOf(CellIndex index) const {
        return places_[index.panel * pivot().columns.size() + index.column][index.row];
    }

    [[nodiscard]] QRect panelRect(std::size_t panel) const {
        return {QPoint(0, static_cast<int>(panel) * panelSize_.height()), panelSize_};
    }

    [[nodiscard]] int columnX(std::size_t column) const { return left_ + static_cast<int>(column) * columnStep_; }

    /// Rows that tie stand one under another.
    void placeCells() {
        spots_.clear();
        const int height = std::min(rowHeight_ - 2, 22);
        for (std::size_t list = 0; list < places_.size(); ++list) {
            const std::size_t column = list % pivot().columns.size();
            const std::size_t panel = list / pivot().columns.size();
            std::map<std::size_t, int> taken;
            for (std::size_t row = 0; row < pivot().rows.size(); ++row) {
                if (const std::size_t place = places_[list][row]; place > 0) {
                    const int slot = static_cast<int>(place) - 1 + taken[place]++;
                    spots_[{row, column, panel}] = {columnX(column) - pillWidth / 2,
                                                    panelRect(panel).top() + top_ + slot * rowHeight_ +
                                                        (rowHeight_ - height) / 2,
                                                    pillWidth, height};
                }
            }
        }
    }

    void paintHeadings(QPainter& painter, std::size_t panel) const {
        const QRect rect = panelRect(panel);
        if (top_ > headerHeight) {
            writeTitle(painter, rect, qt(pivot().panelTitle(panel)));
        }
        painter.setPen(theme().text);
        painter.setFont(scaledFont(0.95, QFont::DemiBold));
        for (std::size_t column = 0; column < pivot().columns.size(); ++column) {
            const double room = std::min(columnStep_ * 1.25, 2.0 * left_);
            write(painter, {columnX(column) - room / 2, 1.0 * rect.top() + top_ - headerHeight, room, headerHeight - 4},
                  Qt::AlignHCenter, qt(pivot().columns[column].label()));
        }
    }

    void paintRibbon(QPainter& painter, std::size_t row, std::size_t panel, bool pale) const {
        QColor colour = colourOf(row);
        colour.setAlpha(pale ? 40 : 190);
        painter.setPen(QPen(colour, std::min(rowHeight_ / 6.0, 4.5), Qt::SolidLine, Qt::FlatCap));
        painter.setBrush(Qt::NoBrush);
        for (std::size_t column = 1; column < pivot().columns.size(); ++column) {
            const QRectF before = cellRect({row, column - 1, panel});
            const QRectF after = cellRect({row, column, panel});
            if (!before.isEmpty() && !after.isEmpty()) {
                const double middle = (before.right() + after.left()) / 2;
                QPainterPath ribbon({before.right(), before.center().y()});
                ribbon.cubicTo(middle, before.center().y(), middle, after.center().y(), after.left(),
                               after.center().y());
                painter.drawPath(ribbon);
            }
        }
    }

    void paintPills(QPainter& painter, std::size_t row, std::size_t panel, bool pale) const {
        for (CellIndex index{row, 0, panel}; index.column < pivot().columns.size(); ++index.column) {
            const QRectF pill = cellRect(index);
            if (pill.isEmpty()) {
                continue;
            }
            const Cell& cell = pivot().cell(index);
            painter.setPen(Qt::NoPen);
            painter.setBrush(pale ? theme().sunken : colourOf(row));
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
            painter.setPen(pale ? theme().muted : inkOn(colourOf(row)));
            painter.setFont(scaledFont(0.88));
            write(painter, pill, Qt::AlignHCenter,
                  qt(pivot().panels[panel].text(cell.reading->value, 3) + cell.marks()));

            painter.setFont(nameFont());
            const auto name = [&](double placeLeft, double nameLeft, Qt::Alignment side) {
                painter.setPen(theme().muted);
                write(painter, {placeLeft, pill.top(), placeWidth, pill.height()}, Qt::AlignHCenter,
                      QString::number(placeOf(index)));
                painter.setPen(pale ? theme().muted : theme().text);
                write(painter, {nameLeft, pill.top(), 1.0 * nameWidth_, pill.height()}, side,
                      qt(pivot().rows[row].label()));
            };
            if (const double end = pill.left() - placeWidth - nameGap / 2.0; index.column == 0) {
                name(end, end - nameWidth_, Qt::AlignRight);
            }
            if (const double start = pill.right() + nameGap / 2.0;
                index.column > 0 && index.column + 1 == pivot().columns.size()) {
                name(start, start + placeWidth, Qt::AlignLeft);
            }
        }
    }

    /// For each column of each panel.
    std::vector<std::vector<std::size_t>> places_;
    int nameWidth_ = 0;
    int left_ = 0;
    int top_ = 0;
    int columnStep_ = 0;
    int rowHeight_ = 0;
    QSize panelSize_;
};

} // namespace

std::shared_ptr<Figure> rankingFigure(const ViewDataPointer& data) {
    return std::make_shared<RankingFigure>(data);
}

} // namespace edgewise::ui
