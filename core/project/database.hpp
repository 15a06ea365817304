// A project's SQLite file: opening it, bringing it to the present format, and putting its failures into words.
#pragma once

#include "project/format.hpp"

#include <filesystem>
#include <memory>

namespace edgewise {

/// If `writing`, an empty file becomes a project, and an older one is migrated in one transaction. A reader gets a
/// migrated temporary copy instead. A file that is no project, is cut short or is of a newer format is refused
/// untouched, with an InputError or an SQLite::Exception.
std::unique_ptr<SQLite::Database> openDatabase(const std::filesystem::path& path, bool writing,
                                               const std::vector<Migration>& steps = migrations());

/// Makes a missing project appear whole, so that a killed program leaves no empty file under its name. If that cannot
/// be done it does nothing, and opening the project then creates it in place or says what is wrong.
void createWhole(const std::filesystem::path& path);

void copyDatabase(SQLite::Database& from, SQLite::Database& to);

/// Throws an InputError that names the file; an Unwritable if it is the place that keeps it from being written.
[[noreturn]] void explain(const SQLite::Exception& error, const std::filesystem::path& path, bool writing);

} // namespace edgewise
