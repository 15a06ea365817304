#include "harness/graphs.hpp"
#include "harness/harness.hpp"
#include "numerics/block_eigensolver.hpp"
#include "numerics/eigensolver.hpp"
#include "numerics/parallel.hpp"

#include <numbers>

using namespace edgewise;

namespace {

SymmetricOperator ofEdges(Node nodes, const std::vector<Pair>& edges) {
    return {nodes, [=](const double* x, double* y) {
                std::fill_n(y, nodes, 0);
                for (const auto [u, v] : edges) {
                    y[u] += x[v];
                    y[v] += x[u];
                }
            }};
}

SymmetricOperator diagonal(const Eigen::VectorXd& values) {
    return {values.size(), [=](const double* x, double* y) {
                Eigen::VectorXd::Map(y, values.size()) = values.cwiseProduct(Eigen::VectorXd::Map(x, values.size()));
            }};
}

/// Checks the values (their magnitudes, if that is the order), the residuals and that the vectors are orthonormal.
void verifyLeading(const SymmetricOperator& matrix, EigenvalueOrder order, const std::vector<double>& expected) {
    const Eigen::Index count = std::ssize(expected);
    const Eigenpairs found = leadingEigenpairs(matrix, count, order, RunContext());
    QCOMPARE(found.values.size(), count);
    Eigen::VectorXd product(matrix.size);
    for (Eigen::Index i = 0; i < count; ++i) {
        VERIFY_NEAR(order == EigenvalueOrder::Largest ? found.values[i] : std::abs(found.values[i]), expected[i], 1e-7);
        matrix.multiply(found.vectors.col(i).data(), product.data());
        VERIFY_NEAR((product - found.values[i] * found.vectors.col(i)).norm(), 0, 1e-7);
    }
    QVERIFY((found.vectors.transpose() * found.vectors).isIdentity(1e-7));
}

SemidefiniteOperator diagonalOnPanels(const Eigen::VectorXd& values) {
    return {values.size(), values.maxCoeff(), [=](const Panel& x, Panel& y) { y = values.asDiagonal() * x; }};
}

} // namespace

class EigensolverTest : public QObject {
    Q_OBJECT

private slots:
    void blockSolverFindsCrowdedAndRepeatedEigenvaluesAtAnyThreadCount() {
        const Eigen::VectorXd crowded = Eigen::VectorXd::LinSpaced(400, 0, 2).cwiseAbs2();
        std::vector<Eigen::VectorXd> spectra(4, crowded);
        spectra[1].head(100).setZero();
        spectra[2].segment(10, 90).setConstant(crowded[10]);
        spectra[3].segment(15, 40).setLinSpaced(crowded[15], 1.001 * crowded[15]);
        for (const Eigen::VectorXd& values : spectra) {
            const Eigenpairs found = smallestEigenpairs(diagonalOnPanels(values), 20, RunContext());
            VERIFY_NEAR((found.values - values.head(20)).norm(), 0, 1e-9);
            VERIFY_NEAR((values.asDiagonal() * found.vectors - found.vectors * found.values.asDiagonal()).norm(), 0,
                        2e-8);
            QVERIFY((found.vectors.transpose() * found.vectors).isIdentity(1e-10));
            QVERIFY(found.vectors ==
                    smallestEigenpairs(diagonalOnPanels(values), 20, RunContext({}, {.threads = 2})).vectors);
        }
    }

    void ringHasItsEigenvaluesInPairs() {
        for (const Node nodes : {12, 200}) { // dense, then Lanczos
            std::vector<double> expected;
            for (const int j : {0, 1, 1, 2, 2, 3, 3}) {
                expected.push_back(2 * std::cos(2 * std::numbers::pi * j / nodes));
            }
            verifyLeading(ofEdges(nodes, test::ring(nodes).edges()), EigenvalueOrder::Largest, expected);
        }
    }

    void everyCopyOfARepeatedEigenvalueIsFound() {
        Eigen::VectorXd values = Eigen::VectorXd::LinSpaced(500, -1, 1);
        values.segment(100, 12).setConstant(1.01);
        values.segment(200, 3).setConstant(-3);
        std::vector<double> expected(12, 1.01);
        expected.push_back(1);
        verifyLeading(diagonal(values), EigenvalueOrder::Largest, expected);
        expected.insert(expected.begin(), 3, 3.0);
        verifyLeading(diagonal(values), EigenvalueOrder::LargestMagnitude, expected);
    }

    void aCrowdFarBehindIsNotResolvedAndHidesNoCopy() {
        Eigen::VectorXd values = Eigen::VectorXd::LinSpaced(20'000, -1, 1);
        values.segment(100, 2) << 3, -2;
        const SymmetricOperator matrix = diagonal(values);
        int products = 0;
        const auto counted = [&](const double* x, double* y) {
            ++products;
            matrix.multiply(x, y);
        };
        verifyLeading({matrix.size, counted}, EigenvalueOrder::LargestMagnitude, {3, 2});
        // Ten digits at a relative gap of 5e-5 take about ln(2e10) / (2 sqrt(5e-5)) = 1,700 products.
        QCOMPARE_LT(products, 400);

        values.segment(100, 5) << 3, -1.21, -1.21, -1.21, 1.2;
        verifyLeading(diagonal(values), EigenvalueOrder::LargestMagnitude, {3, 1.21, 1.21, 1.21});
    }

    void largestEigenvaluesMayBeZeroOrNegative() {
        verifyLeading(diagonal(Eigen::VectorXd::LinSpaced(300, 0, -299)), EigenvalueOrder::Largest, {0, -1, -2});
    }

    void matricesWithFewDistinctEigenvaluesAreSolved() {
        for (const Node side : {1, 3, 20}) {
            std::vector<Pair> completeBipartite;
            for (Node u = 0; u < side; ++u) {
                for (Node v = side; v < 400; ++v) {
                    completeBipartite.push_back({u, v});
                }
            }
            const double root = std::sqrt(side * (400 - side));
            const auto matrix = ofEdges(400, completeBipartite);
            verifyLeading(matrix, EigenvalueOrder::Largest, {root});
            verifyLeading(matrix, EigenvalueOrder::Largest, {root, 0, 0, 0});
            verifyLeading(matrix, EigenvalueOrder::LargestMagnitude, {root, root});
            verifyLeading(matrix, EigenvalueOrder::LargestMagnitude, {root, root, 0, 0, 0, 0});
        }
        verifyLeading(ofEdges(150, test::complete(150).edges()), EigenvalueOrder::LargestMagnitude, {149, 1, 1, 1});
        verifyLeading(ofEdges(300, {{0, 1}}), EigenvalueOrder::LargestMagnitude, {1, 1, 0, 0});
        verifyLeading(ofEdges(300, {{0, 1}}), EigenvalueOrder::LargestMagnitude, {1, 1});
        verifyLeading(diagonal(Eigen::VectorXd::Ones(300)), EigenvalueOrder::Largest, {1, 1, 1});
        verifyLeading(diagonal(Eigen::VectorXd::Zero(300)), EigenvalueOrder::Largest, {0, 0, 0});
    }

    void lanczosAgreesWithTheDenseSolverOnTreesAndCliques() {
        Random random(Key{4});
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            // Identical cliques, alone or hung from one node of a tree, repeat eigenvalues many times.
            Node nodes = 5 + random.below(150U);
            std::vector<Pair> edges = test::randomConnected(nodes, nodes - 1, seed).edges();
            for (const Node size = 2 + random.below(6U); nodes < 200; nodes += size) {
                for (const auto [u, v] : test::complete(size).edges()) {
                    edges.push_back({nodes + u, nodes + v});
                }
                if (seed % 3 != 0) {
                    edges.push_back({0, nodes});
                }
            }
            const auto order = seed % 2 == 0 ? EigenvalueOrder::Largest : EigenvalueOrder::LargestMagnitude;
            const auto matrix = ofEdges(nodes, edges);
            const Eigen::VectorXd all = leadingEigenpairs(matrix, nodes, order, RunContext()).values;
            const Eigen::VectorXd merits = order == EigenvalueOrder::Largest ? all : all.cwiseAbs();
            verifyLeading(matrix, order, {merits.data(), merits.data() + 1 + random.below(24)});
        }
    }

    void askingForTooManyGivesAll() {
        const auto all = leadingEigenpairs(ofEdges(2, {{0, 1}}), 9, EigenvalueOrder::Largest, RunContext());
        QVERIFY(all.values.size() == 2 && all.values.isApprox(Eigen::Vector2d(1, -1)));
    }

    void searchStopsAtTheNextProduct() {
        std::stop_source source;
        int products = 0;
        const auto inner = ofEdges(500, test::ring(500).edges());
        const SymmetricOperator counting{500, [&](const double* x, double* y) {
                                             inner.multiply(x, y);
                                             if (++products == 10) {
                                                 source.request_stop();
                                             }
                                         }};
        const RunContext context({}, {.stop = source.get_token()});
        QVERIFY_THROWS_EXCEPTION(Cancelled, leadingEigenpairs(counting, 5, EigenvalueOrder::Largest, context));
        QCOMPARE(products, 10);
    }

    void operatorThatOverflowsIsAComputeError() {
        const auto matrix = diagonal(Eigen::VectorXd::Constant(300, std::numeric_limits<double>::infinity()));
        QVERIFY_THROWS_EXCEPTION(ComputeError, leadingEigenpairs(matrix, 3, EigenvalueOrder::Largest, RunContext()));
    }

    void parallelLoopVisitsEachItemOnceAndLetsExceptionsOut() {
        std::vector<int> visits(1003);
        const Chunking chunking{.items = visits.size(), .chunkSize = 10, .threads = 2};
        forEachChunk(chunking, RunContext(), [&] {
            return [&](Chunk chunk) {
                std::for_each(visits.data() + chunk.first, visits.data() + chunk.last, [](int& count) { ++count; });
            };
        });
        QCOMPARE(visits, std::vector<int>(1003, 1));
        const auto failing = [] { return [](Chunk) { throw ComputeError("failed"); }; };
        QVERIFY_THROWS_EXCEPTION(ComputeError, forEachChunk(chunking, RunContext(), failing));
    }
};

EDGEWISE_TEST(EigensolverTest)
#include "eigensolver_test.moc"
