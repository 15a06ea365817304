// The settings of one chosen method: its preset, its parameters and, when the experiment tunes, its grid.
#pragma once

#include "experiment/experiment.hpp"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;

namespace edgewise::ui {

class ParameterForm;

class MethodSettings : public QWidget {
public:
    /// Of the experiment, only its dimensions and whether it tunes are read.
    MethodSettings(const Descriptor& method, MethodChoice choice, const Experiment& experiment,
                   std::function<void(const MethodChoice&)> onEdit);

    /// Back to the method's defaults.
    void reset();

private:
    void takeParameters(const Settings& parameters);
    void showPreset();
    void showGrid();

    Descriptor method_;
    MethodChoice choice_;
    bool tuning_;
    std::function<void(const MethodChoice&)> onEdit_;
    QComboBox* presets_;
    QLabel* presetExplanation_;
    QBoxLayout* grid_;
    ParameterForm* form_ = nullptr;
};

} // namespace edgewise::ui
