#include "formats/format.hpp"

namespace edgewise::formats {

void forEachRow(const Input& input, Dialect dialect, Draft& draft, const std::function<void(const Rows&)>& take) {
    const std::size_t size = input.source.content.size();
    std::size_t reported = 0;
    Rows rows(input.source, dialect);
    while (rows.next()) {
        if (rows.kind() == RowKind::Data) {
            take(rows);
        } else {
            draft.skip(rows.kind() == RowKind::Comment ? "comments" : "empty", rows.line());
        }
        if (rows.lastLine() > rows.line()) {
            draft.skip("the rest of a quoted field", rows.line() + 1, rows.lastLine() - rows.line());
        }
        if (const std::size_t done = size - rows.rest().size(); done - reported > 1 << 20) {
            reported = done;
            draft.checkSize(input.source);
            input.context.progress(static_cast<double>(done) / static_cast<double>(size));
        }
    }
    draft.report.lines = rows.lastLine();
}

} // namespace edgewise::formats
