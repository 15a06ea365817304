#include "execution/work_folder.hpp"

#include "support/error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <random>

namespace edgewise {
namespace {

/// Its input ends when we do. A dying worker may add a file behind the first rm.
constexpr const char* sweep = R"(trap '' HUP INT TERM; read -r _; rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; })";

/// In a session of its own, so that what kills our process group spares it. Returns 0 or an error number.
int spawnSweeper(pid_t& id, int input, const std::filesystem::path& folder) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const std::array<const char*, 6> words{"/bin/sh", "-c", sweep, "edgewise-sweeper", folder.c_str(), nullptr};
    const std::array<const char*, 2> variables{"PATH=/usr/bin:/bin", nullptr};
    const int error = posix_spawn(&id, words[0], &actions, &attributes, const_cast<char* const*>(words.data()),
                                  const_cast<char* const*>(variables.data()));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

} // namespace

WorkFolder::WorkFolder() {
    const char* chosen = std::getenv("TMPDIR");
    const std::filesystem::path parent = std::filesystem::absolute(chosen != nullptr && *chosen != 0 ? chosen : "/tmp");
    std::random_device random;
    path_ = parent / fmt::format("edgewise-{:08x}{:08x}", random(), random());

    // The sweeper comes first, so that the folder is never without one.
    std::array<int, 2> ends{-1, -1};
    int error = pipe2(ends.data(), O_CLOEXEC) == 0 ? spawnSweeper(sweeper_, ends[0], path_) : errno;
    close(ends[0]);
    lifeline_ = ends[1];
    if (error != 0) {
        close(lifeline_);
        throw InputError("/bin/sh: cannot start: " + std::generic_category().message(error));
    }
    if (mkdir(path_.c_str(), 0700) != 0) {
        error = errno;
        dismissSweeper();
        throw InputError(fmt::format("{}: cannot create a temporary folder: {}. Name another place in TMPDIR",
                                     parent.string(), std::generic_category().message(error)));
    }
}

WorkFolder::~WorkFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
    dismissSweeper();
}

void WorkFolder::dismissSweeper() const {
    kill(sweeper_, SIGKILL);
    while (waitpid(sweeper_, nullptr, 0) < 0 && errno == EINTR) {
    }
    close(lifeline_);
}

} // namespace edgewise
