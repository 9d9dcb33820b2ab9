#pragma once

#include <optional>
#include <string>

namespace oscilla {

/// Matrices as MATLAB or NumPy write or print them, as the entries of [matrices], with scalars under
/// [parameters]. `around` is the text that they are pasted into, whose own [matrices] is not opened again.
/// One matrix with no name gives just its list of rows. Nothing for any other text, or for valid TOML.
std::optional<std::string> matricesFromPaste(std::string_view pasted, std::string_view around);

} // namespace oscilla
