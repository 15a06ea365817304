#include "experiment/typed_job.hpp"

#include "experiment/run_job.hpp"
#include "experiment/typed_tasks.hpp"
#include "experiment/typed_training.hpp"
#include "external/call.hpp"
#include "learning/pair_operator.hpp"
#include "sampling/typed_link_split.hpp"
#include "support/text.hpp"
#include "support/usage.hpp"
#include "tasks/node_classification.hpp"
#include "tasks/typed_link_prediction.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace edgewise {
namespace {

constexpr int chanceDimension = 50;
constexpr double embeddingShare = 0.9;

/// What all rows of a job share.
struct Shared {
    Matrix vectors;
    Split pairs;
    /// Of the degree baseline.
    Graph training;
    double splitSeconds = 0;
    Elapsed embedding;
    std::vector<std::string> notes;
};

const std::vector<std::string>& namesOfNodes(const Dataset& dataset) {
    return dataset.typed ? dataset.typed->names : dataset.network.names;
}

bool isBaseline(const Axes& axes, std::string_view id) {
    return axes.family == baselineFamily && axes.method == id;
}

/// Planning has seen to it that the nodes without a vector are not needed.
Matrix readyMade(const NamedVectors& file, const std::vector<std::string>& names) {
    const auto dimension = static_cast<Eigen::Index>(file.dimension);
    std::unordered_map<std::string_view, const float*> rowOf;
    for (std::size_t row = 0; row < file.names.size(); ++row) {
        rowOf[file.names[row]] = &file.values[row * file.dimension];
    }
    Matrix vectors = Matrix::Zero(std::ssize(names), dimension);
    for (Eigen::Index u = 0; u < vectors.rows(); ++u) {
        if (const auto found = rowOf.find(names[u]); found != rowOf.end()) {
            vectors.row(u) = Eigen::RowVectorXf::Map(found->second, dimension);
        }
    }
    return vectors;
}

Matrix randomVectors(Eigen::Index nodes, Random random) {
    Matrix vectors(nodes, chanceDimension);
    std::generate_n(vectors.data(), vectors.size(), [&] { return static_cast<float>(random.normal()); });
    return vectors;
}

Matrix logDegrees(const Graph& graph) {
    Matrix vectors(graph.nodeCount(), 1);
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        vectors(u, 0) = std::log1p(static_cast<float>(graph.degree(u)));
    }
    return vectors;
}

void embed(Shared& shared, const Axes& axes, const Dataset& dataset, const Embedding* embedding,
           const std::optional<Program>& program, const RunContext& context) {
    Stopwatch watch;
    TypedStage stage = stageFor(dataset, axes, context.step(0, 0.05));
    shared.pairs = std::move(stage.pairs);
    shared.splitSeconds = watch.lap().wall;
    if (embedding != nullptr) {
        shared.vectors = readyMade(embedding->vectors, namesOfNodes(dataset));
    } else if (isBaseline(axes, chanceBaseline)) {
        shared.vectors = randomVectors(std::ssize(namesOfNodes(dataset)), context.random("vectors"));
    } else if (isBaseline(axes, degreeBaseline)) {
        shared.training = untypedTraining(dataset, stage.training).graph;
        shared.vectors = logDegrees(shared.training);
    } else {
        Settings parameters = axes.parameters;
        if (axes.dimension) {
            parameters["dimension"] = std::to_string(*axes.dimension);
        }
        const RunContext step = context.step(0.05, 1);
        shared.vectors =
            program ? embedByProgram(*program, parameters, untypedTraining(dataset, stage.training).graph, step)
                    : embedStage(dataset, stage.training, axes.method, parameters, step);
    }
    shared.embedding = watch.lap();
}

void noteZeroVectors(const Matrix& vectors, const std::vector<Node>& nodes, const RunContext& context) {
    const auto isZero = [&](Node u) { return vectors.row(u).isZero(0); };
    if (const std::size_t zeros = std::ranges::count_if(nodes, isZero); zeros > 0 && vectors.cols() > 1) {
        context.note(fmt::format("The vector is zero for {} of the {}.", grouped(zeros),
                                 counted(nodes.size(), "labelled node")));
    }
}

void classify(ResultRow& row, const Dataset& dataset, const Matrix& vectors, const RunContext& context) {
    const Axes& axes = row.axes;
    const UsableLabels usable = labelsFor(dataset, axes.protocol);
    if (!usable.dropped.empty()) {
        context.note(fmt::format("Left out, as too small to split: the {} {}.",
                                 usable.dropped.size() > 1 ? "classes" : "class", joined(usable.dropped, ", ")));
    }
    noteZeroVectors(vectors, labelledNodes(usable.labels), context);
    Classification found;
    if (axes.protocol != hneProtocol) {
        found = classifyNodes(vectors, usable.labels, {labelSplit(dataset, usable.labels, axes)}, context);
    } else if (axes.mode == semiSupervisedMode) {
        const NodeSplit given = labelSplit(dataset, usable.labels, axes);
        found = classifyNodesAsHne(vectors, usable.labels, &given, context);
    } else {
        found = classifyNodesAsHne(vectors, usable.labels, nullptr, context);
    }
    row.metrics = std::move(found.metrics);
    row.classes = std::move(found.classes);
}

/// A pair's own link does not count: a training link would else look one neighbour richer than a hidden one, and the
/// SVM could learn the wrong sign.
Matrix tailDegrees(const Graph& graph, const std::vector<Pair>& pairs) {
    Matrix features(pairs.size(), 1);
    std::ranges::transform(pairs, features.data(), [&](Pair pair) {
        return std::log1p(static_cast<float>(graph.degree(pair.v) - (graph.hasEdge(pair.u, pair.v) ? 1 : 0)));
    });
    return features;
}

void predictLinks(Result& result, const Dataset& dataset, const Shared& shared, const RunContext& context) {
    ResultRow& row = result.row;
    const PairDescriber describe = [&](const std::vector<Pair>& pairs) -> Matrix {
        if (!isBaseline(row.axes, degreeBaseline)) {
            return findComponent(pairOperators(), "operator", "hadamard").apply(shared.vectors, pairs);
        }
        return tailDegrees(shared.training, pairs);
    };
    LinkPrediction prediction;
    if (row.axes.protocol == hneProtocol) {
        LabelledPairs given;
        given.edges = dataset.typed->testLinks;
        given.nonEdges = dataset.typed->testNonLinks;
        if (given.nonEdges.empty()) {
            given.nonEdges = nonLinksForGivenTest(*dataset.typed, context.step(0, 0));
            context.note("The test links came without non-links, so these were drawn near each head.");
        }
        prediction = predictTypedLinksAsHne(describe, given, context);
    } else {
        prediction = predictTypedLinks(describe, shared.pairs, context);
        if (prediction.measures.metrics.at("auc") < 0.45) {
            context.note("An AUC below 0.5 can be real here: every non-link is drawn near its head, whereas a hidden "
                         "link may lie far from it.");
        }
    }
    row.chosenOperator = row.axes.pairOperator;
    row.counts.trainEdges = shared.pairs.train.edges.size();
    row.counts.testEdges = prediction.test.edges.size();
    row.counts.testNonEdges = prediction.test.nonEdges.size();
    row.metrics = std::move(prediction.measures.metrics);
    result.curves = {std::move(prediction.measures.roc), std::move(prediction.measures.precisionRecall)};
    result.testScores = std::move(prediction.test);
    for (auto* scores : {&result.testScores.edges, &result.testScores.nonEdges}) {
        scores->resize(std::min(scores->size(), storedScoresPerClass));
    }
}

void evaluate(Result& result, const Dataset& dataset, const Shared& shared, const RunContext& context) {
    ResultRow& row = result.row;
    row.notes.insert(row.notes.end(), shared.notes.begin(), shared.notes.end());
    const Stopwatch watch;
    const RunContext own = context.noting([&row](const std::string& note) { row.notes.push_back(note); });
    if (row.axes.task == nodeClassificationTask) {
        classify(row, dataset, shared.vectors, own);
    } else {
        predictLinks(result, dataset, shared, own);
    }
    const Elapsed classifying = watch.elapsed();
    row.counts.nodes = static_cast<std::size_t>(shared.vectors.rows());
    row.seconds = {.split = shared.splitSeconds, .embed = shared.embedding.wall, .classify = classifying.wall};
    row.cpuSeconds = shared.embedding.cpu + classifying.cpu;
    row.status = Status::Ok;
}

} // namespace

void runTypedJob(const Job& job, const Dataset& dataset, const Embedding* embedding, const RunContext& context,
                 const std::function<void(const Result&)>& deliver) {
    keepBlasOnOneThread();
    Shared shared;
    const RunContext training =
        context.sharing(job.splitKey).step(0, embeddingShare, job.key).noting([&shared](const std::string& note) {
            if (std::ranges::count(shared.notes, note) == 0) {
                shared.notes.push_back(note);
            }
        });
    ResultRow outcome;
    failOnError(outcome, [&] { embed(shared, job.rows.front().axes, dataset, embedding, job.program, training); });

    const double share = (1 - embeddingShare) / static_cast<double>(job.rows.size());
    double done = embeddingShare;
    for (const ResultRow& planned : job.rows) {
        Result result{.row = planned};
        result.row.status = outcome.status;
        result.row.message = outcome.message;
        if (outcome.status != Status::Failed) {
            const RunContext step = context.step(done, done + share, typedSplitKey(planned.axes, planned.axes.task));
            failOnError(result.row, [&] { evaluate(result, dataset, shared, step); });
        }
        done += share;
        result.row.threads = context.threads();
        result.row.peakMegabytes = ownPeakMegabytes();
        deliver(result);
    }
}

} // namespace edgewise
