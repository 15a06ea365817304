#include "analysis/quantity.hpp"

#include "analysis/strata.hpp"
#include "experiment/catalogue.hpp"
#include "experiment/offered_views.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace edgewise {
namespace {

using Kind = Quantity::Kind;

const std::vector<Quantity>& otherColumns() {
    static const std::vector<Quantity> all{{"seconds", "Time", Kind::Seconds, -1},
                                           {"embed_seconds", "Time to embed", Kind::Seconds, -1},
                                           {"split_seconds", "Time to split", Kind::Seconds, -1},
                                           {"peak_megabytes", "Peak memory", Kind::Megabytes, -1},
                                           {"nodes_lost", "Nodes lost", Kind::Count, -1},
                                           {"chosen_operator", "Chosen operator", Kind::Operator, 0}};
    return all;
}

std::optional<double> placeOfOperator(const std::string& id) {
    const auto& all = descriptors(ComponentKind::Operator);
    const auto found = std::find_if(all.begin(), all.end(), [&](const Descriptor& entry) { return entry.id == id; });
    return found == all.end() ? std::nullopt : std::optional(static_cast<double>(found - all.begin()));
}

} // namespace

std::optional<double> Quantity::of(const ResultRow& row) const {
    if (row.status != Status::Ok) {
        return std::nullopt;
    }
    switch (kind) {
    case Kind::Seconds:
        return id == "seconds" ? row.seconds.total() : (id == "embed_seconds" ? row.seconds.embed : row.seconds.split);
    case Kind::Megabytes:
        return row.peakMegabytes;
    case Kind::Count:
        return static_cast<double>(row.counts.nodesLost);
    case Kind::Operator:
        return placeOfOperator(row.chosenOperator);
    case Kind::Score:
    case Kind::Number:
        break;
    }
    if (const Stratum* stratum = stratumNamed(row, id)) {
        return stratum->auc;
    }
    const auto metric = row.metrics.find(id);
    return metric == row.metrics.end() || !std::isfinite(metric->second) ? std::nullopt : std::optional(metric->second);
}

std::string Quantity::text(double value, int decimals) const {
    switch (kind) {
    case Kind::Seconds:
        return (value < 0 ? "-" : "") + readableSeconds(std::abs(value));
    case Kind::Megabytes:
        return fmt::format("{:.0f} MB", value);
    case Kind::Count:
        return fmt::format("{:.{}f}", value, value == std::round(value) ? 0 : 1);
    case Kind::Operator:
        return descriptors(ComponentKind::Operator).at(static_cast<std::size_t>(value)).title;
    case Kind::Score:
    case Kind::Number:
        break;
    }
    return fmt::format("{:.{}f}", value, decimals);
}

Quantity quantityNamed(std::string_view id) {
    for (const Quantity& column : otherColumns()) {
        if (column.id == id) {
            return column;
        }
    }
    if (isClassValue(id)) {
        return id == classF1Value ? Quantity{std::string(id), "F1 per class"}
                                  : Quantity{std::string(id), "Confusion matrix", Kind::Score, 0};
    }
    Quantity metric;
    metric.id = id;
    metric.title = id.starts_with("auc_") ? "AUC" : id; // of one stratum
    const std::size_t digits = id.find_last_not_of("0123456789") + 1;
    for (const Descriptor& known : descriptors(ComponentKind::Metric)) {
        if (known.id == id) {
            metric.title = known.title;
        } else if (known.id == metric.id.substr(0, digits) + 'k') {
            metric.title = known.title.substr(0, known.title.size() - 1) + metric.id.substr(digits);
        }
    }
    metric.kind = id == "threshold" ? Kind::Number : Kind::Score;
    metric.direction = id == "threshold" ? 0 : (id == "miss" || id == "fallout" ? -1 : 1);
    return metric;
}

std::vector<Quantity> quantitiesOf(const ResultTable& table) {
    std::vector<Quantity> all{quantityNamed("auc")};
    for (const std::string& id : table.metrics) {
        if (id != "auc") {
            all.push_back(quantityNamed(id));
        }
    }
    if (std::ranges::count(table.metrics, "macro_f1") > 0) {
        all.insert(all.end(), {quantityNamed(classF1Value), quantityNamed(confusionValue)});
    }
    all.insert(all.end(), otherColumns().begin(), otherColumns().end());
    return all;
}

std::optional<Summary> summarise(std::span<const double> values) {
    Summary summary;
    double squares = 0; // Welford's running sum of squared deviations
    for (const double x : values) {
        const double shift = x - summary.mean;
        summary.mean += shift / static_cast<double>(++summary.count);
        squares += shift * (x - summary.mean);
    }
    if (summary.count > 1) {
        summary.deviation = std::sqrt(squares / static_cast<double>(summary.count - 1));
    }
    return summary.count == 0 ? std::nullopt : std::optional(summary);
}

std::optional<Summary> summarise(std::span<const ResultRow> table, std::span<const std::size_t> rows,
                                 std::string_view quantity) {
    const Quantity wanted = quantityNamed(quantity);
    std::vector<double> values;
    for (const std::size_t row : rows) {
        if (const auto value = wanted.of(table[row])) {
            values.push_back(*value);
        }
    }
    return summarise(values);
}

std::vector<double> ranksOf(std::span<const double> values) {
    std::vector<double> sorted(values.begin(), values.end());
    std::sort(sorted.begin(), sorted.end(), std::greater());
    std::vector<double> ranks;
    ranks.reserve(values.size());
    for (const double value : values) {
        const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value, std::greater());
        ranks.push_back(static_cast<double>((first - sorted.begin()) + 1 + (last - sorted.begin())) / 2);
    }
    return ranks;
}

double errorScale(double auc) {
    return 0 - std::log10(std::max(1 - auc, 1e-6));
}

} // namespace edgewise
