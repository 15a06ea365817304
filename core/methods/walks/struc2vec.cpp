// struc2vec (Ribeiro, Saverese and Figueiredo 2017), with the paper's three optimisations: DeepWalk's skip-gram, on
// walks that hop between nodes with similar surroundings, wherever in the network those are.
#include "methods/walks/struc2vec.hpp"

#include "methods/walks/walk_embedding.hpp"

#include <numeric>
#include <optional>

namespace edgewise {
namespace {

/// exp(-f) over its sum. The least f is taken off first, or every term could underflow.
std::vector<double> moveChances(std::vector<double> f) {
    const double least = *std::min_element(f.begin(), f.end());
    std::transform(f.begin(), f.end(), f.begin(), [&](double distance) { return std::exp(least - distance); });
    const double total = std::accumulate(f.begin(), f.end(), 0.0);
    std::transform(f.begin(), f.end(), f.begin(), [&](double weight) { return weight / total; });
    return f;
}

WalkEmbedding struc2vec(const Parameters& parameters) {
    WalkEmbedding embedding(parameters);
    embedding.skipGram.hierarchicalSoftmax = true;
    return embedding;
}

double distanceSeconds(GraphSize size) {
    // Rings hold up to about sqrt(m) distinct degrees, so a pair's warping tables have on the order of m cells.
    const double pairs = size.nodes * (2 * std::log2(size.nodes) + 1);
    return pairs * (2e-6 + 2e-10 * size.edges);
}

double roughSeconds(GraphSize size, const Parameters& parameters) {
    return distanceSeconds(size) + struc2vec(parameters).roughSeconds(size);
}

/// The layers depend on no parameter, so one set serves a whole grid.
struct SharedLayers {
    Graph graph;
    std::optional<LayeredGraph> layers;
};

Matrix embedStruc2vec(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    const Graph& graph = network.graph;
    auto& shared = context.shared<SharedLayers>();
    double built = 0;
    if (shared.graph != graph) {
        const GraphSize size{static_cast<double>(graph.nodeCount()), static_cast<double>(graph.edgeCount())};
        built = distanceSeconds(size) / roughSeconds(size, parameters);
        shared.layers = LayeredGraph(graph.nodeCount(),
                                     structuralDistances(graph, pairsOfSimilarDegree(graph), context.step(0, built)));
        shared.graph = graph;
    }
    const WalkEmbedding embedding = struc2vec(parameters);
    const RunContext rest = context.step(built, 1);
    return trainSkipGram(shared.layers->walks(embedding.walks, rest.step(0, 0.02)), embedding.skipGram,
                         rest.step(0.02, 1));
}

} // namespace

LayeredGraph::LayeredGraph(Node nodeCount, std::span<const StructuralDistance> distances) : places_(nodeCount) {
    for (std::size_t layer = 0; layer < structuralLayers; ++layer) {
        addLayer(layer, distances);
    }
}

void LayeredGraph::addLayer(std::size_t layer, std::span<const StructuralDistance> distances) {
    std::vector<std::vector<Node>> targets(places_.size());
    std::vector<std::vector<double>> f(places_.size());
    double links = 0;
    double members = 0;
    for (const StructuralDistance& distance : distances) {
        if (layer < distance.layers) {
            for (const Pair link : {distance.pair, Pair{distance.pair.v, distance.pair.u}}) {
                members += targets[link.u].empty() ? 1 : 0;
                ++links;
                targets[link.u].push_back(link.v);
                f[link.u].push_back(distance.f[layer]);
            }
        }
    }
    for (std::size_t u = 0; u < places_.size(); ++u) {
        if (!targets[u].empty()) {
            const std::vector<double> chances = moveChances(std::move(f[u]));
            // Each member's chances sum to 1, so the layer's mean is members / links.
            const auto aboveMean =
                std::count_if(chances.begin(), chances.end(), [&](double chance) { return chance > members / links; });
            const double h = std::log(static_cast<double>(aboveMean) + std::numbers::e);
            places_[u].push_back({std::move(targets[u]), AliasTable(chances), h / (h + 1)});
        }
    }
}

void LayeredGraph::extend(std::span<Node> walk, Random random) const {
    constexpr double chanceOfMove = 0.3;
    std::size_t layer = 0;
    for (std::size_t i = 1; i < walk.size(); ++i) {
        const std::vector<Place>& places = places_[walk[i - 1]];
        while (random.uniform() >= chanceOfMove) {
            if (random.uniform() < places[layer].chanceOfUp) {
                layer = std::min(layer + 1, places.size() - 1);
            } else if (layer > 0) {
                --layer;
            }
        }
        walk[i] = places[layer].targets[places[layer].move.draw(random)];
    }
}

Corpus LayeredGraph::walks(const WalkSettings& settings, const RunContext& context) const {
    const auto throughLayers = [this](std::span<Node> walk, Random random) { extend(walk, random); };
    return walksFromEveryNode(static_cast<Node>(places_.size()), settings, throughLayers, context);
}

Method struc2vecMethod() {
    std::vector<Parameter> all = walkParameters(/*epochs=*/5, /*fewestNegatives=*/0);
    for (Parameter& parameter : all) {
        parameter.sharesWork = parameter.id == "window";
    }
    return {.descriptor = {.id = "struc2vec",
                           .title = "struc2vec",
                           .family = "Random walks",
                           .explanation =
                               "Takes random walks that hop between nodes whose surroundings look alike, however far "
                               "apart they are. Nodes with the same role, such as hubs or leaves, get similar vectors.",
                           .citation = "Ribeiro, Saverese and Figueiredo, struc2vec: Learning Node Representations "
                                       "from Structural Identity, KDD 2017",
                           .parameters = std::move(all),
                           .revision = 2},
            .compute = embedStruc2vec,
            .roughSeconds = roughSeconds};
}

} // namespace edgewise
