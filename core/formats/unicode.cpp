#include "formats/unicode.hpp"

#include "support/text.hpp"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

namespace edgewise::formats {
namespace {

bool isAscii(std::string_view text) {
    unsigned char bits = 0;
    for (const char c : text) {
        bits |= static_cast<unsigned char>(c);
    }
    return bits < 0x80;
}

std::string utf8(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

/// Text is gone through in pieces of this size, so that a large file takes little memory.
constexpr std::size_t piece = 1 << 24;

void convert(Source& source, const std::string& encoding, std::string_view advice) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
    const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
    if (U_FAILURE(status) != 0) {
        source.refuse(fmt::format("the encoding {} is unknown; {}", shown(encoding), advice));
    }
    ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    auto text = std::make_shared<Bytes>();
    std::array<char, 1 << 16> block{};
    std::array<UChar, 1024> pivot{};
    UChar* pivotFrom = pivot.data();
    UChar* pivotTo = pivot.data();
    const char* const end = source.content.data() + source.content.size();
    for (const char* next = source.content.data(); next != end || status == U_BUFFER_OVERFLOW_ERROR;) {
        const char* const stop = next + std::min<std::size_t>(end - next, piece);
        char* written = block.data();
        status = U_ZERO_ERROR;
        ucnv_convertEx(to.getAlias(), from.getAlias(), &written, block.data() + block.size(), &next, stop, pivot.data(),
                       &pivotFrom, &pivotTo, pivot.data() + pivot.size(), 0, static_cast<UBool>(stop == end), &status);
        if (U_FAILURE(status) != 0 && status != U_BUFFER_OVERFLOW_ERROR) {
            source.refuse(fmt::format("the text is not {}; {}", encoding, advice));
        }
        text->append({block.data(), written});
        if (text->size() % piece < block.size()) {
            source.release();
        }
    }
    source.hold(std::move(text));
}

/// Of the characters that start from `next` and before `stop`: where they end, or where one is not UTF-8.
std::size_t validEnd(std::string_view text, std::size_t next, std::size_t stop) {
    if (isAscii(text.substr(next, stop - next))) {
        return stop;
    }
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    while (next < stop) {
        const std::size_t start = next;
        UChar32 codePoint = 0;
        U8_NEXT(bytes, next, text.size(), codePoint); // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
        if (codePoint < 0) {
            return start;
        }
    }
    return next;
}

/// The encoding that an XML file declares, if it does.
std::string xmlEncoding(std::string_view text) {
    const std::string_view line = text.substr(0, text.starts_with("<?xml") ? text.substr(0, 200).find("?>") + 1 : 0);
    const std::vector<std::string> words = pieces(line, " =\"'");
    const auto key = std::find(words.begin(), words.end(), "encoding");
    const std::string name = words.end() - key > 1 ? key[1] : "";
    return lowerCased(name).starts_with("utf") ? "" : name; // a declaration that could be read is not UTF-16
}

} // namespace

void decodeText(Source& source, const std::string& encoding, std::string_view advice) {
    UErrorCode status = U_ZERO_ERROR;
    int markSize = 0;
    const std::string start(source.content.substr(0, 8));
    const char* marked = ucnv_detectUnicodeSignature(start.data(), static_cast<int>(start.size()), &markSize, &status);
    const bool chosen = !encoding.empty() && ucnv_compareNames(encoding.c_str(), "UTF-8") != 0;
    const std::string used = marked != nullptr ? marked : chosen ? encoding : xmlEncoding(source.content);
    source.content.remove_prefix(markSize);
    if (!used.empty() && used != "UTF-8") {
        convert(source, used, advice);
    }
    const std::string_view text = source.content;
    for (std::size_t next = 0; next < text.size(); source.release()) {
        const std::size_t stop = std::min(next + piece, text.size());
        if (const std::size_t zero = text.substr(0, stop).find('\0', next); zero != std::string_view::npos) {
            source.refuse(fmt::format("cannot read this format (binary data, not {} text); save it as CSV or, if it is "
                                      "text, {}",
                                      used.empty() ? "UTF-8" : used, advice),
                          source.lineAt(zero));
        }
        next = validEnd(text, next, stop);
        if (next < stop) {
            source.refuse(fmt::format("the text is not UTF-8; {}", advice), source.lineAt(next));
        }
    }
}

std::string normalizedName(std::string_view name) {
    if (isAscii(name)) {
        return std::string(trimmed(name));
    }
    UErrorCode status = U_ZERO_ERROR;
    // Zero-width spaces come with pasted text, and byte-order marks with joined files.
    static const icu::UnicodeSet blank(u"[[:White_Space:]\\u200B\\uFEFF]", status);
    name.remove_prefix(blank.spanUTF8(name.data(), static_cast<int>(name.size()), USET_SPAN_SIMPLE));
    name = name.substr(0, blank.spanBackUTF8(name.data(), static_cast<int>(name.size()), USET_SPAN_SIMPLE));
    icu::UnicodeString text = icu::UnicodeString::fromUTF8(name);
    text.findAndReplace(u"\u00A0", u" ").findAndReplace(u"\u202F", u" ");
    return utf8(icu::Normalizer2::getNFCInstance(status)->normalize(text, status));
}

std::string caseFolded(std::string_view name) {
    if (isAscii(name)) {
        return lowerCased(name);
    }
    UErrorCode status = U_ZERO_ERROR;
    return utf8(
        icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(icu::UnicodeString::fromUTF8(name), status));
}

std::string withoutAccents(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString parts =
        icu::Normalizer2::getNFDInstance(status)->normalize(icu::UnicodeString::fromUTF8(name), status);
    icu::UnicodeString letters;
    for (int at = 0; at < parts.length(); at = parts.moveIndex32(at, 1)) {
        if (u_charType(parts.char32At(at)) != U_NON_SPACING_MARK) {
            letters.append(parts.char32At(at));
        }
    }
    std::string bytes;
    letters.toUTF8String(bytes);
    return bytes;
}

std::string validUtf8(std::string_view bytes) {
    return utf8(icu::UnicodeString::fromUTF8(bytes));
}

std::string character(char32_t codePoint) {
    return utf8(icu::UnicodeString(static_cast<UChar32>(codePoint)));
}

} // namespace edgewise::formats
