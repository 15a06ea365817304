#include "evalne/method_sections.hpp"

#include "experiment/own_methods.hpp"
#include "external/command.hpp"

namespace edgewise {
namespace {

void readBaselines(Translation& ini) {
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
    if (ini.is(nodeClassificationTask)) {
        return;
    }
    ini.readLines("BASELINES", "lp_baselines", [&](const Values& lines) {
        for (const std::string& line : pieces(joined(lines, "\n"), "\n")) {
            const Values words = pieces(line, " \t");
            MethodChoice method;
            method.id = translated(words.size() == 2 && words[0] == "katz" ? words[0] : line, ids);
            if (words.size() == 2) {
                method.parameters["beta"] = Parameters(descriptorOf(method), {{"beta", words[1]}}).text("beta");
            }
            ini.experiment().methods.push_back(withoutBenchmarkGrid(std::move(method)));
        }
    });
}

/// The methods of a section, with their commands as written.
std::vector<MethodChoice> readCommands(Translation& ini, const char* section, const char* namesKey,
                                       const char* commandsKey) {
    Values names;
    Values commands;
    ini.read(section, namesKey, [&](const IniSetting& setting) { names = setting.words(); });
    ini.readLines(section, commandsKey, [&](const Values& lines) { commands = pieces(joined(lines, "\n"), "\n"); });
    if (names.size() != commands.size()) {
        ini.setup.remarks.push_back({upperCased(namesKey),
                                     fmt::format("has {}, but {} has {}", counted(names.size(), "name"),
                                                 upperCased(commandsKey), counted(commands.size(), "command")),
                                     !names.empty() && !commands.empty()});
        ini.setup.remarks.back().text += ini.setup.remarks.back().blocks ? "" : ", so none runs";
        return {};
    }
    std::vector<MethodChoice> methods(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        methods[i].id = names[i];
        methods[i].program = Program{.command = commands[i], .folder = ini.folder.string()};
    }
    return methods;
}

std::string freeName(std::string name, const std::vector<MethodChoice>& taken) {
    std::ranges::replace_if(name, [](char c) { return c == ',' || c == ':' || c == '.' || c == '='; }, '-');
    name = printable(name) + (objectionToName(name).empty() ? "" : "-program");
    std::string candidate = name;
    const auto isIt = [&](const MethodChoice& method) { return sameId(method.id, candidate); };
    for (int number = 2; std::ranges::any_of(taken, isIt); ++number) {
        candidate = fmt::format("{}-{}", name, number);
    }
    return candidate;
}

/// `types` has each method's EMBTYPE.
void addCommands(Translation& ini, std::vector<MethodChoice> methods, const Values& types, const char* section,
                 const char* gridKey) {
    Values grids;
    if (!methods.empty()) {
        ini.readLines(section, gridKey, [&](const Values& lines) { grids = lines; });
    }
    if (grids.size() > methods.size()) {
        ini.remark({.key = gridKey}, "has more lines than there are commands; the rest are not used");
    }
    if (!grids.empty() && ini.is(nodeClassificationTask)) {
        ini.remark({.key = gridKey}, "tuning is not supported for this task: the first value of each flag is used");
    }
    for (std::size_t i = 0; i < methods.size(); ++i) {
        MethodChoice& method = methods[i];
        const std::string name = method.id;
        try {
            method.id = freeName(name, ini.experiment().methods);
            method.program->options["output"] =
                translated(types[i], {{"ne", "node-vectors"}, {"ee", "pair-features"}, {"e2e", "pair-scores"}});
            method.program->command = withNamedPlaceholders(method.program->command, types[i]);
            addGridLine(method, i < grids.size() && grids[i] != "None" ? grids[i] : "");
            checkOwnMethod(method);
            if (auto offer = builtInFor(method)) {
                const auto twin = std::ranges::find(ini.setup.offers, offer->method, &BuiltInOffer::method);
                offer->sameAs = twin != ini.setup.offers.end() ? twin->replaces : "";
                ini.setup.offers.push_back(std::move(*offer));
            }
            ini.experiment().tune = {ini.experiment().tune.front() ||
                                     (!method.grid.empty() && !ini.is(nodeClassificationTask))};
            ini.experiment().methods.push_back(std::move(method));
        } catch (const InputError& error) {
            ini.setup.remarks.push_back({"The method " + printable(name), error.what(), true});
        }
    }
}

void readOpenNe(Translation& ini) {
    std::vector<MethodChoice> methods = readCommands(ini, "OPENNE METHODS", "names_opne", "methods_opne");
    for (MethodChoice& method : methods) {
        method.program->command += " --graph-format edgelist --input {} --output {} --representation-size {}";
        method.program->options["both-directions"] = "true";
    }
    addCommands(ini, methods, Values(methods.size(), "ne"), "OPENNE METHODS", "tune_params_opne");
}

void readOthers(Translation& ini) {
    const char* section = "OTHER METHODS";
    std::vector<MethodChoice> methods = readCommands(ini, section, "names_other", "methods_other");
    if (methods.empty()) {
        return;
    }
    Values types(methods.size(), "none given");
    ini.readEach(section, "embtype_other", methods.size(), [&](std::size_t i, const std::string& type) {
        types[i] = type;
        if (type != "ne") {
            methods[i].program->options["pair-separator"] = "comma";
        }
    });
    const auto option = [&](const char* key, const char* id, std::string (*value)(const std::string&)) {
        ini.readEach(section, key, methods.size(),
                     [&](std::size_t i, const std::string& word) { methods[i].program->options[id] = value(word); });
    };
    const auto truth = [](const std::string& word) { return std::string(IniSetting::truth(word) ? "true" : "false"); };
    option("write_weights_other", "weight-column", truth);
    option("write_dir_other", "both-directions", truth);
    option("input_delim_other", "separator", separatorNamed);
    // These are recognised in the output, and so is one score to a line.
    ini.readEach(section, "output_delim_other", methods.size(),
                 [](std::size_t, const std::string& word) { separatorNamed(unquoted(word) == "\\n" ? "," : word); });
    addCommands(ini, methods, types, section, "tune_params_other");
}

} // namespace

void readMethodSections(Translation& ini) {
    readBaselines(ini);
    readOpenNe(ini);
    readOthers(ini);
    // Empty grids only keep the file's tuning from a method, so without tuning there is nothing to keep away.
    const auto dropEmptyGrids = [&](MethodChoice& method) {
        std::erase_if(method.grid,
                      [&](const auto& entry) { return entry.second.empty() && !ini.experiment().tune.front(); });
    };
    std::ranges::for_each(ini.experiment().methods, dropEmptyGrids);
    std::ranges::for_each(ini.setup.offers, dropEmptyGrids, &BuiltInOffer::method);
}

} // namespace edgewise
