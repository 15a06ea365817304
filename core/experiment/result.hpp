// One row of the result table: where it lies on every axis, and what came of it.
#pragma once

#include "metrics/class_report.hpp"
#include "metrics/measures.hpp"
#include "support/key.hpp"

#include <optional>

namespace edgewise {

/// The splitter of a row whose split came from a folder.
inline constexpr std::string_view givenSplitter = "given";

/// The ids of the tasks. The last two are the typed tasks.
inline constexpr std::string_view linkPredictionTask = "link-prediction";
inline constexpr std::string_view reconstructionTask = "reconstruction";
inline constexpr std::string_view nodeClassificationTask = "node-classification";
inline constexpr std::string_view typedLinkTask = "typed-link-prediction";

struct Axes {
    std::string network;
    Key networkKey;
    /// Empty for a typed task, whose protocol takes the place of the settings from here to the world.
    std::string splitter;
    double trainFraction = 0;
    /// Set if the network is too sparse for this fraction, so that the lowest that works stands in for it.
    std::optional<double> requestedFraction;
    std::string negatives;
    double negativeRatio = 1;
    bool closedWorld = false;
    std::uint64_t seed = 0;
    int repeat = 0;

    /// The id, or the name of a file of vectors.
    std::string method;
    std::string methodTitle;
    std::string family;
    /// All of the method's parameters but the dimension and those that are tuned.
    Settings parameters;
    /// The values tried for each tuned parameter, separated by commas. Empty if the method is not tuned.
    Settings grid;
    /// What the parameters amount to: the id of one of the method's presets, and fewer epochs or the like than usual.
    std::string preset;
    bool reducedBudget = false;
    std::optional<int> dimension;
    bool lockFree = false;
    /// As requested. These two are empty where they do not apply.
    std::string pairOperator;
    std::string classifier;
    /// Set when the operator or parameters are chosen on a validation split.
    std::optional<double> validationFraction;

    std::string task{linkPredictionTask};
    /// These two are set for the typed tasks. The mode is the one that the method ran in.
    std::string protocol;
    std::string mode;
    /// The network has types, and the method did not see them.
    bool typeBlind = false;
    /// Of reconstruction, which has no splitter and no negatives. As requested.
    double pairFraction = 0;

    /// What was chosen to be predicted, by the id of its import option: `target-link`, `label-type`, `meta-paths`,
    /// `labels` and `label-column`. It names the versions of a network, and no key depends on it.
    Settings targets;
    /// Of node classification on an untyped network, whose own key leaves its labels out.
    std::optional<Key> labelsKey;
    /// Set if meta-paths were chosen. Splits are drawn from it, so that all choices are tested alike.
    std::optional<Key> keyWithoutPaths;
    /// Of a split folder whose repeats hide much the same edges.
    bool repeatsTestEdges = false;

    [[nodiscard]] bool hasTypedTask() const { return task != linkPredictionTask && task != reconstructionTask; }

    bool operator==(const Axes&) const = default;
};

/// A row is Pending from planning until its job ends, and is never stored so.
enum class Status { Pending, Ok, Failed, Timeout, Skipped };

/// "pending", "ok", "failed", "timeout", "skipped".
std::string_view statusName(Status status);

/// Wall-clock seconds. A stage that several rows share is charged in full to each.
struct StageSeconds {
    double split = 0;
    /// Choosing the operator and parameters: the validation split, its embeddings and their classifiers.
    double validation = 0;
    /// The embedding, or the method's scores or features of all pairs.
    double embed = 0;
    /// Pair features from vectors, fitting the classifier, and scoring.
    double classify = 0;
    double metrics = 0;

    /// All but the split, which every method shares.
    [[nodiscard]] double total() const { return validation + embed + classify + metrics; }

    bool operator==(const StageSeconds&) const = default;
};

struct SplitCounts {
    std::size_t nodes = 0;
    std::size_t nodesLost = 0;
    std::size_t trainEdges = 0;
    std::size_t testEdges = 0;
    std::size_t testNonEdges = 0;

    bool operator==(const SplitCounts&) const = default;
};

/// One grid point, scored on the validation split.
struct Trial {
    Key key;
    /// The tuned parameters only.
    Settings point;
    Status status = Status::Pending;
    std::string message;
    /// A method that needs no operator has one entry, with an empty id.
    Metrics aucByOperator;
    double seconds = 0;
    double cpuSeconds = 0;

    bool operator==(const Trial&) const = default;
};

/// How much of a method's decisions one of its features accounts for.
struct FeatureShare {
    std::string name;
    double share = 0;

    bool operator==(const FeatureShare&) const = default;
};

struct ResultRow {
    Key key;
    Axes axes;
    Status status = Status::Pending;
    /// Why the status is not Ok.
    std::string message;
    /// Adjustments and doubts, as whole sentences.
    std::vector<std::string> notes;
    /// Of a user's own method: its command, and what it printed.
    std::string command;
    std::string log;

    Metrics metrics;
    std::string chosenOperator;
    /// By operator id, when the operator was chosen on validation.
    Metrics validationAuc;
    /// Of a tuned method: every grid point, and the one that won.
    std::vector<Trial> trials;
    Settings chosenParameters;
    Settings classifierDetails;
    SplitCounts counts;
    /// Of node classification.
    ClassReport classes;
    /// The AUC by the lesser training degree of a test edge's ends, and by their distance in the training graph.
    std::vector<Stratum> byDegree;
    std::vector<Stratum> byDistance;
    /// The most nodes that per-node retrieval was asked to cover.
    int retrievalNodes = 0;
    /// Of a method that reports which features mattered.
    std::vector<FeatureShare> importance;

    StageSeconds seconds;
    /// Of the same stages as seconds.total().
    double cpuSeconds = 0;
    int threads = 0;
    /// Of the worker process, up to the end of this row.
    double peakMegabytes = 0;

    /// Provenance: the program's version, and the sum of the revisions of the components used.
    std::string version;
    int revision = 0;

    bool operator==(const ResultRow&) const = default;
};

struct Curves {
    Curve roc;
    Curve precisionRecall;

    bool operator==(const Curves&) const = default;
};

/// A row with the parts that are too large to keep in memory for a whole table.
struct Result {
    ResultRow row;
    Curves curves;
    /// In the order of the split's test pairs; the first storedScoresPerClass of each list.
    Scores testScores;

    bool operator==(const Result&) const = default;
};

inline constexpr std::size_t storedScoresPerClass = 20'000;

} // namespace edgewise
