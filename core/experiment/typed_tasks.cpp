#include "experiment/typed_tasks.hpp"

#include "graph/typed_network.hpp"
#include "methods/typed/typed_method.hpp"

namespace edgewise {

std::vector<Descriptor> taskDescriptors() {
    const char* citation = "Yang, Xiao, Zhang, Sun and Han 2020";
    return {{.id = std::string(linkPredictionTask),
             .title = "Link prediction",
             .explanation = "Hides edges, and asks each method to tell them from non-edges. Any types are set aside."},
            {.id = std::string(reconstructionTask),
             .title = "Reconstruction",
             .explanation = "Shows each method the whole network, and asks it to rank the edges first among all pairs. "
                            "It measures what a method retains, and not what it can predict.",
             .citation = "Mara, Lijffijt and De Bie, EvalNE, SoftwareX 2022"},
            {.id = std::string(nodeClassificationTask),
             .title = "Node classification",
             .explanation = "Hides a fifth of the labels, and predicts them from the nodes' vectors with a linear SVM. "
                            "It takes any network with labels.",
             .citation = citation},
            {.id = std::string(typedLinkTask),
             .title = "Typed link prediction",
             .explanation = "Hides a fifth of the links of one type. A linear SVM on the product of two vectors must "
                            "tell them from unlinked pairs that are two hops apart.",
             .citation = citation}};
}

std::vector<Descriptor> protocolDescriptors() {
    return {{.id = "leak-free",
             .title = "Leak-free",
             .explanation = "Every repeat draws its own split, and the SVM is fitted on training data alone. AUC comes "
                            "from scores, and micro-F1 from pooled counts."},
            {.id = std::string(hneProtocol),
             .title = "As the HNE code",
             .explanation = "Five folds on one embedding, with the network's own test links, for comparison with "
                            "published figures. The SVM trains on test links, and mirrored pairs can cross its folds.",
             .citation = "Yang, Xiao, Zhang, Sun and Han 2020"}};
}

std::vector<Descriptor> modeDescriptors() {
    return {{.id = std::string(unsupervisedMode), .title = "Unsupervised", .explanation = "Methods see links only."},
            {.id = std::string(attributedMode),
             .title = "Attributed",
             .explanation = "The methods that can use them also see the nodes' attributes. The SVM never does."},
            {.id = std::string(semiSupervisedMode),
             .title = "Semi-supervised",
             .explanation = "The methods that can use them also see the training labels."}};
}

const TypedMethod* typedMethodNamed(std::string_view id) {
    const auto found = std::ranges::find_if(
        typedMethods(), [&](const TypedMethod& method) { return sameId(method.descriptor.id, id); });
    return found == typedMethods().end() ? nullptr : &*found;
}

bool isTypedTask(std::string_view task) {
    return task != linkPredictionTask && task != reconstructionTask;
}

bool hasTypedTask(const Experiment& experiment) {
    return std::ranges::any_of(experiment.tasks, isTypedTask);
}

int usualTypedRepeats(const Experiment& experiment) {
    return experiment.protocols.size() == 1 && experiment.protocols.front() == hneProtocol ? 1 : 5;
}

UsableLabels labelsFor(const Dataset& dataset, std::string_view protocol) {
    return usableLabels(dataset.typed ? dataset.typed->labels : dataset.network.labels,
                        protocol == hneProtocol ? foldCount : 2);
}

Key typedSplitKey(const Axes& axes, std::string_view task) {
    return axes.keyWithoutPaths.value_or(axes.networkKey)
        .with(task)
        .with(axes.protocol)
        .with(axes.seed)
        .with(static_cast<std::uint64_t>(axes.repeat));
}

NodeSplit labelSplit(const Dataset& dataset, const NodeLabels& labels, const Axes& axes) {
    if (axes.protocol != hneProtocol) {
        return stratifiedSplit(labels, Random(typedSplitKey(axes, nodeClassificationTask)));
    }
    NodeSplit split;
    for (const Node u : labelledNodes(labels)) {
        (std::ranges::binary_search(dataset.typed->testNodes, u) ? split.test : split.train).push_back(u);
    }
    return split;
}

Key trainingKey(const Dataset& dataset, const Axes& axes) {
    Key key = axes.networkKey.with(axes.protocol).with(axes.mode).with(axes.seed);
    if (!dataset.typed) {
        key = key.with(contentKey(dataset.network.labels).value); // which the network's own key leaves out
    }
    const bool ownLinks = axes.protocol != hneProtocol && axes.task == typedLinkTask;
    if (ownLinks || axes.protocol == hneProtocol || axes.mode == semiSupervisedMode) {
        key = key.with(static_cast<std::uint64_t>(axes.repeat));
    }
    return ownLinks ? key.with(axes.task) : key;
}

} // namespace edgewise
