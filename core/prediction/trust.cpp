#include "prediction/trust.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace edgewise {
namespace {

/// With two significant digits below 10%, and never rounded up to all.
std::string percentage(double share) {
    if (share > 0 && share < 1e-4) {
        return "under 0.01%";
    }
    const int decimals = share == 0 || share >= 0.1 ? 0 : (share >= 0.01 ? 1 : 2);
    return fmt::format("{:.{}f}%", share < 1 ? std::min(100 * share, 99.0) : 100.0, decimals);
}

} // namespace

Trust trustIn(const DryRun& dryRun, std::size_t count, bool perNode) {
    struct List {
        std::size_t hidden = 0;
        std::size_t listed = 0;
    };
    // Overall there is one list, which is filed under absentNode.
    const auto owners = [&](Pair pair) { return perNode ? std::vector{pair.u, pair.v} : std::vector{absentNode}; };
    std::unordered_map<Node, List> lists;
    for (const Pair edge : dryRun.hidden) {
        for (const Node owner : owners(edge)) {
            ++lists[owner].hidden;
        }
    }
    Trust trust;
    std::size_t covered = 0;
    for (const RankedLink& link : dryRun.ranking) {
        const std::size_t hit = std::ranges::binary_search(dryRun.hidden, link.pair) ? 1 : 0;
        covered += hit;
        for (const Node owner : owners(link.pair)) {
            if (const auto list = lists.find(owner); list != lists.end() && list->second.listed < count) {
                ++list->second.listed;
                ++trust.listed;
                trust.found += hit;
            }
        }
    }
    for (const auto& [owner, list] : lists) {
        trust.attainable += std::min(list.hidden, list.listed);
    }
    const auto hidden = static_cast<double>(dryRun.hidden.size());
    trust.byChance = hidden / static_cast<double>(dryRun.possiblePairs);
    trust.coverage = static_cast<double>(covered) / hidden;
    return trust;
}

std::vector<std::string> trustStatements(const MissingLinks& links, std::size_t count, std::optional<Node> node) {
    const bool perNode = node.has_value();
    std::vector<std::string> sentences;
    std::string coverage;
    if (links.dryRun) {
        const Trust trust = trustIn(*links.dryRun, count, perNode);
        const std::string hidden = counted(links.dryRun->hidden.size(), "known edge");
        sentences.push_back(perNode ? fmt::format("With {} hidden at random, the same procedure found them in {} of "
                                                  "the top {} places of the nodes that lost one.",
                                                  hidden, percentage(trust.precision()), grouped(count))
                                    : fmt::format("With {} hidden at random, {} of the same procedure's top {} were "
                                                  "hidden edges: {}, where guessing gives {}.",
                                                  hidden, grouped(trust.found), grouped(trust.listed),
                                                  percentage(trust.precision()), percentage(trust.byChance)));
        if (trust.attainable < trust.listed) {
            sentences.back() +=
                fmt::format(" A perfect method would have reached {}.",
                            percentage(static_cast<double>(trust.attainable) / static_cast<double>(trust.listed)));
        }
        sentences.back() += " Expect less if fewer links are missing, or if they are unlike the known ones.";
        coverage = fmt::format(" Such candidates held {} of the hidden edges.", percentage(trust.coverage));
    }
    if (const std::vector<RankedLink> top = topLinks(links, count + 1, node);
        top.size() > count && top[count].score == top[count - 1].score) {
        const auto tied = static_cast<std::size_t>(std::ranges::count(top, top[count].score, &RankedLink::score)) - 1;
        sentences.push_back(tied == count
                                ? "The whole list is tied with pairs left out, so it is a random choice among them."
                                : fmt::format("The last {} went to a random choice among tied pairs.",
                                              tied == 1 ? "place" : counted(tied, "place")));
    }
    sentences.push_back(links.ranking.size() == links.possiblePairs
                            ? fmt::format("Every unlinked pair was ranked: {} in all.", grouped(links.possiblePairs))
                            : fmt::format("Of {}, {} candidates were ranked: each node's best by resource allocation "
                                          "and by paths of length three.{}",
                                          counted(links.possiblePairs, "unlinked pair"), grouped(links.ranking.size()),
                                          coverage));
    sentences.emplace_back("A score only orders the pairs; it is not a probability.");
    return sentences;
}

} // namespace edgewise
