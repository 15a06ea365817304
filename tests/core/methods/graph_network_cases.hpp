// The small typed networks on which the neural methods are tested.
#pragma once

#include "typed_calling.hpp"

namespace edgewise::test::graph_networks {

constexpr TypeId paper = 0;
constexpr TypeId author = 1;
constexpr TypeId venue = 2;

inline Parameters parametersOf(std::string_view id, Settings settings = {}) {
    settings.try_emplace("dimension", "10");
    return Parameters(typedMethod(id).descriptor, settings);
}

inline RunContext seeded() {
    return RunContext(Key{7});
}

inline TypedTraining small(std::vector<TypeId> typeOf, std::vector<LinkType> linkTypes) {
    TypedTraining training;
    training.graph.nodeTypes.resize(std::ranges::max(typeOf) + 1);
    training.graph.typeOf = std::move(typeOf);
    training.graph.linkTypes = std::move(linkTypes);
    return training;
}

/// One in `spacing` of them is not zero.
inline void addAttributes(TypedGraph& graph, TypeId type, std::size_t count, std::size_t spacing = 1) {
    Random random(Key{type});
    graph.nodeTypes[type].attributeCount = count;
    for (std::size_t i = 0; i < count * std::ranges::count(graph.typeOf, type); ++i) {
        graph.nodeTypes[type].attributes.push_back(i % spacing == 0 ? static_cast<float>(random.normal()) : 0);
    }
}

enum class Mode { Unsupervised, Attributed, SparselyAttributed, SingleLabel, MultiLabel };

/// Node v has type v % 3, and links stay within the two communities v % 2. Papers cite, and have authors and a venue.
inline TypedTraining bibliography(Mode mode = Mode::Unsupervised) {
    constexpr Node count = 60;
    std::vector<TypeId> typeOf(count);
    std::vector<LinkType> types{{"by", paper, author}, {"in", paper, venue}, {"cites", paper, paper}};
    Random random(Key{3});
    for (Node u = 0; u < count; ++u) {
        typeOf[u] = static_cast<TypeId>(u % 3);
        for (Node v = u % 2; v < count && u % 3 == paper; v += 2) {
            if (random.uniform() < 0.35) {
                types[(v + 2) % 3].links.push_back({u, v});
            }
        }
    }
    TypedTraining training = small(typeOf, types);
    if (mode == Mode::Attributed || mode == Mode::SparselyAttributed) {
        const bool sparse = mode == Mode::SparselyAttributed;
        addAttributes(training.graph, paper, sparse ? 50 : 7, sparse ? 13 : 1);
        addAttributes(training.graph, author, 4);
    }
    if (mode == Mode::SingleLabel || mode == Mode::MultiLabel) {
        training.multiLabel = mode == Mode::MultiLabel;
        training.labels = {.classes = {"even", "odd", "early"}, .ofNode = std::vector<std::vector<int>>(count)};
        for (Node v = 0; v < count; v += 3) {
            training.labels.ofNode[v] = {static_cast<int>(v % 2)};
            if (training.multiLabel && v < 30) {
                training.labels.ofNode[v].push_back(2);
            }
        }
    }
    return training;
}

} // namespace edgewise::test::graph_networks
