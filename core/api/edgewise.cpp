#include "api/edgewise.hpp"

#include "analysis/long_table.hpp"
#include "execution/runner.hpp"
#include "experiment/options.hpp"
#include "experiment/presets.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

#include <dlfcn.h>

namespace edgewise::api {
namespace {

/// Found from this library's own file, so that an installed tree can be moved.
std::filesystem::path workerProgram() {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&workerProgram), &library);
    return std::filesystem::canonical(library.dli_fname).parent_path() / EDGEWISE_LIBRARY_TO_PROGRAMS / "edgewise-cli";
}

Experiment experimentWith(const Settings& options) {
    Experiment experiment;
    for (const auto& [id, text] : options) {
        const Values values = pieces(text, ",");
        setOption(experiment, id, values.empty() ? Values{text} : values);
    }
    const auto setsRepeats = [](const auto& option) { return sameId(option.first, "repeats"); };
    if (hasTypedTask(experiment) && std::ranges::none_of(options, setsRepeats)) {
        experiment.repeats = usualTypedRepeats(experiment);
    }
    return experiment;
}

Row rowOf(const nlohmann::json& record) {
    Row row;
    for (const auto& [column, value] : record.items()) {
        if (value.is_number()) {
            row.numbers[column] = value.get<double>();
        } else if (!value.is_null()) {
            row.texts[column] = value.is_string() ? value.get<std::string>() : value.dump();
        }
    }
    return row;
}

} // namespace

struct Network::Content {
    std::shared_ptr<const Dataset> dataset;
};

Network::Network(const std::string& source, const Settings& importOptions) {
    NetworkSource origin = networkSource(source);
    for (const auto& [id, value] : importOptions) {
        origin.options[id] = value;
    }
    content_ = std::make_shared<const Content>(Content{loadDataset(origin)});
}

std::size_t Network::nodeCount() const {
    return content_->dataset->network.graph.nodeCount();
}

std::size_t Network::edgeCount() const {
    return content_->dataset->network.graph.edgeCount();
}

std::vector<Row> Network::evaluate(const std::string& method, const Settings& parameters, const Settings& options,
                                   int threads) const {
    if (threads < 0) {
        throw InputError("threads must be 0, for all cores, or more, not " + std::to_string(threads));
    }
    Experiment experiment = experimentWith(options);
    experiment.networks = {content_->dataset->source};
    experiment.methods = {methodChoice(method)};
    for (const auto& [id, value] : parameters) {
        experiment.methods.front().parameters[id] = value;
    }
    const Plan plan = makePlan(experiment, {.datasets = {content_->dataset}});

    RunOptions run;
    run.workerProgram = workerProgram();
    run.threads = threads;
    std::vector<Row> rows;
    for (const nlohmann::json& record : nlohmann::json::parse(toJson(runPlan(plan, nullptr, run, RunControl())))) {
        rows.push_back(rowOf(record));
    }
    return rows;
}

} // namespace edgewise::api
