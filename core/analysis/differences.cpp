#include "analysis/differences.hpp"

#include "analysis/ready_made.hpp"
#include "experiment/catalogue.hpp"
#include "experiment/split_plan.hpp"
#include "experiment/typed_tasks.hpp"
#include "sampling/label_split.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace edgewise {
namespace {

/// With fewer, the t-distribution's tails are so heavy that only large differences show.
constexpr std::size_t ampleRepeats = 5;

Key splitOf(const Axes& axes) {
    return splitKey(axes).with(axes.task).with(axes.protocol).with(shortest(axes.pairFraction));
}

/// The test assumes that each repeat hides other edges or labels, drawn at random.
std::string objectionTo(const Axes& axes) {
    if (axes.task == reconstructionTask) {
        return "reconstruction hides nothing, which allows no test";
    }
    if (axes.protocol == hneProtocol) {
        return "the protocol hne tests the same links or nodes in every repeat, which allows no test";
    }
    if (axes.repeatsTestEdges) {
        return "the folder's repeats hide the same edges, which allows no test";
    }
    const bool byTime = std::ranges::any_of(descriptors(ComponentKind::Splitter), [&](const Descriptor& splitter) {
        return splitter.id == axes.splitter && splitter.needsTimes;
    });
    return byTime ? "a split by time does not draw its test edges at random, which allows no test" : "";
}

GridCell cellWith(std::string text, std::optional<double> number = {}) {
    GridCell cell;
    cell.text = std::move(text);
    cell.number = number;
    return cell;
}

std::vector<GridCell> lineOf(const Pivot& pivot, CellIndex index, std::size_t reference, const Difference& difference) {
    const Quantity& quantity = pivot.panels[index.panel].quantity;
    const auto value = [&](double number) { return cellWith(signedText(quantity, number), number); };
    std::vector<GridCell> line{cellWith(pivot.rows[index.row].label()), cellWith(pivot.rows[reference].label()),
                               cellWith(pivot.columnLabel(index.column, index.panel)),
                               difference.mean ? value(*difference.mean) : GridCell()};
    if (const auto& test = difference.test) {
        const std::string p = pText(test->p);
        line.insert(line.end(),
                    {value(test->low), value(test->high), cellWith(p.substr(p[2] == '=' ? 4 : 2), test->p)});
    }
    line.resize(7);
    line.push_back(cellWith(grouped(difference.splits), static_cast<double>(difference.splits)));
    return line;
}

} // namespace

Difference differenceOf(const ResultTable& table, const Cell& first, const Cell& second, const Quantity& quantity) {
    Difference difference;
    if (!first.single || !second.single) {
        difference.objection = "a cell that combines several networks or settings cannot be paired";
        return difference;
    }
    std::set<int> retrievalNodes;
    for (const Cell* cell : {&first, &second}) {
        for (const std::size_t row : cell->rows) {
            if (quantity.id.starts_with("retrieval_at_") && quantity.of(table.rows[row])) {
                retrievalNodes.insert(table.rows[row].retrievalNodes);
            }
        }
    }
    if (retrievalNodes.size() > 1) {
        difference.objection = "retrieval covered different numbers of nodes";
        return difference;
    }
    std::map<Key, double> others;
    for (const std::size_t row : second.rows) {
        if (const auto value = quantity.of(table.rows[row])) {
            others[splitOf(table.rows[row].axes)] = *value;
        }
    }
    std::vector<double> differences;
    double testEdges = 0;
    double trainEdges = 0;
    for (const std::size_t index : first.rows) {
        const ResultRow& row = table.rows[index];
        if (const auto value = quantity.of(row); value && others.contains(splitOf(row.axes))) {
            differences.push_back(*value - others[splitOf(row.axes)]);
            testEdges += static_cast<double>(row.counts.testEdges);
            trainEdges += static_cast<double>(row.counts.trainEdges);
        }
    }
    difference.splits = differences.size();
    if (differences.empty()) {
        difference.objection = "the two have no split in common";
        return difference;
    }
    difference.mean = summarise(differences)->mean;
    const Axes& axes = table.rows[first.rows.front()].axes;
    difference.objection = objectionTo(axes);
    if (difference.objection.empty()) {
        const double testPerTrain = axes.hasTypedTask() ? 1.0 / (foldCount - 1) : testEdges / std::max(trainEdges, 1.0);
        difference.test = correctedTTest(differences, testPerTrain);
        difference.objection = difference.test ? ""
                               : differences.size() == 1
                                   ? "one repeat is too few for a test"
                                   : "the difference is the same in every repeat, which allows no test";
    }
    return difference;
}

std::optional<std::size_t> referenceRow(const Pivot& pivot, std::size_t column, std::size_t panel) {
    const std::string& wanted = pivot.view.reference;
    const bool byLabel = std::ranges::count(pivot.rows, wanted, &Heading::label) > 0;
    const auto merit = [&](std::size_t row) {
        return (pivot.panels[panel].direction() < 0 ? -1 : 1) * pivot.cell({row, column, panel}).reading->value;
    };
    std::optional<std::size_t> best;
    for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
        const Heading& heading = pivot.rows[row];
        const bool named = wanted.empty() ? !mayHaveSeenTestEdges(pivot, {row, column, panel})
                                          : (byLabel ? heading.label() == wanted : sameId(heading.id, wanted));
        if (named && pivot.cell({row, column, panel}).reading && (!best || merit(row) > merit(*best))) {
            best = row;
        }
    }
    return best;
}

std::string signedText(const Quantity& quantity, double difference) {
    return (difference == 0 ? "" : (difference < 0 ? "−" : "+")) +
           quantity.text(std::abs(difference), difference != 0 && std::abs(difference) < 1e-4 ? 6 : 4);
}

std::string differenceText(const Difference& difference, const Quantity& quantity) {
    if (!difference.mean) {
        return "none, as " + difference.objection;
    }
    const std::string mean = signedText(quantity, *difference.mean);
    const auto& test = difference.test;
    return test ? fmt::format("{} (95% interval {} to {}; {}; {})", mean, signedText(quantity, test->low),
                              signedText(quantity, test->high), pText(test->p), counted(difference.splits, "split"))
                : fmt::format("{} ({})", mean, difference.objection);
}

Grid differencesGrid(const Pivot& pivot) {
    Grid grid;
    grid.header = {pivot.rowAxis ? nameOf(*pivot.rowAxis).title : "",
                   "Minus",
                   "On",
                   "Difference",
                   "95% from",
                   "95% to",
                   "p",
                   "Splits"};
    std::set<std::string> objections;
    std::size_t fewest = ampleRepeats;
    for (std::size_t panel = 0; panel < pivot.panels.size(); ++panel) {
        for (std::size_t column = 0; column < pivot.columns.size(); ++column) {
            const auto reference = referenceRow(pivot, column, panel);
            for (std::size_t row = 0; reference && row < pivot.rows.size(); ++row) {
                if (const Cell& cell = pivot.cell({row, column, panel}); row != *reference && cell.reading) {
                    const Difference difference = differenceOf(
                        *pivot.table, cell, pivot.cell({*reference, column, panel}), pivot.panels[panel].quantity);
                    grid.rows.push_back(lineOf(pivot, {row, column, panel}, *reference, difference));
                    objections.insert(difference.objection);
                    fewest = difference.test ? std::min(fewest, difference.splits) : fewest;
                }
            }
        }
    }
    if (grid.rows.empty()) {
        grid.caption =
            pivot.rows.empty() ? pivot.caption : "A difference needs results of two methods on the same network.";
        return grid;
    }
    grid.caption = pivot.caption;
    const auto isAgainstFirst = [first = grid.rows[0][1].text](const auto& line) { return line[1].text == first; };
    if (std::ranges::all_of(grid.rows, isAgainstFirst)) {
        grid.header[3] = "Minus " + grid.rows[0][1].text;
        grid.header.erase(grid.header.begin() + 1);
        for (std::vector<GridCell>& line : grid.rows) {
            line.erase(line.begin() + 1);
        }
    }
    objections.erase("");
    if (!objections.empty()) {
        grid.footnotes.push_back("Where there is no interval: " + joined({objections.begin(), objections.end()}, "; ") +
                                 '.');
    }
    if (fewest < ampleRepeats) {
        grid.footnotes.push_back(fmt::format(
            "With {} repeats only a large difference can be significant; 10 would narrow the intervals.", fewest));
    }
    grid.footnotes.insert(grid.footnotes.end(), pivot.notes.begin(), pivot.notes.end());
    return grid;
}

} // namespace edgewise
