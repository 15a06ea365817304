#include "formats/network_file.hpp"

#include "formats/columns.hpp"
#include "formats/foreign.hpp"
#include "formats/header.hpp"
#include "formats/times.hpp"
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

namespace {

/// A few pairs are too little for the guesses that suit a network: three of them, with a label each, look like a
/// matrix.
void settleColumnsOfPairs(formats::Input& input) {
    constexpr std::size_t widestList = 5;
    formats::Input probe = input;
    std::string_view format;
    try {
        format = formats::chooseFormat(probe).id;
    } catch (const InputError&) {
        format = "doubtful"; // reading the file raises it again, unless it is settled here
    }
    const formats::SampleRows rows = probe.sample.rows;
    const std::size_t width = formats::usualWidth(rows);
    if (rows.empty() || width < 3 || format == "sif" || format == "adjacency-list") {
        return;
    }
    formats::Options& options = input.options;
    const formats::SampleRow& top = rows[0];
    const bool narrow = width <= widestList && std::ranges::all_of(rows, [&](const formats::SampleRow& row) {
                            return row.fields.size() == width;
                        });
    if (narrow && top.field(0).empty() && top.field(1) == "0" && top.field(2) == "1") {
        // A data frame's index, and its columns without names.
        options.header = true;
        options.sourceColumn = "2";
        options.targetColumn = "3";
        return;
    }
    if (narrow && std::ranges::all_of(top.fields, formats::isNumber)) {
        options.fileFormat = format = "edge-list";
    }
    if (format != "edge-list") {
        return;
    }
    const formats::Header header = formats::findHeader(probe);
    const formats::SampleRows body = header.body;
    const auto couldBeNode = [](const formats::SampleRow& row) {
        return formats::isDigits(row.field(2)) && !formats::isUnixTime(row.field(2));
    };
    if (header.headings.empty() && body.size() > 1 && formats::countsRows(body, 0) &&
        std::ranges::all_of(body, couldBeNode) && !formats::isBinary(body, 2)) {
        input.source.refuse("column 1 could hold nodes or only number the rows; " +
                                formats::setOption("source-column", "1 or 2"),
                            body[0].line);
    }
}

} // namespace

ListedPairs readListedPairs(const std::filesystem::path& path, const RunContext& context, const Settings& options) {
    formats::Input input = opened(path, options, context);
    if (options.empty()) {
        settleColumnsOfPairs(input);
    }
    formats::Draft draft = formats::readDraft(input, formats::chooseFormat(input));
    ListedPairs listed;
    for (std::vector<std::string> names : {draft.nodes.names(), draft.rightNodes.names()}) {
        formats::respellWholeNumbers(names);
        std::ranges::transform(names, std::back_inserter(listed.names), formats::normalizedName);
    }
    listed.pairs = std::move(draft.pairs);
    for (Pair& pair : listed.pairs) {
        pair.v += draft.bipartite ? static_cast<Node>(draft.nodes.names().size()) : 0;
    }
    listed.skipped = std::move(draft.report.skipped);
    listed.notes = std::move(draft.report.notes);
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
