#include "project/project.hpp"

#include "experiment/encoding.hpp"
#include "experiment/experiment_file.hpp"
#include "experiment/history.hpp"
#include "project/database.hpp"
#include "project/unwritable.hpp"
#include "project/writer_lock.hpp"

#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>

#include <mutex>

namespace edgewise {
namespace {

using SQLite::Database;
using SQLite::Statement;

struct Blob {
    std::string_view bytes;
};

void bindValue(Statement& statement, int index, const std::string& text) {
    statement.bind(index, text);
}

void bindValue(Statement& statement, int index, Key key) {
    statement.bind(index, key.hex());
}

void bindValue(Statement& statement, int index, Blob blob) {
    if (blob.bytes.size() >= 1'000'000'000) {
        throw InputError("a network, split or set of vectors of over 1 GB cannot be stored; run without a project");
    }
    statement.bindNoCopy(index, static_cast<const void*>(blob.bytes.data()), static_cast<int>(blob.bytes.size()));
}

/// Runs the statement and returns the first column of each row that it gives.
template <typename... Values>
std::vector<std::string> query(Database& database, const std::string& sql, const Values&... values) {
    Statement statement(database, sql);
    [[maybe_unused]] int index = 0;
    (bindValue(statement, ++index, values), ...);
    std::vector<std::string> column;
    while (statement.executeStep()) {
        column.push_back(statement.getColumn(0).getString());
    }
    return column;
}

template <typename Value>
std::optional<Value> first(const std::vector<std::string>& blobs) {
    return blobs.empty() ? std::nullopt : std::optional(decode<Value>(blobs.front()));
}

std::vector<ResultRow> decodeRows(const std::vector<std::string>& blobs) {
    std::vector<ResultRow> rows(blobs.size());
    std::transform(blobs.begin(), blobs.end(), rows.begin(), decode<ResultRow>);
    return rows;
}

/// `stamp` tells whether the stored value is still this one, without reading it.
template <typename Value>
void storeNamed(Database& database, std::string_view table, const std::string& name, Key stamp, const Value& value) {
    if (query(database, fmt::format("SELECT 1 FROM {} WHERE name = ? AND stamp = ?", table), name, stamp).empty()) {
        query(database,
              fmt::format("INSERT INTO {} (name, stamp, value) VALUES (?1, ?2, ?3) "
                          "ON CONFLICT (name) DO UPDATE SET stamp = ?2, value = ?3",
                          table),
              name, stamp, Blob{encode(value)});
    }
}

Key stampOf(const Dataset& dataset) {
    Dataset described{.source = dataset.source, .report = dataset.report};
    described.network.labels = dataset.network.labels;
    return dataset.key.with(encode(described));
}

/// A stored network that has this one's name, but came from elsewhere and differs, is kept under a numbered name.
void makeRoomFor(Database& database, const Dataset& dataset) {
    const std::string& name = dataset.source.name;
    auto other = first<Dataset>(
        query(database, "SELECT value FROM networks WHERE name = ? AND stamp != ?", name, stampOf(dataset)));
    if (!other || other->source.location == dataset.source.location || other->key == dataset.key) {
        return;
    }
    for (int number = 2; !query(database, "SELECT 1 FROM networks WHERE name = ?", other->source.name).empty();
         ++number) {
        other->source.name = fmt::format("{} ({})", name, number);
    }
    storeNamed(database, "networks", other->source.name, stampOf(*other), *other);
}

void storeRow(Database& database, const ResultRow& row) {
    query(database, "INSERT INTO results (key, value) VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = ?2",
          row.key, Blob{encode(row)});
}

std::vector<Study> storedRuns(Database& database) {
    const auto blobs = query(database, "SELECT value FROM runs WHERE position = 1");
    return first<std::vector<Study>>(blobs).value_or(std::vector<Study>());
}

template <typename Work>
auto namingFile(const std::filesystem::path& path, bool writing, const Work& work) {
    try {
        return work();
    } catch (const SQLite::Exception& error) {
        explain(error, path, writing);
    } catch (const Unwritable& error) {
        throw Unwritable(path, error.cause());
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    } catch (const std::filesystem::filesystem_error& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.code().message()));
    }
}

/// Returns the lock on the copy. It is made beside `target` and renamed, so that a failure leaves no half of one.
std::unique_ptr<WriterLock> copyTo(Database& database, const std::filesystem::path& target) {
    std::error_code error;
    const auto replaced = std::filesystem::exists(target, error) ? std::make_unique<WriterLock>(target) : nullptr;
    const std::filesystem::path draft = target.string() + ".part";
    auto lock = std::make_unique<WriterLock>(draft);
    try {
        std::filesystem::resize_file(draft, 0);
        {
            Database copy(draft.string(), SQLite::OPEN_READWRITE);
            copyDatabase(database, copy);
        }
        // A journal left by the replaced project would be rolled back into this one.
        std::filesystem::remove(target.string() + "-journal", error);
        std::filesystem::rename(draft, target);
    } catch (...) {
        std::filesystem::remove(draft, error);
        std::filesystem::remove(draft.string() + "-journal", error);
        throw;
    }
    return lock;
}

} // namespace

struct Project::State {
    /// Guards these two for those who must not wait for `mutex`.
    std::mutex factsMutex;
    std::filesystem::path path;
    std::string obstacle;

    std::mutex mutex;
    /// Outlives the database, since closing any descriptor of a file drops SQLite's own locks on it.
    std::unique_ptr<WriterLock> lock;
    std::unique_ptr<Database> database;

    /// One transaction, alone among this object's threads.
    template <typename Work>
    auto read(const Work& work) {
        const std::scoped_lock guard(mutex);
        return namingFile(path, false, [&] {
            const SQLite::Transaction snapshot(*database);
            return work(*database);
        });
    }

    void write(const std::function<void(Database&)>& work) {
        const std::scoped_lock guard(mutex);
        try {
            if (!lock) {
                throw Unwritable(path, "it is open for reading only");
            }
            namingFile(path, true, [&] {
                SQLite::Transaction transaction(*database, SQLite::TransactionBehavior::IMMEDIATE);
                work(*database);
                transaction.commit();
            });
            setObstacle({});
        } catch (const Unwritable& error) {
            setObstacle(error.cause());
            throw;
        }
    }

    void setObstacle(const std::string& cause) {
        const std::scoped_lock guard(factsMutex);
        obstacle = cause;
    }
};

Project::Project(const std::filesystem::path& path, Access access) : state_(std::make_unique<State>()) {
    std::error_code ignored;
    const bool writing = access == Access::Write;
    if (writing) {
        createWhole(path);
        state_->lock = std::make_unique<WriterLock>(path);
    } else if (!std::filesystem::is_regular_file(path, ignored)) {
        throw InputError(fmt::format("{}: no such project file", path.string()));
    }
    state_->path = std::filesystem::absolute(path);
    state_->database = namingFile(path, writing, [&] { return openDatabase(state_->path, writing); });
}

Project::~Project() = default;

std::filesystem::path Project::path() const {
    const std::scoped_lock guard(state_->factsMutex);
    return state_->path;
}

std::string Project::obstacle() const {
    const std::scoped_lock guard(state_->factsMutex);
    return state_->obstacle;
}

void Project::saveAs(const std::filesystem::path& path) {
    const std::scoped_lock guard(state_->mutex);
    if (std::error_code absent; std::filesystem::equivalent(path, state_->path, absent)) {
        if (!state_->lock) {
            throw Unwritable(path, "it is open for reading only; give the copy another name");
        }
        return;
    }
    const std::filesystem::path target = std::filesystem::absolute(path);
    namingFile(target, true, [&] {
        auto lock = copyTo(*state_->database, target);
        state_->database = openDatabase(target, true);
        state_->lock = std::move(lock);
    });
    const std::scoped_lock factsGuard(state_->factsMutex);
    state_->path = target;
    state_->obstacle.clear();
}

Inputs Project::inputs() const {
    return state_->read([](Database& database) {
        Inputs inputs;
        for (const std::string& bytes : query(database, "SELECT value FROM networks ORDER BY position")) {
            inputs.datasets.push_back(std::make_shared<const Dataset>(decode<Dataset>(bytes)));
        }
        for (const std::string& bytes : query(database, "SELECT value FROM embeddings ORDER BY position")) {
            inputs.embeddings.push_back(std::make_shared<const Embedding>(decode<Embedding>(bytes)));
        }
        return inputs;
    });
}

void Project::store(const Dataset& dataset) {
    state_->write([&](Database& database) {
        makeRoomFor(database, dataset);
        storeNamed(database, "networks", dataset.source.name, stampOf(dataset), dataset);
    });
}

void Project::store(const Embedding& embedding) {
    state_->write(
        [&](Database& database) { storeNamed(database, "embeddings", embedding.path, embedding.key, embedding); });
}

void Project::removeDataset(const std::string& name) {
    state_->write([&](Database& database) { query(database, "DELETE FROM networks WHERE name = ?", name); });
}

std::optional<Experiment> Project::experiment() const {
    return state_->read([](Database& database) {
        return first<Experiment>(query(database, "SELECT value FROM experiments ORDER BY position DESC LIMIT 1"));
    });
}

void Project::store(const Experiment& experiment) {
    state_->write([&](Database& database) {
        query(database, "REPLACE INTO experiments (position, value) VALUES (1, ?)", Blob{encode(experiment)});
    });
}

std::vector<Study> Project::runs() const {
    return state_->read(storedRuns);
}

void Project::recordRun(const Study& study) {
    state_->write([&](Database& database) {
        std::vector<Study> runs = storedRuns(database);
        addRun(runs, study);
        query(database, "REPLACE INTO runs (position, value) VALUES (1, ?)", Blob{encode(runs)});
    });
}

std::filesystem::path Project::clusterFolder() const {
    const auto found =
        state_->read([](Database& database) { return query(database, "SELECT value FROM runs WHERE position = 2"); });
    return found.empty() ? "" : found.front();
}

void Project::storeClusterFolder(const std::filesystem::path& folder) {
    state_->write([&](Database& database) {
        query(database, "DELETE FROM runs WHERE position = 2");
        if (!folder.empty()) {
            query(database, "INSERT INTO runs (position, value) VALUES (2, ?)", Blob{folder.native()});
        }
    });
}

std::vector<View> Project::views() const {
    return state_->read([](Database& database) {
        return first<std::vector<View>>(query(database, "SELECT value FROM views WHERE position = 1"))
            .value_or(standardViews());
    });
}

void Project::store(const std::vector<View>& views) {
    state_->write([&](Database& database) {
        query(database, "REPLACE INTO views (position, value) VALUES (1, ?)", Blob{encode(views)});
    });
}

std::vector<View> Project::drafts() const {
    return state_->read([](Database& database) {
        return first<std::vector<View>>(query(database, "SELECT value FROM views WHERE position = 2"))
            .value_or(std::vector<View>());
    });
}

void Project::storeDrafts(const std::vector<View>& drafts) {
    state_->write([&](Database& database) {
        query(database, "REPLACE INTO views (position, value) VALUES (2, ?)", Blob{encode(drafts)});
    });
}

std::optional<std::string> Project::split(Key key) const {
    return state_->read([&](Database& database) {
        auto blobs = query(database, "SELECT value FROM splits WHERE key = ?", key);
        return blobs.empty() ? std::nullopt : std::optional(std::move(blobs.front()));
    });
}

void Project::storeSplit(Key key, std::string_view bytes) {
    state_->write([&](Database& database) { query(database, "REPLACE INTO splits VALUES (?, ?)", key, Blob{bytes}); });
}

std::vector<ResultRow> Project::rows() const {
    return state_->read([](Database& database) {
        return decodeRows(query(database, "SELECT value FROM results WHERE value NOT NULL ORDER BY position"));
    });
}

std::optional<Curves> Project::curves(Key key) const {
    return state_->read([&](Database& database) {
        return first<Curves>(query(database, "SELECT curves FROM details WHERE key = ?", key));
    });
}

std::optional<Scores> Project::testScores(Key key) const {
    return state_->read([&](Database& database) {
        return first<Scores>(query(database, "SELECT scores FROM details WHERE key = ?", key));
    });
}

void Project::reserveRows(const std::vector<Key>& keys) {
    state_->write([&](Database& database) {
        for (const Key key : keys) {
            query(database, "INSERT OR IGNORE INTO results (key) VALUES (?)", key);
        }
    });
}

void Project::listLast(const std::vector<Key>& keys) {
    state_->write([&](Database& database) {
        for (const Key key : keys) {
            query(database, "UPDATE results SET position = (SELECT max(position) + 1 FROM results) WHERE key = ?", key);
        }
    });
}

void Project::store(const Result& result) {
    state_->write([&](Database& database) {
        storeRow(database, result.row);
        query(database, "REPLACE INTO details VALUES (?, ?, ?)", result.row.key, Blob{encode(result.curves)},
              Blob{encode(result.testScores)});
    });
}

void Project::update(const ResultRow& row) {
    state_->write([&](Database& database) { storeRow(database, row); });
}

void Project::removeResults(const std::vector<Key>& keys) {
    state_->write([&](Database& database) {
        for (const Key key : keys) {
            query(database, "DELETE FROM results WHERE key = ?", key);
            query(database, "DELETE FROM details WHERE key = ?", key);
        }
        if (query(database, "SELECT 1 FROM details LIMIT 1").empty()) {
            database.exec("DELETE FROM splits; DELETE FROM trials; DELETE FROM runs WHERE position = 1");
        }
    });
}

std::vector<ResultRow> Project::trials() const {
    return state_->read([](Database& database) { return decodeRows(query(database, "SELECT value FROM trials")); });
}

void Project::storeTrial(const ResultRow& row) {
    state_->write(
        [&](Database& database) { query(database, "REPLACE INTO trials VALUES (?, ?)", row.key, Blob{encode(row)}); });
}

std::string reproducingToml(const Project& project) {
    std::vector<Study> runs = project.runs();
    if (runs.empty()) {
        runs.emplace_back().experiment = project.experiment().value_or(Experiment());
    }
    return toToml(asOneStudy(std::move(runs), project.inputs()), project.path().parent_path());
}

} // namespace edgewise
