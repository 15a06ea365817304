#include "window/documents.hpp"

#include "common/strings.hpp"
#include "dialogs/evalne_dialog.hpp"
#include "dialogs/program_dialog.hpp"
#include "dialogs/study_dialog.hpp"
#include "experiment/experiment_file.hpp"
#include "support/files.hpp"

#include <QSettings>
#include <QWidget>

#include <algorithm>
#include <utility>

namespace edgewise::ui {
namespace {

constexpr qsizetype mostRecent = 10;

FileKind kindOf(const std::filesystem::path& path) {
    for (const FileKind kind : {FileKind::Project, FileKind::Experiment}) {
        if (pathText(path).endsWith('.' + suffixOf(kind), Qt::CaseInsensitive)) {
            return kind;
        }
    }
    return isEvalneFile(path) ? FileKind::Experiment : FileKind::Networks;
}

/// The user's own methods stay registered when another experiment is opened, unless it has some of the same names.
std::vector<MethodChoice> spareBeside(const Experiment& opened, const Experiment& former) {
    std::vector<MethodChoice> spare = former.spareMethods;
    spare.insert(spare.end(), former.methods.begin(), former.methods.end());
    std::erase_if(spare, [&](const MethodChoice& method) {
        return !method.program || std::ranges::any_of(opened.methods, [&](const MethodChoice& other) {
            return sameId(other.id, method.id);
        });
    });
    return spare;
}

} // namespace

Documents::Documents(QWidget* window, Workspace& workspace, RunController& runner)
    : window_(window), workspace_(workspace), runner_(runner), disk_(workspace.diskThread()) {
    connect(&workspace, &Workspace::failed, this,
            [this](const QString& summary, const QString& message) { tell(window_, summary, message); });
    connect(&workspace, &Workspace::experimentChanged, this, [this] { onlyTheDemo_ = false; });
    connect(&runner, &RunController::started, this, [this] { onlyTheDemo_ = onlyTheDemo_ && !runner_.plan().study; });
    connect(&runner, &RunController::consentWanted, this,
            [this](const QString& commands, const Continuation& agree) { askToRunCommands(window_, commands, agree); });
    connect(&runner, &RunController::filesChanged, this,
            [this](const QString& paths, const Continuation& reread, const Continuation& keep) {
                ask(window_, tr("Read the changed files again?"),
                    tr("%1\n\nThe project holds them as they were. Its earlier results stay either way.").arg(paths),
                    {{tr("Use the project's copy"), keep}, {tr("Read again"), reread}});
            });
    connect(&workspace, &Workspace::pathChanged, this, [this] { remember(workspace_.path()); });
    connect(&workspace, &Workspace::networkAdded, this, [this](const QString& name) {
        if (const NetworkSource& source = workspace_.network(name.toStdString())->source;
            source.kind != SourceKind::BuiltIn && source.kind != SourceKind::Catalogue) {
            remember(source.location);
        }
    });
    watchHindrances();
}

void Documents::watchHindrances() {
    connect(&runner_, &RunController::copyWanted, this, [this](const Continuation& go) {
        offerCopy(tr("Run in a copy?"), tr("A run needs a project that it can write to."), go);
    });
    connect(&runner_, &RunController::stateChanged, this, [this] {
        if (!runner_.isRunning()) {
            workspace_.flush([] {}); // to learn whether a failed write has ended it
        }
    });
    connect(&workspace_, &Workspace::hindranceChanged, this, [this] {
        const bool failing = !workspace_.hindrance().cause.empty() && !workspace_.hindrance().readOnly;
        if (!std::exchange(warned_, failing) && failing) {
            offerCopy(tr("The project cannot be written"),
                      tr("All that it held is safe, and your later edits are kept while this window is open. Mend "
                         "this or save it elsewhere; a run then goes on from the stored results."));
        }
    });
}

void Documents::offerCopy(const QString& summary, const QString& advice, const Continuation& then) {
    const QString name =
        workspace_.path().empty() ? tr("The untitled project, in your home folder") : pathText(workspace_.path());
    ask(window_, summary, tr("%1: %2.\n\n%3").arg(name, qt(workspace_.hindrance().cause), advice),
        {{tr("Save as…"), [this, then] { saveAs(then); }}});
}

void Documents::open(const std::vector<std::filesystem::path>& paths) {
    // A project would close what came before it, and an experiment would untick it.
    std::vector<std::filesystem::path> ordered = paths;
    std::stable_sort(ordered.begin(), ordered.end(),
                     [](const auto& a, const auto& b) { return kindOf(a) > kindOf(b); });
    openInTurn(std::move(ordered));
}

void Documents::openInTurn(std::vector<std::filesystem::path> paths) {
    if (!paths.empty()) {
        const std::filesystem::path first = paths.front();
        paths.erase(paths.begin());
        openAs(kindOf(first), first, [this, paths] { openInTurn(paths); });
    }
}

void Documents::chooseAndOpen(FileKind kind) {
    chooseToOpen(window_, kind, [this, kind](const std::filesystem::path& path) {
        openAs(kindOf(path) == FileKind::Networks ? kind : kindOf(path), path);
    });
}

void Documents::openAs(FileKind kind, const std::filesystem::path& path, const Continuation& then) {
    const Continuation next = then ? then : [] {};
    const std::filesystem::path whole = fullPath(path.string());
    if (kind == FileKind::Project) {
        openProject(whole, next);
    } else if (kind == FileKind::Experiment) {
        openExperiment(whole, next);
    } else {
        workspace_.addNetwork(whole);
        emit pageWanted(Page::Networks);
        next();
    }
}

void Documents::openProject(const std::filesystem::path& path, const Continuation& then) {
    const auto show = [this, then] {
        emit pageWanted(workspace_.results().snapshot()->rows.empty() ? Page::Networks : Page::Results);
        then();
    };
    if (path == workspace_.path() && !workspace_.hindrance().readOnly) {
        show();
    } else {
        leaveProject([this, path, show] { workspace_.open(path, show); });
    }
}

void Documents::reopen() {
    leaveProject([this] { workspace_.open(workspace_.path()); });
}

void Documents::openExperiment(const std::filesystem::path& path, const Continuation& then) {
    runner_.forgetConsent();
    const auto take = [this, path, then](Experiment experiment) {
        experiment.spareMethods = spareBeside(experiment, workspace_.experiment());
        workspace_.replaceExperiment(experiment);
        onFile_ = experiment;
        remember(path);
        emit pageWanted(Page::Experiment);
        then();
    };
    if (isEvalneFile(path)) {
        disk_.run([path](const RunContext&) { return readEvalne(path); },
                  [this, path, take](const EvalneSetup& setup) { reviewEvalne(window_, path, setup, take); },
                  reportAs(tr("The configuration could not be opened.")));
        return;
    }
    disk_.run([path](const RunContext&) { return readStudy(path); },
              [this, path, take, then](const Study& study) {
                  if (!study.figures.empty()) {
                      remember(path);
                      (new StudyDialog(window_, workspace_, runner_, study))->open();
                      then();
                      return;
                  }
                  const Experiment& experiment = study.experiment;
                  if (workspace_.isBlank() || workspace_.experiment() == onFile_) {
                      take(experiment);
                      return;
                  }
                  ask(window_, tr("Replace the experiment that is set up?"),
                      tr("Its ticks and settings are not saved as TOML. The project's networks and results stay."),
                      {{tr("Replace"), [take, experiment] { take(experiment); }, true}});
              },
              reportAs(tr("The experiment could not be opened.")));
}

void Documents::newProject() {
    leaveProject([this] {
        workspace_.startNew();
        emit pageWanted(Page::Networks);
    });
}

void Documents::runDemo() {
    leaveProject([this] {
        workspace_.startNew();
        onFile_ = study("demo");
        workspace_.replaceExperiment(*onFile_);
        onlyTheDemo_ = true;
        runner_.start();
    });
}

void Documents::setUpStudy() {
    (new StudyDialog(window_, workspace_, runner_))->open();
}

void Documents::save() {
    if (workspace_.path().empty() || workspace_.hindrance().readOnly) {
        saveAs();
    } else {
        workspace_.flush([this] {
            if (workspace_.hindrance().behind) {
                saveAs();
            } else {
                emit saved();
            }
        });
    }
}

void Documents::saveAs(const Continuation& then) {
    const QString name = workspace_.path().empty() ? tr("Untitled") : pathText(workspace_.path().stem());
    const QString offered = workspace_.hindrance().readOnly ? tr("%1 copy").arg(name) : name;
    chooseToSave(window_, FileKind::Project, offered, [this, then](const std::filesystem::path& path) {
        workspace_.saveAs(path, [this, then] {
            emit saved();
            if (then) {
                then();
            }
        });
    });
}

void Documents::saveExperiment() {
    chooseToSave(window_, FileKind::Experiment, tr("experiment"), [this](const std::filesystem::path& path) {
        disk_.run(
            [path, experiment = workspace_.experiment()](const RunContext&) {
                writeFile(path, toToml(experiment, path.parent_path()));
                return experiment;
            },
            [this, path](const Experiment& written) {
                onFile_ = written;
                remember(path);
            },
            reportAs(tr("The experiment could not be saved.")));
    });
}

void Documents::leaveProject(const Continuation& then) {
    if (runner_.isOnCluster()) {
        const auto again = [this, then] { leaveProject(then); };
        ask(window_, tr("Leave the jobs on the cluster?"), tr("Running this project again collects their results."),
            {{tr("Leave them running"), [this, again] { runner_.leaveCluster(again); }},
             {tr("Stop the run"), [this, again] { runner_.cancel(again); }, true}});
    } else if (runner_.isRunning()) {
        ask(window_, tr("Stop the run?"),
            tr("The results so far stay in the project, and running again goes on from them."),
            {{tr("Stop the run"), [this, then] { runner_.cancel([this, then] { leaveProject(then); }); }, true}});
    } else if (workspace_.path().empty() && !workspace_.isBlank() &&
               (!onlyTheDemo_ || workspace_.views() != standardViews())) {
        ask(window_, tr("Save this project first?"),
            tr("Its networks, experiment and results are lost unless you save it."),
            {{tr("Save…"), [this, then] { saveAs(then); }}, {tr("Discard"), then, true}});
    } else if (workspace_.hasUnwrittenEdits() && !workspace_.path().empty()) {
        ask(window_, tr("Save your changes first?"),
            tr("They are not in the project's file, since %1.").arg(qt(workspace_.hindrance().cause)),
            {{tr("Save as…"), [this, then] { saveAs(then); }}, {tr("Discard"), then, true}});
    } else {
        then();
    }
}

QStringList Documents::recent() {
    return QSettings().value("recent").toStringList();
}

void Documents::remember(const std::filesystem::path& path) {
    if (!path.empty()) {
        QStringList paths = recent();
        paths.removeAll(pathText(path));
        paths.prepend(pathText(path));
        QSettings().setValue("recent", paths.mid(0, mostRecent));
        emit recentChanged();
    }
}

void Documents::clearRecent() {
    QSettings().remove("recent");
    emit recentChanged();
}

OnFailure Documents::reportAs(const QString& summary) {
    return [this, summary](const QString& message) { tell(window_, summary, message); };
}

} // namespace edgewise::ui
