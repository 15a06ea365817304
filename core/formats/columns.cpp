#include "formats/columns.hpp"

#include "formats/column_evidence.hpp"
#include "formats/times.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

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

class Chooser {
public:
    Chooser(const Input& input, const Header& header)
        : input_(input), header_(header), evidence_(input, header), body_(header.body), width_(evidence_.width()) {}

    Columns choose(Draft& draft) {
        const Options& options = input_.options;
        const bool timeless = lowerCased(options.timeColumn) == "none";
        Column source = named("source-column", options.sourceColumn);
        Column target = named("target-column", options.targetColumn);
        Column time = timeless ? std::nullopt : named("time-column", options.timeColumn);
        const bool unmarked = lowerCased(options.edgeColumn) == "none";
        Column mark = unmarked ? std::nullopt : named("edge-column", options.edgeColumn);
        draft.weighted = draft.weighted || (mark && evidence_.role(*mark) == Role::Weight);

        const std::string konect = konectKind(input_.sample);
        const bool guessed = !source && !target && !takeNamedEnds(source, target) &&
                             !takePairedEnds(Pairing::Named, source, target) &&
                             !takePairedEnds(Pairing::Numbered, source, target);
        source = source ? source : nextNodeColumn(guessed ? Role::Nodes : Role::Source);
        target = target ? target : nextNodeColumn(guessed ? Role::Nodes : Role::Target);
        if (guessed && source == 0 && target == 1) {
            evidence_.questionGuess(draft);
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
                    (kind == Pairing::Named || !evidence_.onlyCounts(from, to)) &&
                    !followsEnds(std::min(from, to), kind)) {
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
        return !taken_.contains(column) && !headsProperty(header_.headings[column]) && !evidence_.holdsTimes(column) &&
               !evidence_.holdsFractions(column) && !evidence_.namesIn(column).empty();
    }

    /// Whether the ends seem to stand further left, as in "user,friend,city1,city2".
    [[nodiscard]] bool followsEnds(std::size_t column, Pairing kind) const {
        for (std::size_t b = 1; b < column; ++b) {
            const std::size_t a = b - 1;
            if (!couldHoldNodes(a) || !couldHoldNodes(b) || !couldBeEnd(a) || !couldBeEnd(b)) {
                continue;
            }
            const bool headed = evidence_.role(a) == Role::Nodes && evidence_.role(b) == Role::Nodes;
            const bool shared = evidence_.sharesNames(a, b) && !countsRows(body_, a);
            if (kind == Pairing::Numbered ? headed || shared : shared && (headed || !mostly(body_, a, isNumber))) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool couldHoldNodes(std::size_t column) const {
        return (width_ == 2 || !evidence_.holdsTimes(column)) &&
               (evidence_.role(column) == Role::Nodes || isEnd(column, Role::Source) || isEnd(column, Role::Target) ||
                (evidence_.role(column) == Role::Unknown && !evidence_.holdsNoNodes(column)));
    }

    /// Whether a free column could hold nodes. Without a header, a last, third column of numbers holds weights.
    [[nodiscard]] bool leavesCandidates() const {
        const bool weights = header_.headings.empty() && width_ == 3 && mostly(body_, 2, isNumber);
        for (std::size_t column = 0; column < width_ && !weights; ++column) {
            if (!taken_.contains(column) && couldHoldNodes(column) && !evidence_.holdsFractions(column)) {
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
            if (!weights && (third || evidence_.role(column) == Role::Weight)) {
                weights = column;
            }
        }
        return weights;
    }

    /// "start" and "end" head dates as often as nodes.
    [[nodiscard]] bool isEnd(std::size_t column, Role end) const {
        return evidence_.role(column) == end && !taken_.contains(column) && !evidence_.holdsTimes(column);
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

    std::size_t nextNodeColumn(Role preferred) {
        Column found = take([&](std::size_t column) { return preferred != Role::Nodes && isEnd(column, preferred); });
        found = found ? found : take([&](std::size_t column) { return couldHoldNodes(column); });
        found = found ? found : take([&](std::size_t column) {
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
        return *found;
    }

    /// The two ends of an edge draw on one pool of names, which a time, a row's id or a city does not.
    void preferOnePoolOfNames(std::size_t& source, std::size_t& target, Draft& draft) {
        for (std::size_t other = 0; other < std::min<std::size_t>(width_, 20); ++other) {
            const bool headedAsNodes =
                evidence_.role(other) == Role::Nodes || isEnd(other, Role::Source) || isEnd(other, Role::Target);
            if (taken_.contains(other) || evidence_.holdsTimes(other) ||
                (!headedAsNodes && evidence_.role(other) != Role::Unknown)) {
                continue;
            }
            for (const auto& [kept, dropped] : {std::pair{source, target}, {target, source}}) {
                if (!evidence_.suitsBetter(kept, dropped, other)) {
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
        const Column headed = take([&](std::size_t column) { return evidence_.role(column) == Role::Time; });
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
                draft.weighted || evidence_.role(column) == Role::Weight || holds("weight") ||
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
    ColumnEvidence evidence_;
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
