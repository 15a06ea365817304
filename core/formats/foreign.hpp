// Formats that have no reader. They are told apart so that none is taken for an edge list.
#pragma once

#include "formats/format.hpp"

namespace edgewise::formats {

/// Refuses such a file, and says what to save it as.
void refuseForeignText(const Input& input);
void refuseForeignBytes(const Source& source);

} // namespace edgewise::formats
