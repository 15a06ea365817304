// Files that must be refused untouched, and places that cannot be written.
#include "harness/fixtures.hpp"
#include "harness/hardships.hpp"
#include "harness/harness.hpp"

#include "experiment/experiment_file.hpp"
#include "project/database.hpp"
#include "project/exporting.hpp"
#include "project/project.hpp"
#include "project/unwritable.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

using namespace edgewise;
using namespace edgewise::test;

namespace {

constexpr auto reading = Project::Access::Read;
constexpr auto writing = Project::Access::Write;

std::map<std::string, std::string> contents(const Folder& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        if (entry.is_regular_file()) {
            files[entry.path()] = readFile(entry.path());
        }
    }
    return files;
}

void verifyRefusedUntouched(const Folder& folder, const std::string& name, const std::string& cause) {
    const std::string expected = name + ": " + cause;
    const auto before = contents(folder);
    for (const auto access : {reading, writing}) {
        const std::string message = refusal([&] { Project(folder.path(name), access); });
        VERIFY_CONTAINS(message, expected);
        QVERIFY(contents(folder) == before);
    }
}

Result largeResult(std::uint64_t key) {
    Result result;
    result.row.key = {key};
    result.row.status = Status::Ok;
    result.testScores.edges.resize(2000, 0.5);
    return result;
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { obeyPermissions(); }

    void aProjectCutShortAnywhereIsRefusedUntouched() {
        const Folder folder;
        const std::string whole = fixture("format-1.edgewise");
        std::vector<std::size_t> lengths{1, 15, 16, 71, 72, 99, 100, whole.size() - 1};
        for (std::size_t page = 4096; page < whole.size(); page += 4096) {
            lengths.insert(lengths.end(), {page - 1, page, page + 1});
        }
        Random random(Key{1});
        for (int i = 0; i < 200; ++i) {
            lengths.push_back(1 + random.below(whole.size() - 1));
        }
        for (const std::size_t length : lengths) {
            folder.write("cut", whole.substr(0, length));
            // The first 72 bytes of an SQLite file say whose it is.
            verifyRefusedUntouched(folder, "cut", length < 72 ? "not an Edgewise project" : "the project is cut short");
        }
    }

    void aForeignOrNewerFileIsRefusedUntouched() {
        const Folder folder;
        const std::string whole = fixture("format-1.edgewise");
        openDatabase(folder.write("newer", whole), true)->exec("PRAGMA user_version = 99");
        openDatabase(folder.write("other", whole), true)->exec("PRAGMA application_id = 1");
        folder.write("edges", "1 2\n2 3\n");
        folder.write("experiment", fixture("format-1.toml"));
        {
            // As its program left it in a crash, with changes that SQLite would move into the file.
            SQLite::Database live(folder.write("live", "").string(), SQLite::OPEN_READWRITE);
            live.exec("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)");
            std::filesystem::copy(folder.path("live"), folder.path("logged"));
            std::filesystem::copy(folder.path("live-wal"), folder.path("logged-wal"));
        }
        verifyRefusedUntouched(folder, "newer", "this Edgewise reads projects up to format");
        for (const char* name : {"other", "edges", "experiment", "logged"}) {
            verifyRefusedUntouched(folder, name, "not an Edgewise project");
        }
        VERIFY_CONTAINS(refusal([&] { Project(folder.write("empty", ""), reading); }), "the file is empty");
        VERIFY_CONTAINS(refusal([&] { Project(folder.path("absent"), reading); }), "no such project");
        QVERIFY(!std::filesystem::exists(folder.path("absent")));
    }

    void aNewerForeignOrBrokenExperimentIsRefusedUntouched() {
        const Folder folder;
        const std::string whole = fixture("format-1.toml");
        const auto whyNot = [&](const std::string& text) {
            const std::string message = refusal([&] { readStudy(folder.write("e.toml", text)); });
            return readFile(folder.path("e.toml")) == text ? message : "(changed)";
        };
        VERIFY_CONTAINS(whyNot("format = 99\n" + whole.substr(whole.find('\n', whole.find("format = 1")))),
                        "install a newer one");
        VERIFY_CONTAINS(whyNot(fixture("format-1.edgewise")), "not valid TOML");
        VERIFY_CONTAINS(whyNot("[package]\nname = 'other'\n"), "e.toml, line 1");
        // TOML has no mark for its end, so only a cut within a text or a list can be told.
        for (std::size_t end = whole.find('"'); end != std::string::npos; end = whole.find('"', end + 1)) {
            VERIFY_CONTAINS(whyNot(whole.substr(0, end)), "not valid TOML");
        }
    }

    void aFullDiskLeavesTheProjectWholeAndACopyGoesOn() {
        Random random(Key{2});
        for (int round = 0; round < 8; ++round) {
            const Folder folder;
            Project project(folder.write("p.edgewise", fixture("format-1.edgewise")), writing);
            std::vector<ResultRow> stored = project.rows();
            {
                const FullDisk full(std::filesystem::file_size(project.path()) + random.below(60'000));
                const auto fill = [&] {
                    for (std::uint64_t key = 1; key < 10; ++key) {
                        project.store(largeResult(key));
                        stored.push_back(largeResult(key).row);
                    }
                };
                QVERIFY_THROWS_EXCEPTION(Unwritable, fill());
                VERIFY_CONTAINS(project.obstacle(), "full");
                QCOMPARE(project.rows(), stored);
            }
            QCOMPARE(contents(folder).size(), 1U);
            QCOMPARE(openDatabase(project.path(), false)->execAndGet("PRAGMA integrity_check").getString(), "ok");
            project.saveAs(folder.path("elsewhere.edgewise"));
            QCOMPARE(project.obstacle(), "");
            project.store(largeResult(10));
            QCOMPARE(project.rows().size(), stored.size() + 1);
            QCOMPARE(Project(folder.path("p.edgewise"), reading).rows(), stored);
        }
    }

    void aProjectThatCouldNotBeMadeCanBeMadeLater() {
        for (std::uintmax_t room = 0; room < 40'000; room += 4096) {
            const Folder folder;
            {
                const FullDisk full(room);
                QVERIFY_THROWS_EXCEPTION(Unwritable, Project(folder.path("p.edgewise"), writing));
            }
            Project(folder.path("p.edgewise"), writing).store(largeResult(1));
            QCOMPARE(openDatabase(folder.path("p.edgewise"), false)->execAndGet("PRAGMA auto_vacuum").getInt(), 1);
        }
    }

    void aCopyOrExportOnAFullDiskLeavesWhatWasThereAndNothingElse() {
        const Folder folder;
        Project project(folder.write("p.edgewise", fixture("format-1.edgewise")), writing);
        const Inputs inputs = project.inputs();
        const auto typed = loadDataset(networkSource("builtin:bibliography,nodes=100,links=600,attributes=0"));
        exportNetwork(*typed, folder.path("typed.csv"));
        QVERIFY(std::filesystem::file_size(folder.path("typed-nodes.csv")) < 4000); // it fits, and the links do not
        folder.write("old.edgewise", "old");
        folder.write("old.toml", "old");
        const auto before = contents(folder);
        const auto verifyRefused = [&](std::uintmax_t room, const std::string& name, const auto& write) {
            const FullDisk full(room);
            VERIFY_CONTAINS(refusal([&] { write(folder.path(name)); }), folder.path(name).string());
            QVERIFY(contents(folder) == before);
        };
        for (const char* name : {"old.edgewise", "new.edgewise"}) {
            verifyRefused(50'000, name, [&](const auto& path) { project.saveAs(path); });
        }
        verifyRefused(100, "old.toml", [&](const auto& path) { writeFile(path, reproducingToml(project)); });
        verifyRefused(100, "n.csv", [&](const auto& path) { exportNetwork(*inputs.datasets[0], path); });
        verifyRefused(4000, "t.csv", [&](const auto& path) { exportNetwork(*typed, path); });
        verifyRefused(100, "s.csv", [&](const auto& path) { exportScores(project, inputs, project.rows()[0], path); });
        QCOMPARE(project.path(), folder.path("p.edgewise"));

        // The disk fills after the first repeat, which alone would pass for a folder of splits.
        std::optional<FullDisk> full;
        const RunContext filling({}, {.onProgress = [&](double done) {
                                     if (done > 0 && !full) {
                                         full.emplace(100);
                                     }
                                 }});
        VERIFY_CONTAINS(refusal([&] { exportSplits({}, *inputs.datasets[0], folder.path("splits"), filling); }),
                        "splits/trE_1.csv: cannot write");
        QVERIFY(contents(folder) == before);
    }

    void aReadOnlyFileOrFolderIsReadAndACopyGoesOn() {
        for (const auto& [name, cause] : std::map<std::string, std::string>{
                 {"in", "its folder is read-only"}, {"in/p.edgewise", "the file is read-only"}}) {
            const Folder folder;
            const auto path = folder.write("in/p.edgewise", fixture("format-1.edgewise"));
            const ReadOnly locked(folder.path(name));
            QCOMPARE(refusal([&] { Project(path, writing); }), path.string() + ": cannot write: " + cause);
            Project project(path, reading);
            VERIFY_CONTAINS(refusal([&] { project.saveAs(path); }), "another name");
            project.saveAs(folder.path("copy.edgewise"));
            project.store(largeResult(1));
            QCOMPARE(project.rows().size(), 11U);
            QVERIFY(readFile(path) == fixture("format-1.edgewise"));
        }
    }

    void aFolderThatTurnsReadOnlyIsNamedAsTheCause() {
        const Folder folder;
        Project project(folder.path("p.edgewise"), writing);
        {
            const ReadOnly locked(folder.path());
            QVERIFY_THROWS_EXCEPTION(Unwritable, project.store(largeResult(1)));
            VERIFY_CONTAINS(project.obstacle(), "read-only");
        }
        project.store(largeResult(2));
        QCOMPARE(project.obstacle(), "");
        QCOMPARE(project.rows(), std::vector{largeResult(2).row});
    }
};

EDGEWISE_TEST(DamageTest)
#include "damage_test.moc"
