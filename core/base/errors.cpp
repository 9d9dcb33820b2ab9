#include "core/base/errors.h"

namespace oscilla {
namespace {

std::string describe(const Place& place, const std::string& cause, const std::string& suggestion) {
    std::string text = place.file;
    if (place.line > 0)
        text += (text.empty() ? "line " : ":") + std::to_string(place.line);
    if (place.column > 0 && place.line > 0)
        text += ":" + std::to_string(place.column);
    else if (place.column > 0)
        text += (text.empty() ? "column " : ", column ") + std::to_string(place.column);
    text += (text.empty() ? "" : ": ") + cause;
    return suggestion.empty() ? text : text + ". " + suggestion;
}

} // namespace

InputError::InputError(const std::string& cause) : InputError(Place{}, cause) {}

InputError::InputError(Place place, std::string cause, std::string suggestion)
    : std::runtime_error(describe(place, cause, suggestion)), place_(std::move(place)),
      cause_(std::move(cause)), suggestion_(std::move(suggestion)) {}

} // namespace oscilla
