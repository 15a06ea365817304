#include "sampling/make_split.hpp"

#include "graph/sides.hpp"
#include "graph/traversal.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace edgewise {
namespace {

/// Pairs take 8 bytes each in several copies; beyond this many non-edges a split alone would need tens of gigabytes.
constexpr std::size_t maximumNonEdges = 500'000'000;

enum class Verdict { Fine, TooLow, TooHigh };

class FractionCheck {
public:
    FractionCheck(NetworkShape shape, const Splitter& splitter, std::optional<double> validationFraction)
        : shape_(shape), splitter_(splitter), validationFraction_(validationFraction) {}

    [[nodiscard]] Verdict operator()(double fraction) const {
        const std::size_t train = splitter_.trainCount(shape_.edges, fraction);
        const std::size_t kept = validationFraction_ ? splitter_.trainCount(train, *validationFraction_) : train;
        const std::size_t fewest = splitter_.keepsEveryNode ? shape_.nodes - shape_.components : 1;
        if (kept < fewest || (validationFraction_ && kept == train)) {
            return Verdict::TooLow;
        }
        return train < shape_.edges ? Verdict::Fine : Verdict::TooHigh;
    }

    /// The lowest or highest fraction that works, in as few decimals as possible.
    [[nodiscard]] std::optional<double> nearestThatWorks(Verdict verdict) const {
        for (const int steps : {100, 1000, 10'000}) {
            for (int i = 1; i < steps; ++i) {
                const double fraction = (verdict == Verdict::TooLow ? i : steps - i) / static_cast<double>(steps);
                if ((*this)(fraction) == Verdict::Fine) {
                    return fraction;
                }
            }
        }
        return std::nullopt;
    }

private:
    NetworkShape shape_;
    const Splitter& splitter_;
    std::optional<double> validationFraction_;
};

void checkFraction(NetworkShape shape, const Splitter& splitter, double fraction,
                   std::optional<double> validationFraction) {
    const FractionCheck check(shape, splitter, validationFraction);
    const Verdict verdict = check(fraction);
    if (verdict == Verdict::Fine) {
        return;
    }
    const std::string size = fmt::format("{} and {}", counted(shape.nodes, "node"), counted(shape.edges, "edge"));
    const auto working = check.nearestThatWorks(verdict);
    if (!working && validationFraction) {
        const FractionCheck plain(shape, splitter, std::nullopt);
        const auto lowest = plain.nearestThatWorks(Verdict::TooLow);
        if (!lowest || plain(fraction) == Verdict::TooHigh) {
            checkFraction(shape, splitter, fraction, std::nullopt);
        }
        throw InputError(fmt::format(
            "with {}, no train fraction leaves room for a validation split; name one operator in place of best, {}",
            size,
            plain(fraction) == Verdict::Fine
                ? "and do not tune"
                : fmt::format("do not tune, and use a train fraction of at least {}", lowest.value_or(0))));
    }
    if (!working) {
        throw InputError(fmt::format("with {}, it is so nearly a tree that no edge can be hidden", size));
    }
    if (verdict == Verdict::TooHigh) {
        throw InputError(fmt::format("a train fraction of {} leaves none of its {} for testing; use at most {}",
                                     fraction, counted(shape.edges, "edge"), *working));
    }
    throw InputError(fmt::format(
        "a train fraction of {} is too low: with {}, training must keep {}{}; use at least {}", fraction, size,
        splitter.keepsEveryNode ? "a spanning tree" : "an edge",
        validationFraction ? ", even after the validation split that tuning and the best operator need" : "",
        *working));
}

void checkNonEdges(NetworkShape shape, std::size_t trainCount, NonEdgeRequest request) {
    const bool bipartite = shape.leftNodes > 0;
    const std::size_t existing =
        (bipartite ? shape.leftNodes * (shape.nodes - shape.leftNodes) : pairCount(shape.nodes)) - shape.edges;
    const std::size_t available = std::min(existing, maximumNonEdges);
    const auto wanted = [&](double ratio) {
        const NonEdgeRequest candidate{.ratio = ratio};
        return candidate.countFor(trainCount) + candidate.countFor(shape.edges - trainCount);
    };
    if (wanted(request.ratio) <= available) {
        return;
    }
    if (available < 2) {
        throw InputError(fmt::format("it is a complete {}graph{}: {} to tell its edges from",
                                     bipartite ? "bipartite " : "", available == 0 ? "" : " but for one pair",
                                     available == 0 ? "there is no non-edge" : "one non-edge is too few"));
    }
    // The largest ratio of two significant digits that works.
    const double limit = static_cast<double>(available) / static_cast<double>(shape.edges);
    const int exponent = static_cast<int>(std::floor(std::log10(limit))) - 1;
    const auto ratioOf = [&](int digits) { return parseReal(fmt::format("{}e{}", digits, exponent)).value(); };
    int digits = 99;
    while (digits > 1 && wanted(ratioOf(digits)) > available) {
        --digits;
    }
    throw InputError(fmt::format("a non-edge ratio of {} needs {}, but {} {}; use a ratio of at most {}", request.ratio,
                                 counted(wanted(request.ratio), "non-edge"),
                                 available == existing ? "the network has only" : "the limit is", grouped(available),
                                 ratioOf(digits)));
}

double percentOf(std::ptrdiff_t part, const std::vector<Pair>& whole) {
    return 100 * static_cast<double>(part) / static_cast<double>(whole.size());
}

/// Years or waves can leave a split by time little but chance to go by.
void noteTies(Split& split, const Network& network) {
    const std::vector<Pair> all = network.graph.edges();
    const auto timeOf = [&](Pair edge) { return network.times[std::ranges::lower_bound(all, edge) - all.begin()]; };
    const double cut = timeOf(std::ranges::min(split.test.edges, {}, timeOf));
    const double tied = percentOf(std::ranges::count(split.test.edges, cut, timeOf), split.test.edges);
    if (tied >= 10 && std::ranges::count(split.train.edges, cut, timeOf) > 0) {
        split.notes.push_back(fmt::format("{:.0f}% of the test edges have the same time as some training edges, so "
                                          "those were chosen at random, which is easier than predicting the future.",
                                          tied));
    }
}

/// Whatever a classifier memorises of such a pair counts against it.
void noteHiddenNonEdges(Split& split, Node nodes) {
    const Graph hidden(nodes, split.test.edges);
    const auto isHidden = [&](Pair pair) { return hidden.hasEdge(pair.u, pair.v); };
    if (percentOf(std::ranges::count_if(split.train.nonEdges, isHidden), split.test.edges) >= 20) {
        split.notes.emplace_back("A fifth or more of the test edges are among the training non-edges, which lowers the "
                                 "scores of trained methods. The closed world avoids that.");
    }
}

} // namespace

NetworkShape shapeOf(const Network& network) {
    NetworkShape shape{.edges = network.graph.edgeCount(), .components = 0, .hasTimes = !network.times.empty()};
    for (const Node size : components(network.graph).sizes) {
        if (size > 1) {
            shape.nodes += size;
            ++shape.components;
        }
    }
    for (Node u = rightSideStart(network); u > 0; --u) {
        shape.leftNodes += network.graph.degree(u - 1) > 0 ? 1 : 0;
    }
    return shape;
}

void checkSplittable(NetworkShape shape, const SplitSettings& settings, std::optional<double> validationFraction) {
    const Splitter& splitter = findComponent(splitters(), "splitter", settings.splitter);
    if (shape.edges + shape.components == shape.nodes) {
        throw InputError(fmt::format("it is a tree ({}, {}): hiding any edge would disconnect it, so there is nothing "
                                     "to predict; link prediction needs a network with cycles",
                                     counted(shape.nodes, "node"), counted(shape.edges, "edge")));
    }
    if (splitter.descriptor.needsTimes && !shape.hasTimes) {
        throw InputError(
            fmt::format("the {} splitter needs a time for every edge, and this network has none; use an edge list with "
                        "a column of times (the import option time-column names it), or choose another splitter",
                        splitter.descriptor.id));
    }
    // A graph without non-edges is told so first, since no other change would help it.
    const std::size_t trainCount = splitter.trainCount(shape.edges, settings.trainFraction);
    checkNonEdges(shape, trainCount, settings.nonEdges);
    checkFraction(shape, splitter, settings.trainFraction, validationFraction);
}

double raisedFraction(NetworkShape shape, const SplitSettings& settings, std::optional<double> validationFraction) {
    const FractionCheck check(shape, findComponent(splitters(), "splitter", settings.splitter), validationFraction);
    return check(settings.trainFraction) == Verdict::TooLow
               ? check.nearestThatWorks(Verdict::TooLow).value_or(settings.trainFraction)
               : settings.trainFraction;
}

Split makeSplit(const Network& network, const SplitSettings& settings, Key key) {
    checkSplittable(shapeOf(network), settings);
    const Splitter& splitter = findComponent(splitters(), "splitter", settings.splitter);
    Random edgeStream(key.with("edges"));
    EdgeSplit edges =
        splitter.divide(network, splitter.trainCount(network.graph.edgeCount(), settings.trainFraction), edgeStream);
    if (edges.test.empty()) {
        throw InputError("every hidden edge lost one of its ends, which leaves nothing to test; raise the train "
                         "fraction or use the spanning-tree splitter");
    }
    edgeStream.shuffle(edges.train);
    edgeStream.shuffle(edges.test);

    Random nonEdgeStream(key.with("non-edges"));
    const NonEdgeSampler& sampler = findComponent(nonEdgeSamplers(), "kind of negatives", settings.negatives);
    NonEdgeRequest request = settings.nonEdges;
    request.rightStart = rightSideStart(network);
    Split split = sampler.complete(std::move(edges), request, nonEdgeStream);
    checkSplit(split, network.names);
    if (splitter.descriptor.needsTimes) {
        noteTies(split, network);
    }
    // Uniform ones among a hundred times as many pairs need no counting.
    if (const Node nodes = network.graph.nodeCount();
        settings.negatives != SplitSettings().negatives || 100 * split.train.nonEdges.size() > pairCount(nodes)) {
        noteHiddenNonEdges(split, nodes);
    }
    return split;
}

} // namespace edgewise
