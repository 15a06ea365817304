// Writing networks and scores with the nodes' own names. split_folder.hpp and vector_file.hpp write the rest.
#pragma once

#include "graph/network.hpp"

#include <filesystem>

namespace edgewise {

struct TypedNetwork;

/// GraphML, with times and classes, if the path ends so; else a CSV edge list, with times.
void writeNetwork(const std::filesystem::path& path, const Network& network);

/// A CSV table of links. Its table of nodes, with types, labels and attributes, goes to nodeTablePath().
void writeTypedNetwork(const std::filesystem::path& path, const TypedNetwork& network);
/// "a.csv" gives "a-nodes.csv".
std::filesystem::path nodeTablePath(const std::filesystem::path& links);

struct ScoredPair {
    Pair pair;
    bool isEdge = false;
    double score = 0;
};

/// As CSV: source, target, is_edge, score.
void writeScores(const std::filesystem::path& path, const std::vector<ScoredPair>& scores,
                 const std::vector<std::string>& names);

} // namespace edgewise
