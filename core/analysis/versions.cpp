#include "analysis/versions.hpp"

#include "external/command.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace edgewise {
namespace {

constexpr std::size_t shownDigits = 6;
/// A row's revision is its program's fingerprint, plus the small revisions of the components that it used.
constexpr int widestRevisionGap = 1000;

std::vector<std::string> labelMarks(const std::vector<ResultRow>& rows) {
    std::map<Key, std::set<Key>> labelSets;
    for (const ResultRow& row : rows) {
        if (row.axes.labelsKey) {
            labelSets[row.axes.networkKey].insert(*row.axes.labelsKey);
        }
    }
    std::vector<std::string> marks(rows.size());
    std::ranges::transform(rows, marks.begin(), [&](const ResultRow& row) {
        const Axes& axes = row.axes;
        return axes.labelsKey && labelSets[axes.networkKey].size() > 1 ? axes.labelsKey->hex() : "";
    });
    return marks;
}

std::vector<std::string> programMarks(const std::vector<ResultRow>& rows) {
    const auto hasRun = [](const ResultRow& row) {
        return row.axes.family == ownFamily && row.revision > widestRevisionGap;
    };
    // By method, the lowest revision of each version.
    std::map<std::string, std::set<int>> versions;
    for (const ResultRow& row : rows) {
        if (hasRun(row)) {
            versions[row.axes.method].insert(row.revision);
        }
    }
    for (auto& [method, revisions] : versions) {
        for (auto last = revisions.begin(); std::next(last) != revisions.end();) {
            if (*std::next(last) - *last <= widestRevisionGap) {
                revisions.erase(std::next(last));
            } else {
                ++last;
            }
        }
    }
    std::vector<std::string> marks(rows.size());
    std::ranges::transform(rows, marks.begin(), [&](const ResultRow& row) {
        return hasRun(row) && versions[row.axes.method].size() > 1
                   ? std::to_string(*std::prev(versions[row.axes.method].upper_bound(row.revision)))
                   : "";
    });
    return marks;
}

std::string valueOf(const Settings& targets, const std::string& option) {
    return targets.contains(option) ? targets.at(option) : "";
}

/// The values of those options in which the versions differ.
std::vector<std::string> differencesOf(const std::vector<Settings>& targets) {
    std::set<std::string> differing;
    for (const Settings& own : targets) {
        for (const auto& [option, value] : own) {
            const auto differs = [&](const Settings& other) {
                return !other.empty() && valueOf(other, option) != own.at(option);
            };
            if (std::ranges::any_of(targets, differs)) {
                differing.insert(option);
            }
        }
    }
    std::vector<std::string> differences;
    for (const Settings& own : targets) {
        std::vector<std::string> values;
        for (const std::string& option : differing) {
            values.insert(values.end(), own.contains(option) ? 1 : 0, valueOf(own, option));
        }
        differences.push_back(printable(joined(values, ", ")));
    }
    return differences;
}

} // namespace

std::vector<std::string> versionMarks(Axis axis, const std::vector<ResultRow>& rows) {
    return axis == Axis::Network  ? labelMarks(rows)
           : axis == Axis::Method ? programMarks(rows)
                                  : std::vector<std::string>(rows.size());
}

void titleNetworkVersions(ResultTable& table) {
    std::vector<Level>& networks = table.levels[Axis::Network];
    std::vector<Settings> targets(networks.size());
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        Settings& known = targets[table.positions[row][Axis::Network]];
        if (known.empty()) {
            known = table.rows[row].axes.targets;
        }
    }
    std::map<std::string, std::vector<std::size_t>> namesakes;
    for (std::size_t level = 0; level < networks.size(); ++level) {
        networks[level].name = networks[level].title;
        namesakes[networks[level].name].push_back(level);
    }
    for (const auto& [name, levels] : namesakes) {
        std::vector<Settings> own;
        for (const std::size_t level : levels) {
            own.push_back(targets[level]);
        }
        const std::vector<std::string> differences = differencesOf(own);
        for (auto difference = differences.begin(); difference != differences.end(); ++difference) {
            Level& network = networks[levels[difference - differences.begin()]];
            std::vector<std::string> parts(difference->empty() ? 0 : 1, *difference);
            if (std::ranges::count(differences, *difference) > 1) {
                const bool latest = std::count(difference, differences.end(), *difference) == 1;
                parts.push_back(fmt::format("{} version {}", latest ? "latest" : "earlier",
                                            network.id.substr(network.id.find(':') + 1, shownDigits)));
            }
            network.title += parts.empty() ? "" : " (" + joined(parts, ", ") + ')';
        }
    }
}

std::string networkVersion(const Axes& axes) {
    return axes.networkKey.hex().substr(0, shownDigits) +
           (axes.labelsKey ? '-' + axes.labelsKey->hex().substr(0, shownDigits) : "");
}

std::vector<std::uint32_t> earlierVersions(const ResultTable& table, std::vector<std::uint32_t> networks) {
    std::map<std::string, std::uint32_t> latest;
    const auto nameOf = [&](std::uint32_t level) { return table.levels[Axis::Network][level].name; };
    for (const std::uint32_t level : networks) {
        latest[nameOf(level)] = std::max(latest[nameOf(level)], level);
    }
    std::erase_if(networks, [&](std::uint32_t level) { return latest[nameOf(level)] == level; });
    return networks;
}

} // namespace edgewise
