#include "numerics/vector_table.hpp"

#include <sys/mman.h>

#include <memory>

namespace edgewise {

VectorTable::VectorTable(std::size_t rows, std::size_t dimension)
    : rows_(rows), dimension_(dimension), linesPerRow_((dimension + floatsPerLine - 1) / floatsPerLine) {
    // Rows are visited at random, and with small pages most visits to a large table would first miss its address.
    constexpr std::size_t hugePage = std::size_t{1} << 21;
    lines_.reserve(rows * linesPerRow_);
    void* start = lines_.data();
    std::size_t bytes = lines_.capacity() * sizeof(Line);
    if (std::align(hugePage, hugePage, start, bytes) != nullptr) {
        madvise(start, bytes / hugePage * hugePage, MADV_HUGEPAGE); // only advice, so failure is harmless
    }
    lines_.resize(rows * linesPerRow_);
}

} // namespace edgewise
