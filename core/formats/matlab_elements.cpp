#include "formats/matlab_elements.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <new>

namespace edgewise::formats {
namespace {

constexpr std::size_t header = 128;
/// An element's type and length.
constexpr std::size_t tag = 8;
constexpr std::size_t compressedType = 15;

std::size_t wordAt(std::string_view file, std::size_t offset) {
    const bool bigEndian = file.substr(0, header).ends_with("MI");
    std::size_t word = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        word = word << 8 | static_cast<unsigned char>(file[offset + (bigEndian ? i : 3 - i)]);
    }
    return word;
}

std::size_t startAfter(std::string_view file, std::size_t elements) {
    std::size_t start = header;
    for (; elements > 0 && start + tag <= file.size(); --elements) {
        start += tag + wordAt(file, start + 4);
    }
    return start;
}

} // namespace

bool endsWithinElement(std::string_view file) {
    return startAfter(file, file.size()) > file.size();
}

bool elementUnpacksBeyond(std::string_view file, std::size_t place, std::size_t limit) {
    const std::size_t start = startAfter(file, place);
    if (start + tag > file.size() || wordAt(file, start) != compressedType) {
        return false;
    }
    const std::string_view packed = file.substr(start + tag, wordAt(file, start + 4));
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    if (inflateInit(&stream) != Z_OK) {
        throw std::bad_alloc();
    }
    std::array<Bytef, 1 << 16> block{};
    for (int status = Z_OK; status == Z_OK && stream.total_out <= limit;) {
        stream.next_out = block.data();
        stream.avail_out = block.size();
        status = inflate(&stream, Z_NO_FLUSH);
    }
    const bool beyond = stream.total_out > limit;
    inflateEnd(&stream);
    return beyond;
}

} // namespace edgewise::formats
