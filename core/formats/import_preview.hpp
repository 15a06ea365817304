// The first rows of a network file, and what the reader makes of them.
#pragma once

#include "support/descriptor.hpp"
#include "support/run_context.hpp"

#include <filesystem>
#include <optional>

namespace edgewise {

struct PreviewRow {
    std::size_t line = 0;
    std::vector<std::string> fields;
    /// A comment, a title or the header.
    bool skipped = false;
};

struct ImportPreview {
    /// A value of the option file-format; empty if that is in doubt.
    std::string format;
    /// Whether it is a table. If not, each row is a line in one field.
    bool tabular = false;
    /// A value of the option separator.
    std::string separator;
    std::vector<PreviewRow> rows;
    bool hasHeader = false;
    /// Of an edge list, counted from 0.
    std::optional<std::size_t> source;
    std::optional<std::size_t> target;
    std::optional<std::size_t> time;
    /// What the options member and sheet may be.
    std::vector<std::string> members;
    std::vector<std::string> sheets;
};

/// Looks at the file's start alone. Of one that readNetwork() would refuse, it gives as much as can be had.
ImportPreview previewNetwork(const std::filesystem::path& path, const Settings& options,
                             const RunContext& context = RunContext());

} // namespace edgewise
