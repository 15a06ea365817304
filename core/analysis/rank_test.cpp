#include "analysis/rank_test.hpp"

#include "analysis/caption.hpp"
#include "analysis/standings.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace edgewise {
namespace {

constexpr std::size_t mostRanked = 100;
/// Below this, Friedman's statistic is far from its chi-squared distribution and Wilcoxon's has few values.
constexpr std::size_t ampleNetworks = 10;

std::size_t pairsAmong(std::size_t count) {
    return count * (count - 1) / 2;
}

/// `values` is by row of the pivot.
void testPairs(std::vector<RankedRow>& ranking, const std::map<std::size_t, std::vector<double>>& values) {
    std::vector<double> raw;
    for (std::size_t a = 0; a < ranking.size(); ++a) {
        ranking[a].p.assign(ranking.size(), 1);
        for (std::size_t b = 0; b < a; ++b) {
            std::vector<double> differences = values.at(ranking[a].row);
            std::ranges::transform(differences, values.at(ranking[b].row), differences.begin(), std::minus());
            raw.push_back(wilcoxonTest(differences));
        }
    }
    const std::vector<double> adjusted = holmAdjusted(raw);
    for (std::size_t a = 1; a < ranking.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            ranking[a].p[b] = ranking[b].p[a] = adjusted[pairsAmong(a) + b];
        }
    }
}

std::vector<RankGroup> groupsOf(const std::vector<RankedRow>& ranking) {
    std::vector<RankGroup> groups;
    for (std::size_t first = 0; first < ranking.size(); ++first) {
        const auto fits = [&](std::size_t next) {
            return std::ranges::min(std::span(ranking[next].p).subspan(first, next - first)) >= significanceLevel;
        };
        std::size_t last = first;
        while (last + 1 < ranking.size() && fits(last + 1)) {
            ++last;
        }
        if (last > first && (groups.empty() || last > groups.back().last)) {
            groups.push_back({first, last});
        }
    }
    return groups;
}

std::string caveatOn(const RankTest& test) {
    const std::size_t needed = networksNeeded(pairsAmong(test.ranking.size()));
    if (test.networks < needed) {
        return fmt::format("Too few networks: on {} no pair can differ significantly, whatever the scores. To tell {} "
                           "methods apart takes at least {}.",
                           test.networks, test.ranking.size(), needed);
    }
    return test.networks < ampleNetworks ? fmt::format("With {} networks these tests have little power.", test.networks)
                                         : "";
}

void addLines(Grid& grid, const Pivot& pivot, std::size_t panel, const RankTest& test) {
    for (std::size_t place = 0; place < test.ranking.size(); ++place) {
        const RankedRow& entry = test.ranking[place];
        std::vector<GridCell>& line = grid.rows.emplace_back(7);
        line[0].text = pivot.rows[entry.row].label();
        line[1].text = fmt::format("{:.2f}", entry.meanRank);
        line[1].number = entry.meanRank;
        if (place > 0 && test.friedman) {
            line[2].text = pText(entry.p.front());
            line[2].number = entry.p.front();
        }
        std::vector<std::string> groups;
        for (std::size_t group = 0; group < test.groups.size(); ++group) {
            if (test.groups[group].first <= place && place <= test.groups[group].last) {
                groups.push_back(std::to_string(group + 1));
            }
        }
        line[3].text = groups.empty() ? line[3].text : joined(groups, " ");
        if (place == 0 && test.friedman) {
            line[4].text = fmt::format("{:.2f}", test.friedman->chiSquared);
            line[4].number = test.friedman->chiSquared;
            line[5].text = pText(test.friedman->p);
            line[5].number = test.friedman->p;
        }
        line[6].text = grouped(test.networks);
        if (pivot.panels.size() > 1) {
            line.emplace(line.begin() + 1)->text = pivot.panelTitle(panel);
        }
    }
}

} // namespace

std::string RankTest::verdict() const {
    return friedman ? fmt::format("Friedman's test over {} networks: χ² = {:.1f}, {}", networks, friedman->chiSquared,
                                  pText(friedman->p))
                    : "One network allows no test";
}

RankTest rankTestOf(const Pivot& pivot, std::size_t panel) {
    const Field field = fieldOf(pivot, panel);
    RankTest test;
    if (field.rows.size() < 2) {
        return test;
    }
    test.networks = field.columns.size();
    std::map<std::size_t, std::vector<double>> byRow;
    std::vector<std::vector<double>> values;
    for (const std::size_t row : field.rows) {
        for (const std::size_t column : field.columns) {
            const double value = pivot.cell({row, column, panel}).reading->value;
            byRow[row].push_back(pivot.panels[panel].direction() < 0 ? -value : value);
        }
        values.push_back(byRow[row]);
    }
    const FriedmanTest friedman = friedmanTest(values);
    for (std::size_t place = 0; place < field.rows.size(); ++place) {
        test.ranking.push_back({.row = field.rows[place], .meanRank = friedman.meanRanks[place]});
    }
    std::ranges::stable_sort(test.ranking, {}, &RankedRow::meanRank);
    testPairs(test.ranking, byRow);
    if (test.networks > 1) {
        test.friedman = friedman;
    }
    test.groups = test.friedman && friedman.p < significanceLevel ? groupsOf(test.ranking)
                                                                  : std::vector{RankGroup{0, test.ranking.size() - 1}};
    return test;
}

Grid rankTestGrid(const Pivot& pivot) {
    Grid grid;
    if (pivot.rows.empty()) {
        grid.caption = pivot.caption;
    } else if (pivot.columnAxis != Axis::Network) {
        grid.caption = "The tests need independent cases: put the networks in the columns.";
    } else if (pivot.rows.size() > mostRanked) {
        grid.caption = "There is too much here to rank. Filter the results.";
    }
    if (!grid.caption.empty()) {
        return grid;
    }
    grid.header = {pivot.rowAxis ? nameOf(*pivot.rowAxis).title : "",
                   "Mean rank",
                   "Against best",
                   "Groups",
                   "Friedman",
                   "Its p",
                   "Networks"};
    grid.header.insert(grid.header.begin() + 1, pivot.panels.size() > 1 ? 1 : 0, "Setting");
    std::set<std::string> caveats;
    std::set<std::string> leftOut;
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        const RankTest test = rankTestOf(pivot, panel);
        if (test.ranking.empty()) {
            continue;
        }
        addLines(grid, pivot, panel, test);
        caveats.insert(caveatOn(test));
        for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
            if (std::ranges::count(test.ranking, row, &RankedRow::row) == 0) {
                leftOut.insert(pivot.rows[row].label());
            }
        }
    }
    if (grid.rows.empty()) {
        grid.caption = "A ranking needs two methods that have results on every network.";
        return grid;
    }
    grid.caption = pivot.caption;
    caveats.erase("");
    grid.footnotes.assign(caveats.begin(), caveats.end());
    if (!leftOut.empty()) {
        grid.footnotes.push_back(fmt::format("Not ranked, for want of a result on some network: {}.",
                                             someOf({leftOut.begin(), leftOut.end()})));
    }
    grid.footnotes.insert(grid.footnotes.end(), pivot.notes.begin(), pivot.notes.end());
    return grid;
}

} // namespace edgewise
