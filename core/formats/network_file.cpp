#include "formats/network_file.hpp"

#include "formats/foreign.hpp"
#include "formats/typed_draft.hpp"
#include "formats/unicode.hpp"
#include "formats/unused_options.hpp"
#include "graph/traversal.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <utility>

namespace edgewise {
namespace formats {

Format adjacencyListFormat();
Format adjacencyMatrixFormat();
Format edgeListFormat();
Format gexfFormat();
Format gmlFormat();
Format graphMlFormat();
Format matlabFormat();
Format matrixMarketFormat();
Format pajekFormat();
Format sifFormat();

const std::vector<Format>& readableFormats() {
    // Binary formats come first, then text without columns, and the edge list, which takes whatever is left, comes
    // last.
    static const std::vector<Format> formats{
        matlabFormat(),        graphMlFormat(),      gexfFormat(), gmlFormat(),
        pajekFormat(),         matrixMarketFormat(), sifFormat(),  adjacencyMatrixFormat(),
        adjacencyListFormat(), edgeListFormat(),
    };
    return formats;
}

const Format& chooseFormat(Input& input) {
    const Options& options = input.options;
    const bool namesColumns = !options.sourceColumn.empty() || !options.targetColumn.empty();
    const std::string wanted = options.fileFormat.empty() && namesColumns ? "edge-list" : options.fileFormat;
    bool decoded = false;
    bool sampled = false;
    for (const Format& format : readableFormats()) {
        if (!format.binary && !std::exchange(decoded, true)) {
            refuseForeignBytes(input.source);
            decodeText(input.source, options.encoding,
                       setOption("encoding", "the file's own, such as windows-1252, or save it as UTF-8"));
        }
        if (format.tabular && !std::exchange(sampled, true)) {
            input.sample = sampleWithOptions(input.source, options);
            if (options.fileFormat.empty()) {
                refuseForeignText(input);
            }
        }
        if (wanted.empty() ? format.recognises(input) : format.id == wanted) {
            return format;
        }
    }
    return readableFormats().back();
}

namespace {

Draft readDraft(Input& input, const Format& format) {
    const RunContext context = input.context;
    input.context = context.step(0.1, 0.7);
    if (const std::string column = lowerCased(input.options.timeColumn);
        !column.empty() && column != "none" && format.id != "edge-list" && (format.tabular || format.binary)) {
        input.source.refuse(
            "a matrix or an adjacency list has no times; save it as an edge list with a column of times, "
            "or leave out the import option time-column");
    }
    if (const std::string column = lowerCased(input.options.edgeColumn);
        !column.empty() && column != "none" && format.id != "edge-list") {
        input.source.refuse("is not read as an edge list, so no column marks its edges; leave out the import option "
                            "edge-column, or " +
                            setOption("file-format", "edge-list"));
    }
    context.progress(0.1);
    Draft draft{.bipartite = input.options.bipartite};
    format.read(input, draft);
    if (!input.source.part.empty()) {
        draft.report.format += ", from the " + input.source.part;
    }
    return draft;
}

} // namespace

ImportedNetwork readInput(Input input) {
    const RunContext context = input.context;
    Draft draft = readDraft(input, chooseFormat(input));
    return finish(std::move(draft), input.source, input.options, context.step(0.7, 1));
}

} // namespace formats

namespace {

formats::Input opened(const std::filesystem::path& path, const Settings& options, const RunContext& context) {
    formats::Input input;
    input.options = formats::parseOptions(options);
    input.context = context;
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        formats::Source{.path = path}.refuse("cannot read this format (a folder); choose a network file in it, or save "
                                             "it as a CSV edge list");
    }
    context.progress(0);
    input.source = formats::openSource(
        path, {.member = input.options.member, .sheet = input.options.sheet, .context = context.step(0, 0.1)});
    return input;
}

ImportedNetwork readFileAlone(const std::filesystem::path& path, const Settings& options, const RunContext& context) {
    formats::Input input = opened(path, options, context);
    const formats::Format& format = formats::chooseFormat(input);
    ImportedNetwork read =
        formats::finish(formats::readDraft(input, format), input.source, input.options, context.step(0.7, 1));
    formats::noteUnusedInFile(options, input.source, format, !read.network.times.empty(), read.report);
    return read;
}

constexpr std::string_view folderAdvice = "open that folder instead";

} // namespace

ImportedNetwork readNetwork(const std::filesystem::path& path, const Settings& options, const RunContext& context) {
    if (!formats::isPartOfTypedFolder(path)) {
        return readFileAlone(path, options, context);
    }
    const std::string advice =
        "is part of a typed folder, and alone has no types, labels or test links; " + std::string(folderAdvice);
    try {
        ImportedNetwork read = readFileAlone(path, options, context);
        std::vector<std::string>& notes = read.report.notes;
        std::erase_if(notes, isDoubt); // they take the column of types for something else
        notes.insert(notes.begin(), path.filename().string() + ' ' + advice + '.');
        return read;
    } catch (const InputError&) {
        if (!options.empty()) {
            throw;
        }
        formats::Source{.path = path}.refuse(advice);
    }
}

ListedPairs readListedPairs(const std::filesystem::path& path, const RunContext& context) {
    formats::Input input = opened(path, {}, context);
    const formats::Draft draft = formats::readDraft(input, formats::chooseFormat(input));
    std::vector<std::string> first = draft.nodes.names();
    std::vector<std::string> second = (draft.bipartite ? draft.rightNodes : draft.nodes).names();
    formats::respellWholeNumbers(first);
    formats::respellWholeNumbers(second);
    ListedPairs listed;
    listed.skipped = draft.report.skipped;
    for (const auto [u, v] : draft.pairs) {
        listed.names.emplace_back(formats::normalizedName(first[u]), formats::normalizedName(second[v]));
    }
    return listed;
}

bool isDoubt(std::string_view note) {
    return note.find("set the import option") != std::string_view::npos ||
           note.find(folderAdvice) != std::string_view::npos;
}

ImportedNetwork importNetwork(const Network& network, std::string format) {
    ImportReport report{.format = std::move(format), .pairs = network.graph.edgeCount()};
    formats::measure(network.graph, report);
    return {.network = report.components > 1 ? mainComponent(network) : network, .report = std::move(report)};
}

std::string networkName(const std::filesystem::path& path) {
    const std::filesystem::path named = path.has_filename() ? path : path.parent_path();
    const std::string name = formats::withoutCompressionEndings(named.filename().string());
    // KONECT puts its mark first: out.moreno_crime.
    const std::filesystem::path file = name;
    const std::string ending = file.extension().string();
    if (name.starts_with("out.") && ending.size() > 4 && ending != ".edges" && ending != ".edgelist") {
        return name.substr(4);
    }
    const bool versioned = ending.size() > 1 && formats::isDigits(ending.substr(1));
    return versioned ? name : file.stem().string();
}

} // namespace edgewise
