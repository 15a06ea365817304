#include "project/format.hpp"

namespace edgewise {

// Values are blobs made by encode(). `position` keeps the order in which things were first stored.
// A result's large parts have a table of their own, so that listing rows does not read them.
void createFirstTables(SQLite::Database& database) {
    database.exec(R"(
    CREATE TABLE networks (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL,
                           value BLOB NOT NULL);
    CREATE TABLE embeddings (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL,
                             value BLOB NOT NULL);
    CREATE TABLE experiments (position INTEGER PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE runs (position INTEGER PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE views (position INTEGER PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE splits (key TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE results (position INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, value BLOB);
    CREATE TABLE trials (key TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE details (key TEXT PRIMARY KEY, curves BLOB NOT NULL, scores BLOB NOT NULL);
)");
}

const std::vector<Migration>& migrations() {
    static const std::vector<Migration> steps;
    return steps;
}

} // namespace edgewise
