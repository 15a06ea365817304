#include "formats/unused_options.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise::formats {
namespace {

/// By id: whether the reader makes use of the option. Those that are left out always count.
using Uses = std::map<std::string, bool>;

void noteUnused(const Settings& settings, const Uses& uses, std::string_view kind, ImportReport& report) {
    const Parameters given(importOptions(), settings);
    std::vector<std::string> unused;
    for (const Parameter& option : importOptions().parameters) {
        const std::string value = lowerCased(trimmed(given.text(option.id)));
        const bool isSet = !value.empty() && value != "none" && value != lowerCased(option.defaultValue);
        if (const auto use = uses.find(option.id); isSet && use != uses.end() && !use->second) {
            unused.push_back(option.id);
        }
    }
    if (!unused.empty()) {
        report.notes.push_back(fmt::format("The import option{} {} had no effect on this {}.",
                                           unused.size() > 1 ? "s" : "", joined(unused, ", "), kind));
    }
}

Uses usesOfParts(const Source& source, const Options& options) {
    return {{"sheet", source.separator.has_value()},
            {"separator", !source.separator},
            {"member",
             !source.part.empty() || lowerCased(withoutCompressionEndings(options.member)).ends_with(source.name)}};
}

const Uses& usesOfTypedNetworks() {
    static const Uses uses{{"time-column", false},
                           {"date-order", false},
                           {"bipartite", false},
                           {"variable", false},
                           {"name-attribute", false}};
    return uses;
}

} // namespace

void noteUnusedInFile(const Settings& settings, const Source& source, const Format& format, bool hasTimes,
                      ImportReport& report) {
    const Options options = parseOptions(settings);
    const bool attributed = !format.tabular && !format.binary;
    const bool isList = format.id == "edge-list";
    Uses uses = usesOfParts(source, options);
    uses["separator"] = uses["separator"] && format.tabular;
    uses.insert({{"header", isList || format.id == "adjacency-matrix" || (format.tabular && options.header == false)},
                 {"comments", format.tabular},
                 {"source-column", isList},
                 {"target-column", isList},
                 {"date-order", hasTimes},
                 {"encoding", !format.binary || !options.labels.empty()},
                 {"variable", format.id == "matlab"},
                 {"name-attribute", attributed},
                 {"label-column", attributed || !options.labels.empty()},
                 {"target-link", false},
                 {"label-type", false},
                 {"meta-paths", false}});
    noteUnused(settings, uses, fmt::format("file, which is read as {} without types", format.id), report);
}

void noteUnusedInTypedTable(const Settings& settings, const Source& source, ImportReport& report) {
    const Options options = parseOptions(settings);
    Uses uses = usesOfParts(source, options);
    uses.insert(usesOfTypedNetworks().begin(), usesOfTypedNetworks().end());
    uses.insert({{"file-format", options.fileFormat == "edge-list"},
                 {"header", options.header == true},
                 {"label-column", !options.labels.empty() ||
                                      !trimmed(Parameters(importOptions(), settings).text("node-table")).empty()}});
    noteUnused(settings, uses, "table of typed links", report);
}

void noteUnusedInTypedFolder(const Settings& settings, ImportReport& report) {
    Uses uses = usesOfTypedNetworks();
    for (const char* id : {"file-format", "member", "sheet", "separator", "header", "comments", "source-column",
                           "target-column", "edge-column", "node-table"}) {
        uses[id] = false;
    }
    uses["label-column"] = !parseOptions(settings).labels.empty();
    noteUnused(settings, uses, "typed folder", report);
}

} // namespace edgewise::formats
