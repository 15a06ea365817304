#include "formats/workbook.hpp"

#include "formats/archive.hpp"
#include "formats/options.hpp"
#include "formats/rows.hpp"
#include "formats/unicode.hpp"
#include "formats/xml.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>
#include <utility>

namespace edgewise::formats {
namespace {

constexpr std::size_t mostColumns = 16'384;
constexpr std::int64_t mostRows = 1'048'576;

/// Characters that XML cannot hold are written "_x000D_".
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t start = 0; (start = text.find("_x")) != std::string_view::npos && start + 7 <= text.size();) {
        std::uint32_t code = 0;
        const char* end = text.data() + start + 6;
        const bool valid = std::from_chars(end - 4, end, code, 16).ptr == end && *end == '_';
        plain.append(text.substr(0, start)).append(valid ? character(code) : "_x");
        text.remove_prefix(start + (valid ? 7 : 2));
    }
    return plain.append(text);
}

/// Plain, or in runs of several fonts. Phonetic hints are left out.
std::string richText(pugi::xml_node element) {
    std::string text = childOf(element, "t").text().get();
    for (const pugi::xml_node run : childrenOf(element, "r")) {
        text += childOf(run, "t").text().get();
    }
    return unescaped(text);
}

/// Whether a number format has a year or a day, outside quotes, brackets and escapes.
bool showsDate(std::string_view code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == '"' || code[i] == '[') {
            i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
        } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
            ++i;
        } else if (std::string_view("yYdD").find(code[i]) != std::string_view::npos) {
            return true;
        }
    }
    return false;
}

std::string isoDate(double serial, bool from1904) {
    using namespace std::chrono;
    // Excel believes in a 29 February 1900, day 60.
    const sys_days origin = from1904 ? sys_days(1904y / 1 / 1) : sys_days(1899y / 12 / (serial < 60 ? 31 : 30));
    const auto moment = origin + milliseconds(std::llround(serial * 86'400'000));
    const year_month_day date(floor<days>(moment));
    const hh_mm_ss clock(moment - floor<days>(moment));
    std::string text = fmt::format("{}-{:02}-{:02}", int(date.year()), unsigned(date.month()), unsigned(date.day()));
    if (clock.to_duration().count() != 0) {
        text +=
            fmt::format("T{:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(), clock.seconds().count());
    }
    return clock.subseconds().count() == 0 ? text : text + fmt::format(".{:03}", clock.subseconds().count());
}

/// "C7" gives 2.
std::size_t columnOf(std::string_view reference) {
    std::size_t column = 0;
    for (std::size_t i = 0; i < reference.size() && i < 4 && reference[i] >= 'A' && reference[i] <= 'Z'; ++i) {
        column = 26 * column + (reference[i] - 'A' + 1);
    }
    return column - 1;
}

class Workbook {
public:
    Workbook(const Source& source, const std::vector<std::string>& members, const Opening& opening)
        : source_(source), members_(members), opening_(opening) {}

    Source read() {
        readIndex();
        std::vector<std::string> names(sheets_.size());
        std::ranges::transform(sheets_, names.begin(), &Sheet::name);
        if (opening_.parts != nullptr) {
            opening_.parts->sheets = names;
        }
        const std::string wanted = caseFolded(normalizedName(opening_.sheet));
        const auto numbered = [&](const Sheet& sheet) { return std::to_string(&sheet - sheets_.data() + 1) == wanted; };
        const auto named = [&](const Sheet& sheet) { return caseFolded(normalizedName(sheet.name)) == wanted; };
        if (!wanted.empty()) {
            auto found = std::ranges::find_if(sheets_, named);
            found = found != sheets_.end() ? found : std::ranges::find_if(sheets_, numbered);
            if (found == sheets_.end()) {
                source_.refuse(fmt::format("has no sheet {}; {}", shown(opening_.sheet),
                                           setOption("sheet", "one of " + shownList(names))));
            }
            return convert(*found);
        }
        if (std::ranges::count_if(sheets_, namesEdges) == 1) {
            return convert(*std::ranges::find_if(sheets_, namesEdges));
        }
        // Notes take one column, and a network takes more.
        std::optional<Source> filled;
        bool rivalled = false;
        for (const Sheet& sheet : sheets_) {
            Source text = sheet.hidden || (sheets_.size() > 1 && namesNotes(sheet)) ? Source() : convert(sheet);
            if (text.content.empty()) {
                continue;
            }
            if (!filled || text.separator > filled->separator) {
                filled = std::move(text);
                rivalled = false;
            } else {
                rivalled = rivalled || text.separator == filled->separator;
            }
        }
        if (rivalled) {
            source_.refuse("several sheets hold data; " + setOption("sheet", "one of " + shownList(names)));
        }
        if (!filled) {
            source_.refuse("no sheet seems to hold edges; " + setOption("sheet", "one of " + shownList(names)));
        }
        return *filled;
    }

private:
    struct Sheet {
        std::string name;
        std::string part;
        bool hidden = false;
    };

    static bool namesEdges(const Sheet& sheet) {
        const std::string name = lowerCased(trimmed(sheet.name));
        return name == "edges" || name == "links" || name == "connections" || name == "edge list" || name == "edgelist";
    }

    static bool namesNotes(const Sheet& sheet) {
        const std::string name = joined(pieces(lowerCased(sheet.name), " _-"), "");
        return name == "readme" || name == "about" || name == "instructions";
    }

    /// Calls `use` with the root of a part, unless there is no such part. Their names ignore case.
    void withPart(const std::string& name, const std::function<void(pugi::xml_node)>& use) {
        const auto member =
            std::ranges::find(members_, lowerCased(name), [](const auto& path) { return lowerCased(path); });
        if (member == members_.end()) {
            return;
        }
        Source part{.path = source_.path, .part = "part " + shown(name)};
        part.hold(unpackMember(source_, *member, opening_.context));
        spend(part.content.size());
        use(Xml(part, "XML", false).root());
    }

    void spend(std::size_t bytes) {
        spent_ += bytes;
        if (spent_ > source_.allowance) {
            source_.refuseGrowth();
        }
    }

    void readIndex() {
        std::map<std::string, std::string> sheetParts;
        std::string strings;
        std::string styles;
        withPart("xl/_rels/workbook.xml.rels", [&](pugi::xml_node root) {
            for (const pugi::xml_node link : childrenOf(root, "Relationship")) {
                const std::string_view type = link.attribute("Type").value();
                const std::string target = link.attribute("Target").value();
                const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
                if (type.ends_with("/worksheet")) {
                    sheetParts[link.attribute("Id").value()] = part;
                }
                strings = type.ends_with("/sharedStrings") ? part : strings;
                styles = type.ends_with("/styles") ? part : styles;
            }
        });
        withPart("xl/workbook.xml", [&](pugi::xml_node root) {
            from1904_ = childOf(root, "workbookPr").attribute("date1904").as_bool();
            for (const pugi::xml_node sheet : childrenOf(childOf(root, "sheets"), "sheet")) {
                const auto link =
                    sheet.find_attribute([](auto attribute) { return localName(attribute.name()) == "id"; });
                if (const auto part = sheetParts.extract(link.value()); !part.empty()) {
                    sheets_.push_back({sheet.attribute("name").value(), part.mapped(),
                                       std::string_view(sheet.attribute("state").value()).ends_with("idden")});
                }
            }
        });
        if (sheets_.empty() || sheets_.size() > 1000) {
            source_.refuse(sheets_.empty() ? "is a workbook without sheets; it may be damaged"
                                           : "has more than the limit of 1,000 sheets");
        }
        withPart(strings, [&](pugi::xml_node root) {
            std::ranges::transform(childrenOf(root, "si"), std::back_inserter(strings_), richText);
        });
        withPart(styles, [&](pugi::xml_node root) { readStyles(root); });
    }

    void readStyles(pugi::xml_node root) {
        std::map<int, bool> custom;
        for (const pugi::xml_node format : childrenOf(childOf(root, "numFmts"), "numFmt")) {
            custom[format.attribute("numFmtId").as_int()] = showsDate(format.attribute("formatCode").value());
        }
        for (const pugi::xml_node style : childrenOf(childOf(root, "cellXfs"), "xf")) {
            const int id = style.attribute("numFmtId").as_int();
            const bool builtIn =
                (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58);
            dateStyles_.push_back(custom.contains(id) ? custom.at(id) : builtIn);
        }
    }

    [[nodiscard]] std::string valueOf(pugi::xml_node cell, const Source& sheet, std::size_t row) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const std::string_view value = trimmed(childOf(cell, "v").text().get());
        if (type == "inlineStr") {
            return richText(childOf(cell, "is"));
        }
        if (value.empty()) {
            return {};
        }
        if (type == "s") {
            const auto index = static_cast<std::size_t>(parseInteger(value).value_or(-1));
            if (index >= strings_.size()) {
                sheet.refuse("a cell refers to a text that the workbook lacks; it is damaged", row);
            }
            return strings_[index];
        }
        if (type == "b") {
            return value == "0" ? "FALSE" : "TRUE";
        }
        const auto number = type == "n" ? parseReal(value) : std::nullopt;
        if (!number) {
            return unescaped(value);
        }
        if (const std::size_t style = cell.attribute("s").as_uint();
            style < dateStyles_.size() && dateStyles_[style] && *number >= 0 && *number < 2'958'466) {
            return isoDate(*number, from1904_);
        }
        const bool whole = *number == std::floor(*number) && std::abs(*number) < 1e21;
        return value.find_first_of(".eE") == std::string_view::npos ? std::string(value)
               : whole                                              ? fmt::format("{:.0f}", *number)
                                                                    : shortest(*number);
    }

    [[nodiscard]] std::string lineOf(pugi::xml_node row, const Source& sheet, std::size_t number) const {
        std::string line;
        std::size_t tabs = 0;
        std::size_t next = 0;
        for (const pugi::xml_node cell : childrenOf(row, "c")) {
            const std::size_t column = cell.attribute("r").empty() ? next : columnOf(cell.attribute("r").value());
            if (column < next || column >= mostColumns) {
                sheet.refuse("the cells of this row are out of order; the workbook is damaged", number);
            }
            next = column + 1;
            if (const std::string value(trimmed(printable(valueOf(cell, sheet, number)))); !value.empty()) {
                line.append(column - std::exchange(tabs, column), '\t');
                line.append(value.starts_with('"') || value.starts_with('{') ? quotedField(value) : value);
            }
            if (line.size() > lineLimit) {
                sheet.refuse(fmt::format("the row is longer than the limit of {} bytes", grouped(lineLimit)), number);
            }
        }
        return line;
    }

    Source convert(const Sheet& sheet) {
        // The mark keeps the option encoding from being applied to text that is already decoded.
        auto text = std::make_shared<Bytes>("\uFEFF");
        Source converted{.path = source_.path, .name = source_.name, .part = "sheet " + shown(sheet.name)};
        std::int64_t written = 0;
        withPart(sheet.part, [&](pugi::xml_node root) {
            std::int64_t number = 0;
            for (const pugi::xml_node row : childrenOf(childOf(root, "sheetData"), "row")) {
                const std::int64_t before = std::exchange(number, row.attribute("r").as_llong(number + 1));
                if (number <= before || number > std::max(mostRows, before + 1)) {
                    converted.refuse("its rows are out of order; the workbook is damaged");
                }
                if (const std::string line = lineOf(row, converted, number); !line.empty()) {
                    text->append(std::string(number - std::exchange(written, number) - 1, '\n') + line + '\n');
                    spend(line.size());
                    // A single column may be delimited text that was opened with the wrong separator.
                    if (line.find('\t') != std::string::npos) {
                        converted.separator = '\t';
                    }
                }
                if (number % 4096 == 0) {
                    opening_.context.progress(0);
                }
            }
        });
        if (written > 0) {
            converted.hold(std::move(text));
        }
        return converted;
    }

    const Source& source_;
    const std::vector<std::string>& members_;
    const Opening& opening_;
    std::vector<Sheet> sheets_;
    std::vector<std::string> strings_;
    std::vector<bool> dateStyles_;
    bool from1904_ = false;
    std::size_t spent_ = 0;
};

} // namespace

bool isWorkbook(const std::vector<std::string>& members) {
    return std::ranges::any_of(members, [](const auto& member) { return lowerCased(member) == "xl/workbook.xml"; });
}

Source readSheet(const Source& workbook, const std::vector<std::string>& members, const Opening& opening) {
    return Workbook(workbook, members, opening).read();
}

} // namespace edgewise::formats
