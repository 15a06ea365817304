// The library's one header, against the command line.
#include "harness/harness.hpp"

#include "api/edgewise.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace edgewise;
using namespace edgewise::test;

namespace {

void compareWithCommandLine(const std::vector<api::Row>& rows, const QString& words, const std::string& metric) {
    QProcess cli;
    cli.start(QString::fromStdString(builtProgram("edgewise-cli")), ("run --format json " + words).split(' '));
    QVERIFY(cli.waitForFinished(-1));
    QVERIFY2(cli.exitCode() == 0, cli.readAllStandardError().constData());
    const QJsonArray records = QJsonDocument::fromJson(cli.readAllStandardOutput()).array();
    QCOMPARE(records.size(), std::ssize(rows));
    auto row = rows.begin();
    for (const auto record : records) {
        QCOMPARE(row->texts.at("method"), record.toObject().value("method").toString().toStdString());
        VERIFY_NEAR(row->numbers.at(metric), record.toObject().value(metric.c_str()).toDouble(), 0);
        ++row;
    }
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void aFileIsReadWithItsImportOptions() {
        const Folder folder;
        const std::string file = folder.write("triangle.txt", "a b\nb c\nc a\nc d\n");
        QCOMPARE(api::Network(file, {{"header", "no"}}).edgeCount(), 4U);
        QCOMPARE(api::Network(file, {{"header", "yes"}}).edgeCount(), 3U);
        QCOMPARE(api::Network(file).nodeCount(), 4U);
    }

    void parametersAndListsMeanWhatTheFlagsDo() {
        const auto rows = api::Network("builtin:karate")
                              .evaluate("node2vec", {{"q", "0.50"}}, {{"dimension", "4, 8"}, {"repeats", "2"}}, 1);
        QCOMPARE(rows.size(), 4U);
        QCOMPARE(rows.front().texts.at("tuned"), "false");
        QVERIFY(!rows.front().numbers.contains("macro_f1") && !rows.front().texts.contains("macro_f1"));
        compareWithCommandLine(
            rows, "--network builtin:karate --method node2vec --set node2vec.q=0.5 --dimension 4,8 --repeats 2", "auc");
    }

    void aTypedTaskGetsItsOwnRepeats() {
        compareWithCommandLine(api::Network("builtin:bibliography")
                                   .evaluate("le", {}, {{"task", "node-classification"}, {"dimension", "4"}}),
                               "--network builtin:bibliography --method le --task node-classification --dimension 4",
                               "macro_f1");
    }

    void badInputIsRefusedWithTheReason() {
        const api::Network karate("builtin:karate");
        VERIFY_CONTAINS(refusal([] { return api::Network("/no/such.csv"); }), "such.csv");
        VERIFY_CONTAINS(refusal([] { return api::Network("builtin:karate", {{"colour", "red"}}); }), "colour");
        VERIFY_CONTAINS(refusal([&] { return karate.evaluate("jacard"); }), "jaccard");
        VERIFY_CONTAINS(refusal([&] { return karate.evaluate("node2vec", {{"q", "low"}}); }), "low");
        VERIFY_CONTAINS(refusal([&] { return karate.evaluate("jaccard", {{"colour", "red"}}); }), "colour");
        VERIFY_CONTAINS(refusal([&] { return karate.evaluate("jaccard", {}, {{"repeat", "2"}}); }), "repeats");
        VERIFY_CONTAINS(refusal([&] { return karate.evaluate("jaccard", {}, {}, -1); }), "threads");
    }
};

EDGEWISE_TEST(LibraryTest)
#include "library_test.moc"
