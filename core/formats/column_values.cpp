#include "formats/column_values.hpp"

#include <algorithm>

namespace edgewise::formats {

NameSet namesIn(SampleRows rows, std::size_t column) {
    NameSet names;
    for (const SampleRow& row : rows) {
        names.insert(row.field(column));
    }
    names.erase("");
    return names;
}

std::size_t countCommon(const NameSet& a, const NameSet& b) {
    return std::ranges::count_if(a, [&](std::string_view name) { return b.contains(name); });
}

bool allDiffer(SampleRows rows, std::size_t column) {
    return namesIn(rows, column).size() == rows.size();
}

bool sharesNames(SampleRows rows, std::size_t a, std::size_t b) {
    return countCommon(namesIn(rows, a), namesIn(rows, b)) > 0;
}

bool lookLikeEnds(SampleRows rows, std::size_t a, std::size_t b) {
    const NameSet first = namesIn(rows, a);
    const NameSet second = namesIn(rows, b);
    return countCommon(first, second) > 0 && 4 * second.size() > first.size();
}

bool formOnePool(SampleRows rows, std::size_t a, std::size_t b) {
    const NameSet first = namesIn(rows, a);
    const NameSet second = namesIn(rows, b);
    const std::size_t common = countCommon(first, second);
    const auto equal = std::ranges::count_if(rows, [&](const SampleRow& row) { return row.field(a) == row.field(b); });
    return common >= 5 && 2 * common >= first.size() + second.size() - common && 2 * equal < std::ssize(rows);
}

} // namespace edgewise::formats
