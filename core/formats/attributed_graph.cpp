#include "formats/attributed_graph.hpp"

#include "formats/times.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::formats {
namespace {

using Attributes = std::map<std::string, Attribute>;
using Values = std::vector<std::string>;

/// One per owner, empty where it is missing; none if there is no such attribute.
Values valuesOf(const Attributes& attributes, const std::string& name, std::size_t owners) {
    const auto found = attributes.find(name);
    if (found == attributes.end() || found->second.values.empty()) {
        return {};
    }
    Values values(owners, normalizedName(found->second.defaultText.substr(0, 1000)));
    for (const auto& [owner, text] : found->second.values) {
        values[owner] = normalizedName(text);
    }
    return values;
}

std::size_t countDistinct(const Values& values) {
    NameTable seen;
    for (const std::string& value : values) {
        if (!value.empty()) {
            seen.number(value);
        }
    }
    return seen.names().size();
}

/// "7", "7.0", "n7" and "n0::n1" are what programs make up.
bool isMadeUp(const std::string& id) {
    return id.find_first_not_of("n0123456789.:-") == std::string::npos;
}

class Filler {
public:
    Filler(AttributedGraph& graph, const Input& input, Draft& draft)
        : graph_(graph), options_(input.options), source_(input.source), draft_(draft) {}

    void fill() {
        draft_.report.format = graph_.format;
        draft_.directed = graph_.directed;
        draft_.declaredNodes = graph_.declaredNodes;
        draft_.weighted = std::ranges::any_of(graph_.ofEdges, [](const auto& entry) {
            return roleOfHeading(entry.first) == Role::Weight &&
                   std::ranges::any_of(entry.second.values,
                                       [](const auto& value) { return parseReal(value.text) != 1; });
        });
        if (graph_.edges.empty()) {
            return;
        }
        const Values names = nodeNames();
        const std::vector<bool> onRight = sides(names);
        draft_.bipartite = !onRight.empty();
        std::vector<Node> numbers(names.size());
        for (std::size_t u = 0; u < names.size(); ++u) {
            numbers[u] = (draft_.bipartite && onRight[u] ? draft_.rightNodes : draft_.nodes).number(names[u]);
        }
        for (Pair& edge : graph_.edges) {
            const bool turned = draft_.bipartite && onRight[edge.u];
            edge = {numbers[turned ? edge.v : edge.u], numbers[turned ? edge.u : edge.v]};
        }
        for (std::size_t u = 0; u < onRight.size(); ++u) {
            numbers[u] += onRight[u] ? static_cast<Node>(draft_.nodes.names().size()) : 0;
        }
        if (options_.labels.empty()) {
            addClasses(numbers);
        }
        addTimes();
        draft_.pairs = std::move(graph_.edges);
    }

private:
    [[nodiscard]] Values ofNodes(const std::string& name) const {
        return valuesOf(graph_.ofNodes, name, graph_.ids.names().size());
    }

    /// The attribute that an option names.
    [[nodiscard]] std::string named(const Attributes& attributes, std::string_view option,
                                    const std::string& wanted) const {
        Values known;
        for (const auto& [name, attribute] : attributes) {
            if (!attribute.values.empty()) {
                known.push_back(name);
            }
        }
        if (std::ranges::count(known, lowerCased(wanted)) == 0) {
            source_.refuse(fmt::format("has no attribute {}; {}", shown(wanted),
                                       known.empty() ? fmt::format("leave out the import option {}", option)
                                                     : setOption(option, "one of " + shownList(known))));
        }
        return lowerCased(wanted);
    }

    Values nodeNames() {
        Values ids = graph_.ids.names();
        const std::string& wanted = options_.nameAttribute;
        const Values candidates = lowerCased(wanted) == "id" ? Values()
                                  : !wanted.empty()          ? Values{named(graph_.ofNodes, "name-attribute", wanted)}
                                  : std::ranges::all_of(ids, isMadeUp) ? Values{"label", "name"}
                                                                       : Values();
        for (const std::string& attribute : candidates) {
            Values names = ofNodes(attribute);
            if (countDistinct(names) == ids.size()) {
                draft_.report.format += ", nodes named by " + attribute;
                return names;
            }
            if (!wanted.empty()) {
                source_.refuse(fmt::format("the attribute {} is missing or repeated on some nodes; {}", shown(wanted),
                                           setOption("name-attribute", "another, or to id")));
            }
            if (2 * countDistinct(names) > ids.size()) { // fewer are classes
                draft_.report.notes.push_back(
                    fmt::format("Node {}s were set aside, since some are missing or repeated.", attribute));
            }
        }
        draft_.report.format += ", nodes named by id";
        return ids;
    }

    /// For each node, whether it is on the right; nothing if the network is not bipartite. NetworkX marks the sides in
    /// `bipartite`. igraph's `type` may mean other things, so it counts only if the option is set.
    [[nodiscard]] std::vector<bool> sides(const Values& names) const {
        std::vector<bool> onRight(names.size());
        const auto crosses = [&](Pair edge) { return onRight[edge.u] != onRight[edge.v]; };
        for (const std::string& attribute : options_.bipartite ? Values{"bipartite", "type"} : Values{"bipartite"}) {
            if (const Values marks = ofNodes(attribute); countDistinct(marks) == 2) {
                const std::string& right = *std::ranges::max_element(marks);
                for (std::size_t u = 0; u < marks.size(); ++u) {
                    onRight[u] = marks[u] == right;
                }
                if (std::ranges::all_of(graph_.edges, crosses)) {
                    return onRight;
                }
            }
        }
        if (!options_.bipartite) {
            return {};
        }
        onRight.assign(names.size(), false);
        for (const Pair edge : graph_.edges) {
            onRight[edge.v] = true;
        }
        if (const auto within = std::ranges::find_if_not(graph_.edges, crosses); within != graph_.edges.end()) {
            source_.refuse(fmt::format("{} is both a source and a target, and no attribute tells two sides apart; {}",
                                       shown(names[within->u]), setOption("bipartite", "false")));
        }
        return onRight;
    }

    /// From the first of the customary attributes that puts nodes into several classes, and not each into its own.
    void addClasses(const std::vector<Node>& numbers) {
        const std::string& wanted = options_.labelColumn;
        Values customary = classWords();
        customary.emplace_back("label");
        for (const std::string& attribute :
             wanted.empty() ? customary : Values{named(graph_.ofNodes, "label-column", wanted)}) {
            const Values values = ofNodes(attribute);
            if (const std::size_t classes = countDistinct(values);
                wanted.empty() && (classes < 2 || 2 * classes > values.size())) {
                continue;
            }
            for (std::size_t u = 0; u < values.size(); ++u) {
                for (std::string& className : pieces(values[u], ";")) {
                    draft_.memberships.push_back({numbers[u], std::move(className)});
                }
            }
            draft_.report.format += ", classes from " + attribute;
            return;
        }
    }

    void addTimes() {
        const std::string& wanted = options_.timeColumn;
        if (lowerCased(wanted) == "none") {
            return;
        }
        const auto timed = std::ranges::find_if(graph_.ofEdges, [](const auto& entry) {
            return !entry.second.values.empty() && (entry.first == "start" || roleOfHeading(entry.first) == Role::Time);
        });
        if (wanted.empty() && timed == graph_.ofEdges.end()) {
            return;
        }
        const std::string attribute = wanted.empty() ? timed->first : named(graph_.ofEdges, "time-column", wanted);
        TimeColumn times(options_.dateOrder, "edge");
        std::size_t edge = 0;
        for (const std::string& value : valuesOf(graph_.ofEdges, attribute, graph_.edges.size())) {
            times.add(value, ++edge);
        }
        if (const auto doubt = times.doubt(); !doubt) {
            draft_.times = times.take();
            draft_.report.format += ", times from " + attribute;
        } else if (wanted.empty()) {
            draft_.report.notes.push_back(fmt::format("The times in {} were set aside: on edge {}, {}.",
                                                      shown(attribute), doubt->line, doubt->cause));
        } else {
            source_.refuse(fmt::format("on edge {}, {}", doubt->line, doubt->cause));
        }
    }

    AttributedGraph& graph_;
    const Options& options_;
    const Source& source_;
    Draft& draft_;
};

} // namespace

void fillDraft(AttributedGraph graph, const Input& input, Draft& draft) {
    Filler(graph, input, draft).fill();
}

} // namespace edgewise::formats
