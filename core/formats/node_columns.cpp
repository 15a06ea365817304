#include "formats/node_columns.hpp"

#include "formats/column_values.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace edgewise::formats {
namespace {

/// How many columns are compared with each other by their values.
constexpr std::size_t comparedColumns = 20;

/// How many characters two headings share at their starts and ends: "gene1" goes with "gene2", not with "source".
std::size_t likeness(std::string_view a, std::string_view b) {
    return (std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin()) +
           (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

class EndChooser {
public:
    EndChooser(const Input& input, const Header& header, const ColumnEvidence& evidence, EndsWanted wanted,
               Draft& draft)
        : input_(input), header_(header), evidence_(evidence), draft_(draft), body_(header.body),
          width_(evidence.width()), wanted_(std::move(wanted)), taken_(wanted_.taken) {}

    Ends choose() {
        if (wanted_.source || wanted_.target) {
            const std::size_t source = wanted_.source ? *wanted_.source : nextNodeColumn(Role::Source);
            return {.source = source, .target = wanted_.target ? *wanted_.target : nextNodeColumn(Role::Target)};
        }
        questionRowNames();
        setAsideInterval();
        if (const auto ends = namedEnds()) {
            questionSeries(*ends);
            return withTrueSource(*ends);
        }
        for (const Pairing kind : {Pairing::Named, Pairing::Numbered}) {
            if (const auto ends = pairedEnds(kind)) {
                return *ends;
            }
        }
        if (const auto ends = endsUnderIndexHeading()) {
            return *ends;
        }
        if (const auto ends = endsAfterRowNumbers()) {
            return *ends;
        }
        const std::size_t source = nextNodeColumn(Role::Nodes);
        const Ends ends{.source = source, .target = nextNodeColumn(Role::Nodes), .guessed = true};
        if (ends.source == 0 && ends.target == 1) {
            evidence_.questionGuess(draft_);
        }
        return wanted_.declared ? ends : withOnePoolOfNames(ends);
    }

private:
    using Test = std::function<bool(std::size_t)>;

    [[nodiscard]] std::string_view heading(std::size_t column) const { return evidence_.heading(column); }

    /// The first free columns that pass the test.
    [[nodiscard]] std::vector<std::size_t> freeColumns(const Test& test, std::size_t most = comparedColumns) const {
        std::vector<std::size_t> found;
        for (std::size_t column = 0; column < width_ && found.size() < most; ++column) {
            if (!taken_.contains(column) && test(column)) {
                found.push_back(column);
            }
        }
        return found;
    }

    [[nodiscard]] Column firstFree(const Test& test) const {
        const std::vector<std::size_t> found = freeColumns(test, 1);
        return found.empty() ? std::nullopt : Column(found[0]);
    }

    [[nodiscard]] std::vector<std::size_t> headed(Role end) const {
        return freeColumns([&](std::size_t column) { return evidence_.isEnd(column, end); });
    }

    [[nodiscard]] bool couldBeEnd(std::size_t column) const {
        return !taken_.contains(column) && !headsProperty(heading(column)) && !evidence_.holdsTimes(column) &&
               !evidence_.holdsFractions(column) && !namesIn(body_, column).empty();
    }

    /// Whether neither the headings nor the values rule out this column and the next.
    [[nodiscard]] bool couldStartEnds(std::size_t a) const {
        return a + 1 < width_ && evidence_.couldHoldNodes(a) && evidence_.couldHoldNodes(a + 1) && couldBeEnd(a) &&
               couldBeEnd(a + 1);
    }

    void questionRowNames() {
        if (header_.mayLackRowNames) {
            draft_.report.notes.emplace_back(
                "The header is one heading short, and no value in column 1 repeats; if that column only names the "
                "rows, set the import options source-column to 2 and target-column to 3.");
        }
    }

    /// "Friend 1" and "Friend 2" are seldom linked to each other if "Friend 3" follows.
    void questionSeries(Ends ends) {
        if (headsPeer(heading(ends.target)) && continuesSeries(heading(ends.target), heading(ends.target + 1))) {
            draft_.report.notes.push_back(fmt::format(
                "Columns {} and {} were read as the ends of each edge, though {} follows; if a row lists a node and "
                "then its neighbours, {}.",
                evidence_.title(ends.source), evidence_.title(ends.target), evidence_.title(ends.target + 1),
                setOption("file-format", "adjacency-list")));
        }
    }

    /// "start" and "end" may head the two times of a contact, if other columns can be its ends.
    void setAsideInterval() {
        const std::vector<std::size_t> sources = headed(Role::Source);
        const std::vector<std::size_t> targets = headed(Role::Target);
        const bool othersHeaded = sources.size() > 1 && targets.size() > 1;
        for (const std::size_t start : sources) {
            const std::size_t end = start + 1;
            const Interval words = intervalOf(heading(start), heading(end));
            if (words == Interval::None || taken_.contains(end) || !evidence_.neverExceeds(start, end)) {
                continue;
            }
            const bool times = evidence_.holdsYearsOrUnixTimes(start);
            const auto startsEnds = [&](std::size_t a) {
                if (a >= comparedColumns || (a + 1 >= start && a <= end) || !couldStartEnds(a)) {
                    return false;
                }
                // Sorted pairs of ids never exceed either, and two counts beside them share their values.
                const auto isNodeLike = [&](std::size_t column) {
                    return evidence_.role(column) == Role::Nodes || heading(column).size() == 1 ||
                           (a < start && !mostly(body_, column, isNumber));
                };
                return isNodeLike(a) && isNodeLike(a + 1) ? (a < start || times) && lookLikeEnds(body_, a, a + 1)
                                                          : a < start && times && formOnePool(body_, a, a + 1);
            };
            if ((times || words == Interval::Likely) && (othersHeaded || firstFree(startsEnds))) {
                taken_.insert({start, end});
                return;
            }
        }
    }

    [[nodiscard]] bool headingsMatch(std::size_t source, std::size_t target) const {
        return areOpposites(heading(source), heading(target)) ||
               pairing(heading(source), heading(target)) != Pairing::None;
    }

    /// "source" alone may say where a fact came from, so the two ends count only together.
    [[nodiscard]] std::optional<Ends> namedEnds() const {
        const std::vector<std::size_t> sources = headed(Role::Source);
        const std::vector<std::size_t> targets = headed(Role::Target);
        if (sources.empty() || targets.empty()) {
            return std::nullopt;
        }
        const std::size_t to = targets[0];
        const auto headsNames = [&](std::size_t column) { return lowerCased(heading(column)).ends_with("name"); };
        const std::size_t from = std::ranges::max(sources, {}, [&](std::size_t column) {
            return std::tuple(headingsMatch(column, to), headsNames(column) == headsNames(to),
                              sharesNames(body_, column, to),
                              std::max<std::size_t>(1, likeness(heading(column), heading(to))));
        });
        if (pairing(heading(from), heading(to)) == Pairing::Numbered &&
            followsEnds(std::min(from, to), Pairing::Named)) {
            return std::nullopt;
        }
        return Ends{.source = from, .target = to};
    }

    /// In "TF,Target,Source", the source is a database: it has none of the targets' names, and another column has.
    Ends withTrueSource(Ends ends) {
        const std::size_t source = ends.source;
        const std::size_t target = ends.target;
        if (wanted_.declared || !hasOtherMeaning(heading(source)) || sharesNames(body_, source, target)) {
            return ends;
        }
        const bool matched = headingsMatch(source, target);
        const Column other = firstFree([&](std::size_t column) {
            if (column >= comparedColumns || column == target || !evidence_.couldHoldNodes(column) ||
                (column > target && (mostly(body_, column, isNumber) || (matched && source < target)))) {
                return false;
            }
            const bool shared = formOnePool(body_, column, target) ||
                                (column < target && target < source && !mostly(body_, column, isNumber) &&
                                 !sharesNames(body_, column, source) && sharesNames(body_, column, target));
            return shared && (!matched || evidence_.hasFewValues(source, column, target));
        });
        return other ? replaced(ends, source, *other, false) : ends;
    }

    /// The first two columns whose headings are paired in this way, and whose values could be nodes.
    [[nodiscard]] std::optional<Ends> pairedEnds(Pairing kind) const {
        const std::size_t count = std::min<std::size_t>(header_.headings.size(), 100);
        for (std::size_t from = 0; from < count; ++from) {
            for (std::size_t to = 0; to < count; ++to) {
                const bool twins = kind == Pairing::Numbered && to == from + 1 && heading(from) == heading(to) &&
                                   evidence_.role(from) == Role::Nodes;
                if ((twins || pairing(heading(from), heading(to)) == kind) && couldBeEnd(from) && couldBeEnd(to) &&
                    (kind == Pairing::Named || !evidence_.onlyCounts(from, to)) &&
                    !followsEnds(std::min(from, to), kind)) {
                    return Ends{.source = from, .target = to};
                }
            }
        }
        return std::nullopt;
    }

    /// Whether the ends seem to stand further left, as in "user,friend,city1,city2".
    [[nodiscard]] bool followsEnds(std::size_t column, Pairing kind) const {
        for (std::size_t b = 1; b < column; ++b) {
            const std::size_t a = b - 1;
            if (!couldStartEnds(a)) {
                continue;
            }
            const bool named = evidence_.role(a) == Role::Nodes && evidence_.role(b) == Role::Nodes;
            const bool shared = sharesNames(body_, a, b) && !countsRows(body_, a);
            if (kind == Pairing::Numbered ? named || shared : shared && (named || !mostly(body_, a, isNumber))) {
                return true;
            }
        }
        return false;
    }

    /// "id" heads nodes in "id,friend_id,since", and "row" does in "row,col,data".
    [[nodiscard]] std::optional<Ends> endsUnderIndexHeading() const {
        const std::vector<std::size_t> others = freeColumns(
            [&](std::size_t column) { return column < comparedColumns && evidence_.couldHoldNodes(column); });
        const auto isHeaded = [&](std::size_t column) { return evidence_.isHeadedAsNodes(column); };
        const Column index = firstFree(
            [&](std::size_t column) { return evidence_.role(column) == Role::Index && mayHeadNodes(heading(column)); });
        if (!index || others.empty() || *index > others[0]) {
            return std::nullopt;
        }
        if (others[0] == *index + 1 && areOpposites(heading(*index), heading(others[0]))) {
            return Ends{.source = *index, .target = others[0]};
        }
        if (width_ == 2) {
            return std::nullopt;
        }
        const bool repeats = 10 * namesIn(body_, *index).size() <= 9 * body_.size();
        const auto peer = std::ranges::find_if(others, [&](std::size_t column) { return headsPeer(heading(column)); });
        const auto sharing =
            std::ranges::find_if(others, [&](std::size_t column) { return sharesNames(body_, *index, column); });
        const bool named = peer != others.end() && (repeats || sharesNames(body_, *index, *peer));
        // The numbers of rows, and those of a few groups, are among the nodes' by chance.
        const bool telling = !mostly(body_, *index, isNumber) || (repeats && namesIn(body_, *index).size() >= 10);
        if (!named && (sharing == others.end() || !telling)) {
            return std::nullopt;
        }
        const std::size_t partner = named ? *peer : *sharing;
        const auto isRival = [&](std::size_t column) {
            if (column == partner || headsOwnName(heading(column))) {
                return false;
            }
            const bool standsBetween = !repeats && column < partner && !allDiffer(body_, column);
            const auto endsLike = named && repeats ? formOnePool : lookLikeEnds;
            return standsBetween || (isHeaded(column) && isHeaded(partner) && !headsPeer(heading(column))) ||
                   endsLike(body_, std::min(column, partner), std::max(column, partner));
        };
        return std::ranges::any_of(others, isRival) ? std::nullopt
                                                    : std::optional(Ends{.source = *index, .target = partner});
    }

    /// Under a heading of any language, 1, 2, 3 ... numbers the rows if two other columns hold the same names.
    std::optional<Ends> endsAfterRowNumbers() {
        if (header_.headings.empty() || evidence_.role(0) != Role::Unknown || !countsRows(body_, 0)) {
            return std::nullopt;
        }
        const Column first = firstFree([&](std::size_t a) {
            return a > 0 && a < comparedColumns && couldStartEnds(a) && formOnePool(body_, a, a + 1) &&
                   !formOnePool(body_, 0, a);
        });
        if (first > 1) {
            draft_.report.notes.push_back(
                fmt::format("Column 1 counts the rows, and columns {} and {} hold the same names, so those two were "
                            "read as nodes; if that is wrong, set the import options source-column and target-column.",
                            *first + 1, *first + 2));
        }
        return first ? std::optional(Ends{.source = *first, .target = *first + 1}) : std::nullopt;
    }

    std::size_t nextNodeColumn(Role preferred) {
        Column found = preferred == Role::Nodes
                           ? std::nullopt
                           : firstFree([&](std::size_t column) { return evidence_.isEnd(column, preferred); });
        found = found ? found : firstFree([&](std::size_t column) { return evidence_.couldHoldNodes(column); });
        found = found ? found : firstFree([&](std::size_t column) {
            return header_.headings.empty() ? width_ == 2 || !evidence_.holdsTimes(column)
                                            : width_ == 2 && evidence_.role(column) == Role::Index;
        });
        if (!found) {
            input_.source.refuse(fmt::format("{}; set the import options source-column and target-column",
                                             header_.headings.empty()
                                                 ? "all columns but one hold times"
                                                 : "the header does not name two columns of nodes"),
                                 header_.line);
        }
        taken_.insert(*found);
        return *found;
    }

    /// The two ends of an edge draw on one pool of names, which a time, a row's id, a layer or a city does not.
    Ends withOnePoolOfNames(Ends ends) {
        for (std::size_t other = 0; other < std::min(width_, comparedColumns); ++other) {
            const bool named = evidence_.isHeadedAsNodes(other);
            if (taken_.contains(other) || evidence_.holdsTimes(other) ||
                (!named && evidence_.role(other) != Role::Unknown)) {
                continue;
            }
            const bool doubtful = !named && mostly(body_, other, isNumber); // weights could fit by chance
            for (const auto& [kept, dropped] : {std::pair{ends.source, ends.target}, {ends.target, ends.source}}) {
                if (evidence_.suitsBetter(kept, dropped, other) ||
                    (dropped == ends.source && evidence_.groupsRows(dropped, kept, other))) {
                    return replaced(ends, dropped, other, doubtful);
                }
            }
        }
        return ends;
    }

    /// Takes `other` in place of one end and says so, or asks if that is doubtful.
    Ends replaced(Ends ends, std::size_t dropped, std::size_t other, bool doubtful) {
        const std::string advice = fmt::format("set the import options source-column and target-column to {} and {}",
                                               ends.source + 1, ends.target + 1);
        const std::size_t kept = dropped == ends.source ? ends.target : ends.source;
        ends.source = std::min(kept, other);
        ends.target = std::max(kept, other);
        const std::string found =
            fmt::format("{} and {} hold the same names, and column {} {}", ends.source + 1, ends.target + 1,
                        dropped + 1, evidence_.hasFewValues(dropped, kept, other) ? "only a few values" : "other ones");
        if (doubtful) {
            input_.source.refuse(
                fmt::format("columns {}; {}, or to {} and {}", found, advice, ends.source + 1, ends.target + 1),
                body_[0].line);
        }
        draft_.report.notes.push_back(
            fmt::format("Columns {}, so those two were read as nodes; if that is wrong, {}.", found, advice));
        return ends;
    }

    const Input& input_;
    const Header& header_;
    const ColumnEvidence& evidence_;
    Draft& draft_;
    SampleRows body_;
    std::size_t width_;
    EndsWanted wanted_;
    std::set<std::size_t> taken_;
};

} // namespace

Ends chooseEnds(const Input& input, const Header& header, const ColumnEvidence& evidence, EndsWanted wanted,
                Draft& draft) {
    return EndChooser(input, header, evidence, std::move(wanted), draft).choose();
}

} // namespace edgewise::formats
