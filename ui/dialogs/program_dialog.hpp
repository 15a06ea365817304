// The user's own programs in the window: registering and trying one, agreeing to its command, and reading its log.
#pragma once

#include "experiment/experiment.hpp"
#include "experiment/result.hpp"

#include <QString>

class QWidget;

namespace edgewise::ui {

/// `method` has no program if it is new. `taken` are the names of the user's other methods.
void editOwnMethod(QWidget* parent, const MethodChoice& method, const std::vector<std::string>& taken,
                   const std::function<void(const MethodChoice&)>& then);

/// Shows every character of the commands. Enter does not agree.
void askToRunCommands(QWidget* parent, const QString& commands, const std::function<void()>& then);

/// What the program printed for each of these rows.
void showLogs(QWidget* parent, const std::vector<ResultRow>& rows);

} // namespace edgewise::ui
