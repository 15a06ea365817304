#include "reading.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

using namespace edgewise;
using namespace edgewise::test;

namespace {

std::string said(std::string_view content, const Settings& options = {}) {
    return outcome(content, "net", options).toStdString();
}

/// "a:x,y b: c:x".
std::string classesIn(const Network& network) {
    std::vector<std::string> nodes;
    for (std::size_t u = 0; u < network.labels.ofNode.size(); ++u) {
        std::vector<std::string> own;
        for (const int index : network.labels.ofNode[u]) {
            own.push_back(network.labels.classes[index]);
        }
        nodes.push_back(network.names[u] + ':' + joined(own, ","));
    }
    return joined(nodes, " ");
}

std::string labelled(std::string_view labels, Settings options = {}, const std::string& name = "labels.txt",
                     std::string_view edges = "1 2\n2 3\n8 9\n") {
    const Folder folder;
    folder.write(name, labels);
    options["labels"] = name;
    std::string found;
    const std::string message =
        refusal([&] { found = classesIn(readNetwork(folder.write("net.txt", edges), options).network); });
    return found.empty() ? message : found;
}

std::string text(std::string_view value) {
    return fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", value);
}

const std::string shortPath = "<row>" + text("a") + text("b") + "</row><row>" + text("b") + text("c") + "</row>";

} // namespace

class GraphFilesTest : public QObject {
    Q_OBJECT

private slots:
    void graphMlGivesNamesTimesAndNestedNodes() {
        const std::string file = R"(<?xml version="1.0"?><!-- <gexf> --><g:graphml xmlns:g="x">
            <g:key id="d0" for="node" attr.name="name"/><g:key id="d1" for="edge" attr.name="Year"><g:default>7</g:default></g:key>
            <g:graph edgedefault="directed"><g:edge source="n0" target="n1"><g:data key="d1">5</g:data></g:edge>
            <g:node id="n0"><g:data key="d0">A &amp; B</g:data><g:graph>
              <g:node id="n1"><g:data key="d0"><![CDATA[<c>]]></g:data></g:node><g:node id="n2"><g:data key="d0">d</g:data></g:node>
              <g:edge source="n1" target="n2"/></g:graph></g:node></g:graph></g:graphml>)";
        QCOMPARE(said(file), "<c>-A & B@5 <c>-d@7");
        QCOMPARE(said(file, {{"name-attribute", "id"}, {"time-column", "none"}}), "n0-n1 n1-n2");
        VERIFY_CONTAINS(said(file, {{"time-column", "when"}}), "set the import option time-column to one of 'year'");
        VERIFY_CONTAINS(notesOn(file), "Directions were set aside");
        VERIFY_CONTAINS(said(file.substr(0, 300)), "line 3: is not valid GraphML");
        VERIFY_CONTAINS(said("<graphml><graph>\n<hyperedge/></graph></graphml>"),
                        "line 2: an edge here joins any number");
    }

    void yEdsDrawnLabelsAndADeclaredEncodingAreRead() {
        QCOMPARE(said("<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='n0'><data key='d'><y:Shape>"
                      "<y:NodeLabel>Zo\xEB<y:Model/></y:NodeLabel></y:Shape></data></node><node id='n1'><data key='d'>"
                      "<y:NodeLabel>Al</y:NodeLabel></data></node><edge source='n0' target='n1'/></graph></graphml>"),
                 "Al-Zoë");
    }

    void aGexfEdgeTakesItsEarliestTime() {
        QCOMPARE(
            said(R"(<gexf><graph><nodes><node id="0" label="a"/><node id="1" label="b"/><node id="2" label="c"/></nodes>
            <edges><edge source="0" target="1" start="1970-01-03"/><edge source="0" target="2" timestamps="&lt;[1970-01-05, 1971-01-01]&gt;"/>
            <edge source="1" target="2"><spells><spell start="1980-01-01"/><spell start="1970-01-02"/></spells></edge>
            </edges></graph></gexf>)"),
            "a-b@172800 a-c@345600 b-c@86400");
    }

    void gmlTakesTextIdsAndTimes() {
        QCOMPARE(said("graph [ node [ id \"a b\" ] node [ id c graphics [ id 4 ] ] edge [ source \"a b\" target c time "
                      "9 ] ]"),
                 "a b-c@9");
        VERIFY_CONTAINS(
            notesOn(
                "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 time 3 ] edge [ source 2 target 1 ] ]"),
            "set aside: on edge 2");
    }

    void markedSidesMakeANetworkBipartite() {
        const std::string nodes = "graph [ node [ id 1 MARK 1 ] node [ id 2 MARK 0 ] node [ id 3 MARK 1 ] edge [ "
                                  "source 1 target 2 ] edge [ source 2 target 3 ] ]";
        const auto marked = [&](const char* mark) {
            return QString::fromStdString(nodes).replace("MARK", mark).toStdString();
        };
        QCOMPARE(said(marked("bipartite")), "left:2-right:1 left:2-right:3");
        QCOMPARE(said(marked("type")), "1-2 2-3");
        QCOMPARE(said(marked("type"), {{"bipartite", "true"}}), "left:2-right:1 left:2-right:3");
        VERIFY_CONTAINS(said(marked("size"), {{"bipartite", "true"}}), "'2' is both a source and a target");
    }

    void pajekIsReadInEachOfItsSections() {
        const std::string nodes =
            "% note\r\n*Network x\r\n*Vertices 3\r\n 1 \"a \\\"1\\\"\" 0.1 0.2\r\n 2 b ic Red\r\n 3 \"c\"\r\n";
        for (const char* edges : {"*Arcs\n*Edges\n1 2 1.5 c Blue\n2 3\n", "*Arcslist\n2 1 -3\n",
                                  "*MATRIX\n0 1 0 0\n0 1\n0 0 0\n", "*arcs :1 \"r\"\n1: 1 2\n2: 2 3\n"}) {
            QCOMPARE(said(nodes + edges), "a \"1\"-b b-c");
        }
        QCOMPARE(said("*Vertices 9\n*Edges\n1 2 1 [4-9]\n2 3 1 [6,8]\n"), "1-2@4 2-3@6");
        QCOMPARE(imported("*Vertices 9\n*Edges\n1 2\n").report.nodes, 9);
        QCOMPARE(said("*Vertices 3 1\n*Matrix\n1 1\n"), "left:1-right:2 left:1-right:3");
        QCOMPARE(
            classesIn(imported("*Vertices 4\n*Edgeslist\n1 2 3 4\n*Partition p\n*Vertices 4\n5\n5\n6\n6\n").network),
            "1:5 2:5 3:6 4:6");
        VERIFY_CONTAINS(said(nodes + "*Edges\n1 4\n"), "line 8: expected a node's number from 1 to 3");
        VERIFY_CONTAINS(said(nodes + "*Matrix\n0 1 0\n"), "the matrix ends after 3 of its 9 entries");
    }

    void cellsOfEveryKindAreRead() {
        const std::string rows = R"(<row r="1"><c r="B1" t="s"><v>0</v></c></row>
            <row r="3"><c r="B3" t="s"><v>1</v></c>)" +
                                 text("Target") + text("Date") + R"(</row>
            <row><c r="B4"><v>1.0</v></c><c t="str"><f>A1</f><v>x_x0020_y</v></c><c s="1"><v>25570.5</v></c></row>
            <row><c r="B5"><v>1E+3</v></c><c><v>1</v></c><c t="d"><v>1970-01-04</v></c></row>)";
        const std::string strings =
            "<si><t>Who knows whom</t></si><si><r><t>Sou</t></r><r><t>rce</t></r><rPh><t>x</t></rPh></si>";
        QCOMPARE(said(workbook({{"Sheet1", rows}, {"Empty", ""}}, strings)), "1-1000@259200 1-x y@129600");
        QCOMPARE(said(packed(".gz", {{"n", workbook({{"S", "<row>" + text("é") + text("b") + "</row>"}})}}),
                      {{"encoding", "KOI8-R"}}),
                 "b-é");
        VERIFY_CONTAINS(said(workbook({{"S", rows}})),
                        "sheet 'S', line 1: a cell refers to a text that the workbook lacks");
        QCOMPARE(said(workbook({{"S", "<row>" + text("a;b") + "</row><row>" + text("b;c") + "</row>"}})), "a-b b-c");
    }

    void aSheetIsChosenOrAskedFor() {
        const std::string other = "<row>" + text("a") + text("z") + "</row>";
        const std::string two = workbook({{"2020", shortPath}, {"Notes", other}});
        VERIFY_CONTAINS(said(two), "set the import option sheet to one of '2020', 'Notes'");
        QCOMPARE(said(two, {{"sheet", "2020"}}), "a-b b-c");
        QCOMPARE(said(two, {{"sheet", "2"}}), "a-z");
        QCOMPARE(said(workbook({{"Cover", "<row>" + text("By us") + "</row>"}, {"S", shortPath}, {"Read me", other}})),
                 "a-b b-c");
        QCOMPARE(
            classesIn(
                imported(workbook({{"Nodes", other}, {"Edges", shortPath}}), "n.xlsx", {{"labels", "#nodes"}}).network),
            "a:z b: c:");
    }

    void anArchivesMemberIsChosenOrAskedFor() {
        const std::string two = packed(".zip", {{"d/a.csv", "a,b"}, {"d/b.csv.gz", packed(".gz", {{"b", "c,d"}})}});
        VERIFY_CONTAINS(said(two), "set the import option member to one of 'd/a.csv', 'd/b.csv.gz'");
        QCOMPARE(said(two, {{"member", "b.csv.gz"}}), "c-d");
        QCOMPARE(said(packed(".zip", {{"nodes.csv", "a"}, {"edges.csv", "a,b"}, {"group-edges.csv", "a,1"}})), "a-b");
        VERIFY_CONTAINS(said(packed(".zip", {{"P/node.dat", "0"}, {"P/link.dat", "0"}})),
                        "holds a typed network; unpack it");
    }

    void labelsComeFromASecondFileInAnyUsualLayout() {
        for (const char* labels :
             {"1 x y\n2 x\n9 z\n", "node,label\n1,x\n2,x\n1,y\n3,NA\n7,z\n", "Classes\n\n1.0\tx;y\n2.0\tx\n",
              ",Label,Id,modularity_class\n0,B,2,x\n1,A,1,\"x,y\"\n2,C,8,x\n"}) {
            QCOMPARE(labelled(labels).substr(0, 12), "1:x,y 2:x 3:");
        }
        QCOMPARE(labelled("1 2\n2 3\n", {}, "net.cmty"), "1:0 2:0,1 3:1");
        QCOMPARE(labelled("x\ny\nx\n", {}, "ent.net", "1 2\n2 3\n"), "1:x 2:y 3:x");
        VERIFY_CONTAINS(labelled("x\ny\nx\n"), "start each line with its node's name");
        VERIFY_CONTAINS(labelled("id,age,town\n1,5,x\n2,6,y\n"), "set the import option label-column to one of");
        QCOMPARE(labelled("id,age,town\n1,5,x\n2,6,y\n", {{"label-column", "Town"}}), "1:x 2:y 3:");
        VERIFY_CONTAINS(labelled("a x\nb y\n"), "gives a class to no node");
    }

    void aBombIsRefusedWhateverItDeclares() {
        const std::string megabytes = packed(".gz", {{"n", std::string(8'000'000, '\n')}});
        std::string bomb;
        for (int i = 0; i < 64; ++i) {
            bomb += megabytes; // gzip streams may be joined
        }
        VERIFY_CONTAINS(said(bomb), "unpacks to more than the limit of 500,000,000 bytes");
        std::string layers = "a b\n";
        for (int depth = 1; depth <= 4; ++depth) {
            layers = packed(".zip", {{"n", layers}});
            VERIFY_CONTAINS(said(layers), depth < 4 ? "a-b" : "packed more than the limit of 3 times");
        }
    }

    void whatIsPastALimitIsRefused() {
        const Folder folder;
        std::filesystem::resize_file(folder.write("huge.txt", "a b\n"), 20'000'000'001);
        VERIFY_CONTAINS(refusal([&] { readNetwork(folder.path("huge.txt")); }), "limit of 20,000,000,000 bytes");
        const std::size_t pastLimit = 16'000'001;
        VERIFY_CONTAINS(said("a b\n" + std::string(pastLimit, 'x')), "line 2: the line is longer than the limit");
        VERIFY_CONTAINS(said("*Vertices 4000000000\n"), "line 1: it declares 4,000,000,000 nodes");
        QCOMPARE(imported("*Vertices 100000000\n*Edges\n1 100000000\n").report.components, 99'999'999);
        const auto repeated = [](const char* part) { return QString(part).repeated(200).toStdString(); };
        VERIFY_CONTAINS(said("<graphml>" + repeated("<a>") + repeated("</a>") + "</graphml>"),
                        "deeper than the limit of 100");
        VERIFY_CONTAINS(said("graph [ " + repeated("node [ ") + repeated("]") + "]"), "deeper than the limit of 100");
        QCOMPARE(
            said("<!DOCTYPE g [<!ENTITY e 'x'>]><graphml><graph><edge source='&e;' target='b'/></graph></graphml>"),
            "&e;-b");
    }

    void aFileTooLargeToHoldIsReadAllTheSame() {
        std::string content = "é b\n";
        for (int i = 0; i < 70; ++i) {
            content += "# " + std::string(1'000'000, 'x') + '\n';
        }
        content += "b c\n";
        QCOMPARE(said(content), "b-c b-é");
        QCOMPARE(said(packed(".gz", {{"n", content}}), {{"encoding", "latin1"}}), "b-c b-Ã©");
    }
};

EDGEWISE_TEST(GraphFilesTest)
#include "graph_files_test.moc"
