// Compressed files and archives, read by libarchive within the limits.
#pragma once

#include "formats/source.hpp"

namespace edgewise::formats {

struct Listing {
    /// Neither compressed nor an archive.
    bool plain = false;
    /// The paths of an archive's files. A file that is only compressed has one member, without a name.
    std::vector<std::string> members;
};

Listing listMembers(const Source& source, const RunContext& context);

/// With `glance`, only its first lines.
std::shared_ptr<Bytes> unpackMember(const Source& source, const std::string& member, const RunContext& context,
                                    bool glance = false);

} // namespace edgewise::formats
