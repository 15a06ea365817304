#include "harness/harness.hpp"

#include "evalne/ini.hpp"
#include "evalne/setup.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

using Words = std::vector<std::string>;

const std::string configuration = R"(; A comment
[GENERAL]
TASK = lp
LP_NUM_EDGE_SPLITS = 5
NR_EDGE_SAMP_FRAC = 25
EDGE_EMBEDDING_METHODS = average hadamard weighted_l1 weighted_l2
LP_MODEL = LogisticRegression
EMBED_DIM = 16
TIMEOUT = None
SEED = 7
[NETWORKS]
NAMES = One Two
INPATHS = data/one.txt
          data/two of them.csv
DIRECTED = False
SEPARATORS = '\s' ';'
COMMENTS = '#' '%%'
LABELPATHS = one.labels
             two.labels
[EDGESPLIT]
TRAINTEST_FRAC = 0.5
TRAINVALID_FRAC = 0.8
SPLIT_ALG = fast
OWA = False
FE_RATIO = 2
[BASELINES]
LP_BASELINES = jaccard_coefficient
#              common_neighbours
               katz
               katz 0.01
[OPENNE METHODS]
NAMES_OPNE = lap
METHODS_OPNE = python -m openne --method lap --epochs 100
[OTHER METHODS]
NAMES_OTHER = v1.2 node2vec
EMBTYPE_OTHER = e2e ne
WRITE_WEIGHTS_OTHER = True False
WRITE_DIR_OTHER = False True
METHODS_OTHER = ./mine {} {} {} {} {} {} --note 'a ; b'
                venv/bin/python node2vec/src/main.py --input {} --output {} --dimensions {} --walk-length 80 --workers 8 --weighted
TUNE_PARAMS_OTHER = --weights [1,0] [0,1] --seed -1 2
                    --p 0.5 2
INPUT_DELIM_OTHER = '\t' '\s'
OUTPUT_DELIM_OTHER = ',' '\s'
[REPORT]
MAXIMIZE = auroc
SCORES = %(maximize)s
PRECATK_VALS = 2 50
)";

EvalneSetup setupWith(const std::vector<std::pair<std::string, std::string>>& changes = {}) {
    std::string text = configuration;
    for (const auto& [from, to] : changes) {
        text.replace(text.find(from), from.size(), to);
    }
    const Folder folder;
    return readEvalne(folder.write("conf.ini", text));
}

std::string remarksOf(const EvalneSetup& setup) {
    std::string text;
    for (const SettingRemark& remark : setup.remarks) {
        text += (remark.blocks ? "! " : "") + remark.setting + ": " + remark.text + '\n';
    }
    return text;
}

} // namespace

class SetupTest : public QObject {
    Q_OBJECT
private slots:
    /// The expected values are those of Python's configparser.
    void filesAreReadByTheRulesOfConfigparser() {
        const Folder folder;
        const IniFile file(folder.write("a.ini", "[DEFAULT]\r\nRoot: /d\r\n[A b]\r\n  Key = one ; kept # too\r\n"
                                                 "     two = 2\r\n# gone\r\n\r\n     ; gone\r\n     [three]\r\n\r\n"
                                                 "  other = %(ROOT)s/5%%\r\n  below =\r\n   x\r\n  long = " +
                                                     std::string(5000, 'x') + "\r\n  bad = 5%\r\n  loop = %(loop)s"));
        QCOMPARE(file.value("A b", "key"), "one ; kept # too\ntwo = 2\n\n[three]");
        QCOMPARE(file.value("A b", "other"), "/d/5%");
        QCOMPARE(file.value("A b", "below"), "\nx");
        QCOMPARE(file.value("A b", "root"), "/d");
        QCOMPARE(file.value("A b", "long")->size(), 5000U);
        QVERIFY(!file.value("a b", "key"));
        VERIFY_CONTAINS(refusal([&] { return file.value("A b", "bad"); }), "%%");
        VERIFY_CONTAINS(refusal([&] { return file.value("A b", "loop"); }), "never ends");
        for (const auto& [text, cause] : {std::pair("[A]\nk = 1\nK = 2\n", "line 3: k was set on line 2"),
                                          {"k = 1\n", "line 1: a key stands before"},
                                          {"[A]\nk = 1\n2\n", "line 3: expected [SECTION]"},
                                          {"[general]\ntask = lp\n", "section names are in capitals"}}) {
            VERIFY_CONTAINS(refusal([&, content = text] { readEvalne(folder.write("b.ini", content)); }), cause);
        }
    }

    void settingsBecomeAnExperiment() {
        const EvalneSetup setup = setupWith();
        QCOMPARE(remarksOf(setup), "NR_EDGE_SAMP_FRAC, LABELPATHS: not used with this task and these settings\n");
        QCOMPARE(setup.metric, "auc");
        Experiment expected;
        expected.networks = setup.experiment.networks;
        expected.methods = setup.experiment.methods;
        expected.splitters = {"depth-first"};
        expected.trainFractions = {0.5};
        expected.dimensions = {16};
        expected.classifiers = {"lr"};
        expected.tune = {true};
        expected.repeats = 5;
        expected.seed = 7;
        expected.raiseFraction = expected.closedWorld = true;
        expected.negativeRatio = 2;
        expected.validationFraction = 0.8;
        expected.precisionAt = {2, 50};
        QCOMPARE(setup.experiment, expected);
        const NetworkSource& second = expected.networks.at(1);
        QVERIFY(second.name == "Two" && second.location.ends_with("/data/two of them.csv"));
        QCOMPARE(second.options, (Settings{{"separator", "semicolon"}}));
        QCOMPARE(expected.methods.at(1), (MethodChoice{.id = "katz"}));
        QCOMPARE(expected.methods.at(2), (MethodChoice{.id = "katz", .parameters = {{"beta", "0.01"}}}));
    }

    void aQuotedSpaceIsADelimiter() {
        const EvalneSetup setup =
            setupWith({{"'\\s' ';'", "' ' ';'"}, {"'\\t' '\\s'", "'\\t' ' '"}, {"',' '\\s'", "' ' ' '"}});
        QCOMPARE(remarksOf(setup), remarksOf(setupWith()));
        QCOMPARE(setup.experiment.networks.at(0).options, (Settings{{"separator", "space"}}));
        QCOMPARE(setup.experiment.methods.back().program.value_or(Program()).options.at("separator"), "space");
        VERIFY_CONTAINS(remarksOf(setupWith({{"',' '\\s'", "':' ','"}})), "':' is not supported; choose from ' ', ','");
    }

    void placeholdersAndGridsGetNames() {
        const std::vector<MethodChoice> methods = setupWith().experiment.methods;
        QCOMPARE(methods.at(3).program->command, "python -m openne --method lap --epochs 100 --graph-format edgelist "
                                                 "--input {graph} --output {output} --representation-size {dimension}");
        const MethodChoice& mine = methods.at(4);
        QCOMPARE(mine.id, "v1-2");
        QCOMPARE(mine.program->command, "./mine {graph} {train-pairs} {pairs} {train-output} {output} {dimension} "
                                        "--note 'a ; b' --weights {weights} --seed {own-seed}");
        QCOMPARE(mine.grid, (Settings{{"weights", "[1,0], [0,1]"}, {"own-seed", "-1, 2"}}));
        QCOMPARE(mine.program->options, (Settings{{"output", "pair-scores"},
                                                  {"separator", "tab"},
                                                  {"pair-separator", "comma"},
                                                  {"weight-column", "true"},
                                                  {"both-directions", "false"}}));
        QCOMPARE(withNamedPlaceholders("x {} {} {} {}", "ee"), "x {graph} {pairs} {output} {dimension}");
    }

    void anEmptyLineLeavesACommandWithoutAGrid() {
        const auto methods = setupWith({{"v1.2 node2vec", "a b c"},
                                        {"e2e ne", "ne ne ne"},
                                        {"True False", "no no no"},
                                        {"False True", "no no no"},
                                        {"./mine {} {} {} {} {} {}", "a {} {} {}\n  b {} {} {}"},
                                        {"-1 2\n", "-1 2\n\n"},
                                        {"'\\t' '\\s'", "',' ',' ','"},
                                        {"',' '\\s'", "',' ',' ','"}})
                                 .experiment.methods;
        QVERIFY(methods.at(5).grid.empty());
        QCOMPARE(methods.at(6).grid, (Settings{{"p", "0.5, 2"}}));
    }

    void aKnownCommandIsOfferedAsTheBuiltInMethod() {
        EvalneSetup setup = setupWith();
        QCOMPARE(setup.offers.size(), 2U);
        QCOMPARE(setup.offers[0].method.id, "le");
        const BuiltInOffer& offer = setup.offers[1];
        QCOMPARE(offer.replaces, "node2vec-program");
        QCOMPARE(describe(offer),
                 "With length = 80; p tuned over 0.5, 2; the rest at its defaults. Not carried over: --weighted.");
        QCOMPARE(offer.method.grid.at("q"), "");
        acceptOffer(setup.experiment, offer);
        QCOMPARE(setup.experiment.methods.back(), offer.method);
    }

    void aNewScriptInAKnownMethodsFolderIsNotThatMethod() {
        QCOMPARE(setupWith({{"src/main.py", "my_new_method.py"}}).offers.size(), 1U);
        QCOMPARE(setupWith({{"src/main.py", "train_v2.py"}}).offers.size(), 2U);
    }

    void commandsThatWouldBecomeOneMethodSaySo() {
        const EvalneSetup setup =
            setupWith({{"NAMES_OPNE = lap", "NAMES_OPNE = short long"},
                       {"--epochs 100", "--epochs 100\n  python -m openne --method lap --epochs 900"}});
        QVERIFY(setup.offers.at(0).sameAs.empty());
        VERIFY_CONTAINS(describe(setup.offers.at(1)), "stands in for short too");
    }

    void aFileThatDoesNotTuneHasNoGrids() {
        const EvalneSetup setup =
            setupWith({{"--weights [1,0] [0,1] --seed -1 2", "--layers 128,64"}, {"--p 0.5 2", ""}});
        QVERIFY(!setup.isBlocked());
        QVERIFY(std::ranges::all_of(setup.experiment.methods, [](const auto& method) { return method.grid.empty(); }));
        QVERIFY(setup.offers.at(1).method.grid.empty());
        QVERIFY(setup.experiment.methods.rbegin()[1].program->command.ends_with("--layers 128,64"));
    }

    void aFileIsKnownByItsSectionsUnderAnyEnding() {
        const Folder folder;
        QVERIFY(isEvalneFile(folder.write("conf.cfg", configuration)));
        QVERIFY(!isEvalneFile(folder.write("edges.cfg", "a b\n")));
    }

    void noSettingIsIgnoredSilently() {
        const EvalneSetup setup = setupWith({{"DIRECTED = False", "DIRECTED = True"},
                                             {"LogisticRegression", "__import__('os').system('x')"},
                                             {"jaccard_coefficient", "jacard"},
                                             {"MAXIMIZE = auroc", "MAXIMIZE = recall\nCOLOUR = red"},
                                             {" weighted_l1 weighted_l2", ""},
                                             {"SEED = 7", "SEED ="},
                                             {"{} {} {} {} {} {}", "{} {}"},
                                             {"'#' '%%'", "'#' '//'"}});
        QVERIFY(setup.isBlocked());
        for (const char* part : {"! DIRECTED = True: directed networks are not supported", "! LP_MODEL = __import__",
                                 "'jacard' is not supported", "\nMAXIMIZE = recall: not supported",
                                 "COLOUR = red: not a setting of [REPORT]", "the best of all four", "so seed is 42",
                                 "! The method v1.2: a command of type e2e has 4 or 6", "COMMENTS = '//'"}) {
            VERIFY_CONTAINS(remarksOf(setup), part);
        }
        VERIFY_CONTAINS(remarksOf(setupWith({{"TASK = lp", "TASK = sp"}})), "! TASK = sp: sign prediction");
        VERIFY_CONTAINS(remarksOf(setupWith({{"LP_BASELINES = ", "LP_BASELINES =\n  "}})), "read as empty");
    }

    void theOtherTasksTakeTheirOwnSettings() {
        const EvalneSetup reconstruction = setupWith({{"TASK = lp", "TASK = nr"}});
        QCOMPARE(reconstruction.experiment.tasks, Words{"reconstruction"});
        QCOMPARE(reconstruction.experiment.pairFraction, 0.25);
        QCOMPARE(reconstruction.experiment.repeats, 1);
        VERIFY_CONTAINS(remarksOf(reconstruction), "TRAINTEST_FRAC");

        const EvalneSetup classes =
            setupWith({{"TASK = lp", "TASK = nc\nNC_NUM_NODE_SPLITS = 4\nNC_NODE_FRACS = 0.5"}});
        QCOMPARE(classes.experiment.repeats, 4);
        QCOMPARE(classes.experiment.tune, std::vector{false});
        QVERIFY(classes.experiment.networks.at(1).options.at("labels").ends_with("/two.labels"));
        VERIFY_CONTAINS(remarksOf(classes), "NC_NODE_FRACS = 0.5: not supported");
    }
};

EDGEWISE_TEST(SetupTest)
#include "setup_test.moc"
