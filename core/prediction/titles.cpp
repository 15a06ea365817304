#include "prediction/titles.hpp"

#include "graph/typed_network.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace edgewise {

std::vector<Node> typedNodesOf(const Dataset& dataset) {
    std::unordered_map<std::string_view, Node> numbers;
    for (Node u = 0; u < dataset.typed->names.size(); ++u) {
        numbers.emplace(dataset.typed->names[u], u);
    }
    std::vector<Node> nodes(dataset.network.names.size());
    std::ranges::transform(dataset.network.names, nodes.begin(), [&](const auto& name) { return numbers.at(name); });
    return nodes;
}

std::vector<std::string> titlesOf(const Dataset& dataset) {
    std::vector<std::string> titles;
    if (dataset.typed && !dataset.typed->titles.empty()) {
        std::ranges::transform(typedNodesOf(dataset), std::back_inserter(titles),
                               [&](Node node) { return dataset.typed->titles[node]; });
    }
    return titles;
}

std::vector<std::string> labelsOf(const Dataset& dataset) {
    std::vector<std::string> labels = dataset.network.names;
    const std::vector<std::string> titles = titlesOf(dataset);
    for (std::size_t node = 0; node < titles.size(); ++node) {
        if (!titles[node].empty()) {
            labels[node] = fmt::format("{} ({})", titles[node], labels[node]);
        }
    }
    return labels;
}

} // namespace edgewise
