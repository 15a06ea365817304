// Projects that the window cannot write: another program has them, they are read-only, or the disk is full.
#include "common/strings.hpp"
#include "harness/fixtures.hpp"
#include "harness/hardships.hpp"
#include "support/files.hpp"
#include "ui/user.hpp"

#include <QLineEdit>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

constexpr auto reading = Project::Access::Read;

std::string savedProject() {
    return fixture("format-1.edgewise");
}

void open(User& user, const std::filesystem::path& path) {
    user.window.open({path});
    user.waitUntil([&] { return user.window.workspace().path() == path; }, "the project");
}

void saveAs(User& user, const std::filesystem::path& path) {
    user.click("Save as");
    user.chooseFile(path);
    user.waitUntil([&] { return user.window.workspace().path() == path; }, "the copy");
}

void setSeed(User& user, int seed) {
    user.window.workspace().edit([seed](Experiment& experiment) { experiment.seed = seed; });
}

void flush(User& user) {
    bool flushed = false;
    user.window.workspace().flush([&] { flushed = true; });
    user.waitUntil([&] { return flushed; }, "the disk");
}

} // namespace

class HindranceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { obeyPermissions(); }

    void aProjectThatCannotBeWrittenIsShownExportedAndRunInACopy_data() {
        QTest::addColumn<QString>("protectedName");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a writer") << "" << "Another Edgewise has it open for writing";
        QTest::newRow("the file") << "in/p.edgewise" << "The file is read-only";
        QTest::newRow("the folder") << "in" << "Its folder is read-only";
    }

    void aProjectThatCannotBeWrittenIsShownExportedAndRunInACopy() {
        QFETCH(const QString, protectedName);
        QFETCH(const QString, cause);
        User user;
        const auto path = user.folder.write("in/p.edgewise", savedProject());
        std::optional<Project> writer;
        std::optional<ReadOnly> protection;
        if (protectedName.isEmpty()) {
            writer.emplace(path, Project::Access::Write);
        } else {
            protection.emplace(user.folder.path(protectedName.toStdString()));
        }
        const std::string before = readFile(path);
        open(user, path);
        user.waitForText(cause);
        QCOMPARE(user.window.windowTitle(), "p (read-only)");
        user.chooseTab("Heatmap");
        QVERIFY(user.heatmap().value({0, 0}));
        user.chooseTab("tuned"); // curves, which are read from the file
        user.figure();
        user.chooseMenu("Export results");
        user.click("Save");
        user.chooseFile(user.folder.path("curves.svg"));
        user.waitForText("Saved curves.svg");
        VERIFY_CONTAINS(readFile(user.folder.path("curves.svg")), "Katz");

        user.window.showPage(Page::Experiment);
        user.type("seed", "8");
        user.click("Run");
        user.waitForText("Run in a copy?");
        saveAs(user, user.folder.path("copy.edgewise"));
        QVERIFY(user.finishRun().startsWith("Finished"));
        QVERIFY(!user.textOf(user.window).contains(cause));
        const Project copy(user.folder.path("copy.edgewise"), reading);
        QCOMPARE(copy.rows().size(), 13U);
        QCOMPARE(copy.experiment().value().seed, 8U);
        QVERIFY(readFile(path) == before);
    }

    void reopeningShowsTheWritersNewsAndWritesOnceItHasGone() {
        User user;
        const auto path = user.folder.write("p.edgewise", savedProject());
        std::optional<Project> writer(std::in_place, path, Project::Access::Write);
        open(user, path);
        writer->removeResults({user.rows().front().key});
        user.click("Reopen");
        QTRY_COMPARE(user.rows().size(), 9U);
        QVERIFY(user.window.workspace().hindrance().readOnly);

        setSeed(user, 8);
        flush(user);
        writer.reset();
        user.click("Reopen");
        user.waitForText("Save your changes first?");
        user.click("Discard");
        user.waitForText("Saves as you work");
        QCOMPARE(user.window.workspace().experiment().seed, 7U);
    }

    void aRunThatFillsTheDiskGoesOnInACopy() {
        User user;
        const auto path = user.folder.write("p.edgewise", savedProject());
        open(user, path);
        user.window.workspace().edit([](Experiment& experiment) {
            experiment.methods = {{.id = "jaccard"}};
            experiment.repeats = 20;
        });
        {
            const FullDisk full(std::filesystem::file_size(path) + 30'000);
            user.startRun();
            user.waitForText("The project cannot be written");
        }
        const std::vector<ResultRow> kept = Project(path, reading).rows();
        QVERIFY(kept.size() > 10 && kept.size() < 30);
        saveAs(user, user.folder.path("elsewhere.edgewise"));
        user.click("Run again");
        user.waitForText("Finished");
        QCOMPARE(user.rows().size(), 30U);
        for (const ResultRow& row : kept) {
            QCOMPARE(std::ranges::count(user.rows(), row), 1); // with its times, so it was not run again
        }
    }

    void editsWaitUntilTheyCanBeWritten() {
        User user;
        const auto path = user.folder.write("in/p.edgewise", savedProject());
        open(user, path);
        {
            const ReadOnly protection(path.parent_path());
            user.addNetwork(user.folder.write("cliques.txt", cliqueChain(3)));
            user.waitForText("read-only");
            user.click("Cancel");
            setSeed(user, 8); // and no second dialog
            flush(user);
            user.waitForText("Edits are not saved");
            user.window.close();
            user.waitForText("Save your changes first?");
            user.click("Cancel");
        }
        user.chooseMenu("Save project");
        user.waitForText("Saved just now");
        QCOMPARE(Project(path, reading).inputs().datasets.size(), 3U);
        QCOMPARE(Project(path, reading).experiment().value().seed, 8U);
    }

    void anUntitledProjectIsSavedThoughItCouldNeverBeWritten() {
        User user;
        {
            const FullDisk full(1000);
            user.addNetwork(user.folder.write("cliques.txt", cliqueChain(3)));
            user.waitForText("The project cannot be written");
        }
        saveAs(user, user.folder.path("rescued.edgewise"));
        flush(user);
        QCOMPARE(Project(user.folder.path("rescued.edgewise"), reading).inputs().datasets.size(), 1U);
    }

    void aCutOrEmptyFileIsRefusedUntouched() {
        User user;
        for (const std::size_t length : {std::size_t{0}, savedProject().size() - 1}) {
            const auto path = user.folder.write("cut.edgewise", savedProject().substr(0, length));
            user.window.open({path});
            user.waitForText(length == 0 ? "the file is empty" : "cut short");
            user.click("Close");
            QVERIFY(readFile(path) == savedProject().substr(0, length));
        }
    }
};

EDGEWISE_TEST(HindranceTest)
#include "hindrance_test.moc"
