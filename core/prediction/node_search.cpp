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
    std::string text = formats::caseFolded(withoutSide(name));
    std::ranges::replace_if(text, [](char c) { return c == '-' || c == '_'; }, ' ');
    return text;
}

ListedPairs listedIn(const std::filesystem::path& path, const RunContext& context) {
    try {
        return readListedPairs(path, context);
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        if (!isDoubt(message)) {
            throw;
        }
        throw InputError(fmt::format(
            "{}; a file of pairs takes no import options, so save it as CSV in UTF-8 with the headings source,target",
            message.substr(0, message.rfind(';', message.find("set the import option")))));
    }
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
    const std::size_t allowed = (typed.size() + 1) / 3;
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
    throw InputError(absenceOf(name));
}

std::string NodeSearch::absenceOf(std::string_view name) const {
    const std::vector<std::string> near = nearMatches(name);
    return fmt::format("{}{} has no node '{}'{}", dataset_.report.components > 1 ? "the main component of " : "",
                       dataset_.source.name, name,
                       near.empty() ? "" : fmt::format("; did you mean '{}'?", joined(near, "', '")));
}

GivenPairs readGivenPairs(const std::filesystem::path& path, const Dataset& dataset, const RunContext& context) {
    const ListedPairs listed = listedIn(path, context);
    if (listed.names.empty()) {
        throw InputError(path.string() + ": holds no pairs");
    }
    const NodeSearch search(dataset);
    const Node rightStart = rightSideStart(dataset.network);
    // An id that both sides have is taken from the side of its column.
    const auto find = [&](const std::string& name, std::string_view side) {
        const auto node = search.find(name);
        return node || rightStart == 0 ? node : search.find(std::string(side) + name);
    };
    GivenPairs given;
    bool anyKnown = false;
    for (const auto& [source, target] : listed.names) {
        const auto u = find(source, leftMark);
        const auto v = find(target, rightMark);
        anyKnown = anyKnown || u || v;
        std::string reason;
        if (!u || !v) {
            reason = (dataset.report.components > 1 ? "not in the main component: " : "unknown node: ") +
                     (u ? target : source);
        } else if (u == v) {
            reason = "the same node twice";
        } else if (rightStart > 0 && (*u < rightStart) == (*v < rightStart)) {
            reason = "on the same side";
        } else if (dataset.network.graph.hasEdge(*u, *v)) {
            reason = "already linked";
        } else {
            given.pairs.push_back({*u, *v});
            continue;
        }
        given.refused.push_back({source, target, reason});
    }
    if (!anyKnown) {
        throw InputError(fmt::format("{}: none of its names is known: {}", path.string(),
                                     search.absenceOf(listed.names.front().first)));
    }
    for (const auto& [reason, count, firstLine] : listed.skipped) {
        if (reason != "empty" && reason != "the header") {
            given.notes.push_back(fmt::format("Skipped in the file of pairs, from line {}: {} ({}).", firstLine,
                                              counted(count, "line"), reason));
        }
    }
    return given;
}

} // namespace edgewise
