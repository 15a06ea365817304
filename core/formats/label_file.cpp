#include "formats/label_file.hpp"

#include "formats/class_cells.hpp"
#include "formats/label_layout.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "graph/sides.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace edgewise::formats {
namespace {

class LabelReader {
public:
    LabelReader(const Source& source, const std::vector<std::string>& names)
        : source_(source), names_(names), sample_(takeSample(source, true)) {
        for (const std::string& name : names) {
            nodes_.number(name);
        }
    }

    std::vector<Membership> read(const std::string& column, ImportReport& report) {
        const std::string file = source_.path.filename().string();
        report.format += ", classes from " + file;
        if (source_.name.find("cmty") != std::string::npos) {
            readClassPerLine();
        } else if (usualWidth(sample_.rows) == 1 && !mostly(sample_.rows, 1, [](auto) { return true; })) {
            readOnePerNode();
        } else {
            readNodePerLine(column, report);
        }
        std::vector<Membership> found;
        std::map<Node, std::set<std::string_view>> ofNode;
        std::set<std::string_view> all;
        const std::vector<std::vector<std::string>> classes = classesInCells(cells_);
        for (std::size_t i = 0; i < classes.size(); ++i) {
            for (const std::string& name : classes[i]) {
                found.push_back({owners_[i], name});
                ofNode[owners_[i]].insert(name);
                all.insert(name);
            }
        }
        if (found.empty()) {
            source_.refuse(fmt::format("gives a class to no node of the network; each line should have a name, such as "
                                       "{}, and then its classes",
                                       shown(names_[0])));
        }
        if (ofNode.size() < names_.size()) {
            const auto missing = std::ranges::find_if(cells_, meansMissing);
            report.notes.push_back(
                fmt::format("{} gives no class to {}{}.", file, counted(names_.size() - ofNode.size(), "node"),
                            missing == cells_.end() ? "" : fmt::format("; {} counts as none", shown(*missing))));
        }
        if (strangers_ > 0) {
            report.notes.push_back(
                fmt::format("The network lacks {} in {}, such as {}.", counted(strangers_, "name"), file, stranger_));
        }
        if (const auto several = std::ranges::count_if(ofNode, [](const auto& own) { return own.second.size() > 1; })) {
            report.notes.push_back(fmt::format("{} has {} classes, and gives several to {}.", file, grouped(all.size()),
                                               counted(several, "node")));
        }
        noteLookalikes({all.begin(), all.end()}, report.notes);
        return found;
    }

private:
    /// On a bipartite network, a name without a side is on the left if it can be.
    std::optional<Node> find(std::string_view written) {
        std::vector<std::string> respelled{normalizedName(written)};
        const std::string name = respelled[0];
        respellWholeNumbers(respelled);
        for (const std::string_view side : {std::string_view(), leftMark, rightMark}) {
            for (const std::string& spelling : {name, respelled[0]}) {
                if (const std::string whole = std::string(side) + spelling; nodes_.contains(whole)) {
                    return nodes_.number(whole);
                }
            }
        }
        return std::nullopt;
    }

    void add(std::string_view name, const std::vector<std::string>& cells, std::size_t line) {
        if (const auto node = find(name)) {
            cells_.insert(cells_.end(), cells.begin(), cells.end());
            owners_.resize(cells_.size(), *node);
        } else if (!cells.empty() && strangers_++ == 0) {
            stranger_ = fmt::format("{} on line {}", shown(name), line);
        }
    }

    /// SNAP's communities.
    void readClassPerLine() {
        std::size_t count = 0;
        for (Rows rows(source_, sample_.dialect); rows.nextData(); ++count) {
            for (const std::string_view name : rows.fields()) {
                add(name, {std::to_string(count)}, rows.line());
            }
        }
    }

    /// KONECT's ent files and Pajek's partitions: the nodes are numbered, and each has a line in turn.
    void readOnePerNode() {
        std::vector<std::string> classes;
        for (Rows rows(source_, sample_.dialect); rows.nextData();) {
            if (!rows.text().starts_with('*')) {
                classes.emplace_back(rows.field(0));
            }
        }
        if (!classes.empty() && headsClasses(classes[0]) && std::ranges::count(classes, classes[0]) == 1) {
            classes.erase(classes.begin());
        }
        const std::int64_t first = parseInteger(names_.front()).value_or(-1);
        if ((first != 0 && first != 1) || parseInteger(names_.back()) != first + std::ssize(classes) - 1) {
            source_.refuse(
                fmt::format("has {} and no names, but the nodes are not numbered up to that many; start each "
                            "line with its node's name",
                            counted(classes.size(), "value")));
        }
        for (std::size_t i = 0; i < classes.size(); ++i) {
            if (const std::string name = std::to_string(first + i); nodes_.contains(name)) {
                add(name, {classes[i]}, 0);
            }
        }
    }

    void readNodePerLine(const std::string& wanted, ImportReport& report) {
        const LabelLayout layout =
            findLabelLayout(source_, sample_, wanted, [&](std::string_view name) { return find(name).has_value(); });
        if (layout.classes) {
            report.format += fmt::format(" (nodes in {}, classes in {})", layout.called(layout.nodes),
                                         layout.called(*layout.classes));
        }
        if (layout.rival) {
            report.notes.push_back(fmt::format("The nodes of {} were taken from {}; if {} holds them, head it 'node'.",
                                               source_.path.filename().string(), layout.called(layout.nodes),
                                               layout.called(*layout.rival)));
        }
        for (Rows rows(source_, sample_.dialect); rows.nextData();) {
            if (rows.line() <= layout.headerLine || rows.field(layout.nodes).empty()) {
                continue;
            }
            std::vector<std::string> own;
            for (std::size_t column = 0; column < rows.fields().size(); ++column) {
                if (layout.classes ? column == *layout.classes : column != layout.nodes) {
                    own.emplace_back(unguarded(rows.field(column)));
                }
            }
            add(rows.name(layout.nodes), own, rows.line());
        }
    }

    const Source& source_;
    const std::vector<std::string>& names_;
    Sample sample_;
    NameTable nodes_;
    /// As the file has them, each with its node.
    std::vector<std::string> cells_;
    std::vector<Node> owners_;
    std::size_t strangers_ = 0;
    std::string stranger_;
};

} // namespace

std::vector<Membership> readLabelFile(const Source& network, const Options& options,
                                      const std::vector<std::string>& names, ImportReport& report) {
    const SecondFile file = secondFile(network.path, options.labels);
    Source source = openSource(file.path, {.member = file.part, .sheet = file.part});
    decodeText(source, options.encoding, setOption("encoding", "the file's own, or save it as UTF-8"));
    return readLabels(source, options.labelColumn, names, report);
}

std::vector<Membership> readLabels(const Source& source, const std::string& column,
                                   const std::vector<std::string>& names, ImportReport& report) {
    return LabelReader(source, names).read(column, report);
}

} // namespace edgewise::formats
