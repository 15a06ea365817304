#include "analysis/report.hpp"

#include "analysis/markup.hpp"
#include "experiment/catalogue.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <fmt/core.h>

#include <set>

namespace edgewise {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.5 Inter, system-ui, sans-serif; color: #1c2230; background: white; max-width: 1100px; margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2.2em; border-bottom: 1px solid #dadee6; padding-bottom: .2em; }
a { color: #2857c4; }
nav a { margin-right: 1em; display: inline-block; }
svg { max-width: 100%; height: auto; }
section { overflow-x: auto; }
section p, summary { color: #616a7c; font-size: 13px; margin: .4em 0; }
summary { cursor: pointer; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; border-block: 2px solid; margin: .6em 0; }
thead { border-bottom: 1px solid; }
th, td { padding: .2em .7em; text-align: left; }
td { white-space: nowrap; }
pre { background: #f4f5f8; padding: 1em; overflow-x: auto; }
)";

std::string html(std::string_view text) {
    return escaped(text, Markup::Html);
}

std::string bullets(const std::vector<std::string>& items) {
    std::string list = "<ul>\n";
    for (const std::string& item : items) {
        list += "<li>" + html(item) + "</li>\n";
    }
    return list + "</ul>\n";
}

std::string findingsIn(const Report& report) {
    const auto& [list, scope] = report.findings;
    std::string items;
    for (std::size_t index = 0; index < list.size(); ++index) {
        const std::size_t section = report.findingSections.at(index);
        items += fmt::format("<li>{} <a href=\"#view-{}\">{}</a></li>\n", html(list[index].text), section + 1,
                             html(report.sections.at(section).title));
    }
    return list.empty() ? ""
                        : "<h2>Findings</h2>\n" + (scope.empty() ? "" : "<p>" + html(scope) + "</p>\n") + "<ul>\n" +
                              items + "</ul>\n";
}

std::vector<std::string> provenance(const ResultTable& table) {
    std::set<std::string> versions;
    std::size_t finished = 0;
    for (const ResultRow& row : table.rows) {
        if (row.status == Status::Ok) {
            versions.insert(row.version);
            ++finished;
        }
    }
    std::vector<std::string> seeds;
    for (const Level& seed : table.levels[Axis::Seed]) {
        seeds.push_back(seed.id);
    }
    std::vector<std::string> facts{
        fmt::format("This report was written by Edgewise {}.", version()),
        fmt::format("{} of {} have a value.", grouped(finished), counted(table.rows.size(), "result"))};
    if (finished > 0) {
        facts.push_back("They were computed by Edgewise " + joined({versions.begin(), versions.end()}, ", ") + '.');
        facts.push_back((seeds.size() == 1 ? "Seed: " : "Seeds: ") + joined(seeds, ", ") + '.');
    }
    for (const Level& network : table.levels[Axis::Network]) {
        facts.push_back(fmt::format("The content of {} has the key {}.", network.title, network.id));
    }
    return facts;
}

std::vector<std::string> citations(const ResultTable& table) {
    std::vector<std::string> all{
        "The protocol: Mara, Lijffijt and De Bie, Benchmarking Network Embedding Models for Link "
        "Prediction: Are We Making Progress?, DSAA 2020"};
    const std::map<Axis, ComponentKind> used{{Axis::Method, ComponentKind::Method},
                                             {Axis::Task, ComponentKind::Task},
                                             {Axis::Classifier, ComponentKind::Classifier},
                                             {Axis::Splitter, ComponentKind::Splitter},
                                             {Axis::Negatives, ComponentKind::Negatives}};
    for (const auto& [axis, kind] : used) {
        for (const Level& level : table.levels[axis]) {
            for (const Descriptor& known : descriptors(kind)) {
                if (known.id == level.id && known.title == level.title && !known.citation.empty()) {
                    all.push_back(known.title + ": " + known.citation);
                }
            }
        }
    }
    return all;
}

} // namespace

std::string toHtml(const Report& report, const ResultTable& table) {
    std::string page = fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                                   "<meta name=\"viewport\" content=\"width=device-width\">\n"
                                   "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n<nav>\n",
                                   html(report.title), style);
    std::string body;
    for (std::size_t index = 0; index < report.sections.size(); ++index) {
        const ReportSection& section = report.sections[index];
        page += fmt::format("<a href=\"#view-{}\">{}</a>\n", index + 1, html(section.title));
        body += fmt::format(
            "<h2 id=\"view-{}\">{}</h2>\n<section>\n{}{}</section>\n", index + 1, html(section.title), section.picture,
            section.folded ? "<details><summary>The numbers</summary>\n" + section.table + "</details>\n"
                           : section.table);
    }
    page += "</nav>\n" + findingsIn(report) + body + "<h2>Versions and seeds</h2>\n" + bullets(provenance(table));
    if (!report.experimentFile.empty()) {
        page += "<h2>Experiment file</h2>\n<pre>" + html(report.experimentFile) + "</pre>\n";
    }
    return page + "<h2>What to cite</h2>\n" + bullets(citations(table)) + "</body>\n</html>\n";
}

} // namespace edgewise
