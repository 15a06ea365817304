#include "harness/harness.hpp"

#include "formats/class_cells.hpp"
#include "formats/network_file.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

using namespace edgewise;
using namespace edgewise::test;

namespace {

using Texts = std::vector<std::string>;

constexpr int nodeCount = 12;

/// A line for each node of a ring. In `row`, {0} is the line's number, {1} the node, {2} its class, which is the node
/// modulo 3, and {3} an age. The nodes are in order only if `step` is 1.
std::string table(const std::string& header, const std::string& row, int step = 5) {
    std::string text = header.empty() ? "" : header + '\n';
    for (int i = 0; i < nodeCount; ++i) {
        const int node = i * step % nodeCount;
        text += fmt::format(fmt::runtime(row), i, node, node % 3, 8 + (node / 2)) + '\n';
    }
    return text;
}

ImportedNetwork withLabels(const std::string& labels, const std::string& column = "") {
    const Folder folder;
    folder.write("labels.csv", labels);
    std::string ring;
    for (int u = 0; u < nodeCount; ++u) {
        ring += fmt::format("{} {}\n", u, (u + 1) % nodeCount);
    }
    return readNetwork(folder.write("ring.txt", ring), {{"labels", "labels.csv"}, {"label-column", column}});
}

bool isRight(const ImportedNetwork& read) {
    NodeLabels expected{.classes = {"0", "1", "2"}};
    for (int u = 0; u < nodeCount; ++u) {
        expected.ofNode.push_back({u % 3});
    }
    return read.network.labels == expected;
}

std::string whyNot(const std::string& labels, const std::string& column = "") {
    return refusal([&] { withLabels(labels, column); });
}

} // namespace

class LabelFileTest : public QObject {
    Q_OBJECT

private slots:
    void aRowsNumberIsNotItsNode() {
        for (const char* header : {",node,label", "index,node,label", "Unnamed: 0,user,class", R"("X","name","group")",
                                   "id,node,label", "node,label"}) {
            const ImportedNetwork read = withLabels(table(header, "{0},{1},{2}"));
            QVERIFY2(isRight(read) && read.report.notes.empty(), header);
        }
        VERIFY_CONTAINS(withLabels(table("index,node,label", "{0},{1},{2}")).report.format,
                        "nodes in column 'node', classes in column 'label'");
    }

    void anIndexHoldsTheNodesIfNoOtherColumnCan() {
        for (const auto& [header, row] : {std::pair(",name,community", "{1},P{1},{2}"),
                                          {",club,degree", "{1},{2},{3}"},
                                          {",age,community", "{1},{3},{2}"},
                                          {",0", "{1},{2}"}}) {
            const ImportedNetwork read = withLabels(table(header, row, 1));
            QVERIFY2(isRight(read) && read.report.notes.empty(), header);
        }
    }

    void headingsThatADataFrameMadeUpAreAHeader() {
        for (const char* header : {",0,1", R"("","V1","V2")"}) {
            const ImportedNetwork read = withLabels(table(header, "{0},{1},{2}"));
            QVERIFY2(isRight(read), header);
            VERIFY_CONTAINS(read.report.notes.at(0), "if column 1 holds them");
        }
        QVERIFY(isRight(withLabels(table("0,1", "{1},{2}"))));
        QVERIFY(isRight(withLabels(table("label", "{2}", 1))));
        // Here the first line is one of several that give a second class.
        QCOMPARE(withLabels(table("0,1\n1,2", "{1},{2}")).network.labels.ofNode.at(0), (std::vector{0, 1}));
    }

    void otherFactsAboutANodeAreNeverItsClasses() {
        for (const auto& [header, row, column] : {std::tuple("", "{1}\t0\t1\t0\t{2}", "5"),
                                                  {"", "{1} {2} F", "2"},
                                                  {"login,years,department", "{1},{3},{2}", "department"}}) {
            VERIFY_CONTAINS(whyNot(table(header, row)), "set the import option label-column to");
            QVERIFY2(isRight(withLabels(table(header, row), column)), row);
        }
        VERIFY_CONTAINS(whyNot(table("", "{0},{1},{2}"), "3"), "columns 1 and 2 could both hold the nodes");
        VERIFY_CONTAINS(whyNot(table("", "{1},{2}"), "3"), "has no column of classes '3'");
    }

    void titlesAndUnitsAreNotTheHeader() {
        QVERIFY(isRight(withLabels(table("node,age,class\n,-,", "{1},{3},{2}"))));
        QVERIFY(isRight(withLabels(table("Node,class\nid,age,club", "{1},{3},{2}"))));
    }

    void classesThatDifferByCaseAreNoted() {
        VERIFY_CONTAINS(withLabels("0 red\n1 Red\n").report.notes.back(), "kept apart: 'Red' and 'red'");
    }

    void everyNodeMayHaveEquallyManyClasses() {
        const ImportedNetwork read = withLabels("0 a b\n1 b c\n2 a c\n");
        QCOMPARE(read.network.labels.ofNode.at(1), (std::vector{1, 2}));
        QCOMPARE(withLabels(table("node,labels", "{1},a,x{2}")).network.labels.ofNode.at(1), (std::vector{0, 2}));
        VERIFY_CONTAINS(read.report.notes.back(), "3 classes, and gives several to 3 nodes");
    }

    void aCommaMayBePartOfAClass() {
        using Classes = std::vector<Texts>;
        using formats::classesInCells;
        QCOMPARE(classesInCells({"Toys, Kids", "Books", "Books;Toys, Kids"}),
                 (Classes{{"Toys, Kids"}, {"Books"}, {"Books", "Toys, Kids"}}));
        QCOMPARE(classesInCells({"Drama, War", "Drama", "War"}), (Classes{{"Drama", "War"}, {"Drama"}, {"War"}}));
        QCOMPARE(classesInCells({"x,y", "1, 2", "['a, b', 'c']", "[3 4]", "[]", "NA", "[no class]"}),
                 (Classes{{"x", "y"}, {"1", "2"}, {"a, b", "c"}, {"3", "4"}, {}, {}, {"[no class]"}}));
    }
};

EDGEWISE_TEST(LabelFileTest)
#include "label_file_test.moc"
