#include "metrics/ranks.hpp"

namespace edgewise {

const std::vector<Descriptor>& metricDescriptors() {
    static const std::vector<Descriptor> all{
        {.id = "auc",
         .title = "AUC",
         .family = "ranking",
         .explanation = "The chance that a hidden edge scores higher than a non-edge, with a tie counting as half. "
                        "Guessing gives 0.5 and a perfect ranking gives 1.",
         .citation = "Hanley and McNeil 1982"},
        {.id = "average_precision",
         .title = "Average precision",
         .family = "ranking",
         .explanation = "For each hidden edge, take the share of edges among the pairs that score at least as high, "
                        "and average these shares. Guessing gives the share of edges among all test pairs."},
        {.id = "precision_at_k",
         .title = "Precision at k",
         .family = "ranking",
         .explanation = "The share of hidden edges among the k pairs with the highest scores. If pairs tie for the "
                        "last places, it is the average over all ways to order them."},
        {.id = "mrr",
         .title = "MRR",
         .family = "ranking",
         .explanation = "The mean, over hidden edges, of 1 / the edge's rank among its non-edges: all that are tested, "
                        "its own under HeaRT, or its head's in a typed network. It falls as they grow in number, so "
                        "compare it within one test only."},
        {.id = "hits_at_k",
         .title = "Hits at k",
         .family = "ranking",
         .explanation = "The share of hidden edges that rank k or better among their non-edges, as for MRR. It is "
                        "measured for k = 1, 10 and 100."},
        {.id = "retrieval_at_k",
         .title = "Retrieval at k",
         .family = "ranking",
         .explanation = "For a node with hidden edges, rank all its non-neighbours and count those edges among the top "
                        "k (10 or 100), as a share of the most there could be. It is the mean over the nodes that "
                        "retrieval-nodes asks for.",
         .citation = "Menand and Seshadhri, PNAS 2024"},
        {.id = "precision",
         .title = "Precision",
         .family = "decision",
         .explanation = "Of the pairs called edges, the share that are edges. A pair is called an edge when its score "
                        "reaches the threshold."},
        {.id = "recall",
         .title = "Recall",
         .family = "decision",
         .explanation = "Of the hidden edges, the share whose score reaches the threshold. It is also known as the "
                        "true positive rate."},
        {.id = "f1",
         .title = "F1",
         .family = "decision",
         .explanation = "The harmonic mean of precision and recall. It is high only when both are."},
        {.id = "accuracy",
         .title = "Accuracy",
         .family = "decision",
         .explanation = "The share of test pairs that fall on the right side of the threshold. With many more "
                        "non-edges than edges, it is high even for a method that finds nothing."},
        {.id = "fallout",
         .title = "Fallout",
         .family = "decision",
         .explanation = "Of the non-edges, the share wrongly called edges: the false positive rate. Lower is better."},
        {.id = "miss",
         .title = "Miss rate",
         .family = "decision",
         .explanation = "Of the hidden edges, the share whose score stays below the threshold: one minus recall. "
                        "Lower is better."},
        {.id = "threshold",
         .title = "Threshold",
         .family = "decision",
         .explanation = "The score from which a pair is called an edge, set where it is most accurate on the training "
                        "pairs. It is on the method's own scale, so it does not compare methods."},
    };
    return all;
}

std::vector<std::string> metricIdsOf(const Descriptor& metric) {
    if (!metric.id.ends_with("_at_k")) {
        return {metric.id};
    }
    const std::string stem = metric.id.substr(0, metric.id.size() - 1);
    const auto at = [&](std::span<const std::size_t> cutoffs) {
        std::vector<std::string> ids;
        for (const std::size_t k : cutoffs) {
            ids.push_back(stem + std::to_string(k));
        }
        return ids;
    };
    return stem == "precision_at_" ? std::vector{stem + "100"}
                                   : (stem == "hits_at_" ? at(hitsCutoffs) : at(retrievalCutoffs));
}

} // namespace edgewise
