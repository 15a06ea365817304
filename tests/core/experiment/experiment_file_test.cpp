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

    void theUsualSlipsOfTypingAreNamed() {
        for (const auto& [text, advice] :
             {std::pair("seed = 1\nnetwork = \"C:\\Users\\a.txt\"", "between single quotes"),
              {"network = \u201Ca.txt\u201D", "curly quotes"},
              {"method = [katz]", "put a text between quotes"},
              {"tune = True", "in lower case"},
              {"train-fraction = .8", "a 0 before"},
              {"[experiment]\nseed = 1", "line 1: 'experiment' cannot be a table"},
              {"[[method]]\nid = 'node2vec'\np = [0.5, 1]", "write grid.p"},
              {"[[method]]\nid = 'le'\ndimension = [8, 16]", "above the first [["},
              {"[[method]]\nid = 'm'\ncommand = 'm {graph} {output} {rate}'\nrate = [0.1, 1]", "write grid.rate"}}) {
            VERIFY_CONTAINS(whyNot(text), advice);
        }
    }

    void aProgramsWholeNumberKeepsTheDecimalPointThatItWasGiven() {
        const MethodChoice method =
            parseStudy("[[method]]\nid = 'm'\ncommand = 'm {graph} {output} {a} {b} {c} {d}'\na = 1.0\nb = 1\nc = 1e3\n"
                       "grid.d = [2.0, 0.5]",
                       "e.toml")
                .experiment.methods.at(0);
        QCOMPARE(method.parameters, (Settings{{"a", "1.0"}, {"b", "1"}, {"c", "1000"}}));
        QCOMPARE(method.grid, (Settings{{"d", "2.0, 0.5"}}));
    }

    void aFileMayBeSavedAsUtf16() {
        const Folder folder;
        std::string bytes = "\xFF\xFE";
        for (const char c : std::string_view("seed = 7\r\n")) {
            bytes += {c, '\0'};
        }
        QCOMPARE(readStudy(folder.write("e.toml", bytes)).experiment.seed, 7U);
    }

    void typedTasksBringTheirOwnRepeats() {
        const auto repeats = [](const char* text) { return parseStudy(text, "e.toml").experiment.repeats; };
        QCOMPARE(repeats("task = 'node-classification'"), 5);
        QCOMPARE(repeats("task = 'node-classification'\nprotocol = 'hne'"), 1);
        QCOMPARE(repeats("task = 'node-classification'\nrepeats = 3"), 3);
        QCOMPARE(repeats("task = ['node-classification', 'link-prediction']"), 3);
        const Study study = parseStudy("task = 'node-classification'\n[[figure]]\nid = 'a'\n[[figure]]\nid = 'b'\n"
                                       "task = 'link-prediction'\n[[figure]]\nid = 'c'\nrepeats = 2",
                                       "e.toml");
        QCOMPARE(study.figures.at(0).experiment.repeats, 5);
        QCOMPARE(study.figures.at(1).experiment.repeats, 3);
        QCOMPARE(study.figures.at(2).experiment.repeats, 2);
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
