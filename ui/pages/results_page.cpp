#include "pages/results_page.hpp"

#include "charts/figure_view.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/prompts.hpp"
#include "export/exporter.hpp"
#include "models/view_edits.hpp"
#include "pages/cell_details.hpp"
#include "pages/findings_panel.hpp"
#include "pages/result_list.hpp"
#include "pages/view_controls.hpp"
#include "pages/view_tabs.hpp"
#include "support/text.hpp"

#include <QEvent>
#include <QMenu>
#include <QShortcut>
#include <QStackedWidget>

#include <algorithm>

namespace edgewise::ui {
namespace {

constexpr double zoomStep = 1.2;

struct Drawn {
    ViewDataPointer data;
    std::shared_ptr<Figure> figure;
};

/// Zooming needs no new numbers.
View unzoomed(View view) {
    view.zoom = 1;
    view.window = {};
    return view;
}

std::string anchorLabel(const Pivot& pivot, CellIndex index) {
    return pivot.label(index) + pivot.panels[index.panel].quantity.id;
}

} // namespace

ResultsPage::ResultsPage(Workspace& workspace, RunController& runner)
    : workspace_(workspace), runner_(runner), states_(new QStackedWidget), findings_(new FindingsPanel),
      tabs_(new ViewTabs(workspace)), controls_(new ViewControls), title_(paragraph({}, "heading")),
      caption_(paragraph({}, "caption")), nothing_(paragraph({}, "muted")), bodies_(new QStackedWidget),
      figure_(new FigureView(workspace.results())), list_(new ResultList), details_(new CellDetails(workspace)),
      exporter_(new Exporter(workspace, this)), reader_(workspace) {
    QBoxLayout* actions = row({button(
                                   tr("Set up an experiment"), {}, [this] { emit experimentWanted(); }, "primary"),
                               button(tr("Run the demo"), "run", [this] { emit demoWanted(); })},
                              8);
    states_->addWidget(emptyState("results", tr("No results yet"),
                                  tr("Run an experiment, and each method's score on each network appears here."),
                                  actions));
    QPushButton* exports = button(tr("Export…"), "export", [this] { askToExport(); });
    states_->addWidget(holder(
        column({findings_, row({{tabs_, 1}, exports}, 6), controls_, {row({{makeCard(), 1}, details_}), 1}}, 8)));
    setPageLayout(this, column({states_}));

    QMenu* menu = tabs_->menu();
    menu->addSeparator();
    const auto command = [&](const QString& text, const QKeySequence& keys, std::function<void()> action) {
        addAction(addCommand(menu, text, keys, std::move(action)));
    };
    command(tr("&Copy the view"), QKeySequence::Copy, [this] { exporter_->copy(tabs_->current()); });
    command(tr("Zoom &in"), QKeySequence::ZoomIn, [this] { figure_->zoomBy(zoomStep); });
    command(tr("Zoom &out"), QKeySequence::ZoomOut, [this] { figure_->zoomBy(1 / zoomStep); });
    command(tr("Undo all &zooming"), Qt::CTRL | Qt::Key_0, [this] { figure_->zoomBy(0); });
    connectParts();
}

QWidget* ResultsPage::makeCard() {
    caption_->setObjectName("Caption");
    nothing_->setAlignment(Qt::AlignCenter);
    for (QWidget* body : std::initializer_list<QWidget*>{nothing_, figure_, list_}) {
        bodies_->addWidget(body);
    }
    zoom_ = holder(row({iconButton(tr("Zoom out"), "zoom-out", [this] { figure_->zoomBy(1 / zoomStep); }),
                        iconButton(tr("Zoom in"), "zoom-in", [this] { figure_->zoomBy(zoomStep); })},
                       0));
    return card(column({row({{title_, 1}, controls_->looks(), zoom_}, 8), {bodies_, 1}, caption_}, 6), 12);
}

void ResultsPage::connectParts() {
    const auto edit = [this](const auto& change) {
        View view = tabs_->current();
        change(view);
        tabs_->edit(view);
    };
    connect(tabs_, &ViewTabs::currentChanged, this, &ResultsPage::refresh);
    connect(&workspace_.results(), &ResultStore::changed, this, &ResultsPage::refresh);
    connect(&runner_, &RunController::stateChanged, this, &ResultsPage::refresh);
    connect(&workspace_, &Workspace::inputsChanged, this, [this] {
        requested_.reset();
        refresh();
    });
    connect(&workspace_, &Workspace::projectReplaced, this, [this] {
        reader_.abandon();
        requested_.reset();
        anchors_.clear();
        present(std::make_shared<ViewData>(), nullptr);
    });
    connect(findings_, &FindingsPanel::viewWanted, tabs_, &ViewTabs::open);
    connect(controls_, &ViewControls::edited, tabs_, &ViewTabs::edit);
    connect(details_, &CellDetails::dismissed, this, [this] {
        list_->clearSelection();
        select({});
    });
    connect(details_, &CellDetails::viewWanted, this,
            [this](const View& view) { tabs_->saveAsNew(view, tr("Curves").toStdString()); });
    new QShortcut(QKeySequence::Cancel, this, details_, &CellDetails::dismissed);
    connect(figure_, &FigureView::selected, this, &ResultsPage::select);
    connect(figure_, &FigureView::headingClicked, this,
            [edit](const std::string& column) { edit([&](View& view) { sortByHeading(view, column); }); });
    connect(figure_, &FigureView::zoomed, this, [edit](double zoom, const PlotWindow& window) {
        edit([&](View& view) {
            view.zoom = zoom;
            view.window = window;
        });
    });
    connect(list_, &ResultList::picked, this, [this](Key row) {
        anchors_ = {{row, {}}};
        showSelection();
    });
}

void ResultsPage::showView(const std::string& name) {
    tabs_->choose(name);
}

void ResultsPage::askToClear() {
    const std::size_t count = workspace_.results().snapshot()->rows.size();
    ask(this, tr("Clear all results?"),
        tr("This deletes %1 from the project. The networks, the experiment and the views stay.")
            .arg(qt(counted(count, "result"))),
        {{tr("Clear"), [this] { workspace_.clearResults(); }, true}});
}

void ResultsPage::askToExport() {
    exporter_->offer(tabs_->current(), tabs_->all());
}

bool ResultsPage::isFresh() const {
    return findings_->isFresh() && data_ && data_->view == unzoomed(tabs_->current()) &&
           (!data_->pivot.table || data_->pivot.table == workspace_.results().snapshot());
}

void ResultsPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ResultsPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        requested_.reset();
        refresh();
    }
}

void ResultsPage::refresh() {
    if (!isVisible()) {
        return;
    }
    const View view = tabs_->current();
    const TablePointer table = workspace_.results().snapshot();
    states_->setCurrentIndex(int(!table->rows.empty() || runner_.isRunning() || workspace_.views() != standardViews()));
    controls_->showView(view, table);
    findings_->showTable(table);
    if (data_ && data_->view == unzoomed(view)) {
        figure_->setZoom(view.zoom, view.window);
    }
    if (requested_ == unzoomed(view) && table_ == table) {
        return;
    }
    requested_ = unzoomed(view);
    table_ = table;
    reader_.read(
        *requested_, [](const ViewDataPointer& shown) { return Drawn{shown, makeFigure(shown)}; },
        [this](Drawn drawn) { present(std::move(drawn.data), std::move(drawn.figure)); },
        [this](const QString& message) {
            ViewData failure;
            failure.grid.caption = message.toStdString();
            present(std::make_shared<ViewData>(failure), nullptr);
        });
}

void ResultsPage::present(ViewDataPointer shown, std::shared_ptr<Figure> figure) {
    data_ = std::move(shown);
    const bool listed = data_->view.chart == Chart::Results && !data_->isEmpty();
    title_->setText(qt(data_->view.title.empty() ? data_->view.name : data_->view.title));
    const QString caption = qt(data_->grid.caption);
    caption_->setText(listed ? tr("A line for each repeat. Click a heading to sort.")
                             : caption + ' ' + qt(joined(data_->grid.footnotes, " ")));
    caption_->setHidden(data_->isEmpty());
    nothing_->setText(caption);
    zoom_->setVisible(bool(figure));
    if (listed) {
        list_->setPivot({data_, &data_->pivot});
    }
    bodies_->setCurrentWidget(figure ? figure_ : (listed ? static_cast<QWidget*>(list_) : nothing_));
    figure_->setFigure(std::move(figure));
    figure_->setZoom(tabs_->current().zoom, tabs_->current().window);
    showSelection();
}

void ResultsPage::select(const std::vector<CellIndex>& cells) {
    anchors_.clear();
    for (const CellIndex index : cells) {
        const Pivot& pivot = data_->pivot;
        anchors_.push_back({pivot.table->rows[pivot.cell(index).rows.front()].key, anchorLabel(pivot, index)});
    }
    showSelection();
}

void ResultsPage::showSelection() {
    if (!data_) {
        return;
    }
    const Pivot& pivot = data_->pivot;
    std::map<Key, std::vector<CellIndex>> holders;
    for (const Anchor& anchor : anchors_) {
        holders[anchor.row];
    }
    for (std::size_t offset = 0; !holders.empty() && !data_->isEmpty() && offset < pivot.cells.size(); ++offset) {
        for (const std::size_t row : pivot.cells[offset].rows) {
            if (const auto held = holders.find(pivot.table->rows[row].key); held != holders.end()) {
                held->second.push_back(pivot.indexAt(offset));
            }
        }
    }
    std::vector<CellIndex> cells;
    for (const Anchor& anchor : anchors_) {
        const std::vector<CellIndex>& candidates = holders[anchor.row];
        const auto same = std::find_if(candidates.begin(), candidates.end(),
                                       [&](CellIndex index) { return anchorLabel(pivot, index) == anchor.label; });
        if (!candidates.empty()) {
            const CellIndex found = same != candidates.end() ? *same : candidates.front();
            cells.insert(cells.end(), std::count(cells.begin(), cells.end(), found) == 0 ? 1 : 0, found);
        }
    }
    figure_->setSelection(cells);
    details_->showCells(pivot, cells);
}

} // namespace edgewise::ui
