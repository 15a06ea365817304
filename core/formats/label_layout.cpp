#include "formats/label_layout.hpp"

#include "formats/column_values.hpp"
#include "formats/header.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace edgewise::formats {
namespace {

constexpr std::size_t longestPreamble = 30;
constexpr std::size_t columnsTried = 50;
/// Fewer rows than this may differ from each other by chance.
constexpr std::size_t tellingRows = 10;

bool repeats(SampleRows rows, std::size_t column) {
    const auto filled = [&](const SampleRow& row) { return !row.field(column).empty(); };
    return std::ssize(namesIn(rows, column)) < std::ranges::count_if(rows, filled);
}

/// Whether the columns after the first say different things about a node, as features or an age and a class do. A list
/// of classes varies in length, or at least draws each place from the same names, and holds none twice.
bool holdsSeveralFacts(SampleRows rows) {
    const std::size_t width = usualWidth(rows);
    const auto usual = std::ranges::count_if(rows, [&](const SampleRow& row) { return row.fields.size() == width; });
    if (width < 3 || rows.size() < 3 || 10 * usual < 9 * std::ssize(rows)) {
        return false;
    }
    const auto saysTwice = [](const SampleRow& row) {
        return NameSet(row.fields.begin() + 1, row.fields.end()).size() + 1 < row.fields.size();
    };
    const NameSet second = namesIn(rows, 1);
    const auto inSecond = [&](std::string_view value) { return second.contains(value); };
    return std::ranges::any_of(rows, saysTwice) || std::ranges::none_of(namesIn(rows, 2), inSecond) ||
           (rows.size() >= tellingRows && !repeats(rows, 1));
}

/// What speaks for a column as that of the nodes, the weightiest first.
struct Claim {
    bool headedNode = false;
    bool isNoIndex = false;
    std::size_t nodesNamed = 0;
    bool headedLikeNodes = false;
    bool isUnordered = false;

    auto operator<=>(const Claim&) const = default;
};

class LayoutFinder {
public:
    LayoutFinder(const Source& source, const Sample& sample, const std::string& wanted,
                 const std::function<bool(std::string_view)>& isNode)
        : source_(source), sample_(sample), wanted_(wanted), isNode_(isNode), body_(sample.rows) {}

    LabelLayout find() {
        takeHeader();
        if (!wanted_.empty()) {
            layout_.classes = wantedColumn();
        }
        const bool facts = headings().empty() && holdsSeveralFacts(body_);
        if (!headings().empty() || facts) {
            chooseNodeColumn();
        }
        // Below two headings or none, rows may have many lengths.
        if (!layout_.classes && (headings().size() > 2 || layout_.nodes != 0 || facts)) {
            layout_.classes = classColumn();
        }
        return layout_;
    }

private:
    [[nodiscard]] const std::vector<std::string>& headings() const { return layout_.headings; }
    [[nodiscard]] std::size_t width() const { return std::max(headings().size(), usualWidth(body_)); }
    [[nodiscard]] std::string_view heading(std::size_t column) const {
        return column < headings().size() ? std::string_view(headings()[column]) : std::string_view();
    }
    [[nodiscard]] bool isWanted(std::string_view text) const {
        return !wanted_.empty() && caseFolded(text) == caseFolded(wanted_);
    }

    /// A data frame's 0,1 is told from the class of node 0 by that node's being the only one with a second line.
    [[nodiscard]] bool numbersColumns(const SampleRow& row) const {
        std::size_t next = 0;
        if (sample_.dialect.separator == ' ' || row.fields.size() < 2 ||
            !std::ranges::all_of(row.fields, [&](const auto& field) { return field == std::to_string(next++); })) {
            return false;
        }
        std::set<std::string> seen;
        for (Rows rows(source_, sample_.dialect); rows.nextData();) {
            if (rows.line() > row.line && !seen.emplace(rows.field(0)).second) {
                return !isNode_("0");
            }
        }
        return seen.contains("0") || !isNode_("0");
    }

    [[nodiscard]] std::ptrdiff_t knownWords(const std::vector<std::string>& fields) const {
        return std::ranges::count_if(fields, [&](const std::string& field) {
            const Role role = field.empty() ? Role::Unknown : roleOfHeading(field);
            return !isNode_(field) && (role == Role::Index || role == Role::Nodes || headsClasses(field) ||
                                       (!isDigits(field) && isWanted(field)));
        });
    }

    /// Told by known words, by the empty heading of an index, or by words that the table never uses again. It may be
    /// below a title that has such words too, and above a row of units.
    [[nodiscard]] bool isHeader(const SampleRow& row, SampleRows below) const {
        const auto isFresh = [&](const std::string& field) {
            return !isNumber(field) && !isNode_(field) && std::ranges::none_of(below, [&](const SampleRow& other) {
                return std::ranges::count(other.fields, field) > 0;
            });
        };
        const auto isAsWide = [&](const SampleRow& other) { return other.fields.size() >= row.fields.size(); };
        if (row.fields.size() < 2 || (sample_.dialect.separator == ' ' && std::ranges::none_of(below, isAsWide))) {
            return false;
        }
        return (knownWords(row.fields) > 0 &&
                (knownWords(row.fields) >= knownWords(headings()) || headings().size() != usualWidth(below))) ||
               (headings().empty() &&
                ((row.fields[0].empty() && !below[0].fields[0].empty()) ||
                 (row.fields.size() == usualWidth(below) && std::ranges::any_of(below[0].fields, isNode_) &&
                  std::ranges::all_of(row.fields, isFresh))));
    }

    /// The last such row above the nodes.
    void takeHeader() {
        const SampleRows rows = sample_.rows;
        for (std::size_t i = 0; i + 1 < rows.size() && i < longestPreamble; ++i) {
            const bool namesNode = isNode_(rows[i].fields[0]);
            if ((i == 0 && numbersColumns(rows[i])) || (!namesNode && isHeader(rows[i], rows.subspan(i + 1)))) {
                layout_.headerLine = rows[i].line;
                layout_.headings = rows[i].fields;
                body_ = rows.subspan(i + 1);
            } else if (namesNode || !headings().empty()) {
                break;
            }
        }
        const bool headsNodes = isHeaded(0, {"id"}) || roleOfHeading(heading(0)) == Role::Nodes;
        if (!headings().empty() && headings().size() + 1 == usualWidth(body_) &&
            (body_[0].startsQuoted || (holdsSeveralFacts(body_) && (!headsNodes || mostly(body_, 1, isNode_))))) {
            layout_.headings.emplace(layout_.headings.begin()); // R writes no heading at all above its row names
        }
    }

    [[noreturn]] void askForClasses(std::string_view cause) const {
        std::vector<std::string> choices = headings();
        std::erase(choices, "");
        source_.refuse(
            fmt::format("{}; {}", cause,
                        setOption("label-column", choices.empty() ? fmt::format("a number from 2 to {}", width())
                                                                  : "one of " + shownList(choices))));
    }

    [[nodiscard]] std::size_t wantedColumn() const {
        const auto named = std::ranges::find_if(headings(), [&](const std::string& text) { return isWanted(text); });
        if (named != headings().end()) {
            return named - headings().begin();
        }
        const std::int64_t number = parseInteger(wanted_).value_or(0);
        const auto reaches = [&](const SampleRow& row) { return std::ssize(row.fields) >= number; };
        if (number < (headings().empty() ? 2 : 1) || std::ranges::none_of(sample_.rows, reaches)) {
            askForClasses("has no column of classes " + shown(wanted_));
        }
        return number - 1;
    }

    [[nodiscard]] bool isHeaded(std::size_t column, std::initializer_list<std::string_view> words) const {
        std::string word = lowerCased(heading(column));
        std::erase_if(word, [](char c) { return c == '_' || c == ' '; });
        return std::ranges::count(words, word) > 0;
    }

    /// A data frame's, under whatever heading it got on its way.
    [[nodiscard]] bool isIndex(std::size_t column) const {
        if (width() < 3 || headings().empty() || isHeaded(column, {"id"})) {
            return false;
        }
        const Role role = roleOfHeading(heading(column));
        return role == Role::Index || (isHeaded(column, {"x", "...1", "level0"}) && column == 0);
    }

    /// Small whole numbers name some nodes by chance, so a column must be headed as theirs, or name the most, or name
    /// many and hardly any twice.
    [[nodiscard]] std::vector<std::pair<Claim, std::size_t>> claims() const {
        std::vector<std::pair<Claim, std::size_t>> found;
        std::size_t most = 1;
        for (std::size_t column = 0; column < std::min(width(), columnsTried); ++column) {
            const Claim claim{
                .headedNode = isHeaded(column, {"node", "nodes", "nodeid", "vertex"}),
                .isNoIndex = !isIndex(column),
                .nodesNamed = static_cast<std::size_t>(std::ranges::count_if(namesIn(body_, column), isNode_)),
                .headedLikeNodes = isHeaded(column, {"id"}) || roleOfHeading(heading(column)) == Role::Nodes,
                .isUnordered = width() > 2 && !countsRows(body_, column)};
            if (claim.nodesNamed > 0 && column != layout_.classes) {
                found.emplace_back(claim, column);
                most = std::max(most, claim.nodesNamed);
            }
        }
        const bool firstNamesMost = !found.empty() && found[0].second == 0 && found[0].first.nodesNamed == most;
        std::erase_if(found, [&](const auto& entry) {
            const auto& [claim, column] = entry;
            if (claim.headedNode || isHeaded(column, {"id", "name"})) {
                return false;
            }
            const bool describes = headsClasses(heading(column)) || headsProperty(heading(column));
            if (claim.nodesNamed == most) {
                return describes && column > 0 && firstNamesMost;
            }
            return describes || 2 * claim.nodesNamed <= most || 10 * namesIn(body_, column).size() < 9 * body_.size();
        });
        return found;
    }

    void chooseNodeColumn() {
        const auto all = claims();
        if (all.empty()) {
            return;
        }
        const auto best = std::ranges::max_element(all, {}, [](const auto& entry) { return entry.first; });
        layout_.nodes = best->second;
        for (const auto& [claim, column] : all) {
            const auto differs = [&, other = column](const SampleRow& row) {
                return row.field(other) != row.field(layout_.nodes);
            };
            if (claim.nodesNamed >= best->first.nodesNamed && !best->first.headedNode && width() > 2 &&
                (claim.headedLikeNodes || !best->first.headedLikeNodes) && std::ranges::any_of(body_, differs)) {
                layout_.rival = column;
            }
        }
        if (layout_.rival && headings().empty()) {
            if (body_.size() >= tellingRows) {
                source_.refuse(fmt::format("columns {} and {} could both hold the nodes; add a header in which their "
                                           "column is called node",
                                           std::min(layout_.nodes, *layout_.rival) + 1,
                                           std::max(layout_.nodes, *layout_.rival) + 1));
            }
            layout_.nodes = all.front().second;
            layout_.rival.reset();
        }
    }

    [[nodiscard]] std::size_t classColumn() const {
        if (headings().empty()) {
            askForClasses(fmt::format("has no header, and its {} columns do not look like a node and a list of its "
                                      "classes. Put semicolons between a node's classes, or quotes around one that has "
                                      "several words, or name their column",
                                      width()));
        }
        std::vector<std::size_t> others;
        std::vector<std::size_t> fitting;
        for (std::size_t column = 0; column < width(); ++column) {
            if (column != layout_.nodes && !isIndex(column)) {
                others.push_back(column);
                // Gephi's column Label holds names, which never come twice.
                if (headsClasses(heading(column)) && repeats(body_, column)) {
                    fitting.push_back(column);
                }
            }
        }
        if (fitting.size() != 1 && others.size() != 1) {
            askForClasses("cannot tell which column holds the classes");
        }
        return fitting.size() == 1 ? fitting[0] : others[0];
    }

    const Source& source_;
    const Sample& sample_;
    const std::string& wanted_;
    const std::function<bool(std::string_view)>& isNode_;
    SampleRows body_;
    LabelLayout layout_;
};

} // namespace

std::string LabelLayout::called(std::size_t column) const {
    return column < headings.size() && !headings[column].empty() ? "column " + shown(headings[column])
                                                                 : fmt::format("column {}", column + 1);
}

LabelLayout findLabelLayout(const Source& source, const Sample& sample, const std::string& wanted,
                            const std::function<bool(std::string_view)>& isNode) {
    return LayoutFinder(source, sample, wanted, isNode).find();
}

bool headsClasses(std::string_view heading) {
    return std::ranges::count(classWords(), lowerCased(heading)) > 0 || lowerCased(heading).starts_with("label");
}

} // namespace edgewise::formats
