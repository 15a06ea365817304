#include "project/database.hpp"

#include "project/unwritable.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <array>
#include <map>

namespace edgewise {
namespace {

using SQLite::Database;

constexpr int applicationId = 0x45444757; // "EDGW"
constexpr int busyMilliseconds = 60'000;

constexpr const char* foreign = "not an Edgewise project";
constexpr const char* damaged = "the project is cut short or damaged; copy it again from where it came";

int pragma(Database& database, const std::string& name) {
    return database.execAndGet("PRAGMA " + name).getInt();
}

void checkIdentity(std::int64_t id, std::int64_t format, std::int64_t newest) {
    if (id != applicationId || format < 1) {
        throw InputError(foreign);
    }
    if (format > newest) {
        throw InputError(
            fmt::format("this Edgewise reads projects up to format {}, not {}; install a newer one", newest, format));
    }
}

/// Any statement would first apply a journal or log that lies beside the file, so a stranger's file is told by its
/// header. That is read through SQLite's descriptor, since closing another one would drop this process's locks.
void checkHeader(Database& database, int newest) {
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    std::array<unsigned char, 100> header{};
    if (const int code = file->pMethods->xRead(file, header.data(), header.size(), 0);
        code != SQLITE_OK && code != SQLITE_IOERR_SHORT_READ) {
        throw InputError("the file cannot be read");
    }
    const auto numberAt = [&](std::size_t offset) {
        std::int64_t number = 0;
        for (std::size_t i = offset; i < offset + 4; ++i) {
            number = (256 * number) + header[i];
        }
        return number;
    };
    checkIdentity(numberAt(68), numberAt(60), newest); // https://www.sqlite.org/fileformat2.html, section 1.3
}

/// 0 for an empty file.
int formatOf(Database& database, const std::filesystem::path& path, int newest) {
    const SQLite::Transaction snapshot(database);
    const std::uintmax_t pages = pragma(database, "page_count");
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size == 0) {
        return 0;
    }
    const int format = pragma(database, "user_version");
    checkIdentity(pragma(database, "application_id"), format, newest);
    if (size < pages * pragma(database, "page_size")) { // SQLite would fill up the last page with zeros
        throw InputError(damaged);
    }
    return format;
}

void migrate(Database& database, int format, const std::vector<Migration>& steps) {
    SQLite::Transaction transaction(database);
    if (format == 0) {
        database.exec("PRAGMA auto_vacuum = FULL"); // the file shrinks when results are removed
        database.exec(fmt::format("PRAGMA application_id = {}", applicationId));
        createFirstTables(database);
        format = 1;
    }
    for (; format <= std::ssize(steps); ++format) {
        steps[format - 1](database);
    }
    database.exec(fmt::format("PRAGMA user_version = {}", format));
    transaction.commit();
}

} // namespace

std::unique_ptr<Database> openDatabase(const std::filesystem::path& path, bool writing,
                                       const std::vector<Migration>& steps) {
    // The default rollback journal keeps a project to one file. After a writer was killed, even a reader must roll
    // that journal back, so it too asks for write access; SQLite falls back to reading a protected file.
    auto database = std::make_unique<Database>(path.string(), SQLite::OPEN_READWRITE, busyMilliseconds);
    const int newest = static_cast<int>(steps.size()) + 1;
    if (!std::filesystem::is_empty(path)) {
        checkHeader(*database, newest);
    }
    int format = formatOf(*database, path, newest);
    if (format == 0 && !writing) {
        throw InputError(fmt::format("{}: the file is empty", foreign));
    }
    if (format < newest && !writing) {
        auto copy = std::make_unique<Database>("", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE); // a temporary one
        copyDatabase(*database, *copy);
        database = std::move(copy);
        format = pragma(*database, "user_version"); // a writer may have migrated it meanwhile
    }
    if (format < newest) {
        migrate(*database, format, steps);
    }
    database->exec(writing ? "PRAGMA query_only = OFF" : "PRAGMA query_only = ON");
    return database;
}

void createWhole(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::exists(path, error)) {
        return;
    }
    const std::filesystem::path draft = fmt::format("{}.{}.part", path.string(), gettid());
    try {
        Database database(draft.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        database.exec("PRAGMA journal_mode = MEMORY"); // a draft that is cut off is never opened
        migrate(database, 0, migrations());
    } catch (const SQLite::Exception&) {
        std::filesystem::remove(draft, error);
    }
    std::filesystem::create_hard_link(draft, path, error); // unlike renaming, it replaces nothing
    std::filesystem::remove(draft, error);
}

void copyDatabase(Database& from, Database& to) {
    if (const int code = SQLite::Backup(to, from).executeStep(); code != SQLITE_DONE) {
        throw SQLite::Exception(sqlite3_errstr(code), code);
    }
}

void explain(const SQLite::Exception& error, const std::filesystem::path& path, bool writing) {
    static const std::map<int, std::string> obstacles{
        {SQLITE_FULL, "the disk is full"},
        {SQLITE_IOERR, "the disk takes no more; it may be full, over its quota or failing"},
        {SQLITE_READONLY, "it or its folder is read-only, or has been moved"},
        {SQLITE_CANTOPEN, "its folder is read-only or full"},
        {SQLITE_BUSY, "another program has kept it busy for a minute"}};
    const int code = error.getErrorCode() & 0xff; // without the detail of an extended code
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) {
        throw InputError(fmt::format("{}: {}", path.string(), damaged)); // its header has passed for a project's
    }
    std::string cause = writing && obstacles.contains(code) ? obstacles.at(code) : error.what();
    const std::filesystem::path journal = path.string() + "-journal";
    if (std::error_code absent; code != SQLITE_BUSY && std::filesystem::exists(journal, absent)) {
        cause +=
            fmt::format(". Its last change was cut off, so a copy needs {} beside it", journal.filename().string());
    }
    if (writing && obstacles.contains(code)) {
        throw Unwritable(path, cause);
    }
    throw InputError(fmt::format("{}: {}", path.string(), cause));
}

} // namespace edgewise
