#include "analysis/ready_made.hpp"

#include "experiment/typed_tasks.hpp"

#include <algorithm>

namespace edgewise {

bool mayHaveSeenTestEdges(const Axes& axes) {
    return axes.family == readyMadeFamily && axes.splitter != givenSplitter && axes.protocol != hneProtocol &&
           (axes.task == linkPredictionTask || axes.task == typedLinkTask);
}

bool mayHaveSeenTestEdges(const Pivot& pivot, CellIndex index) {
    return std::ranges::any_of(pivot.cell(index).rows,
                               [&](std::size_t row) { return mayHaveSeenTestEdges(pivot.table->rows[row].axes); });
}

} // namespace edgewise
