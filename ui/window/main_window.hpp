// The window: a list of pages, the pages, the run bar and the menus.
#pragma once

#include "window/documents.hpp"

#include <QMainWindow>

class QListWidget;

namespace edgewise::ui {

class ResultsPage;

/// Names the application for its settings and data folder, and applies the saved theme.
void setUpApplication();

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void open(const std::vector<std::filesystem::path>& paths) { documents_.open(paths); }
    void showPage(Page page);

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] RunController& runner() { return runner_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    QWidget* makePages();
    QWidget* makeSidebar();
    void addFileMenu();
    void addRunMenu();
    void addViewMenu();

    Workspace workspace_;
    Planner planner_{workspace_};
    RunController runner_{workspace_, planner_};
    Documents documents_{this, workspace_, runner_};
    QListWidget* pageList_;
    ResultsPage* results_ = nullptr;
    bool mayClose_ = false;
};

} // namespace edgewise::ui
