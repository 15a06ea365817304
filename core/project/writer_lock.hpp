#pragma once

#include <filesystem>

namespace edgewise {

/// Marks a project as having a writer, until this object or its process ends. Creates the file if it is missing.
class WriterLock {
public:
    /// Throws Unwritable if the file has a writer already, or if it or its folder is read-only.
    explicit WriterLock(const std::filesystem::path& path);
    ~WriterLock();
    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;

private:
    int file_;
};

} // namespace edgewise
