// MAGNN (Fu et al. 2020). An instance v_0..v_L of a meta-path P is encoded, in complex numbers, as the mean m of
// h_(v_i) r_(i+1) ... r_L, where each step turns by the unit vector r of its two node types. For each head,
//
//     z_v^P = Elu(sum over v's instances of alpha m),    alpha = softmax of LeakyRelu(a . h_v + b . m).
//
// Then h'_v = Elu(W (sum of beta_P z_v^P) + b'), where beta = softmax over P of q . mean over v of tanh(U z_v^P + c).
#pragma once

#include "methods/typed/graph_network.hpp"
#include "methods/typed/magnn_paths.hpp"
#include "methods/typed/path_instances.hpp"

#include <optional>

namespace edgewise {

class Magnn : public GraphNetwork {
public:
    /// A layer's weights for one node type.
    struct Mixer {
        /// For each meta-path that ends at the type, a and then b, with a column for each head.
        Weights& attention;
        /// U and c, q, and W and b'. With one meta-path there is no choice to make, and so no U, c or q.
        Layer* summary = nullptr;
        Weights* query = nullptr;
        Layer& output;
    };
    struct Block {
        /// Of r: a row for each pair of different node types that a step joins, from the lower type to the higher.
        Weights& angles;
        std::vector<Mixer> mixers;
    };

    Magnn(const TypedTraining& training, const Parameters& parameters, const RunContext& context);

    [[nodiscard]] Schedule schedule(const RunContext& context) const override;
    void addLoss(Tape& tape, Random& random) override;
    Matrix vectors(const RunContext& context) override;

    /// m for each instance of one of magnnPaths(), given as consecutive rows of h.
    Variable encodeInstances(Tape& tape, const Block& block, std::size_t path, Variable h, RowList members);

    std::vector<Block> blocks;

private:
    /// Of one meta-path: the nodes of its instances, and for each instance its end's place among the receivers.
    struct Instances {
        std::vector<Node> members;
        std::vector<std::uint32_t> receivers;
    };
    /// What some nodes of one type receive in one layer.
    struct Inbox {
        TypeId type = 0;
        std::vector<Node> nodes;
        std::vector<Instances> byPath;
    };

    const std::vector<Node>& instancesAt(std::size_t path, Node v, Random& random);
    Inbox drawInbox(TypeId type, std::span<const Node> nodes, std::size_t most, Random& random);
    static void listNodes(const Inbox& inbox, std::vector<Node>& nodes);
    /// The inbox's nodes are to be found in `rows`, and in h.
    std::vector<AttendedMessages> attendTo(Tape& tape, const Block& block, const Inbox& inbox, const NodesByType& rows,
                                           Variable h, Random* random);
    Variable beta(Tape& tape, const Mixer& mixer, const std::vector<AttendedMessages>& sets, Eigen::Index nodes) const;
    Variable output(Tape& tape, const Mixer& mixer, const std::vector<AttendedMessages>& sets, Variable shares,
                    Eigen::Index nodes) const;
    Variable input(Tape& tape, const NodesByType& rows, Random* random);
    /// The output of the first `depth` layers in training.
    Variable encode(Tape& tape, const NodesByType& rows, std::size_t depth, Random& random);

    const Eigen::Index heads_;
    const std::vector<MetaPath> paths_;
    const std::vector<PathSteps> steps_;
    const std::vector<std::vector<Node>> nodesOfType_;
    const Senders linked_;
    const Key instanceKey_;
    std::vector<std::vector<std::size_t>> pathsEndingAt_;
    const std::vector<Matrix> turns_;

    /// For each node type, a map of its attributes or a table of its nodes.
    std::vector<Weights*> inputWeights_;
    std::optional<NodeInputs> attributes_;
    std::vector<Node> rankInType_;

    PathInstances counter_;
    /// By meta-path and the node's rank in its type: a sample of its instances, drawn when first needed.
    std::vector<std::vector<std::optional<std::vector<Node>>>> samples_;
};

} // namespace edgewise
