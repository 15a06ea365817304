#include "pages/cell_facts.hpp"

#include "analysis/cell_profile.hpp"
#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "formats/network_file.hpp"
#include "models/result_table_model.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace edgewise::ui {
namespace {

constexpr std::size_t mostListed = 20;
constexpr std::size_t mostFeatures = 8;
/// Summing up more would hold the window.
constexpr std::size_t mostProfiled = 5000;

/// Each is named by what tells it from the others in the cell.
std::vector<Fact> results(const ResultTable& table, const Cell& cell) {
    std::vector<Axis> differing;
    for (const Axis axis : {Axis::Method, Axis::Network, Axis::Splitter, Axis::TrainFraction, Axis::Dimension,
                            Axis::Tune, Axis::Classifier, Axis::Seed}) {
        if (std::any_of(cell.rows.begin(), cell.rows.end(), [&](std::size_t row) {
                return table.positions[row][axis] != table.positions[cell.rows.front()][axis];
            })) {
            differing.push_back(axis);
        }
    }
    std::vector<Fact> facts;
    for (const std::size_t index : std::span(cell.rows).first(std::min(cell.rows.size(), mostListed))) {
        const ResultRow& row = table.rows[index];
        QStringList name{QObject::tr("Repeat %1").arg(row.axes.repeat + 1)};
        for (const Axis axis : differing) {
            if (const std::uint32_t level = table.positions[index][axis]; level != noLevel) {
                name << qt(table.levels[axis][level].title);
            }
        }
        if (!row.validationAuc.empty() && cell.single) {
            name << titleOf(ComponentKind::Operator, row.chosenOperator);
        }
        const auto auc = row.metrics.find(headlineMetric(row.axes));
        facts.push_back({name.join(", "), auc != row.metrics.end() ? fixed(auc->second, 4) : statusText(row.status)});
    }
    if (cell.rows.size() > mostListed) {
        facts.push_back({QObject::tr("and %1 more").arg(cell.rows.size() - mostListed)});
    }
    return facts;
}

std::vector<Fact> otherMetrics(const ResultTable& table, const Cell& cell) {
    std::vector<Fact> facts;
    for (const std::string& id : table.metrics) {
        if (const auto summary = summarise(table.rows, cell.rows, id);
            summary && id != headlineMetric(table.rows[cell.rows.front()].axes)) {
            facts.push_back({metricTitle(id), fixed(summary->mean, 4)});
        }
    }
    return facts;
}

std::vector<Fact> validation(const CellProfile& profile) {
    std::vector<Fact> facts;
    for (const OperatorTally& tally : profile.operators) {
        const QString title = titleOf(ComponentKind::Operator, tally.id);
        facts.push_back({tally.timesChosen == 0
                             ? title
                             : QObject::tr("%1, chosen %2×").arg(title, QString::number(tally.timesChosen)),
                         fixed(tally.meanValidationAuc, 4), tally.timesChosen > 0});
    }
    return facts;
}

std::vector<Fact> gridPoints(const CellProfile& profile) {
    std::vector<Fact> facts;
    for (const PointTally& tally : profile.points) {
        QStringList parts;
        for (const auto& [id, value] : tally.point) {
            parts << qt(id) + " = " + qt(value);
        }
        if (tally.timesChosen > 0) {
            parts << QObject::tr("chosen %1×").arg(tally.timesChosen);
        }
        facts.push_back({parts.join(", "),
                         tally.meanValidationAuc ? fixed(*tally.meanValidationAuc, 4) : QObject::tr("no result"),
                         tally.timesChosen > 0});
    }
    return facts;
}

std::vector<Fact> costs(const CellProfile& profile) {
    std::vector<Fact> facts;
    const auto add = [&](const QString& name, double seconds, bool strong = false) {
        if (seconds >= 5e-5 || (strong && seconds > 0)) { // less would read 0.0 ms
            facts.push_back({name, qt(readableSeconds(seconds)), strong});
        }
    };
    add(QObject::tr("Choosing on validation"), profile.meanSeconds.validation);
    add(QObject::tr("Method"), profile.meanSeconds.embed);
    add(QObject::tr("Classifier"), profile.meanSeconds.classify);
    add(QObject::tr("Metrics"), profile.meanSeconds.metrics);
    add(QObject::tr("Total"), profile.meanSeconds.total(), true);
    add(QObject::tr("Split, shared by all methods"), profile.meanSeconds.split);
    if (profile.peakMegabytes > 0) {
        facts.push_back({QObject::tr("Peak memory"), fixed(profile.peakMegabytes, 0) + " MB"});
    }
    return facts;
}

std::vector<Fact> parameters(const Axes& axes) {
    std::vector<Fact> facts;
    if (axes.dimension) {
        facts.push_back({QObject::tr("Dimension"), QString::number(*axes.dimension)});
    }
    const Descriptor* method = knownDescriptor(ComponentKind::Method, axes.method);
    for (const auto& [id, value] : axes.parameters) {
        const Parameter* parameter = method != nullptr ? method->parameter(id) : nullptr;
        facts.push_back({qt(parameter != nullptr ? parameter->title : id), qt(value)});
    }
    if (!axes.pairOperator.empty()) {
        facts.push_back({QObject::tr("Operator"), titleOf(ComponentKind::Operator, axes.pairOperator)});
    }
    if (!axes.classifier.empty()) {
        facts.push_back({QObject::tr("Classifier"), titleOf(ComponentKind::Classifier, axes.classifier)});
    }
    return facts;
}

std::vector<Fact> split(const ResultRow& row) {
    if (row.axes.hasTypedTask()) {
        std::vector<Fact> facts{{QObject::tr("Task"), titleOf(ComponentKind::Task, row.axes.task)},
                                {QObject::tr("Protocol"), titleOf(ComponentKind::Protocol, row.axes.protocol)},
                                {QObject::tr("Mode"), titleOf(ComponentKind::Mode, row.axes.mode)},
                                {QObject::tr("Seed"), QString::number(row.axes.seed)}};
        for (const auto& [option, value] : row.axes.targets) {
            const Parameter* known = importOptions().parameter(option);
            facts.push_back({qt(known != nullptr ? known->title : option), qt(value)});
        }
        return facts;
    }
    if (row.axes.task == reconstructionTask) {
        const SplitCounts& counts = row.counts;
        std::vector<Fact> facts{{QObject::tr("Task"), titleOf(ComponentKind::Task, row.axes.task)},
                                {QObject::tr("Seed"), QString::number(row.axes.seed)}};
        if (row.status == Status::Ok) {
            facts.push_back(
                {QObject::tr("Pairs ranked, first repeat"), qt(grouped(counts.testEdges + counts.testNonEdges))});
            facts.push_back({QObject::tr("Edges among them"), qt(grouped(counts.testEdges))});
        }
        return facts;
    }
    std::vector<Fact> facts{{QObject::tr("Splitter"), titleOf(ComponentKind::Splitter, row.axes.splitter)},
                            {QObject::tr("Train fraction"), QString::number(row.axes.trainFraction)},
                            {QObject::tr("Non-edges per edge"), QString::number(row.axes.negativeRatio)},
                            {QObject::tr("World"), row.axes.closedWorld ? QObject::tr("closed") : QObject::tr("open")},
                            {QObject::tr("Seed"), QString::number(row.axes.seed)}};
    if (row.status == Status::Ok) {
        facts.push_back({QObject::tr("Training edges, first repeat"), qt(grouped(row.counts.trainEdges))});
        facts.push_back({QObject::tr("Test edges, first repeat"), qt(grouped(row.counts.testEdges))});
    }
    return facts;
}

} // namespace

std::vector<Fact> featureFacts(const std::vector<FeatureShare>& shares, std::size_t repeats) {
    std::vector<FeatureShare> means;
    for (const auto& [name, share] : shares) {
        const auto known = std::ranges::find(means, name, &FeatureShare::name);
        (known != means.end() ? *known : means.emplace_back(FeatureShare{name})).share +=
            share / static_cast<double>(repeats);
    }
    std::ranges::stable_sort(means, std::greater(), &FeatureShare::share);
    std::vector<Fact> facts;
    for (const auto& [name, share] : std::span(means).first(std::min(means.size(), mostFeatures))) {
        if (share > 0) {
            facts.push_back({qt(name), fixed(100 * share, 1) + '%'});
        }
    }
    return facts;
}

std::vector<FactSection> factsOf(const ResultTable& table, const Cell& cell) {
    const QString metric = metricTitle(cell.rows.empty() ? "auc" : headlineMetric(table.rows[cell.rows.front()].axes));
    std::vector<FactSection> sections{
        {(cell.single ? QObject::tr("%1 of each repeat") : QObject::tr("%1 of each result")).arg(metric),
         results(table, cell)}};
    if (cell.rows.size() <= mostProfiled) {
        const CellProfile profile = profileOf(table.rows, cell);
        sections.push_back({QObject::tr("Operators on validation, mean AUC"), validation(profile)});
        sections.push_back({QObject::tr("Grid on validation, mean AUC"), gridPoints(profile)});
        sections.push_back({QObject::tr("Cost of a repeat"), costs(profile)});
    }
    if (cell.single) {
        std::vector<FeatureShare> shares;
        for (const std::size_t index : cell.rows) {
            std::ranges::copy(table.rows[index].importance, std::back_inserter(shares));
        }
        sections.push_back({QObject::tr("What mattered"), featureFacts(shares, cell.ok)});
        sections.push_back({QObject::tr("Other metrics"), otherMetrics(table, cell)});
        sections.push_back({QObject::tr("Parameters"), parameters(table.rows[cell.rows.front()].axes)});
        sections.push_back({QObject::tr("Split"), split(table.rows[cell.rows.front()])});
    }
    std::erase_if(sections, [](const FactSection& section) { return section.facts.empty(); });
    return sections;
}

} // namespace edgewise::ui
