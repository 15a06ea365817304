// Notices that a ticked network or file of vectors is no longer as the project holds it.
#pragma once

#include "models/workspace.hpp"

namespace edgewise::ui {

class ChangedFiles {
public:
    struct Found {
        /// As they are now.
        Inputs inputs;
        /// Of every file that was looked at, by its path.
        std::map<std::string, Key> stamps;
    };

    explicit ChangedFiles(Workspace& workspace) : workspace_(workspace) {}

    /// A file is read again only if it was touched since settle() was last told of it.
    void find(const std::function<void(const Found&)>& then);
    void settle(const Found& found);
    void forget();

private:
    Workspace& workspace_;
    std::map<std::string, Key> stamps_;
    Tasks tasks_;
};

} // namespace edgewise::ui
