#include "experiment/view_keys.hpp"

#include "experiment/catalogue.hpp"
#include "experiment/offered_views.hpp"
#include "metrics/ranks.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

constexpr const char* notGiven = "?";

std::string oneOf(Values choices, const std::string& text, std::string_view key) {
    return checkedValue({.type = ParameterType::Choice, .choices = std::move(choices)}, text, key);
}

std::string checkedAxis(const std::string& text, std::string_view key) {
    return oneOf(
        {"method",    "family",     "network",   "splitter", "train-fraction", "negatives",  "negative-ratio",
         "world",     "seed",       "dimension", "tune",     "operator",       "classifier", "validation-fraction",
         "lock-free", "parameters", "grid",      "repeat",   "task",           "protocol",   "mode"},
        text, key);
}

std::string checkedAxisOrNone(const std::string& text, std::string_view key) {
    return text.empty() ? text : checkedAxis(text, key);
}

std::string checkedQuantity(const std::string& text, std::string_view key) {
    constexpr std::string_view precisionAt = "precision_at_";
    if (text.starts_with(precisionAt) && parseInteger(text.substr(precisionAt.size())) > 0) {
        return text;
    }
    Values known;
    for (const Descriptor& metric : descriptors(ComponentKind::Metric)) {
        std::ranges::copy(metricIdsOf(metric), std::back_inserter(known));
    }
    known.insert(known.end(),
                 {"seconds", "embed_seconds", "split_seconds", "peak_megabytes", "nodes_lost", "chosen_operator"});
    known.insert(known.end(), {std::string(classF1Value), std::string(confusionValue)});
    return oneOf(known, text, key);
}

std::string anyText(const std::string& text, std::string_view /*key*/) {
    return text;
}

using Check = std::string (*)(const std::string&, std::string_view);

ViewKey key(const std::string& id, std::string View::* member, Check check) {
    return {.id = id,
            .get = [member](const View& view) { return Values{view.*member}; },
            .set = [=](View& view, const Values& values) { view.*member = check(values.front(), id); }};
}

ViewKey key(const std::string& id, std::string Contrast::* member, Check check) {
    return {.id = id,
            .get = [member](const View& view) { return Values{view.contrast.*member}; },
            .set = [=](View& view, const Values& values) { view.contrast.*member = check(values.front(), id); }};
}

ViewKey key(const std::string& id, Values View::* member, Check check) {
    const auto set = [=](View& view, const Values& values) {
        (view.*member).clear();
        for (const std::string& text : values) {
            (view.*member).push_back(check(text, id));
        }
    };
    return {.id = id, .isList = true, .get = [member](const View& view) { return view.*member; }, .set = set};
}

template <typename Value>
ViewKey key(const std::string& id, Value View::* member) {
    const auto set = [=](View& view, const Values& values) {
        Values ids;
        for (const Named<Value>& name : namesOf<Value>()) {
            ids.push_back(name.id);
        }
        const auto found = std::ranges::find(ids, oneOf(ids, values.front(), id));
        view.*member = namesOf<Value>().at(found - ids.begin()).value;
    };
    return {.id = id, .get = [member](const View& view) { return Values{nameOf(view.*member).id}; }, .set = set};
}

/// In the spelling that results have.
std::string checkedLevel(const std::string& axis, const std::string& level) {
    if (axis == "method") {
        const auto& methods = descriptors(ComponentKind::Method);
        const auto found = std::ranges::find_if(methods, [&](const Descriptor& own) { return sameId(own.id, level); });
        return found == methods.end() ? level : found->id; // or a file of vectors
    }
    for (const ExperimentOption& option : experimentOptions()) {
        if (option.parameter.id == axis && (axis != "dimension" || level != ownDimension)) {
            return checkedValue(option.parameter, level, "a contrast's " + axis);
        }
    }
    return level;
}

void completeContrast(View& view) {
    Contrast& contrast = view.contrast;
    if (contrast == Contrast() && view.combine != Combine::Difference) {
        return;
    }
    if (contrast.axis.empty() || contrast.from.empty() || contrast.to.empty() || view.combine != Combine::Difference) {
        throw InputError("a difference needs both combine = \"difference\" and a contrast, such as contrast = { axis = "
                         "\"tune\", from = false, to = true }");
    }
    contrast.from = checkedLevel(contrast.axis, contrast.from);
    contrast.to = checkedLevel(contrast.axis, contrast.to);
}

} // namespace

const std::vector<ViewKey>& viewKeys() {
    static const std::vector<ViewKey> all{key("name", &View::name, anyText),
                                          key("title", &View::title, anyText),
                                          key("chart", &View::chart),
                                          key("rows", &View::rows, checkedAxisOrNone),
                                          key("columns", &View::columns, checkedAxisOrNone),
                                          key("panels", &View::panels, checkedAxisOrNone),
                                          key("value", &View::values, checkedQuantity),
                                          key("combine", &View::combine),
                                          key("over", &View::over, checkedAxis),
                                          key("contrast.axis", &Contrast::axis, checkedAxis),
                                          key("contrast.from", &Contrast::from, anyText),
                                          key("contrast.to", &Contrast::to, anyText),
                                          key("reference", &View::reference, anyText),
                                          key("scale", &View::scale),
                                          key("order", &View::order)};
    return all;
}

View blankView() {
    return {.rows = notGiven, .columns = notGiven};
}

void completeView(View& view) {
    completeContrast(view);
    if (view.values.empty()) {
        throw InputError("value needs at least one entry, such as \"auc\"");
    }
    Values used = view.over;
    used.insert(used.end(), {view.rows, view.columns, view.panels, view.contrast.axis});
    for (const std::string& axis : used) {
        if (!axis.empty() && axis != notGiven && std::ranges::count(used, axis) > 1) {
            throw InputError(fmt::format("{} can be only one of rows, columns, panels, over and contrast", axis));
        }
    }
    const auto place = [&](std::string& slot, const char* usual) {
        if (slot == notGiven) {
            slot = std::ranges::find(used, usual) == used.end() ? usual : "";
        }
    };
    place(view.rows, "method");
    place(view.columns, "network");
}

} // namespace edgewise
