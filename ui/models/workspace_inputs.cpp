// The workspace's networks and vector files.
#include "models/workspace.hpp"

#include "common/strings.hpp"
#include "formats/network_file.hpp"
#include "formats/typed_file.hpp"

#include <algorithm>

namespace edgewise::ui {
namespace {

DatasetPointer withName(const Dataset& dataset, const std::string& name) {
    auto copy = std::make_shared<Dataset>(dataset);
    copy->source.name = name;
    return copy;
}

/// Returns whether the row was one of this network's, in any version.
bool renameIn(ResultRow& row, const Dataset& dataset, const std::string& name) {
    const bool belongs = row.axes.network == dataset.source.name;
    if (belongs) {
        row.axes.network = name;
    }
    return belongs;
}

} // namespace

bool refersTo(const NetworkSource& entry, const Dataset& dataset) {
    return sameOrigin(entry, dataset.source) && (entry.name.empty() || entry.name == dataset.source.name);
}

DatasetPointer Workspace::network(const std::string& name) const {
    const auto found = std::find_if(inputs_.datasets.begin(), inputs_.datasets.end(),
                                    [&](const DatasetPointer& dataset) { return dataset->source.name == name; });
    return found == inputs_.datasets.end() ? nullptr : *found;
}

void Workspace::addNetwork(const std::filesystem::path& path) {
    // Import options cannot settle a folder or a missing file.
    const auto settleable = std::make_shared<std::optional<NetworkSource>>();
    loads_.run(
        [path, settleable](const RunContext& context) {
            // A dialog for files cannot pick a folder, so either of a typed folder's main files stands for it.
            const std::string name = path.filename().string();
            const bool standsForFolder =
                (name.starts_with("link.dat") || name.starts_with("node.dat")) && isTypedFolder(path.parent_path());
            const NetworkSource source = networkSource((standsForFolder ? path.parent_path() : path).string());
            if (std::filesystem::is_regular_file(source.location)) {
                *settleable = source;
            }
            return loadDataset(source, context);
        },
        [this, settleable](const DatasetPointer& dataset) {
            if (*settleable && std::ranges::any_of(dataset->report.notes, isDoubt)) {
                emit loadingChanged();
                emit networkInDoubt(**settleable);
            } else {
                adoptNetwork(dataset);
            }
        },
        [this, settleable](const QString& message) {
            emit loadingChanged();
            if (*settleable) {
                emit networkInDoubt(**settleable);
            } else {
                emit failed(tr("The network could not be read."), message);
            }
        });
    emit loadingChanged();
}

void Workspace::loadEntry(const NetworkSource& entry) {
    const auto isIt = [&](const DatasetPointer& dataset) { return refersTo(entry, *dataset); };
    if (std::any_of(inputs_.datasets.begin(), inputs_.datasets.end(), isIt)) {
        return;
    }
    // An entry that cannot be read stays in the experiment, and planning reports why.
    loads_.run([entry](const RunContext& context) { return loadDataset(entry, context); },
               [this, entry](const DatasetPointer& dataset) { place(dataset, nullptr, entry); },
               [this](const QString&) { emit loadingChanged(); });
}

void Workspace::adoptNetwork(const DatasetPointer& dataset, const DatasetPointer& former) {
    // A file that is opened again takes the place of its earlier reading.
    const auto earlier = std::find_if(inputs_.datasets.begin(), inputs_.datasets.end(),
                                      [&](const auto& other) { return sameOrigin(other->source, dataset->source); });
    place(dataset, former || earlier == inputs_.datasets.end() ? former : *earlier, std::nullopt);
}

/// `entry` is the one of the experiment for whose sake the network was loaded.
void Workspace::place(const DatasetPointer& dataset, const DatasetPointer& former,
                      const std::optional<NetworkSource>& entry) {
    std::string name = former ? former->source.name : dataset->source.name;
    for (int number = 2; !former && network(name); ++number) {
        name = dataset->source.name + " (" + std::to_string(number) + ')';
    }
    if (name != dataset->source.name) {
        std::optional<NetworkSource> namedEntry = entry;
        if (namedEntry) {
            namedEntry->name = name;
            edit([&](Experiment& experiment) {
                std::replace(experiment.networks.begin(), experiment.networks.end(), *entry, *namedEntry);
            });
        }
        loads_.run([dataset, name](const RunContext&) { return withName(*dataset, name); },
                   [this, former, namedEntry](const DatasetPointer& named) { place(named, former, namedEntry); });
        return;
    }

    const auto slot = std::find(inputs_.datasets.begin(), inputs_.datasets.end(), network(name));
    inputs_.datasets.insert(slot == inputs_.datasets.end() ? slot : inputs_.datasets.erase(slot), dataset);
    write([dataset](Project& project) { project.store(*dataset); });
    if (!entry) {
        edit([&](Experiment& experiment) {
            auto& entries = experiment.networks;
            const auto listed = std::find_if(entries.begin(), entries.end(), [&](const NetworkSource& candidate) {
                return refersTo(candidate, former ? *former : *dataset);
            });
            entries.insert(listed == entries.end() ? listed : entries.erase(listed), dataset->source);
        });
    }
    emit inputsChanged();
    emit loadingChanged();
    if (!entry) {
        emit networkAdded(qt(name));
    }
}

void Workspace::renameNetwork(const DatasetPointer& dataset, const std::string& name) {
    loads_.run([dataset, name](const RunContext&) { return withName(*dataset, name); },
               [this, dataset, name](const DatasetPointer& renamed) {
                   std::replace(inputs_.datasets.begin(), inputs_.datasets.end(), dataset, renamed);
                   write([dataset, renamed, name](Project& project) {
                       project.store(*renamed);
                       project.removeDataset(dataset->source.name);
                       for (ResultRow& row : project.rows()) {
                           if (renameIn(row, *dataset, name)) {
                               project.update(row);
                           }
                       }
                   });
                   results_.change([dataset, name](std::vector<ResultRow>& table) {
                       for (ResultRow& row : table) {
                           renameIn(row, *dataset, name);
                       }
                   });
                   edit([&](Experiment& experiment) {
                       std::replace_if(
                           experiment.networks.begin(), experiment.networks.end(),
                           [&](const NetworkSource& entry) { return refersTo(entry, *dataset); }, renamed->source);
                   });
                   emit inputsChanged();
                   emit loadingChanged();
               });
}

void Workspace::removeNetwork(const DatasetPointer& dataset) {
    std::erase(inputs_.datasets, dataset);
    write([name = dataset->source.name](Project& project) { project.removeDataset(name); });
    edit([&](Experiment& experiment) {
        std::erase_if(experiment.networks, [&](const NetworkSource& entry) { return refersTo(entry, *dataset); });
    });
    emit inputsChanged();
}

void Workspace::adoptInputs(const Inputs& inputs) {
    for (const DatasetPointer& dataset : inputs.datasets) {
        if (!network(dataset->source.name)) {
            inputs_.datasets.push_back(dataset);
            write([dataset](Project& project) { project.store(*dataset); });
        }
    }
    for (const auto& embedding : inputs.embeddings) {
        if (std::ranges::none_of(inputs_.embeddings, [&](const auto& own) { return own->path == embedding->path; })) {
            inputs_.embeddings.push_back(embedding);
            write([embedding](Project& project) { project.store(*embedding); });
        }
    }
    emit inputsChanged();
}

void Workspace::addVectors(const std::filesystem::path& path) {
    loadVectors(path.string(), reportAs(tr("The vectors could not be read.")));
    emit loadingChanged();
}

/// With `refused` the user has picked the file, so it is read afresh and ticked. Without, an experiment names it.
void Workspace::loadVectors(const std::string& path, const OnFailure& refused) {
    const auto isIt = [path](const auto& embedding) { return embedding->path == path; };
    if (!refused && std::any_of(inputs_.embeddings.begin(), inputs_.embeddings.end(), isIt)) {
        return;
    }
    loads_.run([path](const RunContext&) { return loadEmbedding(path); },
               [this, isIt, path, tick = bool(refused)](const std::shared_ptr<const Embedding>& embedding) {
                   std::erase_if(inputs_.embeddings, isIt);
                   inputs_.embeddings.push_back(embedding);
                   write([embedding](Project& project) { project.store(*embedding); });
                   edit([&](Experiment& experiment) {
                       auto& paths = experiment.embeddings;
                       if (tick && std::find(paths.begin(), paths.end(), path) == paths.end()) {
                           paths.push_back(path);
                       }
                   });
                   emit inputsChanged();
                   emit loadingChanged();
               },
               [this, refused](const QString& message) {
                   emit loadingChanged();
                   if (refused) {
                       refused(message);
                   }
               });
}

} // namespace edgewise::ui
