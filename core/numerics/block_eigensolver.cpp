// Chebyshev-filtered subspace iteration. Each pass multiplies a block of vectors by a polynomial in the matrix that is
// small on the unwanted part of the spectrum, and then takes the best eigenpairs within their span (Rayleigh-Ritz).
#include "numerics/block_eigensolver.hpp"

#include "numerics/matrix.hpp"
#include "numerics/parallel.hpp"

// LAPACK's recursive Householder QR, nearly all of which is matrix products, and a product with its Q. Fortran takes
// the lengths of two texts last.
extern "C" void dgeqrt_(const int* rows, const int* columns, const int* blockSize, double* matrix, const int* stride,
                        double* factors, const int* factorStride, double* work, int* status);
extern "C" void dgemqrt_(const char* side, const char* transpose, const int* rows, const int* columns,
                         const int* reflections, const int* blockSize, const double* matrix, const int* stride,
                         const double* factors, const int* factorStride, double* other, const int* otherStride,
                         double* work, int* status, std::size_t sideLength, std::size_t transposeLength);

namespace edgewise {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

constexpr int mostPasses = 60;
constexpr int passesPerBlockSize = 12;
constexpr double highestDegree = 4000;
/// A filter favours no direction by more than e to this power, or rounding would drown the others.
constexpr double greatestLogGain = 21;

/// The Chebyshev polynomial of this degree that stays within -1..1 from `cut` to `bound`, and grows below `cut`.
struct Filter {
    double cut = 0;
    double bound = 0;
    int degree = 0;

    [[nodiscard]] double centre() const { return (bound + cut) / 2; }
    [[nodiscard]] double radius() const { return (bound - cut) / 2; }
    [[nodiscard]] double logGainPerDegree(double value) const { return std::acosh((centre() - value) / radius()); }
};

/// Spare vectors put a gap between the last one wanted and the first one that is left out.
Index blockSize(Index count) {
    return (count + std::max<Index>(count / 4, 12) + panelWidth - 1) / panelWidth * panelWidth;
}

/// Calls `change(panel, scratch)` for each panel of the columns, and stores what it leaves in `panel`.
template <typename Change>
void changePanels(Eigen::Ref<MatrixXd> columns, const RunContext& context, const Change& change) {
    const Chunking chunking{
        .items = static_cast<std::size_t>(columns.cols()), .chunkSize = panelWidth, .threads = context.threads()};
    forEachChunk(chunking, context, [&] {
        return [&, panel = Panel(columns.rows(), panelWidth),
                scratch = Panel(columns.rows(), panelWidth)](Chunk chunk) mutable {
            auto part =
                columns.middleCols(static_cast<Index>(chunk.first), static_cast<Index>(chunk.last - chunk.first));
            panel.setZero();
            panel.leftCols(part.cols()) = part;
            change(panel, scratch);
            part = panel.leftCols(part.cols());
        };
    });
}

MatrixXd product(const SemidefiniteOperator& matrix, MatrixXd columns, const RunContext& context) {
    changePanels(columns, context, [&](Panel& panel, Panel& result) {
        matrix.multiply(panel, result);
        panel.swap(result);
    });
    return columns;
}

/// T_0 = 1, T_1 = t and T_{k+1} = 2 t T_k - T_{k-1}, where t = (M - centre) / radius.
void applyFilter(const SemidefiniteOperator& matrix, const Filter& filter, const Eigen::Ref<MatrixXd>& columns,
                 const RunContext& context) {
    changePanels(columns, context, [&](Panel& current, Panel& image) {
        Panel previous = Panel::Zero(matrix.size, panelWidth);
        for (int k = 0; k < filter.degree && !context.stopRequested(); ++k) {
            matrix.multiply(current, image);
            previous = (k == 0 ? 1 : 2) / filter.radius() * (image - filter.centre() * current) - previous;
            previous.swap(current);
        }
    });
}

void orthonormalise(MatrixXd& block) {
    const int rows = static_cast<int>(block.rows());
    const int columns = static_cast<int>(block.cols());
    const int step = std::min(columns, 32);
    MatrixXd factors(step, columns);
    MatrixXd work(step, columns);
    int status = 0; // reports only arguments that are out of range
    dgeqrt_(&rows, &columns, &step, block.data(), &rows, factors.data(), &step, work.data(), &status);
    // A column of the identity is changed by no later reflection than its own.
    MatrixXd q = MatrixXd::Identity(rows, columns);
    for (int first = 0; first < columns; first += step) {
        const int count = std::min(step, columns - first);
        const int reflections = first + count;
        dgemqrt_("L", "N", &rows, &count, &reflections, &step, block.data(), &rows, factors.data(), &step,
                 q.col(first).data(), &rows, work.data(), &status, 1, 1);
    }
    block.swap(q);
}

void addRandomColumns(MatrixXd& block, Index columns, Random& random) {
    const Index before = block.size();
    block.conservativeResize(Eigen::NoChange, columns);
    std::generate(block.data() + before, block.data() + block.size(), [&] { return random.uniform(-1, 1); });
}

Eigenpairs first(const Eigen::VectorXd& values, const MatrixXd& vectors, Index count) {
    return {values.head(count), vectors.leftCols(count)};
}

} // namespace

Eigenpairs smallestEigenpairs(const SemidefiniteOperator& matrix, Index count, const RunContext& context) {
    keepBlasOnOneThread();
    context.progress(0);
    count = std::min(count, matrix.size);
    Random random(Key{}.with("block start"));
    MatrixXd block(matrix.size, 0);
    Index size = blockSize(count);
    double gap = 0;
    double done = 0;
    for (int pass = 1; pass <= mostPasses; ++pass) {
        const RunContext betweenFilters = context.step(done, done);
        if (matrix.size <= 3 * size) {
            const Eigenpairs all =
                allEigenpairs(product(matrix, MatrixXd::Identity(matrix.size, matrix.size), betweenFilters));
            return first(all.values, all.vectors, count);
        }
        addRandomColumns(block, size, random);
        orthonormalise(block);
        const MatrixXd image = product(matrix, block, betweenFilters);
        const auto [values, rotation] = allEigenpairs(block.transpose() * image);
        block *= rotation;
        const Eigen::VectorXd residuals =
            (image * rotation.leftCols(count) - block.leftCols(count) * values.head(count).asDiagonal())
                .colwise()
                .norm();

        const double last = values[count - 1];
        const double tolerance = std::max(1e-6 * last, 1e-12 * matrix.bound);
        Index settled = 0;
        while (settled < count && residuals[settled] <= tolerance) {
            ++settled;
        }
        if (settled == count) {
            return first(values, block, count);
        }

        // Copies of one eigenvalue can fill the spare vectors, so the gap that those show needs a floor.
        gap = std::max({values[size - 1] - last, 0.03 * last, gap / 16, tolerance});
        // The bound is raised a little so that the damped span is never empty.
        Filter filter{.cut = last + gap, .bound = std::max(matrix.bound, 1.05 * (last + gap))};
        const double enough = std::log(20 * residuals.maxCoeff() / tolerance) / filter.logGainPerDegree(last);
        filter.degree = static_cast<int>(
            std::ceil(std::min({enough, greatestLogGain / filter.logGainPerDegree(0), highestDegree})));
        const double before = std::exchange(done, 1 - std::exp(-pass * pass / 30.0));
        applyFilter(matrix, filter, block.rightCols(size - settled / panelWidth * panelWidth),
                    context.step(before, done));

        // Slow progress means that nearly equal eigenvalues reach beyond the block.
        if (pass % passesPerBlockSize == 0) {
            size = blockSize(size + size / 4);
        }
    }
    failToConverge(count);
}

} // namespace edgewise
