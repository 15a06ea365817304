#include "experiment/job_plan.hpp"

#include "experiment/reconstruction.hpp"
#include "experiment/split_plan.hpp"
#include "experiment/tuning.hpp"
#include "learning/classifier.hpp"
#include "learning/pair_operator.hpp"
#include "methods/registry.hpp"
#include "sampling/hard_non_edges.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

constexpr double workerStartSeconds = 0.03;
constexpr double splitAndMeasureSecondsPerPair = 5e-7;
constexpr int usualPairFeatures = 5;

int revisionOf(const Axes& axes, const Contender& contender) {
    int revision = splitRevision(axes) + (contender.method != nullptr ? contender.method->revision : 0);
    for (const Descriptor& candidate : descriptors(ComponentKind::Operator)) {
        revision += axes.pairOperator == bestOperator || axes.pairOperator == candidate.id ? candidate.revision : 0;
    }
    if (!axes.classifier.empty()) {
        revision += findDescriptor(ComponentKind::Classifier, axes.classifier).revision;
    }
    for (const Descriptor& metric : metricDescriptors()) {
        revision += metric.revision;
    }
    return revision;
}

/// How often a row fits its classifier, and whether it needs an embedding of the validation split besides its own.
struct Effort {
    double fits = 1;
    bool secondEmbedding = false;
};

Effort effortOf(const Axes& axes, bool trial) {
    const auto operators = static_cast<double>(pairOperators().size());
    if (axes.pairOperator != bestOperator || !axes.grid.empty()) {
        return {};
    }
    return trial ? Effort{.fits = operators}
                 : Effort{.fits = 1 + operators, .secondEmbedding = axes.task != reconstructionTask};
}

double fittedPairs(const Axes& axes, const Graph& graph) {
    return axes.task == reconstructionTask
               ? rankedPairs(axes, graph)
               : static_cast<double>(graph.edgeCount()) * axes.trainFraction * (1 + axes.negativeRatio);
}

double roughSeconds(const Job& job, const Contender& contender, const Graph& graph) {
    const Axes& axes = job.rows.front().axes;
    const GraphSize size{static_cast<double>(graph.nodeCount()),
                         static_cast<double>(graph.edgeCount()) * axes.trainFraction};
    const double pairs = fittedPairs(axes, graph);

    double seconds = workerStartSeconds + pairs * splitAndMeasureSecondsPerPair;
    if (axes.negatives == heartNegatives) {
        const HeartSettings heart;
        const double ranked =
            std::min(static_cast<double>(graph.edgeCount()) - size.edges, static_cast<double>(heart.mostTestEdges));
        seconds += std::min(2 * ranked, size.nodes) * std::min(static_cast<double>(heart.negativesPerEnd), size.nodes) *
                   splitAndMeasureSecondsPerPair;
    }
    double embeddings = 1;
    for (const ResultRow& row : job.rows) {
        embeddings = effortOf(row.axes, job.tunes.has_value()).secondEmbedding ? 2 : embeddings;
        seconds += classifierSeconds(row.axes, job.tunes.has_value(), graph);
    }
    if (contender.method != nullptr) {
        seconds += embeddings * methodSeconds(contender, size.nodes, size.edges);
    }
    return seconds;
}

Job jobFor(const Experiment& experiment, const Dataset& dataset, const Axes& split, const Contender& contender,
           std::optional<Key> tunes) {
    Job job{.splitKey = splitKey(split), .precisionAt = experiment.precisionAt, .tunes = tunes};
    job.storedSplitKey = job.splitKey.with(static_cast<std::uint64_t>(splitRevision(split)));
    job.key = job.splitKey.with(contender.key.value);
    job.program = contender.program;
    const bool reconstructs = split.task == reconstructionTask;
    if (reconstructs) {
        job.precisionAt.push_back(headlineCutoff);
    }
    if (contender.embedding != nullptr) {
        job.embeddingKey = contender.embedding->key;
    }
    for (const Evaluation& evaluation : evaluationsOf(experiment, contender.output)) {
        ResultRow& row = job.rows.emplace_back(rowOf(split, contender, experiment.lockFree));
        Axes& axes = row.axes;
        axes.pairOperator = evaluation.pairOperator;
        axes.classifier = evaluation.classifier;
        row.key = job.key.with(axes.pairOperator).with(axes.classifier).with(axes.lockFree ? "lock-free" : "exact");
        if (!reconstructs && (axes.pairOperator == bestOperator || tunes || !axes.grid.empty())) {
            axes.validationFraction = experiment.validationFraction;
            row.key = row.key.with(shortest(experiment.validationFraction));
        }
        if (tunes) {
            row.key = row.key.with("trial");
        } else if (axes.requestedFraction) {
            row.key = row.key.with("raised").with(shortest(*axes.requestedFraction));
            row.notes.push_back(fmt::format("The network is too sparse for a train fraction of {}, so the lowest that "
                                            "works stands in for it: {}.",
                                            *axes.requestedFraction, axes.trainFraction));
        }
        row.retrievalNodes = tunes || reconstructs ? 0 : experiment.retrievalNodes;
        row.version = version();
        row.revision = revisionOf(axes, contender);
    }
    job.key = tunes ? job.key.with(tunes->value) : job.key;
    job.roughSeconds = roughSeconds(job, contender, dataset.network.graph);
    return job;
}

} // namespace

std::vector<Evaluation> evaluationsOf(const Experiment& experiment, MethodOutput output) {
    const std::vector<std::string> none{""};
    std::vector<Evaluation> evaluations;
    for (const std::string& classifier : output == MethodOutput::PairScores ? none : experiment.classifiers) {
        for (const std::string& pairOperator : output == MethodOutput::NodeVectors ? experiment.operators : none) {
            evaluations.push_back({pairOperator, classifier});
        }
    }
    return evaluations;
}

double classifierSeconds(const Axes& axes, bool trial, const Graph& graph) {
    if (axes.classifier.empty()) {
        return 0;
    }
    const double pairs = fittedPairs(axes, graph);
    return effortOf(axes, trial).fits * findComponent(classifiers(), "classifier", axes.classifier)
                                            .roughSeconds(pairs, axes.dimension.value_or(usualPairFeatures));
}

std::vector<Job> jobsFor(const Experiment& experiment, const Dataset& dataset, const Axes& split,
                         const Contender& contender) {
    Job last = jobFor(experiment, dataset, split, contender, std::nullopt);
    std::vector<Job> jobs;
    std::map<Settings, std::size_t> jobOfUnshared;
    for (const Settings& point :
         contender.grid.empty() ? std::vector<Settings>() : gridPoints(*contender.method, contender.grid)) {
        Job tried = jobFor(experiment, dataset, split, atPoint(contender, point), last.key);
        for (std::size_t i = 0; i < last.rows.size(); ++i) {
            last.rows[i].trials.push_back({.key = tried.rows[i].key, .point = point});
        }
        Settings unshared = point;
        std::erase_if(unshared,
                      [&](const auto& entry) { return contender.method->parameter(entry.first)->sharesWork; });
        if (const auto [entry, isNew] = jobOfUnshared.try_emplace(unshared, jobs.size()); isNew) {
            jobs.push_back(std::move(tried));
        } else {
            Job& group = jobs[entry->second];
            group.rows.insert(group.rows.end(), tried.rows.begin(), tried.rows.end());
            group.roughSeconds += tried.roughSeconds;
        }
    }
    jobs.push_back(std::move(last));
    return jobs;
}

} // namespace edgewise
