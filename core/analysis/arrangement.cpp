#include "analysis/arrangement.hpp"

#include <algorithm>

namespace edgewise {
namespace {

/// Takes the axis if it has no part yet.
std::optional<Axis> claim(Arrangement& plan, std::string_view id) {
    const auto axis = axisNamed(id);
    if (!axis || !plan.free[*axis]) {
        return std::nullopt;
    }
    plan.free[*axis] = false;
    return axis;
}

void giveNamedParts(Arrangement& plan, const View& view) {
    plan.free.values.fill(true);
    plan.contrast = view.combine == Combine::Difference ? claim(plan, view.contrast.axis) : std::nullopt;
    const auto fill = [&](Placement& place, std::string_view id) {
        place.main = claim(plan, id);
        place.axes.assign(place.main ? 1 : 0, place.main.value_or(Axis::Method));
    };
    fill(plan.rows, view.rows);
    fill(plan.panels, view.panels);
    fill(plan.columns, hasColumns(view.chart) ? view.columns : "");
    plan.free[Axis::Family] = plan.free[Axis::Repeat] =
        false; // one follows from the method, the other is always combined
    std::vector<std::string> over{"method", "network"};
    over.insert(over.end(), view.over.begin(), view.over.end());
    std::erase_if(
        over, [](const std::string& id) { return id == "task" || id == "protocol"; }); // their scores differ in kind
    for (const std::string& id : over) {
        if (const auto axis = claim(plan, id)) {
            plan.combined.push_back(*axis);
        }
    }
}

std::vector<std::size_t> shownRows(Arrangement& plan, const ResultTable& table, const View& view) {
    std::vector<std::size_t> rows = keptRows(table, view);
    const auto classifies = [&](std::size_t row) { return table.rows[row].axes.task == nodeClassificationTask; };
    if (needsRankedPairs(view) && !std::ranges::all_of(rows, classifies)) {
        std::erase_if(rows, classifies);
    }
    std::vector<Axis> needed;
    if (plan.contrast) {
        needed.push_back(*plan.contrast);
    } else if (view.values == std::vector<std::string>{"chosen_operator"}) {
        needed.push_back(Axis::Operator);
    } else if (view.combine == Combine::Deviation) {
        needed = plan.combined;
        std::erase_if(needed,
                      [&](Axis axis) { return std::count(view.over.begin(), view.over.end(), nameOf(axis).id) == 0; });
    }
    std::erase_if(rows, [&](std::size_t row) {
        const Coordinates& position = table.positions[row];
        if (!needed.empty() &&
            std::all_of(needed.begin(), needed.end(), [&](Axis axis) { return position[axis] == noLevel; })) {
            plan.omittedMethods.insert(position[Axis::Method]);
            return true;
        }
        if (!plan.contrast) {
            return false;
        }
        const std::string& level = table.levels[*plan.contrast][position[*plan.contrast]].id;
        return level != view.contrast.from && level != view.contrast.to;
    });
    return rows;
}

/// The methods or networks within which the axis has several levels.
std::set<std::uint32_t> ownersVarying(Axis axis, const ResultTable& table, const std::vector<std::size_t>& rows) {
    std::vector<std::uint32_t> seen(table.levels[ownerOf(axis)].size(), noLevel);
    std::set<std::uint32_t> varying;
    for (const std::size_t row : rows) {
        const std::uint32_t level = table.positions[row][axis];
        const std::uint32_t owner = table.positions[row][ownerOf(axis)];
        seen[owner] = seen[owner] == noLevel ? level : seen[owner];
        if (level != noLevel && level != seen[owner]) {
            varying.insert(owner);
        }
    }
    return varying;
}

Placement* placeOf(Arrangement& plan, Axis axis) {
    for (Placement* place : {&plan.rows, &plan.columns, &plan.panels}) {
        if (place->main == axis) {
            return place;
        }
    }
    return nullptr;
}

/// For a free axis that only tells the variants of a method or network apart: the owners that have such variants.
using VariantOwners = PerAxis<std::optional<std::set<std::uint32_t>>>;

VariantOwners giveOtherParts(Arrangement& plan, const ResultTable& table, const std::vector<std::size_t>& rows,
                             Chart chart) {
    VariantOwners variants;
    Placement& spare = hasColumns(chart) && chart != Chart::Lines ? plan.columns : plan.rows;
    for (const AxisName& name : axisNames()) {
        const Axis axis = name.axis;
        if (!plan.free[axis] || plan.present[axis].size() < 2) {
            continue;
        }
        if (ownerOf(axis) == Axis::Network && (showsTests(chart) || chart == Chart::Ranking)) {
            plan.panels.axes.push_back(axis); // each kind of test is ranked on its own
            plan.free[axis] = false;
            continue;
        }
        std::set<std::uint32_t> owners = ownersVarying(axis, table, rows);
        Placement* ownersPlace = placeOf(plan, ownerOf(axis));
        const bool methodsOwn = axis == Axis::Parameters || axis == Axis::Grid;
        if (ownersPlace != nullptr || methodsOwn) {
            if (!owners.empty()) {
                (ownersPlace != nullptr ? ownersPlace->axes : plan.combined).push_back(axis);
                variants[axis] = std::move(owners);
            }
        } else if (axis != Axis::Dimension || !owners.empty()) { // methods may differ in their usual dimension
            (chart == Chart::Ranking ? plan.rows : spare).axes.push_back(axis);
        }
    }
    return variants;
}

std::map<Coordinates, std::vector<std::size_t>> groupRepeats(const ResultTable& table, std::vector<std::size_t> rows,
                                                             const std::vector<Axis>& axes,
                                                             const VariantOwners& variants) {
    std::stable_sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
        return table.positions[a][Axis::Repeat] < table.positions[b][Axis::Repeat];
    });
    std::map<Coordinates, std::vector<std::size_t>> groups;
    for (const std::size_t row : rows) {
        const Coordinates& full = table.positions[row];
        Coordinates position;
        position.values.fill(noLevel);
        for (const Axis axis : axes) {
            position[axis] = !variants[axis] || variants[axis]->contains(full[ownerOf(axis)]) ? full[axis] : noLevel;
        }
        groups[position].push_back(row);
    }
    return groups;
}

/// Puts each setting to which the axis does not apply under every one of its levels.
void repeatUnder(Axis axis, Arrangement& plan) {
    const bool combined = std::count(plan.combined.begin(), plan.combined.end(), axis) > 0;
    std::vector<Setting> all;
    for (Setting& setting : plan.settings) {
        if (setting.position[axis] != noLevel || plan.present[axis].empty()) {
            all.push_back(std::move(setting));
            continue;
        }
        if (!combined && plan.present[axis].size() > 1) {
            plan.repeatedMethods[axis].insert(setting.position[Axis::Method]);
        }
        for (const std::uint32_t level : plan.present[axis]) {
            setting.position[axis] = level;
            all.push_back(setting);
            setting.standIn = setting.standIn || combined;
        }
    }
    plan.settings = std::move(all);
}

} // namespace

bool needsRankedPairs(const View& view) {
    return view.chart != Chart::Results && (view.values == View().values || view.chart == Chart::PrecisionRecall);
}

Arrangement arrange(const ResultTable& table, const View& view) {
    Arrangement plan;
    giveNamedParts(plan, view);
    const std::vector<std::size_t> rows = shownRows(plan, table, view);
    for (const std::size_t row : rows) {
        for (const AxisName& name : axisNames()) {
            if (const std::uint32_t level = table.positions[row][name.axis]; level != noLevel) {
                plan.present[name.axis].insert(level);
            }
        }
    }
    const VariantOwners variants = giveOtherParts(plan, table, rows, view.chart);

    std::vector<Axis> axes = plan.combined;
    for (const Placement* place : {&plan.rows, &plan.columns, &plan.panels}) {
        axes.insert(axes.end(), place->axes.begin(), place->axes.end());
    }
    if (plan.contrast) {
        axes.push_back(*plan.contrast);
    }
    for (auto& [position, repeats] : groupRepeats(table, rows, axes, variants)) {
        plan.settings.push_back({position, std::move(repeats)});
    }
    for (const Axis axis : axes) {
        if (!variants[axis]) {
            repeatUnder(axis, plan);
        }
    }
    std::erase_if(plan.combined, [&](Axis axis) { return plan.present[axis].size() < 2; });
    return plan;
}

std::vector<std::uint32_t> levelsOn(const Coordinates& position, const std::vector<Axis>& axes) {
    std::vector<std::uint32_t> levels(axes.size());
    std::transform(axes.begin(), axes.end(), levels.begin(), [&](Axis axis) { return position[axis]; });
    return levels;
}

} // namespace edgewise
