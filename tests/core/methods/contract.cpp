#include "contract.hpp"

#include "support/text.hpp"

#include <set>

namespace edgewise::test {

std::string currentId() {
    return QTest::currentDataTag();
}

void addRowPerMethod(const std::vector<Descriptor>& descriptors) {
    QTest::addColumn<bool>("unused");
    for (const Descriptor& descriptor : descriptors) {
        QTest::newRow(descriptor.id.c_str()) << true;
    }
}

Settings smallBudget(const Descriptor& descriptor, double share, int dimension) {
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

} // namespace edgewise::test

using namespace edgewise;
using namespace edgewise::test;

MethodContract::MethodContract(std::vector<Descriptor> descriptors, std::size_t fewestProgressReports)
    : descriptors_(std::move(descriptors)), fewestProgressReports_(fewestProgressReports) {}

void MethodContract::addMethods() const {
    addRowPerMethod(descriptors_);
}

void MethodContract::idsAndTitlesAreUnique() {
    std::set<std::string> ids;
    std::set<std::string> titles;
    for (const Descriptor& descriptor : descriptors_) {
        QVERIFY(ids.insert(descriptor.id).second);
        QVERIFY(titles.insert(descriptor.title).second);
    }
}

void MethodContract::descriptorIsComplete() {
    const Descriptor& descriptor = *std::ranges::find(descriptors_, currentId(), &Descriptor::id);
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

void MethodContract::progressRisesToOne() {
    std::vector<double> reports;
    runMedium({.threads = 2, .onProgress = [&](double fraction) { reports.push_back(fraction); }});
    QVERIFY(reports.size() >= fewestProgressReports_ && std::is_sorted(reports.begin(), reports.end()));
    QCOMPARE(reports.back(), 1.0);
}

void MethodContract::workStopsWhenAsked() {
    for (const double from : {0.0, 0.5}) {
        std::stop_source source;
        int reportsSinceAsked = 0;
        const auto stopPartWay = [&](double fraction) {
            if (fraction >= from) {
                source.request_stop();
                ++reportsSinceAsked;
            }
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 runMedium({.threads = 2, .stop = source.get_token(), .onProgress = stopPartWay}));
        QCOMPARE(reportsSinceAsked, 1);
    }
}
