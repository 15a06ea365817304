#include "methods/typed/magnn.hpp"

namespace edgewise {
namespace {

using Eigen::Index;

constexpr const char* title = "MAGNN";
constexpr std::size_t referenceSteps = 1000;
constexpr std::size_t referenceBatch = 1024;
constexpr std::size_t referenceInstances = 100;
constexpr StepRule stepRule{.linksPerStep = 35, .fewest = 200, .most = 500};
constexpr std::size_t layerCount = 2;
constexpr Index summaryWidth = 100;
constexpr std::size_t exportBatch = 128;
/// Of each type, so many random nodes set the final beta.
constexpr std::size_t exportMeanNodes = 512;

} // namespace

Magnn::Magnn(const TypedTraining& training, const Parameters& parameters, const RunContext& context)
    : GraphNetwork(training, parameters, context), heads_(parameters.integer("heads")), paths_(magnnPaths(training)),
      steps_(stepsAlong(graph_, paths_)), nodesOfType_(TypePlaces(graph_).members),
      linked_(graph_, [](const Relation&) { return true; }), instanceKey_(context.key().with("instances")),
      pathsEndingAt_(graph_.nodeTypes.size()), turns_(turnsAlong(paths_)), rankInType_(TypePlaces(graph_).placeOf),
      counter_(graph_.nodeCount()) {
    for (std::size_t path = 0; path < paths_.size(); ++path) {
        pathsEndingAt_[paths_[path].back()].push_back(path);
        samples_.emplace_back(nodesOfType_[paths_[path].back()].size());
    }
    const auto xavier = [&](Index rows, Index columns, Index fans) {
        return normalMatrix(rows, columns, 2 / std::sqrt(static_cast<double>(fans)), start_);
    };
    const auto affine = [&](Index inputs, Index outputs) -> Layer& {
        return trainable(xavier(inputs, outputs, inputs + outputs), Matrix::Zero(1, outputs));
    };
    if (hasAnyAttributes(graph_)) {
        attributes_.emplace(graph_, 0, start_);
    }
    for (std::size_t type = 0; type < nodesOfType_.size(); ++type) {
        const std::vector<Node>& nodes = nodesOfType_[type];
        const auto width = static_cast<Index>(graph_.nodeTypes[type].attributeCount);
        inputWeights_.push_back(&trainable(width > 0 ? xavier(width, dimension_, width + dimension_)
                                                     : normalMatrix(std::ssize(nodes), dimension_, 1, start_)));
    }
    for (std::size_t layer = 0; layer < layerCount; ++layer) {
        Weights& angles = trainable(uniformMatrix(turns_.front().cols(), dimension_ / 2, std::numbers::pi, start_));
        std::vector<Mixer> mixers;
        for (const std::vector<std::size_t>& paths : pathsEndingAt_) {
            const bool choice = paths.size() > 1;
            mixers.push_back({trainable(xavier(2 * dimension_ * std::ssize(paths), heads_, dimension_ + heads_)),
                              choice ? &affine(heads_ * dimension_, summaryWidth) : nullptr,
                              choice ? &trainable(xavier(1, summaryWidth, 1 + summaryWidth)) : nullptr,
                              affine(heads_ * dimension_, dimension_)});
        }
        blocks.push_back({angles, std::move(mixers)});
    }
}

Schedule Magnn::schedule(const RunContext& context) const {
    const std::size_t steps = stepRule.steps(static_cast<double>(graph_.linkCount()), parameters_);
    std::vector<std::string> shortfalls;
    addShortfall(shortfalls, steps, "steps", referenceSteps);
    addShortfall(shortfalls, parameters_.integer("batch"), "examples per step", referenceBatch);
    addShortfall(shortfalls, parameters_.integer("instances"), "instances per node and meta-path in training",
                 referenceInstances);
    if (const int nodes = parameters_.integer("mean-nodes"); nodes > 0) {
        shortfalls.push_back(fmt::format("meta-paths weighed on {} nodes of each type in a batch, not on all", nodes));
    }
    noteSmallerBudget(title, shortfalls, context);
    // Most rows of a table get so little gradient that Adam's decay would wipe them out.
    std::vector<const Weights*> tables;
    for (std::size_t type = 0; type < inputWeights_.size() && !parameters_.flag("decay-tables"); ++type) {
        if (graph_.nodeTypes[type].attributeCount == 0) {
            tables.push_back(inputWeights_[type]);
        }
    }
    const double rate = parameters_.real("rate");
    return {.title = title,
            .steps = steps,
            .rate = [rate](std::size_t) { return rate; },
            .weightDecay = parameters_.real("weight-decay"),
            .sparedFromDecay = tables};
}

/// Steps that take fewer instances than the reference share one sample of its size. The others get a fresh one.
const std::vector<Node>& Magnn::instancesAt(std::size_t path, Node v, Random& random) {
    std::optional<std::vector<Node>>& sample = samples_[path][rankInType_[v]];
    if (!sample) {
        Random own(instanceKey_.with(path).with(v));
        counter_.countTo(steps_[path], v);
        sample = counter_.draw(referenceInstances, own);
    }
    if (sample->size() == referenceInstances * paths_[path].size() &&
        parameters_.integer("instances") == referenceInstances) {
        counter_.countTo(steps_[path], v);
        sample = counter_.draw(referenceInstances, random);
    }
    return *sample;
}

Magnn::Inbox Magnn::drawInbox(TypeId type, std::span<const Node> nodes, std::size_t most, Random& random) {
    Inbox inbox{.type = type, .nodes = {nodes.begin(), nodes.end()}};
    for (const std::size_t path : pathsEndingAt_[type]) {
        const std::size_t length = paths_[path].size();
        Instances& instances = inbox.byPath.emplace_back();
        for (std::uint32_t i = 0; i < nodes.size(); ++i) {
            const std::vector<Node>& sample = instancesAt(path, nodes[i], random);
            for (const Node place : subsets_.draw(most, sample.size() / length, random)) {
                std::copy_n(&sample[place * length], length, std::back_inserter(instances.members));
                instances.receivers.push_back(i);
            }
        }
    }
    return inbox;
}

void Magnn::listNodes(const Inbox& inbox, std::vector<Node>& nodes) {
    nodes.insert(nodes.end(), inbox.nodes.begin(), inbox.nodes.end());
    for (const Instances& instances : inbox.byPath) {
        nodes.insert(nodes.end(), instances.members.begin(), instances.members.end());
    }
}

Variable Magnn::encodeInstances(Tape& tape, const Block& block, std::size_t path, Variable h, RowList members) {
    return turnedMeans(tape, h, members, constantProduct(tape, turns_[path], Tape::input(block.angles)));
}

std::vector<AttendedMessages> Magnn::attendTo(Tape& tape, const Block& block, const Inbox& inbox,
                                              const NodesByType& rows, Variable h, Random* random) {
    const Variable own = tape.gather(h, tape.keep(rows.rows(inbox.nodes)));
    const Variable attention = Tape::input(block.mixers[inbox.type].attention);
    std::vector<AttendedMessages> sets;
    for (Index i = 0; i < std::ssize(inbox.byPath); ++i) {
        const auto& [members, receivers] = inbox.byPath[i];
        const Variable m =
            encodeInstances(tape, block, pathsEndingAt_[inbox.type][i], h, tape.keep(rows.rows(members)));
        const Variable ofReceivers = tape.product(own, attention.middleRows(2 * i * dimension_, dimension_));
        const Variable ofInstances = tape.product(m, attention.middleRows((2 * i + 1) * dimension_, dimension_));
        const Variable scores = leakyRelu(tape, add(tape, tape.gather(ofReceivers, receivers), ofInstances), 0.01F);
        sets.push_back({m, drop(tape, softmaxWithin(tape, scores, receivers), dropout(random)), receivers});
    }
    return sets;
}

/// From the first `nodes` receivers.
Variable Magnn::beta(Tape& tape, const Mixer& mixer, const std::vector<AttendedMessages>& sets, Index nodes) const {
    const Variable one = constant(tape, Matrix::Ones(1, 1));
    if (mixer.summary == nullptr) {
        return one;
    }
    std::vector<Variable> summaries;
    summaries.reserve(sets.size());
    for (const AttendedMessages& set : sets) {
        summaries.push_back(hyperbolicTangent(tape, tape.affine(mixAttended(tape, {set}, one, nodes), *mixer.summary)));
    }
    return pathShares(tape, summaries, Tape::input(*mixer.query));
}

Variable Magnn::output(Tape& tape, const Mixer& mixer, const std::vector<AttendedMessages>& sets, Variable shares,
                       Index nodes) const {
    const Variable z = sets.empty() ? constant(tape, Matrix::Zero(nodes, heads_ * dimension_))
                                    : mixAttended(tape, sets, shares, nodes);
    return tape.activate(Activation::Elu, tape.affine(z, mixer.output));
}

Variable Magnn::input(Tape& tape, const NodesByType& rows, Random* random) {
    std::vector<Variable> parts;
    for (std::size_t type = 0; type < inputWeights_.size(); ++type) {
        const Variable weights = Tape::input(*inputWeights_[type]);
        const std::span<const Node> nodes = rows.ofType(type);
        auto& ranks = tape.keep(std::vector<Node>(nodes.size()));
        std::ranges::transform(nodes, ranks.begin(), [&](Node v) { return rankInType_[v]; });
        parts.push_back(graph_.nodeTypes[type].attributeCount > 0 ? attributes_->times(tape, nodes, weights)
                                                                  : tape.gather(weights, ranks));
    }
    return drop(tape, stackRows(tape, parts), dropout(random));
}

Variable Magnn::encode(Tape& tape, const NodesByType& rows, std::size_t depth, Random& random) {
    if (depth == 0) {
        return input(tape, rows, &random);
    }
    auto& inboxes = tape.keep(std::vector<Inbox>());
    std::vector<Node> needed;
    for (std::size_t type = 0; type < nodesOfType_.size(); ++type) {
        inboxes.push_back(
            drawInbox(static_cast<TypeId>(type), rows.ofType(type), parameters_.integer("instances"), random));
        listNodes(inboxes.back(), needed);
    }
    random.shuffle(needed); // so that the first rows of each type are a sample of it
    const NodesByType earlierRows(graph_, needed);
    const Variable h = encode(tape, earlierRows, depth - 1, random);
    const Block& block = blocks[depth - 1];
    const Index meanNodes = parameters_.integer("mean-nodes");
    std::vector<Variable> parts;
    for (const Inbox& inbox : inboxes) {
        const Mixer& mixer = block.mixers[inbox.type];
        const Index count = std::ssize(inbox.nodes);
        const std::vector<AttendedMessages> sets = attendTo(tape, block, inbox, earlierRows, h, &random);
        const Variable shares = beta(tape, mixer, sets, meanNodes > 0 ? std::min(meanNodes, count) : count);
        parts.push_back(output(tape, mixer, sets, shares, count));
    }
    return stackRows(tape, parts);
}

void Magnn::addLoss(Tape& tape, Random& random) {
    const std::size_t batch = parameters_.integer("batch");
    if (learnsFromLabels()) {
        const std::vector<Node> labelled = drawLabelled(batch, random);
        addLabelLoss(tape, encode(tape, NodesByType(graph_, labelled), layerCount, random), labelled);
        return;
    }
    RowPairs ends;
    for (const Node number : subsets_.draw(batch, graph_.linkCount(), random)) {
        const TypedLink link = linkNumber(graph_, number);
        ends.add(link.head, link.tail);
    }
    const std::size_t links = ends.size();
    drawUpTo(links, [&] {
        const Node u = random.below(graph_.nodeCount());
        const Node v = random.below(graph_.nodeCount());
        const bool apart = u != v && !linked_.sends(u, v);
        if (apart) {
            ends.add(u, v);
        }
        return apart;
    });
    std::vector<Node> nodes = ends.to;
    nodes.insert(nodes.end(), ends.from.begin(), ends.from.end());
    random.shuffle(nodes);
    const NodesByType rows(graph_, nodes);
    const RowPairs& pairs = tape.keep(RowPairs{rows.rows(ends.to), rows.rows(ends.from)});
    std::vector<float> targets(pairs.size());
    std::fill_n(targets.begin(), links, 1.0F);
    const Variable h = encode(tape, rows, layerCount, random);
    addLogisticLoss(tape, pairDots(tape, h, h, pairs), targets, std::array{1 / static_cast<float>(links)});
}

// Layer by layer over the whole network, with the reference's number of instances.
Matrix Magnn::vectors(const RunContext& context) {
    Random random = context.random("vectors");
    const NodesByType rows(graph_, firstNumbers(graph_.nodeCount()));
    Tape tape(context.threads());
    Weights h(input(tape, rows, nullptr).value());
    for (std::size_t layer = 0; layer < layerCount; ++layer) {
        Matrix next(h.value.rows(), dimension_);
        for (std::size_t type = 0; type < nodesOfType_.size(); ++type) {
            const Mixer& mixer = blocks[layer].mixers[type];
            const auto receive = [&](std::span<const Node> nodes) {
                tape.clear();
                const Inbox& inbox = tape.keep(drawInbox(static_cast<TypeId>(type), nodes, referenceInstances, random));
                return attendTo(tape, blocks[layer], inbox, rows, Tape::input(h), nullptr);
            };
            const std::span<const Node> all = rows.ofType(type);
            const std::vector<Node> sample = subsets_.drawFrom(all, exportMeanNodes, random);
            Weights shares(beta(tape, mixer, receive(sample), std::ssize(sample)).value());
            for (std::size_t first = 0; first < all.size(); first += exportBatch) {
                const Index row = rows.row(all[first]);
                equalStep(context, layer, layerCount).progress(static_cast<double>(row) / graph_.nodeCount());
                const auto nodes = all.subspan(first, std::min(exportBatch, all.size() - first));
                next.middleRows(row, std::ssize(nodes)) =
                    output(tape, mixer, receive(nodes), Tape::input(shares), std::ssize(nodes)).value();
            }
        }
        h.value = std::move(next);
    }
    Matrix result(graph_.nodeCount(), dimension_);
    for (Node v = 0; v < graph_.nodeCount(); ++v) {
        result.row(v) = h.value.row(rows.row(v));
    }
    return result;
}

namespace {

/// What can be guessed without the schema.
struct MagnnSize {
    double pathsPerNode = 0;
    /// In the first layer of one step.
    double instances = 0;
    /// As a multiple of the default.
    double width = 0;
};

MagnnSize guessSize(TypedSize size, const Parameters& parameters) {
    const double perType = size.linkTypes / size.nodeTypes;
    const double paths = std::max(2.0, perType + perType * perType);
    const double perNode = paths * parameters.real("instances") / 2;
    return {paths, perNode * std::min(size.nodes, 2 * parameters.real("batch") * perNode),
            parameters.real("dimension") / 50};
}

double magnnSeconds(TypedSize size, const Parameters& parameters) {
    const auto [paths, instances, width] = guessSize(size, parameters);
    const double inputs = 1 + size.attributes / size.nodes / 2000;
    const double step = width * (6e-6 * instances * inputs + 5e-8 * size.nodes);
    return static_cast<double>(stepRule.steps(size.links, parameters)) * step + 2e-5 * size.nodes * paths * width +
           4e-8 * size.links * size.links / size.nodes;
}

double magnnMegabytes(TypedSize size, const Parameters& parameters) {
    const auto [paths, instances, width] = guessSize(size, parameters);
    return 1e-6 * (size.nodes * (400 * paths + 2500 * width) + 2500 * width * instances + 2 * size.attributes +
                   16 * size.links + 4e4 * paths * width * std::min<double>(size.nodes, exportMeanNodes));
}

} // namespace

TypedMethod magnnMethod() {
    Descriptor descriptor{.id = "magnn",
                          .title = title,
                          .family = "Message passing",
                          .explanation =
                              "Each node weighs whole walks that end at it and follow a meta-path, the nodes "
                              "in the middle included, and then the meta-paths themselves are weighed. The "
                              "result must tell real links from false ones, or predict the known labels.",
                          .citation = "Fu, Zhang, Meng and King, MAGNN: Metapath Aggregated Graph Neural Network for "
                                      "Heterogeneous Graph Embedding, WWW 2020"};
    const Parameter decayTables{.id = "decay-tables",
                                .title = "Decay the input tables",
                                .explanation =
                                    "Whether weight decay also applies to the vectors of nodes without attributes.",
                                .type = ParameterType::Flag,
                                .defaultValue = "false"};
    descriptor.parameters = {
        dimensionParameter(typedDimension),
        scaledStepsParameter(),
        sizeParameter("batch", "Examples per step", "How many links, or labelled nodes, each step learns from.", 128, 1,
                      1'000'000),
        sizeParameter("instances", "Instances", "How many walks a node reads for each meta-path in training.", 4, 1,
                      referenceInstances),
        sizeParameter("mean-nodes", "Nodes that weigh meta-paths",
                      "On how many nodes of each type a step of training weighs the meta-paths. With 0, on all that it "
                      "reads.",
                      32, 0, 1'000'000),
        sizeParameter("heads", "Heads", "How many ways of weighing walks are learned side by side.", 8, 1, 64),
        adamRateParameter("0.005"),
        dropoutParameter("0.5"),
        weightDecayParameter("0.001"),
        decayTables};
    descriptor.presets = {benchmarkBudgetPreset({{"steps", std::to_string(referenceSteps)},
                                                 {"batch", std::to_string(referenceBatch)},
                                                 {"instances", std::to_string(referenceInstances)},
                                                 {"mean-nodes", "0"}})};
    return {.descriptor = descriptor,
            .embed = embedWith<Magnn>,
            .roughSeconds = magnnSeconds,
            .roughMegabytes = magnnMegabytes,
            .takesAttributesAndLabels = true};
}

} // namespace edgewise
