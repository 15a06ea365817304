#include "command.hpp"
#include "json_output.hpp"

#include "datasets/public_networks.hpp"
#include "experiment/catalogue.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <array>

namespace edgewise::cli {
namespace {

struct Listing {
    std::string_view name;
    ComponentKind kind;
};

constexpr std::array<Listing, 12> listings{{{"methods", ComponentKind::Method},
                                            {"tasks", ComponentKind::Task},
                                            {"protocols", ComponentKind::Protocol},
                                            {"modes", ComponentKind::Mode},
                                            {"splitters", ComponentKind::Splitter},
                                            {"negatives", ComponentKind::Negatives},
                                            {"operators", ComponentKind::Operator},
                                            {"classifiers", ComponentKind::Classifier},
                                            {"metrics", ComponentKind::Metric},
                                            {"networks", ComponentKind::Network},
                                            {"presets", ComponentKind::Setup},
                                            {"studies", ComponentKind::Study}}};

std::vector<std::string> listingNames() {
    std::vector<std::string> names(listings.size());
    std::transform(listings.begin(), listings.end(), names.begin(), [](Listing listing) { return listing.name; });
    names.emplace_back("datasets");
    return names;
}

Json typedValue(const Parameter& parameter, const std::string& text) {
    std::string value = checkedValue(parameter, text, parameter.id);
    if (parameter.type == ParameterType::Choice || parameter.type == ParameterType::Text) {
        return value;
    }
    return Json::parse(parameter.type == ParameterType::RealList ? "[" + joined(pieces(value, " "), ",") + "]" : value);
}

Json asJson(const Parameter& parameter) {
    using enum ParameterType;
    static const std::map<ParameterType, std::string> typeNames{{Integer, "integer"},    {Real, "real"},
                                                                {RealList, "real-list"}, {Flag, "flag"},
                                                                {Choice, "choice"},      {Text, "text"}};
    Json json{{"id", parameter.id},
              {"title", parameter.title},
              {"explanation", parameter.explanation},
              {"type", typeNames.at(parameter.type)},
              {"default", typedValue(parameter, parameter.defaultValue)},
              {"grid", Json::array()}};
    for (const std::string& value : parameter.grid) {
        json["grid"].push_back(typedValue(parameter, value));
    }
    if (parameter.type == Choice) {
        json["choices"] = parameter.choices;
    } else if (parameter.type != Flag && parameter.type != Text) {
        json["minimum"] = parameter.minimum;
        json["maximum"] = parameter.maximum;
    }
    return json;
}

Json asJson(const Descriptor& descriptor) {
    Json json{{"id", descriptor.id},
              {"title", descriptor.title},
              {"family", descriptor.family},
              {"explanation", descriptor.explanation},
              {"citation", descriptor.citation},
              {"needs_times", descriptor.needsTimes},
              {"revision", descriptor.revision},
              {"parameters", Json::array()},
              {"presets", Json::array()}};
    for (const Preset& preset : descriptor.presets) {
        json["presets"].push_back({{"id", preset.id},
                                   {"title", preset.title},
                                   {"explanation", preset.explanation},
                                   {"parameters", preset.settings}});
    }
    for (const Parameter& parameter : descriptor.parameters) {
        json["parameters"].push_back(asJson(parameter));
    }
    return json;
}

std::string wrapped(const std::string& text, std::size_t indent) {
    constexpr std::size_t width = 100;
    std::string lines;
    std::string line;
    for (const std::string& word : pieces(text, " ")) {
        if (!line.empty() && line.size() + word.size() >= width) {
            lines += std::exchange(line, {}) + '\n';
        }
        line += (line.empty() ? std::string(indent, ' ') : " ") + word;
    }
    return line.empty() ? lines : lines + line + '\n';
}

std::string asText(const std::vector<Descriptor>& all, bool verbose) {
    std::string text;
    std::string_view family;
    for (const Descriptor& descriptor : all) {
        if (descriptor.family != family) {
            family = descriptor.family;
            text += fmt::format("{}{}\n", text.empty() || verbose ? "" : "\n", family);
        }
        text += fmt::format("  {:<26}{}\n", descriptor.id, descriptor.title);
        if (verbose) {
            text += wrapped(descriptor.explanation, 6) + wrapped(descriptor.citation, 6);
            for (const Parameter& parameter : descriptor.parameters) {
                text += fmt::format("      {} = {}  ({})\n{}", parameter.id, parameter.defaultValue,
                                    allowedValues(parameter), wrapped(parameter.explanation, 10));
                text += parameter.grid.empty() ? "" : wrapped("Tuned over " + joined(parameter.grid, ", ") + ".", 10);
            }
            for (const Preset& preset : descriptor.presets) {
                text += fmt::format("      {}:{}  ({})\n{}", descriptor.id, preset.id, preset.title,
                                    wrapped(preset.explanation, 10));
            }
            text += '\n';
        }
    }
    return text;
}

void listDatasets(const Arguments& arguments) {
    std::string text;
    Json json = Json::array();
    for (const PublicNetwork& network : publicNetworks()) {
        const auto path = fetchedPath(network);
        text += fmt::format("  {:<14}{:<14}{:<38}{}\n", network.id, printable(network.name), network.sizeText(),
                            path                      ? "fetched"
                            : network.address.empty() ? "get it by hand"
                                                      : "can be downloaded");
        if (arguments.has("--verbose")) {
            for (const std::string& line : {network.description, network.citation, network.source()}) {
                text += wrapped(printable(line), 6);
            }
            text += '\n';
        }
        json.push_back({{"id", network.id},
                        {"title", network.name},
                        {"explanation", network.description},
                        {"citation", network.citation},
                        {"nodes", network.nodes},
                        {"edges", network.edges},
                        {"typed", network.typed},
                        {"source", network.source()},
                        {"downloadable", !network.address.empty()},
                        {"path", path ? Json(path->string()) : Json()}});
    }
    arguments.has("--json") ? printJson(json) : printResult(text);
}

ExitCode run(const Arguments& arguments) {
    const std::string name = arguments.one("WHAT");
    if (sameId(name, "datasets")) {
        listDatasets(arguments);
        return done;
    }
    const auto* listing =
        std::find_if(listings.begin(), listings.end(), [&](Listing known) { return sameId(known.name, name); });
    if (listing == listings.end()) {
        refuseUnknown("list", name, listingNames());
    }
    if (!arguments.has("--json")) {
        printResult(asText(descriptors(listing->kind), arguments.has("--verbose")));
        return done;
    }
    Json json = Json::array();
    for (const Descriptor& descriptor : descriptors(listing->kind)) {
        json.push_back(asJson(descriptor));
    }
    printJson(json);
    return done;
}

} // namespace

Command listCommand() {
    return {.name = "list",
            .help = "List what is built in",
            .example = "edgewise-cli list methods --verbose",
            .options = {{.name = "WHAT",
                         .help = joined(listingNames(), ", "),
                         .arity = Arity::Required,
                         .choices = listingNames()},
                        {"--verbose", "", "with explanations, citations and parameters", Arity::Flag},
                        {"--json", "", "print an array of descriptors", Arity::Flag}},
            .run = run};
}

} // namespace edgewise::cli
