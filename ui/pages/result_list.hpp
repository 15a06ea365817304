// Every repeat as a line of a table that can be sorted.
#pragma once

#include "models/result_table_model.hpp"

#include <QTableView>

namespace edgewise::ui {

/// Striped rows without a grid, of which one is selected.
void showAsList(QTableView& table);

class ResultList : public QTableView {
    Q_OBJECT

public:
    ResultList();

    void setPivot(PivotPointer pivot) { model_->setPivot(std::move(pivot)); }

signals:
    void picked(edgewise::Key row);

private:
    ResultTableModel* model_;
};

} // namespace edgewise::ui
