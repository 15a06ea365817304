// Random networks, written in every dialect by code that shares nothing with the readers, come back the same.
#include "formats/exports.hpp"
#include "formats/import_preview.hpp"
#include "formats/typed_file.hpp"
#include "formats/vector_file.hpp"
#include "graph/bibliography.hpp"
#include "reading.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

using Text = std::string;

/// A connected network, with its edges in random order and direction.
struct Drawn {
    std::vector<Text> names;
    std::vector<Pair> edges;
    std::vector<int> times;
};

Drawn draw(Random& random) {
    const std::vector<Text> stems{"n",        "Zoë ", "Lee, A", "a;b",  "say \"hi\" ", "=SUM(A1)+", "-x", "@a",  "'=",
                                  "<b>&amp;", "#tag", "50%_",   "東京", "a|b",         "{",         "00", "x\\y"};
    const bool numbered = random.below(3) == 0;
    Drawn drawn;
    const auto count = static_cast<Node>(6 + random.below(25));
    std::set<Pair> edges;
    for (Node u = 0; u < count; ++u) {
        drawn.names.push_back((numbered ? "" : stems[random.below(stems.size())]) + std::to_string(3 * u + 10));
        for (int turn = 0; turn < 2 && u > 0; ++turn) {
            edges.insert({static_cast<Node>(random.below(u)), u});
        }
    }
    for (const Pair edge : edges) {
        drawn.edges.push_back(random.below(2) == 0 ? edge : Pair{edge.v, edge.u});
        drawn.times.push_back(1'600'000'000 + static_cast<int>(random.below(1000)));
    }
    random.shuffle(drawn.edges);
    return drawn;
}

std::set<Text> edgeSet(const std::vector<Text>& names, const std::vector<Pair>& edges,
                       const std::vector<double>& times) {
    std::set<Text> found;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto [first, second] = std::minmax(names[edges[i].u], names[edges[i].v]);
        found.insert(fmt::format("{} -- {} at {}", first, second, times.empty() ? 0 : times[i]));
    }
    return found;
}

Text replaced(const Text& text, std::initializer_list<std::pair<const char*, const char*>> changes) {
    QString changed = QString::fromStdString(text);
    for (const auto& [from, to] : changes) {
        changed.replace(from, to);
    }
    return changed.toStdString();
}

Text xml(const Text& name) {
    return replaced(name, {{"&", "&amp;"}, {"<", "&lt;"}, {"\"", "&quot;"}});
}

/// A first apostrophe before a formula is a guard, so such a name needs one more.
Text guarded(const Text& name) {
    return (name.starts_with("'=") ? "'" : "") + name;
}

Text csv(const Text& name) {
    return name.find_first_not_of("0123456789n") == Text::npos ? name
                                                               : '"' + replaced(guarded(name), {{"\"", "\"\""}}) + '"';
}

/// The pattern for each node, with its number from 1 and its name.
Text eachNode(const Drawn& drawn, const Text& pattern, Text (*spell)(const Text&)) {
    Text text;
    for (std::size_t u = 0; u < drawn.names.size(); ++u) {
        text += fmt::format(fmt::runtime(pattern), u + 1, spell(drawn.names[u]));
    }
    return text;
}

/// The pattern for each edge, with its ends' numbers, its time, and its ends' names.
Text eachEdge(const Drawn& drawn, const Text& pattern, Text (*spell)(const Text&) = xml) {
    Text text;
    for (std::size_t i = 0; i < drawn.edges.size(); ++i) {
        const auto [u, v] = drawn.edges[i];
        text += fmt::format(fmt::runtime(pattern), u + 1, v + 1, drawn.times[i], spell(drawn.names[u]),
                            spell(drawn.names[v]));
    }
    return text;
}

struct File {
    Text name;
    Text content;
    bool timed = true;
    /// Whether nodes go by their numbers from 1.
    bool numbered = false;
};

std::vector<File> delimitedFiles(const Drawn& drawn, Random& random) {
    const auto pick = [&](const std::vector<Text>& choices) { return choices[random.below(choices.size())]; };
    std::vector<File> files;
    for (const Text separator : {",", ";", "\t", " ", "|"}) {
        const Text end = pick({"\n", "\r\n", "\r", "\n\n"});
        const auto in = [&](const Text& text) {
            return replaced(text, {{",", separator.c_str()}, {"\n", end.c_str()}});
        };
        const Text top = pick({"", "\uFEFF"}) + in(pick({"", "# a remark\n", "% a remark\n"}));
        const Text header = pick({"Source,Target,Time\n", "from,to,timestamp\n", "#node1,node2,t\n", ""});
        files.push_back(
            {"e.txt", top + in(header) + eachEdge(drawn, in("{3},{4},{2}\n" + pick({"", "{4},{3},{2}\n"})), csv)});
        files.push_back(
            {"e.csv", top + in("Title\nweight,TO,date,FROM\n") + eachEdge(drawn, in("0.5,{4},{2},{3}\n"), csv)});
        Text list;
        Text matrix = "\"\"" + eachNode(drawn, in(",{1}"), csv) + end;
        for (Node u = 0; u < drawn.names.size(); ++u) {
            list += csv(drawn.names[u]);
            matrix += csv(drawn.names[u]);
            for (Node v = 0; v < drawn.names.size(); ++v) {
                const bool linked = std::ranges::count(drawn.edges, Pair{u, v}) > 0;
                list += linked ? separator + csv(drawn.names[v]) : "";
                matrix += separator + (linked ? '1' : '0');
            }
            list += end;
            matrix += end;
        }
        files.push_back({"e.adjlist", list, false});
        files.push_back({"matrix.csv", matrix, false});
    }
    return files;
}

std::vector<File> otherFiles(const Drawn& drawn) {
    const std::size_t nodes = drawn.names.size();
    const auto pajek = [](const Text& name) { return replaced(name, {{"\\", "\\\\"}, {"\"", "\\\""}}); };
    const auto cell = [](const Text& name) {
        return "<c t='inlineStr'><is><t>" + xml(guarded(name)) + "</t></is></c>";
    };
    return {
        {"out.k", "% sym unweighted\n" + eachEdge(drawn, "{0} {1} 1 {2} \n"), true, true},
        {"e.mtx",
         fmt::format("%%MatrixMarket matrix coordinate pattern general\n{0} {0} {1}\n", nodes, drawn.edges.size()) +
             eachEdge(drawn, "{0} {1}\n"),
         false, true},
        {"e.gml", "graph [\n" + eachNode(drawn, "node [ id {} label \"{}\" ]\n", xml) +
                      eachEdge(drawn, "edge [ source {} target {} time {} ]\n") + "]"},
        {"e.graphml", "<graphml><key id='k' for='edge' attr.name='time'/><graph>" +
                          eachNode(drawn, "<node id=\"{1}\"/>", xml) +
                          eachEdge(drawn, R"(<edge source="{3}" target="{4}"><data key="k">{2}</data></edge>)") +
                          "</graph></graphml>"},
        {"e.gexf", "<gexf><graph><nodes>" + eachNode(drawn, "<node id='{}' label=\"{}\"/>", xml) + "</nodes><edges>" +
                       eachEdge(drawn, "<edge source='{}' target='{}' start='{}'/>") + "</edges></graph></gexf>"},
        {"e.net", fmt::format("*Vertices {}\n", nodes) + eachNode(drawn, "{} \"{}\"\n", pajek) + "*Edges\n" +
                      eachEdge(drawn, "{} {} 1 [{}]\n")},
        {"e.xlsx", workbook({{"S", "<row>" + cell("from") + cell("to") + cell("time") + "</row>" +
                                       eachEdge(drawn, "<row>{3}{4}<c><v>{2}.0</v></c></row>", cell)}})},
    };
}

} // namespace

class RoundTripTest : public QObject {
    Q_OBJECT

private slots:
    void everyDialectGivesTheNetworkThatWasWritten() {
        const Folder folder;
        for (std::uint64_t seed = 0; seed < 25; ++seed) {
            Random random(Key{}.with(seed));
            const Drawn drawn = draw(random);
            std::vector<File> files = delimitedFiles(drawn, random);
            std::ranges::copy(otherFiles(drawn), std::back_inserter(files));
            for (const File& file : files) {
                const Text ending = std::vector<Text>{"", "", "", ".gz", ".zip", ".tar.bz2"}[random.below(6)];
                const auto path = folder.write(
                    file.name + ending, ending.empty() ? file.content : packed(ending, {{file.name, file.content}}));
                std::vector<Text> names = drawn.names;
                for (std::size_t u = 0; u < names.size() && file.numbered; ++u) {
                    names[u] = std::to_string(u + 1);
                }
                // A sheet has no quotes to tell a name that starts with # from a comment.
                const Settings options{{"comments", file.name == "e.xlsx" ? "no" : "auto"}};
                Network read;
                const Text message = refusal([&] { read = readNetwork(path, options).network; });
                const std::vector<double> times(drawn.times.begin(),
                                                file.timed ? drawn.times.end() : drawn.times.begin());
                QVERIFY2(edgeSet(read.names, read.graph.edges(), read.times) == edgeSet(names, drawn.edges, times),
                         fmt::format("seed {}, {}: {}\n{}", seed, file.name, message, file.content).c_str());
            }
        }
    }

    void exportsReadBackTheSame() {
        const Folder folder;
        for (std::uint64_t seed = 0; seed < 25; ++seed) {
            Random random(Key{}.with(seed));
            const Network network = imported(otherFiles(draw(random)).at(3).content).network;
            for (const char* name : {"out.csv", "out.graphml"}) {
                writeNetwork(folder.path(name), network);
                QVERIFY2(readNetwork(folder.path(name)).network == network, readFile(folder.path(name)).c_str());
            }
            const NamedVectors vectors{network.names, 2, std::vector<float>(2 * network.names.size(), 0.25F)};
            writeVectors(folder.path("out.emb"), vectors);
            QVERIFY(readVectors(folder.path("out.emb")) == vectors);
        }
    }

    void noExportedCellIsAFormula() {
        const Folder folder;
        writeScores(folder.path("s.csv"), {{{0, 1}, true, 0.5}, {{2, 3}, false, -1}},
                    {"=SUM(A1)", "-2", "@a", "a \"b\", c"});
        QCOMPARE(readFile(folder.path("s.csv")),
                 "source,target,is_edge,score\n\"'=SUM(A1)\",-2,1,0.5\n\"'@a\",\"a \"\"b\"\", c\",0,-1\n");
        VERIFY_CONTAINS(refusal([&] { writeNetwork(folder.path("a.xlsx"), {}); }), "should end in .csv or .graphml");
    }

    void anExportedTypedNetworkKeepsItsLinksAttributesAndLabels() {
        const Folder folder;
        const TypedNetwork typed =
            bibliography(Parameters(bibliographyDescriptor(), {{"nodes", "200"}, {"links", "900"}}));
        writeTypedNetwork(folder.path("b.csv"), typed);
        const TypedNetwork read = readTypedNetwork(folder.path("b.csv"), {{"node-table", "b-nodes.csv"}}).typed;
        QCOMPARE(read.names, typed.names);
        QVERIFY(read.graph == typed.graph);
        QVERIFY(read.labels == typed.labels);
    }

    void thePreviewShowsRolesAndSkippedRows() {
        const Folder folder;
        const ImportPreview preview = previewNetwork(folder.write("a.csv", "# note\nyear;to;from\n2020;a;b\n"), {});
        QCOMPARE(preview.separator, "semicolon");
        QVERIFY(preview.source == 2 && preview.target == 1 && preview.time == 0);
        QVERIFY(preview.rows.at(0).skipped && preview.rows.at(1).skipped && !preview.rows.at(2).skipped);
        QCOMPARE(preview.rows.at(2).fields, (std::vector<Text>{"2020", "a", "b"}));
        const ImportPreview doubtful = previewNetwork(folder.write("b.txt", "1 2 4\n2 3 1\n3 4 2\n4 1 3\n"), {});
        QVERIFY(doubtful.format.empty() && doubtful.rows.size() == 4);
    }
};

EDGEWISE_TEST(RoundTripTest)
#include "round_trip_test.moc"
