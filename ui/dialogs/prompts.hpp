// Questions and notices. None blocks: the answer comes to a callback. All text is plain.
#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <vector>

class QWidget;

namespace edgewise::ui {

struct Answer {
    QString text;
    std::function<void()> action;
    bool destructive = false;
};

/// Offers Cancel beside the answers. Enter never picks a destructive one.
void ask(QWidget* parent, const QString& question, const QString& detail, const std::vector<Answer>& answers);
void tell(QWidget* parent, const QString& summary, const QString& detail);

/// `objection` says what is wrong with a text, or returns nothing if it will do.
void askForText(QWidget* parent, const QString& title, const QString& text,
                const std::function<QString(const QString&)>& objection,
                const std::function<void(const QString&)>& then);

enum class FileKind { Networks, SplitFolder, Vectors, Pairs, Experiment, Project };
using OnPath = std::function<void(const std::filesystem::path&)>;

/// Calls `then` for each file chosen. It starts in the folder that was last used.
void chooseToOpen(QWidget* parent, FileKind kind, const OnPath& then);
void chooseToSave(QWidget* parent, FileKind kind, const QString& name, const OnPath& then);

/// For a file that Edgewise does not open again. `kind` describes it: "SVG picture".
void chooseToExport(QWidget* parent, const QString& kind, const QString& fileName, const OnPath& then);
void chooseFolder(QWidget* parent, const QString& title, const OnPath& then);

/// "toml" or "edgewise"; empty for the kinds that may have any.
QString suffixOf(FileKind kind);

} // namespace edgewise::ui
