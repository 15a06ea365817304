// The project's life: new, open, save, and the experiment. Its networks are in workspace_inputs.cpp.
#include "models/workspace.hpp"

#include "common/strings.hpp"
#include "experiment/catalogue.hpp"

#include <utility>

namespace edgewise::ui {
namespace {

/// The catalogue begins with the family that needs the least time and no settings.
Experiment firstExperiment() {
    Experiment experiment;
    const auto& methods = descriptors(ComponentKind::Method);
    for (const Descriptor& method : methods) {
        if (method.family == methods.front().family) {
            experiment.methods.push_back({.id = method.id});
        }
    }
    return experiment;
}

} // namespace

struct Workspace::Contents {
    std::filesystem::path path;
    std::shared_ptr<ProjectFile> file = std::make_shared<ProjectFile>();
    Hindrance hindrance;
    Experiment experiment = firstExperiment();
    Inputs inputs;
    std::vector<View> views = standardViews();
    std::vector<View> drafts;
    SnapshotPointer results = makeSnapshot({});
};

Workspace::Workspace() : experiment_(firstExperiment()) {
    diskThread_.setMaxThreadCount(1);
    loadThread_.setMaxThreadCount(1);
}

bool Workspace::isBlank() const {
    return inputs_.datasets.empty() && results_.snapshot()->rows.empty() && experiment_ == firstExperiment();
}

void Workspace::startNew() {
    install({});
}

void Workspace::open(const std::filesystem::path& path, const Continuation& then) {
    disk_.run(
        [path](const RunContext&) {
            Contents contents;
            contents.path = isUntitled(path) ? "" : path;
            contents.file = std::make_shared<ProjectFile>(path);
            contents.hindrance = contents.file->hindrance();
            const auto project = contents.file->project();
            contents.inputs = project->inputs();
            contents.experiment = project->experiment().value_or(contents.experiment);
            contents.views = project->views();
            contents.drafts = project->drafts();
            contents.results = makeSnapshot(project->rows());
            return contents;
        },
        [this, then](Contents contents) {
            install(std::move(contents));
            if (then) {
                then();
            }
        },
        reportAs(tr("The project could not be opened.")));
}

void Workspace::install(Contents contents) {
    close([] {});
    path_ = std::move(contents.path);
    file_ = std::move(contents.file);
    experiment_ = std::move(contents.experiment);
    inputs_ = std::move(contents.inputs);
    views_ = std::move(contents.views);
    drafts_ = std::move(contents.drafts);
    results_.reset(std::move(contents.results));
    setHindrance(contents.hindrance, false);
    emit projectReplaced();
    emit pathChanged();
    emit viewsChanged();
    emit inputsChanged();
    emit experimentReplaced();
    emit experimentChanged();
    emit loadingChanged();
}

void Workspace::saveAs(const std::filesystem::path& path, const Continuation& then) {
    write([experiment = experiment_](Project& project) { project.store(experiment); }, false);
    disk_.run(
        [path, file = file_](const RunContext&) {
            file->saveAs(path);
            return file;
        },
        [this, path, then](const std::shared_ptr<ProjectFile>& saved) {
            if (saved == file_) {
                path_ = path;
                emit pathChanged();
            }
            flush([this, then] {
                if (then && !hindrance_.behind) {
                    then();
                }
            });
        },
        reportAs(tr("The project could not be saved.")));
}

void Workspace::flush(const Continuation& then) {
    if (hindrance_.behind) {
        write([](Project&) {}, false); // those that wait are tried again
    }
    disk_.run([file = file_](const RunContext&) { return file->hindrance(); },
              [this, then, file = file_](const Hindrance& hindrance) {
                  if (file == file_) {
                      setHindrance(hindrance, false);
                  }
                  then();
              });
}

void Workspace::close(const Continuation& then) {
    loads_.abandon();
    diskThread_.start([file = file_] { file->close(); });
    disk_.run([](const RunContext&) { return true; }, [then](bool) { then(); });
}

void Workspace::edit(const std::function<void(Experiment&)>& change) {
    Experiment edited = experiment_;
    change(edited);
    if (edited != experiment_) {
        experiment_ = std::move(edited);
        storeExperiment();
        emit experimentChanged();
    }
}

void Workspace::replaceExperiment(Experiment experiment) {
    experiment_ = std::move(experiment);
    storeExperiment();
    for (const NetworkSource& entry : experiment_.networks) {
        loadEntry(entry);
    }
    for (const std::string& path : experiment_.embeddings) {
        loadVectors(path, {});
    }
    emit experimentReplaced();
    emit experimentChanged();
    emit loadingChanged();
}

void Workspace::setViews(std::vector<View> views) {
    views_ = std::move(views);
    write([stored = views_](Project& project) { project.store(stored); });
    emit viewsChanged();
}

void Workspace::setDrafts(std::vector<View> drafts) {
    if (drafts != drafts_) {
        drafts_ = std::move(drafts);
        write([stored = drafts_](Project& project) { project.storeDrafts(stored); }, false);
    }
}

void Workspace::clearResults() {
    results_.reset(makeSnapshot({}));
    write([](Project& project) {
        std::vector<Key> keys;
        for (const ResultRow& row : project.rows()) {
            keys.push_back(row.key);
        }
        project.removeResults(keys);
    });
}

void Workspace::storeExperiment() {
    write([experiment = experiment_](Project& project) { project.store(experiment); });
}

void Workspace::write(ProjectFile::Change change, bool isEdit) {
    disk_.run(
        [file = file_, change = std::move(change)](const RunContext&) {
            file->write(change);
            return file->hindrance();
        },
        [this, isEdit, file = file_](const Hindrance& hindrance) {
            if (file == file_) {
                setHindrance(hindrance, isEdit);
            }
        },
        reportAs(tr("The latest change could not be written to the project.")));
}

void Workspace::setHindrance(const Hindrance& hindrance, bool afterEdit) {
    unwrittenEdits_ = hindrance.behind && (unwrittenEdits_ || afterEdit);
    if (std::exchange(hindrance_, hindrance) != hindrance) {
        emit hindranceChanged();
    }
}

OnFailure Workspace::reportAs(const QString& summary) {
    return [this, summary](const QString& message) { emit failed(summary, message); };
}

} // namespace edgewise::ui
