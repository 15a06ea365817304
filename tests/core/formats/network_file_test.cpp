#include "reading.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <matio.h>
#include <zlib.h>

#include <array>
#include <future>

using namespace edgewise;
using namespace edgewise::test;
using namespace std::string_literals;

namespace {

const QString lettered = "a-b a-c b-c c-d";
const QString fromZero = "0-1 0-2 1-2 2-3";
const QString fromOne = "1-2 1-3 2-3 3-4";

const std::string gml = "graph [\n node [ id 5 label \"b\" ]\n node [ id 3 label \"Zo&#235; &amp; Al\" ]\n"
                        " node [ id 9 label \"alone\" ]\n edge [ source 5 target 3 ]\n]\n";
const std::string market = "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 4\n2 1\n3 1\n3 2\n4 3\n";

struct MatlabVariable {
    const char* name = nullptr;
    bool sparse = false;
    std::size_t columns = 4;
    /// If given, the matrix is this field of a struct.
    const char* field = nullptr;
};

/// Each variable is the first columns of the triangle with a tail.
std::string matlabFile(const std::vector<MatlabVariable>& variables,
                       matio_compression compression = MAT_COMPRESSION_NONE, mat_ft version = MAT_FT_MAT5) {
    std::vector<std::uint8_t> dense{0, 1, 1, 0, 1, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0};
    std::vector<mat_uint32_t> rows{1, 2, 0, 2, 0, 1, 3, 2};
    std::vector<mat_uint32_t> starts{0, 2, 4, 7, 8};
    std::vector<double> values(8, 1);
    mat_sparse_t sparse{8, rows.data(), 8, starts.data(), 5, 8, values.data()};
    const Folder folder;
    mat_t* file = Mat_CreateVer(folder.path("m.mat").c_str(), nullptr, version);
    for (const MatlabVariable& wanted : variables) {
        std::vector<std::size_t> size{4, wanted.columns};
        matvar_t* variable =
            wanted.sparse ? Mat_VarCreate(wanted.name, MAT_C_SPARSE, MAT_T_DOUBLE, 2, size.data(), &sparse, 0)
                          : Mat_VarCreate(wanted.name, MAT_C_UINT8, MAT_T_UINT8, 2, size.data(), dense.data(), 0);
        if (wanted.field != nullptr) {
            std::array<std::size_t, 2> one{1, 1};
            std::array fields{"id", wanted.field};
            matvar_t* holder = Mat_VarCreateStruct(wanted.name, 2, one.data(), fields.data(), fields.size());
            Mat_VarSetStructFieldByIndex(
                holder, 0, 0, Mat_VarCreate("id", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, one.data(), values.data(), 0));
            Mat_VarSetStructFieldByIndex(holder, 1, 0, variable);
            variable = holder;
        }
        Mat_VarWrite(file, variable, compression);
        Mat_VarFree(variable);
    }
    Mat_Close(file);
    return readFile(folder.path("m.mat"));
}

/// The last variable of the file is compressed, with 512 MB of zeros after its values.
std::string withSwollenVariable(const std::string& file, const MatlabVariable& variable) {
    z_stream stream{};
    deflateInit(&stream, Z_BEST_COMPRESSION);
    const auto block = [&](std::string bytes) {
        std::string deflated(1 << 16, '\0');
        stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
        stream.next_out = reinterpret_cast<Bytef*>(deflated.data());
        stream.avail_out = static_cast<uInt>(deflated.size());
        deflate(&stream, Z_FULL_FLUSH); // so that the block can be repeated
        return deflated.substr(0, deflated.size() - stream.avail_out);
    };
    std::string element = block(matlabFile({variable}).substr(128));
    const std::string zeros = block(std::string(8'000'000, '\0'));
    deflateEnd(&stream);
    for (int i = 0; i < 64; ++i) {
        element += zeros;
    }
    const std::array<std::uint32_t, 2> tag{15, static_cast<std::uint32_t>(element.size())};
    return file + std::string(reinterpret_cast<const char*>(tag.data()), sizeof tag) + element;
}

std::string said(std::string_view content, std::string_view fileName = "net.txt", const Settings& options = {}) {
    return outcome(content, fileName, options).toStdString();
}

} // namespace

class NetworkFileTest : public QObject {
    Q_OBJECT

private slots:
    void adjacencyListsAreKnownByNameOrShape() {
        QCOMPARE(outcome("a b c\nc b d\n", "net.ADJLIST"), lettered);
        QCOMPARE(outcome("a b c\nc b d\n", "net.txt", {{"file-format", "adjacency-list"}}), lettered);
        QCOMPARE(outcome("1 2 3\n2 1 3\n3 1 2 4\n4 3\n"), fromOne);
        QCOMPARE(outcome("a b c\nb c\nc d\nd\n"), lettered);
        QCOMPARE(outcome("node,neighbours,,\na,b,c,\nb,a,c,\nc,a,b,d\nd,c,,\n"), lettered);
        QCOMPARE(outcome("1: 2 3\n2: 3\n3: 4\n"), fromOne);
        QCOMPARE(outcome("a pp b c\nz\nc pd b d\n", "net.sif"), lettered);
        QCOMPARE(outcome("a 1\tinteracts with\tb\n", "net.sif"), "a 1-b");
        QCOMPARE(imported("z\na b\n", "net.adjlist").report.nodes, 3);
    }

    void rowsThatCouldBeNeighboursOrWeightsAreAskedAbout() {
        const std::string ring = "1 2 4\n2 3 1\n3 4 2\n4 1 3\n";
        VERIFY_CONTAINS(said(ring), "set the import option file-format to adjacency-list or edge-list");
        QCOMPARE(outcome(ring, "net.txt", {{"file-format", "edge-list"}}), "1-2 1-4 2-3 3-4");
        QCOMPARE(outcome("1 2 1\n2 3 1\n3 4 1\n4 1 1\n"), "1-2 1-4 2-3 3-4");
        VERIFY_CONTAINS(said("New York Boston\nBoston Los Angeles\nNew York Los Angeles\nBoston Rome\n"), "quotes");
    }

    void adjacencyMatricesAreReadWithOrWithoutNames() {
        QCOMPARE(outcome("0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n"), fromZero);
        QCOMPARE(outcome("0;0,5;2;0\n0,5;0;3;0\n2;3;0;7\n0;0;7;0\n"), fromZero);
        QCOMPARE(outcome(",1,2,3,4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n"), fromOne);
        QCOMPARE(outcome("1,2,3,4\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n"), fromOne);
        QCOMPARE(outcome("Who knows whom\nname,a,b,c,d\nd,0,0,1,0\nb,1,0,1,0\nc,1,1,0,1\na,0,1,1,0\n"), lettered);
        QCOMPARE(outcome("a b c d\na 0 1 1 0\nb 1 0 1 0\nc 1 1 0 1\nd 0 0 1 0\n"), lettered);
        QCOMPARE(outcome("a,b,c,d\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n"), lettered);
        QCOMPARE(outcome("a,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\nd,0,0,1,0\n"), lettered);
        QCOMPARE(outcome(",a,b,c,d\na,,2,5,\nb,,,3,\nc,,,,1\nd,,,,\n"), lettered);
        QCOMPARE(outcome("0,1,1\n1,0,0\n1,0,0\n"), "0-1 0-2");
    }

    void aMatrixThatIsNotSquareOrWholeIsRefused() {
        const std::string table = ",x,y,z\na,1,0,1\nb,1,1,0\n";
        VERIFY_CONTAINS(said(table), "set the import option bipartite to true");
        QCOMPARE(outcome(table, "net.csv", {{"bipartite", "yes"}}),
                 "left:a-right:x left:a-right:z left:b-right:x left:b-right:y");
        VERIFY_CONTAINS(said("0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0"), "line 4: expected 4 values");
        VERIFY_CONTAINS(said(",a,b,c\na,0,1,1\nb,1,0,one\nc,1,1,0\n"), "line 3: 'one'");
        VERIFY_CONTAINS(said("a,b,c,\n0,1,1,a\n1,0,0,b\n1,0,0,c\n"), "names in column 4");
    }

    void matrixMarketIsReadInBothLayouts() {
        QCOMPARE(outcome(market), fromOne);
        QCOMPARE(outcome(market.substr(1)), fromOne);
        QCOMPARE(outcome("4 4 4\n2 1\n3 1\n3 2\n4 3\n", "net.MTX"), fromOne);
        QCOMPARE(outcome("%%MatrixMarket matrix coordinate real general\n% note\n3 3 3\n1 2 -1.5\n2 3 2\n1 3 0\n"),
                 "1-2 2-3");
        QCOMPARE(outcome("%%MatrixMarket matrix array real general\n3 3\n0\n0\n1\n0\n0\n1\n0\n0\n0\n"), "1-3 2-3");
        QCOMPARE(outcome("%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n1\n0\n"), "1-2 2-3");
        QCOMPARE(outcome("%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\n1\n1\n"), "1-3 2-3");
        const ImportReport report =
            imported("%%MatrixMarket matrix coordinate pattern general\n90000000 90000000 1\n1 2\n").report;
        QCOMPARE(report.nodes, 90000000);
        QCOMPARE(report.components, 89999999);
    }

    void malformedMatrixMarketIsRefusedWithItsLine() {
        VERIFY_CONTAINS(said(market.substr(0, market.size() - 4)), "line 5: the file ends after 3 of its 4 entries");
        VERIFY_CONTAINS(said(market + "4 1\n"), "line 7: there are more entries");
        VERIFY_CONTAINS(said("3 3 1\n1 4\n", "net.mtx"), "line 2: expected a column number from 1 to 3");
        VERIFY_CONTAINS(said("4000000000 4000000000 1\n1 2\n", "net.mtx"),
                        "line 1: the matrix declares 4,000,000,000 nodes");
    }

    void matlabMatricesAreReadSparseOrDense() {
        QCOMPARE(outcome(matlabFile({{"other"}, {"network", true}}), "net.mat"), fromZero);
        QCOMPARE(outcome(matlabFile({{"group", false, 2}, {"A"}}, MAT_COMPRESSION_ZLIB), "net.MAT"), fromZero);
        QCOMPARE(outcome(matlabFile({{"A", true}}, MAT_COMPRESSION_NONE, MAT_FT_MAT73), "net.mat"), fromZero);
        const std::string two = matlabFile({{"A"}, {"B", true}});
        VERIFY_CONTAINS(said(two, "net.mat"), "set the import option variable to one of A (4 by 4), B (4 by 4)");
        QCOMPARE(outcome(two, "net.mat", {{"variable", "B"}}), fromZero);
        VERIFY_CONTAINS(said(matlabFile({{"A", false, 2}}), "net.mat"), "bipartite");
    }

    void aMatlabMatrixMayBeAFieldOfAStruct() {
        for (const mat_ft version : {MAT_FT_MAT5, MAT_FT_MAT73}) {
            for (const matio_compression compression : {MAT_COMPRESSION_NONE, MAT_COMPRESSION_ZLIB}) {
                for (const bool sparse : {false, true}) {
                    QCOMPARE(outcome(matlabFile({{"data", sparse, 4, "W"}}, compression, version), "n.mat"), fromZero);
                }
            }
        }
        const auto chosen = [](const std::vector<MatlabVariable>& variables, const Settings& options = {}) {
            return imported(matlabFile(variables), "net.mat", options).report.format;
        };
        VERIFY_CONTAINS(chosen({{"other"}, {"Problem", true, 4, "A"}}), "'Problem.A'");
        VERIFY_CONTAINS(chosen({{"data", true, 4, "W"}, {"B"}}), "'B'");
        VERIFY_CONTAINS(chosen({{"B"}, {"data", true, 4, "W"}}, {{"variable", "data.W"}}), "'data.W'");
        VERIFY_CONTAINS(said(matlabFile({{"x", true, 4, "W"}, {"y", true, 4, "W"}}), "net.mat"),
                        "one of x.W (4 by 4), y.W (4 by 4)");
    }

    void onlyTheMatlabVariablesThatAreReadMustUnpackWithinTheLimit() {
        VERIFY_CONTAINS(said(withSwollenVariable(matlabFile({{"other"}}), {"network", true}), "net.mat"),
                        "network unpacks to more than the limit of 500,000,000 bytes");
        VERIFY_CONTAINS(said(withSwollenVariable(matlabFile({{"other"}}), {"Problem", true, 4, "A"}), "net.mat"),
                        "Problem unpacks to more than the limit");
        const std::string network = matlabFile({{"network", true}});
        QCOMPARE(outcome(withSwollenVariable(network, {"other", true}), "net.mat"), fromZero);
        VERIFY_CONTAINS(joined(imported(withSwollenVariable(network, {"group", true}), "net.mat").report.notes, " "),
                        "group was set aside");
    }

    void aFileCutShortAnywhereIsRefusedOrStillWhole() {
        const std::map<std::string, std::string> files{
            {"dense.mat", matlabFile({{"A"}})},
            {"sparse.mat", matlabFile({{"A", true}})},
            {"group.mat", matlabFile({{"network"}, {"group", true}})},
            {"four.mat", matlabFile({{"network"}}, MAT_COMPRESSION_NONE, MAT_FT_MAT4)},
            {"zlib.mat", matlabFile({{"A", true}}, MAT_COMPRESSION_ZLIB)},
            {"struct.mat", matlabFile({{"Problem", true, 4, "A"}}, MAT_COMPRESSION_ZLIB)},
            {"net.gml", gml},
            {"net.mtx", market},
            {"net.gz", packed(".gz", {{"net", "a b\nb c\nc d\n"}})},
            {"net.zip", packed(".zip", {{"net", "a b\nb c\nc d\n"}})}};
        for (const auto& [name, bytes] : files) {
            const std::string whole = said(bytes, name);
            for (std::size_t size = 0; size < bytes.size(); ++size) {
                const std::string found = said(bytes.substr(0, size), name);
                QVERIFY2(found == whole || found.find(name) != std::string::npos,
                         joined({name, std::to_string(size), found}, " ").c_str());
            }
        }
    }

    void gmlNamesNodesByLabelWhenAllDiffer() {
        QCOMPARE(outcome(gml, "net.gml"), "Zo\u00EB & Al-b");
        QCOMPARE(imported(gml, "net.txt").report.nodes, 3);
        QCOMPARE(
            outcome(
                "graph [ directed 1 node [ id 5 label \"x\" ] node [ id 3 label \"x\" ] edge [ source 5 target 3 ] ]"),
            "3-5");
        VERIFY_CONTAINS(said("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]\n", "net.gml"), "line 3");
        VERIFY_CONTAINS(said("graph [ ]", "net.gml"), "no edges");
    }

    void theGroupMatrixLabelsNodes() {
        for (const mat_ft version : {MAT_FT_MAT5, MAT_FT_MAT73}) {
            const std::string file =
                matlabFile({{"group", false, 2}, {"network", true}}, MAT_COMPRESSION_NONE, version);
            const NodeLabels labels = imported(file, "net.mat").network.labels;
            QCOMPARE(labels.classes, (std::vector<std::string>{"0", "1"}));
            QCOMPARE(labels.ofNode, (std::vector<std::vector<int>>{{1}, {0}, {0, 1}, {}}));
        }
        QVERIFY(imported(matlabFile({{"group"}}), "net.mat").network.labels == NodeLabels());
        const ImportedNetwork narrow = imported(matlabFile({{"A"}, {"group", false, 1}}), "net.mat");
        QVERIFY(narrow.network.labels == NodeLabels());
        VERIFY_CONTAINS(joined(narrow.report.notes, " "), "group was set aside");
    }

    void aSharedGmlAttributeLabelsTheNodesOfTheMainComponent() {
        const ImportedNetwork read = imported(
            "graph [ node [ id 9 group 1 value 10 ] node [ id 1 group 2 value 10 ] node [ id 5 group 3 value 2 ]\n"
            "node [ id 7 group 4 ] edge [ source 9 target 5 ] edge [ source 5 target 7 ] ]",
            "net.gml");
        QCOMPARE(read.network.names, (std::vector<std::string>{"5", "7", "9"}));
        QCOMPARE(read.network.labels.classes, (std::vector<std::string>{"2", "10"}));
        QCOMPARE(read.network.labels.ofNode, (std::vector<std::vector<int>>{{0}, {}, {1}}));
        VERIFY_CONTAINS(read.report.format, "classes from value");
    }

    void everyFormatMayBeCompressed() {
        const std::map<std::string, std::string> files{{"net.csv", "a,b\nb,c\n"},
                                                       {"net.adjlist", "a b c\n"},
                                                       {"net.gml", gml},
                                                       {"net.mtx", market},
                                                       {"net.mat", matlabFile({{"A", true}})}};
        for (const auto& [name, bytes] : files) {
            for (const std::string ending : {".gz", ".bz2", ".xz", ".zip", ".tar.gz"}) {
                const std::string upper = QString::fromStdString(name + ending).toUpper().toStdString();
                QCOMPARE(outcome(packed(ending, {{name, bytes}}), upper), outcome(bytes, name));
            }
        }
    }

    void anArchiveMustLeaveNoDoubtAboutItsNetwork() {
        QCOMPARE(outcome(packed(".zip", {{"README.txt", "x y"}, {"__MACOSX/._e.csv", "?"}, {"e.csv", "a,b"}})), "a-b");
        QCOMPARE(outcome(packed(".tar.bz2", {{"k/meta.k", "x y"}, {"k/out.k", "1 2"}})), "1-2");
        VERIFY_CONTAINS(said(packed(".zip", {{"a.csv", "a,b"}, {"b.csv", "c,d"}})), "holds 2 files");
    }

    void otherFormatsAreNeverTakenForEdgeLists() {
        for (const std::string& content :
             {"<?xml version=\"1.0\"?>\n<graph a=\"b\">\n"s, "*Edges\n1 2\n"s, "\xD0\xCF\x11\xE0 1 2"s,
              "{\"nodes\": [1, 2]}"s, "[[1, 2], [2, 3]]"s, "1 2\n2 {}\n3 {}\n"s, "digraph G {\na -> b\n}"s,
              "\x93NUMPY\x01\0 1 2"s, packed(".zip", {{"[Content_Types].xml", "a b"}})}) {
            VERIFY_CONTAINS(said(content), "cannot read this format");
        }
        const Folder folder;
        VERIFY_CONTAINS(refusal([&] { readNetwork(folder.path()); }), "cannot read this format (a folder)");
        VERIFY_CONTAINS(refusal([&] { readNetwork(folder.path("absent.csv")); }), "absent.csv");
    }

    void readingReportsProgressAndCanBeStopped() {
        const Folder folder;
        const auto path = folder.write("net.txt", "a b\n");
        std::vector<double> shares;
        readNetwork(path, {}, RunContext({}, {.onProgress = [&](double share) { shares.push_back(share); }}));
        QVERIFY(std::is_sorted(shares.begin(), shares.end()));
        QCOMPARE(shares.back(), 1.0);
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readNetwork(path, {}, RunContext({}, {.stop = stop.get_token()})));
    }

    void threadsMayReadAtOnce() {
        const std::string matlab = matlabFile({{"A", true}});
        const auto readBoth = [&] {
            bool right = true;
            for (int turn = 0; turn < 30; ++turn) {
                right = right && outcome(matlab) == fromZero && outcome(gml).endsWith("Al-b") &&
                        outcome("graph [", "x.gml").contains("not valid");
            }
            return right;
        };
        auto other = std::async(std::launch::async, readBoth);
        QVERIFY(readBoth());
        QVERIFY(other.get());
    }

    void aNetworkInMemoryLosesItsSmallerComponents() {
        const auto [network, report] = importNetwork(numberedNetwork(Graph(5, {{0, 1}, {2, 3}, {3, 4}})), "made up");
        QCOMPARE(edgeText(network), "2-3 3-4");
        QCOMPARE(report.pairs, 3);
        QCOMPARE(report.components, 2);
    }

    void aNetworkIsNamedAfterItsFile() {
        QCOMPARE(networkName("data/ca-GrQc.TXT.GZ"), "ca-GrQc");
        QCOMPARE(networkName("roads.v2.csv"), "roads.v2");
        QCOMPARE(networkName("out.moreno_crime"), "moreno_crime");
        QCOMPARE(networkName("out.csv"), "out");
        QCOMPARE(networkName("splits/"), "splits");
    }

    void realFilesGiveTheirKnownCounts() {
        SKIP_WITHOUT_REFERENCE_DATA();
        std::size_t checked = 0;
        for (const std::string folder : {"data/", "cases/"}) {
            const std::vector<std::string> lines = pieces(readFile(referenceFile(folder + "counts.csv")), "\n");
            for (const std::string& line : std::span(lines).subspan(1)) {
                const std::vector<std::string> cells = pieces(line, ",");
                const auto path = referenceFile(folder + cells[0]);
                const QString name = QString::fromStdString(cells[0]);
                if (std::filesystem::is_directory(path)) {
                    VERIFY_CONTAINS(refusal([&] { readNetwork(path); }), "cannot read this format");
                    continue;
                }
                const ImportReport report =
                    readNetwork(path, {{"bipartite", name.contains("relation-files") ? "yes" : "no"}}).report;
                const std::vector<std::string> found{cells[0], std::to_string(report.nodes),
                                                     std::to_string(report.edges), std::to_string(report.mainNodes),
                                                     std::to_string(report.mainEdges)};
                QCOMPARE(joined(found, ",").c_str(), joined({cells.begin(), cells.begin() + 5}, ",").c_str());
                ++checked;
            }
        }
        QVERIFY(checked > 30);
    }
};

EDGEWISE_TEST(NetworkFileTest)
#include "network_file_test.moc"
