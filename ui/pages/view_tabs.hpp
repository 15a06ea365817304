// The project's saved views as tabs. A change to one is a draft, kept in the project too, until it is saved.
#pragma once

#include "models/workspace.hpp"

#include <QWidget>

class QMenu;
class QPushButton;
class QTabBar;

namespace edgewise::ui {

class ViewTabs : public QWidget {
    Q_OBJECT

public:
    explicit ViewTabs(Workspace& workspace);

    /// With its unsaved changes.
    [[nodiscard]] View current() const;
    [[nodiscard]] std::vector<View> all() const;
    /// For what can be done with the current view.
    [[nodiscard]] QMenu* menu() const { return menu_; }

    void choose(const std::string& name);
    /// Shows the tab that holds such a view; if none does, the view is saved as a new one.
    void open(const View& view);
    void edit(const View& view);
    /// Asks for a name, then saves and shows the view.
    void saveAsNew(const View& view, const std::string& suggestedName);

signals:
    void currentChanged();

private:
    void list();
    void save();
    void rename();
    void retitle();
    void remove();
    /// Applies a change to the current view both as it is saved and as it is drafted.
    void amend(const std::function<void(View&)>& change);
    void askForName(const QString& title, const std::string& name, const std::string& own,
                    const std::function<void(const std::string&)>& then);

    Workspace& workspace_;
    QTabBar* tabs_;
    QPushButton* index_;
    QPushButton* save_;
    QPushButton* revert_;
    QMenu* menu_;
    QAction* remove_;
    std::string current_;
    std::map<std::string, View> drafts_;
};

} // namespace edgewise::ui
