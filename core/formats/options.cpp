#include "formats/options.hpp"

#include "formats/format.hpp"
#include "formats/network_file.hpp"
#include "graph/typed_network.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

Parameter choice(const char* id, const char* title, const char* explanation, std::vector<std::string> choices) {
    choices.insert(choices.begin(), "auto");
    return {.id = id,
            .title = title,
            .explanation = explanation,
            .type = ParameterType::Choice,
            .defaultValue = "auto",
            .choices = std::move(choices)};
}

Parameter text(const char* id, const char* title, const char* explanation, const char* defaultValue = "") {
    return {.id = id,
            .title = title,
            .explanation = explanation,
            .type = ParameterType::Text,
            .defaultValue = defaultValue};
}

std::vector<std::string> formatIds() {
    std::vector<std::string> ids;
    for (const formats::Format& format : formats::readableFormats()) {
        ids.emplace_back(format.id);
    }
    return ids;
}

const std::map<std::string, std::optional<char>>& separators() {
    static const std::map<std::string, std::optional<char>> all{{"", std::nullopt}, {"comma", ','}, {"semicolon", ';'},
                                                                {"tab", '\t'},      {"space", ' '}, {"bar", '|'}};
    return all;
}

Descriptor withTypedOptions(Descriptor descriptor) {
    descriptor.parameters.push_back({.id = "typed",
                                     .title = "Typed links",
                                     .explanation = "The table has the columns source, target, source_type and "
                                                    "target_type, and perhaps type and weight.",
                                     .type = ParameterType::Flag,
                                     .defaultValue = "false"});
    descriptor.parameters.push_back(text("node-table", "Table of nodes",
                                         "For typed links: a file, from their folder, with the columns id and type, "
                                         "and perhaps label and attributes."));
    std::ranges::copy(targetParameters(), std::back_inserter(descriptor.parameters));
    return descriptor;
}

} // namespace

const Descriptor& importOptions() {
    static const Descriptor descriptor = withTypedOptions(
        {.id = "import",
         .title = "Import options",
         .family = "import",
         .explanation = "How a network file is read. Most files need none of these; a message names the option that "
                        "settles a doubtful one.",
         .parameters = {
             choice("file-format", "File format", "What kind of file this is.", formatIds()),
             text("member", "File in the archive", "The file to read from an archive that holds several."),
             text("sheet", "Sheet", "The name, or number from 1, of a workbook's sheet."),
             choice("separator", "Separator", "What stands between two columns.",
                    {"comma", "semicolon", "tab", "space", "bar"}),
             choice("header", "Header", "Whether the first row names the columns.", {"yes", "no"}),
             choice("comments", "Comments", "Whether a line that starts with # or % is a comment.", {"yes", "no"}),
             text("source-column", "Source column",
                  "The name, or number from 1, of the column with one end of each edge."),
             text("target-column", "Target column", "The name, or number from 1, of the column with the other end."),
             text("time-column", "Time column",
                  "The name, or number from 1, of the column or attribute with times; or 'none'."),
             text("edge-column", "Column that marks edges",
                  "The name, or number from 1, of a column in which 0, false or no marks a row to leave out; or "
                  "'none'."),
             choice("date-order", "Date order", "Whether 01/02/24 starts with the day, the month or the year.",
                    {"day-first", "month-first", "year-first"}),
             text("encoding", "Encoding", "The character encoding of a text file, such as windows-1252.", "UTF-8"),
             {.id = "bipartite",
              .title = "Two separate id spaces",
              .explanation = "The two columns, or a matrix's rows and columns, number their nodes separately.",
              .type = ParameterType::Flag,
              .defaultValue = "false"},
             text("variable", "MATLAB variable", "The matrix to read from a MATLAB file that holds several."),
             text("name-attribute", "Attribute with names",
                  "In GML, GraphML, GEXF or Pajek: the attribute that names the nodes, or 'id'."),
             text("labels", "File of labels",
                  "A second file with each node's name and classes. FILE#PART names a sheet or a member."),
             text("label-column", "Label column",
                  "The column of that file, or else the nodes' attribute, that holds the classes."),
         }});
    return descriptor;
}

namespace formats {

Options parseOptions(const Settings& settings) {
    const Parameters parameters(importOptions(), settings);
    const auto given = [&](std::string_view id) {
        const std::string_view value = trimmed(parameters.text(id));
        return std::string(value == "auto" ? "" : value);
    };
    const auto answer = [&](std::string_view id) {
        return given(id).empty() ? std::nullopt : std::optional(given(id) == "yes");
    };
    const std::map<std::string, DateOrder> dateOrders{{"", DateOrder::Unknown},
                                                      {"day-first", DateOrder::DayFirst},
                                                      {"month-first", DateOrder::MonthFirst},
                                                      {"year-first", DateOrder::YearFirst}};
    return {.fileFormat = given("file-format"),
            .separator = separators().at(given("separator")),
            .header = answer("header"),
            .comments = answer("comments"),
            .sourceColumn = given("source-column"),
            .targetColumn = given("target-column"),
            .timeColumn = given("time-column"),
            .edgeColumn = given("edge-column"),
            .dateOrder = dateOrders.at(given("date-order")),
            .encoding = given("encoding"),
            .bipartite = parameters.flag("bipartite"),
            .variable = given("variable"),
            .member = given("member"),
            .sheet = given("sheet"),
            .nameAttribute = given("name-attribute"),
            .labels = given("labels"),
            .labelColumn = given("label-column")};
}

std::string separatorId(char separator) {
    const auto found = std::ranges::find_if(separators(), [&](const auto& entry) { return entry.second == separator; });
    return found == separators().end() ? "" : found->first;
}

SecondFile secondFile(const std::filesystem::path& network, const std::string& written) {
    const std::filesystem::path folder = network.parent_path();
    const std::size_t mark = written.rfind('#');
    if (std::error_code ignored; mark == std::string::npos || std::filesystem::exists(folder / written, ignored)) {
        return {.path = folder / written};
    }
    return {.path = mark == 0 ? network : folder / written.substr(0, mark), .part = written.substr(mark + 1)};
}

std::string setOption(std::string_view id, std::string_view value) {
    return fmt::format("set the import option {} to {}", id, value);
}

} // namespace formats
} // namespace edgewise
