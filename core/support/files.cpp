#include "support/files.hpp"

#include "support/error.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace edgewise {
namespace {

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

InputError failure(const std::filesystem::path& path, std::string_view action) {
    return InputError(fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(errno)));
}

void writeInPlace(const std::filesystem::path& path, std::string_view bytes, const std::filesystem::path& shownAs) {
    File file(std::fopen(path.c_str(), "wbe"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fclose(file.release()) != 0) { // a file server may report a full disk only now
        throw failure(shownAs, "write");
    }
}

} // namespace

std::string readFile(const std::filesystem::path& path) {
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file) {
        throw failure(path, "read");
    }
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
        bytes.append(block.data(), size);
    }
    if (std::ferror(file.get()) != 0) {
        throw failure(path, "read");
    }
    return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code ignored;
    // A link is followed, unless it leads through /proc to an open stream, as /dev/stdout does.
    const bool follow = std::filesystem::is_symlink(path, ignored) && std::filesystem::is_regular_file(path, ignored) &&
                        !path.string().starts_with("/dev/") && !path.string().starts_with("/proc/");
    const std::filesystem::path target = follow ? std::filesystem::canonical(path) : path;
    const auto existing = std::filesystem::symlink_status(target, ignored);
    if (std::filesystem::exists(existing) && !std::filesystem::is_regular_file(existing)) {
        writeInPlace(path, bytes, path); // renaming would replace a pipe or device
        return;
    }
    const std::filesystem::path draft = fmt::format("{}.{}.part", target.string(), gettid());
    try {
        writeInPlace(draft, bytes, path);
        if (std::rename(draft.c_str(), target.c_str()) != 0) {
            throw failure(path, "write");
        }
    } catch (const InputError&) {
        std::filesystem::remove(draft, ignored);
        throw;
    }
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "edgewise-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw failure(pattern, "create a temporary folder");
    }
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace edgewise
