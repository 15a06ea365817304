// A user's file as one run of bytes: unpacked, then decoded.
#pragma once

#include "formats/limits.hpp"
#include "support/bytes.hpp"
#include "support/run_context.hpp"

#include <optional>
#include <vector>

namespace edgewise::formats {

struct Source {
    std::filesystem::path path;
    /// In lower case and without compression endings; for an archive, the name of the file inside it.
    std::string name;
    /// Points into `storage`, or into text that outlives this object.
    std::string_view content;
    std::shared_ptr<Bytes> storage;
    /// How many bytes it may unpack to.
    std::size_t allowance = freeGrowth;
    /// The archive's member or the workbook's sheet that was read, for the report: "sheet 'Edges'".
    std::string part;
    /// Set where the container leaves no doubt, as a sheet does.
    std::optional<char> separator;

    void hold(std::shared_ptr<Bytes> bytes);
    /// Call now and then on the way through a large file, so that what has been read takes no memory.
    void release() const;

    /// Throws an InputError that names the file, and the line unless that is 0.
    [[noreturn]] void refuse(std::string_view cause, std::size_t line = 0) const;
    [[noreturn]] void refuseGrowth() const;
    /// For a format that is parsed in memory.
    void requireWhole(std::string_view format) const;
    /// Counted from 1.
    [[nodiscard]] std::size_t lineAt(std::size_t offset) const;
};

/// What a file offers to choose from.
struct Parts {
    std::vector<std::string> members;
    std::vector<std::string> sheets;
};

struct Opening {
    /// Empty: the one that leaves no doubt.
    std::string member;
    std::string sheet;
    /// The first few megabytes will do.
    bool glance = false;
    /// Filled in even if the file is then refused.
    Parts* parts = nullptr;
    RunContext context = RunContext();
};

/// Reads a plain or compressed file, or a file in an archive. A workbook's sheet comes as tab-separated text.
Source openSource(const std::filesystem::path& path, const Opening& opening = {});

/// The same for bytes that are already at hand.
Source unpackSource(Source source, const Opening& opening = {});

/// "a.txt.GZ" gives "a.txt".
std::string withoutCompressionEndings(std::string fileName);

/// A value from a file, in quotes and cut short enough for a message.
std::string shown(std::string_view value);

/// "'a', 'b', 'c'", or the first few of many.
std::string shownList(const std::vector<std::string>& values);

} // namespace edgewise::formats
