// Bytes to text, and the one spelling of a node's name.
#pragma once

#include "formats/source.hpp"

namespace edgewise::formats {

/// Turns the content into UTF-8 without a byte-order mark. Such a mark outranks `encoding`, and XML may declare its
/// own. Content that is not text in that encoding is refused, and the message ends with `advice`.
void decodeText(Source& source, const std::string& encoding = "UTF-8", std::string_view advice = "save it as UTF-8");

/// Without surrounding white space of any script, with plain spaces for no-break ones, and in Normalization Form C.
std::string normalizedName(std::string_view name);

/// Equal for names that differ only by case, or as full-width letters and ligatures differ from plain ones.
std::string caseFolded(std::string_view name);

std::string withoutAccents(std::string_view name);

/// With U+FFFD for every byte that is not UTF-8.
std::string validUtf8(std::string_view bytes);

/// One character as UTF-8.
std::string character(char32_t codePoint);

} // namespace edgewise::formats
