#include "dialogs/study_dialog.hpp"

#include "common/focus_order.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/catalogue_dialog.hpp"
#include "dialogs/prompts.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>

#include <algorithm>
#include <cmath>

namespace edgewise::ui {
namespace {

constexpr int networksWidth = 340;
/// Puts a caption under the text of a check box.
constexpr int tickIndent = 26;

QString sizeText(std::size_t nodes, std::size_t edges) {
    return qt(counted(nodes, "node") + ", " + counted(edges, "edge"));
}

QString timeText(const Cost& cost, int cores) {
    const double seconds = cost.secondsOn(cores);
    return seconds < 10 ? QObject::tr("< 10 s") : qt(readableSeconds(5 * std::round(seconds / 5)));
}

QString onlyFor(const Study& study, const ExpectedNetwork& network) {
    QStringList names;
    for (const Figure& figure : study.figures) {
        if (std::ranges::any_of(network.figures, [&](const std::string& id) { return sameId(id, figure.id); })) {
            names << qt(figure.view.name);
        }
    }
    return names.isEmpty() ? QString() : QObject::tr("; for %1").arg(names.join(", "));
}

/// A catalogue that cannot be read says so when it is opened.
std::optional<PublicNetwork> cataloguedOrNot(const ExpectedNetwork& network) {
    try {
        return catalogued(network);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

QCheckBox* tick(const QString& name, int width, bool on) {
    auto* box = new QCheckBox;
    box->setText(withoutMnemonics(wrapped(name, box->font(), width)));
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setChecked(on);
    return box;
}

} // namespace

StudyDialog::StudyDialog(QWidget* parent, Workspace& workspace, RunController& runner,
                         const std::optional<Study>& opened)
    : QDialog(parent->window()), workspace_(workspace), runner_(runner), planner_(workspace, runner),
      chooser_(comboBox(tr("Study"))), description_(paragraph({}, "muted")), networks_(column({}, 6)),
      figures_(column({}, 0)), total_(paragraph()),
      run_(button(
          tr("Run"), "run",
          [this] {
              const std::shared_ptr<const Plan> plan = planner_.forecast()->plan;
              accept();
              runner_.start(plan);
          },
          "primary")),
      disk_(workspace.diskThread()) {
    setObjectName("Study setup");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Run a study"));
    total_->setObjectName("Cost");
    chooser_->setFixedWidth(networksWidth);

    QPushButton* add = button(
        tr("Add networks…"), "add",
        [this, &workspace] {
            chooseToOpen(this, FileKind::Networks, [&workspace](const auto& path) { workspace.addNetwork(path); });
        },
        "quiet");
    QPushButton* catalogue =
        iconButton(tr("Add from the catalogue"), "download", [this] { showCatalogue(this, workspace_); });
    QFrame* networks =
        scrollingCard(column({row({label(tr("Networks"), "heading"), {}, add, catalogue}, 0), networks_, {}}, 4));
    networks->setFixedWidth(networksWidth);
    const auto tickAll = [this] {
        const bool on = std::ranges::any_of(
            lines_, [](const FigureLine& line) { return line.tick->isEnabled() && !line.tick->isChecked(); });
        for (const FigureLine& line : lines_) {
            line.tick->setChecked(on && line.tick->isEnabled());
        }
    };
    QFrame* figures = scrollingCard(column(
        {row({label(tr("Figures"), "heading"), {}, button(tr("All or none"), {}, tickAll, "quiet")}), figures_, {}},
        4));
    setPageLayout(this, column({row({chooser_, {description_, 1}}),
                                {row({networks, {figures, 1}}), 1},
                                row({{total_, 1}, button(tr("Cancel"), {}, [this] { reject(); }), run_}, 8)}));
    run_->setDefault(true);
    resize(1020, 620);

    connect(&planner_, &StudyPlanner::networksChanged, this, &StudyDialog::showNetworks);
    connect(&planner_, &StudyPlanner::forecastChanged, this, &StudyDialog::showForecast);
    connect(chooser_, &QComboBox::currentIndexChanged, this, [this](int index) { showStudy(studies_.at(index)); });
    if (opened) {
        offer(*opened, opened->descriptor.title.empty() ? tr("Your study") : qt(opened->descriptor.title));
    }
    // Those that run as they are come first.
    for (const bool ready : {true, false}) {
        for (const Study& study : studies()) {
            if (!study.figures.empty() && study.experiment.networks.empty() != ready) {
                offer(study, qt(study.descriptor.title));
            }
        }
    }
    if (!opened) {
        const auto idOf = [](const Study& study) { return study.descriptor.id; };
        chooser_->setCurrentIndex(
            static_cast<int>(std::ranges::find(studies_, "paper-quick", idOf) - studies_.begin()));
    }
    offerLastRun(workspace, !opened);
}

void StudyDialog::offer(const Study& study, const QString& title) {
    studies_.push_back(study);
    chooser_->addItem(title);
}

void StudyDialog::offerLastRun(Workspace& workspace, bool choose) {
    if (workspace.isBlank()) {
        return;
    }
    disk_.run([file = workspace.file()](const RunContext&) { return file->project()->runs(); },
              [this, choose](std::vector<Study> runs) {
                  std::erase_if(runs, [](const Study& run) { return run.figures.empty(); });
                  if (!runs.empty()) {
                      const QString title = qt(runs.back().descriptor.title);
                      offer(runs.back(), tr("As last run: %1").arg(title.isEmpty() ? tr("your study") : title));
                      chooser_->setCurrentIndex(choose ? chooser_->count() - 1 : chooser_->currentIndex());
                  }
              });
}

void StudyDialog::showStudy(const Study& study) {
    description_->setText(qt(study.descriptor.explanation));
    clearLayout(networks_);
    clearLayout(figures_);
    lines_.clear();
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(2 * gap);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, 64);
    for (const Figure& figure : study.figures) {
        const FigureLine line{tick(qt(figure.view.name), 160, figure.wanted), paragraph(qt(figure.view.title)),
                              label({}, "muted")};
        line.cost->setToolTip(plainTip(tr("Roughly, if it is run alone. Figures share much of their work.")));
        line.title->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        const auto index = static_cast<int>(lines_.size());
        grid->addWidget(line.tick, index, 0);
        grid->addWidget(line.title, index, 1);
        grid->addWidget(line.cost, index, 2, Qt::AlignRight);
        connect(line.tick, &QCheckBox::toggled, this, [this, index](bool on) { planner_.tickFigure(index, on); });
        lines_.push_back(line);
    }
    figures_->addWidget(holder(grid));
    planner_.choose(study);
}

void StudyDialog::showNetworks() {
    clearLayout(networks_);
    const Study& study = planner_.study();
    const Inputs inputs{planner_.networks(), {}};
    for (const DatasetPointer& dataset : inputs.datasets) {
        const Graph& graph = dataset->network.graph;
        const ExpectedNetwork* expected = expectedAs(study, graph.nodeCount(), graph.edgeCount());
        QCheckBox* box = tick(qt(dataset->source.name), networksWidth - 80, planner_.isTicked(*dataset));
        connect(box, &QCheckBox::toggled, this,
                [this, name = dataset->source.name](bool on) { planner_.tickNetwork(name, on); });
        QLabel* about =
            paragraph(expected != nullptr ? tr("Recognised as %1%2").arg(qt(expected->name), onlyFor(study, *expected))
                                          : sizeText(graph.nodeCount(), graph.edgeCount()) +
                                                (dataset->network.times.empty() ? "" : tr(", with times")),
                      "caption");
        about->setIndent(tickIndent);
        networks_->addLayout(column({box, about}, 0));
    }
    const std::vector<ExpectedNetwork> missing = missingNetworks(study, inputs);
    if (!missing.empty()) {
        networks_->addSpacing(inputs.datasets.empty() ? 0 : 6);
        networks_->addWidget(label(tr("Missing: %1 of %2").arg(missing.size()).arg(study.expected.size()), "heading"));
        networks_->addWidget(paragraph(tr("The study runs without them, on any networks that you tick."), "caption"));
    }
    for (const ExpectedNetwork& network : missing) {
        QLabel* name = paragraph(qt(network.name));
        name->setObjectName("Missing " + qt(network.name));
        QLabel* about = paragraph(sizeText(network.nodes, network.edges) + onlyFor(study, network) +
                                      (network.source.empty() ? "" : '\n' + qt(network.source)),
                                  "caption");
        about->setTextInteractionFlags(Qt::TextSelectableByMouse);
        QBoxLayout* title = row({{name, 1}});
        if (const auto listed = cataloguedOrNot(network)) {
            QPushButton* get =
                button(tr("Get…"), {}, [this, id = listed->id] { showCatalogue(this, workspace_, id); }, "link");
            get->setObjectName("Get " + qt(network.name));
            get->setAccessibleName(tr("Get %1").arg(qt(network.name)));
            get->setStyleSheet("padding: 0 6px");
            title->addWidget(get);
        }
        networks_->addLayout(column({title, about}, 0));
    }
}

void StudyDialog::showForecast() {
    const std::optional<StudyForecast>& forecast = planner_.forecast();
    run_->setEnabled(forecast && forecast->plan && !runner_.isRunning());
    total_->setEnabled(forecast.has_value());
    if (!forecast) {
        return; // the last answer stays in view, so that nothing flickers
    }
    const bool anyNetwork =
        std::ranges::any_of(planner_.networks(), [this](const auto& dataset) { return planner_.isTicked(*dataset); });
    for (std::size_t i = 0; i < std::min(lines_.size(), forecast->figures.size()); ++i) {
        const auto& [cost, refusal] = forecast->figures[i];
        const bool blocked = anyNetwork && !refusal.empty();
        const QSignalBlocker quiet(lines_[i].tick);
        lines_[i].tick->setChecked(!blocked && planner_.study().figures[i].wanted);
        lines_[i].tick->setEnabled(!blocked);
        lines_[i].title->setEnabled(!blocked);
        lines_[i].title->setText(blocked ? tr("Left out: %1").arg(qt(refusal))
                                         : qt(planner_.study().figures[i].view.title));
        lines_[i].cost->setText(!refusal.empty() ? QString()
                                : cost.jobs == 0 ? tr("ready")
                                                 : timeText(cost, runner_.cores()));
    }
    const Cost& cost = forecast->cost;
    if (runner_.isRunning()) {
        total_->setText(tr("Another run is under way."));
    } else if (!forecast->plan) {
        total_->setText(forecast->refusal);
    } else if (cost.jobs == 0) {
        total_->setText(tr("Nothing is left to compute. Run adds the views to the project."));
    } else {
        total_->setText(
            tr("%1, roughly %2 on %3.%4")
                .arg(qt(counted(cost.jobs, "job")), qt(readableSeconds(std::ceil(cost.secondsOn(runner_.cores())))),
                     qt(counted(runner_.cores(), "core")),
                     cost.jobs < forecast->plan->jobs.size() ? tr(" Stored results are reused.") : QString()));
    }
}

bool StudyDialog::focusNextPrevChild(bool next) {
    orderFocusByLayout(*this);
    return QDialog::focusNextPrevChild(next);
}

} // namespace edgewise::ui
