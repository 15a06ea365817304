#include "learning/examples.hpp"

#include <numeric>
#include <vector>

namespace edgewise {

using Eigen::Index;

ExampleSource::ExampleSource(Index rows, Index edgeCount, MakeRows make)
    : rows_(rows), edgeCount_(edgeCount), make_(std::move(make)), columns_(make_({}).cols()) {}

ExampleSource::ExampleSource(const Examples& examples)
    : ExampleSource(examples.features.rows(), examples.edgeCount,
                    [&features = examples.features](std::span<const Index> rows) {
                        Matrix chosen(std::ssize(rows), features.cols());
                        for (Index i = 0; i < chosen.rows(); ++i) {
                            chosen.row(i) = features.row(rows[i]);
                        }
                        return chosen;
                    }) {}

Matrix ExampleSource::features(Index first, Index count) const {
    std::vector<Index> rows(count);
    std::iota(rows.begin(), rows.end(), first);
    return make_(rows);
}

} // namespace edgewise
