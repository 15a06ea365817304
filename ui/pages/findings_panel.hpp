// What the results say, in a few sentences that each lead to their view.
#pragma once

#include "analysis/findings.hpp"
#include "common/tasks.hpp"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace edgewise::ui {

class FindingsPanel : public QFrame {
    Q_OBJECT

public:
    FindingsPanel();

    /// Works them out in the background. The panel is hidden while there are none.
    void showTable(const TablePointer& table);
    [[nodiscard]] bool isFresh() const { return !tasks_.busy(); }

signals:
    void viewWanted(const edgewise::View& view);

private:
    void present(Findings findings);
    void unfold(bool open);

    QPushButton* toggle_;
    QLabel* scope_;
    QBoxLayout* lines_;
    QWidget* body_;
    TablePointer table_;
    Findings findings_;
    Tasks tasks_;
};

} // namespace edgewise::ui
