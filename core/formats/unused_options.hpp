// Saying which import options a file had no use for. They are not refused, since a flag holds for all of a run's
// networks.
#pragma once

#include "formats/format.hpp"

namespace edgewise::formats {

/// Each adds one note if the reader ignored any option that is set.
void noteUnusedInFile(const Settings& settings, const Source& source, const Format& format, bool hasTimes,
                      ImportReport& report);
void noteUnusedInTypedTable(const Settings& settings, const Source& source, ImportReport& report);
void noteUnusedInTypedFolder(const Settings& settings, ImportReport& report);

} // namespace edgewise::formats
