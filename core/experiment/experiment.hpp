// An experiment is a set of axes. Every combination of their values gives one row of results.
#pragma once

#include "external/program.hpp"
#include "support/descriptor.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace edgewise {

enum class SourceKind { File, BuiltIn, SplitFolder, Catalogue };

struct NetworkSource {
    SourceKind kind = SourceKind::File;
    /// A path, or the id of a built-in network or of one in the catalogue of data sets.
    std::string location;
    /// The import options of a file, or the parameters of a built-in network.
    Settings options;
    /// The name in results. Empty: taken from the location.
    std::string name;

    bool operator==(const NetworkSource&) const = default;
};

struct MethodChoice {
    std::string id;
    /// Only those that differ from the defaults need be given. One method may be chosen twice with different ones.
    Settings parameters;
    /// For tuning: values separated by commas, in place of the benchmark's. An empty text leaves a parameter untuned,
    /// and so does giving it among `parameters` but not here.
    Settings grid;
    /// Set for a method of the user's own, whose id is then any name that no built-in one has.
    std::optional<Program> program;

    bool operator==(const MethodChoice&) const = default;
};

struct Experiment {
    std::vector<NetworkSource> networks;
    std::vector<MethodChoice> methods;
    /// The user's own methods that are registered but not chosen. A project keeps them; TOML does not.
    std::vector<MethodChoice> spareMethods;
    /// Files of ready-made node vectors, each evaluated as a method.
    std::vector<std::string> embeddings;

    std::vector<std::string> tasks{"link-prediction"};
    /// These two apply to node classification and typed link prediction, which fix their own split, operator and
    /// classifier.
    std::vector<std::string> protocols{"leak-free"};
    std::vector<std::string> modes{"unsupervised"};

    std::vector<std::string> splitters{"spanning-tree"};
    std::vector<double> trainFractions{0.8};
    std::vector<std::string> negatives{"uniform"};
    /// Empty: each method's own. A method's own `dimension` setting takes precedence.
    std::vector<int> dimensions;
    std::vector<std::string> operators{"best"};
    std::vector<std::string> classifiers{"lr-cv"};
    /// Whether each method's grid is searched; both, to see what that gains.
    std::vector<bool> tune{false};
    int repeats = 3;
    std::uint64_t seed = 42;

    /// A network too sparse for a train fraction gets the lowest that works, and is not refused.
    bool raiseFraction = false;
    /// The share of all pairs that reconstruction ranks. 0: all, or a sample of them if they are many.
    double pairFraction = 0;
    /// Non-edges per edge.
    double negativeRatio = 1;
    /// Closed world: a training non-edge is never a test edge.
    bool closedWorld = false;
    /// The share of the training edges that stays for training while an operator is chosen.
    double validationFraction = 0.9;
    std::vector<int> precisionAt{10, 100, 1000};
    /// How many nodes have all their non-neighbours ranked, for per-node retrieval.
    int retrievalNodes = 0;
    bool lockFree = false;

    /// Per job. 0: no time limit, and a memory limit taken from the free memory.
    double timeLimitSeconds = 0;
    double memoryLimitMegabytes = 0;

    bool operator==(const Experiment&) const = default;
};

} // namespace edgewise
