// Conditional Network Embeddings (Kang, Lijffijt and De Bie 2019): places the nodes so that the graph is most likely,
// given what the degrees already explain. With gamma = 1 / sigma_1^2 - 1 / sigma_2^2, an edge has the log-odds
//
//     z_uv = a_u + a_v + ln(sigma_2 / sigma_1) - (gamma / 2) |x_u - x_v|^2,
//
// and the log-likelihood's gradient in x_u is gamma times the sum over v of (sigmoid(z_uv) - A_uv) (x_u - x_v).
#include "methods/probabilistic/cne.hpp"

#include "methods/gradient_training.hpp"
#include "methods/probabilistic/degree_prior.hpp"
#include "numerics/activation.hpp"
#include "numerics/vector_table.hpp"

namespace edgewise {
namespace {

constexpr const char* title = "CNE";
constexpr int usualDimension = 8;
constexpr std::size_t drawsPerNeighbour = 5;

struct Posterior {
    explicit Posterior(const Cne& model)
        : prior(model.prior), offset(std::log(model.unlinkedSpread / model.linkedSpread)),
          gamma(std::pow(model.linkedSpread, -2) - std::pow(model.unlinkedSpread, -2)) {}

    [[nodiscard]] double logOdds(Node u, Node v, double squaredDistance) const {
        return prior[u] + prior[v] + offset - gamma / 2 * squaredDistance;
    }

    const std::vector<double>& prior;
    double offset;
    double gamma;
};

/// Chooses the nodes that a node is compared with in one epoch.
class Partners {
public:
    explicit Partners(const Graph& graph) : graph_(graph), excludedFor_(graph.nodeCount(), graph.nodeCount()) {}

    /// The neighbours of u, and then a sample of the other nodes, or all of them if that is no more.
    std::span<const Node> draw(Node u, Random& random) {
        const Node n = graph_.nodeCount();
        const auto neighbours = graph_.neighbours(u);
        excludedFor_[u] = u;
        for (const Node v : neighbours) {
            excludedFor_[v] = u;
        }
        const std::size_t count = std::min<std::size_t>((1 + drawsPerNeighbour) * neighbours.size(), n - 1);
        nodes_.assign(neighbours.begin(), neighbours.end());
        for (Node next = 0; nodes_.size() < count; ++next) {
            const Node v = count == n - 1 ? next : random.below(n);
            if (excludedFor_[v] != u) {
                nodes_.push_back(v);
            }
        }
        return nodes_;
    }

private:
    const Graph& graph_;
    std::vector<Node> excludedFor_;
    std::vector<Node> nodes_;
};

/// A dimension known at compile time keeps a point in registers.
template <int Dimension>
void addSampledGradient(Cne& model, const Graph& graph, Random& random) {
    using Point = Eigen::Matrix<float, 1, Dimension>;
    const Eigen::Index dimension = Dimension == Eigen::Dynamic ? model.points.value.cols() : Dimension;
    const auto row = [&](Matrix& matrix, Node u) { return Point::Map(matrix.data() + u * dimension, dimension); };
    Matrix& x = model.points.value;
    const Posterior posterior(model);
    Partners partners(graph);
    std::vector<float> chances;
    Point own(dimension);
    Point term(dimension);
    Point sum(dimension);
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        const auto others = partners.draw(u, random);
        for (const Node v : others) {
            prefetchRow(row(x, v).data(), dimension);
            prefetchRow(row(model.points.gradient, v).data(), dimension);
        }
        own = row(x, u);
        chances.resize((others.size() + 15) / 16 * 16); // whole vectors are faster than a remainder
        for (std::size_t i = 0; i < others.size(); ++i) {
            chances[i] = static_cast<float>(posterior.logOdds(u, others[i], (own - row(x, others[i])).squaredNorm()));
        }
        applyActivation(Activation::Sigmoid, chances, chances.data());

        // Each pair is met from both of its ends, and so counts half each time.
        const auto half = static_cast<float>(posterior.gamma / 2);
        const std::size_t degree = graph.degree(u);
        const auto standsFor = static_cast<float>(graph.nodeCount() - 1 - degree) /
                               static_cast<float>(std::max<std::size_t>(others.size() - degree, 1));
        sum.setZero();
        for (std::size_t i = 0; i < others.size(); ++i) {
            const float error = i < degree ? 1 - chances[i] : -standsFor * chances[i];
            term = half * error * (own - row(x, others[i]));
            sum += term;
            row(model.points.gradient, others[i]) -= term;
        }
        row(model.points.gradient, u) += sum;
    }
}

Cne fit(const Graph& graph, const Parameters& parameters, const RunContext& context) {
    Random random = context.random("training");
    Matrix start(graph.nodeCount(), parameters.integer("dimension"));
    std::generate_n(start.data(), start.size(), [&] { return static_cast<float>(random.normal()); });
    Cne model{degreePrior(graph, context.step(0, 0.01)), Weights(std::move(start))};

    const int epochs = parameters.integer("epochs");
    const RunContext training = context.step(0.01, 1);
    Optimiser optimiser({&model.points}, {.rate = parameters.real("rate"), .beta2 = 0.9999});
    for (int epoch = 1; epoch <= epochs; ++epoch) {
        model.addGradient(graph, random);
        optimiser.step(context.threads());
        training.progress(static_cast<double>(epoch) / epochs);
    }
    failIfDiverged(title, model.points.value.allFinite());
    return model;
}

/// The log-odds, as the probabilities of distant pairs would all round to 0.
std::vector<double> scoreCne(const TrainingNetwork& network, std::span<const Pair> pairs, const Parameters& parameters,
                             const RunContext& context) {
    const Cne model = fit(network.graph, parameters, context);
    std::vector<double> scores(pairs.size());
    std::transform(pairs.begin(), pairs.end(), scores.begin(), [&](Pair pair) { return model.logOdds(pair); });
    return scores;
}

Matrix exportCne(const TrainingNetwork& network, const Parameters& parameters, const RunContext& context) {
    context.note("CNE scores a pair from the degrees of its nodes as well as the distance between their vectors. The "
                 "vectors hold only what the degrees leave unexplained.");
    return fit(network.graph, parameters, context).points.value;
}

double cneSeconds(GraphSize size, const Parameters& parameters) {
    const double terms = std::min(2 * (1 + drawsPerNeighbour) * size.edges, size.nodes * size.nodes);
    return parameters.real("epochs") * (terms + 4 * size.nodes) * (4e-9 + 9e-10 * parameters.real("dimension"));
}

} // namespace

double Cne::logOdds(Pair pair) const {
    const auto difference = points.value.row(pair.u) - points.value.row(pair.v);
    return Posterior(*this).logOdds(pair.u, pair.v, difference.cast<double>().squaredNorm());
}

void Cne::addGradient(const Graph& graph, Random& random) {
    if (points.value.cols() == usualDimension) {
        addSampledGradient<usualDimension>(*this, graph, random);
    } else {
        addSampledGradient<Eigen::Dynamic>(*this, graph, random);
    }
}

Method cneMethod() {
    Descriptor descriptor{.id = "cne",
                          .title = title,
                          .family = "Probabilistic",
                          .explanation = "Starts from the chance of a link that the degrees of two nodes suggest, and "
                                         "then places the nodes in space so that nearness explains the rest. A pair's "
                                         "score is the log-odds of a link, given both.",
                          .citation = "Kang, Lijffijt and De Bie, Conditional Network Embeddings, ICLR 2019"};
    descriptor.parameters = {dimensionParameter(usualDimension), trainingEpochsParameter(500, "200"),
                             adamRateParameter("0.01", {"0.01", "0.05"})};
    return {.descriptor = descriptor, .compute = scoreCne, .roughSeconds = cneSeconds, .exportVectors = exportCne};
}

} // namespace edgewise
