#include "core/base/unicode.h"

#include "core/base/errors.h"

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <span>

namespace oscilla {
namespace {

void requireIcuSuccess(UErrorCode status) {
    if (U_FAILURE(status))
        throw InputError(std::string("the text can't be decoded: ") + u_errorName(status));
}

std::string normalisedBy(const icu::Normalizer2* (*form)(UErrorCode&), std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normaliser = form(status);
    requireIcuSuccess(status);
    std::string result;
    icu::StringByteSink sink(&result);
    normaliser->normalizeUTF8(0, {text.data(), static_cast<int>(text.size())}, sink, nullptr, status);
    return result;
}

} // namespace

std::string detectEncoding(std::string_view bytes) {
    constexpr int noEvidence = 10; // The confidence in an encoding that the bytes merely allow.
    bytes = bytes.substr(0, 1 << 16);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int>(bytes.size()), &status);
    int count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    // ICU tells code pages apart by their languages, and a table of numbers has too few words for that.
    for (const UCharsetMatch* match : std::span(matches, count))
        if (const std::string_view name = ucsdet_getName(match, &status);
            name.starts_with("UTF") && ucsdet_getConfidence(match, &status) > noEvidence)
            return std::string(name);
    return "windows-1252";
}

bool isEncoding(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_countAliases(name.c_str(), &status) > 0;
}

std::string decodedText(std::string_view bytes, const std::string& encoding) {
    std::string text(bytes.size() + 64, '\0');
    UErrorCode status = U_ZERO_ERROR;
    do { // The first call gives the length, if the text needs more room.
        status = U_ZERO_ERROR;
        text.resize(ucnv_convert("UTF-8", encoding.c_str(), text.data(), static_cast<int>(text.size()),
                                 bytes.empty() ? "" : bytes.data(), static_cast<int>(bytes.size()), &status));
    } while (status == U_BUFFER_OVERFLOW_ERROR);
    requireIcuSuccess(status);
    if (constexpr std::string_view mark = "\ufeff"; text.starts_with(mark))
        text.erase(0, mark.size());
    return text;
}

std::string normalisedText(std::string_view text) {
    return normalisedBy(icu::Normalizer2::getNFKCInstance, text);
}

std::string foldedText(std::string_view text) {
    return normalisedBy(icu::Normalizer2::getNFKCCasefoldInstance, text);
}

} // namespace oscilla
