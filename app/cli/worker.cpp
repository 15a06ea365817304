#include "command.hpp"
#include "shared_options.hpp"

#include "execution/slurm/task.hpp"
#include "execution/worker.hpp"
#include "support/text.hpp"

namespace edgewise::cli {

Command workerCommand() {
    const auto run = [](const Arguments& arguments) {
        runWorker({arguments.one("FOLDER")}, Key::fromHex(arguments.one("JOB")), threadCount(arguments));
        return done;
    };
    return {.name = "worker",
            .options = {{"FOLDER", "", "shared with the coordinator", Arity::Required},
                        {"JOB", "", "the job's key", Arity::Required},
                        threadsFlag()},
            .run = run};
}

Command taskCommand() {
    const auto run = [](const Arguments& arguments) {
        const auto number = [&](const char* name) { return parseReal(arguments.one(name)).value_or(0); };
        const std::size_t index = std::stoul(checkedValue({}, arguments.one("INDEX"), "the task's index"));
        runTask({{arguments.one("FOLDER")}}, arguments.one("ARRAY"), index,
                {.threads = threadCount(arguments),
                 .limits = {.seconds = number("--time-limit"), .megabytes = number("--memory-limit")},
                 .lateFileSeconds = number("--patience")});
        return done;
    };
    return {.name = "task",
            .options = {{"FOLDER", "", "shared with the coordinator", Arity::Required},
                        {"ARRAY", "", "the job array's name", Arity::Required},
                        {"INDEX", "", "this task's place in it", Arity::Required},
                        {"--time-limit", "SECONDS", "for each job"},
                        {"--memory-limit", "MB", "for each job"},
                        {"--patience", "SECONDS", "how long files may take to show"},
                        threadsFlag()},
            .run = run};
}

} // namespace edgewise::cli
