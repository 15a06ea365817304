// The names of the members listed here are the keys in stored projects: renaming one changes the project format.
#include "experiment/encoding.hpp"

#include "experiment/run_job.hpp"
#include "experiment/view.hpp"
#include "graph/typed_network.hpp"
#include "support/error.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace {

template <typename Item>
struct RawArray {
    static void to_json(nlohmann::json& json, const std::vector<Item>& items) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
        json = nlohmann::json::binary({bytes, bytes + items.size() * sizeof(Item)});
    }

    static void from_json(const nlohmann::json& json, std::vector<Item>& items) {
        const auto& bytes = json.get_binary();
        items.resize(bytes.size() / sizeof(Item));
        std::copy_n(bytes.data(), items.size() * sizeof(Item), reinterpret_cast<std::uint8_t*>(items.data()));
    }
};

/// An id that this version does not know reads as the first.
template <typename Value>
struct ById {
    static void to_json(nlohmann::json& json, Value value) { json = edgewise::nameOf(value).id; }

    static void from_json(const nlohmann::json& json, Value& value) {
        value = {};
        for (const auto& name : edgewise::namesOf<Value>()) {
            value = json == name.id ? name.value : value;
        }
    }
};

} // namespace

namespace nlohmann {

template <>
struct adl_serializer<edgewise::Chart> : ById<edgewise::Chart> {};
template <>
struct adl_serializer<edgewise::Combine> : ById<edgewise::Combine> {};
template <>
struct adl_serializer<edgewise::Scale> : ById<edgewise::Scale> {};
template <>
struct adl_serializer<edgewise::Order> : ById<edgewise::Order> {};

template <>
struct adl_serializer<std::vector<edgewise::Pair>> : RawArray<edgewise::Pair> {};
template <>
struct adl_serializer<std::vector<edgewise::CurvePoint>> : RawArray<edgewise::CurvePoint> {};
template <>
struct adl_serializer<std::vector<edgewise::Link>> : RawArray<edgewise::Link> {};
template <>
struct adl_serializer<std::vector<float>> : RawArray<float> {};
template <>
struct adl_serializer<std::vector<double>> : RawArray<double> {};

template <typename Value>
struct adl_serializer<std::optional<Value>> {
    static void to_json(json& node, const std::optional<Value>& value) { node = value ? json(*value) : json(); }
    static void from_json(const json& node, std::optional<Value>& value) {
        value = node.is_null() ? std::nullopt : std::optional(node.get<Value>());
    }
};

template <typename Value>
struct adl_serializer<std::shared_ptr<const Value>> {
    static void to_json(json& node, const std::shared_ptr<const Value>& value) { node = value ? json(*value) : json(); }
    static void from_json(const json& node, std::shared_ptr<const Value>& value) {
        value = node.is_null() ? nullptr : std::make_shared<const Value>(node.get<Value>());
    }
};

} // namespace nlohmann

namespace edgewise {

void to_json(nlohmann::json& json, const Key& key) {
    json = key.hex();
}

void from_json(const nlohmann::json& json, Key& key) {
    key = Key::fromHex(json.get<std::string>());
}

void to_json(nlohmann::json& json, const Graph& graph) {
    json = {{"nodes", graph.nodeCount()}, {"edges", graph.edges()}};
}

void from_json(const nlohmann::json& json, Graph& graph) {
    graph = Graph(json.at("nodes").get<Node>(), json.at("edges").get<std::vector<Pair>>());
}

NLOHMANN_JSON_SERIALIZE_ENUM(SourceKind, {{SourceKind::File, "file"},
                                          {SourceKind::BuiltIn, "builtin"},
                                          {SourceKind::SplitFolder, "split-dir"},
                                          {SourceKind::Catalogue, "dataset"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::Pending, "pending"},
                                      {Status::Ok, "ok"},
                                      {Status::Failed, "failed"},
                                      {Status::Timeout, "timeout"},
                                      {Status::Skipped, "skipped"}})

#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT
FIELDS(NodeLabels, classes, ofNode)
FIELDS(Network, graph, names, times, labels)
FIELDS(NodeType, name, attributeCount, attributes)
FIELDS(LinkType, name, headType, tailType, links)
FIELDS(TypedGraph, nodeTypes, typeOf, linkTypes)
FIELDS(TypedNetwork, graph, names, labels, labelledTypes, targetType, targetLinkType, metaPaths, testLinks,
       testNonLinks, testNodes, titles)
FIELDS(LabelledPairs, edges, nonEdges)
FIELDS(Split, train, test, rivals, notes)
FIELDS(TimedSplit, split, seconds)
FIELDS(SkippedLines, reason, count, firstLine)
FIELDS(ImportReport, format, lines, skipped, pairs, duplicates, reversals, selfLoops, nodes, edges, components,
       mainNodes, mainEdges, notes)
FIELDS(NetworkSource, kind, location, options, name)
FIELDS(Dataset, source, key, network, report, fixedSplits, typed)
FIELDS(NamedVectors, names, dimension, values)
FIELDS(Embedding, path, name, key, vectors)
FIELDS(Program, command, folder, options, files)
FIELDS(MethodChoice, id, parameters, grid, program)
FIELDS(Experiment, networks, methods, spareMethods, pairFraction, embeddings, splitters, trainFractions, negatives,
       dimensions, operators, classifiers, tune, repeats, seed, raiseFraction, negativeRatio, closedWorld,
       validationFraction, precisionAt, lockFree, timeLimitSeconds, memoryLimitMegabytes, tasks, protocols, modes,
       retrievalNodes)
FIELDS(Axes, network, networkKey, splitter, trainFraction, requestedFraction, negatives, negativeRatio, closedWorld,
       seed, repeat, method, methodTitle, family, parameters, grid, preset, reducedBudget, dimension, lockFree,
       pairOperator, classifier, validationFraction, task, protocol, mode, typeBlind, pairFraction, targets, labelsKey,
       keyWithoutPaths, repeatsTestEdges)
FIELDS(StageSeconds, split, validation, embed, classify, metrics)
FIELDS(SplitCounts, nodes, nodesLost, trainEdges, testEdges, testNonEdges)
FIELDS(Trial, key, point, status, message, aucByOperator, seconds, cpuSeconds)
FIELDS(ClassScore, name, f1, support)
FIELDS(ClassReport, scores, confusion)
FIELDS(Stratum, lowest, edges, auc)
FIELDS(FeatureShare, name, share)
FIELDS(ResultRow, key, axes, status, message, notes, command, log, metrics, chosenOperator, validationAuc, trials,
       chosenParameters, classifierDetails, counts, classes, seconds, cpuSeconds, threads, peakMegabytes, version,
       revision, byDegree, byDistance, retrievalNodes, importance)
FIELDS(Curves, roc, precisionRecall)
FIELDS(Scores, edges, nonEdges)
FIELDS(Result, row, curves, testScores)
FIELDS(Job, splitKey, storedSplitKey, key, embeddingKey, program, precisionAt, tunes, rows, roughSeconds)
FIELDS(Contrast, axis, from, to)
FIELDS(PlotWindow, left, bottom, right, top)
FIELDS(View, name, title, chart, rows, columns, panels, filters, only, values, combine, over, contrast, scale, order,
       orderColumn, zoom, window, reference)
FIELDS(Descriptor, id, title, explanation)
FIELDS(Figure, id, experiment, view, wanted)
FIELDS(ExpectedNetwork, name, nodes, edges, source, figures)
FIELDS(Study, descriptor, experiment, figures, expected)
#undef FIELDS

template <typename Value>
std::string encode(const Value& value) {
    std::string bytes;
    nlohmann::json::to_cbor(nlohmann::json(value), bytes);
    return bytes;
}

template <typename Value>
Value decode(std::string_view bytes) {
    try {
        return nlohmann::json::from_cbor(bytes).get<Value>();
    } catch (const nlohmann::json::exception& error) {
        throw InputError(fmt::format("stored data is damaged ({})", error.what()));
    } catch (const std::invalid_argument& error) {
        throw InputError(fmt::format("stored data is damaged ({})", error.what()));
    }
}

#define ENCODABLE(Value)                                                                                               \
    template std::string encode(const Value&);                                                                         \
    template Value decode(std::string_view);
ENCODABLE(Dataset)
ENCODABLE(Embedding)
ENCODABLE(Experiment)
ENCODABLE(Job)
ENCODABLE(TimedSplit)
ENCODABLE(Result)
ENCODABLE(ResultRow)
ENCODABLE(Curves)
ENCODABLE(Scores)
ENCODABLE(std::vector<View>)
ENCODABLE(std::vector<Study>)
#undef ENCODABLE

} // namespace edgewise
