// What sets R-GCN, HAN, MAGNN, HGT and ConvE apart.
#include "graph_network_cases.hpp"

#include "methods/typed/conve.hpp"
#include "methods/typed/han.hpp"
#include "methods/typed/hgt.hpp"
#include "methods/typed/magnn.hpp"
#include "methods/typed/r_gcn.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::test::graph_networks;
using Eigen::Index;

namespace {

template <typename Model>
Matrix untrainedVectors(std::string_view id, const TypedTraining& training) {
    return Model(training, parametersOf(id), seeded()).vectors(seeded());
}

} // namespace

class GraphNetworkLayersTest : public QObject {
    Q_OBJECT

private slots:
    void swappingTwoLinkTypesMovesRGcnByTheDifferenceOfTheirMatrices() {
        const TypedTraining training = small({0, 0, 0}, {{"", 0, 0, {{1, 0}}}, {"", 0, 0, {{2, 0}}}});
        RGcn model(training, parametersOf("r-gcn"), seeded());
        const std::vector<Node> nodes{0, 1, 2};
        const auto preActivation = [&](const std::vector<TypedLink>& links) {
            Tape tape;
            return Matrix(model.encode(tape, nodes, links, 1, nullptr).value().row(0));
        };
        const Matrix all = model.layers[0].coefficients.value * model.layers[0].bases.value;
        const auto w = [&](Index type) { return Matrix(Matrix::Map(&all(2 * type, 0), 10, 10)); };
        const Matrix& h = model.table->value;
        const Matrix moved = preActivation({{1, 0, 1}, {2, 0, 0}}) - preActivation({{1, 0, 0}, {2, 0, 1}});
        QVERIFY(moved.norm() > 0.1F);
        QVERIFY(moved.isApprox((h.row(1) - h.row(2)) * (w(1) - w(0)) / 2, 1e-4F));
    }

    void rGcnExportsItsNetworkUnlessAskedForItsTable() {
        const TypedTraining training = bibliography();
        RGcn table(training, parametersOf("r-gcn", {{"output", "input-table"}}), seeded());
        QVERIFY(table.vectors(seeded()) == table.table->value);
        QVERIFY(!untrainedVectors<RGcn>("r-gcn", training).isApprox(table.table->value, 0.1F));
    }

    void hansAttentionSumsToOneAtBothLevels() {
        const TypedTraining training = bibliography();
        Han model(training, parametersOf("han"), seeded());
        Tape tape;
        Random random(Key{1});
        const std::vector<Node> nodes{0, 3, 6};
        std::vector<Variable> t;
        for (std::size_t path = 0; path < 3; ++path) {
            const Han::PathOutput output = model.attendAlong(tape, path, nodes, random, false);
            QVERIFY(output.receivers.size() > nodes.size());
            Matrix sums = Matrix::Zero(3, 8);
            for (Index i = 0; i < output.alpha.rows(); ++i) {
                sums.row(output.receivers[i]) += output.alpha.value().row(i);
            }
            QVERIFY(sums.isOnes(1e-5F));
            t.push_back(output.t);
        }
        const Matrix beta = model.beta(tape, t).value();
        VERIFY_NEAR(beta.sum(), 1, 1e-6);
        QVERIFY(beta.minCoeff() > 0 && beta.minCoeff() < beta.maxCoeff());
    }

    void hanWeighsItsDecayAgainstEachBatchAsTheBenchmarkDoes() {
        const TypedTraining training = bibliography();
        for (const int batches : {1, 10}) {
            const Han model(training, parametersOf("han", {{"batches", std::to_string(batches)}}), seeded());
            QCOMPARE(model.schedule(seeded()).weightDecay / batches, 5e-4 / 10);
        }
    }

    void hanSeesOnlyTheEndsOfItsMetaPaths() {
        TypedTraining training = bibliography(Mode::Attributed);
        training.metaPaths = {{paper, author, paper}, {paper, author, paper, paper}};
        const Matrix before = untrainedVectors<Han>("han", training);
        QVERIFY(before.row(author).isZero(0) && !before.row(paper).isZero(0));
        training.graph.linkTypes[1].links.resize(3);
        std::ranges::reverse(training.graph.nodeTypes[author].attributes);
        QVERIFY(untrainedVectors<Han>("han", training) == before);
        training.graph.linkTypes[0].links.resize(20);
        QVERIFY(untrainedVectors<Han>("han", training) != before);
    }

    void hanRefusesATargetTypeWithoutLinks() {
        TypedTraining training = small({0, 1, 1}, {{"", 1, 1, {{1, 2}}}});
        training.graph.nodeTypes[0].name = "paper";
        VERIFY_CONTAINS(refusal([&] { untrainedVectors<Han>("han", training); }), "paper, which has no links");
    }

    void magnnTurnsEachStepByItsPairOfTypes() {
        TypedTraining training = small({0, 1}, {{"", 0, 1, {{0, 1}}}});
        QCOMPARE(magnnPaths(training), (std::vector<MetaPath>{{0, 1}, {0, 1, 0}, {1, 0}}));
        Magnn model(training, parametersOf("magnn", {{"dimension", "2"}}), seeded());
        model.blocks[0].angles.value.setConstant(std::numbers::pi_v<float> / 2);
        Weights h(Matrix{{1, 2}, {30, 50}});
        const auto encoded = [&](std::size_t path, const std::vector<Node>& members) {
            Tape tape;
            return Matrix(model.encodeInstances(tape, model.blocks[0], path, Tape::input(h), members).value());
        };
        QVERIFY(encoded(0, {0, 1}).isApprox(Matrix{{-2 + 30, 1 + 50}} / 2));           // i h_0 + h_1
        QVERIFY(encoded(2, {1, 0}).isApprox(Matrix{{50 + 1, -30 + 2}} / 2));           // -i h_1 + h_0
        QVERIFY(encoded(1, {0, 1, 0}).isApprox(Matrix{{1 + 50 + 1, 2 - 30 + 2}} / 3)); // h_0 - i h_1 + h_0
    }

    void magnnSeesTheMiddleOfAMetaPathAndHanDoesNot() {
        TypedTraining training = small({0, 1, 0}, {{"", 0, 1, {{0, 1}, {2, 1}}}});
        training.metaPaths = {{0, 1, 0}};
        addAttributes(training.graph, 0, 3);
        addAttributes(training.graph, 1, 3);
        TypedTraining changed = training;
        changed.graph.nodeTypes[1].attributes[0] += 1;
        QVERIFY(!untrainedVectors<Magnn>("magnn", changed)
                     .row(2)
                     .isApprox(untrainedVectors<Magnn>("magnn", training).row(2), 0.01F));
        QVERIFY(untrainedVectors<Han>("han", changed) == untrainedVectors<Han>("han", training));
    }

    void instancesAreDistinctWalksAndAllAreFound() {
        const TypedGraph graph = bibliography().graph;
        const PathSteps path = stepsAlong(graph, {{venue, paper, author, paper}}).front();
        std::set<std::vector<Node>> all;
        for (const Node a : path[2].earlier->to(0)) {
            for (const Node p : path[1].earlier->to(a)) {
                for (const Node v : path[0].earlier->to(p)) {
                    all.insert({v, p, a, 0});
                }
            }
        }
        QVERIFY(all.size() > 10);
        PathInstances instances(graph.nodeCount());
        instances.countTo(path, 0);
        Random random(Key{1});
        for (const std::size_t most : {std::size_t{5}, all.size() - 1, all.size() + 1}) {
            const std::vector<Node> drawn = instances.draw(most, random);
            std::set<std::vector<Node>> found;
            for (auto first = drawn.begin(); first != drawn.end(); first += 4) {
                found.emplace(first, first + 4);
            }
            QCOMPARE(found.size(), std::min(most, all.size()));
            QCOMPARE(drawn.size(), 4 * found.size());
            QVERIFY(std::ranges::includes(all, found));
        }
    }

    // Node 0 ends 16 instances from node 1 and one from node 2, which weigh 16 * 16^(-1/4) = 8 and 1.
    void instancesThatShareAStartWeighLess() {
        std::vector<TypeId> typeOf{0, 1, 1};
        std::vector<LinkType> types{{"", 1, 2}, {"", 2, 0}};
        for (Node middle = 3; middle < 20; ++middle) {
            typeOf.push_back(2);
            types[0].links.push_back({middle < 19 ? 1U : 2U, middle});
            types[1].links.push_back({middle, 0});
        }
        const PathSteps path = stepsAlong(small(typeOf, types).graph, {{1, 2, 0}}).front();
        PathInstances instances(20);
        instances.countTo(path, 0);
        Random random(Key{1});
        int fromTwo = 0;
        for (int i = 0; i < 9000; ++i) {
            fromTwo += instances.draw(1, random).front() == 2 ? 1 : 0;
        }
        VERIFY_NEAR(fromTwo, 1000, 120);
    }

    void hgtWeighsEqualNeighboursByTheirLinkTypesUnderOneSoftmax() {
        const TypedTraining training = small({0, 1, 1}, {{"", 1, 0, {{1, 0}}}, {"", 1, 0, {{2, 0}}}});
        Hgt model(training, parametersOf("hgt"), seeded());
        const Hgt::Subgraph subgraph = model.induce(NodesByType(training.graph, std::vector<Node>{0, 1, 2}));
        Random random(Key{1});
        Weights h(normalMatrix(3, 10, 1, random));
        h.value.row(2) = h.value.row(1);
        const Hgt::Block& block = model.blocks[0];
        const auto intoFirst = [&] { // from node 1, node 2 and itself
            Tape tape;
            return Matrix(model.attention(tape, block, subgraph, Tape::input(h), Tape::input(h)).value().topRows(3));
        };
        QCOMPARE(std::ranges::count(subgraph.deliveries.to, 0U), 3);
        const Matrix attention = intoFirst();
        QVERIFY(attention.colwise().sum().isOnes(1e-5F));
        const Matrix key = h.value.row(1) * block.key.weights.value.bottomRows(10) + block.key.bias.value.row(1);
        const Matrix query = h.value.row(0) * block.query.weights.value.topRows(10) + block.query.bias.value.row(0);
        for (Index head = 0; head < 5; ++head) {
            const auto score = [&](Index relation) {
                const Matrix w = Matrix::Map(&block.keyMaps.value(relation, 4 * head), 2, 2);
                return (key.middleCols(2 * head, 2) * w * query.middleCols(2 * head, 2).transpose())(0, 0) /
                       std::sqrt(2.0);
            };
            VERIFY_NEAR(std::log(attention(0, head) / attention(1, head)), score(0) - score(2), 1e-4);
        }
        QVERIFY(!attention.row(0).isApprox(attention.row(1), 0.01F));
        block.keyMaps.value.row(2) = block.keyMaps.value.row(0);
        QVERIFY(intoFirst().row(0).isApprox(intoFirst().row(1)));
    }

    // The seeds give nodes 2, 3 and 4 budgets of 3/2, 1/2 and 1, so they compete for two places as 9 to 1 to 4.
    void hgtSamplesBySquaredBudget() {
        const TypedGraph graph =
            small({0, 0, 1, 1, 1}, {{"", 0, 1, {{0, 2}, {1, 2}, {1, 3}}}, {"", 0, 1, {{0, 4}}}}).graph;
        SubgraphSampler sampler(graph, 1, 2);
        Random random(Key{1});
        int withoutThree = 0;
        for (int i = 0; i < 4000; ++i) {
            const NodesByType nodes = sampler.grow(std::vector<Node>{0, 1}, random);
            QCOMPARE(nodes.all().size(), 4U);
            withoutThree += nodes.contains(3) ? 0 : 1;
        }
        VERIFY_NEAR(withoutThree / 4000.0, 9.0 / 14 * 4 / 5 + 4.0 / 14 * 9 / 10, 0.025);
    }

    void convEsConvolutionMatchesAHandCalculation() {
        ConvE model(bibliography(), parametersOf("conve", {{"dimension", "50"}}), seeded());
        model.filters.value.col(3) << 1, 0, 0, 0, 0, 2, 0, -1, 0;
        Weights image(Eigen::RowVectorXf::LinSpaced(100, 0, 99));
        Tape tape;
        const Matrix found = model.convolve(tape, Tape::input(image)).value();
        QVERIFY(found.rows() == 64 && found.cols() == 32);
        VERIFY_NEAR(found(0, 3), 0 + 2 * 12 - 21, 1e-3);
        VERIFY_NEAR(found(8 * 4 + 5, 3), 45 + 2 * 57 - 66, 1e-3); // across the border between the two vectors
        VERIFY_NEAR(found(63, 3), 77 + 2 * 89 - 98, 1e-3);
    }

    void convEsScoresDependOnTheOrderOfCoordinates() {
        ConvE model(bibliography(), parametersOf("conve"), seeded());
        const auto features = [&] {
            Tape tape;
            return Matrix(
                model.features(tape, std::vector<Node>{0, 1, 2, 3}, std::vector<Node>{0, 1, 3, 4}, nullptr).value());
        };
        QVERIFY(features().minCoeff() == 0 && features().maxCoeff() > 0);
        const Matrix before = features() * model.nodeTable.value.transpose();
        const std::vector<int> order{3, 7, 0, 9, 1, 5, 8, 2, 6, 4};
        for (Weights* table : {&model.nodeTable, &model.relationTable}) {
            table->value = table->value(Eigen::all, order).eval();
        }
        QVERIFY(!before.isApprox(features() * model.nodeTable.value.transpose(), 0.1F));
    }
};

EDGEWISE_TEST(GraphNetworkLayersTest)
#include "graph_network_layers_test.moc"
