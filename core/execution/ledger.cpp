#include "execution/ledger.hpp"

#include "experiment/encoding.hpp"
#include "experiment/offered_views.hpp"
#include "experiment/study_plan.hpp"
#include "support/files.hpp"

namespace edgewise {
namespace {

bool canStandFor(const ResultRow& stored, const ResultRow& planned, const std::vector<int>& precisionAt) {
    return stored.revision == planned.revision && isComplete(stored, precisionAt, planned.retrievalNodes);
}

template <typename Value>
void supplyFile(const std::filesystem::path& path, const std::vector<std::shared_ptr<const Value>>& values, Key key) {
    for (const auto& value : values) {
        if (value->key == key && !std::filesystem::exists(path)) {
            writeExchanged(path, encode(*value));
        }
    }
}

/// Views take the version of a network that they meet last for its latest. If a run goes back to an earlier one, these
/// are that one's rows.
std::vector<Key> rowsGoneBackTo(const std::vector<ResultRow>& planned, const std::vector<ResultRow>& stored) {
    std::map<std::string, const Axes*> current;
    for (const ResultRow& row : planned) {
        const Axes*& example = current[row.axes.network];
        example = example == nullptr || row.axes.labelsKey ? &row.axes : example;
    }
    std::map<std::string, std::vector<Key>> met;
    std::set<std::string> overtaken;
    for (const ResultRow& row : stored) {
        const Axes& axes = row.axes;
        if (const auto found = current.find(axes.network); found != current.end()) {
            const Axes& now = *found->second;
            if (axes.networkKey == now.networkKey &&
                (!axes.labelsKey || !now.labelsKey || axes.labelsKey == now.labelsKey)) {
                met[axes.network].push_back(row.key);
            } else if (met.contains(axes.network)) {
                overtaken.insert(axes.network);
            }
        }
    }
    std::vector<Key> keys;
    for (const std::string& network : overtaken) {
        std::ranges::copy(met[network], std::back_inserter(keys));
    }
    return keys;
}

void storeDesign(const Plan& plan, Project& project) {
    project.recordRun(plan.study.value_or(Study{.experiment = plan.experiment}));
    if (!plan.study || !project.experiment()) { // a study leaves the experiment that is set up alone
        project.store(plan.experiment);
    }
    std::vector<View> views = project.views();
    addViewsOf(plan, views);
    if (views != project.views()) {
        project.store(views);
    }
}

} // namespace

void fillInTrial(ResultRow& row, Trial& trial, const ResultRow& tried) {
    trial.status = tried.status;
    trial.message = tried.message;
    row.log = row.log.empty() && tried.status != Status::Ok ? tried.log : row.log;
    trial.aucByOperator = tried.validationAuc;
    trial.seconds = tried.seconds.validation;
    trial.cpuSeconds = tried.cpuSeconds;
}

Ledger::Ledger(const Plan& plan, Project* project, const RunOptions& options)
    : plan_(plan), project_(project), options_(options), rows_(plan.rows()) {
    std::vector<Key> keys;
    for (const ResultRow& row : rows_) {
        positions_[row.key] = keys.size();
        keys.push_back(row.key);
    }
    if (project_ != nullptr) {
        for (const auto& dataset : plan.inputs.datasets) {
            project_->store(*dataset);
        }
        for (const auto& embedding : plan.inputs.embeddings) {
            project_->store(*embedding);
        }
        storeDesign(plan, *project_);
        project_->reserveRows(keys);
        reuseStoredRows();
    }
    for (const ResultRow& row : plan.skipped) {
        if (project_ != nullptr) {
            project_->store(Result{.row = row});
        }
        report(row);
    }
    awaitTrials();
}

void Ledger::awaitTrials() {
    for (const ResultRow& row : rows_) {
        for (const Trial& trial : row.trials) {
            if (row.status == Status::Pending) {
                trials_[trial.key].revision = row.revision;
            }
        }
    }
    if (project_ == nullptr || options_.recompute || trials_.empty()) {
        return;
    }
    for (ResultRow& stored : project_->trials()) {
        if (const auto awaited = trials_.find(stored.key);
            awaited != trials_.end() && canStandFor(stored, awaited->second, {})) {
            awaited->second = std::move(stored);
        }
    }
}

void Ledger::reuseStoredRows() {
    std::vector<ResultRow> all = project_->rows();
    if (const std::vector<Key> keys = rowsGoneBackTo(rows_, all); !keys.empty()) {
        project_->listLast(keys);
    }
    for (ResultRow& stored : all) {
        const auto position = positions_.find(stored.key);
        if (position == positions_.end()) {
            continue;
        }
        if (options_.recompute || !canStandFor(stored, rows_[position->second], plan_.experiment.precisionAt)) {
            if (stored.status == Status::Ok) {
                superseded_[stored.key] = std::move(stored);
            }
            continue;
        }
        if (const Axes& planned = rows_[position->second].axes; stored.axes != planned) { // a renamed network
            stored.axes = planned;
            project_->update(stored);
        }
        report(stored);
    }
}

bool Ledger::isPending(const ResultRow& row) const {
    if (const auto position = positions_.find(row.key); position != positions_.end()) {
        return rows_[position->second].status == Status::Pending;
    }
    return trials_.contains(row.key) && trials_.at(row.key).status == Status::Pending;
}

bool Ledger::isNeeded(const Job& job) const {
    return std::any_of(job.rows.begin(), job.rows.end(), [this](const ResultRow& row) { return isPending(row); });
}

bool Ledger::isReady(const Job& job) const {
    const auto isAwaited = [this](const Trial& trial) { return trials_.at(trial.key).status == Status::Pending; };
    return std::none_of(job.rows.begin(), job.rows.end(), [&](const ResultRow& row) {
        return isPending(row) && std::any_of(row.trials.begin(), row.trials.end(), isAwaited);
    });
}

Job Ledger::remainder(const Job& job) const {
    Job left = job;
    std::erase_if(left.rows,
                  [&](const ResultRow& row) { return job.tunes ? !trials_.contains(row.key) : !isPending(row); });
    for (ResultRow& row : left.rows) {
        for (Trial& trial : row.trials) {
            fillInTrial(row, trial, trials_.at(trial.key));
        }
    }
    return left;
}

void Ledger::supply(const Job& job, const Exchange& exchange) {
    const Key networkKey = job.rows.front().axes.networkKey;
    supplyFile(exchange.network(networkKey), plan_.inputs.datasets, networkKey);
    if (job.embeddingKey) {
        supplyFile(exchange.embedding(*job.embeddingKey), plan_.inputs.embeddings, *job.embeddingKey);
    }
    // A method added later, perhaps on another machine, is tested on the very split that the others had.
    const std::filesystem::path splitFile = exchange.split(job.storedSplitKey);
    if (project_ != nullptr && !options_.recompute && !std::filesystem::exists(splitFile)) {
        if (const auto bytes = project_->split(job.storedSplitKey)) {
            writeExchanged(splitFile, *bytes);
            storedSplits_.insert(job.storedSplitKey);
        }
    }
}

void Ledger::record(const Job& job, Result result, const Exchange& exchange) {
    const auto earlier = superseded_.find(result.row.key);
    const bool replaces = earlier != superseded_.end();
    if (replaces && result.row.status == Status::Ok && !result.row.axes.hasTypedTask() &&
        earlier->second.revision == result.row.revision &&
        earlier->second.metrics["auc"] == result.row.metrics["auc"]) {
        result.row.metrics.merge(earlier->second.metrics); // precision at the values of k asked for before
    }
    if (project_ != nullptr && (!replaces || result.row.status == Status::Ok)) {
        storeSplit(job, exchange);
        job.tunes ? project_->storeTrial(result.row) : project_->store(result);
    }
    if (job.tunes) {
        trials_[result.row.key] = result.row;
    } else {
        report(result.row);
    }
}

void Ledger::storeSplit(const Job& job, const Exchange& exchange) {
    const std::filesystem::path splitFile = exchange.split(job.storedSplitKey);
    if (project_ != nullptr && !storedSplits_.contains(job.storedSplitKey) && std::filesystem::exists(splitFile)) {
        project_->storeSplit(job.storedSplitKey, readFile(splitFile));
        storedSplits_.insert(job.storedSplitKey);
    }
}

void Ledger::report(const ResultRow& row) {
    rows_[positions_.at(row.key)] = row;
    if (options_.onRow) {
        options_.onRow(row);
    }
}

} // namespace edgewise
