#include "experiment/typed_plan.hpp"

#include "experiment/contender.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/typed_tasks.hpp"
#include "methods/registry.hpp"
#include "methods/typed/typed_method.hpp"
#include "sampling/typed_link_split.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/usage.hpp"
#include "support/version.hpp"

#include <fmt/core.h>

#include <unordered_set>

namespace edgewise {
namespace {

/// Raise this when a change to the splits, the baselines or the measures alters results.
constexpr int protocolRevision = 3;
/// A worker holds the network as it was sent, its merged graph, and the training copy of its links and attributes.
constexpr double workerBytesPerLink = 64;
constexpr double workerBytesPerNode = 200;
constexpr double workerBytesPerAttribute = 12;
constexpr double workerSecondsPerLink = 5e-7;

bool contains(const std::vector<std::string>& list, std::string_view id) {
    return std::ranges::find(list, id) != list.end();
}

void checkLinks(const Dataset& dataset, const std::string& protocol) {
    if (!dataset.typed) {
        throw InputError("it has no types, so it has no typed links to predict");
    }
    const LinkType& target = dataset.typed->graph.linkTypes[dataset.typed->targetLinkType];
    if (protocol == hneProtocol && dataset.typed->testLinks.size() < fewestTargetLinks) {
        throw InputError(
            fmt::format("the protocol hne needs at least {} of the type {} in link.dat.test; use leak-free",
                        counted(fewestTargetLinks, "test link"), target.name));
    }
    if (protocol != hneProtocol && linkedPairCount(target) < fewestTargetLinks) {
        throw InputError(
            fmt::format("the link type {} joins fewer than {}, too few to split; choose another target-link",
                        target.name, counted(fewestTargetLinks, "pair")));
    }
}

void checkSuited(const Experiment& experiment, const Dataset& dataset) {
    const bool learnsLabels = contains(experiment.modes, semiSupervisedMode);
    if (contains(experiment.modes, attributedMode) && (!dataset.typed || attributeCount(dataset.typed->graph) == 0)) {
        throw InputError("its nodes have no attributes, so the attributed mode cannot run");
    }
    if (learnsLabels && !dataset.typed) {
        throw InputError("it has no types, which the methods of the semi-supervised mode need");
    }
    for (const std::string& protocol : experiment.protocols) {
        if (contains(experiment.tasks, typedLinkTask)) {
            checkLinks(dataset, protocol);
        }
        if (!learnsLabels && !contains(experiment.tasks, nodeClassificationTask)) {
            continue;
        }
        const NodeSplit split = labelSplit(dataset, labelsFor(dataset, protocol).labels,
                                           {.protocol = learnsLabels ? protocol : std::string()});
        if (split.train.empty() || split.test.empty()) {
            throw InputError(
                protocol == hneProtocol && learnsLabels
                    ? "the semi-supervised mode of hne needs both label.dat and label.dat.test; use leak-free"
                    : "it has too few labelled nodes to split");
        }
    }
}

/// Why the file lacks a vector that the task needs; empty if it has them all.
std::string missingVectors(const Embedding& embedding, const Dataset& dataset, const Axes& axes) {
    if (!dataset.typed) {
        return mismatch(embedding, dataset);
    }
    const TypedNetwork& typed = *dataset.typed;
    const LinkType& target = typed.graph.linkTypes[typed.targetLinkType];
    std::set<Node> needed;
    if (axes.task == nodeClassificationTask) {
        std::ranges::copy(labelledNodes(typed.labels), std::inserter(needed, needed.end()));
    } else if (axes.protocol == hneProtocol && !typed.testNonLinks.empty()) {
        for (const auto* list : {&typed.testLinks, &typed.testNonLinks}) {
            std::ranges::for_each(*list, [&](Pair pair) { needed.insert({pair.u, pair.v}); });
        }
    } else {
        for (Node u = 0; u < typed.graph.nodeCount(); ++u) {
            if (typed.graph.typeOf[u] == target.headType || typed.graph.typeOf[u] == target.tailType) {
                needed.insert(needed.end(), u);
            }
        }
    }
    const std::unordered_set<std::string_view> known(embedding.vectors.names.begin(), embedding.vectors.names.end());
    std::erase_if(needed, [&](Node u) { return known.contains(typed.names[u]); });
    return needed.empty()
               ? ""
               : fmt::format("{} has no vector for {} of {} that the task needs, such as '{}'", embedding.path,
                             counted(needed.size(), "node"), dataset.source.name, typed.names[*needed.begin()]);
}

/// What the rows of a task on this network share.
Axes networkAxes(const Dataset& dataset, std::string_view task) {
    Axes axes{.network = dataset.source.name, .networkKey = dataset.key, .task = std::string(task)};
    for (const char* option : {"labels", "label-column"}) {
        if (dataset.source.options.contains(option)) {
            axes.targets[option] = std::filesystem::path(dataset.source.options.at(option)).filename().string();
        }
    }
    if (!dataset.typed) {
        axes.targets.try_emplace("labels", "its own labels");
        axes.labelsKey = contentKey(dataset.network.labels);
        return axes;
    }
    const TypedNetwork& network = *dataset.typed;
    axes.targets["target-link"] = network.graph.linkTypes[network.targetLinkType].name;
    axes.targets["label-type"] = network.graph.nodeTypes[network.targetType].name;
    if (!network.metaPaths.empty()) {
        axes.targets["meta-paths"] = metaPathText(network.graph, network.metaPaths);
        axes.keyWithoutPaths = keyWithoutMetaPaths(network);
    }
    return axes;
}

/// The jobs of one network.
class NetworkPlanner {
public:
    NetworkPlanner(const Experiment& experiment, const Dataset& dataset, JobMerger& merger)
        : experiment_(experiment), dataset_(dataset), merger_(merger) {
        const Graph& graph = dataset.network.graph;
        size_ = {.nodes = static_cast<double>(graph.nodeCount()), .links = static_cast<double>(graph.edgeCount())};
        if (const auto& typed = dataset.typed) {
            size_ = {static_cast<double>(typed->graph.nodeCount()), static_cast<double>(typed->graph.linkCount()),
                     static_cast<double>(typed->graph.nodeTypes.size()),
                     static_cast<double>(typed->graph.linkTypes.size()),
                     static_cast<double>(attributeCount(typed->graph))};
        }
        for (const std::string& task : experiment.tasks) {
            if (!isTypedTask(task)) {
                continue;
            }
            Axes axes = networkAxes(dataset, task);
            axes.seed = experiment.seed;
            for (const std::string& protocol : experiment.protocols) {
                axes.protocol = protocol;
                settings_.push_back(axes);
            }
        }
    }

    /// Returns why the contender was skipped, if it got no job at all.
    std::string add(const Contender& contender) {
        const TypedMethod* typed = contender.method != nullptr ? typedMethodNamed(contender.method->id) : nullptr;
        typed = typed != nullptr && &typed->descriptor == contender.method ? typed : nullptr;
        std::string reason;
        bool runs = false;
        for (const Axes& setting : settings_) {
            reason = whySkipped(contender, typed, setting);
            runs = runs || reason.empty();
            for (const std::string& mode : experiment_.modes) {
                ResultRow row = rowOf(setting, contender, experiment_.lockFree);
                row.axes.mode = typed != nullptr && typed->takesAttributesAndLabels ? mode : unsupervisedMode;
                Job job;
                if (contender.method != nullptr) {
                    job.program = contender.program;
                    row.axes.family = descriptorOf({.id = row.axes.method, .program = job.program}).family;
                    row.axes.typeBlind = typed == nullptr && dataset_.typed;
                    row.revision = contender.method->revision;
                    job.roughSeconds = reason.empty() ? methodSeconds(contender, typed, row.axes) : 0;
                } else {
                    job.embeddingKey = contender.embedding->key;
                    row.notes = {"Ready-made vectors are a fair test only if they were computed without the test "
                                 "links and labels."};
                }
                row.message = reason;
                addRepeats(job, std::move(row), contender.key);
            }
        }
        return runs ? "" : reason;
    }

    void addBaseline(std::string_view id, const char* title) {
        for (Axes axes : settings_) {
            axes.method = id;
            axes.methodTitle = title;
            axes.family = baselineFamily;
            axes.mode = unsupervisedMode;
            addRepeats({}, {.axes = axes}, Key{}.with(baselineFamily).with(id));
        }
    }

private:
    [[nodiscard]] std::string whySkipped(const Contender& contender, const TypedMethod* typed, const Axes& axes) const {
        if (contender.embedding != nullptr) {
            return missingVectors(*contender.embedding, dataset_, axes);
        }
        if (typed == nullptr) {
            return "";
        }
        if (!dataset_.typed) {
            return fmt::format("{} needs a typed network, and {} has no types", contender.method->id, axes.network);
        }
        const TypedNetwork& network = *dataset_.typed;
        const LinkType& target = network.graph.linkTypes[network.targetLinkType];
        if (typed->embedsTargetTypeOnly && axes.task == typedLinkTask &&
            (target.headType != network.targetType || target.tailType != network.targetType)) {
            return fmt::format("{} embeds only the node type {}, and the link type {} joins another",
                               contender.method->id, network.graph.nodeTypes[network.targetType].name, target.name);
        }
        return "";
    }

    /// Refuses the method if it cannot fit.
    [[nodiscard]] double methodSeconds(const Contender& contender, const TypedMethod* typed, const Axes& axes) const {
        TypedSize shown = size_;
        shown.attributes = axes.mode == attributedMode ? size_.attributes : 0;
        constexpr double megabyte = 1 << 20;
        double megabytes = (workerBytesPerLink * size_.links + workerBytesPerNode * size_.nodes +
                            workerBytesPerAttribute * size_.attributes) /
                           megabyte;
        megabytes += typed != nullptr ? typed->roughMegabytes(shown, contender.parameters)
                                      : size_.nodes * axes.dimension.value_or(0) * sizeof(float) / megabyte;
        const double limit = experiment_.memoryLimitMegabytes > 0 ? experiment_.memoryLimitMegabytes : freeMegabytes_;
        if (megabytes > limit) {
            throw InputError(
                fmt::format("{} on {} would need roughly {:.0f} MB, and a job may have {:.0f} MB; lower its "
                            "dimension, leave it out, or raise memory-limit",
                            axes.method, axes.network, megabytes, limit));
        }
        return typed != nullptr ? typed->roughSeconds(shown, contender.parameters)
                                : edgewise::methodSeconds(contender, size_.nodes, size_.links);
    }

    /// A row with a message is skipped. The merger joins the rows that can share an embedding.
    void addRepeats(Job job, ResultRow row, Key methodKey) {
        Axes& axes = row.axes;
        axes.classifier = "linear-svm";
        axes.pairOperator = axes.task == typedLinkTask && axes.family != baselineFamily ? "hadamard" : "";
        row.revision += protocolRevision + findDescriptor(ComponentKind::Classifier, axes.classifier).revision;
        row.version = version();
        row.status = row.message.empty() ? Status::Pending : Status::Skipped;
        job.roughSeconds += 0.1 + workerSecondsPerLink * size_.links;
        for (axes.repeat = 0; axes.repeat < experiment_.repeats; ++axes.repeat) {
            job.splitKey = job.storedSplitKey = trainingKey(dataset_, axes);
            job.key = job.splitKey.with(methodKey.value);
            row.key = job.key.with(typedSplitKey(axes, axes.task).value).with(axes.lockFree ? "lock-free" : "exact");
            job.rows = {row};
            row.message.empty() ? merger_.add({job}) : merger_.skip(row);
        }
    }

    const Experiment& experiment_;
    const Dataset& dataset_;
    JobMerger& merger_;
    TypedSize size_;
    /// One per typed task and protocol.
    std::vector<Axes> settings_;
    double freeMegabytes_ = 0.9 * availableMegabytes();
};

} // namespace

std::string whyUnsuited(const Experiment& experiment, const Dataset& dataset) {
    try {
        if (hasTypedTask(experiment)) {
            checkSuited(experiment, dataset);
        }
        return "";
    } catch (const InputError& error) {
        return fmt::format("{}: {}", dataset.source.name, error.what());
    }
}

void planTypedTasks(const Experiment& experiment, const Inputs& inputs, JobMerger& merger) {
    if (experiment.tune != std::vector{false}) {
        throw InputError("only link-prediction has a validation split to tune on; run the other tasks without tuning");
    }
    // By method or file: why it was first skipped, or nothing once it runs somewhere.
    std::map<std::string, std::string> unused;
    for (const auto& dataset : inputs.datasets) {
        if (const std::string reason = whyUnsuited(experiment, *dataset); !reason.empty()) {
            throw InputError(reason);
        }
        const std::vector<Contender> contenders = contendersOf(experiment, inputs, dataset->typed != nullptr);
        if ((contenders.size() + 2) * experiment.tasks.size() * experiment.protocols.size() * experiment.modes.size() *
                inputs.datasets.size() * experiment.repeats >
            maximumRows) {
            throw InputError(fmt::format("the experiment would give more than {}; take fewer repeats or values",
                                         counted(maximumRows, "row")));
        }
        NetworkPlanner planner(experiment, *dataset, merger);
        for (const Contender& contender : contenders) {
            if (!contender.suits(typedLinkTask)) {
                continue;
            }
            const std::string reason = planner.add(contender);
            if (contender.embedding != nullptr || !dataset->typed || reason.empty()) {
                const std::string& name =
                    contender.method != nullptr ? contender.method->id : contender.embedding->path;
                std::string& first = unused.try_emplace(name, reason).first->second;
                first = reason.empty() ? reason : first;
            }
        }
        planner.addBaseline(chanceBaseline, "Chance");
        planner.addBaseline(degreeBaseline, "Degree");
    }
    for (const auto& [name, reason] : unused) {
        if (!reason.empty()) {
            throw InputError(reason);
        }
    }
}

} // namespace edgewise
