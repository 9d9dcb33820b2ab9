#pragma once

#include <optional>
#include <string>

namespace oscilla {

/// A PEER record of strong motion (.AT2, .VT2, .DT2) holds one signal, several samples a line. This gives it
/// as CSV with a column of time, or nothing for other text. Throws InputError for a damaged record.
std::optional<std::string> rowsOfPeerRecord(std::string_view text, const std::string& fileName);

} // namespace oscilla
