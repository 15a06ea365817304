#include "export/data_exports.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/prompts.hpp"
#include "experiment/catalogue.hpp"
#include "experiment/embed_network.hpp"
#include "experiment/source_files.hpp"
#include "project/exporting.hpp"
#include "support/text.hpp"

#include <QDialog>
#include <QMenu>
#include <QProgressBar>
#include <QThread>
#include <QTimer>

#include <atomic>

namespace edgewise::ui {
namespace {

using Path = std::filesystem::path;
/// Returns what it wrote, in a sentence.
using Export = std::function<std::string(const RunContext&)>;

/// Shows how far an export is, and then how it ended. Closing it cancels.
class ExportProgress : public QDialog {
public:
    ExportProgress(QWidget* parent, const Path& path, Export work, QThreadPool* pool = nullptr)
        : QDialog(parent->window()), tasks_(pool) {
        setObjectName("Export");
        setWindowTitle(tr("Export"));
        setAttribute(Qt::WA_DeleteOnClose);
        QLabel* outcome = paragraph(tr("Working…"));
        outcome->setMinimumHeight(3 * fontMetrics().lineSpacing());
        outcome->setAlignment(Qt::AlignTop);
        auto* progress = new QProgressBar;
        progress->setTextVisible(false);
        QPushButton* close = button(tr("Cancel"), {}, [this] { reject(); });
        setPageLayout(
            this, column({paragraph(pathText(path.filename()), "subtitle"), progress, {outcome, 1}, row({{}, close})}));
        setMinimumWidth(480);
        const auto share = std::make_shared<std::atomic<double>>(0);
        auto* poll = new QTimer(this);
        connect(poll, &QTimer::timeout, this, [progress, share] { progress->setValue(qRound(100 * *share)); });
        poll->start(100);
        const auto end = [outcome, progress, close](const QString& text) {
            progress->hide();
            outcome->setText(text);
            close->setText(tr("Close"));
            close->setObjectName("Close");
            close->setAccessibleName(tr("Close"));
        };
        const RunSettings settings{.threads = QThread::idealThreadCount(),
                                   .stop = stop_.get_token(),
                                   .onProgress = [share](double done) { *share = done; }};
        tasks_.replace(
            [work = std::move(work), settings](const RunContext&) { return qt(work(RunContext({}, settings))); }, end,
            [end](const QString& message) { end(tr("The export failed: %1.").arg(message)); });
        open();
    }

    ~ExportProgress() override { stop_.request_stop(); }

private:
    std::stop_source stop_;
    Tasks tasks_;
};

QString fileName(const std::string& name, const char* ending) {
    return qt(name).replace('/', '-') + ending;
}

/// With the parameters, the first dimension and the seed of the experiment, as `edgewise-cli embed` would.
Export vectorsExport(const Experiment& experiment, const DatasetPointer& dataset, const std::string& id,
                     const Path& path) {
    const auto ticked = std::ranges::find(experiment.methods, id, &MethodChoice::id);
    MethodChoice method = ticked == experiment.methods.end() ? MethodChoice{.id = id} : *ticked;
    if (!experiment.dimensions.empty()) {
        method.parameters.try_emplace("dimension", std::to_string(experiment.dimensions.front()));
    }
    return [dataset, method, path, key = dataset->key.with(experiment.seed).with(id)](const RunContext& context) {
        spareSourceFiles(*dataset, path);
        std::string notes;
        const NamedVectors vectors = embedNetwork(
            *dataset, method,
            context.step(0, 1, key).sharing(key).noting([&](const std::string& note) { notes += ' ' + note; }));
        context.progress(1);
        writeVectors(path, vectors);
        return "Wrote " + counted(vectors.names.size(), "vector") + " of dimension " +
               std::to_string(vectors.dimension) +
               ". They have seen every edge, so they are no fair test on this network." + notes;
    };
}

void addVectorsMenu(QMenu* menu, QWidget* parent, Workspace& workspace, const DatasetPointer& dataset) {
    QMenu* methods = menu->addMenu(QObject::tr("Node &vectors"));
    for (const Descriptor& method : descriptors(ComponentKind::Method)) {
        if (!suitsTask(method.id, nodeClassificationTask) ||
            (!dataset->typed && !suitsTask(method.id, linkPredictionTask))) {
            continue;
        }
        addCommand(methods, withoutMnemonics(qt(method.title)) + u'…', {}, [=, &workspace, id = method.id] {
            chooseToExport(parent, QObject::tr("Vectors as word2vec text"),
                           fileName(dataset->source.name + '-' + id, ".emb"), [=, &workspace](const Path& path) {
                               new ExportProgress(parent, path,
                                                  vectorsExport(workspace.experiment(), dataset, id, path));
                           });
        });
    }
}

} // namespace

void fillExportMenu(QMenu* menu, QWidget* parent, Workspace& workspace, const DatasetPointer& dataset) {
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu->clear();
    const auto addFormat = [&](const QString& command, const QString& kind, const char* ending) {
        addCommand(menu, command, {}, [=] {
            chooseToExport(parent, kind, fileName(dataset->source.name, ending), [=](const Path& path) {
                new ExportProgress(parent, path, [=](const RunContext&) { return exportNetwork(*dataset, path); });
            });
        });
    };
    addFormat(QObject::tr("Network as &CSV…"), QObject::tr("CSV table"), ".csv");
    if (!dataset->typed) {
        addFormat(QObject::tr("Network as &GraphML…"), QObject::tr("GraphML"), ".graphml");
    }
    addCommand(menu, QObject::tr("The experiment's &splits…"), {}, [=, &workspace] {
        chooseFolder(parent, QObject::tr("Folder for the splits"), [=, &workspace](const Path& folder) {
            new ExportProgress(parent, folder, [=, experiment = workspace.experiment()](const RunContext& context) {
                return exportSplits(experiment, *dataset, folder, context);
            });
        });
    });
    if (dataset->fixedSplits.empty()) {
        addVectorsMenu(menu, parent, workspace, dataset);
    }
}

void askToExportScores(QWidget* parent, Workspace& workspace, const ResultRow& row) {
    const QString name = fileName(row.axes.network + '-' + row.axes.method + "-scores", ".csv");
    chooseToExport(parent, QObject::tr("CSV table"), name, [=, &workspace](const Path& path) {
        const auto work = [=, file = workspace.file(), inputs = workspace.inputs()](const RunContext&) {
            return exportScores(*file->project(), inputs, row, path);
        };
        new ExportProgress(parent, path, work, workspace.diskThread());
    });
}

} // namespace edgewise::ui
