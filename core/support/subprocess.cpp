#include "support/subprocess.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace edgewise {
namespace {

/// Carries the length of a pause. It is blocked from the start, so it waits until the child can handle it.
sigset_t pauseSignal() {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGRTMIN);
    return set;
}

void closeAll(std::initializer_list<int> descriptors) {
    for (const int descriptor : descriptors) {
        if (descriptor >= 0) {
            close(descriptor);
        }
    }
}

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1, nullptr);
    std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& variables) {
    std::vector<std::string> all = variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        if (std::ranges::none_of(variables, [&](const std::string& own) { return own.starts_with(name); })) {
            all.emplace_back(inherited);
        }
    }
    return all;
}

/// Returns 0 or an error number. With an `input` of -1 there is nothing to read.
int spawn(pid_t& id, std::vector<std::string> words, int input, int output,
          const std::optional<Subprocess::Guest>& guest) {
    const std::vector<char*> argv = pointersTo(words);
    std::vector<std::string> variables = environmentWith(guest ? guest->variables : std::vector<std::string>());

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (input >= 0) {
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    } else {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }

    sigset_t blocked = pauseSignal();
    if (guest) {
        posix_spawn_file_actions_addchdir_np(&actions, guest->folder.c_str());
        sigemptyset(&blocked);
    }
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, static_cast<short>((guest ? 0 : POSIX_SPAWN_SETPGROUP) |
                                                             POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF));

    const int error = posix_spawn(&id, argv[0], &actions, &attributes, argv.data(), pointersTo(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

} // namespace

std::string ExitStatus::text() const {
    return signal == 0 ? fmt::format("exit status {}", code) : fmt::format("signal {}, {}", signal, strsignal(signal));
}

Subprocess::Subprocess(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                       const std::optional<Guest>& guest, Input input)
    : isGuest_(guest.has_value()) {
    std::vector<std::string> words{program.string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::array<int, 2> ends{-1, -1};
    std::array<int, 2> inputEnds{-1, -1}; // of a socket, which can be written to without the risk of SIGPIPE
    const bool joined =
        pipe2(ends.data(), O_CLOEXEC) == 0 &&
        (input == Input::Empty || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, inputEnds.data()) == 0);
    const int error = joined ? spawn(id_, std::move(words), inputEnds[1], ends[1], guest) : errno;
    closeAll({inputEnds[1], ends[1]});
    if (error != 0) {
        closeAll({inputEnds[0], ends[0]});
        throw InputError(fmt::format("{}: cannot start: {}", program.string(), std::generic_category().message(error)));
    }
    input_ = inputEnds[0];
    output_ = ends[0];
    fcntl(output_, F_SETFL, O_NONBLOCK);
}

Subprocess::~Subprocess() {
    kill(isGuest_ ? id_ : -id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
    closeAll({input_, output_});
}

std::optional<ExitStatus> Subprocess::exitStatus() const {
    // WNOWAIT leaves the process unreaped, so its id cannot pass to a stranger before the destructor signals it.
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return ExitStatus{.code = -1};
    }
    if (info.si_pid == 0) {
        return std::nullopt;
    }
    return info.si_code == CLD_EXITED ? ExitStatus{.code = info.si_status} : ExitStatus{.signal = info.si_status};
}

std::vector<std::string> Subprocess::readLines(bool ended) {
    std::array<char, 1 << 16> block; // a pipe's capacity: one read empties it, and an endless writer cannot hold us
    const ssize_t size = read(output_, block.data(), block.size());
    std::vector<std::string> lines;
    for (const char c : std::string_view(block.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)))) {
        if (c != '\n') {
            unfinishedLine_ += c;
        }
        if (c == '\n' || unfinishedLine_.size() == block.size()) {
            lines.push_back(std::move(unfinishedLine_));
            unfinishedLine_.clear();
        }
    }
    if (ended && !unfinishedLine_.empty()) {
        lines.push_back(std::exchange(unfinishedLine_, {}));
    }
    return lines;
}

void Subprocess::writeLine(const std::string& line) const {
    const std::string whole = line + '\n';
    send(input_, whole.data(), whole.size(), MSG_NOSIGNAL);
}

void Subprocess::setPaused(bool paused) {
    if (paused && !sincePause_) {
        kill(-id_, SIGSTOP);
        sincePause_.emplace();
    } else if (!paused && sincePause_) {
        const double seconds = sincePause_->elapsed().wall;
        pausedSeconds_ += seconds;
        sincePause_.reset();
        sigval length{};
        length.sival_int = static_cast<int>(std::min(seconds * 1000, 2e9));
        sigqueue(id_, SIGRTMIN, length);
        kill(-id_, SIGCONT);
    }
}

double Subprocess::activeSeconds() const {
    return sinceStart_.elapsed().wall - pausedSeconds_ - (sincePause_ ? sincePause_->elapsed().wall : 0);
}

double Subprocess::peakMegabytes() const {
    return edgewise::peakMegabytes(id_);
}

double Subprocess::groupPeakMegabytes() const {
    double peak = 0;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
         entry.increment(error)) {
        if (const auto id = parseInteger(entry->path().filename().string());
            id && getpgid(static_cast<pid_t>(*id)) == id_) {
            peak = std::max(peak, edgewise::peakMegabytes(static_cast<int>(*id)));
        }
    }
    return peak;
}

void Subprocess::waitForAny(const std::vector<const Subprocess*>& processes, std::chrono::milliseconds timeout) {
    std::vector<pollfd> pipes(processes.size());
    std::transform(processes.begin(), processes.end(), pipes.begin(),
                   [](const Subprocess* process) { return pollfd{.fd = process->output_, .events = POLLIN}; });
    poll(pipes.data(), pipes.size(), static_cast<int>(timeout.count()));
    // A pipe closes a moment before its process can be reaped; do not spin meanwhile.
    if (std::any_of(pipes.begin(), pipes.end(), [](const pollfd& pipe) { return pipe.revents == POLLHUP; })) {
        usleep(300);
    }
}

void attachToParent() {
    // Had the parent ended already, the child's first write to its pipe would end it too.
    prctl(PR_SET_PDEATHSIG, SIGKILL);

    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    action.sa_sigaction = [](int, siginfo_t* info, void*) { discountPause(info->si_value.sival_int); };
    sigaction(SIGRTMIN, &action, nullptr);
    const sigset_t set = pauseSignal();
    pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

void attachGroupToParent() {
    if (getpgrp() != getpid()) {
        return; // started by hand, in a group that is not its own
    }
    static const pid_t parent = getppid();
    struct sigaction action = {};
    action.sa_flags = SA_RESTART;
    action.sa_handler = [](int number) {
        if (number != SIGCONT || getppid() != parent) {
            kill(0, SIGKILL);
        }
    };
    // A write to the parent's pipe may fail, or an orphaned group be hung up, before word of its end arrives.
    for (const int number : {SIGCONT, SIGHUP, SIGPIPE}) {
        sigaction(number, &action, nullptr);
    }
    prctl(PR_SET_PDEATHSIG, SIGCONT); // the one signal that a paused process can act upon
}

std::filesystem::path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

} // namespace edgewise
