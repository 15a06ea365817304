// The worker's side of a run. It reads its job from a folder that it shares with the coordinator, and leaves its
// results there; it never opens the project.
#pragma once

#include "support/key.hpp"

#include <filesystem>

namespace edgewise {

/// The files in the shared folder. Each holds one encoded value, and appears whole or not at all.
struct Exchange {
    std::filesystem::path folder;

    [[nodiscard]] std::filesystem::path network(Key key) const { return folder / ("network-" + key.hex()); }
    [[nodiscard]] std::filesystem::path embedding(Key key) const { return folder / ("embedding-" + key.hex()); }
    /// Written by the first worker that needs it.
    [[nodiscard]] std::filesystem::path split(Key key) const { return folder / ("split-" + key.hex()); }
    [[nodiscard]] std::filesystem::path job(Key key) const { return folder / ("job-" + key.hex()); }
    /// For the files of a user's program. The coordinator removes it, since a worker may be killed.
    [[nodiscard]] std::filesystem::path scratch(Key job) const { return folder / ("scratch-" + job.hex()); }
    [[nodiscard]] std::filesystem::path result(Key job, Key row) const {
        return folder / ("result-" + job.with(row.value).hex());
    }
};

/// Writes a file of the shared folder. If that fails, the InputError also says what to do.
void writeExchanged(const std::filesystem::path& path, std::string_view bytes);

/// A worker prints these, followed by a fraction or by a row's key, each on a line of its own.
inline constexpr std::string_view progressTag = "edgewise-progress ";
inline constexpr std::string_view resultTag = "edgewise-result ";

/// Does the job, and then each one whose key comes as a line of standard input.
void runWorker(const Exchange& exchange, Key firstJob, int threads);

} // namespace edgewise
