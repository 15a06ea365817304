// Rows of floats laid out for the vector kernels.
#pragma once

#include "numerics/matrix.hpp"
#include "support/random.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace edgewise {

/// Starts as zeros. Each row begins on a cache line and is padded with zeros to a whole number of lines.
class VectorTable {
public:
    static constexpr std::size_t floatsPerLine = 16;

    VectorTable(std::size_t rows, std::size_t dimension);

    /// The floats in a row, padding included.
    [[nodiscard]] std::size_t width() const { return linesPerRow_ * floatsPerLine; }
    [[nodiscard]] float* row(std::size_t index) { return reinterpret_cast<float*>(lines_.data()) + index * width(); }
    [[nodiscard]] const float* row(std::size_t index) const {
        return reinterpret_cast<const float*>(lines_.data()) + index * width();
    }

    /// Draws every entry from an interval of this length around 0.
    void fillUniformly(double length, Random& random) {
        for (std::size_t index = 0; index < rows_; ++index) {
            std::generate_n(row(index), dimension_,
                            [&] { return static_cast<float>(random.uniform(-0.5, 0.5) * length); });
        }
    }

    /// A view without the padding.
    [[nodiscard]] Eigen::Map<Matrix, 0, Eigen::OuterStride<>> matrix() {
        return {row(0), static_cast<Eigen::Index>(rows_), static_cast<Eigen::Index>(dimension_),
                Eigen::OuterStride<>(static_cast<Eigen::Index>(width()))};
    }

private:
    struct alignas(floatsPerLine * sizeof(float)) Line {
        std::array<float, floatsPerLine> values;
    };

    std::size_t rows_;
    std::size_t dimension_;
    std::size_t linesPerRow_;
    std::vector<Line> lines_;
};

/// Starts to bring a row into the cache. GCC would take a function that only prefetches to have no effect.
[[gnu::always_inline]] inline void prefetchRow(const float* row, std::size_t width) {
    for (std::size_t i = 0; i < width; i += VectorTable::floatsPerLine) {
        __builtin_prefetch(row + i);
    }
}

} // namespace edgewise
