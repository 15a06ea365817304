#include "formats/label_file.hpp"

#include "formats/sample.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "graph/sides.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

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
        if (source_.name.find("cmty") != std::string::npos) {
            readClassPerLine();
        } else if (usualWidth(sample_.rows) == 1 && !mostly(sample_.rows, 1, [](auto) { return true; })) {
            readOnePerNode();
        } else {
            readNodePerLine(column);
        }
        std::set<Node> labelled;
        for (const Membership& membership : found_) {
            labelled.insert(membership.node);
        }
        if (labelled.empty()) {
            source_.refuse(fmt::format("gives a class to no node of the network; each line should have a name, such as "
                                       "{}, and then its classes",
                                       shown(names_[0])));
        }
        const std::string file = source_.path.filename().string();
        report.format += ", classes from " + file;
        if (labelled.size() < names_.size()) {
            report.notes.push_back(
                fmt::format("{} gives no class to {}.", file, counted(names_.size() - labelled.size(), "node")));
        }
        if (strangers_ > 0) {
            report.notes.push_back(
                fmt::format("The network lacks {} in {}, such as {}.", counted(strangers_, "name"), file, stranger_));
        }
        return std::move(found_);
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

    void add(std::string_view name, const std::vector<std::string>& classes, std::size_t line) {
        const auto node = find(name);
        if (!node && strangers_++ == 0) {
            stranger_ = fmt::format("{} on line {}", shown(name), line);
        }
        for (std::size_t i = 0; node && i < classes.size(); ++i) {
            if (std::string className = normalizedName(classes[i]); !className.empty() && !meansMissing(className)) {
                found_.push_back({*node, std::move(className)});
            }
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

    /// The last row above the nodes that is as wide as they are, and has words where they have names or classes.
    [[nodiscard]] std::optional<std::size_t> headerRow(const std::string& wanted) {
        std::optional<std::size_t> header;
        for (std::size_t i = 0; i < std::min<std::size_t>(30, sample_.rows.size() - 1); ++i) {
            const std::vector<std::string>& fields = sample_.rows[i].fields;
            const auto heads = [&](const std::string& field) {
                const Role role = field.empty() ? Role::Unknown : roleOfHeading(field);
                return !find(field) &&
                       (role == Role::Index || role == Role::Nodes || isClassWord(field) ||
                        (!wanted.empty() && !isDigits(wanted) && caseFolded(field) == caseFolded(wanted)));
            };
            if (find(fields[0])) {
                break;
            }
            if (fields.size() > 1 && std::ranges::any_of(fields, heads)) {
                header = i;
            } else if (header) {
                break;
            }
        }
        return header;
    }

    static bool isClassWord(std::string_view heading) {
        return std::ranges::count(classWords(), lowerCased(heading)) > 0 || lowerCased(heading).starts_with("label");
    }

    /// The one that names the most nodes. A data frame's index has no heading, and is taken only if no other fits.
    std::size_t nodeColumn(const std::vector<std::string>& headings, SampleRows body) {
        std::size_t best = 0;
        std::size_t most = 0;
        for (std::size_t column = 0; column < std::min<std::size_t>(headings.size(), 50); ++column) {
            std::set<std::optional<Node>> named{std::nullopt};
            for (const SampleRow& row : body) {
                named.insert(find(row.field(column)));
            }
            const bool index = headings[column].empty() && headings.size() > 2;
            if (const std::size_t count = std::min(named.size() - 1, index ? 1 : named.size()); count > most) {
                most = count;
                best = column;
            }
        }
        return best;
    }

    std::size_t classColumn(const std::vector<std::string>& headings, SampleRows body, std::size_t nodes,
                            const std::string& wanted) {
        std::vector<std::size_t> others;
        std::vector<std::size_t> fitting;
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const std::string& heading = headings[column];
            if (column == nodes || heading.empty()) {
                continue;
            }
            others.push_back(column);
            if (!wanted.empty() ? caseFolded(heading) == caseFolded(wanted) || std::to_string(column + 1) == wanted
                                : isClassWord(heading) && repeats(body, column)) {
                fitting.push_back(column);
            }
        }
        if (fitting.size() != 1 && (others.size() != 1 || !wanted.empty())) {
            source_.refuse("cannot tell which column holds the classes; " +
                           setOption("label-column", "one of " + shownList(headings)));
        }
        return fitting.size() == 1 ? fitting[0] : others[0];
    }

    /// Gephi's column Label holds names, which never come twice.
    static bool repeats(SampleRows body, std::size_t column) {
        std::set<std::string_view> seen;
        return std::ranges::any_of(body, [&](const SampleRow& row) {
            return !row.field(column).empty() && !seen.insert(row.field(column)).second;
        });
    }

    void readNodePerLine(const std::string& wanted) {
        std::size_t headerLine = 0;
        std::size_t nodes = 0;
        std::optional<std::size_t> classes;
        if (const auto header = sample_.rows.empty() ? std::nullopt : headerRow(wanted)) {
            std::vector<std::string> headings = sample_.rows[*header].fields;
            const SampleRows body = SampleRows(sample_.rows).subspan(*header + 1);
            if (headings.size() + 1 == usualWidth(body) && body[0].startsQuoted) {
                headings.emplace(headings.begin()); // R writes no heading at all above its row names
            }
            headerLine = sample_.rows[*header].line;
            nodes = nodeColumn(headings, body);
            // Two headings above rows of many lengths: the rest of a row are its classes.
            if (headings.size() > 2 || nodes != 0 || !wanted.empty()) {
                classes = classColumn(headings, body, nodes, wanted);
            }
        } else if (!wanted.empty()) {
            const std::int64_t number = parseInteger(wanted).value_or(0);
            if (number < 2) {
                source_.refuse(
                    fmt::format("has no column {}; {}", shown(wanted), setOption("label-column", "a number from 2")));
            }
            classes = number - 1;
        }
        for (Rows rows(source_, sample_.dialect); rows.nextData();) {
            if (rows.line() <= headerLine || rows.field(nodes).empty()) {
                continue;
            }
            std::vector<std::string> own;
            for (std::size_t column = 0; column < rows.fields().size(); ++column) {
                if (classes ? column == *classes : column != nodes) {
                    std::ranges::move(pieces(unguarded(rows.field(column)), ",;|"), std::back_inserter(own));
                }
            }
            add(rows.name(nodes), own, rows.line());
        }
    }

    const Source& source_;
    const std::vector<std::string>& names_;
    Sample sample_;
    NameTable nodes_;
    std::vector<Membership> found_;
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
