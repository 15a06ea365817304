// Implicitly restarted Lanczos from Spectra, or LAPACK where the Krylov space would be much of the whole space.
#include "numerics/eigensolver.hpp"

#include "numerics/matrix.hpp"
#include "support/error.hpp"

#include <Spectra/SymEigsSolver.h>
#include <fmt/core.h>

#include <numeric>

// LAPACK, which OpenBLAS includes. Fortran takes the lengths of its two texts last.
extern "C" void dsyevd_(const char* job, const char* triangle, const int* size, double* matrix, const int* stride,
                        double* values, double* work, const int* workSize, int* integerWork, const int* integerWorkSize,
                        int* status, std::size_t jobLength, std::size_t triangleLength);

namespace edgewise {
namespace {

using Eigen::Index;

constexpr double tolerance = 1e-10;
constexpr Index mostRestarts = 2000;

Index krylovSize(Index count) {
    return std::max(2 * count, count + 40);
}

Eigen::VectorXd merits(const Eigen::VectorXd& values, EigenvalueOrder order) {
    return order == EigenvalueOrder::Largest ? values : values.cwiseAbs();
}

Eigenpairs leading(const Eigenpairs& pairs, Index count, EigenvalueOrder order) {
    return pairs.select(greatestPlaces(merits(pairs.values, order), count));
}

Eigen::MatrixXd entries(const SymmetricOperator& matrix) {
    Eigen::MatrixXd dense(matrix.size, matrix.size);
    for (Index column = 0; column < matrix.size; ++column) {
        const Eigen::VectorXd unit = Eigen::VectorXd::Unit(matrix.size, column);
        matrix.multiply(unit.data(), dense.col(column).data());
    }
    return dense;
}

Eigen::VectorXd randomDirection(Index size, Random& random) {
    Eigen::VectorXd direction(size);
    std::generate(direction.begin(), direction.end(), [&] { return random.uniform(-1, 1); });
    return direction.normalized();
}

/// A few steps of the power method, which come within a small factor of the norm.
double roughNorm(const SymmetricOperator& matrix, Random& random) {
    Eigen::VectorXd x = randomDirection(matrix.size, random);
    Eigen::VectorXd y(matrix.size);
    for (int step = 0; step < 8; ++step) {
        matrix.multiply(x.data(), y.data());
        x = y.normalized();
    }
    return y.norm();
}

/// factor * (M + shift * I), as Spectra wants it.
struct SpectraOperator {
    using Scalar = double;

    const SymmetricOperator& matrix;
    double shift;
    double factor;
    const RunContext& context;
    double expectedProducts;
    mutable double products = 0;

    [[nodiscard]] Index rows() const { return matrix.size; }
    [[nodiscard]] Index cols() const { return matrix.size; }
    void perform_op(const double* x, double* y) const {
        context.progress(1 - std::exp(-++products / expectedProducts));
        matrix.multiply(x, y);
        auto product = Eigen::VectorXd::Map(y, matrix.size);
        product = factor * (product + shift * Eigen::VectorXd::Map(x, matrix.size));
    }
};

Eigenpairs lanczos(const SymmetricOperator& matrix, Index count, EigenvalueOrder order, double norm, Random& random,
                   const RunContext& context, double precision = tolerance) {
    // Spectra searches only the operator's range, so a shift must keep wanted eigenvalues away from zero. It also tells
    // an exhausted Krylov space from rounding noise by a fixed threshold, which suits a norm well below one.
    const bool bySign = order == EigenvalueOrder::Largest;
    SpectraOperator wrapped{.matrix = matrix,
                            .shift = bySign ? 3 * norm : 0,
                            .factor = 0.01 / norm,
                            .context = context,
                            .expectedProducts = static_cast<double>(krylovSize(count))};
    Spectra::SymEigsSolver<SpectraOperator> solver(wrapped, count, krylovSize(count));
    solver.init(randomDirection(matrix.size, random).data());
    try {
        solver.compute(bySign ? Spectra::SortRule::LargestAlge : Spectra::SortRule::LargestMagn, mostRestarts,
                       precision);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::runtime_error&) {
        failToConverge(count);
    }
    if (solver.info() != Spectra::CompInfo::Successful) {
        failToConverge(count);
    }
    return leading({solver.eigenvalues().array() / wrapped.factor - wrapped.shift, solver.eigenvectors()}, count,
                   order);
}

/// The matrix with the known eigenvalues moved to `value`.
SymmetricOperator deflated(const SymmetricOperator& matrix, const Eigenpairs& known, double value) {
    return {matrix.size, [&matrix, &known, value](const double* x, double* y) {
                matrix.multiply(x, y);
                Eigen::VectorXd along = known.vectors.transpose() * Eigen::VectorXd::Map(x, matrix.size);
                along.array() *= value - known.values.array();
                Eigen::VectorXd::Map(y, matrix.size).noalias() += known.vectors * along;
            }};
}

} // namespace

void failToConverge(Index count) {
    throw ComputeError(fmt::format("the search for {} eigenvectors did not converge; try another dimension", count));
}

Eigenpairs allEigenpairs(Eigen::MatrixXd matrix) {
    const Index workNeeded = 1 + 6 * matrix.rows() + 2 * matrix.size();
    if (workNeeded > std::numeric_limits<int>::max()) {
        throw ComputeError("that many eigenvectors of so large a network are out of reach; lower the dimension");
    }
    const int size = static_cast<int>(matrix.rows());
    const int workSize = static_cast<int>(workNeeded);
    const int integerWorkSize = 3 + 5 * size;
    Eigen::VectorXd values(size);
    Eigen::VectorXd work(workSize);
    Eigen::VectorXi integerWork(integerWorkSize);
    int status = 0;
    dsyevd_("V", "L", &size, matrix.data(), &size, values.data(), work.data(), &workSize, integerWork.data(),
            &integerWorkSize, &status, 1, 1);
    if (status != 0) {
        failToConverge(size);
    }
    return {std::move(values), std::move(matrix)};
}

Eigenpairs joined(const Eigenpairs& a, const Eigenpairs& b) {
    const Index count = a.values.size() + b.values.size();
    Eigenpairs both{Eigen::VectorXd(count), Eigen::MatrixXd(a.vectors.rows(), count)};
    both.values << a.values, b.values;
    both.vectors << a.vectors, b.vectors;
    return both;
}

std::vector<Index> greatestPlaces(const Eigen::VectorXd& merits, Index count) {
    std::vector<Index> places(merits.size());
    std::iota(places.begin(), places.end(), 0);
    std::sort(places.begin(), places.end(),
              [&](Index a, Index b) { return merits[a] != merits[b] ? merits[a] > merits[b] : a < b; });
    places.resize(std::min(count, merits.size()));
    return places;
}

Eigenpairs leadingEigenpairs(const SymmetricOperator& matrix, Index count, EigenvalueOrder order,
                             const RunContext& context) {
    keepBlasOnOneThread();
    context.progress(0);
    if (matrix.size <= 3 * krylovSize(count)) {
        return leading(allEigenpairs(entries(matrix)), count, order);
    }
    Random random(Key{}.with("Lanczos start"));
    const double norm = roughNorm(matrix, random);
    if (norm == 0) {
        return {Eigen::VectorXd::Zero(count), Eigen::MatrixXd::Identity(matrix.size, count)};
    }
    Eigenpairs found = lanczos(matrix, count, order, norm, random, context.step(0, 0.8));

    // A Krylov space holds one direction of each eigenspace, so copies of a repeated eigenvalue may be missing. Search
    // outside what was found, from a new start, until nothing there is better than the last one kept.
    RunContext search = context.step(0.8, 1);
    for (Index wanted = 1;; wanted = std::min(4 * wanted, count), search = context.step(1, 1)) {
        const double last = merits(found.values, order)[count - 1];
        const SymmetricOperator rest = deflated(matrix, found, order == EigenvalueOrder::Largest ? last - norm : 0);
        const double margin = 100 * tolerance * norm;
        // What is left is often a crowd, slow to tell apart. Three digits show whether all of it is far behind.
        if (order == EigenvalueOrder::LargestMagnitude &&
            (roughNorm(rest, random) < margin ||
             std::abs(lanczos(rest, 1, order, norm, random, search.step(0, 0.5), 1e-3).values[0]) < 0.9 * last)) {
            return found;
        }
        const Eigenpairs more = lanczos(rest, wanted, order, norm, random, search.step(0.5, 1));
        const Index better = (merits(more.values, order).array() > last + margin).count();
        if (better == 0) {
            return found;
        }
        found = leading(joined(found, leading(more, better, order)), count, order);
    }
}

} // namespace edgewise
