#include "project/exporting.hpp"

#include "experiment/encoding.hpp"
#include "experiment/run_job.hpp"
#include "experiment/source_files.hpp"
#include "experiment/split_plan.hpp"
#include "formats/exports.hpp"
#include "formats/split_folder.hpp"
#include "graph/typed_network.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/write_together.hpp"

#include <fmt/core.h>

namespace edgewise {

std::string exportNetwork(const Dataset& dataset, const std::filesystem::path& path) {
    spareSourceFiles(dataset, path);
    if (!dataset.typed) {
        writeNetwork(path, dataset.network);
        return fmt::format("Wrote {} among {}.", counted(dataset.network.graph.edgeCount(), "edge"),
                           counted(dataset.network.graph.nodeCount(), "node"));
    }
    // Nobody was asked about this second name, so nothing that has it is replaced, unless with its own links.
    const std::filesystem::path nodes = nodeTablePath(path);
    spareSourceFiles(dataset, nodes);
    if (std::error_code absent; std::filesystem::exists(nodes, absent) && !std::filesystem::exists(path, absent)) {
        throw InputError(fmt::format("{} is in the way of the table of nodes; choose another name", nodes.string()));
    }
    writeTogether(path.parent_path(),
                  [&](const auto& draft) { writeTypedNetwork(draft / path.filename(), *dataset.typed); });
    return fmt::format("Wrote {}, and {} to {}, which the import option node-table takes.",
                       counted(dataset.typed->graph.linkCount(), "link"),
                       counted(dataset.typed->graph.nodeCount(), "node"), nodes.filename().string());
}

std::string exportSplits(const Experiment& experiment, const Dataset& dataset, const std::filesystem::path& folder,
                         const RunContext& context) {
    if (std::ranges::count(experiment.tasks, linkPredictionTask) == 0) {
        throw InputError("only the splits of link prediction can be written, and the experiment has another task");
    }
    if (std::error_code absent; std::filesystem::exists(folder / "trE_0.csv", absent)) {
        throw InputError(fmt::format("{} holds a split already; choose another folder", folder.string()));
    }
    const std::vector<Axes> splits = planSplits(experiment, dataset, false);
    std::size_t done = 0;
    writeTogether(folder, [&](const auto& draft) {
        for (; done < splits.size() && splits[done].repeat == static_cast<int>(done); ++done) {
            context.progress(static_cast<double>(done) / static_cast<double>(splits.size()));
            writeSplit(draft, splits[done].repeat, makeSplit(dataset, splits[done]), dataset.network.names);
        }
    });
    const Axes& first = splits.at(0);
    return fmt::format("Wrote {}, with the splitter {}, the train fraction {} and {} negatives.",
                       counted(done, "repeat"), first.splitter, first.trainFraction, first.negatives);
}

bool hasPairScores(const ResultRow& row) {
    return row.status == Status::Ok && row.axes.task == linkPredictionTask;
}

std::string exportScores(const Project& project, const Inputs& inputs, const ResultRow& row,
                         const std::filesystem::path& path) {
    const auto dataset =
        std::ranges::find(inputs.datasets, row.axes.networkKey, [](const auto& held) { return held->key; });
    if (dataset == inputs.datasets.end()) {
        throw InputError(
            fmt::format("the project no longer holds {} as it was evaluated; add it again", row.axes.network));
    }
    const auto scores = project.testScores(row.key);
    const auto stored =
        hasPairScores(row) ? project.split(splitKey(row.axes).with(static_cast<std::uint64_t>(splitRevision(row.axes))))
                           : std::nullopt;
    if (!scores || !stored) {
        throw InputError("the project holds no scored pairs for this result; run it again");
    }
    const LabelledPairs test = decode<TimedSplit>(*stored).split.test;
    std::vector<ScoredPair> scored;
    scored.reserve(scores->edges.size() + scores->nonEdges.size());
    for (std::size_t i = 0; i < scores->edges.size(); ++i) {
        scored.push_back({test.edges.at(i), true, scores->edges[i]});
    }
    for (std::size_t i = 0; i < scores->nonEdges.size(); ++i) {
        scored.push_back({test.nonEdges.at(i), false, scores->nonEdges[i]});
    }
    std::ranges::sort(scored, {}, [](const ScoredPair& entry) { return std::pair(-entry.score, entry.pair); });
    writeScores(path, scored, (*dataset)->network.names);
    const std::size_t all = test.edges.size() + test.nonEdges.size();
    return scored.size() == all
               ? fmt::format("Wrote the scores of {}.", counted(all, "test pair"))
               : fmt::format("Wrote the scores of {} of the {}: a project keeps {} edges and as many non-edges.",
                             grouped(scored.size()), counted(all, "test pair"), grouped(storedScoresPerClass));
}

} // namespace edgewise
