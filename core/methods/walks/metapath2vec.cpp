// metapath2vec (Dong, Chawla and Swami 2017) as the benchmark applied it to networks without types: its trainer, a
// skip-gram with negative sampling, reads each edge as a sequence of two nodes.
#include "methods/method.hpp"
#include "methods/walks/negative_sampling.hpp"
#include "methods/walks/skip_gram.hpp"

namespace edgewise {
namespace {

Corpus edgeCorpus(const Graph& graph) {
    Corpus corpus(graph.nodeCount(), graph.edgeCount(), 2);
    std::size_t index = 0;
    for (const Pair edge : graph.edges()) {
        const std::span<Node> sequence = corpus.room(index++);
        sequence[0] = edge.u;
        sequence[1] = edge.v;
    }
    return corpus;
}

SkipGramSettings skipGramSettings(const Parameters& parameters) {
    return {.dimension = parameters.integer("dimension"),
            .window = 1, // the whole of a sequence, every time
            .epochs = parameters.integer("epochs"),
            .negatives = parameters.integer("negatives"),
            .firstRate = parameters.real("rate"),
            .lastRate = parameters.real("rate") * lastShareOfRate,
            // The authors' trainer counts each line's end as a word, so its total is 3m where ours is 2m.
            .subsampling = 0.001 * 3 / 2};
}

Matrix embedMetapath2vec(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    return trainSkipGram(edgeCorpus(network.graph), skipGramSettings(parameters), context);
}

} // namespace

Method metapath2vecMethod() {
    std::vector<Parameter> all{dimensionParameter(), fallingRateParameter(), negativesParameter(5, {"5", "10"}),
                               epochsParameter("How many times training reads all of the edges.", 500, /*quick=*/100)};
    return {.descriptor = {.id = "metapath2vec",
                           .title = "metapath2vec",
                           .family = "Random walks",
                           .explanation = "Made for networks with several types of node, where its walks follow a "
                                          "pattern of types. Without types it reads each edge as a walk of one step, "
                                          "so nodes with the same neighbours get similar vectors.",
                           .citation = "Dong, Chawla and Swami, metapath2vec: Scalable Representation Learning for "
                                       "Heterogeneous Networks, KDD 2017",
                           .parameters = std::move(all),
                           .revision = 2},
            .compute = embedMetapath2vec,
            .roughSeconds = [](GraphSize size, const Parameters& parameters) {
                return skipGramSeconds(size.nodes, size.edges, 2, skipGramSettings(parameters));
            }};
}

} // namespace edgewise
