// Runs the planned experiment on a thread of its own, and passes its news to the window in batches.
#pragma once

#include "execution/runner.hpp"
#include "models/changed_files.hpp"
#include "models/cluster_choice.hpp"
#include "models/planner.hpp"

#include <QElapsedTimer>

#include <thread>

namespace edgewise::ui {

struct RunOutcome {
    std::map<Status, std::size_t> rows;
    double seconds = 0;
    bool cancelled = false;
    /// The rows that are pending are still on a cluster.
    bool disconnected = false;
    bool wasStudy = false;
    /// Why the run as a whole broke off.
    QString error;
};

class RunController : public QObject {
    Q_OBJECT

public:
    RunController(Workspace& workspace, Planner& planner);
    ~RunController() override;

    /// Those for the next run. Its callbacks are set here.
    [[nodiscard]] RunOptions& options() { return options_; }
    [[nodiscard]] int cores() const;
    [[nodiscard]] const ClusterChoice& cluster() const { return cluster_; }
    void setCluster(ClusterChoice choice);
    /// Why a run cannot go to the cluster that is chosen; empty if it can, or none is.
    [[nodiscard]] QString clusterObjection() const;

    /// Starts as soon as the latest change is planned.
    void start();
    /// A study's plan, whose networks and views join the project. The experiment that is set up stays as it is.
    void start(const std::shared_ptr<const Plan>& plan);
    /// Commands that the user has agreed to must be agreed to again, as they must once another file is opened.
    void forgetConsent() { allowed_.clear(); }
    void setPaused(bool paused);
    /// Continues once the run has ended.
    void cancel(const Continuation& then = {});
    /// Ends a run on a cluster and leaves its jobs there, for the next run to collect.
    void leaveCluster(const Continuation& then = {});

    [[nodiscard]] bool isRunning() const { return run_ != nullptr; }
    [[nodiscard]] bool isPaused() const;
    [[nodiscard]] bool isOnCluster() const;
    /// What the cluster has said in this run, the latest last.
    [[nodiscard]] const QStringList& notices() const { return notices_; }
    [[nodiscard]] const RunProgress& progress() const { return progress_; }
    /// Only while running.
    [[nodiscard]] const Plan& plan() const;
    /// Of the last run in this project.
    [[nodiscard]] const std::optional<RunOutcome>& outcome() const { return outcome_; }

signals:
    void started();
    /// The experiment cannot run; the planner or clusterObjection() says why.
    void refused();
    /// The run starts only if `agree` is called.
    void consentWanted(const QString& commands, const edgewise::ui::Continuation& agree);
    /// The project is read-only, and the run starts only if `go` is called once it is not.
    void copyWanted(const edgewise::ui::Continuation& go);
    /// The run starts only if one of the two is called.
    void filesChanged(const QString& paths, const edgewise::ui::Continuation& reread,
                      const edgewise::ui::Continuation& keep);
    void stateChanged();
    void progressed();

private:
    struct Run;

    void startIfPlanned();
    void withConsent(const Plan& planned, const Continuation& then);
    void launch(const std::shared_ptr<const Plan>& planned);
    void collect();
    void finish(RunOutcome outcome);

    Workspace& workspace_;
    Planner& planner_;
    ChangedFiles files_;
    RunOptions options_;
    ClusterChoice cluster_;
    QStringList notices_;
    bool wanted_ = false;
    std::vector<Program> allowed_;
    std::shared_ptr<Run> run_;
    RunProgress progress_;
    std::optional<RunOutcome> outcome_;
    Continuation afterwards_;
    QTimer collector_;
    Tasks disk_;
    std::jthread thread_;
};

} // namespace edgewise::ui
