// The drop-down list of tasks.
#pragma once

#include "models/workspace.hpp"

class QComboBox;

namespace edgewise::ui {

/// Choosing a task also takes its usual repeats, and unticks the methods that do not suit it.
QComboBox* taskChooser(Workspace& workspace);

/// Visible while the experiment has a typed network and no task that uses its types.
QWidget* typesNote(Workspace& workspace);

} // namespace edgewise::ui
