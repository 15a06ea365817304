#include "graph/typed_network.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

template <typename Item>
Key withList(Key key, const std::vector<Item>& items) {
    return key.with(items.size()).withBytes(std::as_bytes(std::span(items)));
}

/// By its name or, failing that, by its number from 0.
template <typename Type>
TypeId typeNamed(const std::vector<Type>& types, std::string_view kind, std::string_view name) {
    std::vector<std::string> known;
    for (const Type& type : types) {
        if (sameId(type.name, name)) {
            return static_cast<TypeId>(known.size());
        }
        known.push_back(type.name);
    }
    if (const auto number = parseInteger(name); number && *number >= 0 && *number < std::ssize(types)) {
        return static_cast<TypeId>(*number);
    }
    refuseUnknown(kind, name, known);
}

bool areLinked(const TypedGraph& graph, TypeId a, TypeId b) {
    return std::ranges::any_of(graph.linkTypes, [&](const LinkType& type) {
        return (type.headType == a && type.tailType == b) || (type.headType == b && type.tailType == a);
    });
}

/// Dashes part the steps, except within a type's name, where they also stand for blanks and commas. The longest name
/// wins.
std::vector<std::string> stepsOf(const TypedGraph& graph, std::string_view text) {
    const std::vector<std::string> words = pieces(text, "->");
    std::vector<std::string> steps;
    for (auto next = words.begin(); next != words.end();) {
        std::string step = *next;
        std::ptrdiff_t longest = 1;
        for (const NodeType& type : graph.nodeTypes) {
            const std::vector<std::string> own = pieces(type.name, "-> ,;");
            if (std::ssize(own) > longest && std::ssize(own) <= words.end() - next &&
                std::equal(own.begin(), own.end(), next, sameId)) {
                step = type.name;
                longest = std::ssize(own);
            }
        }
        steps.push_back(step);
        next += longest;
    }
    return steps;
}

MetaPath parseMetaPath(const TypedGraph& graph, const std::string& text) {
    const std::vector<std::string> steps = stepsOf(graph, text);
    if (steps.size() < 2) {
        throw InputError(fmt::format("the meta-path '{}' needs two or more node types, joined by dashes", text));
    }
    MetaPath path;
    for (const std::string& step : steps) {
        const TypeId type = typeNamed(graph.nodeTypes, "node type", step);
        if (!path.empty() && !areLinked(graph, path.back(), type)) {
            throw InputError(fmt::format("the schema does not allow the meta-path {}: no link type joins {} and {}",
                                         text, graph.nodeTypes[path.back()].name, graph.nodeTypes[type].name));
        }
        path.push_back(type);
    }
    return path;
}

/// Without the blanks around dashes, so that blanks can separate paths.
std::string closedUp(std::string_view text) {
    return joined(pieces(text, "->"), "-");
}

Key keyWith(const TypedNetwork& network, const std::vector<MetaPath>& metaPaths) {
    Key key = withList(contentKey(network.labels), network.graph.typeOf);
    for (const NodeType& type : network.graph.nodeTypes) {
        key = withList(key, type.attributes);
    }
    for (const LinkType& type : network.graph.linkTypes) {
        key = withList(key, type.links);
    }
    for (const std::string& name : network.names) {
        key = key.with(name);
    }
    for (const MetaPath& path : metaPaths) {
        key = withList(key, path);
    }
    key = withList(withList(withList(key, network.testLinks), network.testNonLinks), network.testNodes);
    return key.with(network.targetType).with(network.targetLinkType);
}

} // namespace

Key contentKey(const NodeLabels& labels) {
    Key key;
    for (const std::string& name : labels.classes) {
        key = key.with(name);
    }
    for (const std::vector<int>& classes : labels.ofNode) {
        key = withList(key, classes);
    }
    return key;
}

Key contentKey(const TypedNetwork& network) {
    return keyWith(network, network.metaPaths);
}

Key keyWithoutMetaPaths(const TypedNetwork& network) {
    return keyWith(network, {});
}

Graph mergedGraph(const TypedGraph& graph) {
    std::vector<Pair> edges;
    edges.reserve(graph.linkCount());
    for (const LinkType& type : graph.linkTypes) {
        for (const Link& link : type.links) {
            if (link.head != link.tail) {
                edges.push_back(ordered({link.head, link.tail}));
            }
        }
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return {graph.nodeCount(), edges};
}

std::vector<std::size_t> nodeCounts(const TypedGraph& graph) {
    std::vector<std::size_t> counts(graph.nodeTypes.size());
    for (const TypeId type : graph.typeOf) {
        ++counts[type];
    }
    return counts;
}

std::size_t attributeCount(const TypedGraph& graph) {
    std::size_t count = 0;
    for (const NodeType& type : graph.nodeTypes) {
        count += type.attributes.size();
    }
    return count;
}

std::vector<Parameter> targetParameters() {
    const auto text = [](const char* id, const char* title, const char* explanation) {
        return Parameter{.id = id, .title = title, .explanation = explanation, .type = ParameterType::Text};
    };
    return {text("target-link", "Target link type", "Of a typed network: the link type to predict, by name or number."),
            text("label-type", "Labelled node type", "Of a typed network: the node type to classify."),
            text("meta-paths", "Meta-paths",
                 "Of a typed network: such as paper-author-paper, paper-venue-paper. Left empty, each method takes "
                 "its own.")};
}

void chooseTargets(TypedNetwork& network, const Parameters& options) {
    const TypedGraph& graph = network.graph;
    if (const std::string_view name = trimmed(options.text("target-link")); !name.empty()) {
        network.targetLinkType = typeNamed(graph.linkTypes, "link type", name);
    }
    std::vector<std::size_t> labelled(graph.nodeTypes.size());
    for (std::size_t u = 0; u < network.labels.ofNode.size(); ++u) {
        labelled[graph.typeOf[u]] += network.labels.ofNode[u].empty() ? 0 : 1;
    }
    for (std::size_t type = 0; type < labelled.size(); ++type) {
        if (labelled[type] > 0) {
            network.labelledTypes.push_back(static_cast<TypeId>(type));
        }
    }
    if (const std::string_view name = trimmed(options.text("label-type")); !name.empty()) {
        network.targetType = typeNamed(graph.nodeTypes, "node type", name);
        if (labelled[network.targetType] == 0) {
            throw InputError(fmt::format("no node of the type {} has a label; choose another label-type", name));
        }
    } else if (network.labelledTypes.empty()) {
        network.targetType = graph.linkTypes[network.targetLinkType].headType;
    } else if (labelled[network.targetType] == 0) {
        network.targetType = static_cast<TypeId>(std::ranges::max_element(labelled) - labelled.begin());
    }
    for (std::size_t u = 0; u < network.labels.ofNode.size(); ++u) {
        if (graph.typeOf[u] != network.targetType) {
            network.labels.ofNode[u].clear();
        }
    }
    std::erase_if(network.testNodes, [&](Node u) { return graph.typeOf[u] != network.targetType; });

    for (const std::string& text : pieces(closedUp(options.text("meta-paths")), " ,;")) {
        if (MetaPath path = parseMetaPath(graph, text); std::ranges::count(network.metaPaths, path) == 0) {
            network.metaPaths.push_back(std::move(path));
        }
    }
}

std::vector<MetaPath> proposedMetaPaths(const TypedNetwork& network) {
    std::vector<MetaPath> paths;
    for (std::size_t type = 0; type < network.graph.nodeTypes.size(); ++type) {
        if (const auto middle = static_cast<TypeId>(type); areLinked(network.graph, network.targetType, middle)) {
            paths.push_back({network.targetType, middle, network.targetType});
        }
    }
    return paths;
}

std::string metaPathText(const TypedGraph& graph, const std::vector<MetaPath>& paths) {
    std::vector<std::string> texts;
    for (const MetaPath& path : paths) {
        std::vector<std::string> steps;
        for (const TypeId type : path) {
            steps.push_back(graph.nodeTypes[type].name);
        }
        texts.push_back(joined(pieces(joined(steps, "-"), " ,;"), "-"));
        if (stepsOf(graph, texts.back()) != steps) {
            std::ranges::transform(path, steps.begin(), [](TypeId type) { return std::to_string(type); });
            texts.back() = joined(steps, "-");
        }
    }
    return joined(texts, ", ");
}

} // namespace edgewise
