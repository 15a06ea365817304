#include "experiment/view.hpp"

#include "experiment/offered_views.hpp"

#include <algorithm>

namespace edgewise {

template <>
const std::vector<Named<Chart>>& namesOf() {
    static const std::vector<Named<Chart>> all{
        {Chart::Heatmap, "heatmap", "Heatmap"},
        {Chart::Bars, "bars", "Bars"},
        {Chart::Lines, "lines", "Lines"},
        {Chart::Table, "table", "Table"},
        {Chart::TradeOff, "trade-off", "Against time"},
        {Chart::Roc, "roc", "ROC curves"},
        {Chart::PrecisionRecall, "precision-recall", "Precision-recall"},
        {Chart::Ranking, "ranking", "Ranking"},
        {Chart::ByDegree, "by-degree", "AUC by degree"},
        {Chart::ByDistance, "by-distance", "AUC by distance"},
        {Chart::Differences, "differences", "Paired differences"},
        {Chart::CriticalDifference, "critical-difference", "Critical difference"},
        {Chart::Results, "results", "Every result"},
        {Chart::Networks, "networks", "Network statistics"},
        {Chart::Published, "published", "Published figures"}};
    return all;
}

template <>
const std::vector<Named<Combine>>& namesOf() {
    static const std::vector<Named<Combine>> all{{Combine::Mean, "mean", "Mean"},
                                                 {Combine::Deviation, "deviation", "Standard deviation"},
                                                 {Combine::Sum, "sum", "Sum"},
                                                 {Combine::Rank, "rank", "Rank"},
                                                 {Combine::MostFrequent, "most-frequent", "Most frequent"},
                                                 {Combine::Difference, "difference", "Difference"}};
    return all;
}

template <>
const std::vector<Named<Scale>>& namesOf() {
    static const std::vector<Named<Scale>> all{
        {Scale::Linear, "linear", "Linear"}, {Scale::Log, "log", "Log"}, {Scale::Error, "error", "−log(1 − x)"}};
    return all;
}

template <>
const std::vector<Named<Order>>& namesOf() {
    static const std::vector<Named<Order>> all{{Order::Catalogue, "catalogue", "Usual order"},
                                               {Order::Name, "name", "By name"},
                                               {Order::BestFirst, "best-first", "Best first"},
                                               {Order::WorstFirst, "worst-first", "Worst first"}};
    return all;
}

void mergeViews(std::vector<View>& views, const std::vector<View>& added) {
    const std::vector<View> standard = standardViews();
    for (const View& view : added) {
        const auto named = [](const View& wanted) {
            return [&wanted](const View& own) { return own.name == wanted.name; };
        };
        if (const auto old = std::find_if(views.begin(), views.end(), named(view)); old != views.end()) {
            *old = view;
            continue;
        }
        const auto isStandard = [&](const View& own) {
            return std::any_of(standard.begin(), standard.end(), named(own));
        };
        views.insert(std::find_if(views.begin(), views.end(), isStandard), view);
    }
}

View negativesView() {
    return {.name = "Non-edges",
            .title = "How the ranking changes with the non-edges",
            .chart = Chart::Ranking,
            .columns = "negatives"};
}

void addViewsOf(const Plan& plan, std::vector<View>& views) {
    mergeViews(views, plan.views);
    const auto offer = [&](const View& view, std::string_view task) {
        if (plan.views.empty() && std::ranges::count(plan.experiment.tasks, task) > 0 &&
            std::ranges::count(views, view.name, &View::name) == 0) {
            views.insert(views.begin() + (views.empty() ? 0 : 1), view);
        }
    };
    if (plan.experiment.negatives.size() > 1) {
        offer(negativesView(), linkPredictionTask);
    }
    std::vector<std::pair<std::string, std::string_view>> ofClasses{{"Confusion", confusionValue},
                                                                    {"F1 per class", classF1Value}};
    if (plan.experiment.tasks.size() > 1) {
        ofClasses.emplace_back("Classes", "macro_f1"); // the heatmap then shows the other task's AUC
    }
    for (const auto& [name, value] : ofClasses) {
        View view;
        view.name = name;
        view.filters["task"] = {std::string(nodeClassificationTask)};
        view.values = {std::string(value)};
        offer(view, nodeClassificationTask);
    }
    View precision{.name = "Precision at k", .title = "Reconstruction", .chart = Chart::Table};
    precision.filters["task"] = {std::string(reconstructionTask)};
    precision.values.clear();
    for (const int k : plan.experiment.precisionAt) {
        precision.values.push_back("precision_at_" + std::to_string(k));
    }
    if (!precision.values.empty()) {
        offer(precision, reconstructionTask);
    }
}

std::vector<View> standardViews() {
    const auto byNetwork = [](std::string name, Chart chart) {
        View view;
        view.name = std::move(name);
        view.chart = chart;
        view.columns.swap(view.panels);
        return view;
    };
    View runtime = byNetwork("Runtime", Chart::Bars);
    runtime.values = {"seconds"};
    runtime.scale = Scale::Log;
    return {{.name = "Heatmap"},
            byNetwork("ROC", Chart::Roc),
            byNetwork("Precision-recall", Chart::PrecisionRecall),
            runtime,
            {.name = "Differences",
             .title = "Is a difference real?",
             .chart = Chart::Differences,
             .order = Order::BestFirst},
            {.name = "Ranks", .title = "Mean ranks and critical differences", .chart = Chart::CriticalDifference},
            byNetwork("By degree", Chart::ByDegree),
            byNetwork("By distance", Chart::ByDistance),
            {.name = "All results", .chart = Chart::Results}};
}

} // namespace edgewise
