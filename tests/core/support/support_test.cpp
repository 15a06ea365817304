#include "harness/harness.hpp"

#include "support/descriptor.hpp"
#include "support/files.hpp"
#include "support/run_context.hpp"
#include "support/text.hpp"
#include "support/usage.hpp"

#include <sys/mman.h>

#include <set>

using namespace edgewise;
using namespace edgewise::test;

namespace {

Descriptor walker() {
    return {.id = "walker",
            .parameters = {{.id = "walks", .defaultValue = "20", .minimum = 1, .maximum = 100},
                           {.id = "p", .type = ParameterType::Real, .defaultValue = "1", .maximum = 4},
                           {.id = "weights", .type = ParameterType::RealList, .defaultValue = "1 0.1"}}};
}

} // namespace

class SupportTest : public QObject {
    Q_OBJECT
private slots:
    void theStreamIsSplitMix64() {
        // The first outputs for seed 1234567, as published with the algorithm.
        Random random(Key{1234567});
        QCOMPARE(random(), 6457827717110365317U);
        QCOMPARE(random(), 3203168211198807973U);
    }

    void distributionsHaveTheirMoments() {
        Random random(Key{1});
        constexpr int draws = 200000;
        double dice = 0;
        double normals = 0;
        double squares = 0;
        for (int i = 0; i < draws; ++i) {
            dice += random.below(6);
            const double normal = random.normal();
            normals += normal;
            squares += normal * normal;
        }
        VERIFY_NEAR(dice / draws, 2.5, 0.02);
        VERIFY_NEAR(normals / draws, 0, 0.01);
        VERIFY_NEAR(squares / draws, 1, 0.02);
    }

    void everyPermutationIsEquallyLikely() {
        Random random(Key{2});
        std::map<std::string, int> counts;
        for (int i = 0; i < 60000; ++i) {
            std::string letters = "abc";
            random.shuffle(letters);
            ++counts[letters];
        }
        QCOMPARE(counts.size(), 6U);
        for (const auto& [order, count] : counts) {
            VERIFY_NEAR(count, 10000, 400);
        }
    }

    void keysOfSmallNumbersNeverCollide() {
        std::set<Key> keys;
        for (std::uint64_t seed = 0; seed < 100; ++seed) {
            for (std::uint64_t repeat = 0; repeat < 100; ++repeat) {
                keys.insert(Key{seed}.with(repeat));
            }
        }
        QCOMPARE(keys.size(), 10000U);
        QVERIFY(Key{}.with("ab").with("c") != Key{}.with("a").with("bc"));
        QCOMPARE(Key::fromHex(keys.begin()->hex()), *keys.begin());
    }

    void stepsShareOutProgressAndStopWhenAsked() {
        double seen = 0;
        std::stop_source source;
        const RunContext context({}, {.stop = source.get_token(), .onProgress = [&](double done) { seen = done; }});
        context.step(0.5, 1).step(0, 0.5).progress(0.5);
        QCOMPARE(seen, 0.625);
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, context.step(0, 1).progress(0));
    }

    void thePeakOfMemoryCanStartAgain() {
        constexpr std::size_t bytes = std::size_t{200} << 20; // mapped, since a sanitizer holds on to what is freed
        resetOwnPeak();
        const double before = ownPeakMegabytes();
        void* held = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
        QCOMPARE(munmap(held, bytes), 0);
        QVERIFY(ownPeakMegabytes() > before + 190);
        resetOwnPeak();
        QVERIFY(ownPeakMegabytes() < before + 10);
    }

    void equalValuesHaveOneSpelling() {
        const Parameters typed(walker(), {{"Walks", " 2e1"}, {"p", "+1.0"}, {"weights", "[1, 0.10]"}});
        QCOMPARE(typed.values(), Parameters(walker()).values());
        QCOMPARE(typed.integer("walks"), 20);
        QCOMPARE(typed.reals("weights"), (std::vector<double>{1, 0.1}));
    }

    void aBadValueIsRefusedWithItsRange() {
        for (const char* value : {"0", "101", "2.5", "ten", "", "nan", "1,5"}) {
            VERIFY_CONTAINS(refusal([&] { Parameters(walker(), {{"walks", value}}); }),
                            "walker.walks must be a whole number from 1 to 100");
        }
        VERIFY_CONTAINS(refusal([] { Parameters(walker(), {{"wolks", "3"}}); }), "did you mean 'walks'");
        VERIFY_CONTAINS(refusal([] { Parameters(walker(), {{"speed", "3"}}); }), "choose from walks, p, weights");
    }

    void numbersAreWrittenForPeople() {
        QCOMPARE(counted(1, "edge"), "1 edge");
        QCOMPARE(counted(1002003, "edge"), "1,002,003 edges");
        QCOMPARE(readableSeconds(0.0123), "12 ms");
        QCOMPARE(readableSeconds(0.9999), "1.0 s");
        QCOMPARE(readableSeconds(300), "5 min");
        QCOMPARE(printable("a\x1b[2J\nb"), "a [2J b");
    }

    void fileErrorsNameTheFileAndLeaveNothingBehind() {
        const Folder folder;
        VERIFY_CONTAINS(refusal([&] { readFile(folder.path("absent.txt")); }), "absent.txt: cannot read");
        VERIFY_CONTAINS(refusal([&] { writeFile(folder.path("no/such.txt"), "x"); }), "such.txt: cannot write");
        QVERIFY(std::filesystem::is_empty(folder.path()));
    }

    void writingThroughALinkKeepsTheLink() {
        const Folder folder;
        std::filesystem::create_symlink(folder.write("real", "old"), folder.path("link"));
        writeFile(folder.path("link"), "new");
        QCOMPARE(readFile(folder.path("real")), "new");
    }
};

EDGEWISE_TEST(SupportTest)
#include "support_test.moc"
