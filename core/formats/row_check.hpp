// Rows of an edge list whose fields may have been cut in the wrong places.
#pragma once

#include "formats/column_values.hpp"
#include "formats/columns.hpp"

namespace edgewise::formats {

/// Refuses a row in which a separator without quotes has moved the names out of their columns.
class RowCheck {
public:
    /// Refuses the file if every row has such a fault.
    RowCheck(const Input& input, const Header& header, const Columns& columns);

    /// Costs one comparison for a row of the usual width.
    void check(const Rows& row, Draft& draft) const {
        if (row.fields().size() > width_) {
            checkWideRow(row, draft);
        }
    }

private:
    enum class Kind { Absent, Numbers, Dates, Text };

    void checkWideRow(const Rows& row, Draft& draft) const;
    [[nodiscard]] bool isShifted(const Rows& row) const;
    [[nodiscard]] bool fitsNext(std::string_view value) const;

    Columns columns_;
    std::size_t width_;
    /// The column after the nodes, into which a shift pushes a name, and what it usually holds.
    std::size_t next_;
    Kind kind_ = Kind::Absent;
    NameSet values_;
    NameSet names_;
};

} // namespace edgewise::formats
