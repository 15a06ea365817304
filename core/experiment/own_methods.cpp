#include "experiment/own_methods.hpp"

#include "experiment/presets.hpp"
#include "experiment/tuning.hpp"
#include "experiment/typed_tasks.hpp"
#include "external/command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

/// The usual one, as a built-in method has it.
const Parameter& usualDimension() {
    return *findDescriptor(ComponentKind::Method, "deepwalk").parameter("dimension");
}

} // namespace

Descriptor programDescriptor(const std::string& id, const Program& program) {
    Descriptor descriptor{.id = id, .title = id, .family = std::string(ownFamily)};
    for (const std::string& name : parameterNames(program.command)) {
        descriptor.parameters.push_back(
            name == "dimension" ? usualDimension() : Parameter{.id = name, .title = name, .type = ParameterType::Text});
    }
    return descriptor;
}

Descriptor descriptorOf(const MethodChoice& choice) {
    if (!choice.program) {
        return findDescriptor(ComponentKind::Method, choice.id);
    }
    Descriptor descriptor = programDescriptor(choice.id, *choice.program);
    for (Parameter& parameter : descriptor.parameters) {
        // Without tuning, a parameter that has only a grid takes its first value.
        if (const auto grid = choice.grid.find(parameter.id);
            grid != choice.grid.end() && parameter.defaultValue.empty() && !gridValues(grid->second).empty()) {
            parameter.defaultValue = gridValues(grid->second).front();
        }
    }
    return descriptor;
}

MethodOutput programOutput(const Program& program) {
    const std::string output = optionOf(program, "output");
    return output == "node-vectors"    ? MethodOutput::NodeVectors
           : output == "pair-features" ? MethodOutput::PairFeatures
                                       : MethodOutput::PairScores;
}

bool suitsTask(const MethodChoice& choice, std::string_view task) {
    return choice.program ? !isTypedTask(task) || programOutput(*choice.program) == MethodOutput::NodeVectors
                          : suitsTask(choice.id, task);
}

std::vector<MethodChoice> methodsNamed(std::string_view text, const std::vector<MethodChoice>& known) {
    const auto own = std::ranges::find_if(
        known, [&](const MethodChoice& method) { return method.program && sameId(method.id, text); });
    return methodsMeant(own != known.end() ? MethodChoice{.id = own->id} : methodChoice(text), known);
}

std::string objectionToName(std::string_view id) {
    if (trimmed(id).empty()) {
        return "a method needs a name";
    }
    if (id.find_first_of(",:.=") != std::string_view::npos || printable(id) != id || trimmed(id) != id) {
        return "a method's name cannot hold a comma, colon, full stop or equals sign, or begin or end with a space";
    }
    const auto isIt = [&](const Descriptor& method) { return sameId(method.id, id); };
    if (std::ranges::any_of(descriptors(ComponentKind::Method), isIt) || sameId(id, chanceBaseline) ||
        sameId(id, degreeBaseline)) {
        return fmt::format("{0} is a built-in method; give yours another name, such as my-{0}", id);
    }
    return "";
}

void checkOwnMethod(const MethodChoice& choice) {
    if (const std::string objection = objectionToName(choice.id); !objection.empty()) {
        throw InputError(objection);
    }
    checkProgram(*choice.program);
    const Descriptor descriptor = descriptorOf(choice);
    for (const Settings* settings : {&choice.parameters, &choice.grid}) {
        for (const auto& [id, value] : *settings) {
            if (descriptor.parameter(id) == nullptr) {
                throw InputError(fmt::format("'{0}' is set, but the command has no parameter {{{0}}}", id));
            }
        }
    }
    gridOf(descriptor, choice);
    const Parameters parameters(descriptor, choice.parameters);
    for (const auto& [id, value] : parameters.values()) {
        if (value.empty()) {
            throw InputError(fmt::format("{{{}}} has no value; give it one, or a grid", id));
        }
    }
}

void checkOwnMethods(const std::vector<MethodChoice>& choices) {
    for (const MethodChoice& choice : choices) {
        if (!choice.program) {
            continue;
        }
        try {
            checkOwnMethod(choice);
            checkPresent(*choice.program);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", choice.id, error.what()));
        }
        if (std::ranges::any_of(choices, [&](const MethodChoice& other) {
                return sameId(other.id, choice.id) && (other.program != choice.program || other.id != choice.id);
            })) {
            throw InputError(fmt::format("two different programs are named {}; rename one", choice.id));
        }
    }
}

std::string PlannedCommand::text() const {
    std::string lines = printable(program.command);
    for (const auto& [id, list] : values) {
        lines += printable(fmt::format("{{{}}} = {}", id, list)).insert(0, "\n");
    }
    return lines + "\nin " + printable(program.folder);
}

std::vector<PlannedCommand> commandsOf(const Plan& plan) {
    std::vector<PlannedCommand> commands;
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> seen;
    for (const Job& job : plan.jobs) {
        if (!job.program) {
            continue;
        }
        const std::string& method = job.rows.front().axes.method;
        auto command = std::ranges::find_if(commands, [&](const PlannedCommand& known) {
            return known.method == method && known.program == *job.program;
        });
        if (command == commands.end()) {
            command = commands.insert(command, {.method = method, .program = *job.program});
        }
        for (const ResultRow& row : job.rows) {
            for (const auto& [id, value] : row.axes.parameters) {
                if (auto& values = seen[{method, id}]; std::ranges::count(values, value) == 0) {
                    values.push_back(value);
                    command->values[id] = joined(values, ", ");
                }
            }
        }
    }
    return commands;
}

Plan withProgramRevisions(Plan plan) {
    for (const PlannedCommand& command : commandsOf(plan)) {
        const auto revision = static_cast<int>(fingerprint(command.program).value % (1U << 30));
        for (Job& job : plan.jobs) {
            for (ResultRow& row : job.rows) {
                row.revision += job.program == command.program && row.axes.method == command.method ? revision : 0;
            }
        }
    }
    return plan;
}

Plan trialPlan(const MethodChoice& choice) {
    Experiment experiment;
    experiment.networks = {networkSource("builtin:karate")};
    experiment.methods = {choice};
    experiment.methods.front().parameters.erase("dimension");
    experiment.dimensions = {8};
    experiment.operators = {"hadamard"};
    experiment.classifiers = {"lr"};
    experiment.repeats = 1;
    return makePlan(experiment, loadInputs(experiment));
}

} // namespace edgewise
