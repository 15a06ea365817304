#include "calling.hpp"

#include "methods/stack/hard_non_edges.hpp"
#include "methods/stack/pair_features.hpp"
#include "methods/stack/smooth_model.hpp"
#include "metrics/measures.hpp"
#include "numerics/eigensolver.hpp"
#include "sampling/make_split.hpp"

#include <Eigen/LU>

using namespace edgewise;
using namespace edgewise::test;

namespace {

using Dense = Eigen::MatrixXd;

Dense adjacency(const Graph& graph) {
    Dense a = Dense::Zero(graph.nodeCount(), graph.nodeCount());
    for (const auto [u, v] : graph.edges()) {
        a(u, v) = a(v, u) = 1;
    }
    return a;
}

class FeatureTable {
public:
    explicit FeatureTable(Network given) : network(std::move(given)), pairs(allPairs(network.graph)) {
        std::erase_if(pairs, [&](Pair pair) { return network.graph.hasEdge(pair.u, pair.v); });
        const FeatureGroup group = pairFeatures(network, true, RunContext());
        names_ = group.names;
        values_ = group.describe(pairs, RunContext());
    }

    [[nodiscard]] double at(std::size_t pair, std::string_view name) const {
        return values_(static_cast<Eigen::Index>(pair), std::ranges::find(names_, name) - names_.begin());
    }

    /// Over all non-edges, each with its end of lower degree first.
    [[nodiscard]] double largestError(std::string_view name, const Dense& expected) const {
        double largest = std::ranges::count(names_, name) == 1 ? 0 : INFINITY;
        for (std::size_t i = 0; i < pairs.size() && std::isfinite(largest); ++i) {
            const auto [u, v] = lesserFirst(network.graph, pairs[i]);
            largest = std::max(largest, std::abs(at(i, name) - expected(u, v)));
        }
        return largest;
    }

    Network network;
    std::vector<Pair> pairs;

private:
    std::vector<std::string> names_;
    Matrix values_;
};

struct Outcome {
    Scores test;
    std::map<std::string, double> shares;
};

Outcome tryOn(std::string_view id, const Network& network, const std::string& splitter = "spanning-tree") {
    const Split split = makeSplit(network, {.splitter = splitter}, Key{1});
    const TrainingNetwork training{
        subnetwork(network, std::vector(network.names.size(), true), split.train.edges).network};
    const std::vector<Pair> pairs = allPairs(network.graph);
    Outcome outcome;
    const Rehearsal rehearsal{.splitter = splitter, .onFeature = [&](const std::string& name, double share) {
                                  outcome.shares[name] = share;
                              }};
    const Method& tried = method(id);
    const std::vector<double> scores =
        tried.scoreRehearsed != nullptr
            ? tried.scoreRehearsed(training, pairs, Parameters(tried.descriptor, {{"trees", "60"}, {"rounds", "10"}}),
                                   rehearsal, RunContext())
            : std::get<ScorePairs>(tried.compute)(training, pairs, Parameters(tried.descriptor), RunContext());
    const auto scoreOf = [&](Pair pair) { return scores[std::ranges::lower_bound(pairs, pair) - pairs.begin()]; };
    std::ranges::transform(split.test.edges, std::back_inserter(outcome.test.edges), scoreOf);
    std::ranges::transform(split.test.nonEdges, std::back_inserter(outcome.test.nonEdges), scoreOf);
    return outcome;
}

} // namespace

class StackTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { keepBlasOnOneThread(); }

    void featuresEqualTheirMatrixFormulas() {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const FeatureTable table(numberedNetwork(randomConnected(40, 50 + 30 * seed, seed)));
            const Dense a = adjacency(table.network.graph);
            const Eigen::VectorXd k = a.rowwise().sum();
            const Dense inverse = k.cwiseInverse().asDiagonal();
            const Dense root = inverse.cwiseSqrt();
            const Dense ones = Dense::Ones(40, 40);
            const Dense common = a * a;
            const Dense step = inverse * a;
            Dense pageRank = Dense::Zero(40, 40);
            for (int length = 10; length >= 1; --length) {
                pageRank = 0.85 * step * (pageRank + 0.15 * Dense::Identity(40, 40));
            }
            const Dense decayed = a * 0.5 / allEigenpairs(a).values.maxCoeff();
            const Eigen::VectorXd clustering =
                (k.array() > 1).select((common * a).diagonal().array() / (k.array() * (k.array() - 1)), -1);
            const std::map<std::string, Dense> formulas{
                {"Common neighbours", common},
                {"Resource allocation", a * inverse * a},
                {"Jaccard", common.cwiseQuotient(k.asDiagonal() * ones + ones * k.asDiagonal() - common)},
                {"Preferential attachment", k * k.transpose()},
                {"Paths of length 3", common * a},
                {"Paths of length 3, by root degrees", a * root * a * root * a},
                {"Mean likeness to the other's neighbours, lesser end", root * common * root * a * inverse},
                {"Mean likeness to the other's neighbours, greater end", inverse * a * root * common * root},
                {"Clustering, lesser end", clustering.asDiagonal() * ones},
                {"Degree, greater end", ones * k.asDiagonal()},
                {"Walks of 4 steps", step * step * step * step * inverse * a.sum()},
                {"Personalised PageRank, from the lesser end", pageRank},
                {"Personalised PageRank, from the greater end", pageRank.transpose()},
                // With fewer nodes than 128, the spectrum is whole.
                {"Katz, of rank 128", (Dense::Identity(40, 40) - decayed).inverse()},
                {"Adjacency of rank 128", a}};
            for (const auto& [name, expected] : formulas) {
                const double error = table.largestError(name, expected);
                QVERIFY2(error < 1e-3 * std::max(0.1, expected.maxCoeff()),
                         (name + ": " + std::to_string(error)).c_str());
            }
        }
    }

    void distanceIsExactUpToTenSteps() {
        const FeatureTable table(numberedNetwork(ring(30)));
        for (std::size_t i = 0; i < table.pairs.size(); ++i) {
            const Node apart = table.pairs[i].v - table.pairs[i].u;
            QCOMPARE(table.at(i, "Distance"), std::min({apart, 30 - apart, 11U}));
        }
    }

    void hardNonEdgesComeOftenButWeighAsUniformOnes() {
        // Of a ring's 100 * 97 / 2 non-edges, 100 have a shared neighbour.
        const Network network = numberedNetwork(ring(100));
        std::vector<Pair> all = allPairs(network.graph);
        std::erase_if(all, [&](Pair pair) { return network.graph.hasEdge(pair.u, pair.v); });
        Random random(Key{1});
        std::vector<Pair> drawn(100'000);
        std::ranges::generate(drawn, [&] { return all[random.below(all.size())]; });
        const HardNonEdges hard(network, std::span(all).first(3000), RunContext());
        hard.mixInto(drawn, Random(Key{2}));
        drawn.push_back({0, 1});
        std::vector<float> labels(drawn.size());
        labels.back() = 1;
        const std::vector<float> weights = hard.weightsOf(drawn, labels);
        double near = 0;
        double nearWeight = 0;
        double weight = 0;
        for (std::size_t i = 0; i + 1 < drawn.size(); ++i) {
            const bool twoApart = drawn[i].v - drawn[i].u == 2 || drawn[i].v - drawn[i].u == 98;
            near += twoApart ? 1 : 0;
            nearWeight += twoApart ? weights[i] : 0;
            weight += weights[i];
        }
        QCOMPARE(weights.back(), 1.0F);
        QVERIFY(near / 100'000 > 3 * 100.0 / 4850);
        VERIFY_NEAR(nearWeight / weight, 100.0 / 4850, 0.002);
    }

    void theSmoothModelFindsTheWeightedOddsAndRisesBeyondItsExamples() {
        // The odds are 1 to 4 at a score of 0, and 3 to 1 at a score of 2. The second score never varies.
        Matrix features(4, 2);
        features << 0, 7, 0, 7, 2, 7, 2, 7;
        const SmoothModel model(features, std::vector<float>{1, 0, 1, 0}, std::vector{1e5F, 4e5F, 3e5F, 1e5F},
                                RunContext());
        features.row(3) << 20, 7;
        const std::vector<float> margins = model.margins(features);
        VERIFY_NEAR(margins[0], std::log(0.25), 0.01);
        VERIFY_NEAR(margins[2], std::log(3), 0.01);
        VERIFY_NEAR(margins[3], std::log(0.25) + std::log(12) * std::asinh(20) / std::asinh(2), 0.02);
        QVERIFY(model.gains()[1] < 1e-3 * model.gains()[0]);
    }

    void aRandomGraphHoldsNothingToLearn() {
        // Trees that saw their training edges in the graph, or any test edge, would be far from chance.
        VERIFY_NEAR(areaUnderRoc(tryOn("stack", numberedNetwork(randomConnected(250, 2500, 3))).test), 0.5, 0.05);
    }

    void itLearnsLinksBetweenOppositesWhereCommonNeighboursFail() {
        // Six groups, each linked only to its opposite.
        std::vector<Pair> edges;
        Random random(Key{4});
        for (const auto [u, v] : complete(150).edges()) {
            if ((u % 6 + 3) % 6 == v % 6 && random.uniform() < 0.5) {
                edges.push_back({u, v});
            }
        }
        const Network network = numberedNetwork(Graph(150, edges));
        QVERIFY(areaUnderRoc(tryOn("common-neighbours", network).test) < 0.5);
        const Outcome outcome = tryOn("stack", network);
        QVERIFY(areaUnderRoc(outcome.test) > 0.92);
        double total = 0;
        for (const auto& [name, share] : outcome.shares) {
            total += share;
        }
        VERIFY_NEAR(total, 1, 1e-6);
        QVERIFY(outcome.shares.at("Common neighbours") < 0.05);
    }

    void aSplitByTimeTeachesItThatActiveNodesLinkNext() {
        // Each edge joins two of the 40 nodes that are active at its time, so the test edges are those of newcomers.
        std::map<Pair, double> times;
        Random random(Key{5});
        for (Node time = 0; time < 2400; ++time) {
            const auto active = [&] { return time / 12 + random.below(40U); };
            if (const Pair pair = ordered({active(), active()}); pair.u != pair.v) {
                times.emplace(pair, time);
            }
        }
        std::vector<Pair> edges;
        std::vector<double> when;
        for (const auto& [pair, time] : times) {
            edges.push_back(pair);
            when.push_back(time);
        }
        Network network = numberedNetwork(Graph(240, edges));
        network.times = when;
        const Outcome outcome = tryOn("stack", network, "timestamp");
        QVERIFY2(areaUnderRoc(outcome.test) > 0.9, std::to_string(areaUnderRoc(outcome.test)).c_str());
        double ofTimes = 0;
        for (const auto& [name, share] : outcome.shares) {
            ofTimes += name.starts_with("Age") || name.find("ecent") != std::string::npos ? share : 0;
        }
        QVERIFY2(ofTimes > 0.15, std::to_string(ofTimes).c_str());
    }

    void aTreeLeavesNothingToLearnAndItSaysSo() {
        std::string notes;
        const Graph tree = randomConnected(30, 29, 1);
        QVERIFY(output("stack", tree, allPairs(tree), {}, notingInto(notes)).isZero(0));
        VERIFY_CONTAINS(notes, "nothing to learn");
    }
};

EDGEWISE_TEST(StackTest)
#include "stack_test.moc"
