// libFuzzer's entry point. EDGEWISE_FUZZ_TARGET names the function that is given the input.
//
// An input is two bytes that pick import options, and then the content of one or more files, parted by form feeds.
// Any outcome but a refusal or a network that agrees with its report is a fault.
#include "evalne/ini.hpp"
#include "external/command.hpp"
#include "external/output.hpp"
#include "formats/import_preview.hpp"
#include "formats/split_folder.hpp"
#include "formats/typed_file.hpp"
#include "formats/vector_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <cstdlib>
#include <set>

namespace edgewise::fuzz {

struct Case {
    std::size_t choice = 0;
    std::vector<std::string_view> files;

    [[nodiscard]] std::string_view file(std::size_t i) const { return i < files.size() ? files[i] : ""; }

    /// Each byte of the choice picks one of the settings, or none.
    [[nodiscard]] Settings options(const std::vector<std::pair<std::string, std::string>>& offered) const {
        Settings picked;
        for (const std::size_t byte : {choice % 256, choice / 256}) {
            if (byte % 64 < offered.size()) {
                picked.insert(offered[byte % 64]);
            }
        }
        return picked;
    }
};

namespace {

std::filesystem::path written(const std::string& name, std::string_view content) {
    static const TemporaryFolder folder;
    writeFile(folder.path() / name, content);
    return folder.path() / name;
}

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

void check(const ImportedNetwork& read) {
    const auto& [network, report] = read;
    require(report.pairs == report.edges + report.duplicates + report.reversals + report.selfLoops);
    require(network.graph.nodeCount() == report.mainNodes && network.graph.edgeCount() == report.mainEdges);
    require(std::set(network.names.begin(), network.names.end()).size() == report.mainNodes);
    require(network.times.empty() || network.times.size() == report.mainEdges);
    require(network.labels.ofNode.empty() || network.labels.ofNode.size() == report.mainNodes);
}

void mayRefuse(const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        require(*error.what() != '\0');
    }
}

void readAsNetwork(const std::string& name, std::string_view content, const Settings& options) {
    const std::filesystem::path path = written(name, content);
    mayRefuse([&] { check(readNetwork(path, options)); });
}

std::string zipped(const std::vector<const char*>& names, const Case& given) {
    archive* writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_zip_set_compression_store(writer);
    std::string bytes(1 << 17, '\0');
    std::size_t used = 0;
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
    for (std::size_t i = 0; i < std::min(names.size(), given.files.size()); ++i) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(writer, entry);
        archive_write_data(writer, given.file(i).data(), given.file(i).size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes.substr(0, used);
}

} // namespace

/// Edge lists, their times, adjacency lists and matrices, Matrix Market, decoding, and the preview.
void tables(const Case& given) {
    const Settings options = given.options({{"file-format", "edge-list"},
                                            {"file-format", "adjacency-list"},
                                            {"file-format", "adjacency-matrix"},
                                            {"file-format", "matrix-market"},
                                            {"separator", "comma"},
                                            {"separator", "space"},
                                            {"header", "yes"},
                                            {"header", "no"},
                                            {"comments", "no"},
                                            {"source-column", "2"},
                                            {"target-column", "to"},
                                            {"time-column", "3"},
                                            {"date-order", "month-first"},
                                            {"encoding", "Shift_JIS"},
                                            {"bipartite", "true"},
                                            {"file-format", "sif"}});
    readAsNetwork("net.txt", given.file(0), options);
    if (given.choice % 256 >= 192) {
        previewNetwork(written("net.txt", given.file(0)), options);
    }
}

Settings attributeOptions(const Case& given) {
    return given.options({{"bipartite", "true"},
                          {"name-attribute", "label"},
                          {"name-attribute", "id"},
                          {"time-column", "time"},
                          {"label-column", "group"}});
}

/// GraphML and GEXF.
void xml(const Case& given) {
    Settings options = attributeOptions(given);
    options["file-format"] = given.file(0).find("<gexf") == std::string_view::npos ? "graphml" : "gexf";
    readAsNetwork("net.xml", given.file(0), options);
}

void pajekGml(const Case& given) {
    Settings options = attributeOptions(given);
    options["file-format"] = given.file(0).find('*') == std::string_view::npos ? "gml" : "pajek";
    readAsNetwork("net", given.file(0), options);
}

/// Sheets and, if the workbook's own part is missing, the choice among an archive's members.
void workbook(const Case& given) {
    readAsNetwork("net.xlsx",
                  zipped({"xl/1.xml", "xl/strings.xml", "xl/styles.xml", "xl/_rels/workbook.xml.rels",
                          "xl/workbook.xml", "xl/2.xml"},
                         given),
                  given.options({{"sheet", "2"}, {"sheet", "a"}, {"member", "1.xml"}, {"labels", "#2"}}));
}

/// Typed folders with their info.dat, and typed tables with their tables of nodes.
void typed(const Case& given) {
    Settings options =
        given.options({{"target-link", "1"}, {"label-type", "0"}, {"meta-paths", "0-1-0"}, {"separator", "tab"}});
    std::filesystem::path path;
    if (given.files.size() > 2) {
        std::size_t next = 0;
        for (const char* name : {"node.dat", "link.dat", "info.dat", "label.dat", "label.dat.test", "link.dat.test"}) {
            path = written(name, given.file(next++)).parent_path();
        }
    } else {
        path = written("links.csv", given.file(0));
        options["typed"] = "true";
        options["node-table"] = given.files.size() == 2 ? written("nodes.csv", given.file(1)).string() : "";
    }
    mayRefuse([&] { check(readTypedNetwork(path, options).merged); });
}

/// Vectors, labels and folders of splits.
void sideFiles(const Case& given) {
    if (given.files.size() == 1) {
        mayRefuse([&] {
            const NamedVectors vectors =
                readVectors(written(given.choice % 2 == 0 ? "v.txt" : "emb.dat", given.file(0)));
            require(vectors.values.size() == vectors.names.size() * vectors.dimension);
        });
    } else if (given.files.size() == 2) {
        Settings options = given.options({{"label-column", "2"}, {"label-column", "group"}, {"bipartite", "true"}});
        options["labels"] = written(given.choice % 5 == 0 ? "classes.cmty" : "classes.txt", given.file(1)).string();
        readAsNetwork("net.txt", given.file(0), options);
    } else {
        std::filesystem::path folder;
        std::size_t next = 0;
        for (const char* name : {"trE_0.csv", "negTrE_0.csv", "teE_0.csv", "negTeE_0.csv"}) {
            folder = written(name, given.file(next++)).parent_path();
        }
        mayRefuse([&] { readSplitFolder(folder); });
    }
}

/// EvalNE's INI files, the commands of users' programs, and what those programs write.
void programs(const Case& given) {
    const std::vector<Pair> pairs{{0, 1}, {0, 2}, {1, 2}};
    const std::filesystem::path path = written("given.txt", given.file(0));
    mayRefuse([&] {
        if (const std::size_t kind = given.choice % 4; kind == 1) {
            const IniFile file(path);
            for (const IniEntry& entry : file.entries()) {
                require(file.value(entry.section, entry.key).has_value());
            }
        } else if (kind == 2) {
            for (const std::string& word : commandWords(given.file(0))) {
                require(commandWords(quotedWord(word)) == std::vector{word});
            }
            parameterNames(given.file(0));
        } else if (kind == 3) {
            const NumberRows rows = readNodeRows(path, Graph(3, pairs), std::nullopt, RunContext());
            require(rows.values.size() == 3 * rows.width);
        } else {
            require(readPairScores(path, pairs, RunContext()).size() == 3);
            const NumberRows rows = readPairRows(path, pairs);
            require(rows.values.size() == 3 * rows.width);
        }
    });
}

} // namespace edgewise::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    if (size < 2) {
        return 0;
    }
    edgewise::fuzz::Case given{.choice = bytes[0] + std::size_t{256} * bytes[1]};
    const std::string_view text(reinterpret_cast<const char*>(bytes) + 2, size - 2);
    for (std::size_t start = 0; start <= text.size(); start += given.files.back().size() + 1) {
        given.files.push_back(text.substr(start, text.find('\f', start) - start));
    }
    edgewise::fuzz::EDGEWISE_FUZZ_TARGET(given);
    return 0;
}
