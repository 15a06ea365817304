// The file behind the open project. All of this waits for the disk, so it is used on the workspace's disk thread only.
#pragma once

#include "project/project.hpp"

#include <QDateTime>

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace edgewise::ui {

/// What keeps the file behind the window.
struct Hindrance {
    /// As in "the disk is full". Empty if nothing does.
    std::string cause;
    /// It was opened so, and stays so.
    bool readOnly = false;
    /// Changes are waiting to be written.
    bool behind = false;

    bool operator==(const Hindrance&) const = default;
};

class ProjectFile {
public:
    using Change = std::function<void(Project&)>;

    /// Untitled: made in the application's data folder on first use.
    ProjectFile() = default;
    /// One that cannot be written is opened for reading, unless it is untitled and so belongs to another window.
    explicit ProjectFile(const std::filesystem::path& path);

    /// Throws Cancelled once closed.
    std::shared_ptr<Project> project();
    /// With every change written, so that others may write to it. Throws Unwritable otherwise.
    std::shared_ptr<Project> upToDateProject();
    /// A change that cannot be written now waits, in order, for the next write, which may be to a copy.
    void write(Change change);
    [[nodiscard]] Hindrance hindrance() const;

    void saveAs(const std::filesystem::path& path);
    /// Deletes an untitled project.
    void close();

private:
    std::shared_ptr<Project> project_;
    /// Where the project is, or was to be, while it is untitled.
    std::filesystem::path untitled_;
    std::deque<Change> waiting_;
    /// Why the file could not be opened for writing, or made.
    std::string refusal_;
    bool closed_ = false;
};

bool isUntitled(const std::filesystem::path& path);

/// An untitled project whose window never closed in order.
struct AbandonedProject {
    std::filesystem::path path;
    QDateTime changed;
    std::vector<std::string> networks;
};

/// Newest first. Leaves out those that another window has open, and deletes those that hold nothing.
std::vector<AbandonedProject> abandonedProjects();

} // namespace edgewise::ui
