// Reading a network from text given in a test, and saying in one line what came of it.
#pragma once

#include "formats/network_file.hpp"
#include "harness/harness.hpp"

namespace edgewise::test {

ImportedNetwork imported(std::string_view content, std::string_view fileName = "net.txt", const Settings& options = {});

/// "a-b a-c" or, with times, "a-b@5 a-c@7".
std::string edgeText(const Network& network);

/// The edgeText of the main component, or the message with which the file is refused.
QString outcome(std::string_view content, std::string_view fileName = "net.txt", const Settings& options = {});

/// All notes of the report.
std::string notesOn(std::string_view content, const Settings& options = {});

/// The bytes of a file with this ending (".gz", ".zip", ".tar.bz2") that holds the members.
std::string packed(std::string_view ending, const std::map<std::string, std::string>& members);

/// The bytes of an .xlsx with these sheets, each a name and its <row> elements. Cells of style 1 are dates.
std::string workbook(const std::vector<std::pair<std::string, std::string>>& sheets,
                     const std::string& sharedStrings = {});

} // namespace edgewise::test
