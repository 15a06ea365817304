// The import options, parsed.
#pragma once

#include "support/descriptor.hpp"

#include <filesystem>
#include <optional>

namespace edgewise::formats {

enum class DateOrder { Unknown, DayFirst, MonthFirst, YearFirst };

/// What is empty is left to be found from the file.
struct Options {
    std::string fileFormat;
    std::optional<char> separator;
    std::optional<bool> header;
    std::optional<bool> comments;
    std::string sourceColumn;
    std::string targetColumn;
    std::string timeColumn;
    std::string edgeColumn;
    DateOrder dateOrder = DateOrder::Unknown;
    std::string encoding;
    bool bipartite = false;
    std::string variable;
    std::string member;
    std::string sheet;
    std::string nameAttribute;
    std::string labels;
    std::string labelColumn;
};

Options parseOptions(const Settings& settings);

/// As the option separator takes it; empty for one that it cannot name.
std::string separatorId(char separator);

struct SecondFile {
    std::filesystem::path path;
    /// A sheet or a member, or empty.
    std::string part;
};

/// Of an option that names a file from the network's folder: "FILE", "FILE#PART", or "#PART" of the network's own file.
SecondFile secondFile(const std::filesystem::path& network, const std::string& written);

/// "set the import option header to yes".
std::string setOption(std::string_view id, std::string_view value);

} // namespace edgewise::formats
