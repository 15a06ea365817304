#include "learning/logistic_regression.hpp"

#include "learning/logistic_solver.hpp"
#include "metrics/measures.hpp"
#include "numerics/parallel.hpp"
#include "support/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace edgewise {
namespace {

constexpr int usualFolds = 5;
static_assert(usualFolds <= modelsPerPass);
constexpr int cCount = 10;
constexpr double foldTolerance = 3e-5;
constexpr double finalTolerance = 1e-6;

void forEachFold(std::size_t folds, const RunContext& context, const std::function<void(std::size_t)>& work) {
    forEachChunk({.items = folds, .threads = std::min(context.threads(), static_cast<int>(folds))}, context,
                 [&] { return [&](Chunk chunk) { work(chunk.first); }; });
}

/// Each solver moves along its values of C at its own pace, so every pass serves all that have work left.
void solveTogether(const LogisticLoss& loss, std::span<LogisticSolver> solvers, const RunContext& context) {
    while (true) {
        std::vector<LogisticSolver*> active;
        std::vector<LossAtPoint*> trials;
        double done = 0;
        for (LogisticSolver& solver : solvers) {
            done += solver.progress() / static_cast<double>(solvers.size());
            if (!solver.finished()) {
                active.push_back(&solver);
                trials.push_back(&solver.trial());
            }
        }
        context.progress(done);
        if (active.empty()) {
            break;
        }
        loss.evaluate(trials);
        forEachFold(active.size(), context.step(done, done), [&](std::size_t i) { active[i]->advance(); });
    }
    for (const LogisticSolver& solver : solvers) {
        if (!solver.solutions().back().allFinite()) {
            throw ComputeError("logistic regression overflowed: the features are too large for single precision");
        }
    }
    if (!std::all_of(solvers.begin(), solvers.end(), [](const LogisticSolver& solver) { return solver.converged(); })) {
        context.note("Logistic regression reached its limit on steps before it had fully converged.");
    }
}

LinearModel fitAllRows(const LogisticLoss& loss, double c, Eigen::VectorXd start, const RunContext& context) {
    LogisticSolver solver(loss, noFold, {c}, std::move(start), finalTolerance);
    solveTogether(loss, {&solver, 1}, context);
    return loss.model(solver.solutions().front());
}

/// The margins come from the original features in double precision and leave out the intercept, so that rounding makes
/// no ties.
std::vector<double> heldOutAucs(const ExampleSource& examples, int fold, int folds, const LogisticSolver& solver) {
    constexpr Eigen::Index batchRows = 64;
    const std::vector<Eigen::VectorXd>& solutions = solver.solutions();
    std::vector<Scores> margins(solutions.size());
    const auto addMargins = [&](RowRange kind, std::vector<double> Scores::* list) {
        const RowRange rows = block(kind, fold, folds);
        for (Scores& ofC : margins) {
            (ofC.*list).resize(rows.size());
        }
        for (Eigen::Index done = 0; done < rows.size(); done += batchRows) {
            const Matrix features = examples.features(rows.first + done, std::min(batchRows, rows.size() - done));
            for (std::size_t i = 0; i < solutions.size(); ++i) {
                rowProducts(features.data(), {solutions[i].data() + 1, static_cast<std::size_t>(features.cols())},
                            std::span(margins[i].*list).subspan(done, features.rows()));
            }
        }
    };
    addMargins({0, examples.edgeCount()}, &Scores::edges);
    addMargins({examples.edgeCount(), examples.rows()}, &Scores::nonEdges);
    std::vector<double> aucs(margins.size());
    std::ranges::transform(margins, aucs.begin(), [](const Scores& ofC) { return areaUnderRoc(ofC); });
    return aucs;
}

LinearModel fitNarrow(const ExampleSource& examples, const std::function<LinearModel(const ExampleSource&)>& fit) {
    keepBlasOnOneThread();
    return isWide(examples.rows(), examples.columns()) ? fitInRowSpan(examples.all(), fit) : fit(examples);
}

/// Fills in the mean AUCs and the chosen C.
LinearModel chooseAndRefit(const ExampleSource& examples, int folds, CrossValidatedLogistic& result,
                           const RunContext& context) {
    const LogisticLoss loss(examples, folds, context.threads());
    std::vector<LogisticSolver> solvers;
    solvers.reserve(folds);
    for (int fold = 0; fold < folds; ++fold) {
        solvers.emplace_back(loss, fold, result.cs, loss.interceptOnly(), foldTolerance);
    }
    solveTogether(loss, solvers, context.step(0, 0.85));

    std::vector<std::vector<double>> aucs(folds);
    forEachFold(folds, context.step(0.85, 0.92), [&](std::size_t fold) {
        aucs[fold] = heldOutAucs(examples, static_cast<int>(fold), folds, solvers[fold]);
    });
    result.meanAucs.resize(cCount);
    std::size_t best = 0;
    for (std::size_t i = 0; i < cCount; ++i) {
        for (const std::vector<double>& ofFold : aucs) {
            result.meanAucs[i] += ofFold[i] / folds;
        }
        // Equal means can differ in their last bits when their terms differ.
        best = result.meanAucs[i] > result.meanAucs[best] + 1e-14 ? i : best;
    }
    result.chosenC = result.cs[best];

    Eigen::VectorXd start = Eigen::VectorXd::Zero(loss.coefficientCount());
    for (const LogisticSolver& solver : solvers) {
        start += solver.solutions()[best] / folds;
    }
    return fitAllRows(loss, result.chosenC, std::move(start), context.step(0.92, 1));
}

} // namespace

LinearModel fitLogistic(const ExampleSource& examples, double c, const RunContext& context) {
    return fitNarrow(examples, [&](const ExampleSource& narrow) {
        const LogisticLoss loss(narrow, 1, context.threads());
        return fitAllRows(loss, c, loss.interceptOnly(), context);
    });
}

CrossValidatedLogistic crossValidateLogistic(const ExampleSource& examples, const RunContext& context) {
    CrossValidatedLogistic result;
    for (int i = 0; i < cCount; ++i) {
        result.cs.push_back(std::pow(10.0, -4 + 8.0 * i / (cCount - 1)));
    }
    const Eigen::Index fewest = std::min(examples.edgeCount(), examples.rows() - examples.edgeCount());
    const int folds = static_cast<int>(std::min<Eigen::Index>(usualFolds, fewest));
    const std::string_view scarce = fewest == examples.edgeCount() ? "edge" : "non-edge";
    if (folds < 2) {
        context.note(fmt::format("One training {} is too few to cross-validate, so C is 1.", scarce));
        result.model = fitLogistic(examples, result.chosenC, context);
        return result;
    }
    if (folds < usualFolds) {
        context.note(fmt::format("Cross-validation used {0} folds, not {1}: there are only {0} training {2}s.", folds,
                                 usualFolds, scarce));
    }

    result.model = fitNarrow(
        examples, [&](const ExampleSource& narrow) { return chooseAndRefit(narrow, folds, result, context); });
    return result;
}

} // namespace edgewise
