// The open project as the window holds it: networks, the experiment and results. Each change goes on to the file.
#pragma once

#include "common/tasks.hpp"
#include "models/project_file.hpp"
#include "models/result_store.hpp"

#include <QObject>
#include <QThreadPool>

namespace edgewise::ui {

using DatasetPointer = std::shared_ptr<const Dataset>;
using Continuation = std::function<void()>;

/// Whether an experiment's entry means this network. An entry need not give the name.
bool refersTo(const NetworkSource& entry, const Dataset& dataset);

class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    /// Empty while the project is untitled.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] bool isBlank() const;
    [[nodiscard]] const Hindrance& hindrance() const { return hindrance_; }
    /// Whether the hindrance has kept an edit from the file. A view that was only tried out is none.
    [[nodiscard]] bool hasUnwrittenEdits() const { return unwrittenEdits_; }

    void startNew();
    /// A refused file leaves the present project open.
    void open(const std::filesystem::path& path, const Continuation& then = {});
    void saveAs(const std::filesystem::path& path, const Continuation& then = {});
    /// Continues once all changes are on disk, or hindrance() says why they are not.
    void flush(const Continuation& then);
    /// Lets go of the file, and deletes it if the project is untitled.
    void close(const Continuation& then);

    [[nodiscard]] const Experiment& experiment() const { return experiment_; }
    /// An edit that the widgets already show.
    void edit(const std::function<void(Experiment&)>& change);
    /// Takes over another experiment, and loads what it names.
    void replaceExperiment(Experiment experiment);

    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    [[nodiscard]] DatasetPointer network(const std::string& name) const;
    [[nodiscard]] bool isLoading() const { return loads_.busy(); }

    /// Reads a file or a split folder and ticks it. What import options may settle comes as networkInDoubt().
    void addNetwork(const std::filesystem::path& path);
    /// Takes in a loaded network under a name of its own, in place of `former` if that is given.
    void adoptNetwork(const DatasetPointer& dataset, const DatasetPointer& former = nullptr);
    /// Its results take the new name too.
    void renameNetwork(const DatasetPointer& dataset, const std::string& name);
    /// Its results stay.
    void removeNetwork(const DatasetPointer& dataset);
    void addVectors(const std::filesystem::path& path);
    /// Takes in those that are new, and ticks none. Their names must be free.
    void adoptInputs(const Inputs& inputs);

    [[nodiscard]] const std::vector<View>& views() const { return views_; }
    void setViews(std::vector<View> views);
    [[nodiscard]] const std::vector<View>& drafts() const { return drafts_; }
    void setDrafts(std::vector<View> drafts);

    [[nodiscard]] ResultStore& results() { return results_; }
    void clearResults();

    /// file() may be used only by tasks on this one thread, which serves them in order.
    [[nodiscard]] QThreadPool* diskThread() { return &diskThread_; }
    [[nodiscard]] std::shared_ptr<ProjectFile> file() const { return file_; }

signals:
    /// Another project is now open.
    void projectReplaced();
    void pathChanged();
    void hindranceChanged();
    void experimentChanged();
    /// Not by edit(), so the widgets must read it afresh.
    void experimentReplaced();
    void inputsChanged();
    void viewsChanged();
    void loadingChanged();
    void networkAdded(const QString& name);
    void networkInDoubt(const edgewise::NetworkSource& source);
    void failed(const QString& summary, const QString& message);

private:
    struct Contents;

    void install(Contents contents);
    void write(ProjectFile::Change change, bool isEdit = true);
    void setHindrance(const Hindrance& hindrance, bool afterEdit);
    OnFailure reportAs(const QString& summary);
    void storeExperiment();
    void loadEntry(const NetworkSource& entry);
    void loadVectors(const std::string& path, const OnFailure& refused);
    void place(const DatasetPointer& dataset, const DatasetPointer& former, const std::optional<NetworkSource>& entry);

    std::filesystem::path path_;
    std::shared_ptr<ProjectFile> file_ = std::make_shared<ProjectFile>();
    Hindrance hindrance_;
    bool unwrittenEdits_ = false;
    Experiment experiment_;
    Inputs inputs_;
    std::vector<View> views_ = standardViews();
    std::vector<View> drafts_;
    ResultStore results_;

    QThreadPool diskThread_;
    /// One thread, so that networks arrive in the order in which they were asked for.
    QThreadPool loadThread_;
    Tasks disk_{&diskThread_};
    Tasks loads_{&loadThread_};
};

} // namespace edgewise::ui
