#include "pages/predict_page.hpp"

#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/prompts.hpp"
#include "pages/link_list.hpp"
#include "support/text.hpp"

#include <QComboBox>
#include <QProgressBar>
#include <QStackedWidget>

namespace edgewise::ui {
namespace {

enum Body { NoNetwork, Waiting, Working, Listed };
constexpr int progressSteps = 1000;

std::string chosenId(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

void offer(QComboBox* box, const std::vector<Descriptor>& choices, std::string_view chosen) {
    for (const Descriptor& choice : choices) {
        if (choice.id != bestOperator) {
            box->addItem(qt(choice.title), qt(choice.id));
            box->setItemData(box->count() - 1, tipOf(choice), Qt::ToolTipRole);
        }
    }
    box->setCurrentIndex(box->findData(qt(chosen)));
}

} // namespace

PredictPage::PredictPage(Workspace& workspace)
    : workspace_(workspace), network_(comboBox(tr("Network to predict"))),
      method_(comboBox(tr("Method to predict with"))), operator_(comboBox(tr("Operator to predict with"))),
      progress_(new QProgressBar), problem_(paragraph({}, "problem")), body_(new QStackedWidget) {
    QPushButton* open = button(tr("Open a network…"), "file", [this] { emit networksWanted(); }, "primary");
    body_->addWidget(emptyState("predict", tr("Which links are missing?"),
                                tr("Open a network to list its likeliest missing links."), row({open})));
    body_->addWidget(
        emptyState("predict", tr("Which links are missing?"),
                   tr("Predict trains the method on the whole network and ranks the unlinked pairs.\nIt then "
                      "does the same with a tenth of the edges hidden, to tell you how far to trust the list.")));
    body_->addWidget(
        emptyState("clock", tr("Looking for missing links"), tr("You can use the other pages meanwhile.")));
    body_->addWidget(new LinkList(predictor_));
    problem_->hide();
    setPageLayout(this, column({makeControls(), problem_, {body_, 1}}));

    ticker_.setInterval(100);
    connect(&ticker_, &QTimer::timeout, this,
            [this] { progress_->setValue(qRound(progressSteps * predictor_.progress())); });
    connect(&workspace_, &Workspace::inputsChanged, this, &PredictPage::showNetworks);
    connect(&workspace_, &Workspace::projectReplaced, this, [this] {
        predictor_.clear();
        problem_->hide();
        showNetworks();
    });
    connect(method_, &QComboBox::currentIndexChanged, this, &PredictPage::showState);
    connect(&predictor_, &Predictor::runningChanged, this, &PredictPage::showState);
    connect(&predictor_, &Predictor::modelReset, this, &PredictPage::showState);
    connect(&predictor_, &Predictor::failed, this, [this](const QString& message) {
        problem_->setText(tr("Nothing was predicted: %1").arg(message));
        problem_->show();
    });
    showNetworks();
}

QLayout* PredictPage::makeControls() {
    const PredictionRequest defaults;
    offer(method_, predictors(), defaults.method.id);
    offer(operator_, descriptors(ComponentKind::Operator), defaults.pairOperator);
    network_->setFixedWidth(190);
    method_->setFixedWidth(170);
    operator_->setFixedWidth(120);
    predict_ = button(tr("Predict"), {}, [this] { start(); }, "primary");
    scorePairs_ = button(tr("Score my pairs…"), "file", [this] {
        chooseToOpen(this, FileKind::Pairs, [this](const std::filesystem::path& path) { start(path); });
    });
    scorePairs_->setToolTip(tr("Also score the pairs in a file with two columns of names"));
    cancel_ = button(tr("Stop"), "cancel", [this] { predictor_.cancel(); });
    progress_->setRange(0, progressSteps);
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("Progress of the prediction"));
    return row({label(tr("Network"), "muted"),
                network_,
                label(tr("Method"), "muted"),
                method_,
                operator_,
                predict_,
                scorePairs_,
                cancel_,
                {progress_, 4},
                {}},
               8);
}

void PredictPage::showNetworks() {
    const QString chosen = network_->currentData().toString();
    network_->clear();
    for (const DatasetPointer& dataset : workspace_.inputs().datasets) {
        if (dataset->fixedSplits.empty()) {
            network_->addItem(qt(printable(dataset->source.name)), qt(dataset->source.name));
        }
    }
    const auto isListed = [&](const DatasetPointer& dataset) {
        return dataset->key == predictor_.listing()->from->original->key;
    };
    if (predictor_.listing() && !predictor_.isRunning() &&
        std::ranges::none_of(workspace_.inputs().datasets, isListed)) {
        predictor_.clear(); // its network has been read again, or removed
    }
    network_->setCurrentIndex(std::max(0, network_->findData(chosen)));
    showState();
}

void PredictPage::showState() {
    const bool running = predictor_.isRunning();
    const bool any = network_->count() > 0;
    for (QWidget* control : std::initializer_list<QWidget*>{network_, method_, operator_, predict_, scorePairs_}) {
        control->setEnabled(any && !running);
    }
    operator_->setVisible(methodOutput(chosenId(method_)) == MethodOutput::NodeVectors);
    scorePairs_->setVisible(!running);
    cancel_->setVisible(running);
    progress_->setVisible(running);
    progress_->setValue(qRound(progressSteps * predictor_.progress()));
    running ? ticker_.start() : ticker_.stop();
    body_->setCurrentIndex(running ? Working : (predictor_.listing() ? Listed : (any ? Waiting : NoNetwork)));
}

void PredictPage::start(const std::filesystem::path& pairs) {
    PredictionRequest request;
    request.method.id = chosenId(method_);
    request.pairOperator = chosenId(operator_);
    const Experiment& experiment = workspace_.experiment();
    if (const auto set = std::ranges::find(experiment.methods, request.method.id, &MethodChoice::id);
        set != experiment.methods.end()) {
        request.method.parameters = set->parameters;
    }
    if (!experiment.dimensions.empty() &&
        findDescriptor(ComponentKind::Method, request.method.id).parameter("dimension") != nullptr) {
        request.method.parameters.try_emplace("dimension", std::to_string(experiment.dimensions.front()));
    }
    problem_->hide();
    body_->setFocus(); // the button is about to be disabled
    predictor_.start(workspace_.network(chosenId(network_)), std::move(request), pairs, experiment.seed);
}

} // namespace edgewise::ui
