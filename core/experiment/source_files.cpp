#include "experiment/source_files.hpp"

#include "datasets/public_networks.hpp"
#include "formats/options.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

namespace fs = std::filesystem;

/// Of a typed folder or a folder of splits, which may hold other files too.
bool isPartOfFolder(const fs::path& file) {
    const std::string name = lowerCased(file.filename().string());
    const auto starts = [&](const char* start) { return name.starts_with(start); };
    return std::ranges::any_of(
        std::array{"node.dat", "link.dat", "label.dat", "info.dat", "meta.dat", "tre_", "tee_", "negtre_", "negtee_"},
        starts);
}

std::vector<fs::path> filesOf(const NetworkSource& source) {
    if (source.kind == SourceKind::BuiltIn) {
        return {};
    }
    const fs::path main = source.kind == SourceKind::Catalogue
                              ? fetchedPath(publicNetwork(source.location)).value_or(fs::path())
                              : fs::path(source.location);
    std::vector<fs::path> files{main};
    std::error_code noFolder;
    for (const fs::directory_entry& entry : fs::directory_iterator(main, noFolder)) {
        files.insert(files.end(), isPartOfFolder(entry.path()) ? 1 : 0, entry.path());
    }
    for (const char* option : {"labels", "node-table"}) {
        if (source.options.contains(option)) {
            files.push_back(formats::secondFile(main, source.options.at(option)).path);
        }
    }
    return files;
}

} // namespace

void spareSourceFiles(const Dataset& dataset, const fs::path& target) {
    std::error_code absent;
    const auto isTarget = [&](const fs::path& file) { return fs::equivalent(file, target, absent); };
    if (std::ranges::any_of(filesOf(dataset.source), isTarget)) {
        throw InputError(fmt::format("{}: the network was read from this file; choose another", target.string()));
    }
    if (lowerCased(target.extension().string()) == ".edgewise" && fs::exists(target, absent)) {
        throw InputError(fmt::format("{}: this is a project; choose another file", target.string()));
    }
}

Key stampOfFiles(const NetworkSource& source) {
    Key stamp;
    for (const fs::path& file : filesOf(source)) {
        std::error_code absent;
        stamp = stamp.with(fs::file_size(file, absent))
                    .with(static_cast<std::uint64_t>(fs::last_write_time(file, absent).time_since_epoch().count()));
    }
    return stamp;
}

std::shared_ptr<const Dataset> changedOnDisk(const Dataset& dataset, const RunContext& context) {
    if (dataset.source.kind != SourceKind::File && dataset.source.kind != SourceKind::SplitFolder) {
        return nullptr;
    }
    try {
        const auto now = loadDataset(dataset.source, context);
        return now->key != dataset.key || now->network.labels != dataset.network.labels ? now : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

std::shared_ptr<const Embedding> changedOnDisk(const Embedding& embedding) {
    try {
        const auto now = loadEmbedding(embedding.path);
        return now->key != embedding.key ? now : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace edgewise
