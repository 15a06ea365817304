// The commands that open, save and close things, with the questions that keep work from being lost.
#pragma once

#include "dialogs/prompts.hpp"
#include "models/run_controller.hpp"

namespace edgewise::ui {

enum class Page { Start, Networks, Experiment, Results, Predict, Learn };

class Documents : public QObject {
    Q_OBJECT

public:
    Documents(QWidget* window, Workspace& workspace, RunController& runner);

    /// Each is a project, an experiment, or else a network.
    void open(const std::vector<std::filesystem::path>& paths);
    void chooseAndOpen(FileKind kind);
    void newProject();
    void runDemo();
    void setUpStudy();
    void save();
    void saveAs(const Continuation& then = {});
    /// Reads a read-only project afresh, for writing if that has become possible.
    void reopen();
    void saveExperiment();
    /// Continues once the run has stopped and the work is saved, unless the user decides to stay.
    void leaveProject(const Continuation& then);

    /// Newest first.
    [[nodiscard]] static QStringList recent();
    void clearRecent();

signals:
    void pageWanted(edgewise::ui::Page page);
    void recentChanged();
    void saved();

private:
    void openAs(FileKind kind, const std::filesystem::path& path, const Continuation& then = {});
    void openProject(const std::filesystem::path& path, const Continuation& then);
    void openExperiment(const std::filesystem::path& path, const Continuation& then);
    void openInTurn(std::vector<std::filesystem::path> paths);
    void watchHindrances();
    void offerCopy(const QString& summary, const QString& advice, const Continuation& then = {});
    void remember(const std::filesystem::path& path);
    OnFailure reportAs(const QString& summary);

    QWidget* window_;
    Workspace& workspace_;
    RunController& runner_;
    /// The experiment last opened or saved as TOML, which can be replaced without loss.
    std::optional<Experiment> onFile_;
    /// The demo as it came takes seconds to make again, so leaving it needs no question.
    bool onlyTheDemo_ = false;
    /// The user has been told that writes fail.
    bool warned_ = false;
    Tasks disk_;
};

} // namespace edgewise::ui
