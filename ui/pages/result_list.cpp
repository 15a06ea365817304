#include "pages/result_list.hpp"

#include <QAction>
#include <QHeaderView>

#include <algorithm>

namespace edgewise::ui {

void showAsList(QTableView& table) {
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setAlternatingRowColors(true);
    table.setTabKeyNavigation(false);
    table.verticalHeader()->setDefaultSectionSize(26);
    table.horizontalHeader()->setHighlightSections(false);
}

ResultList::ResultList() : model_(new ResultTableModel) {
    model_->setParent(this);
    setObjectName("Table");
    setAccessibleName(tr("Table of results"));
    setModel(model_);
    showAsList(*this);
    setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    verticalHeader()->hide();
    QHeaderView* header = horizontalHeader();
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    const auto fitColumns = [this, header] {
        for (int section = 0; section < header->count(); ++section) {
            header->resizeSection(section, std::max(header->sectionSizeHint(section), model_->textWidth(section) + 28));
        }
    };
    connect(model_, &QAbstractItemModel::modelReset, this, fitColumns);
    connect(model_, &QAbstractItemModel::layoutChanged, this, fitColumns);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!rows.isEmpty()) {
            emit picked(model_->keyAt(rows.front().top()));
        }
    });
    // A header cannot take the focus, so this is how the keyboard sorts.
    QAction* sort = addAction(tr("Sort by this column"), Qt::Key_S, [this, header] {
        const bool descending = header->sortIndicatorOrder() == Qt::DescendingOrder;
        sortByColumn(currentIndex().column(), descending ? Qt::AscendingOrder : Qt::DescendingOrder);
    });
    sort->setShortcutContext(Qt::WidgetShortcut);
}

} // namespace edgewise::ui
