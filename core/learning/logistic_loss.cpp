#include "learning/logistic_loss.hpp"

#include "numerics/parallel.hpp"

#include <algorithm>
#include <cmath>

namespace edgewise {
namespace {

using Eigen::Index;

/// Sums are single-precision within a chunk and double across chunks, whose order no thread count changes.
constexpr std::size_t chunkRows = 16 * tileRows;
constexpr std::size_t stripsPerChunk = chunkRows / stripRows;

using Strip = Eigen::Matrix<float, stripRows, Eigen::Dynamic>;

std::size_t roundedUp(std::size_t count, std::size_t unit) {
    return (count + unit - 1) / unit * unit;
}

/// Each column's median over evenly spaced rows. A mean would follow the hubs, and round away what tells the other
/// rows apart.
Eigen::RowVectorXf typicalRow(const ExampleSource& examples) {
    std::vector<Index> rows;
    for (Index row = 0; row < examples.rows(); row += examples.rows() / 256 + 1) {
        rows.push_back(row);
    }
    Eigen::MatrixXf sample = examples.features(rows);
    const Index middle = sample.rows() / 2;
    for (auto column : sample.colwise()) {
        std::nth_element(column.data(), column.data() + middle, column.data() + column.size());
    }
    return sample.row(middle);
}

/// About `size` rows by systematic sampling. A row's chance is min(1, its importance / `spacing`).
struct Sample {
    std::vector<Index> rows;
    double spacing = 0;
};

Sample sampleRows(const Eigen::ArrayXf& importance, Index size) {
    const double spacing = size >= importance.size() ? 0 : importance.sum() / static_cast<double>(size);
    std::vector<Index> rows(size + 1);
    Index taken = 0;
    double reached = 0;
    double next = spacing / 2;
    constexpr Index groupSize = 16;
    const auto most = static_cast<float>(spacing);
    for (Index first = 0; first < importance.size() && taken <= size; first += groupSize) {
        // Most groups hold no row of the sample, and are passed in one step.
        const Index last = std::min(first + groupSize, importance.size());
        if (last == first + groupSize) {
            if (const double after = reached + importance.segment<groupSize>(first).min(most).sum(); after < next) {
                reached = after;
                continue;
            }
        }
        for (Index row = first; row < last && taken <= size; ++row) {
            reached += std::min<double>(importance[row], spacing);
            if (reached >= next && importance[row] > 0) {
                rows[taken++] = row;
                next += spacing;
            }
        }
    }
    rows.resize(taken);
    return {std::move(rows), spacing};
}

} // namespace

RowRange block(RowRange rows, int index, int count) {
    const auto dealt = [&](Index cards, Index hands) {
        return hands * (cards / count) + std::min(hands, cards % count);
    };
    const auto start = [&](Index i) { return rows.first + dealt(rows.last, i) - dealt(rows.first, i); };
    return {start(index), start(index + 1)};
}

LogisticLoss::LogisticLoss(ExampleSource examples, int folds, int threads, std::size_t keptBytes)
    : examples_(std::move(examples)), threads_(threads), paddedRows_(roundedUp(rows(), tileRows)),
      paddedColumns_(roundedUp(coefficientCount(), 2)), centre_(typicalRow(examples_)),
      keptChunks_(std::min(chunkCount(), keptBytes / (chunkRows * paddedColumns_ * sizeof(float)))),
      kept_(std::min(keptChunks_ * stripsPerChunk, paddedRows_ / stripRows), stripRows * paddedColumns_),
      signs_(paddedRows_), folds_(paddedRows_), leverages_(paddedRows_) {
    const Index edges = examples_.edgeCount();
    for (const RowRange kind : {RowRange{0, edges}, RowRange{edges, rows()}}) {
        std::fill_n(signs_.begin() + kind.first, kind.size(), kind.first == 0 ? 1.0F : -1.0F);
        for (int fold = 0; fold < folds; ++fold) {
            const RowRange part = block(kind, fold, folds);
            std::fill_n(folds_.begin() + part.first, part.size(), static_cast<float>(fold));
        }
    }

    forEachChunk({.items = keptChunks_, .threads = threads_}, RunContext(),
                 [&] { return [&](Chunk one) { layOut(one.first, kept_.row(one.first * stripsPerChunk)); }; });

    const auto strip = [&](const float* strips, std::size_t first) {
        return Strip::Map(strips + first * paddedColumns_, stripRows, coefficientCount());
    };
    Eigen::MatrixXd squares = Eigen::MatrixXd::Zero(coefficientCount(), static_cast<Index>(chunkCount()));
    forEachRowChunk([&](std::size_t chunk, const float* strips) {
        for (std::size_t first = 0; first < rowsIn(chunk); first += stripRows) {
            squares.col(static_cast<Index>(chunk)) += strip(strips, first).cast<double>().colwise().squaredNorm();
        }
    });
    const Eigen::VectorXf scales =
        (squares.rowwise().sum().array() / static_cast<double>(rows()) + 1e-60).rsqrt().cast<float>();
    forEachRowChunk([&](std::size_t chunk, const float* strips) {
        for (std::size_t first = 0; first < rowsIn(chunk); first += stripRows) {
            Eigen::Matrix<float, stripRows, 1> lengths = Eigen::Matrix<float, stripRows, 1>::Zero();
            for (Index j = 0; j < scales.size(); ++j) {
                lengths += (strip(strips, first).col(j) * scales[j]).cwiseAbs2();
            }
            leverages_.segment<stripRows>(static_cast<Index>(chunk * chunkRows + first)) = lengths;
        }
    });
}

std::size_t LogisticLoss::chunkCount() const {
    return roundedUp(paddedRows_, chunkRows) / chunkRows;
}

std::size_t LogisticLoss::rowsIn(std::size_t chunk) const {
    return std::min(chunkRows, paddedRows_ - chunk * chunkRows);
}

void LogisticLoss::layOut(std::size_t chunk, float* strips) const {
    for (std::size_t done = 0; done < rowsIn(chunk); done += tileRows) {
        const auto first = static_cast<Index>(chunk * chunkRows + done);
        const Matrix features = examples_.features(first, std::min<Index>(tileRows, rows() - first));
        layOutTile(features.data(), features.rows(), {centre_.data(), static_cast<std::size_t>(centre_.size())},
                   strips + done * paddedColumns_);
    }
}

void LogisticLoss::forEachRowChunk(const std::function<void(std::size_t, const float*)>& visit) const {
    forEachChunk({.items = chunkCount(), .threads = chunkCount() > 4 ? threads_ : 1}, RunContext(), [&] {
        return
            [&, made = VectorTable(keptChunks_ < chunkCount() ? stripsPerChunk : 0, kept_.width())](Chunk one) mutable {
                if (one.first < keptChunks_) {
                    visit(one.first, kept_.row(one.first * stripsPerChunk));
                } else {
                    layOut(one.first, made.row(0));
                    visit(one.first, made.row(0));
                }
            };
    });
}

Eigen::VectorXd LogisticLoss::interceptOnly() const {
    const auto edges = static_cast<double>(examples_.edgeCount());
    return Eigen::VectorXd::Unit(coefficientCount(), 0) * std::log(edges / (static_cast<double>(rows()) - edges));
}

LinearModel LogisticLoss::model(const Eigen::VectorXd& coefficients) const {
    const Eigen::VectorXd weights = coefficients.tail(centre_.size());
    return {.weights = weights, .intercept = coefficients[0] - centre_.cast<double>().dot(weights)};
}

void LogisticLoss::evaluate(std::span<LossAtPoint* const> points) const {
    const auto columns = static_cast<Index>(paddedColumns_);
    const Index count = std::ssize(points);
    const auto chunks = static_cast<Index>(chunkCount());
    Eigen::MatrixXf weights = Eigen::MatrixXf::Zero(columns, count);
    for (Index k = 0; k < count; ++k) {
        weights.col(k).head(coefficientCount()) = points[k]->coefficients.cast<float>();
        points[k]->curvatures.resize(paddedRows_);
    }

    Eigen::MatrixXd sums(columns + 1, count * chunks);
    forEachRowChunk([&](std::size_t chunk, const float* strips) {
        const std::size_t first = chunk * chunkRows;
        std::array<LogisticModel, modelsPerPass> models;
        for (Index k = 0; k < count; ++k) {
            models[k] = {.weights = weights.col(k).data(),
                         .heldOutFold = static_cast<float>(points[k]->heldOutFold),
                         .sums = sums.col(k * chunks + static_cast<Index>(chunk)).data(),
                         .curvatures = &points[k]->curvatures[first]};
        }
        evaluateLogistic({.strips = strips,
                          .signs = &signs_[first],
                          .folds = &folds_[first],
                          .rows = rowsIn(chunk),
                          .columns = paddedColumns_},
                         std::span(models).first(count));
    });

    for (Index k = 0; k < count; ++k) {
        const Eigen::VectorXd total = sums.middleCols(k * chunks, chunks).rowwise().sum();
        points[k]->gradient = total.head(coefficientCount());
        points[k]->loss = total[columns];
    }
}

// Rows are sampled in proportion to curvature times leverage. Most rows of a good model are far from the boundary and
// add next to nothing, so a small sample goes a long way.
Eigen::MatrixXd LogisticLoss::hessian(const LossAtPoint& point, Index sampleSize) const {
    const Eigen::ArrayXf importance =
        Eigen::Map<const Eigen::ArrayXf>(point.curvatures.data(), rows()) * leverages_.head(rows()).array();
    const Sample sample = sampleRows(importance, sampleSize);

    constexpr Index batchRows = 256;
    Eigen::MatrixXd sum = Eigen::MatrixXd::Zero(coefficientCount(), coefficientCount());
    Eigen::MatrixXd batch(coefficientCount(), batchRows);
    for (Index first = 0; first < std::ssize(sample.rows); first += batchRows) {
        const Index count = std::min(batchRows, std::ssize(sample.rows) - first);
        const Matrix features = examples_.features(std::span(sample.rows).subspan(first, count));
        for (Index i = 0; i < count; ++i) {
            const Index row = sample.rows[first + i];
            const double root = std::sqrt(point.curvatures[row] * std::max(1.0, sample.spacing / importance[row]));
            batch(0, i) = root;
            batch.col(i).tail(centre_.size()) = root * (features.row(i) - centre_).cast<double>();
        }
        sum.selfadjointView<Eigen::Lower>().rankUpdate(batch.leftCols(count));
    }
    return sum;
}

} // namespace edgewise
