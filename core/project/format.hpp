// The project's tables, and the steps that lead from each format to the next.
#pragma once

#include <SQLiteCpp/Database.h>

#include <functional>
#include <vector>

namespace edgewise {

/// Those of format 1, for ever. A new project gets them, and then every migration.
void createFirstTables(SQLite::Database& database);

/// Runs inside a transaction, and throws to undo it.
using Migration = std::function<void(SQLite::Database&)>;

/// The first turns format 1 into 2, and so on, so the present format is one more than their number.
const std::vector<Migration>& migrations();

} // namespace edgewise
