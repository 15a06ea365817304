#pragma once

#include <filesystem>

namespace edgewise {

/// A new private folder in the system's temporary one. It is deleted with this object, and also if this process is
/// killed: a small shell process waits for that.
class WorkFolder {
public:
    /// An InputError if it cannot be made.
    WorkFolder();
    ~WorkFolder();
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void dismissSweeper() const;

    std::filesystem::path path_;
    int sweeper_ = 0;
    /// The only writing end of the sweeper's input.
    int lifeline_ = -1;
};

} // namespace edgewise
