// Pajek (Batagelj and Mrvar): sections that open with a star. igraph reads it too, but not as NetworkX writes it.
#include "formats/attributed_graph.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace edgewise::formats {
namespace {

/// Takes the first word off the text. One in quotes runs to the quote that ends a word.
std::string takeWord(std::string_view& text) {
    text = trimmed(text);
    std::string word;
    for (std::size_t i = 1; text.starts_with('"') && i < text.size(); ++i) {
        if (text[i] == '"' && (i + 1 == text.size() || text[i + 1] == ' ' || text[i + 1] == '\t')) {
            text.remove_prefix(i + 1);
            return word;
        }
        const bool escape = text[i] == '\\' && i + 2 < text.size() && (text[i + 1] == '"' || text[i + 1] == '\\');
        word += text[escape ? ++i : i];
    }
    word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    return word;
}

class PajekReader {
public:
    PajekReader(const Input& input, Draft& draft) : input_(input), draft_(draft) { graph_.format = "Pajek"; }

    void read() {
        draft_.report.lines = forEachLine(input_.source, input_.context, [&](std::string_view text, std::size_t line) {
            line_ = line;
            text = trimmed(text);
            if (text.empty() || text.starts_with('%') || text.starts_with('#')) {
                draft_.skip(text.empty() ? "empty" : "comments", line);
            } else if (text.starts_with('*')) {
                draft_.skip("headings of sections", line);
                openSection(text);
            } else {
                take(text);
            }
        });
        closeMatrix();
        if (networks_ > 1) {
            draft_.report.notes.push_back(fmt::format("Only the first of {} was read.", counted(networks_, "network")));
        }
        const std::vector<std::string>& ids = graph_.ids.names();
        for (std::size_t u = 0; u < ids.size() && leftCount_ > 0; ++u) {
            graph_.ofNodes["bipartite"].values.push_back({u, parseInteger(ids[u]) > leftCount_ ? "1" : "0"});
        }
        graph_.declaredNodes = nodeCount_;
        fillDraft(std::move(graph_), input_, draft_);
    }

private:
    enum class Section { None, Vertices, Pairs, Lists, Matrix, Partition, Other };

    [[noreturn]] void refuse(std::string_view cause) const { input_.source.refuse(cause, line_); }

    void openSection(std::string_view text) {
        closeMatrix();
        text.remove_prefix(1);
        const std::string word = lowerCased(takeWord(text));
        if (word == "vertices") {
            // A partition or a vector has such a line too.
            if (std::exchange(awaitsCount_, false)) {
                return;
            }
            section_ = ++networks_ == 1 ? Section::Vertices : Section::Other;
            if (networks_ == 1) {
                readCounts(text);
            }
        } else if (word == "edges" || word == "arcs" || word == "edgeslist" || word == "arcslist" || word == "matrix") {
            if (networks_ == 0) {
                refuse("expected *Vertices and the number of nodes before this line");
            }
            section_ = networks_ > 1            ? Section::Other
                       : word == "matrix"       ? Section::Matrix
                       : word.ends_with("list") ? Section::Lists
                                                : Section::Pairs;
            arcs_ = word.starts_with("arcs");
            cell_ = 0;
        } else {
            const bool classes = word == "partition" && networks_ == 1 && !graph_.ofNodes.contains("partition");
            section_ = classes ? Section::Partition : Section::Other;
            awaitsCount_ = word == "partition" || word == "vector" || word == "permutation";
            cell_ = 0;
        }
    }

    void readCounts(std::string_view text) {
        nodeCount_ = parseInteger(takeWord(text)).value_or(-1);
        leftCount_ = parseInteger(takeWord(text)).value_or(0);
        if (nodeCount_ < 0 || leftCount_ < 0 || leftCount_ > nodeCount_) {
            refuse("expected the number of nodes after *Vertices");
        }
        if (nodeCount_ > static_cast<std::int64_t>(nodeLimit)) {
            refuse(fmt::format("it declares {}, more than the limit of {}", counted(nodeCount_, "node"),
                               grouped(nodeLimit)));
        }
    }

    /// Pajek counts from 1, and ignores a sign. Other programs count from 0, or list ids of their own.
    Node node(const std::string& word) {
        const auto number = parseInteger(word.substr(word.starts_with('-') ? 1 : 0));
        const std::string id = number ? std::to_string(*number) : word;
        if (!number || (*number > nodeCount_ && section_ != Section::Vertices && !graph_.ids.contains(id))) {
            refuse(fmt::format("expected a node's number from 1 to {}, found {}", nodeCount_, shown(word)));
        }
        return graph_.ids.number(id);
    }

    void take(std::string_view text) {
        switch (section_) {
        case Section::Vertices: {
            const Node u = node(takeWord(text));
            graph_.ofNodes["label"].values.push_back({u, text.empty() ? graph_.ids.names()[u] : takeWord(text)});
            return draft_.skip("nodes", line_);
        }
        case Section::Pairs:
            return takePair(text);
        case Section::Lists:
            for (const Node u = node(takeWord(text)); !text.empty();) {
                graph_.edges.push_back({u, node(takeWord(text))});
                graph_.directed = graph_.directed || arcs_;
            }
            return;
        case Section::Matrix:
            while (!text.empty()) {
                takeCell(takeWord(text));
            }
            return;
        case Section::Partition:
            if (++cell_ <= nodeCount_) {
                const Node u = node(std::to_string(cell_));
                graph_.ofNodes["partition"].values.push_back({u, takeWord(text)});
            }
            return draft_.skip("a partition", line_);
        case Section::None:
        case Section::Other:
            return draft_.skip(section_ == Section::None ? "a title" : "other sections", line_);
        }
    }

    /// "1 2 0.5 [3-7,9]", perhaps after the number of a relation, as in "4:".
    void takePair(std::string_view text) {
        std::string first = takeWord(text);
        const Node u = node(first.ends_with(':') ? takeWord(text) : first);
        graph_.edges.push_back({u, node(takeWord(text))});
        graph_.directed = graph_.directed || arcs_;
        while (!text.empty()) {
            const std::string word = takeWord(text);
            if (word.starts_with('[')) {
                graph_.ofEdges["time"].values.push_back(
                    {graph_.edges.size() - 1, word.substr(1, word.find_first_of("-,]", 2) - 1)});
            } else if (!std::exchange(first, {}).empty()) {
                noteWeight(word);
            }
        }
    }

    void noteWeight(const std::string& word) {
        if (parseReal(word).value_or(1) != 1 && !graph_.ofEdges.contains("weight")) {
            graph_.ofEdges["weight"].values.push_back({graph_.edges.size() - 1, word});
        }
    }

    [[nodiscard]] std::int64_t cellCount() const {
        return (leftCount_ > 0 ? leftCount_ : nodeCount_) * (nodeCount_ - leftCount_);
    }

    /// A row may run over several lines.
    void takeCell(const std::string& word) {
        const auto value = cellNumber(word);
        if (!value || cell_ == cellCount()) {
            refuse(value ? "the matrix has more entries than its nodes allow"
                         : fmt::format("{} in the matrix is not a number", shown(word)));
        }
        const std::int64_t width = nodeCount_ - leftCount_;
        if (*value != 0) {
            const Node u = node(std::to_string(cell_ / width + 1));
            graph_.edges.push_back({u, node(std::to_string(leftCount_ + cell_ % width + 1))});
            noteWeight(word);
        }
        ++cell_;
    }

    void closeMatrix() const {
        if (section_ == Section::Matrix && cell_ < cellCount()) {
            refuse(fmt::format("the matrix ends after {} of its {} entries; it may be cut short", grouped(cell_),
                               grouped(cellCount())));
        }
    }

    const Input& input_;
    Draft& draft_;
    AttributedGraph graph_;
    Section section_ = Section::None;
    std::size_t line_ = 0;
    std::size_t networks_ = 0;
    std::int64_t nodeCount_ = 0;
    /// Of a two-mode network; else 0.
    std::int64_t leftCount_ = 0;
    std::int64_t cell_ = 0;
    bool arcs_ = false;
    bool awaitsCount_ = false;
};

bool recognises(const Input& input) {
    const std::vector<std::string> lines = pieces(lowerCased(input.source.content.substr(0, 1 << 16)), "\r\n");
    return std::ranges::any_of(lines, [](std::string_view line) {
        return line.starts_with("*vertices") && isDigits(trimmed(line.substr(9)).substr(0, 1));
    });
}

} // namespace

Format pajekFormat() {
    return {.id = "pajek", .tabular = false, .recognises = recognises, .read = [](const Input& input, Draft& draft) {
                PajekReader(input, draft).read();
            }};
}

} // namespace edgewise::formats
