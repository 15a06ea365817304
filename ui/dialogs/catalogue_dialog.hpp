// The catalogue of public networks: downloading one, or pointing to a copy, and adding it to the project.
#pragma once

#include <string>

class QWidget;

namespace edgewise::ui {

class Workspace;

/// Starts at the network with this id, if one is given. Closing it cancels its downloads.
void showCatalogue(QWidget* parent, Workspace& workspace, const std::string& id = {});

} // namespace edgewise::ui
