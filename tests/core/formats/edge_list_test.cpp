#include "reading.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

#include <numeric>
#include <set>

using namespace edgewise;
using namespace edgewise::test;
using namespace std::string_literals;

namespace {

/// A triangle with a tail, as most files here spell it.
const QString lettered = "a-b a-c b-c c-d";
const QString numbered = "1-2 1-3 2-3 3-4";

std::size_t skippedLines(const ImportReport& report) {
    return std::accumulate(report.skipped.begin(), report.skipped.end(), std::size_t{0},
                           [](std::size_t sum, const SkippedLines& lines) { return sum + lines.count; });
}

/// The time that a path of two edges gets from this value, or the notes if it gets none.
std::string timeOf(const std::string& value, const Settings& options = {}) {
    const auto [network, report] = imported("from;to;time\na;b;" + value + "\nb;c;" + value + "\n", "net.csv", options);
    return network.times.empty() ? joined(report.notes, " ") : shortest(network.times[0]);
}

struct Dialect {
    std::string separator;
    std::string lineEnd;
    bool header = false;
    bool quoteAll = false;
};

std::string cell(const std::string& name, const Dialect& dialect) {
    if (!dialect.quoteAll && name.find_first_of(" ,;|\"#") == std::string::npos) {
        return name;
    }
    return '"' + QString::fromStdString(name).replace("\"", "\"\"").toStdString() + '"';
}

/// The edges in any order and direction, some of them again at a later time, among comments and empty lines.
std::string written(const Network& network, const Dialect& dialect, Random& random) {
    std::vector<std::size_t> order{0, 1, 2, 3};
    if (dialect.header) {
        random.shuffle(order);
    }
    const auto line = [&](const std::vector<std::string>& cells) {
        return joined({cells[order[0]], cells[order[1]], cells[order[2]], cells[order[3]]}, dialect.separator) +
               dialect.lineEnd;
    };
    std::vector<std::string> lines{"# a remark" + dialect.lineEnd, dialect.lineEnd};
    const std::vector<Pair> edges = network.graph.edges();
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (int copy = random.below(3); copy >= 0; --copy) {
            std::vector<Node> ends{edges[i].u, edges[i].v};
            random.shuffle(ends);
            lines.push_back(line({cell(network.names[ends[0]], dialect), cell(network.names[ends[1]], dialect),
                                  shortest(network.times[i] + copy), shortest(random.below(9) + 0.5)}));
        }
    }
    random.shuffle(lines);
    return (random.below(2) == 0 ? "\uFEFF" : "") +
           (dialect.header ? line({"Source", "Target", "Time", "Weight"}) : "") + joined(lines, "");
}

/// Twelve lines, in which U and V stand for neighbours on a ring, N for a number that is no node, and B for 0 or 1.
std::string ringTable(std::string text, std::string_view line) {
    for (int i = 0; i < 12; ++i) {
        const std::map<char, int> values{{'U', i}, {'V', (i + 1) % 12}, {'N', 100 + i}, {'B', i % 2}};
        for (const char c : line) {
            text += values.contains(c) ? std::to_string(values.at(c)) : std::string(1, c);
        }
        text += '\n';
    }
    return text;
}

Network randomNetwork(Random& random) {
    const std::vector<std::string> starts{"", "n", "Zo\u00EB ", "a,b;", "#", "say \"", "a-rather-long-name|"};
    const std::string& start = starts[random.below(starts.size())];
    const Node size = 4 + random.below(Node{40});
    Network network;
    std::set<Pair> edges;
    for (Node u = 0; u < size; ++u) {
        network.names.push_back(start + std::to_string(100 + u));
        for (int link = 0; link < 2 && u > 0; ++link) {
            edges.insert({random.below(u), u});
        }
    }
    network.graph = Graph(size, {edges.begin(), edges.end()});
    while (network.times.size() < edges.size()) {
        network.times.push_back(1.6e9 + random.below(100000));
    }
    return network;
}

} // namespace

class EdgeListTest : public QObject {
    Q_OBJECT

    static void verifyAll(const QString& expected, const std::vector<std::string>& files) {
        for (const std::string& file : files) {
            const QString found = outcome(file);
            QTest::qVerify(found == expected, "the same edges", (file + "\ngave " + found.toStdString()).c_str(),
                           __FILE__, __LINE__);
        }
    }

private slots:
    void separatorsAndLineEndsDoNotMatter() {
        verifyAll(lettered,
                  {
                      "a b\nb c\nc a\nc d",
                      "a,b\r\nb,c\r\nc,a\r\nc,d\r\n",
                      "a;b\rb;c\rc;a\rc;d\r",
                      "a|b\nb|c\nc|a\nc|d\n",
                      "\uFEFFa\tb\t\nb\tc\t\n\t\t\nc\ta\t\nc\td\t\n",
                      "a\t\tb\nb\tc\nc\t\t\ta\nc\td\n",
                      " a , b \nb,\u00A0c\n\n   \n\"c\", \"a\"\nc,d,,\n",
                      "sep=:\na:b\nb:c\nc:a\nc:d\n",
                      ",a,b\n,b,c\n,c,a\n,c,d\n",
                      "a -> b\nb -> c\nc -> a\nc -> d\n",
                      "% made by hand, on paper\na b # old friends\n  # more\nb c\nc a\nc d #x\n",
                      "a b {'w': 1, 'k': 2}\nb c {'w': 1, 'k': 2}\nc a {'w': 1, 'k': 2}\nc d {'w': 1, 'k': 2}\n",
                      "a b 0,5\nb c 1,5\nc a 2,5\nc d 0,1\n",
                      "a;b;0,5\nb;c;1,5\nc;a;2,5\nc;d;0,1\n",
                  });
        verifyAll(numbered, {
                                "1 2\n2\t3\n3 \t 1\n3\t4\n",
                                "1 2\t0.5\n2 3\t0.5\n3 1\t0.5\n3 4\t0.5\n",
                                "1E+00,2\n2,3\n3,1\n3,4E+00\n",
                                "1,2.0\n2,3.0\n3,1.0\n3,4.0\n",
                                "1.0e+00 2.0e+00\n2.0e+00 3.0e+00\n3.0e+00 1.0e+00\n3.0e+00 4.0e+00\n",
                            });
    }

    void headersTitlesAndTotalsAreNeverEdges() {
        verifyAll(lettered, {
                                "FROM,TO\na,b\nb,c\nc,a\nc,d\n",
                                "Gene A\tGene B\na\tb\nb\tc\nc\ta\nc\td\n",
                                "person,friend\na,b\nb,c\nc,a\nc,d\n",
                                "Who knows whom\nMade by:,Kim\n\nsource,target\n------\na,b\nb,c\nc,a\nc,d\n",
                                "Flights from here to there\nfrom to\na b\nb c\nc a\nc d\n",
                                "Survey, 2020\na;b;0,5\nb;c;1,5\nc;a;2,5\nc;d;0,1\n",
                                "Who knows whom\na,b\nb,c\nc,a\nc,d\n",
                                "Who knows whom\n\na b\nb c\nc a\nc d\n",
                                "eater,eaten,grams\na,b,1\nb,c,2\nc,a,3\nc,d,4\nTotal,,10\n",
                                "source,target\na,b\nb,c\n\uFEFFsource,target\nc,a\nc,d\n",
                                "source,target,weight\n,,kg\na,b,1\nb,c,2\nc,a,3\nc,d,4\n",
                            });
        verifyAll(numbered, {
                                "u v\n1 2\n2 3\n3 1\n3 4\n",
                                "My own network\nu v\n1 2\n2 3\n3 1\n3 4\n",
                                "4\n1 2\n2 3\n3 1\n3 4\n",
                                "source,target\n(id),(id)\n1,2\n2,3\n3,1\n3,4\nTotal,10\n",
                                "# ties from parents to children\n1 2 7 8 0.5\n2 3 7 8 0.5\n3 1 7 8 0.5\n3 4 7 8 0.5\n",
                            });
    }

    void edgesThatResembleHeadersOrTotalsAreKept() {
        QCOMPARE(outcome("node1,node2\nnode2,node3\n"), "node1-node2 node2-node3");
        QCOMPARE(outcome("from,to\nto,be\nbe,from\n"), "be-from be-to from-to");
        QCOMPARE(outcome("a,b\nb,from\nb,to\nfrom,to\n"), "a-b b-from b-to from-to");
        QCOMPARE(outcome("Shell,BP\nTotal,Shell\n"), "BP-Shell Shell-Total");
        QCOMPARE(outcome("a,b,oops\nb,c,1\nc,d,2\n"), "a-b b-c c-d");
        QCOMPARE(outcome("hub,1\n1,2\n2,hub\n"), "1-2 1-hub 2-hub");
    }

    void nodeColumnsAreFoundInAnyPosition() {
        verifyAll(lettered, {
                                "weight,id,Target,Source\n1,0,b,a\n1,1,c,b\n1,2,a,c\n1,3,d,c\n",
                                "#weight\tnode1\tnode2\n1\ta\tb\n1\tb\tc\n1\tc\ta\n1\tc\td\n",
                                "source,gene1,gene2\nlab,a,b\nlab,b,c\nweb,c,a\nweb,c,d\n",
                                "user,friend,source\na,b,web\nb,c,web\nc,a,app\nc,d,web\n",
                                "0,a,b\n1,b,c\n2,c,a\n3,c,d\n",
                            });
        verifyAll(numbered, {
                                ",0,1\n0,1,2\n1,2,3\n2,3,1\n3,3,4\n",
                                "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n\"3\",3,1\n\"4\",3,4\n",
                                "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 1\n\"4\" 3 4\n",
                                "id,p,q\n7,1,2\n8,2,3\n9,3,1\n6,3,4\n",
                                "0.5 1 2\n0.1 2 3\n0.7 3 1\n0.2 3 4\n",
                            });
    }

    void theTwoColumnsWithOnePoolOfNamesAreTheNodes() {
        const auto file = ringTable;
        const QString ring = outcome(file("", "U V"));
        verifyAll(ring, {file("friendship_id,user_id,friend_id\n", "N,U,V"), file("user_id,city,friend_id\n", "U,cN,V"),
                         file("user_id,user_name,friend_id,friend_name\n", "U,nU,V,nV"),
                         file("day,caller,callee\n", "1,U,V"), file("", "U V N"), file("", "U V U")});
        VERIFY_CONTAINS(outcome(file("", "N U V"), "net.txt", {{"file-format", "edge-list"}}).toStdString(),
                        "to 1 and 2, or to 2 and 3");
    }

    void pairedHeadingsAreTheEnds() {
        const QString ring = outcome(ringTable("", "sU sV"));
        for (const auto& [header, line] :
             {std::pair{"Airline,Airline ID,Source airport,Destination airport\n", "lN,N,sU,sV"},
              {"carrier,origin airport,destination airport\n", "lN,sU,sV"},
              {"trip,start_time,end_time,start_station,end_station\n", "N,10:15,10:30,sU,sV"},
              {"trip,startLat,endLat,endStation,startStation\n", "N,U,V,sV,sU"},
              {"game,referee,team_a,team_b\n", "N,rN,sU,sV"},
              {"deal,desk,bank1,bank2\n", "N,dB,sU,sV"},
              {"user,friend,city1,city2\n", "sU,sV,cV,cU"},
              {"who,whom,origin city,destination city,n\n", "sU,sV,cV,cU,N"}}) {
            QCOMPARE(outcome(ringTable(header, line)), ring);
            QVERIFY2(!isDoubt(notesOn(ringTable(header, line))), header);
        }
        QCOMPARE(outcome("a,1970-01-02,b\nb,1970-01-03,c\n"), "a-b@86400 b-c@172800");
        VERIFY_CONTAINS(notesOn(ringTable("carrier,flight,here,there\n", "lN,N,sU,tV")),
                        "holds only 1 of the 12 edges");
        QVERIFY(!isDoubt(notesOn(ringTable("", "N 2N 7"))));
    }

    void rowNamesOfRAreNoNodes() {
        verifyAll(numbered,
                  {"\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 1\n\"4\" 3 4\n",
                   "\"p\" \"q\"\n\"2\" 1 2\n\"5\" 2 3\n\"6\" 3 1\n\"9\" 3 4\n", "V1 V2\n1 1 2\n2 2 3\n3 3 1\n4 3 4\n"});
    }

    void twoKindsOfNodeAreNoticed() {
        const auto table = [](std::string text, const std::string& left, const std::string& right) {
            for (int i = 0; i < 18; ++i) {
                text.append(left).append(std::to_string(i / 3)).append(",");
                text.append(right).append(std::to_string(i % 3)).append("\n");
            }
            return text;
        };
        VERIFY_CONTAINS(notesOn(table("student,course\n", "s", "c")), "No name occurs in both columns");
        VERIFY_CONTAINS(notesOn(table("Student,Course\n", "", "")), "Equal ids under 'Student' and 'Course'");
        VERIFY_CONTAINS(notesOn(table("bee,flower\n", "", "")), "set the import option bipartite to true");
        for (const std::string& clean :
             {table("source,target\n", "left:", "right:"), table("user_id,friend_id\n", "", ""),
              table("V1,V2\n", "", ""), ringTable("winner,loser\n", "U,V")}) {
            QVERIFY2(!isDoubt(notesOn(clean)), clean.c_str());
        }
        VERIFY_CONTAINS(notesOn("source,target,source_type,target_type\na,b,s,t\n"), "option typed to true");
    }

    void rowsMarkedZeroAreCountedOrLeftOut() {
        for (const char* header : {"source,target,label\n", "source,target,weight\n", ""}) {
            const std::string notes = notesOn(ringTable(header, "V,U,B"));
            VERIFY_CONTAINS(notes, "6 rows marked 0");
            VERIFY_CONTAINS(notes, "set the import option edge-column to 3");
            QVERIFY(!isDoubt(notesOn(ringTable(header, "V,U,B"), {{"edge-column", "none"}})));
        }
        const std::string rated = notesOn(ringTable("source,target,rating\n", "U,V,U"));
        QVERIFY(rated.find("1 row marked 0") != std::string::npos && !isDoubt(rated));
        const std::string file = "from,to,ok\na,b,1\na,c,0.0\nb,c,0.5\nc,d,FALSE\n";
        QCOMPARE(outcome(file, "net.csv", {{"edge-column", "ok"}}), "a-b b-c");
        QCOMPARE(skippedLines(imported(file, "net.csv", {{"edge-column", "3"}}).report), 3U);
    }

    void optionsChooseColumnsByNameOrNumber() {
        const std::string file = "p,q,r,s\nx,a,3,b\nx,b,1,c\n";
        QCOMPARE(outcome(file, "net.csv", {{"source-column", "Q"}, {"target-column", "4"}, {"time-column", "r"}}),
                 "a-b@3 b-c@1");
        VERIFY_CONTAINS(outcome(file, "net.csv", {{"source-column", "z"}}).toStdString(), "has no column 'z'");
        QCOMPARE(outcome("x,y\na,b\n", "net.csv", {{"header", "yes"}}), "a-b");
        QCOMPARE(outcome("from,to\n", "net.csv", {{"header", "no"}}), "from-to");
        QCOMPARE(outcome("a,x b\nb c,y\n", "net.csv", {{"separator", "space"}}), "a,x-b b-c,y");
    }

    void badValuesInUnusedColumnsStopNothing() {
        verifyAll(lettered, {
                                "from,to,weight\na,b,\nb,c,#DIV/0!\nc,a,lots\nc,d,1\n",
                                "from,to,note\na,b,\"never closed\nb,c,5\" disk\nc,a,one, two\nc,d\n",
                                "from,to,note\na,b,\"two\nlines\"\nb,c,x\nc,a,y\nc,d,z\n",
                                "from,to,date\na,b,2020-01-01\nb,c,soon\nc,a,\nc,d,2020-01-02\n",
                            });
    }

    void namesKeepTheirTextAndAreOrderedNumbersFirst() {
        const std::vector<std::string> expected{
            "-3", "7",        "007",        "10", "99999999999999999998", "99999999999999999999", "\"Al\" B",
            "#a", "Z, \"y\"", "Zo\u00EB Q", "hub"};
        const std::string file =
            "hub\t10\nhub\t007\nhub\t7\nhub\t-3\nhub\t99999999999999999999\n99999999999999999998\thub\n"
            "\"#a\"\thub\nhub\t\"Z, \"\"y\"\"\"\n\"Al\" B\thub\nhub\tZoe\u0308 Q\nZo\u00EB\u00A0Q\thub\n";
        QCOMPARE(imported(file).network.names, expected);
    }

    void doubtsAndWhatWasSetAsideAreNoted() {
        QCOMPARE(notesOn("a b\nb a\nb c\nc b\n"), "");
        VERIFY_CONTAINS(notesOn("\u00C9va b\nb \u00E9va\n"), "kept apart: '\u00C9va' and '\u00E9va'");
        VERIFY_CONTAINS(notesOn("a b 0.5\nb c 2\n"), "Weights were set aside");
        VERIFY_CONTAINS(notesOn("a b\nb a\nb c\n"), "Directions were set aside");
        VERIFY_CONTAINS(notesOn("Source,Target,Type\na,b,Directed\n"), "Directions were set aside");
        VERIFY_CONTAINS(notesOn("a,b\n#N/A,b\n"), "'#N/A' was read as a node");
        VERIFY_CONTAINS(notesOn("1,2\n2,3\n3,4\n4,5O\n"), "'5O' was read as a node");
        VERIFY_CONTAINS(notesOn("eater,eaten\na,b\nb,c\n"), "set the import option header to yes");
        VERIFY_CONTAINS(notesOn("a,b\n#1 fan,b\nb,c\n"), "Line 2 was taken for a comment");
        VERIFY_CONTAINS(notesOn("user,item\n1,1\n1,2\n2,1\n"), "set the import option bipartite to true");
    }

    void ambiguousAndMalformedFilesAreRefusedWithLineAndRemedy() {
        const std::vector<std::vector<std::string>> cases{
            {"a,b\nb,c\nc\n", "net.txt, line 3: expected two node names"},
            {"a\nb\nc\n", "line 1: expected two node names"},
            {"a,b\r\n,c\r\nc,d\r\n", "line 2: expected a node name in column 1"},
            {"a,b\nb,c\nc,\"d", "line 3: the quote"},
            {"a,b\nLee, Ann,b\nb,c\nb,d\n", "line 2: found 3 fields"},
            {"source,weight\na,1\nb,2\n", "source-column and target-column"},
            {"a likes b\nb hates c\na likes c\n", "set the import option target-column to 3"},
            {"e 1 2\ne 2 3\ne 1 3\n", "set the import option source-column to 2"},
            {"(1, 2)\n(2, 3)\n", "line 1: a separator stands between brackets"},
            {"a,#b\n#b,c\n", "line 2: this could be a comment or an edge"},
            {"5 10\n1 2\n1 3\n1 4\n1 5\n2 3\n2 4\n2 5\n3 4\n3 5\n4 5\n", "set the import option header to no or yes"},
            {"a,b\nb,Zo\xEB\n", "line 2: the text is not UTF-8; set the import option encoding"},
            {"", "no edges"},
            {"source,target\n", "no edges"},
            {"# nothing\n\n", "no edges"},
            {"1 1\n2 2\n", "no edges, only self-loops"},
        };
        for (const auto& refused : cases) {
            VERIFY_CONTAINS(outcome(refused[0]).toStdString(), refused[1]);
        }
        QCOMPARE(outcome("a,#b\n#b,c\n", "net.csv", {{"comments", "no"}}), "#b-a #b-c");
    }

    void otherEncodingsAreReadWhenDeclared() {
        QCOMPARE(outcome("a,Zo\xEB\n", "net.csv", {{"encoding", "windows-1252"}}), "Zo\u00EB-a");
        QCOMPARE(outcome("\xFF\xFEx\0,\0\xEB\0\n\0"s), "x-\u00EB");
        QCOMPARE(outcome("\xFE\xFF\0x\0,\0\xEB"s), "x-\u00EB");
        VERIFY_CONTAINS(outcome("a,b\n", "net.csv", {{"encoding", "klingon"}}).toStdString(), "'klingon' is unknown");
        VERIFY_CONTAINS(outcome("a,\xEB\n", "net.csv", {{"encoding", "ascii"}}).toStdString(), "not ascii");
    }

    void bipartiteColumnsAreSeparateIdSpaces() {
        const QString path = "left:1-right:1 left:1-right:2 left:2-right:1";
        QCOMPARE(outcome("% bip unweighted\n1 1\n1 2\n2 1\n"), path);
        QCOMPARE(outcome("1 1\n1 2\n2 1\n", "net.txt", {{"bipartite", "true"}}), path);
    }

    void anEdgeTakesItsFirstTime() {
        QCOMPARE(outcome("1 2 1000000009\n2 1 1000000001\n2 3 1000000005\n1 2 1000000003\n"),
                 "1-2@1000000001 2-3@1000000005");
    }

    void timesAreToldFromWeights() {
        QCOMPARE(outcome("1 2 2004\n1 3 1999\n"), "1-2 1-3");
        QCOMPARE(outcome("1 2 2004\n1 3 1999\n", "net.txt", {{"time-column", "3"}}), "1-2@2004 1-3@1999");
        QCOMPARE(outcome("1 2 1000000001\n", "net.txt", {{"time-column", "none"}}), "1-2");
        QCOMPARE(outcome("from,to,amount\n1,2,1000000001\n"), "1-2");
        QCOMPARE(outcome("% asym positive\n1 2 1\t20\n1 3 4\t10\n"), "1-2@20 1-3@10");
        QCOMPARE(outcome("a b 1970-01-02 00:01 -1\na c 1970-01-01 1:00 PM\n"), "a-b@86460 a-c@46800");
        QCOMPARE(outcome("1970-01-02,1,2\n1970-01-03,1,3\n"), "1-2@86400 1-3@172800");
    }

    void datesBecomeUnixSeconds() {
        // GNU date gives 1615766400 for 2021-03-15 and 1615818615 for 14:30:15 on that day.
        for (const char* day : {"2021-03-15", "2021/3/15", "15.03.2021", "15/03/21", "3/15/2021", "15-Mar-2021",
                                "March 15, 2021", "1,615,766,400"}) {
            QCOMPARE(timeOf(day), "1615766400");
        }
        for (const char* moment : {"2021-03-15T14:30:15Z", "2021-03-15 20:00:15+05:30", "2021-03-15T09:30:15.000-0500",
                                   "3/15/2021 2:30:15 PM", "2021-03-15 14:30:15 UTC"}) {
            QCOMPARE(timeOf(moment), "1615818615");
        }
        VERIFY_CONTAINS(timeOf("2021-02-30"), "line 2, '2021-02-30' is not a time");
    }

    void dateOrderIsAskedForOnlyWhenTheColumnCannotTell() {
        VERIFY_CONTAINS(timeOf("01/02/1970"), "set the import option date-order to day-first or month-first");
        QCOMPARE(timeOf("01/02/1970", {{"date-order", "day-first"}}), "2678400");
        QCOMPARE(timeOf("01/02/1970", {{"date-order", "month-first"}}), "86400");
        VERIFY_CONTAINS(refusal([] { timeOf("01/02/1970", {{"time-column", "time"}}); }),
                        "net.csv, line 2: '01/02/1970'");
        VERIFY_CONTAINS(timeOf("13/01/1970", {{"date-order", "month-first"}}), "date-order to day-first");
        QCOMPARE(outcome("a,b,01/02/1970\na,c,01/13/1970\n"), "a-b@86400 a-c@1036800");
        VERIFY_CONTAINS(notesOn("a,b,13/01/1970\na,c,01/13/1970\n"), "write all dates in one order");
    }

    void theReportAccountsForEveryLine() {
        const ImportReport report =
            imported("Title\nfrom,to\n# note\na,b\nb,a\nb,a\na,b\n\nb,c\nq,q\nx,y\nTotal,\n").report;
        QCOMPARE(report.lines, 12);
        QCOMPARE(skippedLines(report), 5);
        const std::vector<std::size_t> counts{report.pairs,      report.duplicates, report.reversals,
                                              report.selfLoops,  report.nodes,      report.edges,
                                              report.components, report.mainNodes,  report.mainEdges};
        QCOMPARE(counts, (std::vector<std::size_t>{7, 2, 1, 1, 6, 3, 3, 3, 2}));
    }

    void anyDialectGivesBackTheNetworkThatWasWritten() {
        const std::vector<std::string> separators{",", ";", "\t", " ", "   ", ", ", "|"};
        const std::vector<std::string> lineEnds{"\n", "\r\n", "\r"};
        Random random(Key{}.with("dialects"));
        for (int trial = 0; trial < 400; ++trial) {
            const Network network = randomNetwork(random);
            const Dialect dialect{.separator = separators[random.below(separators.size())],
                                  .lineEnd = lineEnds[random.below(lineEnds.size())],
                                  .header = random.below(2) == 0,
                                  .quoteAll = random.below(3) == 0};
            const std::string file = written(network, dialect, random);
            QVERIFY2(outcome(file).toStdString() == edgeText(network), file.c_str());
            const ImportReport report = imported(file).report;
            QCOMPARE(report.pairs + skippedLines(report), report.lines);
            QCOMPARE(report.edges + report.duplicates + report.reversals, report.pairs);
        }
    }
};

EDGEWISE_TEST(EdgeListTest)
#include "edge_list_test.moc"
