// What "cmake --install" leaves, used from outside the source and build trees.
#include "harness/harness.hpp"

#include "support/files.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMimeDatabase>
#include <QProcess>
#include <QRegularExpression>

using namespace edgewise;
using namespace edgewise::test;

namespace {

/// The standard output of a program that must succeed.
QString outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    const bool finished = process.waitForFinished(-1);
    const QString output = process.readAllStandardOutput();
    if (!finished || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        QTest::qFail(qPrintable(program + " failed:\n" + output + process.readAllStandardError()), __FILE__, __LINE__);
    }
    return output;
}

QStringList matches(const QString& text, const QString& pattern) {
    QStringList found;
    for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text)) {
        found.append(match.captured(1));
    }
    return found;
}

QStringList flagsIn(const QString& help) {
    return matches(help, "^  (?:-\\w, ?)?(--[a-z-]+)");
}

} // namespace

class InstalledTest : public QObject {
    Q_OBJECT

    Folder folder_;

    [[nodiscard]] QString at(std::string_view name) const { return QString::fromStdString(folder_.path(name)); }
    [[nodiscard]] QString cli(const QStringList& words) const { return outputOf(at("moved/bin/edgewise-cli"), words); }
    [[nodiscard]] QStringList commands() const { return matches(cli({"--help"}), "^  ([a-z]+)  "); }
    [[nodiscard]] QString shared(const std::string& name) const {
        return QString::fromStdString(readFile(folder_.path("moved/share/" + name)));
    }
    [[nodiscard]] QString page(const std::string& name) const {
        return shared("man/man1/" + name + ".1").replace("\\-", "-");
    }

    /// What Tab offers for the last of these words.
    [[nodiscard]] QStringList offered(const QStringList& words) const {
        const QString script = R"(source "$0"; COMP_WORDS=(edgewise-cli "$@"); COMP_CWORD=$#
                                  _edgewise_cli; echo "${COMPREPLY[@]}")";
        const QString file = at("moved/share/bash-completion/completions/edgewise-cli");
        return outputOf("bash", QStringList{"-c", script, file} + words).trimmed().split(' ', Qt::SkipEmptyParts);
    }

private slots:
    void initTestCase() {
        // By component, which leaves the manifest of a real install alone.
        for (const char* component : {"cli", "desktop"}) {
            outputOf(EDGEWISE_CMAKE,
                     {"--install", EDGEWISE_BUILD_DIR, "--prefix", at("first"), "--component", component});
        }
        std::filesystem::rename(folder_.path("first"), folder_.path("moved"));
    }

    void theExampleGetsTheAucOfTheCommandLine() {
        outputOf(EDGEWISE_CMAKE,
                 {"-S", at("moved/share/doc/edgewise/examples/library"), "-B", at("example"), "-GNinja",
                  "-DCMAKE_PREFIX_PATH=" + at("moved"), QString("-DCMAKE_CXX_COMPILER=") + EDGEWISE_COMPILER,
                  QString("-DCMAKE_CXX_FLAGS=") + EDGEWISE_FLAGS});
        outputOf(EDGEWISE_CMAKE, {"--build", at("example")});
        QCOMPARE(cli({"export", "builtin:communities,nodes=200", "--out", at("links.csv")}), "");

        for (const char* method : {"adamic-adar", "le"}) {
            const QStringList found = outputOf(at("example/evaluate"), {at("links.csv"), method}).trimmed().split('\n');
            const QString json = cli({"run", "--network", at("links.csv"), "--method", method, "--repeats", "2",
                                      "--train-fraction", "0.7", "--format", "json"});
            const QJsonArray rows = QJsonDocument::fromJson(json.toUtf8()).array();
            QCOMPARE(found.size(), 2);
            QCOMPARE(rows.size(), 2);
            VERIFY_NEAR(found[0].toDouble(), rows[0]["auc"].toDouble(), 0);
            VERIFY_NEAR(found[1].toDouble(), rows[1]["auc"].toDouble(), 0);
        }
    }

    void theOneHeaderIncludesOnlyTheStandardLibrary() {
        const std::filesystem::directory_iterator headers(folder_.path("moved/include/edgewise"));
        QCOMPARE(std::distance(begin(headers), end(headers)), 1);
        const QString header = QString::fromStdString(readFile(folder_.path("moved/include/edgewise/edgewise.hpp")));
        QCOMPARE(matches(header, "^#include <([a-z_]+)>").size(), header.count("#include"));
    }

    void theManualPageAndTheCompletionHaveEveryCommandAndFlag() {
        const QString manual = page("edgewise-cli");
        QVERIFY(commands().contains("run"));
        QCOMPARE(offered({""}), commands());
        QCOMPARE(matches(manual, "^\\.SS ([a-z]+)"), commands());
        for (const QString& command : commands()) {
            QStringList flags = flagsIn(cli({command, "--help"}));
            for (const QString& flag : flags) {
                QVERIFY2(manual.contains("\\fB" + flag + "\\fR"), qPrintable(flag));
            }
            QStringList completions = offered({command, "-"});
            flags.sort();
            completions.sort();
            QCOMPARE(completions, flags);
        }
    }

    void theShellCompletesValues() {
        QCOMPARE(offered({"run", "--method", "jaccard,node2"}), QStringList{"jaccard,node2vec"});
        QCOMPARE(offered({"run", "--splitter", "=", "ti"}), QStringList{"timestamp"});
        QCOMPARE(offered({"demo", "--backend", "s"}), QStringList{"slurm"});
        QCOMPARE(offered({"run", "--world", "="}), QStringList({"open", "closed"}));
        QCOMPARE(offered({"list", "--json", "met"}), QStringList({"methods", "metrics"}));
        QCOMPARE(offered({"run", "--project", ""}), QStringList());
    }

    void theWindowsManualPageHasExactlyItsFlags() {
        if (EDGEWISE_DESKTOP == 0) {
            QSKIP("the window is not built");
        }
        const QStringList flags = flagsIn(outputOf(at("moved/bin/edgewise"), {"--help"}));
        const QStringList described = matches(page("edgewise"), "(--[a-z-]+)");
        QVERIFY(flags.contains("--export"));
        QCOMPARE(QSet(described.begin(), described.end()), QSet(flags.begin(), flags.end()));
    }

    void theDesktopKnowsAProjectByNameAndByContent() {
        if (EDGEWISE_DESKTOP == 0) {
            QSKIP("the window is not built");
        }
        VERIFY_CONTAINS(
            cli({"run", "--network", "builtin:karate", "--method", "jaccard", "--project", at("p.edgewise")})
                .toStdString(),
            "Jaccard");
        qputenv("XDG_DATA_DIRS", at("moved/share").toUtf8());
        const QString entry = shared("applications/edgewise.desktop");
        for (const auto mode : {QMimeDatabase::MatchExtension, QMimeDatabase::MatchContent}) {
            QCOMPARE(QStringList{QMimeDatabase().mimeTypeForFile(at("p.edgewise"), mode).name()},
                     matches(entry, "^MimeType=(.*);"));
        }
        const std::string icon = matches(entry, "^Icon=(.*)").value(0).toStdString();
        QVERIFY(shared("icons/hicolor/scalable/apps/" + icon + ".svg").startsWith("<svg"));
    }
};

EDGEWISE_TEST(InstalledTest)
#include "installed_test.moc"
