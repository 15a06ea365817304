#include "tasks/link_prediction.hpp"

#include "graph/pair_order.hpp"
#include "support/error.hpp"

#include <array>
#include <cmath>

namespace edgewise {
namespace {

/// Few enough for their features to stay in the cache.
constexpr std::size_t pairsPerBatch = 512;

template <typename SomeSplit>
auto listsOf(SomeSplit& split) {
    return std::array{&split.train.edges, &split.train.nonEdges, &split.test.edges, &split.test.nonEdges};
}

std::vector<Pair> edgesThenNonEdges(const LabelledPairs& pairs) {
    std::vector<Pair> all(pairs.edges);
    all.insert(all.end(), pairs.nonEdges.begin(), pairs.nonEdges.end());
    return all;
}

/// All pairs of a split in ascending order, so that a pair's position tells a method nothing about its label.
struct Question {
    std::vector<Pair> pairs;
    /// For each pair of the split's four lists and its probes in turn, its place in `pairs`.
    std::vector<Eigen::Index> places;
};

Question unlabelled(const PreparedSplit& split) {
    std::vector<Pair> all;
    for (const auto* list : listsOf(split.pairs)) {
        all.insert(all.end(), list->begin(), list->end());
    }
    all.insert(all.end(), split.probes.begin(), split.probes.end());
    Question question{.places = std::vector<Eigen::Index>(all.size())};
    question.pairs.reserve(all.size());
    for (const auto [pair, place] : sortedWithPlaces(all, split.training.graph.nodeCount())) {
        if (question.pairs.empty() || question.pairs.back() != pair) {
            question.pairs.push_back(pair);
        }
        question.places[place] = std::ssize(question.pairs) - 1;
    }
    return question;
}

void checkFinite(const std::vector<double>& scores) {
    if (!std::all_of(scores.begin(), scores.end(), [](double score) { return std::isfinite(score); })) {
        throw ComputeError("some scores are not finite");
    }
}

void checkFinite(const Matrix& features) {
    // Only a value that is not finite gives something else than 0. Unlike allFinite(), this is vectorised.
    if ((features.array() * 0).sum() != 0) {
        throw ComputeError("some pair features are not finite");
    }
}

PairFeatures describe(const BoundDescribe& method, const PreparedSplit& split, const RunContext& context) {
    const Question question = unlabelled(split);
    const Matrix features = method(split.training, question.pairs, context);
    if (features.rows() != std::ssize(question.pairs) || features.cols() == 0) {
        throw ComputeError("the method did not give features for every pair");
    }
    checkFinite(features);
    auto place = question.places.begin();
    const auto nextRows = [&](std::size_t count) {
        Matrix rows(count, features.cols());
        for (Eigen::Index row = 0; row < rows.rows(); ++row) {
            rows.row(row) = features.row(*place++);
        }
        return rows;
    };
    const auto next = [&](const LabelledPairs& pairs) {
        return Examples{nextRows(pairs.edges.size() + pairs.nonEdges.size()), std::ssize(pairs.edges)};
    };
    return {.train = next(split.pairs.train), .test = next(split.pairs.test), .probes = nextRows(split.probes.size())};
}

Prediction score(const BoundScore& method, const PreparedSplit& split, const RunContext& context) {
    const Question question = unlabelled(split);
    const std::vector<double> scores = method(split.training, question.pairs, context);
    if (scores.size() != question.pairs.size()) {
        throw ComputeError("the method did not give a score for every pair");
    }
    checkFinite(scores);
    auto place = question.places.begin();
    const auto next = [&](const std::vector<Pair>& pairs) {
        std::vector<double> list(pairs.size());
        std::generate(list.begin(), list.end(), [&] { return scores[*place++]; });
        return list;
    };
    Prediction prediction;
    prediction.train = {next(split.pairs.train.edges), next(split.pairs.train.nonEdges)};
    prediction.test = {next(split.pairs.test.edges), next(split.pairs.test.nonEdges)};
    prediction.probes = next(split.probes);
    return prediction;
}

std::vector<double> scoreRows(const FittedClassifier& fitted, const Matrix& features) {
    std::vector<double> scores = features.rows() > 0 ? fitted.score(features) : std::vector<double>();
    checkFinite(scores);
    return scores;
}

Scores divided(const std::vector<double>& scores, Eigen::Index edgeCount) {
    const auto boundary = scores.begin() + edgeCount;
    return {.edges = {scores.begin(), boundary}, .nonEdges = {boundary, scores.end()}};
}

Prediction classify(const PairFeatures& features, const Classifier& classifier, const RunContext& context) {
    const FittedClassifier fitted = classifier.fit(features.train, context);
    Prediction prediction;
    prediction.classifierDetails = fitted.details;
    prediction.train = divided(scoreRows(fitted, features.train.features), features.train.edgeCount);
    prediction.test = divided(scoreRows(fitted, features.test.features), features.test.edgeCount);
    prediction.probes = scoreRows(fitted, features.probes);
    return prediction;
}

} // namespace

PreparedSplit prepare(const Network& network, Split split) {
    std::vector<bool> mentioned(network.graph.nodeCount());
    for (const auto* list : listsOf(split)) {
        for (const Pair pair : *list) {
            mentioned[pair.u] = true;
            mentioned[pair.v] = true;
        }
    }
    Subnetwork part = subnetwork(network, mentioned, split.train.edges);
    for (auto* list : listsOf(split)) {
        for (Pair& pair : *list) {
            pair = {part.renumbered[pair.u], part.renumbered[pair.v]};
        }
    }
    return {.training = {std::move(part.network)}, .pairs = std::move(split)};
}

Representation represent(const BoundMethod& method, const PreparedSplit& split, const RunContext& context) {
    keepBlasOnOneThread();
    if (const auto* embed = std::get_if<BoundEmbed>(&method)) {
        return NodeVectors{checkedEmbedding(*embed, split.training, context)};
    }
    if (const auto* describePairs = std::get_if<BoundDescribe>(&method)) {
        return describe(*describePairs, split, context);
    }
    return score(std::get<BoundScore>(method), split, context);
}

Prediction predict(const Representation& representation, const Split& pairs, const PairOperator* pairOperator,
                   const Classifier* classifier, const RunContext& context, std::span<const Pair> probes) {
    keepBlasOnOneThread();
    if (const auto* scores = std::get_if<Prediction>(&representation)) {
        return *scores;
    }
    if (const auto* features = std::get_if<PairFeatures>(&representation)) {
        return classify(*features, *classifier, context);
    }
    const auto combine = [&](std::span<const Pair> some) {
        Matrix features = pairOperator->apply(std::get<NodeVectors>(representation).vectors, some);
        checkFinite(features);
        return features;
    };
    const std::vector<Pair> trainPairs = edgesThenNonEdges(pairs.train);
    const ExampleSource train(
        std::ssize(trainPairs), std::ssize(pairs.train.edges), [&](std::span<const Eigen::Index> rows) {
            std::vector<Pair> chosen(rows.size());
            std::ranges::transform(rows, chosen.begin(), [&](Eigen::Index row) { return trainPairs[row]; });
            return combine(chosen);
        });
    const FittedClassifier fitted = classifier->fit(train, context);
    const auto scoreInBatches = [&](std::span<const Pair> all) {
        std::vector<double> scores;
        scores.reserve(all.size());
        for (std::size_t first = 0; first < all.size(); first += pairsPerBatch) {
            const auto batch =
                scoreRows(fitted, combine(all.subspan(first, std::min(pairsPerBatch, all.size() - first))));
            scores.insert(scores.end(), batch.begin(), batch.end());
        }
        return scores;
    };
    Prediction prediction;
    prediction.classifierDetails = fitted.details;
    prediction.train = divided(scoreInBatches(trainPairs), train.edgeCount());
    prediction.test = divided(scoreInBatches(edgesThenNonEdges(pairs.test)), std::ssize(pairs.test.edges));
    prediction.probes = scoreInBatches(probes);
    return prediction;
}

OperatorChoice chooseOperator(const Representation& vectors, const Split& validation, const Classifier& classifier,
                              const RunContext& context) {
    OperatorChoice choice;
    const double share = 1.0 / static_cast<double>(pairOperators().size());
    for (const PairOperator& candidate : pairOperators()) {
        const double done = share * static_cast<double>(choice.aucByOperator.size());
        const RunContext step = context.step(done, done + share, context.key().with(candidate.descriptor.id));
        const double auc = areaUnderRoc(predict(vectors, validation, &candidate, &classifier, step).test);
        if (choice.best == nullptr || auc > choice.aucByOperator.at(choice.best->descriptor.id)) {
            choice.best = &candidate;
        }
        choice.aucByOperator[candidate.descriptor.id] = auc;
    }
    return choice;
}

} // namespace edgewise
