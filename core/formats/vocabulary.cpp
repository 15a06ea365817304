#include "formats/vocabulary.hpp"

#include "support/text.hpp"

#include <algorithm>

namespace edgewise::formats {
namespace {

// Each list has a space on both sides of every word.
constexpr std::string_view sourceWords = " source src from sender origin head subject start parent ego citing follower "
                                         "caller quelle von origen fuente ";
constexpr std::string_view targetWords = " target tgt trg dst dest destination to receiver recipient tail object end "
                                         "child alter cited followee followed callee ziel nach destino cible ";
constexpr std::string_view nodeWords =
    " node vertex name user item person friend author paper protein gene actor movie "
    "interactor character member student entity airport city page account word "
    "product customer drug disease species neighbour neighbor knoten ";
constexpr std::string_view timeWords = " time timestamp date datetime ts t year epoch unixtime created createdat when "
                                       "datum zeit fecha ";
constexpr std::string_view weightWords = " weight weights w value score combinedscore count strength rating distance "
                                         "cost amount frequency freq sign gewicht peso poids ";
constexpr std::string_view indexWords = " id index idx edge edgeid row rowid no nr key unnamed0 ";
constexpr std::string_view attributeWords =
    " type label kind relation interaction directed note notes comment day week month ";

bool among(std::string_view word, std::string_view list) {
    return !word.empty() && list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

std::string bareWord(std::string_view text) {
    std::string word = lowerCased(text);
    std::erase_if(word, [](char c) { return (c & 0x80) == 0 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return word;
}

/// "fromnodeid" and "nodefrom" give "from".
std::string_view withoutNodeWords(std::string_view word) {
    for (const std::string_view filler : {"id", "name", "node", "vertex", "user"}) {
        if (word.size() > filler.size() && word.ends_with(filler)) {
            word.remove_suffix(filler.size());
        } else if (word.size() > filler.size() + 1 && word.starts_with(filler)) {
            word.remove_prefix(filler.size());
        }
    }
    return word;
}

} // namespace

Role roleOfHeading(std::string_view heading) {
    const std::string word = bareWord(heading.substr(0, heading.find_first_of("([", 1))); // without a unit
    if (word.empty() || among(word, indexWords)) {
        return Role::Index;
    }
    const std::string_view stem = withoutNodeWords(word);
    for (const auto& [role, list] : {std::pair{Role::Source, sourceWords},
                                     {Role::Target, targetWords},
                                     {Role::Nodes, nodeWords},
                                     {Role::Time, timeWords},
                                     {Role::Weight, weightWords},
                                     {Role::Attribute, attributeWords}}) {
        if (among(word, list) || among(stem, list)) {
            return role;
        }
    }
    for (const std::string_view numbered : {std::string_view(word), stem}) {
        const std::string_view noun = numbered.substr(0, numbered.size() - 1);
        if (noun == "id" || among(noun, nodeWords) || among(withoutNodeWords(noun), nodeWords)) {
            if (numbered.ends_with('1') || numbered.ends_with('a')) {
                return Role::Source;
            }
            if (numbered.ends_with('2') || numbered.ends_with('b')) {
                return Role::Target;
            }
        }
    }
    return word.find("timestamp") != std::string::npos ? Role::Time : Role::Unknown;
}

const std::vector<std::string>& classWords() {
    static const std::vector<std::string> words{"community",
                                                "group",
                                                "class",
                                                "classes",
                                                "club",
                                                "gt",
                                                "category",
                                                "cluster",
                                                "partition",
                                                "modularity_class",
                                                "modularity class",
                                                "value",
                                                "type"};
    return words;
}

bool meansMissing(std::string_view value) {
    return value.size() < 8 && among(lowerCased(value), " na n/a #n/a nan null none #ref! #value! #name? #div/0! ? - ");
}

bool meansTotal(std::string_view value) {
    return value.size() < 16 && among(bareWord(value), " total totals subtotal grandtotal sum summe gesamt ");
}

} // namespace edgewise::formats
