#include "pages/networks_page.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/catalogue_dialog.hpp"
#include "dialogs/import_dialog.hpp"
#include "dialogs/network_dialog.hpp"
#include "dialogs/prompts.hpp"
#include "export/data_exports.hpp"
#include "pages/network_summary.hpp"

#include <QListWidget>
#include <QMenu>
#include <QShortcut>
#include <QStackedWidget>

#include <algorithm>

namespace edgewise::ui {

NetworksPage::NetworksPage(Workspace& workspace, RunController& runner)
    : workspace_(workspace), runner_(runner), list_(new QListWidget), name_(paragraph({}, "title")),
      loading_(label(tr("Reading…"), "muted")), summary_(new NetworkSummary(workspace)), states_(new QStackedWidget) {
    list_->setObjectName("Networks");
    list_->setAccessibleName(tr("Networks"));
    list_->setProperty("role", "roomy");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    loading_->setMargin(8);
    QFrame* shelf = card(column({{list_, 1}, loading_, makeAddButtons(false)}, 4), 8);
    shelf->setFixedWidth(214);

    options_ = button(tr("Import options…"), "options", [this] { showOptions(); });
    QPushButton* exports = button(tr("Export"), "export", [] {});
    auto* menu = new QMenu(exports);
    exports->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillExportMenu(menu, this, workspace_, current()); });
    tools_ = holder(row({options_, button(tr("Rename…"), "rename", [this] { rename(); }),
                         button(tr("Remove…"), "remove", [this] { remove(); })},
                        8));
    QBoxLayout* header = row({{name_, 1},
                              exports,
                              tools_,
                              button(
                                  tr("Choose methods"), {}, [this] { emit experimentWanted(); }, "primary")},
                             8);

    states_->addWidget(emptyState(
        "network", tr("No networks yet"),
        tr("Drop files on this window: edge lists, CSV, Excel, GraphML, GEXF, GML, Pajek, Matrix Market or MATLAB, "
           "compressed or not. A folder holds a typed network or ready-made splits."),
        makeAddButtons(true)));
    states_->addWidget(emptyState("clock", tr("Reading…"), tr("A large file takes a few seconds.")));
    states_->addWidget(holder(column({header, {row({shelf, {summary_, 1}}), 1}})));
    setPageLayout(this, column({states_}));

    new QShortcut(Qt::Key_F2, list_, this, &NetworksPage::rename, Qt::WidgetShortcut);
    new QShortcut(QKeySequence::Delete, list_, this, &NetworksPage::remove, Qt::WidgetShortcut);
    connect(list_, &QListWidget::currentRowChanged, this, &NetworksPage::showCurrent);
    connect(&runner, &RunController::stateChanged, this, &NetworksPage::showCurrent);
    connect(&workspace, &Workspace::loadingChanged, this, &NetworksPage::showCurrent);
    connect(&workspace, &Workspace::inputsChanged, this, &NetworksPage::listNetworks);
    connect(&workspace, &Workspace::networkAdded, this, [this](const QString& name) {
        list_->setCurrentIndex(
            list_->model()
                ->match(list_->model()->index(0, 0), Qt::AccessibleTextRole, name, 1, Qt::MatchExactly)
                .value(0));
    });
    connect(&workspace, &Workspace::networkInDoubt, this, [this](const NetworkSource& source) {
        unsettled_.push_back(source);
        if (unsettled_.size() == 1) {
            settleNextFile();
        }
    });
    listNetworks();
}

QLayout* NetworksPage::makeAddButtons(bool prominent) {
    const char* role = prominent ? "" : "quiet";
    const auto generate = [this] { (new NetworkDialog(this, workspace_, {SourceKind::BuiltIn}))->open(); };
    return (prominent ? row : column)(
        {button(
             tr("Add files…"), "add", [this] { emit filesWanted(); }, prominent ? "primary" : role),
         button(
             tr("Add a folder…"), "folder", [this] { emit folderWanted(); }, role),
         button(
             tr("Add from the catalogue…"), "download", [this] { showCatalogue(this, workspace_); }, role),
         button(tr("Add a built-in network…"), "generate", generate, role)},
        prominent ? 8 : 0);
}

DatasetPointer NetworksPage::current() const {
    return workspace_.network(list_->currentIndex().data(Qt::AccessibleTextRole).toString().toStdString());
}

void NetworksPage::listNetworks() {
    {
        const QSignalBlocker quiet(list_);
        const int selected = list_->currentRow();
        list_->clear();
        for (const DatasetPointer& dataset : workspace_.inputs().datasets) {
            auto* item = new QListWidgetItem(wrapped(qt(dataset->source.name), font(), 160), list_);
            item->setData(Qt::AccessibleTextRole, qt(dataset->source.name));
            item->setToolTip(plainTip(qt(dataset->source.name + '\n' + dataset->source.location)));
        }
        list_->setCurrentRow(std::min(std::max(selected, 0), list_->count() - 1));
    }
    showCurrent();
}

void NetworksPage::showCurrent() {
    const DatasetPointer dataset = current();
    loading_->setVisible(workspace_.isLoading());
    states_->setCurrentIndex(dataset ? 2 : int(workspace_.isLoading()));
    if (dataset) {
        name_->setText(qt(dataset->source.name));
        options_->setText(' ' +
                          (dataset->source.kind == SourceKind::BuiltIn ? tr("Parameters…") : tr("Import options…")));
        options_->setVisible(dataset->source.kind == SourceKind::File || dataset->source.kind == SourceKind::BuiltIn);
        tools_->setEnabled(!runner_.isRunning());
        tools_->setToolTip(runner_.isRunning() ? tr("Networks can be changed once the run has ended.") : QString());
        summary_->setNetwork(dataset);
        summary_->setLocked(runner_.isRunning());
    }
}

void NetworksPage::showOptions() {
    if (const DatasetPointer dataset = current(); dataset->source.kind == SourceKind::BuiltIn) {
        (new NetworkDialog(this, workspace_, dataset->source, dataset))->open();
    } else {
        (new ImportDialog(this, workspace_, dataset->source, dataset))->open();
    }
}

void NetworksPage::settleNextFile() {
    auto* dialog = new ImportDialog(this, workspace_, unsettled_.front());
    connect(
        dialog, &QDialog::finished, this,
        [this] {
            unsettled_.pop_front();
            if (!unsettled_.empty()) {
                settleNextFile();
            }
        },
        Qt::SingleShotConnection);
    dialog->open();
}

void NetworksPage::rename() {
    const DatasetPointer dataset = current();
    if (!dataset || runner_.isRunning()) {
        return;
    }
    const auto objection = [this, dataset](const QString& name) {
        const DatasetPointer owner = workspace_.network(name.toStdString());
        if (owner && owner != dataset) {
            return tr("Another network has this name.");
        }
        const auto isOfAnother = [&](const ResultRow& row) {
            return qt(row.axes.network) == name && row.axes.networkKey != dataset->key;
        };
        if (!owner && std::ranges::any_of(workspace_.results().snapshot()->rows, isOfAnother)) {
            return tr("The results of a removed network have this name.");
        }
        return name.isEmpty() ? tr("A network needs a name.") : QString();
    };
    askForText(this, tr("Name of the network"), qt(dataset->source.name), objection,
               [this, dataset](const QString& name) {
                   if (name.toStdString() != dataset->source.name) {
                       workspace_.renameNetwork(dataset, name.toStdString());
                   }
               });
}

void NetworksPage::remove() {
    const DatasetPointer dataset = current();
    if (dataset && !runner_.isRunning()) {
        ask(this, tr("Remove %1 from the project?").arg(qt(dataset->source.name)),
            tr("Its results stay, and so does the file that it came from."),
            {{tr("Remove"), [this, dataset] { workspace_.removeNetwork(dataset); }, true}});
    }
}

} // namespace edgewise::ui
