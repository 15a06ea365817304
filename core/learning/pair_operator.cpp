#include "learning/pair_operator.hpp"

#include "numerics/vector_table.hpp"

namespace edgewise {
namespace {

using Components = Eigen::Map<const Eigen::ArrayXf>;

auto average(const Components& x, const Components& y) {
    return (x + y) / 2;
}

auto hadamard(const Components& x, const Components& y) {
    return x * y;
}

auto weightedL1(const Components& x, const Components& y) {
    return (x - y).abs();
}

auto weightedL2(const Components& x, const Components& y) {
    return (x - y).square();
}

template <auto combine>
Matrix apply(const Matrix& nodeVectors, std::span<const Pair> pairs) {
    const Eigen::Index dimension = nodeVectors.cols();
    Matrix features(std::ssize(pairs), dimension);
    for (Eigen::Index i = 0; i < features.rows(); ++i) {
        const Pair later = pairs[std::min<Eigen::Index>(i + 4, features.rows() - 1)];
        prefetchRow(nodeVectors.row(later.u).data(), dimension);
        prefetchRow(nodeVectors.row(later.v).data(), dimension);
        const Components x(nodeVectors.row(pairs[i].u).data(), dimension);
        const Components y(nodeVectors.row(pairs[i].v).data(), dimension);
        features.row(i) = combine(x, y);
    }
    return features;
}

Descriptor described(std::string id, std::string title, std::string explanation) {
    return {.id = std::move(id),
            .title = std::move(title),
            .family = "operator",
            .explanation = std::move(explanation),
            .citation = "Grover and Leskovec 2016"};
}

} // namespace

const std::vector<PairOperator>& pairOperators() {
    static const std::vector<PairOperator> all{
        {described("average", "Average",
                   "Takes the point midway between the two nodes' vectors. A linear classifier can then learn which "
                   "nodes attract edges, but not which two belong together."),
         apply<average>},
        {described("hadamard", "Hadamard",
                   "Multiplies the two vectors component by component. A linear classifier then learns a weighted dot "
                   "product, which is large when the vectors point the same way."),
         apply<hadamard>},
        {described("weighted-l1", "Weighted L1",
                   "Takes the absolute difference of the two vectors in each component. The weights in the name are "
                   "those that the classifier learns, which makes the score a kind of distance."),
         apply<weightedL1>},
        {described("weighted-l2", "Weighted L2",
                   "Takes the squared difference of the two vectors in each component. A linear classifier then "
                   "learns a Euclidean distance in which some components count more than others."),
         apply<weightedL2>},
    };
    return all;
}

} // namespace edgewise
