// Finding a network's missing links in the background, and the part of them that the Predict page lists.
#pragma once

#include "models/workspace.hpp"
#include "prediction/evidence.hpp"
#include "prediction/node_search.hpp"

#include <QAbstractTableModel>

#include <atomic>

namespace edgewise::ui {

struct Predicted {
    DatasetPointer original;
    /// As the page shows it: a node with a title is named by its label.
    DatasetPointer dataset;
    std::string method;
    NodeSearch search;
    MissingLinks links;
    /// The name of the user's file of pairs, or empty.
    QString pairsFile;
    GivenPairs given;
};

struct ListChoice {
    std::size_t top = 100;
    /// Empty: the whole network.
    std::string node;
    bool givenPairs = false;
};

struct Listing {
    std::shared_ptr<const Predicted> from;
    ListChoice choice;
    std::vector<RankedLink> links;
    std::vector<std::size_t> sharedCounts;
    std::vector<std::string> trust;
    /// Set if the choice names no node.
    std::string problem;
    std::vector<std::string> nearMatches;

    [[nodiscard]] std::string csv() const;
};

/// A row per listed link, and then one per given pair that could not be scored.
class Predictor : public QAbstractTableModel {
    Q_OBJECT

public:
    ~Predictor() override { stop_.request_stop(); }

    /// `pairs` may be empty. The former answer stays until the new one is there.
    void start(const DatasetPointer& dataset, PredictionRequest request, const std::filesystem::path& pairs,
               std::uint64_t seed);
    void cancel();
    void clear();
    [[nodiscard]] bool isRunning() const { return running_; }
    [[nodiscard]] double progress() const { return *progress_; }

    void choose(ListChoice choice);
    /// Null until there is an answer.
    [[nodiscard]] const std::shared_ptr<const Listing>& listing() const { return listing_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void runningChanged();
    /// Before the listing that shows it.
    void answered(bool withGivenPairs);
    void failed(const QString& message);

private:
    void setRunning(bool running);
    void show(std::shared_ptr<const Listing> listing);
    [[nodiscard]] QString text(std::size_t line, int column) const;

    std::shared_ptr<const Predicted> predicted_;
    ListChoice choice_;
    std::shared_ptr<const Listing> listing_;
    std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>();
    std::stop_source stop_;
    bool running_ = false;
    Tasks predicting_;
    Tasks choosing_;
};

} // namespace edgewise::ui
