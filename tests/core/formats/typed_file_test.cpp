#include "harness/harness.hpp"

#include "formats/typed_file.hpp"
#include "formats/vector_file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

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

ImportedTypedNetwork readFolder(Settings files, const Settings& options = {}) {
    files.insert(sound.begin(), sound.end());
    const Folder folder;
    for (const auto& [name, content] : files) {
        folder.write(name, content);
    }
    return readTypedNetwork(folder.path(), options);
}

TypedNetwork folderWith(const Settings& files, const Settings& options = {}) {
    return readFolder(files, options).typed;
}

ImportedTypedNetwork readTables(const std::string& links, const std::string& nodes, Settings options = {}) {
    const Folder folder;
    folder.write("nodes.csv", nodes);
    options.insert({{"typed", "true"}, {"node-table", nodes.empty() ? "" : "nodes.csv"}});
    return readTypedNetwork(folder.write("links.csv", links), options);
}

std::string notesOf(const ImportedTypedNetwork& read) {
    return joined(read.merged.report.notes, "\n");
}

TypedNetwork tableOf(const std::string& links, const std::string& nodes = {}) {
    return readTables(links, nodes).typed;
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

    void aFileOfLabelsReplacesThoseOfATypedNetwork() {
        const Folder folder;
        const std::string file = folder.write("mine.csv", "id,age,field\n1,5,1\n2,6,0\n").string();
        const Settings options{{"labels", file}, {"label-column", "field"}};
        const TypedNetwork read = folderWith({}, options);
        QVERIFY((read.labels == NodeLabels{{"0", "1"}, {{}, {1}, {0}, {}}}));
        QVERIFY(read.testNodes.empty());

        const TypedNetwork table =
            readTables("source,target\n1,3\n", "id,type,label,field\n1,p,x,1\n2,p,y,0\n3,q,,\n", options).typed;
        QVERIFY((table.labels == NodeLabels{{"0", "1"}, {{1}, {0}, {}}}));
        QCOMPARE(attributeCount(table.graph), 0U);
    }

    void theColumnOfClassesCanBeNamedAndIsNoAttribute() {
        const std::string links = "source,target\n0,1\n";
        std::string nodes = "Id,Label,type,Field\n";
        for (int u = 0; u < 10; ++u) {
            nodes += std::to_string(u) + ",P" + std::to_string(u) + ",p," + std::to_string(u % 2) + '\n';
        }
        const TypedNetwork read = readTables(links, nodes, {{"label-column", "field"}}).typed;
        QCOMPARE(read.labels.classes, (std::vector<std::string>{"0", "1"}));
        QCOMPARE(attributeCount(read.graph), 0U);
        QCOMPARE(read.titles.at(3), "P3");
        QVERIFY(tableOf(links, nodes).labels.classes.empty());
        VERIFY_CONTAINS(refusal([&] { readTables(links, nodes, {{"label-column", "town"}}); }), "has no column 'town'");
        QCOMPARE(tableOf(links, "id,type,class\n0,p,\"Data, storage\"\n1,p,Maths\n").labels.classes,
                 (std::vector<std::string>{"Data, storage", "Maths"}));
    }

    void theNodesOfATypeFillTheSameColumns() {
        VERIFY_CONTAINS(refusal([] { tableOf("source,target\na,b\n", "id,type,x,y\na,p,1,\nb,p,,2\n"); }),
                        "line 3: the node 'b' has no attribute under 'x', but the node of the same type on line 2");
    }

    void attributesOnALargeScaleAreNamedAndKept() {
        const auto read = readTables("source,target\na,b\n", "id,type,x,year\na,p,-2,2001\nb,p,3,2019\n");
        VERIFY_CONTAINS(notesOf(read), "the values of 'year' are far above 1");
        QCOMPARE(read.typed.graph.nodeTypes.at(0).attributes, (std::vector<float>{-2, 2001, 3, 2019}));
        QCOMPARE(notesOf(readFolder({})), "");
    }

    void aTablesLinksMayRunEitherWay() {
        const std::string nodes = "id,type\np,paper\nq,paper\na,author\n";
        for (const char* links :
             {"source,target,weight\np,a,2\na,q,3\na,p,2\n",
              "source,target,weight,type\np,a,2,paper-author\na,q,3,paper-author\na,p,2,paper-author\n"}) {
            const auto read = readTables(links, nodes);
            QVERIFY(
                (read.typed.graph.linkTypes == std::vector<LinkType>{{"paper-author", 0, 1, {{0, 2, 2}, {1, 2, 3}}}}));
            VERIFY_CONTAINS(notesOf(read), "2 links that ran the other way were turned round");
            QCOMPARE(read.merged.report.pairs, 3U);
        }
    }

    void aNumberMeansTheTypeThatTheFilesNumberSo() {
        const Settings files{{"node.dat", "0\ta\t1\n1\tb\t3\n2\tc\t3\n"},
                             {"link.dat", "0\t1\t1\t1\n1\t2\t2\t1\n"},
                             {"label.dat", "0\ta\t1\t0\n1\tb\t3\t0\n2\tc\t3\t1\n"},
                             {"label.dat.test", ""},
                             {"link.dat.test", ""},
                             {"info.dat", "node.dat\n3\tcell line\n"}};
        const TypedNetwork read =
            folderWith(files, {{"target-link", "1"}, {"label-type", "1"}, {"meta-paths", "1-3-1, 3-3"}});
        QCOMPARE(read.graph.linkTypes.at(read.targetLinkType).name, "link1");
        QCOMPARE(read.graph.nodeTypes.at(read.targetType).name, "type1");
        const std::string paths = "type1-cell-line-type1, cell-line-cell-line";
        QCOMPARE(metaPathText(read.graph, read.metaPaths), paths);
        QVERIFY(folderWith(files, {{"meta-paths", paths}}).metaPaths == read.metaPaths);
        VERIFY_CONTAINS(refusal([&] { folderWith(files, {{"target-link", "0"}}); }),
                        "has no link type 0; its files number them '1', '2'");
    }

    void testLinksOfAnotherTypeAreCounted() {
        VERIFY_CONTAINS(notesOf(readFolder({{"link.dat.test", "1\t3\t0\t1.0\n1\t1\t1\t1.0\n"}})),
                        "the target link type is 'by': 1 pair of the type 'cites'");
    }

    void anOptionWithoutEffectIsNamed() {
        QCOMPARE(notesOf(readFolder({}, {{"bipartite", "true"}, {"label-column", "x"}, {"time-column", "none"}})),
                 "The import options bipartite, label-column had no effect on this typed folder.");
        VERIFY_CONTAINS(notesOf(readTables("source,target\na,b\n", "id,type\na,p\nb,p\n", {{"time-column", "3"}})),
                        "option time-column had no effect");
        const Folder folder;
        const auto file = folder.write("plain.csv", "a,b\nb,c\n");
        VERIFY_CONTAINS(readNetwork(file, {{"target-link", "1"}, {"sheet", "2"}}).report.notes.at(0),
                        "options sheet, target-link had no effect");
        QVERIFY(readNetwork(file, {{"separator", "comma"}, {"header", "no"}}).report.notes.empty());
    }

    void oneFileOfAFolderPointsToTheFolder() {
        const Folder folder;
        const auto links = folder.write("link.dat", sound.at("link.dat"));
        QCOMPARE(joined(readNetwork(links).report.notes, "").find("typed folder"), std::string::npos);
        folder.write("node.dat", sound.at("node.dat"));
        const std::vector<std::string> notes = readNetwork(links).report.notes;
        VERIFY_CONTAINS(notes.at(0), "link.dat is part of a typed folder");
        QVERIFY(isDoubt(notes[0]) && std::ranges::count_if(notes, isDoubt) == 1);
        VERIFY_CONTAINS(refusal([&] { readNetwork(folder.write("node.dat", "0\t0\t0\n1\t1\t0\n")); }),
                        "open that folder");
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
        QVERIFY(readVectors(folder.write("x.emb", "size=2, rate=0.025\n3\t0.5 -1\n1\t2 1e-7\n")) == vectors);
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
