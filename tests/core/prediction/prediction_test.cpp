#include "harness/graphs.hpp"
#include "harness/harness.hpp"

#include "graph/typed_network.hpp"
#include "prediction/candidates.hpp"
#include "prediction/evidence.hpp"
#include "prediction/node_search.hpp"
#include "prediction/trust.hpp"
#include "support/text.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

Dataset holding(const Network& network) {
    Dataset dataset;
    dataset.network = network;
    return dataset;
}

Candidates candidatesIn(const Network& network, const RunContext& context, std::size_t budget) {
    return candidatesOf(network.graph, scopeOf(holding(network)), context, budget);
}

MissingLinks predicted(const Network& network, const std::string& method, std::vector<Pair> extraPairs = {}) {
    PredictionRequest request;
    request.method.id = method;
    request.extraPairs = std::move(extraPairs);
    return findMissingLinks(holding(network), request, RunContext());
}

Network without(const Graph& graph, Pair edge) {
    std::vector<Pair> edges = graph.edges();
    std::erase(edges, edge);
    return numberedNetwork(Graph(graph.nodeCount(), edges));
}

/// Authors 1 to 3, papers 4 to 6 and a venue, with paper 8 and author 9 apart. Papers are the heads.
std::shared_ptr<const Dataset> library(const Folder& folder) {
    folder.write("nodes.csv",
                 "id,name,type\n1,Wei Wang,author\n2,Wei Wang,author\n3,\"=Lee, Zoë\",author\n"
                 "4,On graphs,paper\n5,3,paper\n6,,paper\n7,Nature,venue\n8,Alone,paper\n9,Hermit,author\n");
    NetworkSource source = networkSource(folder
                                             .write("links.csv", "source,target,type\n4,1,by\n4,2,by\n5,2,by\n5,3,by\n"
                                                                 "6,3,by\n8,9,by\n4,7,in\n6,7,in\n")
                                             .string());
    source.options = {{"node-table", "nodes.csv"}, {"target-link", "by"}};
    return loadDataset(source);
}

/// The pairs that a file gives for a ring of 40 nodes.
GivenPairs givenIn(std::string_view text) {
    const Folder folder;
    return readGivenPairs(folder.write("pairs.txt", text), holding(numberedNetwork(ring(40))), RunContext());
}

std::shared_ptr<const Dataset> friends(const Folder& folder) {
    return loadDataset(networkSource(
        folder
            .write("friends.csv",
                   "from,to\nAda,Bo\nAda,\"Li, Cy\"\nBo,\"Li, Cy\"\nBo,=Dee\n\"Li, Cy\",=Dee\n=Dee,Émile\nÉmile,bo\n")
            .string()));
}

} // namespace

class PredictionTest : public QObject {
    Q_OBJECT

private slots:
    void theEvidenceShowsNoNodeTwice() {
        const Graph graph(6, {{0, 2}, {0, 3}, {2, 4}, {3, 4}, {3, 5}, {1, 4}, {1, 5}});
        QVERIFY(bridgesBetween(graph, {0, 1}, 5) == (std::vector<Pair>{{2, 4}, {3, 5}}));
    }

    void everyKindOfMethodFindsTheOneEdgeThatACliqueLacks() {
        const Network network = without(twoCliques(12), {3, 7});
        for (const std::string method : {"stack", "adamic-adar", "ne-heuristics", "grarep"}) {
            const MissingLinks links = predicted(network, method);
            QCOMPARE(links.ranking.size(), 12U * 12);
            QVERIFY2((links.ranking.front().pair == Pair{3, 7}), method.c_str());
            QCOMPARE(links.importance.empty(), method != "stack");
            QCOMPARE(trustIn(*links.dryRun, 5, false).coverage, 1.0);
        }
    }

    void theStackKeepsUpWithResourceAllocationAtTheTopOfMidSizedNetworks() {
        SKIP_WITHOUT_REFERENCE_DATA();
        std::map<std::string, std::size_t> found;
        for (const std::string file : {"ca-netscience.mtx", "USAir97.net"}) {
            const auto dataset = loadDataset(networkSource(referenceFile("data/formats/" + file).string()));
            for (const std::string method : {"stack", "resource-allocation"}) {
                found[method] += trustIn(*predicted(dataset->network, method).dryRun, 20, false).found;
            }
        }
        QVERIFY(found["resource-allocation"] >= 30);
        QVERIFY2(found["stack"] + 3 >= found["resource-allocation"], grouped(found["stack"]).c_str());
    }

    void candidatesAreDistinctNonEdgesAndEveryNodeHasSome() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const Network network = numberedNetwork(randomConnected(200, 300 + 100 * seed, seed));
            const Candidates some = candidatesIn(network, RunContext(), 3000);
            QCOMPARE(some.possible, 200 * 199 / 2 - network.graph.edgeCount());
            QVERIFY(some.pairs.size() < 3500);
            QVERIFY(std::ranges::adjacent_find(some.pairs, std::greater_equal()) == some.pairs.end());
            std::vector<int> counts(200);
            for (const auto [u, v] : some.pairs) {
                QVERIFY(u < v && !network.graph.hasEdge(u, v));
                QVERIFY(!sharedNeighbours(network.graph, {u, v}).empty() ||
                        !bridgesBetween(network.graph, {u, v}, 1).empty());
                ++counts[u];
                ++counts[v];
            }
            QVERIFY(std::ranges::min(counts) > 0);
            QVERIFY(candidatesIn(network, RunContext({}, {.threads = 2}), 3000).pairs == some.pairs);
        }
    }

    void aBipartiteNetworksCandidatesJoinItsSides() {
        std::string text;
        for (int left = 0; left < 30; ++left) {
            for (const int step : {0, 1, 3}) {
                text += std::to_string(left) + ' ' + std::to_string((left + step) % 30) + '\n';
            }
        }
        const Folder folder;
        NetworkSource source = networkSource(folder.write("sides.txt", text).string());
        source.options["bipartite"] = "true";
        const auto dataset = loadDataset(source);
        for (const std::size_t budget : {100U, 1000U}) {
            const Candidates some = candidatesIn(dataset->network, RunContext(), budget);
            QCOMPARE(some.possible, 30U * 27);
            QVERIFY(!some.pairs.empty() &&
                    std::ranges::all_of(some.pairs, [](Pair pair) { return pair.u < 30 && pair.v >= 30; }));
        }
        const GivenPairs given =
            readGivenPairs(folder.write("pairs.txt", "5 5\n5 7\nleft:1 left:2\n"), *dataset, RunContext());
        QCOMPARE(given.refused.at(0).reason, "already linked");
        QCOMPARE(given.refused.at(1).reason, "on the same side");
        QCOMPARE(dataset->network.names[given.pairs.at(0).v], "right:7");
    }

    void aTypedNetworksLinksHaveTheEndsOfItsTargetType() {
        const auto dataset = loadDataset(networkSource("builtin:bibliography,target-link=published-in"));
        PredictionRequest request;
        request.method.id = "resource-allocation";
        const MissingLinks links = findMissingLinks(*dataset, request, RunContext());
        // Each of 240 papers has one of the 12 venues, which come last.
        QCOMPARE(links.ranking.size(), 240U * 11);
        const auto& names = dataset->network.names;
        for (const auto& [pair, score] : links.ranking) {
            QVERIFY(std::stoi(names[pair.u]) < 240 && std::stoi(names[pair.v]) >= 588);
        }
        QCOMPARE(trustIn(*links.dryRun, 10, false).coverage, 1.0);
    }

    void typedLinksRunFromHeadToTailAndCarryTheirTitles() {
        const Folder folder;
        const auto dataset = library(folder);
        PredictionRequest request;
        request.method.id = "preferential-attachment";
        const MissingLinks links = findMissingLinks(*dataset, request, RunContext());
        // Paper 4 has three links, and author 3 two.
        const std::string best = "source,target,score,source_name,target_name\n4,3,6,\"On graphs\",\"'=Lee, Zoë\"\n";
        QCOMPARE(linksCsv(*dataset, topLinks(links, 1), false), best);
        QCOMPARE(linksCsv(*dataset, topLinks(links, 9, NodeSearch(*dataset).require("3")), false), best);
        const auto file = folder.write("list.csv", linksCsv(*dataset, links.ranking, true));
        QCOMPARE(links.ranking.size(), 4U);
        QVERIFY(std::ranges::equal(readGivenPairs(file, *dataset, RunContext()).pairs, links.ranking, {}, {},
                                   &RankedLink::pair));

        const GivenPairs given =
            readGivenPairs(folder.write("pairs.csv", "source,target\n3,On graphs\n1,2\n5,Nature\n6,Wei Wang\n"),
                           *dataset, RunContext());
        request.extraPairs = given.pairs;
        QCOMPARE(givenPairsCsv(*dataset, findMissingLinks(*dataset, request, RunContext()), given, false),
                 "source,target,score,rank,note,source_name,target_name\n"
                 "3,4,6,1,,\"'=Lee, Zoë\",\"On graphs\"\n"
                 "1,2,,,\"not of the target link type\",,\n"
                 "5,Nature,,,\"not of the target link type\",,\n"
                 "6,\"Wei Wang\",,,\"ambiguous name: Wei Wang\",,\n");
    }

    void aTypedNodeIsFoundByItsIdOrItsTitle() {
        const Folder folder;
        const auto dataset = library(folder);
        const NodeSearch search(*dataset);
        const auto found = [&](std::string_view name) { return dataset->network.names[search.require(name)]; };
        QCOMPARE(found("on GRAPHS"), "4");
        QCOMPARE(found("3"), "3");
        QCOMPARE(found("Wei Wang (2)"), "2");
        QCOMPARE(refusal([&] { found("Wei Wang"); }),
                 "links has several nodes that fit 'Wei Wang'; did you mean 'Wei Wang (1)', 'Wei Wang (2)'?");
        VERIFY_CONTAINS(refusal([&] { found("zoe"); }), "did you mean '=Lee, Zoë (3)'?");
        VERIFY_CONTAINS(refusal([&] { found("Hermit"); }), "outside the main component");
        VERIFY_CONTAINS(refusal([&] { found("Nature"); }), "of the type venue");
        VERIFY_CONTAINS(refusal([&] { found("7"); }), "target-link to 'in'");
    }

    void aTypoIsToldFromANodeOutsideTheMainComponent() {
        const Folder folder;
        const auto network = folder.write("two.csv", "from,to\nJosé,Zoë\nZoë,Ada Müller\nAda Müller,Éric\nUna,Vic\n");
        const auto dataset = loadDataset(networkSource(network.string()));
        const NodeSearch search(*dataset);
        for (const auto& [typed, meant] :
             {std::pair{"Jose", "José"}, {"zoe", "Zoë"}, {"Eric", "Éric"}, {"Muller", "Ada Müller"}}) {
            QCOMPARE(search.nearMatches(typed), std::vector<std::string>{meant});
        }
        QCOMPARE(search.absenceOf("Nobody"), "two has no node 'Nobody'");
        VERIFY_CONTAINS(search.absenceOf("una"), "'una' is outside the main component");

        const auto pairs = folder.write("pairs.csv", "from,to\nZoë,Ada Muller\nNobody,Vic\n");
        const GivenPairs given = readGivenPairs(pairs, *dataset, RunContext());
        QCOMPARE(given.refused.at(0).reason, "unknown node: Ada Muller");
        QCOMPARE(given.refused.at(1).reason, "unknown node: Nobody; not in the main component: Vic");
        VERIFY_CONTAINS(given.notes.at(0), "did you mean 'Ada Müller'?");
        std::filesystem::remove(network);
        QCOMPARE(readGivenPairs(pairs, *dataset, RunContext()).refused.at(0).reason,
                 "unknown, or not in the main component: Ada Muller");
    }

    void aFewPairsOfNumbersAreNoMatrixAndRowNumbersAreNoNodes() {
        using Pairs = std::vector<Pair>;
        const GivenPairs labelled = givenIn("0 9 1\n3 0 0\n5 1 0\n");
        QCOMPARE(labelled.pairs, (Pairs{{0, 9}, {3, 0}, {5, 1}}));
        QCOMPARE(labelled.notes, std::vector<std::string>{"In the file of pairs: Column 3 was not used."});
        QCOMPARE(givenIn("0 9 1\n1 0 0\n5 1 0\n").pairs, (Pairs{{0, 9}, {5, 1}}));
        QCOMPARE(givenIn(",0,1\n3,0,9\n7,5,33\n9,2,5\n").pairs, (Pairs{{0, 9}, {5, 33}, {2, 5}}));
        QCOMPARE(givenIn(",source,target\n0,0,9\n1,5,33\n").pairs, (Pairs{{0, 9}, {5, 33}}));
        QCOMPARE(givenIn("1,5,1\n2,7,0\n3,9,1\n").pairs, (Pairs{{1, 5}, {2, 7}, {3, 9}}));
        QCOMPARE(givenIn("1,5,0.5\n2,7,2.5\n").pairs, (Pairs{{1, 5}, {2, 7}}));
        const std::string doubt = refusal([] { givenIn("1,0,9\n2,5,33\n3,2,5\n"); });
        VERIFY_CONTAINS(doubt, "only number the rows");
        VERIFY_CONTAINS(doubt, "the headings source,target");
        QVERIFY(givenIn("0,9\n5,33\n").notes.empty());
    }

    void aListThatEndsInATieSaysSo() {
        const MissingLinks links = predicted(numberedNetwork(ring(12)), "common-neighbours");
        const auto said = [&](std::size_t count) { return joined(trustStatements(links, count, {}), " "); };
        VERIFY_CONTAINS(said(5), "The whole list is tied");
        QVERIFY(said(12).find("tied") == std::string::npos);
        VERIFY_CONTAINS(said(15), "The last 3 places");
        QCOMPARE(placeOf(1, links.ranking), 7U);
    }

    void aListReadsBackWhateverItsNames() {
        const Folder folder;
        Dataset dataset = holding(numberedNetwork(ring(7)));
        dataset.network.names = {"#tag", "%p", "'=x", "=1+1", "a \"b\"", "a,b", "c;d"};
        const std::vector<RankedLink> all = predicted(dataset.network, "jaccard").ranking;
        const auto file = folder.write("list.csv", linksCsv(dataset, all, true));
        QVERIFY(std::ranges::equal(readGivenPairs(file, dataset, RunContext()).pairs, all, {}, {}, &RankedLink::pair));
    }

    void trustCountsTheHiddenEdgesOfEachList() {
        const DryRun run{.hidden = {{0, 1}, {0, 3}, {4, 5}},
                         .ranking = {{{0, 1}, 9}, {{1, 2}, 8}, {{0, 2}, 7}, {{0, 3}, 6}, {{2, 3}, 5}},
                         .possiblePairs = 12};
        const Trust overall = trustIn(run, 4, false);
        QCOMPARE(overall.precision(), 0.5);
        QCOMPARE(overall.attainable, 3U);
        QCOMPARE(overall.byChance, 0.25);
        QCOMPARE(overall.coverage, 2.0 / 3);
        // Node 0 lists 1 and 2, node 1 lists 0 and 2, node 3 lists 0 and 2; nodes 4 and 5 have no candidate.
        const Trust perNode = trustIn(run, 2, true);
        QCOMPARE(perNode.listed, 6U);
        QCOMPARE(perNode.found, 3U);
        QCOMPARE(perNode.attainable, 4U);
    }

    void theDryRunOfARandomGraphIsAtChance() {
        const MissingLinks links = predicted(numberedNetwork(randomConnected(120, 1200, 2)), "resource-allocation");
        QCOMPARE(links.dryRun->hidden.size(), 120U);
        const Trust trust = trustIn(*links.dryRun, 1000, false);
        QCOMPARE(trust.byChance, 120.0 / (120 * 119 / 2.0 - 1080));
        VERIFY_NEAR(trust.precision(), trust.byChance, 0.015);
    }

    void aTreeIsRankedWithoutAClaimAndACompleteGraphIsRefused() {
        const MissingLinks links = predicted(numberedNetwork(randomConnected(20, 19, 1)), "jaccard");
        QVERIFY(!links.dryRun && !links.ranking.empty());
        VERIFY_CONTAINS(links.notes.at(0), "could not be checked");
        VERIFY_CONTAINS(refusal([] { predicted(numberedNetwork(complete(5)), "jaccard"); }), "no link is missing");
        VERIFY_CONTAINS(refusal([] { predicted(numberedNetwork(ring(5)), "transe"); }), "typed networks");
    }

    void namesAreFoundAsPeopleTypeThem() {
        const Folder folder;
        const auto dataset = friends(folder);
        const NodeSearch search(*dataset);
        const auto found = [&](std::string_view name) { return dataset->network.names[search.require(name)]; };
        QCOMPARE(found(" ada "), "Ada");
        QCOMPARE(found("E\u0301MILE"), "Émile");
        QCOMPARE(found("li,_cy"), "Li, Cy");
        QCOMPARE(found("bo"), "bo");
        VERIFY_CONTAINS(refusal([&] { found("BO"); }), "did you mean 'Bo', 'bo'?");
        VERIFY_CONTAINS(refusal([&] { found("Adq"); }), "did you mean 'Ada'?");
        VERIFY_CONTAINS(refusal([&] { found("cy"); }), "'Li, Cy'");
        QCOMPARE(refusal([&] { found("Quentin"); }), "friends has no node 'Quentin'");
    }

    void everyGivenPairIsAccountedForAndNamesStayText() {
        const Folder folder;
        const auto dataset = friends(folder);
        const auto file =
            folder.write("pairs.csv", "Source;Target\r\n\r\nada;=Dee\r\nBo;Li, Cy\r\nZed;Émile\r\nBo;Bo\r\n");
        const GivenPairs given = readGivenPairs(file, *dataset, RunContext());
        const MissingLinks links = predicted(dataset->network, "common-neighbours", given.pairs);
        QCOMPARE(givenPairsCsv(*dataset, links, given, true),
                 "source,target,score,shared_neighbours,shared_names,rank,note\n"
                 "Ada,\"'=Dee\",2,2,\"Bo; Li, Cy\",1,\n"
                 "Bo,\"Li, Cy\",,,,,\"already linked\"\n"
                 "Zed,Émile,,,,,\"unknown node: Zed\"\n"
                 "Bo,Bo,,,,,\"the same node twice\"\n");
        VERIFY_CONTAINS(
            refusal([&] { readGivenPairs(folder.write("other.csv", "1,2\n3,4\n"), *dataset, RunContext()); }),
            "none of its names is known");
    }
};

EDGEWISE_TEST(PredictionTest)
#include "prediction_test.moc"
