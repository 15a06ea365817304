// One view of the results at a time, beside the details of its selected cells. It is kept fresh only while on show.
#pragma once

#include "models/run_controller.hpp"
#include "models/view_reader.hpp"

#include <QWidget>

class QLabel;
class QStackedWidget;

namespace edgewise::ui {

class CellDetails;
class Exporter;
class Figure;
class FigureView;
class FindingsPanel;
class ResultList;
class ViewControls;
class ViewTabs;

class ResultsPage : public QWidget {
    Q_OBJECT

public:
    ResultsPage(Workspace& workspace, RunController& runner);

    void showView(const std::string& name);
    void askToClear();
    void askToExport();
    /// Whether what is on show is the current view of the current results.
    [[nodiscard]] bool isFresh() const;

signals:
    void demoWanted();
    void experimentWanted();

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// Finds a cell again after the view or the table has changed.
    struct Anchor {
        Key row;
        /// Tells apart the cells that share a row.
        std::string label;
    };

    QWidget* makeCard();
    void connectParts();
    void refresh();
    void present(ViewDataPointer shown, std::shared_ptr<Figure> figure);
    void select(const std::vector<CellIndex>& cells);
    void showSelection();

    Workspace& workspace_;
    RunController& runner_;
    QStackedWidget* states_;
    FindingsPanel* findings_;
    ViewTabs* tabs_;
    ViewControls* controls_;
    QLabel* title_;
    QLabel* caption_;
    QLabel* nothing_;
    QWidget* zoom_ = nullptr;
    QStackedWidget* bodies_;
    FigureView* figure_;
    ResultList* list_;
    CellDetails* details_;
    Exporter* exporter_;
    ViewReader reader_;
    ViewDataPointer data_;
    /// What was last asked for.
    std::optional<View> requested_;
    TablePointer table_;
    std::vector<Anchor> anchors_;
};

} // namespace edgewise::ui
