#include "execution/slurm/verdict.hpp"

#include <fmt/core.h>

namespace edgewise {

Verdict verdictOn(Key ticket, std::string state, const TaskLog& log) {
    using enum Verdict::Next;
    // These two may hide a limit, as where memory is enforced without cgroups.
    const bool isVague = state == "CANCELLED" || state == "FAILED";
    if (state.empty() || (isVague && (log.state == "OUT_OF_MEMORY" || log.state == "TIMEOUT"))) {
        state = log.state;
    }
    if (log.finished.contains(ticket)) {
        return {ResubmitWarily, Status::Failed, "the job finished, but its results never showed in the shared folder"};
    }
    if (state == "PREEMPTED" || state == "COMPLETED") {
        return {};
    }
    if (state == "CANCELLED") {
        return {GiveUp, Status::Failed, "the job was cancelled in Slurm, from outside Edgewise"};
    }
    if (state == "FAILED") {
        return {GiveUp, Status::Failed,
                !log.exists           ? "Slurm's task failed and left no log; can the nodes write to the shared folder?"
                : log.remarks.empty() ? "Slurm's task failed without a word; is the shared folder full?"
                                      : "Slurm's task failed: " + log.remarks.back()};
    }
    if (state != "TIMEOUT" && state != "OUT_OF_MEMORY") {
        return {ResubmitWarily, Status::Failed,
                fmt::format("Slurm lost the job each time that it was submitted{}",
                            state.empty() ? "" : ", last with the state " + state)};
    }

    Verdict verdict{GiveUp, Status::Timeout, "Slurm stopped the job at its time limit; ask Slurm for more time"};
    if (state == "OUT_OF_MEMORY") {
        verdict = {GiveUp, Status::Failed, "Slurm stopped the job at its memory limit; ask Slurm for more memory"};
    }
    if (log.started.empty()) {
        verdict.next = ResubmitWarily;
    } else if (log.started.back() != ticket) {
        verdict.next = Resubmit;
    } else if (state == "TIMEOUT" && log.started.size() > 1) {
        verdict.next = ResubmitAlone;
    }
    return verdict;
}

} // namespace edgewise
