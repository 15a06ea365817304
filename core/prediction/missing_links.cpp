#include "prediction/missing_links.hpp"

#include "experiment/catalogue.hpp"
#include "graph/sides.hpp"
#include "methods/registry.hpp"
#include "prediction/candidates.hpp"
#include "sampling/make_split.hpp"
#include "support/error.hpp"
#include "tasks/link_prediction.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

constexpr double keptInDryRun = 0.9;

/// All edges, and as many uniform non-edges as there is room for.
LabelledPairs trainingPairs(const Network& network, std::size_t possiblePairs, Random random) {
    const Graph& graph = network.graph;
    const std::size_t room = possiblePairs / 2;
    const double ratio = std::min(1.0, static_cast<double>(room) / static_cast<double>(graph.edgeCount()));
    if (ratio == 0) {
        throw InputError("the network has too few non-edges to train a classifier on; choose a method that needs none");
    }
    EdgeSplit edges{.train = graph.edges()};
    random.shuffle(edges.train);
    return findComponent(nonEdgeSamplers(), "kind of negatives", SplitSettings().negatives)
        .complete(std::move(edges), {.ratio = ratio, .rightStart = rightSideStart(network)}, random)
        .train;
}

std::vector<RankedLink> bestFirst(std::span<const Pair> pairs, std::span<const double> scores, Random random) {
    std::vector<RankedLink> links(pairs.size());
    std::ranges::transform(pairs, scores, links.begin(),
                           [](Pair pair, double score) { return RankedLink{pair, score}; });
    random.shuffle(links);
    std::ranges::stable_sort(links, std::greater(), &RankedLink::score);
    return links;
}

MissingLinks rank(Network network, const Scope& scope, const PredictionRequest& request, const RunContext& context) {
    MissingLinks links;
    const Method& method = findComponent(methods(), "method", request.method.id);
    const Parameters parameters(method.descriptor, request.method.parameters);
    const PairOperator& pairOperator = findComponent(pairOperators(), "operator", request.pairOperator);
    const Classifier& classifier = findComponent(classifiers(), "classifier", request.classifier);

    Candidates candidates = candidatesOf(network.graph, scope, context.step(0, 0.05));
    if (candidates.possible == 0) {
        throw InputError("every pair that could be linked is, so no link is missing");
    }
    links.possiblePairs = candidates.possible;
    const std::size_t count = candidates.pairs.size();
    PreparedSplit split{.training = {std::move(network)}, .probes = std::move(candidates.pairs)};
    std::vector<Pair> extras = request.extraPairs;
    std::erase_if(extras, [&](Pair pair) { return split.training.graph.hasEdge(pair.u, pair.v); });
    std::ranges::transform(extras, std::back_inserter(split.probes), ordered);
    Rehearsal rehearsal;
    rehearsal.hardNonEdges = std::span(split.probes).first(count);
    rehearsal.onFeature = [&](const std::string& name, double share) { links.importance.push_back({name, share}); };
    const BoundMethod bound = bindMethod(method, parameters, rehearsal);
    if (!std::holds_alternative<BoundScore>(bound)) {
        split.pairs.train = trainingPairs(split.training, links.possiblePairs, context.random("non-edges"));
    }
    const RunContext noting = context.noting([&](const std::string& note) { links.notes.push_back(note); });
    const std::vector<double> scores = predict(represent(bound, split, noting.step(0.05, 0.9)), split.pairs,
                                               &pairOperator, &classifier, noting.step(0.9, 1), split.probes)
                                           .probes;
    const std::span<const Pair> pairs = split.probes;
    links.ranking = bestFirst(pairs.first(count), std::span(scores).first(count), context.random("ties"));
    links.extras = bestFirst(extras, std::span(scores).subspan(count), context.random("ties"));
    std::ranges::stable_sort(links.importance, std::greater(), &FeatureShare::share);
    return links;
}

DryRun dryRunOf(const Network& network, const Scope& scope, PredictionRequest request, const RunContext& context) {
    const NetworkShape shape = shapeOf(network);
    // Only the split's edges are used, so it draws as few non-edges as it can.
    SplitSettings settings{.nonEdges = {.ratio = 1e-9}};
    // A small network hides one edge.
    settings.trainFraction = std::min(keptInDryRun, 1 - 1.5 / static_cast<double>(shape.edges + 1));
    settings.trainFraction = raisedFraction(shape, settings, {});
    Split split = makeSplit(network, settings, context.key());
    std::erase_if(split.test.edges, [&](Pair edge) { return !scope.allows(edge); });
    if (split.test.edges.empty()) {
        throw InputError("it has too few links of the target type");
    }
    request.extraPairs.clear();
    MissingLinks links =
        rank(subnetwork(network, std::vector(network.graph.nodeCount(), true), std::move(split.train.edges)).network,
             scope, request, context);
    std::ranges::sort(split.test.edges);
    return {std::move(split.test.edges), std::move(links.ranking), links.possiblePairs};
}

} // namespace

std::vector<Descriptor> predictors() {
    std::vector<Descriptor> all = descriptors(ComponentKind::Method);
    std::erase_if(all, [](const Descriptor& method) { return !suitsTask(method.id, linkPredictionTask); });
    return all;
}

MissingLinks findMissingLinks(const Dataset& dataset, const PredictionRequest& request, const RunContext& context) {
    if (const std::string& id = findDescriptor(ComponentKind::Method, request.method.id).id;
        !suitsTask(id, linkPredictionTask)) {
        throw InputError(
            fmt::format("{} embeds typed networks and cannot list missing links; try {}", id, defaultPredictor));
    }
    const Scope scope = scopeOf(dataset);
    MissingLinks links = rank(dataset.network, scope, request, context.step(0, 0.5));
    links.directed = dataset.typed && scope.heads != scope.tails;
    for (RankedLink& link : links.ranking) {
        if (!scope.heads[link.pair.u]) {
            std::swap(link.pair.u, link.pair.v);
        }
    }
    links.notes.insert(links.notes.end(), scope.note.empty() ? 0 : 1, scope.note);
    try {
        links.dryRun = dryRunOf(dataset.network, scope, request, context.step(0.5, 1, context.key().with("dry run")));
    } catch (const InputError& error) {
        links.notes.push_back(fmt::format("The list could not be checked on hidden edges: {}.", error.what()));
    }
    return links;
}

std::vector<RankedLink> topLinks(const MissingLinks& links, std::size_t count, std::optional<Node> node) {
    std::vector<RankedLink> top;
    for (auto link = links.ranking.begin(); link != links.ranking.end() && top.size() < count; ++link) {
        if (!node || link->pair.u == *node) {
            top.push_back(*link);
        } else if (link->pair.v == *node) {
            top.push_back(links.directed ? *link : RankedLink{{link->pair.v, link->pair.u}, link->score});
        }
    }
    return top;
}

} // namespace edgewise
