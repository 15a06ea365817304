#include "models/project_file.hpp"

#include "common/strings.hpp"
#include "project/unwritable.hpp"

#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QUuid>

#include <utility>

namespace edgewise::ui {
namespace {

constexpr const char* untitledName = "Untitled.edgewise";

/// Each untitled project has a folder to itself in here, so that the database's side files go with it.
std::filesystem::path untitledRoot() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) / "untitled";
}

std::string uniqueName() {
    return QUuid::createUuid().toString(QUuid::Id128).toStdString();
}

void discardUntitled(const std::filesystem::path& path) {
    if (isUntitled(path)) {
        std::error_code ignored;
        std::filesystem::remove_all(path.parent_path(), ignored);
    }
}

/// In place of any file at `path`. It needs no room on any other disk.
std::shared_ptr<Project> blankProjectAt(const std::filesystem::path& path) {
    const std::filesystem::path blank = path.parent_path() / (uniqueName() + ".part");
    const auto tidy = qScopeGuard([&] { QFile::remove(pathText(blank)); });
    try {
        auto project = std::make_shared<Project>(blank, Project::Access::Write);
        project->saveAs(path);
        return project;
    } catch (const Unwritable& error) {
        throw Unwritable(path, error.cause());
    }
}

} // namespace

ProjectFile::ProjectFile(const std::filesystem::path& path) : untitled_(isUntitled(path) ? path : "") {
    if (!std::filesystem::exists(path)) {
        throw InputError(path.string() + ": there is no such file; it may have been moved or deleted");
    }
    if (untitled_.empty() && std::filesystem::is_empty(path)) { // opening it for writing would make a project of it
        throw InputError(path.string() + ": not an Edgewise project: the file is empty");
    }
    try {
        project_ = std::make_shared<Project>(path, Project::Access::Write);
    } catch (const Unwritable& error) {
        if (!untitled_.empty()) {
            throw;
        }
        project_ = std::make_shared<Project>(path, Project::Access::Read);
        refusal_ = error.cause();
    }
}

std::shared_ptr<Project> ProjectFile::project() {
    if (closed_) {
        throw Cancelled();
    }
    if (!project_) {
        untitled_ = untitled_.empty() ? untitledRoot() / uniqueName() / untitledName : untitled_;
        try {
            if (std::error_code error; !std::filesystem::create_directories(untitled_.parent_path(), error) && error) {
                throw Unwritable(untitled_, error.message());
            }
            project_ = std::make_shared<Project>(untitled_, Project::Access::Write);
            refusal_.clear();
        } catch (const Unwritable& error) {
            refusal_ = error.cause();
            throw;
        }
    }
    return project_;
}

std::shared_ptr<Project> ProjectFile::upToDateProject() {
    if (project(); !refusal_.empty()) {
        throw Unwritable(project_->path(), refusal_);
    }
    for (; !waiting_.empty(); waiting_.pop_front()) {
        try {
            waiting_.front()(*project_);
        } catch (const Unwritable&) {
            throw;
        } catch (const std::exception&) {
            waiting_.pop_front(); // it would fail anywhere
            throw;
        }
    }
    return project_;
}

void ProjectFile::write(Change change) {
    waiting_.push_back(std::move(change));
    try {
        upToDateProject();
    } catch (const Unwritable&) {
        return; // hindrance() tells of it
    }
}

Hindrance ProjectFile::hindrance() const {
    return {.cause = project_ && refusal_.empty() ? project_->obstacle() : refusal_,
            .readOnly = project_ && !refusal_.empty(),
            .behind = !waiting_.empty()};
}

void ProjectFile::saveAs(const std::filesystem::path& path) {
    if (project_ || closed_) {
        project()->saveAs(path);
    } else {
        project_ = blankProjectAt(path);
    }
    refusal_.clear();
    if (const std::filesystem::path former = std::exchange(untitled_, {}); former != path) {
        discardUntitled(former);
    }
}

void ProjectFile::close() {
    closed_ = true;
    waiting_.clear();
    project_.reset();
    discardUntitled(untitled_);
}

bool isUntitled(const std::filesystem::path& path) {
    return path.filename() == untitledName && path.parent_path().parent_path() == untitledRoot();
}

std::vector<AbandonedProject> abandonedProjects() {
    std::vector<AbandonedProject> found;
    const QDir root(pathText(untitledRoot()));
    for (const QFileInfo& folder : root.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        AbandonedProject candidate{.path = toPath(folder.filePath()) / untitledName};
        candidate.changed = QFileInfo(pathText(candidate.path)).lastModified();
        try {
            ProjectFile file(candidate.path);
            for (const auto& dataset : file.project()->inputs().datasets) {
                candidate.networks.push_back(dataset->source.name);
            }
            if (candidate.networks.empty() && file.project()->rows().empty()) {
                file.close();
            } else {
                found.push_back(std::move(candidate));
            }
        } catch (const InputError&) {
            continue; // another window is writing to it
        }
    }
    return found;
}

} // namespace edgewise::ui
