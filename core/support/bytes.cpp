#include "support/bytes.hpp"

#include "support/error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace edgewise {
namespace {

[[noreturn]] void fail(const std::filesystem::path& path, std::string_view action) {
    throw InputError(fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(errno)));
}

} // namespace

Bytes::~Bytes() {
    if (mapping_ != nullptr) {
        munmap(mapping_, size_);
    }
    if (file_ >= 0) {
        close(file_);
    }
}

bool Bytes::load(const std::filesystem::path& path, std::size_t limit) {
    std::error_code unknown;
    const std::size_t known = std::filesystem::file_size(path, unknown);
    if (!unknown && known > held) {
        if (known > limit) {
            return false;
        }
        size_ = known;
        file_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
        if (file_ < 0) {
            fail(path, "read");
        }
        return true;
    }
    const std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })> stream(
        std::fopen(path.c_str(), "rbe"));
    if (!stream) {
        fail(path, "read");
    }
    memory_.reserve(unknown ? 0 : known);
    std::array<char, 1 << 16> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
        append({block.data(), count});
        if (size() > limit) {
            return false;
        }
    }
    if (std::ferror(stream.get()) != 0) {
        fail(path, "read");
    }
    return true;
}

void Bytes::append(std::string_view more) {
    memory_.append(more);
    size_ += more.size();
    if (memory_.size() > (file_ < 0 ? held : 1 << 20)) {
        spill();
    }
}

void Bytes::spill() {
    const std::filesystem::path folder = std::filesystem::temp_directory_path();
    const char* action = "keep unpacked data here (TMPDIR names another folder)";
    if (file_ < 0) {
        std::string name = (folder / "edgewise-XXXXXX").string();
        file_ = mkostemp(name.data(), O_CLOEXEC);
        if (file_ < 0) {
            fail(folder, action);
        }
        unlink(name.c_str());
        size_ = memory_.size();
    }
    for (std::string_view left = memory_; !left.empty();) {
        const ssize_t written = write(file_, left.data(), left.size());
        if (written < 0 && errno != EINTR) {
            fail(folder, action);
        }
        left.remove_prefix(std::max<ssize_t>(written, 0));
    }
    memory_.clear();
}

std::string_view Bytes::view() {
    if (file_ < 0) {
        return memory_;
    }
    if (mapping_ == nullptr) {
        if (!memory_.empty()) {
            spill();
        }
        memory_.shrink_to_fit();
        void* mapped = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file_, 0);
        if (mapped == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr): inside the system's macro
            throw std::bad_alloc();
        }
        mapping_ = mapped;
    }
    return {static_cast<const char*>(mapping_), size_};
}

void Bytes::release() const {
    if (mapping_ != nullptr) {
        madvise(mapping_, size_, MADV_DONTNEED);
    }
}

} // namespace edgewise
