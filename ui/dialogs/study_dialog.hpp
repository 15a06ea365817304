// Setting up a study: its networks and those that are missing, the figures to make, and what they will cost.
#pragma once

#include "models/study_planner.hpp"

#include <QDialog>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QLabel;

namespace edgewise::ui {

class StudyDialog : public QDialog {
public:
    /// Offers the built-in studies and the project's last one. `opened` is one from a file, and comes first.
    StudyDialog(QWidget* parent, Workspace& workspace, RunController& runner, const std::optional<Study>& opened = {});

protected:
    bool focusNextPrevChild(bool next) override;

private:
    struct FigureLine {
        QCheckBox* tick = nullptr;
        QLabel* title = nullptr;
        QLabel* cost = nullptr;
    };

    void offer(const Study& study, const QString& title);
    void offerLastRun(Workspace& workspace, bool choose);
    void showStudy(const Study& study);
    void showNetworks();
    void showForecast();

    Workspace& workspace_;
    RunController& runner_;
    StudyPlanner planner_;
    std::vector<Study> studies_;
    QComboBox* chooser_;
    QLabel* description_;
    QBoxLayout* networks_;
    QBoxLayout* figures_;
    std::vector<FigureLine> lines_;
    QLabel* total_;
    QPushButton* run_;
    Tasks disk_;
};

} // namespace edgewise::ui
