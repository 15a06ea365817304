// Laplacian Eigenmaps (Belkin and Niyogi 2001): the smoothest eigenvectors of L = I - D^-1/2 A D^-1/2, after the
// trivial one, which holds the square roots of the degrees.
#include "methods/adjacency.hpp"
#include "methods/factorization/spectral.hpp"

namespace edgewise {
namespace {

Matrix embedLaplacian(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    const Graph& graph = network.graph;
    const Eigen::VectorXd scale = degreePowers(graph, -0.5);
    const auto laplacian = [&](const Panel& x, Panel& y) { subtractNeighbours(graph, scale, scale, x, y); };
    return smoothestVectors({.size = graph.nodeCount(), .bound = 2, .multiply = laplacian}, degreePowers(graph, 0.5),
                            parameters, context);
}

double laplacianSeconds(GraphSize size, const Parameters& parameters) {
    const double block = std::min<double>(parameters.integer("dimension") + 20, size.nodes);
    return block * (4e-9 * size.nodes * block + 4e-7 * size.nodes + 6e-8 * size.edges);
}

} // namespace

Method laplacianEigenmapsMethod() {
    return {.descriptor = {.id = "le",
                           .title = "Laplacian Eigenmaps",
                           .family = "Factorisation",
                           .explanation = "Places the nodes so that linked ones lie as close together as they can "
                                          "without all falling on one spot. Each coordinate is one of the slowest ways "
                                          "in which the network would vibrate if its edges were springs.",
                           .citation = "Belkin and Niyogi, Laplacian Eigenmaps and Spectral Techniques for Embedding "
                                       "and Clustering, NIPS 2001",
                           .parameters = {dimensionParameter()}},
            .compute = embedLaplacian,
            .roughSeconds = laplacianSeconds};
}

} // namespace edgewise
