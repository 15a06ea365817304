// The first page: the demo, ways to open something, recent files, and work left by a crash.
#pragma once

#include "common/tasks.hpp"

#include <QWidget>

#include <filesystem>

class QBoxLayout;

namespace edgewise::ui {

class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Abandoned projects are looked for on the disk thread, where this window's own cannot be caught half made.
    explicit StartPage(QThreadPool* diskThread);

    void showRecent(const QStringList& paths);
    void lookForAbandonedProjects();

signals:
    void demoWanted();
    void studyWanted();
    void networksWanted();
    void catalogueWanted();
    void projectWanted();
    void lessonsWanted();
    void fileWanted(const std::filesystem::path& path);

private:
    QBoxLayout* abandoned_;
    QBoxLayout* recent_;
    Tasks tasks_;
};

} // namespace edgewise::ui
