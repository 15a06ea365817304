#include "formats/foreign.hpp"

#include "formats/column_values.hpp"
#include "formats/header.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::formats {
namespace {

struct Foreign {
    std::string_view title;
    std::vector<std::string_view> endings;
    /// How the first line that is no comment may start, in lower case.
    std::vector<std::string_view> openings;
};

const std::vector<Foreign>& foreignFormats() {
    static const std::vector<Foreign> formats{
        {"Pajek without the number of nodes", {".paj"}, {"*vertices", "*network", "*arcs", "*edges"}},
        {"XML or a web page",
         {".xml", ".html", ".xgmml", ".graphml", ".gexf"},
         {"<?xml", "<!doctype", "<html", "<!--"}},
        {"JSON", {".json", ".jsonl", ".cyjs"}, {"{\"", "{\n", "{ ", "[{", "[[", "[\n", "[ ", "[\"", "[("}},
        {"Graphviz", {".dot", ".gv"}, {"digraph ", "graph {", "graph g {", "strict graph", "strict digraph"}},
        {"GDF", {".gdf"}, {"nodedef>"}},
        {"UCINET", {".dl"}, {"dl n=", "dl n =", "dl\n"}},
        {"DIMACS", {".dimacs", ".clq", ".col", ".gr"}, {"p edge ", "p sp "}},
        {"METIS", {".metis"}, {}},
        {"LGL", {".lgl"}, {}},
        {"TGF", {".tgf"}, {}},
        {"NetDraw's VNA", {".vna"}, {"*node data", "*node properties", "*tie data"}},
        {"a Git LFS pointer, not the data", {}, {"version https://git-lfs"}},
    };
    return formats;
}

[[noreturn]] void refuseAs(std::string_view title, const Source& source) {
    source.refuse(fmt::format("cannot read this format ({}); save it as a CSV edge list or as GraphML", title));
}

/// Whether all sources stand in one row and all targets in the next, as in PyTorch Geometric's edge_index.
bool isTransposed(const Input& input) {
    SampleRows rows = input.sample.rows;
    if (rows.size() == 3 && !input.options.bipartite && (countsColumns(rows[0], 0) || countsColumns(rows[0], 1))) {
        rows = rows.subspan(1);
    }
    if (rows.size() != 2 || rows[0].fields.size() <= 10 || rows[0].fields.size() != rows[1].fields.size()) {
        return false;
    }
    const auto first = std::span(rows[0].fields).first(std::min<std::size_t>(rows[0].fields.size(), 1000));
    return std::ranges::all_of(first, isNumber) || 5 * NameSet(first.begin(), first.end()).size() < 4 * first.size();
}

} // namespace

void refuseForeignBytes(const Source& source) {
    if (source.content.starts_with("\xD0\xCF\x11\xE0")) {
        source.refuse(
            "cannot read this format (Excel's old .xls, or a workbook with a password); save it as a plain .xlsx");
    }
    for (const auto& [start, title] : {std::pair{"\x93NUMPY", "NumPy"},
                                       {"PAR1\x15", "Parquet"},
                                       {"\x80\x04\x95", "a Python pickle"},
                                       {"RDX3\n", "R data"},
                                       {"7z\xBC\xAF", "7-Zip"},
                                       {"Rar!\x1A", "RAR"}}) {
        if (source.content.starts_with(start)) {
            refuseAs(title, source);
        }
    }
}

void refuseForeignText(const Input& input) {
    Rows rows(input.source, {});
    if (!rows.nextData()) {
        return;
    }
    const auto& sampled = input.sample.rows;
    const auto isAttributes = [](const SampleRow& row) {
        return row.field(1) == "{}" || row.field(1).starts_with("{'");
    };
    if (std::any_of(sampled.begin(), sampled.end(), isAttributes)) {
        refuseAs("NetworkX's multiline adjacency list", input.source);
    }
    if (isTransposed(input)) {
        input.source.refuse("two long rows seem to hold all sources and all targets; transpose the table, so that each "
                            "edge has a row");
    }
    const std::string opening = lowerCased(trimmed(rows.text()).substr(0, 100)) + "\n";
    for (const Foreign& format : foreignFormats()) {
        if (std::any_of(format.endings.begin(), format.endings.end(),
                        [&](auto ending) { return input.source.name.ends_with(ending); }) ||
            std::any_of(format.openings.begin(), format.openings.end(),
                        [&](auto start) { return opening.starts_with(start); })) {
            refuseAs(format.title, input.source);
        }
    }
}

} // namespace edgewise::formats
