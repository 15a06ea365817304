#include "methods/typed/metapath_walks.hpp"

#include "methods/gradient_training.hpp"
#include "methods/typed/sample_budget.hpp"
#include "methods/walks/negative_sampling.hpp"
#include "methods/walks/walk_embedding.hpp"
#include "numerics/parallel.hpp"

namespace edgewise {
namespace {

/// The steps that a walk repeats.
using Cycle = std::vector<const StepTable*>;

struct Start {
    Node node = 0;
    std::uint32_t cycle = 0;
};

Cycle cycleOf(SchemaSteps& steps, const MetaPath& path) {
    Cycle cycle;
    for (std::size_t i = 1; i < path.size(); ++i) {
        cycle.push_back(&steps.forwards(path[i - 1], path[i]));
    }
    if (!cycle.empty() && path.front() != path.back()) {
        for (std::size_t i = path.size() - 1; i > 0; --i) {
            cycle.push_back(&steps.backwards(path[i - 1], path[i]));
        }
    }
    return cycle;
}

void extend(std::span<Node> walk, const Cycle& cycle, const TypePlaces& places, Random random) {
    for (std::size_t i = 1; i < walk.size(); ++i) {
        const std::span<const Node> tails = cycle[(i - 1) % cycle.size()]->tails(places.placeOf[walk[i - 1]]);
        if (tails.empty()) {
            return;
        }
        walk[i] = tails[random.below(tails.size())];
    }
}

WalkEmbedding settingsFor(const Parameters& parameters) {
    WalkEmbedding settings(parameters);
    settings.skipGram.firstRate = parameters.real("rate");
    settings.skipGram.lastRate = parameters.real("rate") * lastShareOfRate;
    return settings;
}

Matrix embedMetapath2vec(const TypedTraining& training, const Parameters& parameters, const RunContext& context) {
    const WalkEmbedding settings = settingsFor(parameters);
    SchemaSteps steps(training.graph, /*withReverse=*/true);
    const std::vector<MetaPath> paths =
        training.metaPaths.empty() ? pathsFromTarget(steps, training.targetType) : training.metaPaths;
    const Corpus corpus = metaPathWalks(steps, paths, settings.walks, context.step(0, 0.05));
    noteUntrainedNodes(std::ranges::count(corpus.counts(), 0U), "no walk along the meta-paths visits them", context);
    Matrix vectors = trainSkipGram(corpus, settings.skipGram, context.step(0.05, 1));
    failIfDiverged("metapath2vec", vectors.allFinite());
    return vectors;
}

} // namespace

std::vector<MetaPath> pathsFromTarget(const SchemaSteps& steps, TypeId targetType) {
    const auto types = static_cast<TypeId>(steps.graph().nodeTypes.size());
    std::vector<bool> reached(types);
    std::vector<MetaPath> paths;
    const auto spreadFrom = [&](TypeId root) {
        reached[root] = true;
        if (steps.leads(root, root)) {
            paths.push_back({root, root});
        }
        std::vector<MetaPath> found{{root}};
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (TypeId type = 0; type < types; ++type) {
                if (!reached[type] && steps.leads(found[next].back(), type)) {
                    reached[type] = true;
                    MetaPath longer = found[next];
                    longer.push_back(type);
                    found.push_back(longer);
                    paths.push_back(longer);
                }
            }
        }
    };
    spreadFrom(targetType);
    for (TypeId type = 0; type < types; ++type) {
        if (!reached[type]) {
            spreadFrom(type);
        }
    }
    return paths;
}

Corpus metaPathWalks(SchemaSteps& steps, const std::vector<MetaPath>& paths, const WalkSettings& settings,
                     const RunContext& context) {
    const TypePlaces& places = steps.places();
    std::vector<Cycle> cycles;
    std::vector<Start> starts;
    std::vector<std::string> empty;
    for (const MetaPath& path : paths) {
        const Cycle cycle = cycleOf(steps, path);
        if (cycle.empty() || cycle.front()->size() == 0) {
            empty.push_back(steps.nameOf(path));
            continue;
        }
        for (const Node node : places.members[path.front()]) {
            if (!cycle.front()->tails(places.placeOf[node]).empty()) {
                starts.push_back({node, static_cast<std::uint32_t>(cycles.size())});
            }
        }
        cycles.push_back(cycle);
    }
    reportEmptyMetaPaths(empty, !cycles.empty(), context);

    Corpus corpus(steps.graph().nodeCount(), starts.size() * settings.walksPerNode, settings.length);
    Random order = context.random("order of walks");
    const Key key = context.key().with("walks");
    for (int round = 0; round < settings.walksPerNode; ++round) {
        order.shuffle(starts);
        const Chunking walks{
            .items = starts.size(), .chunkSize = 1 + 20000 / corpus.longest(), .threads = context.threads()};
        forEachChunk(walks, equalStep(context, round, settings.walksPerNode), [&] {
            return [&](Chunk chunk) {
                for (std::size_t index = chunk.first; index < chunk.last; ++index) {
                    const std::size_t number = round * starts.size() + index;
                    const std::span<Node> walk = corpus.room(number);
                    walk[0] = starts[index].node;
                    extend(walk, cycles[starts[index].cycle], places, Random(key.with(number)));
                }
            };
        });
    }
    return corpus;
}

TypedMethod typedMetapath2vecMethod() {
    TypedMethod method{
        .descriptor = {.id = "metapath2vec",
                       .title = "metapath2vec",
                       .family = "Typed proximity",
                       .explanation =
                           "Takes long random walks that repeat a pattern of node types, such as author, "
                           "paper, author. Nodes that are often near each other on them get similar vectors.",
                       .citation = "Dong, Chawla and Swami, metapath2vec: Scalable Representation Learning for "
                                   "Heterogeneous Networks, KDD 2017",
                       .revision = 2},
        .embed = embedMetapath2vec,
        // The default paths start about one walk per node and round.
        .roughSeconds =
            [](TypedSize size, const Parameters& parameters) {
                return settingsFor(parameters).roughSeconds({.nodes = size.nodes, .edges = size.links});
            },
        .roughMegabytes =
            [](TypedSize size, const Parameters& parameters) {
                const double walks = 4e-6 * size.nodes * parameters.integer("walks") * parameters.integer("length");
                return 3 * tableMegabytes(size, parameters) + 8e-6 * size.links + 2 * walks;
            }};
    std::vector<Parameter>& parameters = method.descriptor.parameters;
    parameters = walkParameters(/*epochs=*/1, /*fewestNegatives=*/1);
    parameters.front() = dimensionParameter(typedDimension);
    std::ranges::find(parameters, "walks", &Parameter::id)->explanation =
        "How many walks start from each node, for each meta-path that starts with its type.";
    parameters.push_back(fallingRateParameter());
    return method;
}

} // namespace edgewise
