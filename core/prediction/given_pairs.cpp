#include "prediction/given_pairs.hpp"

#include "formats/network_file.hpp"
#include "graph/sides.hpp"
#include "prediction/node_search.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <array>

namespace edgewise {
namespace {

/// Near matches take a pass over all names, so only the first few unknown ones get them.
constexpr std::size_t mostNamesExplained = 5;

/// A reader's doubt, with advice that a user can follow for a file of pairs.
std::string withoutOptions(std::string_view doubt) {
    return fmt::format("{}; a file of pairs takes no import options, so save it as CSV in UTF-8 with the headings "
                       "source,target",
                       doubt.substr(0, doubt.rfind(';', doubt.find("set the import option"))));
}

ListedPairs listedIn(const std::filesystem::path& path, const RunContext& context) {
    try {
        return readListedPairs(path, context);
    } catch (const InputError& error) {
        if (!isDoubt(error.what())) {
            throw;
        }
        throw InputError(withoutOptions(error.what()));
    }
}

/// Some notes question what would be odd in a network, but is usual in a few pairs: names that come only once or in
/// only one column, rows marked 0, and types.
bool concernsNetworks(std::string_view note) {
    return std::ranges::any_of(std::array{"option header", "option bipartite", "option edge-column", "option typed"},
                               [&](std::string_view option) { return note.find(option) != std::string_view::npos; });
}

std::vector<std::string> notesOn(const ListedPairs& listed) {
    std::vector<std::string> notes;
    for (const std::string& note : listed.notes) {
        if (!concernsNetworks(note)) {
            notes.push_back("In the file of pairs: " + (isDoubt(note) ? withoutOptions(note) + '.' : note));
        }
    }
    for (const auto& [reason, count, firstLine] : listed.skipped) {
        if (reason != "empty" && reason != "the header") {
            notes.push_back(fmt::format("Skipped in the file of pairs, from line {}: {} ({}).", firstLine,
                                        counted(count, "line"), reason));
        }
    }
    return notes;
}

std::string reasonFor(NodeSearch::Absence absence) {
    switch (absence) {
    case NodeSearch::Absence::Unknown:
        return "unknown node: ";
    case NodeSearch::Absence::Ambiguous:
        return "ambiguous name: ";
    case NodeSearch::Absence::LeftOut:
        return "not in the main component: ";
    default:
        return "unknown, or not in the main component: ";
    }
}

} // namespace

GivenPairs readGivenPairs(const std::filesystem::path& path, const Dataset& dataset, const RunContext& context) {
    const ListedPairs listed = listedIn(path, context.step(0, 0.5));
    if (listed.pairs.empty()) {
        throw InputError(path.string() + ": holds no pairs");
    }
    const NodeSearch search(dataset, context.step(0.5, 1));
    const bool bipartite = rightSideStart(dataset.network) > 0;
    GivenPairs given;
    given.notes = notesOn(listed);
    std::vector<std::string> explained;
    bool anyKnown = false;
    for (const Pair row : listed.pairs) {
        std::vector<std::string> reasons;
        const auto find = [&](const std::string& name, std::string_view side) {
            auto node = search.find(name);
            // An id that both sides have is taken from the side of its column.
            node = node || !bipartite ? node : search.find(std::string(side) + name);
            if (!node) {
                reasons.push_back(reasonFor(search.whyAbsent(name)) + name);
                if (explained.size() < mostNamesExplained && std::ranges::count(explained, name) == 0) {
                    explained.push_back(name);
                }
            }
            anyKnown = anyKnown || node;
            return node;
        };
        const auto u = find(listed.names[row.u], leftMark);
        const auto v = find(listed.names[row.v], rightMark);
        std::string reason;
        if (!u || !v) {
            reason = joined(reasons, "; ");
        } else if (u == v) {
            reason = "the same node twice";
        } else if (!search.scope().allows({*u, *v})) {
            reason = dataset.typed ? "not of the target link type" : "on the same side";
        } else if (dataset.network.graph.hasEdge(*u, *v)) {
            reason = "already linked";
        } else {
            given.pairs.push_back({*u, *v});
            continue;
        }
        given.refused.push_back({listed.names[row.u], listed.names[row.v], reason});
    }
    if (!anyKnown) {
        throw InputError(
            fmt::format("{}: none of its names is known: {}", path.string(), search.absenceOf(explained.front())));
    }
    for (const std::string& name : explained) {
        if (const std::string absence = search.absenceOf(name); absence.ends_with('?')) {
            given.notes.push_back("In the file of pairs: " + absence);
        }
    }
    return given;
}

} // namespace edgewise
