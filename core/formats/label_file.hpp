// The classes of a network's nodes, from a second file.
#pragma once

#include "formats/draft.hpp"
#include "formats/options.hpp"

namespace edgewise::formats {

/// Of the file that the option `labels` names. A membership's node is a place in `names`.
std::vector<Membership> readLabelFile(const Source& network, const Options& options,
                                      const std::vector<std::string>& names, ImportReport& report);

/// The same for a decoded source.
std::vector<Membership> readLabels(const Source& source, const std::string& column,
                                   const std::vector<std::string>& names, ImportReport& report);

} // namespace edgewise::formats
