// The folder that a run shares with a cluster's nodes. It is the whole record of what has been submitted and what has
// come back, so a coordinator may leave at any moment and another go on from it.
#pragma once

#include "execution/worker.hpp"
#include "experiment/plan.hpp"

#include <set>

namespace edgewise {

/// A ticket names a piece of work together with all that a stored result must match, such as the method's revision.
Key ticketOf(const Job& job);
Key ticketOf(const Job& job, const ResultRow& row);
Key ticketOf(const Trial& trial, const ResultRow& tuned);

/// For each task of an array, the tickets of its jobs.
using Batches = std::vector<std::vector<Key>>;

/// Beside the networks and splits of an Exchange: an order per job, an outcome per row, and the list of each array.
struct SharedFolder : Exchange {
    [[nodiscard]] std::filesystem::path order(Key ticket) const { return folder / ("order-" + ticket.hex()); }
    [[nodiscard]] std::filesystem::path outcome(Key ticket) const { return folder / ("outcome-" + ticket.hex()); }
    [[nodiscard]] std::filesystem::path list(const std::string& array) const { return folder / ("list-" + array); }
    [[nodiscard]] std::filesystem::path losses(Key ticket) const { return folder / ("losses-" + ticket.hex()); }
    [[nodiscard]] static std::string logPrefix(const std::string& array) { return "log-" + array + '-'; }
    [[nodiscard]] std::filesystem::path log(const std::string& array, std::size_t task) const {
        return folder / (logPrefix(array) + std::to_string(task));
    }

    /// Whether a run has claimed it and has not yet come to its end.
    [[nodiscard]] bool isInUse() const;
    /// All that it holds. One listing is gentler on a file server than a question for each file.
    [[nodiscard]] std::set<std::filesystem::path> files() const;
    /// Their names, oldest first.
    [[nodiscard]] std::vector<std::string> arrays() const;
    /// Writes the list of a new array, and returns a name that no other job in Slurm has.
    [[nodiscard]] std::string addArray(const Batches& batches) const;
    [[nodiscard]] Batches batchesOf(const std::string& array) const;
    /// Nothing if it is absent, or not yet whole.
    [[nodiscard]] std::optional<Result> readOutcome(Key ticket) const;
    /// Records that the array has lost the job, and returns how many arrays have.
    [[nodiscard]] std::size_t countLoss(Key ticket, const std::string& array) const;
    /// The tickets of other orders that ask for nothing beyond these jobs' rows, as when a classifier has been added.
    /// None while any order asks for more, since it may share an array with them.
    [[nodiscard]] std::set<Key> ordersReplacedBy(const std::vector<Job>& jobs) const;
    /// Removes the jobs' files, the orders that they have replaced, and the arrays that have no other jobs.
    void discard(const std::vector<Job>& jobs, const std::set<Key>& replaced) const;
};

/// Makes the folder, and keeps other coordinators out of it. In the end it removes the folder, unless arrays are left.
class FolderClaim {
public:
    /// An InputError if the folder cannot be written, is in use, or is not one of ours.
    explicit FolderClaim(SharedFolder shared);
    ~FolderClaim();
    FolderClaim(const FolderClaim&) = delete;
    FolderClaim& operator=(const FolderClaim&) = delete;

private:
    SharedFolder shared_;
    int lock_ = -1;
};

} // namespace edgewise
