#include "prediction/node_search.hpp"

#include "formats/network_file.hpp"
#include "formats/unicode.hpp"
#include "graph/sides.hpp"
#include "support/edit_distance.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

constexpr std::size_t mostNearMatches = 5;

std::string_view withoutSide(std::string_view name) {
    for (const std::string_view mark : {leftMark, rightMark}) {
        if (name.starts_with(mark)) {
            return name.substr(mark.size());
        }
    }
    return name;
}

std::string folded(std::string_view name) {
    return formats::caseFolded(withoutSide(name));
}

} // namespace

NodeSearch::NodeSearch(const Dataset& dataset) : dataset_(dataset) {
    for (Node node = 0; node < dataset.network.names.size(); ++node) {
        byFoldedName_.emplace(folded(dataset.network.names[node]), node);
    }
}

std::optional<Node> NodeSearch::find(std::string_view name) const {
    const std::string typed = formats::normalizedName(formats::validUtf8(name));
    const std::string side = typed.substr(0, typed.size() - withoutSide(typed).size());
    std::vector<Node> alike;
    for (auto [entry, end] = byFoldedName_.equal_range(folded(typed)); entry != end; ++entry) {
        const std::string& known = dataset_.network.names[entry->second];
        if (known == typed) {
            return entry->second;
        }
        if (known.starts_with(side)) {
            alike.push_back(entry->second);
        }
    }
    return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

std::vector<std::string> NodeSearch::nearMatches(std::string_view name) const {
    const std::string typed = folded(formats::normalizedName(formats::validUtf8(name)));
    const std::size_t allowed = std::max<std::size_t>(1, typed.size() / 3);
    std::vector<std::pair<std::size_t, Node>> near;
    for (const auto& [known, node] : byFoldedName_) {
        if (const std::size_t gap = std::max(known.size(), typed.size()) - std::min(known.size(), typed.size());
            known.find(typed) != std::string::npos) {
            near.emplace_back(gap, node);
        } else if (const std::size_t edits = gap <= allowed ? editDistance(typed, known) : gap; edits <= allowed) {
            near.emplace_back(edits, node);
        }
    }
    std::ranges::sort(near);
    std::vector<std::string> names(std::min(near.size(), mostNearMatches));
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = dataset_.network.names[near[i].second];
    }
    return names;
}

Node NodeSearch::require(std::string_view name) const {
    if (const auto node = find(name)) {
        return *node;
    }
    const std::vector<std::string> near = nearMatches(name);
    throw InputError(fmt::format("{}{} has no node '{}'{}",
                                 dataset_.report.components > 1 ? "the main component of " : "", dataset_.source.name,
                                 name, near.empty() ? "" : fmt::format("; did you mean '{}'?", joined(near, "', '"))));
}

GivenPairs readGivenPairs(const std::filesystem::path& path, const Dataset& dataset, const RunContext& context) {
    Settings options;
    if (rightSideStart(dataset.network) > 0) {
        options["bipartite"] = "true";
    }
    const Network listed = readAllComponents(path, options, context);
    const NodeSearch search(dataset);
    std::vector<std::optional<Node>> nodes(listed.names.size());
    std::ranges::transform(listed.names, nodes.begin(), [&](const std::string& name) {
        // A list that Edgewise wrote has the marks already.
        const bool markedTwice = withoutSide(withoutSide(name)) != withoutSide(name);
        return search.find(markedTwice ? withoutSide(name) : name);
    });
    if (std::ranges::count(nodes, std::optional<Node>()) == std::ssize(nodes)) {
        try {
            static_cast<void>(search.require(listed.names.front()));
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: none of its names is known: {}", path.string(), error.what()));
        }
    }
    GivenPairs given;
    for (const auto [u, v] : listed.graph.edges()) {
        const auto refuse = [&](std::string reason) {
            given.refused.push_back({listed.names[u], listed.names[v], std::move(reason)});
        };
        if (!nodes[u] || !nodes[v]) {
            refuse("unknown node: " + listed.names[nodes[u] ? v : u]);
        } else if (nodes[u] == nodes[v]) {
            refuse("the same node twice");
        } else if (dataset.network.graph.hasEdge(*nodes[u], *nodes[v])) {
            refuse("already linked");
        } else {
            given.pairs.push_back({*nodes[u], *nodes[v]});
        }
    }
    return given;
}

} // namespace edgewise
