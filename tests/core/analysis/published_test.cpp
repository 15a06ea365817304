#include "harness/harness.hpp"

#include "analysis/published.hpp"
#include "experiment/contender.hpp"
#include "experiment/experiment_file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <algorithm>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// Results made by hand, on networks of which only the size matters.
struct Table {
    Inputs inputs;
    std::vector<ResultRow> rows;

    void addNetwork(const std::string& name, Node nodes, std::size_t edgeCount) {
        std::vector<Pair> edges;
        for (Node step = 1; edges.size() < edgeCount; ++step) {
            for (Node u = 0; u + step < nodes && edges.size() < edgeCount; ++u) {
                edges.push_back({u, u + step});
            }
        }
        auto dataset = std::make_shared<Dataset>();
        dataset->source.name = name;
        dataset->key = Key{}.with(name);
        dataset->network.graph = Graph(nodes, edges);
        inputs.datasets.push_back(dataset);
    }

    /// One row per AUC. `toml` gives the method, with any operator and classifier.
    void add(const std::string& network, const std::string& toml, const std::vector<double>& aucs) {
        const Experiment experiment = parseStudy(toml, "e.toml").experiment;
        const Contender contender = contendersOf(experiment, {}).at(0);
        Axes split{.network = network, .networkKey = Key{}.with(network), .negatives = "uniform"};
        split.splitter = experiment.splitters[0];
        split.trainFraction = experiment.trainFractions[0];
        for (const double auc : aucs) {
            ResultRow& row = rows.emplace_back(rowOf(split, contender, false));
            row.axes.pairOperator = contender.output == MethodOutput::NodeVectors ? experiment.operators[0] : "";
            row.axes.classifier = contender.output != MethodOutput::PairScores ? experiment.classifiers[0] : "";
            row.status = Status::Ok;
            row.metrics["auc"] = auc;
            ++split.repeat;
        }
    }

    [[nodiscard]] Comparison operator[](std::string_view what) const {
        const std::vector<Comparison> all = besidePublished(rows, inputs);
        const auto found = std::ranges::find_if(all, [&](const Comparison& own) { return own.what.starts_with(what); });
        return all.at(found - all.begin());
    }
};

} // namespace

class PublishedTest : public QObject {
    Q_OBJECT

private slots:
    void withoutResultsThePublishedFiguresStandAloneWithTheirSource() {
        const std::vector<Comparison> all = besidePublished({}, {});
        QCOMPARE(all.size(), 9U);
        for (const Comparison& comparison : all) {
            QVERIFY(!comparison.ours);
            VERIFY_CONTAINS(comparison.source, "Mara et al. 2020, Section V-");
            VERIFY_CONTAINS(comparison.basis, "No result yet");
        }
    }

    void repeatsAreAveragedBeforeNetworksAndOtherSettingsAreLeftOut() {
        Table table;
        table.add("a", "method = 'le'", {0.6, 0.7, 0.8});
        table.add("b", "method = 'le'", {0.9});
        table.add("a", "method = 'le'\ndimension = 8", {0.1});
        table.add("a", "method = 'le'\ntrain-fraction = 0.5", {0.1});
        table.add("a", "method = 'le'\noperator = 'hadamard'", {0.1});
        table.add("a", "method = 'grarep'", {0.5});
        table.add("a", "method = 'katz'", {0.1});
        VERIFY_NEAR(table["LE with LRCV"].ours.value(), 0.8, 1e-12);
        QCOMPARE(table["LE with LRCV"].basis,
                 "2 networks other than the paper's (a, b); 1 to 3 repeats; the paper's settings.");
        QVERIFY(!table["GraRep, tuned"].ours);

        const Comparison all = table["All methods, spanning tree"]; // 0.7, 0.9 and 0.5
        VERIFY_NEAR(all.ours.value(), 0.7, 1e-12);
        VERIFY_NEAR(all.oursSpread.value(), 0.2, 1e-12);
        VERIFY_CONTAINS(all.basis, "2 of 23 methods, not all on every network");

        // The two classifiers are compared with each other, and only one network has both.
        table.add("a", "method = 'le'\nclassifier = 'decision-tree'", {0.3});
        VERIFY_NEAR(table["LE with a decision tree"].ours.value(), 0.3, 1e-12);
        VERIFY_NEAR(table["LE with LRCV"].ours.value(), 0.7, 1e-12);
    }

    void theBasisNamesEveryDeparture() {
        Table table;
        table.add("a", "method = { id = 'deepwalk', walks = 2, window = 3 }\ndimension = 16", {0.5});
        table.add("a", "method = { id = 'grarep', grid.steps = [2, 4] }\ntune = true", {0.5});
        VERIFY_CONTAINS(table["All methods, spanning"].basis, "d = 16, other parameters, reduced budgets.");
        VERIFY_CONTAINS(table["GraRep"].basis, "1 repeat; another grid.");
    }

    void theClassifiersOfASectionAreComparedAtOneDimension() {
        Table table;
        table.add("a", "method = 'le'", {0.9});
        table.add("a", "method = 'le'\ndimension = 32", {0.5});
        table.add("a", "method = 'le'\ndimension = 32\nclassifier = 'decision-tree'", {0.75});
        QCOMPARE(table["LE with LRCV"].ours, 0.5);
    }

    void thePapersOwnNetworksTakePrecedence() {
        Table table;
        table.addNetwork("proteins", 3852, 37841);
        table.add("proteins", "method = 'grarep'\ntune = true", {0.9, 0.92});
        table.add("mine", "method = 'grarep'\ntune = true", {0.5});
        VERIFY_NEAR(table["GraRep"].ours.value(), 0.91, 1e-12);
        QCOMPARE(table["GraRep"].basis, "1 of the paper's 7 networks (PPI); 2 repeats; the paper's settings.");

        table.add("proteins", "method = 'line'\noperator = 'average'", {0.80, 0.82, 0.84});
        QCOMPARE(besidePublished(table.rows, table.inputs).size(), 10U);
        QCOMPARE(table["LINE on PPI"].published, 0.824);
        VERIFY_NEAR(table["LINE on PPI"].oursSpread.value(), 0.02, 1e-12);
    }

    void theFiguresAreThoseOfTheReference() {
        SKIP_WITHOUT_REFERENCE_DATA();
        Table table;
        table.addNetwork("Facebook", 4039, 88234);
        table.addNetwork("PPI", 3852, 37841);
        table.addNetwork("AstroPh", 17903, 196972);
        for (const auto& dataset : table.inputs.datasets) {
            for (const std::string method : {"method = 'line'\n", "method = 'metapath2vec'\n"}) {
                for (const char* id : {"'average'", "'hadamard'", "'weighted-l1'", "'weighted-l2'"}) {
                    table.add(dataset->source.name, method + "operator = " + id, {0.5});
                }
            }
        }
        std::vector<std::pair<double, std::optional<double>>> expected;
        for (const std::string& line :
             pieces(readFile(referenceFile("reference/published-link-prediction.csv")), "\n")) {
            if (line.starts_with("Mara") && line.find("8 threads") == std::string::npos) {
                const std::vector<std::string> fields = pieces(line, ",");
                expected.emplace_back(parseReal(fields.at(3)).value(),
                                      fields.size() > 4 ? parseReal(fields[4]) : std::nullopt);
            }
        }
        decltype(expected) ours;
        for (const Comparison& comparison : besidePublished(table.rows, table.inputs)) {
            ours.emplace_back(comparison.published, comparison.publishedSpread);
        }
        QVERIFY(std::ranges::is_permutation(ours, expected));
    }
};

EDGEWISE_TEST(PublishedTest)
#include "published_test.moc"
