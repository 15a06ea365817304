#include "analysis/findings.hpp"

#include "analysis/caption.hpp"
#include "analysis/contest.hpp"
#include "analysis/differences.hpp"
#include "analysis/ready_made.hpp"
#include "analysis/standings.hpp"
#include "analysis/versions.hpp"
#include "analysis/view_notes.hpp"
#include "experiment/offered_views.hpp"
#include "experiment/typed_tasks.hpp"
#include "sampling/non_edge_sampler.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace edgewise {
namespace {

using Rows = std::vector<std::size_t>;

constexpr double tie = 1e-12;
/// A smaller gain over guessing is too slight to be shared out.
constexpr double slightGain = 0.05;

/// With three decimals, or as many more as tell it from the other.
std::string beside(double value, double other) {
    int decimals = 3;
    while (decimals < 6 && std::abs(value - other) > tie &&
           fmt::format("{:.{}f}", value, decimals) == fmt::format("{:.{}f}", other, decimals)) {
        ++decimals;
    }
    return fmt::format("{:.{}f}", value, decimals);
}

std::string ordinal(std::size_t place) {
    const std::size_t digit = place / 10 % 10 == 1 ? 0 : place % 10;
    return std::to_string(place) + (digit == 1 ? "st" : digit == 2 ? "nd" : digit == 3 ? "rd" : "th");
}

/// "on all 5 networks", "on 2 of 5 networks".
std::string onSome(std::size_t some, std::size_t all) {
    if (some == all) {
        return all == 2 ? "on both networks" : fmt::format("on all {} networks", all);
    }
    return some == 0 ? "on no network" : fmt::format("on {} of {} networks", some, all);
}

class Writer {
public:
    explicit Writer(const Contest& contest) : contest_(contest), pivot_(contest.pivot) {}

    [[nodiscard]] Finding leader() const {
        const std::size_t first = contest_.order[0];
        const std::size_t second = contest_.order[1];
        View view = viewAs("The lead", Chart::Differences);
        const std::string& id = pivot_.rows[first].id;
        view.reference = std::ranges::count(pivot_.rows, id, &Heading::id) == 1 ? id : nameOf(first);
        if (mean(first) - mean(second) <= tie) {
            return {fmt::format("{} and {} tie for the best {}, {:.3f}.", nameOf(first), nameOf(second), measure(),
                                mean(first)),
                    view};
        }
        return {fmt::format("{} leads with {} {}, against {} for {}. {}", nameOf(first), measure(),
                            beside(mean(first), mean(second)), beside(mean(second), mean(first)), nameOf(second),
                            significance(first, second)),
                view};
    }

    [[nodiscard]] std::optional<Finding> embeddings() const {
        const auto isEmbedding = [](const Axes& axes) { return axes.dimension && !sameId(axes.family, "ensemble"); };
        const auto baseline = best([](const Axes& axes) { return isBuiltIn(axes, "ne-heuristics"); });
        const auto rival = best(isEmbedding);
        if (!baseline || !rival) {
            return std::nullopt;
        }
        const std::string scores = fmt::format("{} against {}{}", beside(mean(*rival), mean(*baseline)),
                                               beside(mean(*baseline), mean(*rival)), cost(*rival, *baseline));
        View view = viewAs("Against time", Chart::TradeOff);
        view.columns.clear();
        if (mean(*rival) > mean(*baseline) + tie) {
            return Finding{fmt::format("The best embedding, {}, is ahead of {}: {}. {}", nameOf(*rival),
                                       nameOf(*baseline), scores, significance(*rival, *baseline)),
                           view};
        }
        std::size_t wins = 0;
        for (std::size_t column = 0; column < networks(); ++column) {
            const auto isAhead = [&](std::size_t row) {
                return isEmbedding(contest_.axesOf(row)) && value(row, column) > value(*baseline, column) + tie;
            };
            wins += std::ranges::any_of(contest_.order, isAhead) ? 1 : 0;
        }
        const std::string where = wins > 0 ? " on average, though one does " + onSome(wins, networks())
                                           : (networks() > 1 ? " on any network" : "");
        return Finding{fmt::format("No embedding beats {}{}. The best, {}, scores {}.", nameOf(*baseline), where,
                                   nameOf(*rival), scores),
                       view};
    }

    [[nodiscard]] std::optional<Finding> degree() const {
        const auto byDegree = best([](const Axes& axes) {
            return isBuiltIn(axes, "preferential-attachment") || isBaseline(axes, degreeBaseline);
        });
        const auto chance = best([](const Axes& axes) { return isBaseline(axes, chanceBaseline); });
        if (!byDegree || (!chance && pivot_.view.values.front() != "auc")) {
            return std::nullopt;
        }
        const double guessing = chance ? mean(*chance) : 0.5;
        const double top = mean(contest_.order.front());
        const double own = mean(*byDegree);
        const std::string score = fmt::format("{} scores {}{}", chance ? "the degree baseline" : nameOf(*byDegree),
                                              beside(own, top), networks() > 1 ? " on average" : "");
        const View view = viewAs("Scores", Chart::Heatmap);
        if (top - guessing < slightGain) {
            return Finding{fmt::format("No method does much better than guessing, which scores {:.3f}.", guessing),
                           view};
        }
        // A mean is reported only where the networks agree with it.
        std::size_t explained = 0;
        std::size_t useful = 0;
        for (std::size_t column = 0; column < networks(); ++column) {
            const double floor = chance ? value(*chance, column) : guessing;
            const double gain = value(*byDegree, column) - floor;
            useful += gain > slightGain ? 1 : 0;
            explained += gain > 0 && 2 * gain > value(contest_.order.front(), column) - floor ? 1 : 0;
        }
        if (explained % networks() != 0) {
            return Finding{
                fmt::format("Degree alone explains most of the score {}: {}.", onSome(explained, networks()), score),
                view};
        }
        if (useful % networks() != 0) {
            return Finding{
                fmt::format("Degree alone does better than guessing {}: {}.", onSome(useful, networks()), score), view};
        }
        if (own <= guessing) {
            return Finding{fmt::format("Degree alone does no better than guessing: {}.", score), view};
        }
        if (own >= top - tie) {
            return Finding{fmt::format("No method does better than degree alone: {}.", score), view};
        }
        const double share = (own - guessing) / (top - guessing);
        return Finding{fmt::format("Degree alone {} most of the score: {}, which is {:.0f}% of the leader's gain over "
                                   "guessing.",
                                   share > 0.5 ? "explains" : "does not explain", score,
                                   std::floor(100 * share + 1e-9)),
                       view};
    }

private:
    static bool isBuiltIn(const Axes& axes, std::string_view id) {
        return axes.method == id && builtInMethod(axes) != nullptr;
    }
    static bool isBaseline(const Axes& axes, std::string_view id) {
        return axes.method == id && axes.family == baselineFamily;
    }

    [[nodiscard]] std::size_t networks() const { return pivot_.columns.size(); }
    [[nodiscard]] std::string nameOf(std::size_t row) const { return pivot_.rows[row].label(); }
    [[nodiscard]] double mean(std::size_t row) const { return contest_.means[row]; }
    [[nodiscard]] double value(std::size_t row, std::size_t column) const {
        return pivot_.cell({row, column}).reading->value;
    }
    [[nodiscard]] std::string measure() const {
        return (networks() > 1 ? "mean " : "") + pivot_.panels.front().quantity.title;
    }

    [[nodiscard]] std::optional<std::size_t> best(bool (*qualifies)(const Axes&)) const {
        const auto found =
            std::ranges::find_if(contest_.order, [&](std::size_t row) { return qualifies(contest_.axesOf(row)); });
        return found == contest_.order.end() ? std::nullopt : std::optional(*found);
    }

    [[nodiscard]] View viewAs(std::string name, Chart chart) const {
        View view = pivot_.view;
        view.name = std::move(name);
        view.chart = chart;
        view.order = Order::BestFirst;
        return view;
    }

    [[nodiscard]] std::string cost(std::size_t row, std::size_t baseline) const {
        const double ratio = contest_.seconds[row] / contest_.seconds[baseline];
        // Ready-made vectors were trained elsewhere, and not timed.
        if (!std::isfinite(ratio) || ratio < 0.005 || contest_.axesOf(row).family == readyMadeFamily) {
            return "";
        }
        return ratio < 0.95 ? fmt::format(", in {:.0f}% of the time", 100 * ratio)
                            : fmt::format(", at {:.{}f} times the cost", ratio, ratio < 10 ? 1 : 0);
    }

    /// Of a gap in the means that favours `ahead`.
    [[nodiscard]] std::string significance(std::size_t ahead, std::size_t behind) const {
        std::size_t wins = 0;
        std::size_t losses = 0;
        std::vector<Difference> tested;
        std::string objection;
        for (std::size_t column = 0; column < networks(); ++column) {
            const Difference difference = differenceOf(*pivot_.table, pivot_.cell({ahead, column}),
                                                       pivot_.cell({behind, column}), pivot_.panels.front().quantity);
            if (!difference.test) {
                objection = difference.objection;
                continue;
            }
            tested.push_back(difference);
            (*difference.mean > 0 ? wins : losses) += difference.isSignificant() ? 1 : 0;
        }
        if (tested.empty()) {
            return fmt::format("The gap is untested: {}.", objection);
        }
        if (networks() == 1) {
            return fmt::format("The gap is {}significant ({}, {}).", wins > 0 ? "" : "not ", pText(tested[0].test->p),
                               counted(tested[0].splits, "repeat"));
        }
        return fmt::format("The gap is significant {}{}{}.", onSome(wins, networks()),
                           losses > 0 ? fmt::format(", and significantly reversed on {}", losses) : "",
                           tested.size() < networks() ? fmt::format(" ({} untested)", networks() - tested.size()) : "");
    }

    const Contest& contest_;
    const Pivot& pivot_;
};

/// Whether two results were tested alike, but for their non-edges.
bool differOnlyInNegatives(const Coordinates& a, const Coordinates& b) {
    return std::ranges::all_of(axisNames(), [&](const AxisName& name) {
        return name.axis <= Axis::Network || name.axis == Axis::Repeat || name.axis == Axis::Negatives ||
               a[name.axis] == b[name.axis];
    });
}

std::string rankingText(const Pivot& ranking) {
    std::vector<std::vector<std::size_t>> places;
    std::vector<std::string> leaders;
    for (std::size_t column = 0; column < ranking.columns.size(); ++column) {
        places.push_back(placesIn(ranking, column, 0));
        const auto first = std::ranges::find(places.back(), 1U) - places.back().begin();
        leaders.push_back(std::ranges::count(places.back(), 1U) == 1 ? ranking.rows[first].label() : "");
    }
    const auto kind = [&](std::size_t column) { return ranking.columns[column].title; };
    CellIndex mover;
    std::size_t longest = 0;
    for (std::size_t offset = 0; offset < ranking.cells.size(); ++offset) {
        const CellIndex at = ranking.indexAt(offset);
        const auto [low, high] = std::minmax(places[0][at.row], places[at.column][at.row]);
        if (high - low > longest) {
            longest = high - low;
            mover = at;
        }
    }
    if (longest == 0) {
        return fmt::format("The ranking is the same under all {} kinds of non-edges.", ranking.columns.size());
    }
    const auto usurper = std::ranges::find_if(
        leaders, [&](const std::string& leader) { return !leader.empty() && leader != leaders.front(); });
    std::string lead;
    const bool moverLeads = places[mover.column][mover.row] == 1;
    if (usurper != leaders.end() && !moverLeads) {
        lead = fmt::format("{} leads under {}, and ", *usurper, kind(usurper - leaders.begin()));
    }
    return fmt::format("The ranking changes with the non-edges: {}{} goes from {} ({}) to {} ({}).", lead,
                       ranking.rows[mover.row].label(), ordinal(places[0][mover.row]), kind(0),
                       ordinal(places[mover.column][mover.row]), kind(mover.column));
}

std::optional<Finding> negativesFinding(const TablePointer& table, const Rows& usable, std::size_t example) {
    Rows alike = usable;
    std::erase_if(alike, [&](std::size_t row) {
        return !differOnlyInNegatives(table->positions[row], table->positions[example]);
    });
    const auto contest = table->levels[Axis::Negatives].size() > 1 ? contestAmong(table, alike, "auc") : std::nullopt;
    if (!contest) {
        return std::nullopt;
    }
    View view = negativesView();
    view.only = contest->pivot.view.only;
    const Pivot ranking = pivot(table, view);
    // Each kind must rest on the same networks.
    if (ranking.columns.size() < 2 || ranking.panels.size() != 1 ||
        std::ranges::any_of(ranking.cells, [](const Cell& cell) { return cell.partial || !cell.reading; })) {
        return std::nullopt;
    }
    return Finding{rankingText(ranking), view};
}

std::string scopeOf(const Contest& contest, std::size_t example) {
    const ResultTable& table = *contest.pivot.table;
    std::vector<std::string> setting;
    for (const AxisName& name : axisNames()) {
        const std::uint32_t level = table.positions[example][name.axis];
        if (name.axis > Axis::Network && name.axis != Axis::Repeat && level != noLevel &&
            (table.levels[name.axis].size() > 1 ||
             (name.axis == Axis::Negatives && table.levels[name.axis][level].id != "uniform"))) {
            setting.push_back(table.levels[name.axis][level].title +
                              (name.axis == Axis::Negatives ? " non-edges" : ""));
        }
    }
    if (!contest.otherNetworks.empty()) {
        std::vector<std::string> kept(contest.pivot.columns.size());
        std::ranges::transform(contest.pivot.columns, kept.begin(), &Heading::label);
        setting.push_back(someOf(kept));
    }
    std::vector<std::string> sentences;
    if (!setting.empty()) {
        sentences.push_back("For " + joined(setting, ", ") + '.');
    }
    if (table.rows[example].axes.negatives == heartNegatives) {
        sentences.emplace_back("These are chosen against resource allocation and PageRank.");
    }
    if (table.rows[example].axes.negatives == twoHopNegatives) {
        sentences.emplace_back(twoHopWarning);
    }
    if (table.rows[example].axes.task == reconstructionTask) {
        sentences.emplace_back(
            "Nothing is hidden, so a score that counts the edge itself, as Katz does, reads the answer.");
    }
    std::vector<std::string> others = contest.otherMethods;
    others.insert(others.end(), contest.otherNetworks.begin(), contest.otherNetworks.end());
    if (!others.empty()) {
        sentences.push_back(fmt::format("Left out for missing results: {}.", someOf(others)));
    }
    return joined(sentences, " ");
}

/// Returns their titles.
std::vector<std::string> dropEarlierVersions(Rows& rows, const ResultTable& table) {
    std::set<std::uint32_t> networks;
    for (const std::size_t row : rows) {
        networks.insert(table.positions[row][Axis::Network]);
    }
    std::vector<std::string> titles;
    for (const std::uint32_t level : earlierVersions(table, {networks.begin(), networks.end()})) {
        std::erase_if(rows, [&](std::size_t row) { return table.positions[row][Axis::Network] == level; });
        titles.push_back(table.levels[Axis::Network][level].title);
    }
    return titles;
}

} // namespace

Findings findingsOf(const TablePointer& table) {
    Findings findings;
    if (std::ranges::count(table->rows, Status::Pending, &ResultRow::status) > 0) {
        return findings;
    }
    const auto mayLeak = [&](std::size_t row) { return mayHaveSeenTestEdges(table->rows[row].axes); };
    Rows usable = keptRows(*table, {});
    std::erase_if(usable, mayLeak);
    dropEarlierVersions(usable, *table);
    for (Rows& group : groupsBySetting(*table)) {
        const bool anyReadyMade = std::erase_if(group, mayLeak) > 0;
        const std::vector<std::string> earlier = dropEarlierVersions(group, *table);
        const auto contest =
            group.empty() ? std::nullopt : contestAmong(table, group, headlineMetric(table->rows[group.front()].axes));
        if (!contest) {
            continue;
        }
        const Writer writer(*contest);
        findings.list = {writer.leader()};
        for (const auto& more :
             {writer.embeddings(), writer.degree(), negativesFinding(table, usable, group.front())}) {
            if (more) {
                findings.list.push_back(*more);
            }
        }
        std::vector<std::string> scope{
            scopeOf(*contest, group.front()),
            anyReadyMade ? "Ready-made vectors are left out, as they may have seen test edges." : "",
            earlier.empty() ? "" : countedOnce(earlier)};
        std::erase(scope, "");
        findings.scope = joined(scope, " ");
        break;
    }
    return findings;
}

std::size_t placeAmong(std::vector<View>& views, View view) {
    const auto same = std::ranges::find_if(views, [&](View own) {
        own.name = view.name;
        own.title = view.title;
        own.order = view.order;
        own.orderColumn = view.orderColumn;
        own.zoom = view.zoom;
        own.window = view.window;
        return own == view;
    });
    if (same != views.end()) {
        return same - views.begin();
    }
    const std::string stem = view.name;
    for (int number = 2; std::ranges::count(views, view.name, &View::name) > 0; ++number) {
        view.name = fmt::format("{} ({})", stem, number);
    }
    views.push_back(std::move(view));
    return views.size() - 1;
}

} // namespace edgewise
