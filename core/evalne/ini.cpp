#include "evalne/ini.hpp"

#include "formats/unicode.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <ini.h>

#include <algorithm>

namespace edgewise {
namespace {

constexpr std::size_t mostBytes = 1 << 20;
constexpr int longestLine = 1 << 16;
/// As in configparser.
constexpr int deepestReference = 10;

/// Feeds inih, which takes any indented line for a continuation and does not report empty ones. In configparser a line
/// continues a value only if it is indented further than its key, and an empty line is part of the value.
struct Parse {
    std::string_view rest;
    std::vector<IniEntry> entries;
    std::size_t line = 0;
    std::size_t keyIndent = std::string_view::npos;
    std::size_t emptyLines = 0;
    bool continues = false;
    std::size_t overlongLine = 0;

    char* next(char* buffer, int size) {
        if (rest.empty()) {
            return nullptr;
        }
        const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        const std::string_view raw = rest.substr(0, end);
        rest.remove_prefix(std::min(rest.size(), end + (rest.substr(end, 2) == "\r\n" ? 2 : 1)));
        ++line;
        const std::string_view text = trimmed(raw);
        if (std::ssize(text) + 3 > size) {
            overlongLine = line;
            return nullptr;
        }
        const std::size_t indent = raw.find_first_not_of(" \t");
        emptyLines += text.empty() ? 1 : 0;
        if (!text.empty() && !text.starts_with('#') && !text.starts_with(';')) {
            continues = keyIndent != std::string_view::npos && indent > keyIndent;
            keyIndent = continues ? keyIndent : text.starts_with('[') ? std::string_view::npos : indent;
        }
        *fmt::format_to(buffer, "{}{}\n", continues ? " " : "", text) = '\0';
        return buffer;
    }

    void take(const char* section, const char* key, const char* value) {
        if (continues && !entries.empty()) {
            entries.back().value.append(emptyLines + 1, '\n').append(value);
        } else {
            entries.push_back({section, lowerCased(key), value, line});
        }
        emptyLines = 0;
    }
};

} // namespace

IniFile::IniFile(const std::filesystem::path& path) {
    [[maybe_unused]] static const bool configured = [] {
        ini_allow_inline_comments = false;
        ini_max_line = longestLine;
        return true;
    }();
    formats::Source source = formats::openSource(path);
    if (source.content.size() > mostBytes) {
        source.refuse("too large to be a configuration; the limit is 1 MB");
    }
    formats::decodeText(source);

    Parse parse{.rest = source.content};
    const int badLine = ini_parse_stream(
        [](char* buffer, int size, void* self) { return static_cast<Parse*>(self)->next(buffer, size); }, &parse,
        [](void* self, const char* section, const char* key, const char* value) {
            static_cast<Parse*>(self)->take(section, key, value);
            return 1;
        },
        &parse);
    if (parse.overlongLine != 0) {
        source.refuse("the line is too long", parse.overlongLine);
    }
    if (badLine != 0) {
        source.refuse("expected [SECTION] or KEY = value; a line that continues a value must be indented",
                      static_cast<std::size_t>(std::max(badLine, 0)));
    }
    for (IniEntry& entry : parse.entries) {
        if (entry.section.empty()) {
            source.refuse("a key stands before the first [SECTION]", entry.line);
        }
        if (const IniEntry* earlier = find(entry.section, entry.key); earlier && earlier->section == entry.section) {
            source.refuse(fmt::format("{} was set on line {} already", entry.key, earlier->line), entry.line);
        }
        entries_.push_back(std::move(entry));
    }
}

const IniEntry* IniFile::find(std::string_view section, std::string_view key) const {
    for (const std::string_view place : {section, std::string_view("DEFAULT")}) {
        const auto found = std::ranges::find_if(
            entries_, [&](const IniEntry& entry) { return entry.key == key && entry.section == place; });
        if (found != entries_.end()) {
            return &*found;
        }
    }
    return nullptr;
}

std::optional<std::string> IniFile::value(std::string_view section, std::string_view key) const {
    const IniEntry* entry = find(section, key);
    return entry != nullptr ? std::optional(expanded(section, entry->value, 1)) : std::nullopt;
}

std::string IniFile::expanded(std::string_view section, std::string_view text, int depth) const {
    std::string result;
    for (std::size_t mark = 0; (mark = text.find('%')) != std::string_view::npos;) {
        result += text.substr(0, mark);
        text.remove_prefix(mark);
        const std::size_t end = text.find(')');
        if (text.starts_with("%%")) {
            result += '%';
            text.remove_prefix(2);
        } else if (text.starts_with("%(") && end != std::string_view::npos && text.substr(end, 2) == ")s") {
            const IniEntry* entry = find(section, lowerCased(text.substr(2, end - 2)));
            if (entry == nullptr || depth > deepestReference || result.size() > mostBytes) {
                throw InputError(fmt::format("{} {}", text.substr(0, end + 2),
                                             entry == nullptr ? "names no key of its section" : "never ends"));
            }
            result += expanded(section, entry->value, depth + 1);
            text.remove_prefix(end + 2);
        } else {
            throw InputError("a % must be written %%, or begin a reference such as %(key)s");
        }
    }
    return result.append(text);
}

} // namespace edgewise
