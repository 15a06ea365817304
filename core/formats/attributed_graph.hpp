// A graph whose nodes and edges have named attributes, as GML, GraphML, GEXF and Pajek files hold one.
#pragma once

#include "formats/format.hpp"

#include <map>

namespace edgewise::formats {

struct Attribute {
    struct Value {
        /// The number of a node or an edge.
        std::size_t owner = 0;
        std::string text;
    };

    std::vector<Value> values;
    /// For those that have none.
    std::string defaultText;
};

struct AttributedGraph {
    /// "GraphML".
    std::string format;
    /// The nodes, by the ids that edges use.
    NameTable ids;
    /// How many the file says there are, if it need not list them.
    std::size_t declaredNodes = 0;
    std::vector<Pair> edges;
    bool directed = false;
    /// By name, in lower case.
    std::map<std::string, Attribute> ofNodes;
    std::map<std::string, Attribute> ofEdges;
};

/// Finds the names, the sides, the classes and the times among the attributes.
void fillDraft(AttributedGraph graph, const Input& input, Draft& draft);

} // namespace edgewise::formats
