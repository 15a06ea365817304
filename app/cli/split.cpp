#include "command.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"

#include "experiment/source_files.hpp"
#include "experiment/split_plan.hpp"
#include "formats/split_folder.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/write_together.hpp"

#include <fmt/core.h>

namespace edgewise::cli {
namespace {

ExitCode run(const Arguments& arguments) {
    Experiment experiment;
    applyExperimentFlags(experiment, arguments);
    if (experiment.splitters.size() * experiment.trainFractions.size() * experiment.negatives.size() > 1) {
        throw InputError("a folder holds one kind of split: give one splitter, train fraction and kind of negatives");
    }
    if (std::ranges::count(experiment.negatives, heartNegatives) > 0) {
        throw InputError("a split folder cannot say which non-edges belong to which test edge, as heart needs; use "
                         "'run --negatives heart', or write another kind");
    }
    const auto dataset = loadNetworkArgument(arguments);
    noteImport(*dataset);
    const std::vector<Axes> splits = planSplits(experiment, *dataset, false);
    const std::filesystem::path folder = fullPath(arguments.one("--out"));
    if (const auto stale = folder / fmt::format("trE_{}.csv", splits.size()); std::filesystem::exists(stale)) {
        throw InputError(fmt::format("{} is left from a split with more repeats, and would be read along with the new "
                                     "ones; choose another folder or empty this one",
                                     stale.string()));
    }
    for (const Axes& axes : splits) {
        for (const char* list : {"trE", "negTrE", "teE", "negTeE"}) {
            spareSourceFiles(*dataset, folder / fmt::format("{}_{}.csv", list, axes.repeat));
        }
    }
    if (std::filesystem::exists(folder / "trE_0.csv")) {
        printNote("Replacing the split in this folder. Vectors trained on a different one are no fair test of this.");
    }
    writeTogether(folder, [&](const auto& draft) {
        for (const Axes& axes : splits) {
            const Split split = makeSplit(*dataset, axes);
            writeSplit(draft, axes.repeat, split, dataset->network.names);
            printNote(fmt::format("Repeat {}: {} and {} for training, {} and {} for testing.", axes.repeat,
                                  counted(split.train.edges.size(), "edge"),
                                  counted(split.train.nonEdges.size(), "non-edge"), grouped(split.test.edges.size()),
                                  grouped(split.test.nonEdges.size())));
            std::ranges::for_each(split.notes, printNote);
        }
    });
    return done;
}

} // namespace

Command splitCommand() {
    return Command{.name = "split",
                   .help = "Write the splits that 'run' would use, in EvalNE's layout",
                   .example = "edgewise-cli split friends.csv --out splits --repeats 1",
                   .options = {networkArgument(), {"--out", "DIR", "where the files go", Arity::Required}},
                   .run = run}
        .with(
            experimentFlags({"splitter", "train-fraction", "negatives", "negative-ratio", "world", "repeats", "seed"}))
        .with(importFlags());
}

} // namespace edgewise::cli
