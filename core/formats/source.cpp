#include "formats/source.hpp"

#include "formats/archive.hpp"
#include "formats/options.hpp"
#include "formats/workbook.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace edgewise::formats {
namespace {

std::string fileNameOf(std::string_view member) {
    return lowerCased(withoutCompressionEndings(std::string(member.substr(member.find_last_of("/\\") + 1))));
}

bool endsWithAny(std::string_view name, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

/// Files that archivers and publishers put beside the data.
bool isPackaging(std::string_view member) {
    const std::string name = fileNameOf(member);
    return name.starts_with('.') || name.starts_with("~$") || name.starts_with("readme") || name.starts_with("licen") ||
           endsWithAny(name, {".md", ".pdf", ".png", ".jpg", ".html", ".bib", "thumbs.db", "desktop.ini"});
}

/// "my_edges.csv" and "EdgeList.txt", but not "knowledge.txt", "edge_attributes.txt" or "num-edge-list.csv".
bool speaksOfEdges(const std::string& name) {
    const std::vector<std::string> words = pieces(name, " _-.()0123456789");
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const bool edges = word.starts_with("edge") || word.starts_with("links") ||
                           (endsWithAny(word, {"edge", "edges", "edgelist", "links"}) && !word.ends_with("ledge"));
        const std::string next = word.starts_with("edge") && i + 1 < words.size() ? words[i] + words[i + 1] : words[i];
        const auto describes = [&](std::string_view start) { return next.starts_with(start); };
        const std::array<std::string_view, 5> facts{"edgeattr", "edgefeat", "edgetype", "edgereltype", "edgeyear"};
        if (edges && std::ranges::none_of(facts, describes) && (i == 0 || words[i - 1] != "num")) {
            return true;
        }
    }
    return false;
}

/// The names under which collections publish the network itself, among notes and attributes.
bool isNetwork(std::string_view member) {
    const std::string name = fileNameOf(member);
    const bool aboutOthers = name.find("group") != std::string::npos || name.find("label") != std::string::npos;
    return name.starts_with("out.") || (speaksOfEdges(name) && !aboutOthers) ||
           endsWithAny(name, {".mtx", ".gml", ".graphml", ".gexf", ".net", ".adjlist", ".cites"});
}

std::string chooseMember(const Source& source, std::vector<std::string> members, const Opening& opening) {
    const auto holds = [&](std::string_view name) {
        return std::ranges::any_of(members, [&](const auto& member) { return fileNameOf(member) == name; });
    };
    if (holds("[content_types].xml") || holds("mimetype")) {
        source.refuse(
            "cannot read this format (a document, or a spreadsheet other than .xlsx); save it as .xlsx or CSV");
    }
    const bool typed = holds("node.dat") && holds("link.dat");
    if (std::erase_if(members, isPackaging); members.empty()) {
        source.refuse("is an archive without data files, and so holds no edges");
    }
    if (opening.parts != nullptr && members.size() > 1) {
        opening.parts->members = members;
    }
    std::vector<std::string> fitting;
    std::ranges::copy_if(members, std::back_inserter(fitting), [&](const std::string& member) {
        return opening.member.empty() ? isNetwork(member)
                                      : member == opening.member || member.ends_with('/' + opening.member);
    });
    if (std::ranges::count(members, opening.member) > 0) {
        return opening.member;
    }
    if (members.size() == 1 || fitting.size() == 1) {
        return members.size() == 1 ? members[0] : fitting[0];
    }
    if (typed && opening.member.empty()) {
        source.refuse("holds a typed network; unpack it, and open the folder with node.dat and link.dat");
    }
    source.refuse(fmt::format("holds {}; {}", counted(members.size(), "file"),
                              setOption("member", "one of " + shownList(members))));
}

} // namespace

void Source::hold(std::shared_ptr<Bytes> bytes) {
    content = bytes->view();
    storage = std::move(bytes);
}

void Source::release() const {
    if (storage) {
        storage->release();
    }
}

void Source::refuse(std::string_view cause, std::size_t line) const {
    throw InputError(fmt::format("{}{}{}: {}", path.string(), part.empty() ? "" : ", " + part,
                                 line == 0 ? "" : fmt::format(", line {}", line), cause));
}

void Source::refuseGrowth() const {
    refuse(fmt::format("unpacks to more than the limit of {} bytes or {} times its size, up to {} bytes; if you trust "
                       "it, unpack it yourself",
                       grouped(freeGrowth), growthLimit, grouped(sizeLimit)));
}

void Source::requireWhole(std::string_view format) const {
    if (content.size() > wholeLimit) {
        refuse(fmt::format("holds more than the limit of {} bytes for {}; save it as a CSV edge list",
                           grouped(wholeLimit), format));
    }
}

std::size_t Source::lineAt(std::size_t offset) const {
    std::size_t line = 1;
    for (std::size_t i = 0; i < std::min(offset, content.size()); ++i) {
        line += content[i] == '\n' || (content[i] == '\r' && !content.substr(i + 1).starts_with('\n')) ? 1 : 0;
        if (i % Bytes::held == Bytes::held - 1) {
            release();
        }
    }
    return line;
}

Source openSource(const std::filesystem::path& path, const Opening& opening) {
    Source source{.path = path, .name = fileNameOf(path.filename().string())};
    auto bytes = std::make_shared<Bytes>();
    if (!bytes->load(path, sizeLimit)) {
        source.refuse(fmt::format("holds more than the limit of {} bytes; use a part of it", grouped(sizeLimit)));
    }
    source.hold(std::move(bytes));
    return unpackSource(std::move(source), opening);
}

Source unpackSource(Source source, const Opening& opening) {
    source.allowance = std::clamp(growthLimit * source.content.size(), freeGrowth, sizeLimit);
    for (std::size_t depth = 0;; ++depth) {
        const Listing listing = listMembers(source, opening.context);
        if (listing.plain) {
            return source;
        }
        if (isWorkbook(listing.members)) {
            return readSheet(source, listing.members, opening);
        }
        if (depth == packingLimit) {
            source.refuse(fmt::format("is packed more than the limit of {} times; unpack it", packingLimit));
        }
        const bool compressedOnly = listing.members.size() == 1 && listing.members[0].empty();
        const std::string member = compressedOnly ? "" : chooseMember(source, listing.members, opening);
        source.hold(unpackMember(source, member, opening.context, opening.glance));
        source.name = compressedOnly ? source.name : fileNameOf(member);
        source.part = listing.members.size() > 1 ? "file " + shown(member) : source.part;
    }
}

std::string withoutCompressionEndings(std::string fileName) {
    for (const std::string_view ending : {".gz", ".bz2", ".xz", ".zst", ".zip", ".tgz", ".tbz2", ".tar"}) {
        if (fileName.size() > ending.size() && lowerCased(fileName).ends_with(ending)) {
            fileName.resize(fileName.size() - ending.size());
        }
    }
    return fileName;
}

std::string shown(std::string_view value) {
    std::size_t size = std::min<std::size_t>(value.size(), 60);
    while (size < value.size() && (value[size] & 0xC0) == 0x80) {
        ++size; // a UTF-8 character stays whole
    }
    return fmt::format("'{}{}'", value.substr(0, size), size < value.size() ? "..." : "");
}

std::string shownList(const std::vector<std::string>& values) {
    constexpr std::size_t most = 12;
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < std::min(values.size(), most); ++i) {
        listed.push_back(shown(values[i]));
    }
    return joined(listed, ", ") + (values.size() > most ? fmt::format(" and {} more", values.size() - most) : "");
}

} // namespace edgewise::formats
