#include "learning/boosted_trees.hpp"

#include "numerics/parallel.hpp"
#include "support/error.hpp"

#include <fmt/core.h>
#include <xgboost/c_api.h>

#include <cmath>

namespace edgewise {
namespace {

using Handle = std::unique_ptr<void, int (*)(void*)>;

void check(int status) {
    if (status != 0) {
        const std::string_view message = XGBGetLastError();
        throw ComputeError(fmt::format("XGBoost failed: {}", message.substr(0, message.find('\n'))));
    }
}

Handle tableOf(const float* values, std::size_t rows, Eigen::Index columns) {
    DMatrixHandle table = nullptr;
    check(XGDMatrixCreateFromMat_omp(values, rows, static_cast<bst_ulong>(columns), NAN, &table, 1));
    return {table, XGDMatrixFree};
}

} // namespace

BoostedTrees::BoostedTrees(const Matrix& features, std::span<const float> labels, BoostingSettings settings,
                           const RunContext& context, std::span<const float> weights, std::span<const float> offsets)
    : booster_(nullptr, XGBoosterFree), columns_(features.cols()) {
    const Handle table = tableOf(features.data(), labels.size(), columns_);
    DMatrixHandle rawTable = table.get();
    for (const auto& [name, values] : {std::pair{"label", labels}, {"weight", weights}, {"base_margin", offsets}}) {
        if (!values.empty()) {
            check(XGDMatrixSetFloatInfo(rawTable, name, values.data(), values.size()));
        }
    }
    BoosterHandle booster = nullptr;
    check(XGBoosterCreate(&rawTable, 1, &booster));
    booster_.reset(booster);

    const auto set = [&](const char* name, const auto& value) {
        check(XGBoosterSetParam(booster, name, fmt::format("{}", value).c_str()));
    };
    set("objective", "binary:logistic");
    set("tree_method", "hist");
    // XGBoost sums its histograms per thread, so more threads could give other trees.
    set("nthread", 1);
    set("verbosity", 0);
    set("seed", context.random("trees").below(1U << 30));
    set("max_depth", settings.depth);
    set("eta", settings.rate);
    set("colsample_bytree", 0.4);
    set("min_child_weight", settings.leastInLeaf);
    set("lambda", settings.ridge);
    set("max_bin", 128);
    for (int tree = 0; tree < settings.trees; ++tree) {
        context.progress(static_cast<double>(tree) / settings.trees);
        check(XGBoosterUpdateOneIter(booster, tree, rawTable));
    }
}

std::vector<double> BoostedTrees::margins(const Matrix& features, const RunContext& context) const {
    std::vector<double> all(features.rows());
    const auto predict = [&](Chunk chunk) {
        const Handle table =
            tableOf(&features(static_cast<Eigen::Index>(chunk.first), 0), chunk.last - chunk.first, columns_);
        const bst_ulong* shape = nullptr;
        bst_ulong dimensions = 0;
        const float* values = nullptr;
        check(XGBoosterPredictFromDMatrix(
            booster_.get(), table.get(),
            R"({"type": 1, "training": false, "iteration_begin": 0, "iteration_end": 0, "strict_shape": false})",
            &shape, &dimensions, &values));
        std::copy_n(values, chunk.last - chunk.first, &all[chunk.first]);
    };
    forEachChunk({.items = all.size(), .chunkSize = 8192, .threads = context.threads()}, context,
                 [&] { return predict; });
    return all;
}

std::vector<double> BoostedTrees::gains() const {
    bst_ulong count = 0;
    const char** names = nullptr;
    bst_ulong dimensions = 0;
    const bst_ulong* shape = nullptr;
    const float* gains = nullptr;
    check(XGBoosterFeatureScore(booster_.get(), R"({"importance_type": "total_gain"})", &count, &names, &dimensions,
                                &shape, &gains));
    std::vector<double> byColumn(columns_);
    for (bst_ulong i = 0; i < count; ++i) {
        // Only the columns that some split uses are listed, as "f0", "f1" and so on.
        byColumn.at(std::stoul(names[i] + 1)) = gains[i];
    }
    return byColumn;
}

} // namespace edgewise
