// What a classifier learns from.
#pragma once

#include "numerics/matrix.hpp"

#include <functional>
#include <span>

namespace edgewise {

/// Finite, unscaled features. The first `edgeCount` rows are edges and the rest non-edges; both kinds are present.
struct Examples {
    Matrix features;
    Eigen::Index edgeCount = 0;
};

/// Examples whose features are made when they are asked for, so that those of millions of pairs need not be held at
/// once.
class ExampleSource {
public:
    /// Gives the same features whenever it is asked for a row, and may be called from several threads.
    using MakeRows = std::function<Matrix(std::span<const Eigen::Index> rows)>;

    ExampleSource(Eigen::Index rows, Eigen::Index edgeCount, MakeRows make);
    /// Refers to the examples, which must outlive it.
    ExampleSource(const Examples& examples); // NOLINT(google-explicit-constructor): a view, as a span is of a vector

    [[nodiscard]] Eigen::Index rows() const { return rows_; }
    [[nodiscard]] Eigen::Index columns() const { return columns_; }
    [[nodiscard]] Eigen::Index edgeCount() const { return edgeCount_; }

    [[nodiscard]] Matrix features(std::span<const Eigen::Index> rows) const { return make_(rows); }
    [[nodiscard]] Matrix features(Eigen::Index first, Eigen::Index count) const;
    /// For a classifier that cannot do with less.
    [[nodiscard]] Examples all() const { return {features(0, rows_), edgeCount_}; }

private:
    Eigen::Index rows_;
    Eigen::Index edgeCount_;
    MakeRows make_;
    Eigen::Index columns_;
};

} // namespace edgewise
