// XML, parsed by pugixml within the limits. It expands no entity that a file defines, and fetches nothing.
#pragma once

#include "formats/source.hpp"

#include <pugixml.hpp>

namespace edgewise::formats {

class Xml {
public:
    /// The source must outlive this object. `format` is for messages.
    Xml(const Source& source, std::string_view format, bool decoded);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    /// With the element's line.
    [[noreturn]] void refuse(std::string_view cause, pugi::xml_node element) const;

private:
    const Source& source_;
    pugi::xml_document document_;
};

/// Without any prefix of a namespace.
std::string_view localName(const char* name);

/// The children or the first child with this local name.
std::vector<pugi::xml_node> childrenOf(pugi::xml_node parent, std::string_view name);
pugi::xml_node childOf(pugi::xml_node parent, std::string_view name);

/// The name of the first element, if the text starts as XML does.
std::string_view rootName(std::string_view text);

} // namespace edgewise::formats
