// Every release opens what the earlier ones saved. The files in tests/fixtures are never changed or made again, and
// the numbers here are those that the release which wrote them printed.
#include "harness/fixtures.hpp"
#include "harness/hardships.hpp"
#include "harness/harness.hpp"

#include "experiment/encoding.hpp"
#include "experiment/experiment_file.hpp"
#include "experiment/run_job.hpp"
#include "experiment/study_plan.hpp"
#include "graph/typed_network.hpp"
#include "project/database.hpp"
#include "project/project.hpp"
#include "support/files.hpp"

#include <SQLiteCpp/Statement.h>
#include <nlohmann/json.hpp>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// The stored values that do not come back from decoding and encoding, such as those of a renamed member.
template <typename Value>
std::string lostFrom(SQLite::Database& database, const std::string& query) {
    SQLite::Statement statement(database, query);
    std::string lost = "(there are none to lose)";
    for (int count = 0; statement.executeStep(); ++count) {
        lost = count == 0 ? "" : lost;
        const std::string bytes = statement.getColumn(0).getString();
        for (const auto& change : nlohmann::json::diff(nlohmann::json::from_cbor(bytes),
                                                       nlohmann::json::from_cbor(encode(decode<Value>(bytes))))) {
            lost += change.at("op") == "add" ? "" : change.at("path").template get<std::string>() + ' ';
        }
    }
    return lost;
}

/// The present steps, and two more of which the second needs the first.
std::vector<Migration> madeUpSteps() {
    std::vector<Migration> steps = migrations();
    steps.emplace_back([](auto& database) { database.exec("CREATE TABLE stars AS SELECT key FROM results"); });
    steps.emplace_back([](auto& database) { database.exec("ALTER TABLE stars RENAME TO marks"); });
    return steps;
}

int number(const std::unique_ptr<SQLite::Database>& database, const char* query) {
    return database->execAndGet(query).getInt();
}

} // namespace

class FormatTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { obeyPermissions(); }

    void aProjectOfFormatOneOpensWithItsValues() {
        for (const auto access : {Project::Access::Read, Project::Access::Write}) {
            const Folder folder;
            const Project project(folder.write("p.edgewise", fixture("format-1.edgewise")), access);
            const Inputs inputs = project.inputs();
            QCOMPARE(inputs.datasets.size(), 2U);
            QCOMPARE(inputs.datasets[0]->source.name, "Zoë's friends");
            QCOMPARE(inputs.datasets[0]->network.graph.edgeCount(), 156U);
            QCOMPARE(nodeCounts(inputs.datasets[1]->typed->graph), (std::vector<std::size_t>{40, 38, 20, 2}));
            QCOMPARE(inputs.datasets[1]->typed->graph.linkCount(), 300U);
            QCOMPARE(project.experiment().value().seed, 7U);
            QCOMPARE(project.runs().at(0).figures.size(), 3U);

            const std::vector<ResultRow> rows = project.rows();
            const std::vector<std::tuple<std::string, std::string, double>> printed{
                {"adamic-adar", "auc", 0.9458896982310093},
                {"katz", "auc", 0.9375650364203955},
                {"deepwalk", "auc", 0.49739854318418314},
                {"katz", "auc", 0.9375650364203955},
                {"pte", "macro_f1", 0.75},
                {"pte", "auc", 0.6604938271604939},
                {"chance", "macro_f1", 0.4666666666666667},
                {"chance", "auc", 0.5308641975308642},
                {"degree", "macro_f1", 0.6190476190476191},
                {"degree", "auc", 0.49228395061728397}};
            QCOMPARE(rows.size(), printed.size());
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const auto& [method, metric, value] = printed[i];
                QCOMPARE(rows[i].status, Status::Ok);
                QCOMPARE(rows[i].axes.method, method);
                QCOMPARE(rows[i].metrics.at(metric), value);
            }
            QCOMPARE(rows[2].chosenOperator, "average");
            QCOMPARE(rows[3].chosenParameters, (Settings{{"beta", "0.01"}}));
            QCOMPARE(rows[3].trials.size(), 2U);
            QCOMPARE(project.trials().size(), 2U);
            QCOMPARE(rows[4].classes.scores.size(), 2U);

            // The AUC is the share of pairs of an edge and a non-edge that the scores put in order.
            const Scores scores = project.testScores(rows[0].key).value();
            double ordered = 0;
            for (const double edge : scores.edges) {
                for (const double nonEdge : scores.nonEdges) {
                    ordered += edge > nonEdge ? 1 : edge == nonEdge ? 0.5 : 0;
                }
            }
            QCOMPARE(ordered / (31 * 31), 0.9458896982310093);
            QVERIFY(project.curves(rows[0].key).value().roc.size() > 2);

            const std::vector<View> views = project.views();
            const auto plain = std::ranges::find(views, "plain", &View::name);
            QVERIFY(plain != views.end());
            QCOMPARE(plain->title, "Which is best?");
            QCOMPARE(plain->chart, Chart::Bars);
            QCOMPARE(plain->order, Order::BestFirst);
            QCOMPARE(project.drafts().at(0).scale, Scale::Error);
        }
    }

    void nothingStoredInFormatOneIsPassedOver() {
        const Folder folder;
        const auto database = openDatabase(folder.write("p.edgewise", fixture("format-1.edgewise")), false);
        QCOMPARE(lostFrom<Dataset>(*database, "SELECT value FROM networks"), "");
        QCOMPARE(lostFrom<Embedding>(*database, "SELECT value FROM embeddings"), "");
        QCOMPARE(lostFrom<Experiment>(*database, "SELECT value FROM experiments"), "");
        QCOMPARE(lostFrom<std::vector<Study>>(*database, "SELECT value FROM runs"), "");
        QCOMPARE(lostFrom<std::vector<View>>(*database, "SELECT value FROM views"), "");
        QCOMPARE(lostFrom<TimedSplit>(*database, "SELECT value FROM splits"), "");
        QCOMPARE(lostFrom<ResultRow>(*database, "SELECT value FROM results UNION SELECT value FROM trials"), "");
        QCOMPARE(lostFrom<Curves>(*database, "SELECT curves FROM details"), "");
        QCOMPARE(lostFrom<Scores>(*database, "SELECT scores FROM details"), "");
    }

    void anExperimentOfFormatOneOpensWithItsValuesAndCanBePlanned() {
        const Study study = parseStudy(fixture("format-1.toml"), "format-1.toml");
        const Experiment& experiment = study.experiment;
        QCOMPARE(study.descriptor.title, "Format 1");
        QCOMPARE(experiment.networks.at(0).name, "Zoë's friends");
        QCOMPARE(experiment.networks.at(0).options.at("nodes"), "60");
        QCOMPARE(experiment.methods.size(), 3U);
        QCOMPARE(experiment.methods[1].grid.size(), 1U);
        QCOMPARE(experiment.methods[2].parameters.at("walks"), "2");
        QCOMPARE(experiment.classifiers, std::vector<std::string>{"lr"});
        QCOMPARE(experiment.seed, 7U);
        QCOMPARE(study.figures.size(), 3U);
        QCOMPARE(study.figures[0].view.chart, Chart::Bars);
        QCOMPARE(study.figures[1].experiment.tune, std::vector{true});
        QCOMPARE(study.figures[2].experiment.tasks.size(), 2U);
        QCOMPARE(makePlan(study, loadInputs(study)).rows().size(), 10U);
    }

    void migrationsRunInOrderFromWhereTheFileIs() {
        const Folder folder;
        const auto path = folder.write("p.edgewise", fixture("format-1.edgewise"));
        const std::vector<Migration> steps = madeUpSteps();
        const auto halfWay = folder.write("half.edgewise", readFile(path));
        QCOMPARE(number(openDatabase(halfWay, true, {steps.begin(), steps.end() - 1}), "SELECT count(*) FROM stars"),
                 10);
        for (const auto& file : {path, halfWay, path}) {
            QCOMPARE(number(openDatabase(file, true, steps), "SELECT count(*) FROM marks"), 10);
            QCOMPARE(number(openDatabase(file, true, steps), "PRAGMA user_version"), std::ssize(steps) + 1);
        }
        QCOMPARE(number(openDatabase(folder.write("new", ""), true, steps), "SELECT count(*) FROM marks"), 0);
        VERIFY_CONTAINS(refusal([&] { Project(path, Project::Access::Read); }), "install a newer one");
    }

    void aFailedMigrationLeavesTheFileAsItWas() {
        const Folder folder;
        const auto path = folder.write("p.edgewise", fixture("format-1.edgewise"));
        std::vector<Migration> steps = madeUpSteps();
        {
            const FullDisk full(std::filesystem::file_size(path));
            QVERIFY_THROWS_EXCEPTION(SQLite::Exception, openDatabase(path, true, steps));
        }
        QVERIFY(readFile(path) == fixture("format-1.edgewise"));
        steps.emplace_back([](SQLite::Database&) { throw InputError("it failed"); });
        QCOMPARE(refusal([&] { openDatabase(path, true, steps); }), "it failed");
        QVERIFY(readFile(path) == fixture("format-1.edgewise"));
    }

    void anOldProjectIsReadWithoutWritingToIt() {
        const Folder folder;
        const auto path = folder.write("p.edgewise", fixture("format-1.edgewise"));
        QCOMPARE(number(openDatabase(path, false, madeUpSteps()), "SELECT count(*) FROM marks"), 10);
        QVERIFY(readFile(path) == fixture("format-1.edgewise"));
        const ReadOnly file(path);
        const ReadOnly place(folder.path());
        QCOMPARE(number(openDatabase(path, false, madeUpSteps()), "SELECT count(*) FROM marks"), 10);
    }
};

EDGEWISE_TEST(FormatTest)
#include "format_test.moc"
