// The Graph Modelling Language (Himsolt 1996), read by igraph.
#include "formats/attributed_graph.hpp"
#include "formats/unicode.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <igraph.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <mutex>

namespace edgewise::formats {
namespace {

// Debian's igraph keeps its handlers and its clean-up stack in globals.
std::mutex igraphMutex;
std::string igraphFault;

void recordFault(const char* reason, const char* /*file*/, int /*line*/, igraph_error_t /*code*/) {
    if (igraphFault.empty()) {
        igraphFault = reason;
    }
    IGRAPH_FINALLY_FREE();
}

/// NetworkX writes every character beyond ASCII as "&#252;", and igraph leaves those as they are.
std::string withCharacters(std::string_view text) {
    std::string decoded;
    for (std::size_t start = 0; (start = text.find("&#")) != std::string_view::npos;) {
        decoded += text.substr(0, start);
        text.remove_prefix(start + 2);
        const bool hexadecimal = text.starts_with('x');
        std::uint32_t code = 0;
        const char* end =
            std::from_chars(text.data() + (hexadecimal ? 1 : 0), text.data() + text.size(), code, hexadecimal ? 16 : 10)
                .ptr;
        const std::size_t length = end - text.data();
        const bool valid = code > 0 && code <= 0x10FFFF && text.substr(length).starts_with(';');
        decoded += valid ? character(code) : "&#";
        text.remove_prefix(valid ? length + 1 : 0);
    }
    return decoded.append(text);
}

void readAttribute(const igraph_t& graph, bool ofEdges, const char* name, bool isText, Attribute& attribute) {
    for (igraph_integer_t owner = 0; owner < (ofEdges ? igraph_ecount(&graph) : igraph_vcount(&graph)); ++owner) {
        std::string text;
        if (isText) {
            text = withCharacters(ofEdges ? EAS(&graph, name, owner) : VAS(&graph, name, owner));
        } else if (const double number = ofEdges ? EAN(&graph, name, owner) : VAN(&graph, name, owner);
                   std::isfinite(number)) {
            text = shortest(number);
        }
        if (!text.empty()) {
            attribute.values.push_back({static_cast<std::size_t>(owner), std::move(text)});
        }
    }
}

void readAttributes(const igraph_t& graph, AttributedGraph& into) {
    std::array<igraph_strvector_t, 3> names{};
    std::array<igraph_vector_int_t, 3> types{};
    for (std::size_t i = 0; i < 3; ++i) {
        igraph_strvector_init(&names[i], 0);
        igraph_vector_int_init(&types[i], 0);
    }
    igraph_cattribute_list(&graph, names.data(), types.data(), &names[1], &types[1], &names[2], &types[2]);
    for (std::size_t i = 0; i < 3; ++i) { // the graph's, the nodes' and the edges'
        for (igraph_integer_t k = 0; i > 0 && k < igraph_strvector_size(&names[i]); ++k) {
            const char* name = igraph_strvector_get(&names[i], k);
            readAttribute(graph, i == 2, name, VECTOR(types[i])[k] == IGRAPH_ATTRIBUTE_STRING,
                          (i == 2 ? into.ofEdges : into.ofNodes)[lowerCased(name)]);
        }
        igraph_strvector_destroy(&names[i]);
        igraph_vector_int_destroy(&types[i]);
    }
}

/// igraph takes only whole numbers as ids, whereas Gephi and others write text there too. So all ids are numbered
/// first.
std::string withNumberedIds(const Source& source, NameTable& ids) {
    const std::string_view text = source.content;
    std::string copy;
    std::vector<std::string_view> open;
    std::string_view key;
    constexpr std::string_view blanks = " \t\r\n";
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        const char first = text[at];
        const bool blank = blanks.find(first) != std::string_view::npos;
        end = first == '"'                            ? std::min(text.find('"', at + 1), text.size() - 1) + 1
              : first == '#'                          ? std::min(text.find_first_of("\r\n", at), text.size())
              : blank || first == '[' || first == ']' ? at + 1
                                                      : std::min(text.find_first_of(" \t\r\n[]\"", at), text.size());
        const std::string_view word = text.substr(at, end - at);
        const bool isId = open.size() == 2 && first != '[' && first != ']' &&
                          (open[1] == "node" ? key == "id" : open[1] == "edge" && (key == "source" || key == "target"));
        if (blank || first == '#') {
            copy += !blank ? "" : first == '\r' && !text.substr(end).starts_with('\n') ? "\n" : word;
            continue;
        }
        copy += isId ? ' ' + std::to_string(ids.number(first == '"' ? word.substr(1, word.size() - 2) : word)) + ' '
                     : std::string(word);
        if (first == '[') {
            open.push_back(key);
            if (open.size() > nestingLimit) {
                source.refuse(fmt::format("brackets are nested deeper than the limit of {}", nestingLimit),
                              source.lineAt(at));
            }
        } else if (first == ']' && !open.empty()) {
            open.pop_back();
        }
        key = key.empty() && first != '[' && first != ']' ? word : "";
    }
    return copy;
}

void read(const Input& input, Draft& draft) {
    input.source.requireWhole("GML");
    NameTable ids;
    std::string copy = withNumberedIds(input.source, ids) + '\n';
    const std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })> stream(
        fmemopen(copy.data(), copy.size(), "r"));
    if (!stream) {
        throw std::bad_alloc();
    }

    const std::lock_guard lock(igraphMutex);
    igraphFault.clear();
    igraph_set_error_handler(recordFault);
    igraph_set_warning_handler(igraph_warning_handler_ignore);
    igraph_set_attribute_table(&igraph_cattribute_table);
    igraph_t graph;
    if (igraph_read_graph_gml(&graph, stream.get()) != IGRAPH_SUCCESS) {
        input.source.refuse("is not valid GML: " + igraphFault);
    }
    const std::unique_ptr<igraph_t, decltype(&igraph_destroy)> owner(&graph, igraph_destroy);

    AttributedGraph found{.format = "GML", .directed = igraph_is_directed(&graph)};
    readAttributes(graph, found);
    for (const auto& [node, number] : found.ofNodes["id"].values) {
        if (const auto place = static_cast<std::size_t>(parseInteger(number).value_or(-1));
            place < ids.names().size()) {
            found.ids.number(withCharacters(ids.names()[place]));
        }
    }
    if (std::ssize(found.ids.names()) != igraph_vcount(&graph)) {
        input.source.refuse("a node has no id of its own; give one to each");
    }
    for (igraph_integer_t edge = 0; edge < igraph_ecount(&graph); ++edge) {
        found.edges.push_back(
            {static_cast<Node>(IGRAPH_FROM(&graph, edge)), static_cast<Node>(IGRAPH_TO(&graph, edge))});
    }
    fillDraft(std::move(found), input, draft);
}

bool recognises(const Input& input) {
    const std::string_view text = input.source.content;
    const std::size_t bracket = text.substr(0, 4096).find('[');
    return input.source.name.ends_with(".gml") ||
           (bracket != std::string_view::npos && trimmed(text.substr(0, bracket)).ends_with("graph") &&
            text.substr(0, lineLimit).find("node", bracket) != std::string_view::npos && trimmed(text).ends_with(']'));
}

} // namespace

Format gmlFormat() {
    return {.id = "gml", .tabular = false, .recognises = recognises, .read = read};
}

} // namespace edgewise::formats
