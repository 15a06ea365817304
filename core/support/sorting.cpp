#include "support/sorting.hpp"

#include <hwy/contrib/sort/vqsort.h>

namespace edgewise {

void sortDescending(std::span<double> numbers) {
    hwy::Sorter()(numbers.data(), numbers.size(), hwy::SortDescending());
}

void sortAscending(std::span<std::uint64_t> numbers) {
    hwy::Sorter()(numbers.data(), numbers.size(), hwy::SortAscending());
}

} // namespace edgewise
