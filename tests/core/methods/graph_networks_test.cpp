// What R-GCN, HAN, MAGNN, HGT and ConvE have in common: every weight is trained, and the budget is told.
#include "graph_network_cases.hpp"

#include "methods/typed/conve.hpp"
#include "methods/typed/han.hpp"
#include "methods/typed/hgt.hpp"
#include "methods/typed/magnn.hpp"
#include "methods/typed/r_gcn.hpp"

#include <map>
#include <set>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::test::graph_networks;
using Eigen::Index;

namespace {

template <typename Check>
void forEachModel(const std::function<Settings(std::string_view)>& settings, const Check& check) {
    const auto run = [&]<typename Model>(std::string_view id, Mode mode) {
        TypedTraining training = bibliography(mode);
        training.metaPaths = {{author, paper}, {venue, paper}, {paper, author, paper},  {paper, paper},
                              {paper, author}, {paper, venue}, {author, paper, author}, {venue, paper, venue}};
        Model model(training, parametersOf(id, settings(id)), seeded());
        check(model, fmt::format("{} in mode {}", id, static_cast<int>(mode)), mode);
    };
    for (const Mode mode :
         {Mode::Unsupervised, Mode::Attributed, Mode::SparselyAttributed, Mode::SingleLabel, Mode::MultiLabel}) {
        run.template operator()<RGcn>("r-gcn", mode);
        run.template operator()<Han>("han", mode);
        run.template operator()<Magnn>("magnn", mode);
        run.template operator()<Hgt>("hgt", mode);
    }
    run.template operator()<ConvE>("conve", Mode::Unsupervised);
}

/// The share of papers whose nearest other paper is in the same community.
double purity(const Matrix& vectors) {
    int pure = 0;
    for (Index v = 0; v < vectors.rows(); v += 3) {
        std::map<float, Index> byDistance;
        for (Index u = 0; u < vectors.rows(); u += 3) {
            byDistance[u == v ? 1e30F : (vectors.row(u) - vectors.row(v)).norm()] = u;
        }
        pure += byDistance.begin()->second % 2 == v % 2 ? 1 : 0;
    }
    return 3.0 * pure / static_cast<double>(vectors.rows());
}

} // namespace

class GraphNetworksTest : public QObject {
    Q_OBJECT

private slots:
    // Weight decay is off, since it would move a tensor that the loss never reaches.
    void everyParameterTensorChangesInTraining() {
        const auto settings = [](std::string_view id) {
            Settings chosen{{"steps", "3"}};
            if (id == "han" || id == "magnn") {
                chosen["weight-decay"] = "0";
            }
            return chosen;
        };
        forEachModel(settings, [](NeuralModel& model, const std::string& name, Mode mode) {
            // Labels are on papers, so they cannot reach what MAGNN's last layer does for other types.
            std::set<const Weights*> beyondLabels;
            const auto* magnn = dynamic_cast<Magnn*>(&model);
            if (magnn != nullptr && (mode == Mode::SingleLabel || mode == Mode::MultiLabel)) {
                for (const Magnn::Mixer& mixer : std::span(magnn->blocks.back().mixers).subspan(1)) {
                    beyondLabels.insert({&mixer.attention, &mixer.summary->weights, &mixer.summary->bias, mixer.query,
                                         &mixer.output.weights, &mixer.output.bias});
                }
            }
            std::vector<Matrix> before;
            for (const Weights* weights : model.weights()) {
                before.push_back(weights->value);
            }
            model.train(seeded());
            for (std::size_t i = 0; i < before.size(); ++i) {
                const Weights* weights = model.weights()[i];
                QVERIFY2((weights->value != before[i]) == !beyondLabels.contains(weights),
                         fmt::format("tensor {} of {}", i, name).c_str());
            }
        });
    }

    void eachModelsGradientIsTheSlopeOfItsLoss() {
        const auto settings = [](std::string_view) { return Settings(); };
        forEachModel(settings, [](NeuralModel& model, const std::string& name, Mode) {
            Tape tape;
            const auto loss = [&] {
                Random same(Key{1});
                tape.clear();
                model.addLoss(tape, same);
                return tape.backward();
            };
            loss();
            std::vector<Matrix> gradients;
            double squared = 0;
            for (const Weights* weights : model.weights()) {
                gradients.push_back(weights->gradient);
                squared += weights->gradient.squaredNorm();
            }
            const auto lossAfterMoving = [&](double distance) {
                for (std::size_t i = 0; i < gradients.size(); ++i) {
                    model.weights()[i]->value += static_cast<float>(distance / std::sqrt(squared)) * gradients[i];
                }
                return loss();
            };
            const double above = lossAfterMoving(0.002);
            const double slope = (above - lossAfterMoving(-0.004)) / 0.004;
            QVERIFY2(std::abs(slope / std::sqrt(squared) - 1) < 0.02, name.c_str());
        });
    }

    void labelsSeparateTwoCommunities() {
        const auto settings = [](std::string_view) { return Settings{{"steps", "40"}, {"rate", "0.01"}}; };
        forEachModel(settings, [](NeuralModel& model, const std::string& name, Mode mode) {
            if (mode == Mode::SingleLabel || mode == Mode::MultiLabel) {
                const double found = purity(model.train(seeded()));
                QVERIFY2(found >= 0.9, fmt::format("{}: {}", name, found).c_str());
            }
        });
    }

    void aSmallerBudgetIsNotedAndTheBenchmarksIsNot() {
        const TypedTraining training = bibliography();
        const auto notes = [&]<typename Model>(std::string_view id, const Settings& settings) {
            std::string all;
            const RunContext context = seeded().noting([&](const std::string& note) { all += note; });
            static_cast<void>(Model(training, parametersOf(id, settings), context).schedule(context));
            return all;
        };
        const auto check = [&]<typename Model>(std::string_view id) {
            VERIFY_CONTAINS(notes.operator()<Model>(id, {{"steps", "5"}}), "smaller budget");
            QCOMPARE(notes.operator()<Model>(id, typedMethod(id).descriptor.presets.front().settings), std::string());
        };
        check.operator()<RGcn>("r-gcn");
        check.operator()<Han>("han");
        check.operator()<Magnn>("magnn");
        check.operator()<Hgt>("hgt");
        check.operator()<ConvE>("conve");
        VERIFY_CONTAINS(notes.operator()<ConvE>("conve", {{"negatives", "9"}}), "9 sampled negatives");
    }

    void anyDimensionAndASingleLinkGiveFiniteVectors() {
        const TypedTraining training = small({0, 1, 2}, {{"", 0, 1, {{0, 1}}}, {"", 2, 2, {}}});
        for (const std::string_view id : {"r-gcn", "han", "magnn", "hgt", "conve"}) {
            for (const int dimension : {1, 2, 7}) {
                const Settings settings{{"dimension", std::to_string(dimension)}, {"steps", "2"}};
                const Matrix vectors = typedMethod(id).embed(training, parametersOf(id, settings), seeded());
                QVERIFY(vectors.rows() == 3 && vectors.cols() == dimension && vectors.allFinite());
            }
        }
    }
};

EDGEWISE_TEST(GraphNetworksTest)
#include "graph_networks_test.moc"
