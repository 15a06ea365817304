// node2vec (Grover and Leskovec 2016): second-order walks and a skip-gram with negative sampling.
#include "methods/walks/walk_embedding.hpp"

namespace edgewise {
namespace {

Matrix embedNode2vec(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    WalkEmbedding embedding(parameters);
    embedding.walks.p = parameters.real("p");
    embedding.walks.q = parameters.real("q");
    embedding.skipGram.sharedNegatives = parameters.text("draw") == "window";
    return embedding.embed(network.graph, context);
}

Parameter bias(std::string id, std::string title, std::string explanation) {
    return {.id = std::move(id),
            .title = std::move(title),
            .explanation = std::move(explanation),
            .type = ParameterType::Real,
            .defaultValue = "1",
            .minimum = 0.0001,
            .maximum = 10000,
            .grid = {"0.5", "1", "2"}};
}

} // namespace

Method node2vecMethod() {
    std::vector<Parameter> all = walkParameters(/*epochs=*/1, /*fewestNegatives=*/1);
    all.push_back(bias("p", "Return (p)", "Below 1, a walk tends to step straight back; above 1, it avoids that."));
    all.push_back(
        bias("q", "In-out (q)", "Below 1, a walk tends to move outward; above 1, it stays near where it was."));
    all.push_back({.id = "draw",
                   .title = "Draw negatives for each",
                   .explanation =
                       "node2vec draws negatives for each pair. Drawing them once for each window, with more "
                       "weight, is several times as fast, but is not the published method.",
                   .type = ParameterType::Choice,
                   .defaultValue = "pair",
                   .choices = {"pair", "window"}});
    return {.descriptor =
                {.id = "node2vec",
                 .title = "node2vec",
                 .family = "Random walks",
                 .explanation = "Takes random walks that can be steered to stay close to home or to roam. "
                                "Nodes that are often near each other on those walks get similar vectors.",
                 .citation = "Grover and Leskovec, node2vec: Scalable Feature Learning for Networks, KDD 2016",
                 .parameters = std::move(all),
                 .presets = {{.id = "openne",
                              .title = "OpenNE",
                              .explanation =
                                  "The OpenNE library's version, which reads the walks five times instead of once.",
                              .settings = {{"epochs", "5"}}}},
                 .revision = 2},
            .compute = embedNode2vec,
            .roughSeconds = [](GraphSize size, const Parameters& parameters) {
                return WalkEmbedding(parameters).roughSeconds(size);
            }};
}

} // namespace edgewise
