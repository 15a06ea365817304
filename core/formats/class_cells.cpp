#include "formats/class_cells.hpp"

#include "formats/sample.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <set>

namespace edgewise::formats {
namespace {

using Texts = std::vector<std::string>;

/// As a data frame writes a list.
Texts listItems(std::string_view cell) {
    Texts items;
    std::string_view rest = trimmed(cell.substr(1, cell.size() - 2));
    while (!rest.empty()) {
        const bool opens = rest[0] == '\'' || rest[0] == '"';
        const std::size_t closing = opens ? rest.find(rest[0], 1) : std::string_view::npos;
        const bool quoted = closing != std::string_view::npos;
        const std::size_t end = quoted ? closing + 1 : std::min(rest.find_first_of(", "), rest.size());
        items.emplace_back(quoted ? rest.substr(1, closing - 1) : rest.substr(0, end));
        rest.remove_prefix(std::min(rest.find_first_not_of(", ", end), rest.size()));
    }
    return items;
}

Texts classesIn(std::string_view cell, bool atEveryComma) {
    const bool isList = cell.starts_with('[') && cell.ends_with(']') &&
                        cell.find_first_of("'\"]0123456789") == cell.find_first_not_of("[ ");
    Texts classes = isList ? listItems(cell) : Texts();
    for (const std::string& part : isList ? Texts() : pieces(cell, ";|")) {
        const Texts items = pieces(part, ",");
        const bool several =
            atEveryComma || part.find(", ") == std::string::npos || std::ranges::all_of(items, isNumber);
        std::ranges::copy(several ? items : Texts{part}, std::back_inserter(classes));
    }
    std::ranges::transform(classes, classes.begin(), normalizedName);
    std::erase_if(classes, [](const std::string& name) { return name.empty() || meansMissing(name); });
    return classes;
}

std::size_t classCount(const std::set<std::string_view>& cells, bool atEveryComma) {
    std::set<std::string> classes;
    for (const std::string_view cell : cells) {
        std::ranges::move(classesIn(cell, atEveryComma), std::inserter(classes, classes.end()));
    }
    return classes.size();
}

} // namespace

std::vector<Texts> classesInCells(const Texts& cells) {
    const std::set<std::string_view> distinct(cells.begin(), cells.end());
    const bool atEveryComma = classCount(distinct, true) <= classCount(distinct, false);
    std::vector<Texts> classes(cells.size());
    std::ranges::transform(cells, classes.begin(),
                           [&](const std::string& cell) { return classesIn(cell, atEveryComma); });
    return classes;
}

} // namespace edgewise::formats
