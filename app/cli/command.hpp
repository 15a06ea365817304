// A subcommand as plain data, so that the parser, which is slow to compile, stays in main.cpp.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace edgewise::cli {

enum ExitCode { done = 0, someJobsFailed = 1, badInput = 2, stillOnCluster = 3, interrupted = 130 };

enum class Arity { Flag, Optional, Required, Repeatable };

struct Option {
    /// "--seed", or "NETWORK" for a positional argument.
    std::string name;
    /// What the help calls its value.
    std::string value;
    std::string help;
    Arity arity = Arity::Optional;
    std::string group = "Options";
    /// The values that the shell offers. The command itself checks what it is given.
    std::vector<std::string> choices;

    [[nodiscard]] bool isNamed() const { return name.starts_with("--"); }
};

struct Arguments {
    /// By option name, for those that were given.
    std::map<std::string, std::vector<std::string>> values;

    [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
        return has(name) ? values.at(name) : std::vector<std::string>();
    }
    [[nodiscard]] std::string one(const std::string& name, const std::string& otherwise = {}) const {
        return has(name) ? values.at(name).back() : otherwise;
    }
};

struct Command {
    std::string name;
    /// Empty: the command is left out of the help.
    std::string help;
    std::string example;
    std::vector<Option> options;
    ExitCode (*run)(const Arguments&) = nullptr;

    Command& with(const std::vector<Option>& more) {
        options.insert(options.end(), more.begin(), more.end());
        return *this;
    }
};

Command demoCommand();
Command listCommand();
Command inspectCommand();
Command splitCommand();
Command embedCommand();
Command exportCommand();
Command scoresCommand();
Command predictCommand();
Command runCommand();
Command resultsCommand();
Command compareCommand();
Command fetchCommand();
Command workerCommand();
Command taskCommand();
Command referenceCommand();

std::vector<Command> allCommands();

} // namespace edgewise::cli
