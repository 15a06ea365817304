// The folders of the HNE and HGB benchmarks. Everything is counted from the data, so meta.dat is not read.
#include "formats/draft.hpp"
#include "formats/sample.hpp"
#include "formats/typed_draft.hpp"
#include "formats/typed_names.hpp"
#include "formats/unicode.hpp"
#include "formats/unused_options.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <optional>

namespace edgewise {
namespace formats {
namespace {

using Fields = std::span<const std::string_view>;

std::optional<std::filesystem::path> fileIn(const std::filesystem::path& folder, const std::string& name) {
    for (const char* ending : {"", ".gz", ".bz2", ".xz", ".zst", ".zip"}) {
        if (std::error_code ignored; std::filesystem::is_regular_file(folder / (name + ending), ignored)) {
            return folder / (name + ending);
        }
    }
    return std::nullopt;
}

/// Adjacent separators stay apart, since a name may be empty.
void cut(std::string_view text, char separator, std::vector<std::string_view>& fields) {
    fields.clear();
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        fields.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
}

/// Without the quotes of a spreadsheet, and a whole number as 7 though a data frame wrote 7.0 or 7.0e+00.
std::string_view bare(std::string_view field, std::string& room) {
    if (field.size() > 1 && field.starts_with('"') && field.ends_with('"')) {
        field = trimmed(field.substr(1, field.size() - 2));
    }
    if (field.size() > 2 && std::ranges::any_of(field.substr(0, 30), [](char c) { return c == '.' || c == '+'; })) {
        if (const auto number = parseReal(field);
            number && *number >= 0 && *number < 0x1p53 && *number == std::floor(*number)) {
            return room = std::to_string(static_cast<std::int64_t>(*number));
        }
    }
    return field;
}

/// Tabs separate. A file of numbers alone may use blanks instead.
void cutLine(std::string_view text, bool numbersOnly, std::vector<std::string_view>& fields,
             std::array<std::string, 4>& room) {
    cut(text, '\t', fields);
    if (numbersOnly && fields.size() == 1) {
        cut(text, ' ', fields);
        std::erase(fields, "");
    }
    for (std::size_t i = 0; i < std::min(fields.size(), room.size()); ++i) {
        fields[i] = bare(fields[i], room[i]);
    }
    while (!fields.empty() && fields.back().empty()) {
        fields.pop_back();
    }
}

class FolderReader {
public:
    FolderReader(const std::filesystem::path& folder, const Settings& settings, TypedDraft& draft)
        : folder_(folder), settings_(settings), options_(parseOptions(settings)), draft_(draft) {}

    void read(const RunContext& context) {
        if (const auto path = fileIn(folder_, "info.dat")) {
            Source source = openSource(*path);
            decodeIfNeeded(source);
            info_ = readTypedInfo(std::move(source));
        }
        isHgb_ = info_.isJson;
        for (const char* name : {"node.dat", "link.dat"}) {
            if (!fileIn(folder_, name)) {
                Source{.path = folder_}.refuse(
                    fmt::format("has no {}; a typed folder needs node.dat and link.dat", name));
            }
        }
        readNodes(context.step(0, 0.2));
        readLinks(context.step(0.2, 0.9));
        if (options_.labels.empty()) {
            readLabels("label.dat");
            readLabels("label.dat.test");
        } else {
            info_.classes.clear();
            draft_.addLabelFile(folder_.has_filename() ? folder_ : folder_.parent_path(), options_);
        }
        draft_.settle({.path = *fileIn(folder_, "link.dat")});
        readTestLinks();

        TypedNetwork& network = draft_.network;
        network.targetType = placeOf(network.graph.nodeTypes, info_.targetType).value_or(0);
        network.targetLinkType = !tests_.empty() ? tests_.begin()->first
                                                 : placeOf(network.graph.linkTypes, info_.targetLinkType).value_or(0);
        const TypeNumbers numbers = nameTypes(network.graph, info_);
        chooseTargetsOf(folder_, network, withPlacesForNumbers(settings_, network.graph, numbers, {.path = folder_}));
        for (std::string& name : network.labels.classes) {
            name = named(info_.classes[numbers.ofNodes[network.targetType]], name, name);
        }
        keepTests();
        draft_.report.format.insert(0, isHgb_ ? "HGB folder" : "HNE folder");
        const auto called = [&](TypeId type, std::size_t column) {
            return fmt::format("attribute {} of {}", column + 1, network.graph.nodeTypes[type].name);
        };
        noteLargeAttributes(network.graph, called, draft_.report);
        noteUnusedInTypedFolder(settings_, draft_.report);
    }

private:
    struct Tests {
        std::vector<Pair> links;
        std::vector<Pair> nonLinks;
    };

    template <typename Type>
    static std::optional<TypeId> placeOf(const std::vector<Type>& types, std::string_view name) {
        const auto found = std::ranges::find(types, name, &Type::name);
        return found == types.end() ? std::nullopt : std::optional(static_cast<TypeId>(found - types.begin()));
    }

    /// Names are only shown, so without a mark or the option they may be in any encoding that agrees with ASCII.
    void decodeIfNeeded(Source& source) const {
        if (const std::string_view start = source.content.substr(0, 3);
            start == "\xEF\xBB\xBF" || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
            (!options_.encoding.empty() && !sameId(options_.encoding, "UTF-8"))) {
            decodeText(source, options_.encoding, setOption("encoding", "the file's own, or save it as UTF-8"));
        }
    }

    /// Calls `take` for each line of data, and returns how many lines there were. A missing file has none.
    template <typename Take>
    std::size_t forEachLine(const std::string& name, std::size_t fewest, const char* layout, const RunContext& context,
                            const Take& take) {
        const auto path = fileIn(folder_, name);
        if (!path) {
            return 0;
        }
        Source source = openSource(*path, {.context = context});
        decodeIfNeeded(source);
        std::vector<std::string_view> fields;
        std::array<std::string, 4> room;
        const bool numbersOnly = name.starts_with("link");
        bool started = false;
        skipped_ = Draft();
        return formats::forEachLine(source, context, [&](std::string_view text, std::size_t line) {
            const Place place{source, line};
            cutLine(text, numbersOnly, fields, room);
            if (fields.empty() || (fields[0].starts_with('#') && !meansMissing(fields[0])) ||
                fields[0].starts_with('%') || fields[0].starts_with("```")) {
                return skipped_.skip(fields.empty() ? "empty" : "comments", line);
            }
            if (!started && line <= 30 && std::ranges::none_of(fields, isNumber) &&
                !isDigits(trimmed(text).substr(0, 1))) {
                return skipped_.skip("a title or a header", line);
            }
            started = true;
            if (fields.size() < fewest || fields.size() > 4) {
                place.refuse(fmt::format("expected {}, separated by tabs, but found {}", layout,
                                         counted(fields.size(), "field")));
            }
            take(Fields(fields), place);
            if (line % 65'536 == 0) {
                checkCounts(draft_.network.graph.nodeCount(), draft_.network.graph.linkCount(), source);
            }
        });
    }

    static std::string_view wholeNumber(std::string_view field, const char* what, const Place& place) {
        if (field.empty() || !std::ranges::all_of(field, [](char c) { return c >= '0' && c <= '9'; })) {
            place.refuse(fmt::format("expected {}, a whole number from 0, but found {}", what, shown(field)));
        }
        return field;
    }

    Pair endsOf(Fields fields, const Place& place) {
        const Node head = draft_.node(fields[0], "node.dat", place);
        return {head, draft_.node(fields[1], "node.dat", place)};
    }

    /// For each type as the draft met it, its place in the order of the files' numbers.
    template <typename Type>
    static std::vector<Node> putInOrder(std::vector<Type>& types) {
        std::vector<std::string> numbers(types.size());
        std::ranges::transform(types, numbers.begin(), &Type::name);
        std::vector<Node> places = numberedInOrder(numbers).places;
        std::vector<Type> sorted(types.size());
        for (std::size_t i = 0; i < types.size(); ++i) {
            sorted[places[i]] = std::move(types[i]);
        }
        types = std::move(sorted);
        return places;
    }

    void readNodes(const RunContext& context) {
        std::vector<std::string_view> values;
        std::vector<float> attributes;
        const auto take = [&](Fields fields, const Place& place) {
            attributes.clear();
            isHgb_ = isHgb_ || fields[1].empty();
            if (fields.size() == 4) {
                cut(fields[3], ',', values);
                for (const std::string_view value : values) {
                    attributes.push_back(finiteNumber(value, place));
                }
            }
            const TypeId type = draft_.nodeType(wholeNumber(fields[2], "a node type", place), place);
            draft_.addNode(wholeNumber(fields[0], "a node's id", place), type, attributes, place);
            draft_.addTitle(fields[1], fields[0]);
        };
        forEachLine("node.dat", 3, "an id, a name, a type and perhaps attributes", context, take);
        const std::vector<Node> places = putInOrder(draft_.network.graph.nodeTypes);
        for (TypeId& type : draft_.network.graph.typeOf) {
            type = static_cast<TypeId>(places[type]);
        }
    }

    void readLinks(const RunContext& context) {
        const auto take = [&](Fields fields, const Place& place) {
            const Pair ends = endsOf(fields, place);
            const TypeId type = draft_.linkType(wholeNumber(fields[2], "a link type", place), place);
            draft_.addLink(ends, type, fields.size() == 4 ? fields[3] : "", place);
        };
        ImportReport& report = draft_.report;
        report.lines = forEachLine("link.dat", 3, "a head, a tail, a link type and a weight", context, take);
        report.skipped = skipped_.report.skipped;
        putInOrder(draft_.network.graph.linkTypes);
    }

    void readLabels(const std::string& name) {
        TypedNetwork& network = draft_.network;
        std::vector<std::string_view> classes;
        const auto take = [&](Fields fields, const Place& place) {
            const Node node = draft_.node(fields[0], "node.dat", place);
            if (const std::string& type = network.graph.nodeTypes[network.graph.typeOf[node]].name; type != fields[2]) {
                place.refuse(fmt::format("the node {} has the type {} here, but {} in node.dat", shown(fields[0]),
                                         shown(fields[2]), shown(type)));
            }
            if (!network.labels.ofNode.empty() && !network.labels.ofNode[node].empty()) {
                place.refuse(fmt::format("the node {} already has a label; list several on one line, with commas",
                                         shown(fields[0])));
            }
            cut(fields[3], ',', classes);
            for (const std::string_view number : classes) {
                draft_.addLabel(node, wholeNumber(number, "a class", place));
            }
            if (name.ends_with(".test")) {
                network.testNodes.push_back(node);
            }
        };
        forEachLine(name, 4, "an id, a name, a type and labels", RunContext(), take);
        std::ranges::sort(network.testNodes);
    }

    /// HNE's rows do not give their type: it is the one that info.dat names, or else the first that fits the ends.
    TypeId typeOfTest(Fields fields, Pair ends, const Place& place) {
        const TypedGraph& graph = draft_.network.graph;
        const auto fits = [&](const LinkType& type) {
            return type.headType == graph.typeOf[ends.u] && type.tailType == graph.typeOf[ends.v];
        };
        auto type = placeOf(graph.linkTypes, fields.size() == 4 ? fields[2] : info_.targetLinkType);
        if (!type && fields.size() == 3) {
            const auto found = std::ranges::find_if(graph.linkTypes, fits) - graph.linkTypes.begin();
            type = tests_.empty() ? static_cast<TypeId>(found) : tests_.begin()->first;
        }
        if (!type || *type >= graph.linkTypes.size() || !fits(graph.linkTypes[*type])) {
            place.refuse(fmt::format("the nodes {} and {} do not have the types that the tested link type joins",
                                     shown(fields[0]), shown(fields[1])));
        }
        return *type;
    }

    void readTestLinks() {
        const auto take = [&](Fields fields, const Place& place) {
            const Pair ends = endsOf(fields, place);
            isHgb_ = isHgb_ || fields.size() == 4;
            if (fields.size() == 3 && fields[2] != "0" && fields[2] != "1") {
                place.refuse(fmt::format("expected 1 for a link or 0 for none, but found {}", shown(fields[2])));
            }
            const TypeId type = typeOfTest(fields, ends, place);
            (fields.size() == 4 || fields[2] == "1" ? tests_[type].links : tests_[type].nonLinks).push_back(ends);
        };
        forEachLine("link.dat.test", 3, "a head, a tail and 1 or 0", RunContext(), take);
    }

    void keepTests() {
        TypedNetwork& network = draft_.network;
        Tests& tests = tests_[network.targetLinkType];
        for (std::vector<Pair>* pairs : {&tests.links, &tests.nonLinks}) {
            std::sort(pairs->begin(), pairs->end());
            pairs->erase(std::unique(pairs->begin(), pairs->end()), pairs->end());
        }
        const LinkType& type = network.graph.linkTypes[network.targetLinkType];
        const auto isLink = [&](Pair pair) {
            return std::ranges::binary_search(type.links, pair, std::less<>(),
                                              [](const Link& link) { return Pair{link.head, link.tail}; });
        };
        const auto isSeen = [&](Pair pair) { return isLink(pair) || isLink({pair.v, pair.u}); };
        if (const std::size_t seen = std::erase_if(tests.links, isSeen) + std::erase_if(tests.nonLinks, isLink)) {
            draft_.report.notes.push_back(fmt::format(
                "Left out of the test, since link.dat has them too: {} of link.dat.test.", counted(seen, "pair")));
        }
        for (const auto& [other, own] : tests_) {
            if (other != network.targetLinkType) {
                draft_.report.notes.push_back(
                    fmt::format("Not used, since the target link type is {}: {} of the type {} in link.dat.test.",
                                shown(type.name), counted(own.links.size() + own.nonLinks.size(), "pair"),
                                shown(network.graph.linkTypes[other].name)));
            }
        }
        network.testLinks = std::move(tests.links);
        network.testNonLinks = std::move(tests.nonLinks);
    }

    const std::filesystem::path& folder_;
    const Settings& settings_;
    Options options_;
    TypedDraft& draft_;
    TypedInfo info_;
    /// For its account of the lines in the file last read.
    Draft skipped_;
    std::map<TypeId, Tests> tests_;
    bool isHgb_ = false;
};

} // namespace

void readTypedFolder(const std::filesystem::path& folder, const Settings& options, TypedDraft& draft,
                     const RunContext& context) {
    FolderReader(folder, options, draft).read(context);
}

bool isPartOfTypedFolder(const std::filesystem::path& file) {
    const std::string name = withoutCompressionEndings(file.filename().string());
    return (name == "node.dat" || name == "link.dat") && fileIn(file.parent_path(), "node.dat") &&
           fileIn(file.parent_path(), "link.dat");
}

} // namespace formats

bool isTypedFolder(const std::filesystem::path& path) {
    return formats::fileIn(path, "node.dat") || formats::fileIn(path, "link.dat");
}

} // namespace edgewise
