#include "shared_options.hpp"

#include "terminal.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/options.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/tuning.hpp"
#include "formats/network_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise::cli {
namespace {

Option flagFor(const Parameter& parameter, bool isList, const std::string& byDefault, const std::string& group) {
    static const std::map<ParameterType, std::string> valueNames{{ParameterType::Integer, "N"},
                                                                 {ParameterType::Real, "X"},
                                                                 {ParameterType::RealList, "X,..."},
                                                                 {ParameterType::Choice, "ID"},
                                                                 {ParameterType::Text, "TEXT"}};
    Option option{"--" + parameter.id, "", parameter.explanation, Arity::Flag, group, parameter.choices};
    if (parameter.type != ParameterType::Flag) {
        option.value = valueNames.at(parameter.type) + (isList ? ",..." : "");
        option.arity = isList ? Arity::Repeatable : Arity::Optional;
        option.help += parameter.choices.empty() ? "" : fmt::format(" ({})", joined(parameter.choices, ", "));
        option.help += byDefault.empty() ? "" : fmt::format(" [{}]", byDefault);
    }
    return option;
}

/// Applies each ID.NAME=VALUE given with the flag to the methods with that id.
void forEachSetting(std::vector<MethodChoice>& methods, const Arguments& arguments, const std::string& flag,
                    std::vector<MethodChoice> known, void (*apply)(MethodChoice&, const Settings&)) {
    known.insert(known.end(), methods.begin(), methods.end());
    for (const std::string& text : arguments.all(flag)) {
        const std::size_t equals = text.find('=');
        const std::size_t dot = text.find('.');
        if (equals == std::string::npos || dot > equals) {
            throw InputError(fmt::format("{} expects ID.NAME=VALUE, such as node2vec.p=0.5, not '{}'", flag, text));
        }
        const Settings setting{{text.substr(dot + 1, equals - dot - 1), text.substr(equals + 1)}};
        MethodChoice checked = methodsNamed(text.substr(0, dot), known).front();
        apply(checked, setting);
        for (MethodChoice& method : methods) {
            if (sameId(method.id, checked.id)) {
                apply(method, setting);
            }
        }
    }
}

} // namespace

std::vector<Option> importFlags() {
    std::vector<Option> flags;
    for (const Parameter& parameter : importOptions().parameters) {
        flags.push_back(flagFor(parameter, false, parameter.defaultValue, "Reading network files"));
    }
    return flags;
}

NetworkSource withImportFlags(NetworkSource source, const Arguments& arguments) {
    for (const Parameter& parameter : importOptions().parameters) {
        const bool takesIt =
            source.kind == SourceKind::File || source.kind == SourceKind::Catalogue ||
            (source.kind == SourceKind::BuiltIn &&
             findDescriptor(ComponentKind::Network, source.location).parameter(parameter.id) != nullptr);
        if (takesIt && arguments.has("--" + parameter.id)) {
            source.options[parameter.id] = arguments.one("--" + parameter.id);
        }
    }
    // A second file is looked for beside the network, but at a prompt people mean the working folder.
    for (const std::string id : {"labels", "node-table"}) {
        const std::string file = arguments.one("--" + id);
        if (std::error_code ignored;
            source.options.contains(id) && std::filesystem::is_regular_file(file.substr(0, file.rfind('#')), ignored)) {
            source.options[id] = fullPath(file);
        }
    }
    return source;
}

Option networkArgument() {
    return {"NETWORK", "", "a network file, a typed folder, builtin:ID or a fetched id", Arity::Required};
}

std::shared_ptr<const Dataset> loadNetworkArgument(const Arguments& arguments) {
    return loadDataset(withImportFlags(networkSource(arguments.one("NETWORK")), arguments));
}

void noteImport(const Dataset& dataset) {
    const ImportReport& report = dataset.report;
    if (!dataset.typed && report.nodes > dataset.network.graph.nodeCount()) {
        printNote(fmt::format("{}: using the main component, {} of {} and {} of {}.", dataset.source.name,
                              grouped(report.mainNodes), counted(report.nodes, "node"), grouped(report.mainEdges),
                              counted(report.edges, "edge")));
    }
    for (const std::string& note : report.notes) {
        printNote(fmt::format("{}: {}", dataset.source.name, note));
    }
}

std::vector<Option> experimentFlags(const std::vector<std::string>& ids) {
    std::vector<Option> flags;
    for (const ExperimentOption& option : experimentOptions()) {
        if (ids.empty() || std::find(ids.begin(), ids.end(), option.parameter.id) != ids.end()) {
            flags.push_back(flagFor(option.parameter, option.isList && ids.empty(), joined(option.get({}), ","),
                                    ids.empty() ? "The experiment (a list makes an axis)" : "Options"));
        }
    }
    return flags;
}

void applyExperimentFlags(Experiment& experiment, const Arguments& arguments) {
    for (const ExperimentOption& option : experimentOptions()) {
        const std::string flag = "--" + option.parameter.id;
        if (arguments.has(flag)) {
            const std::string typed = joined(arguments.all(flag), ",");
            const Values values = pieces(typed, ",");
            setOption(experiment, option.parameter.id, values.empty() ? Values{typed} : values);
        }
    }
}

Option setFlag() {
    return {"--set", "ID.NAME=VALUE", "a method's parameter; see 'list methods --verbose'", Arity::Repeatable};
}

void applySetFlags(std::vector<MethodChoice>& methods, const Arguments& arguments,
                   const std::vector<MethodChoice>& known) {
    forEachSetting(methods, arguments, "--set", known, [](MethodChoice& method, const Settings& setting) {
        const Descriptor descriptor = descriptorOf(method);
        const Parameters checked(descriptor, setting);
        const std::string& id = descriptor.parameter(setting.begin()->first)->id;
        method.parameters[id] = checked.text(id);
        method.grid.erase(id);
    });
    forEachSetting(methods, arguments, "--grid", known, setGrid);
}

void noteUnusedSetFlags(const std::vector<MethodChoice>& methods, const Arguments& arguments) {
    for (const char* flag : {"--set", "--grid"}) {
        for (const std::string& text : arguments.all(flag)) {
            const std::string id = text.substr(0, text.find('.'));
            if (std::ranges::none_of(methods, [&](const MethodChoice& method) { return sameId(method.id, id); })) {
                printNote(fmt::format("{} {} has no effect: {} is not among the methods.", flag, text, id));
            }
        }
    }
}

Option threadsFlag() {
    return {"--threads", "N", "cores to use in all [all]"};
}

int threadCount(const Arguments& arguments) {
    if (!arguments.has("--threads")) {
        return coreCount();
    }
    return std::stoi(checkedValue({.minimum = 1, .maximum = 1024}, arguments.one("--threads"), "threads"));
}

} // namespace edgewise::cli
