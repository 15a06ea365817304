#include "experiment/tuning.hpp"

#include "experiment/own_methods.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

const std::string* given(const Settings& settings, std::string_view id) {
    const auto found =
        std::find_if(settings.begin(), settings.end(), [&](const auto& entry) { return sameId(entry.first, id); });
    return found == settings.end() ? nullptr : &found->second;
}

} // namespace

std::vector<std::string> gridValues(std::string_view text) {
    std::string marked(text);
    int depth = 0;
    for (char& c : marked) {
        depth += (c == '[' || c == '(' ? 1 : 0) - (c == ']' || c == ')' ? 1 : 0);
        c = c == ',' && depth <= 0 ? '\n' : c;
    }
    return pieces(marked, "\n");
}

Settings gridOf(const Descriptor& method, const MethodChoice& choice) {
    for (const auto& [id, values] : choice.grid) {
        if (method.parameter(id) == nullptr) {
            const Parameters refused(method, {{id, values}});
        }
        if (sameId(id, "dimension")) {
            throw InputError(
                fmt::format("{}.dimension is not tuned: give several dimensions to compare them", method.id));
        }
    }
    Settings grid;
    std::size_t points = 1;
    for (const Parameter& parameter : method.parameters) {
        std::vector<std::string> typed = parameter.grid;
        if (const std::string* own = given(choice.grid, parameter.id)) {
            typed = parameter.type == ParameterType::Text
                        ? gridValues(*own)
                        : pieces(*own, parameter.type == ParameterType::RealList ? ",;" : ",; ");
        } else if (given(choice.parameters, parameter.id) != nullptr) {
            continue;
        }
        std::vector<std::string> values;
        for (const std::string& text : typed) {
            const std::string value =
                checkedValue(parameter, text, fmt::format("each grid value of {}.{}", method.id, parameter.id));
            if (std::find(values.begin(), values.end(), value) == values.end()) {
                values.push_back(value);
            }
        }
        if (!values.empty()) {
            grid[parameter.id] = joined(values, ", ");
            points *= values.size();
        }
        if (points > maximumGridPoints) {
            throw InputError(fmt::format("the grid of {} has more than {}; take fewer values", method.id,
                                         counted(maximumGridPoints, "point")));
        }
    }
    return grid;
}

void setGrid(MethodChoice& choice, const Settings& grid) {
    const Descriptor method = descriptorOf(choice);
    Settings checked = gridOf(method, {.grid = grid});
    for (const auto& [typed, values] : grid) {
        const std::string& id = method.parameter(typed)->id;
        choice.grid[id] = checked[id];
    }
}

std::vector<Settings> gridPoints(const Descriptor& method, const Settings& grid) {
    std::vector<Settings> points(1);
    for (const Parameter& parameter : method.parameters) {
        if (!grid.contains(parameter.id)) {
            continue;
        }
        std::vector<Settings> extended;
        for (const Settings& point : points) {
            for (const std::string& value : gridValues(grid.at(parameter.id))) {
                extended.push_back(point);
                extended.back()[parameter.id] = value;
            }
        }
        points = std::move(extended);
    }
    return points;
}

void chooseWinner(ResultRow& row) {
    std::vector<std::string> operators{""}; // of a method that needs none
    for (const Descriptor& descriptor : descriptors(ComponentKind::Operator)) {
        operators.push_back(descriptor.id);
    }
    double best = -1;
    std::vector<const Trial*> failed;
    for (const Trial& trial : row.trials) {
        if (trial.status != Status::Ok) {
            failed.push_back(&trial);
        }
        for (const std::string& id : operators) {
            if (const auto auc = trial.aucByOperator.find(id); auc != trial.aucByOperator.end() && auc->second > best) {
                best = auc->second;
                row.chosenParameters = trial.point;
                row.chosenOperator = id;
                row.validationAuc = id.empty() ? Metrics() : trial.aucByOperator;
            }
        }
    }
    if (failed.size() == row.trials.size()) {
        throw ComputeError("every grid point failed; the first: " + failed.at(0)->message);
    }
    if (!failed.empty()) {
        row.notes.push_back(fmt::format("Tuning passed over {} of {} for want of a result; the first: {}.",
                                        failed.size(), counted(row.trials.size(), "grid point"),
                                        failed.front()->message));
    }
}

} // namespace edgewise
