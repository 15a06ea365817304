// The skip-gram model (Mikolov et al. 2013): a node's vector learns to predict the nodes near it in a sequence.
#pragma once

#include "methods/walks/corpus.hpp"
#include "numerics/matrix.hpp"
#include "support/run_context.hpp"

namespace edgewise {

struct SkipGramSettings {
    int dimension = 128;
    /// Each position draws its radius from 1..window.
    int window = 10;
    int epochs = 1;
    /// With negatives as well, a window gets these updates first and then theirs, on separate output vectors.
    bool hierarchicalSoftmax = false;
    /// Nodes drawn for each pair in proportion to count^0.75; with 0 there is no negative-sampling update.
    int negatives = 5;
    /// They are drawn once for a whole window and weighted accordingly, which is quicker and not word2vec's update.
    bool sharedNegatives = false;
    /// The learning rate falls linearly over all epochs together.
    double firstRate = 0.025;
    double lastRate = 0.0001;
    /// An occurrence of a node with share f of the corpus is kept with probability sqrt(t) + t, t = subsampling / f.
    double subsampling = 0.001;
};

/// The input vectors. Training uses one thread, unless the context allows lock-free updates.
Matrix trainSkipGram(const Corpus& corpus, const SkipGramSettings& settings, const RunContext& context);

/// Roughly how long that takes on one core, for so many sequences of one length.
double skipGramSeconds(double nodes, double sequences, double length, const SkipGramSettings& settings);

} // namespace edgewise
