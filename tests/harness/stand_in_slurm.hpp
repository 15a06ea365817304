// Stand-ins for Slurm's commands, first on the PATH while this object lives. Nothing runs until the test says so.
#pragma once

#include "harness/harness.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

#include <QProcess>

#include <algorithm>
#include <set>

namespace edgewise::test {

class StandInSlurm {
public:
    struct Task {
        std::string name;
        std::string id;
        std::string index;
    };

    explicit StandInSlurm(const std::string& config = "MaxArraySize            = 1001") {
        folder_.write("config", config + '\n');
        folder_.write("calls", "");
        install("scontrol", "cat config");
        install("scancel", R"(shift; for id; do sed -i 's/PENDING/CANCELLED/' task-"$id"-*; done)");
        install("squeue", R"([ -n "$SQUEUE_PARTITION" ] || cat task-* 2>/dev/null; exit 0)");
        install("sbatch", R"sh(last=0
for word; do case $word in --array=*) last=${word#*0-};; --job-name=*) name=${word#*=};; esac; done
if [ -e limit ] && [ $(($(cat task-* 2>/dev/null | grep -c PENDING) + last)) -ge "$(cat limit)" ]; then
    echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1
fi
id=$((100 + $(ls | grep -c '^array-')))
printf '%s\n' "$@" > array-$id
for i in $(seq 0 "$last"); do echo "$name|$id|$i|PENDING|Priority" > task-$id-$i; done
if [ -e mute ]; then rm mute; echo 'Socket timed out on send/recv operation' >&2; exit 1; fi
echo 'sbatch: a word from the site'; echo "$id;cluster")sh");
        qputenv("PATH", QByteArray::fromStdString(folder_.path().string()) + ':' + path_);
    }
    ~StandInSlurm() { qputenv("PATH", path_); }
    StandInSlurm(const StandInSlurm&) = delete;
    StandInSlurm& operator=(const StandInSlurm&) = delete;

    /// `limit`: the most tasks that may be pending. `mute`: sbatch takes the next array, but seems to fail.
    void set(const std::string& name, const std::string& value = {}) const { folder_.write(name, value); }
    /// Until `problem` is empty again, the command prints it and fails.
    void breakDown(const std::string& command, const std::string& problem) const { set(command + "-fault", problem); }

    [[nodiscard]] std::ptrdiff_t callsOf(const std::string& command) const {
        return std::ranges::count(pieces(readFile(folder_.path("calls")), "\n"), command);
    }

    /// In the order of submission. An empty state means any.
    [[nodiscard]] std::vector<Task> tasks(const std::string& state = "PENDING") const {
        std::vector<Task> found;
        for (const auto& file :
             std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder_.path()), {})) {
            if (!file.filename().string().starts_with("task-")) {
                continue;
            }
            if (const auto fields = pieces(readFile(file), "|");
                fields.size() > 3 && (state.empty() || fields[3] == state)) {
                found.push_back({fields[0], fields[1], fields[2]});
            }
        }
        return found;
    }

    /// What follows `flag` among sbatch's arguments; empty if it was not given.
    [[nodiscard]] std::string option(const Task& task, const std::string& flag) const {
        for (const std::string& word : argumentsOf(task)) {
            if (word.starts_with(flag + '=')) {
                return word.substr(flag.size() + 1);
            }
        }
        return "";
    }

    [[nodiscard]] std::filesystem::path logOf(const Task& task) const {
        QStringList parts = QString::fromStdString(option(task, "--output")).split("%%");
        parts.replaceInStrings("%a", QString::fromStdString(task.index)).replaceInStrings("%j", "7");
        return parts.join('%').toStdString();
    }

    /// Runs the batch script as a node would, to its end.
    void run(const Task& task) const {
        QStringList command;
        for (const std::string& word : argumentsOf(task)) {
            if (!command.isEmpty() || !word.starts_with("--")) {
                command << QString::fromStdString(word);
            }
        }
        QProcess node;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        if (!option(task, "--array").empty()) {
            environment.insert("SLURM_ARRAY_TASK_ID", QString::fromStdString(task.index));
        }
        node.setProcessEnvironment(environment);
        node.setProcessChannelMode(QProcess::MergedChannels);
        node.setStandardOutputFile(QString::fromStdString(logOf(task).string()));
        node.start("/bin/sh", command);
        node.waitForFinished(-1);
        end(task, node.exitCode() == 0 ? "COMPLETED" : "FAILED");
    }

    void runAll() const {
        for (const Task& task : tasks()) {
            run(task);
        }
    }

    /// With an empty state, Slurm has forgotten the task.
    void end(const Task& task, const std::string& state) const {
        set("task-" + task.id + '-' + (parseInteger(task.index) ? task.index : "rest"),
            state.empty() ? "" : joined({task.name, task.id, task.index, state, "None\n"}, "|"));
    }

private:
    void install(const std::string& command, const std::string& body) const {
        const std::string start = R"sh(#!/bin/sh
cd "${0%/*}"; echo "${0##*/}" >> calls
if [ -s "$0-fault" ]; then cat "$0-fault" >&2; exit 1; fi
)sh";
        std::filesystem::permissions(folder_.write(command, start + body + '\n'), std::filesystem::perms::owner_all);
    }

    [[nodiscard]] std::vector<std::string> argumentsOf(const Task& task) const {
        return pieces(readFile(folder_.path("array-" + task.id)), "\n");
    }

    Folder folder_;
    QByteArray path_ = qgetenv("PATH");
};

} // namespace edgewise::test
