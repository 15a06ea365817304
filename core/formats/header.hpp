// Where the data of an edge list starts, and what its columns are called.
#pragma once

#include "formats/format.hpp"

namespace edgewise::formats {

struct Header {
    /// One per column; none if the file has no header.
    std::vector<std::string> headings;
    /// 0 if there is no header.
    std::size_t line = 0;
    /// The sampled rows below any titles and header.
    SampleRows body;
    /// Whether the header is one heading short, and the values do not tell if the first column or the last lacks it.
    bool mayLackRowNames = false;
};

Header findHeader(const Input& input);

/// Whether the fields from this one on are 0, 1, 2, ..., as pandas heads columns that have no names.
bool countsColumns(const SampleRow& row, std::size_t first);

/// Whether the column runs 0, 1, 2, ... or 1, 2, 3, ...
bool countsRows(SampleRows rows, std::size_t column);

} // namespace edgewise::formats
