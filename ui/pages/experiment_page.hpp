// Setting up an experiment. Each control changes only its own part, so what no control shows stays as it was opened.
#pragma once

#include "experiment/catalogue.hpp"
#include "models/experiment_fields.hpp"
#include "models/run_controller.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace edgewise::ui {

class ParameterForm;
class TickList;

class ExperimentPage : public QWidget {
    Q_OBJECT

public:
    ExperimentPage(Workspace& workspace, Planner& planner, RunController& runner);

signals:
    void networksWanted();
    void openWanted();
    void saveWanted();

private:
    QLayout* makeAxis(const QString& title, ComponentKind kind, std::vector<std::string> Experiment::* axis);
    /// Shown only while the experiment passes the test.
    QWidget* shownIf(bool (*applies)(const Experiment&), QLayout* content);
    QLayout* makeTuning();
    QLayout* makePresets();
    QWidget* makeForm(FieldGroup group);
    QPushButton* makeMoreSettings();
    void takeField(const std::string& id, const std::string& text);
    void showExperiment();
    void showNetworks();
    void showForecast();

    Workspace& workspace_;
    Planner& planner_;
    RunController& runner_;
    TickList* networks_;
    QLabel* forecast_;
    QLabel* refusal_;
    QPushButton* place_;
    QPushButton* run_;
    /// Each makes one control show the experiment.
    std::vector<std::function<void()>> refreshers_;
    /// By field.
    std::map<std::string, QString> typingErrors_;
};

} // namespace edgewise::ui
