// The coordinator is killed outright. EDGEWISE_KILLS says how often.
#include "rows.hpp"

#include "execution/runner.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "support/text.hpp"
#include "support/usage.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

using namespace edgewise;
using namespace edgewise::test;

namespace {

RunOptions twoWorkers() {
    return {.workerProgram = builtProgram("edgewise-cli"), .threads = 2};
}

/// A run in a process of its own, which lists each row in a file as it is reported.
class Coordinator {
public:
    Coordinator(const Plan& plan, const Folder& folder) {
        std::filesystem::create_directory(folder.path("tmp"));
        folder.write("reported", "");
        id_ = fork();
        if (id_ < 0) {
            throw std::runtime_error("cannot fork");
        }
        if (id_ == 0) {
            setenv("TMPDIR", folder.path("tmp").c_str(), 1);
            std::ofstream reported(folder.path("reported"));
            RunOptions options = twoWorkers();
            options.onRow = [&](const ResultRow& row) { reported << row.key.hex() + '\n' << std::flush; };
            try {
                Project project(folder.path("p.edgewise"), Project::Access::Write);
                runPlan(plan, &project, options, {});
            } catch (const std::exception&) {
                _exit(1);
            }
            _exit(0);
        }
    }
    ~Coordinator() { kill(); }
    Coordinator(const Coordinator&) = delete;
    Coordinator& operator=(const Coordinator&) = delete;

    /// As waitpid() gives it.
    int kill() {
        if (id_ > 0) {
            ::kill(id_, SIGKILL);
            waitpid(std::exchange(id_, 0), &status_, 0);
        }
        return status_;
    }

private:
    pid_t id_ = 0;
    int status_ = 0;
};

/// The coordinator's orphans become our children, whatever they have turned into.
bool noProcessIsLeft() {
    pid_t ended = 1;
    while (ended > 0) {
        ended = waitpid(-1, nullptr, WNOHANG);
    }
    return ended < 0 && errno == ECHILD;
}

std::size_t workersIn(const Folder& folder) {
    std::size_t count = 0;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error), end; entry != end; entry.increment(error)) {
        std::string arguments;
        refusal([&] { arguments = readFile(entry->path() / "cmdline"); });
        count += static_cast<std::size_t>(arguments.find(folder.path().string()) != std::string::npos &&
                                          arguments.find("worker") != std::string::npos);
    }
    return count;
}

} // namespace

class KillingTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { QCOMPARE(prctl(PR_SET_CHILD_SUBREAPER, 1), 0); }
    void cleanupTestCase() { QCOMPARE(prctl(PR_SET_CHILD_SUBREAPER, 0), 0); }

    void aRunKilledAtAnyMomentKeepsWhatItReportedAndResumesToTheSameNumbers() {
        const Plan plan = karatePlan("repeats = 2\ntune = [false, true]\nmethod = ['jaccard', "
                                     "{id = 'node2vec', grid = {walks = [2], window = [3], p = [1], q = [0.5, 2]}}]");
        const Folder unbroken;
        const Stopwatch watch;
        Project reference(unbroken.path("p.edgewise"), Project::Access::Write);
        const std::vector<ResultRow> expected = untimed(runPlan(plan, &reference, twoWorkers(), {}));
        double span = watch.elapsed().wall;
        QCOMPARE(countOf(expected, Status::Ok), 6);

        Random random(Key{1});
        std::map<std::size_t, int> killsByReported;
        const int wanted =
            qEnvironmentVariableIsSet("EDGEWISE_KILLS") ? qEnvironmentVariableIntValue("EDGEWISE_KILLS") : 4;
        for (int kills = 0; kills < wanted;) {
            const Folder folder;
            Coordinator coordinator(plan, folder);
            const double moment = random.uniform() * span;
            std::this_thread::sleep_for(std::chrono::duration<double>(moment));
            if (const int status = coordinator.kill(); !WIFSIGNALED(status)) {
                QCOMPARE(status, 0);
                span = moment; // it had finished, which does not count
                continue;
            }
            ++kills;
            QTRY_VERIFY_WITH_TIMEOUT(noProcessIsLeft(), 60'000);
            QVERIFY(std::filesystem::is_empty(folder.path("tmp")));

            const std::vector<std::string> reported = pieces(readFile(folder.path("reported")), "\n");
            ++killsByReported[reported.size()];
            std::vector<ResultRow> kept;
            if (std::filesystem::exists(folder.path("p.edgewise"))) {
                kept = Project(folder.path("p.edgewise"), Project::Access::Read).rows();
            }
            for (const std::string& key : reported) {
                QCOMPARE(std::ranges::count(kept, Key::fromHex(key), &ResultRow::key), 1);
            }
            Project project(folder.path("p.edgewise"), Project::Access::Write);
            const std::vector<ResultRow> resumed = runPlan(plan, &project, twoWorkers(), {});
            QCOMPARE(untimed(resumed), expected);
            QCOMPARE(project.rows(), resumed);
            for (const ResultRow& row : kept) {
                QCOMPARE(std::ranges::count(resumed, row), 1); // down to its timings, so it was not run again
            }
        }
        for (const auto& [reported, kills] : killsByReported) {
            qInfo("%d kills with %zu of %zu rows reported", kills, reported, expected.size());
        }
    }

    void aProjectIsWholeFromTheMomentThatItHasItsName() {
        const Folder folder;
        Coordinator coordinator(karatePlan("method = 'jaccard'"), folder);
        for (const Stopwatch watch; !std::filesystem::exists(folder.path("p.edgewise"));) {
            QVERIFY(watch.elapsed().wall < 60);
        }
        coordinator.kill();
        QCOMPARE(refusal([&] { const Project project(folder.path("p.edgewise"), Project::Access::Read); }),
                 "(accepted)");
    }

    void busyWorkersAndTheirFolderGoWithTheCoordinator() {
        const Folder folder;
        Coordinator coordinator(karatePlan("method = [{id = 'deepwalk', walks = 10000, epochs = 1000}]"), folder);
        QTRY_COMPARE_WITH_TIMEOUT(workersIn(folder), 2U, 60'000);
        QVERIFY(!std::filesystem::is_empty(folder.path("tmp")));
        coordinator.kill();
        QTRY_VERIFY_WITH_TIMEOUT(noProcessIsLeft(), 60'000);
        QVERIFY(std::filesystem::is_empty(folder.path("tmp")));
    }
};

EDGEWISE_TEST(KillingTest)
#include "killing_test.moc"
