#include "pages/experiment_page.hpp"

#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/cluster_dialog.hpp"
#include "dialogs/parameter_form.hpp"
#include "dialogs/prompts.hpp"
#include "experiment/presets.hpp"
#include "experiment/typed_tasks.hpp"
#include "pages/method_picker.hpp"
#include "pages/task_chooser.hpp"
#include "pages/tick_list.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <QComboBox>
#include <QDialog>

#include <algorithm>
#include <cmath>

namespace edgewise::ui {
namespace {

constexpr int sectionGap = 16;
constexpr int widestName = 178;

QLayout* section(const QString& title, Part content) {
    return column({label(title, "heading"), content}, 6);
}

bool predictsLinks(const Experiment& experiment) {
    return std::ranges::count(experiment.tasks, linkPredictionTask) > 0;
}

bool reconstructs(const Experiment& experiment) {
    return std::ranges::count(experiment.tasks, reconstructionTask) > 0;
}

bool ranksPairs(const Experiment& experiment) {
    return predictsLinks(experiment) || reconstructs(experiment);
}

bool hidesNoEdges(const Experiment& experiment) {
    return !predictsLinks(experiment);
}

bool offersTuning(const Experiment& experiment) {
    return ranksPairs(experiment) || experiment.tune != std::vector{false};
}

QString roughly(double seconds) {
    return seconds < 10 ? QObject::tr("a few seconds")
                        : QObject::tr("roughly %1").arg(qt(readableSeconds(5 * std::round(seconds / 5))));
}

} // namespace

ExperimentPage::ExperimentPage(Workspace& workspace, Planner& planner, RunController& runner)
    : workspace_(workspace), planner_(planner), runner_(runner), networks_(new TickList(tr("Networks to use"))),
      forecast_(paragraph()), refusal_(paragraph({}, "problem")),
      place_(button(tr("Where jobs run"), {}, [this] { showClusterDialog(this, runner_); })),
      run_(button(tr("Run"), "run", [this] { runner_.start(); }, "primary")) {
    QPushButton* addNetworks = button(tr("Add networks…"), "add", [this] { emit networksWanted(); }, "quiet");
    addNetworks->setStyleSheet("padding-left: 0");
    QBoxLayout* drawing = column({makeAxis(tr("Splitters"), ComponentKind::Splitter, &Experiment::splitters),
                                  makeAxis(tr("Non-edges"), ComponentKind::Negatives, &Experiment::negatives),
                                  makeForm(FieldGroup::Splits)},
                                 sectionGap);
    QFrame* splits = scrollingCard(
        column({section(tr("Networks"), column({networks_, addNetworks}, 2)),
                shownIf(hasTypedTask, makeAxis(tr("Protocols"), ComponentKind::Protocol, &Experiment::protocols)),
                shownIf(predictsLinks, drawing),
                shownIf(reconstructs, column({makeForm(FieldGroup::Sample)})),
                shownIf(hidesNoEdges, column({makeForm(FieldGroup::Repeats)})),
                {}},
               sectionGap));
    QLayout* pairs =
        column({paragraph(tr("An operator joins two nodes' vectors, and a classifier scores the pair."), "caption"),
                column({makeAxis(tr("Operators"), ComponentKind::Operator, &Experiment::operators),
                        makeAxis(tr("Classifiers"), ComponentKind::Classifier, &Experiment::classifiers)},
                       sectionGap)},
               sectionGap);
    QLayout* typed = column(
        {paragraph(tr("A linear SVM reads the vectors. The chance and degree baselines always run too."), "caption"),
         makeAxis(tr("Modes"), ComponentKind::Mode, &Experiment::modes)},
        sectionGap);
    QLayout* tuning = makeTuning();
    tuning->setContentsMargins(0, sectionGap - 6, 0, 0);
    QFrame* learning = scrollingCard(column({section(tr("Node vectors"), makeForm(FieldGroup::Vectors)),
                                             shownIf(ranksPairs, pairs),
                                             shownIf(hasTypedTask, typed),
                                             shownIf(offersTuning, tuning),
                                             {}},
                                            6));
    QBoxLayout* task =
        column({row({label(tr("Task"), "heading"), {taskChooser(workspace), 1}}), typesNote(workspace)}, 8);
    task->setContentsMargins(13, 10, 13, 0);
    splits->setFixedWidth(248);
    learning->setFixedWidth(282);

    forecast_->setObjectName("Forecast");
    forecast_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    refusal_->setObjectName("Refusal");
    refusal_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QBoxLayout* header = row({label(tr("Experiment"), "title"),
                              {},
                              makePresets(),
                              {},
                              button(tr("Open…"), "folder", [this] { emit openWanted(); }),
                              button(tr("Save as TOML…"), "save", [this] { emit saveWanted(); }),
                              makeMoreSettings()},
                             8);
    QWidget* footer = holder(row({{forecast_, 1}, {refusal_, 1}, place_, run_}));
    footer->setMinimumHeight(34);
    setPageLayout(
        this, column({header,
                      {row({splits, {card(column({task, {new MethodPicker(workspace), 1}}, 0), 3), 1}, learning}), 1},
                      footer}));

    connect(&workspace, &Workspace::experimentReplaced, this, &ExperimentPage::showExperiment);
    connect(&workspace, &Workspace::inputsChanged, this, &ExperimentPage::showNetworks);
    connect(&planner, &Planner::changed, this, &ExperimentPage::showForecast);
    connect(&runner, &RunController::stateChanged, this, &ExperimentPage::showForecast);
    connect(&workspace, &Workspace::pathChanged, this, &ExperimentPage::showForecast);
    refusal_->hide();
    showExperiment();
    showForecast();
}

QLayout* ExperimentPage::makeAxis(const QString& title, ComponentKind kind,
                                  std::vector<std::string> Experiment::* axis) {
    auto* list = new TickList(title);
    refreshers_.emplace_back([=, this] {
        const std::vector<std::string>& chosen = workspace_.experiment().*axis;
        std::vector<Descriptor> offered = descriptors(kind);
        for (const std::string& id : chosen) {
            if (knownDescriptor(kind, id) == nullptr) {
                offered.push_back({.id = id, .title = id});
            }
        }
        std::vector<Tick> ticks;
        for (const Descriptor& component : offered) {
            const auto isIt = [id = component.id](const std::string& other) { return sameId(id, other); };
            const auto toggle = [=, this, id = component.id](bool on) {
                workspace_.edit([&](Experiment& experiment) {
                    std::erase_if(experiment.*axis, isIt);
                    if (on) {
                        (experiment.*axis).push_back(id);
                    }
                });
            };
            ticks.push_back(
                {qt(component.title), tipOf(component), std::any_of(chosen.begin(), chosen.end(), isIt), toggle});
        }
        list->setTicks(ticks);
    });
    return section(title, list);
}

QWidget* ExperimentPage::shownIf(bool (*applies)(const Experiment&), QLayout* content) {
    QWidget* part = holder(content);
    refreshers_.emplace_back([=, this] { part->setVisible(applies(workspace_.experiment())); });
    return part;
}

QLayout* ExperimentPage::makeTuning() {
    auto* list = new TickList(tr("Tuning"));
    refreshers_.emplace_back([list, this] {
        const auto tick = [this](bool tuned, const QString& title, const QString& tip) {
            const auto toggle = [this, tuned](bool on) {
                workspace_.edit([&](Experiment& experiment) {
                    std::erase(experiment.tune, tuned);
                    if (on) {
                        experiment.tune.insert(tuned ? experiment.tune.end() : experiment.tune.begin(), tuned);
                    }
                });
            };
            const std::vector<bool>& chosen = workspace_.experiment().tune;
            return Tick{title, plainTip(tip), std::count(chosen.begin(), chosen.end(), tuned) > 0, toggle};
        };
        list->setTicks(
            {tick(false, tr("As set"), tr("Runs each method once, with the parameters shown beside it.")),
             tick(true, tr("Tuned on validation"),
                  tr("Tries every point of each method's grid on a validation split, and tests the best."))});
    });
    return section(tr("Methods' parameters"), list);
}

QLayout* ExperimentPage::makePresets() {
    QBoxLayout* presets = row({label(tr("Presets"), "muted")}, 2);
    presets->addSpacing(6);
    for (const Descriptor& setup : descriptors(ComponentKind::Setup)) {
        const auto apply = [this, id = setup.id] {
            Experiment experiment = workspace_.experiment();
            applySetup(experiment, id);
            const auto take = [this, experiment] { workspace_.replaceExperiment(experiment); };
            const auto lostEdits = [](const MethodChoice& before, const MethodChoice& after) {
                return !std::ranges::includes(after.parameters, before.parameters) ||
                       !std::ranges::includes(after.grid, before.grid);
            };
            if (std::ranges::equal(workspace_.experiment().methods, experiment.methods, std::not_fn(lostEdits))) {
                take();
            } else {
                ask(this, tr("Replace the methods' settings?"),
                    tr("This preset changes parameters or grids that are set."), {{tr("Replace"), take, true}});
            }
        };
        QPushButton* preset = button(qt(setup.title), {}, apply, "link");
        preset->setToolTip(tipOf(setup));
        presets->addWidget(preset);
        refreshers_.emplace_back([this, preset, id = setup.id] {
            Experiment applied = workspace_.experiment();
            applySetup(applied, id);
            preset->setVisible(!hasTypedTask(applied) || applied.tune == std::vector{false}); // typed tasks cannot tune
        });
    }
    return presets;
}

QWidget* ExperimentPage::makeForm(FieldGroup group) {
    using enum ParameterForm::Explanations;
    auto* form = new ParameterForm(experimentFields(group), {}, group == FieldGroup::More ? Beside : InTooltips);
    connect(form, &ParameterForm::edited, this, &ExperimentPage::takeField);
    refreshers_.emplace_back(
        [this, form] { form->setSettings(fieldValues(workspace_.experiment(), runner_.options())); });
    return form;
}

QPushButton* ExperimentPage::makeMoreSettings() {
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(tr("More settings"));
    QLabel* refusal = paragraph({}, "problem");
    refusal->hide();
    QPushButton* close = button(tr("Close"), {}, [dialog] { dialog->accept(); });
    setPageLayout(dialog, column({{scrollingCard(column({makeForm(FieldGroup::More), {}})), 1},
                                  row({{refusal, 100}, {}, close})}));
    connect(&planner_, &Planner::changed, refusal, [this, refusal] {
        refusal->setText(planner_.typingError());
        refusal->setHidden(refusal->text().isEmpty());
    });
    dialog->resize(680, 560);
    return button(tr("More settings…"), "options", [dialog] { dialog->open(); });
}

void ExperimentPage::takeField(const std::string& id, const std::string& text) {
    typingErrors_.erase(id);
    try {
        workspace_.edit([&](Experiment& experiment) { setField(experiment, runner_.options(), id, text); });
    } catch (const InputError& error) {
        typingErrors_[id] = qt(error.what());
    }
    planner_.setTypingError(typingErrors_.empty() ? QString() : typingErrors_.begin()->second);
    showForecast();
}

void ExperimentPage::showExperiment() {
    typingErrors_.clear();
    planner_.setTypingError({});
    for (const auto& refresh : refreshers_) {
        refresh();
    }
    showNetworks();
}

void ExperimentPage::showNetworks() {
    std::vector<Tick> ticks;
    const auto add = [&](const NetworkSource& source, bool ticked,
                         const std::function<bool(const NetworkSource&)>& isIt) {
        const auto toggle = [this, source, isIt](bool on) {
            workspace_.edit([&](Experiment& experiment) {
                std::erase_if(experiment.networks, isIt);
                if (on) {
                    experiment.networks.push_back(source);
                }
            });
        };
        const QString name =
            source.name.empty() ? pathText(std::filesystem::path(source.location).filename()) : qt(source.name);
        ticks.push_back({wrapped(name, font(), widestName), plainTip(qt(source.location)), ticked, toggle});
    };
    std::vector<NetworkSource> unread = workspace_.experiment().networks;
    for (const DatasetPointer& dataset : workspace_.inputs().datasets) {
        const auto isIt = [dataset](const NetworkSource& entry) { return refersTo(entry, *dataset); };
        add(dataset->source, std::erase_if(unread, isIt) > 0, isIt);
    }
    for (const NetworkSource& source : unread) {
        add(source, true, [source](const NetworkSource& entry) { return entry == source; });
    }
    networks_->setTicks(ticks);
}

void ExperimentPage::showForecast() {
    const Forecast& forecast = planner_.forecast();
    const bool onCluster = runner_.cluster().isChosen;
    const QString objection = runner_.clusterObjection();
    const bool refused = planner_.isCurrent() && (!forecast.plan || !objection.isEmpty());
    place_->setText(onCluster ? tr("On a Slurm cluster…") : tr("On this computer…"));
    run_->setEnabled(!runner_.isRunning() && !refused);
    forecast_->setEnabled(planner_.isCurrent());
    if (!planner_.isCurrent()) {
        return; // the last answer stays in view, so that the line does not flicker
    }
    const bool nothingYet = workspace_.inputs().datasets.empty() && workspace_.experiment().networks.empty();
    refusal_->setText(forecast.plan ? objection : forecast.refusal);
    refusal_->setVisible(refused && !nothingYet);
    forecast_->setVisible(!refused || nothingYet);
    if (refused) {
        forecast_->setText(tr("Add a network to begin."));
        return;
    }
    const int cores = onCluster ? 1 : runner_.cores();
    const double seconds = std::max(forecast.seconds / cores, forecast.longestJobSeconds);
    forecast_->setText(tr("%1, %2 on %3. Stored results are %4.")
                           .arg(qt(counted(forecast.plan->jobs.size(), "job")), roughly(seconds),
                                qt(counted(cores, "core")),
                                runner_.options().recompute ? tr("recomputed") : tr("reused")));
}

} // namespace edgewise::ui
