#include "metrics/typed_measures.hpp"

#include "metrics/ranks.hpp"

#include <algorithm>

namespace edgewise {
namespace {

double countAbove(const std::vector<double>& scores, double level) {
    return static_cast<double>(std::ranges::count_if(scores, [&](double score) { return score > level; }));
}

} // namespace

double ClassCounts::f1() const {
    return hits == 0 ? 0 : 2 * static_cast<double>(hits) / static_cast<double>(2 * hits + falseAlarms + misses);
}

std::vector<ClassCounts> countByClass(const ClassLists& truth, const ClassLists& predicted, std::size_t classes) {
    std::vector<ClassCounts> counts(classes);
    for (std::size_t i = 0; i < truth.size(); ++i) {
        for (const int own : truth[i]) {
            ++(std::ranges::count(predicted[i], own) > 0 ? counts[own].hits : counts[own].misses);
        }
        for (const int called : predicted[i]) {
            counts[called].falseAlarms += std::ranges::count(truth[i], called) == 0 ? 1 : 0;
        }
    }
    return counts;
}

double macroF1(std::span<const ClassCounts> counts) {
    double sum = 0;
    for (const ClassCounts& own : counts) {
        sum += own.f1();
    }
    return sum / std::max(1.0, static_cast<double>(std::ranges::count_if(counts, &ClassCounts::occurs)));
}

double microF1(std::span<const ClassCounts> counts) {
    ClassCounts pooled;
    for (const ClassCounts& own : counts) {
        pooled.hits += own.hits;
        pooled.falseAlarms += own.falseAlarms;
        pooled.misses += own.misses;
    }
    return pooled.f1();
}

double meanReciprocalRank(std::span<const Scores> heads) {
    double sum = 0;
    double links = 0;
    for (const Scores& head : heads) {
        for (const Standing& link : head.nonEdges.empty() ? std::vector<Standing>() : standingsOf(head)) {
            sum += link.reciprocalRank();
            ++links;
        }
    }
    return sum / links;
}

double bestLinkReciprocalRank(std::span<const Scores> heads) {
    double sum = 0;
    double count = 0;
    for (const Scores& head : heads) {
        if (!head.edges.empty()) {
            sum += 1 / (1 + countAbove(head.nonEdges, std::ranges::max(head.edges)));
            ++count;
        }
    }
    return sum / count;
}

double balancedAccuracy(const Scores& scores) {
    return (countAbove(scores.edges, 0) / static_cast<double>(scores.edges.size()) + 1 -
            countAbove(scores.nonEdges, 0) / static_cast<double>(scores.nonEdges.size())) /
           2;
}

const std::vector<Descriptor>& typedMetricDescriptors() {
    static const std::vector<Descriptor> all{
        {.id = "macro_f1",
         .title = "Macro-F1",
         .family = "node classification",
         .explanation = "The mean of the classes' F1 scores. A small class counts as much as a large one."},
        {.id = "micro_f1",
         .title = "Micro-F1",
         .family = "node classification",
         .explanation = "The F1 of all decisions pooled. With one label per node, it is the accuracy."},
        {.id = "hne_micro_f1",
         .title = "Weighted F1 (HNE micro-F1)",
         .family = "node classification",
         .explanation = "The mean of the classes' F1 scores, weighted by their sizes. The HNE benchmark reports it as "
                        "micro-F1 where nodes have several labels."},
        {.id = "hne_auc",
         .title = "Balanced accuracy (HNE AUC)",
         .family = "typed links",
         .explanation = "The mean of the shares of links and of non-links that the classifier gets right. The HNE "
                        "benchmark reports it as AUC."},
        {.id = "hne_mrr",
         .title = "Best-link MRR (HNE MRR)",
         .family = "typed links",
         .explanation = "The mean, over heads, of 1 / the rank of the head's best-placed link. A link wins any tie, so "
                        "equal scores for all pairs give 1."},
    };
    return all;
}

} // namespace edgewise
