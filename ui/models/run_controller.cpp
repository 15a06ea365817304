#include "models/run_controller.hpp"

#include "common/strings.hpp"
#include "experiment/offered_views.hpp"
#include "experiment/own_methods.hpp"
#include "support/error.hpp"

#include <QThread>
#include <sys/resource.h>

#include <mutex>
#include <set>
#include <utility>

namespace edgewise::ui {
namespace {

/// What the runner's thread has to tell since the window last asked.
struct News {
    std::vector<ResultRow> rows;
    QStringList notices;
    std::optional<RunProgress> progress;
    std::optional<RunOutcome> outcome;
    /// All that the project holds once the run has ended.
    SnapshotPointer stored;
};

void addPendingRows(std::vector<ResultRow>& table, const Plan& plan, bool recompute) {
    std::set<Key> reused;
    for (const ResultRow& row : table) {
        if (row.status == Status::Ok && !recompute) {
            reused.insert(row.key);
        }
    }
    std::vector<ResultRow> pending = plan.rows();
    std::erase_if(pending, [&](const ResultRow& row) { return reused.contains(row.key); });
    mergeRows(table, pending);
}

/// On Linux the nice value belongs to the calling thread, and the workers that it starts inherit it.
void giveWayToTheWindow() {
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
}

} // namespace

struct RunController::Run {
    std::shared_ptr<const Plan> plan;
    bool isOnCluster = false;
    RunControl control;
    std::mutex mutex;
    News news;

    void execute(Project& project, RunOptions options) {
        options.onRow = [this](const ResultRow& row) {
            const std::scoped_lock lock(mutex);
            news.rows.push_back(row);
        };
        options.onProgress = [this](const RunProgress& progress) {
            const std::scoped_lock lock(mutex);
            news.progress = progress;
        };
        options.onNotice = [this](const std::string& notice) {
            const std::scoped_lock lock(mutex);
            news.notices << qt(notice);
        };
        options.allowCommands = true; // every launch has passed withConsent()
        QElapsedTimer clock;
        clock.start();
        RunOutcome outcome;
        SnapshotPointer stored;
        try {
            for (const ResultRow& row : runPlan(*plan, &project, options, control)) {
                ++outcome.rows[row.status];
            }
            stored = makeSnapshot(project.rows());
        } catch (const std::exception& error) {
            outcome.error = qt(error.what());
        }
        outcome.seconds = static_cast<double>(clock.elapsed()) / 1000;
        outcome.cancelled = outcome.rows.contains(Status::Pending);
        outcome.disconnected = outcome.cancelled && !control.cancelled;
        const std::scoped_lock lock(mutex);
        news.outcome = std::move(outcome);
        news.stored = std::move(stored);
    }
};

RunController::RunController(Workspace& workspace, Planner& planner)
    : workspace_(workspace), planner_(planner), files_(workspace), cluster_(rememberedCluster(workspace.path())),
      disk_(workspace.diskThread()) {
    collector_.setInterval(100);
    connect(&collector_, &QTimer::timeout, this, &RunController::collect);
    connect(&planner, &Planner::changed, this, &RunController::startIfPlanned);
    connect(&workspace.results(), &ResultStore::changed, this, [this] {
        if (outcome_ && outcome_->rows.contains(Status::Ok) && workspace_.results().snapshot()->rows.empty()) {
            outcome_.reset(); // the results were cleared
            emit stateChanged();
        }
    });
    connect(&workspace, &Workspace::projectReplaced, this, [this] {
        wanted_ = false;
        files_.forget();
        outcome_.reset();
        forgetConsent();
        cluster_ = rememberedCluster(workspace_.path());
        emit stateChanged();
    });
}

RunController::~RunController() {
    if (run_) {
        (run_->isOnCluster ? run_->control.disconnected : run_->control.cancelled) = true;
    }
}

void RunController::setCluster(ClusterChoice choice) {
    cluster_ = std::move(choice);
    emit stateChanged();
}

QString RunController::clusterObjection() const {
    if (!cluster_.isChosen) {
        return {};
    }
    try {
        slurmOptions(cluster_.settings);
    } catch (const InputError& error) {
        return qt(error.what());
    }
    return workspace_.path().empty() ? tr("Save the project first, so that it can collect its jobs from the cluster.")
                                     : QString();
}

bool RunController::isOnCluster() const {
    return run_ && run_->isOnCluster;
}

int RunController::cores() const {
    return options_.threads > 0 ? options_.threads : QThread::idealThreadCount();
}

bool RunController::isPaused() const {
    return run_ && run_->control.paused;
}

const Plan& RunController::plan() const {
    return *run_->plan;
}

void RunController::start() {
    if (isRunning()) {
        return;
    }
    files_.find([this](const ChangedFiles::Found& found) {
        const auto keep = [this, found] {
            files_.settle(found);
            wanted_ = !isRunning();
            startIfPlanned();
        };
        QStringList paths;
        for (const DatasetPointer& dataset : found.inputs.datasets) {
            paths << qt(dataset->source.location);
        }
        for (const auto& embedding : found.inputs.embeddings) {
            paths << qt(embedding->path);
        }
        const auto reread = [this, found, keep] {
            for (const DatasetPointer& dataset : found.inputs.datasets) {
                workspace_.adoptNetwork(dataset);
            }
            for (const auto& embedding : found.inputs.embeddings) {
                workspace_.addVectors(embedding->path);
            }
            keep();
        };
        if (paths.empty()) {
            keep();
        } else {
            emit filesChanged(paths.join('\n'), reread, keep);
        }
    });
}

void RunController::start(const std::shared_ptr<const Plan>& plan) {
    if (isRunning()) {
        return;
    }
    wanted_ = false;
    withConsent(*plan, [this, plan] {
        workspace_.adoptInputs(plan->inputs);
        launch(plan);
    });
}

void RunController::startIfPlanned() {
    if (!planner_.isCurrent() || !std::exchange(wanted_, false)) {
        return;
    }
    if (const auto planned = planner_.forecast().plan) {
        withConsent(*planned, [this, planned] { launch(planned); });
    } else {
        emit refused();
    }
}

void RunController::withConsent(const Plan& planned, const Continuation& then) {
    if (!clusterObjection().isEmpty()) {
        emit refused();
        return;
    }
    QStringList texts;
    std::vector<Program> programs;
    for (const PlannedCommand& command : commandsOf(planned)) {
        if (std::ranges::count(allowed_, command.program) == 0) {
            texts << qt(command.method + '\n' + command.text());
            programs.push_back(command.program);
        }
    }
    if (programs.empty()) {
        then();
        return;
    }
    emit consentWanted(texts.join("\n\n"), [this, programs, then] {
        allowed_.insert(allowed_.end(), programs.begin(), programs.end());
        if (!isRunning()) {
            then();
        }
    });
}

void RunController::launch(const std::shared_ptr<const Plan>& planned) {
    if (workspace_.hindrance().readOnly) {
        emit copyWanted([this, planned] { start(planned); });
        return;
    }
    std::vector<View> views = workspace_.views();
    addViewsOf(*planned, views);
    if (views != workspace_.views() || planned->study) {
        workspace_.setViews(std::move(views));
    }
    run_ = std::make_shared<Run>();
    run_->plan = planned;
    run_->isOnCluster = cluster_.isChosen;
    options_.slurm = cluster_.isChosen ? std::optional(slurmOptions(cluster_.settings)) : std::nullopt;
    rememberCluster(workspace_.path(), cluster_);
    notices_.clear();
    progress_ = {.jobCount = planned->jobs.size()};
    workspace_.results().change([planned, recompute = options_.recompute](std::vector<ResultRow>& table) {
        addPendingRows(table, *planned, recompute);
    });
    disk_.run([file = workspace_.file()](const RunContext&) { return file->upToDateProject(); },
              [this](std::shared_ptr<Project> project) {
                  thread_ = std::jthread([run = run_, project = std::move(project), options = options_] {
                      giveWayToTheWindow();
                      run->execute(*project, options);
                  });
                  collector_.start();
              },
              [this](const QString& message) { finish({.error = message}); });
    emit stateChanged();
    emit started();
}

void RunController::setPaused(bool paused) {
    if (run_ && !run_->isOnCluster) {
        run_->control.paused = paused;
        emit stateChanged();
    }
}

void RunController::cancel(const Continuation& then) {
    wanted_ = false;
    if (run_) {
        afterwards_ = then;
        run_->control.cancelled = true;
    } else if (then) {
        then();
    }
}

void RunController::leaveCluster(const Continuation& then) {
    if (isOnCluster()) {
        afterwards_ = then;
        run_->control.disconnected = true;
    } else {
        cancel(then);
    }
}

void RunController::collect() {
    News news;
    {
        const std::scoped_lock lock(run_->mutex);
        news = std::exchange(run_->news, {});
    }
    ResultStore& results = workspace_.results();
    if (news.stored) {
        results.reset(news.stored);
    } else if (!news.rows.empty()) {
        results.change([rows = std::move(news.rows)](std::vector<ResultRow>& table) { mergeRows(table, rows); });
    }
    notices_ << news.notices;
    if (news.progress) {
        progress_ = std::move(*news.progress);
        results.setProgress(progress_.rowFractions);
        emit progressed();
    }
    if (news.outcome) {
        finish(std::move(*news.outcome));
    }
}

void RunController::finish(RunOutcome outcome) {
    collector_.stop();
    thread_ = {};
    outcome.wasStudy = run_->plan->study.has_value();
    run_.reset();
    progress_.running.clear();
    workspace_.results().setProgress({});
    if (!outcome.error.isEmpty()) {
        workspace_.results().change([](std::vector<ResultRow>& table) {
            std::erase_if(table, [](const ResultRow& row) { return row.status == Status::Pending; });
        });
    }
    outcome_ = std::move(outcome);
    emit stateChanged();
    if (const Continuation then = std::exchange(afterwards_, {})) {
        then();
    }
}

} // namespace edgewise::ui
