#include "experiment/run_job.hpp"

#include "experiment/contender.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/split_plan.hpp"
#include "experiment/tuning.hpp"
#include "external/call.hpp"
#include "methods/registry.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/usage.hpp"
#include "tasks/link_prediction_measures.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

/// Computed when first wanted, and then kept. So is a failure, which every row that wants it then shares.
template <typename Value>
class Stage {
public:
    const Value& get(const std::function<Value()>& compute) {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (!value_) {
            try {
                const Stopwatch watch;
                value_.emplace(compute());
                time = watch.elapsed();
            } catch (...) {
                failure_ = std::current_exception();
                throw;
            }
        }
        return *value_;
    }

    Elapsed time;

private:
    std::optional<Value> value_;
    std::exception_ptr failure_;
};

/// The method at one setting of its parameters, which neighbouring rows share.
struct Setting {
    Settings parameters;
    BoundMethod method;
    /// Set for a method that scores pairs itself from vectors of its own.
    BoundEmbed exportVectors;
    Key key;
    Stage<Representation> onTraining;
    Stage<Representation> onValidation;
    std::vector<std::string> notes;
    std::map<std::string, double> featureShares;
};

RunContext notingInto(std::vector<std::string>& notes, const RunContext& context) {
    return context.noting([&notes](const std::string& note) {
        if (std::find(notes.begin(), notes.end(), note) == notes.end()) {
            notes.push_back(note);
        }
    });
}

bool isConstant(const Scores& scores) {
    const auto isFirst = [&](double score) { return score == scores.edges.front(); };
    return std::ranges::all_of(scores.edges, isFirst) && std::ranges::all_of(scores.nonEdges, isFirst);
}

const Classifier* classifierOf(const Axes& axes) {
    return axes.classifier.empty() ? nullptr : &findComponent(classifiers(), "classifier", axes.classifier);
}

const PairOperator* operatorOf(const std::string& id) {
    return id.empty() ? nullptr : &findComponent(pairOperators(), "operator", id);
}

BoundMethod bindProgram(const Program& program, const Settings& parameters) {
    const auto onPairs = [&](auto call) {
        return [=](const TrainingNetwork& training, std::span<const Pair> pairs, const RunContext& context) {
            return call(program, parameters, training.graph, pairs, context);
        };
    };
    if (programOutput(program) == MethodOutput::PairFeatures) {
        return BoundDescribe(onPairs(describeByProgram));
    }
    if (programOutput(program) == MethodOutput::PairScores) {
        return BoundScore(onPairs(scoreByProgram));
    }
    return BoundEmbed([=](const TrainingNetwork& training, const RunContext& context) {
        return embedByProgram(program, parameters, training.graph, context);
    });
}

class JobRun {
public:
    JobRun(const Job& job, const Network& network, const TimedSplit& split, const Embedding* embedding,
           const RunContext& context)
        : job_(job), network_(network), timedSplit_(split), embedding_(embedding),
          training_(context.sharing(job.splitKey)), validating_(context.sharing(job.splitKey.with("validation"))) {}

    /// The row's work fills the span `from`..`to` of the job's progress.
    void run(Result& result, double from, double to) {
        ResultRow& row = result.row;
        if (!row.trials.empty()) {
            chooseWinner(row);
        }
        adopt(row);
        const auto at = [&](double share) { return std::lerp(from, to, share); };
        if (job_.tunes) {
            const Elapsed time = validate(row, from, to);
            row.seconds.validation = time.wall;
            row.cpuSeconds = time.cpu;
        } else if (row.axes.pairOperator == bestOperator && row.trials.empty()) {
            const Elapsed time = validate(row, from, at(0.6));
            test(result, time, at(0.6), to);
        } else {
            Elapsed time;
            for (const Trial& trial : row.trials) {
                time += {trial.seconds, trial.cpuSeconds};
            }
            row.chosenOperator = row.trials.empty() ? row.axes.pairOperator : row.chosenOperator;
            test(result, time, from, to);
        }
        row.status = Status::Ok;
    }

    /// Of a finished row, whose choices stand.
    Replay replay(const ResultRow& row) {
        adopt(row);
        Replay again{.training = split().training};
        Matrix vectors;
        if (setting_->exportVectors) {
            vectors = checkedEmbedding(setting_->exportVectors, split().training, training_.step(0, 1, setting_->key));
        } else {
            Result result{.row = row};
            test(result, {}, 0, 1);
            again.auc = result.row.metrics.at("auc");
            vectors = std::get<NodeVectors>(setting_->onTraining.get({})).vectors;
        }
        again.dimension = static_cast<std::size_t>(vectors.cols());
        again.values.assign(vectors.data(), vectors.data() + vectors.size());
        return again;
    }

private:
    const PreparedSplit& split() {
        return split_.get([&] {
            PreparedSplit prepared = prepare(network_, timedSplit_.split);
            if (reconstructs_) {
                prepared.pairs.train = prepared.pairs.test; // the classifier is fitted on the sample that it ranks
            }
            if (const int nodes = job_.tunes || job_.rows.empty() ? 0 : job_.rows.front().retrievalNodes; nodes > 0) {
                prepared.pairs.notes.push_back(addProbes(prepared, nodes, job_.splitKey.with("retrieval")));
            }
            return prepared;
        });
    }

    Rehearsal rehearsalFor(const Axes& axes) {
        const SplitSettings settings = reconstructs_ ? SplitSettings() : validationSettings(axes, axes.trainFraction);
        return {settings.splitter, settings.negatives, {}, [this](const std::string& feature, double share) {
                    setting_->featureShares[feature] = share;
                }};
    }

    /// Makes the row's setting the current one, unless it is already.
    void adopt(const ResultRow& row) {
        Settings parameters = row.chosenParameters;
        parameters.insert(row.axes.parameters.begin(), row.axes.parameters.end());
        if (setting_ && setting_->parameters == parameters) {
            return;
        }
        reconstructs_ = row.axes.task == reconstructionTask;
        setting_.reset();
        Setting next{.parameters = parameters, .key = job_.key};
        if (embedding_ != nullptr) {
            const NamedVectors& file = embedding_->vectors;
            next.method = bindVectors(file.names, Eigen::Map<const Matrix>(file.values.data(), std::ssize(file.names),
                                                                           static_cast<Eigen::Index>(file.dimension)));
        } else {
            if (row.axes.dimension) {
                parameters["dimension"] = std::to_string(*row.axes.dimension);
            }
            // Keyed by the parameters used, so that tuning gives exactly what setting the winner by hand gives.
            const Method* method = job_.program ? nullptr : &findComponent(methods(), "method", row.axes.method);
            const Parameters checked(
                job_.program ? programDescriptor(row.axes.method, *job_.program) : method->descriptor, parameters);
            next.method = job_.program ? bindProgram(*job_.program, checked.values())
                                       : bindMethod(*method, checked, rehearsalFor(row.axes));
            if (!job_.program && method->exportVectors != nullptr) {
                next.exportVectors = std::get<BoundEmbed>(bindMethod({.compute = method->exportVectors}, checked));
            }
            next.key = job_.splitKey.with(methodKey(row.axes.method, checked).value);
        }
        setting_.emplace(std::move(next));
    }

    const Representation& onTraining(double from, double to) {
        const RunContext context = notingInto(setting_->notes, training_.step(from, to, setting_->key));
        return setting_->onTraining.get([&] { return represent(setting_->method, split(), context); });
    }

    /// Scores the row's operators on the validation split, and takes the best. Reconstruction hides nothing, so it
    /// chooses on the very sample that it is scored on.
    Elapsed validate(ResultRow& row, double from, double to) {
        const Axes& axes = row.axes;
        const TrainingNetwork& training = split().training;
        const PreparedSplit& validation = reconstructs_ ? split() : validationSplit_.get([&] {
            try {
                return prepare(training, makeSplit(training, validationSettings(axes, *axes.validationFraction),
                                                   job_.splitKey.with("validation")));
            } catch (const InputError& error) {
                throw InputError(fmt::format("in the validation split, {}", error.what()));
            }
        });
        const RunContext context = validating_.step(from, to, setting_->key.with("validation")).noting({});
        const Representation& represented =
            reconstructs_ ? onTraining(from, std::lerp(from, to, 0.6)) : setting_->onValidation.get([&] {
                return represent(setting_->method, validation, context.step(0, 0.6));
            });

        const Stopwatch watch;
        const RunContext scoring = context.step(0.6, 1, context.key().with(axes.classifier));
        if (axes.pairOperator == bestOperator) {
            const OperatorChoice choice = chooseOperator(represented, validation.pairs, *classifierOf(axes), scoring);
            row.chosenOperator = choice.best->descriptor.id;
            row.validationAuc = choice.aucByOperator;
        } else {
            const RunContext step = scoring.step(0, 1, scoring.key().with(axes.pairOperator));
            row.validationAuc[axes.pairOperator] = areaUnderRoc(
                predict(represented, validation.pairs, operatorOf(axes.pairOperator), classifierOf(axes), step).test);
        }
        Elapsed time = watch.elapsed();
        time += validationSplit_.time;
        return time += reconstructs_ && job_.tunes ? setting_->onTraining.time : setting_->onValidation.time;
    }

    /// Scores the test pairs with the row's chosen operator.
    void test(Result& result, Elapsed choosing, double from, double to) {
        ResultRow& row = result.row;
        describeSplit(row);
        const RunContext context = training_.step(from, to, setting_->key);
        const Representation& represented = onTraining(from, std::lerp(from, to, 0.8));
        row.notes.insert(row.notes.end(), setting_->notes.begin(), setting_->notes.end());
        if (row.axes.splitter == givenSplitter && (row.axes.validationFraction || !setting_->featureShares.empty())) {
            row.notes.emplace_back("A folder does not say how it was split, so its training edges were split again by "
                                   "a spanning tree, with uniform non-edges.");
        }
        row.importance.clear();
        for (const auto& [feature, share] : setting_->featureShares) {
            row.importance.push_back({feature, share});
        }
        std::ranges::stable_sort(row.importance, std::greater(), &FeatureShare::share);

        // Keyed by the operator used, so that "best" gives exactly what naming the winner gives.
        const RunContext step = context.step(0.8, 1, setting_->key.with(row.chosenOperator).with(row.axes.classifier));
        Stopwatch watch;
        Prediction prediction = predict(represented, split().pairs, operatorOf(row.chosenOperator),
                                        classifierOf(row.axes), notingInto(row.notes, step), split().probes);
        if (isConstant(prediction.test)) {
            row.notes.emplace_back("Every test pair has the same score, so the method tells nothing here.");
        }
        const Elapsed classifying = row.axes.classifier.empty() ? Elapsed() : watch.lap();
        auto [measures, byDegree, byDistance] =
            reconstructs_ ? LinkMeasures{measure(prediction.train, prediction.test, job_.precisionAt)}
                          : measureLinks(split(), prediction, job_.precisionAt);
        const Elapsed measuring = watch.lap();
        const Elapsed embedding = setting_->onTraining.time;

        row.metrics = std::move(measures.metrics);
        row.byDegree = std::move(byDegree);
        row.byDistance = std::move(byDistance);
        row.classifierDetails = std::move(prediction.classifierDetails);
        row.seconds = {timedSplit_.seconds, choosing.wall, embedding.wall, classifying.wall, measuring.wall};
        row.cpuSeconds = choosing.cpu + embedding.cpu + classifying.cpu + measuring.cpu;
        result.curves = {std::move(measures.roc), std::move(measures.precisionRecall)};
        result.testScores = std::move(prediction.test);
        for (auto* scores : {&result.testScores.edges, &result.testScores.nonEdges}) {
            scores->resize(std::min(scores->size(), storedScoresPerClass));
        }
    }

    void describeSplit(ResultRow& row) {
        const std::size_t nodes = split().training.graph.nodeCount();
        const Split& pairs = split().pairs;
        row.counts = {.nodes = nodes,
                      .nodesLost = network_.graph.nodeCount() - nodes,
                      .trainEdges = split().training.graph.edgeCount(),
                      .testEdges = pairs.rivals.empty() ? pairs.test.edges.size() : pairs.rivals.size(),
                      .testNonEdges = pairs.test.nonEdges.size()};
        row.notes.insert(row.notes.end(), pairs.notes.begin(), pairs.notes.end());
        if (row.counts.nodesLost > 0) {
            row.notes.push_back(fmt::format("The split lost {} of the network's {}.", grouped(row.counts.nodesLost),
                                            counted(network_.graph.nodeCount(), "node")));
        }
    }

    const Job& job_;
    const Network& network_;
    const TimedSplit& timedSplit_;
    const Embedding* embedding_;
    /// One per graph, since grid points share work through their context.
    RunContext training_;
    RunContext validating_;
    Stage<PreparedSplit> split_;
    Stage<PreparedSplit> validationSplit_;
    std::optional<Setting> setting_;
    bool reconstructs_ = false;
};

} // namespace

void failOnError(ResultRow& row, const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        row.status = Status::Failed;
        row.message = "ran out of memory";
    } catch (const std::exception& error) {
        row.status = Status::Failed;
        row.message = error.what();
    }
}

Replay replay(const ResultRow& row, const Dataset& dataset, const Embedding* embedding, const RunContext& context) {
    Job job{.splitKey = splitKey(row.axes)};
    if (embedding != nullptr) {
        job.key = job.splitKey.with(embedding->key.with(embedding->name).value);
    }
    const TimedSplit split{.split = makeSplit(dataset, row.axes)};
    return JobRun(job, dataset.network, split, embedding, context).replay(row);
}

void runJob(const Job& job, const Network& network, const TimedSplit& split, const Embedding* embedding,
            const RunContext& context, const std::function<void(const Result&)>& deliver) {
    JobRun run(job, network, split, embedding, context);
    // A row that starts a new setting pays for its embedding, which is taken to be worth four evaluations.
    const auto weight = [&](std::size_t i) {
        return i == 0 || job.rows[i].axes.parameters != job.rows[i - 1].axes.parameters ? 5.0 : 1.0;
    };
    double total = 0;
    for (std::size_t i = 0; i < job.rows.size(); ++i) {
        total += weight(i);
    }
    double done = 0;
    for (std::size_t i = 0; i < job.rows.size(); done += weight(i++)) {
        Result result{.row = job.rows[i]};
        failOnError(result.row, [&] { run.run(result, done / total, (done + weight(i)) / total); });
        result.row.threads = context.threads();
        result.row.peakMegabytes = ownPeakMegabytes();
        deliver(result);
    }
}

} // namespace edgewise
