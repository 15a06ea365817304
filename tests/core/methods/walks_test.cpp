#include "calling.hpp"
#include "methods/walks/huffman.hpp"
#include "methods/walks/random_walks.hpp"
#include "methods/walks/skip_gram.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// The share of each node among those that follow `previous`, `current` in walks on the five-node graph.
Eigen::VectorXd sharesAfter(Node previous, Node current, double p, double q) {
    const Corpus corpus = randomWalks(fiveNodes(), {.walksPerNode = 20000, .length = 12, .p = p, .q = q}, RunContext());
    Eigen::VectorXd counts = Eigen::VectorXd::Zero(5);
    for (std::size_t index = 0; index < corpus.size(); ++index) {
        const auto walk = corpus.sequence(index);
        for (std::size_t i = 2; i < walk.size(); ++i) {
            counts[walk[i]] += walk[i - 2] == previous && walk[i - 1] == current ? 1 : 0;
        }
    }
    return counts / counts.sum();
}

/// Whether, by cosine, each node of two cliques is nearer to all of its own than to any of the other.
bool separatesCliques(const Eigen::MatrixXd& vectors) {
    const Eigen::Index size = vectors.rows() / 2;
    const Eigen::MatrixXd unit = vectors.rowwise().normalized();
    const Eigen::MatrixXd cosines = unit * unit.transpose();
    const double within =
        std::min(cosines.topLeftCorner(size, size).minCoeff(), cosines.bottomRightCorner(size, size).minCoeff());
    return within > cosines.topRightCorner(size, size).maxCoeff();
}

Corpus corpusOf(Node nodeCount, const std::vector<std::vector<Node>>& sequences) {
    Corpus corpus(nodeCount, sequences.size(), 4);
    for (std::size_t index = 0; index < sequences.size(); ++index) {
        std::copy(sequences[index].begin(), sequences[index].end(), corpus.room(index).begin());
    }
    return corpus;
}

} // namespace

class WalksTest : public QObject {
    Q_OBJECT

private slots:
    void eachRoundStartsAWalkAlongEdgesFromEveryNode() {
        const Graph graph(31, randomConnected(30, 60, 1).edges()); // node 30 is isolated
        const Corpus corpus = randomWalks(graph, {.walksPerNode = 3, .length = 7, .p = 2, .q = 0.5}, RunContext());
        QCOMPARE(corpus.size(), 93U);
        std::vector<std::vector<Node>> starts(3);
        for (std::size_t index = 0; index < corpus.size(); ++index) {
            const auto walk = corpus.sequence(index);
            QCOMPARE(walk.size(), walk[0] == 30 ? 1U : 7U);
            starts[index / 31].push_back(walk[0]);
            for (std::size_t i = 1; i < walk.size(); ++i) {
                QVERIFY(graph.hasEdge(walk[i - 1], walk[i]));
            }
        }
        for (const auto& round : starts) {
            QCOMPARE(std::set(round.begin(), round.end()).size(), 31U);
        }
        QVERIFY(starts[0] != starts[1]);
        QCOMPARE(corpus.counts()[30], 3U);
    }

    void stepsFollowTheSecondOrderWeights() {
        // After 0 -> 2, node 0 is the way back, 1 is next to it, and 3 and 4 lead outward.
        for (const auto& [p, q] : {std::pair(0.5, 2.0), {1, 1}, {2, 0.5}, {0.1, 0.25}, {4, 2}}) {
            const Eigen::VectorXd weights{{1 / p, 1, 0, 1 / q, 1 / q}};
            VERIFY_NEAR((sharesAfter(0, 2, p, q) - weights / weights.sum()).cwiseAbs().maxCoeff(), 0, 0.008);
        }
    }

    void absurdlyManyWalksAreRefused() {
        const Settings absurd{{"walks", "100000"}, {"length", "100000"}};
        VERIFY_CONTAINS(refusal([&] { output("node2vec", ring(1000), {}, absurd); }), "40000 GB");
    }

    void huffmanPathsHaveTheTextbookLengths() {
        const auto paths = huffmanPaths(std::vector<std::uint64_t>{45, 13, 12, 16, 9, 5});
        const std::vector<std::size_t> expected{1, 3, 3, 3, 4, 4};
        for (std::size_t leaf = 0; leaf < expected.size(); ++leaf) {
            QCOMPARE(paths[leaf].innerNodes.size(), expected[leaf]);
        }
    }

    void leafProbabilitiesSumToOne() {
        Random random(Key{3});
        std::vector<std::uint64_t> counts(77);
        std::generate(counts.begin(), counts.end(), [&] { return random.below(50) * random.below(50); });
        std::vector<double> chanceOfOne(counts.size() - 1);
        std::generate(chanceOfOne.begin(), chanceOfOne.end(), [&] { return random.uniform(); });
        double total = 0;
        for (const HuffmanPath& path : huffmanPaths(counts)) {
            double probability = 1;
            for (std::size_t k = 0; k < path.innerNodes.size(); ++k) {
                const double one = chanceOfOne.at(path.innerNodes[k]);
                probability *= (path.branches >> k & 1) != 0 ? one : 1 - one;
            }
            total += probability;
        }
        VERIFY_NEAR(total, 1, 1e-12);
    }

    void trainerFollowsTheDefinitionOnTwoNodes() {
        // One inner node and a radius of 1 leave nothing to chance but the start, which a rate of 0 reveals.
        const Corpus corpus = corpusOf(2, {{0, 1, 1}, {1, 0}});
        SkipGramSettings settings{.dimension = 3,
                                  .window = 1,
                                  .epochs = 10,
                                  .hierarchicalSoftmax = true,
                                  .negatives = 0,
                                  .firstRate = 0,
                                  .lastRate = 0,
                                  .subsampling = 1};
        Eigen::MatrixXd x = trainSkipGram(corpus, settings, RunContext()).cast<double>();
        QVERIFY(x.cwiseAbs().maxCoeff() <= 0.5 / 3);

        settings.firstRate = 0.9;
        settings.lastRate = 0.1;
        struct InputAndCentre {
            int input;
            int centre;
        };
        const std::vector<std::vector<InputAndCentre>> pairs{{{1, 0}, {0, 1}, {1, 1}, {1, 1}}, {{0, 1}, {1, 0}}};
        Eigen::RowVector3d y = Eigen::RowVector3d::Zero();
        for (int visit = 0; visit < 20; ++visit) {
            for (const auto [input, centre] : pairs[visit % 2]) { // the rarer node 0 is on branch 0
                const double g = (0.9 - 0.8 * visit / 20) * (centre - 1 / (1 + std::exp(-x.row(input).dot(y))));
                const Eigen::RowVector3d error = g * y;
                y += g * x.row(input);
                x.row(input) += error;
            }
        }
        QVERIFY(trainSkipGram(corpus, settings, RunContext()).cast<double>().isApprox(x, 1e-4));
    }

    void subsamplingDropsFrequentNodesAndClosesTheGaps() {
        // Lone occurrences make node 0 so frequent that it is all but never kept, and then its place cannot matter.
        const auto train = [](const std::vector<Node>& sequence, double subsampling) {
            std::vector<std::vector<Node>> sequences(400000, {0});
            sequences.insert(sequences.begin(), 4, sequence);
            const SkipGramSettings settings{
                .dimension = 4, .window = 1, .hierarchicalSoftmax = true, .negatives = 0, .subsampling = subsampling};
            return trainSkipGram(corpusOf(3, sequences), settings, RunContext());
        };
        QVERIFY(train({1, 0, 0, 2}, 1e-5) == train({0, 1, 2, 0}, 1e-5));
        QVERIFY(train({1, 0, 0, 2}, 1) != train({0, 1, 2, 0}, 1));
    }

    void everyOutputLayerSeparatesTwoCliques() {
        const Graph graph = twoCliques(20);
        const Settings quick{{"dimension", "16"}, {"walks", "100"}, {"epochs", "2"}, {"window", "3"}};
        Settings asPublished = quick;
        asPublished["negatives"] = "0";
        QVERIFY(separatesCliques(output("deepwalk", graph, {}, asPublished)));
        QVERIFY(separatesCliques(output("deepwalk", graph, {}, quick)));
        QVERIFY(separatesCliques(output("node2vec", graph, {}, quick)));
        Settings shared = quick;
        shared["draw"] = "window";
        QVERIFY(separatesCliques(output("node2vec", graph, {}, shared)));
        QVERIFY(
            separatesCliques(output("node2vec", graph, {}, quick, RunContext({}, {.threads = 2, .lockFree = true}))));
    }

    void everyParameterChangesTheVectors() {
        for (const char* id : {"deepwalk", "node2vec"}) {
            const Eigen::MatrixXd usual = output(id, twoCliques(5), {});
            for (const Parameter& parameter : method(id).descriptor.parameters) {
                const std::string value = parameter.choices.empty() ? "2" : parameter.choices.back();
                const Eigen::MatrixXd changed = output(id, twoCliques(5), {}, {{parameter.id, value}});
                QVERIFY2(changed.cols() != usual.cols() || changed != usual, parameter.id.c_str());
            }
        }
    }
};

EDGEWISE_TEST(WalksTest)
#include "walks_test.moc"
