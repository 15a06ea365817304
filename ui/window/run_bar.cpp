#include "window/run_bar.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "models/result_table_model.hpp"
#include "support/text.hpp"

#include <QProgressBar>

namespace edgewise::ui {
namespace {

constexpr int barSteps = 1000;

QString summaryOf(const RunOutcome& outcome) {
    if (!outcome.error.isEmpty()) {
        return QObject::tr("The run broke off: %1").arg(outcome.error);
    }
    const auto count = [&](Status status) { return outcome.rows.contains(status) ? outcome.rows.at(status) : 0; };
    QStringList parts{qt(counted(count(Status::Ok), "result"))};
    for (const Status status : {Status::Failed, Status::Timeout, Status::Skipped}) {
        if (count(status) > 0) {
            parts << qt(grouped(count(status))) + ' ' + statusText(status);
        }
    }
    const QString time = qt(readableSeconds(outcome.seconds));
    if (outcome.disconnected) {
        return QObject::tr("Disconnected: %1, %2 still on the cluster. Running again collects them.")
            .arg(parts.join(", "), qt(grouped(count(Status::Pending))));
    }
    if (outcome.cancelled) {
        return QObject::tr("Cancelled after %1: %2, %3 not run. Running again goes on from here.")
            .arg(time, parts.join(", "), qt(grouped(count(Status::Pending))));
    }
    return QObject::tr("Finished in %1: %2.").arg(time, parts.join(", ")) +
           (parts.size() > 1 ? QObject::tr(" Click a marked cell for the reason.") : "");
}

} // namespace

RunBar::RunBar(RunController& runner, Continuation resumeStudy)
    : runner_(runner), resumeStudy_(std::move(resumeStudy)), count_(label({}, "heading")), bar_(new QProgressBar),
      timeLeft_(label({}, "muted")),
      pause_(button(tr("Pause"), "pause", [this] { runner_.setPaused(!runner_.isPaused()); })),
      leave_(button(tr("Disconnect"), {}, [this] { runner_.leaveCluster(); })), afterwards_(row({}, 8)),
      jobs_(new QFrame(this, Qt::Popup)), jobsHeading_(label({}, "heading")), jobNames_(label()),
      jobStates_(label({}, "muted")) {
    setObjectName("runBar");
    count_->setObjectName("Job count");
    count_->setMinimumWidth(110);
    timeLeft_->setMinimumWidth(130);
    pause_->setMinimumWidth(100);
    leave_->setToolTip(tr("The jobs go on. Run again, now or after reopening the project, to collect them."));
    bar_->setRange(0, barSteps);
    bar_->setTextVisible(false);
    bar_->setAccessibleName(tr("Progress of the run"));
    jobs_->setObjectName("jobs");
    jobStates_->setAlignment(Qt::AlignRight);
    setPageLayout(jobs_, column({jobsHeading_, row({jobNames_, jobStates_}, 24)}, 6));

    QPushButton* jobs = button(tr("Jobs"), "jobs", [this] {
        showJobs();
        jobs_->show();
    });
    during_ = holder(row({count_,
                          {bar_, 1},
                          timeLeft_,
                          row({jobs, pause_, leave_, button(tr("Cancel"), "cancel", [this] { runner_.cancel(); })}, 8)},
                         16));
    setLayout(column({during_, afterwards_}, 0));
    layout()->setContentsMargins(20, 8, 20, 8);
    setMinimumHeight(48);
    connect(&runner, &RunController::stateChanged, this, &RunBar::showState);
    connect(&runner, &RunController::progressed, this, &RunBar::showProgress);
    hide();
}

void RunBar::showState() {
    const auto& outcome = runner_.outcome();
    during_->setVisible(runner_.isRunning());
    setVisible(runner_.isRunning() || outcome);
    clearLayout(afterwards_);
    if (runner_.isRunning()) {
        pause_->setVisible(!runner_.isOnCluster());
        leave_->setVisible(runner_.isOnCluster());
        pause_->setAccessibleName(runner_.isPaused() ? tr("Resume") : tr("Pause"));
        pause_->setText(' ' + pause_->accessibleName());
        pause_->setIcon(icon(runner_.isPaused() ? "run" : "pause"));
        showProgress();
    } else if (outcome) {
        jobs_->hide();
        const bool trouble = !outcome->error.isEmpty() || outcome->rows.contains(Status::Failed) ||
                             outcome->rows.contains(Status::Timeout);
        QLabel* summary = paragraph(summaryOf(*outcome));
        summary->setObjectName("Summary");
        const char* mark = outcome->disconnected ? "jobs" : outcome->cancelled ? "cancel" : "done";
        afterwards_->addWidget(iconLabel(trouble ? icon("warning", Tint::Danger) : icon(mark, Tint::Accent), 18));
        afterwards_->addWidget(summary, 1);
        if (trouble || outcome->cancelled) {
            const QString again = outcome->disconnected ? tr("Collect") : tr("Run again");
            afterwards_->addWidget(outcome->wasStudy ? button(again + "…", "run", resumeStudy_)
                                                     : button(again, "run", [this] { runner_.start(); }));
        }
    }
}

void RunBar::showProgress() {
    const RunProgress& progress = runner_.progress();
    count_->setText(tr("%1 of %2").arg(qt(grouped(progress.jobsDone)), qt(counted(progress.jobCount, "job"))));
    bar_->setValue(qRound(progress.fraction * barSteps));
    if (runner_.isPaused()) {
        timeLeft_->setText(tr("Paused"));
    } else if (runner_.isOnCluster()) {
        timeLeft_->setText(progress.queue.empty() ? tr("Asking Slurm…") : qt(progress.queue));
    } else {
        const auto left = progress.secondsLeft;
        timeLeft_->setText(!left        ? QString()
                           : *left < 10 ? tr("a few seconds left")
                                        : tr("about %1 left").arg(qt(readableSeconds(*left))));
    }
    if (jobs_->isVisible()) {
        showJobs();
    }
}

void RunBar::showJobs() {
    QStringList names;
    QStringList states;
    for (const RunningJob& running : runner_.progress().running) {
        const Job& job = runner_.plan().jobs[running.job];
        const Axes& axes = job.rows.front().axes;
        names << (job.tunes ? tr("Tuning %1 on %2, repeat %3") : tr("%1 on %2, repeat %3"))
                     .arg(qt(axes.methodTitle), qt(axes.network), QString::number(axes.repeat + 1));
        states << tr("%1 after %2").arg(percent(running.fraction), qt(readableSeconds(running.seconds)));
    }
    for (const QString& notice : runner_.notices().last(std::min<qsizetype>(runner_.notices().size(), 8))) {
        names << wrapped(notice, font(), 560);
    }
    jobsHeading_->setText(runner_.isOnCluster() ? tr("On the cluster") : tr("Running now"));
    jobNames_->setText(names.isEmpty() ? tr("No job has started yet.") : names.join('\n'));
    jobStates_->setText(states.join('\n'));
    jobs_->layout()->activate();
    jobs_->resize(jobs_->sizeHint().expandedTo({460, 0}));
    jobs_->move(mapToGlobal(QPoint(width() - jobs_->width() - 20, -jobs_->height() - 6)));
}

} // namespace edgewise::ui
