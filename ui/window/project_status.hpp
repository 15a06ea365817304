// The foot of the sidebar: the project's name, whether it is being saved, and what to do if it cannot be.
#pragma once

#include "window/documents.hpp"

#include <QWidget>

class QLabel;

namespace edgewise::ui {

class ProjectStatus : public QWidget {
    Q_OBJECT

public:
    /// The window's title is kept up to date too.
    ProjectStatus(QWidget* window, Workspace& workspace, Documents& documents);

private:
    void showState();

    QWidget* window_;
    Workspace& workspace_;
    QLabel* name_;
    QLabel* state_;
    QLabel* heading_;
    QLabel* cause_;
    QWidget* reopen_;
    QWidget* notice_ = nullptr;
};

} // namespace edgewise::ui
