#include "harness/harness.hpp"

#include "formats/typed_file.hpp"
#include "formats/vector_file.hpp"
#include "support/files.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// Types are interleaved and do not come in order, and one name is empty.
const Settings sound{{"node.dat", "0\tAda\t1\n1\t\t0\t0.5,2\n2\tp\"2\t0\t1,-1\n3\tBob\t1\n"},
                     {"link.dat", "2\t1\t1\t1\n1\t0\t0\t2\n2\t3\t0\t1\n1\t0\t0\t3\n"},
                     {"label.dat", "1\t\t0\t1\n"},
                     {"label.dat.test", "2\tp2\t0\t0,1\n"},
                     {"link.dat.test", "1\t3\t1\n2\t0\t0\n1\t3\t1\n"},
                     {"meta.dat", "Node Total: Count 999\n"},
                     {"info.dat",
                      "node.dat\n\nTYPE\tMEANING\n0\t\tPAPER\n1\t\tAUTHOR\n\n---\nlink.dat\n0\t\t0\t\t1\tby\n"
                      "1\t\t0\t\t0\tcites\n\nTargeting: Link Type (0,1,0)\n---\nlabel.dat\n0\t\t1\t\tmaths\n"
                      "Targeting: Label Type 0"}};

TypedNetwork folderWith(Settings files, const Settings& options = {}) {
    files.insert(sound.begin(), sound.end());
    const Folder folder;
    for (const auto& [name, content] : files) {
        folder.write(name, content);
    }
    return readTypedNetwork(folder.path(), options).typed;
}

TypedNetwork tableOf(const std::string& links, const std::string& nodes = {}) {
    const Folder folder;
    folder.write("nodes.csv", nodes);
    return readTypedNetwork(folder.write("links.csv", links),
                            {{"typed", "true"}, {"node-table", nodes.empty() ? "" : "nodes.csv"}})
        .typed;
}

} // namespace

class TypedFileTest : public QObject {
    Q_OBJECT

private slots:
    void tablesAreReadAsPeopleWriteThem() {
        const Folder folder;
        const auto links =
            folder.write("l.csv", "Who wrote what\n\n#Source;Target;Weight\n1.0;b;0,5\n1;c;1.200\nTotal;;7\n");
        const auto withNodes = [&](const char* nodes) {
            folder.write("n.csv", nodes);
            return readTypedNetwork(links, {{"node-table", "n.csv"}});
        };
        const auto [typed, merged] = withNodes("id,type,town,x\n1,p,Oslo,\"1,200\"\nb,q,Rome,0.5\nc,q,Lima,1.200\n");
        QVERIFY(typed.graph.linkTypes.at(0).links == (std::vector<Link>{{0, 1, 0.5}, {0, 2, 1200}}));
        QCOMPARE(typed.graph.nodeTypes.at(0).attributes, std::vector{1200.F});
        QCOMPARE(typed.graph.nodeTypes.at(1).attributes, (std::vector{0.5F, 1.2F}));
        QCOMPARE(merged.report.skipped.size(), 4);
        VERIFY_CONTAINS(merged.report.notes.at(0), "makes no attribute, under 'town'");
        VERIFY_CONTAINS(refusal([&] { withNodes("id,type,x\n1,p,\"1,200\"\n"); }),
                        "line 2: the comma in '1,200' could mark");
    }

    void aFoldersLinksMayBeWrittenByNumPyOrPandas() {
        const auto links = [](const char* text) {
            return folderWith({{"link.dat", text}, {"link.dat.test", ""}}).graph.linkTypes.at(0).links;
        };
        for (const char* text :
             {"head\ttail\ttype\tweight\r1.0\t0.0\t0.0\t2.0\r", "# links\n1.0e+00 0.0e+00 0.0e+00 2.0e+00\n"}) {
            QVERIFY(links(text) == links("1\t0\t0\t2\n"));
        }
    }

    void aFolderIsReadFromItsDataAlone() {
        const TypedNetwork read = folderWith({});
        const TypedGraph expected{.nodeTypes = {{"PAPER", 2, {0.5, 2, 1, -1}}, {"AUTHOR"}},
                                  .typeOf = {1, 0, 0, 1},
                                  .linkTypes = {{"by", 0, 1, {{1, 0, 5}, {2, 3, 1}}}, {"cites", 0, 0, {{2, 1, 1}}}}};
        QVERIFY(read.graph == expected);
        QVERIFY((read.labels == NodeLabels{{"0", "maths"}, {{}, {1}, {0, 1}, {}}}));
        QCOMPARE(read.testNodes, std::vector<Node>{2});
        QVERIFY((read.testLinks == std::vector<Pair>{{1, 3}}));
        QVERIFY((read.testNonLinks == std::vector<Pair>{{2, 0}}));
        QCOMPARE(metaPathText(read.graph, proposedMetaPaths(read)), "PAPER-PAPER-PAPER, PAPER-AUTHOR-PAPER");
    }

    void namesBesideTheIdsBecomeTitles() {
        using Texts = std::vector<std::string>;
        const TypedNetwork named = folderWith({});
        QCOMPARE(named.titles, (Texts{"Ada", "", "p\"2", "Bob"}));
        const TypedNetwork plain = folderWith({{"node.dat", "0\t0\t1\n1\t\t0\t0.5,2\n2\t2\t0\t1,-1\n3\t3\t1\n"}});
        QVERIFY(plain.titles.empty());
        QVERIFY(contentKey(plain) == contentKey(named));
        QCOMPARE(folderWith({{"node.dat", "0\tZo\xEB\t1\n1\t\t0\n2\t\t0\n3\t\t1\n"}}).titles,
                 (Texts{"Zo\uFFFD", "", "", ""}));

        const std::string links = "source,target\n1,2\n";
        QCOMPARE(tableOf(links, "id,name,type\n1,\"Lee, Ann\",p\n2,,q\n").titles, (Texts{"Lee, Ann", ""}));
        QVERIFY(tableOf(links, "name,type\n1,p\n2,q\n").titles.empty());
    }

    void lineEndsAndByteOrderMarksChangeNothing() {
        Settings files;
        for (const auto& [name, content] : sound) {
            files[name] =
                "\xEF\xBB\xBF" + QString::fromStdString(content).trimmed().replace("\n", "\r\n\r\n").toStdString();
        }
        QVERIFY(folderWith(files) == folderWith({}));
    }

    void hgbHasJsonNamesAndTypedTestLinks() {
        const TypedNetwork read = folderWith(
            {{"info.dat", R"({"node.dat": {"node type": {"0": "paper"}}, "link.dat": {"1": {"meaning": "cites"}}})"},
             {"link.dat.test", "1\t3\t0\t1.0\n1\t1\t1\t1.0\n"}},
            {{"target-link", "cites"}});
        QCOMPARE(read.graph.nodeTypes[0].name, "paper");
        QCOMPARE(read.graph.nodeTypes[1].name, "type1");
        QVERIFY((read.testLinks == std::vector<Pair>{{1, 1}}));
        QVERIFY(read.testNonLinks.empty());
    }

    void optionsChooseTheTargets() {
        const TypedNetwork read =
            folderWith({}, {{"target-link", "1"}, {"meta-paths", "author - paper - Author; 0-0"}});
        QCOMPARE(read.targetLinkType, 1);
        QVERIFY(read.testLinks.empty());
        QVERIFY((read.metaPaths == std::vector<MetaPath>{{1, 0, 1}, {0, 0}}));
        QVERIFY(contentKey(read) != contentKey(folderWith({})));
    }

    void badInputNamesTheFileAndLineOrTheName() {
        const auto message = [](const Settings& files, const Settings& options = {}) {
            return refusal([&] { folderWith(files, options); });
        };
        VERIFY_CONTAINS(message({{"link.dat", "1\t0\t0\t1\n1\t9\t0\t1\n"}}),
                        "link.dat, line 2: the node '9' is not in node.dat");
        VERIFY_CONTAINS(message({{"link.dat", "1\t0\t0\t1\n1\t2\t0\t1\n"}}),
                        "link.dat, line 2: the link type '0' runs from");
        VERIFY_CONTAINS(message({{"link.dat", "1;0;0;1\n"}}), "link.dat, line 1: expected a head");
        VERIFY_CONTAINS(message({{"link.dat", "1\t0\t0\tnan\n"}}), "line 1: expected a finite number");
        VERIFY_CONTAINS(message({{"link.dat", ""}}), "link.dat: holds no links");
        VERIFY_CONTAINS(message({{"node.dat", "0\ta\t0\t1,2\n1\tb\t0\t1\n"}}),
                        "node.dat, line 2: the node '1' has 1 attribute, but");
        VERIFY_CONTAINS(message({{"node.dat", "0\ta\t0\n0\tb\t0\n"}}), "line 2: the node '0' is listed twice");
        VERIFY_CONTAINS(message({{"label.dat.test", "1\t\t0\t0\n"}}),
                        "label.dat.test, line 1: the node '1' already has");
        VERIFY_CONTAINS(message({{"link.dat.test", "0\t3\t1\n"}}), "link.dat.test, line 1: the nodes '0' and '3'");
        VERIFY_CONTAINS(message({}, {{"meta-paths", "author-author"}}), "no link type joins AUTHOR and AUTHOR");
        VERIFY_CONTAINS(message({}, {{"label-type", "author"}}), "no node of the type author has a label");
    }

    void aTableGivesTypesInColumnsOrInATableOfNodes() {
        const TypedNetwork alone =
            tableOf("Source;Source Type;Target;Target Type;Weight\nAda;person;\"A; B\";firm;0,5\n");
        QVERIFY((alone.graph.linkTypes == std::vector<LinkType>{{"person-firm", 0, 1, {{0, 1, 0.5}}}}));
        QCOMPARE(alone.names, (std::vector<std::string>{"Ada", "A; B"}));

        const TypedNetwork both = tableOf("source,target,type\nb,f,runs\na,f,joins\n",
                                          "id,type,label,age\na,person,x;y,30\nb,person,y,41\nf,firm,,\n");
        QVERIFY((both.graph.nodeTypes == std::vector<NodeType>{{"person", 1, {30, 41}}, {"firm"}}));
        QVERIFY((both.labels == NodeLabels{{"x", "y"}, {{0, 1}, {1}, {}}}));
        QCOMPARE(both.graph.linkTypes.at(1).name, "joins");

        VERIFY_CONTAINS(refusal([] { tableOf("source,target\na,b\n"); }),
                        "line 1: a typed table needs a column headed source_type");
        VERIFY_CONTAINS(refusal([] { tableOf("source,target\na,c\n", "id,type\na,t\nb,t\n"); }),
                        "line 2: the node 'c' is not in nodes.csv");
        VERIFY_CONTAINS(refusal([] { tableOf("head,head_type,tail,tail_type\na,s,b,t\nb,s,a,t\n"); }),
                        "line 3: the node 'b' has the type 's' here");
    }

    void idsMayBeNumberedPerType() {
        const std::string links = "source,target,source_type,target_type\n1,1,user,movie\n1,2,user,movie\n";
        const std::vector<std::string> names{"user:1", "movie:1", "movie:2"};
        for (const char* nodes : {"", "id,type\n1,user\n1,movie\n2,movie\n"}) {
            const TypedNetwork read = tableOf(links, nodes);
            QCOMPARE(read.names, names);
            QVERIFY((read.graph.linkTypes == std::vector<LinkType>{{"user-movie", 0, 1, {{0, 1, 1}, {0, 2, 1}}}}));
        }
        VERIFY_CONTAINS(refusal([] { tableOf("source,target\n1,1\n", "id,type\n1,user\n1,movie\n"); }),
                        "source_type, since nodes of two types have the same id");
    }

    void typesMayHaveDashesAndRowsMayBeMarked() {
        const Folder folder;
        const auto file = folder.write("l.csv", "source,target,source_type,target_type,label\na,b,cell-line,gene,1\n"
                                                "c,b,cell,gene,1\nd,b,cell,gene,0\n");
        const std::string paths = "cell-line-gene-cell-line, cell-gene-cell-line";
        const TypedNetwork read =
            readTypedNetwork(file, {{"typed", "true"}, {"meta-paths", paths}, {"edge-column", "label"}}).typed;
        QVERIFY((read.metaPaths == std::vector<MetaPath>{{0, 1, 0}, {2, 1, 0}}));
        QCOMPARE(metaPathText(read.graph, read.metaPaths), paths);
        QCOMPARE(read.graph.linkCount(), 2U);
        VERIFY_CONTAINS(readTypedNetwork(file, {{"typed", "true"}}).merged.report.notes.at(0), "1 row marked 0");
    }

    void embDatReadsBackWhateverItsFirstLine() {
        const Folder folder;
        const NamedVectors vectors{{"3", "1"}, 2, {0.5F, -1, 2, 1e-7F}};
        for (const char* parameters : {"size=2, rate=0.025", "2 2", ""}) {
            writeHneVectors(folder.path("emb.dat"), vectors, parameters);
            QCOMPARE(readFile(folder.path("emb.dat")), parameters + std::string("\n3\t0.5 -1\n1\t2 1e-07\n"));
            QVERIFY(readVectors(folder.path("emb.dat")) == vectors);
        }
        QVERIFY(readVectors(folder.write("emb.dat", "a=1\r\n3\t0.5 -1 \r\n1\t2 1e-7 ")) == vectors);
    }

    void pubMedHasItsPublishedCounts() {
        SKIP_WITHOUT_REFERENCE_DATA();
        const TypedNetwork read = readTypedNetwork(referenceFile("data/heterogeneous/PubMed")).typed;
        QCOMPARE(nodeCounts(read.graph), (std::vector<std::size_t>{13'561, 20'163, 26'522, 2'863}));
        QCOMPARE(read.graph.linkCount(), 236'458U);
        QCOMPARE(read.graph.linkTypes.at(read.targetLinkType).links.size(), 34'109U);
        QCOMPARE(read.testLinks.size(), 8'522U);
        QCOMPARE(read.testNonLinks.size(), 8'522U);
        QCOMPARE(read.testNodes.size(), 86U);
        QCOMPARE(read.labels.classes.at(7), "cancer");
    }
};

EDGEWISE_TEST(TypedFileTest)
#include "typed_file_test.moc"
