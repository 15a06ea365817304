#include "prediction/node_search.hpp"

#include "formats/network_file.hpp"
#include "formats/unicode.hpp"
#include "graph/sides.hpp"
#include "graph/typed_network.hpp"
#include "prediction/titles.hpp"
#include "support/edit_distance.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <array>

namespace edgewise {
namespace {

constexpr std::size_t mostNearMatches = 5;

using Names = std::unordered_set<std::string>;

std::string cleaned(std::string_view typed) {
    return formats::normalizedName(formats::validUtf8(typed));
}

std::string_view withoutSide(std::string_view name) {
    for (const std::string_view mark : {leftMark, rightMark}) {
        if (name.starts_with(mark)) {
            return name.substr(mark.size());
        }
    }
    return name;
}

std::string folded(std::string_view name) {
    std::string text = formats::caseFolded(withoutSide(name));
    std::ranges::replace_if(text, [](char c) { return c == '-' || c == '_'; }, ' ');
    return text;
}

/// Every name in the network's file, unless that has gone or changed.
std::optional<std::vector<std::string>> namesInFile(const Dataset& dataset, const RunContext& context) {
    const NetworkSource& source = dataset.source;
    if (std::error_code ignored;
        source.kind != SourceKind::File || !std::filesystem::is_regular_file(source.location, ignored)) {
        return std::nullopt;
    }
    try {
        ListedPairs listed = readListedPairs(source.location, context, source.options);
        return listed.pairs.size() == dataset.report.pairs ? std::optional(std::move(listed.names)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<Names> namesLeftOut(const Dataset& dataset, const RunContext& context) {
    Names names;
    if (dataset.report.components <= 1) {
        return names;
    }
    const auto all = dataset.typed ? std::optional(dataset.typed->names) : namesInFile(dataset, context);
    if (!all) {
        return std::nullopt;
    }
    std::unordered_set<std::string_view> kept;
    for (const std::string& name : dataset.network.names) {
        kept.insert({name, withoutSide(name)});
    }
    for (std::size_t node = 0; node < all->size(); ++node) {
        if (!kept.contains((*all)[node])) {
            names.insert(folded((*all)[node]));
            if (dataset.typed && !dataset.typed->titles.empty()) {
                names.insert(folded(dataset.typed->titles[node]));
            }
        }
    }
    return names;
}

std::string otherTypeMessage(const Dataset& dataset, Node node, std::string_view label) {
    const TypedGraph& graph = dataset.typed->graph;
    const TypeId type = graph.typeOf[typedNodesOf(dataset)[node]];
    std::vector<std::string> fitting;
    for (const LinkType& links : graph.linkTypes) {
        if (links.headType == type || links.tailType == type) {
            fitting.push_back(links.name);
        }
    }
    const LinkType& target = graph.linkTypes[dataset.typed->targetLinkType];
    return fmt::format("'{}' is of the type {}, but the target link type '{}' joins {} to {}; set the import option "
                       "target-link to '{}'",
                       label, graph.nodeTypes[type].name, target.name, graph.nodeTypes[target.headType].name,
                       graph.nodeTypes[target.tailType].name, joined(fitting, "' or '"));
}

} // namespace

NodeSearch::NodeSearch(const Dataset& dataset, const RunContext& context)
    : dataset_(dataset), scope_(scopeOf(dataset)), titles_(titlesOf(dataset)), labels_(labelsOf(dataset)),
      leftOut_(namesLeftOut(dataset, context)) {
    for (Node node = 0; node < labels_.size(); ++node) {
        const auto add = [&](const std::string& name) {
            const auto entry = byFoldedName_.emplace(folded(name), node);
            spellings_.push_back({formats::withoutAccents(entry->first), node});
        };
        add(dataset.network.names[node]);
        if (!titles_.empty() && !titles_[node].empty()) {
            add(titles_[node]);
            byFoldedName_.emplace(folded(labels_[node]), node);
        }
    }
}

std::vector<Node> NodeSearch::bestFits(std::string_view name) const {
    const std::string typed = cleaned(name);
    const std::string key = folded(typed);
    const std::string side = typed.substr(0, typed.size() - withoutSide(typed).size());
    enum Fit { SameName, SameTitle, LikeName, LikeTitle, Fits };
    std::array<std::vector<Node>, Fits> fits;
    for (auto [entry, end] = byFoldedName_.equal_range(key); entry != end; ++entry) {
        const Node node = entry->second;
        const std::string& known = dataset_.network.names[node];
        if (known == typed) {
            fits[SameName].push_back(node);
        } else if (!titles_.empty() && (titles_[node] == typed || labels_[node] == typed)) {
            fits[SameTitle].push_back(node);
        } else if (known.starts_with(side)) {
            fits[folded(known) == key ? LikeName : LikeTitle].push_back(node);
        }
    }
    const auto best = std::ranges::find_if(fits, [](const auto& nodes) { return !nodes.empty(); });
    std::vector<Node> nodes = best == fits.end() ? std::vector<Node>() : *best;
    // A node comes twice if its title folds to its name.
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

std::optional<Node> NodeSearch::find(std::string_view name) const {
    const std::vector<Node> nodes = bestFits(name);
    return nodes.size() == 1 ? std::optional(nodes.front()) : std::nullopt;
}

std::vector<std::string> NodeSearch::nearMatches(std::string_view name) const {
    const std::string typed = formats::withoutAccents(folded(cleaned(name)));
    const std::size_t allowed = (typed.size() + 1) / 3;
    std::vector<std::pair<std::size_t, Node>> near;
    for (const auto& [known, node] : spellings_) {
        if (const std::size_t gap = std::max(known.size(), typed.size()) - std::min(known.size(), typed.size());
            known.find(typed) != std::string::npos) {
            near.emplace_back(gap, node);
        } else if (const std::size_t edits = gap <= allowed ? editDistance(typed, known) : gap; edits <= allowed) {
            near.emplace_back(edits, node);
        }
    }
    std::ranges::sort(near);
    std::vector<std::string> labels;
    for (const auto& [distance, node] : near) {
        if (labels.size() < mostNearMatches && std::ranges::count(labels, labels_[node]) == 0) {
            labels.push_back(labels_[node]);
        }
    }
    return labels;
}

NodeSearch::Absence NodeSearch::whyAbsent(std::string_view name) const {
    if (bestFits(name).size() > 1) {
        return Absence::Ambiguous;
    }
    if (!leftOut_) {
        return Absence::UnknownOrLeftOut;
    }
    return leftOut_->contains(folded(cleaned(name))) ? Absence::LeftOut : Absence::Unknown;
}

std::string NodeSearch::absenceOf(std::string_view name) const {
    const Absence absence = whyAbsent(name);
    const std::string& network = dataset_.source.name;
    if (absence == Absence::LeftOut) {
        return fmt::format("'{}' is outside the main component of {}, and only that gets predictions", name, network);
    }
    const std::vector<std::string> near = nearMatches(name);
    return fmt::format("{}{} has {} '{}'{}", absence == Absence::UnknownOrLeftOut ? "the main component of " : "",
                       network, absence == Absence::Ambiguous ? "several nodes that fit" : "no node", name,
                       near.empty() ? "" : fmt::format("; did you mean '{}'?", joined(near, "', '")));
}

Node NodeSearch::require(std::string_view name) const {
    const auto node = find(name);
    if (!node) {
        throw InputError(absenceOf(name));
    }
    if (!scope_.heads[*node] && !scope_.tails[*node]) {
        throw InputError(otherTypeMessage(dataset_, *node, labels_[*node]));
    }
    return *node;
}

} // namespace edgewise
