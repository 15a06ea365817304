#include "formats/split_folder.hpp"

#include "formats/format.hpp"
#include "formats/unicode.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <array>

namespace edgewise {
namespace {

using namespace formats;

constexpr std::array<std::string_view, 4> prefixes{"trE_", "negTrE_", "teE_", "negTeE_"};

/// In the order of the prefixes.
template <typename AnySplit>
auto listsOf(AnySplit& split) {
    return std::array{&split.train.edges, &split.train.nonEdges, &split.test.edges, &split.test.nonEdges};
}

std::string fileName(std::size_t list, std::int64_t repeat) {
    return fmt::format("{}{}.csv", prefixes[list], repeat);
}

/// One more than the highest number on any of the files.
std::int64_t countRepeats(const std::filesystem::path& folder) {
    std::error_code failure;
    std::int64_t repeats = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
        const std::string stem = entry.path().stem().string();
        const std::int64_t repeat = parseInteger(stem.substr(stem.find('_') + 1, 9)).value_or(0);
        for (std::size_t list = 0; list < prefixes.size(); ++list) {
            if (entry.path().filename() == fileName(list, repeat)) {
                repeats = std::max(repeats, repeat + 1);
            }
        }
    }
    if (failure) {
        throw InputError(fmt::format("{}: cannot read this folder of splits: {}", folder.string(), failure.message()));
    }
    return repeats;
}

std::vector<Pair> readPairs(const std::filesystem::path& path, NameTable& nodes) {
    Source source = openSource(path);
    decodeText(source);
    std::vector<Pair> pairs;
    for (Rows rows(source, takeSample(source, true).dialect); rows.nextData();) {
        if (rows.fields().size() != 2) {
            rows.refuse(fmt::format("expected two node names, found {}", shown(rows.text())));
        }
        pairs.push_back({nodes.number(normalizedName(rows.name(0))), nodes.number(normalizedName(rows.name(1)))});
    }
    return pairs;
}

std::vector<Split> readSplits(const std::filesystem::path& folder, NameTable& nodes) {
    const std::int64_t repeats = std::max<std::int64_t>(1, countRepeats(folder));
    std::vector<Split> splits;
    for (std::int64_t repeat = 0; repeat < repeats; ++repeat) {
        const auto lists = listsOf(splits.emplace_back());
        for (std::size_t list = 0; list < lists.size(); ++list) {
            const std::filesystem::path path = folder / fileName(list, repeat);
            if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
                throw InputError(fmt::format("{}: {} is missing; a folder of splits needs trE_i.csv, negTrE_i.csv, "
                                             "teE_i.csv and negTeE_i.csv for each repeat i, from 0 and without gaps",
                                             folder.string(), fileName(list, repeat)));
            }
            *lists[list] = readPairs(path, nodes);
        }
    }
    return splits;
}

} // namespace

SplitFolder readSplitFolder(const std::filesystem::path& folder) {
    NameTable nodes;
    SplitFolder found; // GCC 12 destroys an omitted member twice if a later initialiser in braces throws
    found.splits = readSplits(folder, nodes);
    Numbering numbering = numberedInOrder(nodes.names());
    std::vector<Pair> edges;
    for (std::size_t repeat = 0; repeat < found.splits.size(); ++repeat) {
        Split& split = found.splits[repeat];
        for (std::vector<Pair>* list : listsOf(split)) {
            for (Pair& pair : *list) {
                pair = ordered({numbering.places[pair.u], numbering.places[pair.v]});
            }
        }
        try {
            checkSplit(split, numbering.names);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}, repeat {}: {}", folder.string(), repeat, error.what()));
        }
        edges.insert(edges.end(), split.train.edges.begin(), split.train.edges.end());
        edges.insert(edges.end(), split.test.edges.begin(), split.test.edges.end());
    }
    ImportReport& report = found.imported.report;
    report.format = fmt::format("folder of splits, {}", counted(found.splits.size(), "repeat"));
    found.imported.network = simplified(std::move(numbering.names), std::move(edges), {}, report);
    measure(found.imported.network.graph, report);
    return found;
}

void writeSplit(const std::filesystem::path& folder, int repeat, const Split& split,
                const std::vector<std::string>& names) {
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) {
        throw InputError(fmt::format("{}: cannot create this folder: {}", folder.string(), failure.message()));
    }
    std::vector<std::string> fields(names.size());
    std::transform(names.begin(), names.end(), fields.begin(), csvField);

    // The last file goes first and comes back last, so that an interrupted write never passes for a whole repeat.
    const auto lists = listsOf(split);
    std::filesystem::remove(folder / fileName(lists.size() - 1, repeat), failure);
    for (std::size_t list = 0; list < lists.size(); ++list) {
        std::string text;
        for (const auto [u, v] : *lists[list]) {
            text.append(fields.at(u)).append(",").append(fields.at(v)).append("\n");
        }
        writeFile(folder / fileName(list, repeat), text);
    }
}

} // namespace edgewise
