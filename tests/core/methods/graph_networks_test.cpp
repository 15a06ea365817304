// R-GCN, HAN, MAGNN, HGT and ConvE: what sets each apart, and that every weight of each is trained.
#include "harness/harness.hpp"
#include "methods/typed/conve.hpp"
#include "methods/typed/han.hpp"
#include "methods/typed/hgt.hpp"
#include "methods/typed/magnn.hpp"
#include "methods/typed/r_gcn.hpp"

#include <map>
#include <set>

using namespace edgewise;
using namespace edgewise::test;
using Eigen::Index;

namespace {

constexpr TypeId paper = 0;
constexpr TypeId author = 1;
constexpr TypeId venue = 2;

const TypedMethod& method(std::string_view id) {
    return findComponent(typedMethods(), "method", id);
}

Parameters parametersOf(std::string_view id, Settings settings = {}) {
    settings.try_emplace("dimension", "10");
    return Parameters(method(id).descriptor, settings);
}

RunContext seeded() {
    return RunContext(Key{7});
}

TypedTraining small(std::vector<TypeId> typeOf, std::vector<LinkType> linkTypes) {
    TypedTraining training;
    training.graph.nodeTypes.resize(std::ranges::max(typeOf) + 1);
    training.graph.typeOf = std::move(typeOf);
    training.graph.linkTypes = std::move(linkTypes);
    return training;
}

/// One in `spacing` of them is not zero.
void addAttributes(TypedGraph& graph, TypeId type, std::size_t count, std::size_t spacing = 1) {
    Random random(Key{type});
    graph.nodeTypes[type].attributeCount = count;
    for (std::size_t i = 0; i < count * std::ranges::count(graph.typeOf, type); ++i) {
        graph.nodeTypes[type].attributes.push_back(i % spacing == 0 ? static_cast<float>(random.normal()) : 0);
    }
}

enum class Mode { Unsupervised, Attributed, SparselyAttributed, SingleLabel, MultiLabel };

/// Node v has type v % 3, and links stay within the two communities v % 2. Papers cite, and have authors and a venue.
TypedTraining bibliography(Mode mode = Mode::Unsupervised) {
    constexpr Node count = 60;
    std::vector<TypeId> typeOf(count);
    std::vector<LinkType> types{{"by", paper, author}, {"in", paper, venue}, {"cites", paper, paper}};
    Random random(Key{3});
    for (Node u = 0; u < count; ++u) {
        typeOf[u] = static_cast<TypeId>(u % 3);
        for (Node v = u % 2; v < count && u % 3 == paper; v += 2) {
            if (random.uniform() < 0.35) {
                types[(v + 2) % 3].links.push_back({u, v});
            }
        }
    }
    TypedTraining training = small(typeOf, types);
    if (mode == Mode::Attributed || mode == Mode::SparselyAttributed) {
        const bool sparse = mode == Mode::SparselyAttributed;
        addAttributes(training.graph, paper, sparse ? 50 : 7, sparse ? 13 : 1);
        addAttributes(training.graph, author, 4);
    }
    if (mode == Mode::SingleLabel || mode == Mode::MultiLabel) {
        training.multiLabel = mode == Mode::MultiLabel;
        training.labels = {.classes = {"even", "odd", "early"}, .ofNode = std::vector<std::vector<int>>(count)};
        for (Node v = 0; v < count; v += 3) {
            training.labels.ofNode[v] = {static_cast<int>(v % 2)};
            if (training.multiLabel && v < 30) {
                training.labels.ofNode[v].push_back(2);
            }
        }
    }
    return training;
}

template <typename Check>
void forEachModel(const std::function<Settings(std::string_view)>& settings, const Check& check) {
    const auto run = [&]<typename Model>(std::string_view id, Mode mode) {
        TypedTraining training = bibliography(mode);
        training.metaPaths = {{author, paper}, {venue, paper}, {paper, author, paper},  {paper, paper},
                              {paper, author}, {paper, venue}, {author, paper, author}, {venue, paper, venue}};
        Model model(training, parametersOf(id, settings(id)), seeded());
        check(model, fmt::format("{} in mode {}", id, static_cast<int>(mode)), mode);
    };
    for (const Mode mode :
         {Mode::Unsupervised, Mode::Attributed, Mode::SparselyAttributed, Mode::SingleLabel, Mode::MultiLabel}) {
        run.template operator()<RGcn>("r-gcn", mode);
        run.template operator()<Han>("han", mode);
        run.template operator()<Magnn>("magnn", mode);
        run.template operator()<Hgt>("hgt", mode);
    }
    run.template operator()<ConvE>("conve", Mode::Unsupervised);
}

template <typename Model>
Matrix untrainedVectors(std::string_view id, const TypedTraining& training) {
    return Model(training, parametersOf(id), seeded()).vectors(seeded());
}

/// The share of papers whose nearest other paper is in the same community.
double purity(const Matrix& vectors) {
    int pure = 0;
    for (Index v = 0; v < vectors.rows(); v += 3) {
        std::map<float, Index> byDistance;
        for (Index u = 0; u < vectors.rows(); u += 3) {
            byDistance[u == v ? 1e30F : (vectors.row(u) - vectors.row(v)).norm()] = u;
        }
        pure += byDistance.begin()->second % 2 == v % 2 ? 1 : 0;
    }
    return 3.0 * pure / static_cast<double>(vectors.rows());
}

} // namespace

class GraphNetworksTest : public QObject {
    Q_OBJECT

private slots:
    // Weight decay is off, since it would move a tensor that the loss never reaches.
    void everyParameterTensorChangesInTraining() {
        const auto settings = [](std::string_view id) {
            Settings chosen{{"steps", "3"}};
            if (id == "han" || id == "magnn") {
                chosen["weight-decay"] = "0";
            }
            return chosen;
        };
        forEachModel(settings, [](NeuralModel& model, const std::string& name, Mode mode) {
            // Labels are on papers, so they cannot reach what MAGNN's last layer does for other types.
            std::set<const Weights*> beyondLabels;
            const auto* magnn = dynamic_cast<Magnn*>(&model);
            if (magnn != nullptr && (mode == Mode::SingleLabel || mode == Mode::MultiLabel)) {
                for (const Magnn::Mixer& mixer : std::span(magnn->blocks.back().mixers).subspan(1)) {
                    beyondLabels.insert({&mixer.attention, &mixer.summary->weights, &mixer.summary->bias, mixer.query,
                                         &mixer.output.weights, &mixer.output.bias});
                }
            }
            std::vector<Matrix> before;
            for (const Weights* weights : model.weights()) {
                before.push_back(weights->value);
            }
            model.train(seeded());
            for (std::size_t i = 0; i < before.size(); ++i) {
                const Weights* weights = model.weights()[i];
                QVERIFY2((weights->value != before[i]) == !beyondLabels.contains(weights),
                         fmt::format("tensor {} of {}", i, name).c_str());
            }
        });
    }

    void eachModelsGradientIsTheSlopeOfItsLoss() {
        const auto settings = [](std::string_view) { return Settings(); };
        forEachModel(settings, [](NeuralModel& model, const std::string& name, Mode) {
            Tape tape;
            const auto loss = [&] {
                Random same(Key{1});
                tape.clear();
                model.addLoss(tape, same);
                return tape.backward();
            };
            loss();
            std::vector<Matrix> gradients;
            double squared = 0;
            for (const Weights* weights : model.weights()) {
                gradients.push_back(weights->gradient);
                squared += weights->gradient.squaredNorm();
            }
            const auto lossAfterMoving = [&](double distance) {
                for (std::size_t i = 0; i < gradients.size(); ++i) {
                    model.weights()[i]->value += static_cast<float>(distance / std::sqrt(squared)) * gradients[i];
                }
                return loss();
            };
            const double above = lossAfterMoving(0.002);
            const double slope = (above - lossAfterMoving(-0.004)) / 0.004;
            QVERIFY2(std::abs(slope / std::sqrt(squared) - 1) < 0.02, name.c_str());
        });
    }

    void labelsSeparateTwoCommunities() {
        const auto settings = [](std::string_view) { return Settings{{"steps", "40"}, {"rate", "0.01"}}; };
        forEachModel(settings, [](NeuralModel& model, const std::string& name, Mode mode) {
            if (mode == Mode::SingleLabel || mode == Mode::MultiLabel) {
                const double found = purity(model.train(seeded()));
                QVERIFY2(found >= 0.9, fmt::format("{}: {}", name, found).c_str());
            }
        });
    }

    void hanWeighsItsDecayAgainstEachBatchAsTheBenchmarkDoes() {
        const TypedTraining training = bibliography();
        for (const int batches : {1, 10}) {
            const Han model(training, parametersOf("han", {{"batches", std::to_string(batches)}}), seeded());
            QCOMPARE(model.schedule(seeded()).weightDecay / batches, 5e-4 / 10);
        }
    }

    void aSmallerBudgetIsNotedAndTheBenchmarksIsNot() {
        const TypedTraining training = bibliography();
        const auto notes = [&]<typename Model>(std::string_view id, const Settings& settings) {
            std::string all;
            const RunContext context = seeded().noting([&](const std::string& note) { all += note; });
            static_cast<void>(Model(training, parametersOf(id, settings), context).schedule(context));
            return all;
        };
        const auto check = [&]<typename Model>(std::string_view id) {
            VERIFY_CONTAINS(notes.operator()<Model>(id, {{"steps", "5"}}), "smaller budget");
            QCOMPARE(notes.operator()<Model>(id, method(id).descriptor.presets.front().settings), std::string());
        };
        check.operator()<RGcn>("r-gcn");
        check.operator()<Han>("han");
        check.operator()<Magnn>("magnn");
        check.operator()<Hgt>("hgt");
        check.operator()<ConvE>("conve");
        VERIFY_CONTAINS(notes.operator()<ConvE>("conve", {{"negatives", "9"}}), "9 sampled negatives");
    }

    void anyDimensionAndASingleLinkGiveFiniteVectors() {
        const TypedTraining training = small({0, 1, 2}, {{"", 0, 1, {{0, 1}}}, {"", 2, 2, {}}});
        for (const std::string_view id : {"r-gcn", "han", "magnn", "hgt", "conve"}) {
            for (const int dimension : {1, 2, 7}) {
                const Settings settings{{"dimension", std::to_string(dimension)}, {"steps", "2"}};
                const Matrix vectors = method(id).embed(training, parametersOf(id, settings), seeded());
                QVERIFY(vectors.rows() == 3 && vectors.cols() == dimension && vectors.allFinite());
            }
        }
    }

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

EDGEWISE_TEST(GraphNetworksTest)
#include "graph_networks_test.moc"
