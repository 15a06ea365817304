#include "command.hpp"
#include "reference.hpp"
#include "terminal.hpp"

#include "project/unwritable.hpp"
#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/version.hpp"

#include <CLI/CLI.hpp>

#include <csignal>
#include <filesystem>

namespace edgewise::cli {
namespace {

void declare(CLI::App& program, const Command& command) {
    CLI::App* parser = program.add_subcommand(command.name, command.help);
    parser->group(command.help.empty() ? "" : "Commands");
    parser->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) {
        CLI::Option* added = option.arity == Arity::Flag ? parser->add_flag(option.name)
                                                         : parser->add_option(option.name)->type_name(option.value);
        added->description(option.help)->group(option.group)->required(option.arity == Arity::Required);
        if (option.arity == Arity::Repeatable) {
            added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        }
    }
}

Arguments argumentsOf(const CLI::App& parser, const Command& command) {
    Arguments arguments;
    for (const Option& option : command.options) {
        const std::vector<std::string>& values = parser.get_option(option.name)->results();
        if (values.size() > 1 && option.arity != Arity::Repeatable && option.arity != Arity::Flag) {
            throw InputError(option.name + " is given more than once");
        }
        if (!values.empty()) {
            arguments.values[option.name] = values;
        }
    }
    return arguments;
}

int dispatch(int argc, char** argv) {
    const std::vector<Command> commands = allCommands();
    CLI::App program("Edgewise: which method best predicts the links of your network?", "edgewise-cli");
    program.set_version_flag("--version", version());
    program.require_subcommand(1);
    program.get_formatter()->column_width(32);
    program.footer(std::string("Exit status: ") + exitStatuses);
    std::vector<std::string> names;
    for (const Command& command : commands) {
        declare(program, command);
        if (!command.help.empty()) {
            names.push_back(command.name);
        }
    }
    if (argc < 2) {
        std::cerr << program.help();
        return badInput;
    }
    const auto command =
        std::find_if(commands.begin(), commands.end(), [&](const Command& known) { return known.name == argv[1]; });
    if (command == commands.end() && argv[1][0] != '-') {
        refuseUnknown("command", argv[1], names);
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? done : badInput;
    }
    if (command == commands.end()) {
        throw InputError("the command must come first");
    }
    return command->run(argumentsOf(*program.get_subcommand(command->name), *command));
}

} // namespace

std::vector<Command> allCommands() {
    return {demoCommand(),  runCommand(),     resultsCommand(), compareCommand(), inspectCommand(),
            splitCommand(), predictCommand(), embedCommand(),   exportCommand(),  scoresCommand(),
            fetchCommand(), listCommand(),    workerCommand(),  taskCommand(),    referenceCommand()};
}

} // namespace edgewise::cli

int main(int argc, char** argv) {
    using namespace edgewise;
    std::signal(SIGXFSZ, SIG_IGN); // a limit on file sizes then fails the write, as a full disk does
    try {
        return cli::dispatch(argc, argv);
    } catch (const Unwritable& error) {
        cli::printError(error.what());
        cli::printNote("Any results that the project has are safe. Once this is mended, the same command goes on from "
                       "them. To go on elsewhere, copy the project there and give the copy to --project.");
        return cli::badInput;
    } catch (const InputError& error) {
        cli::printError(error.what());
        return cli::badInput;
    } catch (const std::filesystem::filesystem_error& error) {
        cli::printError(error.what());
        return cli::badInput;
    } catch (const std::bad_alloc&) {
        cli::printError("ran out of memory");
    } catch (const std::exception& error) {
        cli::printError(error.what());
    }
    return cli::someJobsFailed;
}
