#include "evalne/setup.hpp"

#include "evalne/ini.hpp"
#include "evalne/ini_setting.hpp"
#include "experiment/options.hpp"
#include "experiment/own_methods.hpp"
#include "external/command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace edgewise {
namespace {

class Translator {
public:
    explicit Translator(const std::filesystem::path& path) : file_(path), folder_(fullPath(path.string())) {
        folder_ = folder_.parent_path();
        if (file_.find("GENERAL", "task") == nullptr) {
            throw InputError(fmt::format("{}: not a configuration of EvalNE 0.4, since it has no TASK under "
                                         "[GENERAL]; section names are in capitals",
                                         path.string()));
        }
    }

    EvalneSetup translate() {
        readTask();
        readNetworks();
        readPreprocessing();
        readSplit();
        readScoring();
        readBaselines();
        readOpenNe();
        readOthers();
        readReport();
        listTheRest();
        std::ranges::stable_partition(setup_.remarks, &SettingRemark::blocks);
        return std::move(setup_);
    }

private:
    using Use = std::function<void(const IniSetting&)>;

    /// `use` is not called for a blank or missing key. Whatever it refuses becomes a remark that blocks.
    void read(const char* section, const char* key, const Use& use) {
        IniSetting setting{.key = key};
        taken_.insert(file_.find(section, key));
        try {
            setting.text = file_.value(section, key).value_or("");
            if (!setting.isBlank()) {
                use(setting);
            }
        } catch (const InputError& error) {
            setup_.remarks.push_back({setting.shown(), error.what(), true});
        }
    }

    /// A key that the task needs. Blank, it leaves Edgewise's default, and says so.
    void readOption(const char* section, const char* key, const char* option,
                    const std::function<std::string(const IniSetting&)>& value = &IniSetting::text) {
        const std::size_t before = setup_.remarks.size();
        bool given = false;
        read(section, key, [&](const IniSetting& setting) {
            given = true;
            setOption(experiment(), option, {value(setting)});
        });
        for (const ExperimentOption& known : experimentOptions()) {
            if (!given && setup_.remarks.size() == before && known.parameter.id == option) {
                const Values usual = known.get(experiment());
                remark({.key = key}, fmt::format("not given, so {} is {}", option,
                                                 usual.empty() ? "each method's own" : joined(usual, ", ")));
            }
        }
    }

    /// One item per line. EvalNE reads a list that begins below its key as empty.
    void readLines(const char* section, const char* key, const std::function<void(const Values&)>& use) {
        read(section, key, [&](const IniSetting& setting) {
            if (setting.lines().front().empty()) {
                remark(setting, "read as empty, as EvalNE does, since it does not begin on the key's own line");
            } else {
                use(setting.lines());
            }
        });
    }

    /// One word for each of `count` networks or methods. EvalNE does not look at any beyond those.
    void readEach(const char* section, const char* key, std::size_t count,
                  const std::function<void(std::size_t, const std::string&)>& use) {
        read(section, key, [&](const IniSetting& setting) {
            const Values words = setting.words();
            if (words.size() < count) {
                throw InputError(fmt::format("has {} where {} are needed", counted(words.size(), "value"), count));
            }
            for (std::size_t i = 0; i < count; ++i) {
                use(i, words[i]);
            }
        });
    }

    void remark(const IniSetting& setting, std::string text) {
        setup_.remarks.push_back({setting.shown(), std::move(text)});
    }

    Experiment& experiment() { return setup_.experiment; }
    [[nodiscard]] bool is(std::string_view task) const { return setup_.experiment.tasks.front() == task; }

    void readTask() {
        readOption("GENERAL", "task", "task", [](const IniSetting& task) {
            if (task.text == "sp") {
                throw InputError("sign prediction is not supported");
            }
            return translated(task.text,
                              {{"lp", "link-prediction"}, {"nr", "reconstruction"}, {"nc", "node-classification"}});
        });
        if (is(linkPredictionTask)) {
            readOption("GENERAL", "lp_num_edge_splits", "repeats");
        } else if (is(reconstructionTask)) {
            experiment().repeats = 1;
            readOption("GENERAL", "nr_edge_samp_frac", "pair-fraction", [](const IniSetting& share) {
                const auto number = parseReal(share.text);
                return number > 1 ? shortest(*number / 100) : share.text;
            });
        } else {
            readOption("GENERAL", "nc_num_node_splits", "repeats");
            read("GENERAL", "nc_node_fracs", [&](const IniSetting& fractions) {
                remark(fractions, "not supported: four fifths of each class train a linear SVM");
            });
        }
        readOption("GENERAL", "embed_dim", "dimension");
        readOption("GENERAL", "seed", "seed");
        read("GENERAL", "timeout", [&](const IniSetting& limit) {
            setOption(experiment(), "time-limit", {limit.text});
            remark(limit, "holds for each job, so each grid point has that long");
        });
        read("GENERAL", "verbose", [&](const IniSetting& verbose) {
            if (verbose.flag()) {
                remark(verbose, "a command's output is not shown as it runs, but kept with its result");
            }
        });
    }

    void readNetworks() {
        auto& networks = experiment().networks;
        readLines("NETWORKS", "inpaths", [&](const Values& paths) {
            std::error_code ignored;
            if (std::filesystem::path(paths.front()).is_relative() && std::filesystem::exists(paths.front(), ignored)) {
                folder_ = std::filesystem::current_path();
            }
            for (const std::string& path : pieces(joined(paths, "\n"), "\n")) {
                networks.push_back({.location = fullPath(path, folder_)});
            }
        });
        read("NETWORKS", "names", [&](const IniSetting& names) {
            if (names.words().size() != networks.size()) {
                throw InputError(fmt::format("has {}, but INPATHS has {}", counted(names.words().size(), "name"),
                                             counted(networks.size(), "path")));
            }
            for (std::size_t i = 0; i < networks.size(); ++i) {
                networks[i].name = names.words()[i];
            }
        });
        read("NETWORKS", "directed", [](const IniSetting& directed) {
            if (directed.flag()) {
                throw InputError("directed networks are not supported; with False, the directions are dropped");
            }
        });
        readEach("NETWORKS", "separators", networks.size(), [&](std::size_t i, const std::string& word) {
            networks[i].options["separator"] = unquoted(word) == "|" ? "bar" : separatorNamed(word);
        });
        readEach("NETWORKS", "comments", networks.size(), [&](std::size_t i, const std::string& word) {
            if (unquoted(word) != "#" && unquoted(word) != "%") {
                remark({"comments", word},
                       fmt::format("not supported: in {}, only # and % begin a comment",
                                   std::filesystem::path(networks[i].location).filename().string()));
            }
        });
        if (is(nodeClassificationTask)) {
            readLines("NETWORKS", "labelpaths", [&](const Values& paths) {
                if (paths.size() != networks.size()) {
                    throw InputError("needs one line for each network");
                }
                for (std::size_t i = 0; i < paths.size(); ++i) {
                    networks[i].options["labels"] = fullPath(paths[i], folder_);
                }
            });
        }
    }

    void readPreprocessing() {
        const auto unless = [&](const char* key, bool supported, const char* text) {
            read("PREPROCESSING", key, [&](const IniSetting& setting) {
                if (setting.flag() != supported) {
                    remark(setting, text);
                }
            });
        };
        unless("relabel", true, "not supported: commands are always given nodes numbered from 0");
        unless("del_selfloops", true, "not supported: self-loops are always removed");
        unless("save_prep_nw", false, "no file is written; a project keeps each network as it was evaluated");
    }

    void readSplit() {
        if (!is(linkPredictionTask)) {
            return;
        }
        readOption("EDGESPLIT", "traintest_frac", "train-fraction");
        readOption("EDGESPLIT", "trainvalid_frac", "validation-fraction");
        readOption("EDGESPLIT", "fe_ratio", "negative-ratio");
        readOption("EDGESPLIT", "owa", "world", [](const IniSetting& open) { return open.flag() ? "open" : "closed"; });
        readOption("EDGESPLIT", "split_alg", "splitter", [&](const IniSetting& name) {
            if (name.text == "naive") {
                remark(name, "not supported: spanning-tree stands in, which also keeps the graph connected");
            }
            return translated(name.text, {{"spanning_tree", "spanning-tree"},
                                          {"naive", "spanning-tree"},
                                          {"fast", "depth-first"},
                                          {"random", "random"},
                                          {"timestamp", "timestamp"}});
        });
        for (NetworkSource& network : experiment().networks) {
            if (experiment().splitters.front() == "timestamp") {
                network.options["time-column"] = "3";
            }
        }
        experiment().raiseFraction = true; // as EvalNE does, but with a note
    }

    void readScoring() {
        if (is(nodeClassificationTask)) {
            return;
        }
        readOption("GENERAL", "edge_embedding_methods", "operator", [&](const IniSetting& operators) {
            Experiment checked;
            setOption(checked, "operator", operators.words());
            const std::size_t count = checked.operators.size();
            if (count > 1 && count + 1 < descriptors(ComponentKind::Operator).size()) {
                remark(operators, "a choice among some operators is not supported: the best of all four is taken");
            }
            return count == 1 ? checked.operators.front() : std::string(bestOperator);
        });
        readOption("GENERAL", "lp_model", "classifier", [&](const IniSetting& model) {
            if (model.text == "SVM") {
                remark(model, "the linear SVM has C = 1, which is not tuned");
            }
            return translated(model.text, {{"LogisticRegression", "lr"},
                                           {"LogisticRegressionCV", "lr-cv"},
                                           {"DecisionTreeClassifier", "decision-tree"},
                                           {"SVM", "linear-svm"}});
        });
    }

    void readBaselines() {
        static const Settings ids{{"random_prediction", "random"},
                                  {"common_neighbours", "common-neighbours"},
                                  {"jaccard_coefficient", "jaccard"},
                                  {"adamic_adar_index", "adamic-adar"},
                                  {"preferential_attachment", "preferential-attachment"},
                                  {"resource_allocation_index", "resource-allocation"},
                                  {"cosine_similarity", "cosine"},
                                  {"lhn_index", "leicht-holme-newman"},
                                  {"topological_overlap", "topological-overlap"},
                                  {"katz", "katz"},
                                  {"all_baselines", "ne-heuristics"}};
        if (is(nodeClassificationTask)) {
            return;
        }
        readLines("BASELINES", "lp_baselines", [&](const Values& lines) {
            for (const std::string& line : pieces(joined(lines, "\n"), "\n")) {
                const Values words = pieces(line, " \t");
                MethodChoice method;
                method.id = translated(words.size() == 2 && words[0] == "katz" ? words[0] : line, ids);
                if (words.size() == 2) {
                    method.parameters["beta"] = Parameters(descriptorOf(method), {{"beta", words[1]}}).text("beta");
                }
                experiment().methods.push_back(withoutBenchmarkGrid(std::move(method)));
            }
        });
    }

    /// The methods of a section, with their commands as written.
    std::vector<MethodChoice> readCommands(const char* section, const char* namesKey, const char* commandsKey) {
        Values names;
        Values commands;
        read(section, namesKey, [&](const IniSetting& setting) { names = setting.words(); });
        readLines(section, commandsKey, [&](const Values& lines) { commands = pieces(joined(lines, "\n"), "\n"); });
        if (names.size() != commands.size()) {
            setup_.remarks.push_back({upperCased(namesKey),
                                      fmt::format("has {}, but {} has {}", counted(names.size(), "name"),
                                                  upperCased(commandsKey), counted(commands.size(), "command")),
                                      !names.empty() && !commands.empty()});
            setup_.remarks.back().text += setup_.remarks.back().blocks ? "" : ", so none runs";
            return {};
        }
        std::vector<MethodChoice> methods(names.size());
        for (std::size_t i = 0; i < names.size(); ++i) {
            methods[i].id = names[i];
            methods[i].program = Program{.command = commands[i], .folder = folder_.string()};
        }
        return methods;
    }

    std::string freeName(std::string name) {
        std::ranges::replace_if(name, [](char c) { return c == ',' || c == ':' || c == '.' || c == '='; }, '-');
        name = printable(name) + (objectionToName(name).empty() ? "" : "-program");
        std::string candidate = name;
        const auto isIt = [&](const MethodChoice& method) { return sameId(method.id, candidate); };
        for (int number = 2; std::ranges::any_of(experiment().methods, isIt); ++number) {
            candidate = fmt::format("{}-{}", name, number);
        }
        return candidate;
    }

    /// `types` has each method's EMBTYPE.
    void addCommands(std::vector<MethodChoice> methods, const Values& types, const char* section, const char* gridKey) {
        Values grids;
        if (!methods.empty()) {
            readLines(section, gridKey, [&](const Values& lines) { grids = lines; });
        }
        if (grids.size() > methods.size()) {
            remark({.key = gridKey}, "has more lines than there are commands; the rest are not used");
        }
        if (!grids.empty() && is(nodeClassificationTask)) {
            remark({.key = gridKey}, "tuning is not supported for this task: the first value of each flag is used");
        }
        for (std::size_t i = 0; i < methods.size(); ++i) {
            MethodChoice& method = methods[i];
            const std::string name = method.id;
            try {
                method.id = freeName(name);
                method.program->options["output"] =
                    translated(types[i], {{"ne", "node-vectors"}, {"ee", "pair-features"}, {"e2e", "pair-scores"}});
                method.program->command = withNamedPlaceholders(method.program->command, types[i]);
                addGridLine(method, i < grids.size() && grids[i] != "None" ? grids[i] : "");
                checkOwnMethod(method);
                if (auto offer = builtInFor(method)) {
                    setup_.offers.push_back(std::move(*offer));
                }
                experiment().tune = {experiment().tune.front() ||
                                     (!method.grid.empty() && !is(nodeClassificationTask))};
                experiment().methods.push_back(std::move(method));
            } catch (const InputError& error) {
                setup_.remarks.push_back({"The method " + printable(name), error.what(), true});
            }
        }
    }

    void readOpenNe() {
        std::vector<MethodChoice> methods = readCommands("OPENNE METHODS", "names_opne", "methods_opne");
        for (MethodChoice& method : methods) {
            method.program->command += " --graph-format edgelist --input {} --output {} --representation-size {}";
            method.program->options["both-directions"] = "true";
        }
        addCommands(methods, Values(methods.size(), "ne"), "OPENNE METHODS", "tune_params_opne");
    }

    void readOthers() {
        const char* section = "OTHER METHODS";
        std::vector<MethodChoice> methods = readCommands(section, "names_other", "methods_other");
        if (methods.empty()) {
            return;
        }
        Values types(methods.size(), "none given");
        readEach(section, "embtype_other", methods.size(), [&](std::size_t i, const std::string& type) {
            types[i] = type;
            if (type != "ne") {
                methods[i].program->options["pair-separator"] = "comma";
            }
        });
        const auto option = [&](const char* key, const char* id, std::string (*value)(const std::string&)) {
            readEach(section, key, methods.size(),
                     [&](std::size_t i, const std::string& word) { methods[i].program->options[id] = value(word); });
        };
        const auto truth = [](const std::string& word) {
            return std::string(IniSetting::truth(word) ? "true" : "false");
        };
        option("write_weights_other", "weight-column", truth);
        option("write_dir_other", "both-directions", truth);
        option("input_delim_other", "separator", separatorNamed);
        // These are recognised in the output, and so is one score to a line.
        readEach(section, "output_delim_other", methods.size(),
                 [](std::size_t, const std::string& word) { separatorNamed(unquoted(word) == "\\n" ? "," : word); });
        addCommands(methods, types, section, "tune_params_other");
    }

    void readReport() {
        read("REPORT", "maximize", [&](const IniSetting& metric) {
            if (metric.text != "auroc" && !is(nodeClassificationTask)) {
                remark(metric, "not supported: operators and parameters are chosen by AUC");
            }
        });
        read("REPORT", "scores", [&](const IniSetting& metric) {
            if (metric.text == "all" || metric.text == "f1_weighted") {
                remark(metric, metric.text == "all" ? "every metric is measured; a table shows one, and CSV all"
                                                    : "not supported: macro-F1 and micro-F1 are measured");
                return;
            }
            setup_.metric = translated(metric.text, {{"auroc", "auc"},
                                                     {"f_score", "f1"},
                                                     {"precision", "precision"},
                                                     {"recall", "recall"},
                                                     {"accuracy", "accuracy"},
                                                     {"fallout", "fallout"},
                                                     {"miss", "miss"},
                                                     {"f1_micro", "micro_f1"},
                                                     {"f1_macro", "macro_f1"}});
        });
        if (is(nodeClassificationTask)) {
            return;
        }
        read("REPORT", "curves", [&](const IniSetting& curves) {
            remark(curves, "no PDFs are written; a project keeps the curves, and the window draws and exports them");
        });
        read("REPORT", "precatk_vals",
             [&](const IniSetting& values) { setOption(experiment(), "precision-at", values.words()); });
    }

    void listTheRest() {
        static const std::set<std::string> evalnesOwn{"lp_num_edge_splits",
                                                      "nc_num_node_splits",
                                                      "nc_node_fracs",
                                                      "nr_edge_samp_frac",
                                                      "edge_embedding_methods",
                                                      "lp_model",
                                                      "labelpaths",
                                                      "write_stats",
                                                      "delimiter",
                                                      "traintest_frac",
                                                      "trainvalid_frac",
                                                      "split_alg",
                                                      "owa",
                                                      "fe_ratio",
                                                      "lp_baselines",
                                                      "neighbourhood",
                                                      "tune_params_opne",
                                                      "embtype_other",
                                                      "write_weights_other",
                                                      "write_dir_other",
                                                      "tune_params_other",
                                                      "input_delim_other",
                                                      "output_delim_other",
                                                      "curves",
                                                      "precatk_vals"};
        Values idle;
        for (const IniEntry& entry : file_.entries()) {
            const IniSetting setting{entry.key, entry.value};
            const auto refers = [&](const IniEntry& other) {
                return lowerCased(other.value).find("%(" + entry.key + ")s") != std::string::npos;
            };
            if (taken_.contains(&entry) || setting.isBlank() || std::ranges::any_of(file_.entries(), refers)) {
                continue;
            }
            if (evalnesOwn.contains(entry.key) && entry.section == upperCased(entry.section)) {
                idle.push_back(upperCased(entry.key));
            } else {
                remark(setting, fmt::format("not a setting of [{}], so it is not used", printable(entry.section)));
            }
        }
        if (!idle.empty()) {
            setup_.remarks.push_back({joined(idle, ", "), "not used with this task and these settings"});
        }
    }

    IniFile file_;
    std::filesystem::path folder_;
    EvalneSetup setup_;
    std::set<const IniEntry*> taken_;
};

} // namespace

bool isEvalneFile(const std::filesystem::path& path) {
    return lowerCased(path.extension().string()) == ".ini";
}

EvalneSetup readEvalne(const std::filesystem::path& path) {
    return Translator(path).translate();
}

void acceptOffer(Experiment& experiment, const BuiltInOffer& offer) {
    std::ranges::replace_if(
        experiment.methods, [&](const MethodChoice& method) { return method.id == offer.replaces; }, offer.method);
}

std::string describe(const BuiltInOffer& offer) {
    Values parts;
    for (const auto& [id, value] : offer.method.parameters) {
        parts.push_back(fmt::format("{} = {}", id, value));
    }
    for (const auto& [id, values] : offer.method.grid) {
        if (!values.empty()) {
            parts.push_back(fmt::format("{} tuned over {}", id, values));
        }
    }
    return (parts.empty() ? "At its defaults."
                          : fmt::format("With {}; the rest at its defaults.", joined(parts, "; "))) +
           (offer.dropped.empty() ? "" : fmt::format(" Not carried over: {}.", printable(joined(offer.dropped, " "))));
}

} // namespace edgewise
