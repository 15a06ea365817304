#include "window/main_window.hpp"

#include "common/focus_order.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/catalogue_dialog.hpp"
#include "lessons/learn_page.hpp"
#include "pages/experiment_page.hpp"
#include "pages/networks_page.hpp"
#include "pages/predict_page.hpp"
#include "pages/results_page.hpp"
#include "pages/start_page.hpp"
#include "support/version.hpp"
#include "window/project_status.hpp"
#include "window/run_bar.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QDialog>
#include <QListWidget>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace edgewise::ui {
namespace {

std::vector<std::filesystem::path> localFiles(const QMimeData& data) {
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths.push_back(toPath(url.toLocalFile()));
        }
    }
    return paths;
}

} // namespace

void setUpApplication() {
    QApplication::setOrganizationName("edgewise");
    QApplication::setApplicationName("edgewise");
    QApplication::setApplicationDisplayName("Edgewise");
    QApplication::setApplicationVersion(version());
    QLocale::setDefault(QLocale::c());
    const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(QSettings().value("dark", systemIsDark).toBool());
    QApplication::setWindowIcon(icon("edgewise"));
}

MainWindow::MainWindow() : pageList_(new QListWidget) {
    QWidget* sidebar = makeSidebar();
    setCentralWidget(holder(row(
        {sidebar, {column({{makePages(), 1}, new RunBar(runner_, [this] { documents_.setUpStudy(); })}, 0), 1}}, 0)));
    addFileMenu();
    addRunMenu();
    addViewMenu();
    setAcceptDrops(true);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        resize(QSize(1280, 780).boundedTo(screen()->availableSize() - QSize(0, 30)));
    }

    connect(&documents_, &Documents::pageWanted, this, &MainWindow::showPage);
    connect(&runner_, &RunController::started, this, [this] { showPage(Page::Results); });
    connect(&runner_, &RunController::refused, this, [this] { showPage(Page::Experiment); });
    showPage(Page::Start);
}

MainWindow::~MainWindow() {
    // The pages refer to the members, so they must go first.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

QWidget* MainWindow::makeSidebar() {
    pageList_->setObjectName("pages");
    pageList_->setAccessibleName(tr("Pages"));
    pageList_->setProperty("role", "roomy");
    pageList_->setIconSize({20, 20});
    pageList_->setFocusPolicy(Qt::TabFocus);
    pageList_->setFont(scaledFont(1.05, QFont::Medium));
    new QListWidgetItem(icon("start", Tint::Muted), tr("Start"), pageList_);
    new QListWidgetItem(icon("network", Tint::Muted), tr("Networks"), pageList_);
    new QListWidgetItem(icon("experiment", Tint::Muted), tr("Experiment"), pageList_);
    new QListWidgetItem(icon("results", Tint::Muted), tr("Results"), pageList_);
    new QListWidgetItem(icon("predict", Tint::Muted), tr("Predict"), pageList_);
    new QListWidgetItem(icon("learn", Tint::Muted), tr("Learn"), pageList_);
    connect(pageList_, &QListWidget::itemSelectionChanged, this, [this] {
        if (pageList_->selectedItems().isEmpty()) { // after a click below the last entry
            pageList_->currentItem()->setSelected(true);
        }
    });
    auto* sidebar = new QFrame;
    sidebar->setObjectName("sidebar");
    sidebar->setFixedWidth(152);
    sidebar->setLayout(column({{pageList_, 1}, new ProjectStatus(this, workspace_, documents_)}));
    sidebar->layout()->setContentsMargins(8, 12, 8, 8);
    return sidebar;
}

QWidget* MainWindow::makePages() {
    auto* start = new StartPage(workspace_.diskThread());
    auto* networks = new NetworksPage(workspace_, runner_);
    auto* experiment = new ExperimentPage(workspace_, planner_, runner_);
    results_ = new ResultsPage(workspace_, runner_);
    auto* predict = new PredictPage(workspace_);
    auto* pages = new QStackedWidget;
    for (QWidget* page :
         std::initializer_list<QWidget*>{start, networks, experiment, results_, predict, new LearnPage}) {
        pages->addWidget(page);
    }
    connect(pageList_, &QListWidget::currentRowChanged, pages, [this, pages](int page) {
        if (!pageList_->hasFocus()) {
            pages->setFocus(); // or Qt would pass it to the page's first button, where a stray key would press it
        }
        pages->setCurrentIndex(page);
    });

    const auto opening = [this](FileKind kind) { return [this, kind] { documents_.chooseAndOpen(kind); }; };
    const auto showExperiment = [this] { showPage(Page::Experiment); };
    connect(start, &StartPage::demoWanted, &documents_, &Documents::runDemo);
    connect(start, &StartPage::studyWanted, &documents_, &Documents::setUpStudy);
    connect(start, &StartPage::networksWanted, this, opening(FileKind::Networks));
    connect(start, &StartPage::catalogueWanted, this, [this] {
        showPage(Page::Networks);
        showCatalogue(this, workspace_);
    });
    connect(start, &StartPage::projectWanted, this, opening(FileKind::Project));
    connect(start, &StartPage::lessonsWanted, this, [this] { showPage(Page::Learn); });
    connect(start, &StartPage::fileWanted, this, [this](const std::filesystem::path& path) { open({path}); });
    connect(networks, &NetworksPage::filesWanted, this, opening(FileKind::Networks));
    connect(networks, &NetworksPage::folderWanted, this, opening(FileKind::SplitFolder));
    connect(networks, &NetworksPage::experimentWanted, this, showExperiment);
    connect(experiment, &ExperimentPage::networksWanted, this, opening(FileKind::Networks));
    connect(experiment, &ExperimentPage::openWanted, this, opening(FileKind::Experiment));
    connect(experiment, &ExperimentPage::saveWanted, &documents_, &Documents::saveExperiment);
    connect(predict, &PredictPage::networksWanted, this, opening(FileKind::Networks));
    connect(results_, &ResultsPage::demoWanted, &documents_, &Documents::runDemo);
    connect(results_, &ResultsPage::experimentWanted, this, showExperiment);

    connect(&documents_, &Documents::recentChanged, start, [start] { start->showRecent(Documents::recent()); });
    connect(&workspace_, &Workspace::projectReplaced, start, &StartPage::lookForAbandonedProjects);
    start->showRecent(Documents::recent());
    start->lookForAbandonedProjects();
    return pages;
}

void MainWindow::showPage(Page page) {
    pageList_->setCurrentRow(static_cast<int>(page));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayClose_);
    if (mayClose_) {
        QSettings().setValue("geometry", saveGeometry());
        return;
    }
    documents_.leaveProject([this] {
        workspace_.close([this] {
            mayClose_ = true;
            close();
        });
    });
}

bool MainWindow::focusNextPrevChild(bool next) {
    orderFocusByLayout(*centralWidget());
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localFiles(*event->mimeData()).empty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(localFiles(*event->mimeData()));
}

} // namespace edgewise::ui
