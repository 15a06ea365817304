// Bytes that may be too many to hold. A few are kept in memory, and more in a file that is mapped into it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace edgewise {

/// Failures are InputErrors that name the file and the cause.
class Bytes {
public:
    /// Up to this many stay in memory.
    static constexpr std::size_t held = 64'000'000;

    Bytes() = default;
    explicit Bytes(std::string bytes) : memory_(std::move(bytes)) {}
    ~Bytes();
    Bytes(const Bytes&) = delete;
    Bytes& operator=(const Bytes&) = delete;

    /// Takes the content of a file or a pipe. False if there is more than `limit`.
    bool load(const std::filesystem::path& path, std::size_t limit);
    /// What does not fit in memory goes to a nameless temporary file. Not after view().
    void append(std::string_view more);

    [[nodiscard]] std::size_t size() const { return file_ < 0 ? memory_.size() : size_; }
    [[nodiscard]] std::string_view view();
    /// Gives back the memory of all that has been looked at. A view stays valid.
    void release() const;

private:
    void spill();

    std::string memory_;
    int file_ = -1;
    /// With those in `memory_` that wait to be written.
    std::size_t size_ = 0;
    void* mapping_ = nullptr;
};

} // namespace edgewise
