#include "experiment/contender.hpp"

#include "experiment/own_methods.hpp"
#include "experiment/presets.hpp"
#include "experiment/tuning.hpp"
#include "experiment/typed_tasks.hpp"
#include "methods/registry.hpp"
#include "methods/typed/typed_method.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <set>
#include <unordered_set>

namespace edgewise {
namespace {

/// `contender` names the method.
Contender contenderFor(Contender contender, Settings settings, Settings grid) {
    std::erase_if(settings, [&](const auto& entry) { return grid.contains(entry.first); });
    const Descriptor& method = *contender.method;
    contender.output = contender.program ? programOutput(*contender.program) : methodOutput(method.id);
    contender.grid = std::move(grid);
    contender.parameters = Parameters(method, settings);
    contender.key = methodKey(method.id, contender.parameters);
    for (const auto& [id, values] : contender.grid) {
        contender.key = contender.key.with("grid").with(id).with(values);
    }
    return contender;
}

/// A budget is not in use if the method's cost is the same without it, as when another trainer is chosen.
bool isInUse(const Descriptor& method, const Parameters& parameters, const Parameter& budget) {
    if (const TypedMethod* typed = typedMethodNamed(method.id); typed != nullptr && &typed->descriptor == &method) {
        return true;
    }
    const auto secondsAt = [&](const std::string& value) {
        Settings settings = parameters.values();
        settings[budget.id] = value;
        return findComponent(methods(), "method", method.id).roughSeconds({1e4, 1e5}, Parameters(method, settings));
    };
    return secondsAt(shortest(budget.minimum)) != secondsAt(budget.defaultValue);
}

/// "walks = 10 (default 20)" for each budget in use that is below its default.
std::vector<std::string> reductions(const Descriptor& method, const Parameters& parameters) {
    std::vector<std::string> found;
    for (const Parameter& parameter : method.parameters) {
        if (!parameter.quickValue.empty() && parameters.real(parameter.id) < parseReal(parameter.defaultValue) &&
            isInUse(method, parameters, parameter)) {
            found.push_back(fmt::format("{} = {} (default {})", parameter.id, parameters.text(parameter.id),
                                        parameter.defaultValue));
        }
    }
    return found;
}

} // namespace

bool Contender::suits(std::string_view task) const {
    return method == nullptr || suitsTask(MethodChoice{.id = method->id, .program = program}, task);
}

std::vector<Contender> contendersOf(const Experiment& experiment, const Inputs& inputs, bool typed) {
    std::vector<Contender> contenders;
    for (const MethodChoice& choice : experiment.methods) {
        const TypedMethod* typedForm =
            typed || !suitsTask(choice.id, linkPredictionTask) ? typedMethodNamed(choice.id) : nullptr;
        Contender named{.program = choice.program};
        if (choice.program) {
            named.ownDescriptor = std::make_shared<const Descriptor>(descriptorOf(choice));
        }
        named.method = choice.program         ? named.ownDescriptor.get()
                       : typedForm != nullptr ? &typedForm->descriptor
                                              : &findDescriptor(ComponentKind::Method, choice.id);
        const Descriptor& method = *named.method;
        std::vector<Settings> variants;
        for (const int dimension : experiment.dimensions) {
            if (method.parameter("dimension") != nullptr) {
                variants.push_back(choice.parameters);
                variants.back().try_emplace("dimension", std::to_string(dimension));
            }
        }
        for (const Settings& settings : variants.empty() ? std::vector{choice.parameters} : variants) {
            for (const bool tuned : experiment.tune) {
                contenders.push_back(contenderFor(named, settings, tuned ? gridOf(method, choice) : Settings()));
            }
        }
    }
    for (const auto& embedding : inputs.embeddings) {
        contenders.push_back({.embedding = embedding.get(), .key = embedding->key.with(embedding->name)});
    }
    std::set<Key> seen;
    std::erase_if(contenders, [&](const Contender& contender) { return !seen.insert(contender.key).second; });
    return contenders;
}

Contender atPoint(const Contender& tuned, const Settings& point) {
    Settings settings = point;
    settings.insert(tuned.parameters.values().begin(), tuned.parameters.values().end());
    return contenderFor(tuned, settings, {});
}

double methodSeconds(const Contender& contender, double nodes, double edges) {
    return contender.program ? 1 + 2e-4 * edges
                             : findComponent(methods(), "method", contender.method->id)
                                   .roughSeconds({nodes, edges}, contender.parameters);
}

Key methodKey(std::string_view id, const Parameters& parameters) {
    Key key = Key{}.with(id);
    for (const auto& [parameter, value] : parameters.values()) {
        key = key.with(parameter).with(value);
    }
    return key;
}

ResultRow rowOf(const Axes& split, const Contender& contender, bool lockFree) {
    ResultRow row{.axes = split};
    Axes& axes = row.axes;
    if (contender.embedding != nullptr) {
        axes.method = axes.methodTitle = contender.embedding->name;
        axes.family = "Ready-made vectors";
        axes.parameters = {{"content", contender.embedding->key.hex().substr(0, 8)}};
        axes.dimension = static_cast<int>(contender.embedding->vectors.dimension);
        row.notes = {"Ready-made vectors are a fair test only if they were computed from this split's training edges "
                     "alone. Vectors of the whole network have seen the test edges."};
        row.notes.resize(axes.task == reconstructionTask ? 0 : 1); // which hides no edge
        return row;
    }
    const Descriptor& method = *contender.method;
    axes.method = method.id;
    axes.methodTitle = method.title;
    axes.family = method.family;
    row.command = contender.program ? contender.program->command : "";
    axes.parameters = contender.parameters.values();
    if (axes.parameters.erase("dimension") > 0) {
        axes.dimension = contender.parameters.integer("dimension");
    }
    axes.grid = contender.grid;
    std::erase_if(axes.parameters, [&](const auto& entry) { return axes.grid.contains(entry.first); });
    if (const Preset* preset = presetOf(method, contender.parameters.values())) {
        axes.preset = preset->id;
    }
    axes.lockFree = lockFree && !contender.program && contender.output == MethodOutput::NodeVectors;
    if (const auto reduced = reductions(method, contender.parameters); !reduced.empty()) {
        axes.reducedBudget = true;
        row.notes = {fmt::format("The budget is below the benchmark's: {}.", joined(reduced, ", "))};
    }
    return row;
}

std::string mismatch(const Embedding& embedding, const Dataset& dataset) {
    const std::unordered_set<std::string_view> known(embedding.vectors.names.begin(), embedding.vectors.names.end());
    const auto& names = dataset.network.names;
    const auto isMissing = [&](const std::string& name) { return !known.contains(name); };
    const auto missing = static_cast<std::size_t>(std::count_if(names.begin(), names.end(), isMissing));
    if (missing == 0) {
        return "";
    }
    return fmt::format("{} has no vector for {} of the {} of {}, such as '{}'; its names must be the network's own",
                       embedding.path, grouped(missing), counted(names.size(), "node"), dataset.source.name,
                       *std::find_if(names.begin(), names.end(), isMissing));
}

} // namespace edgewise
