// The promises that methods of every kind make. A contract test has one row of data per method, tagged with its id.
#pragma once

#include "harness/harness.hpp"
#include "support/descriptor.hpp"
#include "support/run_context.hpp"
#include "support/text.hpp"

#include <set>

namespace edgewise::test {

inline std::string currentId() {
    return QTest::currentDataTag();
}

void addRowPerMethod(const auto& registry) {
    QTest::addColumn<bool>("unused");
    for (const auto& each : registry) {
        QTest::newRow(each.descriptor.id.c_str()) << true;
    }
}

/// That share of the quick budget, and the dimension if the method has one.
inline Settings smallBudget(const Descriptor& descriptor, double share, int dimension) {
    Settings settings;
    for (const Parameter& parameter : descriptor.parameters) {
        if (parameter.id == "dimension") {
            settings[parameter.id] = std::to_string(dimension);
        } else if (const auto quick = parseReal(parameter.quickValue)) {
            settings[parameter.id] =
                std::to_string(std::llround(std::max(parameter.minimum, std::ceil(*quick * share))));
        }
    }
    return settings;
}

void verifyUniqueNames(const auto& registry) {
    std::set<std::string> ids;
    std::set<std::string> titles;
    for (const auto& each : registry) {
        QVERIFY(ids.insert(each.descriptor.id).second);
        QVERIFY(titles.insert(each.descriptor.title).second);
    }
}

inline void verifyComplete(const Descriptor& descriptor) {
    QVERIFY(!descriptor.title.empty() && !descriptor.family.empty() && !descriptor.citation.empty());
    QVERIFY(descriptor.explanation.find(". ") != std::string::npos && descriptor.explanation.ends_with('.'));
    const Parameters defaults(descriptor);
    QCOMPARE(defaults.values().size(), descriptor.parameters.size());
    for (const Parameter& parameter : descriptor.parameters) {
        QVERIFY(!parameter.title.empty() && parameter.explanation.ends_with('.'));
        for (const std::string& value : parameter.grid) {
            QCOMPARE(refusal([&] { Parameters(descriptor, {{parameter.id, value}}); }), "(accepted)");
        }
    }
    for (const Preset& preset : descriptor.presets) {
        QVERIFY(!preset.id.empty() && !preset.title.empty() && preset.explanation.ends_with('.'));
        QVERIFY(Parameters(descriptor, preset.settings).values() != defaults.values());
    }
}

using RunWith = std::function<void(RunSettings)>;

inline void verifyProgressRisesToOne(std::size_t fewestReports, const RunWith& run) {
    std::vector<double> reports;
    run({.threads = 2, .onProgress = [&](double fraction) { reports.push_back(fraction); }});
    QVERIFY(reports.size() >= fewestReports && std::is_sorted(reports.begin(), reports.end()));
    QCOMPARE(reports.back(), 1.0);
}

inline void verifyStopsWhenAsked(const RunWith& run) {
    for (const double from : {0.0, 0.5}) {
        std::stop_source source;
        int reportsSinceAsked = 0;
        const auto stopPartWay = [&](double fraction) {
            if (fraction >= from) {
                source.request_stop();
                ++reportsSinceAsked;
            }
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, run({.threads = 2, .stop = source.get_token(), .onProgress = stopPartWay}));
        QCOMPARE(reportsSinceAsked, 1);
    }
}

} // namespace edgewise::test
