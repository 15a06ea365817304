// Stacking (Ghasemian et al. 2020): boosted trees over scalar pair scores. The trees must learn from edges that are
// absent from the graph that gave their scores, so the training graph is split again, several times.
#include "learning/boosted_trees.hpp"
#include "methods/method.hpp"
#include "methods/stack/hard_non_edges.hpp"
#include "methods/stack/pair_features.hpp"
#include "methods/stack/smooth_model.hpp"
#include "sampling/make_split.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <numeric>

namespace edgewise {
namespace {

/// Exact walks take time in proportion to nodes times edges, and are left out beyond this product.
constexpr double mostWalkWork = 2e10;
/// Pairs are described so many at a time, which bounds the memory.
constexpr std::size_t blockSize = 500'000;

bool affordsWalks(GraphSize size) {
    return size.nodes * size.edges <= mostWalkWork;
}

int roundsFor(GraphSize size, const Parameters& parameters) {
    const double wanted = std::ceil(parameters.real("examples") / (parameters.real("hidden") * size.edges));
    return static_cast<int>(std::min(wanted, parameters.real("rounds")));
}

/// Pairs that were hidden from a graph or are no edges, with their features in that graph.
struct HiddenPairs {
    std::vector<std::string> names;
    std::vector<Pair> pairs;
    std::vector<float> labels;
    /// None unless there are hard non-edges.
    std::vector<float> weights;
    Matrix features;

    void add(const Network& rest, LabelledPairs hidden, bool withWalks, const RunContext& context) {
        std::vector<Pair> all = hidden.nonEdges;
        all.insert(all.end(), hidden.edges.begin(), hidden.edges.end());
        std::ranges::sort(all);
        std::ranges::sort(hidden.edges);
        for (const Pair pair : all) {
            pairs.push_back(pair);
            labels.push_back(std::ranges::binary_search(hidden.edges, pair) ? 1 : 0);
        }
        const FeatureGroup group = pairFeatures(rest, withWalks, context.step(0, 0.3));
        names = group.names;
        features.conservativeResize(std::ssize(pairs), std::ssize(names));
        features.bottomRows(std::ssize(all)) = group.describe(all, context.step(0.3, 1));
    }
};

/// Nothing if the network is too sparse to hide an edge. A small one hides one, and a dense one gets fewer non-edges.
std::optional<Split> splitAgain(const Network& network, SplitSettings settings, Key key) {
    settings.trainFraction =
        std::min(settings.trainFraction, 1 - 1.5 / static_cast<double>(network.graph.edgeCount() + 1));
    settings.trainFraction = raisedFraction(shapeOf(network), settings, {});
    for (; settings.nonEdges.ratio > 0.01; settings.nonEdges.ratio /= 2) {
        try {
            return makeSplit(network, settings, key);
        } catch (const InputError&) {
            continue;
        }
    }
    return std::nullopt;
}

/// A split by time keeps a node's first edge however late it comes. Nodes that join after the last edge that could be
/// hidden would teach the trees that newcomers make no links, so the network ends with that edge.
Network untilLastCycle(const Network& network, const SplitSettings& settings, Key key) {
    const std::optional<Split> split = splitAgain(network, settings, key);
    if (!split) {
        return network;
    }
    const std::vector<Pair> all = network.graph.edges();
    std::vector<Pair> edges = all;
    const auto timeOf = [&](Pair edge) { return network.times[std::ranges::lower_bound(all, edge) - all.begin()]; };
    const double end = timeOf(std::ranges::max(split->test.edges, {}, timeOf));
    std::erase_if(edges, [&](Pair edge) { return timeOf(edge) > end; });
    return subnetwork(network, std::vector(network.graph.nodeCount(), true), std::move(edges)).network;
}

HiddenPairs rehearse(const Network& network, const Parameters& parameters, const Rehearsal& rehearsal, bool withWalks,
                     const RunContext& context) {
    const SplitSettings settings{.splitter = rehearsal.splitter,
                                 .trainFraction = 1 - parameters.real("hidden"),
                                 .negatives = rehearsal.negatives,
                                 .nonEdges = {.ratio = parameters.real("non-edges")}};
    // A split by time is always the same, so each round goes further back, as far as half of the edges.
    const bool goesBack = findComponent(splitters(), "splitter", settings.splitter).descriptor.needsTimes;
    const int rounds = roundsFor(sizeOf(network.graph), parameters);
    const auto most = static_cast<std::size_t>(parameters.integer("examples"));
    const std::vector<bool> everyNode(network.graph.nodeCount(), true);
    std::optional<HardNonEdges> hard;
    const double start = rehearsal.hardNonEdges.empty() ? 0 : 0.1;
    if (!rehearsal.hardNonEdges.empty()) {
        hard.emplace(network, rehearsal.hardNonEdges, context.step(0, start));
    }
    const auto at = [&](int round) { return std::lerp(start, 1.0, 1.0 * round / rounds); };
    HiddenPairs examples;
    Network rest;
    for (int round = 0; round < rounds; ++round) {
        const RunContext step = context.step(at(round), at(round + 1), context.key().with(round));
        if (goesBack) {
            rest = untilLastCycle(round > 0 ? rest : network, settings, step.key());
        }
        const Network& whole = goesBack ? rest : network;
        std::optional<Split> split = splitAgain(whole, settings, step.key());
        if (!split || (goesBack && round > 0 && 2 * split->train.edges.size() < network.graph.edgeCount())) {
            break;
        }
        LabelledPairs& hidden = split->test;
        if (hidden.edges.size() > most) {
            hidden.nonEdges.resize(std::max<std::size_t>(1, hidden.nonEdges.size() * most / hidden.edges.size()));
            hidden.edges.resize(most);
        }
        if (hard) {
            hard->mixInto(hidden.nonEdges, step.random("hard non-edges"));
        }
        rest = subnetwork(whole, everyNode, std::move(split->train.edges)).network;
        examples.add(rest, std::move(hidden), withWalks, step);
    }
    if (hard) {
        examples.weights = hard->weightsOf(examples.pairs, examples.labels);
    }
    return examples;
}

/// The trees. Where hard non-edges ask for the order at the very top, they only correct a smooth model: the links that
/// are truly missing are among those non-edges, so trees alone would fit noise there.
class Model {
public:
    Model(const HiddenPairs& examples, const Parameters& parameters, const RunContext& context)
        : smooth_(smoothModelOf(examples, context.step(0, 0.1))),
          trees_(examples.features, examples.labels, settingsFor(examples, parameters), context.step(0.1, 1),
                 examples.weights, offsets(examples.features)) {}

    [[nodiscard]] std::vector<double> margins(const Matrix& features, const RunContext& context) const {
        std::vector<double> all = trees_.margins(features, context);
        std::ranges::transform(offsets(features), all, all.begin(), std::plus());
        return all;
    }

    /// Each feature's share of the loss that was removed. All zero if none was.
    [[nodiscard]] std::vector<double> shares() const {
        std::vector<double> gains = trees_.gains();
        if (smooth_) {
            std::ranges::transform(smooth_->gains(), gains, gains.begin(), std::plus());
        }
        const double total = std::accumulate(gains.begin(), gains.end(), 0.0);
        for (double& gain : gains) {
            gain = total > 0 ? gain / total : 0;
        }
        return gains;
    }

private:
    static std::optional<SmoothModel> smoothModelOf(const HiddenPairs& examples, const RunContext& context) {
        if (examples.weights.empty()) {
            return std::nullopt;
        }
        return SmoothModel(examples.features, examples.labels, examples.weights, context);
    }

    static BoostingSettings settingsFor(const HiddenPairs& examples, const Parameters& parameters) {
        // Trees alone must find splits even in a small table, whereas a correction needs strong evidence.
        const double caution =
            examples.weights.empty() ? std::min(1.0, static_cast<double>(examples.labels.size()) / 5000) : 5;
        return {.trees = parameters.integer("trees"),
                .depth = parameters.integer("depth"),
                .rate = parameters.real("rate"),
                .leastInLeaf = 10 * caution,
                .ridge = 20 * caution};
    }

    [[nodiscard]] std::vector<float> offsets(const Matrix& features) const {
        return smooth_ ? smooth_->margins(features) : std::vector<float>();
    }

    std::optional<SmoothModel> smooth_;
    BoostedTrees trees_;
};

std::vector<double> scoreRehearsed(const TrainingNetwork& network, std::span<const Pair> pairs,
                                   const Parameters& parameters, const Rehearsal& rehearsal,
                                   const RunContext& context) {
    const bool withWalks = affordsWalks(sizeOf(network.graph));
    if (!withWalks) {
        context.note("The network is too large for exact random walks, so the stack did without those features.");
    }
    const HiddenPairs examples = rehearse(network, parameters, rehearsal, withWalks, context.step(0, 0.5));
    std::vector<double> scores(pairs.size());
    if (examples.pairs.empty()) {
        context.note("No edge could be hidden from the training graph, so the stack had nothing to learn from and "
                     "gives every pair the same score.");
        context.progress(1);
        return scores;
    }
    const Model model(examples, parameters, context.step(0.5, 0.8));
    const std::vector<double> shares = model.shares();
    for (std::size_t i = 0; i < shares.size() && rehearsal.onFeature; ++i) {
        rehearsal.onFeature(examples.names[i], shares[i]);
    }

    // A training edge's own presence would inflate its score, and with it the threshold that training scores decide.
    // So an edge that some round hid is scored as it looked then.
    std::vector<Eigen::Index> rows;
    std::vector<std::size_t> places;
    std::vector<bool> known(pairs.size());
    for (Eigen::Index row = 0; row < std::ssize(examples.pairs); ++row) {
        const auto place =
            static_cast<std::size_t>(std::ranges::lower_bound(pairs, examples.pairs[row]) - pairs.begin());
        if (examples.labels[row] > 0 && place < pairs.size() && pairs[place] == examples.pairs[row] && !known[place]) {
            known[place] = true;
            rows.push_back(row);
            places.push_back(place);
        }
    }
    const auto scoreInto = [&](const Matrix& features, const RunContext& step) {
        const std::vector<double> margins = model.margins(features, step);
        for (std::size_t i = 0; i < places.size(); ++i) {
            scores[places[i]] = margins[i];
        }
    };
    scoreInto(examples.features(rows, Eigen::all), context.step(0.8, 0.81));

    const FeatureGroup group = pairFeatures(network, withWalks, context.step(0.81, 0.83));
    const auto at = [&](std::size_t place) {
        return std::lerp(0.83, 1.0, static_cast<double>(place) / static_cast<double>(pairs.size()));
    };
    for (std::size_t first = 0; first < pairs.size(); first += blockSize) {
        const std::size_t last = std::min(first + blockSize, pairs.size());
        std::vector<Pair> block;
        places.clear();
        for (std::size_t place = first; place < last; ++place) {
            if (!known[place]) {
                block.push_back(pairs[place]);
                places.push_back(place);
            }
        }
        const RunContext step = context.step(at(first), at(last));
        scoreInto(group.describe(block, step.step(0, 0.6)), step.step(0.6, 1));
    }
    context.progress(1);
    return scores;
}

Parameter number(std::string id, std::string title, std::string explanation, std::string defaultValue, double minimum,
                 double maximum) {
    const bool whole = defaultValue.find('.') == std::string::npos;
    return {.id = std::move(id),
            .title = std::move(title),
            .explanation = std::move(explanation),
            .type = whole ? ParameterType::Integer : ParameterType::Real,
            .defaultValue = std::move(defaultValue),
            .minimum = minimum,
            .maximum = maximum};
}

double stackSeconds(GraphSize size, const Parameters& parameters) {
    const double rounds = roundsFor(size, parameters);
    const double examples = std::min(parameters.real("examples"), rounds * parameters.real("hidden") * size.edges);
    const double walks = affordsWalks(size) ? 1e-9 * size.nodes * size.edges : 0;
    return (rounds + 1) * (walks + 2e-5 * size.nodes + 4e-6 * size.edges) +
           parameters.real("trees") * (1.5e-7 * examples * (1 + parameters.real("non-edges")) + 5e-8 * size.edges);
}

} // namespace

Method stackMethod() {
    Descriptor descriptor{
        .id = "stack",
        .title = "Stack",
        .family = "Ensemble",
        .explanation =
            "Hides some of the known edges, and lets decision trees learn to tell them from non-edges by some "
            "fifty cheap scores at once. No one score suits every network, but the trees find the mix that suits this "
            "one.",
        .citation = "Ghasemian, Hosseinmardi, Galstyan, Airoldi and Clauset, Stacking Models for Nearly Optimal Link "
                    "Prediction in Complex Networks, PNAS 2020"};
    descriptor.parameters = {
        number("hidden", "Hidden share", "The share of the training edges that each round hides and learns from.",
               "0.05", 0.01, 0.5),
        number("rounds", "Rounds", "The most times that the training graph is split again.", "24", 1, 1000),
        number("examples", "Examples", "The rounds end when they have hidden this many edges.", "40000", 10,
               10'000'000),
        number("non-edges", "Non-edges per edge", "How many non-edges the trees see for each hidden edge.", "3.0", 0.1,
               100),
        number("trees", "Trees", "Each tree corrects the errors of those before it.", "300", 1, 100'000),
        number("depth", "Depth", "How many questions a tree may ask about a pair.", "4", 1, 16),
        number("rate", "Learning rate", "How much of each tree's correction is applied.", "0.08", 0.001, 1)};
    std::ranges::find(descriptor.parameters, "rounds", &Parameter::id)->quickValue = "8";
    std::ranges::find(descriptor.parameters, "trees", &Parameter::id)->quickValue = "100";
    return {.descriptor = std::move(descriptor),
            .compute =
                +[](const TrainingNetwork& network, std::span<const Pair> pairs, const Parameters& parameters,
                    const RunContext& context) { return scoreRehearsed(network, pairs, parameters, {}, context); },
            .roughSeconds = stackSeconds,
            .scoreRehearsed = scoreRehearsed};
}

} // namespace edgewise
