// What every registered method promises.
#include "calling.hpp"
#include "contract.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

Settings smallSettings() {
    return smallBudget(method(currentId()).descriptor, 0.05, 8);
}

/// Large enough for several chunks of parallel work, and for Lanczos.
Eigen::MatrixXd mediumOutput(RunSettings settings, Key key = {5}) {
    const Graph graph = randomConnected(180, 500, 1);
    return output(currentId(), graph, allPairs(graph), smallSettings(), RunContext(key, std::move(settings)));
}

std::map<std::string, Graph> awkwardGraphs() {
    std::vector<Pair> star = completeBipartite(1, 30).edges();
    star.push_back({1, 2});
    return {{"one edge", complete(2)},
            {"fewer nodes than dimensions", fiveNodes()},
            {"star with a triangle", Graph(31, star)},
            {"ring", ring(24)},
            {"bipartite", completeBipartite(4, 7)},
            {"complete", complete(9)},
            {"isolated nodes", Graph(6, {{1, 2}, {2, 3}, {3, 4}})},
            {"two components", Graph(6, {{0, 1}, {0, 2}, {1, 2}, {3, 4}, {4, 5}})}};
}

} // namespace

class ContractTest : public MethodContract {
    Q_OBJECT

public:
    ContractTest() : MethodContract(descriptorsOf(methods()), 1) {}

protected:
    void runMedium(RunSettings settings) const override { mediumOutput(std::move(settings)); }

private slots:
    void initTestCase() { keepBlasOnOneThread(); }

    void costGrowsWithTheNetworkAndVectorsHaveADimension_data() { addMethods(); }
    void costGrowsWithTheNetworkAndVectorsHaveADimension() {
        const Method& tested = method(currentId());
        const Descriptor& descriptor = tested.descriptor;
        QVERIFY(!std::holds_alternative<Embed>(tested.compute) || descriptor.parameter("dimension") != nullptr);
        const Parameters defaults(descriptor);
        const double small = tested.roughSeconds({.nodes = 2, .edges = 1}, defaults);
        const double large = tested.roughSeconds({.nodes = 1e5, .edges = 1e6}, defaults);
        QVERIFY(0 < small && small <= large && std::isfinite(large));
    }

    void awkwardGraphsGiveFiniteOutputOfTheRightShape_data() { addMethods(); }
    void awkwardGraphsGiveFiniteOutputOfTheRightShape() {
        const Method& tested = method(currentId());
        const bool embeds = std::holds_alternative<Embed>(tested.compute);
        for (const auto& [name, graph] : awkwardGraphs()) {
            const auto pairs = allPairs(graph);
            std::string notes;
            const Eigen::MatrixXd result = output(currentId(), graph, pairs, smallSettings(), notingInto(notes));
            QVERIFY2(result.allFinite() && result.cols() > 0, name.c_str());
            QCOMPARE(result.rows(), embeds ? graph.nodeCount() : std::ssize(pairs));
            QVERIFY2(!embeds || result.cols() == 8 || !notes.empty(), name.c_str());
            if (tested.exportVectors != nullptr) {
                const Matrix vectors =
                    tested.exportVectors(named(graph), Parameters(tested.descriptor, smallSettings()), RunContext());
                QVERIFY2(vectors.allFinite() && vectors.rows() == graph.nodeCount(), name.c_str());
            }
        }
        QCOMPARE(output(currentId(), fiveNodes(), {}, smallSettings()).rows(), embeds ? 5 : 0);
    }

    void resultIsTheSameOnOneThreadAndTwo_data() { addMethods(); }
    void resultIsTheSameOnOneThreadAndTwo() { QVERIFY(mediumOutput({.threads = 1}) == mediumOutput({.threads = 2})); }

    void theSeedMattersExactlyWhereTheMethodIsRandom_data() { addMethods(); }
    void theSeedMattersExactlyWhereTheMethodIsRandom() {
        // A method that draws nothing must agree with itself up to its solver's tolerance and the signs of its columns.
        const std::set<std::string> seeded{"random", "deepwalk", "node2vec", "struc2vec", "metapath2vec",
                                           "wys",    "gf",       "m-nmf",    "sdne",      "prune",
                                           "verse",  "line",     "cne",      "stack"};
        const Eigen::MatrixXd a = mediumOutput({}).cwiseAbs();
        const Eigen::MatrixXd b = mediumOutput({}, Key{6}).cwiseAbs();
        QCOMPARE((a - b).norm() > 0.01 * a.norm(), seeded.contains(currentId()));
    }
};

EDGEWISE_TEST(ContractTest)
#include "contract_test.moc"
