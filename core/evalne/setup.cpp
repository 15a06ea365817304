#include "evalne/setup.hpp"

#include "evalne/method_sections.hpp"
#include "experiment/catalogue.hpp"
#include "experiment/inputs.hpp"
#include "experiment/result.hpp"

#include <fstream>

namespace edgewise {
namespace {

void readTask(Translation& ini) {
    ini.readOption("GENERAL", "task", "task", [](const IniSetting& task) {
        if (task.text == "sp") {
            throw InputError("sign prediction is not supported");
        }
        return translated(task.text,
                          {{"lp", "link-prediction"}, {"nr", "reconstruction"}, {"nc", "node-classification"}});
    });
    if (ini.is(linkPredictionTask)) {
        ini.readOption("GENERAL", "lp_num_edge_splits", "repeats");
    } else if (ini.is(reconstructionTask)) {
        ini.experiment().repeats = 1;
        ini.readOption("GENERAL", "nr_edge_samp_frac", "pair-fraction", [](const IniSetting& share) {
            const auto number = parseReal(share.text);
            return number > 1 ? shortest(*number / 100) : share.text;
        });
    } else {
        ini.readOption("GENERAL", "nc_num_node_splits", "repeats");
        ini.read("GENERAL", "nc_node_fracs", [&](const IniSetting& fractions) {
            ini.remark(fractions, "not supported: four fifths of each class train a linear SVM");
        });
    }
    ini.readOption("GENERAL", "embed_dim", "dimension");
    ini.readOption("GENERAL", "seed", "seed");
    ini.read("GENERAL", "timeout", [&](const IniSetting& limit) {
        setOption(ini.experiment(), "time-limit", {limit.text});
        ini.remark(limit, "holds for each job, so each grid point has that long");
    });
    ini.read("GENERAL", "verbose", [&](const IniSetting& verbose) {
        if (verbose.flag()) {
            ini.remark(verbose, "a command's output is not shown as it runs, but kept with its result");
        }
    });
}

void readNetworks(Translation& ini) {
    auto& networks = ini.experiment().networks;
    ini.readLines("NETWORKS", "inpaths", [&](const Values& paths) {
        std::error_code ignored;
        if (std::filesystem::path(paths.front()).is_relative() && std::filesystem::exists(paths.front(), ignored)) {
            ini.folder = std::filesystem::current_path();
        }
        for (const std::string& path : pieces(joined(paths, "\n"), "\n")) {
            networks.push_back({.location = fullPath(path, ini.folder)});
        }
    });
    ini.read("NETWORKS", "names", [&](const IniSetting& names) {
        if (names.words().size() != networks.size()) {
            throw InputError(fmt::format("has {}, but INPATHS has {}", counted(names.words().size(), "name"),
                                         counted(networks.size(), "path")));
        }
        for (std::size_t i = 0; i < networks.size(); ++i) {
            networks[i].name = names.words()[i];
        }
    });
    ini.read("NETWORKS", "directed", [](const IniSetting& directed) {
        if (directed.flag()) {
            throw InputError("directed networks are not supported; with False, the directions are dropped");
        }
    });
    ini.readEach("NETWORKS", "separators", networks.size(), [&](std::size_t i, const std::string& word) {
        networks[i].options["separator"] = unquoted(word) == "|" ? "bar" : separatorNamed(word);
    });
    ini.readEach("NETWORKS", "comments", networks.size(), [&](std::size_t i, const std::string& word) {
        if (unquoted(word) != "#" && unquoted(word) != "%") {
            ini.remark({"comments", word},
                       fmt::format("not supported: in {}, only # and % begin a comment",
                                   std::filesystem::path(networks[i].location).filename().string()));
        }
    });
    if (ini.is(nodeClassificationTask)) {
        ini.readLines("NETWORKS", "labelpaths", [&](const Values& paths) {
            if (paths.size() != networks.size()) {
                throw InputError("needs one line for each network");
            }
            for (std::size_t i = 0; i < paths.size(); ++i) {
                networks[i].options["labels"] = fullPath(paths[i], ini.folder);
            }
        });
    }
}

void readPreprocessing(Translation& ini) {
    const auto unless = [&](const char* key, bool supported, const char* text) {
        ini.read("PREPROCESSING", key, [&](const IniSetting& setting) {
            if (setting.flag() != supported) {
                ini.remark(setting, text);
            }
        });
    };
    unless("relabel", true, "not supported: commands are always given nodes numbered from 0");
    unless("del_selfloops", true, "not supported: self-loops are always removed");
    unless("save_prep_nw", false, "no file is written; a project keeps each network as it was evaluated");
}

void readSplit(Translation& ini) {
    if (!ini.is(linkPredictionTask)) {
        return;
    }
    ini.readOption("EDGESPLIT", "traintest_frac", "train-fraction");
    ini.readOption("EDGESPLIT", "trainvalid_frac", "validation-fraction");
    ini.readOption("EDGESPLIT", "fe_ratio", "negative-ratio");
    ini.readOption("EDGESPLIT", "owa", "world", [](const IniSetting& open) { return open.flag() ? "open" : "closed"; });
    ini.readOption("EDGESPLIT", "split_alg", "splitter", [&](const IniSetting& name) {
        if (name.text == "naive") {
            ini.remark(name, "not supported: spanning-tree stands in, which also keeps the graph connected");
        }
        return translated(name.text, {{"spanning_tree", "spanning-tree"},
                                      {"naive", "spanning-tree"},
                                      {"fast", "depth-first"},
                                      {"random", "random"},
                                      {"timestamp", "timestamp"}});
    });
    for (NetworkSource& network : ini.experiment().networks) {
        if (ini.experiment().splitters.front() == "timestamp") {
            network.options["time-column"] = "3";
        }
    }
    ini.experiment().raiseFraction = true; // as EvalNE does, but with a note
}

void readScoring(Translation& ini) {
    if (ini.is(nodeClassificationTask)) {
        return;
    }
    ini.readOption("GENERAL", "edge_embedding_methods", "operator", [&](const IniSetting& operators) {
        Experiment checked;
        setOption(checked, "operator", operators.words());
        const std::size_t count = checked.operators.size();
        if (count > 1 && count + 1 < descriptors(ComponentKind::Operator).size()) {
            ini.remark(operators, "a choice among some operators is not supported: the best of all four is taken");
        }
        return count == 1 ? checked.operators.front() : std::string(bestOperator);
    });
    ini.readOption("GENERAL", "lp_model", "classifier", [&](const IniSetting& model) {
        if (model.text == "SVM") {
            ini.remark(model, "the linear SVM has C = 1, which is not tuned");
        }
        return translated(model.text, {{"LogisticRegression", "lr"},
                                       {"LogisticRegressionCV", "lr-cv"},
                                       {"DecisionTreeClassifier", "decision-tree"},
                                       {"SVM", "linear-svm"}});
    });
}

void readReport(Translation& ini) {
    ini.read("REPORT", "maximize", [&](const IniSetting& metric) {
        if (metric.text != "auroc" && !ini.is(nodeClassificationTask)) {
            ini.remark(metric, "not supported: operators and parameters are chosen by AUC");
        }
    });
    ini.read("REPORT", "scores", [&](const IniSetting& metric) {
        if (metric.text == "all" || metric.text == "f1_weighted") {
            ini.remark(metric, metric.text == "all" ? "every metric is measured; a table shows one, and CSV all"
                                                    : "not supported: macro-F1 and micro-F1 are measured");
            return;
        }
        ini.setup.metric = translated(metric.text, {{"auroc", "auc"},
                                                    {"f_score", "f1"},
                                                    {"precision", "precision"},
                                                    {"recall", "recall"},
                                                    {"accuracy", "accuracy"},
                                                    {"fallout", "fallout"},
                                                    {"miss", "miss"},
                                                    {"f1_micro", "micro_f1"},
                                                    {"f1_macro", "macro_f1"}});
    });
    if (ini.is(nodeClassificationTask)) {
        return;
    }
    ini.read("REPORT", "curves", [&](const IniSetting& curves) {
        ini.remark(curves, "no PDFs are written; a project keeps the curves, and the window draws and exports them");
    });
    ini.read("REPORT", "precatk_vals",
             [&](const IniSetting& values) { setOption(ini.experiment(), "precision-at", values.words()); });
}

} // namespace

bool isEvalneFile(const std::filesystem::path& path) {
    const std::string ending = lowerCased(path.extension().string());
    if (std::error_code ignored; ending == ".ini" || !std::filesystem::is_regular_file(path, ignored)) {
        return ending == ".ini";
    }
    std::string start(1 << 16, '\n');
    std::ifstream(path).read(start.data(), std::ssize(start));
    const Values lines = pieces(start, "\r\n");
    return std::ranges::count(lines, "[GENERAL]") > 0 && std::ranges::count(lines, "[NETWORKS]") > 0;
}

EvalneSetup readEvalne(const std::filesystem::path& path) {
    Translation ini(path);
    readTask(ini);
    readNetworks(ini);
    readPreprocessing(ini);
    readSplit(ini);
    readScoring(ini);
    readMethodSections(ini);
    readReport(ini);
    ini.listTheRest();
    std::ranges::stable_partition(ini.setup.remarks, &SettingRemark::blocks);
    return std::move(ini.setup);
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
           (offer.dropped.empty() ? "" : fmt::format(" Not carried over: {}.", printable(joined(offer.dropped, " ")))) +
           (offer.sameAs.empty()
                ? ""
                : fmt::format(" This is what stands in for {} too, so the two would be one method with one row.",
                              offer.sameAs));
}

} // namespace edgewise
