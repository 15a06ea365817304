#include "support/descriptor.hpp"

#include "support/edit_distance.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace edgewise {
namespace {

std::optional<std::string> spelledNumber(const Parameter& parameter, std::string_view text) {
    const auto number = parseReal(text);
    if (!number || *number < parameter.minimum || *number > parameter.maximum ||
        (parameter.type == ParameterType::Integer && *number != std::floor(*number))) {
        return std::nullopt;
    }
    return shortest(*number + 0.0); // adding zero turns -0 into 0
}

std::optional<std::string> spelledList(const Parameter& parameter, std::string_view text) {
    std::vector<std::string> items;
    for (const std::string& piece : pieces(text, " ,;[]()")) {
        const auto item = spelledNumber(parameter, piece);
        if (!item) {
            return std::nullopt;
        }
        items.push_back(*item);
    }
    return items.empty() ? std::nullopt : std::optional(joined(items, " "));
}

std::optional<std::string> spelled(const Parameter& parameter, std::string_view text) {
    const std::string word = lowerCased(trimmed(text));
    switch (parameter.type) {
    case ParameterType::Integer:
    case ParameterType::Real:
        return spelledNumber(parameter, text);
    case ParameterType::RealList:
        return spelledList(parameter, text);
    case ParameterType::Flag:
        if (word == "true" || word == "yes" || word == "on" || word == "1") {
            return "true";
        }
        if (word == "false" || word == "no" || word == "off" || word == "0") {
            return "false";
        }
        break;
    case ParameterType::Choice:
        for (const std::string& choice : parameter.choices) {
            if (sameId(choice, word) || (choice == "yes" && word == "true") || (choice == "no" && word == "false")) {
                return choice;
            }
        }
        break;
    case ParameterType::Text:
        return std::string(text);
    }
    return std::nullopt;
}

} // namespace

const Parameter* Descriptor::parameter(std::string_view parameterId) const {
    const auto found = std::find_if(parameters.begin(), parameters.end(),
                                    [&](const Parameter& candidate) { return sameId(candidate.id, parameterId); });
    return found == parameters.end() ? nullptr : &*found;
}

Parameters::Parameters(const Descriptor& descriptor, const Settings& settings) {
    std::vector<std::string> known;
    const auto set = [&](const Parameter& parameter, const std::string& text) {
        values_[parameter.id] = checkedValue(parameter, text, descriptor.id + "." + parameter.id);
    };
    for (const Parameter& parameter : descriptor.parameters) {
        set(parameter, parameter.defaultValue);
        known.push_back(parameter.id);
    }
    for (const auto& [id, text] : settings) {
        const Parameter* parameter = descriptor.parameter(id);
        if (known.empty()) {
            throw InputError(fmt::format("{} has no parameters, so '{}' cannot be set", descriptor.id, id));
        }
        if (parameter == nullptr) {
            refuseUnknown(descriptor.id + " parameter", id, known);
        }
        set(*parameter, text);
    }
}

int Parameters::integer(std::string_view id) const {
    return static_cast<int>(real(id));
}

double Parameters::real(std::string_view id) const {
    return parseReal(text(id)).value();
}

std::vector<double> Parameters::reals(std::string_view id) const {
    std::vector<double> numbers;
    for (const std::string& piece : pieces(text(id), " ")) {
        numbers.push_back(parseReal(piece).value());
    }
    return numbers;
}

bool Parameters::flag(std::string_view id) const {
    return text(id) == "true";
}

const std::string& Parameters::text(std::string_view id) const {
    const auto found = values_.find(id);
    if (found == values_.end()) {
        throw std::logic_error(fmt::format("the descriptor has no parameter '{}'", id));
    }
    return found->second;
}

std::string checkedValue(const Parameter& parameter, std::string_view text, std::string_view shownAs) {
    const auto value = spelled(parameter, text);
    if (!value) {
        throw InputError(fmt::format("{} must be {}, not '{}'", shownAs, allowedValues(parameter), text));
    }
    return *value;
}

std::string allowedValues(const Parameter& parameter) {
    const std::string range = fmt::format("from {} to {}", parameter.minimum, parameter.maximum);
    switch (parameter.type) {
    case ParameterType::Integer:
        return "a whole number " + range;
    case ParameterType::Real:
        return "a number " + range;
    case ParameterType::RealList:
        return "a list of numbers " + range;
    case ParameterType::Flag:
        return "true or false";
    case ParameterType::Choice:
        return "one of " + joined(parameter.choices, ", ");
    case ParameterType::Text:
        break;
    }
    return "text";
}

void refuseUnknown(std::string_view kind, std::string_view id, const std::vector<std::string>& known) {
    const std::string typed = lowerCased(id);
    const auto nearest = std::min_element(known.begin(), known.end(), [&](const auto& a, const auto& b) {
        return editDistance(typed, a) < editDistance(typed, b);
    });
    if (nearest != known.end() && editDistance(typed, *nearest) <= std::min<std::size_t>(2, typed.size() / 3)) {
        throw InputError(fmt::format("unknown {} '{}'; did you mean '{}'?", kind, id, *nearest));
    }
    throw InputError(fmt::format("unknown {} '{}'; choose from {}", kind, id, joined(known, ", ")));
}

bool sameId(std::string_view a, std::string_view b) {
    const auto folded = [](std::string_view id) {
        std::string text = lowerCased(trimmed(id));
        std::replace(text.begin(), text.end(), '_', '-');
        return text;
    };
    return folded(a) == folded(b);
}

} // namespace edgewise
