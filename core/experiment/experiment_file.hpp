// Experiments and studies as TOML.
#pragma once

#include "experiment/studies.hpp"

#include <filesystem>

namespace edgewise {

inline constexpr int experimentFormat = 1;

/// `origin` names the text in messages. Relative paths in it start from `folder`.
Study parseStudy(std::string_view toml, const std::string& origin, const std::filesystem::path& folder = {});
Study readStudy(const std::filesystem::path& path);

/// Paths under `folder` are written relative to it, so that the file can move together with its networks.
std::string toToml(const Experiment& experiment, const std::filesystem::path& folder = {});
/// With the wanted figures, and without the expected networks.
std::string toToml(const Study& study, const std::filesystem::path& folder = {});

/// A built-in experiment, such as "demo".
Experiment study(std::string_view id);

} // namespace edgewise
