// Reading a user's network.
#pragma once

#include "formats/import_report.hpp"
#include "graph/network.hpp"
#include "support/descriptor.hpp"
#include "support/run_context.hpp"

#include <filesystem>

namespace edgewise {

struct ImportedNetwork {
    /// The main component. Nodes are numbered in the order of their names, so the order of lines does not matter.
    Network network;
    ImportReport report;
};

/// The options that settle an ambiguous file. Each is a flag of the command line, a key of an experiment's network
/// and a field in the window.
const Descriptor& importOptions();

/// Throws an InputError that names the file, the line, the cause and any option that would settle it.
ImportedNetwork readNetwork(const std::filesystem::path& path, const Settings& options = {},
                            const RunContext& context = RunContext());

struct ListedPairs {
    /// One name may have several numbers.
    std::vector<std::string> names;
    /// Of those numbers: in the file's order and direction, with any repeats and loops.
    std::vector<Pair> pairs;
    std::vector<SkippedLines> skipped;
    std::vector<std::string> notes;
};

/// For a file that is a list of pairs and not a network, in any of the same formats. Without options, a narrow table
/// of numbers is never taken for a matrix.
ListedPairs readListedPairs(const std::filesystem::path& path, const RunContext& context, const Settings& options = {});

/// Whether a note of the report asks the user to settle something with an option.
bool isDoubt(std::string_view note);

/// Takes the main component of a network made in memory, and reports on it as on a file.
ImportedNetwork importNetwork(const Network& network, std::string format);

/// The file's name without its format and compression endings.
std::string networkName(const std::filesystem::path& path);

} // namespace edgewise
