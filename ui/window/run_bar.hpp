// The strip under all pages: a run's progress and controls, and afterwards what came of it.
#pragma once

#include "models/run_controller.hpp"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QProgressBar;
class QPushButton;

namespace edgewise::ui {

class RunBar : public QFrame {
public:
    /// `resumeStudy` stands in for Run when the last run was a study.
    RunBar(RunController& runner, Continuation resumeStudy);

private:
    void showState();
    void showProgress();
    void showJobs();

    RunController& runner_;
    Continuation resumeStudy_;
    QLabel* count_;
    QProgressBar* bar_;
    QLabel* timeLeft_;
    QPushButton* pause_;
    QPushButton* leave_;
    QWidget* during_;
    QBoxLayout* afterwards_;
    QFrame* jobs_;
    QLabel* jobsHeading_;
    QLabel* jobNames_;
    QLabel* jobStates_;
};

} // namespace edgewise::ui
