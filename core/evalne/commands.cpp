#include "evalne/commands.hpp"

#include "experiment/own_methods.hpp"
#include "experiment/tuning.hpp"
#include "external/command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace edgewise {
namespace {

using Words = std::vector<std::string>;

bool isFlag(const std::string& word) {
    return word.starts_with('-') && !parseReal(word);
}

/// "--Walk_Length" gives "walk-length".
std::string bareName(std::string_view flag) {
    std::string name = lowerCased(flag.substr(std::min(flag.find_first_not_of('-'), flag.size())));
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
    return name;
}

/// The built-in method that a program, a folder or a value of --method is named after.
std::string methodCalled(std::string_view name) {
    static const std::map<std::string, std::string> aliases{
        {"lap", "le"}, {"lapeig", "le"}, {"mnmf", "m-nmf"}, {"watchyourstep", "wys"}, {"attentionwalk", "wys"}};
    std::string id = bareName(name);
    for (const std::string_view ending : {"-master", "-main", "-py"}) {
        id.resize(id.size() - (id.ends_with(ending) ? ending.size() : 0));
    }
    id = aliases.contains(id) ? aliases.at(id) : id;
    const auto isIt = [&](const Descriptor& method) {
        return method.id == id && method.parameter("dimension") != nullptr && suitsTask(id, linkPredictionTask);
    };
    return std::ranges::any_of(descriptors(ComponentKind::Method), isIt) ? id : "";
}

/// "main", "train_v2", "run-2": a name that says nothing, which leaves it to the folder.
bool isGeneric(std::string_view script) {
    static const std::set<std::string> generic{"main", "run", "train", "embed", "cli", "v"};
    std::string name = bareName(script);
    std::ranges::replace_if(name, [](unsigned char c) { return std::isdigit(c) != 0; }, '-');
    return std::ranges::all_of(pieces(name, "-"), [](const std::string& word) { return generic.contains(word); });
}

/// The script is asked before its interpreter. One with a name of its own may be a new method in an old one's folder.
std::string methodNamedBy(const Words& words) {
    if (const auto flag = std::ranges::find(words, "--method"); flag != words.end() && flag + 1 != words.end()) {
        return methodCalled(flag[1]);
    }
    const bool hasScript = words.size() > 1 && !isFlag(words[1]) && words[1].find('.') != std::string::npos;
    const std::filesystem::path path = words.at(hasScript ? 1 : 0);
    Words names = isGeneric(path.stem().string()) ? pieces(path.parent_path().string(), "/") : Words();
    names.push_back(path.stem());
    for (auto name = names.rbegin(); name != names.rend() && name - names.rbegin() < 3; ++name) {
        if (std::string id = methodCalled(*name); !id.empty()) {
            return id;
        }
    }
    return "";
}

struct Translation {
    std::string parameter;
    std::string (*value)(const std::string&) = [](const std::string& text) { return text; };
};

/// Only flags whose meaning is that of our parameter: the "epochs" of two programs, say, need not be the same thing.
std::optional<Translation> translationOf(const std::string& method, const std::string& flag) {
    static const Settings usual{{"dimension", "dimension"},
                                {"dimensions", "dimension"},
                                {"size", "dimension"},
                                {"representation-size", "dimension"},
                                {"walk-length", "length"},
                                {"num-walks", "walks"},
                                {"number-walks", "walks"},
                                {"num-of-walks", "walks"},
                                {"window-size", "window"},
                                {"negative", "negatives"},
                                {"p", "p"},
                                {"negative-ratio", "negatives"},
                                {"learning-rate", "rate"},
                                {"q", "q"}};
    static const std::map<std::string, Settings> particular{
        {"node2vec", {{"iter", "epochs"}}},
        {"struc2vec", {{"iter", "epochs"}}},
        {"metapath2vec", {{"iter", "epochs"}, {"alpha", "rate"}}},
        {"wys", {{"epochs", "epochs"}, {"beta", "beta"}, {"gamma", "gamma"}}},
        {"grarep", {{"kstep", "steps"}}},
        {"hope", {{"beta", "beta"}}},
        {"m-nmf", {{"clusters", "communities"}}},
        {"arope", {{"weights", "weights"}}},
        {"sdne", {{"beta", "beta"}, {"alpha", "alpha"}, {"epochs", "epochs"}}},
        {"prune", {{"epoch", "epochs"}, {"lamb", "lambda"}}},
        {"verse", {{"alpha", "alpha"}, {"nsamples", "negatives"}}},
        {"line", {{"rho", "rate"}}},
        {"cne", {{"epochs", "epochs"}}}};
    if (method == "line" && flag == "order") {
        return Translation{"order", [](const std::string& order) -> std::string {
                               return order == "1" ? "first" : order == "2" ? "second" : order == "3" ? "both" : order;
                           }};
    }
    if (method == "line" && flag == "samples") { // in millions
        return Translation{"samples", [](const std::string& count) { return count + "e6"; }};
    }
    if (particular.contains(method) && particular.at(method).contains(flag)) {
        return Translation{particular.at(method).at(flag)};
    }
    return usual.contains(flag) ? std::optional(Translation{usual.at(flag)}) : std::nullopt;
}

/// Returns whether the built-in method has taken the flag's value, or its grid.
bool carryOver(const std::string& flag, const std::string& value, const MethodChoice& own, MethodChoice& builtIn) {
    const auto translation = translationOf(builtIn.id, flag);
    const Parameter* parameter =
        translation ? findDescriptor(ComponentKind::Method, builtIn.id).parameter(translation->parameter) : nullptr;
    if (parameter == nullptr) {
        return false;
    }
    const auto grid = value.starts_with('{') ? own.grid.find(value.substr(1, value.size() - 2)) : own.grid.end();
    Words values = grid != own.grid.end() ? gridValues(grid->second) : Words{value};
    try {
        for (std::string& text : values) {
            text = checkedValue(*parameter, translation->value(text), flag);
        }
        if (grid != own.grid.end()) {
            setGrid(builtIn, {{parameter->id, joined(values, ", ")}});
        } else {
            builtIn.parameters[parameter->id] = values.front();
        }
    } catch (const InputError&) {
        return false;
    }
    return true;
}

} // namespace

std::string withNamedPlaceholders(std::string_view command, std::string_view type) {
    Words parts(1);
    for (std::size_t at = 0; at < command.size(); ++at) {
        const std::string_view two = command.substr(at, 2);
        if (two == "{}") {
            parts.emplace_back();
        } else if (two == "{{" || two == "}}") {
            parts.back() += two;
        } else if (command[at] == '{' || command[at] == '}') {
            throw InputError("a brace must be part of {}, or be doubled");
        } else {
            parts.back() += command[at];
            continue;
        }
        ++at;
    }
    const std::size_t count = parts.size() - 1;
    const Words names = type == "ne" ? Words{"graph", "output", "dimension"}
                        : count == 4 ? Words{"graph", "pairs", "output", "dimension"}
                                     : Words{"graph", "train-pairs", "pairs", "train-output", "output", "dimension"};
    // Python's format() lets a command leave off its last placeholder.
    if (count != names.size() && (type != "ne" || count != 2)) {
        throw InputError(fmt::format("a command of type {} has {} placeholders {{}}, but this one has {}", type,
                                     type == "ne" ? "3" : "4 or 6", count));
    }
    std::string named = parts.front();
    for (std::size_t i = 0; i < count; ++i) {
        named += '{' + names[i] + '}' + parts[i + 1];
    }
    return named;
}

void addGridLine(MethodChoice& method, std::string_view line) {
    const Words words = commandWords(line);
    for (auto flag = words.begin(); flag != words.end();) {
        const auto next = std::find_if(flag + 1, words.end(), isFlag);
        const Words values(flag + 1, next);
        if (!isFlag(*flag) || values.empty()) {
            throw InputError(fmt::format("expected a flag and then its values, found '{}'", *flag));
        }
        if (gridValues(joined(values, ", ")) != values) {
            if (values.size() > 1) {
                throw InputError(
                    fmt::format("a value of {0} has a comma outside brackets, which a grid cannot hold; list "
                                "the command once for each value, ending in {0} and that value",
                                *flag));
            }
            method.program->command += ' ' + quotedWord(*flag) + ' ' + quotedWord(values[0]);
            flag = next;
            continue;
        }
        std::string name = bareName(*flag);
        while (isReservedName(name) || name == "dimension" || method.grid.contains(name)) {
            name.insert(0, "own-");
        }
        method.program->command += fmt::format(" {} {{{}}}", quotedWord(*flag), name);
        method.grid[name] = joined(values, ", ");
        flag = next;
    }
}

std::optional<BuiltInOffer> builtInFor(const MethodChoice& own) {
    static const std::set<std::string> plumbing{"m",      "method",       "workers",   "threads",
                                                "format", "graph-format", "undirected"};
    const Words words = commandWords(own.program->command);
    BuiltInOffer offer{.replaces = own.id};
    offer.method.id = methodNamedBy(words);
    if (offer.method.id.empty()) {
        return std::nullopt;
    }
    for (auto flag = std::ranges::find_if(words, isFlag); flag != words.end();) {
        const auto next = std::find_if(flag + 1, words.end(), isFlag);
        const std::size_t equals = flag->find('=');
        const std::string name = bareName(flag->substr(0, equals));
        const std::string value =
            equals != std::string::npos ? flag->substr(equals + 1) : joined({flag + 1, next}, " ");
        const bool isSupplied = value == "/dev/null" || value == "{dimension}" ||
                                (value.starts_with('{') && isReservedName(value.substr(1, value.size() - 2)));
        if (!isSupplied && !plumbing.contains(name) && !carryOver(name, value, own, offer.method)) {
            offer.dropped.push_back(joined({flag, next}, " "));
        }
        flag = next;
    }
    offer.method = withoutBenchmarkGrid(std::move(offer.method));
    return offer;
}

MethodChoice withoutBenchmarkGrid(MethodChoice method) {
    for (const Parameter& parameter : findDescriptor(ComponentKind::Method, method.id).parameters) {
        if (!parameter.grid.empty() && !method.parameters.contains(parameter.id)) {
            method.grid.try_emplace(parameter.id);
        }
    }
    return method;
}

} // namespace edgewise
