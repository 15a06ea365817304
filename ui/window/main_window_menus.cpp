// The window's menus and their shortcuts.
#include "window/main_window.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "pages/results_page.hpp"
#include "support/version.hpp"

#include <QActionGroup>
#include <QListWidget>
#include <QMenuBar>
#include <QSettings>

namespace edgewise::ui {
void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto opening = [this](FileKind kind) { return [this, kind] { documents_.chooseAndOpen(kind); }; };
    addCommand(menu, tr("&New project"), QKeySequence::New, [this] { documents_.newProject(); });
    addCommand(menu, tr("&Open project…"), QKeySequence::Open, opening(FileKind::Project));
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        recent->setEnabled(!Documents::recent().isEmpty());
        for (const QString& path : Documents::recent()) {
            addCommand(recent, withoutMnemonics(path), {}, [this, path] { open({toPath(path)}); });
        }
        recent->addSeparator();
        addCommand(recent, tr("&Clear this list"), {}, [this] { documents_.clearRecent(); });
    });
    addCommand(menu, tr("&Save project"), QKeySequence::Save, [this] { documents_.save(); });
    addCommand(menu, tr("Save project &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { documents_.saveAs(); });
    menu->addSeparator();
    addCommand(menu, tr("Add net&works…"), Qt::CTRL | Qt::Key_I, opening(FileKind::Networks));
    addCommand(menu, tr("Open &experiment…"), Qt::CTRL | Qt::Key_E, opening(FileKind::Experiment));
    addCommand(menu, tr("Save e&xperiment…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
               [this] { documents_.saveExperiment(); });
    QAction* exports = addCommand(menu, tr("Expor&t results…"), Qt::CTRL | Qt::SHIFT | Qt::Key_X, [this] {
        showPage(Page::Results);
        results_->askToExport();
    });
    exports->setEnabled(false);
    connect(&workspace_.results(), &ResultStore::changed, exports,
            [this, exports] { exports->setEnabled(!workspace_.results().snapshot()->rows.empty()); });
    menu->addSeparator();
    addCommand(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::addRunMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Run"));
    QAction* run = addCommand(menu, tr("&Run the experiment"), Qt::CTRL | Qt::Key_R, [this] { runner_.start(); });
    QAction* pause =
        addCommand(menu, tr("&Pause"), Qt::CTRL | Qt::Key_P, [this] { runner_.setPaused(!runner_.isPaused()); });
    QAction* cancel = addCommand(menu, tr("&Cancel"), Qt::CTRL | Qt::Key_Period, [this] { runner_.cancel(); });
    menu->addSeparator();
    addCommand(menu, tr("Run a &study…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, [this] { documents_.setUpStudy(); });
    addCommand(menu, tr("Run the &demo"), {}, [this] { documents_.runDemo(); });
    QAction* clear = addCommand(menu, tr("C&lear results…"), {}, [this] { results_->askToClear(); });
    const auto update = [=, this] {
        run->setEnabled(!runner_.isRunning());
        pause->setEnabled(runner_.isRunning() && !runner_.isOnCluster());
        pause->setText(runner_.isPaused() ? tr("Res&ume") : tr("&Pause"));
        cancel->setEnabled(runner_.isRunning());
        clear->setEnabled(!runner_.isRunning() && !workspace_.results().snapshot()->rows.empty());
    };
    connect(&runner_, &RunController::stateChanged, menu, update);
    connect(&workspace_.results(), &ResultStore::changed, menu, update);
    update();
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    for (int page = 0; page < pageList_->count(); ++page) {
        addCommand(menu, '&' + pageList_->item(page)->text(), Qt::CTRL | Qt::Key(Qt::Key_1 + page),
                   [this, page] { showPage(Page(page)); });
    }
    menu->addSeparator();
    auto* themes = new QActionGroup(menu);
    for (const bool dark : {false, true}) {
        QAction* choice = themes->addAction(addCommand(menu, dark ? tr("&Dark") : tr("L&ight"), {}, [dark] {
            QSettings().setValue("dark", dark);
            applyTheme(dark);
        }));
        choice->setCheckable(true);
        choice->setChecked(dark == theme().dark);
    }
    menu->addSeparator();
    addCommand(menu, tr("&Full screen"), Qt::Key_F11, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });

    addCommand(menuBar()->addMenu(tr("&Help")), tr("&About Edgewise"), {}, [this] {
        tell(this, tr("Edgewise %1").arg(version()),
             tr("Finds out which method best predicts the links of a network.\n\n"
                "Free software under the GNU General Public License, version 3."));
    });
}

} // namespace edgewise::ui
