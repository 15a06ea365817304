// GraphML (Brandes et al. 2002) and Gephi's GEXF. igraph reads the first, but drops what nested graphs hold.
#include "formats/attributed_graph.hpp"
#include "formats/times.hpp"
#include "formats/xml.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::formats {
namespace {

using Element = pugi::xml_node;

/// What the two formats share: nodes with ids, and edges that may come before their nodes.
class XmlGraph {
protected:
    XmlGraph(const Input& input, const char* format) : input_(input), xml_(input.source, format, true) {
        graph_.format = format;
        if (localName(xml_.root().name()) != lowerCased(format)) {
            xml_.refuse(fmt::format("is XML, but not {}", format), xml_.root());
        }
    }

    Node addNode(Element node) {
        const std::string_view id = trimmed(node.attribute("id").value());
        if (id.empty()) {
            xml_.refuse("a node has no id; give one to each", node);
        }
        return graph_.ids.number(id);
    }

    std::size_t addEdge(Element edge) {
        const std::string_view source = trimmed(edge.attribute("source").value());
        const std::string_view target = trimmed(edge.attribute("target").value());
        if (source.empty() || target.empty()) {
            xml_.refuse("an edge needs both a source and a target", edge);
        }
        graph_.edges.push_back({graph_.ids.number(source), graph_.ids.number(target)});
        if (graph_.edges.size() % 65'536 == 0) {
            input_.context.progress(static_cast<double>(edge.offset_debug()) /
                                    static_cast<double>(input_.source.content.size()));
        }
        return graph_.edges.size() - 1;
    }

    /// The first graph in the file.
    Element mainGraph(Draft& draft) const {
        const std::vector<Element> graphs = childrenOf(xml_.root(), "graph");
        if (graphs.size() > 1) {
            draft.report.notes.push_back(
                fmt::format("Only the first of {} was read.", counted(graphs.size(), "graph")));
        }
        return graphs.empty() ? Element() : graphs[0];
    }

    const Input& input_;
    Xml xml_;
    AttributedGraph graph_;
};

class GraphMl : XmlGraph {
public:
    explicit GraphMl(const Input& input) : XmlGraph(input, "GraphML") {}

    void read(Draft& draft) {
        for (const Element key : childrenOf(xml_.root(), "key")) {
            const char* id = key.attribute("id").value();
            const std::string name = lowerCased(key.attribute("attr.name").as_string(id));
            const std::string_view owner = key.attribute("for").as_string("all");
            const auto declare = [&](Keys& keys, Attribute& attribute) {
                attribute.defaultText = childOf(key, "default").text().get();
                keys[id] = &attribute;
            };
            if (owner == "node" || owner == "all") {
                declare(nodeKeys_, graph_.ofNodes[name]);
            }
            if (owner == "edge" || owner == "all") {
                declare(edgeKeys_, graph_.ofEdges[name]);
            }
        }
        readGraph(mainGraph(draft));
        fillDraft(std::move(graph_), input_, draft);
    }

private:
    using Keys = std::map<std::string_view, Attribute*>;

    /// A group of nodes is a node that holds a graph.
    void readGraph(Element graph) {
        const bool directed = std::string_view(graph.attribute("edgedefault").value()) == "directed";
        for (const Element child : graph.children()) {
            const std::string_view kind = localName(child.name());
            if (kind == "node") {
                const Node node = addNode(child);
                readData(child, node, nodeKeys_, graph_.ofNodes);
                readDrawnLabel(child, node);
            } else if (kind == "edge") {
                readData(child, addEdge(child), edgeKeys_, graph_.ofEdges);
                graph_.directed = graph_.directed || child.attribute("directed").as_bool(directed);
            } else if (kind == "hyperedge") {
                xml_.refuse("an edge here joins any number of nodes; save the network with plain edges", child);
            }
            if (const Element inner = childOf(child, "graph"); !inner.empty()) {
                readGraph(inner);
            }
        }
    }

    /// Some programs use keys that they never declare.
    static void readData(Element owner, std::size_t number, const Keys& keys, std::map<std::string, Attribute>& all) {
        for (const Element entry : owner.children()) {
            if (const std::string_view text = trimmed(entry.text().get());
                !text.empty() && localName(entry.name()) == "data") {
                const char* key = entry.attribute("key").value();
                const auto known = keys.find(key);
                (known != keys.end() ? *known->second : all[lowerCased(key)])
                    .values.push_back({number, std::string(text)});
            }
        }
    }

    /// yEd keeps a node's name in its drawing.
    void readDrawnLabel(Element node, Node number) {
        for (const Element entry : childrenOf(node, "data")) {
            const Element label = entry.find_node([](Element inner) { return localName(inner.name()) == "NodeLabel"; });
            if (!label.empty()) {
                graph_.ofNodes["label"].values.push_back({number, label.text().get()});
            }
        }
    }

    Keys nodeKeys_;
    Keys edgeKeys_;
};

class Gexf : XmlGraph {
public:
    explicit Gexf(const Input& input) : XmlGraph(input, "GEXF") {}

    void read(Draft& draft) {
        const Element graph = mainGraph(draft);
        directed_ = graph.attribute("defaultedgetype").value();
        for (const Element group : childrenOf(graph, "attributes")) {
            const bool ofEdges = std::string_view(group.attribute("class").value()) == "edge";
            for (const Element declared : childrenOf(group, "attribute")) {
                const char* id = declared.attribute("id").value();
                Attribute& attribute =
                    (ofEdges ? graph_.ofEdges : graph_.ofNodes)[lowerCased(declared.attribute("title").as_string(id))];
                attribute.defaultText = childOf(declared, "default").text().get();
                (ofEdges ? edgeKeys_ : nodeKeys_)[id] = &attribute;
            }
        }
        readMembers(graph);
        fillDraft(std::move(graph_), input_, draft);
    }

private:
    using Keys = std::map<std::string_view, Attribute*>;

    /// Of the graph, or of a node that holds others.
    void readMembers(Element parent) {
        for (const Element list : childrenOf(parent, "nodes")) {
            for (const Element node : childrenOf(list, "node")) {
                const Node number = addNode(node);
                readValues(node, number, nodeKeys_);
                keep(node.attribute("label").value(), number, graph_.ofNodes["label"]);
                readMembers(node);
            }
        }
        for (const Element list : childrenOf(parent, "edges")) {
            for (const Element edge : childrenOf(list, "edge")) {
                const std::size_t number = addEdge(edge);
                const std::string_view type = edge.attribute("type").as_string(directed_);
                graph_.directed = graph_.directed || type == "directed";
                readValues(edge, number, edgeKeys_);
                keep(edge.attribute("weight").value(), number, graph_.ofEdges["weight"]);
                keep(firstTime(edge), number, graph_.ofEdges["start"]);
            }
        }
    }

    static void keep(std::string_view text, std::size_t owner, Attribute& attribute) {
        if (!text.empty()) {
            attribute.values.push_back({owner, std::string(text)});
        }
    }

    static void readValues(Element owner, std::size_t number, const Keys& keys) {
        for (const Element value : childOf(owner, "attvalues").children()) {
            const auto known = keys.find(value.attribute("for").as_string(value.attribute("id").value()));
            if (known != keys.end()) {
                keep(value.attribute("value").value(), number, *known->second);
            }
        }
    }

    /// The earliest of the edge's own time and those of its spells.
    static std::string_view firstTime(Element edge) {
        std::vector<Element> spans = childrenOf(childOf(edge, "spells"), "spell");
        std::ranges::copy(childrenOf(childOf(edge, "slices"), "slice"), std::back_inserter(spans));
        spans.push_back(edge);
        std::vector<std::string_view> starts;
        for (const Element span : spans) {
            for (const char* name : {"start", "startopen", "timestamp", "timestamps", "intervals"}) {
                // The last two are lists: <[2019, 2020]>.
                std::string_view text = span.attribute(name).value();
                text.remove_prefix(std::min(text.find_first_not_of("<[( "), text.size()));
                if (!text.empty()) {
                    starts.push_back(text.substr(0, text.find_first_of(",;])>")));
                }
            }
        }
        if (starts.size() < 2) {
            return starts.empty() ? "" : starts[0];
        }
        TimeColumn column(DateOrder::DayFirst);
        for (const std::string_view start : starts) {
            column.add(start, 0);
        }
        if (column.doubt()) {
            return "mixed times";
        }
        const std::vector<double> times = column.take();
        return starts[std::ranges::min_element(times) - times.begin()];
    }

    const char* directed_ = "";
    Keys nodeKeys_;
    Keys edgeKeys_;
};

} // namespace

Format graphMlFormat() {
    return {.id = "graphml",
            .tabular = false,
            .recognises = [](const Input& input) { return rootName(input.source.content) == "graphml"; },
            .read = [](const Input& input, Draft& draft) { GraphMl(input).read(draft); }};
}

Format gexfFormat() {
    return {.id = "gexf",
            .tabular = false,
            .recognises = [](const Input& input) { return rootName(input.source.content) == "gexf"; },
            .read = [](const Input& input, Draft& draft) { Gexf(input).read(draft); }};
}

} // namespace edgewise::formats
