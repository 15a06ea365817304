#include "harness/harness.hpp"

#include "project/project.hpp"
#include "support/files.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

constexpr auto reading = Project::Access::Read;
constexpr auto writing = Project::Access::Write;

Result resultWithKey(std::uint64_t key) {
    return {.row = {.key = {key},
                    .axes = {.network = "Robert'); DROP TABLE results; --"},
                    .status = Status::Ok,
                    .metrics = {{"auc", 1 / 3.0}}},
            .curves = {{{0, 0}, {1, 1}}, {{0, 1}}},
            .testScores = {{0.1, 2}, {-1e-300}}};
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT
private slots:
    void whatIsStoredComesBackExactlyWithoutTheOriginalFiles() {
        const Folder folder;
        const Experiment experiment{
            .networks = {networkSource(
                folder.write("n.csv", "from,to,time\nZoë,b,1700000000\nb,c,1700000001\n").string())},
            .embeddings = {folder.write("v.emb", "b 0.1 2\nc 3 4\n").string()}};
        const Inputs inputs = loadInputs(experiment);
        {
            Project project(folder.path("p.edgewise"), writing);
            project.store(*inputs.datasets[0]);
            project.store(*inputs.embeddings[0]);
            project.store(experiment);
            project.storeSplit({1}, std::string_view("a\0b", 3));
            project.store(resultWithKey(5));
        }
        std::filesystem::remove(folder.path("n.csv"));
        std::filesystem::remove(folder.path("v.emb"));

        const Project project(folder.path("p.edgewise"), reading);
        const Inputs reloaded = loadInputs(project.experiment().value(), project.inputs());
        QCOMPARE(reloaded.datasets.at(0)->network, inputs.datasets[0]->network);
        QCOMPARE(reloaded.datasets.at(0)->network.times.size(), 2U);
        QCOMPARE(reloaded.datasets.at(0)->report.lines, 3U);
        QCOMPARE(reloaded.embeddings.at(0)->vectors, inputs.embeddings[0]->vectors);
        QCOMPARE(project.split({1}).value().size(), 3U);
        QCOMPARE((Result{project.rows().at(0), project.curves({5}).value(), project.testScores({5}).value()}),
                 resultWithKey(5));
        QVERIFY(!project.curves({6}));
    }

    void rowsKeepTheirPlannedOrderAndAreReplacedByKey() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), writing);
        project.reserveRows({{3}, {1}, {2}});
        for (const std::uint64_t key : {2, 3, 2}) {
            project.store(resultWithKey(key));
        }
        QCOMPARE(project.rows(), (std::vector{resultWithKey(3).row, resultWithKey(2).row}));
        project.removeResults({{3}});
        QCOMPARE(project.rows(), std::vector{resultWithKey(2).row});
    }

    void aNamesakeFromElsewhereEvictsNoNetwork() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), writing);
        project.store(*loadDataset(networkSource(folder.write("a/edges.csv", "1,2\n").string())));
        project.store(*loadDataset(networkSource(folder.write("b/edges.csv", "1,3\n").string())));
        project.store(*loadDataset(networkSource(folder.write("b/edges.csv", "1,4\n").string())));
        const Inputs inputs = project.inputs();
        QCOMPARE(inputs.datasets.size(), 2U);
        QCOMPARE(inputs.datasets[0]->network.names.back(), "4");
        QCOMPARE(inputs.datasets[1]->source.name, "edges (2)");
        QCOMPARE(inputs.datasets[1]->network.names.back(), "2");
    }

    void aSecondProgramMayReadButNotWrite() {
        const Folder folder;
        Project first(folder.path("p.edgewise"), writing);
        first.store(resultWithKey(1));
        QCOMPARE(Project(first.path(), reading).rows().size(), 1U);
        VERIFY_CONTAINS(refusal([&] { Project(first.path(), writing); }), "open for writing");
        VERIFY_CONTAINS(refusal([&] { Project(first.path(), reading).store(resultWithKey(2)); }), "p.edgewise");
    }

    void saveAsGoesOnWritingToTheCopy() {
        const Folder folder;
        Project project(folder.path("old.edgewise"), writing);
        project.store(resultWithKey(1));
        VERIFY_CONTAINS(refusal([&] { project.saveAs(folder.path("no/such.edgewise")); }), "cannot write");
        project.saveAs(folder.write("new.edgewise", "to be replaced"));
        project.store(resultWithKey(2));
        QCOMPARE(project.path(), folder.path("new.edgewise"));
        QCOMPARE(Project(folder.path("new.edgewise"), reading).rows().size(), 2U);
        QCOMPARE(Project(folder.path("old.edgewise"), writing).rows().size(), 1U);
        VERIFY_CONTAINS(refusal([&] { Project(project.path(), writing); }), "open for writing");
    }
};

EDGEWISE_TEST(ProjectTest)
#include "project_test.moc"
