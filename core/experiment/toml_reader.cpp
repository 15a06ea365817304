#include "experiment/toml_reader.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/inputs.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/presets.hpp"
#include "experiment/tuning.hpp"
#include "external/command.hpp"
#include "formats/network_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

/// A program may tell 1.0 from 1, so a number that was typed with that point keeps it.
std::string asTyped(const toml::node& node) {
    const std::string text = textOf(node);
    const std::size_t typed = node.source().end.column - node.source().begin.column;
    return node.is_floating_point() && parseInteger(text) && typed >= text.size() + 2 ? text + ".0" : text;
}

Values valuesUnder(std::string_view key, const toml::node& node, bool forProgram = false) {
    Values values;
    for (const toml::node* item : items(node)) {
        if (item->is_table()) {
            throw InputError(fmt::format("'{}' cannot be a table: only network, method and figure have tables, and "
                                         "other settings stand above the first of those",
                                         key));
        }
        try {
            values.push_back(forProgram ? asTyped(*item) : textOf(*item));
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", key, error.what()));
        }
    }
    return values;
}

Settings settingsOf(const toml::table& table, bool forProgram = false, std::optional<std::string_view> without = {}) {
    Settings settings;
    for (const auto& [key, value] : table) {
        if (key.str() != without) {
            settings[std::string(key.str())] = joined(valuesUnder(key.str(), value, forProgram), " ");
        }
    }
    return settings;
}

/// A list of values to try, where a parameter takes one.
void refuseLists(const toml::table& table, const Descriptor& method, bool isOwn) {
    for (const auto& [key, value] : table) {
        const Parameter* parameter = method.parameter(key.str());
        if (parameter == nullptr || items(value).size() < 2 || parameter->type == ParameterType::RealList ||
            (parameter->type == ParameterType::Text && !isOwn)) {
            continue;
        }
        if (parameter->id == "dimension") {
            throw InputError(
                "a method has one dimension; to compare several, move this line above the first [[table]]");
        }
        throw InputError(fmt::format(
            "{0}.{1} takes one value. To tune it, write grid.{1} and set tune = true; to compare "
            "the values, list the method once for each{2}",
            method.id, parameter->id, isOwn ? "; to pass them as one argument, write one text in quotes" : ""));
    }
}

std::optional<std::string> take(Settings& settings, std::string_view id) {
    for (auto entry = settings.begin(); entry != settings.end(); ++entry) {
        if (sameId(entry->first, id)) {
            return settings.extract(entry).mapped();
        }
    }
    return std::nullopt;
}

/// In TOML every key below a [[table]] belongs to it, which is an easy slip in a file written by hand.
void refuseStrayKeys(const Settings& settings, const Descriptor& owner) {
    for (const auto& [key, value] : settings) {
        const Values& known = experimentKeys();
        if (owner.parameter(key) == nullptr &&
            std::any_of(known.begin(), known.end(),
                        [&id = key](const std::string& other) { return sameId(id, other); })) {
            throw InputError(
                fmt::format("'{}' is a setting of the whole experiment; move it above the first [[table]]", key));
        }
    }
}

NetworkSource networkOf(const toml::node& node, const std::filesystem::path& folder) {
    if (!node.is_table()) {
        return networkSource(textOf(node), folder);
    }
    Settings settings = settingsOf(*node.as_table());
    NetworkSource source;
    if (const auto path = take(settings, "path")) {
        source = networkSource(*path, folder);
    } else if (const auto splits = take(settings, "split-dir")) {
        source = {.kind = SourceKind::SplitFolder, .location = fullPath(*splits, folder)};
    } else if (const auto id = take(settings, "builtin")) {
        source = {.kind = SourceKind::BuiltIn, .location = *id};
    } else if (const auto dataset = take(settings, "dataset")) {
        source = networkSource("dataset:" + *dataset);
    } else {
        throw InputError("a network needs one of the keys path, split-dir, builtin and dataset");
    }
    source.name = take(settings, "name").value_or("");
    refuseStrayKeys(settings, source.kind == SourceKind::BuiltIn
                                  ? findDescriptor(ComponentKind::Network, source.location)
                                  : importOptions());
    source.options.merge(settings);
    return source;
}

/// Commas separate a grid's values, and spaces the items of one value.
Settings gridSettings(const toml::node& node, bool keepValues) {
    if (!node.is_table()) {
        throw InputError("a grid is a table of lists, such as grid = { p = [0.5, 1, 2] }");
    }
    Settings grid;
    for (const auto& [key, list] : *node.as_table()) {
        Values values;
        for (const toml::node* item : items(list)) {
            values.push_back(joined(valuesUnder(key.str(), *item, keepValues), " "));
        }
        grid[std::string(key.str())] = joined(values, ", ");
        if (keepValues && list.is_array() && gridValues(joined(values, ", ")) != values) {
            throw InputError(
                fmt::format("a value in the grid of {} is empty, or has a comma outside brackets", key.str()));
        }
    }
    return grid;
}

/// `settings` are the table's, and become the options and the parameters.
MethodChoice ownMethodOf(const std::string& id, const toml::table& table, Settings settings, const Settings& grid,
                         const std::filesystem::path& folder) {
    if (!table["command"].is_string()) {
        throw InputError("a command is one text in quotes, such as \"python3 mine.py {graph} {output}\"");
    }
    Program program;
    program.command = take(settings, "command").value();
    program.folder = fullPath(take(settings, "folder").value_or("."), folder);
    if (take(settings, "files") && table.contains("files")) {
        program.files = valuesOf(*table.get("files"));
    }
    for (const Parameter& option : programOptions().parameters) {
        if (const auto value = take(settings, option.id)) {
            program.options[option.id] = checkedValue(option, *value, option.id);
        }
    }
    checkProgram(program);
    const Descriptor descriptor = programDescriptor(id, program);
    refuseStrayKeys(settings, descriptor);
    refuseLists(table, descriptor, true);
    const auto respelled = [&](const Settings& given) {
        Settings spelled;
        for (const auto& [key, value] : given) {
            spelled[descriptor.parameter(key) != nullptr ? descriptor.parameter(key)->id : key] = value;
        }
        return spelled;
    };
    MethodChoice choice{.id = id, .program = std::move(program)};
    choice.parameters = respelled(settings);
    choice.grid = respelled(grid);
    checkOwnMethod(choice);
    return choice;
}

MethodChoice methodOf(const toml::node& node, const std::filesystem::path& folder) {
    const toml::table& table = *node.as_table();
    const bool isOwn = table.contains("command");
    const Settings grid = table.contains("grid") ? gridSettings(*table.get("grid"), isOwn) : Settings();
    if (std::none_of(table.begin(), table.end(), [](const auto& entry) { return sameId(entry.first.str(), "id"); })) {
        throw InputError("a method is a [[method]] table with the key id, such as id = \"katz\"");
    }
    Settings settings = settingsOf(table, isOwn, "grid");
    const auto id = take(settings, "id");
    if (isOwn) {
        return ownMethodOf(*id, table, settings, grid, folder);
    }
    MethodChoice choice = methodChoice(*id);
    const Descriptor& descriptor = findDescriptor(ComponentKind::Method, choice.id);
    refuseStrayKeys(settings, descriptor);
    refuseLists(table, descriptor, false);
    const Parameters checked(descriptor, settings);
    for (const auto& [key, value] : settings) {
        const std::string& parameter = descriptor.parameter(key)->id;
        choice.parameters[parameter] = checked.text(parameter);
    }
    setGrid(choice, grid);
    return choice;
}

/// A network without a name of its own goes by the one that it will get.
bool isCalled(const NetworkSource& source, const std::string& name) {
    if (!source.name.empty()) {
        return source.name == name;
    }
    if (source.kind == SourceKind::Catalogue) {
        return sameId(name, source.location);
    }
    return name == (source.kind == SourceKind::BuiltIn ? findDescriptor(ComponentKind::Network, source.location).title
                                                       : networkName(source.location));
}

} // namespace

std::vector<const toml::node*> items(const toml::node& node) {
    std::vector<const toml::node*> list;
    if (const toml::array* array = node.as_array()) {
        for (const toml::node& item : *array) {
            list.push_back(&item);
        }
        return list;
    }
    return {&node};
}

std::string textOf(const toml::node& node) {
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    if (const auto* flag = node.as_boolean()) {
        return flag->get() ? "true" : "false";
    }
    if (const auto* integer = node.as_integer()) {
        return std::to_string(integer->get());
    }
    if (const auto* real = node.as_floating_point()) {
        return shortest(real->get());
    }
    throw InputError("expected a number, a text in quotes, or true or false");
}

Values valuesOf(const toml::node& node) {
    Values values;
    for (const toml::node* item : items(node)) {
        values.push_back(textOf(*item));
    }
    return values;
}

void TomlReader::forEachItem(const toml::node& list, const std::function<void(const toml::node&)>& read) {
    for (const toml::node* item : items(list)) {
        line = item->source().begin.line;
        read(*item);
    }
}

void TomlReader::readEntry(Experiment& experiment, std::string_view key, const toml::node& value,
                           const Experiment& study) {
    if (sameId(key, "network")) {
        forEachItem(value, [&](const toml::node& item) {
            const auto known = std::ranges::find_if(study.networks, [&](const NetworkSource& source) {
                return item.is_string() && isCalled(source, textOf(item));
            });
            experiment.networks.push_back(known != study.networks.end() ? *known : networkOf(item, folder));
        });
    } else if (sameId(key, "split-dir")) {
        forEachItem(value, [&](const toml::node& item) {
            std::string location = fullPath(textOf(item), folder);
            experiment.networks.push_back({.kind = SourceKind::SplitFolder, .location = std::move(location)});
        });
    } else if (sameId(key, "method")) {
        forEachItem(value, [&](const toml::node& item) {
            std::ranges::copy(item.is_table() ? std::vector{methodOf(item, folder)}
                                              : methodsNamed(textOf(item), study.methods),
                              std::back_inserter(experiment.methods));
        });
    } else if (sameId(key, "embedding")) {
        forEachItem(value,
                    [&](const toml::node& item) { experiment.embeddings.push_back(fullPath(textOf(item), folder)); });
    } else {
        setOption(experiment, key, valuesUnder(key, value));
    }
}

} // namespace edgewise
