#include "backend_flags.hpp"

#include "terminal.hpp"

#include "support/error.hpp"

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
    if (!onCluster) {
        return std::nullopt;
    }
    if (!arguments.has("--project") && !arguments.has("--dry-run")) {
        throw InputError("--backend slurm needs --project FILE, to collect the results in");
    }
    if (arguments.has("--threads")) {
        printNote("--threads has no effect on a cluster; see --slurm-cores.");
    }
    return slurmOptions(settings);
}

} // namespace edgewise::cli
