#include "harness/web_server.hpp"

#include "datasets/fetch.hpp"
#include "support/files.hpp"

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

const std::string square = "0 1\n1 2\n2 3\n3 0\n0 2\n";
const std::string relabelled = "a b\nb c\nc d\nd a\na c\n";

/// The checksum is that of sha256sum.
std::string entryAt(const std::string& address) {
    return "[[dataset]]\nid = 'square'\nname = 'Square'\nnodes = 4\nedges = 5\nfile = 'square.txt'\n"
           "sha256 = 'ae5e015949c73bf59835098cd1faaf2d5063a43bfea9b71035e159bce539598f'\naddress = '" +
           address + "'\n";
}

} // namespace

class FetchTest : public QObject {
    Q_OBJECT
private slots:
    void theCatalogueDescribesThirteenNetworks() {
        qunsetenv("EDGEWISE_CATALOGUE");
        std::set<std::string> ids;
        for (const PublicNetwork& network : publicNetworks()) {
            ids.insert(network.id);
            QVERIFY(!network.description.empty() && !network.citation.empty() && network.source().starts_with("http"));
        }
        QCOMPARE(ids.size(), 13U);
        QCOMPARE(publicNetwork("GR_QC").edges, 13422U);
        VERIFY_CONTAINS(refusal([] { publicNetwork("facebok"); }), "did you mean 'facebook'");
    }

    void theReferenceCopiesHaveTheCountsAndChecksums() {
        SKIP_WITHOUT_REFERENCE_DATA();
        const Folder cache;
        qputenv("XDG_CACHE_HOME", cache.path().c_str());
        std::vector<std::string> notes;
        const RunContext context = RunContext().noting([&](const std::string& note) { notes.push_back(note); });
        for (const auto& [id, file] : {std::pair("facebook", "homogeneous/facebook_combined.txt"),
                                       {"blogcatalog", "homogeneous/blogcatalog.mat"},
                                       {"gr-qc", "homogeneous/ca-GrQc.txt"},
                                       {"astroph", "homogeneous/ca-AstroPh.mtx.gz"},
                                       {"ppi", "homogeneous/Homo_sapiens.mat"},
                                       {"wikipedia", "homogeneous/POS.mat"},
                                       {"collegemsg", "temporal/CollegeMsg.txt.gz"},
                                       {"mathoverflow", "temporal/sx-mathoverflow.txt.gz"},
                                       {"pubmed", "heterogeneous/PubMed"}}) {
            adoptCopy(publicNetwork(id), referenceFile("data") / file, context);
            QVERIFY(fetchedPath(publicNetwork(id)));
        }
        QVERIFY(notes.empty());
    }

    void aDownloadFollowsARedirectAndReportsProgress() {
        const WebServer server(
            {{"/old", {.status = "302 Found", .headers = "Location: /new\r\n"}}, {"/new", {.body = square}}});
        const OwnCatalogue catalogue(entryAt(server.origin + "/old"));
        const PublicNetwork network = publicNetwork("square");
        QVERIFY(!fetchedPath(network));
        QCOMPARE(server.requests, 0);
        Transfer last;
        download(network, RunContext(), [&](Transfer transfer) { last = transfer; });
        QCOMPARE(readFile(fetchedPath(network).value()), square);
        QCOMPARE(last.bytes, square.size());
        QCOMPARE(last.fraction(), 1.0);
        QCOMPARE(catalogue.entriesInCache(), 1);
    }

    void aFailedDownloadSaysWhyAndLeavesNothing() {
        const LoopbackPort closed;
        const WebServer server({{"/cut", {.body = square, .missing = 100}},
                                {"/page", {.body = "<!DOCTYPE html>\n<html><body>Sign in</body></html>"}},
                                {"/short", {.body = "0 1\n1 2\n2 3\n3 0\n"}},
                                {"/other", {.body = relabelled}},
                                {"/empty", {}},
                                {"/loop", {.status = "302 Found", .headers = "Location: /loop\r\n"}},
                                {"/busy", {.status = "503 Service Unavailable"}}});
        for (const auto& [address, cause] : {std::pair(server.origin + "/gone", "no longer has it (HTTP 404)"),
                                             {server.origin + "/busy", "refused (HTTP 503)"},
                                             {server.origin + "/cut", "cut before the end"},
                                             {server.origin + "/page", "a web page in place of the data"},
                                             {server.origin + "/short", "4 edges, but that of Square has"},
                                             {server.origin + "/other", "checksum"},
                                             {server.origin + "/empty", "/empty: "},
                                             {server.origin + "/loop", "redirects"},
                                             {closed.origin + "/square", "cannot be reached"}}) {
            const OwnCatalogue catalogue(entryAt(address));
            VERIFY_CONTAINS(refusal([] { download(publicNetwork("square")); }), cause);
            QCOMPARE(catalogue.entriesInCache(), 0);
        }
    }

    void aCancelledDownloadKeepsTheEarlierCopy() {
        const WebServer server({{"/slow", {.body = "0 1\n", .missing = 100, .stalls = true}}});
        const OwnCatalogue catalogue(entryAt(server.origin + "/slow"));
        const PublicNetwork network = publicNetwork("square");
        adoptCopy(network, catalogue.folder.write("mine.txt", square));
        std::stop_source stop;
        const RunContext context({}, {.stop = stop.get_token()});
        const auto stopMidway = [&](Transfer transfer) { return transfer.bytes > 0 && stop.request_stop(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, download(network, context, stopMidway));
        QCOMPARE(readFile(fetchedPath(network).value()), square);
        QCOMPARE(catalogue.entriesInCache(), 1);
    }

    void aUsersCopyIsJudgedByItsCounts() {
        const OwnCatalogue catalogue(entryAt(""));
        const PublicNetwork network = publicNetwork("square");
        VERIFY_CONTAINS(refusal([&] { download(network); }), "no address");
        VERIFY_CONTAINS(refusal([&] { adoptCopy(network, catalogue.folder.write("line.txt", "0 1\n1 2\n")); }),
                        "3 nodes, 2 edges, but that of Square has 4 nodes, 5 edges");
        VERIFY_CONTAINS(refusal([&] { adoptCopy(network, catalogue.folder.path("absent")); }), "No such file");
        QVERIFY(!fetchedPath(network));
        std::string note;
        adoptCopy(network, catalogue.folder.write("named.txt", relabelled),
                  RunContext().noting([&](const std::string& text) { note = text; }));
        VERIFY_CONTAINS(note, "checksum is not that of square.txt");
        adoptCopy(network, fetchedPath(network).value());
        QCOMPARE(readFile(fetchedPath(network).value()), relabelled);
    }

    void aCatalogueCannotNameAPlaceOutsideTheCache() {
        const auto refused = [](const std::string& keys) {
            const OwnCatalogue catalogue("[[dataset]]\nnodes = 1\nedges = 1\n" + keys);
            return refusal(publicNetworks);
        };
        VERIFY_CONTAINS(refused("id = '../up'"), "line 1: a dataset needs an id");
        VERIFY_CONTAINS(refused("id = 'a'\naddress = 'x'\nfile = 'b/../../c'"), "plain name");
        VERIFY_CONTAINS(refused("id = 'a'\nurl = 'x'"), "'url' is not a key");
    }
};

EDGEWISE_TEST(FetchTest)
#include "fetch_test.moc"
