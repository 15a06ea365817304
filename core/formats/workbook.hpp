// Excel's .xlsx (ECMA-376): a zip of XML parts. A sheet becomes delimited text, which the other readers take over.
#pragma once

#include "formats/source.hpp"

namespace edgewise::formats {

bool isWorkbook(const std::vector<std::string>& members);

/// Tab-separated, a line per row. Whole numbers have no point, and dates are ISO 8601.
Source readSheet(const Source& workbook, const std::vector<std::string>& members, const Opening& opening);

} // namespace edgewise::formats
