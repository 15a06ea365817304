#include "evalne/translation.hpp"

#include "experiment/inputs.hpp"

namespace edgewise {

Translation::Translation(const std::filesystem::path& path)
    : folder(std::filesystem::path(fullPath(path.string())).parent_path()), file_(path) {
    if (file_.find("GENERAL", "task") == nullptr) {
        throw InputError(fmt::format("{}: not a configuration of EvalNE 0.4, since it has no TASK under "
                                     "[GENERAL]; section names are in capitals",
                                     path.string()));
    }
}

void Translation::read(const char* section, const char* key, const Use& use) {
    IniSetting setting{.key = key};
    taken_.insert(file_.find(section, key));
    try {
        setting.text = file_.value(section, key).value_or("");
        if (!setting.isBlank()) {
            use(setting);
        }
    } catch (const InputError& error) {
        setup.remarks.push_back({setting.shown(), error.what(), true});
    }
}

void Translation::readOption(const char* section, const char* key, const char* option,
                             const std::function<std::string(const IniSetting&)>& value) {
    const std::size_t before = setup.remarks.size();
    bool given = false;
    read(section, key, [&](const IniSetting& setting) {
        given = true;
        setOption(experiment(), option, {value(setting)});
    });
    for (const ExperimentOption& known : experimentOptions()) {
        if (!given && setup.remarks.size() == before && known.parameter.id == option) {
            const Values usual = known.get(experiment());
            remark({.key = key}, fmt::format("not given, so {} is {}", option,
                                             usual.empty() ? "each method's own" : joined(usual, ", ")));
        }
    }
}

void Translation::readLines(const char* section, const char* key, const std::function<void(const Values&)>& use) {
    read(section, key, [&](const IniSetting& setting) {
        if (setting.lines().front().empty()) {
            remark(setting, "read as empty, as EvalNE does, since it does not begin on the key's own line");
        } else {
            use(setting.lines());
        }
    });
}

void Translation::readEach(const char* section, const char* key, std::size_t count,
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

void Translation::remark(const IniSetting& setting, std::string text) {
    setup.remarks.push_back({setting.shown(), std::move(text)});
}

void Translation::listTheRest() {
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
        setup.remarks.push_back({joined(idle, ", "), "not used with this task and these settings"});
    }
}

} // namespace edgewise
