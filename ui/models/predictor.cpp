#include "models/predictor.hpp"

#include "common/strings.hpp"
#include "prediction/titles.hpp"
#include "prediction/trust.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <QThread>

namespace edgewise::ui {
namespace {

enum Column { Rank, Source, Target, Score, Shared, Columns };

DatasetPointer labelled(const DatasetPointer& dataset) {
    if (titlesOf(*dataset).empty()) {
        return dataset;
    }
    auto shown = std::make_shared<Dataset>(*dataset);
    shown->network.names = labelsOf(*dataset);
    shown->typed.reset();
    return shown;
}

Listing listingOf(const std::shared_ptr<const Predicted>& predicted, const ListChoice& choice) {
    Listing listing{.from = predicted, .choice = choice};
    const bool perNode = !choice.givenPairs && !choice.node.empty();
    std::optional<Node> node = perNode ? std::optional(absentNode) : std::nullopt;
    try {
        if (perNode) {
            node = predicted->search.require(choice.node);
        }
        listing.links = choice.givenPairs ? predicted->links.extras : topLinks(predicted->links, choice.top, node);
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        listing.problem = message.substr(0, message.rfind("; did you mean"));
        if (listing.problem != message) {
            listing.nearMatches = predicted->search.nearMatches(choice.node);
        }
    }
    for (const RankedLink& link : listing.links) {
        listing.sharedCounts.push_back(sharedNeighbours(predicted->dataset->network.graph, link.pair).size());
    }
    listing.trust = trustStatements(predicted->links, choice.top, node);
    std::ranges::copy(predicted->given.notes, std::back_inserter(listing.trust));
    return listing;
}

} // namespace

std::string Listing::csv() const {
    const Dataset& dataset = *from->original;
    return choice.givenPairs ? givenPairsCsv(dataset, from->links, from->given, true) : linksCsv(dataset, links, true);
}

void Predictor::start(const DatasetPointer& dataset, PredictionRequest request, const std::filesystem::path& pairs,
                      std::uint64_t seed) {
    cancel();
    RunSettings settings{.threads = QThread::idealThreadCount(), .stop = stop_.get_token()};
    settings.onProgress = [progress = progress_](double fraction) { *progress = fraction; };
    predicting_.replace(
        [=, request = std::move(request)](const RunContext& /*unused*/) {
            const RunContext context(dataset->key.with(seed), settings);
            NodeSearch search(*dataset, context.step(0, 0));
            DatasetPointer shown = labelled(dataset);
            Predicted predicted{dataset, std::move(shown), request.method.id, std::move(search)};
            PredictionRequest whole = request;
            if (!pairs.empty()) {
                predicted.pairsFile = pathText(pairs.filename());
                predicted.given = readGivenPairs(pairs, *dataset, context.step(0, 0));
                whole.extraPairs = predicted.given.pairs;
            }
            predicted.links = findMissingLinks(*dataset, whole, context);
            return shareLarge(std::move(predicted));
        },
        [this](std::shared_ptr<const Predicted> predicted) {
            predicted_ = std::move(predicted);
            setRunning(false);
            emit answered(!predicted_->pairsFile.isEmpty());
        },
        [this](const QString& message) {
            setRunning(false);
            emit failed(message);
        });
    setRunning(true);
}

void Predictor::cancel() {
    std::exchange(stop_, {}).request_stop();
    predicting_.abandon();
    progress_ = std::make_shared<std::atomic<double>>();
    setRunning(false);
}

void Predictor::clear() {
    cancel();
    choosing_.abandon();
    predicted_.reset();
    show(nullptr);
}

void Predictor::setRunning(bool running) {
    if (std::exchange(running_, running) != running) {
        emit runningChanged();
    }
}

void Predictor::choose(ListChoice choice) {
    choice_ = std::move(choice);
    if (predicted_) {
        choosing_.follow([predicted = predicted_,
                          wanted = choice_](const RunContext&) { return shareLarge(listingOf(predicted, wanted)); },
                         [this](std::shared_ptr<const Listing> listing) { show(std::move(listing)); });
    }
}

void Predictor::show(std::shared_ptr<const Listing> listing) {
    beginResetModel();
    listing_ = std::move(listing);
    endResetModel();
}

int Predictor::rowCount(const QModelIndex& parent) const {
    if (!listing_ || parent.isValid()) {
        return 0;
    }
    return static_cast<int>(listing_->links.size() +
                            (listing_->choice.givenPairs ? listing_->from->given.refused.size() : 0));
}

int Predictor::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Columns;
}

QString Predictor::text(std::size_t line, int column) const {
    const Predicted& from = *listing_->from;
    if (line >= listing_->links.size()) {
        const auto& [source, target, reason] = from.given.refused[line - listing_->links.size()];
        return QStringList{{}, qt(printable(source)), qt(printable(target)), {}, qt(printable(reason))}[column];
    }
    const auto& [pair, score] = listing_->links[line];
    switch (column) {
    case Rank:
        return qt(grouped(listing_->choice.givenPairs ? placeOf(score, from.links.ranking) : line + 1));
    case Score:
        return score == std::round(score) ? fixed(score, 0) : QString::asprintf("%#.4g", score);
    case Shared:
        return qt(grouped(listing_->sharedCounts[line]));
    default:
        return qt(printable(from.dataset->network.names[column == Source ? pair.u : pair.v]));
    }
}

QVariant Predictor::data(const QModelIndex& index, int role) const {
    const bool isName = index.column() == Source || index.column() == Target;
    const bool isReason = index.column() == Shared && index.row() >= std::ssize(listing_->links);
    if (role == Qt::DisplayRole) {
        return text(index.row(), index.column());
    }
    if (role == Qt::ToolTipRole && (isName || isReason)) {
        return plainTip(text(index.row(), index.column()));
    }
    return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role) : QVariant();
}

QVariant Predictor::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>(Qt::AlignVCenter |
                                (section == Source || section == Target ? Qt::AlignLeft : Qt::AlignRight));
    }
    const QStringList titles{tr("Rank"), tr("Source"), tr("Target"), tr("Score"), tr("Shared neighbours")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

} // namespace edgewise::ui
