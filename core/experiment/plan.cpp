#include "experiment/plan.hpp"

#include "experiment/job_merger.hpp"
#include "experiment/job_plan.hpp"
#include "experiment/options.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/reconstruction.hpp"
#include "experiment/split_plan.hpp"
#include "experiment/tuning.hpp"
#include "experiment/typed_plan.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

void require(bool present, std::string_view what) {
    if (!present) {
        throw InputError(fmt::format("the experiment has no {}; choose at least one", what));
    }
}

void checkDistinct(const Inputs& inputs) {
    for (std::size_t i = 0; i < inputs.datasets.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const std::string& earlier = inputs.datasets[j]->source.name;
            const std::string& later = inputs.datasets[i]->source.name;
            if (inputs.datasets[i]->key == inputs.datasets[j]->key) {
                throw InputError(fmt::format("{} and {} are the same network; leave one out", earlier, later));
            }
            if (earlier == later) {
                throw InputError(fmt::format("two networks are named {}; rename one", earlier));
            }
        }
    }
}

void checkSize(const Experiment& experiment, const Inputs& inputs, const std::vector<Contender>& contenders,
               bool reconstructs) {
    const std::size_t drawn = experiment.splitters.size() * experiment.trainFractions.size() *
                              experiment.negatives.size() * static_cast<std::size_t>(experiment.repeats);
    std::size_t splits = 0;
    for (const auto& dataset : inputs.datasets) {
        if (reconstructs) {
            splits += experiment.repeats;
            continue;
        }
        if (dataset->fixedSplits.empty()) {
            require(!experiment.splitters.empty(), "splitter");
            require(!experiment.trainFractions.empty(), "train fraction");
            require(!experiment.negatives.empty(), "kind of negatives");
        }
        splits += dataset->fixedSplits.empty() ? drawn : dataset->fixedSplits.size();
    }
    std::size_t rows = 0;
    for (const Contender& contender : contenders) {
        require(contender.output != MethodOutput::NodeVectors || !experiment.operators.empty(), "operator");
        require(contender.output == MethodOutput::PairScores || !experiment.classifiers.empty(), "classifier");
        const std::size_t points = contender.grid.empty() ? 0 : gridPoints(*contender.method, contender.grid).size();
        rows += splits * evaluationsOf(experiment, contender.output).size() * (1 + points);
    }
    if (rows > maximumRows) {
        throw InputError(fmt::format("the experiment would give {} and the limit is {}; take fewer repeats or values",
                                     counted(rows, "row"), grouped(maximumRows)));
    }
}

/// With several tasks, each takes the methods that suit it.
void checkMethods(const Experiment& experiment) {
    require(!experiment.tasks.empty(), "task");
    checkOwnMethods(experiment.methods);
    for (const MethodChoice& choice : experiment.methods) {
        const std::string id = descriptorOf(choice).id;
        if (std::ranges::any_of(experiment.tasks, [&](const std::string& task) { return suitsTask(choice, task); })) {
            continue;
        }
        throw InputError(hasTypedTask(experiment)
                             ? fmt::format("{} scores pairs and has no node vectors, which {} needs; leave it out", id,
                                           experiment.tasks.front())
                             : fmt::format("{} is for typed networks; set the task to {} or {}", id,
                                           nodeClassificationTask, typedLinkTask));
    }
}

/// Leaves the kinds that link prediction can draw.
void dropTypedNegatives(Experiment& experiment) {
    if (std::erase(experiment.negatives, typedNegatives) == 0) {
        return;
    }
    if (!hasTypedTask(experiment)) {
        throw InputError(fmt::format("the negatives {} are those of the task {}; take that task, or two-hop",
                                     typedNegatives, typedLinkTask));
    }
    experiment.negatives = experiment.negatives.empty() ? Experiment().negatives : experiment.negatives;
}

/// Link prediction and reconstruction differ only in their splits.
void planPairRanking(const Plan& plan, std::string_view task, JobMerger& merger) {
    const bool reconstructs = task == reconstructionTask;
    const Inputs& inputs = plan.inputs;
    std::vector<Contender> contenders = contendersOf(plan.experiment, inputs);
    std::erase_if(contenders, [&](const Contender& contender) { return !contender.suits(task); });
    checkSize(plan.experiment, inputs, contenders, reconstructs);

    const Values& operators = plan.experiment.operators;
    const bool choosing = std::find(operators.begin(), operators.end(), bestOperator) != operators.end();
    const bool validated = std::any_of(contenders.begin(), contenders.end(), [&](const Contender& contender) {
        return !contender.grid.empty() || (choosing && contender.output == MethodOutput::NodeVectors);
    });
    std::map<const Embedding*, Values> mismatches;
    for (std::size_t i = 0; i < inputs.datasets.size(); ++i) {
        const Dataset& dataset = *inputs.datasets[i];
        const std::vector<Axes> splits =
            reconstructs ? planSamples(plan.experiment, dataset) : planSplits(plan.experiment, dataset, validated);
        for (const Contender& contender : contenders) {
            const std::string reason = contender.embedding ? mismatch(*contender.embedding, dataset) : "";
            if (!reason.empty()) {
                Values& reasons = mismatches[contender.embedding];
                reasons.push_back(reason);
                if (reasons.size() == inputs.datasets.size()) {
                    throw InputError(reasons.front());
                }
            }
            for (const Axes& split : splits) {
                std::vector<Job> jobs = jobsFor(plan.experiment, dataset, split, contender);
                if (contender.embedding != nullptr && splits.size() > 1 && !reconstructs) {
                    for (ResultRow& row : jobs.back().rows) {
                        row.notes.push_back(
                            fmt::format("One file of vectors is scored here on {} different splits, so on all but one "
                                        "at most it has very likely seen test edges, and its scores are too high.",
                                        splits.size()));
                    }
                }
                if (reason.empty()) {
                    merger.add(std::move(jobs));
                    continue;
                }
                for (ResultRow& row : jobs.back().rows) {
                    row.status = Status::Skipped;
                    row.message = reason;
                    merger.skip(std::move(row));
                }
            }
        }
    }
}

} // namespace

std::vector<ResultRow> Plan::rows() const {
    std::vector<ResultRow> all;
    for (const Job& job : jobs) {
        if (!job.tunes) {
            all.insert(all.end(), job.rows.begin(), job.rows.end());
        }
    }
    all.insert(all.end(), skipped.begin(), skipped.end());
    return all;
}

Plan makePlan(const Experiment& experiment, const Inputs& inputs) {
    Plan plan{.experiment = withCheckedOptions(experiment), .inputs = inputs};
    checkMethods(plan.experiment);
    dropTypedNegatives(plan.experiment);
    require(!inputs.datasets.empty(), "network");
    require(!plan.experiment.tune.empty(), "way to set parameters (tuned or not)");
    require(!plan.experiment.methods.empty() || !inputs.embeddings.empty(), "method");
    checkDistinct(inputs);

    for (std::size_t i = 0; i < inputs.datasets.size(); ++i) {
        plan.experiment.networks.at(i) = inputs.datasets[i]->source;
    }
    JobMerger merger(plan); // two train fractions may be raised to the same one
    for (const std::string& task : plan.experiment.tasks) {
        if (!isTypedTask(task)) {
            planPairRanking(plan, task, merger);
        }
    }
    if (hasTypedTask(plan.experiment)) {
        require(!plan.experiment.protocols.empty(), "protocol");
        require(!plan.experiment.modes.empty(), "mode");
        planTypedTasks(plan.experiment, inputs, merger);
    }
    return plan;
}

} // namespace edgewise
