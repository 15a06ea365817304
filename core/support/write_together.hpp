#pragma once

#include <filesystem>
#include <functional>

namespace edgewise {

/// For files of which a part would pass for the whole. `write` puts them into the empty folder that it is given, and
/// only if it returns do they move to `folder`, which is made if need be.
void writeTogether(const std::filesystem::path& folder, const std::function<void(const std::filesystem::path&)>& write);

} // namespace edgewise
