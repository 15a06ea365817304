#include "formats/typed_names.hpp"

#include "formats/network_file.hpp"
#include "formats/sample.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace edgewise::formats {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view stepMarks = "->,; ";

template <typename Type>
Texts giveNames(std::vector<Type>& types, const TypedInfo::Names& names, const std::string& prefix) {
    Texts numbers;
    for (auto type = types.begin(); type != types.end(); ++type) {
        numbers.push_back(type->name);
        type->name = named(names, numbers.back(), prefix + numbers.back());
        if (std::any_of(types.begin(), type, [&](const Type& other) { return sameId(other.name, type->name); })) {
            type->name += '_' + numbers.back();
        }
    }
    return numbers;
}

/// What is no number stays as it is.
std::string placeFor(const std::string& word, const Texts& numbers, std::string_view kind, const Source& folder) {
    if (!isDigits(word)) {
        return word;
    }
    const auto found = std::ranges::find(numbers, word);
    if (found == numbers.end()) {
        folder.refuse(fmt::format("has no {} {}; its files number them {}", kind, word, shownList(numbers)));
    }
    return std::to_string(found - numbers.begin());
}

} // namespace

std::string named(const TypedInfo::Names& names, const std::string& number, const std::string& otherwise) {
    return names.contains(number) ? names.at(number) : otherwise;
}

TypeNumbers nameTypes(TypedGraph& graph, const TypedInfo& info) {
    TypeNumbers numbers;
    numbers.ofNodes = giveNames(graph.nodeTypes, info.nodeTypes, "type");
    numbers.ofLinks = giveNames(graph.linkTypes, info.linkTypes, "link");
    return numbers;
}

Parameters withPlacesForNumbers(const Settings& options, const TypedGraph& graph, const TypeNumbers& numbers,
                                const Source& folder) {
    Settings settings = Parameters(importOptions(), options).values();
    const auto translate = [&](const char* id, const Texts& own, std::string_view kind) {
        settings[id] = placeFor(std::string(trimmed(settings[id])), own, kind, folder);
    };
    translate("target-link", numbers.ofLinks, "link type");
    translate("label-type", numbers.ofNodes, "node type");

    const std::string paths = std::exchange(settings["meta-paths"], "");
    for (std::size_t start = 0; start < paths.size();) {
        const std::size_t end = std::min(paths.find_first_of(stepMarks, start), paths.size());
        const std::string word = paths.substr(start, end - start);
        const bool isInName = std::ranges::any_of(graph.nodeTypes, [&](const NodeType& type) {
            return std::ranges::count(pieces(type.name, stepMarks), word) > 0;
        });
        settings["meta-paths"] +=
            (isInName ? word : placeFor(word, numbers.ofNodes, "node type", folder)) + paths.substr(end, 1);
        start = end + 1;
    }
    return Parameters(importOptions(), settings);
}

} // namespace edgewise::formats
