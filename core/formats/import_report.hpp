// What became of everything in a network file.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace edgewise {

struct SkippedLines {
    /// "comments", "the header", "empty".
    std::string reason;
    std::size_t count = 0;
    std::size_t firstLine = 0;
};

struct ImportReport {
    /// How the file was read: "edge list, tab-separated, nodes in columns 1 and 2".
    std::string format;
    /// Lines in a text file; 0 for formats that do not go by lines.
    std::size_t lines = 0;
    std::vector<SkippedLines> skipped;

    /// Pairs read. Always edges + duplicates + reversals + selfLoops.
    std::size_t pairs = 0;
    std::size_t duplicates = 0;
    std::size_t reversals = 0;
    std::size_t selfLoops = 0;

    /// Before the main component is taken. Every node mentioned counts.
    std::size_t nodes = 0;
    std::size_t edges = 0;
    std::size_t components = 0;
    std::size_t mainNodes = 0;
    std::size_t mainEdges = 0;

    /// Whole sentences: what was set aside (weights, directions) and what looks doubtful.
    std::vector<std::string> notes;
};

} // namespace edgewise
