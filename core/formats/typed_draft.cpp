#include "formats/typed_draft.hpp"

#include "formats/draft.hpp"
#include "formats/label_file.hpp"
#include "formats/rows.hpp"
#include "formats/unicode.hpp"
#include "graph/traversal.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace edgewise {
namespace formats {
namespace {

constexpr std::size_t typeLimit = 10'000;

template <typename Type>
TypeId typeNumber(NameTable& table, std::vector<Type>& types, std::string_view name, const Place& place) {
    const Node number = table.number(name);
    if (number == types.size()) {
        if (name.empty() || number == typeLimit) {
            place.refuse(name.empty() ? "a type is missing"
                                      : fmt::format("there are more than {}; is this the column of types?",
                                                    counted(typeLimit, "type")));
        }
        types.push_back({.name = std::string(name)});
    }
    return static_cast<TypeId>(number);
}

constexpr auto before = [](const Link& a, const Link& b) { return Pair{a.head, a.tail} < Pair{b.head, b.tail}; };

/// Returns how many were repeats.
std::size_t mergeRepeats(std::vector<Link>& links) {
    if (!std::is_sorted(links.begin(), links.end(), before)) {
        std::sort(links.begin(), links.end(), before);
    }
    std::size_t kept = 0;
    for (const Link link : links) {
        if (kept > 0 && !before(links[kept - 1], link)) {
            links[kept - 1].weight += link.weight;
        } else {
            links[kept++] = link;
        }
    }
    const std::size_t repeats = links.size() - kept;
    links.resize(kept);
    links.shrink_to_fit();
    return repeats;
}

ImportedTypedNetwork withMergedGraph(TypedNetwork typed, ImportReport report) {
    std::vector<Pair> pairs;
    pairs.reserve(typed.graph.linkCount());
    for (const LinkType& type : typed.graph.linkTypes) {
        for (const Link& link : type.links) {
            pairs.push_back({link.head, link.tail});
        }
    }
    const std::size_t repeats = report.duplicates;
    Network network = simplified(typed.names, std::move(pairs), {}, report);
    report.pairs += repeats;
    network.labels = typed.labels;
    measure(network.graph, report);
    if (report.components > 1) {
        network = mainComponent(network);
    }
    return {.typed = std::move(typed), .merged = {.network = std::move(network), .report = std::move(report)}};
}

} // namespace

float finiteNumber(std::string_view field, const Place& place) {
    float value = 0;
    const auto [end, status] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (status != std::errc() || end != field.data() + field.size()) {
        value = static_cast<float>(cellNumber(trimmed(field)).value_or(std::nan("")));
    }
    if (!std::isfinite(value)) {
        place.refuse(fmt::format("expected a finite number, found {}", shown(field)));
    }
    return value;
}

TypeId TypedDraft::nodeType(std::string_view name, const Place& place) {
    return typeNumber(nodeTypes_, network.graph.nodeTypes, name, place);
}

TypeId TypedDraft::linkType(std::string_view name, const Place& place) {
    return typeNumber(linkTypes_, network.graph.linkTypes, name, place);
}

Node TypedDraft::addNode(std::string_view name, TypeId type, std::span<const float> attributes, const Place& place) {
    const Node number = nodes_.number(name);
    if (number < network.graph.nodeCount()) {
        place.refuse(fmt::format("the node {} is listed twice", shown(name)));
    }
    NodeType& own = network.graph.nodeTypes[type];
    firstLines_.resize(network.graph.nodeTypes.size());
    if (firstLines_[type] == 0) {
        firstLines_[type] = place.line;
        own.attributeCount = attributes.size();
    }
    if (attributes.size() != own.attributeCount) {
        place.refuse(fmt::format("the node {} has {}, but the node of the same type on line {} has {}", shown(name),
                                 counted(attributes.size(), "attribute"), firstLines_[type], own.attributeCount));
    }
    own.attributes.insert(own.attributes.end(), attributes.begin(), attributes.end());
    network.graph.typeOf.push_back(type);
    return number;
}

void TypedDraft::addTitle(std::string_view title, std::string_view id) {
    if (!title.empty() && title != id) {
        network.titles.resize(network.graph.nodeCount());
        network.titles.back() = normalizedName(title);
    }
}

Node TypedDraft::node(std::string_view name, std::string_view list, const Place& place) {
    const Node number = nodes_.number(name);
    if (number >= network.graph.nodeCount()) {
        place.refuse(fmt::format("the node {} is not in {}", shown(name), list));
    }
    return number;
}

void TypedDraft::addLink(Pair ends, TypeId type, std::string_view weight, const Place& place) {
    TypedGraph& graph = network.graph;
    LinkType& own = graph.linkTypes[type];
    const TypeId head = graph.typeOf[ends.u];
    const TypeId tail = graph.typeOf[ends.v];
    if (own.links.empty()) {
        own.headType = head;
        own.tailType = tail;
    } else if (head != own.headType || tail != own.tailType) {
        const auto name = [&](TypeId end) { return shown(graph.nodeTypes[end].name); };
        place.refuse(fmt::format("the link type {} runs from the node type {} to {} here, but from {} to {} above; "
                                 "give these links a type of their own",
                                 shown(own.name), name(head), name(tail), name(own.headType), name(own.tailType)));
    }
    const float value = weight.empty() ? 1 : finiteNumber(weight, place);
    if (value <= 0) {
        place.refuse(fmt::format("a link's weight must be above 0, not {}", shown(weight)));
    }
    own.links.push_back({ends.u, ends.v, value});
}

void TypedDraft::addLinkEitherWay(Pair ends, TypeId type, std::string_view weight, const Place& place) {
    LinkType& own = network.graph.linkTypes[type];
    const std::vector<TypeId>& typeOf = network.graph.typeOf;
    const bool reversed = !own.links.empty() && own.headType != own.tailType && typeOf[ends.u] == own.tailType &&
                          typeOf[ends.v] == own.headType;
    addLink(reversed ? Pair{ends.v, ends.u} : ends, type, weight, place);
    if (reversed) {
        turned_[type].push_back(own.links.back());
        own.links.pop_back();
    }
}

void TypedDraft::addLabelFile(const std::filesystem::path& networkPath, const Options& options) {
    const std::vector<Membership> found = readLabelFile({.path = networkPath}, options, nodes_.names(), report);
    std::vector<std::string> classes(found.size());
    std::ranges::transform(found, classes.begin(), &Membership::className);
    respellWholeNumbers(classes);
    for (std::size_t i = 0; i < found.size(); ++i) {
        addLabel(found[i].node, classes[i]);
    }
}

void TypedDraft::addLabel(Node node, std::string_view className) {
    network.labels.ofNode.resize(network.graph.nodeCount());
    network.labels.ofNode[node].push_back(static_cast<int>(classes_.number(className)));
}

void TypedDraft::settle(const Source& links) {
    const auto joinsTwo = [](const LinkType& type) {
        return std::ranges::any_of(type.links, [](const Link& link) { return link.head != link.tail; });
    };
    if (std::ranges::none_of(network.graph.linkTypes, joinsTwo)) {
        links.refuse("holds no links between two nodes");
    }
    for (LinkType& type : network.graph.linkTypes) {
        report.duplicates += mergeRepeats(type.links);
    }
    for (auto& [type, turned] : turned_) {
        LinkType& own = network.graph.linkTypes[type];
        const std::size_t listed = own.links.size() + turned.size();
        report.notes.push_back(fmt::format(
            "The link type {} runs from {} to {}, so {} that ran the other way {} turned round.", shown(own.name),
            shown(network.graph.nodeTypes[own.headType].name), shown(network.graph.nodeTypes[own.tailType].name),
            counted(turned.size(), "link"), turned.size() == 1 ? "was" : "were"));
        mergeRepeats(turned);
        // A link listed from both ends is one link, and keeps its weight.
        std::vector<Link> both;
        std::ranges::set_union(own.links, turned, std::back_inserter(both), before);
        own.links = std::move(both);
        report.duplicates += listed - own.links.size();
    }
    network.names = nodes_.names();
    network.titles.resize(network.titles.empty() ? 0 : network.names.size());
    if (network.labels.ofNode.empty()) {
        return;
    }
    Numbering classes = numberedInOrder(classes_.names());
    network.labels.classes = std::move(classes.names);
    network.labels.ofNode.resize(network.graph.nodeCount());
    for (std::vector<int>& own : network.labels.ofNode) {
        std::ranges::transform(own, own.begin(), [&](int index) { return static_cast<int>(classes.places[index]); });
        std::ranges::sort(own);
        own.erase(std::unique(own.begin(), own.end()), own.end());
    }
}

void noteLargeAttributes(const TypedGraph& graph, const std::function<std::string(TypeId, std::size_t)>& called,
                         ImportReport& report) {
    constexpr double largeScale = 10; // as a root mean square
    std::vector<std::string> large;
    for (std::size_t type = 0; type < graph.nodeTypes.size(); ++type) {
        const NodeType& own = graph.nodeTypes[type];
        std::vector<double> squares(own.attributeCount);
        double rows = 0;
        for (std::size_t start = 0; start < own.attributes.size(); start += own.attributeCount, ++rows) {
            for (std::size_t column = 0; column < own.attributeCount; ++column) {
                const double value = own.attributes[start + column];
                squares[column] += value * value;
            }
        }
        for (std::size_t column = 0; column < own.attributeCount; ++column) {
            if (squares[column] > largeScale * largeScale * rows) {
                large.push_back(called(static_cast<TypeId>(type), column));
            }
        }
    }
    if (!large.empty()) {
        report.notes.push_back(
            fmt::format("Attributes are used unscaled, and the values of {} are far above 1. Standardise "
                        "them, or the attributed mode may learn nothing.",
                        shownList(numberedInOrder(large).names)));
    }
}

void chooseTargetsOf(const std::filesystem::path& path, TypedNetwork& network, const Parameters& options) {
    try {
        chooseTargets(network, options);
    } catch (const InputError& error) {
        Source{.path = path}.refuse(error.what());
    }
}

} // namespace formats

bool isTypedSource(const std::filesystem::path& path, const Settings& options) {
    const Parameters checked(importOptions(), options);
    return isTypedFolder(path) || checked.flag("typed") || !trimmed(checked.text("node-table")).empty();
}

ImportedTypedNetwork readTypedNetwork(const std::filesystem::path& path, const Settings& options,
                                      const RunContext& context) {
    formats::TypedDraft draft;
    if (isTypedFolder(path)) {
        formats::readTypedFolder(path, options, draft, context.step(0, 0.8));
    } else {
        formats::readTypedTable(path, options, draft, context.step(0, 0.8));
    }
    return formats::withMergedGraph(std::move(draft.network), std::move(draft.report));
}

ImportedTypedNetwork importTypedNetwork(TypedNetwork network, std::string format) {
    return formats::withMergedGraph(std::move(network), {.format = std::move(format)});
}

} // namespace edgewise
