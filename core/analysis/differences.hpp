// Paired comparisons of methods on the splits that they share.
#pragma once

#include "analysis/grid.hpp"
#include "analysis/pivot.hpp"
#include "analysis/significance.hpp"

namespace edgewise {

struct Difference {
    /// Over the shared splits. Nothing if there are none.
    std::optional<double> mean;
    std::size_t splits = 0;
    std::optional<PairedTest> test;
    /// Why there is no test, as a clause: "one repeat is too few for a test".
    std::string objection;

    [[nodiscard]] bool isSignificant() const { return test && test->p < significanceLevel; }
};

/// The first cell less the second.
Difference differenceOf(const ResultTable& table, const Cell& first, const Cell& second, const Quantity& quantity);

/// The row that the others of this column are tested against: the best of those that the view's reference names.
std::optional<std::size_t> referenceRow(const Pivot& pivot, std::size_t column, std::size_t panel);

/// "+0.0123", with as many decimals as the quantity's differences need.
std::string signedText(const Quantity& quantity, double difference);
/// "+0.0123 (95% interval +0.0040 to +0.0206; p = 0.021; 5 splits)", or the mean with the objection.
std::string differenceText(const Difference& difference, const Quantity& quantity);

/// A line for each row but the reference, in each column.
Grid differencesGrid(const Pivot& pivot);

} // namespace edgewise
