#include "execution/slurm/shared_folder.hpp"

#include "experiment/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <ranges>

namespace edgewise {
namespace {

namespace fs = std::filesystem;

constexpr const char* lockName = "edgewise.lock";

Key withRevision(Key key, const ResultRow& row) {
    return key.with(static_cast<std::uint64_t>(row.revision));
}

[[noreturn]] void refuse(const fs::path& folder, const std::string& why) {
    throw InputError(fmt::format("{}: {}. Choose another shared folder", folder.string(), why));
}

} // namespace

Key ticketOf(const Job& job) {
    Key ticket = job.key;
    for (const ResultRow& row : job.rows) {
        ticket = ticket.with(ticketOf(job, row).value);
    }
    return ticket;
}

Key ticketOf(const Job& job, const ResultRow& row) {
    const Key ticket = withRevision(row.key, row);
    return job.tunes ? ticket
                     : ticket.with(static_cast<std::uint64_t>(row.retrievalNodes))
                           .withBytes(std::as_bytes(std::span(job.precisionAt)));
}

Key ticketOf(const Trial& trial, const ResultRow& tuned) {
    return withRevision(trial.key, tuned);
}

bool SharedFolder::isInUse() const {
    std::error_code ignored;
    return fs::exists(folder / lockName, ignored);
}

std::set<fs::path> SharedFolder::files() const {
    std::set<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        found.insert(entry->path());
    }
    if (error) {
        throw InputError(fmt::format("{}: cannot read: {}", folder.string(), error.message()));
    }
    return found;
}

std::vector<std::string> SharedFolder::arrays() const {
    const std::string prefix = list("").filename().string();
    std::vector<std::string> names;
    for (const fs::path& file : files()) {
        if (const std::string name = file.filename().string(); name.starts_with(prefix) && !file.has_extension()) {
            names.push_back(name.substr(prefix.size()));
        }
    }
    return names;
}

std::string SharedFolder::addArray(const Batches& batches) const {
    const std::vector<std::string> earlier = arrays();
    const std::vector<std::string> last = pieces(earlier.empty() ? "" : earlier.back(), "-");
    std::random_device random;
    const std::int64_t number = 1 + (last.size() > 1 ? parseInteger(last[1]).value_or(0) : 0);
    std::string name = fmt::format("edgewise-{:06}-{:08x}", number, random());
    std::string text;
    for (const std::vector<Key>& batch : batches) {
        for (const Key ticket : batch) {
            text += ticket.hex() + ' ';
        }
        text += '\n';
    }
    writeExchanged(list(name), text);
    return name;
}

Batches SharedFolder::batchesOf(const std::string& array) const {
    Batches batches;
    for (const std::string& line : pieces(readFile(list(array)), "\n")) {
        std::vector<Key>& batch = batches.emplace_back();
        for (const std::string& word : pieces(line, " ")) {
            try {
                batch.push_back(Key::fromHex(word));
            } catch (const InputError&) {
                throw InputError(list(array).string() + " is damaged. Delete it, and its jobs are submitted again");
            }
        }
    }
    return batches;
}

std::optional<Result> SharedFolder::readOutcome(Key ticket) const {
    try {
        return decode<Result>(readFile(outcome(ticket)));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::size_t SharedFolder::countLoss(Key ticket, const std::string& array) const {
    std::vector<std::string> losers = pieces(fs::exists(losses(ticket)) ? readFile(losses(ticket)) : "", "\n");
    if (std::ranges::count(losers, array) == 0) {
        losers.push_back(array);
        writeExchanged(losses(ticket), joined(losers, "\n"));
    }
    return losers.size();
}

std::set<Key> SharedFolder::ordersReplacedBy(const std::vector<Job>& jobs) const {
    std::set<fs::path> unread = files();
    std::set<Key> rows;
    for (const Job& job : jobs) {
        unread.erase(order(ticketOf(job)));
        for (const ResultRow& row : job.rows) {
            rows.insert(ticketOf(job, row));
        }
    }
    std::set<Key> replaced;
    for (const std::string& array : arrays()) {
        const Batches batches = batchesOf(array);
        for (const Key ticket : batches | std::views::join) {
            if (unread.erase(order(ticket)) == 0) {
                continue;
            }
            const auto other = decode<Job>(readFile(order(ticket)));
            if (!std::ranges::all_of(other.rows,
                                     [&](const auto& row) { return rows.contains(ticketOf(other, row)); })) {
                return {};
            }
            replaced.insert(ticket);
        }
    }
    return replaced;
}

void SharedFolder::discard(const std::vector<Job>& jobs, const std::set<Key>& replaced) const {
    std::set<fs::path> left = files();
    const auto remove = [&](const fs::path& file) {
        std::error_code ignored;
        if (left.erase(file) > 0) {
            fs::remove(file, ignored);
        }
    };
    for (const Key ticket : replaced) {
        remove(order(ticket));
    }
    for (const Job& job : jobs) {
        remove(order(ticketOf(job)));
        remove(losses(ticketOf(job)));
        for (const ResultRow& row : job.rows) {
            remove(outcome(ticketOf(job, row)));
        }
    }
    const auto isOpen = [&](const std::vector<Key>& batch) {
        return std::ranges::any_of(batch, [&](Key ticket) { return left.contains(order(ticket)); });
    };
    for (const std::string& array : arrays()) {
        if (std::ranges::none_of(batchesOf(array), isOpen)) {
            remove(list(array));
        }
    }
}

FolderClaim::FolderClaim(SharedFolder shared) : shared_(std::move(shared)) {
    const fs::path& folder = shared_.folder;
    const fs::path lock = folder / lockName;
    if (folder.string().find('\\') != std::string::npos) {
        refuse(folder, "Slurm cannot write logs under a path with a backslash");
    }
    struct stat status = {};
    if ((mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) || stat(folder.c_str(), &status) != 0) {
        refuse(folder, "cannot create: " + std::generic_category().message(errno));
    }
    // Its orders name commands to run, and all of it is deleted in the end.
    if (status.st_uid != geteuid()) {
        refuse(folder, "it belongs to another user");
    }
    if (const std::set<fs::path> held = shared_.files(); !held.empty() && !held.contains(lock)) {
        refuse(folder, "it holds files that are not Edgewise's");
    }
    lock_ = open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock_ < 0) {
        refuse(folder, "cannot write: " + std::generic_category().message(errno));
    }
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) { // a file system without locks is let be
        close(lock_);
        refuse(folder, "another Edgewise is using it");
    }
}

FolderClaim::~FolderClaim() {
    bool isSpent = false;
    try {
        isSpent = shared_.arrays().empty();
    } catch (const InputError&) {
        isSpent = false; // what cannot be listed may hold results
    }
    // The lock goes last, since it marks what is left as ours, and closed, since NFS cannot remove an open file.
    std::error_code error;
    bool isEmptied = isSpent;
    for (fs::directory_iterator entry(shared_.folder, error), end; isSpent && !error && entry != end;
         entry.increment(error)) {
        std::error_code kept;
        if (entry->path().filename() != lockName) {
            fs::remove_all(entry->path(), kept);
        }
        isEmptied = isEmptied && !kept;
    }
    close(lock_);
    if (isEmptied) {
        fs::remove_all(shared_.folder, error);
    }
}

} // namespace edgewise
