#pragma once

#include "support/files.hpp"

#include <QTest>

namespace edgewise::test {

/// The content of a file in tests/fixtures. A test works on a copy, since opening a project may change it.
inline std::string fixture(const char* name) {
    return readFile(QFINDTESTDATA(QString("fixtures/") + name).toStdString());
}

} // namespace edgewise::test
