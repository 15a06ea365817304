#include "backend_flags.hpp"

#include "terminal.hpp"

#include "support/error.hpp"

#include <fmt/core.h>

namespace edgewise::cli {
namespace {

constexpr std::string_view slurmPrefix = "--slurm-";
const std::vector<std::string> backendIds{"local", "slurm"};

} // namespace

std::vector<Option> backendFlags() {
    std::vector<Option> flags{
        {.name = "--backend", .value = "ID", .help = "where jobs run: local or slurm [local]", .choices = backendIds},
        {"--slurm-partition", "NAME", "where the jobs queue [the cluster's default]"},
        {"--slurm-account", "NAME", "who is charged [your usual account]"},
        {"--slurm-time", "TIME", "for the longest job: minutes, H:MM:SS or DAYS-HOURS [the partition's]"},
        {"--slurm-memory", "SIZE", "for the largest job, such as 500M or 16G [the partition's]"},
        {"--slurm-cores", "N", "for each job [1]"},
        {"--slurm-folder", "DIR", "a folder that the nodes see too [the project's]"},
        {"--detach", "", "submit, collect what has finished, and leave; run again to collect more", Arity::Flag}};
    for (Option& flag : flags) {
        flag.group = "Cluster";
    }
    return flags;
}

std::optional<SlurmOptions> chosenCluster(const Arguments& arguments) {
    const Parameter backend{.type = ParameterType::Choice, .choices = backendIds};
    const bool onCluster = checkedValue(backend, arguments.one("--backend", "local"), "--backend") == "slurm";
    Settings settings;
    for (const auto& [flag, values] : arguments.values) {
        if (!onCluster && (flag.starts_with(slurmPrefix) || flag == "--detach")) {
            throw InputError(flag + " needs --backend slurm");
        }
        if (flag.starts_with(slurmPrefix)) {
            settings[flag.substr(slurmPrefix.size())] = values.back();
        }
    }
    if (onCluster) {
        if (arguments.has("--threads")) {
            printNote("--threads has no effect on a cluster; see --slurm-cores.");
        }
        return slurmOptions(settings);
    }
    std::error_code ignored;
    if (const auto folder = sharedFolderOf(arguments.one("--project"), {}); std::filesystem::exists(folder, ignored)) {
        printNote(
            fmt::format("{} holds jobs that went to a cluster; only --backend slurm collects them.", folder.string()));
    }
    return std::nullopt;
}

} // namespace edgewise::cli
