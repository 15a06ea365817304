#include "charts/evidence_drawing.hpp"

#include "common/strings.hpp"
#include "common/theme.hpp"
#include "prediction/evidence.hpp"
#include "support/text.hpp"

#include <QPainter>

#include <set>

namespace edgewise::ui {
namespace {

constexpr std::size_t mostShared = 6;
/// Paths of length three are added until there are so many paths.
constexpr std::size_t fewestPaths = 4;
constexpr int mostSpokes = 11;
constexpr double spokeLength = 30;
constexpr double lineHeight = 16;

void dot(QPainter& painter, QPointF at, double radius, const QColor& colour) {
    painter.setPen(QPen(theme().surface, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(at, radius, radius);
}

/// Centred on the point, over a patch that hides the lines behind it.
void write(QPainter& painter, QPointF at, double room, const QString& text, const QColor& colour) {
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(room));
    QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(shown) + 4, lineHeight - 2);
    box.moveCenter(at);
    box.moveLeft(std::clamp(box.left(), 0.0, std::max(0.0, painter.window().width() - box.width())));
    QColor patch = theme().surface;
    patch.setAlphaF(0.8F);
    painter.fillRect(box, patch);
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, shown);
}

} // namespace

EvidenceDrawing::EvidenceDrawing() {
    setObjectName("Neighbourhood");
    setAccessibleName(tr("The neighbourhood of the selected link"));
    setFixedHeight(262);
}

void EvidenceDrawing::showPair(const Network& network, Pair pair) {
    const auto name = [&](Node node) { return qt(printable(network.names[node])); };
    const std::vector<Node> shared = sharedNeighbours(network.graph, pair);
    paths_.clear();
    for (const Node node : std::span(shared).first(std::min(shared.size(), mostShared))) {
        paths_.push_back({name(node)});
    }
    sharedNotShown_ = shared.size() - paths_.size();
    std::array<std::set<Node>, 2> bridgeheads;
    for (const auto [x, y] : bridgesBetween(network.graph, pair, fewestPaths - std::min(fewestPaths, shared.size()))) {
        paths_.push_back({name(x), name(y)});
        bridgeheads[0].insert(x);
        bridgeheads[1].insert(y);
    }
    for (const int side : {0, 1}) {
        const Node end = side == 0 ? pair.u : pair.v;
        ends_[side] = {name(end),
                       static_cast<int>(network.graph.degree(end) - shared.size() - bridgeheads[side].size())};
    }
    QStringList lines;
    for (const QStringList& path : paths_) {
        lines << (QStringList{ends_[0].name} << path << ends_[1].name).join(" – ");
    }
    setAccessibleDescription(lines.join('\n'));
    update();
}

void EvidenceDrawing::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double level = height() - 58;
    const std::array<QPointF, 2> ends{QPointF(spokeLength + 10, level), QPointF(width() - spokeLength - 10, level)};
    const double spacing =
        std::min(44.0, (level - 16) / (static_cast<double>(paths_.size()) + (sharedNotShown_ > 0 ? 1.2 : 0.2)));
    const auto stop = [&](std::size_t path, qsizetype place) {
        const double along = paths_[path].size() == 1 ? 0.5 : 0.3 + 0.4 * static_cast<double>(place);
        return QPointF(std::lerp(ends[0].x(), ends[1].x(), along), level - spacing * (static_cast<double>(path) + 0.9));
    };

    QColor faint = theme().muted;
    faint.setAlphaF(0.55F);
    for (const int side : {0, 1}) {
        const int spokes = std::min(ends_[side].others, mostSpokes);
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const double angle = 0.21 * (spoke - (spokes - 1) / 2.0) - 0.45;
            const QPointF tip =
                ends[side] + spokeLength * QPointF((side == 0 ? -1 : 1) * std::cos(angle), std::sin(angle));
            painter.setPen(QPen(faint, 1));
            painter.drawLine(ends[side], tip);
            dot(painter, tip, 3.2, faint);
        }
    }
    for (std::size_t path = 0; path < paths_.size(); ++path) {
        painter.setPen(QPen(theme().muted, paths_[path].size() == 1 ? 1.2 : 0.7));
        painter.drawPolyline(QPolygonF({ends[0], stop(path, 0), stop(path, paths_[path].size() - 1), ends[1]}));
    }
    painter.setPen(QPen(theme().accentText, 2.5, Qt::DashLine));
    painter.drawLine(ends[0], ends[1]);

    painter.setFont(scaledFont(0.9));
    for (std::size_t path = 0; path < paths_.size(); ++path) {
        for (qsizetype place = 0; place < paths_[path].size(); ++place) {
            const bool direct = paths_[path].size() == 1;
            write(painter, stop(path, place) - QPointF(0, 12), width() * (direct ? 0.45 : 0.28), paths_[path][place],
                  theme().text);
            dot(painter, stop(path, place), direct ? 5.5 : 4.5, direct ? theme().text : theme().muted);
        }
    }
    if (sharedNotShown_ > 0 || paths_.empty()) {
        write(painter, {width() / 2.0, paths_.empty() ? level - 40 : lineHeight / 2}, width(),
              paths_.empty() ? tr("More than three steps apart") : tr("and %1 more").arg(qt(grouped(sharedNotShown_))),
              theme().muted);
    }
    for (const int side : {0, 1}) {
        dot(painter, ends[side], 9, theme().accentText);
        painter.setFont(scaledFont(1, QFont::DemiBold));
        write(painter, ends[side] + QPointF(0, 30), width() * 0.47, ends_[side].name, theme().text);
        painter.setFont(scaledFont(0.9));
        write(painter, ends[side] + QPointF(0, 30 + lineHeight), width() * 0.47,
              qt(counted(ends_[side].others, "other neighbour")), theme().muted);
    }
}

} // namespace edgewise::ui
