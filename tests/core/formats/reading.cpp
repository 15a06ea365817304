#include "reading.hpp"

#include "support/text.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

namespace edgewise::test {

ImportedNetwork imported(std::string_view content, std::string_view fileName, const Settings& options) {
    const Folder folder;
    return readNetwork(folder.write(fileName, content), options);
}

std::string edgeText(const Network& network) {
    std::vector<std::string> edges;
    for (const auto [u, v] : network.graph.edges()) {
        const std::string time = network.times.empty() ? "" : "@" + shortest(network.times[edges.size()]);
        edges.push_back(network.names[u] + "-" + network.names[v] + time);
    }
    return joined(edges, " ");
}

QString outcome(std::string_view content, std::string_view fileName, const Settings& options) {
    std::string edges;
    const std::string message = refusal([&] { edges = edgeText(imported(content, fileName, options).network); });
    return QString::fromStdString(edges.empty() ? message : edges);
}

std::string notesOn(std::string_view content, const Settings& options) {
    return joined(imported(content, "net.txt", options).report.notes, " ");
}

std::string packed(std::string_view ending, const std::map<std::string, std::string>& members) {
    archive* writer = archive_write_new();
    archive_write_set_format(writer, ending == ".zip"             ? ARCHIVE_FORMAT_ZIP
                                     : ending.starts_with(".tar") ? ARCHIVE_FORMAT_TAR_USTAR
                                                                  : ARCHIVE_FORMAT_RAW);
    archive_write_add_filter(writer, ending.ends_with(".gz")    ? ARCHIVE_FILTER_GZIP
                                     : ending.ends_with(".bz2") ? ARCHIVE_FILTER_BZIP2
                                     : ending.ends_with(".xz")  ? ARCHIVE_FILTER_XZ
                                                                : ARCHIVE_FILTER_NONE);
    std::string bytes(1 << 20, '\0');
    std::size_t used = 0;
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
    for (const auto& [name, content] : members) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, static_cast<la_int64_t>(content.size()));
        archive_write_header(writer, entry);
        archive_write_data(writer, content.data(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes.substr(0, used);
}

std::string workbook(const std::vector<std::pair<std::string, std::string>>& sheets, const std::string& sharedStrings) {
    std::map<std::string, std::string> parts{
        {"[Content_Types].xml", "<Types/>"},
        {"xl/text.xml", "<sst>" + sharedStrings + "</sst>"},
        {"xl/styles.xml",
         "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='0&quot; days&quot;'/></numFmts><cellXfs>"
         "<xf numFmtId='164'/><xf numFmtId='22'/></cellXfs></styleSheet>"}};
    std::string links = "<Relationship Type='x/sharedStrings' Target='text.xml'/><Relationship Type='x/styles' "
                        "Target='/xl/styles.xml'/>";
    std::string list;
    for (const auto& [name, rows] : sheets) {
        const std::size_t id = parts.size();
        links += fmt::format("<Relationship Id='r{0}' Type='x/worksheet' Target='sheet{0}.xml'/>", id);
        list += fmt::format("<sheet name='{}' sheetId='9' r:id='r{}'/>", name, id);
        parts[fmt::format("xl/sheet{}.xml", id)] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
    }
    parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
    parts["xl/workbook.xml"] = "<workbook><sheets>" + list + "</sheets></workbook>";
    return packed(".zip", parts);
}

} // namespace edgewise::test
