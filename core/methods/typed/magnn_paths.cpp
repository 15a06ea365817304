#include "methods/typed/magnn_paths.hpp"

#include <map>
#include <set>

namespace edgewise {

std::vector<MetaPath> magnnPaths(const TypedTraining& training) {
    std::set<MetaPath> stored;
    for (const LinkType& type : training.graph.linkTypes) {
        if (!type.links.empty()) {
            stored.insert({type.headType, type.tailType});
        }
    }
    std::set<MetaPath> paths(training.metaPaths.begin(), training.metaPaths.end());
    std::erase_if(paths, [](const MetaPath& path) { return path.size() < 2; });
    if (paths.empty()) {
        paths = stored;
        for (const MetaPath& first : stored) {
            for (const MetaPath& second : stored) {
                if (first[1] == second[0]) {
                    paths.insert({first[0], first[1], second[1]});
                }
            }
        }
    }
    std::vector<bool> reached(training.graph.nodeTypes.size());
    for (const MetaPath& path : paths) {
        reached[path.back()] = true;
    }
    for (const MetaPath& step : stored) {
        for (const int end : {0, 1}) {
            if (!reached[step[end]]) {
                paths.insert({step[1 - end], step[end]});
                paths.insert({step[end], step[1 - end], step[end]});
            }
        }
    }
    return {paths.begin(), paths.end()};
}

std::vector<Matrix> turnsAlong(const std::vector<MetaPath>& paths) {
    using Eigen::Index;
    std::map<std::array<TypeId, 2>, Index> rowOf;
    const auto rowFor = [&](TypeId from, TypeId to) {
        return rowOf.try_emplace({std::min(from, to), std::max(from, to)}, std::ssize(rowOf)).first->second;
    };
    for (const MetaPath& path : paths) {
        for (std::size_t i = 0; i + 1 < path.size(); ++i) {
            if (path[i] != path[i + 1]) {
                rowFor(path[i], path[i + 1]);
            }
        }
    }
    std::vector<Matrix> all;
    for (const MetaPath& path : paths) {
        Matrix& turns = all.emplace_back(Matrix::Zero(std::ssize(path), std::ssize(rowOf)));
        for (Index i = turns.rows() - 2; i >= 0; --i) {
            turns.row(i) = turns.row(i + 1);
            if (path[i] != path[i + 1]) {
                turns(i, rowFor(path[i], path[i + 1])) += path[i] < path[i + 1] ? 1.0F : -1.0F;
            }
        }
    }
    return all;
}

} // namespace edgewise
