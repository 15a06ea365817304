#include "formats/import_preview.hpp"

#include "formats/columns.hpp"
#include "support/error.hpp"

namespace edgewise {
namespace {

using namespace formats;

constexpr std::size_t shownRows = 50;
constexpr std::size_t shownColumns = 40;
constexpr std::size_t shownBytes = 200;

/// False if it is refused. Reading the file then says why.
bool succeeds(const std::function<void()>& step) {
    try {
        step();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void addRow(const SampleRow& row, bool skipped, ImportPreview& preview) {
    PreviewRow& added = preview.rows.emplace_back(PreviewRow{.line = row.line, .skipped = skipped});
    for (std::size_t column = 0; column < std::min(row.fields.size(), shownColumns); ++column) {
        added.fields.push_back(row.fields[column].substr(0, shownBytes));
    }
}

void showLines(const Source& source, ImportPreview& preview) {
    const Source start{.content = source.content.substr(0, 1 << 16)};
    if (start.content.find('\0') != std::string_view::npos) {
        return;
    }
    forEachLine(start, RunContext(), [&](std::string_view text, std::size_t line) {
        if (line <= shownRows) {
            addRow({.line = line, .fields = {std::string(text)}}, false, preview);
        }
    });
}

void showTable(const Input& input, ImportPreview& preview) {
    const Sample& sample = input.sample;
    preview.tabular = true;
    preview.separator = separatorId(sample.dialect.separator);
    const bool listed = preview.format.empty() || preview.format == "edge-list" || preview.format == "adjacency-list";
    const Header header = listed ? findHeader(input) : Header{.body = sample.rows};
    preview.hasHeader = header.line > 0;
    for (const SampleRow& comment :
         SampleRows(sample.comments).last(std::min<std::size_t>(sample.comments.size(), 4))) {
        addRow(comment.line == header.line ? SampleRow{.line = header.line, .fields = header.headings} : comment, true,
               preview);
    }
    for (const SampleRow& row : SampleRows(sample.rows).first(std::min(sample.rows.size(), shownRows))) {
        addRow(row.line == header.line ? SampleRow{.line = header.line, .fields = header.headings} : row,
               header.body.empty() || row.line < header.body[0].line, preview);
    }
    if (preview.format == "edge-list" && !header.body.empty()) {
        succeeds([&] {
            Draft unused{.bipartite = input.options.bipartite};
            const Columns columns = chooseColumns(input, header, unused);
            preview.source = columns.source;
            preview.target = columns.target;
            preview.time = columns.time;
        });
    }
}

} // namespace

ImportPreview previewNetwork(const std::filesystem::path& path, const Settings& options, const RunContext& context) {
    ImportPreview preview;
    Input input;
    Parts parts;
    const bool opened = succeeds([&] {
        input.options = parseOptions(options);
        const Options& given = input.options;
        input.source = openSource(
            path, {.member = given.member, .sheet = given.sheet, .glance = true, .parts = &parts, .context = context});
    });
    preview.members = std::move(parts.members);
    preview.sheets = std::move(parts.sheets);
    if (!opened) {
        return preview;
    }
    if (std::string_view& text = input.source.content; text.size() > Bytes::held) {
        const std::size_t end = std::min(text.substr(0, lineLimit).find_last_of("\r\n"), lineLimit);
        text = text.substr(0, end + (text.starts_with("\xFE\xFF") ? 1 : 0)); // whole characters of UTF-16 too
    }
    succeeds([&] { preview.format = chooseFormat(input).id; });
    if (input.sample.rows.empty()) {
        showLines(input.source, preview);
    } else {
        showTable(input, preview);
    }
    return preview;
}

} // namespace edgewise
