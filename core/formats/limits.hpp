// What a file may hold. docs/networks.md states the same numbers.
#pragma once

#include <cstddef>

namespace edgewise::formats {

/// Bytes in a file, packed or unpacked.
inline constexpr std::size_t sizeLimit = 20'000'000'000;
/// Bytes of what is parsed in memory as a whole: XML, GML, JSON and a MATLAB matrix.
inline constexpr std::size_t wholeLimit = 2'000'000'000;
/// A file may unpack to this many bytes, or to `growthLimit` times its size if that is more.
inline constexpr std::size_t freeGrowth = 500'000'000;
inline constexpr std::size_t growthLimit = 100;
inline constexpr std::size_t memberLimit = 100'000;
/// Archives within archives.
inline constexpr std::size_t packingLimit = 3;

inline constexpr std::size_t lineLimit = 16'000'000;
/// Elements of XML, or brackets of GML and JSON, within each other.
inline constexpr std::size_t nestingLimit = 100;
inline constexpr std::size_t nodeLimit = 100'000'000;
inline constexpr std::size_t pairLimit = 1'000'000'000;

} // namespace edgewise::formats
