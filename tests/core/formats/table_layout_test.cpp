// Tables whose headings or first columns mislead about where the nodes and the times are.
#include "formats/exports.hpp"
#include "reading.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

using namespace edgewise;
using namespace edgewise::test;

namespace {

constexpr int nodeCount = 30;

/// A ring in which each node is also linked to the second and third after it, in a scattered order of rows. In `line`,
/// U and V stand for the ends, I for the row's number from 1, G for one with gaps, and F for a number from 1 to 3.
std::string table(std::string text, std::string_view line, int copies = 1) {
    for (int row = 0; row < 3 * nodeCount * copies; ++row) {
        const int edge = (7 * row + 40) % (3 * nodeCount);
        const int u = edge / 3;
        const std::map<char, int> values{{'U', u},
                                         {'V', (u + 1 + edge % 3) % nodeCount},
                                         {'I', row + 1},
                                         {'G', 2 * row + 1},
                                         {'F', 1 + row / (nodeCount * copies)}};
        for (const char c : line) {
            text += values.contains(c) ? std::to_string(values.at(c)) : std::string(1, c);
        }
        text += '\n';
    }
    return text;
}

/// The same network with a row for each node, in which U stands for it and A, B and C for the three after it.
std::string lists(std::string text, std::string_view line) {
    for (int u = 0; u < nodeCount; ++u) {
        for (const char c : line) {
            const std::size_t step = std::string_view("UABC").find(c);
            text += step < 4 ? std::to_string((u + step) % nodeCount) : std::string(1, c);
        }
        text += '\n';
    }
    return text;
}

std::string said(std::string_view content, const Settings& options = {}) {
    return outcome(content, "net.txt", options).toStdString();
}

std::string numbered() {
    return said(table("", "U V"));
}

std::string named() {
    return said(table("", "nU nV"));
}

/// Of a path with an edge for each value.
std::string timesOf(const std::vector<std::string>& values, const Settings& options = {}) {
    std::string file = "from;to;date\n";
    for (std::size_t i = 0; i < values.size(); ++i) {
        file += fmt::format("{};{};{}\n", i, i + 1, values[i]);
    }
    const auto [network, report] = imported(file, "net.csv", options);
    std::vector<std::string> days;
    days.reserve(network.times.size());
    for (const double time : network.times) {
        days.push_back(shortest(time / 86400));
    }
    return joined(days.empty() ? report.notes : days, " ");
}

} // namespace

class TableLayoutTest : public QObject {
    Q_OBJECT

    static void verifyWithoutDoubt(const std::string& expected, const std::vector<std::string>& files) {
        for (const std::string& file : files) {
            QVERIFY2(said(file) == expected, (file.substr(0, 100) + "\ngave " + said(file).substr(0, 200)).c_str());
            QVERIFY2(!isDoubt(notesOn(file)), (file.substr(0, 100) + notesOn(file)).c_str());
        }
    }

private slots:
    void theLettersOfFormulasHeadLongerNames() {
        QCOMPARE(imported("u,v\nAnn,Bob\nBob,Cy\n", "net.csv").report.edges, 2U);
        QCOMPARE(imported("I J\nAnn Bob\nBob Cy\n", "net.txt").report.edges, 2U);
        QCOMPARE(imported("u,v\na,b\nb,c\n", "net.csv").report.edges, 3U);
    }

    void idsAreNotPairedWithNames() {
        QCOMPARE(
            outcome("source,target,score,source_name,target_name\n1,7,0.9,8,x\n2,8,0.8,y,z\n1,8,0.7,8,z\n", "net.csv"),
            "1-7 1-8 2-8");
    }

    void thePlainTableHasEveryEdge() { QCOMPARE(imported(table("", "U V")).report.mainEdges, 3 * nodeCount); }

    void aSourceWordGoesWithItsOwnTargetWord() {
        verifyWithoutDoubt(
            named(), {table("Subject,From,To\n", "hello I,nU,nV"), table("Subject,Sender,To\n", "hello I,nU,nV"),
                      table("start,end,source,target\n", "I,G,nU,nV"), table("who,whom,from,to\n", "nU,nV,199F,200F")});
        verifyWithoutDoubt(numbered(),
                           {table("i,j,start,end\n", "U,V,I,G"), table("start,end,lanes,width\n", "U,V,F,F")});
        VERIFY_CONTAINS(imported(table("lanes,width,start,end\n", "U,V,I,G")).report.format, "columns 3 and 4");
    }

    void aSourceThatNamesDatabasesIsNoNode() {
        const std::string file = table("TF,Target,Source\n", "nU,nV,dbF");
        QCOMPARE(said(file), named());
        VERIFY_CONTAINS(notesOn(file), "Columns 1 and 2 hold the same names");
        VERIFY_CONTAINS(imported(table("source,target,via\n", "dbF,nU,nV")).report.format, "columns 1 and 2");
    }

    void anIndexHeadingMayStandAboveNodes() {
        verifyWithoutDoubt(numbered(), {table("id,parent_id,depth\n", "U,V,F"), table("row,col,data\n", "U,V,F"),
                                        table("row,column,value\n", "U,V,F"), table("id,p,q\n", "F,U,V"),
                                        table("id,user_id,friend_id\n", "I,U,V")});
        verifyWithoutDoubt(named(), {table("id,friend_id,since\n", "nU,nV,200F"), table("row,col\n", "nU,nV"),
                                     table("id,name,knows\n", "nU,nameU,nV")});
        VERIFY_CONTAINS(imported(table("id,clerk,manager\n", "I,10F,V")).report.format, "columns 2 and 3");
        QCOMPARE(said("id,name,manager_id\n2,b,1\n3,c,1\n4,d,2\n"), "1-2 1-3 2-4");
    }

    void rowNumbersWithGapsOrUnfamiliarHeadingsAreNoNodes() {
        verifyWithoutDoubt(numbered(),
                           {table("\"from\"\t\"to\"\n", "\"G\"\tU\tV"), table("from\tto\tweight\n", "G\tU\tV\tF"),
                            table(",0,1\n", "G,U,V"), table("deal,payer,payee,amount\n", "I,U,V,F"),
                            table("#Record ID\tGene Interactor A\tGene Interactor B\tLab\n", "G\tU\tV\tx")});
        QCOMPARE(said(table("match,season,white,black\n", "I,200F,nU,nV")), named());
    }

    void aShortHeaderAboveATreeIsQuestioned() {
        VERIFY_CONTAINS(notesOn(table("from,to\n", "G,U,0.5")), "The header is one heading short");
        verifyWithoutDoubt(numbered(), {table("from,to\n", "U,V,F")});
    }

    void aLayerBeforeTheNodesIsAskedAbout() {
        for (const int copies : {1, 40}) { // with 40, the first thousand rows are all of one layer
            VERIFY_CONTAINS(said(table("", "F U V 1", copies)), "column 1 only a few values; set the import options");
        }
        verifyWithoutDoubt(numbered(), {table("layerID,nodeID,nodeID\n", "F,U,V"), table("", "U V F")});
    }

    void aFirstRowThatMayBeAHeaderIsNoted() {
        VERIFY_CONTAINS(notesOn("0,1\n5,7\n7,0\n1,5\n"), "pandas heads columns like that");
        QCOMPARE(notesOn("0,1\n0,7\n1,5\n5,7\n"), "");
        VERIFY_CONTAINS(notesOn("from,to\nto,be\nbe,from\n"), "set the import option header to yes");
        QCOMPARE(said("source,target\nsource,a\na,target\n"), "a-source a-target");
    }

    void neighboursMayStandInListsOrNumberedColumns() {
        verifyWithoutDoubt(numbered(), {lists("", "U\tA,B,C"), lists("", "U: A, B, C"), lists("", "U,\"[A, B, C]\""),
                                        lists("id,friend1,friend2,friend3\n", "U,A,B,C")});
        verifyWithoutDoubt(named(),
                           {lists("name,friends\n", "nU,\"nA, nB, nC\""), lists("name,friends\n", "nU,nA;nB;nC"),
                            lists("name,friends\n", "nU,\"['nA', 'nB', 'nC']\""),
                            lists("Friend 1,Friend 2,Friend 3,Name\n", "nA,nB,nC,nU"),
                            lists("Friend 3,Friend 2,Friend 1,Name\n", "nC,nB,nA,nU"),
                            lists("Name,Friend 3,Friend 2,Friend 1\n", "nU,nC,nB,nA"),
                            lists("Name,Class,Pal 1,Pal 2,Pal 3,Pal 4\n", "nU,5b,nA,nB,nC,n/a")});
        VERIFY_CONTAINS(said(lists("id,friend1,friend2\n", "U,A,B")), "file-format to edge-list or adjacency-list");
        VERIFY_CONTAINS(notesOn(lists("Name,Friend 1,Friend 2,Friend 3\n", "mU,nA,nB,nC")),
                        "though 'Friend 3' follows");
        VERIFY_CONTAINS(notesOn(lists("from,to,note\n", "nU,nA;nB,x")), "seem to list several nodes");
    }

    void namesWithCommasAndNumberedColumnsAreNoLists() {
        QCOMPARE(imported(table("", "nU, x\tnV, x")).report.mainNodes, nodeCount);
        verifyWithoutDoubt(numbered(), {table("X,V1,V2,V3\n", "I,U,V,F"), table("id,friend1,friend2\n", "I,U,V"),
                                        table("from,to,friend1,friend2,friend3\n", "U,V,V,U,F")});
    }

    void otherLayoutsAreRefused() {
        VERIFY_CONTAINS(said("0 0 1 1 2 2 3 3 4 4 5 5\n1 2 2 3 3 4 4 5 5 0 0 1\n"), "transpose the table");
        VERIFY_CONTAINS(outcome("1 a\n2 b\n#\n1 2\n", "net.tgf").toStdString(), "cannot read this format (TGF)");
        VERIFY_CONTAINS(said("*node data\nID\n1\n2\n*tie data\nfrom to\n1 2\n"), "VNA");
        VERIFY_CONTAINS(said(table("", "U,V;;")), "every line ends in a semicolon");
    }

    void aRowShiftedByASeparatorIsRefused() {
        for (const auto& [header, line, shifted] : {std::tuple{"from,to,weight\n", "nU,nV,1", "Lee, Ann,n1,1\n"},
                                                    {"from to weight\n", "nU nV 1", "New York n1 1\n"},
                                                    {"from,to,kind\n", "nU,nV,kF", "Lee, Ann,n1,k1\n"},
                                                    {"weight,from,to\n", "1,nU,nV", "1,Lee, Ann,n1\n"}}) {
            VERIFY_CONTAINS(said(table(header, line) + shifted), "line 92: found 4 fields where 3 are expected");
        }
        VERIFY_CONTAINS(said(table("from,to,weight\n", "Lee, U,Lee, V,1")), "line 2: found 5 fields");
        QCOMPARE(said(table("from,to,note,weight\n", "nU,nV,x,1") + "n0,n1,one, two,1\n"), named());
        QCOMPARE(said(table("weight,from,to\n", "1,nU,nV") + "1,n0,n1,checked\n"), named());
        QCOMPARE(said(table("from,to,weight\n", "nU,nV,1") + "n0,n1,0,5\n"), named());
    }

    void strayQuotesSwallowNoRows() {
        QCOMPARE(said("from\tto\ttext\na\tb\t\"Well\nb\tc\t5 inch\"\nc\td\tx\n"), "a-b b-c c-d");
        QCOMPARE(said("from,to,text\na,b,\"Well\nb,c,x\nc,d,5 inch\"\nd,e,x\n"), "a-b b-c c-d d-e");
        QCOMPARE(said("from,to,text\na,b,\"Dear b,\nso, well, yes\nand, then, no\"\nb,c,x\n"), "a-b b-c");
        VERIFY_CONTAINS(notesOn("from,to,text\na,c,x\na,b,\"Well\nb,c,5 inch\"\n"),
                        "Lines 3 to 4 were read as one row");
    }

    void idsThatLostDigitsAreNeverPassedOver() {
        VERIFY_CONTAINS(said("1.00031E+11,1.00032E+11\n1.00031E+11,1.00031E+11\n"), "has lost its last digits");
        VERIFY_CONTAINS(notesOn("1,00031E+11;1,00032E+11\n1,00031E+11;1,00033E+11\n"), "has lost its last digits");
        QCOMPARE(said("1.5e+11,7\n7,7\n1.00000000001e+11,7\n"), "7-100000000001 7-150000000000");
    }

    void wholeNumbersAreRespelledBesideMissingValuesAndDecimalCommas() {
        verifyWithoutDoubt(numbered(), {table("from;to\n", "U;V,0"), table("from,to\n", "U,V.0")});
        QCOMPARE(said("from,to\n1,2.0\n2,3.0\n3,nan\n"), "1-2 2-3 3-nan");
    }

    void aRemarkThatBecamePartOfANameIsNoted() {
        VERIFY_CONTAINS(notesOn("a,b # checked\nb,a\n"), "'b # checked' was read as a node beside 'b'");
        QCOMPARE(notesOn("Room,Room # 5\nHall,Room\n"), "");
    }

    void minusOneAmongOnesMarksNoEdge() {
        const std::string file = "from,to,label\na,b,1\nb,c,1\na,c,-1\n";
        VERIFY_CONTAINS(notesOn(file), "1 row marked -1 in column 'label' was read as an edge; to leave");
        QCOMPARE(said(file, {{"edge-column", "label"}}), "a-b b-c");
        QVERIFY(!isDoubt(notesOn("from,to,sign\na,b,1\nb,c,1\na,c,-1\n")));
    }

    void anIncidenceMatrixOfAnyHeightIsNoEdgeList() {
        for (const auto& [corner, start] : {std::pair{"", "u"}, {"user", ""}}) {
            for (const std::size_t users : {20, 1500}) {
                std::string file = fmt::format("{},film1,film2,film3,film4\n", corner);
                for (std::size_t user = 0; user < users; ++user) { // each rates one film
                    std::vector<std::string> cells(4, "0");
                    cells[user % 4] = std::to_string(1 + user % 5);
                    file += fmt::format("{}{},{}\n", start, user, joined(cells, ","));
                }
                VERIFY_CONTAINS(said(file), "set the import option bipartite to true");
                const ImportReport report = imported(file, "net.csv", {{"bipartite", "true"}}).report;
                QCOMPARE(report.edges, users);
                QCOMPARE(report.nodes, users + 4);
            }
        }
    }

    void matricesMayHaveTotalsCrossesOrPrefixedHeadings() {
        QCOMPARE(said(",a,b,c,All\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nAll,1,2,1,4\n"), "a-b b-c");
        QCOMPARE(said(",a,b,c,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4\n"), "a-b b-c");
        QCOMPARE(said(",a,b,c,All\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,1\nAll,0,0,1,0\n"), "All-c a-b b-c");
        QCOMPARE(said(",a,b,c\na,,x,\nb,x,,x\nc,,x,\n", {{"file-format", "adjacency-matrix"}}), "a-b b-c");
        QCOMPARE(said(",X4,X5,X6\n4,0,1,0\n5,1,0,1\n6,0,1,0\n"), "4-5 5-6");
    }

    void onlyWholeWordsChooseAnArchivesMember() {
        for (const char* other :
             {"acknowledgements.txt", "knowledge.csv", "x_edge_attributes.txt", "num-edge-list.csv"}) {
            VERIFY_CONTAINS(said(packed(".zip", {{"net.csv", "a,b"}, {other, "x,y"}})), "holds 2 files");
            QCOMPARE(said(packed(".zip", {{"myEdges.csv", "a,b"}, {other, "x,y"}})), "a-b");
        }
    }

    void datesGoBeforeOtherColumnsHeadedLikeTimes() {
        for (const char* first : {"time\na,b,300", "year\na,b,1970", "Time\na,b,12:00"}) {
            const std::vector<std::string> lines = pieces(first, "\n");
            QCOMPARE(said(fmt::format("from,to,{},date\n{},1970-01-02\n", lines[0], lines[1])), "a-b@86400");
        }
        const std::string file = "from,to,time,born\na,b,300,1970-01-02\n";
        QCOMPARE(said(file), "a-b@300");
        VERIFY_CONTAINS(notesOn(file), "column 'time' was taken");
    }

    // GNU date puts 2019-10-03 on day 18,172 and 2003-10-19 on day 12,344.
    void aShortYearMayComeFirst() {
        for (const std::vector<std::string>& dates :
             {std::vector<std::string>{"19-10-03", "19-10-28"}, {"19.10.03", "19.10.28"}}) {
            VERIFY_CONTAINS(timesOf(dates), "set the import option date-order to year-first or day-first");
            QCOMPARE(timesOf(dates, {{"date-order", "year-first"}}), "18172 18197");
        }
        QCOMPARE(timesOf({"19-10-03", "19-10-28"}, {{"date-order", "day-first"}}).substr(0, 5), "12344");
        QCOMPARE(timesOf({"03/10/19", "28/10/19"}), "18172 18197");
        QCOMPARE(timesOf({"70/01/02", "19/10/03"}), "1 18172");
    }

    void furtherSpellingsOfDatesAreRead() {
        QCOMPARE(timesOf({"Thu Oct 03 12:00:00 +0000 2019", "Thu, 03 Oct 2019 05:00:00 -0700", "2019年10月03日"}),
                 "18172.5 18172.5 18172");
        QCOMPARE(timesOf({"10.03.2019", "10.28.2019"}), "18172 18197");
        QCOMPARE(timesOf({"03.10.2019", "04.10.2019"}), "18172 18173");
        QCOMPARE(timesOf({"10.2019", "02.1970"}), "18170 31");
    }

    void graphMlIsNotWrittenWithCharactersThatXmlLacks() {
        const Folder folder;
        const Network network = imported("a\x01z,b\n").network;
        VERIFY_CONTAINS(refusal([&] { writeNetwork(folder.path("net.graphml"), network); }), "export as .csv");
    }
};

EDGEWISE_TEST(TableLayoutTest)
#include "table_layout_test.moc"
