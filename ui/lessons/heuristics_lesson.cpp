// Lesson 2: two nodes, their common neighbours and their scores.
#include "charts/class_colours.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "lessons/controls.hpp"
#include "lessons/lesson.hpp"
#include "lessons/neighbours.hpp"
#include "lessons/network_view.hpp"
#include "support/text.hpp"

#include <QGridLayout>

namespace edgewise::ui {
namespace {

using namespace lessons;

class HeuristicsLesson : public Lesson {
public:
    HeuristicsLesson() {
        introduce(tr("Click two members of this karate club. A heuristic scores them by the friends around them."));
        table_->setHorizontalSpacing(20);
        table_->setVerticalSpacing(0);
        table_->setColumnStretch(0, 1);
        table_->addWidget(pairName_, 0, 0);
        table_->addWidget(label(tr("Score"), "muted"), 0, 1, Qt::AlignRight);
        table_->addWidget(label(tr("Rank"), "muted"), 0, 2, Qt::AlignRight);
        compose(row({label(tr("Best guess of")), favourites_, {}}),
                row({{card(column({network_})), 3}, {card(table_), 2}}));
        study();
    }

private:
    struct Row {
        QLabel* working = nullptr;
        QLabel* score = nullptr;
        QLabel* rank = nullptr;
    };

    /// The node takes the place of the one that was picked longer ago.
    void pick(Node node) {
        pair_ = node == pair_.v ? pair_ : Pair{pair_.v, node};
        study();
    }

    void study() {
        compute([pair = pair_](const RunContext&) { return studyPair(karateClub().network, pair); },
                [this](const PairStudy& found) {
                    drawNetwork(found);
                    fillTable(found);
                    conclude(summary(found));
                });
    }

    void drawNetwork(const PairStudy& found) {
        const Network& club = karateClub().network;
        const Disc chosen{.fill = edgeColour(), .size = 1.2};
        const Disc shared{.fill = nonEdgeColour(), .size = 1.1};
        const Disc near{.fill = theme().accentSoft, .rim = edgeColour(), .size = 0.9};
        Sketch sketch(karateClub().positions);
        sketch.discs.assign(sketch.discs.size(), {.fill = theme().sunken, .size = 0.95});
        sketch.draw(club.graph.edges(), quietLine());
        for (const Node end : {found.pair.u, found.pair.v}) {
            for (const Node other : club.graph.neighbours(end)) {
                sketch.discs[other] = near;
                sketch.draw({{end, other}}, {faded(edgeColour(), 0.7), 1.8});
            }
        }
        for (const Node other : found.common) {
            sketch.discs[other] = shared;
            sketch.draw({{found.pair.u, other}, {found.pair.v, other}}, {nonEdgeColour(), 3.5});
        }
        sketch.discs[found.pair.u] = sketch.discs[found.pair.v] = chosen;
        for (Node u = 0; u < club.graph.nodeCount(); ++u) {
            sketch.discs[u].text = qt(club.names[u]);
        }
        sketch.legend = {{.text = tr("The pair"), .disc = chosen},
                         {.text = tr("Friend of both"), .disc = shared},
                         {.text = tr("Friend of one"), .disc = near}};
        network_->setSketch(std::move(sketch));
    }

    void addRow(const WorkedScore& worked) {
        const int place = 2 * static_cast<int>(rows_.size()) + 2;
        const Row& added = rows_.emplace_back(Row{paragraph({}, "muted"), label({}, "figure"), label({}, "figure")});
        added.score->setObjectName(qt(worked.title) + " score");
        table_->setRowStretch(place - 1, 1);
        table_->addLayout(column({label(qt(worked.title), "heading"), added.working}, 0), place, 0);
        table_->addWidget(added.score, place, 1, Qt::AlignRight);
        table_->addWidget(added.rank, place, 2, Qt::AlignRight);
        favourites_->addWidget(button(qt(worked.title), {}, [this, favourite = worked.favourite] {
            pair_ = favourite;
            study();
        }));
    }

    void fillTable(const PairStudy& found) {
        pairName_->setText(namesOf(found.pair));
        if (rows_.empty()) {
            // While the lesson is on show, each new widget would lay out the whole window again.
            const bool hidden = isHidden();
            hide();
            std::ranges::for_each(found.scores, [this](const WorkedScore& worked) { addRow(worked); });
            setHidden(hidden);
        }
        for (std::size_t i = 0; i < found.scores.size(); ++i) {
            const WorkedScore& worked = found.scores[i];
            rows_[i].working->setText(qt(worked.working));
            rows_[i].score->setText(fixed(worked.score, worked.score == std::round(worked.score) ? 0 : 2));
            rows_[i].rank->setText((worked.tied > 0 ? "=" : "") + QString::number(worked.higher + 1));
        }
    }

    static QString namesOf(Pair pair) {
        const std::vector<std::string>& names = karateClub().network.names;
        return tr("%1 and %2").arg(qt(names[pair.u]), qt(names[pair.v]));
    }

    static QString summary(const PairStudy& found) {
        const QString shared = found.common.empty() ? tr("no friend") : qt(counted(found.common.size(), "friend"));
        const QString facts =
            (found.linked ? tr("%1 are friends already, and share %2. ") : tr("%1 are not friends, and share %2. "))
                .arg(namesOf(found.pair), shared);
        const auto [best, worst] = std::ranges::minmax(found.scores, {}, &WorkedScore::higher);
        if (best.higher == worst.higher) {
            return facts + tr("Among the %1 unlinked pairs, every heuristic ranks them number %2.")
                               .arg(found.unlinkedPairs)
                               .arg(best.higher + 1);
        }
        return facts +
               tr("Among the %1 unlinked pairs, they rank as high as number %2 (%3) and as low as number %4 (%5). "
                  "Only that order matters for AUC, not the size of a score.")
                   .arg(QString::number(found.unlinkedPairs), QString::number(best.higher + 1), qt(best.title),
                        QString::number(worst.higher + 1), qt(worst.title));
    }

    Pair pair_{1, 33};
    NetworkView* network_ = new NetworkView(tr("Network"), [this](Node node) { pick(node); });
    QBoxLayout* favourites_ = row({}, 6);
    QGridLayout* table_ = new QGridLayout;
    QLabel* pairName_ = label({}, "figure");
    std::vector<Row> rows_;
};

} // namespace

Lesson* heuristicsLesson() {
    return new HeuristicsLesson;
}

} // namespace edgewise::ui
