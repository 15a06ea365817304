#include "formats/columns.hpp"

#include "formats/times.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace edgewise::formats {
namespace {

using Column = std::optional<std::size_t>;

/// How many characters two headings share at their starts and ends: "gene1" goes with "gene2", not with "source".
std::size_t likeness(std::string_view a, std::string_view b) {
    return (std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin()) +
           (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

/// "sym", "asym" or "bip" if the file opens with KONECT's header.
std::string konectKind(const Sample& sample) {
    if (sample.comments.empty() || !sample.comments[0].fields[0].starts_with('%')) {
        return {};
    }
    const std::vector<std::string> words = pieces(sample.comments[0].fields[0], "% \t");
    return !words.empty() && (words[0] == "sym" || words[0] == "asym" || words[0] == "bip") ? words[0] : "";
}

bool isFraction(std::string_view field) {
    const double number = cellNumber(field).value_or(0);
    return number != std::floor(number);
}

bool isTimeOfDay(std::string_view field) {
    return field.find(':') != std::string_view::npos && isDate("2000-01-01 " + std::string(field));
}

class Chooser {
public:
    Chooser(const Input& input, const Header& header)
        : input_(input), header_(header), body_(header.body),
          width_(std::max({std::size_t{2}, header.headings.size(), usualWidth(header.body)})) {}

    Columns choose(Draft& draft) {
        const Options& options = input_.options;
        const bool timeless = lowerCased(options.timeColumn) == "none";
        Column source = named("source-column", options.sourceColumn);
        Column target = named("target-column", options.targetColumn);
        Column time = timeless ? std::nullopt : named("time-column", options.timeColumn);
        const bool unmarked = lowerCased(options.edgeColumn) == "none";
        Column mark = unmarked ? std::nullopt : named("edge-column", options.edgeColumn);
        draft.weighted = draft.weighted || (mark && role(*mark) == Role::Weight);

        const std::string konect = konectKind(input_.sample);
        const bool guessed = !source && !target && !takeNamedEnds(source, target) &&
                             !takePairedEnds(Pairing::Named, source, target) &&
                             !takePairedEnds(Pairing::Numbered, source, target);
        source = source ? source : nextNodeColumn(guessed ? Role::Nodes : Role::Source);
        target = target ? target : nextNodeColumn(guessed ? Role::Nodes : Role::Target);
        if (guessed && source == 0 && target == 1) {
            questionGuess(draft);
        }
        if (guessed && !draft.bipartite && konect.empty()) {
            preferOnePoolOfNames(*source, *target, draft);
        }

        draft.bipartite = draft.bipartite || konect == "bip";
        draft.directed = konect == "asym";
        if (!time && !timeless) {
            time = konect.empty() ? timeColumn() : take([](std::size_t column) { return column == 3; });
        }
        if (!mark && !unmarked && konect.empty()) {
            mark = markColumn();
        }
        draft.columnsGuessed = guessed && konect.empty() && leavesCandidates();
        noteUnused(draft);
        return {.source = *source, .target = *target, .time = time, .mark = mark, .width = width_};
    }

private:
    [[nodiscard]] Role role(std::size_t column) const {
        return column < header_.headings.size() ? roleOfHeading(header_.headings[column]) : Role::Unknown;
    }

    /// Claims the first free column that passes the test.
    Column take(const std::function<bool(std::size_t)>& test) {
        for (std::size_t column = 0; column < width_; ++column) {
            if (!taken_.contains(column) && test(column)) {
                taken_.insert(column);
                return column;
            }
        }
        return std::nullopt;
    }

    /// "source" alone may say where a fact came from, so the two ends count only together.
    bool takeNamedEnds(Column& source, Column& target) {
        Column from;
        Column to;
        for (std::size_t column = 0; column < width_ && !to; ++column) {
            to = isEnd(column, Role::Target) ? Column(column) : std::nullopt;
        }
        const auto fit = [&](std::size_t column) { return likeness(header_.headings[column], header_.headings[*to]); };
        for (std::size_t column = 0; column < width_ && to; ++column) {
            if (isEnd(column, Role::Source) && (!from || fit(column) > std::max<std::size_t>(1, fit(*from)))) {
                from = column;
            }
        }
        if (from && pairing(header_.headings[*from], header_.headings[*to]) == Pairing::Numbered &&
            followsEnds(std::min(*from, *to), Pairing::Named)) {
            return false;
        }
        if (from) {
            source = from;
            target = to;
            taken_.insert({*from, *to});
        }
        return from.has_value();
    }

    /// Takes the first two columns whose headings are paired in this way, and whose values could be nodes.
    bool takePairedEnds(Pairing kind, Column& source, Column& target) {
        const auto& headings = header_.headings;
        const std::size_t count = std::min<std::size_t>(headings.size(), 100);
        for (std::size_t from = 0; from < count; ++from) {
            for (std::size_t to = 0; to < count; ++to) {
                if (pairing(headings[from], headings[to]) == kind && couldBeEnd(from) && couldBeEnd(to) &&
                    (kind == Pairing::Named || !onlyCounts(from, to)) && !followsEnds(std::min(from, to), kind)) {
                    source = from;
                    target = to;
                    taken_.insert({from, to});
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] bool couldBeEnd(std::size_t column) const {
        return !taken_.contains(column) && !headsProperty(header_.headings[column]) && !holdsTimes(column) &&
               !mostly(body_, column, isFraction) && !namesIn(column).empty();
    }

    /// V1 and V2 say nothing if V3 follows, and two numbered columns with nothing in common are seldom ends.
    [[nodiscard]] bool onlyCounts(std::size_t from, std::size_t to) const {
        std::string third = header_.headings[to];
        std::ranges::replace(third, '2', '3');
        return (third != header_.headings[to] && std::ranges::count(header_.headings, third) > 0) ||
               !sharesNames(from, to);
    }

    /// Whether the ends seem to stand further left, as in "user,friend,city1,city2".
    [[nodiscard]] bool followsEnds(std::size_t column, Pairing kind) const {
        for (std::size_t b = 1; b < column; ++b) {
            const std::size_t a = b - 1;
            if (!couldHoldNodes(a) || !couldHoldNodes(b) || !couldBeEnd(a) || !couldBeEnd(b)) {
                continue;
            }
            const bool headed = role(a) == Role::Nodes && role(b) == Role::Nodes;
            const bool shared = sharesNames(a, b) && !countsRows(body_, a);
            if (kind == Pairing::Numbered ? headed || shared : shared && (headed || !mostly(body_, a, isNumber))) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool holdsTimes(std::size_t column) const {
        return mostly(body_, column, isDate) || mostly(body_, column, isTimeOfDay);
    }

    [[nodiscard]] bool couldHoldNodes(std::size_t column) const {
        return (width_ == 2 || !holdsTimes(column)) &&
               (role(column) == Role::Nodes || isEnd(column, Role::Source) || isEnd(column, Role::Target) ||
                (role(column) == Role::Unknown && !holdsNoNodes(column)));
    }

    /// Whether a free column could hold nodes. Without a header, a last, third column of numbers holds weights.
    [[nodiscard]] bool leavesCandidates() const {
        const bool weights = header_.headings.empty() && width_ == 3 && mostly(body_, 2, isNumber);
        for (std::size_t column = 0; column < width_ && !weights; ++column) {
            if (!taken_.contains(column) && couldHoldNodes(column) && !mostly(body_, column, isFraction)) {
                return true;
            }
        }
        return false;
    }

    /// A free column that says yes or no, else one of weights.
    [[nodiscard]] Column markColumn() const {
        Column weights;
        for (std::size_t column = 0; column < width_; ++column) {
            if (taken_.contains(column)) {
                continue;
            }
            if (column < header_.headings.size() && headsMark(header_.headings[column]) && isBinary(body_, column)) {
                return column;
            }
            const bool third = header_.headings.empty() && column == 2 && mostly(body_, column, isNumber);
            if (!weights && (third || role(column) == Role::Weight)) {
                weights = column;
            }
        }
        return weights;
    }

    /// "start" and "end" head dates as often as nodes.
    [[nodiscard]] bool isEnd(std::size_t column, Role end) const {
        return role(column) == end && !taken_.contains(column) && !holdsTimes(column);
    }

    Column named(std::string_view option, const std::string& wanted) {
        if (wanted.empty()) {
            return std::nullopt;
        }
        Column found = take([&](std::size_t column) {
            return column < header_.headings.size() &&
                   caseFolded(normalizedName(header_.headings[column])) == caseFolded(normalizedName(wanted)) &&
                   !isDigits(wanted);
        });
        found = found ? found : take([&](std::size_t column) { return std::to_string(column + 1) == wanted; });
        if (!found) {
            const std::string names = header_.headings.empty() ? "" : " or one of " + joined(header_.headings, ", ");
            input_.source.refuse(fmt::format("has no column {} that is not already in use; {}", shown(wanted),
                                             setOption(option, fmt::format("a number from 1 to {}{}", width_, names))));
        }
        return found;
    }

    /// Judged by its values alone.
    [[nodiscard]] bool holdsNoNodes(std::size_t column) const {
        const auto isEmptyOrArrow = [&](const SampleRow& row) {
            return row.field(column).find_first_not_of("-<=>") == std::string_view::npos;
        };
        if (std::all_of(body_.begin(), body_.end(), isEmptyOrArrow)) {
            return true;
        }
        if (column > 0 || width_ < 3) {
            return column > 1 &&
                   (mostly(body_, column, isDate) || (mostly(body_, column, isUnixTime) &&
                                                      !mostly(body_, 0, isUnixTime) && !mostly(body_, 1, isUnixTime)));
        }
        const bool textFollows = !mostly(body_, 1, isNumber) && !mostly(body_, 2, isNumber) && sharesNames(1, 2);
        return mostly(body_, 0, isDate) || (mostly(body_, 0, isFraction) && !mostly(body_, 1, isFraction)) ||
               (mostly(body_, 0, isNumber) && textFollows) ||
               (mostly(body_, 0, isUnixTime) && !mostly(body_, 1, isUnixTime) && sharesNames(1, 2));
    }

    [[nodiscard]] bool sharesNames(std::size_t a, std::size_t b) const {
        const std::set<std::string_view> names = namesIn(a);
        return std::any_of(body_.begin(), body_.end(),
                           [&](const SampleRow& row) { return names.contains(row.field(b)); });
    }

    std::size_t nextNodeColumn(Role preferred) {
        Column found = take([&](std::size_t column) { return preferred != Role::Nodes && isEnd(column, preferred); });
        found = found ? found : take([&](std::size_t column) { return couldHoldNodes(column); });
        found = found ? found : take([&](std::size_t column) {
            return header_.headings.empty() ? width_ == 2 || !holdsTimes(column)
                                            : width_ == 2 && role(column) == Role::Index;
        });
        if (!found) {
            input_.source.refuse(fmt::format("{}; set the import options source-column and target-column",
                                             header_.headings.empty()
                                                 ? "all columns but one hold times"
                                                 : "the header does not name two columns of nodes"),
                                 header_.line);
        }
        return *found;
    }

    [[nodiscard]] bool isOneLabel(std::size_t column) const {
        const std::string_view label = body_[0].field(column);
        return body_.size() > 2 && !isNumber(label) &&
               std::all_of(body_.begin(), body_.end(),
                           [&](const SampleRow& row) { return row.field(column) == label; });
    }

    /// With no header to go by, the first two columns are taken unless their values speak against it.
    void questionGuess(Draft& draft) const {
        const auto opensBracket = [](std::string_view name) {
            return (name.starts_with('(') || name.starts_with('[')) &&
                   name.find_first_of(")]") == std::string_view::npos;
        };
        if (mostly(body_, 0, opensBracket)) {
            input_.source.refuse("a separator stands between brackets; remove brackets round a pair, and put quotes "
                                 "round a name that holds the separator",
                                 body_[0].line);
        }
        if (width_ == 2 || role(0) != Role::Unknown || role(1) != Role::Unknown) {
            return;
        }
        if ((!mostly(body_, 2, isNumber) || isOneLabel(1)) && sharesNames(0, 2) && !sharesNames(0, 1)) {
            input_.source.refuse("the names in column 1 come again in column 3 but not in column 2; " +
                                     setOption("target-column", "3 or 2"),
                                 body_[0].line);
        }
        if (isOneLabel(0) && sharesNames(1, 2)) {
            input_.source.refuse("column 1 never changes, and columns 2 and 3 share names; " +
                                     setOption("source-column", "2 and target-column to 3, or to 1"),
                                 body_[0].line);
        }
        if (body_.size() >= 10 && countsRows(body_, 0) && mostly(body_, 2, isDigits)) {
            draft.report.notes.emplace_back("Column 1 was read as nodes, but it counts 1 up on every row; if it only "
                                            "numbers the rows, set the import options source-column to 2 and "
                                            "target-column to 3.");
        }
    }

    [[nodiscard]] std::set<std::string_view> namesIn(std::size_t column) const {
        std::set<std::string_view> names;
        for (const SampleRow& row : body_) {
            names.insert(row.field(column));
        }
        names.erase("");
        return names;
    }

    /// Whether `other` holds much the same names as `kept`, though not row by row, while `dropped` holds others.
    [[nodiscard]] bool suitsBetter(std::size_t kept, std::size_t dropped, std::size_t other) const {
        const auto keptNames = namesIn(kept);
        const auto shared = [&](const std::set<std::string_view>& names) {
            return static_cast<std::size_t>(std::count_if(
                names.begin(), names.end(), [&](std::string_view name) { return keptNames.contains(name); }));
        };
        const auto otherNames = namesIn(other);
        const auto droppedNames = namesIn(dropped);
        const auto repeats = std::count_if(body_.begin(), body_.end(),
                                           [&](const SampleRow& row) { return row.field(kept) == row.field(other); });
        const std::size_t common = shared(otherNames);
        return common >= 5 && 2 * common >= keptNames.size() + otherNames.size() - common &&
               2 * repeats < std::ssize(body_) && 2 * shared(droppedNames) < droppedNames.size();
    }

    /// The two ends of an edge draw on one pool of names, which a time, a row's id or a city does not.
    void preferOnePoolOfNames(std::size_t& source, std::size_t& target, Draft& draft) {
        for (std::size_t other = 0; other < std::min<std::size_t>(width_, 20); ++other) {
            const bool headedAsNodes =
                role(other) == Role::Nodes || isEnd(other, Role::Source) || isEnd(other, Role::Target);
            if (taken_.contains(other) || holdsTimes(other) || (!headedAsNodes && role(other) != Role::Unknown)) {
                continue;
            }
            for (const auto& [kept, dropped] : {std::pair{source, target}, {target, source}}) {
                if (!suitsBetter(kept, dropped, other)) {
                    continue;
                }
                const std::string advice = fmt::format(
                    "set the import options source-column and target-column to {} and {}", source + 1, target + 1);
                source = std::min(kept, other);
                target = std::max(kept, other);
                const std::string found = fmt::format("{} and {} hold the same names, and column {} other ones",
                                                      source + 1, target + 1, dropped + 1);
                if (!headedAsNodes && mostly(body_, other, isNumber)) { // weights could do that by chance
                    input_.source.refuse(
                        fmt::format("columns {}; {}, or to {} and {}", found, advice, source + 1, target + 1),
                        body_[0].line);
                }
                taken_.erase(dropped);
                taken_.insert(other);
                draft.report.notes.push_back(
                    fmt::format("Columns {}, so those two were read as nodes; if that is wrong, {}.", found, advice));
                return;
            }
        }
    }

    Column timeColumn() {
        const Column headed = take([&](std::size_t column) { return role(column) == Role::Time; });
        return headed ? headed : take([&](std::size_t column) {
            return mostly(body_, column, isDate) ||
                   (column >= header_.headings.size() && mostly(body_, column, isUnixTime));
        });
    }

    void noteUnused(Draft& draft) const {
        std::vector<std::string> unused;
        for (std::size_t column = 0; column < width_; ++column) {
            const auto holds = [&](std::string_view word) {
                return std::any_of(body_.begin(), body_.end(), [&](const SampleRow& row) {
                    const std::string value = lowerCased(row.field(column));
                    return value.starts_with('{') ? value.find(word) != std::string::npos : value == word;
                });
            };
            if (taken_.contains(column) || !mostly(body_, column, [](std::string_view) { return true; })) {
                continue;
            }
            const bool headed = column < header_.headings.size() && !header_.headings[column].empty();
            unused.push_back(headed ? shown(header_.headings[column]) : std::to_string(column + 1));
            draft.directed = draft.directed || holds("directed");
            draft.weighted =
                draft.weighted || role(column) == Role::Weight || holds("weight") ||
                (!headed && column == 2 && mostly(body_, column, isNumber) && !mostly(body_, column, isUnixTime));
        }
        if (!unused.empty()) {
            if (unused.size() > 20) {
                unused.resize(20);
                unused.emplace_back("and more");
            }
            draft.report.notes.push_back(fmt::format("{} {} {} not used.", unused.size() == 1 ? "Column" : "Columns",
                                                     joined(unused, ", "), unused.size() == 1 ? "was" : "were"));
        }
    }

    const Input& input_;
    const Header& header_;
    SampleRows body_;
    std::size_t width_;
    std::set<std::size_t> taken_;
};

} // namespace

bool isBinary(SampleRows rows, std::size_t column) {
    return std::ranges::all_of(rows, [&](const SampleRow& row) {
        const std::string value = lowerCased(row.field(column));
        return value.empty() || meansMissing(value) || meansZero(value) || cellNumber(value) == 1 || value == "true" ||
               value == "yes";
    });
}

Columns chooseColumns(const Input& input, const Header& header, Draft& draft) {
    return Chooser(input, header).choose(draft);
}

} // namespace edgewise::formats
