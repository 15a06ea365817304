#include "methods/walks/skip_gram.hpp"

#include "methods/walks/huffman.hpp"
#include "methods/walks/negative_sampling.hpp"
#include "numerics/parallel.hpp"
#include "numerics/window_kernel.hpp"

#include <numeric>

namespace edgewise {
namespace {

std::vector<double> keepChances(const std::vector<std::uint64_t>& counts, double subsampling) {
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    std::vector<double> chances;
    chances.reserve(counts.size());
    for (const std::uint64_t count : counts) {
        const double t = subsampling * total / std::max(1.0, static_cast<double>(count));
        chances.push_back(std::sqrt(t) + t);
    }
    return chances;
}

/// What the threads share.
struct Model {
    struct Path {
        std::vector<float*> rows;
        std::uint64_t branches = 0;
    };

    Model(const std::vector<std::uint64_t>& counts, const SkipGramSettings& settings, Random random)
        : inputs(counts.size(), settings.dimension),
          outputs(settings.negatives > 0 ? counts.size() : 0, settings.dimension),
          innerNodes(settings.hierarchicalSoftmax ? counts.size() : 0, settings.dimension),
          keepChance(keepChances(counts, settings.subsampling)), noise(noiseDistribution(counts)) {
        inputs.fillUniformly(1.0 / settings.dimension, random);
        if (settings.hierarchicalSoftmax) {
            for (const HuffmanPath& path : huffmanPaths(counts)) {
                paths.push_back({.branches = path.branches});
                for (const std::uint32_t innerNode : path.innerNodes) {
                    paths.back().rows.push_back(innerNodes.row(innerNode));
                }
            }
        }
    }

    VectorTable inputs;
    VectorTable outputs;
    VectorTable innerNodes;
    std::vector<Path> paths;
    std::vector<double> keepChance;
    AliasTable noise;
};

/// One thread's trainer.
class Trainer {
public:
    Trainer(Model& model, const SkipGramSettings& settings)
        : model_(model), settings_(settings), scratch_(1, settings.dimension) {}

    void train(std::span<const Node> sequence, float rate, Random random, Negatives& negatives,
               const RunContext& context) {
        kept_.clear();
        for (const Node node : sequence) {
            if (model_.keepChance[node] >= 1 || random.uniform() < model_.keepChance[node]) {
                kept_.push_back(node);
            }
        }
        const bool shared = settings_.negatives > 0 && settings_.sharedNegatives;
        listRows(model_.inputs, inputs_);
        if (shared) {
            listRows(model_.outputs, outputs_);
        }
        const std::size_t width = model_.inputs.width();
        for (std::size_t centre = 0; centre < kept_.size() && !context.stopRequested(); ++centre) {
            fetchAhead(centre);
            const std::size_t radius = 1 + random.below(settings_.window);
            const std::size_t first = 1 + centre - std::min(centre, radius);
            const std::size_t size = std::min(kept_.size(), centre + 1 + radius) - first;
            const WalkWindow window{std::span(inputs_).subspan(first, size), rate, width};
            std::swap(inputs_[0], inputs_[centre]);
            if (settings_.hierarchicalSoftmax) {
                const Model::Path& path = model_.paths[kept_[centre]];
                applySoftmaxWindow(window, path.rows, path.branches);
            }
            if (shared) {
                std::swap(outputs_[0], outputs_[centre]);
                shareNegatives(inputs_[0], std::span(outputs_).subspan(first, size), rate, negatives);
            } else if (settings_.negatives > 0) {
                applySampledWindow(window, model_.outputs.row(kept_[centre]), negatives, scratch_.row(0));
            }
        }
    }

private:
    /// What the next window will be the first to need.
    [[gnu::always_inline]] void fetchAhead(std::size_t centre) {
        const std::size_t width = model_.inputs.width();
        if (const std::size_t edge = centre + settings_.window / 2 + 2; edge < kept_.size()) {
            prefetchRow(model_.inputs.row(kept_[edge]), width);
        }
        if (centre + 1 < kept_.size() && settings_.negatives > 0) {
            prefetchRow(model_.outputs.row(kept_[centre + 1]), width);
        }
        if (centre + 2 < kept_.size() && settings_.hierarchicalSoftmax) {
            const std::vector<float*>& path = model_.paths[kept_[centre + 1]].rows;
            __builtin_prefetch(static_cast<const void*>(path.data()));
            __builtin_prefetch(static_cast<const void*>(path.data() + path.size()));
            __builtin_prefetch(&model_.paths[kept_[centre + 2]]);
        }
    }

    void listRows(VectorTable& table, std::vector<float*>& rows) const {
        rows.resize(kept_.size());
        std::ranges::transform(kept_, rows.begin(), [&](Node node) { return table.row(node); });
    }

    /// The centre is the input, and is pulled to each output of the window. One set of negatives, at a rate that is
    /// multiplied by the number of those outputs, stands for a set for each.
    void shareNegatives(float* input, std::span<float* const> outputs, float rate, Negatives& negatives) {
        constexpr std::size_t mostPairs = 20; // a longer step could overshoot
        for (std::size_t first = 0; first < outputs.size(); first += mostPairs) {
            const auto pairs = static_cast<std::uint32_t>(std::min(mostPairs, outputs.size() - first));
            const std::array<SkipGramUpdate, 2> updates{
                {{.input = input,
                  .outputs = &outputs[first],
                  .labels = ~std::uint64_t{0},
                  .rate = rate,
                  .outputCount = pairs},
                 {.input = input,
                  .outputs = &negatives.current()[1],
                  .rate = rate * static_cast<float>(pairs),
                  .outputCount = static_cast<std::uint32_t>(negatives.count())}}};
            negatives.drawAhead(negatives.count(), scratch_.width());
            applySkipGramUpdates(updates, scratch_.width(), scratch_.row(0));
        }
    }

    Model& model_;
    const SkipGramSettings& settings_;
    std::vector<Node> kept_;
    /// The centre's row, then those of the other kept nodes in order, so that each window is one stretch of them.
    std::vector<float*> inputs_;
    std::vector<float*> outputs_;
    VectorTable scratch_;
};

} // namespace

Matrix trainSkipGram(const Corpus& corpus, const SkipGramSettings& settings, const RunContext& context) {
    Model model(corpus.counts(), settings, context.random("start vectors"));
    const Key key = context.key().with("skip-gram");
    const Chunking visits{.items = corpus.size() * settings.epochs,
                          .chunkSize = 1 + 2000 / corpus.longest(),
                          .threads = context.lockFree() ? context.threads() : 1};
    forEachChunk(visits, context, [&] {
        return [&, trainer = Trainer(model, settings)](Chunk chunk) mutable {
            Negatives negatives(model.noise, model.outputs, settings.negatives,
                                {key.with("negatives").with(chunk.first).value});
            for (std::size_t visit = chunk.first; visit < chunk.last; ++visit) {
                const double done = static_cast<double>(visit) / static_cast<double>(visits.items);
                const auto rate = static_cast<float>(std::lerp(settings.firstRate, settings.lastRate, done));
                trainer.train(corpus.sequence(visit % corpus.size()), rate, Random(key.with(visit)), negatives,
                              context);
            }
        };
    });
    return model.inputs.matrix();
}

double skipGramSeconds(double nodes, double sequences, double length, const SkipGramSettings& settings) {
    const double pairs = settings.epochs * sequences * length * std::min(settings.window + 1.0, length - 1);
    const double steps =
        (settings.hierarchicalSoftmax ? std::log2(nodes) : 0) + (settings.negatives > 0 ? settings.negatives + 1 : 0);
    return pairs * steps * (6e-9 + 1.1e-10 * settings.dimension);
}

} // namespace edgewise
