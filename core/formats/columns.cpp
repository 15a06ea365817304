#include "formats/columns.hpp"

#include "formats/node_columns.hpp"
#include "formats/times.hpp"
#include "formats/unicode.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace edgewise::formats {
namespace {

/// "20210315".
bool isCompactDate(std::string_view value) {
    return value.size() == 8 && isDigits(value) &&
           isDate(fmt::format("{}-{}-{}", value.substr(0, 4), value.substr(4, 2), value.substr(6)));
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
        const Column source = named("source-column", options.sourceColumn);
        const Column target = named("target-column", options.targetColumn);
        Column time = timeless ? std::nullopt : named("time-column", options.timeColumn);
        const bool unmarked = lowerCased(options.edgeColumn) == "none";
        Column mark = unmarked ? std::nullopt : named("edge-column", options.edgeColumn);
        draft.weighted = draft.weighted || (mark && evidence_.role(*mark) == Role::Weight);

        const std::string konect = konectKind(input_.sample);
        EndsWanted wanted{.source = source, .target = target, .declared = draft.bipartite || !konect.empty()};
        wanted.taken = taken_;
        const Ends ends = chooseEnds(input_, header_, evidence_, std::move(wanted), draft);
        taken_.insert({ends.source, ends.target});

        draft.bipartite = draft.bipartite || konect == "bip";
        draft.directed = konect == "asym";
        if (!time && !timeless) {
            time = konect.empty() ? timeColumn(draft) : take([](std::size_t column) { return column == 3; });
        }
        if (!mark && !unmarked && konect.empty()) {
            mark = markColumn();
        }
        draft.columnsGuessed = ends.guessed && konect.empty() && leavesCandidates();
        noteUnused(draft);
        const bool signs =
            mark && (!options.edgeColumn.empty() || headsMark(evidence_.heading(*mark))) && isSigns(*mark);
        return {.source = ends.source,
                .target = ends.target,
                .time = time,
                .mark = mark,
                .marksBySign = signs,
                .width = width_};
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

    /// Whether a free column could hold nodes. Without a header, a last, third column of numbers holds weights.
    [[nodiscard]] bool leavesCandidates() const {
        const bool weights = header_.headings.empty() && width_ == 3 && mostly(body_, 2, isNumber);
        for (std::size_t column = 0; column < width_ && !weights; ++column) {
            if (!taken_.contains(column) && evidence_.couldHoldNodes(column) && !evidence_.holdsFractions(column)) {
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
            if (headsMark(evidence_.heading(column)) && (isBinary(body_, column) || isSigns(column))) {
                return column;
            }
            const bool third = header_.headings.empty() && column == 2 && mostly(body_, column, isNumber);
            if (!weights && (third || evidence_.role(column) == Role::Weight)) {
                weights = column;
            }
        }
        return weights;
    }

    [[nodiscard]] bool isSigns(std::size_t column) const {
        return std::ranges::all_of(
            body_, [&](const SampleRow& row) { return std::abs(cellNumber(row.field(column)).value_or(0)) == 1; });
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

    /// What speaks for a column of times, from the least to the most.
    enum class TimeSign { None, Heading, Dates, HeadedNumbers, HeadedDates };

    [[nodiscard]] TimeSign timeSign(std::size_t column) const {
        const bool dates = mostly(body_, column, isDate);
        if (evidence_.role(column) != Role::Time) {
            const bool unheaded = column >= header_.headings.size();
            return dates || (unheaded && mostly(body_, column, isUnixTime)) ? TimeSign::Dates : TimeSign::None;
        }
        if (dates || mostly(body_, column, isUnixTime) || mostly(body_, column, isCompactDate)) {
            return TimeSign::HeadedDates;
        }
        return mostly(body_, column, isNumber) ? TimeSign::HeadedNumbers : TimeSign::Heading;
    }

    /// A plain number under "time" may be a duration, and one under "year" is coarse, so dates go first.
    Column timeColumn(Draft& draft) {
        Column best;
        TimeSign bestSign = TimeSign::None;
        std::size_t usable = 0;
        for (std::size_t column = 0; column < width_; ++column) {
            const TimeSign sign = taken_.contains(column) ? TimeSign::None : timeSign(column);
            usable += sign > TimeSign::Heading ? 1 : 0;
            if (sign > bestSign) {
                best = column;
                bestSign = sign;
            }
        }
        if (usable > 1) {
            draft.report.notes.push_back(fmt::format("Of {} that could hold the times, column {} was taken; the import "
                                                     "option time-column names another.",
                                                     counted(usable, "column"), evidence_.title(*best)));
        }
        if (best) {
            taken_.insert(*best);
        }
        return best;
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
            const bool headed = !evidence_.heading(column).empty();
            unused.push_back(evidence_.title(column));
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
