#include "datasets/public_networks.hpp"

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cstdlib>

namespace edgewise {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

PublicNetwork entryOf(const toml::table& table) {
    PublicNetwork network;
    const std::map<std::string_view, std::string*> texts{{"id", &network.id},
                                                         {"name", &network.name},
                                                         {"description", &network.description},
                                                         {"citation", &network.citation},
                                                         {"page", &network.page},
                                                         {"address", &network.address},
                                                         {"file", &network.file},
                                                         {"sha256", &network.sha256}};
    for (const auto& [key, value] : table) {
        if (texts.contains(key.str()) && value.is_string()) {
            *texts.at(key.str()) = value.value_or(std::string());
        } else if ((key.str() == "nodes" || key.str() == "edges") && value.value_or(std::int64_t{0}) > 0) {
            (key.str() == "nodes" ? network.nodes : network.edges) = value.value_or(std::size_t{0});
        } else if ((key.str() == "typed" || key.str() == "times") && value.is_boolean()) {
            (key.str() == "typed" ? network.typed : network.times) = value.value_or(false);
        } else {
            throw InputError(
                fmt::format("'{}' is not a key of a dataset, or its value is of the wrong kind", key.str()));
        }
    }
    // Both become names in the cache.
    if (network.id.empty() ||
        network.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
        throw InputError("a dataset needs an id of small letters, digits and hyphens");
    }
    if (!network.address.empty() && (network.typed || network.file.empty() || network.file.starts_with('.') ||
                                     network.file.find('/') != std::string::npos)) {
        throw InputError("a dataset with an address is one file, and needs that file's plain name");
    }
    if (network.nodes == 0 || network.edges == 0) {
        throw InputError("a dataset needs its counts of nodes and edges");
    }
    network.name = network.name.empty() ? network.id : network.name;
    network.sha256 = lowerCased(network.sha256);
    return network;
}

std::vector<PublicNetwork> parseCatalogue(std::string_view text, const std::string& origin) {
    std::vector<PublicNetwork> networks;
    toml::source_index line = 1;
    try {
        const toml::table table = toml::parse(text);
        const toml::array* entries = table["dataset"].as_array();
        if (entries == nullptr || !entries->is_array_of_tables()) {
            throw InputError("expected [[dataset]] tables");
        }
        for (const toml::node& entry : *entries) {
            line = entry.source().begin.line;
            networks.push_back(entryOf(*entry.as_table()));
        }
    } catch (const toml::parse_error& error) {
        throw InputError(
            fmt::format("{}, line {}: not valid TOML: {}", origin, error.source().begin.line, error.description()));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}, line {}: {}", origin, line, error.what()));
    }
    return networks;
}

} // namespace

std::string PublicNetwork::sizeText() const {
    return fmt::format("{}, {}", counted(nodes, "node"), counted(edges, typed ? "link" : "edge"));
}

std::string PublicNetwork::wanted() const {
    return typed ? fmt::format("the folder {} with node.dat and link.dat", name) : file.empty() ? "its file" : file;
}

std::vector<PublicNetwork> publicNetworks() {
    if (const std::string path = variable("EDGEWISE_CATALOGUE"); !path.empty()) {
        return parseCatalogue(readFile(path), path);
    }
    static const std::map<std::string_view, std::string_view> files{
#include "datasets.inc"
    };
    static const std::vector<PublicNetwork> builtIn = parseCatalogue(files.at("catalogue"), "the catalogue");
    return builtIn;
}

PublicNetwork publicNetwork(std::string_view id) {
    std::vector<std::string> known;
    for (PublicNetwork& network : publicNetworks()) {
        if (sameId(network.id, id)) {
            return std::move(network);
        }
        known.push_back(network.id);
    }
    refuseUnknown("data set", id, known);
}

std::filesystem::path cacheFolder(const PublicNetwork& network) {
    std::filesystem::path cache = variable("XDG_CACHE_HOME");
    if (!cache.is_absolute()) {
        if (variable("HOME").empty()) {
            throw InputError("there is no cache for data sets; set HOME or XDG_CACHE_HOME");
        }
        cache = std::filesystem::path(variable("HOME")) / ".cache";
    }
    return cache / "edgewise" / "datasets" / network.id;
}

std::optional<std::filesystem::path> fetchedPath(const PublicNetwork& network) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(cacheFolder(network), error), end; !error && entry != end;
         entry.increment(error)) {
        // The link to a typed folder may have been left dangling.
        if (std::error_code absent; !entry->path().filename().string().starts_with('.') && entry->exists(absent)) {
            return entry->path();
        }
    }
    return std::nullopt;
}

} // namespace edgewise
