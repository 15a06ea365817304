#include "methods/typed/han.hpp"

namespace edgewise {
namespace {

using Eigen::Index;

constexpr const char* title = "HAN";
constexpr std::size_t referenceBatches = 500;
/// The reference weighs its decay against the summed gradients of so many batches.
constexpr double batchesPerDecay = 10;
constexpr StepRule stepRule{.linksPerStep = 35, .fewest = 200, .most = 500};
constexpr std::size_t batchSize = 256;
constexpr std::size_t exportBatch = 2048;
/// So many times the neighbours of one step are kept for each node, and used for the final vectors.
constexpr std::size_t keptPerSampled = 8;
constexpr double gain = std::numbers::sqrt2;

std::size_t referenceSample(std::size_t degree) {
    return std::min(degree, degree * 6 / 10 + 1);
}

bool touches(const LinkType& type, TypeId nodeType) {
    return !type.links.empty() && (type.headType == nodeType || type.tailType == nodeType);
}

/// From the target type along one link type, whichever way its links point, and back.
PathSteps thereAndBack(const TypedGraph& graph, std::size_t linkType) {
    const auto links =
        std::make_shared<const Senders>(graph, [=](const Relation& relation) { return relation.linkType == linkType; });
    return {{links, links}, {links, links}};
}

std::vector<PathSteps> pathsOf(const TypedTraining& training, const RunContext& context) {
    const TypedGraph& graph = training.graph;
    const std::string& typeName = graph.nodeTypes[training.targetType].name;
    std::vector<MetaPath> chosen = training.metaPaths;
    std::erase_if(chosen, [&](const MetaPath& path) {
        return path.size() < 2 || path.front() != training.targetType || path.back() != training.targetType;
    });
    if (chosen.size() < training.metaPaths.size()) {
        context.note(fmt::format(
            "HAN follows only meta-paths that start and end at {}, so it {}.", typeName,
            chosen.empty() ? "took its own"
                           : fmt::format("used {} of the {} given", chosen.size(), training.metaPaths.size())));
    }
    std::vector<PathSteps> paths = stepsAlong(graph, chosen);
    for (std::size_t type = 0; chosen.empty() && type < graph.linkTypes.size(); ++type) {
        if (touches(graph.linkTypes[type], training.targetType)) {
            paths.push_back(thereAndBack(graph, type));
        }
    }
    if (paths.empty()) {
        throw InputError(
            fmt::format("HAN embeds the node type {}, which has no links; choose another target type", typeName));
    }
    return paths;
}

} // namespace

Han::Han(const TypedTraining& training, const Parameters& parameters, const RunContext& context)
    : GraphNetwork(training, parameters, context), heads_(parameters.integer("heads")),
      targets_(TypePlaces(graph_).members[training.targetType]), inputs_(graph_, dimension_, start_) {
    const std::vector<PathSteps> paths = pathsOf(training, context);
    const auto xavier = [&](Index rows, Index columns, Index fans) -> Weights& {
        return trainable(uniformMatrix(rows, columns, gain * std::sqrt(6 / static_cast<double>(fans)), start_));
    };
    const Index inputs = inputs_.width(training.targetType);
    for (const PathSteps& path : paths) {
        Neighbours neighbours = neighboursAlong(path, context);
        Weights& w = xavier(inputs, heads_ * dimension_, inputs + dimension_);
        paths_.push_back({std::move(neighbours), w, xavier(2, heads_ * dimension_, 2 * dimension_ + 1)});
    }
    summary_ = &affineMaps(heads_ * dimension_, dimension_, start_);
    queries_ = &xavier(std::ssize(paths), dimension_, dimension_ + 1);
    if (learnsFromLabels()) {
        return;
    }

    // The target links if they stay within the type, or else pairs that share a neighbour by them. Where that gives no
    // pair, the first meta-path that does.
    std::vector<PathSteps> choices = paths;
    if (const LinkType& type = graph_.linkTypes[training.targetLinkType]; touches(type, training.targetType)) {
        choices.insert(choices.begin(), thereAndBack(graph_, training.targetLinkType))
            ->resize(type.headType == type.tailType ? 1 : 2);
    }
    for (auto choice = choices.begin(); choice != choices.end() && pairsUpTo_.empty(); ++choice) {
        relatedBy_ = *choice;
        related_ = neighboursAlong(relatedBy_, context);
        std::size_t pairs = 0;
        for (const Node v : targets_) {
            pairsUpTo_.push_back(pairs += related_.counts[v]);
        }
        pairsUpTo_.resize(pairs == 0 ? 0 : targets_.size());
    }
    if (pairsUpTo_.empty()) {
        context.note("HAN had no links to learn from: no meta-path joins two nodes of the target type.");
    }
}

// Where neighbours are limited, all nodes choose by one random order. Each sample is still uniform, but nodes with the
// same neighbours get the same one, much as the reference's large samples overlap. Independent small ones would not.
Han::Neighbours Han::neighboursAlong(const PathSteps& path, const RunContext& context) {
    const std::size_t most = keptPerSampled * parameters_.integer("neighbours");
    Neighbours neighbours;
    neighbours.counts.resize(graph_.nodeCount());
    neighbours.kept.resize(graph_.nodeCount());
    PathInstances instances(graph_.nodeCount());
    std::vector<Node> priority = firstNumbers(graph_.nodeCount());
    start_.shuffle(priority);
    const auto earlier = [&](Node u, Node v) { return priority[u] < priority[v]; };
    std::vector<Node> found;
    for (const Node v : targets_) {
        if (context.stopRequested()) {
            throw Cancelled();
        }
        found.clear();
        std::ranges::remove_copy(instances.countTo(path, v), std::back_inserter(found), v);
        neighbours.counts[v] = static_cast<Node>(found.size());
        const auto end = most == 0 || found.size() <= most ? found.end() : found.begin() + static_cast<Index>(most);
        std::nth_element(found.begin(), end, found.end(), earlier);
        std::sort(found.begin(), end, earlier);
        neighbours.kept[v].assign(found.begin(), end);
    }
    return neighbours;
}

Schedule Han::schedule(const RunContext& context) const {
    const std::size_t steps = stepRule.steps(static_cast<double>(graph_.linkCount()), parameters_);
    const std::size_t summed = parameters_.integer("batches");
    const std::size_t most = parameters_.integer("neighbours");
    std::vector<std::string> shortfalls;
    addShortfall(shortfalls, steps * summed, "batches", referenceBatches);
    if (most > 0 && std::ranges::any_of(paths_, [&](const Path& path) {
            return referenceSample(std::ranges::max(path.neighbours.counts)) > most;
        })) {
        shortfalls.push_back(fmt::format("at most {} neighbours per node and meta-path, not 60% of them", most));
    }
    noteSmallerBudget(title, shortfalls, context);
    const double rate = parameters_.real("rate");
    return {.title = title,
            .steps = steps,
            .batchesPerStep = summed,
            .rate = [rate](std::size_t) { return rate; },
            .weightDecay = parameters_.real("weight-decay") * static_cast<double>(summed) / batchesPerDecay};
}

Han::PathOutput Han::attendAlong(Tape& tape, std::size_t path, std::span<const Node> nodes, Random& random,
                                 bool inTraining) {
    const auto& [neighbours, w, a] = paths_[path];
    const std::size_t most = inTraining ? parameters_.integer("neighbours") : 0;
    const double window = random.uniform();
    DistinctNodes rows(graph_.nodeCount());
    for (const Node v : nodes) {
        rows.add(v);
    }
    RowPairs& pairs = tape.keep(RowPairs());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::vector<Node>& kept = neighbours.kept[nodes[i]];
        const std::size_t wanted = referenceSample(neighbours.counts[nodes[i]]);
        pairs.add(i, i);
        if (most > 0 && wanted > most) {
            const auto first = static_cast<std::size_t>(window * static_cast<double>(kept.size()));
            for (std::size_t place = first; place < first + most; ++place) {
                pairs.add(i, rows.add(kept[place % kept.size()]));
            }
        } else {
            for (const Node place : subsets_.draw(wanted, kept.size(), random)) {
                pairs.add(i, rows.add(kept[place]));
            }
        }
    }

    const Dropout dropped = dropout(inTraining ? &random : nullptr);
    const Variable g = inputs_.times(tape, rows.nodes(), Tape::input(w), dropped);
    const auto halfScores = [&](std::size_t count, std::uint32_t half) {
        const RowPairs& withHalf = tape.keep(RowPairs{firstNumbers(count), std::vector(count, half)});
        return pairDots(tape, g, Tape::input(a), withHalf, heads_);
    };
    const Variable ofReceivers = tape.gather(halfScores(nodes.size(), 0), pairs.to);
    const Variable scores = add(tape, ofReceivers, tape.gather(halfScores(rows.nodes().size(), 1), pairs.from));
    const Variable alpha = softmaxWithin(tape, leakyRelu(tape, scores, 0.2F), pairs.to);
    const Variable z =
        tape.activate(Activation::Elu, attend(tape, g, pairs, drop(tape, alpha, dropped), std::ssize(nodes)));
    return {pairs.to, alpha, hyperbolicTangent(tape, tape.affine(z, *summary_))};
}

Variable Han::beta(Tape& tape, const std::vector<Variable>& t) {
    return pathShares(tape, t, Tape::input(*queries_));
}

Variable Han::mix(Tape& tape, const std::vector<Variable>& t) {
    const Variable rowPerPath = stackRows(tape, t).withColumns(t.front().value().size());
    return tape.product(beta(tape, t).withColumns(std::ssize(t)), rowPerPath).withColumns(dimension_);
}

bool Han::related(Node u, Node v) const {
    std::vector<Node> reached{v};
    for (std::size_t i = relatedBy_.size() - 1; i > 0; --i) {
        std::vector<Node> earlier;
        for (const Node node : reached) {
            std::ranges::copy(relatedBy_[i].earlier->to(node), std::back_inserter(earlier));
        }
        std::ranges::sort(earlier);
        reached.assign(earlier.begin(), std::unique(earlier.begin(), earlier.end()));
    }
    return std::ranges::any_of(reached, [&](Node second) { return relatedBy_[0].later->sends(second, u); });
}

void Han::drawPairs(DistinctNodes& nodes, RowPairs& pairs, std::size_t& links, Random& random) const {
    const auto addPair = [&](Node u, Node v) {
        const Node row = nodes.add(u);
        pairs.add(row, nodes.add(v));
    };
    links = pairsUpTo_.empty() ? 0 : std::min(batchSize, pairsUpTo_.back());
    for (std::size_t i = 0; i < links; ++i) {
        const Node v =
            targets_[std::ranges::upper_bound(pairsUpTo_, random.below(pairsUpTo_.back())) - pairsUpTo_.begin()];
        addPair(related_.kept[v][random.below(related_.kept[v].size())], v);
    }
    drawUpTo(links, [&] {
        const Node u = targets_[random.below(targets_.size())];
        const Node v = targets_[random.below(targets_.size())];
        const bool apart = u != v && !related(u, v);
        if (apart) {
            addPair(u, v);
        }
        return apart;
    });
}

void Han::addLoss(Tape& tape, Random& random) {
    DistinctNodes nodes(graph_.nodeCount());
    for (const Node v : drawLabelled(batchSize, random)) {
        nodes.add(v);
    }
    RowPairs& pairs = tape.keep(RowPairs());
    std::size_t links = 0;
    drawPairs(nodes, pairs, links, random);
    if (nodes.nodes().empty()) {
        return;
    }
    std::vector<Variable> t;
    t.reserve(paths_.size());
    for (std::size_t path = 0; path < paths_.size(); ++path) {
        t.push_back(attendAlong(tape, path, nodes.nodes(), random, true).t);
    }
    if (learnsFromLabels()) {
        addLabelLoss(tape, mix(tape, t), nodes.nodes());
    } else {
        addLinkLoss(tape, mix(tape, t), pairs, links);
    }
}

Matrix Han::vectors(const RunContext& context) {
    Random random = context.random("vectors");
    Tape whole(context.threads());
    Tape tape(context.threads());
    std::vector<Variable> t;
    for (std::size_t path = 0; path < paths_.size(); ++path) {
        t.push_back(whole.make(std::ssize(targets_), dimension_));
        for (std::size_t first = 0; first < targets_.size(); first += exportBatch) {
            equalStep(context, path, paths_.size())
                .progress(static_cast<double>(first) / static_cast<double>(targets_.size()));
            const auto nodes = std::span(targets_).subspan(first, std::min(exportBatch, targets_.size() - first));
            tape.clear();
            t.back().middleRows(static_cast<Index>(first), std::ssize(nodes)).value() =
                attendAlong(tape, path, nodes, random, false).t.value();
        }
    }
    const Variable mixed = mix(whole, t);
    Matrix result = Matrix::Zero(graph_.nodeCount(), dimension_);
    for (Index i = 0; i < mixed.rows(); ++i) {
        result.row(targets_[i]) = mixed.value().row(i);
    }
    return result;
}

namespace {

/// What can be guessed without the schema.
struct HanSize {
    double paths = 0;
    double targets = 0;
    double neighbours = 0;
    /// Of all heads together, as a multiple of the default.
    double width = 0;
};

HanSize guessSize(TypedSize size, const Parameters& parameters) {
    const double targets = size.nodes / size.nodeTypes;
    const double most = parameters.real("neighbours");
    return {.paths = std::min(size.linkTypes, 3 * size.linkTypes / size.nodeTypes),
            .targets = targets,
            .neighbours = most > 0 ? std::min(most, targets) : targets / 10,
            .width = parameters.real("heads") * parameters.real("dimension") / 400};
}

double hanSeconds(TypedSize size, const Parameters& parameters) {
    const auto [paths, targets, neighbours, width] = guessSize(size, parameters);
    const double pairs = std::min(targets, 4.0 * batchSize) * neighbours;
    const double inputs = 1 + size.attributes / size.nodes / 400;
    const double batch = paths * width * (3e-7 * pairs + 1.5e-6 * inputs * std::min(pairs, targets));
    const double batches = static_cast<double>(stepRule.steps(size.links, parameters)) * parameters.real("batches");
    return batches * batch + 5e-9 * size.links * size.links / size.nodes +
           1e-7 * paths * targets * neighbours * keptPerSampled * width;
}

double hanMegabytes(TypedSize size, const Parameters& parameters) {
    const auto [paths, targets, neighbours, width] = guessSize(size, parameters);
    const double kept = std::min(targets, neighbours * keptPerSampled);
    const double pairs = std::min<double>(targets, exportBatch) * kept;
    const double rows = std::min(targets, pairs);
    return 1e-6 * (paths * (40 * size.nodes + 4 * targets * kept + 4500 * width * rows) + 400 * pairs +
                   16 * size.nodes * parameters.real("dimension") + 2 * size.attributes + 8 * size.links);
}

} // namespace

TypedMethod hanMethod() {
    Descriptor descriptor{.id = "han",
                          .title = title,
                          .family = "Message passing",
                          .explanation =
                              "Each node of the target type weighs the nodes that a meta-path leads to, such "
                              "as papers by the same author, and then the meta-paths themselves are weighed. "
                              "Nodes of other types get no vector.",
                          .citation = "Wang, Ji, Shi, Wang, Cui, Yu and Ye, Heterogeneous Graph Attention Network, WWW "
                                      "2019"};
    descriptor.revision = 2;
    descriptor.parameters = {
        dimensionParameter(typedDimension),
        scaledStepsParameter(),
        sizeParameter("batches", "Batches per step", "How many batches' gradients are summed for one update.", 1, 1,
                      1000),
        sizeParameter("neighbours", "Neighbours",
                      "A node attends to 60% of its neighbours along each meta-path, but in training to no more than "
                      "this. With 0, there is no limit.",
                      32, 0, 1'000'000),
        sizeParameter("heads", "Heads", "How many ways of weighing neighbours are learned side by side.", 8, 1, 64),
        adamRateParameter("0.005"),
        dropoutParameter("0.4"),
        weightDecayParameter("0.0005")};
    descriptor.presets = {benchmarkBudgetPreset({{"steps", "50"}, {"batches", "10"}, {"neighbours", "0"}})};
    return {.descriptor = descriptor,
            .embed = embedWith<Han>,
            .roughSeconds = hanSeconds,
            .roughMegabytes = hanMegabytes,
            .takesAttributesAndLabels = true,
            .embedsTargetTypeOnly = true};
}

} // namespace edgewise
