// The project's networks: adding, renaming, reading again and removing them.
#pragma once

#include "models/run_controller.hpp"

#include <QWidget>

#include <deque>

class QLabel;
class QListWidget;
class QPushButton;
class QStackedWidget;

namespace edgewise::ui {

class NetworkSummary;

class NetworksPage : public QWidget {
    Q_OBJECT

public:
    NetworksPage(Workspace& workspace, RunController& runner);

signals:
    void filesWanted();
    void folderWanted();
    void experimentWanted();

private:
    [[nodiscard]] DatasetPointer current() const;
    QLayout* makeAddButtons(bool prominent);
    void listNetworks();
    void showCurrent();
    void showOptions();
    void settleNextFile();
    void rename();
    void remove();

    Workspace& workspace_;
    RunController& runner_;
    QListWidget* list_;
    QLabel* name_;
    QLabel* loading_;
    NetworkSummary* summary_;
    QStackedWidget* states_;
    QPushButton* options_;
    QWidget* tools_;
    /// The first is on show.
    std::deque<NetworkSource> unsettled_;
};

} // namespace edgewise::ui
