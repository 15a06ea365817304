// Real tasks and workers under stand-ins for Slurm's commands. tests/cluster/check.sh has the real Slurm.
#pragma once

#include "harness/stand_in_slurm.hpp"
#include "rows.hpp"

#include "execution/runner.hpp"
#include "execution/slurm/shared_folder.hpp"

namespace edgewise::test {

inline const std::string threeJobs = "method = 'jaccard'";
inline const std::string tunedJobs =
    "repeats = 1\ntune = true\nmethod = [{id = 'node2vec', grid = {walks = [2], window = [3], p = [1], q = [0.5, 2]}}]";

inline std::vector<ResultRow> locally(const Plan& plan) {
    return untimed(runPlan(plan, nullptr, {.workerProgram = builtProgram("edgewise-cli"), .allowCommands = true}, {}));
}

struct SlurmBench {
    explicit SlurmBench(const std::string& config = "MaxArraySize = 1001") : slurm(config) {
        options.workerProgram = builtProgram("edgewise-cli");
        options.onNotice = [this](const std::string& notice) { notices += notice + '\n'; };
        cluster().pollSeconds = 0.001;
    }

    SlurmOptions& cluster() { return options.slurm ? *options.slurm : options.slurm.emplace(); }
    [[nodiscard]] SharedFolder shared() const { return {{folder.path("p.edgewise-jobs")}}; }

    /// After each look at the queue, `step` plays the cluster's part. By default it runs all that is pending.
    std::vector<ResultRow> attend(const Plan& plan, const std::function<void(int look)>& step = {}) {
        int looks = 0;
        control.disconnected = control.cancelled = false;
        options.onProgress = [&](const RunProgress&) {
            control.cancelled = control.cancelled || looks > 200; // a fault must not hang the test
            step ? step(looks) : slurm.runAll();
            ++looks;
        };
        return runPlan(plan, &project, options, control);
    }

    std::vector<ResultRow> visit(const Plan& plan) {
        options.onProgress = {};
        control.disconnected = true;
        return runPlan(plan, &project, options, control);
    }

    /// Runs a task of three jobs, and then leaves things as if it had been stopped in the one at `place`.
    void interrupt(const Plan& plan, std::size_t place, const std::string& state, const std::string& lastLine) const {
        const auto task = slurm.tasks().at(0);
        slurm.run(task);
        std::vector<std::string> lines = pieces(readFile(slurm.logOf(task)), "\n");
        lines.resize(2 * place + 1);
        writeFile(slurm.logOf(task), joined(lines, "\n") + '\n' + lastLine + '\n');
        for (const Job& job : std::span(plan.jobs).subspan(place)) {
            std::filesystem::remove(shared().outcome(ticketOf(job, job.rows.front())));
        }
        slurm.end(task, state);
    }

    StandInSlurm slurm;
    Folder folder;
    Project project{folder.path("p.edgewise"), Project::Access::Write};
    RunOptions options;
    RunControl control;
    std::string notices;
};

} // namespace edgewise::test
