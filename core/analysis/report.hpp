// One HTML page that needs no other file: every view, and what a reader needs to repeat and cite the work.
#pragma once

#include "analysis/findings.hpp"

namespace edgewise {

struct ReportSection {
    std::string title;
    /// An SVG element and a rendered table. Both are markup; either may be empty.
    std::string picture;
    std::string table;
    /// Whether the table stays folded until the reader asks for it.
    bool folded = false;
};

struct Report {
    std::string title;
    std::vector<ReportSection> sections;
    std::string experimentFile;
    Findings findings;
    /// For each finding, the section that shows its numbers.
    std::vector<std::size_t> findingSections;
};

std::string toHtml(const Report& report, const ResultTable& table);

} // namespace edgewise
