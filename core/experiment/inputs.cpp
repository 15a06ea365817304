#include "experiment/inputs.hpp"

#include "datasets/public_networks.hpp"
#include "experiment/catalogue.hpp"
#include "formats/split_folder.hpp"
#include "formats/typed_file.hpp"
#include "graph/bibliography.hpp"
#include "graph/generators.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <set>

namespace edgewise {
namespace {

constexpr std::string_view builtInPrefix = "builtin:";
constexpr std::string_view cataloguePrefix = "dataset:";

NetworkSource builtInSource(std::string_view text) {
    const std::vector<std::string> parts = pieces(text, ",");
    NetworkSource source{.kind = SourceKind::BuiltIn, .location = parts.empty() ? "" : parts.front()};
    for (std::size_t i = 1; i < parts.size(); ++i) {
        const std::vector<std::string> setting = pieces(parts[i], "=");
        if (setting.size() != 2) {
            throw InputError(fmt::format("{}{}: expected NAME=VALUE, found '{}'", builtInPrefix, text, parts[i]));
        }
        source.options[setting[0]] = setting[1];
    }
    return source;
}

Key datasetKey(const Dataset& dataset) {
    Key key = dataset.typed ? contentKey(*dataset.typed) : contentKey(dataset.network);
    for (const Split& split : dataset.fixedSplits) {
        for (const auto* list : {&split.train.edges, &split.train.nonEdges, &split.test.edges, &split.test.nonEdges}) {
            key = key.withBytes(std::as_bytes(std::span(*list)));
        }
    }
    return key;
}

std::shared_ptr<const Dataset> findKnown(const Inputs& known, const NetworkSource& source) {
    std::shared_ptr<const Dataset> found;
    for (const auto& dataset : known.datasets) {
        const NetworkSource& other = dataset->source;
        if (sameOrigin(other, source) && (!found || other.name == source.name)) {
            found = dataset;
        }
    }
    return found;
}

std::shared_ptr<const Dataset> named(std::shared_ptr<const Dataset> dataset, const std::string& name) {
    if (dataset->source.name == name) {
        return dataset;
    }
    auto copy = std::make_shared<Dataset>(*dataset);
    copy->source.name = name;
    return copy;
}

/// HNE's programs all write emb.dat, so such files also get as many of their folders' names as tell them apart.
void nameApart(std::vector<std::shared_ptr<const Embedding>>& embeddings) {
    std::vector<std::string> names;
    std::vector<std::filesystem::path> folders;
    for (const auto& embedding : embeddings) {
        names.push_back(networkName(embedding->path));
        folders.push_back(std::filesystem::path(embedding->path).parent_path());
    }
    for (std::vector<std::string> before; before != names;) {
        before = names;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (std::ranges::count(before, before[i]) > 1 && folders[i].has_filename()) {
                names[i] = folders[i].filename().string() + '/' + names[i];
                folders[i] = folders[i].parent_path();
            }
        }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (embeddings[i]->name != names[i]) {
            auto copy = std::make_shared<Embedding>(*embeddings[i]);
            copy->name = names[i];
            embeddings[i] = std::move(copy);
        }
    }
}

} // namespace

bool sameOrigin(const NetworkSource& a, const NetworkSource& b) {
    return a.kind == b.kind && a.location == b.location && a.options == b.options;
}

std::string fullPath(std::string_view path, const std::filesystem::path& folder) {
    if (path.empty()) {
        throw InputError("a path is empty");
    }
    const char* home = path.starts_with("~/") ? std::getenv("HOME") : nullptr;
    const std::filesystem::path given = home != nullptr ? std::filesystem::path(home) / path.substr(2) : path;
    // ".." stays, because after a symbolic link it does not undo the step before it.
    std::filesystem::path full;
    for (const std::filesystem::path& part : std::filesystem::absolute(folder / given)) {
        if (part != "." && !part.empty()) {
            full /= part;
        }
    }
    return full.string();
}

NetworkSource networkSource(std::string_view text, const std::filesystem::path& folder) {
    if (text.starts_with(builtInPrefix)) {
        return builtInSource(text.substr(builtInPrefix.size()));
    }
    const std::string path = fullPath(text, folder);
    std::error_code ignored;
    // A network of the catalogue goes by its bare id too, unless a file has that name.
    if (text.starts_with(cataloguePrefix) ||
        (!std::filesystem::exists(path, ignored) &&
         std::ranges::any_of(publicNetworks(), [&](const PublicNetwork& known) { return sameId(known.id, text); }))) {
        std::string id = publicNetwork(text.substr(text.find(':') + 1)).id;
        return {.kind = SourceKind::Catalogue, .location = std::move(id)};
    }
    return {.kind = std::filesystem::is_directory(path, ignored) && !isTypedFolder(path) ? SourceKind::SplitFolder
                                                                                         : SourceKind::File,
            .location = path};
}

std::shared_ptr<const Dataset> loadDataset(const NetworkSource& source, const RunContext& context) {
    auto dataset = std::make_shared<Dataset>(Dataset{.source = source});
    ImportedNetwork imported;
    std::string name;
    const auto takeTyped = [&](ImportedTypedNetwork read) {
        dataset->typed = std::make_shared<const TypedNetwork>(std::move(read.typed));
        return std::move(read.merged);
    };
    switch (source.kind) {
    case SourceKind::Catalogue: {
        const PublicNetwork network = publicNetwork(source.location);
        const auto path = fetchedPath(network);
        if (!path) {
            throw InputError(fmt::format("{} has not been fetched; get it from the catalogue on the Networks page, or "
                                         "with: edgewise-cli fetch {}",
                                         network.name, network.id));
        }
        imported = network.typed ? takeTyped(readTypedNetwork(*path, source.options, context))
                                 : readNetwork(*path, source.options, context);
        name = network.name;
        break;
    }
    case SourceKind::File:
        imported = isTypedSource(source.location, source.options)
                       ? takeTyped(readTypedNetwork(source.location, source.options, context))
                       : readNetwork(source.location, source.options, context);
        name = isTypedFolder(source.location) ? std::filesystem::path(source.location).filename().string()
                                              : networkName(source.location);
        break;
    case SourceKind::BuiltIn: {
        const Descriptor& descriptor = findDescriptor(ComponentKind::Network, source.location);
        const Parameters parameters(descriptor, source.options);
        const std::string format = fmt::format("built in ({})", descriptor.family);
        imported =
            descriptor.id == bibliographyDescriptor().id
                ? takeTyped(importTypedNetwork(bibliography(parameters), format))
                : importNetwork(findComponent(generators(), "built-in network", descriptor.id).generate(parameters),
                                format);
        name = descriptor.title;
        break;
    }
    case SourceKind::SplitFolder: {
        if (!source.options.empty()) {
            throw InputError(fmt::format("{}: a split folder takes no import options, so '{}' cannot be set",
                                         source.location, source.options.begin()->first));
        }
        SplitFolder folder = readSplitFolder(source.location);
        imported = std::move(folder.imported);
        dataset->fixedSplits = std::move(folder.splits);
        name = std::filesystem::path(source.location).filename().string();
        break;
    }
    }
    dataset->source.name = source.name.empty() ? name : source.name;
    dataset->network = std::move(imported.network);
    dataset->report = std::move(imported.report);
    dataset->key = datasetKey(*dataset);
    return dataset;
}

std::shared_ptr<const Embedding> loadEmbedding(const std::string& path) {
    Embedding embedding{.path = path, .name = networkName(path), .vectors = readVectors(path)};
    embedding.key = Key{}.withBytes(std::as_bytes(std::span(embedding.vectors.values)));
    for (const std::string& name : embedding.vectors.names) {
        embedding.key = embedding.key.with(name);
    }
    return std::make_shared<const Embedding>(std::move(embedding));
}

Inputs loadInputs(const Experiment& experiment, const Inputs& known, const RunContext& context) {
    std::set<std::string> taken;
    for (const NetworkSource& source : experiment.networks) {
        taken.insert(source.name);
    }
    Inputs inputs;
    const double share = 1 / static_cast<double>(std::max<std::size_t>(1, experiment.networks.size()));
    for (const NetworkSource& source : experiment.networks) {
        auto dataset = findKnown(known, source);
        if (!dataset) {
            const double done = share * static_cast<double>(inputs.datasets.size());
            dataset = loadDataset(source, context.step(done, done + share));
        }
        std::string name = source.name.empty() ? dataset->source.name : source.name;
        for (int number = 2; source.name.empty() && !taken.insert(name).second; ++number) {
            name = fmt::format("{} ({})", dataset->source.name, number); // a/edges.csv and b/edges.csv
        }
        inputs.datasets.push_back(named(dataset, name));
    }
    for (const std::string& path : experiment.embeddings) {
        const auto found = std::find_if(known.embeddings.begin(), known.embeddings.end(),
                                        [&](const auto& embedding) { return embedding->path == path; });
        inputs.embeddings.push_back(found != known.embeddings.end() ? *found : loadEmbedding(path));
    }
    nameApart(inputs.embeddings);
    return inputs;
}

} // namespace edgewise
