#include "formats/exports.hpp"

#include "formats/rows.hpp"
#include "graph/typed_network.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

namespace edgewise {
namespace {

using formats::csvField;

std::vector<std::string> csvFields(const std::vector<std::string>& names) {
    std::vector<std::string> fields(names.size());
    std::ranges::transform(names, fields.begin(), csvField);
    return fields;
}

std::string classesOf(const NodeLabels& labels, Node u) {
    std::vector<std::string> own;
    for (std::size_t i = 0; u < labels.ofNode.size() && i < labels.ofNode[u].size(); ++i) {
        own.push_back(labels.classes[labels.ofNode[u][i]]);
    }
    return joined(own, ";");
}

std::string edgeList(const Network& network) {
    const std::vector<std::string> fields = csvFields(network.names);
    const bool timed = !network.times.empty();
    std::string text = timed ? "source,target,time\n" : "source,target\n";
    std::size_t edge = 0;
    for (const auto [u, v] : network.graph.edges()) {
        text.append(fields[u]).append(",").append(fields[v]);
        text.append(timed ? ',' + shortest(network.times[edge++]) : "").append("\n");
    }
    return text;
}

std::string graphMl(const Network& network) {
    pugi::xml_document document;
    const auto add = [](pugi::xml_node parent, const char* name,
                        std::initializer_list<std::pair<const char*, std::string>> attributes) {
        pugi::xml_node child = parent.append_child(name);
        for (const auto& [key, value] : attributes) {
            child.append_attribute(key).set_value(value.c_str());
        }
        return child;
    };
    const pugi::xml_node root = add(document, "graphml", {{"xmlns", "http://graphml.graphdrawing.org/xmlns"}});
    if (!network.labels.ofNode.empty()) {
        add(root, "key", {{"id", "class"}, {"for", "node"}, {"attr.name", "class"}, {"attr.type", "string"}});
    }
    if (!network.times.empty()) {
        add(root, "key", {{"id", "time"}, {"for", "edge"}, {"attr.name", "time"}, {"attr.type", "double"}});
    }
    const pugi::xml_node graph = add(root, "graph", {{"edgedefault", "undirected"}});
    for (Node u = 0; u < network.graph.nodeCount(); ++u) {
        const pugi::xml_node node = add(graph, "node", {{"id", network.names[u]}});
        if (const std::string classes = classesOf(network.labels, u); !classes.empty()) {
            add(node, "data", {{"key", "class"}}).text().set(classes.c_str());
        }
    }
    std::size_t next = 0;
    for (const auto [u, v] : network.graph.edges()) {
        const pugi::xml_node edge = add(graph, "edge", {{"source", network.names[u]}, {"target", network.names[v]}});
        if (!network.times.empty()) {
            add(edge, "data", {{"key", "time"}}).text().set(shortest(network.times[next++]).c_str());
        }
    }
    std::ostringstream text;
    document.save(text, " ");
    return std::move(text).str();
}

std::string nodeTable(const TypedNetwork& network, const std::vector<std::string>& fields) {
    const TypedGraph& graph = network.graph;
    std::string text = "id,type,label";
    for (std::size_t i = 0;
         i < std::ranges::max_element(graph.nodeTypes, {}, &NodeType::attributeCount)->attributeCount; ++i) {
        text += fmt::format(",x{}", i + 1);
    }
    std::vector<std::size_t> written(graph.nodeTypes.size());
    for (Node u = 0; u < graph.nodeCount(); ++u) {
        const NodeType& type = graph.nodeTypes[graph.typeOf[u]];
        text += fmt::format("\n{},{},{}", fields[u], csvField(type.name), csvField(classesOf(network.labels, u)));
        for (std::size_t i = 0; i < type.attributeCount; ++i) {
            text += fmt::format(",{}", type.attributes[written[graph.typeOf[u]]++]);
        }
    }
    return text + '\n';
}

/// A name that promises another format would mislead every program that opens the file.
void requireEnding(const std::filesystem::path& path, const std::vector<std::string>& endings) {
    if (std::ranges::count(endings, lowerCased(path.extension().string())) == 0) {
        throw InputError(fmt::format("{}: the file's name should end in {}", path.string(), joined(endings, " or ")));
    }
}

/// XML has no way to write most control characters.
void requireXmlText(const std::filesystem::path& path, const std::vector<std::string>& names) {
    const auto isControl = [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; };
    for (const std::string& name : names) {
        if (std::ranges::any_of(name, isControl)) {
            throw InputError(fmt::format("{}: GraphML cannot hold the control character in {}; export as .csv",
                                         path.string(), formats::shown(printable(name))));
        }
    }
}

} // namespace

void writeNetwork(const std::filesystem::path& path, const Network& network) {
    requireEnding(path, {".csv", ".graphml"});
    const bool csv = lowerCased(path.extension().string()) == ".csv";
    if (!csv) {
        requireXmlText(path, network.names);
        requireXmlText(path, network.labels.classes);
    }
    writeFile(path, csv ? edgeList(network) : graphMl(network));
}

void writeTypedNetwork(const std::filesystem::path& path, const TypedNetwork& network) {
    requireEnding(path, {".csv"});
    const std::vector<std::string> fields = csvFields(network.names);
    std::string text = "source,target,type,weight\n";
    for (const LinkType& type : network.graph.linkTypes) {
        const std::string name = csvField(type.name);
        for (const Link& link : type.links) {
            text += fmt::format("{},{},{},{}\n", fields[link.head], fields[link.tail], name, link.weight);
        }
    }
    writeFile(nodeTablePath(path), nodeTable(network, fields));
    writeFile(path, text);
}

std::filesystem::path nodeTablePath(const std::filesystem::path& links) {
    return links.parent_path() / (links.stem().string() + "-nodes.csv");
}

void writeScores(const std::filesystem::path& path, const std::vector<ScoredPair>& scores,
                 const std::vector<std::string>& names) {
    std::string text = "source,target,is_edge,score\n";
    for (const auto& [pair, isEdge, score] : scores) {
        text += fmt::format("{},{},{:d},{}\n", csvField(names.at(pair.u)), csvField(names.at(pair.v)), isEdge, score);
    }
    writeFile(path, text);
}

} // namespace edgewise
