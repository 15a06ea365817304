// The neighbourhood of a predicted link: its two ends, the paths between them, and their other neighbours.
#pragma once

#include "graph/network.hpp"

#include <QWidget>

#include <array>

namespace edgewise::ui {

class EvidenceDrawing : public QWidget {
public:
    EvidenceDrawing();

    void showPair(const Network& network, Pair pair);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct End {
        QString name;
        /// Its neighbours that are on no path shown.
        int others = 0;
    };

    std::array<End, 2> ends_;
    /// The one or two nodes between the ends.
    std::vector<QStringList> paths_;
    std::size_t sharedNotShown_ = 0;
};

} // namespace edgewise::ui
