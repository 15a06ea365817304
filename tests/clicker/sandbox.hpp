// Keeps a window that is used at random from reaching anything outside one temporary folder.
#pragma once

#include "support/files.hpp"

#include <QObject>

#include <vector>

namespace edgewise::test {

/// Make it before the application. It becomes the home, the working folder, and all of the search path for programs.
class Sandbox : public QObject {
public:
    Sandbox();

    /// Good and bad files of each kind, and folders.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
    [[nodiscard]] std::filesystem::path project() const { return files_.front(); }
    [[nodiscard]] std::filesystem::path outputFolder() const { return home_.path() / "output"; }
    /// Another program has this one open for writing.
    [[nodiscard]] std::filesystem::path takenProject() const { return files_.at(1); }

    /// Install it on the application. It silences the controls that lead outside, however they are pressed.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    TemporaryFolder home_;
    std::vector<std::filesystem::path> files_;
};

} // namespace edgewise::test
