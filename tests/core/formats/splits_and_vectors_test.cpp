#include "formats/split_folder.hpp"
#include "formats/vector_file.hpp"
#include "reading.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <bit>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// In the order in which readers number them.
const std::vector<std::string> awkwardNames{"7",        "007", "\"q\"", "#a",     "%b",         "---",
                                            "a  b 0,5", "a,b", "sep=;", "source", "two\nlines", "\u00E9\t|"};

const Split first{.train = {.edges = {{9, 10}, {3, 4}, {0, 1}, {2, 5}}, .nonEdges = {{8, 9}, {0, 2}}},
                  .test = {.edges = {{6, 7}}, .nonEdges = {{4, 11}}}};
const Split second{.train = {.edges = {{6, 7}, {3, 4}, {0, 1}, {2, 5}}, .nonEdges = {{5, 6}}},
                   .test = {.edges = {{9, 10}}, .nonEdges = {{1, 2}}}};

NamedVectors vectorsFrom(std::string_view content) {
    const Folder folder;
    return readVectors(folder.write("vectors.emb", content));
}

} // namespace

class SplitsAndVectorsTest : public QObject {
    Q_OBJECT

private slots:
    void splitsComeBackInOrderWithAnyNames() {
        const Folder folder;
        writeSplit(folder.path("new/splits"), 0, first, awkwardNames);
        writeSplit(folder.path("new/splits"), 1, first, awkwardNames);
        writeSplit(folder.path("new/splits"), 1, second, awkwardNames);
        const SplitFolder found = readSplitFolder(folder.path("new/splits"));
        QCOMPARE(found.imported.network.names, awkwardNames);
        QVERIFY(found.splits == (std::vector{first, second}));
        QVERIFY(found.imported.network.graph == Graph(12, {{0, 1}, {2, 5}, {3, 4}, {6, 7}, {9, 10}}));
        QCOMPARE(found.imported.report.components, 7);
    }

    void splitFilesAreBarePairsInEitherDirection() {
        const Folder folder;
        writeSplit(folder.path(), 0, {{{{1, 2}, {0, 1}}, {{0, 2}}}, {{{2, 3}}, {{0, 3}}}}, {"0", "1", "2", "10"});
        QCOMPARE(readFile(folder.path("trE_0.csv")), "1,2\n0,1\n");
        folder.write("teE_0.csv", "\uFEFF10;2\r\n\r\n");
        QVERIFY(readSplitFolder(folder.path()).splits[0].test.edges == (std::vector<Pair>{{2, 3}}));
    }

    void anIncompleteOrLeakingFolderIsRefused() {
        const Folder folder;
        const auto message = [&] { return refusal([&] { readSplitFolder(folder.path("s")); }); };
        VERIFY_CONTAINS(message(), "cannot read this folder");
        writeSplit(folder.path("s"), 0, first, awkwardNames);
        writeSplit(folder.path("s"), 2, first, awkwardNames);
        VERIFY_CONTAINS(message(), "trE_1.csv is missing");
        writeSplit(folder.path("s"), 1, first, awkwardNames);
        std::filesystem::remove(folder.path("s/teE_1.csv"));
        VERIFY_CONTAINS(message(), "teE_1.csv is missing");
        folder.write("s/teE_1.csv", "007,7\n");
        VERIFY_CONTAINS(message(), folder.path("s").string() + ", repeat 1: ");
        folder.write("s/teE_1.csv", "a,b\nc\n");
        VERIFY_CONTAINS(message(), "teE_1.csv, line 2: expected two node names");
    }

    void vectorsAreReadInEveryUsualDress() {
        const NamedVectors expected{
            .names = {"b 2", "#a", "Zo\u00EB"}, .dimension = 2, .values = {0.5, -1, 2, 3, 0, 0.25}};
        const std::string plain = "b 2 0.5 -1\n#a 2 3\nZoe\u0308 1e-60 +.25\n";
        for (const std::string& file : std::vector<std::string>{
                 plain, "3 2\n" + plain, packed(".gz", {{"v", "3 2\n" + plain}}), "# made today\n" + plain,
                 "node,x,y\r\nb 2,0.5,-1\r\n#a,2,3\r\nZo\u00EB,0,0.25\r\n",
                 ",0,1\n\"b 2\",0.5,-1\n#a,2,3\nZo\u00EB,0,0.25\n",
                 "3 2\nb 2\t0.5\t-1\n#a\t2\t3\n\nZo\u00EB\t0\t0.25\t\n", "b 2\t0.5 -1\n#a\t2 3\nZo\u00EB\t0 0.25\n",
                 "b 2;0,5;-1\n#a;2;3\nZo\u00EB;0;0,25\n"}) {
            QVERIFY2(refusal([&] { vectorsFrom(file); }) == "(accepted)" && vectorsFrom(file) == expected,
                     file.c_str());
        }
        QCOMPARE(vectorsFrom("1.0e+00 0.5 0.5\n0.0e+00 0.5 0.5\n").names, (std::vector<std::string>{"1", "0"}));
    }

    void theNamesAreFoundBesideAnIndexAndClasses() {
        const NamedVectors expected{.names = {"7", "3"}, .dimension = 2, .values = {0.5, -1.5, 2, 0.25}};
        for (const char* file :
             {",node,0,1\n0,7,0.5,-1.5\n1,3,2,0.25\n", "\"\",\"node\",\"V1\",\"V2\"\n1,7,0.5,-1.5\n2,3,2,0.25\n",
              "\"id\" \"V1\" \"V2\"\n\"1\" 7 0.5 -1.5\n\"2\" 3 2 0.25\n", "index,x,y,name\n4,0.5,-1.5,7\n9,2,0.25,3\n",
              "0,1,node\n0.5,-1.5,7\n2,0.25,3\n", "node,0,1,label\n7,0.5,-1.5,1\n3,2,0.25,0\n",
              "id,name,x,y\n7,Ann,0.5,-1.5\n3,Bob,2,0.25\n"}) {
            QVERIFY2(refusal([&] { vectorsFrom(file); }) == "(accepted)" && vectorsFrom(file) == expected, file);
        }
        QCOMPARE(vectorsFrom("x,y,node\n0.5,1.5,a\n2.5,0.25,b\n").names, (std::vector<std::string>{"a", "b"}));

        std::string rows;
        for (int i = 0; i < 10; ++i) {
            rows += std::to_string(i) + ',' + std::to_string(9 - i) + ",0.5,0.25\n";
        }
        QCOMPARE(vectorsFrom(",login,x,y\n" + rows).names.front(), "9");
        VERIFY_CONTAINS(refusal([&] { vectorsFrom(rows); }), "columns 1 and 2 could both name the nodes");
    }

    void aCountLineIsToldFromAVectorOfOneNumber() {
        QCOMPARE(vectorsFrom("2 1\n5 3\n6 4\n").names.size(), 2);
        QCOMPARE(vectorsFrom("4 1\n5 3\n6 4\n").names.size(), 3);
    }

    void faultyVectorsAreRefusedWithTheirLine() {
        const std::vector<std::vector<std::string>> cases{
            {"a 1 2\nb nan 2\n", "vectors.emb, line 2: expected a finite number"},
            {"a nan nan\nb 1 2\n", "line 1: expected a finite number"},
            {"a 1 2\nb 1e39 2\n", "line 2: expected a finite number"},
            {"a 1 2\nb 1 2\nc 1\n", "line 3: expected a name and 2 numbers"},
            {"2 2\na 1 2\nb 0.5 1 2\n", "line 3: expected a name and 2 numbers"},
            {"1 1 2\n2 3 1 2\n3 1 2\n", "line 2: expected a name and 2 numbers"},
            {"a 1 2\nb 1 2\na 3 4\n", "line 3: 'a' already has a vector on line 1"},
            {"3 2\na 1 2\nb 1 2\n", "line 1: this line promises 3 vectors, but the file holds 2"},
            {"0.1 0.2 0.3\n0.4 0.5 0.6\n", "the rows have no names"},
            {"", "no vectors"},
        };
        for (const auto& refused : cases) {
            VERIFY_CONTAINS(refusal([&] { vectorsFrom(refused[0]); }), refused[1]);
        }
    }

    void writtenVectorsComeBackExactly() {
        const Folder folder;
        Random random(Key{}.with("vectors"));
        for (std::size_t trial = 0; trial < 100; ++trial) {
            NamedVectors vectors{.names = awkwardNames, .dimension = 1 + trial % 20};
            random.shuffle(vectors.names);
            vectors.names.resize(1 + random.below(awkwardNames.size()));
            while (vectors.values.size() < vectors.names.size() * vectors.dimension) {
                if (const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
                    std::isfinite(value)) {
                    vectors.values.push_back(value);
                }
            }
            writeVectors(folder.path("v.txt"), vectors);
            QVERIFY2(readVectors(folder.path("v.txt")) == vectors, readFile(folder.path("v.txt")).c_str());
        }
    }

    void publishedSplitsAndVectorsAreRead() {
        SKIP_WITHOUT_REFERENCE_DATA();
        const Network network = readSplitFolder(referenceFile("reference/golden/gr-qc")).imported.network;
        QCOMPARE(network.graph.nodeCount(), 4158);
        QCOMPARE(network.graph.edgeCount(), 13422);
        QCOMPARE(readVectors(referenceFile("reference/golden/gr-qc/embedding_d16.txt")).names, network.names);
        QCOMPARE(readVectors(referenceFile("data/formats/karate.emb")).values.size(), 34 * 128);
    }
};

EDGEWISE_TEST(SplitsAndVectorsTest)
#include "splits_and_vectors_test.moc"
