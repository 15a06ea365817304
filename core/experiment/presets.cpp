#include "experiment/presets.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {

namespace {

/// A budget that the user or a preset has set stays.
MethodChoice withQuickBudget(const Descriptor& method, MethodChoice choice) {
    for (const Parameter& parameter : method.parameters) {
        if (!parameter.quickValue.empty() && parameter.quickValue != parameter.defaultValue) {
            choice.parameters.try_emplace(parameter.id, parameter.quickValue);
        }
    }
    return choice;
}

MethodChoice withDefaults(const Descriptor& method, const MethodChoice& choice) {
    const Preset* preset = presetOf(method, choice.parameters);
    return {.id = method.id, .parameters = preset != nullptr ? preset->settings : Settings()};
}

} // namespace

MethodChoice methodChoice(std::string_view text) {
    const std::size_t colon = text.find(':');
    const Descriptor& method = findDescriptor(ComponentKind::Method, text.substr(0, colon));
    if (colon == std::string_view::npos) {
        return {.id = method.id};
    }
    std::vector<std::string> known;
    for (const Preset& preset : method.presets) {
        if (sameId(preset.id, text.substr(colon + 1))) {
            return {.id = method.id, .parameters = preset.settings};
        }
        known.push_back(preset.id);
    }
    if (known.empty()) {
        throw InputError(fmt::format("{} has no presets, so '{}' cannot be chosen", method.id, text));
    }
    refuseUnknown(method.id + " preset", text.substr(colon + 1), known);
}

const Preset* presetOf(const Descriptor& method, const Settings& settings) {
    for (const Preset& preset : method.presets) {
        const Parameters values(method, preset.settings);
        const auto isKept = [&](const auto& entry) {
            const std::string& wanted = values.text(entry.first);
            const auto own = settings.find(entry.first);
            if (own == settings.end()) {
                return Parameters(method).text(entry.first) == wanted;
            }
            return own->second == wanted || own->second == entry.second;
        };
        if (std::all_of(preset.settings.begin(), preset.settings.end(), isKept)) {
            return &preset;
        }
    }
    return nullptr;
}

const std::vector<Setup>& setups() {
    static const std::vector<Setup> all{
        {.descriptor = {.id = "quick",
                        .title = "Quick",
                        .explanation = "A first look: one repeat, plain logistic regression, and fewer walks, epochs "
                                       "and samples. Results made with a reduced budget are marked."},
         .quick = true},
        {.descriptor = {.id = "benchmark",
                        .title = "Benchmark defaults",
                        .explanation = "Setup LP2 of Mara et al.: each method's fixed parameters, three repeats. Only "
                                       "the pair operator is chosen on validation."}},
        {.descriptor = {.id = "benchmark-tuned",
                        .title = "Benchmark tuned",
                        .explanation = "Setup LP1 of Mara et al.: each method's grid is searched on validation, and "
                                       "the winner is tested. It costs one embedding per grid point."},
         .tuned = true},
    };
    return all;
}

void applySetup(Experiment& experiment, std::string_view id) {
    const Setup& setup = findComponent(setups(), "preset", id);
    if (setup.quick) {
        experiment.repeats = 1;
        experiment.classifiers = {"lr"};
    } else {
        experiment = {.networks = experiment.networks,
                      .methods = experiment.methods,
                      .spareMethods = experiment.spareMethods,
                      .embeddings = experiment.embeddings,
                      .tasks = experiment.tasks,
                      .protocols = experiment.protocols,
                      .modes = experiment.modes,
                      .repeats = hasTypedTask(experiment) ? usualTypedRepeats(experiment) : Experiment().repeats,
                      .seed = experiment.seed,
                      .timeLimitSeconds = experiment.timeLimitSeconds,
                      .memoryLimitMegabytes = experiment.memoryLimitMegabytes};
    }
    experiment.tune = {setup.tuned};
    std::vector<MethodChoice> distinct;
    for (MethodChoice choice : experiment.methods) {
        for (const Descriptor& method : descriptors(ComponentKind::Method)) {
            if (!choice.program && sameId(method.id, choice.id)) {
                choice = setup.quick ? withQuickBudget(method, choice) : withDefaults(method, choice);
            }
        }
        if (std::find(distinct.begin(), distinct.end(), choice) == distinct.end()) {
            distinct.push_back(std::move(choice));
        }
    }
    experiment.methods = std::move(distinct);
}

} // namespace edgewise
