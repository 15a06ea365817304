// DeepWalk (Perozzi, Al-Rfou and Skiena 2014): uniform walks and a skip-gram with hierarchical softmax.
//
// The authors' program also leaves its library's negative sampling on, and so does the default here. With
// negatives = 0 this is the method of the paper.
#include "methods/walks/walk_embedding.hpp"

namespace edgewise {
namespace {

WalkEmbedding deepWalk(const Parameters& parameters) {
    WalkEmbedding embedding(parameters);
    embedding.skipGram.hierarchicalSoftmax = true;
    return embedding;
}

Matrix embedDeepWalk(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    return deepWalk(parameters).embed(network.graph, context);
}

} // namespace

Method deepWalkMethod() {
    return {.descriptor = {.id = "deepwalk",
                           .title = "DeepWalk",
                           .family = "Random walks",
                           .explanation = "Takes many short random walks and reads them as sentences whose words are "
                                          "nodes. Nodes that turn up in the same company get similar vectors.",
                           .citation = "Perozzi, Al-Rfou and Skiena, DeepWalk: Online Learning of Social "
                                       "Representations, KDD 2014",
                           .parameters = walkParameters(/*epochs=*/5, /*fewestNegatives=*/0),
                           .presets = {{.id = "published",
                                        .title = "As published",
                                        .explanation = "The hierarchical softmax alone, without the negative sampling "
                                                       "that the benchmark's programs add.",
                                        .settings = {{"negatives", "0"}}}},
                           .revision = 2},
            .compute = embedDeepWalk,
            .roughSeconds = [](GraphSize size, const Parameters& parameters) {
                return deepWalk(parameters).roughSeconds(size);
            }};
}

} // namespace edgewise
