// Exporting a network, its splits, its vectors and a result's scores, with the nodes' own names.
#pragma once

#include "models/workspace.hpp"

class QMenu;
class QWidget;

namespace edgewise::ui {

/// Replaces the menu's commands with the exports of this network.
void fillExportMenu(QMenu* menu, QWidget* parent, Workspace& workspace, const DatasetPointer& dataset);

void askToExportScores(QWidget* parent, Workspace& workspace, const ResultRow& row);

} // namespace edgewise::ui
