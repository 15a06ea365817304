#include "harness/harness.hpp"

#include "experiment/encoding.hpp"
#include "experiment/experiment_file.hpp"
#include "experiment/plan.hpp"
#include "experiment/studies.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

Experiment elaborate() {
    return {.networks = {{SourceKind::File, "/data/a \"b\"\\ é.csv", {{"source-column", "007"}}, "=SUM(A1)\t<b>'"},
                         {SourceKind::BuiltIn, "communities", {{"nodes", "200"}}},
                         {SourceKind::SplitFolder, "/data/splits"}},
            .methods = {{"node2vec", {{"p", "0.5"}}}, {"node2vec"}, {"arope", {{"weights", "1 0.5"}}}},
            .embeddings = {"/elsewhere/mine.emb"},
            .splitters = {"random", "timestamp"},
            .trainFractions = {0.35, 0.8},
            .dimensions = {8, 32},
            .operators = {"hadamard"},
            .classifiers = {"lr", "linear-svm"},
            .repeats = 5,
            .seed = 999999999999999,
            .negativeRatio = 1e-5,
            .closedWorld = true,
            .validationFraction = 0.75,
            .precisionAt = {},
            .lockFree = true,
            .timeLimitSeconds = 1.5,
            .memoryLimitMegabytes = 2048};
}

std::string whyNot(std::string_view text) {
    return refusal([&] { parseStudy(text, "e.toml"); });
}

} // namespace

class ExperimentFileTest : public QObject {
    Q_OBJECT
private slots:
    void everySettingSurvivesTomlAndTheProjectEncoding() {
        for (const Experiment& experiment : {Experiment(), elaborate()}) {
            QCOMPARE(parseStudy(toToml(experiment), "e.toml").experiment, experiment);
            QCOMPARE(decode<Experiment>(encode(experiment)), experiment);
        }
    }

    void pathsBesideTheFileMoveWithIt() {
        const Experiment moved = parseStudy(toToml(elaborate(), "/data"), "e.toml", "/copy").experiment;
        QCOMPARE(moved.networks.back().location, "/copy/splits");
        QCOMPARE(moved.embeddings.front(), "/elsewhere/mine.emb");
    }

    void aSingleValueUnderscoresAndCapitalsAreUnderstood() {
        const Folder folder;
        const Experiment experiment =
            readStudy(folder.write("e.toml", "\xEF\xBB\xBFNetwork = 'a.csv'\r\nmethod = "
                                             "'Adamic_Adar'\r\ntrain_fraction = '0.5'\r\nrepeats = 2.0\r\n"))
                .experiment;
        QCOMPARE(experiment, (Experiment{.networks = {{.location = folder.path("a.csv").string()}},
                                         .methods = {{"adamic-adar"}},
                                         .trainFractions = {0.5},
                                         .repeats = 2}));
    }

    void aMistakeIsRefusedWithItsLine() {
        VERIFY_CONTAINS(whyNot("seed = 1\nrepeats = [\n"), "e.toml, line 2: not valid TOML");
        VERIFY_CONTAINS(whyNot("\nmethods = ['katz']"), "line 2: unknown setting 'methods'; did you mean 'method'?");
        VERIFY_CONTAINS(whyNot("method = [\n'katz',\n'jacard']"), "line 3: unknown method 'jacard'");
        VERIFY_CONTAINS(whyNot("[[method]]\nid = 'node2vec'\nwalks = 0"),
                        "node2vec.walks must be a whole number from 1");
        VERIFY_CONTAINS(whyNot("train-fraction = 80"), "train-fraction must be a number from 0.0001 to 0.9999");
        VERIFY_CONTAINS(whyNot("seed = [1, 2]"), "seed takes one value");
        VERIFY_CONTAINS(whyNot("[[network]]\nname = 'x'"), "needs one of the keys path");
        VERIFY_CONTAINS(whyNot("a-later-key = 1\nformat = 2"), "install a newer one");
    }

    void aSettingWrittenUnderATableByMistakeSaysWhereItBelongs() {
        VERIFY_CONTAINS(whyNot("[[method]]\nid = 'katz'\n\nrepeats = 5"), "above the first [[");
        VERIFY_CONTAINS(whyNot("[[network]]\npath = 'a.csv'\n\nmethod = ['katz']"), "above the first [[");
    }

    void aClassifierIsANameAndNeverCode() {
        VERIFY_CONTAINS(whyNot("classifier = 'LogisticRegression(C=10)'"), "classifier must be one of lr, lr-cv");
    }

    void everyBuiltInStudyCanBePlanned() {
        QVERIFY(!studies().empty());
        for (Study study : studies()) {
            QVERIFY(!study.descriptor.title.empty() && !study.descriptor.explanation.empty());
            if (study.experiment.networks.empty()) {
                study.experiment.networks = {networkSource("builtin:bibliography")};
            }
            QVERIFY(!makePlan(study.experiment, loadInputs(study.experiment)).jobs.empty());
        }
    }
};

EDGEWISE_TEST(ExperimentFileTest)
#include "experiment_file_test.moc"
