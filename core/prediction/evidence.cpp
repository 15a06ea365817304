#include "prediction/evidence.hpp"

#include "formats/rows.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

constexpr std::size_t mostNamesListed = 10;

std::string field(std::string_view text) {
    return text.empty() ? "" : formats::csvField(text);
}

std::string header(bool evidence) {
    return evidence ? "source,target,score,shared_neighbours,shared_names" : "source,target,score";
}

std::string line(const Network& network, const RankedLink& link, bool evidence) {
    std::string text =
        fmt::format("{},{},{:.7g}", field(network.names[link.pair.u]), field(network.names[link.pair.v]), link.score);
    if (evidence) {
        const std::vector<Node> shared = sharedNeighbours(network.graph, link.pair);
        std::vector<std::string> names(std::min(shared.size(), mostNamesListed));
        for (std::size_t i = 0; i < names.size(); ++i) {
            names[i] = network.names[shared[i]];
        }
        text += fmt::format(",{},{}", shared.size(), field(joined(names, "; ")));
    }
    return text;
}

} // namespace

std::vector<Node> sharedNeighbours(const Graph& graph, Pair pair) {
    std::vector<Node> shared;
    std::ranges::set_intersection(graph.neighbours(pair.u), graph.neighbours(pair.v), std::back_inserter(shared));
    std::ranges::stable_sort(shared, {}, [&](Node node) { return graph.degree(node); });
    return shared;
}

std::vector<Pair> bridgesBetween(const Graph& graph, Pair pair, std::size_t most) {
    std::vector<Pair> bridges;
    for (const Node x : graph.neighbours(pair.u)) {
        if (graph.hasEdge(pair.v, x)) {
            continue;
        }
        for (const Node y : graph.neighbours(x)) {
            if (bridges.size() == most) {
                return bridges;
            }
            if (graph.hasEdge(pair.v, y) && !graph.hasEdge(pair.u, y)) {
                bridges.push_back({x, y});
                break;
            }
        }
    }
    return bridges;
}

std::string linksCsv(const Network& network, const std::vector<RankedLink>& links, bool evidence) {
    std::string text = header(evidence) + '\n';
    for (const RankedLink& link : links) {
        text += line(network, link, evidence) + '\n';
    }
    return text;
}

std::size_t placeOf(double score, const std::vector<RankedLink>& ranking) {
    const auto tied = std::ranges::equal_range(ranking, score, std::greater(), &RankedLink::score);
    return 1 + (tied.begin() - ranking.begin()) + tied.size() / 2;
}

std::string givenPairsCsv(const Network& network, const MissingLinks& links, const GivenPairs& given, bool evidence) {
    std::string text = header(evidence) + ",rank,note\n";
    for (const RankedLink& link : links.extras) {
        text += fmt::format("{},{},\n", line(network, link, evidence), placeOf(link.score, links.ranking));
    }
    for (const auto& [source, target, reason] : given.refused) {
        text += fmt::format("{},{},,{},{}\n", field(source), field(target), evidence ? ",," : "", field(reason));
    }
    return text;
}

} // namespace edgewise
