#include "formats/unicode.hpp"

#include "support/text.hpp"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <algorithm>

namespace edgewise::formats {
namespace {

bool isAscii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
}

std::string utf8(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

void convert(Source& source, const std::string& encoding, std::string_view advice) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    if (U_FAILURE(status) != 0) {
        source.refuse(fmt::format("the encoding {} is unknown; {}", shown(encoding), advice));
    }
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    const icu::UnicodeString text(source.content.data(), static_cast<int>(source.content.size()), converter.getAlias(),
                                  status);
    if (U_FAILURE(status) != 0) {
        source.refuse(fmt::format("the text is not {}; {}", encoding, advice));
    }
    source.content = utf8(text);
}

/// The offset of the first byte that is not part of a UTF-8 character, or the size.
std::size_t validLength(std::string_view text) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    for (std::size_t next = 0; next < text.size();) {
        const std::size_t start = next;
        UChar32 codePoint = 0;
        U8_NEXT(bytes, next, text.size(), codePoint); // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
        if (codePoint < 0) {
            return start;
        }
    }
    return text.size();
}

} // namespace

void decodeText(Source& source, const std::string& encoding, std::string_view advice) {
    std::string& text = source.content;
    UErrorCode status = U_ZERO_ERROR;
    int markSize = 0;
    const char* declared = ucnv_detectUnicodeSignature(text.data(), static_cast<int>(text.size()), &markSize, &status);
    const std::string used = declared != nullptr ? declared : encoding.empty() ? "UTF-8" : encoding;
    text.erase(0, markSize);
    if (ucnv_compareNames(used.c_str(), "UTF-8") != 0) {
        convert(source, used, advice);
    }
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        source.refuse(fmt::format("cannot read this format (binary data, not {} text); save it as CSV or, if it is "
                                  "text, {}",
                                  used, advice),
                      source.lineAt(zero));
    }
    if (const std::size_t valid = validLength(text); valid < text.size()) {
        source.refuse(fmt::format("the text is not UTF-8; {}", advice), source.lineAt(valid));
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

std::string validUtf8(std::string_view bytes) {
    return utf8(icu::UnicodeString::fromUTF8(bytes));
}

std::string character(char32_t codePoint) {
    return utf8(icu::UnicodeString(static_cast<UChar32>(codePoint)));
}

} // namespace edgewise::formats
