#include "dialogs/result_dialogs.hpp"

#include "charts/round_ticks.hpp"
#include "charts/score_histogram.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/embedding_view.hpp"
#include "export/data_exports.hpp"
#include "project/exporting.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <QComboBox>
#include <QDialog>
#include <QProgressBar>
#include <QStackedWidget>
#include <QTimer>

#include <atomic>

namespace edgewise::ui {
namespace {

/// Shows one repeat at a time: a picture with a caption, or why there is none yet.
class RepeatDialog : public QDialog {
public:
    RepeatDialog(QWidget* parent, Workspace& workspace, const QString& title, std::vector<ResultRow> repeats,
                 QWidget* picture)
        : QDialog(parent->window()), repeats_(std::move(repeats)), repeat_(comboBox(tr("Repeat"))),
          status_(paragraph({}, "muted")), progress_(new QProgressBar), caption_(paragraph()),
          pages_(new QStackedWidget), buttons_(row({button(tr("Close"), {}, [this] { reject(); })}, 8)) {
        setObjectName(title);
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
        for (const ResultRow& row : repeats_) {
            repeat_->addItem(tr("Repeat %1").arg(row.axes.repeat + 1));
        }
        repeat_->setEnabled(repeats_.size() > 1);
        status_->setAlignment(Qt::AlignCenter);
        progress_->setTextVisible(false);
        progress_->setFixedWidth(280);
        progress_->hide();
        pages_->addWidget(holder(column({{}, status_, row({{}, progress_, {}}), {}})));
        pages_->addWidget(picture);

        const Axes& axes = repeats_.front().axes;
        QLabel* heading = paragraph(tr("%1 on %2").arg(qt(axes.methodTitle), qt(axes.network)), "subtitle");
        caption_->setMinimumHeight(2 * fontMetrics().lineSpacing());
        setPageLayout(
            this,
            column({row({{heading, 1}, repeat_}), {card(column({pages_})), 1}, row({{caption_, 1}, buttons_}, 24)}));
        resize(QSize(940, 620).boundedTo(parent->window()->size()));
        connect(repeat_, &QComboBox::currentIndexChanged, this, [this](int index) { load(repeats_.at(index)); });
        connect(&workspace, &Workspace::projectReplaced, this, &QDialog::reject);
    }

    void begin() {
        open();
        load(repeats_.front());
    }

protected:
    virtual void load(const ResultRow& row) = 0;

    [[nodiscard]] const ResultRow& shownRow() const { return repeats_.at(repeat_->currentIndex()); }
    void addButton(QPushButton* added) { buttons_->insertWidget(0, added); }

    void showStatus(const QString& text, bool working) {
        status_->setText(text);
        progress_->setVisible(working);
        caption_->clear();
        pages_->setCurrentIndex(0);
    }

    void showProgress(double fraction) { progress_->setValue(qRound(100 * fraction)); }

    void showPicture(const QStringList& caption) {
        caption_->setText(caption.join(' '));
        pages_->setCurrentIndex(1);
    }

    OnFailure showingFailure() {
        return [this](const QString& message) { showStatus(capitalised(message) + '.', false); };
    }

private:
    std::vector<ResultRow> repeats_;
    QComboBox* repeat_;
    QLabel* status_;
    QProgressBar* progress_;
    QLabel* caption_;
    QStackedWidget* pages_;
    QBoxLayout* buttons_;
};

QStringList embeddingCaption(const ResultRow& row, const EmbeddingMap& map) {
    QStringList caption{QObject::tr("Principal components show %1% of the variance of %2 in %3.")
                            .arg(fixed(100 * (map.shares[0] + map.shares[1]), 1),
                                 qt(counted(map.points.size(), "vector")), qt(counted(map.dimension, "dimension")))};
    const double stored = row.metrics.at("auc");
    if (!map.auc) {
        caption << QObject::tr(
            "They were trained again from the same split and seed. This method scores pairs by a formula of its own.");
    } else if (std::abs(*map.auc - stored) < 1e-9) {
        caption << QObject::tr("Computed again, they give exactly the stored AUC of %1.").arg(fixed(stored, 4));
    } else {
        caption << QObject::tr("They are not the very vectors that were evaluated: they give an AUC of %1, and the "
                               "stored one is %2.")
                       .arg(fixed(*map.auc, 4), fixed(stored, 4))
                << (row.axes.lockFree ? QObject::tr("Lock-free training cannot be repeated exactly.")
                                      : QObject::tr("Another version or another processor may have made the result."));
    }
    return caption;
}

class EmbeddingDialog : public RepeatDialog {
public:
    EmbeddingDialog(QWidget* parent, Workspace& workspace, std::vector<ResultRow> repeats, EmbeddingView* view)
        : RepeatDialog(parent, workspace, tr("Embedding"), std::move(repeats), view), inputs_(workspace.inputs()),
          view_(view) {
        auto* poll = new QTimer(this);
        connect(poll, &QTimer::timeout, this, [this] { showProgress(*done_); });
        poll->start(100);
    }

    ~EmbeddingDialog() override { stop_.request_stop(); }

private:
    void load(const ResultRow& row) override {
        std::exchange(stop_, {}).request_stop();
        training_.abandon();
        const auto present = [this, row](const std::shared_ptr<const EmbeddingMap>& map) {
            maps_[row.key] = map;
            view_->setMap(map);
            showPicture(embeddingCaption(row, *map));
        };
        if (maps_.contains(row.key)) {
            present(maps_.at(row.key));
            return;
        }
        showStatus(tr("Computing the vectors again, since a project does not store them.\nThe first time took %1. "
                      "Close this window to cancel.")
                       .arg(qt(readableSeconds(row.seconds.split + row.seconds.embed + row.seconds.classify))),
                   true);
        done_ = std::make_shared<std::atomic<double>>(0);
        const RunSettings settings{.stop = stop_.get_token(),
                                   .onProgress = [done = done_](double share) { *done = share; }};
        training_.replace(
            [row, inputs = inputs_, settings](const RunContext&) {
                return shareLarge(mapEmbedding(row, inputs, RunContext({}, settings)));
            },
            present, showingFailure());
    }

    Inputs inputs_;
    EmbeddingView* view_;
    std::map<Key, std::shared_ptr<const EmbeddingMap>> maps_;
    std::shared_ptr<std::atomic<double>> done_ = std::make_shared<std::atomic<double>>(0);
    std::stop_source stop_;
    Tasks training_;
};

QStringList scoresCaption(const ResultRow& row, const ScoreBins& bins) {
    const SplitCounts& counts = row.counts;
    QStringList caption{QObject::tr("%1 and %2, with an AUC of %3.")
                            .arg(qt(counted(counts.testEdges, "test edge")),
                                 qt(counted(counts.testNonEdges, "non-edge")), fixed(row.metrics.at("auc"), 4))};
    if (std::max(counts.testEdges, counts.testNonEdges) > storedScoresPerClass) {
        caption << QObject::tr("At most the first %1 of each are shown.").arg(qt(grouped(storedScoresPerClass)));
    }
    if (const auto threshold = row.metrics.find("threshold"); threshold != row.metrics.end()) {
        caption << QObject::tr("The threshold that is most accurate on the training pairs is %1.")
                       .arg(shortNumber(threshold->second, 3));
    }
    if (bins.below + bins.above > 0) {
        caption << QObject::tr("The outermost bars include %1 beyond the axis.")
                       .arg(qt(counted(bins.below + bins.above, "score")));
    }
    return caption << QObject::tr("Each half has its own scale.");
}

class ScoresDialog : public RepeatDialog {
public:
    ScoresDialog(QWidget* parent, Workspace& workspace, std::vector<ResultRow> repeats, ScoreHistogram* histogram)
        : RepeatDialog(parent, workspace, tr("Scores"), std::move(repeats), histogram), file_(workspace.file()),
          histogram_(histogram), disk_(workspace.diskThread()) {
        showStatus(tr("Reading the scores…"), false);
        if (hasPairScores(shownRow())) {
            addButton(button(tr("Export…"), "export",
                             [this, &workspace] { askToExportScores(this, workspace, shownRow()); }));
        }
    }

private:
    void load(const ResultRow& row) override {
        disk_.replace(
            [file = file_, key = row.key](const RunContext&) {
                const std::optional<Scores> scores = file->project()->testScores(key);
                if (!scores || scores->edges.empty() || scores->nonEdges.empty()) {
                    throw InputError("the project holds no scores for this result; run it again");
                }
                const auto root = static_cast<std::size_t>(std::sqrt(scores->edges.size() + scores->nonEdges.size()));
                return binScores(*scores, std::clamp<std::size_t>(2 * root, 12, 60));
            },
            [this, row](ScoreBins bins) {
                const auto threshold = row.metrics.find("threshold");
                showPicture(scoresCaption(row, bins));
                histogram_->setBins(std::move(bins),
                                    threshold == row.metrics.end() ? std::nullopt : std::optional(threshold->second));
            },
            showingFailure());
    }

    std::shared_ptr<ProjectFile> file_;
    ScoreHistogram* histogram_;
    Tasks disk_;
};

} // namespace

bool hasVectors(const ResultRow& row) {
    return hasNodeVectors(row);
}

void showEmbedding(QWidget* parent, Workspace& workspace, std::vector<ResultRow> repeats) {
    std::erase_if(repeats, [](const ResultRow& row) { return !hasVectors(row); });
    if (!repeats.empty()) {
        (new EmbeddingDialog(parent, workspace, std::move(repeats), new EmbeddingView))->begin();
    }
}

void showScores(QWidget* parent, Workspace& workspace, std::vector<ResultRow> repeats) {
    std::erase_if(repeats, [](const ResultRow& row) { return row.status != Status::Ok; });
    if (!repeats.empty()) {
        (new ScoresDialog(parent, workspace, std::move(repeats), new ScoreHistogram))->begin();
    }
}

} // namespace edgewise::ui
