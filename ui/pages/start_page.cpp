#include "pages/start_page.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/prompts.hpp"
#include "models/project_file.hpp"
#include "support/text.hpp"

#include <QDir>
#include <QFileInfo>
#include <QScrollArea>

namespace edgewise::ui {
namespace {

QPushButton* blankTile(const QString& title, const QString& text, int height, std::function<void()> onClick) {
    QPushButton* made = button(title, {}, std::move(onClick), "tile");
    made->setText({});
    made->setAccessibleDescription(text);
    made->setCursor(Qt::PointingHandCursor);
    made->setFixedHeight(height);
    made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return made;
}

QPushButton* tile(const QString& iconName, const QString& title, const QString& text, std::function<void()> onClick) {
    QPushButton* made = blankTile(title, text, 148, std::move(onClick));
    made->setLayout(column(
        {iconLabel(icon(iconName, Tint::Accent), 28), label(title, "subtitle"), paragraph(text, "muted"), {}}, 6));
    made->layout()->setContentsMargins(18, 18, 18, 8);
    return made;
}

QPushButton* wideTile(const QString& iconName, const QString& title, const QString& text,
                      std::function<void()> onClick) {
    QPushButton* made = blankTile(title, text, 64, std::move(onClick));
    made->setLayout(
        row({iconLabel(icon(iconName, Tint::Accent), 28), label(title, "subtitle"), {paragraph(text, "muted"), 1}}));
    made->layout()->setContentsMargins(18, 8, 18, 8);
    return made;
}

} // namespace

StartPage::StartPage(QThreadPool* diskThread) : abandoned_(column({}, 8)), recent_(column({}, 0)), tasks_(diskThread) {
    QBoxLayout* tiles = row(
        {{tile("run", tr("Run the demo"), tr("Compare methods on built-in networks and watch the results come in."),
               [this] { emit demoWanted(); }),
          1},
         {tile("network", tr("Open a network"), tr("An edge list, CSV, Excel, GraphML or other file. Or drop it here."),
               [this] { emit networksWanted(); }),
          1},
         {tile("folder", tr("Open a project"), tr("Go on with saved networks, settings and results."),
               [this] { emit projectWanted(); }),
          1},
         {tile("learn", tr("Learn"), tr("Six short lessons on how link prediction works and how it is tested."),
               [this] { emit lessonsWanted(); }),
          1}});
    tiles =
        column({tiles, row({{wideTile("results", tr("Run the paper"),
                                      tr("The benchmark of Mara et al., figure by figure, on small networks or any."),
                                      [this] { emit studyWanted(); }),
                             1},
                            {wideTile("download", tr("Get a network"),
                                      tr("Facebook, PPI, Wikipedia and the benchmarks' other public networks."),
                                      [this] { emit catalogueWanted(); }),
                             1}})});
    QBoxLayout* name = column({label(QStringLiteral("Edgewise"), "display"),
                               label(tr("Find out which method best predicts the links of your network."), "muted")},
                              0);
    QWidget* content =
        holder(column({row({iconLabel(icon("edgewise"), 60), name, {}}, 18), abandoned_, tiles, recent_}, 26));
    content->setMaximumWidth(980);
    setLayout(column({scrolling(column({{}, row({{}, {content, 100}, {}}, 0), {}}, 0), 24)}));
}

void StartPage::showRecent(const QStringList& paths) {
    clearLayout(recent_);
    if (!paths.isEmpty()) {
        recent_->addWidget(label(tr("Recent"), "heading"));
        recent_->addSpacing(6);
    }
    for (const QString& path : paths.mid(0, 5)) {
        const QFileInfo file(path);
        const bool isProject = file.suffix() == suffixOf(FileKind::Project);
        QPushButton* entry = button(
            withoutMnemonics(file.fileName()), isProject ? "results" : "file",
            [this, path] { emit fileWanted(toPath(path)); }, "quiet");
        entry->setMinimumWidth(1);
        QLabel* folder = paragraph(file.path(), "caption");
        folder->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        recent_->addLayout(row({{entry, 1}, {folder, 1}}));
    }
}

void StartPage::lookForAbandonedProjects() {
    const auto offer = [this](const AbandonedProject& project) {
        const QString text =
            tr("An unsaved project was left on %1.").arg(project.changed.toString("d MMMM 'at' hh:mm"));
        const auto discard = [this, path = project.path] {
            tasks_.run(
                [path](const RunContext&) {
                    ProjectFile(path).close();
                    return true;
                },
                [this](bool) { lookForAbandonedProjects(); }, [this](const QString&) { lookForAbandonedProjects(); });
        };
        QFrame* notice = card(
            row({iconLabel(icon("clock", Tint::Accent), 22),
                 {column({paragraph(text, "heading"), paragraph(qt(joined(project.networks, ", ")), "muted")}, 2), 1},
                 button(tr("Discard…"), {},
                        [this, discard] {
                            ask(this, tr("Discard the unsaved project?"), tr("Its results will be deleted for good."),
                                {{tr("Discard"), discard, true}});
                        }),
                 button(
                     tr("Recover"), {}, [this, path = project.path] { emit fileWanted(path); }, "primary")}),
            gap);
        notice->setProperty("role", "notice");
        abandoned_->addWidget(notice);
    };
    tasks_.replace([](const RunContext&) { return abandonedProjects(); },
                   [this, offer](const std::vector<AbandonedProject>& projects) {
                       clearLayout(abandoned_);
                       for (const AbandonedProject& project : projects) {
                           offer(project);
                       }
                   });
}

} // namespace edgewise::ui
