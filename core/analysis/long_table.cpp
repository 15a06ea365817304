#include "analysis/long_table.hpp"

#include "analysis/markup.hpp"
#include "analysis/versions.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>
#include <charconv>
#include <set>

namespace edgewise {
namespace {

using Record = nlohmann::ordered_json;

constexpr std::string_view precisionPrefix = "precision_at_";

std::vector<std::string> metricColumns(std::span<const ResultRow> table) {
    std::set<std::int64_t> cutoffs;
    for (const ResultRow& row : table) {
        for (const auto& [id, value] : row.metrics) {
            if (id.starts_with(precisionPrefix)) {
                cutoffs.insert(parseInteger(std::string_view(id).substr(precisionPrefix.size())).value_or(0));
            }
        }
    }
    std::vector<std::string> columns{"auc",      "average_precision", "mrr",     "macro_f1",
                                     "micro_f1", "hne_auc",           "hne_mrr", "hne_micro_f1"};
    for (const std::int64_t k : cutoffs) {
        columns.push_back(fmt::format("{}{}", precisionPrefix, k));
    }
    columns.insert(columns.end(), {"hits_at_1", "hits_at_10", "hits_at_100", "retrieval_at_10", "retrieval_at_100",
                                   "precision", "recall", "f1", "accuracy", "fallout", "miss", "threshold"});
    return columns;
}

template <typename Value>
Record when(bool applies, const Value& value) {
    return applies ? Record(value) : Record();
}

Record text(const std::string& value) {
    return when(!value.empty(), value);
}

Record settings(const Settings& values) {
    std::vector<std::string> parts;
    for (const auto& [id, value] : values) {
        parts.push_back(fmt::format("{}={}", id, value));
    }
    return text(joined(parts, "; "));
}

Record recordOf(const ResultRow& row, const std::vector<std::string>& metrics) {
    const Axes& axes = row.axes;
    const bool ok = row.status == Status::Ok;
    const bool split = axes.task == linkPredictionTask;
    Record record;
    record["network"] = axes.network;
    record["task"] = axes.task;
    record["method"] = axes.method;
    record["splitter"] = text(axes.splitter);
    record["train_fraction"] = when(split, axes.trainFraction);
    const bool drawsTypedNegatives = axes.task == typedLinkTask && axes.protocol != hneProtocol;
    record["negatives"] = text(drawsTypedNegatives ? std::string(typedNegatives) : axes.negatives);
    record["dimension"] = when(axes.dimension.has_value(), axes.dimension.value_or(0));
    record["tuned"] = !axes.grid.empty();
    record["operator"] = text(axes.pairOperator);
    record["chosen_operator"] = text(row.chosenOperator);
    record["classifier"] = text(axes.classifier);
    record["repeat"] = axes.repeat;
    record["status"] = statusName(row.status);
    record["message"] = text(row.message);
    for (const std::string& id : metrics) {
        record[id] = row.metrics.contains(id) ? Record(row.metrics.at(id)) : Record();
    }
    record["split_seconds"] = when(ok, row.seconds.split);
    record["validation_seconds"] =
        when(ok && (axes.validationFraction || row.seconds.validation > 0), row.seconds.validation);
    record["embed_seconds"] = when(ok, row.seconds.embed);
    record["classify_seconds"] = when(ok && !axes.classifier.empty(), row.seconds.classify);
    record["metrics_seconds"] = when(ok, row.seconds.metrics);
    record["seconds"] = when(ok, row.seconds.total());
    record["cpu_seconds"] = when(ok, row.cpuSeconds);
    record["threads"] = when(row.threads > 0, row.threads);
    record["peak_megabytes"] = when(row.peakMegabytes > 0, row.peakMegabytes);
    record["nodes"] = when(ok, row.counts.nodes);
    record["nodes_lost"] = when(ok, row.counts.nodesLost);
    record["train_edges"] = when(ok && row.counts.trainEdges > 0, row.counts.trainEdges);
    record["test_edges"] = when(ok && row.counts.testEdges > 0, row.counts.testEdges);
    record["requested_train_fraction"] = when(split, axes.requestedFraction.value_or(axes.trainFraction));
    record["negative_ratio"] = when(split, axes.negativeRatio);
    record["world"] = when(split && axes.splitter != givenSplitter, axes.closedWorld ? "closed" : "open");
    record["validation_fraction"] = when(axes.validationFraction.has_value(), axes.validationFraction.value_or(0));
    record["pair_fraction"] = when(axes.task == reconstructionTask, axes.pairFraction);
    record["protocol"] = text(axes.protocol);
    record["mode"] = text(axes.mode);
    record["type_blind"] = when(axes.hasTypedTask(), axes.typeBlind);
    record["seed"] = axes.seed;
    record["lock_free"] = axes.lockFree;
    record["parameters"] = settings(axes.parameters);
    record["preset"] = text(axes.preset);
    record["reduced_budget"] = axes.reducedBudget;
    record["grid"] = settings(axes.grid);
    record["chosen_parameters"] = settings(row.chosenParameters);
    record["classifier_details"] = settings(row.classifierDetails);
    record["notes"] = text(joined(row.notes, " "));
    record["version"] = row.version;
    record["retrieval_nodes"] = when(row.retrievalNodes > 0, row.retrievalNodes);
    record["revision"] = row.revision;
    record["network_version"] = networkVersion(axes);
    for (const auto& [column, option] : {std::pair("target_link", "target-link"),
                                         {"label_type", "label-type"},
                                         {"meta_paths", "meta-paths"},
                                         {"labels", "labels"}}) {
        record[column] = text(axes.targets.contains(option) ? axes.targets.at(option) : "");
    }
    return record;
}

std::string atLeastSixDecimals(double number) {
    std::array<char, 400> buffer{}; // the longest double in fixed notation
    std::string digits(
        buffer.data(),
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::fixed).ptr);
    const std::size_t point = digits.find('.');
    return point == std::string::npos || digits.size() - point <= 6 ? fmt::format("{:.6f}", number) : digits;
}

std::string csvField(const std::string& column, const Record& value, bool isMetric) {
    if (value.is_string()) {
        return escaped(value.get<std::string>(), Markup::Csv);
    }
    if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (column.ends_with("seconds") || column.ends_with("megabytes")) {
            return fmt::format("{:.{}f}", number, column.ends_with("seconds") ? 6 : 1);
        }
        return isMetric ? atLeastSixDecimals(number) : shortest(number);
    }
    return value.is_null() ? "" : value.dump();
}

} // namespace

std::string toCsv(std::span<const ResultRow> table) {
    const std::vector<std::string> metrics = metricColumns(table);
    std::vector<std::string> fields;
    const Record header = recordOf({}, metrics);
    for (const auto& column : header.items()) {
        fields.push_back(column.key());
    }
    std::string csv = joined(fields, ",") + '\n';
    for (const ResultRow& row : table) {
        fields.clear();
        const Record record = recordOf(row, metrics);
        for (const auto& column : record.items()) {
            fields.push_back(csvField(column.key(), column.value(), row.metrics.contains(column.key())));
        }
        csv += joined(fields, ",") + '\n';
    }
    return csv;
}

std::string toJson(std::span<const ResultRow> table) {
    const std::vector<std::string> metrics = metricColumns(table);
    Record records = Record::array();
    for (const ResultRow& row : table) {
        records.push_back(recordOf(row, metrics));
        for (const ClassScore& score : row.classes.scores) {
            records.back()["classes"].push_back({{"name", score.name}, {"f1", score.f1}, {"support", score.support}});
        }
        if (!row.classes.confusion.empty()) {
            records.back()["confusion"] = row.classes.confusion;
        }
        for (const auto& [name, strata] :
             {std::pair("auc_by_degree", &row.byDegree), {"auc_by_distance", &row.byDistance}}) {
            for (const Stratum& stratum : *strata) {
                records.back()[name].push_back(
                    {{"from", stratum.lowest}, {"test_edges", stratum.edges}, {"auc", stratum.auc}});
            }
        }
        for (const FeatureShare& feature : row.importance) {
            records.back()["importance"].push_back({{"feature", feature.name}, {"share", feature.share}});
        }
        if (!row.command.empty()) {
            records.back()["command"] = row.command;
            records.back()["log"] = row.log;
        }
        Record& trials = records.back()["trials"] = Record::array();
        for (const Trial& trial : row.trials) {
            Record aucs = Record::object();
            for (const auto& [id, auc] : trial.aucByOperator) {
                aucs[id.empty() ? "none" : id] = auc;
            }
            trials.push_back({{"parameters", settings(trial.point)},
                              {"status", statusName(trial.status)},
                              {"message", text(trial.message)},
                              {"validation_auc", aucs},
                              {"seconds", trial.seconds}});
        }
    }
    return records.dump(2, ' ', false, Record::error_handler_t::replace) + '\n';
}

} // namespace edgewise
