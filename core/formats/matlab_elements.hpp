// The outer framing of a MATLAB 5 file: one element per variable, whose sizes matio takes on trust.
#pragma once

#include <string_view>

namespace edgewise::formats {

bool endsWithinElement(std::string_view file);

/// Of the element at this place, from 0. Keeps nothing of what it unpacks.
bool elementUnpacksBeyond(std::string_view file, std::size_t place, std::size_t limit);

} // namespace edgewise::formats
