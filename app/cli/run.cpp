#include "command.hpp"
#include "component_option.hpp"
#include "evaluate.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

#include "evalne/setup.hpp"
#include "experiment/experiment_file.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/presets.hpp"
#include "experiment/source_files.hpp"
#include "experiment/study_plan.hpp"
#include "experiment/typed_tasks.hpp"
#include "project/project.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise::cli {
namespace {

Study namedStudy(const std::string& name) {
    const std::filesystem::path path = name;
    std::error_code ignored;
    if (!path.has_extension() && !path.has_parent_path() && !std::filesystem::is_regular_file(path, ignored)) {
        try {
            return builtInStudy(name);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}. If it is an option's value, join values by commas, and write "
                                         "--tune=false,true with its equals sign",
                                         error.what()));
        }
    }
    if (lowerCased(path.extension().string()) == ".edgewise") {
        throw InputError(fmt::format("{0} is a project; to go on with it, use --project {0}", name));
    }
    try {
        return readStudy(path);
    } catch (const InputError& error) {
        if (lowerCased(path.extension().string()) == ".toml") {
            throw;
        }
        throw InputError(
            fmt::format("{}. If this is a network and not an experiment, use --network {}", error.what(), name));
    }
}

/// Says what does not carry over. The file's metric becomes that of `arguments`, unless they name one.
Experiment fromEvalne(const std::string& path, Arguments& arguments) {
    EvalneSetup setup = readEvalne(path);
    for (const SettingRemark& remark : setup.remarks) {
        printNote(fmt::format("{}{}: {}.", remark.blocks ? "Must be changed: " : "", remark.setting, remark.text));
    }
    if (setup.isBlocked()) {
        throw InputError(path + " cannot run until the settings marked above are changed");
    }
    const bool preferred = arguments.has("--prefer-builtin");
    for (const BuiltInOffer& offer : setup.offers) {
        printNote(fmt::format("{}: {} the built-in {}. {}", offer.replaces,
                              preferred ? "replaced by" : "--prefer-builtin would run", offer.method.id,
                              describe(offer)));
        if (preferred) {
            acceptOffer(setup.experiment, offer);
        }
    }
    if (!setup.metric.empty()) {
        arguments.values.try_emplace("--metric", std::vector{setup.metric});
    }
    return std::move(setup.experiment);
}

void useFetchedNetworks(Study& study) {
    study.experiment.networks = fetchedNetworksFor(study);
    for (Figure& figure : study.figures) {
        figure.experiment.networks = study.experiment.networks;
    }
    for (const NetworkSource& source : study.experiment.networks) {
        printNote(fmt::format("Using the fetched network {}.", source.location));
    }
}

/// A method that the experiment already has keeps its parameters, and else it takes those that the study gives it.
std::vector<MethodChoice> chosenMethods(const Experiment& experiment, const Experiment& study,
                                        const Arguments& arguments) {
    std::vector<MethodChoice> methods;
    for (const std::string& typed : pieces(joined(arguments.all("--method"), ","), ",")) {
        const auto isIt = [&](const MethodChoice& method) { return sameId(method.id, typed); };
        const auto& known = std::ranges::any_of(experiment.methods, isIt)        ? experiment.methods
                            : std::ranges::any_of(experiment.spareMethods, isIt) ? experiment.spareMethods
                                                                                 : study.methods;
        std::ranges::copy(methodsNamed(typed, known), std::back_inserter(methods));
    }
    return methods;
}

void applyFlags(Experiment& experiment, const Experiment& study, const std::vector<MethodChoice>& own,
                const Arguments& arguments) {
    if (arguments.has("--network") || arguments.has("--split-dir")) {
        experiment.networks.clear();
        for (const std::string& text : arguments.all("--network")) {
            experiment.networks.push_back(networkSource(text));
        }
        for (const std::string& folder : arguments.all("--split-dir")) {
            experiment.networks.push_back({.kind = SourceKind::SplitFolder, .location = fullPath(folder)});
        }
    }
    for (NetworkSource& source : experiment.networks) {
        source = withImportFlags(source, arguments);
    }
    if (arguments.has("--method") || arguments.has("--embedding")) {
        experiment.methods = chosenMethods(experiment, study, arguments);
        experiment.embeddings.clear();
        for (const std::string& path : arguments.all("--embedding")) {
            experiment.embeddings.push_back(fullPath(path));
        }
    }
    if (arguments.has("--preset")) {
        applySetup(experiment, arguments.one("--preset"));
    }
    if (arguments.has("--task") && !arguments.has("EXPERIMENT") && experiment.repeats == Experiment().repeats) {
        Experiment asked;
        applyExperimentFlags(asked, arguments);
        experiment.repeats = hasTypedTask(asked) ? usualTypedRepeats(asked) : experiment.repeats;
    }
    applySetFlags(experiment.methods, arguments, own);
    applyExperimentFlags(experiment, arguments);
}

std::vector<MethodChoice> methodsOf(const Study& study) {
    std::vector<MethodChoice> methods = study.experiment.methods;
    for (const Figure& figure : study.figures) {
        std::ranges::copy(figure.experiment.methods, std::back_inserter(methods));
    }
    return methods;
}

/// Says which flags and grids go unused.
void checkUse(const Study& study, const Arguments& arguments) {
    const Experiment& experiment = study.experiment;
    bool tunes = experiment.tune != std::vector{false};
    for (const Figure& figure : study.figures) {
        tunes = tunes || figure.experiment.tune != std::vector{false};
    }
    noteUnusedSetFlags(methodsOf(study), arguments);
    if (arguments.has("--grid") && !tunes) {
        throw InputError("--grid says what tuning tries, so it needs --tune");
    }
    for (const MethodChoice& method : experiment.methods) {
        if (!method.grid.empty() && !tunes && study.figures.empty()) {
            printNote(fmt::format("The grid of {} is not used, since the experiment does not tune.", method.id));
        }
    }

    const bool reconstructs = std::ranges::count(experiment.tasks, reconstructionTask) > 0;
    const bool typedOnly = std::ranges::count(experiment.tasks, linkPredictionTask) == 0;
    for (const char* flag : {"--splitter", "--train-fraction", "--negatives", "--negative-ratio", "--world",
                             "--operator", "--classifier"}) {
        const bool scoresPairs = flag == std::string_view("--operator") || flag == std::string_view("--classifier");
        if (arguments.has(flag) && typedOnly && !(reconstructs && scoresPairs) &&
            !sameId(arguments.one(flag), typedNegatives)) {
            printNote(fmt::format("{} has no effect: the protocol fixes it for this task.", flag));
        }
    }
    if (arguments.has("--pair-fraction") && !reconstructs) {
        printNote("--pair-fraction has no effect without --task reconstruction.");
    }
    for (const char* flag : {"--protocol", "--mode"}) {
        if (arguments.has(flag) && !hasTypedTask(experiment)) {
            printNote(fmt::format("{} is for the typed tasks only; see --task.", flag));
        }
    }

    const auto isGiven = [](const NetworkSource& source) { return source.kind == SourceKind::SplitFolder; };
    for (const char* flag : {"--splitter", "--train-fraction", "--negatives", "--negative-ratio", "--repeats"}) {
        if (arguments.has(flag) && std::any_of(experiment.networks.begin(), experiment.networks.end(), isGiven)) {
            printNote(fmt::format("{} does not apply to a split folder, whose splits are used as they are.", flag));
        }
    }
}

/// The project's last run if that was a study, and else its experiment.
Study storedStudy(const Project& project) {
    if (std::vector<Study> runs = project.runs(); !runs.empty() && !runs.back().figures.empty()) {
        return std::move(runs.back());
    }
    Study study;
    study.experiment = project.experiment().value_or(Experiment());
    return study;
}

void noteChangedFiles(const Study& study, const Inputs& stored) {
    const auto note = [](const std::string& path, const char* flag) {
        printNote(fmt::format("{} has changed since the project stored it. The stored copy is used; for the new one, "
                              "give it with {}.",
                              path, flag));
    };
    for (const auto& dataset : stored.datasets) {
        const auto isIt = [&](const NetworkSource& source) { return sameOrigin(source, dataset->source); };
        if (std::ranges::any_of(networksOf(study), isIt) && changedOnDisk(*dataset)) {
            note(dataset->source.location, "--network");
        }
    }
    for (const auto& embedding : stored.embeddings) {
        if (std::ranges::count(study.experiment.embeddings, embedding->path) > 0 && changedOnDisk(*embedding)) {
            note(embedding->path, "--embedding");
        }
    }
}

[[noreturn]] void refuseWithoutNetworks(const Study& study) {
    std::string message = "nothing to evaluate on: give --network FILE, --split-dir DIR or an experiment";
    if (!study.figures.empty()) {
        message = "the study has no networks of its own: give each with --network FILE, or fetch some";
    }
    throw InputError(message + (study.expected.empty() ? "" : "; --dry-run lists those that it was designed for"));
}

ExitCode run(const Arguments& typed) {
    Arguments arguments = typed;
    Study study;
    Inputs known;
    const bool takesFromProject =
        arguments.has("--project") && !arguments.has("--network") && !arguments.has("--split-dir");
    if (isEvalneFile(arguments.one("EXPERIMENT"))) {
        study.experiment = fromEvalne(arguments.one("EXPERIMENT"), arguments);
    } else if (arguments.has("--prefer-builtin")) {
        throw InputError("--prefer-builtin is for an EvalNE .ini file");
    } else if (arguments.has("EXPERIMENT")) {
        study = namedStudy(arguments.one("EXPERIMENT"));
        std::error_code ignored;
        if (takesFromProject && !study.figures.empty() && networksOf(study).empty() &&
            std::filesystem::exists(arguments.one("--project"), ignored)) {
            const Project project(arguments.one("--project"), Project::Access::Read);
            study.experiment.networks = networksOf(storedStudy(project));
            for (Figure& figure : study.figures) {
                figure.experiment.networks = study.experiment.networks;
            }
            known = project.inputs();
        }
    } else if (takesFromProject) {
        const Project project(arguments.one("--project"), Project::Access::Read);
        study = storedStudy(project);
        known = project.inputs();
    }
    if (!study.figures.empty() && networksOf(study).empty() && !arguments.has("--network") &&
        !arguments.has("--split-dir")) {
        useFetchedNetworks(study);
    }
    if (arguments.has("--embedding")) {
        known.embeddings.clear();
    }
    if (arguments.has("--figure")) {
        chooseFigures(study, pieces(joined(arguments.all("--figure"), ","), ","));
    }
    const Experiment original = study.experiment;
    const std::vector<MethodChoice> named = methodsOf(study);
    applyFlags(study.experiment, original, named, arguments);
    for (Figure& figure : study.figures) {
        applyFlags(figure.experiment, original, named, arguments);
    }
    checkUse(study, arguments);
    noteChangedFiles(study, known);
    if (networksOf(study).empty() && (study.expected.empty() || !arguments.has("--dry-run"))) {
        refuseWithoutNetworks(study);
    }
    if (study.figures.empty() && study.experiment.methods.empty() && study.experiment.embeddings.empty()) {
        throw InputError("no method to evaluate: give --method ID,... ('edgewise-cli list methods' has the ids)");
    }
    return evaluate(std::move(study), known, arguments);
}

} // namespace

Command runCommand() {
    return Command{
        .name = "run",
        .help = "Evaluate methods on networks",
        .example = "edgewise-cli run --network friends.csv --method adamic-adar,node2vec --project f.edgewise",
        .options = {{"EXPERIMENT", "", "a TOML file, a built-in study or an EvalNE .ini; options override it"},
                    {"--figure", "ID,...", "only these figures of a study; --dry-run lists them", Arity::Repeatable},
                    {"--network", "PATH", "a network file, a typed folder, builtin:ID or a fetched id; repeatable",
                     Arity::Repeatable},
                    {"--split-dir", "DIR", "a ready-made split; repeatable", Arity::Repeatable},
                    naming(ComponentKind::Method,
                           {"--method", "ID,...", "see 'list methods'; ID:PRESET takes one of its presets",
                            Arity::Repeatable}),
                    {"--embedding", "FILE", "ready-made vectors, evaluated as a method", Arity::Repeatable},
                    setFlag(),
                    {"--grid", "ID.NAME=V,...", "the values that --tune tries for a parameter", Arity::Repeatable},
                    {"--prefer-builtin", "", "run the built-in method where an .ini's command names one", Arity::Flag},
                    naming(ComponentKind::Setup,
                           {"--preset", "ID", "quick, benchmark or benchmark-tuned; other options override it"})},
        .run = run}
        .with(evaluationFlags())
        .with(experimentFlags())
        .with(importFlags());
}

} // namespace edgewise::cli
