#include "prediction/evidence.hpp"

#include "formats/rows.hpp"
#include "prediction/titles.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

constexpr std::size_t mostNamesListed = 10;

std::string field(std::string_view text) {
    return text.empty() ? "" : formats::csvField(text);
}

/// The lines of a table of links. `more` stands for further columns, each after a comma.
class Table {
public:
    Table(const Dataset& dataset, bool evidence)
        : network_(dataset.network), titles_(titlesOf(dataset)), labels_(labelsOf(dataset)), evidence_(evidence) {}

    [[nodiscard]] std::string header(std::string_view more = "") const {
        return fmt::format("source,target,score{}{}{}\n", evidence_ ? ",shared_neighbours,shared_names" : "", more,
                           titles_.empty() ? "" : ",source_name,target_name");
    }

    [[nodiscard]] std::string line(const RankedLink& link, std::string_view more = "") const {
        const auto [u, v] = link.pair;
        return fmt::format("{},{},{:.7g}{}{}{}\n", field(network_.names[u]), field(network_.names[v]), link.score,
                           evidence_ ? evidenceFor(link.pair) : "", more,
                           titles_.empty() ? "" : fmt::format(",{},{}", field(titles_[u]), field(titles_[v])));
    }

    [[nodiscard]] std::string unscored(std::string_view source, std::string_view target, std::string_view more) const {
        return fmt::format("{},{},{}{}{}\n", field(source), field(target), evidence_ ? ",," : "", more,
                           titles_.empty() ? "" : ",,");
    }

private:
    [[nodiscard]] std::string evidenceFor(Pair pair) const {
        const std::vector<Node> shared = sharedNeighbours(network_.graph, pair);
        std::vector<std::string> names(std::min(shared.size(), mostNamesListed));
        for (std::size_t i = 0; i < names.size(); ++i) {
            names[i] = labels_[shared[i]];
        }
        return fmt::format(",{},{}", shared.size(), field(joined(names, "; ")));
    }

    const Network& network_;
    std::vector<std::string> titles_;
    std::vector<std::string> labels_;
    bool evidence_;
};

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
            if (graph.hasEdge(pair.v, y) && !graph.hasEdge(pair.u, y) &&
                std::ranges::count(bridges, y, &Pair::v) == 0) {
                bridges.push_back({x, y});
                break;
            }
        }
    }
    return bridges;
}

std::string linksCsv(const Dataset& dataset, const std::vector<RankedLink>& links, bool evidence) {
    const Table table(dataset, evidence);
    std::string text = table.header();
    for (const RankedLink& link : links) {
        text += table.line(link);
    }
    return text;
}

std::size_t placeOf(double score, const std::vector<RankedLink>& ranking) {
    const auto tied = std::ranges::equal_range(ranking, score, std::greater(), &RankedLink::score);
    return 1 + (tied.begin() - ranking.begin()) + tied.size() / 2;
}

std::string givenPairsCsv(const Dataset& dataset, const MissingLinks& links, const GivenPairs& given, bool evidence) {
    const Table table(dataset, evidence);
    std::string text = table.header(",rank,note");
    for (const RankedLink& link : links.extras) {
        text += table.line(link, fmt::format(",{},", placeOf(link.score, links.ranking)));
    }
    for (const auto& [source, target, reason] : given.refused) {
        text += table.unscored(source, target, ",," + field(reason));
    }
    return text;
}

} // namespace edgewise
