#include "formats/archive.hpp"

#include "support/text.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>

namespace edgewise::formats {
namespace {

/// libarchive spells members' names in the thread's locale, and loses those that it cannot spell.
class Utf8Locale {
public:
    Utf8Locale() : own_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), former_(uselocale(own_)) {}
    ~Utf8Locale() {
        uselocale(former_);
        if (own_ != nullptr) {
            freelocale(own_);
        }
    }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;

private:
    locale_t own_;
    locale_t former_;
};

class Reader {
public:
    Reader(const Source& source, const RunContext& context) : source_(source), context_(context) {
        for (const auto support :
             {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
              archive_read_support_filter_zstd, archive_read_support_format_zip, archive_read_support_format_tar,
              archive_read_support_format_raw, archive_read_support_format_empty}) {
            support(archive_.get());
        }
        if (archive_read_open_memory(archive_.get(), source.content.data(), source.content.size()) != ARCHIVE_OK) {
            refuseDamage();
        }
    }

    /// The path of the next file, if there is one.
    std::optional<std::string> next() {
        archive_entry* entry = nullptr;
        for (int status = 0; (status = archive_read_next_header(archive_.get(), &entry)) != ARCHIVE_EOF;) {
            if (status < ARCHIVE_WARN) {
                refuseDamage();
            }
            if (isRaw()) {
                return "";
            }
            if (++entries_ > memberLimit) {
                source_.refuse(fmt::format("holds more than the limit of {}", counted(memberLimit, "file")));
            }
            // Even passing over a member may mean unpacking it, so all count.
            const auto size = static_cast<std::size_t>(archive_entry_size(entry));
            if (size > source_.allowance - declared_) {
                source_.refuseGrowth();
            }
            declared_ += size;
            reportProgress();
            if (archive_entry_filetype(entry) == AE_IFREG) {
                const char* path = archive_entry_pathname(entry);
                return path != nullptr && *path != '\0' ? path : fmt::format("file {}", entries_);
            }
        }
        return std::nullopt;
    }

    std::shared_ptr<Bytes> unpack(bool glance) {
        constexpr std::size_t glanced = 4'000'000;
        auto bytes = std::make_shared<Bytes>();
        std::array<char, 1 << 16> block{};
        bool binary = false;
        for (std::size_t turn = 0;; ++turn) {
            const la_ssize_t size = archive_read_data(archive_.get(), block.data(), block.size());
            if (size < 0) {
                refuseDamage();
            }
            const std::string_view piece(block.data(), size);
            binary = binary || piece.find('\0') != std::string_view::npos;
            if (const std::size_t end = piece.rfind('\n');
                glance && !binary && bytes->size() > glanced && end != std::string_view::npos) {
                bytes->append(piece.substr(0, end + 1));
                return bytes;
            }
            if (size == 0) {
                return bytes;
            }
            bytes->append(piece);
            // Judged by the part unpacked so far, a large bomb is found as soon as a small one.
            const auto consumed = static_cast<std::size_t>(archive_filter_bytes(archive_.get(), -1));
            if (bytes->size() > std::clamp(growthLimit * consumed, freeGrowth, source_.allowance)) {
                source_.refuseGrowth();
            }
            if (turn % 256 == 255) {
                reportProgress();
            }
        }
    }

    [[nodiscard]] bool isRaw() const { return archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW; }
    [[nodiscard]] bool isCompressed() const { return archive_filter_count(archive_.get()) > 1; }

private:
    void reportProgress() const {
        source_.release();
        context_.progress(0);
    }

    [[noreturn]] void refuseDamage() const {
        if (archive_read_has_encrypted_entries(archive_.get()) > 0) {
            source_.refuse("is protected by a password; unpack it, and open the file that it holds");
        }
        const char* cause = archive_error_string(archive_.get());
        source_.refuse(fmt::format("cannot be unpacked ({}); it may be damaged or cut short, so fetch it again",
                                   cause == nullptr ? "no cause given" : cause));
    }

    const Source& source_;
    const RunContext& context_;
    Utf8Locale locale_;
    std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
    std::size_t entries_ = 0;
    std::size_t declared_ = 0;
};

} // namespace

Listing listMembers(const Source& source, const RunContext& context) {
    if (source.content.empty()) {
        return {.plain = true};
    }
    Listing listing;
    Reader reader(source, context);
    while (const auto member = reader.next()) {
        listing.members.push_back(*member);
        if (reader.isRaw()) {
            listing.plain = !reader.isCompressed();
            break;
        }
    }
    return listing;
}

std::shared_ptr<Bytes> unpackMember(const Source& source, const std::string& member, const RunContext& context,
                                    bool glance) {
    Reader reader(source, context);
    while (const auto found = reader.next()) {
        if (*found == member) {
            return reader.unpack(glance);
        }
    }
    source.refuse(fmt::format("holds no file {}", shown(member)));
}

} // namespace edgewise::formats
