#include "models/changed_files.hpp"

#include "experiment/source_files.hpp"

#include <algorithm>

namespace edgewise::ui {

void ChangedFiles::find(const std::function<void(const Found&)>& then) {
    tasks_.replace(
        [experiment = workspace_.experiment(), held = workspace_.inputs(), known = stamps_](const RunContext& context) {
            Found found;
            const auto wasTouched = [&](const NetworkSource& source) {
                const Key stamp = found.stamps[source.location] = stampOfFiles(source);
                return !known.contains(source.location) || known.at(source.location) != stamp;
            };
            for (const DatasetPointer& dataset : held.datasets) {
                const auto isIt = [&](const NetworkSource& entry) { return refersTo(entry, *dataset); };
                if (std::ranges::any_of(experiment.networks, isIt) && wasTouched(dataset->source)) {
                    if (auto now = changedOnDisk(*dataset, context)) {
                        found.inputs.datasets.push_back(std::move(now));
                    }
                }
            }
            for (const auto& embedding : held.embeddings) {
                if (std::ranges::count(experiment.embeddings, embedding->path) > 0 &&
                    wasTouched({.kind = SourceKind::File, .location = embedding->path})) {
                    if (auto now = changedOnDisk(*embedding)) {
                        found.inputs.embeddings.push_back(std::move(now));
                    }
                }
            }
            return found;
        },
        then, [then](const QString&) { then({}); });
}

void ChangedFiles::settle(const Found& found) {
    for (const auto& [path, stamp] : found.stamps) {
        stamps_[path] = stamp;
    }
}

void ChangedFiles::forget() {
    tasks_.abandon();
    stamps_.clear();
}

} // namespace edgewise::ui
