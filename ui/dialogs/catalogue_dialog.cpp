#include "dialogs/catalogue_dialog.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "datasets/fetch.hpp"
#include "dialogs/prompts.hpp"
#include "models/workspace.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <QDesktopServices>
#include <QDialog>
#include <QProgressBar>
#include <QScrollArea>
#include <QTimer>
#include <QUrl>

#include <atomic>

namespace edgewise::ui {
namespace {

struct Received {
    std::atomic<std::size_t> bytes = 0;
    std::atomic<std::size_t> total = 0;
};

struct Arrival {
    DatasetPointer dataset;
    std::string note;
};

class Entry : public QFrame {
public:
    Entry(PublicNetwork network, Workspace& workspace)
        : network_(std::move(network)), workspace_(workspace), advice_(paragraph({}, "caption")),
          problem_(paragraph({}, "problem")), state_(label({}, "muted")), bar_(new QProgressBar),
          download_(action(tr("Download"), "download", [this] { startDownload(); })),
          add_(action(tr("Add"), "add", [this] { start([](const PublicNetwork&, const RunContext&) {}); })),
          locate_(action(tr("Locate…"), "folder", [this] { locate(); })),
          cancel_(action(tr("Cancel"), {}, [this] { finish({}); })) {
        setProperty("role", "card");
        setObjectName(qt(network_.id));
        const QUrl source(qt(network_.source()));
        QPushButton* link = button(
            withoutMnemonics(qt(network_.source())), {}, [source] { QDesktopServices::openUrl(source); }, "link");
        link->setStyleSheet("padding: 0; font-size: 12px");
        link->setToolTip(tr("Opens in your browser."));
        link->setEnabled(source.scheme() == "http" || source.scheme() == "https");
        link->setMinimumWidth(1);
        QLabel* citation = paragraph(qt(network_.citation), "caption");
        for (QLabel* text : {citation, problem_}) {
            text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        }
        bar_->setTextVisible(false);
        bar_->setAccessibleName(tr("Progress of %1").arg(qt(network_.name)));
        state_->setAlignment(Qt::AlignCenter);
        QWidget* actions = holder(column({{}, state_, bar_, download_, add_, locate_, cancel_, {}}, 6));
        actions->setFixedWidth(132);
        QBoxLayout* words =
            column({row({label(qt(network_.name), "heading"), label(qt(network_.sizeText()), "muted"), {}}),
                    paragraph(qt(network_.description)), citation, row({advice_, link, {}}, 4), problem_},
                   2);
        advice_->setWordWrap(false);
        setLayout(row({{words, 1}, actions}));
        layout()->setContentsMargins(14, 10, 14, 10);

        ticker_.setInterval(100);
        connect(&ticker_, &QTimer::timeout, this, [this] { showProgress(); });
        connect(&workspace, &Workspace::inputsChanged, this, [this] { showState(); });
        finish({});
    }

private:
    using Fetch = std::function<void(const PublicNetwork&, const RunContext&)>;

    QPushButton* action(const QString& text, const QString& iconName, std::function<void()> onClick) {
        QPushButton* made = button(text, iconName, std::move(onClick));
        made->setObjectName(made->objectName() + ' ' + qt(network_.name));
        made->setAccessibleName(made->objectName());
        return made;
    }

    [[nodiscard]] NetworkSource source() const { return {.kind = SourceKind::Catalogue, .location = network_.id}; }

    void startDownload() {
        const auto received = std::make_shared<Received>();
        start(
            [received](const PublicNetwork& network, const RunContext& context) {
                download(network, context, [&](Transfer transfer) {
                    received->bytes = transfer.bytes;
                    received->total = transfer.total;
                });
            },
            received);
    }

    void locate() {
        const auto take = [this](const std::filesystem::path& path) {
            start(
                [path](const PublicNetwork& network, const RunContext& context) { adoptCopy(network, path, context); });
        };
        if (network_.typed) {
            chooseFolder(this, tr("The folder of %1").arg(qt(network_.name)), take);
        } else {
            chooseToOpen(this, FileKind::Networks, take);
        }
    }

    /// `fetch` fills the cache, from which the network is then read.
    void start(const Fetch& fetch, std::shared_ptr<Received> received = nullptr) {
        received_ = std::move(received);
        tasks_.replace(
            [fetch, network = network_, entry = source()](const RunContext& context) {
                Arrival arrival;
                fetch(network, context.noting([&](const std::string& note) { arrival.note = note; }));
                arrival.dataset = loadDataset(entry, context);
                return arrival;
            },
            [this](const Arrival& arrival) {
                finish({});
                workspace_.adoptNetwork(arrival.dataset);
                if (!arrival.note.empty()) {
                    tell(this, tr("%1 has been added.").arg(qt(network_.name)), qt(arrival.note));
                }
            },
            [this](const QString& message) { finish(message); });
        problem_->hide();
        ticker_.start();
        showState();
        showProgress();
    }

    void finish(const QString& problem) {
        tasks_.abandon();
        ticker_.stop();
        problem_->setText(problem);
        problem_->setHidden(problem.isEmpty());
        showState();
    }

    void showState() {
        const bool busy = tasks_.busy();
        const bool fetched = fetchedPath(network_).has_value();
        const bool added = std::ranges::any_of(workspace_.inputs().datasets, [this](const DatasetPointer& dataset) {
            return sameOrigin(dataset->source, source());
        });
        const bool wanted = !busy && !added;
        const bool byHand = network_.address.empty();
        download_->setVisible(wanted && !fetched && !byHand);
        add_->setVisible(wanted && fetched);
        locate_->setVisible(wanted && ((byHand && !fetched) || !problem_->isHidden()));
        cancel_->setVisible(busy);
        bar_->setVisible(busy);
        state_->setVisible(!wanted || fetched);
        state_->setText(added ? tr("In this project") : tr("On this computer"));
        advice_->setText(byHand && !fetched ? tr("Get %1 from").arg(qt(network_.wanted())) : tr("Source:"));
    }

    void showProgress() {
        const Transfer transfer = received_ ? Transfer{received_->bytes, received_->total} : Transfer();
        const bool reading = !received_ || transfer.fraction() == 1;
        bar_->setRange(0, reading || transfer.total == 0 ? 0 : 1000);
        bar_->setValue(static_cast<int>(1000 * transfer.fraction()));
        state_->setText(reading ? tr("Checking…") : transfer.bytes == 0 ? tr("Connecting…") : qt(transfer.text()));
    }

    PublicNetwork network_;
    Workspace& workspace_;
    QLabel* advice_;
    QLabel* problem_;
    QLabel* state_;
    QProgressBar* bar_;
    QPushButton* download_;
    QPushButton* add_;
    QPushButton* locate_;
    QPushButton* cancel_;
    std::shared_ptr<Received> received_;
    QTimer ticker_;
    Tasks tasks_;
};

} // namespace

void showCatalogue(QWidget* parent, Workspace& workspace, const std::string& id) {
    std::vector<PublicNetwork> networks;
    try {
        networks = publicNetworks();
        cacheFolder(networks.front());
    } catch (const InputError& error) {
        tell(parent, QObject::tr("The catalogue could not be read."), qt(error.what()));
        return;
    }
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Catalogue"));
    QBoxLayout* list = column({}, 6);
    QScrollArea* area = scrolling(list);
    QWidget* first = nullptr;
    for (const PublicNetwork& network : networks) {
        auto* entry = new Entry(network, workspace);
        list->addWidget(entry);
        first = network.id == id ? entry : first;
    }
    list->addStretch(1);
    QPushButton* close = button(QObject::tr("Close"), {}, [dialog] { dialog->accept(); });
    setPageLayout(dialog,
                  column({label(QObject::tr("The benchmarks' networks"), "subtitle"),
                          {area, 1},
                          row({{paragraph(QObject::tr("Each belongs to its authors, whose terms apply. It is "
                                                      "checked, and kept on this computer for all your projects."),
                                          "caption"),
                                1},
                               close})}));
    close->setDefault(true); // so that Enter downloads nothing
    close->setFocus();
    dialog->resize(900, 640);
    dialog->open();
    if (first != nullptr) {
        QTimer::singleShot(0, area, [area, first] { area->ensureWidgetVisible(first, 0, area->height() / 3); });
    }
}

} // namespace edgewise::ui
