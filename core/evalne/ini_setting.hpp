// How EvalNE spells the values of its settings.
#pragma once

#include "experiment/options.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {

inline std::string upperCased(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    return text;
}

/// One key's value, in the forms that EvalNE reads.
struct IniSetting {
    std::string key;
    std::string text;

    [[nodiscard]] bool isBlank() const { return trimmed(text).empty() || lowerCased(text) == "none"; }
    [[nodiscard]] bool flag() const { return truth(text); }

    /// A blank between quotes is a word.
    [[nodiscard]] Values words() const {
        Values all;
        for (std::string_view rest = isBlank() ? std::string_view() : trimmed(text); !rest.empty();) {
            const bool quotedBlank = rest.starts_with("' '") || rest.starts_with("'\t'");
            const std::size_t end = quotedBlank ? 3 : std::min(rest.find_first_of(" \t\n"), rest.size());
            all.emplace_back(rest.substr(0, end));
            rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n", end), rest.size()));
        }
        return all;
    }

    /// Empty lines keep their places.
    [[nodiscard]] Values lines() const {
        Values all;
        for (std::size_t from = 0; !isBlank() && from <= text.size(); from += all.back().size() + 1) {
            all.push_back(text.substr(from, text.find('\n', from) - from));
        }
        return all;
    }

    [[nodiscard]] std::string shown() const {
        const std::string value = joined(pieces(text, "\n"), " / ");
        return printable(upperCased(key) + (value.empty() || value.size() > 60 ? "" : " = " + value));
    }

    static bool truth(const std::string& word) {
        return checkedValue({.type = ParameterType::Flag}, word, "it") == "true";
    }
};

/// Our name for one of EvalNE's; an InputError if there is none.
inline std::string translated(const std::string& name, const Settings& names) {
    Values known;
    for (const auto& [theirs, ours] : names) {
        if (theirs == name) {
            return ours;
        }
        known.push_back(theirs);
    }
    throw InputError(fmt::format("'{}' is not supported; choose from '{}'", name, joined(known, "', '")));
}

inline std::string unquoted(const std::string& word) {
    const std::size_t first = std::min(word.find_first_not_of('\''), word.size());
    return word.substr(first, word.find_last_not_of('\'') + 1 - first);
}

inline std::string separatorNamed(const std::string& word) {
    const std::string mark = unquoted(word);
    return translated(mark == "\t" ? "\\t" : mark,
                      {{" ", "space"}, {"\\s", "space"}, {"\\t", "tab"}, {",", "comma"}, {";", "semicolon"}});
}

} // namespace edgewise
