#pragma once

class QWidget;

namespace edgewise::ui {

class RunController;

/// Chooses where jobs run. Each change takes effect at once, for the next run.
void showClusterDialog(QWidget* parent, RunController& runner);

} // namespace edgewise::ui
