// A user's program as a method beside the built-in ones.
#pragma once

#include "experiment/catalogue.hpp"
#include "experiment/plan.hpp"

namespace edgewise {

/// The built-in method's, or one made from the program's command: a parameter for each of its own placeholders.
Descriptor descriptorOf(const MethodChoice& choice);
/// Without values, so every parameter but the dimension is empty by default.
Descriptor programDescriptor(const std::string& id, const Program& program);

MethodOutput programOutput(const Program& program);
bool suitsTask(const MethodChoice& choice, std::string_view task);

/// What a bare "ID" or "ID:PRESET" means among the `known` methods, which may be a user's own.
std::vector<MethodChoice> methodsNamed(std::string_view text, const std::vector<MethodChoice>& known);

/// Why a user's method cannot have this name; empty if it can.
std::string objectionToName(std::string_view id);

/// An InputError unless the name, the command, the values and the grid fit together. It looks at no file.
void checkOwnMethod(const MethodChoice& choice);
/// Each of those that are programs, with their files, and that one name means one program.
void checkOwnMethods(const std::vector<MethodChoice>& choices);

/// What a user must see before agreeing to a run.
struct PlannedCommand {
    std::string method;
    Program program;
    /// Every value that each parameter takes, separated by commas.
    Settings values;

    /// The command, then its values and its folder, each on a line.
    [[nodiscard]] std::string text() const;
};

std::vector<PlannedCommand> commandsOf(const Plan& plan);

/// Adds the state of each program's files to its rows' revision, so that results from before a change are not reused.
Plan withProgramRevisions(Plan plan);

/// One run on the karate club, with one operator and the plainest classifier.
Plan trialPlan(const MethodChoice& choice);

} // namespace edgewise
