#include "formats/names.hpp"

#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <xxhash.h>

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace edgewise::formats {

/// Up to seven bytes behind a leading 1, or else a hash with the top bit set.
NameTable::Slot NameTable::slotFor(std::string_view name) {
    if (name.size() > 7) {
        const XXH128_hash_t hash = XXH3_128bits(name.data(), name.size());
        return {.key = hash.low64 | std::uint64_t{1} << 63, .moreKey = static_cast<std::uint32_t>(hash.high64)};
    }
    std::uint64_t key = 1;
    for (const char byte : name) {
        key = key << 8 | static_cast<unsigned char>(byte);
    }
    return {.key = key};
}

std::size_t NameTable::home(Slot wanted) const {
    return (wanted.key ^ wanted.key >> 29) * 0x9e3779b97f4a7c15 >>
           (64 - std::countr_zero(slots_.size())); // Fibonacci hashing
}

std::size_t NameTable::find(Slot wanted) const {
    for (std::size_t place = home(wanted);; place = (place + 1) & (slots_.size() - 1)) {
        const Slot& slot = slots_[place];
        if (slot.key == 0 || (slot.key == wanted.key && slot.moreKey == wanted.moreKey)) {
            return place;
        }
    }
}

Node NameTable::number(Slot wanted, std::string_view name) {
    Slot& slot = slots_[find(wanted)];
    if (slot.key != 0) {
        return slot.node;
    }
    wanted.node = static_cast<Node>(names_.size());
    slot = wanted;
    names_.emplace_back(name);
    if (2 * names_.size() > slots_.size()) {
        for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (old.key != 0) {
                slots_[find(old)] = old;
            }
        }
    }
    return wanted.node;
}

Node NameTable::number(std::string_view name) {
    return number(slotFor(name), name);
}

void NameTable::numberAll(const std::vector<std::string>& names, std::vector<Node>& numbers) {
    std::vector<Slot> wanted(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        wanted[i] = slotFor(names[i]);
        __builtin_prefetch(&slots_[home(wanted[i])]);
    }
    numbers.resize(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        numbers[i] = number(wanted[i], names[i]);
    }
}

bool NameTable::contains(std::string_view name) const {
    return slots_[find(slotFor(name))].key != 0;
}

bool respellWholeNumbers(std::vector<std::string>& names) {
    // The + is that of an exponent, as in 7E+00.
    const auto isFloat = [](const std::string& name) {
        return name.find_first_of(".+", 1) != std::string::npos || name.ends_with(",0");
    };
    const auto valueOf = [](std::string_view name) {
        return parseReal(name.substr(0, name.size() - (name.ends_with(",0") ? 2 : 0)));
    };
    const auto isWhole = [&](const std::string& name) {
        const auto number = valueOf(name);
        return number ? *number == std::floor(*number) && std::abs(*number) < 0x1p53 : meansMissing(name);
    };
    if (std::none_of(names.begin(), names.end(), isFloat) || !std::all_of(names.begin(), names.end(), isWhole)) {
        return false;
    }
    for (std::string& name : names) {
        if (const auto number = isFloat(name) ? valueOf(name) : std::nullopt) {
            name = std::to_string(static_cast<std::int64_t>(*number));
        }
    }
    return true;
}

bool isRoundedId(std::string_view name) {
    // With fewer decimals it may be exact, as when R writes 1.5e+11.
    const std::size_t mark = name.size() < 10 ? 0 : name.size() - 4;
    if (mark == 0 || (name[mark] != 'E' && name[mark] != 'e') || name[mark + 1] != '+' ||
        (name[1] != '.' && name[1] != ',') ||
        name.substr(2, mark - 2).find_first_not_of("0123456789") != std::string_view::npos) {
        return false;
    }
    const std::int64_t exponent = parseInteger(name.substr(mark + 2)).value_or(0);
    return exponent >= 11 && static_cast<std::int64_t>(mark - 2) < exponent;
}

Numbering numberedInOrder(std::vector<std::string> names) {
    struct Rank {
        double value = 0;
        /// Orders whole numbers that are too long for a double to tell apart.
        std::size_t digits = 0;
        std::string_view text;
        Node given = 0;

        auto operator<=>(const Rank&) const = default;
    };
    std::vector<Rank> ranks;
    ranks.reserve(names.size());
    for (const std::string& name : names) {
        const auto value = parseReal(name);
        ranks.push_back({.value = value.value_or(std::numeric_limits<double>::infinity()),
                         .digits = value ? name.size() : 0,
                         .text = name,
                         .given = static_cast<Node>(ranks.size())});
    }
    std::sort(ranks.begin(), ranks.end());

    Numbering numbering{.places = std::vector<Node>(names.size())};
    for (const Rank& rank : ranks) {
        if (numbering.names.empty() || numbering.names.back() != rank.text) {
            numbering.names.push_back(std::move(names[rank.given]));
        }
        numbering.places[rank.given] = static_cast<Node>(numbering.names.size() - 1);
    }
    return numbering;
}

} // namespace edgewise::formats
