// INI files by the rules of Python's configparser.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace edgewise {

struct IniEntry {
    std::string section;
    /// In lower case.
    std::string key;
    /// Its lines, trimmed and without comment lines. Empty lines stay, except at the end.
    std::string value;
    std::size_t line = 0;
};

class IniFile {
public:
    /// An InputError names the file and the line.
    explicit IniFile(const std::filesystem::path& path);

    /// In the file's order, as written.
    [[nodiscard]] const std::vector<IniEntry>& entries() const { return entries_; }

    /// From the section or else from [DEFAULT]; null if neither has the key.
    [[nodiscard]] const IniEntry* find(std::string_view section, std::string_view key) const;
    /// With each %(key)s and %% replaced. A reference that leads nowhere is an InputError.
    [[nodiscard]] std::optional<std::string> value(std::string_view section, std::string_view key) const;

private:
    [[nodiscard]] std::string expanded(std::string_view section, std::string_view text, int depth) const;

    std::vector<IniEntry> entries_;
};

} // namespace edgewise
