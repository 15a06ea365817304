// Non-edges that teach the order at the very top of a ranking. Few uniform ones come near it, so those that look most
// like edges are drawn more often, and weigh less in proportion.
#pragma once

#include "graph/network.hpp"
#include "numerics/alias_table.hpp"
#include "support/run_context.hpp"

namespace edgewise {

class HardNonEdges {
public:
    /// `pool` holds distinct, ordered non-edges, and at least one. A pair's chance is inverse to its rank among them
    /// by resource allocation, plus the same by paths of length three.
    HardNonEdges(const Network& network, std::span<const Pair> pool, const RunContext& context);

    /// Replaces three quarters of a uniform sample. The rest stays, or every distant pair would pass for an edge.
    void mixInto(std::vector<Pair>& uniform, Random random) const;

    /// 1 for an edge. Those of non-edges from mixInto() make them stand for all non-edges alike.
    [[nodiscard]] std::vector<float> weightsOf(std::span<const Pair> pairs, std::span<const float> labels) const;

private:
    std::vector<Pair> pool_;
    /// They sum to 1.
    std::vector<double> chances_;
    AliasTable table_;
    double edges_;
    double nonEdges_;
};

} // namespace edgewise
