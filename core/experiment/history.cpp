#include "experiment/history.hpp"

#include "experiment/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace edgewise {
namespace {

template <typename Value, typename Same = std::equal_to<>>
bool holdsAll(const std::vector<Value>& whole, const std::vector<Value>& part, Same same = {}) {
    return std::ranges::all_of(part, [&](const Value& wanted) {
        return std::ranges::any_of(whole, [&](const Value& value) { return same(value, wanted); });
    });
}

bool covers(const Experiment& later, const Experiment& earlier) {
    const auto isCovered = [&](const ExperimentOption& option) {
        const std::string& id = option.parameter.id;
        return id == "repeats" || id.ends_with("-limit") || holdsAll(option.get(later), option.get(earlier));
    };
    return later.repeats >= earlier.repeats && later.dimensions.empty() == earlier.dimensions.empty() &&
           holdsAll(later.networks, earlier.networks, sameOrigin) && holdsAll(later.methods, earlier.methods) &&
           holdsAll(later.embeddings, earlier.embeddings) && std::ranges::all_of(experimentOptions(), isCovered);
}

/// Returns whether nothing is left of `earlier`.
bool absorb(Study& latest, Study& earlier) {
    if (earlier.figures.empty()) {
        return latest.figures.empty() && covers(latest.experiment, earlier.experiment);
    }
    for (Figure& old : earlier.figures) {
        const auto same = std::ranges::find(latest.figures, old.id, &Figure::id);
        if (old.wanted && same != latest.figures.end() && same->view == old.view) {
            same->wanted = same->wanted || same->experiment == old.experiment;
            old.wanted = !same->wanted || !covers(same->experiment, old.experiment);
        }
    }
    return std::ranges::none_of(earlier.figures, &Figure::wanted);
}

std::string unused(const std::string& name, std::set<std::string>& taken, std::string_view between,
                   std::string_view after = {}) {
    std::string candidate = name;
    for (int number = 2; !taken.insert(candidate).second; ++number) {
        candidate = fmt::format("{}{}{}{}", name, between, number, after);
    }
    return candidate;
}

/// One name for each network, and one network for each name, whatever was renamed or replaced between runs.
void settleNames(Study& study, const Inputs& inputs) {
    std::vector<NetworkSource> named;
    std::set<std::string> taken;
    for (const auto& dataset : inputs.datasets) {
        named.push_back(dataset->source);
        taken.insert(dataset->source.name);
    }
    const auto settle = [&](Experiment& experiment) {
        for (NetworkSource& source : experiment.networks) {
            const auto found = std::ranges::find_if(named, [&](const auto& own) { return sameOrigin(own, source); });
            if (found != named.end()) {
                source.name = found->name;
            } else if (!source.name.empty()) {
                source.name = unused(source.name, taken, " (", ")");
                named.push_back(source);
            }
        }
    };
    settle(study.experiment);
    for (Figure& figure : study.figures) {
        settle(figure.experiment);
    }
}

} // namespace

void addRun(std::vector<Study>& runs, Study latest) {
    for (auto run = runs.begin(); run != runs.end();) {
        run = absorb(latest, *run) ? runs.erase(run) : run + 1;
    }
    runs.push_back(std::move(latest));
}

Study asOneStudy(std::vector<Study> runs, const Inputs& inputs) {
    Study all{.descriptor = runs.at(0).descriptor, .experiment = runs.at(0).experiment};
    std::set<std::string> ids;
    std::set<std::string> names;
    for (Study& run : runs) {
        if (run.figures.empty() && runs.size() > 1) {
            run.figures.push_back({.id = "experiment", .experiment = run.experiment, .view = {.name = "Experiment"}});
        }
        for (Figure& figure : run.figures) {
            if (figure.wanted) {
                figure.id = unused(figure.id, ids, "-");
                figure.view.name = unused(figure.view.name, names, " (", ")");
                all.figures.push_back(std::move(figure));
            }
        }
        all.experiment.retrievalNodes = std::max(all.experiment.retrievalNodes, run.experiment.retrievalNodes);
        for (const int k : run.experiment.precisionAt) {
            all.experiment.precisionAt.push_back(k);
        }
    }
    all.experiment = withCheckedOptions(all.experiment);
    settleNames(all, inputs);
    return all;
}

} // namespace edgewise
