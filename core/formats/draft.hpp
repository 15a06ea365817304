// A network as a file lists it, and the step from that to a simple graph with a report.
#pragma once

#include "formats/names.hpp"
#include "formats/network_file.hpp"
#include "formats/options.hpp"
#include "formats/source.hpp"

namespace edgewise::formats {

struct Membership {
    /// A number of Draft::nodes or, counted on from there, of Draft::rightNodes.
    Node node = 0;
    std::string className;
};

/// What the reader of a format fills in.
struct Draft {
    /// Whether the second node of each pair belongs to an id space of its own. Set it before adding pairs.
    bool bipartite = false;
    bool directed = false;
    bool weighted = false;
    /// Nodes that the file declares by number. Those that no pair mentions are counted but never stored.
    std::size_t declaredNodes = 0;
    /// Whether the columns of nodes were guessed, while others that could hold nodes went unused.
    bool columnsGuessed = false;

    NameTable nodes;
    NameTable rightNodes;
    std::vector<Pair> pairs;
    /// One per pair, or none.
    std::vector<double> times;
    std::vector<Membership> memberships;
    /// A reader gives the format, the lines and its own notes.
    ImportReport report;

    void add(std::string_view u, std::string_view v) {
        const Node first = nodes.number(u);
        pairs.push_back({first, (bipartite ? rightNodes : nodes).number(v)});
    }
    /// Adds the pair that a matrix entry stands for, unless the entry is zero.
    void addEntry(std::string_view row, std::string_view column, double value);
    /// Declares the nodes of a matrix. One that is too large, or is neither square nor bipartite, is refused.
    void declareMatrix(std::size_t rows, std::size_t columns, const Source& source, std::size_t line = 0);
    void skip(std::string_view reason, std::size_t line, std::size_t count = 1);
    void checkSize(const Source& source) const;
};

/// Notes names that differ only by case or the like.
void noteLookalikes(const std::vector<std::string>& names, std::vector<std::string>& notes);

/// Refuses more nodes or pairs than the limits allow.
void checkCounts(std::size_t nodes, std::size_t pairs, const Source& source);

/// Spells and orders the names, merges repeated pairs and takes the main component.
ImportedNetwork finish(Draft draft, const Source& source, const Options& options, const RunContext& context);

/// The network of these pairs, each edge with its first time. Counts in `report` what was merged or dropped.
Network simplified(std::vector<std::string> names, std::vector<Pair> pairs, const std::vector<double>& times,
                   ImportReport& report);

/// Fills in the report's counts of nodes, edges and components.
void measure(const Graph& graph, ImportReport& report);

} // namespace edgewise::formats
