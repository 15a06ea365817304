#include "experiment/catalogue.hpp"

#include "experiment/presets.hpp"
#include "experiment/studies.hpp"
#include "experiment/typed_tasks.hpp"
#include "graph/bibliography.hpp"
#include "graph/generators.hpp"
#include "learning/classifier.hpp"
#include "learning/pair_operator.hpp"
#include "methods/registry.hpp"
#include "methods/typed/typed_method.hpp"
#include "metrics/measures.hpp"
#include "metrics/typed_measures.hpp"
#include "sampling/non_edge_sampler.hpp"
#include "tasks/bound_method.hpp"

namespace edgewise {
namespace {

struct Shelf {
    std::string_view kind;
    std::vector<Descriptor> descriptors;
};

template <typename Component>
std::vector<Descriptor> describe(const std::vector<Component>& registry, std::vector<Descriptor> list = {}) {
    for (const Component& component : registry) {
        list.push_back(component.descriptor);
    }
    return list;
}

Descriptor best() {
    return {.id = std::string(bestOperator),
            .title = "Best on validation",
            .explanation = "Tries every operator on a validation split of the training graph, and tests only the "
                           "winner. It costs a second embedding and four more classifiers."};
}

const Method* untypedMethodNamed(std::string_view id) {
    const auto found =
        std::ranges::find_if(methods(), [&](const Method& own) { return sameId(own.descriptor.id, id); });
    return found == methods().end() ? nullptr : &*found;
}

/// A method with both forms stands once, as the untyped one.
std::vector<Descriptor> allMethods() {
    std::vector<Descriptor> list = describe(methods());
    for (const TypedMethod& method : typedMethods()) {
        if (untypedMethodNamed(method.descriptor.id) == nullptr) {
            list.push_back(method.descriptor);
        }
    }
    return list;
}

std::vector<Descriptor> followedBy(std::vector<Descriptor> list, const std::vector<Descriptor>& more) {
    list.insert(list.end(), more.begin(), more.end());
    return list;
}

const Shelf& shelf(ComponentKind kind) {
    static const std::map<ComponentKind, Shelf> shelves{
        {ComponentKind::Method, {"method", allMethods()}},
        {ComponentKind::Splitter, {"splitter", describe(splitters())}},
        {ComponentKind::Negatives, {"kind of negatives", describe(nonEdgeSamplers())}},
        {ComponentKind::Operator, {"operator", describe(pairOperators(), {best()})}},
        {ComponentKind::Classifier, {"classifier", describe(classifiers())}},
        {ComponentKind::Metric, {"metric", followedBy(metricDescriptors(), typedMetricDescriptors())}},
        {ComponentKind::Network, {"built-in network", followedBy(describe(generators()), {bibliographyDescriptor()})}},
        {ComponentKind::Setup, {"preset", describe(setups())}},
        {ComponentKind::Task, {"task", taskDescriptors()}},
        {ComponentKind::Protocol, {"protocol", protocolDescriptors()}},
        {ComponentKind::Mode, {"mode", modeDescriptors()}},
    };
    if (kind == ComponentKind::Study) { // apart, because reading a study consults the other shelves
        static const Shelf studyShelf{"study", describe(studies())};
        return studyShelf;
    }
    return shelves.at(kind);
}

} // namespace

const std::vector<Descriptor>& descriptors(ComponentKind kind) {
    return shelf(kind).descriptors;
}

const Descriptor& findDescriptor(ComponentKind kind, std::string_view id) {
    std::vector<std::string> known;
    for (const Descriptor& descriptor : descriptors(kind)) {
        if (sameId(descriptor.id, id)) {
            return descriptor;
        }
        known.push_back(descriptor.id);
    }
    refuseUnknown(shelf(kind).kind, id, known);
}

bool suitsTask(std::string_view methodId, std::string_view task) {
    const Method* untyped = untypedMethodNamed(methodId);
    return !isTypedTask(task) ? untyped != nullptr : untyped == nullptr || vectorsOf(*untyped) != nullptr;
}

MethodOutput methodOutput(std::string_view methodId) {
    if (typedMethodNamed(methodId) != nullptr) {
        return MethodOutput::NodeVectors;
    }
    const auto& compute = findComponent(methods(), "method", methodId).compute;
    if (std::holds_alternative<Embed>(compute)) {
        return MethodOutput::NodeVectors;
    }
    return std::holds_alternative<DescribePairs>(compute) ? MethodOutput::PairFeatures : MethodOutput::PairScores;
}

} // namespace edgewise
