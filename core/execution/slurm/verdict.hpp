// What becomes of a job whose task ended without its results.
#pragma once

#include "execution/slurm/task.hpp"

namespace edgewise {

struct Verdict {
    enum class Next {
        Resubmit,
        /// It shared the time that ran out, so it gets a task to itself.
        ResubmitAlone,
        /// Its node failed, or it left no trace. That may be the job's doing, so it is not tried for ever.
        ResubmitWarily,
        GiveUp
    };

    Next next = Next::Resubmit;
    /// For its rows, if it is given up.
    Status status = Status::Failed;
    std::string message;
};

/// `state` is the task's in Slurm; empty if Slurm has forgotten it.
Verdict verdictOn(Key ticket, std::string state, const TaskLog& log);

} // namespace edgewise
