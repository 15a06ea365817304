#include "lessons/operators.hpp"

#include "lessons/scoring.hpp"
#include "sampling/make_split.hpp"

namespace edgewise::lessons {
namespace {

const Settings formulas{
    {"average", "(x+y)/2"}, {"hadamard", "x·y"}, {"weighted-l1", "|x−y|"}, {"weighted-l2", "(x−y)²"}};

std::vector<Position> positionsOf(const Matrix& rows) {
    std::vector<Position> positions(rows.rows());
    for (Eigen::Index i = 0; i < rows.rows(); ++i) {
        positions[i] = {rows(i, 0), rows(i, 1)};
    }
    return positions;
}

} // namespace

PlaneEmbedding embedInPlane(const Network& network, std::string_view methodId, const RunContext& context) {
    const PreparedSplit split = prepare(network, makeSplit(network, {.trainFraction = 0.75}, context.key()));
    Matrix vectors = std::get<NodeVectors>(representSmall(split, methodId, 2, context)).vectors;
    vectors *= std::sqrt(static_cast<float>(vectors.rows())) / vectors.norm();
    return {.split = split.pairs, .vectors = positionsOf(vectors)};
}

PlaneEmbedding shifted(PlaneEmbedding embedding, double amount) {
    for (auto& [x, y] : embedding.vectors) {
        x += static_cast<float>(amount);
        y += static_cast<float>(amount);
    }
    return embedding;
}

std::vector<OperatorPlane> applyOperators(const PlaneEmbedding& embedding, const RunContext& context) {
    keepBlasOnOneThread();
    Matrix vectors(embedding.vectors.size(), 2);
    for (Eigen::Index u = 0; u < vectors.rows(); ++u) {
        vectors(u, 0) = embedding.vectors[u].x;
        vectors(u, 1) = embedding.vectors[u].y;
    }
    const LabelledPairs& train = embedding.split.train;
    const LabelledPairs& test = embedding.split.test;
    std::vector<Pair> trainingPairs(train.edges);
    trainingPairs.insert(trainingPairs.end(), train.nonEdges.begin(), train.nonEdges.end());
    // A linear score is known from its values at (1, 0), (0, 1) and (0, 0).
    const Matrix corners = Matrix::Identity(3, 2);

    std::vector<OperatorPlane> planes;
    for (const PairOperator& pairOperator : pairOperators()) {
        const Examples examples{pairOperator.apply(vectors, trainingPairs), std::ssize(train.edges)};
        const FittedClassifier fitted = findComponent(classifiers(), "classifier", "lr").fit(examples, context);
        const Matrix edges = pairOperator.apply(vectors, test.edges);
        const Matrix nonEdges = pairOperator.apply(vectors, test.nonEdges);
        const std::vector<double> at = fitted.score(corners);
        Scores scores;
        scores.edges = fitted.score(edges);
        scores.nonEdges = fitted.score(nonEdges);

        OperatorPlane& plane = planes.emplace_back();
        plane.descriptor = &pairOperator.descriptor;
        plane.formula = formulas.at(pairOperator.descriptor.id);
        plane.edges = positionsOf(edges);
        plane.nonEdges = positionsOf(nonEdges);
        plane.weights = {static_cast<float>(at[0] - at[2]), static_cast<float>(at[1] - at[2])};
        plane.intercept = at[2];
        plane.auc = areaUnderRoc(scores);
    }
    return planes;
}

} // namespace edgewise::lessons
