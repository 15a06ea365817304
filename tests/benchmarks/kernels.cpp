// Times each hot kernel on data of the Facebook network's size, as a share of what one core can do at most. Limits and
// kernels take turns, and the best of each counts. The vectors are short, so that no step is saturated and skipped.
#include "benchmarks/limits.hpp"
#include "learning/logistic_loss.hpp"
#include "methods/adjacency.hpp"
#include "methods/walks/huffman.hpp"
#include "methods/walks/negative_sampling.hpp"
#include "numerics/adam.hpp"
#include "numerics/block_eigensolver.hpp"
#include "numerics/contrastive_kernel.hpp"
#include "numerics/window_kernel.hpp"
#include "support/usage.hpp"

#include <fmt/core.h>

using namespace edgewise;

namespace {

constexpr Node nodes = 4039;
constexpr int dimension = 128;
constexpr double rowBytes = 4 * dimension;
constexpr std::size_t pairs = 110'000;
constexpr std::size_t windowPairs = 11;

enum Limit : std::uint8_t { Arithmetic, Cache, Memory };

struct Work {
    double operations = 0;
    double bytes = 0;
};

struct Measured {
    std::string name;
    /// Where its data comes from.
    Limit source;
    std::function<Work()> run;
    Work perSecond;
};

std::vector<std::uint32_t> randomRows(std::size_t count) {
    Random random(Key{count});
    std::vector<std::uint32_t> rows(count);
    std::ranges::generate(rows, [&] { return random.below(nodes); });
    return rows;
}

VectorTable shortVectors() {
    Random random(Key{1});
    VectorTable table(nodes, dimension);
    table.fillUniformly(0.01, random);
    return table;
}

/// A step is a dot product and two scaled sums, and it fetches and changes a row unless that is still at hand.
Work steps(std::size_t count, std::size_t rowsFetched) {
    return {6.0 * dimension * static_cast<double>(count), rowBytes * static_cast<double>(rowsFetched)};
}

class SampledKernels {
public:
    SampledKernels() {
        for (const std::uint32_t row : rows_) {
            walk_.push_back(inputs_.row(row));
        }
    }

    Work sampling() {
        Negatives negatives(noise_, outputs_, 5, {});
        for (std::size_t centre = 0; centre < pairs / windowPairs; ++centre) {
            applySampledWindow(window(centre), outputs_.row(rows_[centre]), negatives, scratch_.row(0));
        }
        return steps(6 * pairs, 5 * pairs + 2 * pairs / windowPairs);
    }

    Work softmax() {
        std::size_t outputs = 0;
        std::vector<float*> path;
        for (std::size_t centre = 0; centre < pairs / windowPairs; ++centre) {
            const HuffmanPath& nodesOnPath = paths_[rows_[centre]];
            path.resize(nodesOnPath.innerNodes.size());
            std::ranges::transform(nodesOnPath.innerNodes, path.begin(),
                                   [&](std::uint32_t row) { return outputs_.row(row); });
            applySoftmaxWindow(window(centre), path, nodesOnPath.branches);
            outputs += path.size();
        }
        return steps(outputs * windowPairs, outputs);
    }

    Work line() {
        UpdateQueue queue(dimension, 6);
        for (std::size_t pair = 0; pair < pairs; ++pair) {
            float** const outputs = queue.roomForOutputs();
            std::transform(&rows_[6 * pair], &rows_[6 * pair] + 6, outputs,
                           [&](std::uint32_t row) { return outputs_.row(row); });
            queue.push({.input = walk_[pair], .outputs = outputs, .labels = 1, .rate = rate, .outputCount = 6});
        }
        queue.flush();
        return steps(6 * pairs, 7 * pairs);
    }

    Work verse() {
        applyContrastiveSamples(std::span(rows_).first(5 * pairs), {.negatives = 3, .rate = rate}, inputs_);
        return steps(4 * pairs, 5 * pairs);
    }

private:
    static constexpr float rate = 1e-4F;

    WalkWindow window(std::size_t centre) { return {std::span(walk_).subspan(centre, windowPairs), rate, dimension}; }

    VectorTable inputs_ = shortVectors();
    VectorTable outputs_ = shortVectors();
    VectorTable scratch_{1, dimension};
    std::vector<std::uint32_t> rows_ = randomRows(6 * pairs);
    std::vector<float*> walk_;
    std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(nodes, 1);
    AliasTable noise_ = noiseDistribution(counts_);
    std::vector<HuffmanPath> paths_ = huffmanPaths(counts_);
};

std::function<Work()> logisticPass() {
    const auto examples = std::make_shared<Examples>(Matrix::Random(141'176, dimension), 70'588);
    const auto loss = std::make_shared<LogisticLoss>(*examples, 5, 1);
    return [examples, loss, points = std::vector<LossAtPoint>(5, {.coefficients = loss->interceptOnly()})]() mutable {
        loss->evaluate(std::array{points.data(), &points[1], &points[2], &points[3], &points[4]});
        const auto values = static_cast<double>(loss->rows() * loss->coefficientCount());
        return Work{5 * 4 * values, 4 * values};
    };
}

std::function<Work()> sparseProduct() {
    std::vector<Pair> edges;
    const std::vector<std::uint32_t> ends = randomRows(2 * 70'588);
    for (std::size_t i = 0; i < ends.size(); i += 2) {
        edges.push_back(ordered({ends[i], ends[i + 1]}));
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    std::erase_if(edges, [](Pair edge) { return edge.u == edge.v; });
    return [graph = Graph(nodes, edges), x = Panel(Panel::Random(nodes, panelWidth)),
            y = Panel(nodes, panelWidth)]() mutable {
        constexpr int repeats = 10;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            sumNeighbours(graph, x, y);
        }
        const double values = 2.0 * repeats * panelWidth * static_cast<double>(graph.edgeCount());
        return Work{2 * values, 8 * values}; // in double precision, which takes twice the lanes
    };
}

std::function<Work()> denseProduct() {
    return
        [a = Matrix(Matrix::Random(500, 1024)), b = Matrix(Matrix::Random(1024, 512)), c = Matrix(500, 512)]() mutable {
            c.noalias() = a * b;
            return Work{2.0 * static_cast<double>(a.size() * b.cols()),
                        4.0 * static_cast<double>(a.size() + b.size() + c.size())};
        };
}

std::function<Work()> adamStep() {
    return [adam = Adam({}), values = Matrix(Matrix::Random(nodes, dimension)), gradient = Matrix()]() mutable {
        gradient.setOnes(nodes, dimension);
        adam.step(values, gradient);
        return Work{12.0 * static_cast<double>(values.size()), 5 * rowBytes * nodes};
    };
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): a failure should end the benchmark
    keepBlasOnOneThread();
    constexpr std::size_t manyRows = 500'000;
    VectorTable large(manyRows, dimension);
    VectorTable small = shortVectors();
    const std::vector<std::uint32_t> rows = randomRows(pairs);
    SampledKernels sampled;
    std::vector<Measured> all{
        {"multiply-adds in registers", Arithmetic, [] { return Work{.operations = multiplyAndAdd()}; }},
        {"changing random rows of 2 MB", Cache,
         [&] {
             changeRows(small, rows);
             return Work{.bytes = rowBytes * pairs};
         }},
        {"reading 256 MB in order", Memory,
         [&] { return Work{.bytes = rowBytes * manyRows + readRows(large, manyRows)}; }},
        {"negative sampling", Cache, [&] { return sampled.sampling(); }},
        {"hierarchical softmax", Cache, [&] { return sampled.softmax(); }},
        {"LINE's steps", Cache, [&] { return sampled.line(); }},
        {"VERSE's steps", Cache, [&] { return sampled.verse(); }},
        {"a pass of logistic regression, five folds", Memory, logisticPass()},
        {"sparse product, 16 columns", Cache, sparseProduct()},
        {"dense product", Cache, denseProduct()},
        {"Adam", Cache, adamStep()}};
    for (int round = 0; round < 30; ++round) {
        for (Measured& one : all) {
            const Stopwatch watch;
            const Work work = one.run();
            const double seconds = watch.elapsed().wall;
            one.perSecond = {std::max(one.perSecond.operations, work.operations / seconds),
                             std::max(one.perSecond.bytes, work.bytes / seconds)};
        }
    }
    fmt::print("| Loop | GFLOP/s | Of the limit | GB/s | Of the limit |\n|---|---|---|---|---|\n");
    for (const auto& [name, source, run, rate] : all) {
        const auto cells = [](double value, double limit) {
            return value > 0 ? fmt::format("{:.0f} | {:.0f}%", value / 1e9, 100 * value / limit) : " | ";
        };
        fmt::print("| {} | {} | {} |\n", name, cells(rate.operations, all[Arithmetic].perSecond.operations),
                   cells(rate.bytes, all[source].perSecond.bytes));
    }
}
