// What every registered typed method promises.
#include "contract.hpp"
#include "typed_calling.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

constexpr int smallDimension = 20;

Settings budgetSettings(double share) {
    return smallBudget(typedMethod(currentId()).descriptor, share, smallDimension);
}

/// Large enough for several chunks and batches.
Matrix mediumVectors(RunSettings settings, Key key = {5}) {
    return typedVectors(currentId(), plantedPapers(150), budgetSettings(0.05), RunContext(key, std::move(settings)));
}

std::map<std::string, TypedTraining> awkwardGraphs() {
    std::map<std::string, TypedTraining> graphs{
        {"one link", typedFrom({0, 1}, {{{0, 1}}})},
        {"one node with a loop", typedFrom({0}, {{{0, 0}}})},
        {"one node type", typedFrom({0, 0, 0, 0}, {{{0, 1}, {1, 2}}, {{2, 3}, {3, 2}}})},
        {"the target type is only a tail", typedFrom({0, 1, 0, 1}, {{{1, 0}, {1, 2}, {3, 2}}})},
        {"an empty link type", typedFrom({0, 1, 0, 1}, {{{0, 1}, {2, 1}, {2, 3}}, {}, {{1, 3}}})},
        {"isolated nodes and types", typedFrom({0, 0, 1, 3, 1, 0}, {{{1, 2}, {5, 2}}})},
        {"every possible link", typedFrom({0, 0}, {{{0, 0}, {0, 1}, {1, 0}, {1, 1}}})},
        {"two link types on the same pairs", typedFrom({0, 1, 0}, {{{0, 1}, {2, 1}}, {{0, 1}, {2, 1}}})},
        {"a schema in two parts", typedFrom({0, 1, 2, 3, 0}, {{{0, 1}, {4, 1}}, {{2, 3}}})},
        {"extreme weights", typedFrom({0, 1, 0, 2}, {{{0, 1, 1e30F}, {2, 1, 1e-30F}}, {{0, 3, 0}, {2, 3, 0}}})}};
    graphs["a chosen meta-path"] = plantedPapers(12);
    graphs["a chosen meta-path"].metaPaths = {{0, 1, 0}, {0, 2, 0}};
    return graphs;
}

/// Numbered as in plantedPapers(). Papers of one class share their authors two by two, so the links join no class up.
TypedTraining pairedPapers(Node papers) {
    std::vector<TypeId> typeOf;
    std::vector<Link> links;
    for (Node index = 0; index < papers; ++index) {
        typeOf.insert(typeOf.end(), {0, 1});
        const Node partner = index / plantedClasses % 2 == 0 ? index + plantedClasses : index - plantedClasses;
        links.insert(links.end(), {{2 * index, 2 * index + 1}, {2 * index, 2 * partner + 1}});
    }
    return typedFrom(typeOf, {links});
}

/// Each node has 20 words, mostly from the 20 of its class, as shares that add up to 1.
void addClassWords(TypedGraph& graph) {
    constexpr Node words = 20;
    Random random(Key{2});
    for (Node node = 0; node < graph.nodeCount(); ++node) {
        std::vector<float> shares(plantedClasses * words);
        for (Node word = 0; word < words; ++word) {
            const Node topic = random.uniform() < 0.2 ? random.below(plantedClasses) : plantedClassOf(node);
            shares[topic * words + random.below(words)] += 1.0F / words;
        }
        NodeType& type = graph.nodeTypes[graph.typeOf[node]];
        type.attributeCount = shares.size();
        type.attributes.insert(type.attributes.end(), shares.begin(), shares.end());
    }
}

/// The share of the papers that lie nearest to the mean of their own class, taken over the other half of the papers.
double plantedAccuracy(const Matrix& vectors) {
    const auto papers = static_cast<Node>(vectors.rows() / 2);
    Matrix directions = vectors(Eigen::seq(0, Eigen::last, 2), Eigen::all);
    directions.rowwise() -= directions.colwise().mean().eval();
    directions.rowwise().normalize();
    double right = 0;
    for (const bool firstHalf : {true, false}) {
        Matrix sums = Matrix::Zero(plantedClasses, vectors.cols());
        for (Node paper = 0; paper < papers; ++paper) {
            if ((paper < papers / 2) == firstHalf) {
                sums.row(plantedClassOf(2 * paper)) += directions.row(paper);
            }
        }
        for (Node paper = 0; paper < papers; ++paper) {
            Node nearest = 0;
            (sums * directions.row(paper).transpose()).maxCoeff(&nearest);
            right += (paper < papers / 2) != firstHalf && nearest == plantedClassOf(2 * paper) ? 1 : 0;
        }
    }
    return right / papers;
}

} // namespace

class TypedContractTest : public MethodContract {
    Q_OBJECT

public:
    TypedContractTest() : MethodContract(descriptorsOf(typedMethods()), 2) {}

protected:
    void runMedium(RunSettings settings) const override { mediumVectors(std::move(settings)); }

private slots:
    void costGrowsWithTheNetworkAndTheDimensionIsFifty_data() { addMethods(); }
    void costGrowsWithTheNetworkAndTheDimensionIsFifty() {
        const TypedMethod& tested = typedMethod(currentId());
        const Descriptor& descriptor = tested.descriptor;
        const Parameters defaults(descriptor);
        QCOMPARE(defaults.integer("dimension"), 50);
        for (const auto estimate : {tested.roughSeconds, tested.roughMegabytes}) {
            const double small = estimate({.nodes = 2, .links = 1, .nodeTypes = 2, .linkTypes = 1}, defaults);
            const double large = estimate({.nodes = 1e5, .links = 1e6, .nodeTypes = 4, .linkTypes = 10}, defaults);
            QVERIFY(0 < small && small <= large && std::isfinite(large));
        }
    }

    void awkwardGraphsGiveFiniteVectorsOfTheRightShape_data() { addMethods(); }
    void awkwardGraphsGiveFiniteVectorsOfTheRightShape() {
        for (auto [name, training] : awkwardGraphs()) {
            for (const bool reverseLinks : {true, false}) {
                training.reverseLinks = reverseLinks;
                const Matrix vectors = typedVectors(currentId(), training, budgetSettings(0.05));
                QVERIFY2(vectors.rows() == training.graph.nodeCount() && vectors.cols() == smallDimension,
                         name.c_str());
                QVERIFY2(vectors.allFinite(), name.c_str());
            }
        }
    }

    void everyNodeHasAVectorUnlessTheMethodSaysOtherwise_data() { addMethods(); }
    void everyNodeHasAVectorUnlessTheMethodSaysOtherwise() {
        const Matrix vectors = mediumVectors({});
        for (Node node = 0; node < vectors.rows(); ++node) {
            QCOMPARE(vectors.row(node).isZero(0), typedMethod(currentId()).embedsTargetTypeOnly && node % 2 == 1);
        }
    }

    void theSeedDecidesTheResultAndTheThreadsDoNot_data() { addMethods(); }
    void theSeedDecidesTheResultAndTheThreadsDoNot() {
        const Matrix first = mediumVectors({.threads = 1});
        QVERIFY(first == mediumVectors({.threads = 1}));
        QVERIFY(first == mediumVectors({.threads = 2}));
        QVERIFY(first != mediumVectors({.threads = 1}, Key{6}));
        QVERIFY(mediumVectors({.threads = 2, .lockFree = true}).allFinite());
    }

    void plantedClassesAreLearned_data() { addMethods(); }
    void plantedClassesAreLearned() {
        const double accuracy = plantedAccuracy(typedVectors(currentId(), plantedPapers(90), budgetSettings(1)));
        QVERIFY2(accuracy > 0.75, std::to_string(accuracy).c_str());
    }

    void attributesCarryTheClassesWhereLinksSayLittle_data() {
        std::vector<TypedMethod> taking = typedMethods();
        std::erase_if(taking, [](const TypedMethod& each) { return !each.takesAttributesAndLabels; });
        addRowPerMethod(descriptorsOf(taking));
    }
    void attributesCarryTheClassesWhereLinksSayLittle() {
        TypedTraining training = pairedPapers(90);
        const double without = plantedAccuracy(typedVectors(currentId(), training, budgetSettings(1)));
        addClassWords(training.graph);
        const double with = plantedAccuracy(typedVectors(currentId(), training, budgetSettings(1)));
        QVERIFY2(without < 0.55 && with > without + 0.25,
                 (std::to_string(without) + ", then " + std::to_string(with)).c_str());
    }

    void randomVectorsDoNotPassForLearning() {
        Random random(Key{1});
        Matrix vectors(180, smallDimension);
        std::generate_n(vectors.data(), vectors.size(), [&] { return static_cast<float>(random.normal()); });
        QVERIFY(plantedAccuracy(vectors) < 0.5);
    }
};

EDGEWISE_TEST(TypedContractTest)
#include "typed_contract_test.moc"
