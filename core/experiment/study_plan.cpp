#include "experiment/study_plan.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/job_merger.hpp"
#include "experiment/options.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/typed_plan.hpp"
#include "experiment/typed_tasks.hpp"
#include "sampling/non_edge_sampler.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

template <typename Value>
void addOnce(std::vector<Value>& list, const Value& value) {
    if (std::ranges::find(list, value) == list.end()) {
        list.push_back(value);
    }
}

const ExpectedNetwork* expectedAs(const Study& study, const Dataset& dataset) {
    return expectedAs(study, dataset.network.graph.nodeCount(), dataset.network.graph.edgeCount());
}

bool needsTimes(const Experiment& experiment) {
    return std::ranges::any_of(experiment.splitters, [](const std::string& id) {
        return findDescriptor(ComponentKind::Splitter, id).needsTimes;
    });
}

/// Those that the figure names and that suit it.
Inputs inputsOf(const Study& study, const Figure& figure, const Inputs& inputs) {
    Inputs own;
    const std::vector<NetworkSource> sources = networksOf(study);
    for (const NetworkSource& source : figure.experiment.networks) {
        const auto& dataset = inputs.datasets.at(std::ranges::find(sources, source) - sources.begin());
        const ExpectedNetwork* expected = expectedAs(study, *dataset);
        const bool reserved =
            expected != nullptr && !expected->figures.empty() &&
            std::ranges::none_of(expected->figures, [&](const std::string& id) { return sameId(id, figure.id); });
        if (!reserved && whyUnsuited(figure.experiment, *dataset).empty() &&
            (!needsTimes(figure.experiment) || !dataset->network.times.empty())) {
            own.datasets.push_back(dataset);
        }
    }
    std::ranges::copy_if(inputs.embeddings, std::back_inserter(own.embeddings), [&](const auto& embedding) {
        return std::ranges::count(figure.experiment.embeddings, embedding->path) > 0;
    });
    return own;
}

std::vector<NetworkSource> sourcesOf(const Inputs& inputs, std::size_t count) {
    std::vector<NetworkSource> sources(count);
    for (std::size_t i = 0; i < count; ++i) {
        sources[i] = inputs.datasets.at(i)->source;
    }
    return sources;
}

/// With the very networks that it runs on, and the settings that hold for the whole study.
Experiment settled(const Study& study, const Figure& figure, const Inputs& own) {
    Experiment experiment = withCheckedOptions(figure.experiment);
    experiment.networks = sourcesOf(own, own.datasets.size());
    for (const ExperimentOption& option : experimentOptions()) {
        if (holdsForWholeStudy(option.parameter.id)) {
            setOption(experiment, option.parameter.id, option.get(study.experiment));
        }
    }
    return experiment;
}

std::string whyNoNetwork(const Figure& figure, const Inputs& inputs) {
    for (const auto& dataset : inputs.datasets) {
        if (std::string reason = whyUnsuited(figure.experiment, *dataset); !reason.empty()) {
            return reason;
        }
    }
    return needsTimes(figure.experiment) ? "it needs a network whose edges have times" : "it has no network";
}

/// The levels that the plan's results have.
void addFilters(View& view, const Plan& plan) {
    auto& filters = view.filters;
    const Experiment& experiment = plan.experiment;
    for (const ResultRow& row : plan.rows()) {
        const Axes& axes = row.axes;
        addOnce(filters["method"], axes.method);
        addOnce(filters["task"], axes.task);
        addOnce(filters["lock-free"], std::string(axes.lockFree ? "true" : "false"));
        if (axes.hasTypedTask()) {
            addOnce(filters["protocol"], axes.protocol);
            addOnce(filters["mode"], axes.mode);
            if (axes.dimension) { // a typed form may have its own
                addOnce(filters["dimension"], std::to_string(*axes.dimension));
            }
            continue;
        }
        if (axes.task == reconstructionTask) {
            addOnce(filters["pair-fraction"], shortest(axes.pairFraction));
            continue;
        }
        addOnce(filters["splitter"], axes.splitter);
        addOnce(filters["train-fraction"], shortest(axes.requestedFraction.value_or(axes.trainFraction)));
        addOnce(filters["negatives"], axes.negatives);
        addOnce(filters["negative-ratio"], shortest(axes.negativeRatio));
    }
    const Values fromExperiment{"world", "seed", "dimension", "tune", "operator", "classifier", "validation-fraction"};
    for (const ExperimentOption& option : experimentOptions()) {
        if (std::ranges::count(fromExperiment, option.parameter.id) > 0) {
            for (const std::string& level : option.get(experiment)) {
                addOnce(filters[option.parameter.id], level);
            }
        }
    }
    if (experiment.dimensions.empty()) {
        addOnce(filters["dimension"], std::string(ownDimension));
    }
    for (const MethodChoice& method : experiment.methods) {
        if (method.parameters.contains("dimension")) {
            addOnce(filters["dimension"], method.parameters.at("dimension"));
        }
    }
    for (const auto& embedding : plan.inputs.embeddings) {
        addOnce(filters["dimension"], std::to_string(embedding->vectors.dimension));
    }
}

/// A file names the networks of a contrast, and a view gives their keys.
std::string networkLevel(const std::string& name, const Inputs& inputs) {
    Values known;
    for (const auto& dataset : inputs.datasets) {
        if (dataset->source.name == name) {
            return dataset->key.hex();
        }
        known.push_back(dataset->source.name);
    }
    refuseUnknown("network", name, known);
}

/// Its plan, with its view.
Plan planFigure(const Study& study, const Figure& figure, const Inputs& inputs) {
    const Inputs own = inputsOf(study, figure, inputs);
    if (own.datasets.empty()) {
        throw InputError(whyNoNetwork(figure, inputs));
    }
    View view = figure.view;
    Plan plan;
    if (view.chart != Chart::Networks && view.chart != Chart::Published) {
        plan = makePlan(settled(study, figure, own), own);
        addFilters(view, plan);
    }
    if (view.chart != Chart::Published) { // which chooses for itself among all results
        for (const auto& dataset : own.datasets) {
            view.filters["network"].push_back(dataset->key.hex());
        }
    }
    if (view.contrast.axis == "network") {
        view.contrast.from = networkLevel(view.contrast.from, own);
        view.contrast.to = networkLevel(view.contrast.to, own);
    }
    plan.views = {view};
    return plan;
}

/// A job has one validation split and one way of training, so a figure that changes either shares no job.
void keepApart(Plan& plan, const Experiment& usual) {
    const Experiment& own = plan.experiment;
    if (own.validationFraction == usual.validationFraction && own.lockFree == usual.lockFree) {
        return;
    }
    const std::string variant = fmt::format("{} {}", own.validationFraction, own.lockFree);
    for (Job& job : plan.jobs) {
        job.key = job.key.with(variant);
        job.tunes = job.tunes ? std::optional(job.tunes->with(variant)) : std::nullopt;
    }
}

void checkNames(const Inputs& inputs) {
    std::set<std::string> names;
    for (const auto& dataset : inputs.datasets) {
        if (!names.insert(dataset->source.name).second) {
            throw InputError(fmt::format("two networks are named {}; rename one", dataset->source.name));
        }
    }
}

} // namespace

Inputs loadInputs(const Study& study, const Inputs& known, const RunContext& context) {
    Experiment all{.networks = networksOf(study), .embeddings = study.experiment.embeddings};
    for (const Figure& figure : study.figures) {
        for (const std::string& path : figure.experiment.embeddings) {
            addOnce(all.embeddings, path);
        }
    }
    return loadInputs(all, known, context);
}

Plan makePlan(const Study& study, const Inputs& inputs) {
    if (study.figures.empty()) {
        return makePlan(study.experiment, inputs);
    }
    checkNames(inputs);
    std::vector<MethodChoice> wanted; // figures share their jobs, so a name must mean one program in all of them
    for (const Figure& figure : study.figures) {
        std::ranges::copy_if(figure.experiment.methods, std::back_inserter(wanted),
                             [&](const MethodChoice& method) { return figure.wanted && method.program; });
    }
    checkOwnMethods(wanted);
    Plan plan;
    plan.experiment = withCheckedOptions(study.experiment);
    plan.experiment.networks = sourcesOf(inputs, study.experiment.networks.size());
    plan.inputs = inputs;
    plan.study = study;
    plan.study->experiment = plan.experiment;

    JobMerger merger(plan);
    for (std::size_t i = 0; i < study.figures.size(); ++i) {
        const Figure& figure = study.figures[i];
        try {
            const Inputs own = inputsOf(study, figure, inputs);
            plan.study->figures[i].experiment = settled(study, figure, own);
            plan.study->figures[i].wanted = figure.wanted && !own.datasets.empty();
            if (!figure.wanted) {
                continue;
            }
            if (own.datasets.empty()) {
                plan.notes.push_back(fmt::format("{} is left out: {}", figure.view.name, whyNoNetwork(figure, inputs)));
                continue;
            }
            Plan part = planFigure(study, figure, inputs);
            keepApart(part, plan.experiment);
            merger.add(std::move(part.jobs));
            for (ResultRow& row : part.skipped) {
                merger.skip(std::move(row));
            }
            plan.views.push_back(part.views.front());
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", figure.view.name, error.what()));
        }
        std::size_t rows = 0;
        for (const Job& job : plan.jobs) {
            rows += job.rows.size();
        }
        if (rows > maximumRows) {
            throw InputError(fmt::format("the figures would give more than {}; run fewer of them at a time",
                                         counted(maximumRows, "row")));
        }
    }
    if (plan.views.empty()) {
        throw InputError(plan.notes.empty() ? "no figure is chosen; choose at least one" : plan.notes.front());
    }
    return plan;
}

std::vector<ExpectedNetwork> missingNetworks(const Study& study, const Inputs& inputs) {
    std::vector<ExpectedNetwork> missing;
    std::ranges::copy_if(study.expected, std::back_inserter(missing), [&](const ExpectedNetwork& expected) {
        return std::ranges::none_of(inputs.datasets,
                                    [&](const auto& dataset) { return expectedAs(study, *dataset) == &expected; });
    });
    return missing;
}

std::optional<PublicNetwork> catalogued(const ExpectedNetwork& expected) {
    for (PublicNetwork& network : publicNetworks()) {
        if (network.nodes == expected.nodes && network.edges == expected.edges) {
            return std::move(network);
        }
    }
    return std::nullopt;
}

std::vector<NetworkSource> fetchedNetworksFor(const Study& study) {
    std::vector<NetworkSource> sources;
    for (const PublicNetwork& network : publicNetworks()) {
        const bool suits = study.expected.empty() ? network.typed && hasTypedTask(study.experiment)
                                                  : expectedAs(study, network.nodes, network.edges) != nullptr;
        if (suits && fetchedPath(network)) {
            sources.push_back({.kind = SourceKind::Catalogue, .location = network.id});
        }
    }
    return sources;
}

Cost costOf(const Plan& plan, const std::set<Key>& done) {
    std::set<Key> needed;
    for (const Job& job : plan.jobs) {
        if (!job.tunes &&
            std::ranges::any_of(job.rows, [&](const ResultRow& row) { return !done.contains(row.key); })) {
            needed.insert(job.key);
        }
    }
    Cost cost;
    for (const Job& job : plan.jobs) {
        if (needed.contains(job.tunes.value_or(job.key))) {
            ++cost.jobs;
            cost.seconds += job.roughSeconds;
            cost.longestJobSeconds = std::max(cost.longestJobSeconds, job.roughSeconds);
        }
    }
    return cost;
}

bool isComplete(const ResultRow& stored, const std::vector<int>& precisionAt, int retrievalNodes) {
    const bool typed = stored.axes.hasTypedTask();
    const auto isMeasured = [&](int k) {
        return typed || stored.axes.negatives == heartNegatives ||
               static_cast<std::size_t>(k) > stored.counts.testEdges + stored.counts.testNonEdges ||
               stored.metrics.contains(fmt::format("precision_at_{}", k));
    };
    const auto gaveResult = [](const Trial& trial) { return trial.status == Status::Ok; };
    return stored.status == Status::Ok &&
           (retrievalNodes == 0 || stored.axes.task != linkPredictionTask || stored.retrievalNodes == retrievalNodes) &&
           std::ranges::all_of(stored.trials, gaveResult) && std::ranges::all_of(precisionAt, isMeasured);
}

std::set<Key> soundRows(const std::vector<ResultRow>& rows, const Experiment& experiment) {
    std::set<Key> keys;
    for (const ResultRow& row : rows) {
        // Whether a program has changed is found out only when the run starts.
        if (isComplete(row, experiment.precisionAt, experiment.retrievalNodes) && row.command.empty()) {
            keys.insert(row.key);
        }
    }
    return keys;
}

std::vector<FigureCost> figureCosts(const Study& study, const Inputs& inputs, const std::set<Key>& done) {
    std::vector<FigureCost> costs;
    for (const Figure& figure : study.figures) {
        FigureCost& entry = costs.emplace_back();
        try {
            entry.cost = costOf(planFigure(study, figure, inputs), done);
        } catch (const InputError& error) {
            entry.refusal = error.what();
        }
    }
    return costs;
}

} // namespace edgewise
