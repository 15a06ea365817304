// Where a table of labels has its header, its nodes and its classes.
#pragma once

#include "formats/sample.hpp"

namespace edgewise::formats {

/// Columns are counted from 0.
struct LabelLayout {
    /// 0 if there is no header.
    std::size_t headerLine = 0;
    std::vector<std::string> headings;
    std::size_t nodes = 0;
    /// Nothing: the rest of a row are its classes.
    std::optional<std::size_t> classes;
    /// Another column that could hold the nodes, where no heading rules it out.
    std::optional<std::size_t> rival;

    /// "column 'club'", "column 2".
    [[nodiscard]] std::string called(std::size_t column) const;
};

/// `wanted` is the option label-column. A table that leaves the columns open is refused.
LabelLayout findLabelLayout(const Source& source, const Sample& sample, const std::string& wanted,
                            const std::function<bool(std::string_view)>& isNode);

/// "class", "Community", "labels".
bool headsClasses(std::string_view heading);

} // namespace edgewise::formats
