#include "models/study_planner.hpp"

#include <algorithm>

namespace edgewise::ui {
namespace {

struct Loaded {
    Study study;
    Inputs inputs;
};

void forEachExperiment(Study& study, const std::function<void(Experiment&)>& change) {
    change(study.experiment);
    for (Figure& figure : study.figures) {
        change(figure.experiment);
    }
}

/// A network that the project has goes by its name there, and any other by a name that the project does not use.
Loaded loadBeside(Study study, const Inputs& project, const RunContext& context) {
    const std::vector<NetworkSource> sources = networksOf(study);
    const Inputs inputs = loadInputs(study, project, context);
    std::set<std::string> taken;
    for (const DatasetPointer& dataset : project.datasets) {
        taken.insert(dataset->source.name);
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        NetworkSource named = inputs.datasets[i]->source;
        const auto known = std::ranges::find_if(
            project.datasets, [&](const DatasetPointer& dataset) { return sameOrigin(dataset->source, named); });
        if (known != project.datasets.end()) {
            named = (*known)->source;
        }
        for (int number = 2; known == project.datasets.end() && !taken.insert(named.name).second; ++number) {
            named.name = inputs.datasets[i]->source.name + " (" + std::to_string(number) + ')';
        }
        forEachExperiment(
            study, [&](Experiment& experiment) { std::ranges::replace(experiment.networks, sources[i], named); });
    }
    Inputs renamed = loadInputs(study, inputs, context);
    return {std::move(study), std::move(renamed)};
}

StudyForecast forecastOf(Study study, const Inputs& known, const std::set<Key>& done) {
    const Inputs inputs = loadInputs(study, known);
    StudyForecast forecast;
    forecast.figures = figureCosts(study, inputs, done);
    for (std::size_t i = 0; i < study.figures.size(); ++i) {
        study.figures[i].wanted = study.figures[i].wanted && forecast.figures[i].refusal.empty();
    }
    if (inputs.datasets.empty()) {
        forecast.refusal = QObject::tr("Add or tick a network to begin.");
    } else if (std::ranges::none_of(study.figures, &Figure::wanted)) {
        forecast.refusal = QObject::tr("Tick a figure that can run.");
    } else {
        forecast.plan = shareLarge(makePlan(study, inputs));
        forecast.cost = costOf(*forecast.plan, done);
    }
    return forecast;
}

} // namespace

StudyPlanner::StudyPlanner(Workspace& workspace, RunController& runner) : workspace_(workspace), runner_(runner) {
    connect(&workspace, &Workspace::networkAdded, this, [this](const QString& name) {
        ticked_.insert(name.toStdString());
        emit networksChanged();
        plan();
    });
    connect(&runner, &RunController::stateChanged, this, &StudyPlanner::plan);
}

void StudyPlanner::choose(const Study& study) {
    study_ = study;
    own_.reset();
    ticked_.clear();
    publish(std::nullopt);
    tasks_.replace([study, project = workspace_.inputs()](
                       const RunContext& context) { return loadBeside(study, project, context); },
                   [this](Loaded loaded) {
                       for (std::size_t i = 0; i < study_.figures.size(); ++i) {
                           loaded.study.figures[i].wanted = study_.figures[i].wanted; // ticked meanwhile
                       }
                       study_ = std::move(loaded.study);
                       own_ = std::move(loaded.inputs);
                       for (const DatasetPointer& dataset :
                            own_->datasets.empty() ? workspace_.inputs().datasets : own_->datasets) {
                           const Graph& graph = dataset->network.graph;
                           const auto isIt = [&](const NetworkSource& entry) { return refersTo(entry, *dataset); };
                           if (!own_->datasets.empty() || std::ranges::any_of(workspace_.experiment().networks, isIt) ||
                               expectedAs(study_, graph.nodeCount(), graph.edgeCount()) != nullptr) {
                               ticked_.insert(dataset->source.name);
                           }
                       }
                       emit networksChanged();
                       plan();
                   },
                   [this](const QString& message) {
                       emit networksChanged();
                       publish(StudyForecast{.refusal = message});
                   });
}

std::vector<DatasetPointer> StudyPlanner::networks() const {
    if (!own_) {
        return {};
    }
    std::vector<DatasetPointer> all = own_->datasets;
    std::ranges::copy_if(workspace_.inputs().datasets, std::back_inserter(all), [this](const DatasetPointer& dataset) {
        return std::ranges::none_of(own_->datasets, [&](const auto& own) { return own->source == dataset->source; });
    });
    return all;
}

void StudyPlanner::tickNetwork(const std::string& name, bool on) {
    if (on) {
        ticked_.insert(name);
    } else {
        ticked_.erase(name);
    }
    plan();
}

void StudyPlanner::tickFigure(std::size_t index, bool on) {
    study_.figures.at(index).wanted = on;
    plan();
}

void StudyPlanner::plan() {
    if (!own_) {
        return;
    }
    const Inputs known{networks(), own_->embeddings};
    Study study = study_;
    forEachExperiment(study, [&](Experiment& experiment) {
        for (const DatasetPointer& dataset : std::span(known.datasets).subspan(own_->datasets.size())) {
            experiment.networks.push_back(dataset->source);
        }
        std::erase_if(experiment.networks,
                      [this](const NetworkSource& source) { return !ticked_.contains(source.name); });
    });
    publish(std::nullopt);
    tasks_.replace(
        [study, known, results = workspace_.results().snapshot(),
         recompute = runner_.options().recompute](const RunContext&) {
            return forecastOf(study, known, recompute ? std::set<Key>() : soundRows(results->rows, study.experiment));
        },
        [this](StudyForecast forecast) { publish(std::move(forecast)); },
        [this](const QString& message) { publish(StudyForecast{.refusal = message}); });
}

void StudyPlanner::publish(std::optional<StudyForecast> forecast) {
    forecast_ = std::move(forecast);
    emit forecastChanged();
}

} // namespace edgewise::ui
