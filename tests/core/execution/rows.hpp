// What the tests of running share.
#pragma once

#include "harness/harness.hpp"

#include "experiment/experiment_file.hpp"
#include "experiment/plan.hpp"

#include <algorithm>

namespace edgewise::test {

/// On the karate club, with small vectors. Paths start from `folder`.
inline Plan karatePlan(const std::string& toml, const std::filesystem::path& folder = {}) {
    const Experiment experiment =
        parseStudy("network = 'builtin:karate'\ndimension = 4\nclassifier = 'lr'\n" + toml, "e.toml", folder)
            .experiment;
    return makePlan(experiment, loadInputs(experiment));
}

/// Without all that measures the machine.
inline std::vector<ResultRow> untimed(std::vector<ResultRow> rows) {
    for (ResultRow& row : rows) {
        row.seconds = {};
        row.cpuSeconds = row.peakMegabytes = row.threads = 0;
        for (Trial& trial : row.trials) {
            trial.seconds = trial.cpuSeconds = 0;
        }
    }
    return rows;
}

inline std::ptrdiff_t countOf(const std::vector<ResultRow>& rows, Status status) {
    return std::ranges::count(rows, status, &ResultRow::status);
}

/// Sets a variable of the environment while it lives.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name), before_(qgetenv(name)) {
        qputenv(name, QByteArray::fromStdString(value));
    }
    ~Variable() { before_.isNull() ? qunsetenv(name_) : qputenv(name_, before_); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    const char* name_;
    QByteArray before_;
};

} // namespace edgewise::test
