#include "support/sorting.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <vector>

namespace edgewise {
namespace {

/// Turns the bits of a double into an integer that falls as the double rises, and back.
std::uint64_t flipped(std::uint64_t bits) {
    return bits >> 63 == 0 ? ~bits & ~std::uint64_t{0} >> 1 : bits;
}

} // namespace

// Highway 1.0 takes doubles within 2e-16 of the least for equal to it, and loses infinities. Its integers are exact.
void sortDescending(std::span<double> numbers) {
    std::vector<std::uint64_t> words(numbers.size());
    std::ranges::transform(numbers, words.begin(),
                           [](double number) { return flipped(std::bit_cast<std::uint64_t>(number)); });
    sortAscending(words);
    std::ranges::transform(words, numbers.begin(),
                           [](std::uint64_t word) { return std::bit_cast<double>(flipped(word)); });
}

void sortAscending(std::span<std::uint64_t> numbers) {
    hwy::Sorter()(numbers.data(), numbers.size(), hwy::SortAscending());
}

} // namespace edgewise
