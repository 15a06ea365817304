#include "experiment/options.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

template <typename Value>
Value parsed(const std::string& text) {
    if constexpr (std::is_same_v<Value, std::string>) {
        return text;
    } else if constexpr (std::is_same_v<Value, bool>) {
        return text == "true";
    } else {
        return static_cast<Value>(parseReal(text).value());
    }
}

template <typename Value>
ExperimentOption option(Value Experiment::* member, const Parameter& parameter) {
    return {.parameter = parameter,
            .get = [member](const Experiment& experiment) { return Values{fmt::format("{}", experiment.*member)}; },
            .set = [member](Experiment& experiment,
                            const Values& values) { experiment.*member = parsed<Value>(values.front()); }};
}

template <typename Value>
ExperimentOption option(std::vector<Value> Experiment::* member, const Parameter& parameter) {
    const auto get = [member](const Experiment& experiment) {
        Values values;
        for (const Value& value : experiment.*member) {
            values.push_back(fmt::format("{}", value));
        }
        return values;
    };
    const auto set = [member](Experiment& experiment, const Values& values) {
        (experiment.*member).resize(values.size());
        std::transform(values.begin(), values.end(), (experiment.*member).begin(), parsed<Value>);
    };
    return {.parameter = parameter, .isList = true, .get = get, .set = set};
}

Parameter component(std::string id, std::string explanation, ComponentKind kind) {
    Parameter parameter{.id = std::move(id), .explanation = std::move(explanation), .type = ParameterType::Choice};
    for (const Descriptor& descriptor : descriptors(kind)) {
        parameter.choices.push_back(descriptor.id);
    }
    return parameter;
}

Parameter number(std::string id, std::string explanation, ParameterType type, double minimum, double maximum) {
    return {.id = std::move(id),
            .explanation = std::move(explanation),
            .type = type,
            .minimum = minimum,
            .maximum = maximum};
}

ExperimentOption negatives() {
    Parameter kinds = component("negatives", "how non-edges are drawn", ComponentKind::Negatives);
    kinds.choices.emplace_back(typedNegatives);
    return option(&Experiment::negatives, kinds);
}

ExperimentOption world() {
    return {
        .parameter = {.id = "world",
                      .explanation = "closed: a training non-edge is never a test edge",
                      .type = ParameterType::Choice,
                      .choices = {"open", "closed"}},
        .get = [](const Experiment& experiment) { return Values{experiment.closedWorld ? "closed" : "open"}; },
        .set = [](Experiment& experiment, const Values& values) { experiment.closedWorld = values[0] == "closed"; }};
}

} // namespace

const std::vector<ExperimentOption>& experimentOptions() {
    using enum ParameterType;
    static const std::vector<ExperimentOption> all{
        option(&Experiment::tasks, component("task", "what is predicted", ComponentKind::Task)),
        option(&Experiment::protocols,
               component("protocol", "how nodes' classes and typed links are tested", ComponentKind::Protocol)),
        option(&Experiment::modes,
               component("mode", "what typed methods learn from, besides links", ComponentKind::Mode)),
        option(&Experiment::splitters, component("splitter", "how edges are hidden", ComponentKind::Splitter)),
        option(&Experiment::trainFractions,
               number("train-fraction", "the share of edges kept for training", Real, 0.0001, 0.9999)),
        option(&Experiment::raiseFraction,
               {.id = "raise-fraction",
                .explanation = "give a network that is too sparse for a train fraction the lowest that works",
                .type = Flag}),
        negatives(),
        option(&Experiment::negativeRatio, number("negative-ratio", "non-edges per edge", Real, 1e-6, 1e6)),
        world(),
        option(&Experiment::pairFraction,
               number("pair-fraction", "the share of all pairs that reconstruction ranks; 0 is up to 250,000 pairs",
                      Real, 0, 1)),
        option(&Experiment::dimensions,
               number("dimension", "numbers per node, in place of each method's own", Integer, 1, 4096)),
        option(&Experiment::operators,
               component("operator", "how two node vectors become a pair's features", ComponentKind::Operator)),
        option(&Experiment::tune,
               {.id = "tune", .explanation = "search each method's grid on the validation split", .type = Flag}),
        option(&Experiment::validationFraction,
               number("validation-fraction",
                      "the share of training edges kept while operator and parameters are chosen", Real, 0.0001,
                      0.9999)),
        option(&Experiment::classifiers,
               component("classifier", "what scores a pair's features", ComponentKind::Classifier)),
        option(&Experiment::precisionAt, number("precision-at", "the values of k for precision@k", Integer, 1, 1e9)),
        option(&Experiment::retrievalNodes,
               number("retrieval-nodes", "nodes whose every non-neighbour is ranked, for per-node retrieval; 0 is none",
                      Integer, 0, 1e9)),
        option(&Experiment::repeats, number("repeats", "splits per network", Integer, 1, 10'000)),
        option(&Experiment::seed, number("seed", "decides every random number", Integer, 0, 1e15)),
        option(&Experiment::lockFree, {.id = "lock-free",
                                       .explanation = "let spare cores train without locks, so that results vary",
                                       .type = Flag}),
        option(&Experiment::timeLimitSeconds, number("time-limit", "seconds per job; 0 is none", Real, 0, 1e9)),
        option(&Experiment::memoryLimitMegabytes,
               number("memory-limit", "MB per job; 0 is nine tenths of the free memory", Real, 0, 1e9)),
    };
    return all;
}

Values experimentKeys() {
    Values keys{"network", "split-dir", "method", "embedding"};
    for (const ExperimentOption& option : experimentOptions()) {
        keys.push_back(option.parameter.id);
    }
    return keys;
}

bool holdsForWholeStudy(std::string_view id) {
    return sameId(id, "precision-at") || sameId(id, "retrieval-nodes") || sameId(id, "time-limit") ||
           sameId(id, "memory-limit");
}

void setOption(Experiment& experiment, std::string_view id, const Values& values) {
    const auto& options = experimentOptions();
    const auto found = std::find_if(options.begin(), options.end(),
                                    [&](const ExperimentOption& option) { return sameId(option.parameter.id, id); });
    if (found == options.end()) {
        refuseUnknown("setting", id, experimentKeys());
    }
    const Parameter& parameter = found->parameter;
    if (!found->isList && values.size() != 1) {
        throw InputError(fmt::format("{} takes one value, {}, not '{}'", parameter.id, allowedValues(parameter),
                                     joined(values, ",")));
    }
    Values distinct;
    for (const std::string& text : values) {
        const std::string value = checkedValue(parameter, text, parameter.id);
        if (std::find(distinct.begin(), distinct.end(), value) == distinct.end()) {
            distinct.push_back(value);
        }
    }
    found->set(experiment, distinct);
}

Experiment withCheckedOptions(Experiment experiment) {
    for (const ExperimentOption& option : experimentOptions()) {
        setOption(experiment, option.parameter.id, option.get(experiment));
    }
    return experiment;
}

} // namespace edgewise
