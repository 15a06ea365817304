#include "pages/link_list.hpp"

#include "charts/evidence_drawing.hpp"
#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/prompts.hpp"
#include "pages/cell_facts.hpp"
#include "pages/result_list.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>

namespace edgewise::ui {
namespace {

constexpr std::size_t mostNamesListed = 40;

QString titleOf(const Listing& listing) {
    const Predicted& from = *listing.from;
    return QObject::tr("%1 on %2")
        .arg(ui::titleOf(ComponentKind::Method, from.method), qt(printable(from.dataset->source.name)));
}

} // namespace

LinkList::LinkList(Predictor& predictor)
    : predictor_(predictor), title_(paragraph({}, "heading")), trust_(paragraph()), remarks_(paragraph({}, "caption")),
      source_(comboBox(tr("Pairs to list"))), top_(comboBox(tr("How many links to list"))), node_(new QLineEdit),
      matches_(column({}, 0)), table_(new QTableView), evidenceTitle_(paragraph({}, "heading")),
      drawing_(new EvidenceDrawing), shared_(paragraph({}, "caption")), features_(column({}, 6)) {
    trust_->setObjectName("Trust");
    QFrame* notice = card(column({title_, trust_, remarks_}, 4), 12);
    notice->setProperty("role", "notice");
    setLayout(row({{column({notice, {makeList(), 1}}), 1}, makeEvidence()}));

    connect(&predictor_, &Predictor::answered, this, [this](bool withGivenPairs) {
        const QSignalBlocker quiet(source_);
        source_->setVisible(withGivenPairs);
        source_->setCurrentIndex(withGivenPairs ? 1 : 0);
        choose();
    });
    connect(&predictor_, &Predictor::modelReset, this, &LinkList::showListing);
    connect(source_, &QComboBox::currentIndexChanged, this, &LinkList::choose);
    connect(top_, &QComboBox::currentIndexChanged, this, &LinkList::choose);
    connect(node_, &QLineEdit::textChanged, this, &LinkList::choose);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &LinkList::showEvidence);
}

QWidget* LinkList::makeList() {
    source_->addItems({tr("Likeliest links"), tr("My pairs")});
    source_->setFixedWidth(130);
    for (const unsigned count : {5, 10, 20, 50, 100, 500, 1000, 10'000, 100'000}) {
        top_->addItem(tr("Top %1").arg(qt(grouped(count))), count);
    }
    top_->setCurrentIndex(top_->findData(static_cast<unsigned>(ListChoice().top)));
    top_->setFixedWidth(120);
    node_->setObjectName("Node");
    node_->setAccessibleName(tr("List only this node's links"));
    node_->setPlaceholderText(tr("Search for a node"));
    node_->setClearButtonEnabled(true);
    table_->setObjectName("Links");
    table_->setAccessibleName(tr("The likeliest missing links"));
    table_->setModel(&predictor_);
    showAsList(*table_);
    table_->verticalHeader()->hide();
    QHeaderView* header = table_->horizontalHeader();
    int section = 0;
    for (const int size : {76, 0, 0, 90, 190}) {
        header->setSectionResizeMode(section, size == 0 ? QHeaderView::Stretch : QHeaderView::Fixed);
        header->resizeSection(section++, size);
    }
    QPushButton* save = button(tr("Export links…"), "export", [this] { exportList(); });
    return card(column({row({source_, top_, {node_, 1}, save}, 8), matches_, {table_, 1}}, 8), 12);
}

QWidget* LinkList::makeEvidence() {
    shared_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QFrame* side = scrollingCard(column({evidenceTitle_, drawing_, shared_, features_, {}}, 10));
    side->setFixedWidth(370);
    return side;
}

void LinkList::choose() {
    if (const bool searching = !node_->text().trimmed().isEmpty(); std::exchange(searching_, searching) != searching) {
        const QSignalBlocker quiet(top_);
        top_->setCurrentIndex(top_->findData(std::exchange(otherTop_, top_->currentData().toUInt())));
    }
    const bool given = source_->currentIndex() == 1;
    top_->setEnabled(!given);
    node_->setEnabled(!given);
    predictor_.choose({top_->currentData().toUInt(), node_->text().trimmed().toStdString(), given});
}

void LinkList::showListing() {
    clearLayout(matches_);
    clearLayout(features_);
    const auto& listing = predictor_.listing();
    if (!listing) {
        node_->clear();
        return;
    }
    const MissingLinks& links = listing->from->links;
    std::vector<std::string> remarks = listing->trust;
    remarks.insert(remarks.end(), links.notes.begin(), links.notes.end());
    title_->setText(titleOf(*listing));
    trust_->setText(links.dryRun ? qt(remarks.front()) : tr("How far to trust this list is not known."));
    remarks_->setText(qt(joined({remarks.begin() + (links.dryRun ? 1 : 0), remarks.end()}, " ")));
    if (!listing->problem.empty()) {
        const QString more = listing->nearMatches.empty() ? QString() : tr(" Did you mean:");
        matches_->addWidget(paragraph(tr("No list: %1.").arg(qt(printable(listing->problem))) + more, "muted"));
    }
    for (const std::string& name : listing->nearMatches) {
        const QString shown = fontMetrics().elidedText(qt(printable(name)), Qt::ElideRight, 400);
        matches_->addWidget(button(withoutMnemonics(shown), {}, [this, name] { node_->setText(qt(name)); }, "link"));
    }
    if (!links.importance.empty()) {
        features_->addSpacing(6);
        features_->addWidget(label(tr("What mattered, over all pairs"), "heading"));
        features_->addLayout(factList(featureFacts(links.importance)));
    }
    table_->setCurrentIndex(predictor_.index(0, 0));
    showEvidence();
}

void LinkList::showEvidence() {
    const auto& listing = predictor_.listing();
    const auto line = static_cast<std::size_t>(table_->currentIndex().row());
    const bool any = listing && line < listing->links.size();
    drawing_->setVisible(any);
    shared_->clear();
    if (!any) {
        evidenceTitle_->setText(tr("Select a scored pair to see its evidence"));
        return;
    }
    const Network& network = listing->from->dataset->network;
    const Pair pair = listing->links[line].pair;
    const std::vector<Node> shared = sharedNeighbours(network.graph, pair);
    evidenceTitle_->setText(shared.empty() ? tr("No shared neighbour")
                                           : qt(counted(shared.size(), "shared neighbour")));
    drawing_->showPair(network, pair);
    QStringList names;
    for (const Node node : std::span(shared).first(std::min(shared.size(), mostNamesListed))) {
        names << qt(printable(network.names[node]));
    }
    if (!shared.empty()) {
        shared_->setText(tr("Shared, least connected first: %1%2")
                             .arg(names.join(", "), shared.size() > mostNamesListed ? ", …" : "."));
    }
}

void LinkList::exportList() {
    chooseToExport(
        this, tr("CSV table"), "missing-links.csv",
        [this, listing = predictor_.listing()](const std::filesystem::path& path) {
            exports_.run(
                [=](const RunContext&) {
                    writeFile(path, listing->csv());
                    return true;
                },
                [](bool) {},
                [this](const QString& message) { tell(this, tr("The links could not be exported"), message); });
        });
}

} // namespace edgewise::ui
