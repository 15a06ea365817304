#include "formats/xml.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::formats {
namespace {

struct DepthCheck : pugi::xml_tree_walker {
    pugi::xml_node tooDeep;

    bool for_each(pugi::xml_node& node) override {
        if (depth() >= static_cast<int>(nestingLimit) && node.type() == pugi::node_element) {
            tooDeep = node;
        }
        return tooDeep.empty();
    }
};

} // namespace

Xml::Xml(const Source& source, std::string_view format, bool decoded) : source_(source) {
    source.requireWhole(format);
    const pugi::xml_parse_result result = document_.load_buffer(source.content.data(), source.content.size(),
                                                                pugi::parse_default | pugi::parse_ws_pcdata_single,
                                                                decoded ? pugi::encoding_utf8 : pugi::encoding_auto);
    source.release();
    if (result.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    if (result.status != pugi::status_ok) {
        source.refuse(fmt::format("is not valid {} ({}); it may be damaged or cut short", format,
                                  lowerCased(result.description())),
                      source.lineAt(result.offset));
    }
    if (DepthCheck check; !document_.traverse(check)) {
        refuse(fmt::format("elements are nested deeper than the limit of {}", nestingLimit), check.tooDeep);
    }
}

void Xml::refuse(std::string_view cause, pugi::xml_node element) const {
    source_.refuse(cause, element.offset_debug() < 0 ? 0 : source_.lineAt(element.offset_debug()));
}

std::string_view localName(const char* name) {
    const std::string_view whole = name;
    return whole.substr(whole.find(':') + 1);
}

std::vector<pugi::xml_node> childrenOf(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children()) {
        if (localName(child.name()) == name) {
            found.push_back(child);
        }
    }
    return found;
}

pugi::xml_node childOf(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return localName(child.name()) == name; });
}

std::string_view rootName(std::string_view text) {
    text = text.substr(0, 1 << 16);
    while ((text = trimmed(text)).starts_with("<?") || text.starts_with("<!")) {
        const std::size_t end = text.find(text.starts_with("<!--") ? "-->" : ">");
        text.remove_prefix(std::min(text.find('<', end), text.size()));
    }
    const std::string_view tag = text.starts_with('<') ? text.substr(1, text.find_first_of(" \t\r\n>") - 1) : "";
    return tag.substr(tag.find(':') + 1);
}

} // namespace edgewise::formats
