// A full disk and a read-only folder, for root as for anyone. Both extend to programs that the test then starts.
#pragma once

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

namespace edgewise::test {

/// While it lives, a write beyond this size of any file fails.
class FullDisk {
public:
    explicit FullDisk(std::uintmax_t bytes) : handler_(std::signal(SIGXFSZ, [](int) {})) {
        getrlimit(RLIMIT_FSIZE, &former_);
        const rlimit limit{.rlim_cur = bytes, .rlim_max = former_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &former_);
        std::signal(SIGXFSZ, handler_);
    }

    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    /// A handler, unlike SIG_IGN, is not passed on, so a program must survive the signal by itself.
    void (*handler_)(int);
    rlimit former_{};
};

/// From now on, root is bound by permissions too: in this thread, and in the threads and programs that it starts.
inline void obeyPermissions() {
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
    syscall(SYS_capget, &header, sets.data());
    for (auto* set : {&sets[0].effective, &sets[0].permitted, &sets[0].inheritable}) {
        *set &= ~CAP_TO_MASK(CAP_DAC_OVERRIDE);
    }
    syscall(SYS_capset, &header, sets.data());
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

/// A file or folder is read-only while this lives. Call obeyPermissions() first.
class ReadOnly {
public:
    explicit ReadOnly(std::filesystem::path path) : path_(std::move(path)) {
        change(std::filesystem::perm_options::remove);
    }

    ~ReadOnly() { change(std::filesystem::perm_options::add); }
    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;

private:
    void change(std::filesystem::perm_options how) const {
        std::error_code gone;
        std::filesystem::permissions(path_, std::filesystem::perms::owner_write, how, gone);
    }

    std::filesystem::path path_;
};

} // namespace edgewise::test
