// The factorisation methods, against dense evaluations of their formulas.
#include "calling.hpp"

#include "numerics/eigensolver.hpp"

#include <numbers>

using namespace edgewise;
using namespace edgewise::test;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

namespace {

struct Dense {
    explicit Dense(const Graph& graph)
        : identity(MatrixXd::Identity(graph.nodeCount(), graph.nodeCount())),
          a(MatrixXd::NullaryExpr(
              identity.rows(), identity.cols(),
              [&](Index u, Index v) { return graph.hasEdge(static_cast<Node>(u), static_cast<Node>(v)) ? 1.0 : 0.0; })),
          degrees(a.rowwise().sum()), walk(degrees.cwiseInverse().asDiagonal() * a),
          scale(degrees.cwiseSqrt().cwiseInverse().asDiagonal()) {}

    MatrixXd identity;
    MatrixXd a;
    VectorXd degrees;
    MatrixXd walk;
    MatrixXd scale;
};

MatrixXd embed(std::string_view id, const Graph& graph, const Settings& settings,
               const RunContext& context = RunContext()) {
    return output(id, graph, {}, settings, context);
}

double distance(const MatrixXd& a, const MatrixXd& b) {
    return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

MatrixXd unitRows(const MatrixXd& rows) {
    return rows.rowwise().normalized();
}

/// Thirty triangles hang from node 0 of a random graph, which repeats a small eigenvalue 29 times.
Graph withTriangles() {
    std::vector<Pair> edges = randomConnected(120, 500, 3).edges();
    for (Node u = 120; u < 210; u += 3) {
        edges.insert(edges.end(), {{0, u}, {u, u + 1}, {u, u + 2}, {u + 1, u + 2}});
    }
    return {210, edges};
}

Graph separateRings(Node rings, Node size) {
    std::vector<Pair> edges(rings * size);
    for (Node u = 0; u < edges.size(); ++u) {
        edges[u] = {u, u / size * size + (u + 1) % size};
    }
    return {rings * size, edges};
}

/// Checks that the columns are orthonormal eigenvectors for the 2nd, 3rd, ... smallest eigenvalues.
void verifySmoothest(const MatrixXd& x, const MatrixXd& matrix, const VectorXd& trivial) {
    const VectorXd values = allEigenpairs(matrix).values.segment(1, x.cols());
    VERIFY_NEAR(distance(x.transpose() * x, MatrixXd::Identity(x.cols(), x.cols())), 0, 1e-6);
    VERIFY_NEAR((x.transpose() * trivial.normalized()).norm(), 0, 1e-5);
    VERIFY_NEAR(distance(matrix * x, x * values.asDiagonal()), 0, 1e-6);
}

/// Checks that left * right^T is a best approximation of that rank (Eckart and Young), which a tie cannot upset.
void verifyHope(const MatrixXd& embedding, const MatrixXd& proximity) {
    const Index rank = embedding.cols() / 2;
    const VectorXd squares = allEigenpairs(proximity * proximity).values;
    const MatrixXd left = embedding.leftCols(rank);
    const MatrixXd right = embedding.rightCols(rank);
    const double leastError = squares.head(squares.size() - rank).sum();
    VERIFY_NEAR((proximity - left * right.transpose()).squaredNorm() / leastError, 1, 1e-6);
    VERIFY_NEAR(distance(left.cwiseAbs(), right.cwiseAbs()), 0, 0);
}

/// (I - beta A)^-1 beta A, by Gauss-Jordan elimination.
MatrixXd katzMatrix(const Dense& dense, double beta) {
    const Index size = dense.a.rows();
    MatrixXd both(size, 2 * size);
    both << dense.identity - beta * dense.a, beta * dense.a;
    for (Index i = 0; i < size; ++i) {
        Index pivot = 0;
        both.col(i).tail(size - i).cwiseAbs().maxCoeff(&pivot);
        both.row(i).swap(both.row(i + pivot));
        const MatrixXd row = both.row(i) / both(i, i);
        both -= both.col(i) * row;
        both.row(i) = row;
    }
    return both.rightCols(size);
}

/// How often a call reports progress. A solver does so at each product, so this counts the work done.
struct Effort {
    int reports = 0;
    RunContext context{Key{}, {.onProgress = [this](double) { ++reports; }}};
};

} // namespace

class FactorizationTest : public QObject {
    Q_OBJECT

private slots:
    void laplacianEigenmapsAndLleAreTheSmoothestEigenvectors() {
        for (const Graph& graph : {fiveNodes(), randomConnected(250, 600, 1), withTriangles(), separateRings(3, 50),
                                   separateRings(40, 5), completeBipartite(1, 150)}) {
            const Dense dense(graph);
            const MatrixXd error = dense.identity - dense.walk;
            verifySmoothest(embed("le", graph, {{"dimension", "12"}}),
                            dense.identity - dense.scale * dense.a * dense.scale, dense.degrees.cwiseSqrt());
            verifySmoothest(embed("lle", graph, {{"dimension", "12"}}), error.transpose() * error,
                            VectorXd::Ones(graph.nodeCount()));
        }
    }

    void lleFindsTheSameVectorsWhenHubsHaveManyLeaves() {
        std::vector<Pair> edges = randomConnected(120, 500, 2).edges();
        for (Node leaf = 120; leaf < 240; ++leaf) {
            edges.push_back({leaf % 3, leaf});
        }
        const Graph graph(240, edges);
        const Dense dense(graph);
        const MatrixXd error = dense.identity - dense.walk;
        verifySmoothest(embed("lle", graph, {{"dimension", "12"}}), error.transpose() * error, VectorXd::Ones(240));
    }

    void laplacianEigenmapsOfARingAreItsWavesInPairs() {
        const Dense dense(ring(300));
        const MatrixXd x = embed("le", ring(300), {{"dimension", "6"}});
        const MatrixXd values = x.transpose() * (dense.identity - dense.walk) * x;
        for (Index t = 0; t < 6; ++t) {
            const Index waves = t / 2 + 1;
            VERIFY_NEAR(values(t, t), 1 - std::cos(2 * std::numbers::pi * static_cast<double>(waves) / 300), 1e-8);
        }
    }

    void hopeIsTheBestApproximationOfKatzOnBothSidesOfTheLimit() {
        for (const Graph& graph : {randomConnected(200, 900, 2), withTriangles(), randomConnected(24, 90, 2)}) {
            for (const std::string beta : {"0.01", "0.13", "0.37", "0.93"}) {
                std::string notes;
                verifyHope(embed("hope", graph, {{"dimension", "12"}, {"beta", beta}}, notingInto(notes)),
                           katzMatrix(Dense(graph), std::stod(beta)));
                QCOMPARE(notes.find("diverges") != std::string::npos, beta != "0.01");
            }
        }
    }

    void hopeRefusesABetaThatHasNoKatzMatrix() {
        QVERIFY_THROWS_EXCEPTION(ComputeError, embed("hope", complete(11), {{"beta", "0.1"}}));
    }

    void openNesHopeApproximatesCommonNeighbours() {
        const Graph graph = randomConnected(200, 500, 4);
        Settings settings = method("hope").descriptor.presets.at(0).settings;
        settings["dimension"] = "16";
        verifyHope(embed("hope", graph, settings), Dense(graph).a * Dense(graph).a);
    }

    void graRepBlocksFactoriseTheTransposedLogWalkMatrices() {
        const Graph graph = randomConnected(170, 420, 5);
        const Dense dense(graph);
        const MatrixXd narrow = embed("grarep", graph, {{"dimension", "4"}});
        QVERIFY(narrow.col(0).cwiseAbs().maxCoeff() > 1.1 * narrow.col(0).cwiseAbs().minCoeff());
        const MatrixXd x = embed("grarep", graph, {{"dimension", "24"}});
        MatrixXd power = dense.identity;
        for (Index step = 0; step < 4; ++step) {
            power *= dense.walk;
            const MatrixXd y = (170 * power.transpose()).array().max(1).log();
            const auto [squares, vectors] = allEigenpairs(y * y.transpose());
            const MatrixXd expected =
                unitRows(vectors.rightCols(6) * squares.tail(6).cwiseSqrt().cwiseSqrt().asDiagonal());
            const MatrixXd block = x.middleCols(6 * step, 6);
            VERIFY_NEAR(distance(block * block.transpose(), expected * expected.transpose()), 0, 1e-4);
        }
        VERIFY_NEAR(distance(x.rowwise().squaredNorm(), VectorXd::Constant(170, 4)), 0, 1e-5);
        VERIFY_NEAR(distance(x.leftCols(6), embed("grarep", graph, {{"dimension", "6"}, {"steps", "1"}})), 0, 0);
    }

    void graRepLeavesRowsZeroThatItsSingularVectorsMiss() {
        std::vector<Pair> edges = randomConnected(160, 900, 6).edges();
        edges.push_back({160, 161});
        const MatrixXd x = embed("grarep", Graph(163, edges), {{"dimension", "4"}, {"steps", "2"}});
        QCOMPARE(x.bottomRows(3).norm(), 0.0);
        VERIFY_NEAR(x.squaredNorm(), 2 * 160, 1e-3);
    }

    void gridPointsShareWorkWithoutChangingEachOther() {
        const Graph graph = randomConnected(300, 900, 7);
        const auto pairs = allPairs(graph);
        for (const auto& [id, name] : Settings{{"arope", "weights"}, {"grarep", "steps"}}) {
            const Parameter& tuned = *method(id).descriptor.parameter(name);
            QVERIFY(tuned.sharesWork);
            Effort together;
            for (const std::string& value : tuned.grid) {
                const Settings settings{{"dimension", "16"}, {name, value}};
                Effort alone;
                together.reports = 0;
                VERIFY_NEAR(distance(output(id, graph, pairs, settings, together.context),
                                     output(id, graph, pairs, settings, alone.context)),
                            0, id == "arope" ? 0 : 1e-5);
                QCOMPARE(together.reports < alone.reports, value != tuned.grid.front());
            }
            const Settings small{{"dimension", "16"}};
            QVERIFY(output(id, withTriangles(), {{0, 1}}, small, together.context) ==
                    output(id, withTriangles(), {{0, 1}}, small));
        }
    }

    void oneIterationOfMNmfMatchesTheDenseUpdates() {
        const Graph graph = randomConnected(30, 70, 8);
        const Dense dense(graph);
        const MatrixXd s = dense.a + 5 * (dense.scale * dense.a * dense.a * dense.scale - dense.identity);
        const MatrixXd b = dense.degrees * dense.degrees.transpose() / 140;
        const auto start = [](std::string_view name, Index rows, Index columns) {
            Random random = RunContext().random(name);
            MatrixXd transposed(columns, rows);
            std::generate_n(transposed.data(), transposed.size(), [&] { return random.uniform(); });
            return MatrixXd(transposed.transpose());
        };
        const auto updated = [](const MatrixXd& factor, const MatrixXd& above, const MatrixXd& below) {
            return unitRows(factor.cwiseProduct(above).cwiseQuotient(below));
        };
        const double alpha = 0.3;
        const double lambda = 0.2;
        std::vector<MatrixXd> results;
        for (const double beta : {0.05, 5.0}) {
            MatrixXd m = start("M", 30, 6);
            MatrixXd u = start("U", 30, 6);
            MatrixXd h = start("H", 30, 3);
            MatrixXd c = start("C", 3, 6);
            for (int pass = 0; pass < 3; ++pass) {
                m = updated(m, s * u, m * u.transpose() * u);
                u = updated(u, s * m + alpha * h * c, u * (m.transpose() * m + alpha * c.transpose() * c));
                if (pass == 0) {
                    c = updated(c, h.transpose() * u, c * u.transpose() * u);
                    const MatrixXd f = h * h.transpose() * h;
                    const MatrixXd g = 2 * beta * b * h;
                    const MatrixXd pull =
                        2 * beta * dense.a * h + 2 * alpha * u * c.transpose() + (4 * lambda - 2 * alpha) * h;
                    const MatrixXd delta = g.cwiseAbs2() + 16 * lambda * f.cwiseProduct(pull);
                    h = updated(h, (delta.cwiseSqrt() - g).cwiseSqrt(), (8 * lambda * f).cwiseSqrt());
                }
            }
            results.push_back(embed("m-nmf", graph,
                                    {{"dimension", "6"},
                                     {"communities", "3"},
                                     {"iterations", "1"},
                                     {"alpha", "0.3"},
                                     {"beta", std::to_string(beta)}}));
            VERIFY_NEAR(distance(results.back(), u), 0, 2e-7);
        }
        QVERIFY(distance(results[0], results[1]) > 1e-5);
    }

    void mNmfGivesNonNegativeUnitRowsAndStopsWhenModularityDoes() {
        const MatrixXd u = embed("m-nmf", twoCliques(10), {{"dimension", "4"}});
        QVERIFY(u.minCoeff() >= 0);
        VERIFY_NEAR(distance(u, unitRows(u)), 0, 1e-6);
        QVERIFY(u.row(1).dot(u.row(2)) > u.row(1).dot(u.row(12)) + 0.3);
        // One community always has modularity 0, so exactly four iterations are made.
        const auto after = [](const char* iterations) {
            return embed("m-nmf", ring(20), {{"dimension", "4"}, {"communities", "1"}, {"iterations", iterations}});
        };
        QVERIFY(after("200") == after("4") && after("4") != after("3"));
    }

    void aDimensionThatCannotBeSuppliedIsReducedWithANote() {
        struct Case {
            const char* id;
            const char* asked;
            Index given;
        };
        for (const auto [id, asked, given] :
             {Case{"le", "128", 4}, Case{"lle", "5", 4}, Case{"hope", "7", 6}, Case{"hope", "128", 10},
              Case{"grarep", "11", 8}, Case{"grarep", "128", 20}}) {
            std::string notes;
            QCOMPARE(embed(id, fiveNodes(), {{"dimension", asked}}, notingInto(notes)).cols(), given);
            VERIFY_CONTAINS(notes, std::string("from ") + asked + " to " + std::to_string(given));
        }
        std::string notes;
        QCOMPARE(embed("grarep", fiveNodes(), {{"dimension", "3"}}, notingInto(notes)).cols(), 3);
        VERIFY_CONTAINS(notes, "steps were reduced from 4 to 3");
    }
};

EDGEWISE_TEST(FactorizationTest)
#include "factorization_test.moc"
