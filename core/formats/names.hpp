// Giving numbers to node names.
#pragma once

#include "graph/graph.hpp"

#include <string>
#include <string_view>

namespace edgewise::formats {

/// Numbers names in the order in which they first come. Looking names up is most of the cost of reading a large
/// network, so this is a flat table whose slots hold short names whole and others as 95 bits of a hash: one cache
/// miss for each. Two of a hundred million names share such a hash less than once in 10^12 files.
class NameTable {
public:
    Node number(std::string_view name);
    /// The same for each in turn. It is several times quicker, since their cache misses overlap.
    void numberAll(const std::vector<std::string>& names, std::vector<Node>& numbers);
    [[nodiscard]] bool contains(std::string_view name) const;
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

private:
    struct Slot {
        /// 0 in a free slot.
        std::uint64_t key = 0;
        std::uint32_t moreKey = 0;
        Node node = 0;
    };

    static Slot slotFor(std::string_view name);
    [[nodiscard]] std::size_t home(Slot wanted) const;
    [[nodiscard]] std::size_t find(Slot wanted) const;
    Node number(Slot wanted, std::string_view name);

    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::vector<std::string> names_;
};

/// NumPy and data frames write ids as 7.0 or 7.000e+00. If every name is a whole number or a missing value, spells
/// those as 7, and returns whether there were any.
bool respellWholeNumbers(std::vector<std::string>& names);

/// "1.23457E+11": a long id of which a spreadsheet has kept only the first digits.
bool isRoundedId(std::string_view name);

struct Numbering {
    /// All different: numbers by value, then text by code point.
    std::vector<std::string> names;
    /// For each name given, its place in `names`.
    std::vector<Node> places;
};

Numbering numberedInOrder(std::vector<std::string> names);

} // namespace edgewise::formats
