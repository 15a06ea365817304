#include "methods/heuristics/overlap.hpp"

#include "numerics/parallel.hpp"

#include <bit>
#include <cmath>

namespace edgewise {
namespace {

/// Intersects neighbourhoods. That of `u` stays marked from one pair to the next.
class Intersector {
public:
    explicit Intersector(const Graph& graph)
        : graph_(graph), isMarked_(graph.nodeCount()), common_(graph.nodeCount()) {}

    /// In ascending order; valid until the next call.
    std::span<const Node> commonNeighbours(Pair pair) {
        const auto ofU = graph_.neighbours(pair.u);
        const auto ofV = graph_.neighbours(pair.v);
        std::size_t count = 0;
        // A step of a binary search costs about as much as four of a scan.
        if (4 * ofU.size() * std::bit_width(ofV.size()) < ofV.size()) {
            for (const Node z : ofU) {
                common_[count] = z;
                count += graph_.hasEdge(pair.v, z) ? 1 : 0;
            }
        } else {
            mark(ofU);
            for (const Node z : ofV) {
                common_[count] = z;
                count += isMarked_[z];
            }
        }
        return {common_.data(), count};
    }

private:
    void mark(std::span<const Node> nodes) {
        if (nodes.data() == marked_.data() && nodes.size() == marked_.size()) {
            return;
        }
        for (const Node z : marked_) {
            isMarked_[z] = 0;
        }
        for (const Node z : nodes) {
            isMarked_[z] = 1;
        }
        marked_ = nodes;
    }

    const Graph& graph_;
    std::span<const Node> marked_;
    std::vector<std::uint8_t> isMarked_;
    std::vector<Node> common_;
};

struct NeighbourWeight {
    double inverseLogDegree = 0;
    double inverseDegree = 0;
};

std::vector<NeighbourWeight> neighbourWeights(const Graph& graph) {
    std::vector<NeighbourWeight> weights(graph.nodeCount());
    for (Node z = 0; z < graph.nodeCount(); ++z) {
        if (const double degree = graph.degree(z); degree > 1) { // or else it is no common neighbour
            weights[z] = {1 / std::log(degree), 1 / degree};
        }
    }
    return weights;
}

} // namespace

void forEachOverlap(const Graph& graph, std::span<const Pair> pairs, const RunContext& context,
                    const std::function<void(std::size_t pairIndex, const Overlap&)>& use) {
    const auto weights = neighbourWeights(graph);
    forEachChunk({.items = pairs.size(), .chunkSize = 4096, .threads = context.threads()}, context, [&] {
        return [&, intersector = Intersector(graph)](Chunk chunk) mutable {
            for (std::size_t index = chunk.first; index < chunk.last; ++index) {
                const Pair pair = pairs[index];
                // In a large graph, the neighbours of v would be a long wait away.
                __builtin_prefetch(graph.neighbours(pairs[std::min(index + 8, chunk.last - 1)].v).data());
                const auto common = intersector.commonNeighbours(pair);
                Overlap overlap{.degreeU = static_cast<double>(graph.degree(pair.u)),
                                .degreeV = static_cast<double>(graph.degree(pair.v)),
                                .common = static_cast<double>(common.size())};
                for (const Node z : common) {
                    overlap.adamicAdar += weights[z].inverseLogDegree;
                    overlap.resourceAllocation += weights[z].inverseDegree;
                }
                use(index, overlap);
            }
        };
    });
}

} // namespace edgewise
