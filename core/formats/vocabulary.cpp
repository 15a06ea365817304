#include "formats/vocabulary.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <array>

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
    "product customer drug disease species neighbour neighbor knoten course teacher plant pollinator film book "
    "artist song employee friends neighbours neighbors contacts ";
/// Beside any other node, these are of its kind.
constexpr std::string_view peerWords = " friend neighbour neighbor partner contact peer coauthor collaborator opponent "
                                       "other interactor node vertex ";
constexpr std::string_view relativeWords = " friend neighbour neighbor partner contact peer coauthor collaborator "
                                           "opponent parent manager boss supervisor nominee nomination choice alter ";
constexpr std::string_view timeWords = " time timestamp date datetime ts t year epoch unixtime created createdat when "
                                       "datum zeit fecha ";
constexpr std::string_view weightWords = " weight weights w value score combinedscore count strength rating distance "
                                         "cost amount frequency freq sign gewicht peso poids ";
constexpr std::string_view indexWords = " id index idx edge edgeid row rowid no nr key unnamed0 unnamed01 unnamed02 ";
constexpr std::string_view attributeWords =
    " type label kind relation interaction directed note notes comment day week month ";

constexpr std::string_view propertyWords =
    " lat latitude lon lng long longitude x y z hour minute age sex gender class "
    "category degree size grade pos position port at ";
/// Opposites, as "first/second".
constexpr std::string_view namedEnds = " home/away departure/arrival dep/arr pickup/dropoff pu/do winner/loser ";
constexpr std::string_view oppositeWords =
    " source/target source/destination source/dest src/dst src/dest src/tgt src/trg from/to sender/receiver "
    "sender/recipient origin/destination origin/dest head/tail subject/object start/end parent/child ego/alter "
    "citing/cited follower/followee follower/followed caller/callee quelle/ziel von/nach origen/destino source/cible "
    "row/col row/column ";
constexpr std::string_view numberedEnds = " 1/2 a/b i/j u/v one/two first/second left/right ";

bool among(std::string_view word, std::string_view list) {
    for (std::size_t at = word.empty() ? std::string_view::npos : list.find(word, 1); at != std::string_view::npos;
         at = list.find(word, at + 1)) {
        if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) {
            return true;
        }
    }
    return false;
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

/// In lower case. "startStationID2" has four.
std::vector<std::string> wordsOf(std::string_view heading) {
    const auto upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    const auto lower = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
    const auto digit = [](char c) { return c >= '0' && c <= '9'; };
    std::string spaced;
    for (std::size_t i = 0; i < heading.size(); ++i) {
        const char c = heading[i];
        const char before = i > 0 ? heading[i - 1] : ' ';
        const bool lowerFollows = i + 1 < heading.size() && lower(heading[i + 1]);
        if (digit(c) != digit(before) || (upper(c) && (lower(before) || lowerFollows))) {
            spaced += ' ';
        }
        spaced += upper(c) || lower(c) || digit(c) ? c : ' ';
    }
    return pieces(lowerCased(spaced), " ");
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

Pairing pairing(std::string_view source, std::string_view target) {
    const std::vector<std::string> first = wordsOf(source);
    const std::vector<std::string> second = wordsOf(target);
    if (first.size() != second.size() || first.size() < 2 || first == second) {
        return Pairing::None;
    }
    const auto [from, to] = std::ranges::mismatch(first, second);
    if (!std::equal(from + 1, first.end(), to + 1)) {
        return Pairing::None;
    }
    const std::string both = *from + '/' + *to;
    if ((among(*from, sourceWords) && among(*to, targetWords)) || among(both, namedEnds)) {
        return Pairing::Named;
    }
    return among(both, numberedEnds) ? Pairing::Numbered : Pairing::None;
}

bool areOpposites(std::string_view source, std::string_view target) {
    const auto stem = [](std::string_view heading) { return std::string(withoutNodeWords(bareWord(heading))); };
    return among(stem(source) + '/' + stem(target), oppositeWords);
}

Interval intervalOf(std::string_view first, std::string_view second) {
    const std::string both = bareWord(first) + '/' + bareWord(second);
    return both == "start/end" ? Interval::Likely : both == "from/to" ? Interval::Possible : Interval::None;
}

bool hasOtherMeaning(std::string_view heading) {
    return among(bareWord(heading), " source origin subject start quelle fuente origen ");
}

bool mayHeadNodes(std::string_view heading) {
    return among(bareWord(heading), " id row rowid ");
}

bool headsPeer(std::string_view heading) {
    return std::ranges::any_of(wordsOf(heading),
                               [](const std::string& word) { return among(withoutNodeWords(word), relativeWords); });
}

bool headsOwnName(std::string_view heading) {
    return bareWord(heading) == "name";
}

bool continuesSeries(std::string_view heading, std::string_view next) {
    std::vector<std::string> words = wordsOf(heading);
    const auto number =
        std::ranges::find_if(words, [](const auto& word) { return word.size() < 4 && parseInteger(word); });
    if (number == words.end() || words.size() < 2) {
        return false;
    }
    const std::int64_t value = *parseInteger(*number);
    const std::vector<std::string> nextWords = wordsOf(next);
    return std::ranges::any_of(std::array{value + 1, value - 1}, [&](std::int64_t neighbour) {
        *number = std::to_string(neighbour);
        return words == nextWords;
    });
}

bool headsProperty(std::string_view heading) {
    return std::ranges::any_of(wordsOf(heading), [](const std::string& word) {
        return among(word, timeWords) || among(word, weightWords) || among(word, attributeWords) ||
               among(word, propertyWords);
    });
}

bool headTwoKinds(std::string_view first, std::string_view second) {
    const auto noun = [](std::string_view heading) {
        std::vector<std::string> words = wordsOf(heading);
        std::erase_if(words, [](const std::string& word) {
            return word.size() < 3 || word == "name" || among(word, indexWords);
        });
        const bool ofAnyKind = std::ranges::any_of(words, [](const std::string& word) {
            return among(withoutNodeWords(word), peerWords) || among(word, sourceWords) || among(word, targetWords);
        });
        const Role role = roleOfHeading(heading);
        return ofAnyKind || (role != Role::Nodes && role != Role::Unknown) ? "" : joined(words, "");
    };
    const std::string a = noun(first);
    const std::string b = noun(second);
    return a.find(b) == std::string::npos && b.find(a) == std::string::npos && pairing(first, second) == Pairing::None;
}

bool headsMark(std::string_view heading) {
    return among(bareWord(heading), " label y class isedge edge link islink linked haslink hasedge exists connected "
                                    "positive truth groundtruth interaction interacts ");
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

bool meansZero(std::string_view value) {
    if (value.empty() || (value[0] >= '1' && value[0] <= '9')) {
        return false;
    }
    const bool zeros = value.find_first_not_of("0.,+-eE") == std::string_view::npos;
    return zeros ? value.find('0') != std::string_view::npos
                 : value.size() < 6 && among(lowerCased(value), " false no ");
}

bool meansTotal(std::string_view value) {
    return value.size() < 16 && among(bareWord(value), " total totals subtotal grandtotal sum summe gesamt ");
}

} // namespace edgewise::formats
