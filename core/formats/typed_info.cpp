#include "formats/typed_info.hpp"

#include "formats/sample.hpp"
#include "formats/unicode.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace edgewise::formats {
namespace {

using Json = nlohmann::json;

/// Some files put a heading such as "node type" between a section and its numbered entries.
Json entriesOf(const Json& file, const char* section) {
    const Json entries = file.value(section, Json::object());
    const bool headed = entries.is_object() && entries.size() == 1 && !isDigits(entries.begin().key());
    return headed ? entries.front() : entries;
}

TypedInfo::Names namesIn(const Json& entries) {
    TypedInfo::Names names;
    for (const auto& entry : entries.items()) {
        const Json name = entry.value().is_object() ? entry.value().value("meaning", Json()) : entry.value();
        if (name.is_string()) {
            names[entry.key()] = name.get<std::string>();
        }
    }
    return names;
}

TypedInfo fromJson(const Source& source) {
    Json file;
    try {
        file = Json::parse(source.content, [&](int depth, Json::parse_event_t, const Json&) {
            if (depth > static_cast<int>(nestingLimit)) {
                source.refuse(fmt::format("brackets are nested deeper than the limit of {}", nestingLimit));
            }
            return true;
        });
    } catch (const Json::exception&) {
        source.refuse("starts like JSON but is not; mend it or remove it, since only names come from it");
    }
    TypedInfo info{.isJson = true};
    info.nodeTypes = namesIn(entriesOf(file, "node.dat"));
    info.linkTypes = namesIn(entriesOf(file, "link.dat"));
    const Json labels = entriesOf(file, "label.dat");
    for (const auto& type : labels.items()) {
        info.classes[type.key()] = namesIn(type.value());
    }
    return info;
}

TypedInfo fromTables(const Source& source) {
    TypedInfo info;
    std::string section;
    for (const std::string& line : pieces(source.content, "\r\n")) {
        const std::vector<std::string> fields = pieces(line, "\t");
        if (line.ends_with(".dat") && fields.size() == 1) {
            section = line;
        } else if (line.starts_with("Targeting:")) {
            (section == "link.dat" ? info.targetLinkType : info.targetType) = pieces(line, " (),").back();
        } else if (section == "node.dat" && fields.size() == 2) {
            info.nodeTypes[fields[0]] = fields[1];
        } else if (section == "link.dat" && fields.size() == 4) {
            info.linkTypes[fields[0]] = fields[3];
        } else if (section == "label.dat" && fields.size() == 3) {
            info.classes[fields[0]][fields[1]] = fields[2];
        }
    }
    return info;
}

} // namespace

TypedInfo readTypedInfo(Source source) {
    if (source.content.size() > lineLimit) {
        source.refuse(fmt::format("holds more than the limit of {} bytes; remove it, since only names come from it",
                                  grouped(lineLimit)));
    }
    decodeText(source);
    return trimmed(source.content).starts_with('{') ? fromJson(source) : fromTables(source);
}

} // namespace edgewise::formats
