#include "command.hpp"
#include "component_option.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/embed_network.hpp"
#include "experiment/presets.hpp"
#include "experiment/source_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::cli {
namespace {

ExitCode run(const Arguments& arguments) {
    Experiment experiment;
    experiment.methods = {methodChoice(arguments.one("--method"))};
    const Descriptor& descriptor = findDescriptor(ComponentKind::Method, experiment.methods.front().id);
    applySetFlags(experiment.methods, arguments);
    noteUnusedSetFlags(experiment.methods, arguments);
    applyExperimentFlags(experiment, arguments);
    if (experiment.dimensions.size() > 1) {
        throw InputError("a file holds vectors of one dimension: give only one");
    }
    MethodChoice& method = experiment.methods.front();
    if (!experiment.dimensions.empty()) {
        method.parameters.try_emplace("dimension", std::to_string(experiment.dimensions.front()));
    }
    const std::filesystem::path out = fullPath(arguments.one("--out"));
    if (!std::filesystem::is_directory(out.parent_path()) || std::filesystem::is_directory(out)) {
        throw InputError(fmt::format("{}: --out must name a file in a folder that exists", out.string()));
    }
    if (networkSource(arguments.one("NETWORK")).kind == SourceKind::SplitFolder) {
        throw InputError("vectors of a whole split folder would have seen its test edges; embed its trE_0.csv instead");
    }
    const auto dataset = loadNetworkArgument(arguments);
    spareSourceFiles(*dataset, out);
    noteImport(*dataset);

    ProgressBar bar;
    const RunContext context(dataset->key.with(experiment.seed).with(method.id),
                             {.threads = threadCount(arguments),
                              .lockFree = experiment.lockFree,
                              .onProgress = [&](double fraction) { bar.show(fraction, descriptor.title); },
                              .onNote =
                                  [&](const std::string& note) {
                                      bar.clear();
                                      printNote(note);
                                  }});
    const NamedVectors vectors = embedNetwork(*dataset, method, context);
    bar.clear();
    if (out.extension() == ".dat") {
        std::string parameters = fmt::format("model={}, seed={}", method.id, experiment.seed);
        for (const auto& [id, value] : method.parameters) {
            parameters += fmt::format(", {}={}", id, value);
        }
        writeHneVectors(out, vectors, parameters);
    } else {
        writeVectors(out, vectors);
    }
    printNote(fmt::format("Wrote {} of dimension {}.", counted(vectors.names.size(), "vector"), vectors.dimension));
    return done;
}

} // namespace

Command embedCommand() {
    return Command{.name = "embed",
                   .help = "Write a network's node vectors as word2vec text",
                   .example = "edgewise-cli embed friends.csv --method node2vec --dimension 32 --out friends.emb",
                   .options = {networkArgument(),
                               naming(ComponentKind::Method, {"--method", "ID", "see 'list methods'", Arity::Required}),
                               {"--out", "FILE", "where the vectors go; a .dat file gets the layout of HNE's emb.dat",
                                Arity::Required},
                               setFlag(),
                               threadsFlag()},
                   .run = run}
        .with(experimentFlags({"dimension", "seed", "lock-free"}))
        .with(importFlags());
}

} // namespace edgewise::cli
