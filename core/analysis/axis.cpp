#include "analysis/axis.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/reconstruction.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace edgewise {
namespace {

/// The place in the catalogue; ids that it lacks come last.
std::size_t rankOf(ComponentKind kind, std::string_view id) {
    const auto& all = descriptors(kind);
    return std::find_if(all.begin(), all.end(), [&](const Descriptor& entry) { return entry.id == id; }) - all.begin();
}

std::optional<ComponentKind> componentOf(Axis axis) {
    static const std::map<Axis, ComponentKind> kinds{
        {Axis::Operator, ComponentKind::Operator}, {Axis::Classifier, ComponentKind::Classifier},
        {Axis::Splitter, ComponentKind::Splitter}, {Axis::Negatives, ComponentKind::Negatives},
        {Axis::Task, ComponentKind::Task},         {Axis::Protocol, ComponentKind::Protocol},
        {Axis::Mode, ComponentKind::Mode}};
    return kinds.contains(axis) ? std::optional(kinds.at(axis)) : std::nullopt;
}

/// Leaves out what equals the method's default, so that a tuned result and an untuned one can be paired.
std::string departures(const Settings& settings, const Descriptor* method) {
    std::string text;
    for (const auto& [id, value] : settings) {
        const Parameter* parameter = method != nullptr ? method->parameter(id) : nullptr;
        const bool usual =
            parameter != nullptr && (parameter->defaultValue == value ||
                                     (parseReal(value) && parseReal(value) == parseReal(parameter->defaultValue)));
        if (!usual) {
            text.append(text.empty() ? "" : ", ").append(id).append(" = ").append(value);
        }
    }
    return text;
}

bool canBeTuned(const Descriptor* method) {
    return method != nullptr && std::any_of(method->parameters.begin(), method->parameters.end(),
                                            [](const Parameter& parameter) { return !parameter.grid.empty(); });
}

std::optional<std::string> when(bool applies, std::string id) {
    return applies ? std::optional(std::move(id)) : std::nullopt;
}

std::string titleOfLevel(Axis axis, const std::string& id, const Axes& axes) {
    if (const auto kind = componentOf(axis); kind && rankOf(*kind, id) < descriptors(*kind).size()) {
        return descriptors(*kind)[rankOf(*kind, id)].title;
    }
    static const std::map<Axis, std::string> prefixes{
        {Axis::Dimension, "d = "},       {Axis::Validation, "validation "},
        {Axis::TrainFraction, "train "}, {Axis::NegativeRatio, "ratio "},
        {Axis::Seed, "seed "},           {Axis::Grid, "grid "}};
    switch (axis) {
    case Axis::Method:
        return axes.methodTitle;
    case Axis::Network:
        return axes.network;
    case Axis::Tune:
        return axes.grid.empty() ? "untuned" : "tuned";
    case Axis::Parameters:
        return id.empty() ? "default parameters" : id;
    case Axis::LockFree:
        return axes.lockFree ? "lock-free" : "repeatable";
    case Axis::Splitter:
        return id + " split";
    case Axis::PairFraction:
        return axes.pairFraction == 0 ? "up to " + counted(usualRankedPairs, "pair") : id + " of all pairs";
    case Axis::World:
        return id + " world";
    case Axis::Repeat:
        return "repeat " + std::to_string(axes.repeat + 1);
    default:
        return prefixes.contains(axis) ? prefixes.at(axis) + id : id;
    }
}

} // namespace

const std::vector<AxisName>& axisNames() {
    static const std::vector<AxisName> all{
        {Axis::Method, "method", "Method", "methods"},
        {Axis::Family, "family", "Family", "families"},
        {Axis::Mode, "mode", "Mode", "modes"},
        {Axis::Dimension, "dimension", "Dimension", "dimensions"},
        {Axis::Tune, "tune", "Tuning", "kinds of tuning"},
        {Axis::Operator, "operator", "Operator", "operators"},
        {Axis::Classifier, "classifier", "Classifier", "classifiers"},
        {Axis::Parameters, "parameters", "Parameters", "sets of parameters"},
        {Axis::Grid, "grid", "Grid", "grids"},
        {Axis::Validation, "validation-fraction", "Validation fraction", "validation fractions"},
        {Axis::LockFree, "lock-free", "Lock-free training", "kinds of training"},
        {Axis::Network, "network", "Network", "networks"},
        {Axis::Task, "task", "Task", "tasks"},
        {Axis::Protocol, "protocol", "Protocol", "protocols"},
        {Axis::Splitter, "splitter", "Splitter", "splitters"},
        {Axis::TrainFraction, "train-fraction", "Train fraction", "train fractions"},
        {Axis::Negatives, "negatives", "Non-edges", "kinds of non-edges"},
        {Axis::NegativeRatio, "negative-ratio", "Non-edges per edge", "ratios of non-edges"},
        {Axis::World, "world", "World", "worlds"},
        {Axis::PairFraction, "pair-fraction", "Pairs ranked", "samples of pairs"},
        {Axis::Seed, "seed", "Seed", "seeds"},
        {Axis::Repeat, "repeat", "Repeat", "repeats"}};
    return all;
}

const AxisName& nameOf(Axis axis) {
    return axisNames()[static_cast<std::size_t>(axis)];
}

std::optional<Axis> axisNamed(std::string_view id) {
    const auto& all = axisNames();
    const auto found = std::find_if(all.begin(), all.end(), [&](const AxisName& name) { return name.id == id; });
    return found == all.end() ? std::nullopt : std::optional(found->axis);
}

std::string headlineMetric(const Axes& axes) {
    if (axes.task == reconstructionTask) {
        return "precision_at_" + std::to_string(headlineCutoff);
    }
    return axes.task == nodeClassificationTask ? "macro_f1" : axes.protocol == hneProtocol ? "hne_auc" : "auc";
}

const Descriptor* builtInMethod(const Axes& axes) {
    const auto& all = descriptors(ComponentKind::Method);
    const std::size_t rank = rankOf(ComponentKind::Method, axes.method);
    return rank < all.size() && all[rank].family == axes.family ? &all[rank] : nullptr;
}

bool hasOwnDimension(const Axes& axes) {
    const Descriptor* method = builtInMethod(axes);
    const Parameter* dimension = method != nullptr ? method->parameter("dimension") : nullptr;
    return dimension == nullptr || parseInteger(dimension->defaultValue) == axes.dimension;
}

std::optional<std::string> levelId(Axis axis, const Axes& axes) {
    const bool typed = axes.hasTypedTask();
    const bool split = axes.task == linkPredictionTask;
    const bool drawn = split && axes.splitter != givenSplitter;
    switch (axis) {
    case Axis::Task:
        return axes.task;
    case Axis::Protocol:
        return when(typed, axes.protocol);
    case Axis::Mode:
        return when(typed, axes.mode);
    case Axis::Method:
        return axes.method;
    case Axis::Family:
        return axes.family;
    case Axis::Dimension:
        return when(axes.dimension.has_value(), std::to_string(axes.dimension.value_or(0)));
    case Axis::Tune:
        return axes.grid.empty() ? when(!typed && canBeTuned(builtInMethod(axes)), "false") : "true";
    case Axis::Operator:
        return when(!typed && !axes.pairOperator.empty(), axes.pairOperator);
    case Axis::Classifier:
        return when(!typed && !axes.classifier.empty(), axes.classifier);
    case Axis::Parameters:
        return departures(axes.parameters, builtInMethod(axes));
    case Axis::Grid:
        return when(!axes.grid.empty(), departures(axes.grid, nullptr));
    case Axis::Validation:
        return axes.validationFraction ? std::optional(shortest(*axes.validationFraction)) : std::nullopt;
    case Axis::LockFree:
        return when(axes.lockFree || !axes.pairOperator.empty(), axes.lockFree ? "true" : "false");
    case Axis::Network:
        return axes.networkKey.hex();
    case Axis::Splitter:
        return when(split, axes.splitter);
    case Axis::TrainFraction:
        return when(drawn, shortest(axes.requestedFraction.value_or(axes.trainFraction)));
    case Axis::Negatives:
        return when(drawn, axes.negatives);
    case Axis::NegativeRatio:
        return when(drawn, shortest(axes.negativeRatio));
    case Axis::World:
        return when(split, axes.closedWorld ? "closed" : "open");
    case Axis::PairFraction:
        return when(axes.task == reconstructionTask, shortest(axes.pairFraction));
    case Axis::Seed:
        return std::to_string(axes.seed);
    case Axis::Repeat:
        break;
    }
    return std::to_string(axes.repeat);
}

Level levelOf(Axis axis, const Axes& axes) {
    Level level;
    level.id = levelId(axis, axes).value_or("false"); // a switch that another row of the method has on
    level.title = printable(titleOfLevel(axis, level.id, axes));
    if (axis == Axis::Dimension || axis == Axis::Validation || axis == Axis::TrainFraction ||
        axis == Axis::NegativeRatio) {
        level.number = parseReal(level.id);
    }
    return level;
}

double rankOfLevel(Axis axis, const Axes& axes) {
    const Level level = levelOf(axis, axes);
    if (const auto kind = componentOf(axis)) {
        return static_cast<double>(rankOf(*kind, level.id));
    }
    const auto& methods = descriptors(ComponentKind::Method);
    const Descriptor* method = builtInMethod(axes);
    switch (axis) {
    case Axis::Method:
    case Axis::Family:
        return static_cast<double>(method != nullptr ? method - methods.data() : std::ssize(methods));
    case Axis::Tune:
        return axes.grid.empty() ? 1 : 0;
    case Axis::Repeat:
        return axes.repeat;
    default:
        return level.number.value_or(0);
    }
}

} // namespace edgewise
