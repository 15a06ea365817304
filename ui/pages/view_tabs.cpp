#include "pages/view_tabs.hpp"

#include "analysis/findings.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/prompts.hpp"
#include "models/view_data.hpp"
#include "support/text.hpp"

#include <QMenu>
#include <QTabBar>

#include <algorithm>

namespace edgewise::ui {
namespace {

constexpr int longestName = 60;

auto findNamed(auto& views, const std::string& name) {
    return std::find_if(views.begin(), views.end(), [&](const View& view) { return view.name == name; });
}

} // namespace

ViewTabs::ViewTabs(Workspace& workspace)
    : workspace_(workspace), tabs_(new QTabBar), index_(menuButton(tr("All views"), "list")),
      save_(button(tr("Save view"), {}, [this] { save(); })), revert_(button(tr("Revert"), {}, [this] {
          drafts_.erase(current_);
          list();
      })) {
    tabs_->setObjectName("Views");
    tabs_->setAccessibleName(tr("Views of the results"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setElideMode(Qt::ElideNone);
    QPushButton* more = menuButton(tr("More"), "more");
    menu_ = more->menu();
    addCommand(menu_, tr("Save as a &new view…"), {}, [this] { saveAsNew(current(), current_); });
    addCommand(menu_, tr("&Rename the view…"), {}, [this] { rename(); });
    addCommand(menu_, tr("Set its &title…"), {}, [this] { retitle(); });
    remove_ = addCommand(menu_, tr("&Delete the view…"), {}, [this] { remove(); });
    setLayout(row({index_, {tabs_, 1}, revert_, save_, more}, 6));

    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) { choose(workspace_.views().at(index).name); });
    connect(&workspace, &Workspace::viewsChanged, this, [this] {
        // A study has added its figures, so the first of them is shown.
        const auto& views = workspace_.views();
        if (current_ == standardViews().front().name && tabs_->currentIndex() == 0 &&
            std::ssize(views) > tabs_->count()) {
            current_.clear();
        }
        list();
    });
    connect(&workspace, &Workspace::projectReplaced, this, [this] {
        drafts_.clear();
        for (const View& draft : workspace_.drafts()) {
            drafts_[draft.name] = draft;
        }
        choose({});
    });
    list();
}

std::vector<View> ViewTabs::all() const {
    std::vector<View> views = workspace_.views();
    for (View& view : views) {
        view = drafts_.contains(view.name) ? drafts_.at(view.name) : view;
    }
    return views;
}

View ViewTabs::current() const {
    const auto& saved = workspace_.views();
    const auto found = findNamed(saved, current_);
    return drafts_.contains(current_) ? drafts_.at(current_) : (found != saved.end() ? *found : View());
}

void ViewTabs::choose(const std::string& name) {
    current_ = name;
    list();
}

void ViewTabs::open(const View& view) {
    std::vector<View> shown = all();
    const std::size_t place = placeAmong(shown, view);
    current_ = shown[place].name;
    std::vector<View> saved = workspace_.views();
    if (shown.size() > saved.size()) {
        saved.push_back(shown.back());
        workspace_.setViews(std::move(saved));
    }
    list();
}

void ViewTabs::edit(const View& view) {
    drafts_[current_] = view;
    list();
}

void ViewTabs::list() {
    const std::vector<View>& views = workspace_.views();
    std::erase_if(drafts_, [&](const auto& draft) {
        return findNamed(views, draft.first) == views.end() || *findNamed(views, draft.first) == draft.second;
    });
    if (findNamed(views, current_) == views.end() && !views.empty()) {
        const auto chart =
            std::find_if(views.begin(), views.end(), [](const View& view) { return showsPivot(view.chart); });
        current_ = (chart != views.end() ? *chart : views.front()).name;
    }
    std::vector<View> drafts;
    drafts.reserve(drafts_.size());
    for (const auto& [name, draft] : drafts_) {
        drafts.push_back(draft);
    }
    workspace_.setDrafts(std::move(drafts));
    save_->setVisible(drafts_.contains(current_));
    revert_->setVisible(drafts_.contains(current_));
    remove_->setEnabled(views.size() > 1);
    {
        const QSignalBlocker quiet(tabs_);
        while (tabs_->count() > std::ssize(views)) {
            tabs_->removeTab(0);
        }
        for (QAction* old : index_->menu()->actions()) {
            index_->menu()->removeAction(old);
            old->deleteLater(); // it may be the one that was just chosen
        }
        for (int index = 0; index < std::ssize(views); ++index) {
            const View& view = views[index];
            const QString name = withoutMnemonics(qt(printable(view.name)));
            if (index == tabs_->count()) {
                tabs_->addTab({});
            }
            tabs_->setTabText(index, name + (drafts_.contains(view.name) ? " •" : ""));
            tabs_->setTabToolTip(index, plainTip(qt(view.title)));
            addCommand(index_->menu(),
                       view.title.empty() ? name : name + ": " + withoutMnemonics(qt(printable(view.title))), {},
                       [this, chosen = view.name] { choose(chosen); });
        }
        tabs_->setCurrentIndex(static_cast<int>(findNamed(views, current_) - views.begin()));
    }
    emit currentChanged();
}

void ViewTabs::save() {
    std::vector<View> views = workspace_.views();
    mergeViews(views, {current()});
    workspace_.setViews(std::move(views));
}

void ViewTabs::askForName(const QString& title, const std::string& name, const std::string& own,
                          const std::function<void(const std::string&)>& then) {
    const auto objection = [this, own](const QString& typed) {
        if (typed.isEmpty() || typed.size() > longestName) {
            return tr("A name needs 1 to %1 characters.").arg(longestName);
        }
        const bool taken =
            typed != qt(own) && findNamed(workspace_.views(), typed.toStdString()) != workspace_.views().end();
        return taken ? tr("Another view has this name.") : QString();
    };
    askForText(this, title, qt(name), objection, [then](const QString& typed) { then(typed.toStdString()); });
}

void ViewTabs::saveAsNew(const View& view, const std::string& suggestedName) {
    std::string name = suggestedName;
    for (int number = 2; findNamed(workspace_.views(), name) != workspace_.views().end(); ++number) {
        name = suggestedName + " (" + std::to_string(number) + ')';
    }
    askForName(tr("Name the new view"), name, {}, [this, view](const std::string& chosen) {
        if (view == current()) {
            drafts_.erase(current_); // its changes move to the new view
        }
        std::vector<View> views = workspace_.views();
        views.push_back(view);
        views.back().name = current_ = chosen;
        workspace_.setViews(std::move(views));
    });
}

void ViewTabs::amend(const std::function<void(View&)>& change) {
    std::vector<View> views = workspace_.views();
    View draft = current();
    change(draft);
    if (const auto saved = findNamed(views, current_); saved != views.end()) {
        change(*saved);
    }
    current_ = draft.name;
    drafts_[current_] = draft;
    workspace_.setViews(std::move(views));
}

void ViewTabs::rename() {
    askForName(tr("Rename the view"), current_, current_,
               [this](const std::string& name) { amend([&](View& view) { view.name = name; }); });
}

void ViewTabs::retitle() {
    askForText(
        this, tr("The title above the figure"), qt(current().title), [](const QString&) { return QString(); },
        [this](const QString& title) { amend([&](View& view) { view.title = title.toStdString(); }); });
}

void ViewTabs::remove() {
    const auto erase = [this, name = current_] {
        std::vector<View> views = workspace_.views();
        std::erase_if(views, [&](const View& view) { return view.name == name; });
        workspace_.setViews(std::move(views));
    };
    ask(this, tr("Delete the view “%1”?").arg(qt(current_)), tr("Its results stay in the project."),
        {{tr("Delete"), erase, true}});
}

} // namespace edgewise::ui
