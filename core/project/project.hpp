// The project: one SQLite file that holds networks, the experiment, splits and results, and opens on any machine.
#pragma once

#include "experiment/inputs.hpp"
#include "experiment/result.hpp"
#include "experiment/studies.hpp"

#include <filesystem>
#include <memory>
#include <optional>

namespace edgewise {

/// Every change is on disk when its call returns. All calls are thread-safe and may wait for the disk, so a window
/// makes them in the background. Failures are InputErrors that name the file, and change nothing; they are
/// Unwritable if the disk is full, the place is read-only, or the project has another writer.
class Project {
public:
    enum class Access {
        Read,
        /// Creates the file if it is missing. Refused while another Project has it open for writing.
        Write
    };

    Project(const std::filesystem::path& path, Access access);
    ~Project();
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    /// Never waits for the disk.
    [[nodiscard]] std::filesystem::path path() const;
    /// Why the latest write was Unwritable; empty if it was not. Never waits for the disk.
    [[nodiscard]] std::string obstacle() const;
    /// Copies the project to `path`, replacing any file there, and goes on writing to the copy, even if it was opened
    /// for reading. Safe during a run.
    void saveAs(const std::filesystem::path& path);

    /// In the order in which they were first stored.
    [[nodiscard]] Inputs inputs() const;
    /// Replaces the one of the same name and location; a namesake from elsewhere is kept under a numbered name. Storing
    /// the same one again costs nothing.
    void store(const Dataset& dataset);
    void store(const Embedding& embedding);
    /// Results stay.
    void removeDataset(const std::string& name);

    /// The one last stored.
    [[nodiscard]] std::optional<Experiment> experiment() const;
    void store(const Experiment& experiment);

    /// The experiments and studies that have been run, oldest first, less those that a later one covers.
    [[nodiscard]] std::vector<Study> runs() const;
    void recordRun(const Study& study);
    /// The folder that the latest run shared with a cluster, for as long as jobs are left in it. Otherwise empty.
    [[nodiscard]] std::filesystem::path clusterFolder() const;
    void storeClusterFolder(const std::filesystem::path& folder);

    /// The standard ones, until others are stored.
    [[nodiscard]] std::vector<View> views() const;
    void store(const std::vector<View>& views);
    /// Views as they have been changed in the window but not saved. Each has the name of the one that it changes.
    [[nodiscard]] std::vector<View> drafts() const;
    void storeDrafts(const std::vector<View>& drafts);

    /// Splits are kept as the bytes that workers exchange.
    [[nodiscard]] std::optional<std::string> split(Key key) const;
    void storeSplit(Key key, std::string_view bytes);

    /// In the order of the plans that they came from.
    [[nodiscard]] std::vector<ResultRow> rows() const;
    /// Nothing if no result has this key.
    [[nodiscard]] std::optional<Curves> curves(Key key) const;
    [[nodiscard]] std::optional<Scores> testScores(Key key) const;
    /// Fixes the order in which these rows will be listed, whichever finishes first.
    void reserveRows(const std::vector<Key>& keys);
    /// Moves these rows behind all others.
    void listLast(const std::vector<Key>& keys);
    /// Replaces the result with the same key.
    void store(const Result& result);
    /// Rewrites a stored row and keeps its curves and scores.
    void update(const ResultRow& row);
    /// Splits, trials and the record of runs go with the last result.
    void removeResults(const std::vector<Key>& keys);

    /// The rows of grid points, which rows() leaves out.
    [[nodiscard]] std::vector<ResultRow> trials() const;
    void storeTrial(const ResultRow& row);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// One file for `edgewise-cli run` that gives the results of all the project's runs, or if there were none, of the
/// experiment that is set up. Paths under the project's folder are relative to it.
std::string reproducingToml(const Project& project);

} // namespace edgewise
