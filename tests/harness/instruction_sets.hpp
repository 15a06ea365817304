// Runs tests on each instruction set that the kernels were compiled for and this processor has.
#pragma once

#include <QTest>
#include <hwy/targets.h>

namespace edgewise::test {

/// Call from initTestCase_data(), and every test of the class runs once for each set.
inline void addInstructionSets() {
    QTest::addColumn<qint64>("target");
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        QTest::newRow(hwy::TargetName(target)) << static_cast<qint64>(target);
    }
}

/// Call from init().
inline void useInstructionSet() {
    QFETCH_GLOBAL(qint64, target);
    hwy::SetSupportedTargetsForTest(target);
}

/// Call from cleanup().
inline void restoreInstructionSet() {
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace edgewise::test
